// The screen: real text on an exact grid, over a canvas that has its colours and its shapes.

import { find } from "./messages.js";
import { shapeOf } from "./shapes.js";

/** @typedef {{text: string, ink: string, paper: string, bold: boolean}} Cell A wide one is followed by empty texts. */

// The game's layouts, the roomiest first. One is used if its cells would be wide enough to read.
const LAYOUTS = [[120, 30], [80, 23], [40, 19]];
const NARROWEST = 8;
const WIDEST = 13;
const MOST = { columns: 300, rows: 99 };
// Any monospaced font has these, so a run of them keeps to the grid.
const IN_ANY_FONT = /^[ -~\u00a0-\u00ac\u00ae-\u00ff]$/;

const root = find("#grid", HTMLElement);
const screen = find("#screen", HTMLElement);
const canvas = find("canvas", HTMLCanvasElement);
const pen = /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d"));

/** @type {Cell[][]} */
let rows = [];
/** @type {Set<number>} */
const stale = new Set();
// A cell's width in device pixels. It is whole, so that no seam shows, and its height is twice that.
let wide = 8;
let scale = 1;

/**
 * Size the cells for this much room, and say how many fit.
 * @param {number} width
 * @param {number} height
 * @param {boolean} tv
 */
export function fit(width, height, tv) {
  const sizes = LAYOUTS.map(([columns, lines]) => Math.min(width / columns, height / (lines + (tv && lines < 30 ? 1 : 0)) / 2));
  const size = sizes.find((each) => each >= NARROWEST) || sizes[sizes.length - 1];
  scale = window.devicePixelRatio || 1;
  wide = Math.max(2, Math.floor((tv ? size : Math.min(size, WIDEST)) * scale));
  const cell = wide / scale;
  const columns = Math.min(MOST.columns, Math.floor(width / cell + 0.001));
  root.style.left = `${Math.floor(((width - columns * cell) / 2) * scale) / scale}px`;
  screen.style.setProperty("--high", `${2 * cell}px`);
  screen.style.fontSize = `${cell / 0.6}px`;
  screen.style.letterSpacing = "0";
  screen.style.letterSpacing = `${cell - advance()}px`;
  resize(rows.length ? rows[0].length : 0, rows.length);
  draw();
  return { width: columns, height: Math.min(MOST.rows, Math.floor(height / cell / 2 + 0.001)) };
}

function advance() {
  const probe = screen.appendChild(document.createElement("span"));
  probe.textContent = "0".repeat(100);
  const { width } = probe.getBoundingClientRect();
  probe.remove();
  return width / 100;
}

/**
 * @param {number} width
 * @param {number} height
 */
function resize(width, height) {
  const blank = { text: " ", ink: "#000", paper: "#000", bold: false };
  rows = Array.from({ length: height }, (_, y) => Array.from({ length: width }, (_, x) => (rows[y] && rows[y][x]) || blank));
  screen.textContent = "";
  rows.forEach(() => screen.appendChild(document.createElement("div")));
  canvas.width = width * wide;
  canvas.height = height * wide * 2;
  root.style.width = canvas.style.width = `${canvas.width / scale}px`;
  root.style.height = canvas.style.height = `${canvas.height / scale}px`;
  rows.forEach((_, y) => stale.add(y));
}

/** A phone may throw a canvas away while it sleeps. */
export function repaint() {
  rows.forEach((_, y) => stale.add(y));
  draw();
}

/** @param {import("./messages.js").Cells} message */
export function patch({ width, height, patches }) {
  // However many patches come, the screen is drawn once a frame, so a slow phone stays up to date.
  if (!stale.size) requestAnimationFrame(draw);
  if (height !== rows.length || width !== rows[0].length) resize(width, height);
  for (const [y, x, ink, paper, bold, cells] of patches) {
    [...cells].forEach((text, at) => (rows[y][x + at] = { text, ink, paper, bold }));
    stale.add(y);
  }
}

function draw() {
  stale.forEach((y) => y < rows.length && drawRow(y));
  stale.clear();
}

/** @param {number} y */
function drawRow(y) {
  const cells = rows[y];
  /** @type {{text: string, cell: Cell, kind: string, length: number}[]} */
  const runs = [];
  cells.forEach(({ paper }, x) => {
    if (x && paper === cells[x - 1].paper) return;
    pen.fillStyle = paper;
    pen.fillRect(x * wide, y * wide * 2, canvas.width, wide * 2);
  });
  cells.forEach((cell, x) => {
    const shape = paint(cell, x * wide, y * wide * 2);
    const last = runs[runs.length - 1];
    const kind = shape ? "shape" : IN_ANY_FONT.test(cell.text) ? "" : "one";
    const alike = last && (shape || cell.text === " " || (last.cell.ink === cell.ink && last.cell.bold === cell.bold));
    if (last && (!cell.text || (alike && kind === last.kind && kind !== "one"))) {
      last.text += cell.text;
      last.length += 1;
    } else {
      runs.push({ text: cell.text, cell, kind, length: 1 });
    }
  });
  const line = screen.children[y];
  line.textContent = "";
  for (const { text, cell, kind, length } of runs) {
    const span = line.appendChild(document.createElement("span"));
    // The selector keeps an iPhone from making the club an emoji.
    span.textContent = text === "♣" ? "♣\ufe0e" : text;
    span.className = kind === "one" && length > 1 ? "one wide" : kind;
    span.style.width = `${(length * wide) / scale}px`;
    if (kind !== "shape") span.style.color = cell.ink;
    if (cell.bold) span.style.fontWeight = "bold";
  }
}

/**
 * Returns whether the cell is a shape, and so needs no visible text.
 * @param {Cell} cell
 * @param {number} x
 * @param {number} y
 */
function paint(cell, x, y) {
  const shape = shapeOf(cell.text, wide, wide * 2);
  if (!shape) return false;
  pen.fillStyle = cell.ink;
  for (const [left, top, right, bottom] of shape) pen.fillRect(x + left, y + top, right - left, bottom - top);
  return true;
}

/** @param {{clientX: number, clientY: number}} point */
export function cellAt({ clientX, clientY }) {
  const { left, top } = root.getBoundingClientRect();
  const cell = wide / scale;
  return { x: Math.max(0, Math.floor((clientX - left) / cell)), y: Math.max(0, Math.floor((clientY - top) / cell / 2)) };
}

export const rowHeight = () => (2 * wide) / scale;

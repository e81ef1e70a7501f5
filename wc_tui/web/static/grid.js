// The game's screen: real text on an exact grid, over a canvas that has the colours and the shapes.

import { findElement, isTouch } from "./shared.js";
import { shapeOf } from "./shapes.js";

/**
 * One cell. A wide character's cell is followed by one whose text is empty.
 * @typedef {{text: string, foreground: string, background: string, classes: string}} Cell
 */
/**
 * Cells that share one span. Its kind is its CSS class: "shape" if the canvas paints it, "single" for a character
 * whose width depends on the font, or else "".
 * @typedef {{text: string, first: Cell, kind: string, length: number}} Run
 */

// The game's layouts, the largest first. One is used if its cells would be wide enough to read.
// A TV has no buttons, so in the smaller layouts it also needs room for the last row.
const LAYOUTS = [
  { columns: 120, rows: 30, tvRows: 30 },
  { columns: 80, rows: 23, tvRows: 24 },
  { columns: 40, rows: 19, tvRows: 20 },
];
const MIN_CELL_WIDTH_PX = 8;
const MAX_CELL_WIDTH_PX = 13;
// Whatever can be tapped is at least two rows high.
const MIN_TOUCH_ROW_HEIGHT_PX = 18;
const MAX_COLUMNS = 300;
const MAX_ROWS = 99;
const CHARACTER_WIDTH_EM = 0.6;
// This keeps a floating-point error from costing a whole column or row.
const EPSILON = 0.001;
// Any monospaced font has these, so a run of them keeps to the grid.
const IN_ANY_FONT = /^[ -~\u00a0-\u00ac\u00ae-\u00ff]$/;
const BLANK = { text: " ", foreground: "#000", background: "#000", classes: "" };

const root = findElement("#grid", HTMLElement);
const screen = findElement("#screen", HTMLElement);
const canvas = findElement("canvas", HTMLCanvasElement);
const context = /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d"));

/** @type {Cell[][]} */
let rows = [];
/** @type {Set<number>} */
const dirtyRows = new Set();
// A cell's width in device pixels is whole, so that no seam shows. Its height is twice that.
let cellWidth = 8;
let pixelRatio = 1;
// The whole grid is stretched by this factor, where rows must be taller and there is no room for wider cells.
let stretch = 1;

/**
 * Size the cells for an area in CSS pixels, and return how many fit.
 * @param {number} width
 * @param {number} height
 * @param {boolean} tv
 * @param {number} textScale How many times its usual size the player wants the text.
 */
export function fit(width, height, tv, textScale) {
  const candidates = LAYOUTS.map((layout) => Math.min(width / layout.columns, height / (tv ? layout.tvRows : layout.rows) / 2));
  const largest = candidates[candidates.length - 1];
  const readable = candidates.find((candidate) => candidate >= MIN_CELL_WIDTH_PX) || largest;
  const wanted = tv ? readable : Math.min(readable, MAX_CELL_WIDTH_PX) * textScale;
  pixelRatio = window.devicePixelRatio || 1;
  cellWidth = Math.max(2, Math.floor(Math.min(wanted, largest) * pixelRatio));
  const cssWidth = cellWidth / pixelRatio;
  const tallestRow = height / LAYOUTS[LAYOUTS.length - 1].rows;
  const rowForText = wanted > largest ? 2 * wanted : 0;
  const rowForFingers = isTouch && !tv ? MIN_TOUCH_ROW_HEIGHT_PX : 0;
  const wantedRow = Math.min(Math.max(rowForText, rowForFingers), tallestRow);
  stretch = Math.max(1, wantedRow / (2 * cssWidth));
  for (const { style } of [canvas, screen]) style.transform = stretch > 1 ? `scaleY(${stretch})` : "";
  const columns = Math.min(MAX_COLUMNS, Math.floor(width / cssWidth + EPSILON));
  const margin = (width - columns * cssWidth) / 2;
  root.style.left = `${Math.floor(margin * pixelRatio) / pixelRatio}px`;
  screen.style.setProperty("--row-height", `${2 * cssWidth}px`);
  screen.style.fontSize = `${cssWidth / CHARACTER_WIDTH_EM}px`;
  // The font is measured with no spacing, and then spaced to make up the difference.
  screen.style.letterSpacing = "0";
  screen.style.letterSpacing = `${cssWidth - measureCharacterWidth()}px`;
  resize(rows.length ? rows[0].length : 0, rows.length);
  drawDirtyRows();
  return { width: columns, height: Math.min(MAX_ROWS, Math.floor(height / rowHeight() + EPSILON)) };
}

/** Return the width of one character in the screen's font, in CSS pixels. */
function measureCharacterWidth() {
  const count = 100;
  const probe = screen.appendChild(document.createElement("span"));
  probe.textContent = "0".repeat(count);
  const { width } = probe.getBoundingClientRect();
  probe.remove();
  return width / count;
}

/**
 * Give the grid this many cells, keeping those that it has, and mark every row to be drawn again.
 * @param {number} width
 * @param {number} height
 */
function resize(width, height) {
  rows = Array.from({ length: height }, (_, y) => Array.from({ length: width }, (_, x) => (rows[y] && rows[y][x]) || BLANK));
  screen.textContent = "";
  rows.forEach(() => screen.appendChild(document.createElement("div")));
  canvas.width = width * cellWidth;
  canvas.height = height * cellWidth * 2;
  for (const { style } of [root, canvas]) style.width = `${canvas.width / pixelRatio}px`;
  canvas.style.height = `${canvas.height / pixelRatio}px`;
  root.style.height = `${height * rowHeight()}px`;
  rows.forEach((_, y) => dirtyRows.add(y));
}

/** Draw every row again. A phone may throw a canvas away while it sleeps. */
export function repaint() {
  rows.forEach((_, y) => dirtyRows.add(y));
  drawDirtyRows();
}

/**
 * Store the host's changed cells, and draw them in the next frame.
 * @param {import("./shared.js").Cells} message
 */
export function applyPatches({ width, height, patches }) {
  // However many patches come, the screen is drawn once a frame, so a slow phone stays up to date.
  if (!dirtyRows.size) requestAnimationFrame(drawDirtyRows);
  if (height !== rows.length || width !== rows[0].length) resize(width, height);
  for (const [y, x, foreground, background, classes, cells] of patches) {
    [...cells].forEach((text, offset) => {
      rows[y][x + offset] = { text, foreground, background, classes };
    });
    dirtyRows.add(y);
    if (y > 0 && rows[y - 1].some(wantsLowering)) dirtyRows.add(y - 1);
  }
}

/** @param {Cell} cell */
const wantsLowering = (cell) => cell.classes.includes("lowered");

/**
 * Return whether a cell can be lowered onto the one below it, which may be off the screen.
 * @param {Cell} cell
 * @param {Cell | undefined} below
 */
function hasRoomBelow(cell, below) {
  return below !== undefined && below.background === cell.background && (below.text === " " || wantsLowering(below));
}

/**
 * Return a row's cells, without any stretch of lowered text that would land on other text, such as a dialog's edge.
 * @param {number} y
 */
function cellsToDraw(y) {
  const cells = [...rows[y]];
  const below = rows[y + 1] || [];
  let start = 0;
  while (start < cells.length) {
    let end = start;
    while (end < cells.length && wantsLowering(cells[end])) end += 1;
    const isBlocked = cells.slice(start, end).some((cell, offset) => !hasRoomBelow(cell, below[start + offset]));
    for (let x = start; isBlocked && x < end; x += 1) cells[x] = { ...cells[x], text: " " };
    start = end + 1;
  }
  return cells;
}

function drawDirtyRows() {
  for (const y of dirtyRows) {
    if (y < rows.length) drawRow(y);
  }
  dirtyRows.clear();
}

/**
 * Paint a row's backgrounds and shapes on the canvas, and replace its text.
 * @param {number} y
 */
function drawRow(y) {
  const cells = cellsToDraw(y);
  const top = y * cellWidth * 2;
  cells.forEach(({ background }, x) => {
    if (x > 0 && background === cells[x - 1].background) return;
    // Each colour fills the rest of the row, and the next one paints over it.
    context.fillStyle = background;
    context.fillRect(x * cellWidth, top, canvas.width, cellWidth * 2);
  });
  /** @type {Run[]} */
  const runs = [];
  cells.forEach((cell, x) => {
    let kind = IN_ANY_FONT.test(cell.text) ? "" : "single";
    if (paintShape(cell, x * cellWidth, top)) kind = "shape";
    const last = runs[runs.length - 1];
    if (last && continuesRun(last, cell, kind)) {
      last.text += cell.text;
      last.length += 1;
    } else {
      runs.push({ text: cell.text, first: cell, kind, length: 1 });
    }
  });
  const row = screen.children[y];
  row.textContent = "";
  for (const run of runs) row.appendChild(makeSpan(run));
}

/**
 * Return whether a cell of this kind can join the run before it.
 * @param {Run} run
 * @param {Cell} cell
 * @param {string} kind
 */
function continuesRun(run, cell, kind) {
  // An empty cell is the second half of a wide character.
  if (!cell.text) return true;
  if (kind !== run.kind || kind === "single") return false;
  const isInvisible = kind === "shape" || cell.text === " ";
  return isInvisible || (run.first.foreground === cell.foreground && run.first.classes === cell.classes);
}

/** @param {Run} run */
function makeSpan({ text, first, kind, length }) {
  const span = document.createElement("span");
  // The variation selector keeps an iPhone from making the club an emoji.
  span.textContent = text === "♣" ? "♣\ufe0e" : text;
  span.className = `${kind === "single" && length > 1 ? "single wide" : kind} ${first.classes}`;
  span.style.width = `${(length * cellWidth) / pixelRatio}px`;
  if (kind !== "shape") span.style.color = first.foreground;
  return span;
}

/**
 * Paint a cell on the canvas if it is a block or a box line, and return whether it is.
 * @param {Cell} cell
 * @param {number} x
 * @param {number} y
 */
function paintShape(cell, x, y) {
  const shape = shapeOf(cell.text, cellWidth, cellWidth * 2);
  if (!shape) return false;
  context.fillStyle = cell.foreground;
  for (const [left, top, right, bottom] of shape) context.fillRect(x + left, y + top, right - left, bottom - top);
  return true;
}

/**
 * Return the column and the row under a point in the window.
 * @param {{clientX: number, clientY: number}} point
 */
export function cellAt({ clientX, clientY }) {
  const { left, top } = root.getBoundingClientRect();
  const cssWidth = cellWidth / pixelRatio;
  const x = Math.floor((clientX - left) / cssWidth);
  const y = Math.floor((clientY - top) / rowHeight());
  return { x: Math.max(0, x), y: Math.max(0, y) };
}

/** Return the height of a row in CSS pixels. */
export const rowHeight = () => (2 * cellWidth * stretch) / pixelRatio;

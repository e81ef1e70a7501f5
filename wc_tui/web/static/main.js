// The page's entry point. The game runs on the host: this shows its cells, and sends back keys and taps.

import * as alerts from "./alerts.js";
import { Buttons } from "./buttons.js";
import { Connection } from "./connection.js";
import * as grid from "./grid.js";
import * as browserHistory from "./history.js";
import { closeTouchKeyboard, isTouchKeyboardOpen, keepFieldAboveKeyboard, Keyboard } from "./keyboard.js";
import * as plain from "./plain.js";
import { findElement, isTouch, words } from "./shared.js";
import { recall, remember } from "./storage.js";
import * as textSize from "./text-size.js";
import * as touch from "./touch.js";
import * as tv from "./tv.js";

const MIN_DESKTOP_WIDTH_PX = 700;
const MAX_LANDSCAPE_PHONE_HEIGHT_PX = 500;

const html = document.documentElement;
const query = new URLSearchParams(location.search);
const isTv = /^\/tv(\/|$)/.test(location.pathname);
const isPlain = query.has("plain") && !isTv;
const gridArea = findElement("#window", HTMLElement);
const status = findElement("#status", HTMLElement);
const playHereButton = findElement("#status button", HTMLButtonElement);
// Tabs tell each other who has the seat, since the host can tell only a tab that is connected.
const otherTabs = !isTv && window.BroadcastChannel ? new BroadcastChannel("seat") : null;

let gridSize = { width: 0, height: 0 };
let fittedWidth = 0;
let hasJoined = false;
// The host uses this to give a page that reconnects the app that it had.
let pageId = "";
/** @type {import("./shared.js").Controls | null} */
let controls = null;

const connection = new Connection({ makeHello, onMessage: handleMessage, onDisconnect: showDisconnected });
/** @param {object} message */
const send = (message) => connection.send(message);
const keyboard = isPlain ? null : new Keyboard(send);
const buttons = keyboard && !isTv ? new Buttons((key) => keyboard.sendKey(key), fitToWindow) : null;

/** Start counting keys again for a new socket, and return its first message, cut to the host's limits. */
function makeHello() {
  if (keyboard) keyboard.reset();
  // In plain mode the address does not follow the player from table to table.
  const path = isPlain && hasJoined ? "/" : location.pathname;
  return {
    type: "hello",
    path: path.slice(0, 1000),
    code: location.hash.slice(1, 40),
    languages: navigator.languages.join().slice(0, 200),
    again: hasJoined,
    page: pageId,
    plain: isPlain,
    chat: !query.has("no-chat"),
    touch: isTouch && !isTv,
    zone: (Intl.DateTimeFormat().resolvedOptions().timeZone || "").slice(0, 64),
    name: recall("sessionStorage", "name").slice(0, 100),
    ...gridSize,
  };
}

/**
 * Act on one message from the host.
 * @param {import("./shared.js").Message} message
 */
function handleMessage(message) {
  switch (message.type) {
    case "welcome":
      if (message.version !== html.dataset.version) location.reload();
      break;
    case "cells":
      showStatus("");
      grid.applyPatches(message);
      break;
    case "lines":
      showStatus("");
      hasJoined = true;
      plain.appendToLog(message.text);
      break;
    case "controls":
      showControls(message);
      break;
    case "words":
      Object.assign(words, message.words);
      html.lang = words.language;
      showTitle();
      break;
    case "end":
      disconnect(message.text);
      break;
  }
}

/**
 * Update the buttons, the text field, the address and the theme, and play any new alert.
 * @param {import("./shared.js").Controls} latest
 */
function showControls(latest) {
  const wasMyTurn = controls && controls.myTurn;
  if (!controls || latest.name !== controls.name) remember("sessionStorage", "name", latest.name);
  const previousSound = controls && controls.sound;
  controls = latest;
  if (latest.myTurn && !wasMyTurn) alerts.announceTurn();
  if (latest.sound && latest.sound !== previousSound) alerts.play(latest.sound);
  if (latest.place) hasJoined = true;
  browserHistory.follow(latest.depth, latest.place);
  html.dataset.theme = latest.theme;
  if (keyboard) keyboard.showField(latest.field);
  if (buttons) buttons.show(latest.buttons);
  showTitle();
}

/** Set the tab's title, which says when it is the player's turn. */
function showTitle() {
  const isMyTurn = controls && controls.myTurn && !connection.stopped;
  document.title = isMyTurn ? `★ ${words.yourTurn} · ${words.title}` : words.title;
}

/**
 * Show a notice over the game, or remove it if the text is empty.
 * @param {string} text
 */
function showStatus(text) {
  const paragraph = findElement("#status p", HTMLElement);
  if (paragraph.textContent !== text) paragraph.textContent = text;
  status.hidden = !text;
  playHereButton.hidden = !connection.stopped;
  document.body.classList.toggle("disconnected", Boolean(text));
}

/**
 * Show why the host refused the page, or else that the page is reconnecting.
 * @param {string} reason
 */
function showDisconnected(reason) {
  const reconnecting = isTv ? words.tvOffline : words.offline;
  showStatus(reason || reconnecting);
}

/**
 * Disconnect, and show why. Only a tap connects again, so two tabs never fight for a seat.
 * @param {string} reason
 */
function disconnect(reason) {
  connection.stop();
  browserHistory.follow(0, null);
  showStatus(reason);
  showTitle();
  playHereButton.textContent = words.playHere;
  playHereButton.focus();
}

/** Connect as a new page, which takes the player's seat from any other tab. */
function connect() {
  pageId = crypto.getRandomValues(new Uint32Array(4)).join("-");
  if (otherTabs) otherTabs.postMessage("mine");
  connection.open();
  showStatus(words.connecting);
}

/** Lay the page out for the window's size, and tell the host if the number of cells has changed. */
function fitToWindow() {
  if (isPlain) return;
  const { offsetWidth: width, offsetHeight: height, classList } = document.body;
  // Some touch keyboards shrink the page, to less than the game needs.
  if (isTouchKeyboardOpen() && fittedWidth) {
    // The phone has been turned. It is measured when the keyboard has gone.
    if (width !== fittedWidth) closeTouchKeyboard();
    return;
  }
  fittedWidth = width;
  const isLow = height <= MAX_LANDSCAPE_PHONE_HEIGHT_PX;
  classList.toggle("landscape", !isTv && isLow && width > height);
  classList.toggle("desktop", !isTv && !isLow && width >= MIN_DESKTOP_WIDTH_PX);
  const size = grid.fit(gridArea.clientWidth, gridArea.clientHeight, isTv, textSize.percentage() / 100);
  if (size.width !== gridSize.width || size.height !== gridSize.height) {
    gridSize = size;
    send({ type: "resize", ...size });
  }
  if (buttons && controls) buttons.show(controls.buttons);
}

/** Test the connection and draw everything again, since the page may have been asleep. */
function wake() {
  if (document.hidden) return;
  connection.wake();
  grid.repaint();
}

/** Ask the game to go back a step, and return whether it could be asked. */
function goBack() {
  if (!keyboard || !connection.isOpen) return false;
  keyboard.sendKey("back");
  return true;
}

/** Point the link between plain mode and the full screen at the other of the two. */
function setUpModeLink() {
  const modeLink = findElement("#mode", HTMLAnchorElement);
  if (isPlain) modeLink.textContent = words.screen;
  modeLink.addEventListener("click", () => {
    modeLink.href = location.pathname + (isPlain ? "" : "?plain") + location.hash;
  });
}

/** Listen for the page being resized, hidden, shown again and closed. */
function listenToWindow() {
  window.addEventListener("resize", fitToWindow);
  document.addEventListener("focusout", () => setTimeout(fitToWindow));
  document.addEventListener("visibilitychange", wake);
  window.addEventListener("online", wake);
  // A page is "persisted" if the browser keeps it for the Back button.
  window.addEventListener("pagehide", (event) => {
    if (!event.persisted) send({ type: "bye" });
  });
  window.addEventListener("pageshow", (event) => {
    if (event.persisted) wake();
  });
}

/** Set the page up, and connect to the host. */
function start() {
  // The link to try again is for when a script or the style sheet has failed to load.
  findElement("#retry", HTMLElement).remove();
  setUpModeLink();
  if (isPlain) plain.start(send);
  else if (isTv) tv.start();
  else touch.listen(send);
  if (otherTabs) otherTabs.onmessage = () => disconnect(words.elsewhere);
  playHereButton.addEventListener("click", connect);
  keepFieldAboveKeyboard();
  browserHistory.listen(goBack);
  listenToWindow();
  // Connecting comes first, so that the socket opens while the font is measured.
  connect();
  fitToWindow();
}

// WebKit runs a module before the style sheet has come, and without that the grid cannot be measured.
const styles = findElement("#styles", HTMLLinkElement);
if (styles.sheet) start();
else styles.addEventListener("load", start);

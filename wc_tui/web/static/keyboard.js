// Sending keys to the host, and the real text field that takes over the one on the game's screen.

import { findElement, isTouch } from "./shared.js";

/**
 * Textual's name for each of the browser's special keys.
 * @type {Record<string, string>}
 */
const KEY_NAMES = { ArrowUp: "up", ArrowDown: "down", ArrowLeft: "left", ArrowRight: "right" };
for (const name of ["Enter", "Escape", "Tab", "Backspace", "Delete", "Home", "End", "PageUp", "PageDown", "F1", "F2"]) {
  KEY_NAMES[name] = name.toLowerCase();
}
// These go to the host even while the text field is in use.
const HOST_KEYS = ["enter", "escape", "tab", "f1", "f2", "ctrl+c"];
// These stay with a button or a link that has the focus.
const BUTTON_KEYS = ["enter", " ", "tab"];
// A browser gives this code to a key that an input method is handling.
const INPUT_METHOD_KEY_CODE = 229;

const input = findElement("#field", HTMLInputElement);

/** Return whether Ctrl+C would have some text to copy. */
function hasTextToCopy() {
  if (document.activeElement === input) return input.selectionStart !== input.selectionEnd;
  return String(getSelection()) !== "";
}

/**
 * Return Textual's name for a key, or null if the key is left to the browser.
 * @param {KeyboardEvent} event
 */
function keyName({ key, keyCode, isComposing, ctrlKey, altKey, metaKey, shiftKey }) {
  if (isComposing || keyCode === INPUT_METHOD_KEY_CODE) return null;
  if (ctrlKey && !altKey && key === "c" && !hasTextToCopy()) return "ctrl+c";
  // Ctrl and Alt together are AltGr, which types characters.
  const isShortcut = metaKey || ctrlKey !== altKey;
  // Shift+Tab is the way to reach the buttons.
  if (isShortcut || (shiftKey && key === "Tab")) return null;
  const isCharacter = [...key].length === 1;
  return KEY_NAMES[key] || (isCharacter ? key : null);
}

/** Sends each key to the host, or leaves it to the real text field and sends that field's text. */
export class Keyboard {
  /** @param {(message: object) => void} send */
  constructor(send) {
    this.send = send;
    this.keysSent = 0;
    /**
     * The game's field, once the real one has taken it over.
     * @type {import("./shared.js").Field | null}
     */
    this.field = null;
    input.addEventListener("input", () => {
      if (this.field) send({ type: "text", text: input.value });
    });
    document.addEventListener("keydown", (event) => this.handleKeyDown(event));
  }

  /** Count keys from zero, as the host does for each new socket. */
  reset() {
    this.keysSent = 0;
    this.field = null;
  }

  /** @param {string} key */
  sendKey(key) {
    // What the key does to the field is not known until the host has handled it.
    this.field = null;
    this.keysSent += 1;
    this.send({ type: "key", key });
  }

  /**
   * Send a key to the host, unless it is for the browser, a focused button or the text field.
   * @param {KeyboardEvent} event
   */
  handleKeyDown(event) {
    const key = keyName(event);
    if (!key) return;
    const { target } = event;
    const isOnButton = target instanceof HTMLButtonElement || target instanceof HTMLAnchorElement;
    if (isOnButton && BUTTON_KEYS.includes(key)) return;
    if (this.field && !HOST_KEYS.includes(key)) {
      input.focus();
      return;
    }
    // Otherwise Enter and Space would stay that button's.
    if (isOnButton) target.blur();
    event.preventDefault();
    this.sendKey(key);
  }

  /**
   * Show or hide the real text field. It takes over the game's once the host has handled every key that was sent.
   * @param {import("./shared.js").Field | null} field
   */
  showField(field) {
    input.hidden = !field;
    document.body.classList.toggle("typing", Boolean(field));
    document.body.classList.toggle("chatting", field !== null && field.chat);
    placeFieldAboveKeyboard();
    if (!field) {
      this.field = null;
      return;
    }
    const isTakenOver = this.field !== null && this.field.label === field.label;
    if (isTakenOver || field.heard !== this.keysSent) return;
    this.field = field;
    input.value = field.value;
    input.placeholder = field.label;
    input.setAttribute("aria-label", field.label);
    input.maxLength = field.limit;
    input.focus({ preventScroll: true });
    if (field.suggested) input.select();
  }
}

/** Tell the style sheet how much of the page a phone's keyboard covers, and how much of the screen the field does. */
function placeFieldAboveKeyboard() {
  const { style, offsetHeight: pageHeight } = document.body;
  const viewport = window.visualViewport;
  const isMeasurable = viewport && viewport.scale <= 1.01;
  const keyboardHeight = isMeasurable ? Math.max(0, pageHeight - viewport.height - viewport.offsetTop) : 0;
  style.setProperty("--keyboard-height", `${keyboardHeight}px`);
  if (input.hidden) return;
  const screenHeight = findElement("#grid", HTMLElement).offsetHeight;
  const screenBottom = findElement("#window", HTMLElement).getBoundingClientRect().top + screenHeight;
  const fieldTop = findElement("#primary", HTMLElement).getBoundingClientRect().top;
  style.setProperty("--covered-by-field", `${Math.max(0, screenBottom - fieldTop)}px`);
}

/** Keep the text field above a phone's keyboard, which covers the foot of the page. */
export function keepFieldAboveKeyboard() {
  window.addEventListener("resize", placeFieldAboveKeyboard);
  if (!window.visualViewport) return;
  window.visualViewport.addEventListener("resize", placeFieldAboveKeyboard);
  window.visualViewport.addEventListener("scroll", placeFieldAboveKeyboard);
}

export const isTouchKeyboardOpen = () => document.activeElement === input && isTouch;

export const closeTouchKeyboard = () => input.blur();

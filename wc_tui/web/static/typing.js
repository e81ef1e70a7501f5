// Keys, and the real text field that stands in for the one on the screen.

import { find } from "./messages.js";

/** As Textual spells them. @type {Record<string, string>} */
const NAMES = { ArrowUp: "up", ArrowDown: "down", ArrowLeft: "left", ArrowRight: "right" };
for (const name of ["Enter", "Escape", "Tab", "Backspace", "Delete", "Home", "End", "PageUp", "PageDown", "F1"]) {
  NAMES[name] = name.toLowerCase();
}
const NOT_THE_FIELDS = ["enter", "escape", "tab", "f1", "ctrl+c"];

const input = find("#field", HTMLInputElement);

/** @param {KeyboardEvent} event */
function nameOf({ key, ctrlKey, altKey, metaKey, shiftKey }) {
  const selected = document.activeElement === input ? input.selectionStart !== input.selectionEnd : String(getSelection());
  if (ctrlKey && !altKey && key === "c" && !selected) return "ctrl+c";
  // The browser keeps its own shortcuts, and Shift+Tab to reach the buttons. Both Ctrl and Alt are AltGr.
  if (metaKey || ctrlKey !== altKey || (shiftKey && key === "Tab")) return null;
  return NAMES[key] || ([...key].length === 1 ? key : null);
}

export class Typing {
  /** @param {(message: object) => void} send */
  constructor(send) {
    this.send = send;
    this.sent = 0;
    /** The screen's field, once the input has taken it over. @type {import("./messages.js").Field | null} */
    this.field = null;
    input.addEventListener("input", () => this.field && send({ type: "text", text: input.value }));
    document.addEventListener("keydown", (event) => this.onKey(event));
  }

  /** A new line counts keys afresh. */
  reset() {
    this.sent = 0;
    this.field = null;
  }

  /** @param {string} key */
  press(key) {
    // What the key does to the field is not known until the host has heard it.
    this.field = null;
    this.sent += 1;
    this.send({ type: "key", key });
  }

  /** @param {KeyboardEvent} event */
  onKey(event) {
    const name = event.isComposing || event.keyCode === 229 ? null : nameOf(event);
    const onAButton = event.target instanceof HTMLButtonElement || event.target instanceof HTMLAnchorElement;
    if (!name || (onAButton && ["enter", " ", "tab"].includes(name))) return;
    const field = this.field;
    const isCommand = field && field.suggested && input.value === field.value && name.length === 1 && field.commands.includes(name);
    if (field && !isCommand && !NOT_THE_FIELDS.includes(name)) {
      input.focus();
      return;
    }
    // Otherwise Enter and Space would stay that button's.
    if (onAButton && event.target instanceof HTMLElement) event.target.blur();
    event.preventDefault();
    this.press(name);
  }

  /** @param {import("./messages.js").Field | null} field */
  show(field) {
    input.hidden = !field;
    document.body.classList.toggle("typing", Boolean(field));
    if (!field) {
      this.field = null;
    } else if (field.heard === this.sent && (!this.field || this.field.label !== field.label)) {
      this.field = field;
      input.value = field.value;
      input.placeholder = field.label;
      input.setAttribute("aria-label", field.label);
      input.maxLength = field.limit;
      input.focus({ preventScroll: true });
      if (field.suggested) input.select();
    }
  }
}

/** A phone's keyboard covers the foot of the page, and the field has to ride above it. */
export function keepAboveTheKeyboard() {
  const seen = window.visualViewport;
  if (!seen) return;
  const follow = () => {
    const covered = seen.scale > 1.01 ? 0 : document.body.offsetHeight - seen.height - seen.offsetTop;
    document.body.style.setProperty("--keyboard", `${Math.max(0, covered)}px`);
  };
  seen.addEventListener("resize", follow);
  seen.addEventListener("scroll", follow);
}

export const keyboardIsUp = () => document.activeElement === input && matchMedia("(pointer: coarse)").matches;

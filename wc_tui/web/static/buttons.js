// The buttons under the screen. They are the game's own keys, and the page's two switches.

import * as alerts from "./alerts.js";
import { find, words } from "./messages.js";
import { isSecondTap } from "./touch.js";

const ROOM_FOR_ONE = 72;
const IN_A_COLUMN = 6;

const keys = find("#keys", HTMLElement);
const more = find("#more", HTMLElement);
const enter = find("#enter", HTMLButtonElement);
/** Kept, so that none is replaced under a finger. @type {Map<string, HTMLButtonElement>} */
const made = new Map();

/**
 * @param {HTMLButtonElement} button
 * @param {(event: MouseEvent) => void} action
 */
function onPress(button, action) {
  // The focus stays with the text field, or with the game's keys.
  button.addEventListener("mousedown", (event) => event.preventDefault());
  button.addEventListener("click", action);
}

/**
 * @param {string} name
 * @param {string} label
 * @param {(event: MouseEvent) => void} action
 */
function buttonFor(name, label, action) {
  let button = made.get(name);
  if (!button) {
    made.set(name, (button = document.createElement("button")));
    onPress(button, action);
  }
  if (button.textContent !== label) button.textContent = label;
  return button;
}

/** @param {"sound" | "vibration"} name */
function switchFor(name) {
  const mark = () => button.setAttribute("aria-pressed", String(alerts.isOn(name)));
  const button = buttonFor(name, words[name], () => {
    alerts.toggle(name);
    mark();
  });
  mark();
  return button;
}

/** @param {boolean} open */
function showMore(open) {
  more.hidden = !open;
  const button = made.get("more");
  if (button) button.setAttribute("aria-expanded", String(open));
}

/**
 * @param {HTMLElement} parent
 * @param {HTMLElement[]} children
 */
function arrange(parent, children) {
  [...parent.children].forEach((child) => children.some((each) => each === child) || child.remove());
  children.forEach((child, at) => parent.children[at] === child || parent.insertBefore(child, parent.children[at] || null));
}

export class Buttons {
  /** @param {(key: string) => void} press */
  constructor(press) {
    /** @type {import("./messages.js").Button[]} */
    this.offered = [];
    /** @type {(key: string) => (event: MouseEvent) => void} */
    this.pressing = (key) => (event) => {
      showMore(false);
      const repeats = this.offered.some((each) => each.key === key && each.repeats);
      if (!isSecondTap(event) || repeats) press(key);
    };
    onPress(enter, this.pressing("enter"));
    find("#window", HTMLElement).addEventListener("click", () => showMore(false));
  }

  /** @param {import("./messages.js").Button[]} offered */
  show(offered) {
    this.offered = offered;
    const primary = offered.find(({ key }) => key === "enter");
    const label = primary ? primary.label : words.waiting;
    if (enter.textContent !== label) enter.textContent = label;
    enter.disabled = !primary;
    const all = offered
      .filter((each) => each !== primary)
      .map(({ key, label, shortcut }) => {
        const button = buttonFor(`key ${key}`, label, this.pressing(key));
        button.setAttribute("aria-keyshortcuts", shortcut);
        button.dataset.shortcut = shortcut.replace("Arrow", "").replace("Control", "Ctrl");
        return button;
      });
    const room = getComputedStyle(keys).display === "grid" ? IN_A_COLUMN : Math.max(2, Math.floor(keys.offsetWidth / ROOM_FOR_ONE));
    const switches = [switchFor("sound"), ...("vibrate" in navigator ? [switchFor("vibration")] : [])];
    arrange(keys, [...all.slice(0, room - 1), buttonFor("more", words.more, () => showMore(Boolean(more.hidden)))]);
    arrange(more, [...all.slice(room - 1), ...switches]);
    showMore(!more.hidden);
  }
}

/** A TV has only this, and only while someone moves its pointer. */
export function showTheSoundSwitch() {
  arrange(keys, [switchFor("sound")]);
}

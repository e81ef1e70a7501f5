// The buttons under the screen: one for each of the game's keys, and the switches for sound and vibration.

import * as alerts from "./alerts.js";
import { findElement, words } from "./shared.js";
import { isSecondTap } from "./touch.js";

const BUTTON_WIDTH_PX = 72;
const BUTTONS_IN_SIDE_PANEL = 6;

const keyRow = findElement("#keys", HTMLElement);
const moreMenu = findElement("#more", HTMLElement);
const enterButton = findElement("#enter", HTMLButtonElement);
/**
 * Buttons are reused, so that none is replaced under a finger.
 * @type {Map<string, HTMLButtonElement>}
 */
const buttonsByName = new Map();

/**
 * Run an action when a button is pressed, without moving the focus to the button.
 * @param {HTMLButtonElement} button
 * @param {(event: MouseEvent) => void} action
 */
function onPress(button, action) {
  button.addEventListener("mousedown", (event) => event.preventDefault());
  button.addEventListener("click", action);
}

/**
 * Return the button with this name, and set its label. The first call makes it, and gives it its action.
 * @param {string} name
 * @param {string} label
 * @param {(event: MouseEvent) => void} action
 */
function namedButton(name, label, action) {
  let button = buttonsByName.get(name);
  if (!button) {
    button = document.createElement("button");
    buttonsByName.set(name, button);
    onPress(button, action);
  }
  if (button.textContent !== label) button.textContent = label;
  return button;
}

/**
 * Return the button that turns sound or vibration on and off.
 * @param {import("./alerts.js").AlertKind} kind
 */
function switchButton(kind) {
  const showState = () => button.setAttribute("aria-pressed", String(alerts.isOn(kind)));
  const button = namedButton(kind, words[kind], () => {
    alerts.toggle(kind);
    showState();
  });
  showState();
  return button;
}

/** @param {boolean} open */
function setMenuOpen(open) {
  moreMenu.hidden = !open;
  const button = buttonsByName.get("more");
  if (button) button.setAttribute("aria-expanded", String(open));
}

/**
 * Give an element exactly these children, moving only those that are out of place.
 * @param {HTMLElement} parent
 * @param {Element[]} children
 */
function setChildren(parent, children) {
  for (const child of [...parent.children]) {
    if (!children.includes(child)) child.remove();
  }
  children.forEach((child, index) => {
    const current = parent.children[index] || null;
    if (current !== child) parent.insertBefore(child, current);
  });
}

/** Return how many buttons fit beside Enter, counting the one that opens the menu. */
function buttonsThatFit() {
  if (getComputedStyle(keyRow).display === "grid") return BUTTONS_IN_SIDE_PANEL;
  return Math.max(2, Math.floor(keyRow.offsetWidth / BUTTON_WIDTH_PX));
}

/** The buttons for the keys that the game offers. */
export class Buttons {
  /** @param {(key: string) => void} sendKey */
  constructor(sendKey) {
    this.sendKey = sendKey;
    /** @type {import("./shared.js").Button[]} */
    this.offered = [];
    onPress(enterButton, (event) => this.handlePress("enter", event));
    findElement("#window", HTMLElement).addEventListener("click", () => setMenuOpen(false));
  }

  /**
   * Send a button's key. The second tap of a double tap is ignored, unless the button is meant to repeat.
   * @param {string} key
   * @param {MouseEvent} event
   */
  handlePress(key, event) {
    setMenuOpen(false);
    const repeats = this.offered.some((button) => button.key === key && button.repeats);
    if (!isSecondTap(event) || repeats) this.sendKey(key);
  }

  /**
   * Show these buttons. Those that do not fit go in the menu, with the switches.
   * @param {import("./shared.js").Button[]} offered
   */
  show(offered) {
    this.offered = offered;
    const primary = offered.find(({ key }) => key === "enter");
    const enterLabel = primary ? primary.label : words.waiting;
    if (enterButton.textContent !== enterLabel) enterButton.textContent = enterLabel;
    enterButton.disabled = !primary;
    const others = offered
      .filter((button) => button !== primary)
      .map(({ key, label, shortcut }) => {
        const button = namedButton(`key ${key}`, label, (event) => this.handlePress(key, event));
        button.setAttribute("aria-keyshortcuts", shortcut);
        button.dataset.shortcut = shortcut.replace("Arrow", "").replace("Control", "Ctrl");
        return button;
      });
    const shown = buttonsThatFit() - 1;
    const switches = [switchButton("sound")];
    if ("vibrate" in navigator) switches.push(switchButton("vibration"));
    const menuButton = namedButton("more", words.more, () => setMenuOpen(Boolean(moreMenu.hidden)));
    setChildren(keyRow, [...others.slice(0, shown), menuButton]);
    setChildren(moreMenu, [...others.slice(shown), ...switches]);
    setMenuOpen(!moreMenu.hidden);
  }
}

/** Show the switch for sound, which is a TV's only button. */
export function showOnlySoundSwitch() {
  setChildren(keyRow, [switchButton("sound")]);
}

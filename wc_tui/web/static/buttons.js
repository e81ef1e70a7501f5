// The buttons under the screen: one for each of the game's keys, and the page's own switches.

import * as alerts from "./alerts.js";
import { findElement, words } from "./shared.js";
import * as textSize from "./text-size.js";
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

/**
 * Return the button that steps through the sizes of text.
 * @param {() => void} onChange
 */
function textSizeButton(onChange) {
  const button = namedButton("textSize", words.textSize, () => {
    textSize.chooseNext();
    onChange();
  });
  button.dataset.value = `${textSize.percentage()}%`;
  return button;
}

/**
 * Mark a button with the key that it presses, for a screen reader and for someone who has a keyboard.
 * @param {HTMLButtonElement} button
 * @param {string} shortcut
 */
function showShortcut(button, shortcut) {
  button.setAttribute("aria-keyshortcuts", shortcut);
  button.dataset.shortcut = shortcut.replace("Arrow", "").replace("Control", "Ctrl");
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

/** Return how many buttons fit beside the large one, counting the one that opens the menu. */
function buttonsThatFit() {
  if (getComputedStyle(keyRow).display === "grid") return BUTTONS_IN_SIDE_PANEL;
  return Math.max(2, Math.floor(keyRow.offsetWidth / BUTTON_WIDTH_PX));
}

/** The buttons for the keys that the game offers. */
export class Buttons {
  /**
   * @param {(key: string) => void} sendKey
   * @param {() => void} onTextSizeChange
   */
  constructor(sendKey, onTextSizeChange) {
    this.sendKey = sendKey;
    this.onTextSizeChange = onTextSizeChange;
    this.mainKey = "enter";
    /** @type {import("./shared.js").Button[]} */
    this.offered = [];
    onPress(enterButton, (event) => this.handlePress(this.mainKey, event));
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
    this.showMainButton(offered.find(({ place }) => place === "main"));
    const wantedInRow = offered.filter(({ place }) => place === "row");
    const inRow = wantedInRow.slice(0, buttonsThatFit() - 1);
    const inMenu = offered.filter((button) => button.place !== "main" && !inRow.includes(button));
    const switches = [textSizeButton(this.onTextSizeChange), switchButton("sound")];
    if ("vibrate" in navigator) switches.push(switchButton("vibration"));
    const menuButton = namedButton("more", words.more, () => setMenuOpen(Boolean(moreMenu.hidden)));
    setChildren(keyRow, [...inRow.map((button) => this.smallButton(button)), menuButton]);
    setChildren(moreMenu, [...inMenu.map((button) => this.smallButton(button)), ...switches]);
    setMenuOpen(!moreMenu.hidden);
  }

  /**
   * Label the large button, or disable it if there is nothing to do but wait.
   * @param {import("./shared.js").Button | undefined} main
   */
  showMainButton(main) {
    const label = main ? main.label : words.waiting;
    if (enterButton.textContent !== label) enterButton.textContent = label;
    enterButton.disabled = !main;
    this.mainKey = main ? main.key : "enter";
    showShortcut(enterButton, main ? main.shortcut : "");
  }

  /**
   * Return the element for one of the small buttons.
   * @param {import("./shared.js").Button} offered
   */
  smallButton({ key, label, value, shortcut }) {
    const button = namedButton(`key ${key}`, label, (event) => this.handlePress(key, event));
    button.dataset.value = value;
    showShortcut(button, shortcut);
    return button;
  }
}

/** Show the switch for sound, which is a TV's only button. */
export function showOnlySoundSwitch() {
  setChildren(keyRow, [switchButton("sound")]);
}

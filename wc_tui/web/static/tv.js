// What the page does as a TV, which nobody minds.

import { showOnlySoundSwitch } from "./buttons.js";

const POINTER_IDLE_MS = 5000;

/** Ask the browser to keep the screen on. It may refuse, and it lets go whenever the page is hidden. */
function keepScreenOn() {
  if (navigator.wakeLock && !document.hidden) navigator.wakeLock.request("screen").catch(() => {});
}

/** Set the page up as a TV, which stays on, and shows its pointer and its one button only while someone uses it. */
export function start() {
  let idleTimer = 0;
  const markActive = () => {
    document.body.classList.remove("idle");
    clearTimeout(idleTimer);
    idleTimer = setTimeout(() => document.body.classList.add("idle"), POINTER_IDLE_MS);
  };
  document.body.classList.add("tv");
  showOnlySoundSwitch();
  for (const type of ["pointermove", "pointerdown", "keydown"]) document.addEventListener(type, markActive);
  markActive();
  document.addEventListener("visibilitychange", keepScreenOn);
  keepScreenOn();
}

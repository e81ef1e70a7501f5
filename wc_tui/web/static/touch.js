// Taps, swipes and the wheel.

import * as grid from "./grid.js";
import { find } from "./messages.js";

const DOUBLE_TAP = 450;
const SAME_PLACE = 30;
let last = { time: -Infinity, x: 0, y: 0 };

/**
 * The second tap of two would confirm whatever the first one asked.
 * @param {MouseEvent} event
 */
export function isSecondTap({ timeStamp: time, clientX: x, clientY: y }) {
  if (time - last.time < DOUBLE_TAP && Math.hypot(x - last.x, y - last.y) < SAME_PLACE) return true;
  last = { time, x, y };
  return false;
}

/** Text that is selected in the field does not count. */
function isSelecting() {
  const selection = getSelection();
  return selection !== null && !selection.isCollapsed;
}

/** @param {(message: object) => void} send */
export function listen(send) {
  const screen = find("#grid", HTMLElement);
  let travelled = 0;
  let touchedAt = 0;

  /**
   * @param {{clientX: number, clientY: number}} point
   * @param {number} pixels
   */
  function scroll(point, pixels) {
    // Textual moves two rows for each notch.
    const notch = 2 * grid.rowHeight();
    for (travelled += Math.max(-600, Math.min(600, pixels)); Math.abs(travelled) >= notch; travelled -= Math.sign(travelled) * notch) {
      send({ type: "scroll", ...grid.cellAt(point), down: travelled > 0 });
    }
  }

  screen.addEventListener("click", (event) => {
    // A phone raises its keyboard only for a tap, and the field that is drawn on the screen is the one to tap.
    const field = find("#field", HTMLInputElement);
    if (!field.hidden) field.focus({ preventScroll: true });
    if (!isSelecting() && !isSecondTap(event)) send({ type: "tap", ...grid.cellAt(event) });
  });
  screen.addEventListener("wheel", (event) => scroll(event, event.deltaY * (event.deltaMode ? 20 : 1)), { passive: true });
  screen.addEventListener("touchstart", (event) => (touchedAt = event.touches[0].clientY), { passive: true });
  screen.addEventListener(
    "touchmove",
    ({ touches }) => {
      if (touches.length === 1) scroll(touches[0], touchedAt - touches[0].clientY);
      touchedAt = touches[0].clientY;
    },
    { passive: true },
  );
}

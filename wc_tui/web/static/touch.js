// Sending taps, swipes and the mouse wheel to the host.

import * as grid from "./grid.js";
import { findElement } from "./shared.js";

const DOUBLE_TAP_MS = 450;
const DOUBLE_TAP_DISTANCE_PX = 30;
const MAX_SCROLL_PX = 600;
const WHEEL_LINE_PX = 20;

let lastTap = { time: -Infinity, x: 0, y: 0 };

/**
 * Note a tap, and return whether it is the second of a double tap. That would confirm whatever the first one asked.
 * @param {MouseEvent} event
 */
export function isSecondTap({ timeStamp: time, clientX: x, clientY: y }) {
  const isSoon = time - lastTap.time < DOUBLE_TAP_MS;
  const isNear = Math.hypot(x - lastTap.x, y - lastTap.y) < DOUBLE_TAP_DISTANCE_PX;
  if (isSoon && isNear) return true;
  lastTap = { time, x, y };
  return false;
}

/** Return whether text is selected on the screen. Text that is selected in the field does not count. */
function hasSelection() {
  const selection = getSelection();
  return selection !== null && !selection.isCollapsed;
}

/**
 * Start sending the taps and the scrolling on the game's screen.
 * @param {(message: object) => void} send
 */
export function listen(send) {
  const screen = findElement("#grid", HTMLElement);
  let unsentPixels = 0;
  let lastTouchY = 0;
  // A swipe scrolls what it began on, wherever the finger goes.
  let swipeStart = { clientX: 0, clientY: 0 };

  /**
   * Send one scroll for each whole row, and keep the remainder for next time.
   * @param {{clientX: number, clientY: number}} point
   * @param {number} pixels
   */
  function scroll(point, pixels) {
    const rowHeight = grid.rowHeight();
    unsentPixels += Math.max(-MAX_SCROLL_PX, Math.min(MAX_SCROLL_PX, pixels));
    while (Math.abs(unsentPixels) >= rowHeight) {
      send({ type: "scroll", ...grid.cellAt(point), down: unsentPixels > 0 });
      unsentPixels -= Math.sign(unsentPixels) * rowHeight;
    }
  }

  /** @param {MouseEvent} event */
  function handleClick(event) {
    // A phone raises its keyboard only for a tap, and people tap the field that is drawn on the screen.
    const field = findElement("#field", HTMLInputElement);
    if (!field.hidden) field.focus({ preventScroll: true });
    if (!hasSelection() && !isSecondTap(event)) send({ type: "tap", ...grid.cellAt(event) });
  }

  /** @param {WheelEvent} event */
  function handleWheel(event) {
    const unit = event.deltaMode === WheelEvent.DOM_DELTA_PIXEL ? 1 : WHEEL_LINE_PX;
    scroll(event, event.deltaY * unit);
  }

  /** @param {TouchEvent} event */
  function handleTouchStart({ touches }) {
    const { clientX, clientY } = touches[0];
    swipeStart = { clientX, clientY };
    lastTouchY = clientY;
    unsentPixels = 0;
  }

  /** @param {TouchEvent} event */
  function handleTouchMove({ touches }) {
    if (touches.length === 1) scroll(swipeStart, lastTouchY - touches[0].clientY);
    lastTouchY = touches[0].clientY;
  }

  screen.addEventListener("click", handleClick);
  screen.addEventListener("wheel", handleWheel, { passive: true });
  screen.addEventListener("touchstart", handleTouchStart, { passive: true });
  screen.addEventListener("touchmove", handleTouchMove, { passive: true });
}

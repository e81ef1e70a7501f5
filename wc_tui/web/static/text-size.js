// How large the player wants the game's text. The browser remembers it.

import { recall, remember } from "./storage.js";

const PERCENTAGES = [100, 120, 145];

let index = Math.max(0, PERCENTAGES.indexOf(Number(recall("localStorage", "textSize"))));

/** Return the chosen size, as a percentage of the usual one. */
export const percentage = () => PERCENTAGES[index];

/** Choose the next size, or after the largest the usual one. */
export function chooseNext() {
  index = (index + 1) % PERCENTAGES.length;
  remember("localStorage", "textSize", String(percentage()));
}

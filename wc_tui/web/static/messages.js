// What the host sends. wc_tui/web has its end of each.

/** @typedef {[y: number, x: number, ink: string, paper: string, bold: boolean, cells: string | string[]]} Patch */
/** @typedef {{type: "cells", width: number, height: number, patches: Patch[]}} Cells */
/** @typedef {{key: string, label: string, shortcut: string, repeats: boolean}} Button */
/** @typedef {{label: string, value: string, limit: number, commands: string, suggested: boolean, heard: number}} Field */
/**
 * @typedef {object} Controls
 * @property {"controls"} type
 * @property {Button[]} buttons
 * @property {Field | null} field
 * @property {boolean} myTurn
 * @property {string | null} place
 * @property {string | null} sound
 * @property {string} theme
 */
/**
 * @typedef {Cells | Controls
 *   | {type: "welcome", version: string}
 *   | {type: "words", words: Record<string, string>}
 *   | {type: "lines" | "end", text: string}
 *   | {type: "replaced" | "pong"}} Message
 */

/** The page's own words, in the player's language. @type {Record<string, string>} */
export const words = JSON.parse(document.documentElement.dataset.words || "{}");

/**
 * @template {HTMLElement} T
 * @param {string} selector
 * @param {new () => T} kind
 */
export function find(selector, kind) {
  const element = document.querySelector(selector);
  if (!(element instanceof kind)) throw new Error(`the page has no ${selector}`);
  return element;
}

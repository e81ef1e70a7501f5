// What the scripts share: the types of the host's messages, the page's texts, and finding its elements.

/** @typedef {[y: number, x: number, foreground: string, background: string, bold: boolean, cells: string | string[]]} Patch */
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

/**
 * The page's own texts, in the player's language.
 * @type {Record<string, string>}
 */
export const words = JSON.parse(document.documentElement.dataset.words || "{}");

/**
 * Return the element that a selector finds, or throw if there is none of that type.
 * @template {HTMLElement} T
 * @param {string} selector
 * @param {new () => T} type
 */
export function findElement(selector, type) {
  const element = document.querySelector(selector);
  if (!(element instanceof type)) throw new Error(`the page has no ${selector}`);
  return element;
}

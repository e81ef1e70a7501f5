// What the scripts share: the types of the host's messages, the page's texts, and finding its elements.

/** @typedef {[y: number, x: number, foreground: string, background: string, classes: string, cells: string | string[]]} Patch */
/** @typedef {{type: "cells", width: number, height: number, patches: Patch[]}} Cells */
/**
 * @typedef {object} Button
 * @property {string} key
 * @property {string} label
 * @property {string} value
 * @property {string} shortcut
 * @property {boolean} repeats
 * @property {"main" | "row" | "menu"} place
 */
/** @typedef {{label: string, value: string, limit: number, chat: boolean, suggested: boolean, heard: number}} Field */
/**
 * @typedef {object} Controls
 * @property {"controls"} type
 * @property {Button[]} buttons
 * @property {Field | null} field
 * @property {boolean} myTurn
 * @property {string | null} place
 * @property {number} depth
 * @property {string} name
 * @property {string | null} sound
 * @property {string} theme
 */
/**
 * @typedef {Cells | Controls
 *   | {type: "welcome", version: string}
 *   | {type: "words", words: Record<string, string>}
 *   | {type: "lines" | "end", text: string}
 *   | {type: "pong"}} Message
 */

/**
 * The page's own texts, in the player's language.
 * @type {Record<string, string>}
 */
export const words = JSON.parse(document.documentElement.dataset.words || "{}");

/** Whether the main way of pointing is a finger. */
export const isTouch = matchMedia("(pointer: coarse)").matches;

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

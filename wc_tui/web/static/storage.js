// What the browser remembers for the page. A browser may forbid that, and then nothing outlasts the page.

/** @typedef {"localStorage" | "sessionStorage"} Store */

/**
 * Return the text that is stored under a name, or "" if there is none.
 * @param {Store} store
 * @param {string} name
 */
export function recall(store, name) {
  try {
    return window[store].getItem(name) || "";
  } catch (_forbidden) {
    return "";
  }
}

/**
 * Store some text under a name.
 * @param {Store} store
 * @param {string} name
 * @param {string} text
 */
export function remember(store, name, text) {
  try {
    window[store].setItem(name, text);
  } catch (_forbidden) {
    // The caller still has the value, for as long as the page is open.
  }
}

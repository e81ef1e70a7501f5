// The browser's address and its Back button. There is one entry in its history for each step back that the game has.

// If the game has not gone back after this long, the entry that Back used up is made again.
const ANSWER_TIMEOUT_MS = 1500;

let depth = history.state ? history.state.depth : 0;
let wantedDepth = depth;
let address = location.pathname + location.search + location.hash;
let isRewinding = false;
let answerTimer = 0;

/** Give the present entry the address, and add or drop entries until there are as many as are wanted. */
function update() {
  clearTimeout(answerTimer);
  answerTimer = 0;
  if (isRewinding) return;
  history.replaceState({ depth }, "", address);
  while (depth < wantedDepth) {
    depth += 1;
    history.pushState({ depth }, "", address);
  }
  if (depth > wantedDepth) {
    isRewinding = true;
    history.go(wantedDepth - depth);
  }
}

/**
 * Follow the player to where they now are.
 * @param {number} newDepth How many steps back the game has.
 * @param {string | null} path The path that leads there, or null to keep the present one.
 */
export function follow(newDepth, path) {
  const newAddress = path || address;
  // Safari allows only so many changes of the history each minute.
  if (newDepth === wantedDepth && newAddress === address && history.state) return;
  wantedDepth = newDepth;
  address = newAddress;
  update();
}

/**
 * Start listening to the browser's Back button.
 * @param {() => boolean} goBack Asks the game to go back, and returns whether it could be asked.
 */
export function listen(goBack) {
  window.addEventListener("popstate", ({ state }) => {
    // Only an address that someone typed has no state. One that differs only in its code loads no page by itself.
    if (!state) {
      location.reload();
      return;
    }
    const isBackButton = !isRewinding && state.depth < depth;
    depth = state.depth;
    isRewinding = false;
    if (isBackButton && goBack()) {
      answerTimer = setTimeout(update, ANSWER_TIMEOUT_MS);
      return;
    }
    // With no host to ask, Back must still lead out of the page.
    if (isBackButton) wantedDepth = 0;
    update();
  });
}

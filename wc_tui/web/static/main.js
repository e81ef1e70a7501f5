// The page. The game runs on the host: this shows its cells, and sends back keys and taps.

import * as alerts from "./alerts.js";
import { Buttons, showTheSoundSwitch } from "./buttons.js";
import * as grid from "./grid.js";
import { Line } from "./connection.js";
import { find, words } from "./messages.js";
import * as plain from "./plain.js";
import * as touch from "./touch.js";
import { keepAboveTheKeyboard, keyboardIsUp, Typing } from "./typing.js";

const POINTER_RESTS = 5000;
const [WIDE, LOW] = [700, 500];

const page = document.documentElement;
const options = new URLSearchParams(location.search);
const isTv = /^\/tv(\/|$)/.test(location.pathname);
const isPlain = options.has("plain") && !isTv;
const room = find("#window", HTMLElement);
const status = find("#status", HTMLElement);
const comeBack = find("#status button", HTMLButtonElement);
// The host can tell only a tab that is connected that another has its seat.
const tabs = !isTv && window.BroadcastChannel ? new BroadcastChannel("seat") : null;

let size = { width: 0, height: 0 };
let fittedWidth = 0;
let hasBeenIn = false;
// By this the host gives a page that has slept the app that it had.
let id = "";
/** @type {import("./messages.js").Controls | null} */
let controls = null;

const line = new Line({ hello, hear, dropped: (reason) => tell(reason || (isTv ? words.tvOffline : words.offline)) });
/** @param {object} message */
const send = (message) => line.send(message);
const typing = isPlain ? null : new Typing(send);
const buttons = typing && !isTv ? new Buttons((key) => typing.press(key)) : null;

function hello() {
  if (typing) typing.reset();
  return {
    type: "hello",
    // In plain mode the address does not follow the player from table to table.
    path: (isPlain && hasBeenIn ? "/" : location.pathname).slice(0, 1000),
    code: location.hash.slice(1, 40),
    languages: navigator.languages.join().slice(0, 200),
    again: hasBeenIn,
    page: id,
    plain: isPlain,
    chat: !options.has("no-chat"),
    ...size,
  };
}

/** @param {import("./messages.js").Message} message */
function hear(message) {
  switch (message.type) {
    case "welcome":
      if (message.version !== page.dataset.version) location.reload();
      break;
    case "cells":
      tell("");
      grid.patch(message);
      break;
    case "lines":
      tell("");
      hasBeenIn = true;
      plain.say(message.text);
      break;
    case "controls":
      showControls(message);
      break;
    case "words":
      Object.assign(words, message.words);
      page.lang = words.language;
      showTitle();
      break;
    case "replaced":
      end(words.elsewhere);
      break;
    case "end":
      end(message.text);
      break;
  }
}

/** @param {import("./messages.js").Controls} now */
function showControls(now) {
  if (now.myTurn && !(controls && controls.myTurn)) alerts.yourTurn();
  if (now.sound && now.sound !== (controls && controls.sound)) alerts.play(now.sound);
  if (now.place && now.place !== location.pathname + location.hash) history.replaceState(null, "", now.place);
  hasBeenIn = hasBeenIn || Boolean(now.place);
  controls = now;
  page.dataset.theme = now.theme;
  if (typing) typing.show(now.field);
  if (buttons) buttons.show(now.buttons);
  showTitle();
}

function showTitle() {
  document.title = controls && controls.myTurn && !line.stopped ? `★ ${words.yourTurn} · ${words.title}` : words.title;
}

/** What stands between the player and the game, if anything. @param {string} trouble */
function tell(trouble) {
  const said = find("#status p", HTMLElement);
  if (said.textContent !== trouble) said.textContent = trouble;
  status.hidden = !trouble;
  comeBack.hidden = !line.stopped;
  document.body.classList.toggle("away", Boolean(trouble));
}

/** Only a tap brings it back, so two tabs never fight for a seat. @param {string} reason */
function end(reason) {
  line.stop();
  tell(reason);
  showTitle();
  comeBack.textContent = words.playHere;
  comeBack.focus();
}

function takeTheSeat() {
  id = crypto.getRandomValues(new Uint32Array(4)).join("-");
  if (tabs) tabs.postMessage("mine");
  line.open();
  tell(words.connecting);
}

function fit() {
  // Some keyboards shrink the page, to less than the game needs.
  if (isPlain || (keyboardIsUp() && document.body.offsetWidth === fittedWidth)) return;
  const { offsetWidth: width, offsetHeight: height, classList } = document.body;
  fittedWidth = width;
  classList.toggle("sideways", !isTv && width > height && height <= LOW);
  classList.toggle("roomy", !isTv && width >= WIDE && height > LOW);
  const fitted = grid.fit(room.clientWidth, room.clientHeight, isTv);
  if (fitted.width !== size.width || fitted.height !== size.height) send({ type: "resize", ...(size = fitted) });
  if (buttons && controls) buttons.show(controls.buttons);
}

function wake() {
  if (document.hidden) return;
  line.wake();
  grid.repaint();
}

function startTheTv() {
  let resting = 0;
  const stir = () => {
    document.body.classList.remove("still");
    clearTimeout(resting);
    resting = setTimeout(() => document.body.classList.add("still"), POINTER_RESTS);
  };
  document.body.classList.add("tv");
  showTheSoundSwitch();
  for (const sign of ["pointermove", "pointerdown", "keydown"]) document.addEventListener(sign, stir);
  stir();
}

// It is for when a script has failed to arrive.
find("#retry", HTMLElement).remove();
const mode = find("#mode", HTMLAnchorElement);
mode.addEventListener("click", () => (mode.href = location.pathname + (isPlain ? "" : "?plain") + location.hash));
if (isPlain) {
  mode.textContent = words.screen;
  plain.start(send);
} else if (isTv) {
  startTheTv();
} else {
  touch.listen(send);
}
if (tabs) tabs.onmessage = () => end(words.elsewhere);
comeBack.addEventListener("click", takeTheSeat);
keepAboveTheKeyboard();
window.addEventListener("resize", fit);
document.addEventListener("focusout", () => setTimeout(fit));
document.addEventListener("visibilitychange", wake);
window.addEventListener("pagehide", (event) => event.persisted || send({ type: "bye" }));
window.addEventListener("online", wake);
window.addEventListener("pageshow", (event) => event.persisted && wake());
// An invitation that differs only in its code does not load the page again by itself.
window.addEventListener("hashchange", () => location.reload());
// The line opens while the fonts are measured.
takeTheSeat();
fit();

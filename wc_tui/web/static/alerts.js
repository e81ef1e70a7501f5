// Vibration, and a few synthesised sounds. Each has a switch, which the browser remembers.

import { recall, remember } from "./storage.js";

/** @typedef {"sound" | "vibration"} AlertKind */
/** @typedef {[start: number, hertz: number, seconds: number, wave: OscillatorType]} Note */

/** @type {Record<string, Note[]>} */
const SOUNDS = {
  turn: [[0, 660, 0.15, "sine"], [0.14, 880, 0.3, "sine"]],
  die: [0, 0.07, 0.16, 0.27].map((start, index) => [start, 1500 - 170 * index, 0.03, "square"]),
  hooves: [0, 0.07, 0.14, 0.32, 0.39, 0.46].map((start, index) => [start, [170, 140, 200][index % 3], 0.06, "triangle"]),
  finish: [523, 659, 784, 1047].map((hertz, index) => [0.14 * index, hertz, index < 3 ? 0.16 : 0.7, "triangle"]),
};
const VIBRATION_PATTERN_MS = [80, 60, 80];

/** @type {Record<AlertKind, boolean>} */
const switches = { sound: false, vibration: true, ...JSON.parse(recall("localStorage", "alerts") || "{}") };
if (new URLSearchParams(location.search).has("sound")) switches.sound = true;

/** @type {AudioContext | null} */
let audio = null;

/** Start the audio if sound is on. A browser allows that only after a click or a key. */
function startAudio() {
  if (!switches.sound || !window.AudioContext) return;
  audio = audio || new AudioContext();
  audio.resume().catch(() => {});
}
for (const type of ["click", "keydown"]) document.addEventListener(type, startAudio);

/** @param {AlertKind} kind */
export const isOn = (kind) => switches[kind];

/**
 * Turn sound or vibration on or off, and remember it.
 * @param {AlertKind} kind
 */
export function toggle(kind) {
  switches[kind] = !switches[kind];
  remember("localStorage", "alerts", JSON.stringify(switches));
  if (kind === "sound") play("turn");
}

/**
 * Play one of SOUNDS, if sound is on.
 * @param {string} name
 */
export function play(name) {
  startAudio();
  if (!switches.sound || !audio || audio.state !== "running") return;
  for (const [start, hertz, seconds, wave] of SOUNDS[name] || []) {
    const oscillator = audio.createOscillator();
    const volume = audio.createGain();
    const startTime = audio.currentTime + start;
    oscillator.type = wave;
    oscillator.frequency.value = hertz;
    volume.gain.setValueAtTime(wave === "square" ? 0.08 : 0.4, startTime);
    volume.gain.exponentialRampToValueAtTime(0.001, startTime + seconds);
    oscillator.connect(volume).connect(audio.destination);
    oscillator.start(startTime);
    oscillator.stop(startTime + seconds);
  }
}

/** Tell the player that it is their turn, by whichever of sound and vibration is on. */
export function announceTurn() {
  play("turn");
  const hasBeenTouched = !navigator.userActivation || navigator.userActivation.hasBeenActive;
  if (switches.vibration && navigator.vibrate && hasBeenTouched) navigator.vibrate(VIBRATION_PATTERN_MS);
}

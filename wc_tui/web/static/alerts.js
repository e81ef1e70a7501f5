// Vibration, and a few synthesised sounds. Each has a switch, which the browser remembers.

/** @typedef {[start: number, hertz: number, seconds: number, wave: OscillatorType]} Note */

/** @type {Record<string, Note[]>} */
const SOUNDS = {
  turn: [[0, 660, 0.15, "sine"], [0.14, 880, 0.3, "sine"]],
  die: [0, 0.07, 0.16, 0.27].map((start, at) => [start, 1500 - 170 * at, 0.03, "square"]),
  hooves: [0, 0.07, 0.14, 0.32, 0.39, 0.46].map((start, at) => [start, [170, 140, 200][at % 3], 0.06, "triangle"]),
  finish: [523, 659, 784, 1047].map((hertz, at) => [0.14 * at, hertz, at < 3 ? 0.16 : 0.7, "triangle"]),
};

const chosen = { sound: false, vibration: true };
try {
  Object.assign(chosen, JSON.parse(localStorage.getItem("alerts") || "{}"));
} catch {
  // A browser may forbid storage. The switches then last as long as the page.
}
if (new URLSearchParams(location.search).has("sound")) chosen.sound = true;

/** @type {AudioContext | null} */
let audio = null;

/** A browser makes no sound until it has been touched. */
function unlock() {
  if (!chosen.sound || !window.AudioContext) return;
  audio = audio || new AudioContext();
  audio.resume().catch(() => {});
}
for (const touch of ["click", "keydown"]) document.addEventListener(touch, unlock);

/** @param {"sound" | "vibration"} name */
export const isOn = (name) => chosen[name];

/** @param {"sound" | "vibration"} name */
export function toggle(name) {
  chosen[name] = !chosen[name];
  try {
    localStorage.setItem("alerts", JSON.stringify(chosen));
  } catch {
    // As above.
  }
  if (name === "sound") play("turn");
}

/** @param {string} name */
export function play(name) {
  unlock();
  if (!chosen.sound || !audio || audio.state !== "running") return;
  for (const [start, hertz, seconds, wave] of SOUNDS[name] || []) {
    const [voice, loudness, at] = [audio.createOscillator(), audio.createGain(), audio.currentTime + start];
    voice.type = wave;
    voice.frequency.value = hertz;
    loudness.gain.setValueAtTime(wave === "square" ? 0.08 : 0.4, at);
    loudness.gain.exponentialRampToValueAtTime(0.001, at + seconds);
    voice.connect(loudness).connect(audio.destination);
    voice.start(at);
    voice.stop(at + seconds);
  }
}

export function yourTurn() {
  play("turn");
  const touched = !navigator.userActivation || navigator.userActivation.hasBeenActive;
  if (chosen.vibration && navigator.vibrate && touched) navigator.vibrate([80, 60, 80]);
}

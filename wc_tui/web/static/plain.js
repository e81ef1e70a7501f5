// Plain mode: the game in lines of text, which a screen reader speaks as they come.

import { find, words } from "./messages.js";

const KEPT = 500;

const log = find("#log", HTMLElement);
const input = find("#field", HTMLInputElement);

/** @param {(message: object) => void} send */
export function start(send) {
  const enter = find("#enter", HTMLButtonElement);
  const answer = () => {
    send({ type: "text", text: input.value });
    input.value = "";
  };
  document.body.classList.add("plain", "typing");
  log.hidden = input.hidden = enter.disabled = false;
  enter.textContent = words.send;
  enter.addEventListener("click", answer);
  input.maxLength = 300;
  input.autocapitalize = "none";
  input.setAttribute("aria-label", words.yourAnswer);
  input.addEventListener("keydown", (event) => event.key === "Enter" && !event.isComposing && answer());
  input.focus();
}

/** @param {string} text */
export function say(text) {
  for (const line of text.split("\n").filter(Boolean)) log.appendChild(document.createElement("p")).textContent = line;
  while (log.children.length > KEPT) log.children[0].remove();
  log.scrollTop = log.scrollHeight;
}

// Plain mode: the game in lines of text, which a screen reader speaks as they come.

import { findElement, words } from "./shared.js";

const MAX_LOG_LINES = 500;
const MAX_ANSWER_LENGTH = 300;

const log = findElement("#log", HTMLElement);
const input = findElement("#field", HTMLInputElement);

/**
 * Show the log and the text field, and send each line that the player enters.
 * @param {(message: object) => void} send
 */
export function start(send) {
  const enterButton = findElement("#enter", HTMLButtonElement);
  const sendAnswer = () => {
    send({ type: "text", text: input.value });
    input.value = "";
  };
  document.body.classList.add("plain", "typing");
  log.hidden = false;
  enterButton.disabled = false;
  enterButton.textContent = words.send;
  enterButton.addEventListener("click", sendAnswer);
  input.hidden = false;
  input.maxLength = MAX_ANSWER_LENGTH;
  input.autocapitalize = "none";
  input.setAttribute("aria-label", words.yourAnswer);
  input.addEventListener("keydown", (event) => {
    if (event.key === "Enter" && !event.isComposing) sendAnswer();
  });
  input.focus();
}

/**
 * Add the host's lines to the log, drop the oldest, and scroll to the end.
 * @param {string} text
 */
export function appendToLog(text) {
  for (const line of text.split("\n").filter(Boolean)) {
    const paragraph = document.createElement("p");
    paragraph.textContent = line;
    log.appendChild(paragraph);
  }
  while (log.children.length > MAX_LOG_LINES) log.children[0].remove();
  log.scrollTop = log.scrollHeight;
}

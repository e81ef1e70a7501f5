// The line to the host. It is opened again for ever, until it is told to stop.

const QUIET = 5000;
const PATIENCE = 5000;
const PATIENCE_ON_WAKING = 1500;
const FIRST_RETRY = 200;
const LAST_RETRY = 3000;

/**
 * @typedef {object} Listener
 * @property {() => object} hello
 * @property {(message: import("./messages.js").Message) => void} hear
 * @property {(reason: string) => void} dropped
 */

export class Line {
  /** @param {Listener} listener */
  constructor(listener) {
    this.listener = listener;
    /** @type {WebSocket | null} */
    this.socket = null;
    this.timer = 0;
    this.retry = FIRST_RETRY;
    this.stopped = false;
  }

  open() {
    this.stop();
    this.stopped = false;
    const socket = new WebSocket(`${location.origin.replace(/^http/, "ws")}/socket`);
    this.socket = socket;
    this.after(PATIENCE, () => this.drop(""));
    socket.onopen = () => this.send(this.listener.hello());
    socket.onclose = () => this.drop("");
    socket.onmessage = (event) => {
      const message = JSON.parse(event.data);
      if (message.type !== "welcome") this.retry = FIRST_RETRY;
      this.after(QUIET, () => this.check(PATIENCE));
      this.listener.hear(message);
    };
  }

  stop() {
    const socket = this.socket;
    this.socket = null;
    this.stopped = true;
    clearTimeout(this.timer);
    if (socket) {
      socket.onopen = socket.onclose = socket.onmessage = null;
      socket.close();
    }
  }

  get isOpen() {
    return this.socket !== null && this.socket.readyState === WebSocket.OPEN;
  }

  /** What is said while the line is down is not kept, since it answered a screen that may be gone. @param {object} message */
  send(message) {
    if (this.socket && this.isOpen) this.socket.send(JSON.stringify(message));
  }

  /** The page is visible again, or the network is back. */
  wake() {
    if (this.isOpen) this.check(PATIENCE_ON_WAKING);
    else if (!this.stopped) this.open();
  }

  /** A socket can look open long after its other end has gone. @param {number} patience */
  check(patience) {
    this.send({ type: "ping" });
    this.after(patience, () => this.drop(""));
  }

  /** @param {string} reason */
  drop(reason) {
    this.stop();
    this.stopped = false;
    this.listener.dropped(reason);
    this.after(this.retry * (0.5 + Math.random() / 2), () => this.knock());
    this.retry = Math.min(LAST_RETRY, this.retry * 2);
  }

  /** A socket never says why it was refused, and Firefox puts off those that follow a failure. So this comes first. */
  async knock() {
    this.after(PATIENCE, () => this.drop(""));
    const asked = this.timer;
    const answer = await fetch("/socket").catch(() => null);
    const reason = answer && [403, 503].includes(answer.status) ? await answer.text().catch(() => "") : "";
    if (this.timer !== asked || this.stopped) return;
    // The password has changed, or this device was dropped. The page that comes asks for what is needed.
    if (answer && answer.status === 401) location.reload();
    else if (answer && answer.ok) this.open();
    else this.drop(reason.slice(0, 200));
  }

  /**
   * @param {number} milliseconds
   * @param {() => void} action
   */
  after(milliseconds, action) {
    clearTimeout(this.timer);
    this.timer = setTimeout(action, milliseconds);
  }
}

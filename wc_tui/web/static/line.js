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
    let answered = false;
    this.socket = socket;
    this.after(PATIENCE, () => this.drop());
    socket.onopen = () => this.send(this.listener.hello());
    socket.onclose = () => {
      this.drop();
      if (!answered) this.askWhy();
    };
    socket.onmessage = (event) => {
      const message = JSON.parse(event.data);
      answered = true;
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
    this.after(patience, () => this.drop());
  }

  drop() {
    this.stop();
    this.stopped = false;
    this.listener.dropped("");
    this.after(this.retry * (0.5 + Math.random() / 2), () => this.open());
    this.retry = Math.min(LAST_RETRY, this.retry * 2);
  }

  async askWhy() {
    const answer = await fetch("/socket").catch(() => null);
    if (!answer || this.isOpen || this.stopped) return;
    // The password has changed, and the page that comes asks for it.
    if (answer.status === 401) location.reload();
    else if (answer.status === 403 || answer.status === 503) this.listener.dropped((await answer.text()).slice(0, 200));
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

// The WebSocket to the host, which is opened again whenever it is lost.

import { words } from "./shared.js";

const PING_AFTER_MS = 5000;
const TIMEOUT_MS = 5000;
const TIMEOUT_AFTER_WAKING_MS = 1500;
const MIN_RETRY_MS = 200;
const MAX_RETRY_MS = 3000;
const MAX_REASON_LENGTH = 200;
// After this many sockets have failed although the host answers over HTTP, something in between is at fault.
const MAX_UNEXPLAINED_FAILURES = 3;

/**
 * @typedef {object} Handlers
 * @property {() => object} makeHello Returns the first message for a new socket.
 * @property {(message: import("./shared.js").Message) => void} onMessage
 * @property {(reason: string) => void} onDisconnect The reason is the host's, or else empty.
 */

/** A connection that keeps reconnecting until it is stopped. */
export class Connection {
  /** @param {Handlers} handlers */
  constructor(handlers) {
    this.handlers = handlers;
    /** @type {WebSocket | null} */
    this.socket = null;
    this.timer = 0;
    this.retryDelay = MIN_RETRY_MS;
    this.stopped = false;
    // This counts the probes that the host has answered since a socket last worked.
    this.probesAnswered = 0;
  }

  /** Open a new socket, in place of any other. */
  open() {
    this.closeSocket();
    this.stopped = false;
    const socket = new WebSocket(`${location.origin.replace(/^http/, "ws")}/socket`);
    this.socket = socket;
    this.setTimer(TIMEOUT_MS, () => this.retryLater(""));
    socket.onopen = () => this.send(this.handlers.makeHello());
    socket.onclose = () => this.retryLater("");
    socket.onmessage = (event) => {
      const message = JSON.parse(event.data);
      this.probesAnswered = 0;
      // Even a page that is then turned away gets a welcome, so that is no sign of success.
      if (message.type !== "welcome") this.retryDelay = MIN_RETRY_MS;
      this.setTimer(PING_AFTER_MS, () => this.ping(TIMEOUT_MS));
      this.handlers.onMessage(message);
    };
  }

  /** Close the socket, and do not reconnect until `open` is called. */
  stop() {
    this.closeSocket();
    this.stopped = true;
  }

  /** Cancel the timer, and close the socket without its handlers running. */
  closeSocket() {
    clearTimeout(this.timer);
    const socket = this.socket;
    this.socket = null;
    if (socket) {
      socket.onopen = null;
      socket.onclose = null;
      socket.onmessage = null;
      socket.close();
    }
  }

  get isOpen() {
    return this.socket !== null && this.socket.readyState === WebSocket.OPEN;
  }

  /**
   * Send a message. With no socket it is dropped, since it answers a screen that may be gone by the next one.
   * @param {object} message
   */
  send(message) {
    if (this.socket && this.isOpen) this.socket.send(JSON.stringify(message));
  }

  /** Test the socket or open one at once, because the page is visible again or the network is back. */
  wake() {
    if (this.isOpen) this.ping(TIMEOUT_AFTER_WAKING_MS);
    else if (!this.stopped) this.open();
  }

  /**
   * Ask for an answer, and reconnect if none comes in time. A socket can look open long after its other end has gone.
   * @param {number} timeout
   */
  ping(timeout) {
    this.send({ type: "ping" });
    this.setTimer(timeout, () => this.retryLater(""));
  }

  /**
   * Give up on the socket, report it, and try again after a delay that doubles each time.
   * @param {string} reason
   */
  retryLater(reason) {
    this.closeSocket();
    this.stopped = false;
    const isSocketBlocked = this.probesAnswered >= MAX_UNEXPLAINED_FAILURES;
    this.handlers.onDisconnect(isSocketBlocked ? words.noSocket : reason);
    const jitter = 0.5 + Math.random() / 2;
    this.setTimer(this.retryDelay * jitter, () => this.probeThenOpen());
    this.retryDelay = Math.min(MAX_RETRY_MS, this.retryDelay * 2);
  }

  /**
   * Ask over HTTP whether the host would accept a socket, and open one if so.
   * A socket never says why it was refused, and Firefox delays those that follow a failure.
   */
  async probeThenOpen() {
    this.setTimer(TIMEOUT_MS, () => this.retryLater(""));
    const ownTimer = this.timer;
    // Chromium before 68 sends no cookie unless it is asked to.
    const response = await fetch("/socket", { credentials: "same-origin" }).catch(() => null);
    const isRefusal = response && [403, 503].includes(response.status);
    const reason = isRefusal ? await response.text().catch(() => "") : "";
    const isOutdated = this.timer !== ownTimer || this.stopped;
    if (isOutdated) return;
    this.probesAnswered = response && response.ok ? this.probesAnswered + 1 : 0;
    // With 401, the password has changed or this device was removed. A reload gives the login form.
    if (response && response.status === 401) location.reload();
    else if (response && response.ok) this.open();
    else this.retryLater(reason.slice(0, MAX_REASON_LENGTH));
  }

  /**
   * Set the connection's one timer, cancelling what it was set for.
   * @param {number} milliseconds
   * @param {() => void} action
   */
  setTimer(milliseconds, action) {
    clearTimeout(this.timer);
    this.timer = setTimeout(action, milliseconds);
  }
}

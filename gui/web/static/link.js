// The socket to the computer. It comes back by itself after a sleep, a lost Wi-Fi or a restart there.

/** @typedef {import("./types.js").Message} Message */
/** @typedef {import("./types.js").Refusal} Refusal */

/** The computer speaks every four seconds, and a socket can die with no other sign. */
const SILENCE_MS = 9000;
/** For a socket to open, and for the answer to a tap. */
const ANSWER_MS = 4000;
const RETRY_MS = 700;

/**
 * A private window may refuse to store anything.
 * @param {string} key
 * @param {string} [value]
 */
export function stored(key, value) {
  try {
    if (value !== undefined) localStorage.setItem(key, value);
    return localStorage.getItem(key) ?? "";
  } catch {
    return "";
  }
}

export class Link {
  /**
   * @param {(message: Message) => void} hear
   * @param {(why: ?Refusal) => void} lost With no refusal, the computer is out of reach.
   */
  constructor(hear, lost) {
    this.hear = hear;
    this.lost = lost;
    /** @type {?WebSocket} */
    this.socket = null;
    this.timer = 0;
    this.isAdmitted = false;
    /** Set once another tab has the seat. Only the player takes it back. */
    this.standsBack = false;
    const wake = () => document.hidden || this.standsBack || this.connect();
    document.addEventListener("visibilitychange", wake);
    addEventListener("online", wake);
    addEventListener("pageshow", (event) => event.persisted && wake());
    addEventListener("hashchange", () => this.connect());
    this.connect();
  }

  connect() {
    this.drop();
    this.standsBack = false;
    const socket = (this.socket = new WebSocket(`ws://${location.host}/socket`));
    const codes = [location.hash.slice(1, 100), stored("token")];
    socket.onopen = () => socket.send(JSON.stringify({ codes, languages: navigator.languages.slice(0, 10) }));
    socket.onmessage = (event) => this.receive(JSON.parse(event.data));
    socket.onclose = () => this.lose(null);
    this.expect(ANSWER_MS);
  }

  /**
   * Nothing waits for a socket: by then the table may look different.
   * @param {object} message
   */
  ask(message) {
    if (!this.isAdmitted) return;
    this.socket?.send(JSON.stringify(message));
    this.expect(ANSWER_MS);
  }

  /** @param {Message} message */
  receive(message) {
    this.expect(SILENCE_MS);
    if (message.own_token) {
      // In the address too, which follows a guest from a scanner's own browser to their usual one.
      history.replaceState(history.state, "", `#${message.own_token}`);
      stored("token", message.own_token);
      this.isAdmitted = true;
    }
    this.hear(message);
    if (message.refusal) this.lose(message.refusal);
    else if (!Object.keys(message).length) this.socket?.send("{}");
  }

  /** @param {?Refusal} why */
  lose(why) {
    this.drop();
    this.standsBack = why?.until === "tap";
    if (!why || why.until === "time") this.timer = setTimeout(() => this.connect(), RETRY_MS);
    this.lost(why);
  }

  /** @param {number} milliseconds */
  expect(milliseconds) {
    clearTimeout(this.timer);
    this.timer = setTimeout(() => this.lose(null), milliseconds);
  }

  drop() {
    clearTimeout(this.timer);
    if (this.socket) {
      this.socket.onopen = this.socket.onmessage = this.socket.onclose = null;
      this.socket.close();
    }
    this.socket = null;
    this.isAdmitted = false;
  }
}

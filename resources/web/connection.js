/** The connection to the GM's laptop: the greetings of `table/network/greetings.py`, and retries. */

import { keep, randomToken, recall } from "./storage.js";

const VERSION = 1;
const BEAT_MS = 2000;
const SILENCE_MS = 7000;
const FIRST_RETRY_MS = 250;
const LONGEST_RETRY_MS = 4000;

/**
 * - `connecting`: nothing has been heard yet.
 * - `uninvited`: the table does not know this browser, which may `knock`.
 * - `waiting`: the GM has the knock.
 * - `in`: messages flow.
 * - `away`: the table is out of reach, and is being tried again.
 * - `refused`: the table said goodbye, and is not tried again until `connect` is called.
 *
 * @typedef {"connecting" | "uninvited" | "waiting" | "in" | "away" | "refused"} State
 * @typedef {{token: string, name: string, knock: boolean}} Pass
 * @typedef {{type: "table", id: string, name: string} | {type: "wait" | "welcome" | "beat"}
 *   | {type: "goodbye", reason: string, retry: boolean, forget: boolean}} Greeting
 */

export class Connection {
  /** @type {State} */
  state = "connecting";
  /** The table's own words for why it said goodbye, if it did. */
  reason = "";
  table = { id: "", name: "" };

  /** @type {WebSocket | null} */
  #socket = null;
  #options;
  #heard = 0;
  #retry = 0;
  #delay = FIRST_RETRY_MS;

  /**
   * @param {object} options
   * @param {"player" | "display"} options.role To the table, each role is a device of its own.
   * @param {string} options.name What the GM sees this device called.
   * @param {(message: unknown) => void} options.onMessage
   * @param {() => void} options.onState
   */
  constructor(options) {
    this.#options = options;
    setInterval(() => this.#beat(), BEAT_MS);
    document.addEventListener("visibilitychange", () => this.#wake());
    addEventListener("pageshow", () => this.#wake());
    addEventListener("online", () => this.#wake());
    // Opening an invitation over this page does not load it again.
    addEventListener("hashchange", () => location.hash && this.connect());
  }

  connect() {
    this.#drop();
    const socket = new WebSocket(`ws://${location.host}/table`);
    this.#socket = socket;
    this.#heard = Date.now();
    socket.binaryType = "arraybuffer";
    socket.onclose = () => this.#lost(this.state === "away" ? this.reason : "");
    socket.onmessage = ({ data }) => {
      this.#heard = Date.now();
      if (typeof data === "string") this.#greeted(JSON.parse(data));
      else this.#options.onMessage(JSON.parse(new TextDecoder().decode(data)));
    };
    if (this.state === "in") this.#become("away");
    else if (this.state === "refused") this.#become("connecting");
  }

  /** @param {string} name Who is asking the GM to be let in. */
  knock(name) {
    this.#keepPass({ token: randomToken(), name, knock: true });
    this.connect();
  }

  /** @param {object} message It is dropped unless the state is `in`. */
  send(message) {
    if (this.state === "in") this.#socket?.send(new TextEncoder().encode(JSON.stringify(message)));
  }

  /** @param {Greeting} greeting */
  #greeted(greeting) {
    if (greeting.type === "table") {
      this.table = { id: greeting.id, name: greeting.name };
      this.#sayHello();
    } else if (greeting.type === "wait") {
      this.#become("waiting");
    } else if (greeting.type === "welcome") {
      const pass = this.#pass();
      if (pass) this.#keepPass({ ...pass, knock: false });
      forgetSecret();
      this.#delay = FIRST_RETRY_MS;
      this.#become("in");
    } else if (greeting.type === "goodbye" && greeting.retry) {
      this.#lost(greeting.reason);
    } else if (greeting.type === "goodbye") {
      // A knock that was turned away is not repeated by a reload.
      if (greeting.forget || this.#pass()?.knock) this.#keepPass(null);
      forgetSecret();
      this.#drop();
      this.#become("refused", greeting.reason);
    }
  }

  #sayHello() {
    const secret = location.hash.slice(1, 200);
    let pass = this.#pass();
    if (!pass && secret) {
      pass = { token: randomToken(), name: this.#options.name, knock: false };
      this.#keepPass(pass);
    }
    if (pass) {
      const display = this.#options.role === "display";
      const hello = { type: "hello", version: VERSION, secret, display, ...pass };
      this.#socket?.send(JSON.stringify(hello));
    } else {
      this.#drop();
      this.#become("uninvited");
    }
  }

  get #passKey() {
    return `${this.#options.role} pass ${this.table.id}`;
  }

  /** @returns {Pass | null} */
  #pass() {
    return /** @type {Pass | null} */ (recall(this.#passKey) ?? history.state?.[this.#passKey]);
  }

  /** @param {Pass | null} pass */
  #keepPass(pass) {
    // Where storage is blocked, the tab's history still outlasts a reload.
    if (!keep(this.#passKey, pass)) {
      history.replaceState({ ...history.state, [this.#passKey]: pass }, "");
    }
  }

  #beat() {
    if (!this.#socket) return;
    if (Date.now() - this.#heard > SILENCE_MS) this.#lost("");
    else if (this.state === "in") this.#socket.send(JSON.stringify({ type: "beat" }));
  }

  /** After a locked screen, a socket can look open and be dead. */
  #wake() {
    if (document.hidden) return;
    const isStale = this.#socket && Date.now() - this.#heard > 1.5 * BEAT_MS;
    if (isStale || this.state === "away") this.connect();
  }

  /** @param {string} reason */
  #lost(reason) {
    this.#drop();
    this.#retry = window.setTimeout(() => this.connect(), this.#delay);
    this.#delay = Math.min(2 * this.#delay, LONGEST_RETRY_MS);
    this.#become("away", reason);
  }

  #drop() {
    clearTimeout(this.#retry);
    if (!this.#socket) return;
    this.#socket.onclose = null;
    this.#socket.onmessage = null;
    this.#socket.close();
    this.#socket = null;
  }

  /** @param {State} state */
  #become(state, reason = "") {
    if (state === this.state && reason === this.reason) return;
    this.state = state;
    this.reason = reason;
    this.#options.onState();
  }
}

/** Take the invitation's secret out of the address bar and the tab's history. */
function forgetSecret() {
  if (location.hash) history.replaceState(history.state, "", location.pathname);
}

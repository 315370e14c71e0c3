/** Taps on their way to the host. Each is kept, and sent on every connection, until it is done. */

import { keep, randomToken, recall } from "./storage.js";

/** @import {Entered, Tap} from "./wire.js" */
/** @typedef {{visit: string, last: number, waiting: Tap[]}} Kept */

export class Taps {
  /** @type {Kept} */
  #kept = { visit: "", last: 0, waiting: [] };
  #key = "";
  /** The number of the last tap sent on this connection. */
  #sent = 0;
  /** Taps up to this number may have reached the host, and so must not change. */
  #sealed = 0;
  #send;

  /** @param {(message: object) => void} send */
  constructor(send) {
    this.#send = send;
  }

  get isWaiting() {
    return this.#kept.waiting.length > 0;
  }

  get hasPress() {
    return this.#kept.waiting.some((tap) => tap.press);
  }

  /**
   * Begin a connection. What is kept is read again, since another tab may have played meanwhile.
   *
   * @param {string} table
   * @param {string} page
   */
  resume(table, page) {
    this.#key = `taps ${table}`;
    const kept = /** @type {Kept | null} */ (recall(this.#key));
    this.#kept = kept ?? { visit: randomToken(), last: 0, waiting: [] };
    this.#sent = 0;
    keep(this.#key, this.#kept);
    this.#send({ kind: "Look", visit: this.#kept.visit, page });
    this.#flush();
  }

  /**
   * @param {string} form
   * @param {string} key
   */
  press(form, key) {
    if (this.isPressed(form, key)) return;
    this.#add(form, {}, key);
    this.#flush();
  }

  /**
   * Keystrokes made while the host is busy, or out of reach, become one tap.
   *
   * @param {string} form
   * @param {string} key
   * @param {Entered} value
   */
  enter(form, key, value) {
    const last = this.#kept.waiting.at(-1);
    if (last && last.number > this.#sealed && last.form === form && key in last.entries) {
      last.entries[key] = value;
      keep(this.#key, this.#kept);
    } else {
      this.#add(form, { [key]: value }, "");
      if (!last) this.#flush();
    }
  }

  /** @param {number} done The last tap that the host has acted on. */
  settle(done) {
    const settled = this.#kept.waiting.filter((tap) => tap.number <= done);
    if (settled.length || done > this.#kept.last) {
      this.#kept.waiting = this.#kept.waiting.slice(settled.length);
      this.#kept.last = Math.max(this.#kept.last, done);
      keep(this.#key, this.#kept);
      this.#flush();
    }
  }

  /**
   * @param {string} form
   * @param {string} key
   */
  isPressed(form, key) {
    return this.#kept.waiting.some((tap) => tap.form === form && tap.press === key);
  }

  /**
   * @param {string} form
   * @param {string} key
   */
  entered(form, key) {
    const taps = this.#kept.waiting.filter((tap) => tap.form === form);
    return taps.filter((tap) => Object.hasOwn(tap.entries, key)).at(-1)?.entries[key];
  }

  /**
   * @param {string} form
   * @param {Record<string, Entered>} entries
   * @param {string} press
   */
  #add(form, entries, press) {
    const at = Date.now();
    this.#kept.last += 1;
    this.#kept.waiting.push({ kind: "Tap", number: this.#kept.last, form, entries, press, at });
    keep(this.#key, this.#kept);
  }

  #flush() {
    for (const tap of this.#kept.waiting) {
      if (tap.number > this.#sent) this.#send(tap);
    }
    this.#sent = this.#sealed = this.#kept.last;
  }
}

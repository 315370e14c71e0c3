/** Gives the browser's history one entry for each thing that Back can close or return to. */

export class Back {
  #depth = Number(history.state?.depth ?? 0);
  #wanted = 0;
  #isRewinding = false;

  /** @param {() => void} goBack Closes or returns to one thing. */
  constructor(goBack) {
    addEventListener("popstate", () => {
      const before = this.#depth;
      this.#depth = Number(history.state?.depth ?? 0);
      const wasOurs = this.#isRewinding;
      this.#isRewinding = false;
      if (location.hash) return; // An invitation has been opened over this page.
      if (!wasOurs && this.#depth < before) goBack();
      this.offer(this.#wanted);
    });
  }

  /** @param {number} steps How many times Back should stay on this page. */
  offer(steps) {
    this.#wanted = steps;
    if (this.#isRewinding) return;
    if (steps < this.#depth) {
      this.#isRewinding = true;
      history.go(steps - this.#depth);
    }
    while (this.#depth < steps) {
      this.#depth += 1;
      history.pushState({ ...history.state, depth: this.#depth }, "");
    }
  }
}

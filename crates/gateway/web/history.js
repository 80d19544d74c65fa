// The commands typed on this page. They are not stored, as they may be private.

const MOST = 500;

export class History {
  /** @type {string[]} */
  #lines = [];
  /** What was being typed, and then the lines that start with it, newest first. @type {string[]} */
  #matches = [];
  #at = 0;

  /** @param {string} line */
  add(line) {
    if (line.trim()) this.#lines = [line, ...this.#lines.filter((other) => other !== line)].slice(0, MOST);
    this.#matches = [];
  }

  /**
   * @param {string} shown What the command line holds now.
   * @param {1 | -1} back
   */
  step(shown, back) {
    if (shown !== this.#matches[this.#at]) {
      this.#matches = [shown, ...this.#lines.filter((line) => line !== shown && line.startsWith(shown))];
      this.#at = 0;
    }
    this.#at = Math.max(0, Math.min(this.#at + back, this.#matches.length - 1));
    return this.#matches[this.#at];
  }
}

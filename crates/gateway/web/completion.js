// Completes a word from those that the game has shown or the player has typed, the latest first.

const MOST = 3000;
const WORD = /\p{L}[\p{L}\p{M}\p{N}-]{2,30}/gu;
const LAST_WORD = /\p{L}[\p{L}\p{M}\p{N}-]*$/u;
const COMMON = "look inventory equipment score help commands consider kill flee cast say tell remove wield practice";

export class Completion {
  /** Oldest first. @type {Set<string>} */
  #words = new Set();
  /** Tried first at the start of a line. */
  #commands = new Set(COMMON.split(" ").reverse());
  /** @type {string[]} */
  #offers = [];
  #at = 0;

  /** @param {string} text */
  learn(text) {
    for (const word of text.toLowerCase().match(WORD) ?? []) promote(this.#words, word);
  }

  /** @param {string} line */
  learnCommand(line) {
    this.learn(line);
    promote(this.#commands, line.trim().toLowerCase().split(" ")[0]);
  }

  /**
   * Gives the text with its last word completed, or with the next completion if it is the one just given.
   * @param {string} text
   * @returns {string | undefined}
   */
  complete(text) {
    if (text === this.#offers[this.#at]) {
      this.#at = (this.#at + 1) % this.#offers.length;
      return this.#offers[this.#at];
    }
    const typed = LAST_WORD.exec(text);
    if (!typed) return undefined;
    const start = typed[0].toLowerCase();
    const known = [...this.#words, ...(typed.index === 0 ? this.#commands : [])].reverse();
    const matches = new Set(known.filter((word) => word !== start && word.startsWith(start)));
    this.#offers = [...matches].map((word) => text + word.slice(start.length));
    this.#at = 0;
    return this.#offers[0];
  }
}

/**
 * @param {Set<string>} words
 * @param {string} word
 */
function promote(words, word) {
  words.delete(word);
  words.add(word);
  if (words.size > MOST) words.delete(words.values().next().value ?? "");
}

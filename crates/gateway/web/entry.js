// The command line, and the keys that work in it.

/** @import {Scrollback} from "./scrollback.js" */
import { Completion } from "./completion.js";
import { byId, inputById } from "./dom.js";
import { History } from "./history.js";

export class Entry {
  completion = new Completion();
  #history = new History();
  #input = inputById("line");
  #submit;
  #log;

  /**
   * @param {(line: string) => boolean} submit Says whether the line was taken.
   * @param {Scrollback} log
   */
  constructor(submit, log) {
    this.#submit = submit;
    this.#log = log;
    byId("entry").addEventListener("submit", (event) => {
      event.preventDefault();
      this.#enter();
      this.focus();
    });
    this.#input.addEventListener("keydown", (event) => this.#press(event) && event.preventDefault());
    this.#input.addEventListener("paste", (event) => this.#paste(event));
    addEventListener("keydown", (event) => this.#pressElsewhere(event));
    this.focus();
  }

  get isSecret() {
    return this.#input.type === "password";
  }

  /**
   * @param {boolean} isSecret
   * @param {string} hint
   */
  expect(isSecret, hint) {
    // Half a password must not be bared by the next question.
    if (this.isSecret && !isSecret) this.#input.value = "";
    this.#input.type = isSecret ? "password" : "text";
    this.#input.ariaLabel = isSecret ? "Password" : "Command";
    this.#input.placeholder = hint;
  }

  /** Offers a line that Enter accepts and typing replaces. @param {string} line */
  suggest(line) {
    if (this.#input.value) return;
    this.#input.value = line;
    this.#input.setSelectionRange(0, line.length);
  }

  /** @param {string} line */
  record(line) {
    this.#history.add(line);
    this.completion.learnCommand(line);
    if (inputById("keep-line").checked) this.suggest(line);
  }

  focus() {
    this.#input.focus();
  }

  #enter() {
    const line = this.#input.value;
    this.#input.value = "";
    if (!this.#submit(line)) this.#input.value = line;
  }

  /** Each whole line is sent, and the rest is left to edit. @param {ClipboardEvent} event */
  #paste(event) {
    const [first, ...others] = event.clipboardData?.getData("text").split(/\r\n|\r|\n/) ?? [];
    if (others.length === 0 || this.isSecret) return;
    event.preventDefault();
    this.#insert(first);
    for (const line of others) {
      this.#enter();
      this.#insert(line);
    }
  }

  /** @param {string} text */
  #insert(text) {
    this.#input.setRangeText(text, this.#input.selectionStart ?? 0, this.#input.selectionEnd ?? 0, "end");
  }

  /** Says whether the key was used. @param {KeyboardEvent} event */
  #press(event) {
    const input = this.#input;
    if (event.isComposing || event.altKey || event.ctrlKey || event.metaKey || event.shiftKey) return false;
    switch (event.key) {
      case "ArrowUp":
      case "ArrowDown": {
        if (this.isSecret) return false;
        const isSuggestion = input.selectionStart === 0 && input.selectionEnd === input.value.length;
        if (isSuggestion && input.value) input.value = this.#history.step("", 1);
        input.value = this.#history.step(input.value, event.key === "ArrowUp" ? 1 : -1);
        return true;
      }
      case "PageUp":
      case "PageDown":
        this.#log.turn(event.key === "PageUp" ? -1 : 1);
        return true;
      case "Escape":
        input.value = "";
        this.#log.follow();
        return true;
      case "Tab":
        return !this.isSecret && this.#complete();
      default:
        return false;
    }
  }

  #complete() {
    const caret = this.#input.selectionStart ?? 0;
    const completed = this.completion.complete(this.#input.value.slice(0, caret));
    if (completed) this.#input.setRangeText(completed, 0, caret, "end");
    return completed !== undefined;
  }

  /** Typing anywhere on the page goes to the command line. @param {KeyboardEvent} event */
  #pressElsewhere(event) {
    if (event.ctrlKey || event.metaKey || event.altKey || document.querySelector("dialog[open]")) return;
    if (event.key === "Escape" || /^\S$/u.test(event.key)) this.focus();
  }
}

// The exchange with the game: its text and questions go to the log, and the player's lines go back.

/** @import {Passage, Prompt, Table} from "./protocol.js" */
/** @import {Login} from "./login.js" */
import { button, byId, element } from "./dom.js";
import { Entry } from "./entry.js";
import { plain } from "./protocol.js";
import { Scrollback } from "./scrollback.js";
import { painted, typeset } from "./typesetting.js";

const MOST_MESSAGES = 2000;
/** A question ends with its choices, as "(yes/no)" or "(mage, thief)". */
const CHOICES = /\(([^()]+(?:\/|, )[^()]+)\)\W*$/;
/** The game asks for passwords, but ROM's players are used to typing them after these commands. */
const WITH_PASSWORD = /^\s*(pass(?:w|wo|wor|word)?|delete)\s+\S/i;

export class Dialogue {
  log = new Scrollback(byId("log"), MOST_MESSAGES, (isFollowing) =>
    byId("latest").toggleAttribute("hidden", isFollowing),
  );
  entry = new Entry((line) => this.say(line, true), this.log);
  /** What is waiting to join the log, so that a batch costs one layout. @type {HTMLElement[]} */
  #pending = [];
  /** The question that is open. The game repeats it after other news. */
  #question = "";
  /** No prompt has come since the last line, so the next line may be a password typed ahead. */
  #isAhead = false;
  #send;
  #login;

  /**
   * @param {(line: string) => boolean} send Says whether the line could be sent.
   * @param {Login} login
   */
  constructor(send, login) {
    this.#send = send;
    this.#login = login;
    byId("latest").addEventListener("click", () => this.log.follow());
  }

  /** @param {Passage | Table | Prompt} message */
  show(message) {
    if (message.body === "prompt") return this.#prompt(message);
    const spans = message.body === "table" ? message.rows.flat() : [message.spans];
    for (const text of spans) this.entry.completion.learn(plain(text));
    this.#add(typeset(message));
  }

  /** A line of the client's own. @param {string} text */
  notify(text) {
    this.#add(element("p", "notice", text));
  }

  /**
   * Ends the open question, and offers one thing to do.
   * @param {string} label
   * @param {() => void} act
   */
  interrupt(label, act) {
    this.#question = "";
    this.#isAhead = false;
    this.entry.expect(false, "");
    byId("prompt").replaceChildren();
    this.#offer([label], act);
  }

  /**
   * @param {string} line
   * @param {boolean} [isTyped]
   */
  say(line, isTyped) {
    if (!this.#send(line)) return false;
    const [{ isSecret }, { isPlaying }] = [this.entry, this.#login];
    const mayBeSecret = isSecret || (this.#isAhead && !isPlaying) || WITH_PASSWORD.test(line);
    if (isSecret) this.#login.typed(line);
    // Logging in leaves no history, as a password is easily typed at the wrong question.
    if (isTyped && isPlaying && !mayBeSecret) this.entry.record(line);
    const echo = element("p", "echo", mayBeSecret ? "••••••" : line);
    // A screen reader has spoken it already, as it was typed.
    echo.ariaHidden = "true";
    this.#add(echo);
    this.log.follow();
    this.#question = "";
    this.#isAhead = true;
    return true;
  }

  /** @param {Prompt} prompt */
  #prompt({ kind, spans, secret }) {
    const question = kind === "status" ? "" : plain(spans).trim();
    this.#isAhead = false;
    this.entry.expect(secret, secret ? "Password" : question ? "Your answer" : "Type a command, or help");
    byId("prompt").replaceChildren(...(question ? [] : painted(spans)));
    if (question && question === this.#question) return;
    this.#question = question;
    if (question) this.#add(element("p", "question", ...painted(spans)));
    const choices = secret ? undefined : CHOICES.exec(question)?.[1].split(/\/|, /);
    this.#offer(choices ?? [], (choice) => this.say(choice));
  }

  /**
   * @param {string[]} labels
   * @param {(label: string) => void} choose
   */
  #offer(labels, choose) {
    const choices = byId("choices");
    // Not after a tap, which would bring up a phone's keyboard.
    if (choices.querySelector(matchMedia("(pointer: coarse)").matches ? ":focus-visible" : ":focus"))
      this.entry.focus();
    choices.replaceChildren(...labels.map((label) => button(label, () => choose(label))));
  }

  /** @param {HTMLElement} entry */
  #add(entry) {
    if (this.#pending.push(entry) === 1) queueMicrotask(() => this.log.add(this.#pending.splice(0)));
  }
}

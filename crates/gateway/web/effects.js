// The effects on the character, each counting down. Only the server says when one has ended.

/** @import {Effect} from "./protocol.js" */
import { byId, element } from "./dom.js";

/** @typedef {"helpful" | "harmful"} Sort */

const FADING_SECONDS = 30;

export class Effects {
  /** @type {Map<string, {sort: Sort, endsAt: number | null, row: HTMLElement, clock: HTMLElement}>} */
  #shown = new Map();

  constructor() {
    setInterval(() => this.#tick(), 1000);
  }

  /**
   * @param {Sort} sort
   * @param {Effect[]} effects
   */
  list(sort, effects) {
    for (const [key, shown] of this.#shown) if (shown.sort === sort) this.#drop(key);
    for (const effect of effects) this.add(sort, effect);
  }

  /**
   * @param {Sort} sort
   * @param {Effect} effect
   */
  add(sort, { name, desc, seconds }) {
    const clock = element("span", "clock");
    const warning = element("span", "unseen", sort === "harmful" ? " (harmful) " : " ");
    const row = element("li", sort, element("b", "", name), warning, clock, element("small", "", desc));
    const key = `${sort} ${name}`;
    const earlier = this.#shown.get(key);
    if (earlier) earlier.row.replaceWith(row);
    else byId("effects").append(row);
    this.#shown.set(key, { sort, endsAt: seconds === null ? null : Date.now() + seconds * 1000, row, clock });
    this.#tick();
  }

  /**
   * @param {Sort} sort
   * @param {string[]} names
   */
  remove(sort, names) {
    for (const name of names) this.#drop(`${sort} ${name}`);
  }

  /** @param {string} key */
  #drop(key) {
    this.#shown.get(key)?.row.remove();
    this.#shown.delete(key);
  }

  #tick() {
    for (const { endsAt, row, clock } of this.#shown.values()) {
      if (endsAt === null) continue;
      const seconds = Math.max(0, Math.round((endsAt - Date.now()) / 1000));
      clock.textContent = duration(seconds);
      row.classList.toggle("fading", seconds < FADING_SECONDS);
    }
  }
}

/** @param {number} seconds */
function duration(seconds) {
  const minutes = Math.floor(seconds / 60);
  if (minutes >= 60) return `${Math.floor(minutes / 60)}h ${minutes % 60}m`;
  return `${minutes}:${String(seconds % 60).padStart(2, "0")}`;
}

// The rooms that a character has been in, which this browser remembers.

/** @import {Room} from "./protocol.js" */
import { recall, remember } from "./storage.js";

/**
 * @typedef {{name: string, to: number, step: number[]}} Exit
 * @typedef {{num: number, name: string, terrain: string, isShop: boolean, area: number, x: number, y: number,
 *   z: number, exits: Exit[]}} Place
 */

/** About 1.5 MB of storage. The rooms left longest ago are forgotten first. */
const MOST = 5000;
const SAVE_MS = 5000;

export class Atlas {
  /** @type {Map<number, Place>} */
  places = new Map();
  #key = "";
  #timer = 0;

  constructor() {
    document.addEventListener("visibilitychange", () => this.#save());
  }

  /** @param {string} character */
  open(character) {
    const key = `map.${character}`;
    if (key === this.#key) return;
    this.#save();
    this.#key = key;
    this.places = new Map(recall(key, /** @type {Place[]} */ ([])).map((place) => [place.num, place]));
  }

  /** Gives nothing for a room that cannot be mapped. @param {Room} room */
  visit({ num, name, environment, coords, exits, details, ways }) {
    if (num < 0) return undefined;
    const [area, x, y, z] = coords.split(",").map(Number);
    const leads = ways.map((way) => ({ name: way.name, to: exits[way.letter], step: way.step }));
    /** @type {Place} */
    const place = { num, name, terrain: environment, isShop: details.includes("shop"), area, x, y, z, exits: leads };
    this.#forgetIfRebuilt(place);
    this.places.delete(num);
    this.places.set(num, place);
    if (this.places.size > MOST) this.places.delete(this.places.keys().next().value ?? num);
    this.#timer ||= setTimeout(() => this.#save(), SAVE_MS);
    return place;
  }

  /**
   * The shortest known way between two rooms, which is empty if there is none.
   * @param {number} from
   * @param {number} to
   */
  route(from, to) {
    /** @type {Map<number, Exit[]>} */
    const routes = new Map([[from, []]]);
    for (const [num, route] of routes) {
      if (num === to) return route;
      for (const exit of this.places.get(num)?.exits ?? []) {
        if (!routes.has(exit.to)) routes.set(exit.to, [...route, exit]);
      }
    }
    return [];
  }

  /** A room that has moved, or has taken another's spot, means that its area is laid out anew. @param {Place} place */
  #forgetIfRebuilt(place) {
    const known = [...this.places.values()];
    const sharesSpot = (/** @type {Place} */ { area, x, y, z }) =>
      area === place.area && x === place.x && y === place.y && z === place.z;
    const stale = known.find((other) => (other.num === place.num) !== sharesSpot(other));
    for (const other of stale ? known : []) if (other.area === stale?.area) this.places.delete(other.num);
  }

  #save() {
    if (this.#timer) remember(this.#key, [...this.places.values()]);
    clearTimeout(this.#timer);
    this.#timer = 0;
  }
}

// What is worn, carried and in the room. Each entry opens to the commands that suit it.

/** @import {Item} from "./protocol.js" */
import { button, byId, element, reconcile } from "./dom.js";

export class Items {
  /** What each location has, oldest first. @type {Map<string, Map<number, Item>>} */
  #places = new Map([
    ["inv", new Map()],
    ["room", new Map()],
  ]);
  #isStale = false;
  #command;

  /** @param {(line: string) => void} command */
  constructor(command) {
    this.#command = command;
  }

  /** @param {{location: string, items: Item[]}} change */
  list({ location, items }) {
    this.#changing(location)?.clear();
    for (const item of items.toReversed()) this.put({ location, item });
  }

  /** @param {{location: string, item: Item}} change */
  put({ location, item }) {
    this.#changing(location)?.set(item.id, item);
  }

  /** @param {{location: string, item: Item}} change */
  remove({ location, item }) {
    this.#changing(location)?.delete(item.id);
  }

  /** Many changes come at once, and are drawn once. @param {string} location */
  #changing(location) {
    if (!this.#isStale) queueMicrotask(() => this.#draw());
    this.#isStale = true;
    return this.#places.get(location);
  }

  #draw() {
    this.#isStale = false;
    const [own, near] = [...this.#places.values()].map((items) => [...items.values()].reverse());
    const [used, carried] = [own.filter((item) => item.slot), own.filter((item) => !item.slot)];
    this.#fill("equipment", used, () => ["look", "remove"]);
    this.#fill("inventory", carried, (has) => ["look", has("c") && "look in", has("W") && "wear", "drop"]);
    this.#fill("here", near, (has) => [
      "look",
      has("c") && "look in",
      has("c") && "get all",
      has("t") && "get",
      has("m") && "consider",
      has("m") && "kill",
    ]);
  }

  /**
   * @param {string} id
   * @param {Item[]} items
   * @param {(has: (letter: string) => boolean) => (string | false)[]} verbsFor
   */
  #fill(id, items, verbsFor) {
    const alike = Map.groupBy(items, ({ name, keyword, attrib, slot }) => [name, keyword, attrib, slot].join("\n"));
    const makers = new Map();
    for (const [key, { 0: item, length }] of alike) {
      const verbs = verbsFor((letter) => item.attrib.includes(letter)).filter((verb) => verb !== false);
      const namesakes = items.filter((other) => other.keyword === item.keyword && isAlive(other) === isAlive(item));
      const nth = namesakes.indexOf(item) + 1;
      const target = nth > 1 ? `${nth}.${item.keyword}` : item.keyword;
      const buttons = () => verbs.map((verb) => button(verb, () => this.#command(`${verb} ${target}`)));
      makers.set(`${length} ${target} ${key}`, () => row(item, length, target ? buttons() : []));
    }
    reconcile(byId(id), makers);
  }
}

/** @param {Item} item */
const isAlive = ({ attrib }) => /[mx]/.test(attrib);

/**
 * @param {Item} item
 * @param {number} count
 * @param {HTMLElement[]} buttons
 */
function row({ name, attrib, slot }, count, buttons) {
  const note = slot?.replace(/^<|>$/g, "") ?? (count > 1 ? `×${count}` : "");
  const summary = element("summary", "", element("span", "", name), " ", element("small", "", note));
  const details = element("details", "", summary, element("div", "verbs", ...buttons));
  details.setAttribute("name", "thing");
  return element("li", attrib.includes("m") ? "mob" : attrib.includes("x") ? "player" : "", details);
}

// Draws the explored rooms around the character, on one floor of one area, and walks to one that is clicked.

/** @import {Exit, Place} from "./atlas.js" */
/** @import {Room} from "./protocol.js" */
import { Atlas } from "./atlas.js";
import { byId, shape } from "./dom.js";

/** From one room's centre to the next, and a room's side, in the drawing's units. */
const PITCH = 46;
const SIDE = 26;
/** How many rooms away are drawn. */
const REACH = 8;

export class LiveMap {
  atlas = new Atlas();
  #sheet = shape("g", { class: "sheet" });
  /** @type {Place | undefined} */
  #here;
  /** The steps left of a walk. The first has been sent. @type {Exit[]} */
  #route = [];
  #send;

  /** @param {(line: string) => void} send */
  constructor(send) {
    this.#send = send;
    const marker = [shape("circle", { class: "halo", r: 22 }), shape("circle", { class: "you", r: 5.5 })];
    byId("map").append(shape("g", { class: "centred" }, this.#sheet, ...marker));
  }

  /** @param {Room} room */
  show(room) {
    const before = this.#here;
    const here = this.atlas.visit(room);
    this.#here = here;
    byId("chart").classList.toggle("lost", !here);
    byId("map-note").textContent = here
      ? ""
      : room.details.includes("maze")
        ? "You have lost your bearings."
        : "You cannot see.";
    if (!here) return this.stopWalking();
    this.#sheet.classList.toggle("gliding", before?.area === here.area && before.z === here.z);
    this.#draw(here);
    if (here.num === before?.num) return;
    // One step at a time, so that a closed door or a fight ends the walk where it is.
    this.#walk(this.#route[0]?.to === here.num ? this.#route.slice(1) : []);
  }

  stopWalking() {
    this.#route = [];
  }

  /** @param {Exit[]} route */
  #walk(route) {
    this.#route = route;
    if (route.length > 0) this.#send(route[0].name);
  }

  /** @param {Place} here */
  #draw(here) {
    const isNear = (/** @type {Place} */ { x, y }) => Math.max(Math.abs(x - here.x), Math.abs(y - here.y)) <= REACH;
    const floor = [...this.atlas.places.values()].filter((place) => onOneFloor(place, here));
    const near = floor.filter(isNear);
    const paths = near.flatMap((place) => place.exits.flatMap((exit) => this.#path(place, exit)));
    this.#sheet.replaceChildren(...paths, ...near.map((place) => this.#room(place, here)));
    this.#sheet.style.transform = `translate(${-here.x * PITCH}px, ${here.y * PITCH}px)`;
    byId("map").ariaLabel =
      `Map of ${floor.length} explored ${floor.length === 1 ? "room" : "rooms"}, around ${here.name}`;
  }

  /**
   * @param {Place} from
   * @param {Exit} exit
   */
  #path(from, { to, step: [east, north] }) {
    if (!east && !north) return [];
    const [x, y] = centre(from);
    const along = (/** @type {number} */ length) => [x + Math.sign(east) * length, y - Math.sign(north) * length];
    const target = this.atlas.places.get(to);
    if (!target || target === from || !onOneFloor(target, from)) {
      const [cx, cy] = along(PITCH * 0.58);
      const sort = target ? "away" : "unexplored";
      return [
        shape("path", { class: sort, d: `M${x},${y} L${cx},${cy}` }),
        shape("circle", { class: sort, cx, cy, r: 3 }),
      ];
    }
    const isOneWay = !target.exits.some((back) => back.to === from.num);
    const d = `M${x},${y} L${along(PITCH / 2)} L${centre(target)}`;
    return [shape("path", { class: isOneWay ? "one-way" : "", d })];
  }

  /**
   * @param {Place} place
   * @param {Place} here
   */
  #room(place, here) {
    const room = shape(
      "g",
      {
        class: place === here ? "room here" : "room",
        "data-terrain": place.terrain,
        transform: `translate(${centre(place)})`,
      },
      shape("title", {}, place.name),
      shape("rect", { x: -SIDE / 2, y: -SIDE / 2, width: SIDE, height: SIDE, rx: 6 }),
    );
    if (place.isShop && place !== here) room.append(shape("text", { y: 4.5 }, "$"));
    if (place.exits.some(({ step }) => step[2] > 0))
      room.append(shape("path", { class: "stairs", d: "M8,-10 h11 l-5.5,-9z" }));
    if (place.exits.some(({ step }) => step[2] < 0))
      room.append(shape("path", { class: "stairs", d: "M8,10 h11 l-5.5,9z" }));
    room.addEventListener("click", () => this.#walk(this.atlas.route(here.num, place.num)));
    return room;
  }
}

/** @param {Place} place */
const centre = ({ x, y }) => [x * PITCH, -y * PITCH];

/**
 * @param {Place} one
 * @param {Place} other
 */
const onOneFloor = (one, other) => one.area === other.area && one.z === other.z;

// A button for each way out. The usual six keep their places, so a finger that repeats a step cannot hit another.

/** @import {Way} from "./protocol.js" */
import { button, byId, reconcile } from "./dom.js";

const USUAL = ["west", "north", "south", "east", "up", "down"];

/**
 * @param {Way[]} ways
 * @param {(line: string) => void} command
 */
export function showExits(ways, command) {
  const open = ways.map((way) => way.name);
  const list = byId("exits");
  reconcile(list, new Map([...USUAL, ...open].map((name) => [name, () => button(name, () => command(name))])));
  // Not `disabled`, which would take the focus from someone who has just walked to a dead end.
  for (const exit of list.children) exit.ariaDisabled = String(!open.includes(exit.textContent ?? ""));
}

// Where there is no room for every panel, a row of buttons shows one at a time.

import { byId } from "./dom.js";

const tabs = new Map([...byId("tabs").children].map((tab) => [tab.getAttribute("aria-controls") ?? "", tab]));

export function setUpPanels() {
  for (const [id, tab] of tabs) tab.addEventListener("click", () => choose(tab.ariaExpanded === "true" ? "" : id));
  choose("map-panel");
}

/** @param {string} id */
export function flagUnread(id) {
  tabs.get(id)?.classList.toggle("unread", !byId(id).offsetParent);
}

/** @param {string} chosen */
function choose(chosen) {
  for (const [id, tab] of tabs) {
    tab.ariaExpanded = String(id === chosen);
    byId(id).classList.toggle("chosen", id === chosen);
  }
  tabs.get(chosen)?.classList.remove("unread");
}

// The gauges, the opponent and the character's sheet.

/** @import {Status, Vitals} from "./protocol.js" */
import { byId, element } from "./dom.js";
import { Gauge } from "./gauge.js";

export class Character {
  #health = new Gauge(byId("gauges"), "health");
  #mana = new Gauge(byId("gauges"), "mana");
  #moves = new Gauge(byId("gauges"), "moves");
  #opponent = new Gauge(byId("opponent"), "opponent");
  #progress = new Gauge(byId("progress"), "experience");
  /** @type {Vitals | undefined} */
  #vitals;
  /** @type {Status | undefined} */
  #status;

  /** @param {Vitals} vitals */
  showVitals(vitals) {
    this.#vitals = vitals;
    this.#health.show("Health", vitals.hp, vitals.maxhp);
    this.#mana.show("Mana", vitals.mana, vitals.maxmana);
    this.#moves.show("Moves", vitals.moves, vitals.maxmoves);
    this.#showShared();
  }

  /** @param {Status} status */
  showStatus(status) {
    this.#status = status;
    byId("name").textContent = status.name;
    byId("calling").textContent = `Level ${status.level} ${status.race} ${status.class}, ${status.pos}`;
    const facts = Object.entries({ Gold: status.gold, Silver: status.silver });
    byId("facts").replaceChildren(
      ...facts.map(([label, count]) =>
        element("div", label.toLowerCase(), element("dt", "", label), element("dd", "", count.toLocaleString())),
      ),
    );
    this.#showShared();
  }

  /** These take a name from one package and a figure from the other. */
  #showShared() {
    if (!this.#vitals || !this.#status) return;
    const [{ nl, enemypct }, { tnl, enemy }] = [this.#vitals, this.#status];
    this.#progress.show("Next level", nl, 100, tnl ? `${tnl.toLocaleString()} to go` : "none");
    this.#opponent.show(enemy || "Opponent", enemypct, 100, enemypct ? `${enemypct}%` : "unseen");
    byId("opponent").hidden = !enemy;
  }
}

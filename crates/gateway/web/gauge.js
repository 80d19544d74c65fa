// A labelled bar. Its figures are written out, so nothing is told by colour alone.

import { element } from "./dom.js";

export class Gauge {
  #label = element("span", "label");
  #figure = element("span", "figure");
  #meter;

  /**
   * @param {HTMLElement} parent
   * @param {string} sort
   */
  constructor(parent, sort) {
    this.#meter = element("div", `gauge ${sort}`, this.#label, this.#figure, element("span", "bar"));
    this.#meter.role = "meter";
    parent.append(this.#meter);
    this.show(sort, 0, 0);
  }

  /**
   * @param {string} label
   * @param {number} value
   * @param {number} most
   */
  show(label, value, most, figure = `${value}/${most}`) {
    const part = Math.max(0, Math.min(value / Math.max(most, 1), 1));
    this.#label.textContent = label;
    this.#figure.textContent = figure;
    Object.assign(this.#meter, { ariaLabel: label, ariaValueNow: Math.round(part * 100), ariaValueText: figure });
    this.#meter.style.setProperty("--part", String(part));
    this.#meter.classList.toggle("low", part < 0.25);
  }
}

// Turns the game's messages into elements.

/** @import {Column, Passage, Span, Table} from "./protocol.js" */
import { element } from "./dom.js";
import { plain } from "./protocol.js";

/** Columns, deep indents and drawings, which need every letter to have one width. */
const LAID_OUT = /\S {3,}\S|^ {4,}\S|[-=_/\\~*#+]{3,}|[|\u2500-\u259f]/m;

/** @param {Passage | Table} message */
export function typeset(message) {
  const made = message.body === "table" ? table(message) : passage(message);
  made.classList.add(message.kind);
  return made;
}

/** @param {Span[]} spans */
export function painted(spans) {
  return spans.map(({ text, colour }) => {
    if (colour === undefined) return text;
    const span = element("span", "", text);
    // A colour too dark to read on this page is lightened, and keeps its hue.
    span.style.color = typeof colour === "number" ? `var(--ansi-${colour})` : `oklch(from ${colour} max(l, 0.68) c h)`;
    return span;
  });
}

/** @param {Passage} message */
function passage({ body, spans }) {
  const text = plain(spans);
  if (body === "prose") return element("p", LAID_OUT.test(text) ? "laid-out" : "", ...painted(spans));
  const block = element("pre", "", ...painted(spans));
  const widest = text.split("\n").reduce((most, line) => Math.max(most, line.length), 1);
  block.style.setProperty("--columns", String(widest));
  return block;
}

/** @param {Table} message */
function table({ columns, headed, rows }) {
  if (columns.every((column) => !column.label)) {
    const words = rows.flat().filter((cell) => plain(cell));
    const list = element("ul", "words", ...words.map((cell) => element("li", "", ...painted(cell))));
    list.style.setProperty("--columns", String(Math.max(1, ...words.map((cell) => plain(cell).length))));
    return list;
  }
  /** @param {Span[][]} cells */
  const row = (cells) =>
    element("tr", "", ...cells.map((cell, at) => element("td", columns[at]?.align, ...painted(cell))));
  const head = element("thead", headed ? "" : "unseen", element("tr", "", ...columns.map(heading)));
  return element("table", "", head, element("tbody", "", ...rows.map(row)));
}

/** @param {Column} column */
function heading({ label, align }) {
  return element(label ? "th" : "td", align, label);
}

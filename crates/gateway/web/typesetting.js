// Turns the game's messages into elements.

/** @import {Column, Passage, Span, Table} from "./protocol.js" */
import { element } from "./dom.js";
import { plain } from "./protocol.js";

const BRIGHT_WHITE = 15;
/** Columns and drawings, which need every letter to have one width. */
const LAID_OUT = /\S {3,}\S|[-=_/~*#+]{3,}|[|\\\u2500-\u259f]/;

/** @param {Passage | Table} message */
export function typeset(message) {
  const made = message.body === "table" ? table(message) : message.body === "block" ? block(message) : prose(message);
  made.classList.add(message.kind);
  return made;
}

/** @param {Span[]} spans */
export function painted(spans) {
  return spans.map(({ text, colour }) => {
    if (colour === undefined) return text;
    const span = element("span", colour === BRIGHT_WHITE ? "stressed" : "", text);
    // A colour too dark to read on this page is lightened, and keeps its hue.
    span.style.color = typeof colour === "number" ? `var(--ansi-${colour})` : `oklch(from ${colour} max(l, 0.68) c h)`;
    return span;
  });
}

/** @param {Passage} message */
function prose({ kind, spans }) {
  const made = element("div", "");
  const lines = split(spans);
  if (kind === "room" && lines.length > 1) made.append(element("p", "title", ...painted(lines.shift() ?? [])));
  /** @type {Span[][]} */
  const paragraphs = [[]];
  for (const line of lines) {
    if (plain(line).trim()) paragraphs.at(-1)?.push(...line, { text: "\n" });
    else paragraphs.push([]);
  }
  for (const paragraph of paragraphs.filter((it) => it.length > 0)) {
    made.append(element("p", LAID_OUT.test(plain(paragraph)) ? "laid-out" : "", ...painted(paragraph.slice(0, -1))));
  }
  return made;
}

/** Gives the spans of each line. @param {Span[]} spans */
function split(spans) {
  /** @type {Span[][]} */
  const lines = [[]];
  for (const { text, colour } of spans) {
    const [first, ...others] = text.split("\n").map((piece) => (piece ? [{ text: piece, colour }] : []));
    lines.at(-1)?.push(...first);
    lines.push(...others);
  }
  return lines;
}

/** @param {Passage} message */
function block({ spans }) {
  const made = element("pre", "", ...painted(spans));
  const widest = split(spans).reduce((most, line) => Math.max(most, plain(line).length), 1);
  made.style.setProperty("--columns", String(widest));
  return made;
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

// The shapes of what the server sends. docs/connecting.md and docs/gmcp.md give their meaning.

/**
 * @typedef {{text: string, colour?: number | string}} Span
 * @typedef {{kind: string, body: "prose" | "block", spans: Span[]}} Passage
 * @typedef {{label: string, align: "left" | "right"}} Column
 * @typedef {{kind: string, body: "table", columns: Column[], headed: boolean, rows: Span[][][]}} Table
 * @typedef {{kind: string, body: "prompt", spans: Span[], secret: boolean}} Prompt
 * @typedef {{kind: string, body: "data", package: string, data: any}} Data
 * @typedef {Passage | Table | Prompt | Data} Message
 *
 * @typedef {{hp: number, maxhp: number, mana: number, maxmana: number, moves: number, maxmoves: number, nl: number,
 *   enemypct: number}} Vitals
 * @typedef {{name: string, level: number, class: string, race: string, tnl: number, pos: string, gold: number,
 *   silver: number, enemy: string}} Status
 * @typedef {{id: number, name: string, keyword: string, attrib: string, slot?: string}} Item
 * @typedef {{name: string, desc: string, seconds: number | null}} Effect
 * @typedef {{name: string, letter: string, step: number[]}} Way
 * @typedef {{num: number, name: string, area: string, environment: string, coords: string,
 *   exits: Record<string, number>, details: string[], ways: Way[]}} Room
 */

/** @param {Span[]} spans */
export const plain = (spans) => spans.map((span) => span.text).join("");

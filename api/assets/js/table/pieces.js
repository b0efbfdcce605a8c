// Cards, piles, coins and dice. Cards are drawn from their data, with no publisher's artwork.

import { classes, h, svg } from "../core/dom.js";
import { seatName } from "../core/words.js";
import { cardLink } from "./card-text.js";

/** @import { Match } from "../core/types.js" */
/** @typedef {import("../core/dom.js").Child} Child */

/** Where each face's pips lie on a three by three grid. */
const PIPS = [[], [4], [2, 6], [2, 4, 6], [0, 2, 6, 8], [0, 2, 4, 6, 8], [0, 2, 3, 5, 6, 8]];

/**
 * @param {number} face
 * @param {string} [colour]
 */
export function die(face, colour = "white") {
  const pip = (/** @type {number} */ at) =>
    svg("circle", { cx: 6 + 6 * (at % 3), cy: 6 + 6 * Math.floor(at / 3), r: 2.1 });
  const marks = face < PIPS.length ? PIPS[face].map(pip) : svg("text", { x: 12, y: 17 }, face);
  const attributes = {
    class: `die ${colour}`,
    viewBox: "0 0 24 24",
    role: "img",
    "aria-label": `Die: ${face}`,
  };
  return svg(
    "svg",
    attributes,
    svg("rect", { x: 0.5, y: 0.5, width: 23, height: 23, rx: 5 }),
    marks,
  );
}

/** @param {string} side `heads` or `tails`. */
export function coin(side) {
  const attributes = {
    class: `coin ${side}`,
    viewBox: "0 0 24 24",
    role: "img",
    "aria-label": `Coin: ${side}`,
  };
  const letter = svg("text", { x: 12, y: 16.5 }, side.charAt(0).toUpperCase());
  return svg("svg", attributes, svg("circle", { cx: 12, cy: 12, r: 11 }), letter);
}

/**
 * @param {Match} match
 * @param {string} id
 */
export const cardName = (match, id) => match.cards[id]?.name ?? id;

/**
 * A card lying face up, in the colour of its `tint` or else of its `seat`.
 * @param {{name: Child, tint?: string | null, seat?: number | null, turned?: boolean}} face
 * @param {Child[]} body
 */
export function card({ name, tint, seat, turned }, ...body) {
  const kind = classes("card", turned && "turned", typeof seat === "number" && `seat-${seat}`);
  return h("div", { class: kind, "data-tint": tint }, h("strong", {}, name), body);
}

/** @param {Child} [text] */
export function cardBack(text = "Face down") {
  return h("div", { class: "card back" }, text);
}

/** @param {string} text */
export function emptySpot(text) {
  return h("div", { class: "card spot" }, text);
}

/**
 * How much of something is left.
 * @param {number} left
 * @param {number} most
 */
export function gauge(left, most) {
  const share = Math.max(0, Math.min(1, left / (most || 1)));
  return h("div", { class: classes("gauge", share <= 0.34 && "low"), "--share": share });
}

/**
 * A zone's size, which opens to show the cards that the viewer knows to be in it.
 * @param {Match} match
 * @param {string} label
 * @param {{count: number, known: string[]}} zone
 */
export function pile(match, label, { count, known }) {
  const size = [h("b", {}, count), ` ${label}`];
  if (known.length === 0) return h("span", { class: "pile" }, size);
  return h("details", { class: "pile" }, h("summary", {}, size), cardList(match, known));
}

/**
 * @param {Match} match
 * @param {string[]} ids
 */
export function cardList(match, ids) {
  const names = ids.map((id) => cardName(match, id));
  const line = (/** @type {string} */ name) => {
    const copies = ids.filter((_, index) => names[index] === name);
    const label = copies.length > 1 ? `${name} ×${copies.length}` : name;
    return h("li", {}, cardLink(match, copies[0], { label, others: copies }));
  };
  return h("ul", { class: "card-list" }, [...new Set(names)].map(line));
}

/**
 * A seat's name in its colour, and what follows it on the line.
 * @param {Match} match
 * @param {number} seat
 * @param {Child[]} rest
 */
export function seatLine(match, seat, ...rest) {
  return h(
    "div",
    { class: "seat-line" },
    h("strong", { class: `seat seat-${seat}` }, seatName(match, seat)),
    rest,
  );
}

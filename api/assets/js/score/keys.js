// The tray's buttons, and the frame that each of its states fills.

import { classes, h } from "../core/dom.js";
import { showTexts } from "../table/card-text.js";
import { cardName } from "../table/pieces.js";
import { pictureOf } from "../table/games.js";
import { onHold } from "./hold.js";

/** @import { Child } from "../core/dom.js" */
/** @import { Json, Match } from "../core/types.js" */

/**
 * One state of the tray.
 * @typedef {object} Face
 * @property {string} name The same while it shows the same thing, so that it keeps its scroll.
 * @property {Child} title
 * @property {Child} [tools] Beside the title.
 * @property {Child} body The part that scrolls.
 * @property {Child} [bar] Always in reach, at the foot.
 * @property {string} [asks] The field that it asks for.
 * @property {Json} [gives] The action that it asks it for.
 * @property {boolean} [isBegun] Whether a tap has gone into that action yet.
 * @property {Map<string, () => void>} [lit] The pieces that answer it, and what a tap on each does.
 */

/**
 * @typedef {object} KeyOptions
 * @property {string | false} [kind] Its classes.
 * @property {Json} [gives] The fields of the action that a tap settles.
 * @property {string} [piece] The piece on the board that does the same.
 * @property {string | false} [repeats] Lets a second tap count, while the key keeps this name.
 * @property {string} [tint]
 * @property {boolean} [disabled]
 */

/**
 * @param {Child} label
 * @param {() => unknown} onclick
 * @param {KeyOptions} [options]
 */
export function key(label, onclick, { kind, gives, piece, repeats, tint, disabled } = {}) {
  const data = {
    "data-gives": gives && JSON.stringify(gives),
    "data-for": piece,
    "data-repeats": repeats || null,
    "data-tint": tint,
  };
  const attributes = { type: "button", class: classes("key", kind), disabled, ...data, onclick };
  return h("button", attributes, label);
}

/**
 * A tap gives the card, and a long press shows its text.
 * @param {Match} match
 * @param {string} id
 * @param {string[]} among The cards beside it, from which a namesake must be told apart.
 * @param {() => unknown} onclick
 * @param {KeyOptions} [options]
 */
export function cardKey(match, id, among, onclick, options) {
  const name = cardName(match, id);
  const hasNamesake = among.some((other) => other !== id && cardName(match, other) === name);
  const label = h("span", {}, name, hasNamesake && h("small", {}, ` ${id}`));
  const tint = pictureOf(match)?.tintOf?.(match, id) ?? "plain";
  return onHold(key(label, onclick, { ...options, tint }), () => showTexts(match, [id]));
}

/**
 * @param {Child} keys
 * @param {"cards" | "wide" | "narrow"} [kind] How much room each has.
 */
export const grid = (keys, kind = "wide") => h("div", { class: `keys ${kind}` }, keys);

/**
 * A small button beside the tray's title.
 * @param {string} label
 * @param {() => unknown} onclick
 * @param {boolean} [isOn] For a switch.
 */
export const tool = (label, onclick, isOn) =>
  h("button", { type: "button", class: "tool", "aria-pressed": isOn, onclick }, label);

// The table of a game that has no picture: its fields as nested lists, under each seat's name.

import { h } from "../core/dom.js";
import { words } from "../core/words.js";
import { seatLine } from "./pieces.js";
import { valueAt } from "./values.js";

/** @import { Json, Match } from "../core/types.js" */
/** @typedef {import("../core/dom.js").Child} Child */

/**
 * @param {Match} match
 * @param {Json} table A list called `sides` is taken to have one item for each seat.
 */
export function plainTable(match, table) {
  const { sides, ...shared } = table;
  const hasSides = Array.isArray(sides);
  const seats = match.seats.map((_, seat) =>
    h(
      "div",
      { class: "half" },
      seatLine(match, seat),
      hasSides && contents(match, "sides", sides[seat] ?? null),
    ),
  );
  return [contents(match, "table", hasSides ? shared : table), seats];
}

/** @param {unknown} value */
const isNested = (value) => typeof value === "object" && value !== null;

/**
 * @param {Match} match
 * @param {string} name The field that holds the value.
 * @param {unknown} value
 * @returns {Child}
 */
function contents(match, name, value) {
  if (Array.isArray(value) && value.some(isNested)) {
    const items = value.map((item) => h("li", {}, contents(match, name, item)));
    return h("ol", { class: "plain-list" }, items);
  }
  if (Array.isArray(value) || !isNested(value)) return valueAt(match, name, value);
  const fields = Object.entries(value).map(([field, inner]) =>
    h("div", {}, h("dt", {}, words(field)), h("dd", {}, contents(match, field, inner))),
  );
  return h("dl", { class: "plain-fields" }, fields);
}

// A table before and after, in words and as pictures.

import { h } from "../core/dom.js";
import { dataTable } from "../core/parts.js";
import { seatName, words } from "../core/words.js";
import { drawTable } from "../table/games.js";

/** @typedef {import("../core/types.js").Json} Json */
/** @typedef {import("../core/types.js").Match} Match */
/** @typedef {{path: string, before: unknown, after: unknown}} Change */

/** The fields of a table that hold a seat's number. */
const SEAT_FIELD = /(^|\.)(seat|current|first|dark|holder|owner|controller)$/;

/**
 * @param {Match} match
 * @param {Json} table The API's `before`, `after` and `changes`.
 */
export function beforeAndAfter(match, { before, after, changes }) {
  const pictures = [
    ["Before", before],
    ["After", after],
  ].map(([title, table]) =>
    h("div", { class: "stack" }, h("h3", {}, title), drawTable({ ...match, table })),
  );
  return [
    changeList(match, changes),
    h(
      "details",
      {},
      h("summary", {}, "The table, before and after"),
      h("div", { class: "columns" }, pictures),
    ),
  ];
}

/**
 * @param {Match} match
 * @param {Change[]} changes
 */
export function changeList(match, changes) {
  if (changes.length === 0) return h("p", { class: "muted" }, "The table does not change.");
  const list = dataTable(
    "Changes to the table",
    [
      ["What", ({ path }) => place(match, path)],
      ["Before", ({ path, before }) => valueAt(match, path, before)],
      ["After", ({ path, after }) => h("strong", {}, valueAt(match, path, after))],
    ],
    changes,
  );
  list.classList.add("changes");
  return list;
}

/**
 * `sides[0].bench[1].damage` reads "Ash: bench 2 damage".
 * @param {Match} match
 * @param {string} path
 */
function place(match, path) {
  const [, seat, rest] = path.match(/^(?:(?:sides|seats|players)\[(\d+)\]\.)?(.*)/) ?? [];
  const text = rest.replace(/\[(\d+)\]/g, (_, at) => ` ${Number(at) + 1}`).replace(/[._]/g, " ");
  return seat ? `${seatName(match, Number(seat))}: ${text}` : words(text);
}

/**
 * @param {Match} match
 * @param {string} path
 * @param {unknown} given
 */
function valueAt(match, path, given) {
  const isSeat = typeof given === "number" && SEAT_FIELD.test(path);
  return isSeat ? seatName(match, given) : value(match, given);
}

/**
 * @param {Match} match
 * @param {any} given
 * @returns {string}
 */
function value(match, given) {
  if (given === null) return "none";
  if (typeof given === "boolean") return given ? "yes" : "no";
  if (Array.isArray(given)) return given.map((one) => value(match, one)).join(", ") || "none";
  if (typeof given !== "object")
    return match.cards[given]?.name ?? String(given).replaceAll("_", " ");
  const parts = Object.entries(given).map(([key, one]) => `${key} ${valueAt(match, key, one)}`);
  return given.name ?? parts.join(", ");
}

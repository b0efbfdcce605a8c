// A table before and after, in words and as pictures.

import { h } from "../core/dom.js";
import { dataTable, notice } from "../core/parts.js";
import { seatName, withNames, words } from "../core/words.js";
import { drawTable } from "../table/games.js";
import { valueAt } from "../table/values.js";

/** @import { Match, Schema, TableChange } from "../core/types.js" */
/** @typedef {Schema<"Change">} Change */

/**
 * @param {Match} match
 * @param {TableChange} table
 */
export function beforeAndAfter(match, { before, after, changes, result }) {
  const rows = result ? [...gamesWon(match, result), ...changes] : changes;
  const pictures = Object.entries({ Before: before, After: after }).map(([title, table]) =>
    h("div", { class: "stack" }, h("h3", {}, title), drawTable({ ...match, table })),
  );
  return [
    result && notice("warn", h("strong", {}, withNames(match, result.text))),
    (rows.length > 0 || !result) && changeList(match, rows),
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
 * @param {Schema<"ResultChange">} result
 * @returns {Change[]} One for each seat whose count of games differs.
 */
function gamesWon(match, result) {
  const counts = match.seats.map((_, seat) => {
    const won = (/** @type {(number | null)[]} */ winners) =>
      winners.filter((winner) => winner === seat).length;
    const before = result.before?.games_won[seat] ?? won(result.games_before);
    const after = result.after?.games_won[seat] ?? won(result.games_after);
    return { path: `seats[${seat}].games_won`, before, after };
  });
  return counts.filter(({ before, after }) => before !== after);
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

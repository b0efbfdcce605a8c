// A table before and after, in words and as pictures.

import { h } from "../core/dom.js";
import { dataTable, notice } from "../core/parts.js";
import { resultText, seatName, withNames, words } from "../core/words.js";
import { drawTable } from "../table/games.js";
import { valueAt } from "../table/values.js";

/** @import { Json, Match, Schema, TableChange } from "../core/types.js" */
/** @typedef {Schema<"Change">} Change */

/**
 * @param {Match} match
 * @param {TableChange} table
 */
export function beforeAndAfter(match, { before, after, changes }) {
  const pictures = Object.entries({ Before: before, After: after }).map(([title, table]) =>
    h("div", { class: "stack" }, h("h3", {}, title), drawTable({ ...match, table })),
  );
  return [
    changeList(match, changes, before),
    h(
      "details",
      {},
      h("summary", {}, "The table, before and after"),
      h("div", { class: "columns" }, pictures),
    ),
  ];
}

/**
 * The result before and after a request, or that it stays.
 * @param {Match} match
 * @param {Schema<"ResultChange"> | null} change
 * @param {Schema<"MatchState"> | null} [state] The match afterwards.
 */
export function resultChange(match, change, state) {
  const text = (/** @type {Match["result"]} */ result) => resultText({ ...match, result });
  const after = change ? change.after : (state?.result ?? null);
  const before = change ? change.before : match.result;
  const lapses = match.confirmed_by.length > 0 && state?.confirmed_by.length === 0;
  const signatures = lapses && h("small", {}, "The players' signatures lapse.");
  if (!change && text(before) === text(after))
    return [h("p", {}, after ? `The result stays: ${text(after)}.` : "Play goes on."), signatures];
  const rows = [
    { path: "result", before: text(before), after: text(after) },
    ...(change ? gamesWon(match, change) : []),
  ];
  return notice(
    "warn",
    change && h("strong", {}, withNames(match, change.text)),
    threeColumns(
      "Changes to the result",
      rows.map((row) => [place(match, row.path), row.before, row.after].map(String)),
    ),
    signatures,
  );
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

/** These follow from another field that is listed, or are the engine's own notes. */
const DERIVED = /\.(hp_left|hp_range|guessed)\b/;
const PILE = /^(.*)\.(count|known)(\[\d+\])?$/;
const PLAIN_NAMES = new Map(
  Object.entries({
    hand: "cards in hand",
    deck: "cards in the deck",
    discard: "cards discarded",
    prizes: "Prizes left",
    "prizes needed": "Prizes needed to win",
    supporters: "Supporters in play",
    "lost zone": "cards in the Lost Zone",
  }),
);

/**
 * @param {Match} match
 * @param {Change[]} changes
 * @param {unknown} [table] As it was before, for the names of its pieces.
 */
export function changeList(match, changes, table) {
  const rows = changes.flatMap(({ path, before, after }) => {
    const [, pile, part] = path.match(PILE) ?? [];
    if (DERIVED.test(path)) return [];
    if (!pile) {
      const values = [before, after].map((value) => valueAt(match, path, value));
      return [[place(match, path, table), ...values]];
    }
    const ofPile = changes.filter((one) => one.path.match(PILE)?.[1] === pile);
    const isCounted = ofPile.some((one) => one.path === `${pile}.count`);
    if (isCounted ? part !== "count" : ofPile[0].path !== path) return [];
    const [gone, come] = namedCards(match, ofPile);
    const label = place(match, pile, table);
    // What is merely known of a pile changes no card, so only an exchange is listed.
    if (!isCounted) return gone && come ? [[label, `with ${gone}`, `with ${come}`]] : [];
    const [lost, gained] = Number(after) < Number(before) ? [gone, ""] : ["", come];
    const withCards = (/** @type {unknown} */ count, /** @type {string} */ cards) =>
      cards ? `${count}, with ${cards}` : String(count);
    return [[label, withCards(before, lost), withCards(after, gained)]];
  });
  if (rows.length === 0) return h("p", { class: "muted" }, "No card moves.");
  return threeColumns("Changes to the table", rows);
}

/**
 * The names of the cards that left a pile, and of those that came into it.
 * @param {Match} match
 * @param {Change[]} changes
 */
function namedCards(match, changes) {
  const known = changes.filter(({ path }) => !path.endsWith(".count"));
  const gone = known.flatMap(({ before }) => before ?? []);
  const come = known
    .flatMap(({ after }) => after ?? [])
    .filter((id) => !gone.includes(id) || !gone.splice(gone.indexOf(id), 1));
  return [gone, come].map((ids) => (ids.length > 0 ? valueAt(match, "", ids) : ""));
}

/**
 * @param {string} label
 * @param {string[][]} rows
 */
function threeColumns(label, rows) {
  const list = dataTable(
    label,
    [
      ["What", (row) => row[0]],
      ["Before", (row) => row[1]],
      ["After", (row) => h("strong", {}, row[2])],
    ],
    rows,
  );
  list.classList.add("changes");
  return list;
}

/**
 * `sides[0].bench[1].damage` reads "Ash: Budew's damage", or without a table "Ash: bench 2 damage".
 * @param {Match} match
 * @param {string} path
 * @param {unknown} [table]
 */
function place(match, path, table) {
  const [, seat, rest] = path.match(/^(?:(?:sides|seats|players)\[(\d+)\]\.)?(.*)/) ?? [];
  const steps = path.split(/[.[\]]+/).filter(Boolean);
  const holder = steps
    .slice(0, -1)
    .reduce((part, step) => part?.[step], /** @type {Json | undefined} */ (table));
  const spelt = holder?.name ? `${holder.name}'s ${steps.at(-1)}` : rest;
  const plain = spelt.replace(/\[(\d+)\]/g, (_, at) => ` ${Number(at) + 1}`).replace(/[._]/g, " ");
  const text = PLAIN_NAMES.get(plain) ?? plain;
  return seat ? `${seatName(match, Number(seat))}: ${text}` : words(text);
}

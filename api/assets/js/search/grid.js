// The field, and its archetypes against each other.

import { url } from "../core/api.js";
import { classes, fill, h } from "../core/dom.js";
import { button, dataTable, link, panel } from "../core/parts.js";
import { counted, dotted, recordText } from "../core/words.js";
import {
  csvButton,
  intervalBar,
  intervalText,
  rateText,
  rateWithRecord,
  shareBar,
  tableKey,
} from "./rates.js";

/** @import { Schema } from "../core/types.js" */
/** @import { Filters } from "./filters.js" */
/** @typedef {Schema<"ArchetypeMatchup">} Matchup */
/** @typedef {Schema<"FieldShare">} Share */
/** @typedef {import("../core/dom.js").Child} Child */

const AT_FIRST = 12;
/** The grid has the square of this many cells. */
const MOST_IN_GRID = 60;

/** @type {[label: string, rate: (matchup: Matchup) => import("./rates.js").Rate][]} */
const VIEWS = [
  ["All matches", (matchup) => matchup],
  ["Going first", (matchup) => matchup.going_first],
  ["Going second", (matchup) => matchup.going_second],
];

/**
 * @param {Filters} filters
 * @param {Pick<Matchup, "archetype" | "opponent">} matchup
 */
export const matchesOf = (filters, { archetype, opponent }) =>
  url("/matches", { ...filters, archetype, against: opponent });

/**
 * @param {Filters} filters
 * @param {string} archetype
 */
export const archetypeLink = (filters, archetype) =>
  link(url("/matchups", { ...filters, archetype }), archetype);

/**
 * The first of many things, and a button that shows them all.
 * @param {number} count
 * @param {(most: number) => Child} draw
 * @param {number} [atFirst]
 */
export function shortened(count, draw, atFirst = AT_FIRST) {
  let most = atFirst;
  const body = h("div", {}, draw(most));
  const redraw = () => fill(body, draw(most));
  const toggle = () => {
    most = most === atFirst ? count : atFirst;
    fill(more, most === atFirst ? `Show all ${count}` : `Show the first ${atFirst}`);
    redraw();
  };
  const more = button(`Show all ${count}`, toggle, { class: "no-print", hidden: count <= atFirst });
  return { body, more, redraw };
}

/**
 * @param {Filters} filters
 * @param {Share[]} field
 */
export function fieldPanel(filters, field) {
  const draw = (/** @type {number} */ most) =>
    dataTable(
      "The field",
      [
        ["Archetype", (row) => archetypeLink(filters, row.archetype)],
        ["Share", (row) => shareBar(row.share_pct, field[0].share_pct)],
        ["Decks", (row) => row.decks, "number"],
        ["Won", rateWithRecord, "number"],
        ["95% interval", intervalBar, "wide-only"],
      ],
      field.slice(0, most),
    );
  const { body, more } = shortened(field.length, draw);
  return panel(
    filters.player ? "Decks played" : "The field",
    body,
    tableKey("Choose an archetype for its matchups and cards."),
    h("div", { class: "row" }, more, csvButton("matchups/field", filters)),
  );
}

/**
 * @param {Filters} filters
 * @param {Matchup[]} matchups
 */
export function gridPanel(filters, matchups) {
  const [rows, columns] = [commonest(matchups, "archetype"), commonest(matchups, "opponent")];
  const cells = new Map(matchups.map((one) => [`${one.archetype}\n${one.opponent}`, one]));
  let view = VIEWS[0];
  const draw = (/** @type {number} */ most) => {
    const opponents = columns.slice(0, most);
    const titles = opponents.map((name) => h("th", { scope: "col" }, h("span", {}, name)));
    const line = (/** @type {string} */ name) =>
      h(
        "tr",
        {},
        h("th", { scope: "row" }, archetypeLink(filters, name)),
        opponents.map((opponent) => cell(filters, cells.get(`${name}\n${opponent}`), view[1])),
      );
    const table = h(
      "table",
      { class: "matchup-grid" },
      h("thead", {}, h("tr", {}, h("td"), titles)),
      h("tbody", {}, rows.slice(0, most).map(line)),
    );
    const region = { class: "scroll", role: "region", "aria-label": "Matchup grid", tabindex: 0 };
    return h("div", region, table);
  };
  const size = Math.min(Math.max(rows.length, columns.length), MOST_IN_GRID);
  const { body, more, redraw } = shortened(size, draw);
  const switches = VIEWS.map((one) => {
    const choose = () => {
      view = one;
      switches.forEach((other, at) => other.setAttribute("aria-pressed", `${VIEWS[at] === one}`));
      redraw();
    };
    return button(one[0], choose, { "aria-pressed": one === view });
  });
  const key =
    "How often the row beat the column, above its wins, losses and ties. Going first and second " +
    "count games. Choose a cell for its matches.";
  return panel(
    "Archetype against archetype",
    h("div", { class: "row views", role: "group", "aria-label": "What the grid counts" }, switches),
    body,
    columns.length > 3 && h("small", { class: "scroll-hint" }, "The grid scrolls sideways."),
    tableKey(key),
    h("div", { class: "row" }, more, csvButton("matchups", filters)),
  );
}

/**
 * @param {Matchup[]} matchups
 * @param {"archetype" | "opponent"} side
 */
function commonest(matchups, side) {
  /** @type {Map<string, number>} */
  const counts = new Map();
  for (const one of matchups) counts.set(one[side], (counts.get(one[side]) ?? 0) + one.matches);
  return [...counts].sort(([a, m], [b, n]) => n - m || a.localeCompare(b)).map(([name]) => name);
}

/**
 * @param {Filters} filters
 * @param {Matchup | undefined} matchup
 * @param {(typeof VIEWS)[0][1]} rateOf
 */
function cell(filters, matchup, rateOf) {
  const rate = matchup && rateOf(matchup);
  if (!matchup || !rate || rate.win_pct === null) return h("td");
  const href = matchesOf(filters, matchup);
  const pair = `${matchup.archetype} against ${matchup.opponent}`;
  // A mirror match is a win and a loss for the same archetype, so it has no rate to show.
  if (!rate.interval) {
    const count = counted(matchup.matches, "match", "matches");
    const text = h("span", { class: "rate few" }, h("span", {}, "Mirror"), h("small", {}, count));
    return h("td", {}, h("a", { href, title: pair }, text));
  }
  const label = dotted(
    `${pair}: ${rateText(rate).replace("*", "")}`,
    recordText(rate),
    `95% interval ${intervalText(rate)}`,
    rate.small_sample && "small sample",
  );
  const look = {
    class: classes(rate.win_pct > 50 ? "good" : "bad", rate.small_sample && "few"),
    "--edge-size": Math.min(Math.abs(rate.win_pct - 50) / 25, 1),
  };
  return h("td", {}, h("a", { href, title: label, ...look }, rateWithRecord(rate)));
}

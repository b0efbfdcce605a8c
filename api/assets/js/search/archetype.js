// One archetype: how it fares against the others, and what it plays.

import { url } from "../core/api.js";
import { h } from "../core/dom.js";
import { figures } from "../core/lists.js";
import { dataTable, link, panel } from "../core/parts.js";
import { counted, percent, recordText } from "../core/words.js";
import { archetypeLink, matchesOf, shortened } from "./grid.js";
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
/** @import { Matchup, Share } from "./grid.js" */
/** @typedef {Schema<"CardUse">} CardUse */

/** Later turns share the last bar. */
const LAST_TURN = 8;
const CARDS_AT_FIRST = 20;

/**
 * @param {Filters} filters Without the archetype.
 * @param {Share} share
 * @param {Matchup[]} matchups
 * @param {CardUse[]} cards
 */
export function archetypePanels(filters, share, matchups, cards) {
  const own = { ...filters, archetype: share.archetype };
  const summary = panel(
    share.archetype,
    figures([
      ["Decks", share.decks],
      ["Share", percent(share.share_pct, 0)],
      ["Won–lost–tied", recordText(share)],
      ["Win rate", rateText(share)],
      ["95% interval", intervalText(share) ?? "–"],
    ]),
    share.small_sample && tableKey(),
    h(
      "div",
      { class: "row no-print" },
      link(url("/matches", own), "Its matches", "button"),
      link(url("/matchups", filters), "All archetypes", "button"),
    ),
  );
  return [
    summary,
    matchups.length > 0 && opponentsPanel(filters, own, matchups),
    cards.length > 0 && cardsPanel(own, cards),
  ];
}

/**
 * @param {Filters} filters
 * @param {Filters} own
 * @param {Matchup[]} matchups
 */
function opponentsPanel(filters, own, matchups) {
  const draw = (/** @type {number} */ most) =>
    dataTable(
      "Its matchups",
      [
        ["Against", (row) => archetypeLink(filters, row.opponent)],
        ["Won", (row) => matchesLink(filters, row), "number"],
        ["95% interval", intervalBar, "wide-only"],
        ["Going first", (row) => rateWithRecord(row.going_first), "number"],
        ["Going second", (row) => rateWithRecord(row.going_second), "number"],
      ],
      matchups.slice(0, most),
    );
  const { body, more } = shortened(matchups.length, draw);
  return panel(
    "Its matchups",
    body,
    tableKey("Going first and second count games."),
    h("div", { class: "row" }, more, csvButton("matchups", own)),
  );
}

/**
 * @param {Filters} filters
 * @param {Matchup} matchup
 */
export function matchesLink(filters, matchup) {
  const text = matchup.interval
    ? rateWithRecord(matchup)
    : h(
        "span",
        { class: "rate" },
        h("span", {}, "Mirror"),
        h("small", {}, counted(matchup.matches, "match", "matches")),
      );
  return link(matchesOf(filters, matchup), text, "rate-link");
}

/**
 * @param {Filters} own
 * @param {CardUse[]} cards
 */
function cardsPanel(own, cards) {
  const draw = (/** @type {number} */ most) =>
    dataTable(
      "Its cards",
      [
        ["Card", ({ card }) => link(url("/matches", { ...own, card }), card)],
        ["Played by", (row) => shareBar(row.played_pct)],
        ["Plays", (row) => row.plays, "number wide-only"],
        [`Plays by turn, 0 to ${LAST_TURN}+`, turnBars, "wide-only"],
        ["First turn", (row) => row.mean_first_turn.toFixed(1), "number"],
        ["Won with", (row) => rateWithRecord(row.with), "number"],
        ["Won without", (row) => rateWithRecord(row.without), "number"],
      ],
      cards.slice(0, most),
    );
  const { body, more } = shortened(cards.length, draw, CARDS_AT_FIRST);
  const key =
    "First turn is the mean of the player's own turn on which it was first played, with 0 for " +
    "the set-up. A card that is played late goes with long games, so winning with it does not " +
    "show that it won them.";
  return panel(
    "Its cards",
    body,
    tableKey(key),
    h("div", { class: "row" }, more, csvButton("matchups/cards", own)),
  );
}

/** @param {CardUse} card */
function turnBars({ turns }) {
  const counts = Array.from({ length: LAST_TURN + 1 }, () => 0);
  for (const { turn, plays } of turns) counts[Math.min(turn, LAST_TURN)] += plays;
  const when = (/** @type {number} */ turn) =>
    turn === 0 ? "set-up" : `turn ${turn}${turn === LAST_TURN ? " or later" : ""}`;
  const labels = counts.map((plays, turn) => `${when(turn)}: ${plays}`);
  const bars = counts.map((plays, turn) =>
    h("span", { "--part": plays / Math.max(...counts), title: labels[turn] }),
  );
  return h("span", { class: "turn-bars", role: "img", "aria-label": labels.join(", ") }, bars);
}

// What players are waiting for staff to do: calls for a judge, and reports that disagree.

import { get, newKey, send } from "../core/api.js";
import { h } from "../core/dom.js";
import { itemList } from "../core/lists.js";
import { actionButton, badge, link, panel } from "../core/parts.js";
import { may } from "../core/session.js";
import { timeOfDay } from "../core/words.js";

/** @import { Schema } from "../core/types.js" */
/** @typedef {{id: string, refresh: () => Promise<void>}} Event */

/** @param {string} id */
export const loadAttention = (id) => get(`/v1/tournaments/${id}/attention`);

/** @param {Event} event */
export const attention = async (event) => drawAttention(event, await loadAttention(event.id));

/**
 * `element` is null while nothing waits. `byMatch` has the badges for each table's card.
 * @param {Event} event
 * @param {Schema<"Attention">} waiting
 */
export function drawAttention(event, { calls, reports }) {
  /** @type {Map<string, HTMLElement[]>} */
  const byMatch = new Map();
  const mark = (/** @type {string} */ match, /** @type {HTMLElement} */ shown) =>
    byMatch.set(match, [...(byMatch.get(match) ?? []), shown]);
  for (const match of new Set(calls.map((call) => call.match)))
    mark(match, badge("Judge called", "bad"));
  for (const { match, disagree, reports: made, seats } of reports) {
    const progress = `${made.length} of ${seats.length} reported`;
    mark(match, disagree ? badge("Reports differ", "bad") : badge(progress, "info"));
  }
  const items = [
    ...calls.map((call) => callItem(event, call)),
    ...reports.filter(({ disagree }) => disagree).map((table) => disagreementItem(event, table)),
  ];
  const element = items.length > 0 ? panel("Players are waiting", itemList(items)) : null;
  element?.classList.add("attention");
  return { element, byMatch, count: items.length };
}

/**
 * @param {Event} event
 * @param {Schema<"OpenTableCall">} call
 */
function callItem({ id, refresh }, { id: call, table, by, at, match }) {
  const where = table === null ? "A table that was broken up" : `Table ${table}`;
  const close = () => send("DELETE", `/v1/tournaments/${id}/calls/${call}`).finally(refresh);
  return {
    title: [h("strong", {}, where), " ", badge("Judge called", "bad")],
    details: `By ${by.name} at ${timeOfDay(at)}`,
    actions: [
      may("judge", { tournament: id }) &&
        link(`/matches/${match}/judge`, "Open the match", "button"),
      actionButton("Answered", close, { "aria-label": `Answered: ${by.name}`, "data-key": call }),
    ],
  };
}

/**
 * @param {Event} event
 * @param {Schema<"ReportedTable">} table
 */
function disagreementItem({ refresh }, { table, match, seats, reports }) {
  const told = (/** @type {Schema<"SeatReport">} */ { winner, games_won: games }) => {
    const ordered = games.length === 2 && winner === 1 ? games.toReversed() : games;
    const isPlain = (/** @type {{games_won: number[]}} */ it) =>
      Math.max(...it.games_won) < 2 && it.games_won.filter(Boolean).length < 2;
    const score = reports.every(isPlain) ? "" : ` ${ordered.join("–")}`;
    return winner === null ? `a tie${score}` : `${seats[winner].name} won${score}`;
  };
  const versions = [...new Map(reports.map((report) => [told(report), report]))];
  const enter = (/** @type {Schema<"SeatReport">} */ { winner, games_won }) => {
    const outcome = winner === null ? "draw" : "win";
    /** @type {import("../core/types.js").Body<"MatchAction">[]} */
    const actions = [{ type: "report_result", outcome, winner, games_won }];
    return send("POST", `/v1/matches/${match}/actions`, { actions }, newKey()).finally(refresh);
  };
  return {
    title: [h("strong", {}, `Table ${table}`), " ", badge("Reports differ", "bad")],
    details: reports.map((report) =>
      h("div", {}, `${seats[report.seat].name} says: ${told(report)}`),
    ),
    actions: versions.map(([text, report]) =>
      actionButton(`Enter: ${text}`, () => enter(report), { "data-key": `${match} ${text}` }),
    ),
  };
}

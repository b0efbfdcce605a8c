// Where a tournament's match is played, and how much time it has.

import { get } from "../core/api.js";
import { h } from "../core/dom.js";
import { clock } from "../score/header.js";
import { lastRound, loadEvent } from "../tournament/event.js";

/**
 * A match does not know its table, so the rounds are searched from the latest back.
 * @param {{id: string, tournament: string | null}} match
 * @returns {Promise<string | null>}
 */
export async function findTable({ id, tournament }) {
  if (!tournament) return null;
  const event = await loadEvent(tournament);
  let { rounds } = event;
  for (let number = lastRound(event.tournament) - 1; ; number--) {
    for (const { round, tables, set_aside: aside } of rounds) {
      const found = [...tables, ...aside].find(({ match }) => match === id);
      if (found) return `Table ${found.table} · Round ${round}`;
    }
    if (number < 1) return null;
    rounds = (await get(`/v1/tournaments/${tournament}/rounds/${number}`)).pods;
  }
}

/**
 * @param {import("../core/types.js").Match} match
 * @param {string | null} table
 */
export const placeLine = (match, table) =>
  table &&
  h(
    "div",
    { class: "row whereabouts" },
    h("strong", {}, table),
    !match.result && !match.void && clock(match),
  );

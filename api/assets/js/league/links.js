// The ways to a league from other pages.

import { all } from "../core/api.js";
import { itemList } from "../core/lists.js";
import { link } from "../core/parts.js";
import { leagueFacts } from "./words.js";

/** @param {import("../core/types.js").Schema<"LeagueSummary">[]} leagues */
export const leagueList = (leagues) =>
  itemList(
    leagues.map((league) => ({
      title: link(`/leagues/${league.id}`, league.name),
      details: leagueFacts(league),
    })),
  );

/**
 * A link to each league that holds the tournament.
 * @param {string} tournament
 */
export async function leagueLinks(tournament) {
  const leagues = await all("/v1/leagues", { tournament });
  return leagues.map(({ id, name }) => link(`/leagues/${id}`, name, "button"));
}

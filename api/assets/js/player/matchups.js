// How a player's decks have fared against each archetype.

import { all, get, url } from "../core/api.js";
import { h } from "../core/dom.js";
import { dataTable, link, panel } from "../core/parts.js";
import { matchesLink } from "../search/archetype.js";
import { csvButton, tableKey } from "../search/rates.js";

const MOST_ROWS = 8;

/** A panel for each ruleset in which the player has any. @param {string} player */
export async function matchupPanels(player) {
  const rulesets = (await all("/v1/rulesets")).filter((ruleset) => ruleset.deck_lists);
  return Promise.all(
    rulesets.map(async ({ id, name }) => {
      const filters = { ruleset: id, player };
      const { items } = await get("/v1/matchups", { ...filters, limit: MOST_ROWS });
      if (items.length === 0) return null;
      const table = dataTable(
        `Matchups in ${name}`,
        [
          ["With", (row) => row.archetype],
          ["Against", (row) => row.opponent],
          ["Won", (row) => matchesLink(filters, row), "number"],
        ],
        items,
      );
      const whole = link(url("/matchups", filters), "All their matchups", "button");
      return panel(
        `Matchups in ${name}`,
        h("div", { class: "matchups" }, table),
        items.some((row) => row.small_sample) && tableKey(),
        h("div", { class: "row no-print" }, whole, csvButton("matchups", filters)),
      );
    }),
  );
}

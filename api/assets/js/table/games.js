// What the pages know of each game. A game with no entry here can still be recorded and replayed,
// without a picture of its table.

import { h } from "../core/dom.js";
import { empty } from "../core/parts.js";
import { pokemon } from "./pokemon.js";
import { ssAnne } from "./ss-anne.js";
import { starWars } from "./star-wars.js";

/** @typedef {import("../core/dom.js").Child} Child */
/** @typedef {import("../core/types.js").Match} Match */
/** @typedef {import("../core/types.js").Json} Json */

/**
 * @typedef {object} Game
 * @property {string} schemas What its OpenAPI schemas' names start with.
 * @property {(match: Match, table: Json) => Child} draw
 * @property {(event: import("../core/types.js").MatchEvent) => Child[]} chance The event's coins and dice.
 * @property {(event: import("../core/types.js").MatchEvent) => boolean} isRoutine Whether a reader can do without it.
 * @property {boolean} hasDecks Whether players bring deck lists.
 * @property {(match: Match, table: Json) => {value: unknown, seat: number, label: string}[]} pieces What an effect can aim at.
 */

/** By what their rulesets' ids start with. */
const GAMES = Object.entries({ pokemon, "star-wars": starWars, "ss-anne": ssAnne });

/** @param {{ruleset: string}} match */
export function gameOf({ ruleset }) {
  return GAMES.find(([start]) => ruleset.startsWith(start))?.[1];
}

/** @param {Match} match */
export function drawTable(match) {
  if (!match.table)
    return empty(
      "The moves are not public.",
      "The result is, and the organiser chooses when the moves follow.",
    );
  const drawn = gameOf(match)?.draw(match, match.table);
  return h("div", { class: "table", role: "group", "aria-label": "The table" }, drawn);
}

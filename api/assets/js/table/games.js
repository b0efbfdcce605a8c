// The games whose table has a picture. Any other game is scored, judged and replayed all the same,
// with a plain view of its table.

import { h } from "../core/dom.js";
import { empty } from "../core/parts.js";
import { rulesetOf } from "../core/rulesets.js";
import { plainTable } from "./plain.js";
import { pokemon } from "./pokemon.js";
import { ssAnne } from "./ss-anne.js";
import { starWars } from "./star-wars.js";

/** @import { Match, MatchEvent } from "../core/types.js" */
/** @typedef {import("../core/dom.js").Child} Child */

/**
 * @template GameTable
 * @typedef {object} Picture
 * @property {(match: Match, table: GameTable) => Child} draw
 * @property {(data: any) => Child[]} chance The coins and dice in an event's `data`.
 * @property {(event: MatchEvent) => boolean} isRoutine Whether the log may fold this event away.
 * @property {(match: Match, table: GameTable) => {value: unknown, seat: number, label: string}[]} pieces The pieces in play that an effect can target.
 */

/** @type {Map<string, Picture<any>>} By game. */
export const PICTURES = new Map(
  Object.entries({ pokemon, "star-wars": starWars, "ss-anne": ssAnne }),
);

/**
 * The ruleset's game comes first: an imported result may name a game whose rules it does not use.
 * @param {Match} match
 */
export const pictureOf = (match) => PICTURES.get(rulesetOf(match.ruleset)?.game ?? match.game);

/** @param {Match} match */
export function drawTable(match) {
  if (!match.table)
    return empty(
      "The moves are not public.",
      "The result is, and the organiser chooses when the moves follow.",
    );
  const drawn = (pictureOf(match)?.draw ?? plainTable)(match, match.table);
  return h("div", { class: "table", role: "group", "aria-label": "The table" }, drawn);
}

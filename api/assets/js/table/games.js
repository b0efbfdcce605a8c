// The games whose table has a picture. Any other game is scored, judged and replayed all the same,
// with a plain view of its table.

import { h } from "../core/dom.js";
import { empty } from "../core/parts.js";
import { rulesetOf } from "../core/rulesets.js";
import { plainTable } from "./plain.js";
import { pokemon } from "./pokemon.js";
import { ssAnne } from "./ss-anne.js";
import { starWars } from "./star-wars.js";

/** @import { Choice, Match, MatchEvent, Schema } from "../core/types.js" */
/** @typedef {import("../core/dom.js").Child} Child */

/**
 * How the scorekeeper's taps on a picture become plays. A piece is an element with `data-piece`.
 * @typedef {object} Input
 * @property {(match: Match, choice: Choice, input: Schema<"Input">, value: any) => string | undefined} [pieceOf] The piece that stands for an input's option.
 * @property {(match: Match, choice: Choice) => string | undefined} [standsFor] The piece that makes a choice with one tap.
 * @property {(match: Match, choice: Choice) => string | undefined} [ownerOf] The piece whose menu lists a choice.
 * @property {(match: Match, piece: string) => string[]} [cardsOf] A piece's cards, the top one first.
 * @property {(match: Match, piece: string) => Child} [detailsOf] What the board has no room for.
 * @property {(choice: Choice) => boolean} [declares] Whether a choice that plays no card takes effects because its text is unread.
 * @property {(match: Match, card: string) => string | undefined} [tintOf] The colour of a card's button.
 * @property {string[]} [words] The plays that need no card, for spelling one offline.
 * @property {string[]} [wholeWords] Those of them that no card follows.
 * @property {string[]} [places] The words that tell two pieces of one name apart.
 * @property {(match: Match, card: string) => string[]} [wordsOf] A card's attacks and abilities.
 */

/**
 * @template GameTable
 * @typedef {Drawing<GameTable> & Input} Picture
 */

/**
 * @template GameTable
 * @typedef {object} Drawing
 * @property {(match: Match, table: GameTable) => Child} [board] A smaller drawing, for the scorekeeper.
 * @property {(match: Match, table: GameTable) => Child} draw
 * @property {(match: Match, table: GameTable, seat: number) => {isCurrent: boolean, shown: Child}} glance A seat's plate on the overlay.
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
export function drawBoard(match) {
  const drawn = drawTable(match, pictureOf(match)?.board);
  drawn.classList.add("board");
  return drawn;
}

/**
 * @param {Match} match
 * @param {Picture<any>["draw"]} [draw]
 */
export function drawTable(match, draw = pictureOf(match)?.draw ?? plainTable) {
  if (!match.table)
    return empty(
      "The moves are not public.",
      "The result is, and the organiser chooses when the moves follow.",
    );
  const drawn = draw(match, match.table);
  return h("div", { class: "table", role: "group", "aria-label": "The table" }, drawn);
}

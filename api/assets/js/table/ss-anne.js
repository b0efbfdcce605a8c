// The S.S. Anne board: the ship's track winding from Start to the Captain's Cabin.

import { h } from "../core/dom.js";
import { badge } from "../core/parts.js";
import { counted, seatName } from "../core/words.js";
import { card, cardName, die, emptySpot, pile, seatLine } from "./pieces.js";

/** @import { Match, Schema } from "../core/types.js" */

const COLUMNS = 7;
/** @type {Record<string, string>} */
const SPACES = { start: "Start", ss_anne: "S.S. Anne", draw_two: "Draw 2", cabin: "Cabin" };

/** @type {import("./games.js").Picture<Schema<"SsAnneTable">>} */
export const ssAnne = {
  draw: (match, table) => [
    turn(match, table),
    h(
      "ol",
      { class: "track", "aria-label": "The track" },
      table.board.map((kind, at) => space(match, table, kind, at)),
    ),
    table.battle && battle(match, table.battle),
    h(
      "div",
      { class: "teams" },
      match.seats.map((_, seat) => team(match, table.sides[seat], seat)),
    ),
  ],
  chance: (/** @type {Schema<"SsAnneEvent">} */ event) => {
    if (event.type === "rolled") return movementDice(event);
    return event.type === "thrown" ? battleDice(event.balls) : [];
  },
  isRoutine: () => false,
  pieces: () => [],
};

/** @param {Schema<"SsAnneRoll">} roll */
const movementDice = ({ red, white }) => [die(red, "red"), die(white)];

/** @param {number[]} balls */
const battleDice = (balls) => balls.map((count) => die(count, "balls"));

/**
 * @param {Match} match
 * @param {Schema<"SsAnneTable">} table
 */
function turn(match, { turn: number, current, roll }) {
  const text = current === null ? "Set-up" : `Turn ${number}: ${seatName(match, current)}`;
  return h("div", { class: "middle" }, h("span", {}, text), roll && movementDice(roll));
}

/**
 * @param {Match} match
 * @param {Schema<"SsAnneTable">} table
 * @param {string | null} kind
 * @param {number} at
 */
function space(match, table, kind, at) {
  const row = Math.floor(at / COLUMNS);
  const column = row % 2 === 0 ? at % COLUMNS : COLUMNS - 1 - (at % COLUMNS);
  const pawns = match.seats.map((_, seat) => {
    const name = seatName(match, seat);
    const attributes = { class: `pawn seat-${seat}`, role: "img", "aria-label": name, title: name };
    return table.sides[seat].space === at && h("i", attributes, [...name][0]);
  });
  const onward = at % COLUMNS === COLUMNS - 1 ? "down" : row % 2 === 0 ? "right" : "left";
  const place = {
    "data-space": kind,
    "data-onward": at < table.board.length - 1 ? onward : null,
    "--row": row + 1,
    "--column": column + 1,
  };
  const label = [h("small", {}, at), " ", h("b", {}, SPACES[kind ?? ""])];
  return h("li", place, h("span", {}, label), h("div", {}, pawns));
}

/**
 * @param {Match} match
 * @param {Schema<"SsAnneBattle">} fight
 */
function battle(match, { foe, challenger, defender }) {
  const corner = (/** @type {Schema<"SsAnneCorner">} */ { seat, pokemon, dice, balls, total }) => {
    const owner = seat !== null ? seatName(match, seat) : foe.type === "gary" ? "Gary" : "Wild";
    if (!pokemon) return emptySpot(owner);
    const thrown = balls && [
      h("div", { class: "attached" }, battleDice(balls)),
      h("small", {}, counted(total ?? 0, "Poké Ball")),
    ];
    const toThrow = dice && h("small", {}, `Dice: ${dice.join(", ")}`);
    const face = { name: cardName(match, pokemon), seat };
    return card(face, h("small", {}, owner), thrown || toThrow);
  };
  return h(
    "div",
    { class: "zone battle" },
    corner(challenger),
    h("strong", {}, "v"),
    corner(defender),
  );
}

/**
 * @param {Match} match
 * @param {Schema<"SsAnneSideView">} side
 * @param {number} seat
 */
function team(match, side, seat) {
  const minis = side.team.map(({ card: id, fainted }) =>
    card({ name: cardName(match, id), seat, turned: fainted }, fainted && badge("Fainted", "bad")),
  );
  const line = seatLine(
    match,
    seat,
    side.space === null
      ? badge("Conceded")
      : pile(match, `Trainer ${side.hand.count === 1 ? "card" : "cards"}`, side.hand),
  );
  return h("div", { class: "half" }, line, minis.length > 0 && h("div", { class: "zone" }, minis));
}

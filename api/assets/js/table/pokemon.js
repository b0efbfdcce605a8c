// The Pokémon table: seat 1 across from seat 0, with the Active Pokémon facing each other.

import { h } from "../core/dom.js";
import { badge } from "../core/parts.js";
import { counted, seatName, words } from "../core/words.js";
import { cardLink } from "./card-text.js";
import { card, cardBack, cardName, coin, emptySpot, pile, seatLine } from "./pieces.js";
import { boardSide, pokemonInput } from "./pokemon-board.js";
import { inBrief, inPlay } from "./pokemon-card.js";

/** @import { Match, Schema } from "../core/types.js" */

const BENCH_SIZE = 5;
const ONCE_A_TURN = /** @type {const} */ (["energy_attached", "supporter_played", "retreated"]);

/** @type {import("./games.js").Picture<Schema<"PokemonTable">>} */
export const pokemon = {
  draw: (match, table) => [
    side(match, table, 1),
    middle(match, table),
    side(match, table, 0),
    lasting(match, table),
  ],
  board: (match, table) => [
    boardSide(match, table, 1),
    middle(match, table, folded(lasting(match, table))),
    boardSide(match, table, 0),
  ],
  glance: (match, { current, sides }, seat) => ({
    isCurrent: current === seat,
    shown: [prizesLeft(sides[seat]), sides[seat].active && inBrief(match, sides[seat].active)],
  }),
  ...pokemonInput,
  chance: (/** @type {Schema<"PokemonEvent">} */ event) =>
    event.type === "tossed" || event.type === "flipped" ? [coin(event.result)] : [],
  isRoutine: () => false,
  pieces: (match, table) =>
    table.sides.flatMap((own) =>
      [own.active, ...own.bench]
        .filter((one) => one !== null)
        .map((one) => ({
          value: one.id,
          seat: own.seat,
          label: `${one.name} (${seatName(match, own.seat)}, ${one === own.active ? "Active" : `Bench ${own.bench.indexOf(one) + 1}`})`,
        })),
    ),
};

/**
 * @param {Match} match
 * @param {Schema<"PokemonTable">} table
 * @param {number} seat
 */
function side(match, table, seat) {
  const own = table.sides[seat];
  const show = (/** @type {Schema<"PokemonInPlay">} */ one) => inPlay(match, one);
  const [first, ...rest] = own.face_down.map((id) =>
    cardBack(id ? `${cardName(match, id)}, face down` : undefined),
  );
  const bench = [...own.bench.map(show), ...rest];
  const free = Array.from({ length: BENCH_SIZE - bench.length }, () => emptySpot("Bench"));
  const line = seatLine(
    match,
    seat,
    pile(match, "in hand", own.hand),
    pile(match, "in deck", own.deck),
    pile(match, "discarded", own.discard),
    own.lost_zone.count > 0 && pile(match, "in the Lost Zone", own.lost_zone),
  );
  const front = h(
    "div",
    { class: "front" },
    prizes(own),
    own.active ? show(own.active) : (first ?? emptySpot("Active")),
    stacks(match, own),
  );
  const back = h("div", { class: "zone bench" }, bench, free);
  return h("div", { class: "half" }, seat === 0 ? [front, back, line] : [line, back, front]);
}

/**
 * The deck, and the discard pile with its last card on top.
 * @param {Match} match
 * @param {Schema<"PokemonSide">} own
 */
function stacks(match, { deck, discard }) {
  const top = discard.known.at(-1);
  return h(
    "div",
    { class: "stacks" },
    deck.count > 0 ? cardBack("Deck") : emptySpot("Deck"),
    top ? card({ name: cardLink(match, top) }) : emptySpot("Discard"),
  );
}

/** @param {number} count */
const prizeCards = (count) => Array.from({ length: Math.min(count, 12) }, () => h("i"));

/** @param {Schema<"PokemonSide">} own */
const prizesLeft = ({ prizes: { count } }) =>
  count > 0 &&
  h("div", { class: "prizes-left" }, prizeCards(count), h("span", {}, counted(count, "Prize")));

/** @param {Schema<"PokemonSide">} own */
function prizes(own) {
  const { count } = own.prizes;
  const cards = prizeCards(count);
  const needed = count > 0 && own.prizes_needed < count ? `, ${own.prizes_needed} to win` : "";
  return h("div", { class: "prizes" }, h("div", {}, cards), counted(count, "Prize") + needed);
}

/**
 * @param {Match} match
 * @param {Schema<"PokemonTable">} table
 * @param {import("../core/dom.js").Child} [more]
 */
function middle(match, table, more) {
  const turn =
    table.turn > 0 && table.current !== null
      ? `Turn ${table.turn}: ${seatName(match, table.current)}`
      : "Set-up";
  const own = table.current === null ? null : table.sides[table.current];
  const used = ONCE_A_TURN.filter((limit) => own?.[limit]);
  const stadium =
    table.stadium && badge(["Stadium: ", cardLink(match, table.stadium.card)], "info");
  return h(
    "div",
    { class: "middle" },
    h("span", {}, turn),
    used.map((limit) => badge(words(limit))),
    table.tiebreak && badge("Tiebreak game", "warn"),
    stadium,
    more,
  );
}

/** @param {HTMLElement | false} list */
const folded = (list) =>
  list &&
  h("details", { class: "pile" }, h("summary", {}, `${list.childElementCount} lasting`), list);

/**
 * The sentences of earlier plays that still hold.
 * @param {Match} match
 * @param {Schema<"PokemonTable">} table
 */
function lasting(match, { lasting: texts = [] }) {
  // A sentence with several lasting effects is listed once for each.
  const lines = texts
    .filter(({ part }) => !part)
    .map(({ seat, card: id, name, sentence, perhaps }) =>
      h(
        "li",
        {},
        `${seatName(match, seat)}'s `,
        cardLink(match, id, { label: name }),
        perhaps ? " may last: " : " lasts: ",
        h("q", {}, sentence),
      ),
    );
  return lines.length > 0 && h("ul", { class: "lasting" }, lines);
}

// The Pokémon table: seat 1 across from seat 0, with the Active Pokémon facing each other.

import { h } from "../core/dom.js";
import { badge } from "../core/parts.js";
import { counted, seatName, words } from "../core/words.js";
import { card, cardBack, cardName, coin, emptySpot, pile, seatLine } from "./pieces.js";
import { inPlay } from "./pokemon-card.js";

/** @typedef {import("../core/types.js").Match} Match */
/** @typedef {import("../core/types.js").Json} Json */

const BENCH_SIZE = 5;

/** @type {import("./games.js").Game} */
export const pokemon = {
  schemas: "Pokemon",
  draw: (match, table) => [side(match, table, 1), middle(match, table), side(match, table, 0)],
  chance: ({ data }) => (["heads", "tails"].includes(data.result) ? [coin(data.result)] : []),
  isRoutine: () => false,
  hasDecks: true,
  pieces: (match, table) =>
    table.sides.flatMap((/** @type {Json} */ own) =>
      [own.active, ...own.bench].filter(Boolean).map((one) => ({
        value: one.id,
        seat: own.seat,
        label: `${one.name} (${seatName(match, own.seat)}, ${one === own.active ? "Active" : "Bench"})`,
      })),
    ),
};

/**
 * @param {Match} match
 * @param {Json} table
 * @param {number} seat
 */
function side(match, table, seat) {
  const own = table.sides[seat];
  const show = (/** @type {Json} */ one) => inPlay(match, one);
  const [first, ...rest] = own.face_down.map((/** @type {string | null} */ id) =>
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
 * @param {Json} own
 */
function stacks(match, { deck, discard }) {
  const top = discard.known.at(-1);
  return h(
    "div",
    { class: "stacks" },
    deck.count > 0 ? cardBack("Deck") : emptySpot("Deck"),
    top ? card({ name: cardName(match, top) }) : emptySpot("Discard"),
  );
}

/** @param {Json} own */
function prizes(own) {
  const { count } = own.prizes;
  const cards = Array.from({ length: Math.min(count, 12) }, () => h("i"));
  const needed = count > 0 && own.prizes_needed < count ? `, ${own.prizes_needed} to win` : "";
  return h("div", { class: "prizes" }, h("div", {}, cards), counted(count, "Prize") + needed);
}

/**
 * @param {Match} match
 * @param {Json} table
 */
function middle(match, table) {
  const turn =
    table.turn > 0 && table.current !== null
      ? `Turn ${table.turn}: ${seatName(match, table.current)}`
      : "Set-up";
  const own = table.sides[table.current];
  const used = ["energy_attached", "supporter_played", "retreated"].filter((limit) => own?.[limit]);
  const stadium = table.stadium && badge(`Stadium: ${cardName(match, table.stadium.card)}`, "info");
  return h(
    "div",
    { class: "middle" },
    h("span", {}, turn),
    used.map((limit) => badge(words(limit))),
    table.tiebreak && badge("Tiebreak game", "warn"),
    stadium,
  );
}

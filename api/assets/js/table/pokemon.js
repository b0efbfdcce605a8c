// The Pokémon table: seat 1 across from seat 0, with the Active Pokémon facing each other.

import { h } from "../core/dom.js";
import { badge } from "../core/parts.js";
import { counted, seatName, words } from "../core/words.js";
import { card, cardBack, cardName, coin, emptySpot, gauge, pile, seatLine } from "./pieces.js";

/** @typedef {import("../core/types.js").Match} Match */
/** @typedef {import("../core/types.js").Json} Json */

/** @type {import("./games.js").Game} */
export const pokemon = {
  schemas: "Pokemon",
  draw: (match, table) => [side(match, table, 1), middle(match, table), side(match, table, 0)],
  chance: ({ data }) => (["heads", "tails"].includes(data.result) ? [coin(data.result)] : []),
  pieces: (match, table) =>
    table.sides.flatMap((/** @type {Json} */ own) =>
      [own.active, ...own.bench].filter(Boolean).map((one) => ({
        value: one.id,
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
  const used = ["energy_attached", "supporter_played", "retreated"].filter((limit) => own[limit]);
  const isCurrent = table.current === seat;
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
    h("div", { class: "marks" }, isCurrent && used.map((limit) => badge(words(limit)))),
  );
  const back = h("div", { class: "zone" }, bench.length > 0 ? bench : emptySpot("Bench"));
  return h("div", { class: "half" }, seat === 0 ? [front, back, line] : [line, back, front]);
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
  const stadium = table.stadium && badge(`Stadium: ${cardName(match, table.stadium.card)}`, "info");
  return h(
    "div",
    { class: "middle" },
    h("span", {}, turn),
    table.tiebreak && badge("Tiebreak game", "warn"),
    stadium,
  );
}

/**
 * @param {Match} match
 * @param {Json} one
 */
function inPlay(match, one) {
  const facts = match.cards[one.card]?.facts;
  const energy = one.energy.map((/** @type {string} */ id) => {
    const name = cardName(match, id);
    const tint = name
      .replace(/^Basic /, "")
      .split(" ")[0]
      .toLowerCase();
    return h(
      "i",
      { class: "energy", "data-tint": tint, role: "img", "aria-label": name, title: name },
      tint.charAt(0).toUpperCase(),
    );
  });
  return card(
    { name: one.name, tint: facts?.types?.[0], turned: one.conditions.length > 0 },
    one.hp !== null && [
      h("small", {}, `${one.hp_left} / ${one.hp} HP`),
      gauge(one.hp_left, one.hp),
    ],
    one.hp === null && one.damage > 0 && h("small", {}, `${one.damage} damage`),
    h("div", { class: "attached" }, energy),
    one.tools.map((/** @type {string} */ id) => h("small", {}, cardName(match, id))),
    one.conditions.map((/** @type {string} */ condition) => badge(words(condition), "warn")),
  );
}

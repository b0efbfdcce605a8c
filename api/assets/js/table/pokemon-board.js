// The Pokémon table for the scorekeeper: small enough for a phone, with each Pokémon a piece to tap.

import { classes, h } from "../core/dom.js";
import { counted, dotted, seatName, words } from "../core/words.js";
import { cardName, gauge, pile, seatLine } from "./pieces.js";
import { attachedEnergy, factsOf, inPlay, tintOf } from "./pokemon-card.js";

/** @import { Json, Match, Schema } from "../core/types.js" */
/** @typedef {Schema<"PokemonTable">} Table */

const BENCH_SIZE = 5;

/**
 * @param {number | null} seat
 * @param {string | Json} pokemon Its id, or a reference that has its seat too.
 */
const keyOf = (seat, pokemon) =>
  typeof pokemon === "string" ? `${seat} ${pokemon}` : `${pokemon.seat} ${pokemon.id}`;

/** @param {Match} match */
const tableOf = (match) => /** @type {Table} */ (match.table);

/**
 * @param {Match} match
 * @param {string} piece
 */
function pokemonAt(match, piece) {
  const [found] = tableOf(match).sides.flatMap(({ seat, active, bench }) =>
    [active, ...bench].filter((one) => one && keyOf(seat, one.id) === piece),
  );
  return found;
}

/** @type {import("./games.js").Input} */
export const pokemonInput = {
  pieceOf: (_, choice, { takes }, value) =>
    "options" in takes && value && typeof value !== "boolean" && typeof value !== "number"
      ? keyOf(choice.seat, value)
      : undefined,
  standsFor(_, { seat, action }) {
    const named = action.type === "answer" && (action.pokemon?.[0] ?? action.from ?? action.to);
    return named ? keyOf(seat, named) : undefined;
  },
  ownerOf(match, { seat, action }) {
    const active = tableOf(match).sides[seat ?? -1]?.active;
    if (action.type === "use_ability" && action.pokemon) return keyOf(seat, action.pokemon);
    return active && ["attack", "retreat"].includes(action.type)
      ? keyOf(seat, active.id)
      : undefined;
  },
  cardsOf(match, piece) {
    const one = pokemonAt(match, piece);
    const isSpecial = (/** @type {string} */ id) => factsOf(match, id).kind !== "basic_energy";
    return one ? [one.card, ...one.tools, ...one.energy.filter(isSpecial)] : [];
  },
  detailsOf(match, piece) {
    const one = pokemonAt(match, piece);
    return one && inPlay(match, one);
  },
  declares: ({ action }) => ["attack", "use_ability", "use_stadium"].includes(`${action.type}`),
  tintOf,
  words: ["Draw", "Pass", "Retreat", "Prize", "Promote", "End the turn"],
  wholeWords: ["Draw"],
  places: ["Active", "Bench"],
  wordsOf(match, id) {
    const { abilities, attacks } = factsOf(match, id);
    return [...new Set([...(abilities ?? []), ...(attacks ?? [])].map(({ name }) => name))];
  },
};

/**
 * @param {Match} match
 * @param {Table} table
 * @param {number} seat
 */
export function boardSide(match, table, seat) {
  const own = table.sides[seat];
  const [first, ...rest] = own.face_down.map((id) =>
    h("div", { class: "card back" }, id ? cardName(match, id) : "Face down"),
  );
  const bench = [...own.bench.map((one, index) => piece(match, seat, one, index + 1)), ...rest];
  const spot = (/** @type {string} */ text) => h("div", { class: "card spot" }, text);
  const free = Array.from({ length: BENCH_SIZE - bench.length }, () => spot(""));
  const { count } = own.prizes;
  const line = seatLine(
    match,
    seat,
    pile(match, "hand", own.hand),
    pile(match, "deck", own.deck),
    pile(match, "discard", own.discard),
    own.lost_zone.count > 0 && pile(match, "lost", own.lost_zone),
    h(
      "b",
      { class: "prize-count" },
      counted(count, "Prize"),
      count > own.prizes_needed && `, ${own.prizes_needed} to win`,
    ),
  );
  const pokemon = h(
    "div",
    { class: "in-play", "--columns": Math.max(3, Math.ceil(bench.length / 2)) },
    own.active ? piece(match, seat, own.active, 0) : (first ?? spot("Active")),
    bench,
    free,
  );
  const kind = classes("half", `seat-${seat}`, table.current === seat && "to-play");
  return h("div", { class: kind }, seat === 0 ? [pokemon, line] : [line, pokemon]);
}

/**
 * @param {Match} match
 * @param {number} seat
 * @param {Schema<"PokemonInPlay">} one
 * @param {number} place On the Bench from 1, or 0 for the Active Spot.
 */
function piece(match, seat, one, place) {
  const life = one.hp === null ? one.damage > 0 && `−${one.damage}` : `${one.hp_left}/${one.hp}`;
  const where = place > 0 ? `Bench ${place}` : "Active";
  const state = dotted(
    one.damage > 0 && `${one.damage} damage`,
    ...[...one.energy, ...one.tools].map((id) => cardName(match, id)),
    ...one.conditions,
  );
  const attributes = {
    type: "button",
    class: "card",
    "data-piece": keyOf(seat, one.id),
    "data-tint": tintOf(match, one.card),
    title: state || null,
  };
  const tools = one.tools.map((id) =>
    place > 0 ? h("i", { class: "tool-mark" }, "T") : h("small", {}, `+ ${cardName(match, id)}`),
  );
  return h(
    "button",
    attributes,
    h("span", { class: "spoken" }, `${seatName(match, seat)}'s ${where}`),
    h("strong", {}, one.name),
    h("span", { class: "attached" }, h("small", {}, life), attachedEnergy(match, one), tools),
    place > 0 && h("span", { class: "place", "aria-hidden": true }, place),
    one.conditions.map((condition) => h("span", { class: "badge warn" }, words(condition))),
    one.hp !== null && gauge(one.hp_left ?? 0, one.hp),
  );
}

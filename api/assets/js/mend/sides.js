// What a resync can say of one player's side, in each game that has a picture.

import { h } from "../core/dom.js";
import { dotted, named, words } from "../core/words.js";
import { cardName } from "../table/pieces.js";
import {
  cards,
  changesOf,
  flag,
  fold,
  grid,
  isChanged,
  number,
  oneOf,
  pieces,
  someOf,
} from "./restating.js";

/** @import { Json, Match, Schema } from "../core/types.js" */
/** @typedef {{element: import("../core/dom.js").Child, changes: () => Json}} Side */

const CONDITIONS = named(["asleep", "burned", "confused", "paralyzed", "poisoned"]);
export const ARENAS = named(["space", "ground", "character"]);
/** @type {[string, string]} */
const GONE = ["gone", "Not in play"];

/**
 * @param {string} name
 * @param {(string | false)[]} details
 */
const title = (name, ...details) => [
  h("strong", {}, name),
  " ",
  h("small", {}, dotted(...details)),
];

/**
 * @param {Match} match
 * @param {Schema<"PokemonTable">} table
 * @param {number} seat
 * @returns {Side}
 */
function pokemonSide(match, table, seat) {
  const side = table.sides[seat];
  // A recording that starts in mid-game has counted nothing, and the server assumes the usual.
  const isDealt = side.hand.count + side.prizes.count > 0 || side.active;
  const count = (/** @type {{count: number}} */ zone) => (isDealt ? zone.count : null);
  const counts = {
    hand: number("Hand", count(side.hand)),
    deck: number("Deck", count(side.deck)),
    prizes: number("Prizes", count(side.prizes)),
    discard: number("Discard", count(side.discard)),
  };
  const stadium = table.stadium?.seat === seat ? [table.stadium.card] : [];
  const rest = {
    lost_zone: number("Lost Zone", side.lost_zone.count),
    prizes_owed: number("Prizes to take", side.prizes_owed),
    energy_attached: flag("Energy attached this turn", side.energy_attached),
    supporter_played: flag("Supporter played this turn", side.supporter_played),
    retreated: flag("Retreated this turn", side.retreated),
    stadium: cards(match, seat, "Stadium", stadium, { most: 1 }),
    discard_cards: cards(match, seat, "Cards seen in the discard pile", []),
  };
  const draw = (/** @type {Schema<"PokemonInPlay"> | undefined} */ one) => {
    const isActive = one ? one === side.active : !inPlay.rows.some(isAt("active"));
    const at = isActive ? "active" : "bench";
    const place = oneOf("Place", [...named(["active", "bench"]), GONE], at);
    place.menu.addEventListener("change", () => {
      if (place.value() !== "active") return;
      for (const other of inPlay.rows.filter(isAt("active")))
        if (other.place !== place) other.place.menu.value = "bench";
    });
    const stages = one ? [...one.beneath, one.card] : [];
    const controls = {
      damage: number("Damage", one?.damage ?? 0, 10),
      cards: cards(match, seat, "Pokémon, from the Basic up", stages, { isOpen: true }),
      energy: cards(match, seat, "Energy", one?.energy ?? []),
      tools: cards(match, seat, "Tools", one?.tools ?? []),
      conditions: someOf("Special Conditions", CONDITIONS, one?.conditions ?? []),
    };
    const where = one && !isActive ? `Bench ${side.bench.indexOf(one) + 1}` : "Active";
    const heading = one
      ? title(one.name, where, one.damage > 0 && `${one.damage} damage`)
      : title("Another Pokémon");
    return {
      element: fold(heading, grid({ place, ...controls }), !one),
      place,
      isMoved: () => (one ? place.isChanged() : place.value() !== "gone"),
      isChanged: () => Boolean(one) && isChanged(controls),
      value: () => ({ ...(one && { pokemon: one.id }), ...changesOf(controls) }),
    };
  };
  const isAt = (/** @type {string} */ at) => (/** @type {{place: {value: () => unknown}}} */ row) =>
    row.place.value() === at;
  const recorded = [side.active, ...side.bench].filter((one) => one !== null);
  /** @type {{element: HTMLElement, rows: {place: ReturnType<typeof oneOf>, isMoved: () => boolean, isChanged: () => boolean, value: () => Json}[]}} */
  const inPlay = pieces(recorded, draw, "Add a Pokémon");
  const board = () => {
    const { rows } = inPlay;
    if (rows.some((row) => row.isMoved())) {
      const bench = rows.filter(isAt("bench")).map((row) => row.value());
      return { active: rows.find(isAt("active"))?.value(), bench };
    }
    const pokemon = rows.filter((row) => row.isChanged()).map((row) => row.value());
    return pokemon.length > 0 ? { pokemon } : {};
  };
  return {
    element: [grid(counts), inPlay.element, fold("Stadium, Lost Zone and this turn", grid(rest))],
    changes: () => ({ ...changesOf({ ...counts, ...rest }), ...board() }),
  };
}

/**
 * @param {Match} match
 * @param {Schema<"StarWarsTable">} table
 * @param {number} seat
 * @returns {Side}
 */
function starWarsSide(match, table, seat) {
  const side = table.sides[seat];
  const counts = {
    hand: number("Hand", side.hand.count),
    deck: number("Deck", side.deck.count),
    discard: number("Discard", side.discard.count),
    force: number("Force", side.force),
    build_points: number("Build points", side.build_points),
  };
  /** @type {Json[]} */
  const recorded = [
    ...table.arenas.flatMap(({ units, location }) => (location ? [...units, location] : units)),
    ...table.sides.flatMap((one) => one.build_zone),
  ]
    .filter((unit) => unit.owner === seat)
    .flatMap((unit) => [unit, ...unit.attached.map((it) => ({ ...it, host: unit.name }))]);
  const draw = (/** @type {Json | undefined} */ one) => {
    const isGone = flag(GONE[1], false);
    const stack = one ? [one.card, ...(one.beneath ?? [])] : [];
    const controls = {
      damage: number("Damage", one?.damage ?? 0),
      ...(!one?.host && {
        arena: oneOf("Arena", ARENAS, one?.arena),
        in_build_zone: flag("In the build zone", one?.in_build_zone ?? false),
      }),
      tapped: flag("Tapped", one?.tapped ?? false),
      cards: cards(match, seat, "Cards, from the top", stack, { isOpen: true }),
    };
    const where = one?.host
      ? `On ${one.host}`
      : words(one?.in_build_zone ? "build_zone" : (one?.arena ?? ""));
    const heading = one
      ? title(one.name, where, one.damage > 0 && `${one.damage} damage`)
      : title("Another card");
    return {
      element: fold(heading, grid({ ...controls, isGone }), !one),
      isGone: isGone.value,
      isChanged: () => isChanged(controls),
      value: () => ({ ...(one && { unit: one.id }), ...changesOf(controls) }),
    };
  };
  const inPlay = pieces(recorded, draw, "Add a card in play");
  const drawHidden = (/** @type {Schema<"StarWarsFaceDown"> | undefined} */ one) => {
    const controls = {
      counters: number("Build counters", one?.counters ?? 0),
      isGone: flag(GONE[1], false),
    };
    const element = fold(
      title("Face-down card", `${one?.counters ?? 0} built`),
      grid(controls),
      !one,
    );
    return { element, ...controls, isChanged: () => !one || isChanged(controls) };
  };
  const faceDown = pieces(side.face_down, drawHidden, "Add a face-down card");
  const changes = () => {
    const kept = inPlay.rows.filter((row) => !row.isGone());
    const units = kept.filter((row) => row.isChanged()).map((row) => row.value());
    const hidden = faceDown.rows.filter((row) => !row.isGone.value());
    return {
      ...changesOf(counts),
      ...(kept.length < inPlay.rows.length
        ? { in_play: kept.map((row) => row.value()) }
        : units.length > 0 && { units }),
      ...(faceDown.rows.some((row) => row.isChanged()) && {
        face_down: hidden.map((row) => row.counters.value() ?? 0),
      }),
    };
  };
  return { element: [grid(counts), inPlay.element, faceDown.element], changes };
}

/**
 * @param {Match} match
 * @param {Schema<"SsAnneTable">} table
 * @param {number} seat
 * @returns {Side}
 */
function ssAnneSide(match, table, seat) {
  const { space, hand, team } = table.sides[seat];
  const names = (/** @type {typeof team} */ some) => some.map(({ card }) => cardName(match, card));
  const { components } = match.options;
  const minis = typeof components === "string" ? [] : (components?.minis ?? []);
  const offered = [...new Set([...names(team), ...minis.map(({ name }) => name)])];
  const controls = {
    space: number("Space", space),
    hand: number("Trainer cards", hand.count),
    team: cards(match, seat, "Team", names(team), { offered }),
    fainted: cards(match, seat, "Fainted", names(team.filter((one) => one.fainted)), { offered }),
  };
  return { element: grid(controls), changes: () => changesOf(controls) };
}

/** @type {Map<string, (match: Match, table: any, seat: number) => Side>} By game. */
export const SIDES = new Map(
  Object.entries({ pokemon: pokemonSide, "star-wars": starWarsSide, "ss-anne": ssAnneSide }),
);

// The Star Wars table: three arenas side by side, with each player's build zone behind them.

import { classes, h } from "../core/dom.js";
import { badge } from "../core/parts.js";
import { counted, seatName, words } from "../core/words.js";
import { cardLink } from "./card-text.js";
import { card, cardBack, cardName, die, emptySpot, gauge, pile, seatLine } from "./pieces.js";
import { scoring } from "./star-wars-board.js";

/** @import { Match, Schema } from "../core/types.js" */

const NUMBERS = /** @type {const} */ (["speed", "power", "health"]);

/** @type {import("./games.js").Picture<Schema<"StarWarsTable">>} */
export const starWars = {
  ...scoring,
  glance: (_, { current, sides }, seat) => ({
    isCurrent: current === seat,
    shown: `${words(sides[seat].side)} Side · ${sides[seat].force} Force`,
  }),
  draw: (match, table) => [
    side(match, table, 1),
    h(
      "div",
      { class: "arenas" },
      table.arenas.map((one) => arena(match, table, one)),
    ),
    side(match, table, 0),
    moment(match, table),
  ],
  chance: (/** @type {Schema<"StarWarsEvent">} */ event) => {
    if (event.type === "rerolled") return dice(event.faces);
    return event.type === "rolled" || event.type === "dice_thrown" ? dice(event.dice) : [];
  },
  isRoutine: ({ type }) => ["window_opened", "passed", "window_closed"].includes(type),
  pieces: (match, table) =>
    [
      ...table.arenas.flatMap((one) => one.units),
      ...table.sides.flatMap((one) => one.build_zone),
    ].flatMap((one) =>
      [one, ...one.attached].map(({ id, name }) => ({
        value: id,
        seat: one.controller,
        label: `${name} (${seatName(match, one.controller)})`,
      })),
    ),
};

/** @param {number[]} faces */
const dice = (faces) => faces.map((face) => die(face));

/**
 * @param {Match} match
 * @param {Schema<"StarWarsTable">} table
 * @param {number} seat
 */
function side(match, table, seat) {
  const own = table.sides[seat];
  const line = seatLine(
    match,
    seat,
    badge(`${words(own.side)} Side`),
    badge(`${own.force} Force`, "info"),
    own.build_points !== null &&
      own.build_points > 0 &&
      badge(counted(own.build_points, "build point"), "warn"),
    pile(match, "in hand", own.hand),
    pile(match, "in deck", own.deck),
    pile(match, "discarded", own.discard),
  );
  const unfinished = own.face_down.map(({ card: id, counters }) =>
    cardBack([id && `${cardName(match, id)}: `, counted(counters, "counter")]),
  );
  const cards = [...own.build_zone.map((one) => unit(match, table, one)), ...unfinished];
  const zone = h(
    "div",
    { class: "zone build-zone" },
    cards.length > 0 ? cards : emptySpot("Build zone"),
  );
  return h("div", { class: "half" }, seat === 0 ? [zone, line] : [line, zone]);
}

/**
 * @param {Match} match
 * @param {Schema<"StarWarsTable">} table
 * @param {Schema<"StarWarsArenaView">} one
 */
function arena(match, table, { arena: name, controller, location, units }) {
  const of = (/** @type {number} */ seat) => {
    const own = units.filter((one) => one.controller === seat);
    return h(
      "div",
      { class: "zone" },
      own.map((one) => unit(match, table, one)),
    );
  };
  const holder =
    controller !== null &&
    h("small", { class: `seat seat-${controller}` }, `Held by ${seatName(match, controller)}`);
  const title = h(
    "div",
    { class: "arena-name" },
    h("strong", {}, words(name)),
    location && h("small", {}, cardLink(match, location.card)),
    holder,
  );
  return h(
    "div",
    { class: classes("arena", table.arena === name && "current") },
    of(1),
    title,
    of(0),
  );
}

/**
 * @param {Match} match
 * @param {Schema<"StarWarsTable">} table
 * @param {Schema<"StarWarsUnit">} one
 */
function unit(match, { attack }, one) {
  const numbers = NUMBERS.filter((name) => one[name] !== null);
  const health = one.health ?? 0;
  const others = one.attached.map((it) => it.card);
  return card(
    { name: cardLink(match, one.card, { others }), tint: one.arena, turned: one.tapped },
    h(
      "dl",
      { class: "numbers" },
      numbers.map((name) => h("div", {}, h("dt", {}, name), h("dd", {}, one[name]))),
    ),
    health > 0 && gauge(health - one.damage, health),
    one.damage > 0 && h("small", {}, `${one.damage} damage`),
    one.keywords.map(({ name, value }) =>
      h("small", { class: "keyword" }, words(name), value !== 0 && ` ${value}`),
    ),
    one.beneath.length > 0 && h("small", {}, `Stack of ${one.beneath.length + 1}`),
    one.attached.map(({ name }) => h("small", {}, `+ ${name}`)),
    attack?.unit === one.id ? badge("Attacks", "bad") : one.tapped && badge("Tapped"),
    attack?.target === one.id && badge("Defends", "warn"),
  );
}

/**
 * @param {Match} match
 * @param {Schema<"StarWarsTable">} table
 */
function moment(match, { turn, step, window, roll, attack }) {
  const isRollInUse = roll && (roll.purpose === "attack" ? attack : step !== "battle");
  const passed =
    window && window.passed !== null ? `; ${seatName(match, window.passed)} has passed` : "";
  return h(
    "div",
    { class: "middle" },
    h("span", {}, turn > 0 ? `Turn ${turn}: ${words(step).toLowerCase()}` : "Set-up"),
    window &&
      badge(
        `${words(window.kind)} window: ${seatName(match, window.holder)} plays or passes${passed}`,
        "info",
      ),
    isRollInUse && h("span", { class: "attached" }, dice(roll.dice)),
  );
}

// The Star Wars table: three arenas side by side, with each player's build zone behind them.

import { classes, h } from "../core/dom.js";
import { badge } from "../core/parts.js";
import { counted, seatName, words } from "../core/words.js";
import { card, cardBack, cardName, die, emptySpot, gauge, pile, seatLine } from "./pieces.js";

/** @typedef {import("../core/types.js").Match} Match */
/** @typedef {import("../core/types.js").Json} Json */

/** @type {import("./games.js").Game} */
export const starWars = {
  schemas: "StarWars",
  draw: (match, table) => [
    side(match, table, 1),
    h(
      "div",
      { class: "arenas" },
      table.arenas.map((/** @type {Json} */ one) => arena(match, table, one)),
    ),
    side(match, table, 0),
    moment(match, table),
  ],
  chance: ({ type, data }) => dice(type === "rerolled" ? data.faces : [data.dice, data.die].flat()),
  isRoutine: ({ type }) => ["window_opened", "passed", "window_closed"].includes(type),
  hasDecks: true,
  pieces: (match, table) =>
    [...table.arenas, ...table.sides]
      .flatMap((zone) => zone.units ?? zone.build_zone)
      .flatMap((one) =>
        [one, ...one.attached].map(({ id, name }) => ({
          value: id,
          seat: one.controller,
          label: `${name} (${seatName(match, one.controller)})`,
        })),
      ),
};

/** @param {unknown[]} faces */
const dice = (faces) => faces.filter((face) => typeof face === "number").map((face) => die(face));

/**
 * @param {Match} match
 * @param {Json} table
 * @param {number} seat
 */
function side(match, table, seat) {
  const own = table.sides[seat];
  const line = seatLine(
    match,
    seat,
    badge(`${words(own.side)} Side`),
    badge(`${own.force} Force`, "info"),
    own.build_points > 0 && badge(counted(own.build_points, "build point"), "warn"),
    pile(match, "in hand", own.hand),
    pile(match, "in deck", own.deck),
    pile(match, "discarded", own.discard),
  );
  const unfinished = own.face_down.map((/** @type {Json} */ { card: id, counters }) =>
    cardBack([id && `${cardName(match, id)}: `, counted(counters, "counter")]),
  );
  const cards = [
    ...own.build_zone.map((/** @type {Json} */ one) => unit(table, one)),
    ...unfinished,
  ];
  const zone = h(
    "div",
    { class: "zone build-zone" },
    cards.length > 0 ? cards : emptySpot("Build zone"),
  );
  return h("div", { class: "half" }, seat === 0 ? [zone, line] : [line, zone]);
}

/**
 * @param {Match} match
 * @param {Json} table
 * @param {Json} one
 */
function arena(match, table, { arena: name, controller, location, units }) {
  const of = (/** @type {number} */ seat) => {
    const own = units.filter((/** @type {Json} */ one) => one.controller === seat);
    return h(
      "div",
      { class: "zone" },
      own.map((/** @type {Json} */ one) => unit(table, one)),
    );
  };
  const holder =
    controller !== null &&
    h("small", { class: `seat seat-${controller}` }, `Held by ${seatName(match, controller)}`);
  const title = h(
    "div",
    { class: "arena-name" },
    h("strong", {}, words(name)),
    location && h("small", {}, location.name),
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
 * @param {Json} table
 * @param {Json} one
 */
function unit({ attack }, one) {
  const numbers = ["speed", "power", "health"].filter((name) => one[name] !== null);
  const hasHealth = one.health !== null && one.health > 0;
  return card(
    { name: one.name, tint: one.arena, turned: one.tapped },
    h(
      "dl",
      { class: "numbers" },
      numbers.map((name) => h("div", {}, h("dt", {}, name), h("dd", {}, one[name]))),
    ),
    hasHealth && gauge(one.health - one.damage, one.health),
    one.damage > 0 && h("small", {}, `${one.damage} damage`),
    one.keywords.map((/** @type {Json} */ { name, value }) =>
      h("small", { class: "keyword" }, words(name), value !== 0 && ` ${value}`),
    ),
    one.beneath.length > 0 && h("small", {}, `Stack of ${one.beneath.length + 1}`),
    one.attached.map((/** @type {Json} */ { name }) => h("small", {}, `+ ${name}`)),
    attack?.unit === one.id ? badge("Attacks", "bad") : one.tapped && badge("Tapped"),
    attack?.target === one.id && badge("Defends", "warn"),
  );
}

/**
 * @param {Match} match
 * @param {Json} table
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

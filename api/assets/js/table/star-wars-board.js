// The Star Wars table for the scorekeeper: small enough for a phone, with each unit a button.

import { classes, h } from "../core/dom.js";
import { counted, seatName, words } from "../core/words.js";
import { cardName, die, pile, seatLine } from "./pieces.js";

/** @import { Match, Schema } from "../core/types.js" */
/** @typedef {Schema<"StarWarsTable">} Table */
/** @typedef {Schema<"StarWarsUnit">} Unit */

/** With more units than this on one side of an arena, each gets a single line. */
const ROOMY = 3;
const UNIT_FIELDS = ["unit", "units", "target", "onto", "source"];

/** @type {import("./games.js").Input & {board: (match: Match, table: Table) => import("../core/dom.js").Child}} */
export const scoring = {
  board: (match, table) => [
    side(match, table, 1),
    h(
      "div",
      { class: "arenas" },
      table.arenas.map((one) => arena(match, table, one)),
    ),
    side(match, table, 0),
    moment(table),
  ],
  pieceOf(match, { action, seat }, { field }, value) {
    if (field === "slot") return `slot ${seat} ${value}`;
    if (action.type === "reroll" && field === "dice") return `die ${value}`;
    return UNIT_FIELDS.includes(field) && unitOf(match, value)?.id === value ? value : undefined;
  },
  // Only a plain attack has its target settled, so the lit target leads straight to the dice.
  standsFor(_, { action }) {
    if (action.type === "attack" && action.target) return String(action.target);
    return action.type === "return" ? action.unit : undefined;
  },
  ownerOf(match, { action, seat, inputs }) {
    if ("slot" in action && action.slot) return `slot ${seat} ${action.slot}`;
    const slots = inputs.find(({ field }) => field === "slot")?.takes;
    if (slots?.type === "one_of" && slots.options.length === 1)
      return `slot ${seat} ${slots.options[0].value}`;
    return "unit" in action ? unitOf(match, action.unit)?.id : undefined;
  },
  cardsOf(match, piece) {
    const unit = unitOf(match, piece);
    if (unit) return [unit.card, ...unit.attached.map(({ card }) => card), ...unit.beneath];
    const [kind, seat, slot] = piece.split(" ");
    const built = kind === "slot" ? tableOf(match).sides[Number(seat)].face_down : [];
    return built.flatMap((one) => (one.slot === Number(slot) && one.card) || []);
  },
  detailsOf(match, piece) {
    const unit = unitOf(match, piece);
    return unit?.kind === "unit" && h("p", {}, details(unit));
  },
  declares: ({ action }) =>
    action.type === "resolve" || action.type === "trigger" || action.type === "use_ability",
  tintOf(match, card) {
    const facts = match.cards[card]?.facts;
    return facts && "kind" in facts && facts.kind === "unit" ? facts.arenas?.[0] : undefined;
  },
  words: [
    ...["Attack", "Hold", "Pass", "Draw", "Build", "Add", "Finish", "Return", "Retreat", "End"],
    ...["No", "Evade", "Deflect", "Intercept", "Retaliate", "Resolve", "Raise", "Stay"],
  ],
  wholeWords: ["Draw"],
  places: ["1", "2", "3", "4"],
};

/**
 * @param {Match} match
 * @returns {Table}
 */
const tableOf = (match) => /** @type {any} */ (match.table);

/** @param {Table} table */
const inPlay = ({ arenas, sides }) => [
  ...arenas.flatMap(({ units, location }) => (location ? [...units, location] : units)),
  ...sides.flatMap((one) => one.build_zone),
];

/**
 * The card in play with this id. For a Pilot or Equipment, that is the unit which it is on.
 * @param {Match} match
 * @param {unknown} id
 */
const unitOf = (match, id) =>
  inPlay(tableOf(match)).find((one) => [one, ...one.attached].some((it) => it.id === id));

/** @param {Unit} unit */
function details({ speed, power, health, damage, keywords, tapped }) {
  const numbers = Object.entries({ speed, power, health, damage }).filter(([, it]) => it !== null);
  return [
    ...numbers.map(([name, value]) => `${words(name)} ${value}`),
    ...keywords.map(({ name, value }) => (value ? `${words(name)} ${value}` : words(name))),
    ...(tapped ? ["Tapped"] : []),
  ].join(" · ");
}

/**
 * @param {Match} match
 * @param {Table} table
 * @param {number} seat
 */
function side(match, table, seat) {
  const own = table.sides[seat];
  const amount = (/** @type {unknown} */ count, /** @type {string} */ label) =>
    h("span", { class: "pile" }, h("b", {}, String(count)), ` ${label}`);
  const line = seatLine(
    match,
    seat,
    h("span", { class: "pile" }, words(own.side)),
    table.turn > 0 ? amount(own.force, "Force") : amount(own.setup.total, `of ${own.setup.limit}`),
    Boolean(own.build_points) && amount(own.build_points, "build"),
    pile(match, "hand", own.hand),
    pile(match, "discard", own.discard),
  );
  const unfinished = own.face_down.map(({ slot, card, counters }) =>
    h(
      "div",
      { class: "strip back", "data-piece": `slot ${seat} ${slot}` },
      h("strong", {}, h("span", {}, card ? cardName(match, card) : "Face down")),
      h("small", {}, `Slot ${slot} · ${counted(counters, "counter")}`),
    ),
  );
  const cards = [...own.build_zone.map((one) => strip(match, table, one)), ...unfinished];
  const zone = cards.length > 0 && h("div", { class: "waiting-cards" }, cards);
  return h("div", { class: "half" }, seat === 0 ? [zone, line] : [line, zone]);
}

/**
 * @param {Match} match
 * @param {Table} table
 * @param {Schema<"StarWarsArenaView">} one
 */
function arena(match, table, { arena: name, controller, location, units }) {
  const of = (/** @type {number} */ seat) => {
    const own = [...units, location].flatMap((one) => (one?.controller === seat ? one : []));
    const strips = own.map((one) => strip(match, table, one));
    return h("div", { class: classes("strips", own.length > ROOMY && "crowded") }, strips);
  };
  const holder =
    controller !== null &&
    h(
      "span",
      { class: `seat seat-${controller}` },
      h("span", { class: "spoken" }, `held by ${seatName(match, controller)}`),
    );
  const title = h("div", { class: "arena-name" }, h("strong", {}, words(name)), holder);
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
 * @param {Table} table
 * @param {Unit} unit
 */
function strip(match, table, unit) {
  const { id, name, speed, power, health, damage, attached, beneath } = unit;
  const hasTwin = inPlay(table).some((one) => one.name === name && one.id !== id);
  // A unique's letter and a twin's number stay in sight when the name is cut short.
  const [, stem, letter = ""] = name.match(/^(.*?)( \(\w{1,2}\))?$/s) ?? [];
  const mark = letter + (hasTwin ? ` #${id.split("-").at(-1)}` : "");
  const isUp = match.prompt.choices.some(
    ({ action }) => action.type === "hold" && action.unit === id,
  );
  const isActing = isUp || table.attack?.unit === id || table.attack?.target === id;
  const more = attached.length + beneath.length;
  const printed =
    unit.kind === "unit" ? `Sp ${speed ?? "?"} · Pw ${power ?? "?"}` : words(unit.kind);
  const left = health === null ? damage > 0 && `−${damage}` : `${health - damage}/${health}`;
  const kind = classes(
    "strip",
    `seat-${unit.controller}`,
    unit.tapped && "tapped",
    isActing && "acting",
  );
  return h(
    "div",
    { class: kind, "data-piece": id },
    h("strong", {}, h("span", {}, stem), h("span", {}, mark)),
    h(
      "small",
      {},
      h("span", { class: "printed-numbers" }, printed, more > 0 && ` +${more}`),
      unit.kind === "unit" && h("span", { class: classes("health", damage > 0 && "hurt") }, left),
    ),
    unit.tapped && h("span", { class: "spoken" }, "tapped"),
  );
}

/** @param {Table} table */
function moment({ turn, step, roll, attack }) {
  // Until an attack has rolled, the table still holds the dice of the one before it.
  const hasRolled = attack && attack.stage !== "window" && attack.stage !== "roll";
  const isRollInUse = roll && (roll.purpose === "attack" ? hasRolled : step !== "battle");
  const dice =
    isRollInUse && roll.dice.map((face, at) => h("span", { "data-piece": `die ${at}` }, die(face)));
  const text = turn > 0 ? `Turn ${turn}: ${words(step).toLowerCase()}` : "Set-up";
  return h("div", { class: "middle" }, h("span", {}, text), dice);
}

// The S.S. Anne board: the ship's track winding from Start to the Captain's Cabin.

import { classes, h } from "../core/dom.js";
import { badge } from "../core/parts.js";
import { counted, seatName } from "../core/words.js";
import { card, cardName, die, emptySpot, pile, seatLine } from "./pieces.js";

/** @import { Choice, Input, Match, Schema } from "../core/types.js" */

const COLUMNS = 7;
const BOARD_COLUMNS = 8;
/** @type {Record<string, string>} */
const SPACES = { start: "Start", ss_anne: "S.S. Anne", draw_two: "Draw 2", cabin: "Cabin" };

/** @type {import("./games.js").Picture<Schema<"SsAnneTable">>} */
export const ssAnne = {
  glance: (_, { current }, seat) => ({ isCurrent: current === seat, shown: null }),
  draw: (match, table) => [
    turn(match, table),
    track(match, table, COLUMNS),
    table.battle && battle(match, table.battle),
    h(
      "div",
      { class: "teams" },
      match.seats.map((_, seat) => team(match, table.sides[seat], seat)),
    ),
  ],
  board: (match, table) => [
    turn(match, table),
    track(match, table, BOARD_COLUMNS, reachable(match)),
    table.battle && battle(match, table.battle, true),
    h(
      "div",
      { class: "crews" },
      table.sides.map((side, seat) => crew(match, side, seat)),
    ),
  ],
  pieceOf,
  standsFor,
  detailsOf,
  ownerOf: (_, { action, seat }) => (action.type === "play_trainer" ? `seat ${seat}` : undefined),
  words: ["Roll", "Move", "Battle", "Send", "Throw", "Pass", "Teleport", "Gary", "Draw", "Discard"],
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
 * @param {number} columns
 * @param {Map<number, number>} [steps] How far the pawn would go to each space that it can reach.
 */
function track(match, table, columns, steps = new Map()) {
  // Without a component set, the pawn may go further than any has been.
  const length = Math.max(table.board.length, ...[...steps.keys()].map((at) => at + 1));
  const spaces = Array.from({ length }, (_, at) => {
    const row = Math.floor(at / columns);
    const column = row % 2 === 0 ? at % columns : columns - 1 - (at % columns);
    const onward = at % columns === columns - 1 ? "down" : row % 2 === 0 ? "right" : "left";
    const place = {
      "data-space": table.board[at],
      "data-onward": at < length - 1 ? onward : null,
      "--row": row + 1,
      "--column": column + 1,
    };
    const target =
      steps.has(at) &&
      h(
        "span",
        { "data-piece": `space ${at}` },
        h("b", { class: "steps" }, steps.get(at)),
        h("span", { class: "spoken" }, ` spaces, to space ${at}`),
      );
    return h("li", place, space(match, table, at), target);
  });
  return h("ol", { class: "track", "aria-label": "The track", "--columns": columns }, spaces);
}

/**
 * @param {Match} match
 * @param {Schema<"SsAnneTable">} table
 * @param {number} at
 */
function space(match, table, at) {
  const pawns = match.seats.map((_, seat) => {
    const name = seatName(match, seat);
    const attributes = { class: `pawn seat-${seat}`, role: "img", "aria-label": name, title: name };
    return table.sides[seat].space === at && h("i", attributes, [...name][0]);
  });
  const label = [h("small", {}, at), " ", h("b", {}, SPACES[table.board[at] ?? ""])];
  return [h("span", {}, label), h("div", {}, pawns)];
}

/**
 * @param {Match} match
 * @param {Schema<"SsAnneBattle">} fight
 */
function battle(match, fight, isInput = false) {
  const corner = (/** @type {"challenger" | "defender"} */ side) => {
    const { seat, pokemon, dice, balls, total } = fight[side];
    const wild = fight.foe.type === "gary" ? "Gary" : "Wild";
    const owner = seat !== null ? seatName(match, seat) : wild;
    if (!pokemon) return emptySpot(owner);
    const sum = h("small", {}, counted(total ?? 0, "Poké Ball"));
    const thrown = balls && h("div", { class: "attached" }, battleDice(balls), sum);
    const toThrow = dice.length > 0 && h("small", {}, `Dice: ${dice.join(", ")}`);
    const face = { name: cardName(match, pokemon), seat };
    const drawn = card(face, h("small", {}, owner), thrown || toThrow);
    if (isInput) drawn.dataset.piece = `side ${side}`;
    return drawn;
  };
  return h(
    "div",
    { class: "zone battle" },
    corner("challenger"),
    h("strong", {}, "v"),
    corner("defender"),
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

/**
 * A team on one line of the scorekeeper's board.
 * @param {Match} match
 * @param {Schema<"SsAnneSideView">} side
 * @param {number} seat
 */
function crew(match, { team, hand, space: at }, seat) {
  const held = at === null ? "Conceded" : counted(hand.count, "card");
  const name = h("strong", { class: `seat seat-${seat}` }, seatName(match, seat));
  const minis = team.map(({ card: id, fainted }) => {
    const kind = classes("mini", `seat-${seat}`, fainted && "fainted");
    const piece = `${fainted ? "fainted" : "standing"} ${seat} ${id}`;
    const state = fainted && h("span", { class: "spoken" }, ", fainted");
    return h(
      "div",
      { class: kind, "data-piece": piece },
      h("span", {}, cardName(match, id)),
      state,
    );
  });
  const player = h(
    "div",
    { class: "crew-name", "data-piece": `seat ${seat}` },
    name,
    h("small", {}, held),
  );
  return h("div", { class: "crew" }, player, h("div", {}, minis));
}

/**
 * @param {Match} match
 * @returns {Schema<"SsAnneTable">}
 */
const tableOf = (match) => /** @type {any} */ (match.table);

/**
 * @param {Match} match
 * @param {Choice} choice
 * @param {number} spaces
 */
const destination = (match, { seat }, spaces) =>
  (tableOf(match).sides[seat ?? -1]?.space ?? 0) + spaces;

/**
 * The spaces to which the prompt offers a move, each with its distance.
 * @param {Match} match
 */
function reachable(match) {
  /** @type {Map<number, number>} */
  const steps = new Map();
  for (const choice of match.prompt.choices) {
    if (choice.action.type !== "move") continue;
    const takes = choice.inputs.find(({ field }) => field === "spaces")?.takes;
    const all =
      takes?.type === "one_of" ? takes.options.map(({ value }) => value) : [choice.action.spaces];
    for (const spaces of all.map(Number)) steps.set(destination(match, choice, spaces), spaces);
  }
  return steps;
}

/**
 * @param {Match} match
 * @param {Choice} choice
 * @param {Input} input
 * @param {any} value
 */
function pieceOf(match, choice, { field }, value) {
  if (field === "spaces") return `space ${destination(match, choice, value)}`;
  if (field === "roller" || field === "opponent") return `seat ${value}`;
  if (field !== "pokemon") return undefined;
  return `${choice.action.type === "send_out" ? "standing" : "fainted"} ${choice.seat} ${value}`;
}

/**
 * @param {Match} match
 * @param {Choice} choice
 */
function standsFor(match, choice) {
  const { action } = choice;
  if ("spaces" in action) return `space ${destination(match, choice, action.spaces)}`;
  if ("opponent" in action) return `seat ${action.opponent}`;
  return action.type === "throw" && action.side ? `side ${action.side}` : undefined;
}

/**
 * A player's Trainer cards with what each does, or the dice of a Pokémon.
 * @param {Match} match
 * @param {string} piece
 */
function detailsOf(match, piece) {
  const [kind, seat, ...words] = piece.split(" ");
  const { components } = match.options;
  const set = typeof components === "string" ? null : components;
  if (kind !== "seat") {
    const mini = set?.minis.find(({ name }) => name === words.join(" "));
    return mini && h("p", {}, `${mini.name} throws these dice: ${mini.dice.join(", ")}.`);
  }
  const { hand } = tableOf(match).sides[Number(seat)];
  const known = hand.known.length > 0 ? `: ${hand.known.join(", ")}` : "";
  const held = `${seatName(match, Number(seat))} holds ${counted(hand.count, "Trainer card")}`;
  const quote = (/** @type {Schema<"SsAnneTrainer">} */ one) =>
    h("blockquote", {}, h("strong", {}, `${one.name} (${one.kind}): `), trainerText(one));
  return [h("p", {}, `${held}${known}.`), hand.count > 0 && set?.trainers.map(quote)];
}

/** @param {Schema<"SsAnneTrainer">} trainer */
const trainerText = ({ revive, draw_minis: minis, draw_trainers: trainers, text }) =>
  [
    revive && "Revive a Pokémon.",
    minis && `Draw ${counted(minis, "mini card")}.`,
    trainers && `Draw ${counted(trainers, "Trainer card")}.`,
    text,
  ]
    .filter(Boolean)
    .join(" ");

// Pairing, the clock, the cut and the end.

import { url } from "../core/api.js";
import { h } from "../core/dom.js";
import {
  actionButton,
  badge,
  button,
  empty,
  field,
  formSheet,
  link,
  notice,
  select,
} from "../core/parts.js";
import { counted } from "../core/words.js";
import { isInExtraTime } from "../tournament/clock.js";
import { cutRounds, lastRound, podOf, roundTabs } from "../tournament/event.js";
import { roundPanel } from "../tournament/pairings.js";
import { drawAttention } from "./attention.js";
import { confirmFirst, numberBox, numberIn } from "./desk.js";
import { resultCard } from "./results.js";
import { playingFirst } from "./table-order.js";
import { importLaterSave } from "./tom-file.js";

/** @import { Call, Round, Schema, Tournament } from "../core/types.js" */
/** @typedef {import("./desk.js").Desk} Desk */
/** @typedef {"pair_round" | "pair_again" | "seat_latecomers" | "unpair_round" | "start_clock" | "call_time"} PodStep */

/**
 * @param {Desk} desk
 * @param {Round[]} rounds
 * @param {Schema<"Attention">} waiting What players have called about or reported.
 * @param {Call[]} calls The open disputes, flags and appeals in the matches' records.
 */
export function roundsView(desk, rounds, waiting, calls) {
  const { tournament, refresh } = desk;
  const attention = drawAttention({ id: tournament.id, refresh }, waiting);
  const marks = (/** @type {string} */ match) => [
    ...(attention.byMatch.get(match) ?? []),
    ...(calls.some((call) => call.match === match) ? [badge("Needs a ruling", "bad")] : []),
  ];
  const panels = rounds.map((round) =>
    roundPanel(
      tournament,
      round,
      (rest) =>
        playingFirst(round, (table) => resultCard(desk, round, table, marks(table.match)), rest),
      controls(desk, round),
    ),
  );
  return [
    !desk.isRunHere && desk.may("organiser") && laterSave(desk),
    lastRound(tournament) === 0 && beforeFirstRound(desk),
    bracketChoices(desk),
    tournament.damaged.map((table) => damagedTable(desk, table)),
    mayFinish(desk, rounds) && finishing(desk),
    roundTabs(tournament, "rounds"),
    attention.element,
    panels,
  ];
}

/** @param {Desk} desk */
function laterSave({ refresh }) {
  const choose = () => importLaterSave(refresh);
  const text = "TOM runs this event. Import each later save to bring in its pairings and results.";
  return notice("info", text, h("div", {}, button("Import a later save", choose)));
}

/**
 * What to do about a cut that was played on after a result that has since changed.
 * @param {Desk} desk
 */
function bracketChoices({ tournament, may, actAsShown }) {
  const conflict = tournament.unsettled.find(({ type }) => type === "bracket");
  if (!conflict || !may("organiser")) return null;
  const { pod, round } = conflict;
  const asking = (
    /** @type {[string, "redraw_bracket" | "keep_bracket", string]} */ ...[label, type, consequence]
  ) => button(label, () => confirmFirst(label, consequence, () => actAsShown({ type, pod })));
  const lost = `The tables of round ${round} that change become void, and so do all later rounds.`;
  return h(
    "div",
    { class: "row" },
    tournament.status === "open"
      ? asking("Redraw the bracket", "redraw_bracket", lost)
      : h("span", {}, "To redraw the bracket, reopen the event under Settings."),
    asking("Keep the bracket", "keep_bracket", "The cut stands as it was paired and played."),
  );
}

/**
 * @param {Desk} desk
 * @param {Schema<"DamagedTable">} damaged
 */
function damagedTable({ tournament, may, isRunHere, actAsShown }, { round, table, match }) {
  const text = `The record of table ${table} in round ${round} is damaged, so its latest result cannot be read.`;
  const label = "Replace the match";
  const consequence = "The damaged match becomes void. Enter the table's result again afterwards.";
  const replace = () =>
    confirmFirst(label, consequence, () => actAsShown({ type: "replace_match", match }));
  const mayReplace = isRunHere && tournament.status === "open" && may("organiser");
  return notice("bad", text, mayReplace && h("div", {}, button(label, replace)));
}

/** @param {Desk} desk */
function beforeFirstRound(desk) {
  const { pods, divisions } = desk.tournament;
  if (!desk.isRunHere || !desk.may("organiser")) return empty("Round 1 has not been paired.");
  if (divisions.length === 0)
    return empty(
      "Nobody is entered yet.",
      null,
      link("?view=entrants", "Enter players", "button primary"),
    );
  const cut = Math.max(...divisions.map((division) => division.cut));
  const rounds = Math.max(...pods.map((pod) => pod.rounds));
  const plan = `${counted(rounds, "round")} and ${cut ? `a top ${cut}` : "no cut"}`;
  const pair = () => desk.actAsShown({ type: "pair_round" });
  return empty(
    "Round 1 has not been paired.",
    `The plan is ${plan}. Settings can change that.`,
    actionButton("Pair round 1", pair, { class: "primary" }),
  );
}

/**
 * What to call the pairing that follows a pod's latest round, or null if none does.
 * @param {Tournament} tournament
 * @param {Round} round
 */
function nextPairing(tournament, round) {
  const { rounds: planned } = podOf(tournament, round);
  if (round.round < planned) return `Pair round ${round.round + 1}`;
  const cuts = tournament.divisions
    .filter(({ division }) => round.divisions.includes(division))
    .map(({ cut, entrants }) => Math.min(cut, entrants));
  if (round.round >= planned + cutRounds(tournament, Math.max(1, ...cuts))) return null;
  return round.stage === "swiss" ? "Pair the top cut" : "Pair the next round";
}

/**
 * @param {Desk} desk
 * @param {Round[]} rounds
 */
function mayFinish({ tournament, may, isRunHere }, rounds) {
  const isLast = (/** @type {Round} */ round) =>
    round.tables_playing === 0 &&
    round.round === podOf(tournament, round).round &&
    !nextPairing(tournament, round);
  const isOver = rounds.length > 0 && rounds.every(isLast) && tournament.unsettled.length === 0;
  return isOver && isRunHere && tournament.status === "open" && may("organiser");
}

/** @param {Desk} desk */
function finishing(desk) {
  const finish = button("Finish the event", () => askToFinish(desk), { class: "primary" });
  return notice("good", "Every round has been played.", h("div", {}, finish));
}

/** @param {Desk} desk */
export function askToFinish({ tournament, actAsShown }) {
  const opens = tournament.visibility === "after_event" ? " Recorded moves become public." : "";
  confirmFirst("Finish", `No more rounds are paired.${opens}`, () =>
    actAsShown({ type: "finish" }),
  );
}

/**
 * @param {Desk} desk
 * @param {Round} round
 */
function controls(desk, round) {
  const { tournament } = desk;
  const { pod, clock, tables_playing: playing } = round;
  const isCurrent = tournament.status === "open" && round.round === podOf(tournament, round).round;
  const mayPair = isCurrent && desk.isRunHere && desk.may("organiser");
  const next = mayPair && playing === 0 && nextPairing(tournament, round);
  const step = (/** @type {PodStep} */ type) => () => desk.actAsShown({ type, pod });
  const asking = (/** @type {[string, PodStep, string]} */ ...[label, type, consequence]) =>
    button(label, () => confirmFirst(label, consequence, step(type)));
  const main = { class: "primary", "data-key": `next-${pod}` };
  const timing = clock
    ? [
        round.tables.some((it) => !it.result && !it.overtime && it.extension_minutes === 0) &&
          button("Call time", () =>
            confirmFirst("Call time", callingTime(round), step("call_time")),
          ),
        button("Set the clock", () => setClock(desk, pod)),
      ]
    : actionButton("Start the clock", step("start_clock"), main);
  const isUnstarted = !clock && playing === round.tables.length;
  const seating = [
    isUnstarted &&
      round.missed.length > 0 &&
      tournament.settings.format === "swiss" &&
      actionButton("Seat latecomers", step("seat_latecomers")),
    !clock &&
      asking(
        "Pair again",
        "pair_again",
        "Every table with no moves or result is drawn again. Print the sheet again afterwards.",
      ),
    round.stage === "swiss" && button("Swap players", () => swap(desk, round)),
    playing === round.tables.length &&
      asking("Unpair", "unpair_round", "The round's pairings are taken back."),
  ];
  const print = url(`/tournaments/${tournament.id}/print`, { round: round.round });
  return [
    h(
      "div",
      { class: "row" },
      next && actionButton(next, step("pair_round"), main),
      isCurrent && playing > 0 && [timing, mayPair && seating],
      link(print, "Print", "button"),
    ),
    desk.isRunHere && playing > 0 && h("small", {}, "Choose the winner's name to enter a result."),
  ];
}

/**
 * What calling time will do.
 * @param {Round} round
 */
function callingTime({ tables }) {
  const later = tables.filter((table) => !table.result && !table.overtime && isInExtraTime(table));
  if (later.length === 0) return "Every table still playing begins its extra turns.";
  const names = later.map((it) => `table ${it.table} (+${it.extension_minutes} min)`).join(", ");
  return `The tables still playing begin their extra turns, except ${names}. Call time there when the extra time has run out.`;
}

/**
 * @param {Desk} desk
 * @param {number} pod
 */
function setClock(desk, pod) {
  const minutes = numberBox(1, 600, desk.tournament.settings.round_minutes);
  const submit = () => desk.act({ type: "start_clock", pod, minutes: numberIn(minutes) });
  formSheet("Set the clock", "Start it again", submit, field("Minutes from now", minutes));
}

/**
 * @param {Desk} desk
 * @param {Round} round
 */
function swap(desk, round) {
  const open = round.tables.filter((table) => !table.result).map((table) => table.seats);
  /** @type {[number, string][]} */
  const options = [...open.flat(), ...round.byes].map((who) => [who.entrant, who.name]);
  const controls = [select(options), select(options, options.at(-1)?.[0])];
  const submit = () => {
    const [one, other] = controls.map((control) => Number(control.value));
    const isMoved = (/** @type {number} */ id) => id === one || id === other;
    const swapped = (/** @type {{entrant: number}} */ { entrant }) =>
      isMoved(entrant) ? one + other - entrant : entrant;
    const tables = open.map((seats) => seats.map(swapped)).filter((ids) => ids.some(isMoved));
    const byes = round.byes.map(swapped).filter(isMoved);
    return desk.actAsShown({ type: "seat", round: round.round, tables, byes });
  };
  formSheet(
    "Swap players",
    "Swap",
    submit,
    field("Player", controls[0]),
    field("With", controls[1]),
  );
}

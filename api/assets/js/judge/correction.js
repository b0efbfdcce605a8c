// The three corrections of the record: striking plays, replacing them, and inserting a missed one.

import { all } from "../core/api.js";
import { h } from "../core/dom.js";
import { actionButton, empty, field, select, sheet } from "../core/parts.js";
import { withNames } from "../core/words.js";
import { askForPlays } from "../mend/whole-plays.js";
import { actionsOf } from "./dispute.js";
import { previewSheet } from "./preview.js";

/** @import { Body, MatchEvent } from "../core/types.js" */
/** @typedef {import("./preview.js").Bench} Bench */
/** @typedef {{seq: number, to?: number}} Range The first and the last of the plays concerned. */

const JUDGES_ORDER = /^(repaired|penalty_enforced|penalty_lifted|score_restated|result_amended)$/;
const NOT_A_PLAY = /^(gap_noted|secrets_released)$/;

/**
 * The first event of each play that a correction can drop, newest first.
 * @param {MatchEvent[]} events
 */
const playsOf = (events) =>
  actionsOf(events).filter(({ type }) => !JUDGES_ORDER.test(type) && !NOT_A_PLAY.test(type));

/**
 * The buttons that correct the disputed plays, if any of those is still on the table.
 * @param {Bench} bench
 * @param {{from: number, to: number}} dispute
 */
export function disputeCorrections(bench, { from, to }) {
  const start = bench.events[from - 1]?.action_seq;
  const plays = playsOf(bench.events).filter(({ seq }) => start <= seq && seq <= to);
  if (plays.length === 0) return null;
  return corrections(bench, () => ({ seq: plays[plays.length - 1].seq, to: plays[0].seq }));
}

/** @param {Bench} bench */
export async function askWhatIsWrong(bench) {
  const whole = (await all(`/v1/matches/${bench.match.id}/scoresheet`)).toReversed();
  /** @type {[number, string][]} */
  const plays = whole.map(({ seq, name }) => [
    seq,
    `${seq}: ${bench.events[seq - 1]?.text ?? withNames(bench.match, name)}`,
  ]);
  const [from, to] = [select(plays), select([["", "Only that play"], ...plays])];
  const range = () => {
    const ends = [from.value, to.value || from.value].map(Number);
    return { seq: Math.min(...ends), to: whole.find(({ seq }) => seq === Math.max(...ends))?.to };
  };
  sheet("Correct a play", (close) =>
    plays.length === 0
      ? empty("Nothing has been played.")
      : h(
          "div",
          { class: "stack" },
          field("The play", from),
          field("Up to", to),
          h("div", { class: "row" }, corrections(bench, range, close)),
        ),
  );
}

/**
 * @param {Bench} bench
 * @param {() => Range} range
 * @param {() => void} [started]
 */
export function corrections(bench, range, started) {
  const offer = (/** @type {string} */ label, /** @type {() => unknown} */ start) =>
    actionButton(label, async () => {
      await start();
      started?.();
    });
  return [
    offer("It was a typing error", () => strike(bench, range())),
    offer("Something else was played", () => enterPlays(bench, "replace", range())),
    offer("A play before it is missing", () => enterPlays(bench, "insert", { seq: range().seq })),
  ];
}

/**
 * The open dispute on screen, if this range takes in all of its plays.
 * @param {Bench} bench
 * @param {Range & {type?: string}} range
 */
function settled({ file, events }, { type, seq, to = seq }) {
  if (!file?.dispute.open) return undefined;
  const [first, last] = [file.dispute.from, file.dispute.to].map((at) => events[at - 1].action_seq);
  const covers = type === "insert" ? seq === first : seq <= first && last <= to;
  return covers ? file.dispute.seq : undefined;
}

/**
 * @param {Bench} bench
 * @param {Range} range
 */
function strike(bench, range) {
  const reason = h("input", { maxlength: 2000 });
  const body = () => ({
    type: /** @type {const} */ ("undo"),
    ...range,
    reason: reason.value.trim() || undefined,
  });
  const isOne = playsOf(bench.events).every(({ seq }) => seq <= range.seq || seq > (range.to ?? 0));
  const confirm = isOne ? "Strike the entry" : "Strike the entries";
  previewSheet(
    bench,
    { title: "Typing error", confirm, route: "corrections", settles: settled(bench, range), body },
    h("p", {}, "For what was entered but never happened at the table. The later plays are kept."),
    field("Reason", reason),
  );
}

/**
 * Asks what was played, with the choices that the scorekeeper had just before the range.
 * @param {Bench} bench
 * @param {"replace" | "insert"} type
 * @param {Range} range
 */
function enterPlays(bench, type, range) {
  return askForPlays(bench.match, range.seq, (actions, ...plays) =>
    confirmPlays(bench, { type, ...range, actions }, plays),
  );
}

/**
 * @param {Bench} bench
 * @param {Range & {type: "replace" | "insert", actions: Body<"AnyAction">[]}} correction
 * @param {import("../core/dom.js").Child[]} plays
 */
function confirmPlays(bench, correction, ...plays) {
  const reason = h("input", { maxlength: 2000 });
  const onViolation = select([
    ["", "Refuse it"],
    ["flag", "Record it anyway, under a flag"],
  ]);
  const body = () => ({
    ...correction,
    reason: reason.value.trim() || undefined,
    on_violation: onViolation.value || undefined,
  });
  const { type, seq } = correction;
  const first = bench.events.find((event) => event.seq === seq)?.text.replace(/\.$/, "");
  const place = `${type === "insert" ? "Before" : "In place of"} ${first ? `“${first}”` : `event ${seq}`}`;
  previewSheet(
    bench,
    {
      title: "Correction",
      confirm: "Correct the record",
      route: "corrections",
      settles: settled(bench, correction),
      body,
    },
    h("p", {}, `${place}:`),
    plays,
    field("If a new play breaks a rule", onViolation),
    field("Reason", reason),
  );
}

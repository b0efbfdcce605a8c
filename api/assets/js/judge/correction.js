// The three corrections of the record: striking plays, replacing them, and inserting a missed one.

import { get } from "../core/api.js";
import { h } from "../core/dom.js";
import { actionButton, button, empty, field, select, sheet } from "../core/parts.js";
import { withNames } from "../core/words.js";
import { choiceButtons, offerOthers } from "../score/choices.js";
import { loadSchemas } from "../score/schema-form.js";
import { actionsOf } from "./dispute.js";
import { previewSheet } from "./preview.js";

/** @import { Body, MatchEvent } from "../core/types.js" */
/** @typedef {import("./preview.js").Bench} Bench */
/** @typedef {import("../score/entry.js").Record} Record */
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
export function askWhatIsWrong(bench) {
  /** @type {[number, string][]} */
  const plays = playsOf(bench.events).map(({ seq, text }) => [seq, `${seq}: ${text}`]);
  const [from, to] = [select(plays), select([["", "Only that play"], ...plays])];
  const range = () => {
    const ends = [from.value, to.value || from.value].map(Number);
    return { seq: Math.min(...ends), to: Math.max(...ends) };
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
function corrections(bench, range, started) {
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
  const confirm = range.seq === range.to ? "Strike the entry" : "Strike the entries";
  previewSheet(
    bench,
    { title: "Typing error", confirm, route: "corrections", body },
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
async function enterPlays(bench, type, range) {
  const [schemas, match] = await Promise.all([
    loadSchemas(),
    get(`/v1/matches/${bench.match.id}`, { at: range.seq - 1 }),
  ]);
  const seat = match.prompt.choices.find((choice) => choice.seat !== null)?.seat;
  const context = { schemas, match, seat };
  /** @type {Body<"AnyAction">[]} */
  const actions = [];
  const labels = h("ol", { class: "sentences", "aria-label": "The plays to enter" });
  /** @type {Record} */
  const record = (action, label) => {
    // The prompt and the forms make actions at run time, and the server checks them.
    actions.push(/** @type {Body<"AnyAction">} */ (action));
    labels.append(h("li", {}, label));
    if (actions.length > 1) return;
    const another = button("Add another play", () => askForPlay(context, record));
    confirmPlays(bench, { type, ...range, actions }, labels, h("div", { class: "row" }, another));
  };
  askForPlay(context, record);
}

/**
 * @param {import("../score/schema-form.js").Context} context
 * @param {Record} record
 */
function askForPlay(context, record) {
  const { match } = context;
  sheet("What was played?", (close) => {
    const others = () => {
      close();
      offerOthers(context, [], record);
    };
    return h(
      "div",
      { class: "stack" },
      h("p", {}, `After event ${match.seq}: ${withNames(match, match.prompt.text)}`),
      choiceButtons(context, match.prompt.choices, record, close),
      h("div", { class: "row" }, button("Something else", others)),
    );
  });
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
  const { type, seq, to } = correction;
  const wrong = seq === to ? `the play at event ${seq}` : `the plays at events ${seq} to ${to}`;
  const place = type === "insert" ? `Before event ${seq}` : `In place of ${wrong}`;
  previewSheet(
    bench,
    { title: "Correction", confirm: "Correct the record", route: "corrections", body },
    h("p", {}, `${place}:`),
    plays,
    field("If a new play breaks a rule", onViolation),
    field("Reason", reason),
  );
}

// Opening a dispute.

import { newKey, send } from "../core/api.js";
import { h } from "../core/dom.js";
import { field, formSheet, select } from "../core/parts.js";

/** @import { Dispute, MatchEvent } from "../core/types.js" */
/** @typedef {import("./preview.js").Bench} Bench */

/**
 * The first event of each play that has not been undone, newest first.
 * @param {MatchEvent[]} events
 */
export function actionsOf(events) {
  const isRemark =
    /^(dispute_opened|ruled|appealed|reviewed|corrected|rewound|result_confirmed|take_back_\w+)$/;
  return events
    .filter(({ seq, action_seq: first, undone }) => seq > 1 && seq === first && !undone)
    .filter(({ type }) => !isRemark.test(type))
    .toReversed();
}

/** @param {Dispute} dispute */
export function disputeStatus({ open, ruling }) {
  if (open) return "Waiting for a judge";
  return ruling ? `Settled by the ruling at event ${ruling}` : "Closed: its plays were taken back";
}

/**
 * @param {Bench} bench
 * @param {{from: number, to?: number, reason?: string}} body
 * @param {string} [key]
 */
export async function openDispute({ match, show }, body, key) {
  await show((await send("POST", `/v1/matches/${match.id}/disputes`, body, key)).id);
}

/** @param {Bench} bench */
export function askWhatIsDisputed(bench) {
  /** @type {[number, string][]} */
  const plays = actionsOf(bench.events).map(({ seq, text }) => [seq, `${seq}: ${text}`]);
  const from = select(plays.length > 0 ? plays : [[1, "The match"]]);
  const to = select([["", "Only that play"], ...plays]);
  const [reason, key] = [h("input", { maxlength: 2000 }), newKey()];
  const submit = () => {
    const ends = [from.value, to.value || from.value].map(Number);
    const last = bench.events.findLast((event) => event.action_seq === Math.max(...ends));
    const range = { from: Math.min(...ends), to: last?.seq };
    return openDispute(bench, { ...range, reason: reason.value.trim() || undefined }, key);
  };
  formSheet(
    "Dispute",
    "Open the dispute",
    submit,
    field("The play", from),
    field("Up to", to),
    field("What is the question?", reason),
  );
}

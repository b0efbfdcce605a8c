// The latest of the match's log.

import { h } from "../core/dom.js";
import { eventLine, isRoutine } from "../table/log.js";

/** @import { Desk } from "./desk.js" */

/** @param {Desk} desk */
export function story({ match, events }) {
  const shown = events.filter((event) => event.seq === match.seq || !isRoutine(match, event));
  const lines = shown.toReversed().map((event) => eventLine(match, event));
  return h("ol", { class: "log" }, lines);
}

/**
 * What waits for the scorekeeper's answer.
 * @type {(desk: Desk) => import("../core/dom.js").Child}
 */
export const requests = () => null;

/**
 * What Undo takes back.
 * @param {Desk} desk
 * @param {number[]} skipped The plays that queued undos name.
 * @returns {{label: string, seq: number, to?: number} | null}
 */
export function lastPlay({ events }, skipped) {
  const event = events.findLast(
    ({ seq, action_seq, undone, type }) =>
      seq === action_seq &&
      seq > 1 &&
      !undone &&
      type !== "corrected" &&
      type !== "rewound" &&
      !skipped.includes(seq),
  );
  return event ? { label: event.text, seq: event.seq } : null;
}

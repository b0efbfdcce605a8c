// What Undo takes back: the last entry that is still on its way, or else the last recorded play.

import { mayInMatch } from "../core/session.js";
import { lastPlay } from "./story.js";

const PLAYS = ["actions", "notation", "resyncs"];

/**
 * @param {import("./desk.js").Desk} desk
 * @param {import("./outbox.js").Outbox} outbox
 * @returns {{label: string, undo: () => void} | null}
 */
export function undoable(desk, outbox) {
  const { entries } = outbox;
  const isUndone = (/** @type {string} */ key) => entries.some(({ undoes }) => undoes === key);
  const last = entries.findLast(({ key, body }) => body?.type !== "undo" && !isUndone(key));
  const isStaff = mayInMatch("scorer", desk.match);
  /** @type {(label: string, target: object, undoes?: string) => void} */
  const queue = (label, target, undoes) => {
    const body = { type: "undo", ...target };
    outbox.add({ label: `Undo: ${label}`, route: "corrections", body, undoes });
  };
  if (last) {
    const mayUndo = isStaff && PLAYS.includes(last.route);
    const undo = () => {
      // It may have been sent since the button was drawn.
      const now = outbox.entries.find(({ key }) => key === last.key);
      if (now && !now.sentBy) outbox.drop(now);
      else if (now && mayUndo) queue(last.label, {}, last.key);
      else if (mayUndo && outbox.latest?.entry.key === last.key)
        queue(last.label, { seq: outbox.latest.seq, to: outbox.latest.to });
    };
    return mayUndo || !last.sentBy ? { label: last.label, undo } : null;
  }
  const skipped = entries.flatMap(({ body }) => body?.seq ?? []);
  const play = isStaff ? (lastPlay(desk, skipped) ?? justArrived(desk, outbox, skipped)) : null;
  return (
    play && { label: play.label, undo: () => queue(play.label, { seq: play.seq, to: play.to }) }
  );
}

/**
 * The play that this page has just sent, for the moment before the server's list has it.
 * @param {import("./desk.js").Desk} desk
 * @param {import("./outbox.js").Outbox} outbox
 * @param {number[]} skipped
 */
function justArrived({ match }, { latest }, skipped) {
  if (latest?.end !== match.seq || skipped.includes(latest.seq)) return null;
  const { entry, seq, to } = latest;
  return PLAYS.includes(entry.route) && !entry.answers ? { label: entry.label, seq, to } : null;
}

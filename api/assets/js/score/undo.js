// What Undo takes back: the last entry that is still on its way, or else the last recorded play.

import { mayInMatch } from "../core/session.js";
import { lastPlay } from "./story.js";

/**
 * @param {import("./desk.js").Desk} desk
 * @param {import("./outbox.js").Outbox} outbox
 * @returns {{label: string, undo: () => void} | null}
 */
export function undoable(desk, outbox) {
  const { entries } = outbox;
  const isUndone = (/** @type {string} */ key) => entries.some(({ undoes }) => undoes === key);
  const last = entries.findLast(({ key, body }) => body?.type !== "undo" && !isUndone(key));
  if (last && !last.sentBy) return { label: last.label, undo: () => outbox.drop(last) };
  if (!mayInMatch("scorer", desk.match)) return null;

  /** @type {(label: string, target: object, undoes?: string) => ReturnType<typeof undoable>} */
  const queued = (label, target, undoes) => {
    const body = { type: "undo", ...target };
    const entry = { label: `Undo: ${label}`, route: "corrections", body, undoes };
    return { label, undo: () => outbox.add(entry) };
  };
  if (last) {
    const isPlay = ["actions", "notation", "resyncs"].includes(last.route);
    return isPlay ? queued(last.label, {}, last.key) : null;
  }
  const skipped = entries.flatMap(({ body }) => body?.seq ?? []);
  const play = lastPlay(desk, skipped);
  return play && queued(play.label, { seq: play.seq, to: play.to });
}

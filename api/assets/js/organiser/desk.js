// What the parts of the organiser's page share.

import { newKey, send } from "../core/api.js";
import { h } from "../core/dom.js";
import { formSheet } from "../core/parts.js";
import { may } from "../core/session.js";

/** @import { Body, Grant, Tournament } from "../core/types.js" */
/** @typedef {ReturnType<typeof deskOf>} Desk */

/**
 * The idempotency key of each request that has not yet succeeded, by its body. A retry after a lost
 * reply reuses the key, so the server applies it only once.
 * @type {Map<string, string>}
 */
const unanswered = new Map();

/**
 * @param {Tournament} tournament
 * @param {() => Promise<void>} refresh
 */
export function deskOf(tournament, refresh) {
  const path = /** @type {const} */ (`/v1/tournaments/${tournament.id}`);
  const post = async (/** @type {Body<"NewTournamentActions">} */ body) => {
    const text = JSON.stringify(body);
    const key = unanswered.get(text) ?? newKey();
    unanswered.set(text, key);
    const answer = await send("POST", `${path}/actions`, body, key).finally(refresh);
    unanswered.delete(text);
    return answer;
  };
  return {
    tournament,
    path,
    refresh,
    /** False for a tournament imported from TOM, whose file decides the entrants and pairings. */
    isRunHere: tournament.settings.format !== "tom",
    may: (/** @type {Grant["role"]} */ role) => may(role, { tournament: tournament.id }),
    act: (/** @type {Body<"TournamentAction">[]} */ ...actions) => post({ actions }),
    /** Refused if someone at another desk has changed the tournament meanwhile. */
    actAsShown: (/** @type {Body<"TournamentAction">} */ action) =>
      post({ actions: [action], expected_seq: tournament.seq }),
  };
}

/**
 * Asks before a step that is hard to take back.
 * @param {string} label
 * @param {string} consequence
 * @param {() => unknown} act
 */
export function confirmFirst(label, consequence, act) {
  formSheet(label, label, act, h("p", {}, consequence));
}

/**
 * @param {number} min
 * @param {number} max
 * @param {number | null} [value]
 */
export const numberBox = (min, max, value) => h("input", { type: "number", min, max, value });

/** @param {{value: string}} control */
export const numberIn = ({ value }) => (value === "" ? undefined : Number(value));

/** @type {[string, string][]} */
export const VISIBILITIES = [
  ["after_event", "After the event"],
  ["live", "Live"],
  ["delayed", "After 15 minutes"],
  ["never", "Never"],
];

/** @type {[number, string][]} */
export const LENGTHS = [
  [1, "One game"],
  [3, "Best of three"],
  [5, "Best of five"],
];

import { send } from "../core/api.js";
import { actionButton, badge } from "../core/parts.js";
import { may } from "../core/session.js";
import { dotted, timeOfDay, words } from "../core/words.js";
import { loadAttention } from "../organiser/attention.js";

/** @import { Call } from "../core/types.js" */

/** @type {Record<string, import("../core/parts.js").Tone>} */
const TONES = { dispute: "info", flag: "bad", appeal: "warn" };

/**
 * A dispute, flag or appeal, for `itemList`.
 * @param {Call} call
 * @param {import("../core/dom.js").Child} [where]
 */
export function callItem({ type, at, from, to, codes, reason }, where) {
  const events = from === to ? `Event ${from}` : `Events ${from} to ${to}`;
  const about = dotted(reason, ...codes.map(ruleName));
  return {
    title: [badge(words(type), TONES[type]), " ", where ?? about],
    details: dotted(Boolean(where) && about, events, timeOfDay(at)),
  };
}

/**
 * `pokemon.supporter.once_per_turn` reads "Supporter: once per turn".
 * @param {string} code
 */
const ruleName = (code) => words(code.split(".").slice(1).join(": "));

/**
 * Leaves out each flag that a dispute covers, since the ruling on the dispute settles it too.
 * @param {Call[]} calls
 */
export function withoutDisputedFlags(calls) {
  const disputes = calls.filter((call) => call.type === "dispute");
  return calls.filter(
    ({ type, match, seq }) =>
      type !== "flag" ||
      !disputes.some((it) => it.match === match && it.from <= seq && seq <= it.to),
  );
}

/**
 * The calls that this match's players have made from their own pages, for `itemList`.
 * @param {{id: string, tournament: string | null}} match
 * @param {() => unknown} answered
 */
export async function playersCalls({ id, tournament }, answered) {
  if (!tournament || !may("judge", { tournament })) return [];
  const { calls } = await loadAttention(tournament);
  return calls
    .filter(({ match }) => match === id)
    .map(({ id: call, by, at }) => ({
      title: [badge("Call", "bad"), ` ${by.name} called a judge`],
      details: timeOfDay(at),
      actions: actionButton("Answered", () =>
        send("DELETE", `/v1/tournaments/${tournament}/calls/${call}`).finally(answered),
      ),
    }));
}

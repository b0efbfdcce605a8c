import { badge } from "../core/parts.js";
import { dotted, timeOfDay, words } from "../core/words.js";

/** @type {Record<string, import("../core/parts.js").Tone>} */
const TONES = { dispute: "info", flag: "bad", appeal: "warn" };

/**
 * A dispute, flag or appeal, for `itemList`.
 * @param {import("../core/types.js").Json} call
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
 * A ruling on a dispute also settles the flags on its events, so they are one call.
 * @param {import("../core/types.js").Json[]} calls
 */
export function withoutDisputedFlags(calls) {
  const disputes = calls.filter((call) => call.type === "dispute");
  return calls.filter(
    ({ type, match, seq }) =>
      type !== "flag" ||
      !disputes.some((it) => it.match === match && it.from <= seq && seq <= it.to),
  );
}

// A value of any game's table, in words.

import { seatName } from "../core/words.js";

/** @import { Match } from "../core/types.js" */

/** The fields of a table that hold a seat's number. */
const SEAT_FIELD = /(^|\.)(seat|current|first|dark|holder|owner|controller)$/;

/**
 * @param {Match} match
 * @param {string} path
 * @param {unknown} given
 */
export function valueAt(match, path, given) {
  const isSeat = typeof given === "number" && SEAT_FIELD.test(path);
  return isSeat ? seatName(match, given) : value(match, given);
}

/**
 * @param {Match} match
 * @param {any} given
 * @returns {string}
 */
function value(match, given) {
  if (given === null) return "none";
  if (typeof given === "boolean") return given ? "yes" : "no";
  if (Array.isArray(given)) return given.map((one) => value(match, one)).join(", ") || "none";
  if (typeof given !== "object")
    return match.cards[given]?.name ?? String(given).replaceAll("_", " ");
  const parts = Object.entries(given).map(([key, one]) => `${key} ${valueAt(match, key, one)}`);
  return given.name ?? parts.join(", ");
}

// What the parts of a player's page share.

import { Problem, newKey, send } from "../core/api.js";

/** @import { Body, Schema } from "../core/types.js" */
/** @typedef {ReturnType<typeof ownOf>} Own */
/** @typedef {Schema<"OwnTable">} OwnTable */

/**
 * The last request, if its answer was lost. Only an immediate retry reuses its key, since after
 * anything else the same request means something new.
 * @type {{text: string, key: string} | null}
 */
let unanswered = null;

/**
 * @param {string} id
 * @param {Omit<Schema<"OwnEntry">, "now">} entry
 * @param {() => Promise<void>} refresh
 */
export function ownOf(id, entry, refresh) {
  const act = async (/** @type {Body<"EntrantAction">} */ action) => {
    const text = JSON.stringify(action);
    const key = unanswered?.text === text ? unanswered.key : newKey();
    unanswered = null;
    try {
      await send("POST", `/v1/tournaments/${id}/me/actions`, action, key);
    } catch (error) {
      if (error instanceof Problem && error.isTransient) unanswered = { text, key };
      throw error;
    } finally {
      await refresh();
    }
  };
  return { ...entry, id, act };
}

/** @param {string[]} names */
export const together = (names) => new Intl.ListFormat("en-GB").format(names);

/** @param {number} place */
export function ordinal(place) {
  /** @type {Record<string, string>} */
  const endings = { one: "st", two: "nd", few: "rd", other: "th" };
  return `${place}${endings[new Intl.PluralRules("en", { type: "ordinal" }).select(place)]}`;
}

// The texts of the match's cards. They are fetched ahead and saved, so that the page knows at once
// whether a card's text is unread, and can show it without the server.

import { Problem, get } from "../core/api.js";
import { recall, remember } from "../core/session.js";
import { cardName } from "../table/pieces.js";

/** @import { Json, Match, Schema } from "../core/types.js" */

/** @type {Map<string, Schema<"CardText">[] | null>} Null for a card that could not be looked up. */
const known = new Map();
/** @type {Map<string, Promise<void>>} */
const lookups = new Map();

/** @param {Match} match */
const shelf = (match) => `kept.texts.${match.id}`;

/**
 * A card's texts. Null if they cannot be had, and undefined until they have been looked up.
 * @param {Match} match
 * @param {string} id
 * @returns {Schema<"CardText">[] | null | undefined}
 */
export function textsOf(match, id) {
  const saved = !known.has(id) && recall(shelf(match))?.[id];
  if (saved) known.set(id, saved);
  return known.get(id);
}

/**
 * @param {Match} match
 * @param {string} id
 */
export function lookUp(match, id) {
  if (!lookups.has(id)) lookups.set(id, fetchTexts(match, id));
  return lookups.get(id);
}

/**
 * @param {Match} match
 * @param {string} id
 */
async function fetchTexts(match, id) {
  const name = cardName(match, id);
  try {
    const query = { name, catalogue: match.catalogue, limit: 1000 };
    const { items } = await get(`/v1/rulesets/${match.ruleset}/cards`, query);
    const exact = items.filter((card) => card.id === id);
    const printings = exact.length > 0 ? exact : items.filter((card) => card.name === name);
    const texts = printings.flatMap((card) => card.texts ?? []);
    const distinct = [...new Map(texts.map((one) => [one.text, one])).values()];
    known.set(id, printings.length > 0 ? distinct : null);
    if (printings.length > 0) remember(shelf(match), { ...recall(shelf(match)), [id]: distinct });
  } catch (error) {
    if (!(error instanceof Problem)) throw error;
    known.set(id, null);
    lookups.delete(id);
  }
}

/**
 * Looks up the cards met so far, one at a time so that no entry has to wait behind them.
 * @param {Match} match
 */
export async function readAhead(match) {
  if (match.status !== "open") return remember(shelf(match), null);
  for (const id of Object.keys(match.cards))
    if (navigator.onLine && textsOf(match, id) === undefined) await lookUp(match, id);
}

/**
 * Whether playing this card may do something that the server does not work out by itself.
 * @param {Match} match
 * @param {string} id
 */
export function isUnread(match, id) {
  const isReading = "card_text" in match.options && match.options.card_text === "read";
  const own = textsOf(match, id)?.filter(({ name }) => name === cardName(match, id));
  return own?.some(({ reading }) => !isReading || reading === null) ?? true;
}

/**
 * The effects that were last entered for a play.
 * @param {Match} match
 * @param {string} play
 * @returns {Json[] | undefined}
 */
export const lastEffects = (match, play) => recall(`kept.effects.${match.id}`)?.[play];

/**
 * @param {Match} match
 * @param {string} play
 * @param {Json[] | undefined} effects
 */
export function keepEffects(match, play, effects) {
  const name = `kept.effects.${match.id}`;
  remember(name, { ...recall(name), [play]: effects });
}

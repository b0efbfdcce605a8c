// Sorts a prompt's choices into what the tray shows: cards, other plays, or one open question.

import { grant } from "../core/session.js";
import { askedOf, begin, isSame } from "./draft.js";

/** @import { Choice, Schema } from "../core/types.js" */

/**
 * Those that this token may enter.
 * @param {Choice[]} choices
 */
export function ownChoices(choices) {
  const held = grant();
  return held?.role === "seat" ? choices.filter(({ seat }) => seat === held.seat) : choices;
}

/**
 * The same for one choice in two prompts.
 * @param {Choice} choice
 */
export const keyOf = ({ seat, label, action }) => JSON.stringify([seat, label, action]);

/**
 * Whether it does nothing but declare effects, which is rare enough to come last.
 * @param {Choice} choice
 */
export const isDeclaration = ({ inputs }) =>
  inputs.some(({ takes, optional }) => takes.type === "effects" && !optional);

/**
 * The cards that can be tapped to begin this choice. Null if it does not begin with a card.
 * @param {Choice} choice
 */
export function cardsOf(choice) {
  const takes = askedOf(begin(choice))?.takes;
  return takes?.type === "card" && !isDeclaration(choice) ? takes.suggestions : null;
}

/**
 * The seat whose cards the tray shows. There is none if two seats could play one.
 * @param {Choice[]} choices
 */
export function holderOf(choices) {
  const seats = new Set(choices.filter(cardsOf).map((choice) => choice.seat));
  return seats.size === 1 ? [...seats][0] : null;
}

/**
 * The draft to open without a tap, if the choices leave only one thing to ask.
 * @param {Pick<Schema<"Prompt">, "choices" | "continues">} prompt
 * @returns {import("./draft.js").Draft | undefined}
 */
export function openedBy({ choices, continues }) {
  const ways = choices.filter((choice) => !choice.declines && !isDeclaration(choice));
  const asking = continues ? ways.filter((choice) => choice.inputs.length > 0) : ways;
  const [first] = ways;
  // What the whole table does at once, such as passing, is likelier than any one seat's play.
  if (!first || (first.seat === null && first.inputs.length === 0)) return undefined;
  const type = askedOf(begin(first))?.takes.type ?? "";
  const isOwed = ["die", "dice"].includes(type) || (continues && type === "one_of");
  const leads = isOwed && ways.filter(({ action }) => action.type === first.action.type).length < 2;
  if (!leads && asking.length !== 1) return undefined;
  const draft = begin(leads ? first : asking[0]);
  if (draft.open.length > 0) return draft;
  // Cards that need only be counted can be named for the tap that the answer costs anyway.
  const cards = continues && draft.choice.inputs.find(({ takes }) => takes.type === "cards");
  return cards ? { ...draft, open: [cards.field] } : undefined;
}

/**
 * The draft's choice as a newer prompt has it, if that still offers what was entered.
 * @param {import("./draft.js").Draft} draft
 * @param {Choice[]} choices
 */
export function sameChoice({ choice, values }, choices) {
  const allows = (/** @type {Choice} */ other) =>
    other.inputs.every(({ field, takes }) => {
      const value = values[field];
      if (value === undefined) return true;
      if (takes.type === "one_of") return takes.options.some((it) => isSame(it.value, value));
      return takes.type !== "card" || takes.suggestions.includes(value);
    });
  if (choices.some((other) => isSame(other, choice))) return choice;
  return choices.find((other) => keyOf(other) === keyOf(choice) && allows(other));
}

/**
 * The choice with only this card to begin it.
 * @param {Choice} choice
 * @param {string} card
 * @returns {Choice & {card: string}}
 */
export function withCard(choice, card) {
  const asked = askedOf(begin(choice));
  const inputs = choice.inputs.filter((input) => input !== asked);
  return { ...choice, action: { ...choice.action, [asked?.field ?? "card"]: card }, inputs, card };
}

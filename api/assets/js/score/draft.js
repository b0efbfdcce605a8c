// A choice on its way to becoming an action. A draft never changes: each tap makes a new one, which
// remembers the last for Back.

import { seatName, withNames, words } from "../core/words.js";
import { cardName } from "../table/pieces.js";

/** @import { Choice, Input, Json, Match, Schema } from "../core/types.js" */

/**
 * @typedef {object} Draft
 * @property {Choice & {card?: string}} choice It has a `card` if that was tapped before it.
 * @property {Json} values By field. An unfinished list is here too.
 * @property {string[]} open The fields still to be asked, in order.
 * @property {boolean} [isLoose] Its choice is not one of the prompt's.
 * @property {boolean} [isChecked] It is shown whole, and waits for Record.
 * @property {Draft} [previous]
 */

/** @param {unknown} a @param {unknown} b */
export const isSame = (a, b) => JSON.stringify(a) === JSON.stringify(b);

/** @param {Input} input */
export const isList = ({ takes }) => ["cards", "coins", "dice", "many_of"].includes(takes.type);

/**
 * The value of an input that can have no other. A card is never filled in, since its suggestions
 * are only what is likely.
 * @param {Input} input
 */
function onlyValue({ takes }) {
  if (takes.type === "one_of" && takes.options.length === 1) return takes.options[0].value;
  return takes.type === "number" && takes.min === takes.max ? takes.min : undefined;
}

/**
 * @param {Choice} choice
 * @returns {Draft}
 */
export function begin(choice) {
  const needed = choice.inputs.filter((input) => !input.optional && input.takes.type !== "effects");
  const settled = needed.filter((input) => onlyValue(input) !== undefined);
  return {
    choice,
    values: Object.fromEntries(settled.map((input) => [input.field, onlyValue(input)])),
    open: needed.filter((input) => !settled.includes(input)).map((input) => input.field),
  };
}

/** @param {Draft} draft */
export const askedOf = ({ choice, open }) => choice.inputs.find(({ field }) => field === open[0]);

/**
 * Sets the value of the input that is being asked. A list stays open until it is full or done.
 * @param {Draft} draft
 * @param {any} value
 * @returns {Draft}
 */
export function give(draft, value, isDone = false) {
  const input = /** @type {Input} */ (askedOf(draft));
  const hasRoom = isList(input) && "max" in input.takes && value.length < input.takes.max;
  const isEmpty = input.optional && value?.length === 0;
  const values = { ...draft.values, [input.field]: isEmpty ? undefined : value };
  const open = hasRoom && !isDone ? draft.open : draft.open.slice(1);
  return { ...draft, values, open, previous: draft };
}

/**
 * Gives one option: the value itself, or one more item of a list.
 * @param {Draft} draft
 * @param {unknown} option
 */
export function pick(draft, option) {
  const input = /** @type {Input} */ (askedOf(draft));
  return give(draft, isList(input) ? [...(draft.values[input.field] ?? []), option] : option);
}

/**
 * Asks an input afresh, before any other.
 * @param {Draft} draft
 * @param {string} field
 * @returns {Draft}
 */
export function reopen(draft, field) {
  const values = { ...draft.values, [field]: undefined };
  return { ...draft, values, open: [...new Set([field, ...draft.open])], previous: draft };
}

/**
 * @param {Pick<Draft, "choice" | "values">} draft
 * @returns {Json}
 */
export const actionOf = ({ choice, values }) =>
  JSON.parse(JSON.stringify({ ...choice.action, ...values }));

/**
 * The card that the draft plays, if it has one yet.
 * @param {Draft} draft
 * @returns {string | undefined}
 */
export function cardOf({ choice, values }) {
  const input = choice.inputs.find(({ takes, optional }) => takes.type === "card" && !optional);
  return choice.card ?? (input && values[input.field]);
}

/**
 * The question that the server expects after this draft, if it has forecast one.
 * @param {Draft} draft
 * @returns {Schema<"Prompt"> | undefined}
 */
export function sequelOf({ choice, values }) {
  const agrees = (/** @type {[string, unknown]} */ [field, given]) => {
    const type = choice.inputs.find((input) => input.field === field)?.takes.type ?? "";
    const isCounted = ["cards", "many_of", "dice"].includes(type);
    return isSame(given, isCounted ? (values[field]?.length ?? 0) : values[field]);
  };
  return choice.then?.find(({ given }) => Object.entries(given).every(agrees))?.prompt;
}

/**
 * An input's value in words, which is empty if it has none.
 * @param {Match} match
 * @param {Input} input
 * @param {any} value
 */
export function valueText(match, { takes }, value) {
  const one = (/** @type {any} */ item) => {
    if ("suggestions" in takes) return cardName(match, item);
    if (takes.type === "effects") return words(item.type).toLowerCase();
    const option = "options" in takes && takes.options.find((it) => isSame(it.value, item));
    return option ? withNames(match, option.label) : String(item);
  };
  return [value ?? []].flat().map(one).join(", ");
}

/**
 * The play so far, in words.
 * @param {Match} match
 * @param {Draft} draft
 */
export function labelOf(match, { choice, values }) {
  const given = choice.inputs.map((input) => valueText(match, input, values[input.field]));
  const card = choice.card && cardName(match, choice.card);
  const play = [withNames(match, choice.label), card, ...given].filter(Boolean).join(" · ");
  return choice.seat === null ? play : `${seatName(match, choice.seat)}: ${play}`;
}

/**
 * The attack or ability that a choice names.
 * @param {Choice} choice
 */
export const nameOf = ({ action }) => ("name" in action ? action.name : undefined);

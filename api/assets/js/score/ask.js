// The tray while it asks for one input of a draft.

import { fill, h } from "../core/dom.js";
import { withNames, words } from "../core/words.js";
import { pictureOf } from "../table/games.js";
import { coin } from "../table/pieces.js";
import { cardSearch } from "./card-search.js";
import { dicePad } from "./dice.js";
import { give, isList, isSame, pick } from "./draft.js";
import { cardKey, grid, key } from "./keys.js";

/** @import { Child } from "../core/dom.js" */
/** @import { Input, Match } from "../core/types.js" */
/** @import { Draft } from "./draft.js" */
/** @import { Picker } from "./picker.js" */

const MOST_NUMBER_KEYS = 18;

/**
 * @param {Picker} picker
 * @param {Draft} draft
 * @param {Input} input
 * @returns {Pick<import("./keys.js").Face, "body" | "bar" | "lit">}
 */
export function ask(picker, draft, input) {
  const { match } = picker;
  const { field, takes } = input;
  /** @type {any[]} */
  const entered = isList(input) ? (draft.values[field] ?? []) : [];
  /** @type {Map<string, () => void>} */
  const lit = new Map();
  // These read the draft afresh, since a box that is being typed in outlives a redraw.
  const choose = (/** @type {unknown} */ value) => picker.change((now) => pick(now, value));
  const set = (/** @type {unknown} */ value, isDone = false) =>
    picker.change((now) => give(now, value, isDone));

  const optionsFor = (/** @type {unknown} */ value) => {
    const copies = entered.filter((other) => isSame(other, value)).length;
    const disabled = takes.type === "many_of" && copies > 0;
    const piece = pictureOf(match)?.pieceOf?.(match, draft.choice, input, value);
    if (piece && !disabled) lit.set(piece, () => choose(value));
    const repeats = isList(input) && JSON.stringify([picker.turn, field, value]);
    return { gives: { [field]: value }, piece, disabled, repeats, kind: copies > 0 && "chosen" };
  };
  const option = (/** @type {Child} */ label, /** @type {unknown} */ value) =>
    key(label, () => choose(value), optionsFor(value));

  /** @returns {Child} */
  const body = () => {
    switch (takes.type) {
      case "card":
      case "cards": {
        const ids = suggested(match, draft.choice.seat, takes.suggestions);
        const keys = ids.map((id) => cardKey(match, id, ids, () => choose(id), optionsFor(id)));
        const search = picker.kept(field, () => cardSearch(match, "Find a card", choose));
        const isListed = match.decks[draft.choice.seat ?? -1];
        return isListed ? [grid(keys, "cards"), search] : [search, grid(keys, "cards")];
      }
      case "one_of":
      case "many_of":
        return grid(
          takes.options.map(({ label, value }) => option(withNames(match, label), value)),
        );
      case "coin":
      case "coins":
        return grid(["heads", "tails"].map((side) => option(coinLabel(side), side)));
      case "die":
      case "dice": {
        const later = draft.choice.inputs.filter((other) => draft.open.indexOf(other.field) > 0);
        return dicePad(input, { entered, give: set, later });
      }
      case "number": {
        const length = takes.max - takes.min + 1;
        if (length > MOST_NUMBER_KEYS) return picker.kept(field, () => numberPad(takes, set));
        const numbers = Array.from({ length }, (_, index) => takes.min + index);
        const keys = numbers.map((number) => option(number, number));
        return grid(keys, "narrow");
      }
      default: {
        // An effect's source may have left play, so any name is taken. Usually it is still there.
        const pieces = field === "source" && pictureOf(match)?.pieces(match, match.table);
        const own = (pieces || []).filter(({ seat }) => seat === draft.choice.seat);
        const keys = own.map(({ label, value }) => option(label, value));
        return [grid(keys), picker.kept(field, () => nameBox(input.label, set))];
      }
    }
  };

  const least = isList(input) && "min" in takes ? takes.min : 0;
  const skip = takes.type === "cards" ? "Not named" : "Leave it out";
  const bar =
    input.optional && entered.length === 0
      ? key(skip, () => set(isList(input) ? [] : undefined, true), { kind: "primary done" })
      : isList(input) &&
        "max" in takes &&
        least < takes.max &&
        key("Done", () => set(entered, true), {
          kind: "primary done",
          disabled: entered.length < least,
        });
  return { body: body(), bar, lit };
}

/**
 * How much of a list has been entered, or nothing for another input.
 * @param {Draft} draft
 * @param {Input} input
 */
export function progress({ choice, values }, input) {
  const { takes, field } = input;
  if (!isList(input) || !("max" in takes) || takes.max === 1) return "";
  const { action } = choice;
  const isExact = takes.min === takes.max || ("count" in action && action.count === takes.max);
  return ` (${values[field]?.length ?? 0} of ${isExact ? "" : "up to "}${takes.max})`;
}

/**
 * The prompt's suggestions, or else the deck list. Without a list, the cards seen follow them.
 * @param {Match} match
 * @param {number | null} seat
 * @param {string[]} suggestions
 */
export function suggested(match, seat, suggestions) {
  const deck = match.decks[seat ?? -1];
  if (deck) return suggestions.length > 0 ? suggestions : Object.keys(deck);
  const seen = Object.keys(match.cards).filter((id) => !match.decks.some((list) => list?.[id]));
  return [...new Set([...suggestions, ...seen])];
}

/** @param {string} side */
const coinLabel = (side) => [h("span", { "aria-hidden": true }, coin(side)), words(side)];

/**
 * Digits to tap, so that a phone's keyboard need not cover the table.
 * @param {{min: number, max: number}} bounds
 * @param {(number: number) => void} done
 */
function numberPad({ min, max }, done) {
  let digits = "";
  const enter = key("Enter", () => done(Number(digits)), { kind: "primary", disabled: true });
  const write = (/** @type {string} */ text) => {
    digits = text;
    fill(enter, `Enter ${digits}`);
    enter.disabled = !(digits && Number(digits) >= min && Number(digits) <= max);
  };
  const keys = [..."1234567890", ...(min < 0 ? "-" : "")].map((digit) =>
    key(digit, () => write(digits + digit), { repeats: `digit ${digit}` }),
  );
  const clear = key("Clear", () => write(""));
  return h("div", { class: "number-pad" }, grid(keys, "narrow"), grid([clear, enter]));
}

/**
 * @param {string} label
 * @param {(name: string) => void} done
 */
function nameBox(label, done) {
  const box = h("input", { "aria-label": label, placeholder: label, autocomplete: "off" });
  const onsubmit = (/** @type {Event} */ event) => {
    event.preventDefault();
    if (box.value.trim()) done(box.value.trim());
  };
  return h("form", { class: "one-line", onsubmit }, box, h("button", {}, "Enter"));
}

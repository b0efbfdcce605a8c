// A control for each kind of input that a prompt asks for, made for tapping.

import { fill, h } from "../core/dom.js";
import { field } from "../core/parts.js";
import { withNames, words } from "../core/words.js";
import { pictureOf } from "../table/games.js";
import { cardName, coin, die } from "../table/pieces.js";
import { cardBox } from "./card-box.js";
import { effectsEditor } from "./schema-form.js";

/** @import { Input } from "../core/types.js" */
/** @typedef {import("../core/dom.js").Child} Child */
/** @typedef {import("./schema-form.js").Context} Context */
/** @typedef {{value: unknown, label: Child}} Option */
/** @typedef {import("./schema-form.js").Editor & {isSettled?: () => boolean}} Control `isSettled` says that no more can be entered. */

const MOST_NUMBER_BUTTONS = 13;

/**
 * @param {Context} context
 * @param {Input} input
 * @param {() => void} tapped
 * @returns {Control}
 */
export function control(context, input, tapped) {
  const { takes, label, optional } = input;
  const options = optionsOf(context, input);
  if (takes.type === "effects") return effectsEditor(context, label);
  if (options && "max" in takes && takes.type !== "number")
    return several(context, { ...input, takes }, options, tapped);
  if (options) return single(context, input, options, tapped);
  const isNumber = takes.type === "number";
  const box = h("input", {
    type: isNumber ? "number" : "text",
    min: isNumber ? takes.min : null,
    max: isNumber ? takes.max : null,
    required: !optional,
  });
  const value = () =>
    box.value.trim() === "" ? undefined : isNumber ? Number(box.value) : box.value.trim();
  return { element: field(label, box), value };
}

/**
 * The value of an input that has only one possible value, or else undefined.
 * @param {Input} input
 */
export function onlyValue({ takes }) {
  if (takes.type === "one_of" && takes.options.length === 1) return takes.options[0].value;
  return takes.type === "number" && takes.min === takes.max ? takes.min : undefined;
}

/**
 * @param {Context} context
 * @param {Input} input
 * @returns {Option[] | null}
 */
function optionsOf({ match, seat }, { field: name, takes }) {
  switch (takes.type) {
    case "name": {
      // The prompt accepts any name, because an effect's source may have left play. It is usually
      // still in play, so offer this seat's pieces as buttons.
      const pieces =
        name === "source" && match.table && pictureOf(match)?.pieces(match, match.table);
      return pieces ? pieces.filter((piece) => piece.seat === seat) : null;
    }
    case "card":
    case "cards": {
      const ids =
        takes.suggestions.length > 0
          ? takes.suggestions
          : Object.keys(match.decks[seat ?? -1] ?? {});
      return ids.map((value) => ({ value, label: cardName(match, value) }));
    }
    case "coin":
    case "coins":
      return ["heads", "tails"].map((value) => ({
        value,
        label: [h("span", { "aria-hidden": true }, coin(value)), words(value)],
      }));
    case "die":
    case "dice":
      return [...new Set(takes.faces)].map((value) => ({
        value,
        label: die(value),
      }));
    case "one_of":
    case "many_of":
      return takes.options.map((pick) => ({
        ...pick,
        label: withNames(match, pick.label),
      }));
    case "number": {
      const length = takes.max - takes.min + 1;
      return length > MOST_NUMBER_BUTTONS
        ? null
        : Array.from({ length }, (_, n) => ({ value: takes.min + n, label: takes.min + n }));
    }
    default:
      return null;
  }
}

/**
 * @param {Context} context
 * @param {Input} input
 * @param {Option[]} options
 * @param {() => void} tapped
 */
function single(context, input, options, tapped) {
  /** @type {unknown} */
  let chosen = input.optional ? undefined : onlyValue(input);
  const choose = (/** @type {unknown} */ value) => {
    chosen = value === chosen && input.optional ? undefined : value;
    buttons.forEach((button, index) =>
      button.setAttribute("aria-pressed", String(options[index].value === chosen)),
    );
    tapped();
  };
  const buttons = options.map(({ value, label }) =>
    h(
      "button",
      { type: "button", "aria-pressed": value === chosen, onclick: () => choose(value) },
      label,
    ),
  );
  const box = ["card", "name"].includes(input.takes.type) ? otherCard(context, options) : null;
  const element = h(
    "fieldset",
    {},
    h("legend", {}, input.label),
    h("div", { class: "chips" }, buttons),
    box?.element,
  );
  return { element, value: () => box?.value() ?? chosen, isSettled: () => chosen !== undefined };
}

/**
 * A control for a list. Tapping an option adds it to the end, and tapping an added one removes it.
 * @param {Context} context
 * @param {Input & {takes: {min: number, max: number}}} input
 * @param {Option[]} options
 * @param {() => void} tapped
 */
function several(context, { takes, label, optional }, options, tapped) {
  /** @type {Option[]} */
  const chosen = [];
  const [shown, legend] = [h("div", { class: "chips chosen" }), h("legend")];
  const draw = () => {
    const remove = (/** @type {number} */ index) => () => {
      chosen.splice(index, 1);
      draw();
    };
    fill(
      shown,
      chosen.map((one, index) =>
        h(
          "button",
          { type: "button", title: "Take back", onclick: remove(index) },
          copy(one.label),
        ),
      ),
    );
    fill(
      legend,
      `${label} (${chosen.length} of ${takes.min === takes.max ? "" : "up to "}${takes.max})`,
    );
    buttons.forEach((button, index) => {
      button.disabled =
        chosen.length >= takes.max || (takes.type === "many_of" && chosen.includes(options[index]));
    });
  };
  const add = (/** @type {Option} */ option) => {
    chosen.push(option);
    draw();
    tapped();
  };
  const buttons = options.map((option) =>
    h("button", { type: "button", onclick: () => add(option) }, option.label),
  );
  const box = takes.type === "cards" ? otherCard(context, options) : null;
  const addTyped = () => {
    const name = box?.value();
    if (box) box.input.value = "";
    if (name) add({ value: name, label: name });
  };
  const typing =
    box &&
    h(
      "div",
      { class: "row" },
      box.element,
      h("button", { type: "button", onclick: addTyped }, "Add"),
    );
  draw();
  const value = () => {
    const values = [...chosen.map((one) => one.value), box?.value()].filter(
      (one) => one !== undefined,
    );
    return values.length > 0 || !optional ? values : undefined;
  };
  const element = h("fieldset", {}, legend, h("div", { class: "chips" }, buttons), typing, shown);
  return { element, value, isSettled: () => chosen.length >= takes.max };
}

/**
 * @param {Context} context
 * @param {Option[]} options
 */
function otherCard({ match }, options) {
  const label = options.length > 0 ? "Another card" : "Card name";
  return cardBox(match, { placeholder: label, "aria-label": label });
}

/**
 * @param {Child} label
 * @returns {Child}
 */
function copy(label) {
  return Array.isArray(label)
    ? label.map(copy)
    : label instanceof Node
      ? label.cloneNode(true)
      : label;
}

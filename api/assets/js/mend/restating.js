// Controls that start from what the record has, and give only what was changed.

import { h } from "../core/dom.js";
import { button, field, select } from "../core/parts.js";
import { cardPicker } from "./cards.js";

/** @import { Json, Match } from "../core/types.js" */
/** @typedef {{element: HTMLElement, value: () => any, isChanged: () => boolean}} Control */
/** @typedef {Record<string, Control>} Controls By the action's field. */

/**
 * @param {HTMLElement} element
 * @param {() => unknown} value
 * @returns {Control}
 */
export function tracked(element, value) {
  const start = JSON.stringify(value());
  return { element, value, isChanged: () => JSON.stringify(value()) !== start };
}

/**
 * @param {string} label
 * @param {number | null | undefined} value
 */
export function number(label, value, step = 1) {
  const box = h("input", { type: "number", inputmode: "numeric", min: 0, step, value });
  return tracked(field(label, box), () => (box.value === "" ? undefined : Number(box.value)));
}

/**
 * @template {string | number} Value
 * @param {string} label
 * @param {[Value, string][]} options
 * @param {Value | null | undefined} value
 */
export function oneOf(label, options, value) {
  const isListed = options.some(([one]) => one === value);
  const menu = select(isListed ? options : [["", "—"], ...options], value);
  const chosen = () => options.find(([one]) => String(one) === menu.value)?.[0];
  return { ...tracked(field(label, menu), chosen), menu };
}

/**
 * @param {string} label
 * @param {boolean} checked
 */
export function flag(label, checked) {
  const box = h("input", { type: "checkbox", checked });
  return tracked(h("label", { class: "tick" }, box, label), () => box.checked);
}

/**
 * @param {string} label
 * @param {[string, string][]} options
 * @param {string[]} values
 */
export function someOf(label, options, values) {
  const flags = options.map(([value, name]) => flag(name, values.includes(value)));
  const boxes = h(
    "div",
    { class: "row" },
    flags.map((one) => one.element),
  );
  const value = () => options.filter((_, at) => flags[at].value()).map(([one]) => one);
  return tracked(h("fieldset", {}, h("legend", {}, label), boxes), value);
}

/**
 * @param {Match} match
 * @param {number} seat
 * @param {string} label
 * @param {string[]} initial
 * @param {{most?: number, offered?: string[], isOpen?: boolean}} [how]
 */
export function cards(match, seat, label, initial, how) {
  const { element, value } = cardPicker(match, { label, owner: () => seat, initial, ...how });
  return tracked(element, value);
}

/** @param {Controls} controls */
export const grid = (controls) =>
  h(
    "div",
    { class: "fields counts" },
    Object.values(controls).map((one) => one.element),
  );

/**
 * @param {Controls} controls
 * @returns {Json} The fields that were changed.
 */
export function changesOf(controls) {
  const changed = Object.entries(controls).filter(([, one]) => one.isChanged());
  const given = changed.map(([name, one]) => [name, one.value()]);
  return Object.fromEntries(given.filter(([, value]) => value !== undefined));
}

/** @param {Controls} controls */
export const isChanged = (controls) => Object.values(controls).some((one) => one.isChanged());

/**
 * A part of the table, which opens to be changed.
 * @param {import("../core/dom.js").Child} title
 * @param {import("../core/dom.js").Child} content
 */
export const fold = (title, content, open = false) =>
  h("details", { class: "fold", open }, h("summary", {}, title), content);

/**
 * The pieces that the record has, with a button for one that it lacks.
 * @template Piece
 * @template {{element: HTMLElement}} Row
 * @param {Piece[]} recorded
 * @param {(piece?: Piece) => Row} draw
 * @param {string} label
 */
export function pieces(recorded, draw, label) {
  const rows = recorded.map((piece) => draw(piece));
  const add = () => {
    const row = draw();
    rows.push(row);
    more.before(row.element);
  };
  const more = button(label, add);
  return {
    rows,
    element: h(
      "div",
      { class: "folds" },
      rows.map((row) => row.element),
      more,
    ),
  };
}

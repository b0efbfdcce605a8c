// The options of a ruleset, from its schema, for a new match.

import { h } from "../core/dom.js";
import { field, select } from "../core/parts.js";
import { schemaOf } from "../core/rulesets.js";
import { withNames, words } from "../core/words.js";
import { resolve } from "../score/schema-form.js";

/** @import { Json, Ruleset } from "../core/types.js" */
/** @typedef {{element: HTMLElement, value: () => unknown}} Option Its value is undefined when usual. */

/** Card text has a field of its own. Only imports and tournaments use the other two. */
const NOT_OFFERED = ["card_text", "consequences", "legality"];

/**
 * Each option starts at its default, and only those that were changed are given.
 * @param {Json} schemas
 * @param {Ruleset} ruleset
 */
export function rulesetOptions(schemas, ruleset) {
  const schema = schemaOf(schemas, ruleset.id, "Options") ?? {};
  return group(schemas, schema, ruleset.options, ruleset.max_seats);
}

/**
 * @param {Json} schemas
 * @param {Json} schema
 * @param {Json | null | undefined} defaults
 * @param {number} seats
 * @returns {{element: HTMLElement, value: () => Json | undefined}}
 */
function group(schemas, { properties = {} }, defaults, seats) {
  const names = Object.keys(properties).filter((name) => !NOT_OFFERED.includes(name));
  const options = names.map((name) =>
    option(schemas, properties[name], name, defaults?.[name], seats),
  );
  const value = () => {
    const given = names
      .map((name, at) => [name, options[at].value()])
      .filter(([, it]) => it !== undefined);
    return given.length > 0 ? Object.fromEntries(given) : undefined;
  };
  return {
    element: h(
      "div",
      { class: "stack" },
      options.map((one) => one.element),
    ),
    value,
  };
}

/**
 * @param {Json} schemas
 * @param {Json} given
 * @param {string} name
 * @param {any} usual
 * @param {number} seats
 * @returns {Option}
 */
function option(schemas, given, name, usual, seats) {
  const schema = resolve(schemas, given);
  const label = words(name);
  // The control shows the default, so the description need not.
  const about = schema.description?.replace(/\s*By default.*/s, "");
  const hint = about && withNames({ seats: [] }, about);
  if (schema.properties) {
    const inner = group(schemas, schema, usual, seats);
    const element = h(
      "fieldset",
      {},
      h("legend", {}, label),
      hint && h("small", {}, hint),
      inner.element,
    );
    return { element, value: inner.value };
  }
  const choices = choicesOf(schema, seats);
  if (choices) {
    const at = choices.findIndex(([value]) => value === usual);
    /** @type {[number, string][]} */
    const listed = choices.map(([, text], index) => [index, text]);
    const menu = select(at < 0 ? [[-1, "As usual"], ...listed] : listed, at);
    const value = () => (Number(menu.value) === at ? undefined : choices[Number(menu.value)][0]);
    return { element: field(label, menu, hint), value };
  }
  const isList = schema.type === "array";
  const isNumber = (isList ? resolve(schemas, schema.items) : schema).type === "integer";
  const start = isList
    ? (usual ?? []).join("\n")
    : typeof usual === "object"
      ? (usual?.name ?? "")
      : String(usual ?? "");
  const box = isList
    ? h("textarea", { rows: 2 }, start)
    : h("input", { type: isNumber ? "number" : "text", value: start });
  const read = (/** @type {string} */ text) => (isNumber ? Number(text) : text.trim());
  const value = () => {
    if (box.value.trim() === start) return undefined;
    if (isList)
      return box.value
        .split("\n")
        .filter((line) => line.trim())
        .map(read);
    return box.value.trim() ? read(box.value) : undefined;
  };
  return { element: field(label, box, isList ? `${hint ?? ""} One to a line.` : hint), value };
}

/**
 * @param {Json} schema
 * @param {number} seats
 * @returns {[unknown, string][] | undefined}
 */
function choicesOf(schema, seats) {
  if (schema.type === "boolean")
    return [
      [true, "Yes"],
      [false, "No"],
    ];
  if (schema.name === "Seat")
    return Array.from({ length: seats }, (_, seat) => [seat, `Player ${seat + 1}`]);
  return schema.enum?.map((/** @type {string} */ value) => [
    value,
    words(value).replace(/\bhp\b/, "HP"),
  ]);
}

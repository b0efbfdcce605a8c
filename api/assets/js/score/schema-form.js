// Forms made from the OpenAPI document, so that any action, effect or repair of any game can be
// entered without a form written for it.

import { getDocument } from "../core/api.js";
import { fill, h } from "../core/dom.js";
import { field, select } from "../core/parts.js";
import { rulesetOf } from "../core/rulesets.js";
import { seatName, words } from "../core/words.js";
import { pictureOf } from "../table/games.js";
import { cardBox } from "./card-box.js";

/** @import { Json, Match } from "../core/types.js" */
/** @typedef {{element: HTMLElement, value: () => any}} Editor `value` is undefined when nothing is entered. */
/** @typedef {{schemas: Json, match: Match, seat?: number | null}} Context */
/** @typedef {{label: string, hint?: string, required?: boolean}} Place */

/** @type {Promise<Json> | undefined} */
let loading;

/** @returns {Promise<Json>} The API's schemas, by name. */
export function loadSchemas() {
  loading ??= getDocument().then((document) => document.components.schemas);
  loading.catch(() => (loading = undefined));
  return loading;
}

/**
 * A list of the game's effects, as card text or a judge's repair takes.
 * @param {Context} context
 * @param {string} label
 */
export function effectsEditor(context, label) {
  const items = { $ref: rulesetOf(context.match.ruleset)?.effect_schema };
  return editor(context, { type: "array", items }, { label });
}

/**
 * The variants of a union that is tagged by `type`, each as an object without its tag.
 * @param {Json} schemas
 * @param {Json} union
 * @returns {{type: string, schema: Json}[]}
 */
export function variants(schemas, union) {
  return resolve(schemas, union).oneOf.map((/** @type {Json} */ member) => {
    const { properties, ...rest } = resolve(schemas, member);
    const { type, ...fields } = properties;
    return { type: type.enum[0], schema: { ...rest, properties: fields } };
  });
}

/**
 * @param {Context} context
 * @param {Json} given
 * @param {Place} place
 * @returns {Editor}
 */
export function editor(context, given, place) {
  const schema = resolve(context.schemas, given);
  const { match } = context;
  const choose = (/** @type {{value: unknown, label: string}[]} */ options, first = 0) =>
    chooser(options, place, first);
  if (schema.name === "Seat") {
    return choose(
      match.seats.map((_, seat) => ({ value: seat, label: seatName(match, seat) })),
      context.seat ?? 0,
    );
  }
  if (schema.name === "CardRef" || schema.name === "CardId") {
    const box = cardBox(match, { required: place.required });
    return { element: field(place.label, box.element, place.hint), value: box.value };
  }
  const picture = pictureOf(match);
  if (/(Target|UnitId)$/.test(schema.name ?? "") && picture && match.table) {
    return choose(picture.pieces(match, match.table));
  }
  if (String(schema.required) === "seat,id" && picture && match.table) {
    const pieces = picture.pieces(match, match.table);
    return choose(pieces.map(({ seat, value: id, label }) => ({ value: { seat, id }, label })));
  }
  if (schema.enum)
    return choose(
      schema.enum.map((/** @type {string} */ value) => ({ value, label: words(String(value)) })),
    );
  if (schema.oneOf) return union(context, schema, place);
  if (schema.type === "array") return list(context, schema, place);
  if (schema.type === "object") return object(context, schema, place);
  return plain(schema, place);
}

/**
 * Follows references, and drops null from what a value may be.
 * @param {Json} schemas
 * @param {Json} schema
 * @returns {Json}
 */
function resolve(schemas, schema) {
  if (schema.$ref) {
    const name = schema.$ref.split("/").pop();
    return {
      ...resolve(schemas, schemas[name]),
      name,
      ...(schema.description && { description: schema.description }),
    };
  }
  const members = schema.oneOf?.filter((/** @type {Json} */ member) => member.type !== "null");
  if (members?.length === 1 && schema.oneOf.length > 1) return resolve(schemas, members[0]);
  return { ...schema, type: [schema.type].flat().find((type) => type !== "null") };
}

/**
 * @param {{value: unknown, label: string}[]} options
 * @param {Place} place
 * @param {number} first
 */
function chooser(options, { label, hint, required }, first) {
  /** @type {[string | number, string][]} */
  const listed = options.map((option, index) => [index, option.label]);
  const control = required ? select(listed, first) : select([["", "—"], ...listed]);
  const value = () => (control.value === "" ? undefined : options[Number(control.value)].value);
  return { element: field(label, control, hint), value };
}

/**
 * @param {Json} schema
 * @param {Place} place
 */
function plain({ type, minimum, maximum }, { label, hint, required }) {
  if (type === "boolean")
    return chooser(
      [
        { value: true, label: "Yes" },
        { value: false, label: "No" },
      ],
      { label, hint, required },
      0,
    );
  const isNumber = type === "integer" || type === "number";
  const control = h("input", {
    type: isNumber ? "number" : "text",
    min: minimum,
    max: maximum,
    required,
  });
  const value = () =>
    control.value.trim() === ""
      ? undefined
      : isNumber
        ? Number(control.value)
        : control.value.trim();
  return { element: field(label, control, hint), value };
}

/**
 * @param {Context} context
 * @param {Json} schema
 * @param {Place} place
 * @returns {Editor}
 */
function object(context, schema, place) {
  if (!place.required) {
    const one = list(context, { items: schema, maxItems: 1 }, place);
    return { element: one.element, value: () => one.value()?.[0] };
  }
  const isRequired = (/** @type {string} */ name) => schema.required?.includes(name) ?? false;
  const isNested = (/** @type {string} */ name) =>
    ["array", "object"].includes(resolve(context.schemas, schema.properties[name]).type);
  const rank = (/** @type {string} */ name) =>
    name === "seat" ? 0 : isRequired(name) ? 1 : isNested(name) ? 3 : 2;
  const names = Object.keys(schema.properties ?? {}).filter((name) => name !== "inferred");
  const fields = names
    .sort((a, b) => rank(a) - rank(b))
    .map((name) => {
      const inner = schema.properties[name];
      const hint = (
        inner.description ??
        inner.oneOf?.find((/** @type {Json} */ it) => it.description)?.description
      )?.replaceAll("`", "");
      return {
        name,
        ...editor(context, inner, {
          label: name === "seat" ? "Player" : words(name),
          hint,
          required: isRequired(name),
        }),
      };
    });
  const value = () =>
    Object.fromEntries(
      fields.map((one) => [one.name, one.value()]).filter(([, entered]) => entered !== undefined),
    );
  return {
    element: h(
      "div",
      { class: "fields compact" },
      fields.map((one) => one.element),
    ),
    value,
  };
}

/**
 * @param {Context} context
 * @param {Json} schema
 * @param {Place} place
 * @returns {Editor}
 */
function list(context, { items, maxItems = Infinity }, { label, hint, required }) {
  /** @type {Set<Editor>} */
  const editors = new Set();
  const add = () => {
    const item = editor(context, items, { label: `${label} ${editors.size + 1}`, required: true });
    const remove = () => {
      editors.delete(item);
      row.remove();
      more.hidden = false;
    };
    const row = h(
      "div",
      { class: "item" },
      item.element,
      h("button", { type: "button", class: "quiet", onclick: remove }, "Remove"),
    );
    editors.add(item);
    more.before(row);
    more.hidden = editors.size >= maxItems;
  };
  const more = h(
    "button",
    { type: "button", onclick: add, "aria-label": `Add to ${label}` },
    "Add",
  );
  const value = () =>
    editors.size > 0 || required ? [...editors].map((item) => item.value()) : undefined;
  return {
    element: h("fieldset", {}, h("legend", {}, label), hint && h("small", {}, hint), more),
    value,
  };
}

/**
 * An editor for a union. Each member is a plain string, an object with a single field, or an object
 * tagged by `type`.
 * @param {Context} context
 * @param {Json} schema
 * @param {Place} place
 * @returns {Editor}
 */
function union(context, schema, place) {
  /** @type {Json[]} */
  const members = schema.oneOf.map((/** @type {Json} */ member) =>
    resolve(context.schemas, member),
  );
  const options = members.every((member) => member.properties?.type?.enum)
    ? variants(context.schemas, schema).map(({ type, schema: inner }) => ({
        name: type,
        inner,
        tag: { type },
      }))
    : members.map((inner) => ({
        name: inner.enum?.[0] ?? Object.keys(inner.properties ?? {})[0] ?? inner.type,
        inner,
        tag: null,
      }));
  const kind = chooser(
    options.map((option) => ({ value: option, label: words(option.name) })),
    place,
    0,
  );
  const details = h("div");
  /** @type {() => unknown} */
  let value = () => undefined;
  const show = () => {
    const option = /** @type {typeof options[0] | undefined} */ (kind.value());
    const inner =
      option && !option.inner.enum
        ? editor(context, option.inner, { label: "Value", required: true })
        : null;
    fill(details, inner?.element);
    value = () =>
      option?.tag ? { ...option.tag, ...inner?.value() } : inner ? inner.value() : option?.name;
  };
  kind.element.addEventListener("change", show);
  show();
  return { element: h("div", { class: "union" }, kind.element, details), value: () => value() };
}

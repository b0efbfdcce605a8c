// Forms made from the OpenAPI document, so that any action, effect or repair of any game can be
// entered without a form written for it.

import { Problem, getDocument } from "../core/api.js";
import { fill, h } from "../core/dom.js";
import { field, select } from "../core/parts.js";
import { rulesetOf } from "../core/rulesets.js";
import { seatName, withNames, words } from "../core/words.js";
import { cardPicker } from "../mend/cards.js";
import { pictureOf } from "../table/games.js";

/** @import { Json, Match } from "../core/types.js" */
/**
 * @typedef {object} Editor
 * @property {HTMLElement} element
 * @property {() => any} value Undefined when nothing is entered.
 * @property {() => void} [redraw] Called when its `owner` has changed.
 */
/** @typedef {{schemas: Json, match: Match, seat?: number | null}} Context */
/**
 * @typedef {object} Place
 * @property {string} label
 * @property {string} [hint]
 * @property {boolean} [required]
 * @property {any} [initial]
 * @property {() => number | undefined} [owner] The player whose cards are meant.
 */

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
 * @param {Json[]} [initial]
 */
export function effectsEditor(context, label, initial) {
  const items = { $ref: rulesetOf(context.match.ruleset)?.effect_schema };
  return editor(context, { type: "array", items }, { label, initial });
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
  const choose = (/** @type {{value: unknown, label: string}[]} */ options) =>
    chooser(options, place);
  if (schema.name === "Seat")
    return choose(match.seats.map((_, seat) => ({ value: seat, label: seatName(match, seat) })));
  if (isCard(schema)) return cards(context, place, 1);
  if (schema.type === "array" && isCard(resolve(context.schemas, schema.items)))
    return cards(context, place, Infinity);
  const pieces = piecesOf(match);
  if (isPiece(schema) && pieces) return choose(pieces);
  if (String(schema.required) === "seat,id" && pieces)
    return choose(pieces.map(({ seat, value: id, label }) => ({ value: { seat, id }, label })));
  if (schema.enum)
    return choose(
      schema.enum.map((/** @type {string} */ value) => ({ value, label: words(String(value)) })),
    );
  if (schema.oneOf) return union(context, schema, place);
  if (schema.type === "array") return list(context, schema, place);
  if (schema.type === "object") return object(context, schema, place);
  return plain(schema, place);
}

/** @param {Json} schema */
const isCard = ({ name }) => name === "CardRef" || name === "CardId";

/** @param {Json} schema */
const isPiece = ({ name }) => /(Target|UnitId)$/.test(name ?? "");

/** @param {Match} match */
const piecesOf = (match) => match.table && pictureOf(match)?.pieces(match, match.table);

/**
 * @param {Context} context
 * @param {Place} place
 * @param {number} most
 * @returns {Editor}
 */
function cards({ match, seat }, { label, required, initial, owner }, most) {
  const picker = cardPicker(match, {
    label,
    most,
    owner: owner ?? (() => seat ?? undefined),
    initial: [initial ?? []].flat().map((card) => card.name ?? card),
    isOpen: required,
  });
  const value = () => {
    const chosen = picker.value();
    if (most > 1) return chosen.length > 0 || required ? chosen : undefined;
    if (required && chosen.length === 0)
      throw new Problem({ detail: `“${label}” is still missing.` });
    return chosen[0];
  };
  return { ...picker, value };
}

/**
 * Follows references, and drops null from what a value may be.
 * @param {Json} schemas
 * @param {Json} schema
 * @returns {Json}
 */
export function resolve(schemas, schema) {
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
 * A menu that starts with nothing chosen, unless the value is known or only one is possible.
 * @template {{value: unknown, label: string}} Option
 * @param {Option[]} options
 * @param {Place} place
 */
function chooser(options, { label, hint, required, initial }) {
  /** @type {[string | number, string][]} */
  const listed = options.map((option, index) => [index, option.label]);
  const known = options.findIndex(({ value }) => JSON.stringify(value) === JSON.stringify(initial));
  const first = required && options.length === 1 ? 0 : known;
  const menu = select([["", required ? "Choose…" : "—"], ...listed], first, { required });
  const chosen = () => (menu.value === "" ? undefined : options[Number(menu.value)]);
  const value = () => {
    if (required && !chosen()) throw new Problem({ detail: `“${label}” is still missing.` });
    return chosen()?.value;
  };
  return { element: field(label, menu, hint), value, chosen, menu };
}

/**
 * @param {Json} schema
 * @param {Place} place
 */
function plain({ type, minimum, maximum }, place) {
  const { label, hint, required, initial } = place;
  if (type === "boolean")
    return chooser(
      [
        { value: true, label: "Yes" },
        { value: false, label: "No" },
      ],
      place,
    );
  const isNumber = type === "integer" || type === "number";
  const control = h("input", {
    type: isNumber ? "number" : "text",
    min: minimum,
    max: maximum,
    value: initial,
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
    const one = list(
      context,
      { items: schema, maxItems: 1 },
      { ...place, initial: place.initial && [place.initial] },
    );
    return { element: one.element, value: () => one.value()?.[0] };
  }
  const isRequired = (/** @type {string} */ name) => schema.required?.includes(name) ?? false;
  const isNested = (/** @type {string} */ name) =>
    ["array", "object"].includes(resolve(context.schemas, schema.properties[name]).type);
  const rank = (/** @type {string} */ name) =>
    ["seat", "pokemon"].includes(name) ? 0 : isRequired(name) ? 1 : isNested(name) ? 3 : 2;
  const placeOf = (/** @type {string} */ name) => {
    const inner = schema.properties[name];
    const about =
      inner.description ??
      inner.oneOf?.find((/** @type {Json} */ it) => it.description)?.description;
    return {
      label: name === "seat" ? "Player" : words(name).replace("seat", "player"),
      hint: about && withNames(context.match, about),
      required: isRequired(name),
      initial: place.initial?.[name],
    };
  };
  const owned = ownedPieces(context, schema, placeOf);
  const owner = owned?.owner ?? place.owner;
  const names = Object.keys(schema.properties ?? {}).filter((name) => name !== "inferred");
  const fields = names
    .sort((a, b) => rank(a) - rank(b))
    .map((name) => ({
      name,
      ...(owned?.editors[name] ??
        editor(context, schema.properties[name], { ...placeOf(name), owner })),
    }));
  const value = () =>
    Object.fromEntries(
      fields.map((one) => [one.name, one.value()]).filter(([, entered]) => entered !== undefined),
    );
  const redraw = () => fields.forEach((one) => one.redraw?.());
  const onchange = (/** @type {Event} */ { target }) =>
    target instanceof HTMLSelectElement && redraw();
  const element = h(
    "div",
    { class: "fields compact", onchange },
    fields.map((one) => one.element),
  );
  return { element, value, redraw };
}

/**
 * The editors of an object's `seat`, and of the Pokémon that are named within that seat's side.
 * Choosing a Pokémon decides the player, so the two never disagree.
 * @param {Context} context
 * @param {Json} schema
 * @param {(name: string) => Place} placeOf
 */
function ownedPieces({ match, schemas }, { properties = {} }, placeOf) {
  if (!properties.seat) return null;
  const players = match.seats.map((_, seat) => ({ value: seat, label: seatName(match, seat) }));
  /** @type {Record<string, Editor>} */
  const editors = {};
  const seatMenu = (/** @type {string} */ name) =>
    (editors[name] = chooser(players, placeOf(name)));
  const [player, recipient] = [seatMenu("seat"), properties.to_seat && seatMenu("to_seat")];
  const pieces = piecesOf(match) ?? [];
  const isOwned = (/** @type {string} */ name) =>
    /Target$/.test(resolve(schemas, properties[name]).name ?? "");
  for (const name of Object.keys(properties).filter((name) => pieces.length > 0 && isOwned(name))) {
    /** @type {typeof player} */
    const owner = (name.startsWith("to_") && recipient) || player;
    const place = placeOf(name);
    // A modifier can be on a player. Anywhere else, leaving it out would mean the Active Pokémon.
    const required = place.required || (name === "pokemon" && !properties.modifier);
    const menu = chooser(pieces, { label: place.label, required });
    const isInitial = (/** @type {typeof pieces[0]} */ { value, seat }) =>
      value === place.initial && seat === (owner.chosen() ?? player.chosen())?.value;
    menu.menu.selectedIndex = pieces.findIndex(isInitial) + 1;
    menu.menu.addEventListener("change", () => {
      const piece = menu.chosen();
      if (!piece) return;
      owner.menu.value = String(piece.seat);
      owner.menu.dispatchEvent(new Event("change"));
    });
    owner.menu.addEventListener("change", () => {
      if (menu.chosen()?.seat !== owner.chosen()?.value) menu.menu.value = "";
    });
    if (required) {
      [owner.element.hidden, owner.menu.required] = [true, false];
      editors[owner === player ? "seat" : "to_seat"] = {
        ...owner,
        value: () => owner.chosen()?.value,
      };
    }
    menu.element.classList.add("whole-row");
    editors[name] = menu;
  }
  return { editors, owner: () => player.chosen()?.value };
}

/**
 * @param {Context} context
 * @param {Json} schema
 * @param {Place} place
 * @returns {Editor}
 */
function list(context, { items, maxItems = Infinity }, { label, hint, required, initial, owner }) {
  /** @type {Set<Editor>} */
  const editors = new Set();
  const add = (/** @type {unknown} */ given) => {
    const place = { label: `${label} ${editors.size + 1}`, required: true, initial: given, owner };
    const item = editor(context, items, place);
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
    { type: "button", onclick: () => add(undefined), "aria-label": `Add to ${label}` },
    "Add",
  );
  const value = () =>
    editors.size > 0 || required ? [...editors].map((item) => item.value()) : undefined;
  const element = h("fieldset", {}, h("legend", {}, label), hint && h("small", {}, hint), more);
  initial?.forEach(add);
  return { element, value, redraw: () => editors.forEach((item) => item.redraw?.()) };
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
  const { initial } = place;
  const named =
    typeof initial === "object" ? (initial?.type ?? Object.keys(initial ?? {})[0]) : initial;
  const kind = chooser(
    options.map((option) => ({ ...option, value: option.name, label: words(option.name) })),
    { ...place, initial: named },
  );
  const details = h("div");
  /** @type {Editor | undefined} */
  let inner;
  const show = (/** @type {unknown} */ given) => {
    const option = kind.chosen();
    const within = { label: "Value", required: true, initial: given, owner: place.owner };
    inner = option && !option.inner.enum ? editor(context, option.inner, within) : undefined;
    fill(details, inner?.element);
  };
  const value = () => {
    const [name, tag] = [kind.value(), kind.chosen()?.tag];
    return tag ? { ...tag, ...inner?.value() } : inner ? inner.value() : name;
  };
  kind.menu.addEventListener("change", () => show(undefined));
  show(initial);
  const element = h("div", { class: "union" }, kind.element, details);
  return { element, value, redraw: () => inner?.redraw?.() };
}

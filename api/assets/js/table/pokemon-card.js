// A Pokémon in play, drawn from its card's facts.

import { h } from "../core/dom.js";
import { badge } from "../core/parts.js";
import { dotted, words } from "../core/words.js";
import { cardLink } from "./card-text.js";
import { card, cardName, gauge } from "./pieces.js";

/** @import { Match, Schema } from "../core/types.js" */

/** The letters of deck lists, which tell Fire from Fighting. */
const LETTERS = new Map(
  Object.entries({
    grass: "G",
    fire: "R",
    water: "W",
    lightning: "L",
    psychic: "P",
    fighting: "F",
    darkness: "D",
    metal: "M",
    fairy: "Y",
    dragon: "N",
    colorless: "C",
  }),
);

/**
 * @param {Match} match
 * @param {Schema<"PokemonInPlay">} one
 */
export function inPlay(match, one) {
  const facts = factsOf(match, one.card);
  const attached = attachedEnergy(match, one);
  const life = lifeOf(one);
  const special = one.energy.filter((id) => factsOf(match, id).kind !== "basic_energy");
  const name = cardLink(match, one.card, { others: [...one.tools, ...special] });
  return card(
    { name, tint: facts.types?.[0], turned: one.conditions.length > 0 },
    life && h("small", {}, life),
    one.hp !== null && gauge(one.hp_left ?? 0, one.hp),
    attached.length > 0 && h("div", { class: "attached" }, attached),
    one.tools.map((id) => h("small", {}, `+ ${cardName(match, id)}`)),
    one.conditions.map((condition) => badge(words(condition), "warn")),
    one.guessed && h("small", {}, "May be mixed up with another"),
    // The attacks of several printings would look like those of one card.
    printed(facts.printings ? { ...facts, abilities: [], attacks: [] } : facts),
  );
}

/**
 * The same without its card's texts.
 * @param {Match} match
 * @param {Schema<"PokemonInPlay">} one
 */
export function inBrief(match, one) {
  const marks = [attachedEnergy(match, one), one.conditions.map((it) => badge(words(it), "warn"))];
  return [
    h("div", { class: "row spread" }, h("strong", {}, one.name), h("span", {}, lifeOf(one))),
    one.hp !== null && gauge(one.hp_left ?? 0, one.hp),
    marks.flat().length > 0 && h("div", { class: "attached" }, marks),
  ];
}

/** @param {Schema<"PokemonInPlay">} one */
function lifeOf({ hp, hp_left: left, hp_range: range, damage }) {
  if (hp !== null) return `${left} / ${hp} HP`;
  return dotted(damage > 0 && `${damage} damage`, range && `${range.least} to ${range.most} HP`);
}

/**
 * @param {Match} match
 * @param {Schema<"PokemonInPlay">} one
 */
export const attachedEnergy = (match, one) =>
  one.energy.map((id) => energy(basicType(match, id) ?? "special", cardName(match, id)));

/**
 * @param {Match} match
 * @param {string} id
 */
function basicType(match, id) {
  const name = cardName(match, id).toLowerCase();
  const type = name.match(/^(?:basic )?(\w+) energy$/)?.[1];
  return type && LETTERS.has(type) ? type : undefined;
}

/**
 * A Pokémon's or an Energy's type, or else the kind of card.
 * @param {Match} match
 * @param {string} id
 */
export function tintOf(match, id) {
  const { types, kind } = factsOf(match, id);
  return basicType(match, id) ?? types?.[0] ?? kind ?? undefined;
}

/**
 * @param {Match} match
 * @param {string} id
 */
export const factsOf = (match, id) =>
  /** @type {Partial<Schema<"PokemonFacts">>} */ (match.cards[id]?.facts ?? {});

/**
 * @param {string} type
 * @param {string} [name]
 */
function energy(type, name = words(type)) {
  const attributes = { class: "energy", "data-tint": type, role: "img", "aria-label": name };
  return h("i", { ...attributes, title: name }, LETTERS.get(type) ?? "★");
}

/** @param {Partial<Schema<"PokemonFacts">>} facts */
function printed({ stage, abilities, attacks, weakness, retreat }) {
  const lines = [
    ...(abilities ?? []).map(({ name }) => h("li", {}, h("em", {}, name))),
    ...(attacks ?? []).map(({ name, cost, damage, mark }) =>
      h(
        "li",
        {},
        h(
          "span",
          { class: "cost" },
          cost?.map((type) => energy(type)),
        ),
        h("span", {}, name),
        (damage ?? 0) > 0 && h("b", {}, damage, mark),
      ),
    ),
  ];
  const foot = dotted(
    stage && words(stage),
    weakness?.[0] && `Weak\u00a0to\u00a0${words(weakness[0].type)}`,
    typeof retreat === "number" && `Retreat\u00a0${retreat}`,
  );
  return h(
    "div",
    { class: "printed" },
    lines.length > 0 && h("ul", {}, lines),
    foot && h("small", {}, foot),
  );
}

// A card's printed texts, each beside what the service understood of it.

import { Problem, all } from "../core/api.js";
import { fill, h } from "../core/dom.js";
import { badge, notice, sheet } from "../core/parts.js";
import { counted, dotted, words } from "../core/words.js";

/** @import { Match, Schema } from "../core/types.js" */
/** @typedef {Schema<"CardDescription">} Printing */
/** @typedef {Partial<Schema<"CardText">> & {name: string, figures?: string}} Line */

/** @type {Map<string, Promise<Printing[]>>} A catalogue never changes, so its answers are kept. */
const searches = new Map();

/**
 * A card's name, which opens its texts and those of the cards that lie with it.
 * @param {Match} match
 * @param {string} id
 * @param {{label?: import("../core/dom.js").Child, others?: string[]}} [shown]
 */
export function cardLink(match, id, { label, others = [] } = {}) {
  const onclick = () => showTexts(match, [id, ...others]);
  const name = match.cards[id]?.name ?? id;
  return h("button", { type: "button", class: "card-link", onclick }, label ?? name);
}

/**
 * @param {Match} match
 * @param {string[]} ids The first gives the sheet its title.
 */
export function showTexts(match, ids) {
  const name = match.cards[ids[0]]?.name ?? ids[0];
  sheet(name, () => cardTexts(match, ids, name));
}

/**
 * @param {Match} match
 * @param {string[]} ids
 * @param {string} [heading] The name that already stands above them.
 */
export function cardTexts(match, ids, heading) {
  const shown = h("div", { class: "stack card-texts" }, h("p", { class: "muted" }, "Loading…"));
  const isRead = "card_text" in match.options && match.options.card_text === "read";
  const section = async (/** @type {string} */ id) => {
    const name = match.cards[id]?.name ?? id;
    const title = name !== heading && h("h3", {}, name);
    return h("section", {}, title, textsOf(name, await printings(match, id, name), isRead));
  };
  const note = !isRead && h("small", {}, "In this match, all card text is declared by its sender.");
  Promise.all([...new Set(ids)].map(section)).then(
    (sections) => fill(shown, sections, note),
    (error) => {
      if (!(error instanceof Problem)) throw error;
      fill(shown, notice("warn", error.message));
    },
  );
  return shown;
}

/**
 * The card with this id, or else every printing of its name.
 * @param {Match} match
 * @param {string} id
 * @param {string} name
 */
async function printings({ ruleset, catalogue, cards }, id, name) {
  // A case file has no catalogue to ask, and holds each card's printings itself.
  if (!catalogue) return /** @type {{printings?: Printing[]}} */ (cards[id])?.printings ?? [];
  const key = `${catalogue} ${name}`;
  const search = searches.get(key) ?? all(`/v1/rulesets/${ruleset}/cards`, { name, catalogue });
  searches.set(key, search);
  search.catch(() => searches.delete(key));
  const found = await search;
  const exact = found.filter((card) => card.id === id);
  return exact.length > 0 ? exact : found.filter((card) => card.name === name);
}

/**
 * @param {string} card
 * @param {Printing[]} possible
 * @param {boolean} isRead
 */
function textsOf(card, possible, isRead) {
  if (possible.length === 0) return h("p", { class: "muted" }, "The card data lacks this card.");
  /** @type {Map<string, Printing[]>} The printings that read alike. */
  const faces = new Map();
  for (const printing of possible) {
    const face = JSON.stringify([factsOf(printing).hp, linesOf(printing)]);
    faces.set(face, [...(faces.get(face) ?? []), printing]);
  }
  const entry = (/** @type {Line} */ { name, figures, text, reading }) =>
    h(
      "div",
      { class: "card-text" },
      h(
        "blockquote",
        {},
        name !== card && [h("strong", {}, name), figures && ` (${figures})`, text && ": "],
        text,
      ),
      isRead &&
        reading !== undefined &&
        (reading === null
          ? h("p", {}, badge("Unread", "warn"), " Its effects are declared, and not checked.")
          : h("p", {}, badge("Read as", "info"), ` ${reading}`)),
    );
  const face = (/** @type {Printing[]} */ alike) => {
    const [lines, { hp }] = [linesOf(alike[0]), factsOf(alike[0])];
    const labels = alike.map((it) => factsOf(it).print ?? factsOf(it).set ?? it.id).join(", ");
    return [
      faces.size > 1 && h("h4", {}, dotted(labels, hp !== undefined && `${hp} HP`)),
      lines.length > 0 ? lines.map(entry) : h("p", { class: "muted" }, "It has no text."),
    ];
  };
  const count = counted(possible.length, "printing");
  const doubt = faces.size > 1 ? "The match does not say which it is." : "They read alike.";
  return [
    possible.length > 1 && h("small", {}, `This name has ${count} in the card data. ${doubt}`),
    [...faces.values()].map(face),
  ];
}

/** @param {Printing} printing */
const factsOf = (printing) =>
  /** @type {Partial<Schema<"PokemonFacts">> & {set?: string}} */ (printing.facts ?? {});

/**
 * A printing's texts, and its attacks with their cost and damage.
 * @param {Printing} printing
 * @returns {Line[]}
 */
function linesOf(printing) {
  const [texts, attacks] = [printing.texts ?? [], factsOf(printing).attacks ?? []];
  const textOf = (/** @type {Schema<"PokemonAttack">} */ { name, wording }) =>
    texts.find((it) => it.name === name && it.text === wording);
  const line = (/** @type {Schema<"PokemonAttack">} */ attack) => {
    const { name, cost, damage, mark } = attack;
    const energy = cost && (cost.map((type) => words(type)).join(", ") || "no Energy");
    const figures = [energy, damage && `${damage}${mark ?? ""} damage`].filter(Boolean).join("; ");
    return { ...textOf(attack), name, figures };
  };
  const ofAttacks = attacks.map(textOf);
  return [...texts.filter((it) => !ofAttacks.includes(it)), ...attacks.map(line)];
}

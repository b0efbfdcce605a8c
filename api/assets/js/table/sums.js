// The sum behind a damage, from the public events and table.

import { all, get } from "../core/api.js";
import { h } from "../core/dom.js";
import { rulesetOf } from "../core/rulesets.js";
import { counted, words } from "../core/words.js";
import { die } from "./pieces.js";

/** @import { Json, Match, MatchEvent, Schema } from "../core/types.js" */
/** @typedef {[cause: string, effect: import("../core/dom.js").Child]} Term */
/** @typedef {Json & {seq: number, text: string}} Fact An event's data, with its place and sentence. */

/** An attack with all its windows takes far fewer events than this. */
const LOOK_BACK = 120;

/**
 * @param {Match} match
 * @param {MatchEvent} event
 */
export const hasSum = (match, event) =>
  event.type === "damaged" && SUMS.has(rulesetOf(match.ruleset)?.game ?? "");

/**
 * @param {Match} match
 * @param {MatchEvent} event
 * @returns {Promise<{element: HTMLElement, attack?: string}>} `attack` is its cause's sentence.
 */
export async function sumOf(match, event) {
  const after = Math.max(0, event.seq - LOOK_BACK);
  const query = { after, viewer: "public", game: event.game, turn: event.turn };
  const earlier = (await all(`/v1/matches/${match.id}/events`, query))
    .filter(({ seq, undone }) => seq < event.seq && (event.undone || !undone))
    .map(({ data, seq, text }) => ({ ...data, seq, text }));
  const data = /** @type {Json} */ (event.data);
  const terms = await SUMS.get(rulesetOf(match.ruleset)?.game ?? "")?.(match, data, earlier);
  const line = (/** @type {Term} */ [cause, effect]) =>
    h("tr", {}, h("th", { scope: "row" }, cause), h("td", { class: "number" }, effect));
  const body = h("tbody", {}, terms?.map(line), line(["Damage", data.amount]));
  const cause = earlier.findLast(({ type }) => /^(attacked|attack_ended|turn_ended)$/.test(type));
  return {
    element: h("table", { class: "sum", "aria-label": "The sum" }, body),
    attack: cause?.type === "attacked" ? cause.text : undefined,
  };
}

/**
 * @param {Match} _
 * @param {Json} damage
 * @returns {Term[]}
 */
function pokemonTerms(_, { amount, weakness, resistance, computed, sum }) {
  if (sum) {
    const [base, ...changes] = String(sum).split(
      / (?=and then |perhaps |(?<!perhaps )prevented |[-+×](?: ?\d))(?<!and then )/,
    );
    const term = (/** @type {string} */ change) => {
      const [, effect, cause] = change.match(/^(?:and then )?(.+?) for (.+)$/) ?? [];
      return /** @type {Term} */ (cause ? [cause, effect] : [words(change), ""]);
    };
    return [["The attack", base], ...changes.map(term)];
  }
  if (computed !== undefined)
    return [
      ["By the cards", computed],
      ["As entered", amount],
    ];
  // Such an event holds only Weakness and Resistance, so the base is worked out backwards.
  const before = (/** @type {number} */ after, /** @type {string | undefined} */ change) =>
    !change
      ? after
      : /^[×x]/.test(change)
        ? after / Number(change.slice(1))
        : after - Number(change);
  /** @type {Term[]} */
  const terms = [];
  if (amount > 0)
    terms.push(["Before Weakness and Resistance", before(before(amount, resistance), weakness)]);
  return [
    ...terms,
    ["Weakness", weakness ?? "Not applied"],
    ["Resistance", resistance ?? "Not applied"],
  ];
}

/**
 * @param {Match} match
 * @param {Json} damage
 * @param {Fact[]} earlier
 * @returns {Promise<Term[]>}
 */
async function starWarsTerms(match, { unit }, earlier) {
  const isOver = (/** @type {Fact} */ it) =>
    it.type === "attack_ended" || (it.type === "damaged" && it.unit === unit);
  const since = earlier.slice(earlier.findLastIndex(isOver) + 1);
  const roll = since.findLast((it) => it.type === "rolled" && it.damage?.target === unit);
  const later = since.filter((it) => it.seq > (roll?.seq ?? 0));
  const terms = roll ? await rollTerms(match, roll) : [];
  /** @type {number[]} */
  let faces = roll?.dice ?? [];
  for (const it of later) {
    if (it.type === "rerolled" && roll) {
      faces = faces.map((face, at) => it.faces[it.dice.indexOf(at)] ?? face);
      terms.push(["After a reroll", dice(faces)]);
    }
    if (it.type === "hits_counted") {
      terms.push(["Hits", it.hits]);
      if (it.damage > it.hits) terms.push(["Critical Hit", `+${it.damage - it.hits}`]);
      if (it.excess > 0) terms.push(["Overkill may move", it.excess]);
    }
    if (it.type === "damage_queued" && it.target === unit && !it.dice)
      terms.push(["Card text", it.amount]);
    if (it.type === "prevented" && it.unit === unit) terms.push(["Prevented", `-${it.amount}`]);
    if (it.type === "damage_changed" && it.unit === unit)
      terms.push(["Changed by a card", signed(it.amount)]);
  }
  return terms;
}

/**
 * @param {Match} match
 * @param {Fact} roll
 * @returns {Promise<Term[]>}
 */
async function rollTerms(match, roll) {
  const then = await get(`/v1/matches/${match.id}`, { at: roll.seq, viewer: "public" });
  const table = /** @type {Schema<"StarWarsTable">} */ (then.table);
  const units = [
    ...table.arenas.flatMap((it) => it.units),
    ...table.sides.flatMap((it) => it.build_zone),
  ];
  const attacker = units.find(({ id }) => roll.purpose === "attack" && id === table.attack?.unit);
  const target = units.find(({ id }) => id === roll.damage.target);
  const keywords = (/** @type {typeof target} */ unit, /** @type {string} */ wanted) =>
    unit?.keywords.filter(({ name }) => name === wanted) ?? [];
  const total = (/** @type {typeof target} */ unit, /** @type {string} */ wanted) =>
    keywords(unit, wanted).reduce((sum, { value }) => sum + (value ?? 0), 0);
  const [shields, accuracy] = [
    attacker ? total(target, "shields") : 0,
    total(attacker, "accuracy"),
  ];
  const hasArmor = keywords(target, "armor").length > 0;
  /** @type {(Term | false)[]} */
  const terms = [
    typeof attacker?.power === "number" && [`Power of ${attacker.name}`, attacker.power],
    shields !== 0 && ["Shields", `${signed(-shields)} power`],
    [`${counted(roll.dice.length, "die", "dice")} rolled`, dice(roll.dice)],
    accuracy !== 0 && ["Accuracy", `${signed(accuracy)} to each die`],
    [hasArmor ? "Armor: a die hits on" : "A die hits on", `${hasArmor ? 5 : 4} or more`],
  ];
  return terms.filter((term) => term !== false);
}

/** @param {number[]} faces */
const dice = (faces) => faces.map((face) => die(face));

/** @param {number} change */
const signed = (change) => (change > 0 ? `+${change}` : String(change));

/** @type {Map<string, (match: Match, damage: Json, earlier: Fact[]) => Term[] | Promise<Term[]>>} */
const SUMS = new Map(Object.entries({ pokemon: pokemonTerms, "star-wars": starWarsTerms }));

// What the server says of each ruleset. It is saved, for a page that loads without the server.

import { all, getAsPublic } from "./api.js";
import { recall, remember } from "./session.js";

/** @import { Ruleset } from "./types.js" */
/** @typedef {Pick<Ruleset, "id" | "name" | "game" | "effect_schema" | "deck_lists" | "endings">} Summary */

/** @type {Summary[]} */
let known = recall("ruleset-summaries") ?? [];

export async function loadRulesets() {
  const rulesets = await all("/v1/rulesets", {}, getAsPublic).catch(() => null);
  if (!rulesets) return;
  known = rulesets.map(({ id, name, game, effect_schema, deck_lists, endings }) => ({
    id,
    name,
    game,
    effect_schema,
    deck_lists,
    endings,
  }));
  remember("ruleset-summaries", known);
}

/** @param {string} id */
export const rulesetOf = (id) => known.find((ruleset) => ruleset.id === id);

/**
 * One of a game's schemas. Their names share a prefix, as PokemonEffect and PokemonAction do.
 * @param {import("./types.js").Json} schemas
 * @param {string} ruleset
 * @param {"Action" | "Options"} kind
 * @returns {import("./types.js").Json | undefined}
 */
export const schemaOf = (schemas, ruleset, kind) =>
  schemas[rulesetOf(ruleset)?.effect_schema.replace(/Effect$/, kind) ?? ""];

import { get } from "../core/api.js";
import { h } from "../core/dom.js";
import { notice } from "../core/parts.js";

/** Tells the admin how to get real cards, for as long as the server has only the invented ones. */
export async function cardDataAdvice() {
  const { items, next } = await get("/v1/rulesets/pokemon-standard/cards", { limit: 100 });
  if (next !== null || !items.every((card) => card.id?.startsWith("demo-"))) return null;
  const command = h("code", {}, "matchbook import cards tcgdex");
  return notice(
    "info",
    h("strong", {}, "This server has only the demo cards."),
    h("span", {}, "To check plays and lists against real Pokémon cards, run ", command, "."),
  );
}

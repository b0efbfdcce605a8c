// Registering an entrant's deck list, and showing what is wrong with it.

import { Problem, all, get } from "../core/api.js";
import { fill, h } from "../core/dom.js";
import { field, formSheet, notice, select, sheet } from "../core/parts.js";
import { dotted, withQuotes, words } from "../core/words.js";

/** @import { Entrant, Schema } from "../core/types.js" */

/**
 * @param {import("./desk.js").Desk} desk
 * @param {Entrant} who
 */
export async function deckList(desk, { entrant, name, deck_name: called }) {
  const [{ decks }, named] = await Promise.all([
    get(`${desk.path}/entrants/${entrant}`),
    all(`/v1/rulesets/${desk.tournament.ruleset}/decks`),
  ]);
  const sides = desk.tournament.settings.sides;
  const lists = (sides.length > 0 ? sides : [null]).map((side) => {
    const text = decks?.find((deck) => deck.side === side)?.text;
    return { side, box: h("textarea", { rows: 8, required: true, spellcheck: "false" }, text) };
  });
  const deckName = h("input", { maxlength: 120, value: called });
  const fillIn = () => {
    const chosen = named.find((deck) => deck.name === theme.value);
    if (chosen) [deckName.value, lists[0].box.value] = [chosen.name, chosen.list];
  };
  /** @type {[string, string][]} */
  const themes = named.map((deck) => [deck.name, deck.name]);
  const theme = select([["", "None"], ...themes], "", { onchange: fillIn });
  const ifIllegal = select([
    ["", "Refuse it"],
    ["true", "Take it, and flag its matches"],
  ]);
  const found = h("div");
  const submit = async () => {
    const bySide = Object.fromEntries(lists.map(({ side, box }) => [side, box.value]));
    fill(found);
    try {
      const { deck_problems } = await desk.act({
        type: "register_deck",
        entrant,
        deck_name: deckName.value.trim() || undefined,
        allow_illegal_deck: Boolean(ifIllegal.value),
        ...(sides.length > 0 ? { decks: bySide } : { deck: lists[0].box.value }),
      });
      if (deck_problems.length > 0)
        sheet("Registered, with problems", () => problemList(deck_problems));
    } catch (error) {
      if (error instanceof Problem && error.body.deck_problems?.length)
        fill(found, problemList(error.body.deck_problems));
      throw error;
    }
  };
  const fields = [
    named.length > 0 && sides.length === 0 && field("Theme deck", theme),
    field("Deck name", deckName),
    lists.map(({ side, box }) => field(side ? `${words(side)} list` : "Deck list", box)),
    field("If it breaks a deck rule", ifIllegal),
  ];
  formSheet(name, "Register the deck", submit, fields, found);
}

/** @param {Schema<"ListProblem">[]} problems */
function problemList(problems) {
  const items = problems.map(({ side, line, message }) =>
    h(
      "li",
      {},
      dotted(side && `${words(side)} list`, line !== null && `Line ${line}`, withQuotes(message)),
    ),
  );
  return notice("warn", h("ul", { class: "sentences" }, items));
}

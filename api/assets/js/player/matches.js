import { h } from "../core/dom.js";
import { itemList } from "../core/lists.js";
import { badge, link } from "../core/parts.js";
import {
  day,
  deckNames,
  dotted,
  matchTitle,
  outcomeName,
  resultText,
  rulesetName,
} from "../core/words.js";

/** @import { MatchSummary, PlayerMatch } from "../core/types.js" */

/** @type {Record<string, import("../core/parts.js").Tone>} */
const TONES = { win: "good", loss: "bad", draw: "plain" };

/** @param {(MatchSummary & Partial<PlayerMatch>)[]} matches From a list of matches, or from a player's history. */
export function matchList(matches) {
  const items = matches.map((match) => {
    const { id, outcome, result } = match;
    const decks = deckNames(match);
    return {
      title: [
        link(`/matches/${id}`, matchTitle(match)),
        decks && h("div", { class: "match-decks" }, decks),
      ],
      details: dotted(
        result && resultText(match),
        rulesetName(match.ruleset),
        day(match.opened_at),
      ),
      actions: outcome
        ? badge(outcomeName(outcome), TONES[outcome])
        : !result && badge("In play", "info"),
    };
  });
  return itemList(items);
}

// What lies behind a line of the log: the sum of its damage, and the text of its cards.

import { Problem } from "../core/api.js";
import { fill, h } from "../core/dom.js";
import { button, notice, sheet } from "../core/parts.js";
import { cardTexts } from "./card-text.js";
import { hasSum, sumOf } from "./sums.js";

/** @import { Match, MatchEvent } from "../core/types.js" */

/**
 * The cards that these sentences name. An event's data would miss an attacker, and a card that adds
 * to the damage.
 * @param {Match} match
 * @param {string[]} sentences
 */
export function cardsNamed(match, sentences) {
  let said = sentences.join("\n");
  const longestFirst = Object.entries(match.cards).sort(
    ([, a], [, b]) => b.name.length - a.name.length,
  );
  const names = new Set();
  // A name that is only a part of a longer one, as Ball is of Ultra Ball, was not said.
  for (const [, { name }] of longestFirst) {
    if (said.includes(name)) names.add(name);
    said = said.replaceAll(name, "\n");
  }
  const place = (/** @type {string} */ id) => sentences.join("\n").indexOf(match.cards[id].name);
  return Object.keys(match.cards)
    .filter((id) => names.has(match.cards[id].name))
    .sort((a, b) => place(a) - place(b));
}

/**
 * @param {Match} match
 * @param {MatchEvent} event
 */
export function explainButton(match, event) {
  const said = [event.text, ...event.violations.map((it) => it.message)];
  const isSum = hasSum(match, event);
  if (!isSum && !Object.values(match.cards).some(({ name }) => event.text.includes(name)))
    return null;
  const explain = () => {
    const shown = h("div", { class: "stack" });
    sheet(isSum ? "The sum" : "Card text", () =>
      h("div", { class: "stack" }, h("p", {}, event.text), shown),
    );
    if (!isSum) return fill(shown, cardTexts(match, cardsNamed(match, said)));
    return sumOf(match, event).then(
      ({ element, attack = "" }) =>
        fill(shown, element, cardTexts(match, cardsNamed(match, [attack, ...said]))),
      (error) => {
        if (!(error instanceof Problem)) throw error;
        fill(shown, notice("warn", error.message));
      },
    );
  };
  const label = isSum ? "Sum" : "Text";
  return button(label, explain, {
    class: "quiet explain",
    "aria-label": `${label}: ${event.text}`,
  });
}

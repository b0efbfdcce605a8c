// The choice of who says what card text does, for a new match or tournament.

import { field, select } from "./parts.js";
import { schemaOf } from "./rulesets.js";

/**
 * It is shown while the chosen ruleset has the option.
 * @param {import("./types.js").Json} schemas
 * @param {HTMLSelectElement} ruleset
 * @param {string} [chosen]
 */
export function cardTextOption(schemas, ruleset, chosen) {
  const control = select(
    [
      ["read", "Read and checked"],
      ["declared", "Declared by the scorekeeper"],
    ],
    chosen,
  );
  const hint = "When it is read, a play follows its card and asks only for choices and flips.";
  const element = field("Card text", control, hint);
  const isOffered = () =>
    Boolean(schemaOf(schemas, ruleset.value, "Options")?.properties?.card_text);
  const show = () => (element.hidden = !isOffered());
  ruleset.addEventListener("change", show);
  show();
  return { element, options: () => (isOffered() ? { card_text: control.value } : undefined) };
}

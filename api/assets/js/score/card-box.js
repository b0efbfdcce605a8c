import { get } from "../core/api.js";
import { fill, h } from "../core/dom.js";

/** @import { Match } from "../core/types.js" */

const PAUSE_MS = 200;
let boxes = 0;

/**
 * A box for a card's name. It suggests the cards seen so far, and searches the catalogue.
 * @param {Match} match
 * @param {import("../core/dom.js").Attributes} [attributes]
 */
export function cardBox(match, attributes = {}) {
  const names = h("datalist", { id: `card-names-${++boxes}` });
  const suggest = (/** @type {{name: string}[]} */ found) => {
    const distinct = new Set([...Object.values(match.cards), ...found].map((card) => card.name));
    fill(
      names,
      [...distinct].map((value) => h("option", { value })),
    );
  };
  const search = async () => {
    const query = { name: input.value, catalogue: match.catalogue, limit: 40 };
    // Without the server, a name can still be typed.
    const page = await get(`/v1/rulesets/${match.ruleset}/cards`, query).catch(() => null);
    suggest(page?.items ?? []);
  };
  let timer = 0;
  const oninput = () => {
    clearTimeout(timer);
    if (input.value.length > 1 && navigator.onLine) timer = setTimeout(search, PAUSE_MS);
  };
  const input = h("input", {
    type: "text",
    list: names.id,
    autocomplete: "off",
    oninput,
    ...attributes,
  });
  suggest([]);
  return {
    element: h("span", { class: "card-box" }, input, names),
    input,
    value: () => input.value.trim() || undefined,
  };
}

// Finds a card by a few letters: first among those seen in this match, then in the catalogue.

import { get } from "../core/api.js";
import { fill, h } from "../core/dom.js";
import { showTexts } from "../table/card-text.js";
import { onHold } from "./hold.js";
import { grid, key } from "./keys.js";

const PAUSE_MS = 120;
const MOST_FOUND = 24;

/** @param {string} text */
const plain = (text) => text.normalize("NFD").replace(/\p{M}/gu, "").toLowerCase();

/**
 * Whether each of the typed words begins a word of the name.
 * @param {string} name
 * @param {string} typed
 */
export function isCalled(name, typed) {
  const parts = (/** @type {string} */ text) => plain(text).split(/[^\p{L}\p{N}]+/u);
  return parts(typed).every((start) => parts(name).some((word) => word.startsWith(start)));
}

/**
 * @param {import("../core/types.js").Match} match
 * @param {string} label
 * @param {(card: string) => void} found Takes a seen card's id, or else a name.
 */
export function cardSearch(match, label, found) {
  const results = grid([], "cards");
  /** @param {string[]} names From the catalogue. */
  const show = (names) => {
    const typed = box.value.trim();
    if (!typed) return fill(results);
    const seen = Object.entries(match.cards).filter(([, card]) => isCalled(card.name, typed));
    const cards = new Map(seen.map(([id, card]) => [card.name, id]));
    const [likely, other] = [true, false].map((fits) =>
      names.filter((name) => isCalled(name, typed) === fits).sort((a, b) => a.length - b.length),
    );
    for (const name of [...likely, ...other]) if (!cards.has(name)) cards.set(name, name);
    const keys = [...cards].slice(0, MOST_FOUND).map(([name, card]) =>
      onHold(
        key(name, () => take(card)),
        () => showTexts(match, [card]),
      ),
    );
    // The card data may lack a card, and its name is then all that there is.
    const asTyped = !cards.has(typed) && key(`“${typed}”`, () => take(typed), { kind: "dim" });
    return fill(results, keys, asTyped);
  };
  const take = (/** @type {string} */ card) => {
    box.value = "";
    show([]);
    found(card);
  };
  const search = async () => {
    const query = { name: box.value.trim(), catalogue: match.catalogue, limit: 300 };
    const page = await get(`/v1/rulesets/${match.ruleset}/cards`, query).catch(() => null);
    if (page && query.name === box.value.trim()) show(page.items.map((card) => card.name));
  };
  let timer = 0;
  const oninput = () => {
    show([]);
    clearTimeout(timer);
    if (box.value.trim().length > 1 && navigator.onLine) timer = setTimeout(search, PAUSE_MS);
    element.scrollIntoView({ block: "nearest" });
  };
  const attributes = { type: "search", placeholder: label, "aria-label": label };
  /** @type {HTMLInputElement} */
  const box = h("input", { ...attributes, autocomplete: "off", spellcheck: "false", oninput });
  const element = h("div", { class: "card-search" }, box, results);
  return element;
}

// What a battle log does not say: its date, who each handle is, and the decks' names.

import { Problem, get } from "../core/api.js";
import { fill, h } from "../core/dom.js";
import { latestInto } from "../core/lists.js";
import { button, field, select } from "../core/parts.js";

const TYPING_MS = 200;

export function logDetails() {
  const day = h("input", { type: "date" });
  const rows = [handleRow(1)];
  const list = h("div", { class: "stack" }, rows[0].element);
  const addRow = () => {
    const row = handleRow(rows.length + 1);
    rows.push(row);
    list.append(row.element);
    row.element.querySelector("input")?.focus();
  };
  const fields = [
    field("Date of play", day, "For all of these logs. Today, if left empty."),
    list,
    h("div", {}, button("Add a handle", addRow)),
  ];
  const title = h("summary", {}, "Date, players and decks");
  const query = () => {
    const told = rows.flatMap((row) => row.entries());
    if (new Set(told.map(([handle]) => handle.toLowerCase())).size < told.length)
      throw new Problem({ detail: "Give each handle once." });
    return {
      opened_at: day.value && timeOn(day.value),
      players: told.length > 0 ? JSON.stringify(Object.fromEntries(told)) : null,
    };
  };
  return { element: h("details", {}, title, h("div", { class: "stack" }, fields)), query };
}

/**
 * Noon of the day where the user is, or now if that day is today and noon has not come.
 * @param {string} day
 */
function timeOn(day) {
  const [noon, now] = [new Date(`${day}T12:00`), new Date()];
  if (!(new Date(`${day}T00:00`) <= now))
    throw new Problem({ detail: "The date of play cannot be in the future." });
  return (noon < now ? noon : now).toISOString();
}

/** @param {number} number */
function handleRow(number) {
  const [handle, deckName] = [0, 1].map(() => h("input", { maxlength: 120, autocomplete: "off" }));
  const found = h("div", { "aria-live": "polite" });
  const search = latestInto(found, async () => {
    const name = sought.value.trim();
    if (!name) return null;
    const { items } = await get("/v1/players", { name, limit: 20 });
    if (items.length === 0) return h("small", {}, "Nobody has that name.");
    /** @type {[string, string][]} */
    const options = items.map((player) => [player.id, player.name]);
    return field("Player", select(items.length > 1 ? [["", "Choose one"], ...options] : options));
  });
  let timer = 0;
  const oninput = () => {
    fill(found);
    clearTimeout(timer);
    timer = setTimeout(search, TYPING_MS);
  };
  const sought = h("input", { type: "search", maxlength: 120, autocomplete: "off", oninput });
  /** @returns {[string, {player?: string, deck_name?: string}][]} */
  const entries = () => {
    const player = found.querySelector("select")?.value || undefined;
    const [name, deck_name] = [handle.value.trim(), deckName.value.trim() || undefined];
    if (sought.value.trim() && !player)
      throw new Problem({ detail: `Choose the player of handle ${number}, or clear the search.` });
    if (!name && (player || deck_name))
      throw new Problem({ detail: `Type handle ${number} as the logs have it.` });
    return name ? [[name, { player, deck_name }]] : [];
  };
  const element = h(
    "fieldset",
    { class: "stack" },
    h("legend", {}, `Handle ${number}`),
    field("Handle in the logs", handle),
    field("Search for its player", sought, "If left empty, a new handle becomes a new player."),
    found,
    field("Deck", deckName),
  );
  return { element, entries };
}

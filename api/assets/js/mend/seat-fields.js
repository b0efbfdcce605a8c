// Who sits in one seat of a new match, and with which deck.

import { Problem, get } from "../core/api.js";
import { fill, h } from "../core/dom.js";
import { button, field } from "../core/parts.js";
import { counted, day } from "../core/words.js";

/** @import { Player } from "../core/types.js" */

const TYPING_MS = 200;
const MOST_FOUND = 5;

/** @param {string} name */
const search = async (name) => (name ? (await get("/v1/players", { name, limit: 100 })).items : []);

/**
 * @param {Player} player
 * @param {string} name
 */
const isCalled = (player, name) =>
  player.name.localeCompare(name, undefined, { sensitivity: "base" }) === 0;

/** What tells a player from others of the same name. */
async function lastSeen(/** @type {Player} */ { id }) {
  const [last] = (await get(`/v1/players/${id}/matches`, { limit: 1 })).items;
  return last ? `last played ${day(last.opened_at)}` : "no match yet";
}

/** @param {number} seat */
export function seatFields(seat) {
  /** @type {Player | "new" | null} */
  let chosen = null;
  const found = h("div", { class: "stack found", "aria-live": "polite" });
  const typed = () => name.value.trim();
  const choose = (/** @type {Player | "new"} */ who) => {
    chosen = who;
    if (who !== "new") name.value = who.name;
    fill(
      found,
      h("small", {}, who === "new" ? "A new player." : "The match joins this player's history."),
    );
  };
  const offer = async () => {
    const wanted = typed();
    const players = (await search(wanted)).sort(
      (a, b) => Number(isCalled(b, wanted)) - Number(isCalled(a, wanted)),
    );
    const shown = players.slice(0, MOST_FOUND);
    const notes = await Promise.all(shown.map(lastSeen));
    if (wanted !== typed() || chosen) return;
    const pick = (/** @type {Player} */ player, /** @type {number} */ at) =>
      button(`${player.name}, ${notes[at]}`, () => choose(player));
    const more = players.length - shown.length;
    fill(
      found,
      shown.length > 0
        ? h(
            "div",
            { class: "chips" },
            shown.map(pick),
            button(`A new player called ${wanted}`, () => choose("new")),
          )
        : wanted && h("small", {}, "Nobody has that name yet, so this is a new player."),
      more > 0 && h("small", {}, `Type more to find ${counted(more, "other")}.`),
    );
  };
  let timer = 0;
  const oninput = () => {
    chosen = null;
    clearTimeout(timer);
    // A failed search is made again when the form is sent, which then shows why.
    timer = setTimeout(() => offer().catch(() => {}), TYPING_MS);
  };
  const name = h("input", { maxlength: 120, autocomplete: "off", oninput });
  const deckName = h("input", { maxlength: 120 });
  const list = h("textarea", { rows: 6, spellcheck: "false" });
  const deck = h(
    "details",
    {},
    h("summary", { "aria-label": `Deck for seat ${seat + 1}` }, "Deck"),
    h(
      "div",
      { class: "stack" },
      field("Deck name", deckName, "For win rates by deck."),
      field("Deck list", list, "A line for each card, such as “4 Name”. Its cards become buttons."),
    ),
  );
  const value = async () => {
    const deck_name = deckName.value.trim() || undefined;
    if (chosen && chosen !== "new") return { player: chosen.id, deck_name };
    if (!chosen && (await search(typed())).some((player) => isCalled(player, typed()))) {
      await offer();
      const detail = `A player is already called ${typed()}. Pick that player, or a new one.`;
      throw new Problem({ detail });
    }
    return { name: typed(), deck_name };
  };
  const element = h(
    "div",
    { class: "seat-fields" },
    field(`Player ${seat + 1}`, name),
    found,
    deck,
  );
  return { element, name, deck, value, list: () => (deck.hidden ? "" : list.value.trim()) };
}

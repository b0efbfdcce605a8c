// The filters of the search and of the matchups. They live in the address, so it can be shared.

import { Problem, all, get, url } from "../core/api.js";
import { fill, h } from "../core/dom.js";
import { latestInto } from "../core/lists.js";
import { button, field, select, tabs } from "../core/parts.js";
import { gameName } from "../core/words.js";

/** @typedef {Record<string, string>} Filters Those that are set. */
/** @typedef {"game" | "ruleset" | "archetype" | "against" | "card" | "player" | "tournament" | "league" | "status" | "from" | "to"} Name */
/** @typedef {HTMLInputElement | HTMLSelectElement} Control */

const TYPING_MS = 200;
const MOST_OFFERED = 100;
/** What both pages take. */
export const SHARED = ["ruleset", "player", "tournament", "league", "from", "to"];

/** @param {string[]} names */
export function fromAddress(names) {
  return only(Object.fromEntries(new URLSearchParams(location.search)), names);
}

/**
 * @param {Filters} filters
 * @param {string[]} names
 * @returns {Filters}
 */
export function only(filters, names) {
  return Object.fromEntries(
    names.flatMap((name) => (filters[name] ? [[name, filters[name]]] : [])),
  );
}

/**
 * Dates are shown in the reader's time zone, so days are filtered in it too.
 * @param {Filters} filters
 * @returns {Filters}
 */
export function asQuery(filters) {
  const { timeZone } = Intl.DateTimeFormat().resolvedOptions();
  return filters.from || filters.to ? { ...filters, time_zone: timeZone } : filters;
}

/** @param {Filters} filters The other page keeps those that it takes too. */
export function searchTabs(filters) {
  const [matches, matchups] = ["/matches", "/matchups"].map((path) =>
    url(path, only(filters, SHARED)),
  );
  /** @type {[string, string][]} */
  const links = [
    [matches, "Matches"],
    [matchups, "Matchups"],
  ];
  return tabs("The record", links, location.pathname === "/matches" ? matches : matchups);
}

/** The ruleset with decks that was played last, which suggestions and the matchups start from. */
export async function likeliestRuleset(/** @type {Filters} */ filters) {
  const [rulesets, latest] = await Promise.all([
    all("/v1/rulesets"),
    get("/v1/matches", { ...only(filters, ["game", "player", "tournament", "league"]), limit: 50 })
      .then(({ items }) => items.map((match) => match.ruleset))
      .catch(orNothing),
  ]);
  const ids = rulesets.filter((one) => one.deck_lists).map(({ id }) => id);
  return latest?.find((id) => ids.includes(id)) ?? ids[0];
}

/**
 * @param {Filters} filters Changed in place before each call of `changed`.
 * @param {{shown: Name[], folded: Name[], needsRuleset?: boolean}} layout
 * @param {() => unknown} changed
 */
export async function filterForm(filters, { shown, folded, needsRuleset }, changed) {
  const [rulesets, tournaments, leagues, likeliest] = await Promise.all([
    all("/v1/rulesets"),
    namedOptions("/v1/tournaments", filters.tournament),
    namedOptions("/v1/leagues", filters.league),
    filters.ruleset ?? likeliestRuleset(filters),
  ]);
  const ruleset = () => filters.ruleset ?? likeliest;
  /** @type {(name: string, value: string) => unknown} */
  const set = (name, value) => {
    if ((filters[name] ?? "") === value) return;
    if (value) filters[name] = value;
    else delete filters[name];
    return changed();
  };
  /** @type {(name: Name) => {onchange: (event: {target: Control}) => unknown}} */
  const bound = (name) => ({ onchange: ({ target }) => set(name, target.value.trim()) });
  /** @type {(name: Name, options: [string, string][]) => HTMLElement} */
  const choice = (name, options) => select([["", "Any"], ...options], filters[name], bound(name));
  const date = (/** @type {Name} */ name) =>
    h("input", { type: "date", value: filters[name], ...bound(name) });
  const archetypes = async () => {
    const { items } = await get("/v1/matchups/field", { ruleset: ruleset(), limit: MOST_OFFERED });
    return items.map((row) => row.archetype);
  };
  const cards = async (/** @type {string} */ name) => {
    if (name.length < 2) return [];
    const { items } = await get(`/v1/rulesets/${ruleset()}/cards`, { name, limit: MOST_OFFERED });
    return items.map((card) => card.name);
  };
  /** @type {(name: Name, suggest: (typed: string) => Promise<string[]>) => HTMLElement} */
  const text = (name, suggest) =>
    suggesting(name, { value: filters[name], ...bound(name) }, suggest);
  /** @type {[string, string][]} */
  const editions = rulesets
    .filter((one) => !needsRuleset || one.deck_lists || one.id === filters.ruleset)
    .map(({ id, name }) => [id, name]);
  const games = [...new Set(rulesets.map(({ game }) => game))];
  const player = await playerPicker(filters.player, (id) => set("player", id));

  /** @type {Record<Name, () => HTMLElement | false>} */
  const fields = {
    game: () =>
      field(
        "Game",
        choice(
          "game",
          games.map((game) => [game, gameName(game)]),
        ),
      ),
    ruleset: () =>
      field(
        "Rules",
        needsRuleset
          ? select(editions, filters.ruleset, bound("ruleset"))
          : choice("ruleset", editions),
      ),
    archetype: () => field("Archetype", text("archetype", archetypes)),
    against: () => field("Against", text("against", archetypes)),
    card: () => field("Card played", text("card", cards)),
    player: () => field("Player", player),
    tournament: () =>
      tournaments.length > 0 && field("Tournament", choice("tournament", tournaments)),
    league: () => leagues.length > 0 && field("League", choice("league", leagues)),
    status: () =>
      field(
        "Status",
        choice("status", [
          ["open", "In play"],
          ["finished", "Finished"],
        ]),
      ),
    from: () => field("From", date("from")),
    to: () => field("To", date("to")),
  };
  const group = (/** @type {Name[]} */ names) =>
    h(
      "div",
      { class: "filter-fields" },
      names.map((name) => fields[name]()),
    );
  const open = folded.some((name) => filters[name]);
  return h(
    "search",
    { class: "panel filters no-print" },
    group(shown),
    h("details", { open }, h("summary", {}, "More filters"), group(folded)),
  );
}

/** A wrong value in the address is reported by the results, so the form can do without it. */
function orNothing(/** @type {unknown} */ error) {
  if (!(error instanceof Problem)) throw error;
  return null;
}

/**
 * The latest of a list, and the chosen one even if it is older or unlisted.
 * @param {"/v1/tournaments" | "/v1/leagues"} path
 * @param {string} [chosen]
 * @returns {Promise<[string, string][]>}
 */
async function namedOptions(path, chosen) {
  /** @type {{id: string, name: string}[]} */
  const items = (await get(path, { limit: MOST_OFFERED })).items;
  if (chosen && !items.some(({ id }) => id === chosen)) {
    const found = await get(`${path}/${encodeURIComponent(chosen)}`).catch(orNothing);
    items.unshift({ id: chosen, name: found?.name ?? "Unknown" });
  }
  return items.map(({ id, name }) => [id, name]);
}

/** @param {() => unknown} act */
function afterTyping(act) {
  let timer = 0;
  return () => {
    clearTimeout(timer);
    timer = setTimeout(act, TYPING_MS);
  };
}

/**
 * @param {string} name
 * @param {import("../core/dom.js").Attributes} attributes
 * @param {(typed: string) => Promise<string[]>} suggest
 */
function suggesting(name, attributes, suggest) {
  const list = h("datalist", { id: `suggested-${name}` });
  const offer = latestInto(list, async () => {
    const names = await suggest(box.value.trim()).catch(orNothing);
    return [...new Set(names)].map((value) => h("option", { value }));
  });
  const typing = { oninput: afterTyping(offer), onfocus: offer };
  const box = h("input", {
    list: list.id,
    maxlength: 120,
    autocomplete: "off",
    ...typing,
    ...attributes,
  });
  return h("div", {}, box, list);
}

/**
 * Names are not unique, so a player is chosen from those that are found.
 * @param {string | undefined} chosen
 * @param {(id: string) => unknown} choose
 */
async function playerPicker(chosen, choose) {
  const known = chosen && (await get(`/v1/players/${encodeURIComponent(chosen)}`).catch(orNothing));
  const found = h("div", { class: "found-players", "aria-live": "polite" });
  const pick = (/** @type {{id: string, name: string}} */ { id, name }) => {
    box.value = name;
    box.focus();
    fill(found);
    return choose(id);
  };
  const search = latestInto(found, async () => {
    const name = box.value.trim();
    choose("");
    if (!name) return null;
    const { items } = await get("/v1/players", { name, limit: 6 });
    if (items.length === 0) return h("small", {}, "Nobody has that name.");
    return items.map((player) => button(player.name, () => pick(player), { class: "inline" }));
  });
  const box = h("input", {
    type: "search",
    maxlength: 120,
    autocomplete: "off",
    value: chosen && (known ? known.name : "Unknown"),
    oninput: afterTyping(search),
  });
  return h("div", {}, box, found);
}

// A player's matches and statistics, under one set of filters.

import { download, get, url } from "../core/api.js";
import { h } from "../core/dom.js";
import { figures, latestInto, paged } from "../core/lists.js";
import { actionButton, dataTable, empty, field, panel, select } from "../core/parts.js";
import { gameName, outcomeName, percent, recordText, words } from "../core/words.js";
import { die } from "../table/pieces.js";
import { matchList } from "./matches.js";

/** @import { Rivalry, Stats } from "../core/types.js" */

/**
 * The filters live in the address, so that a filtered history can be linked to.
 * @param {`/v1/players/${string}`} path
 * @param {Rivalry[]} rivals
 */
export async function filteredHistory(path, rivals) {
  const asked = new URLSearchParams(location.search);
  const choose = (/** @type {string} */ name, /** @type {[string, string][]} */ options) =>
    select([["", "Any"], ...options], asked.get(name));
  const date = (/** @type {string} */ name) => h("input", { type: "date", value: asked.get(name) });
  /** @type {(query?: Record<string, string>) => Promise<Stats[]>} */
  const loadStats = async (query) => (await get(`${path}/stats`, query)).items;
  const games = await loadStats();
  const controls = {
    game: choose(
      "game",
      games.map(({ game }) => [game, gameName(game)]),
    ),
    opponent: choose(
      "opponent",
      rivals.map(({ player, name }) => [player, name]),
    ),
    outcome: choose(
      "outcome",
      ["win", "loss", "draw"].map((one) => [one, outcomeName(one)]),
    ),
    from: date("from"),
    to: date("to"),
  };
  const chosen = () =>
    Object.fromEntries(Object.entries(controls).map(([name, { value }]) => [name, value]));
  // Dates are shown in the reader's time zone, so days are filtered in it too.
  const { timeZone } = Intl.DateTimeFormat().resolvedOptions();
  const query = () => ({
    ...chosen(),
    time_zone: controls.from.value || controls.to.value ? timeZone : "",
  });

  const [list, stats] = [h("div"), h("div", { class: "stack" })];
  const none = () => empty("No matches.", "Matches appear here as soon as they are opened.");
  const loads = [
    latestInto(list, () =>
      paged(`${path}/matches`, { ...query(), limit: 20 }, (items) =>
        items.length > 0 ? matchList(items) : none(),
      ),
    ),
    latestInto(stats, async () => (await loadStats(query())).map(statistics)),
  ];
  const onchange = () => {
    history.replaceState(null, "", url(location.pathname, chosen()));
    return Promise.all(loads.map((load) => load()));
  };
  await onchange();

  const filters = Object.entries(controls).map(([name, control]) => field(words(name), control));
  const exports = ["csv", "ndjson"].map((kind) =>
    actionButton(`Export ${kind.toUpperCase()}`, () =>
      download(url(`${path}/matches.${kind}`, query()), `matches.${kind}`),
    ),
  );
  const matches = panel(
    "Matches",
    h("div", { class: "fields compact", onchange }, filters),
    list,
    h("div", { class: "row" }, exports),
  );
  return { matches, stats };
}

/** @param {Stats} stats One game's. */
function statistics({ game, overall, going_first, going_second, by_deck, by_side, luck }) {
  const rows = [
    { name: "Games going first", ...going_first },
    { name: "Games going second", ...going_second },
    ...by_side.map((side) => ({ ...side, name: `As ${words(side.name)}` })),
    ...by_deck.map((deck) => ({ ...deck, name: `With ${deck.name}` })),
  ].filter((row) => row.win_pct !== null);
  const { dice } = luck;
  /** @type {[string, import("../core/dom.js").Child][]} */
  const pairs = [
    ["Won–lost–tied", recordText(overall)],
    ["Win rate", percent(overall.win_pct, 0)],
  ];
  if (luck.heads + luck.tails > 0) pairs.push(["Heads–tails", `${luck.heads}–${luck.tails}`]);
  if (luck.mulligans > 0) pairs.push(["Mulligans", luck.mulligans]);
  const faces = dice.map((count, at) => h("span", {}, die(at + 1), ` ${count}`));
  if (dice.some(Boolean)) pairs.push(["Dice thrown", h("span", { class: "row faces" }, faces)]);
  const table = dataTable(
    `${gameName(game)} win rates`,
    [
      ["Played", (row) => row.name],
      ["Record", recordText, "number"],
      ["Won", (row) => percent(row.win_pct, 0), "number"],
    ],
    rows,
  );
  return panel(`${gameName(game)} statistics`, figures(pairs), rows.length > 0 && table);
}

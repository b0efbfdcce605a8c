import { fill, h } from "../core/dom.js";
import { itemList, latestInto, paged } from "../core/lists.js";
import { dataTable, empty, field, link, panel, select } from "../core/parts.js";
import { gameName } from "../core/words.js";

/** @import { Leader, Player } from "../core/types.js" */

const TYPING_MS = 200;

/** @param {Pick<Player, "id" | "name">} player */
const playerLink = ({ id, name }) => link(`/players/${id}`, name);

export function playerSearch() {
  const found = h("div", { "aria-live": "polite" });
  const draw = (/** @type {Player[]} */ players) =>
    players.length > 0
      ? itemList(players.map((player) => ({ title: playerLink(player) })))
      : empty("Nobody has that name.", "A child is found by first name and initial.");
  const search = latestInto(found, async () => {
    const name = box.value.trim();
    return name ? paged("/v1/players", { name }, draw) : null;
  });
  let timer = 0;
  const oninput = () => {
    clearTimeout(timer);
    timer = setTimeout(search, TYPING_MS);
  };
  const box = h("input", { type: "search", maxlength: 120, autocomplete: "off", oninput });
  return panel("Find a player", field("Name", box), fill(found));
}

/**
 * @param {string[]} games
 * @param {string} [first]
 */
export async function leaderboard(games, first) {
  const board = h("div");
  const draw = (/** @type {Leader[]} */ rows) =>
    rows.length === 0
      ? empty("Nobody is rated yet.", "A rating follows a player's first finished match.")
      : dataTable(
          "Leaderboard",
          [
            ["Place", (row) => row.place],
            ["Player", (row) => playerLink({ id: row.player, name: row.name })],
            ["Matches", (row) => row.matches, "number"],
            ["Rating", (row) => Math.round(row.rating), "number"],
          ],
          rows,
        );
  const load = latestInto(board, () => paged(`/v1/leaderboards/${game.value}`, {}, draw));
  const game = select(
    games.map((one) => [one, gameName(one)]),
    first,
    { onchange: load, "aria-label": "Game" },
  );
  await load();
  return panel("Leaderboard", game, board);
}

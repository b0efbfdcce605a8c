import { all, get, url } from "../core/api.js";
import { lineChart } from "../core/chart.js";
import { fill, h } from "../core/dom.js";
import { figures, itemList, paged } from "../core/lists.js";
import { heading, page, pathId } from "../core/page.js";
import { dataTable, link, panel } from "../core/parts.js";
import { counted, day, dotted, gameName, recordText, words } from "../core/words.js";
import { filteredHistory } from "../player/history.js";
import { matchupPanels } from "../player/matchups.js";
import { eventDay } from "../tournament/event.js";

/** @import { HeadToHead, PlayerTournament, RatingAfter, Rivalry } from "../core/types.js" */

const FIRST_RATING = 1500;
const MOST_RIVALS = 10;

page(async (main) => {
  // If this player was merged into another, the answer has the other's id, so use that from here.
  const player = await get(`/v1/players/${pathId()}`);
  const path = /** @type {const} */ (`/v1/players/${player.id}`);
  const [rivals, ratings] = await Promise.all([all(`${path}/opponents`), get(`${path}/ratings`)]);
  const [{ matches, stats }, events, charts, matchups] = await Promise.all([
    filteredHistory(path, rivals),
    paged(`${path}/tournaments`, { limit: 5 }, tournamentList),
    Promise.all(ratings.items.map((rating) => ratingPanel(path, rating))),
    matchupPanels(player.id),
  ]);
  const columns = [
    [matches, rivalsPanel(rivals), panel("Tournaments", events)],
    [charts, stats, matchups],
  ].map((panels) => h("div", { class: "stack" }, panels));
  fill(main, heading(player.name, "Player"), h("div", { class: "columns" }, columns));
});

/**
 * @param {`/v1/players/${string}`} path
 * @param {RatingAfter} latest
 */
async function ratingPanel(path, { game, rating, deviation, matches }) {
  const steps = (await all(`${path}/ratings/${game}`)).sort((a, b) => a.matches - b.matches);
  /** @type {[number, number][]} */
  const points = steps.map((step) => [step.matches, step.rating]);
  const label = `The rating after each match, from ${FIRST_RATING} to ${Math.round(rating)}`;
  return panel(
    `${gameName(game)} rating`,
    figures([
      ["Rating", Math.round(rating)],
      ["Deviation", `±${Math.round(deviation)}`],
      ["Rated matches", matches],
    ]),
    lineChart(label, [{ name: "Rating", points: [[0, FIRST_RATING], ...points] }], {
      ends: ["At first", `After ${counted(matches, "match", "matches")}`],
    }),
  );
}

/** @param {Rivalry[]} rivals */
function rivalsPanel(rivals) {
  const met = (/** @type {HeadToHead} */ row) => row.wins + row.losses + row.draws + row.both_lost;
  const rows = rivals
    .flatMap(({ records, ...opponent }) => records.map((record) => ({ opponent, ...record })))
    .sort((a, b) => met(b) - met(a));
  if (rows.length === 0) return null;
  const against = (/** @type {typeof rows[0]} */ { opponent, game }) =>
    url(location.pathname, { opponent: opponent.player, game });
  // The statistics count a match that both lost as a loss, and so does this table.
  const record = (/** @type {HeadToHead} */ row) =>
    recordText({ ...row, losses: row.losses + row.both_lost });
  const table = dataTable(
    "Rivals",
    [
      ["Opponent", ({ opponent }) => link(`/players/${opponent.player}`, opponent.name)],
      ["Game", (row) => gameName(row.game)],
      ["Last met", (row) => day(row.last_met), "wide-only"],
      ["Record", (row) => link(against(row), record(row)), "number"],
    ],
    rows.slice(0, MOST_RIVALS),
  );
  const rest = "Those met most often. The Opponent filter gives the record against anyone.";
  return panel("Rivals", table, rows.length > MOST_RIVALS && h("small", {}, rest));
}

/** @param {PlayerTournament[]} tournaments */
function tournamentList(tournaments) {
  const items = tournaments.map(({ id, name, date, status, field, standing }) => ({
    title: link(`/tournaments/${id}?view=standings`, name),
    details: dotted(
      eventDay(date),
      standing &&
        `Place ${standing.place} of ${field} in ${words(standing.division)}${status === "finished" ? "" : " so far"}`,
    ),
  }));
  return items.length > 0 ? itemList(items) : h("p", { class: "muted" }, "None yet.");
}

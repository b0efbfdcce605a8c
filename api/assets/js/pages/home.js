import { all, get } from "../core/api.js";
import { fill, h } from "../core/dom.js";
import { itemList, paged } from "../core/lists.js";
import { heading, page } from "../core/page.js";
import { badge, empty, link, panel } from "../core/parts.js";
import { grant, may } from "../core/session.js";
import { dotted, gameName } from "../core/words.js";
import { battleLogBox } from "../home/battle-log.js";
import { cardDataAdvice } from "../home/card-data.js";
import { leaderboard, playerSearch } from "../home/players.js";
import { leagueList } from "../league/links.js";
import { matchList } from "../player/matches.js";
import { eventDay } from "../tournament/event.js";

/** @import { TournamentSummary } from "../core/types.js" */

page(async (main) => {
  const [rulesets, latest, tournaments, leagues, matches] = await Promise.all([
    all("/v1/rulesets"),
    get("/v1/matches", { limit: 1 }),
    paged("/v1/tournaments", { limit: 5 }, tournamentList),
    leaguesPanel(),
    paged("/v1/matches", {}, (items) => (items.length > 0 ? matchList(items) : noMatches())),
  ]);
  const games = [...new Set(rulesets.map((ruleset) => ruleset.game))];
  const isAdmin = may("admin");
  const actions = may("host") && [
    isAdmin && link("/matches/new", "New match", "button"),
    link("/leagues/new", "Open a league", "button"),
    link("/tournaments/new", "Open a tournament", "button primary"),
  ];
  const columns = [
    [
      panel("Tournaments", tournaments),
      leagues,
      panel("Recent matches", latest.items.length > 0 && questions(), matches),
    ],
    [playerSearch(), await leaderboard(games, latest.items[0]?.game), isAdmin && battleLogBox()],
  ];
  fill(
    main,
    heading("Matchbook", "Every draw, flip, roll and pass, on the record.", actions),
    isAdmin && (await cardDataAdvice()),
    h(
      "div",
      { class: "columns" },
      columns.map((panels) => h("div", { class: "stack" }, panels)),
    ),
  );
});

function questions() {
  const links = [link("/matches", "Search", "button"), link("/matchups", "Matchups", "button")];
  return h("div", { class: "row" }, links);
}

/** A service with no league shows no panel for them. */
async function leaguesPanel() {
  const list = await paged(
    "/v1/leagues",
    { limit: 3 },
    (items) => items.length > 0 && leagueList(items),
  );
  return list.hasChildNodes() && panel("Leagues", list);
}

/** @param {TournamentSummary[]} tournaments */
function tournamentList(tournaments) {
  if (tournaments.length === 0)
    return may("host")
      ? empty(
          "No tournaments yet.",
          "Choose Open a tournament to run one, or to drop in a TOM file.",
        )
      : empty(
          "No tournaments yet.",
          "Pairings and standings will be here, with no need to sign in.",
        );
  const items = tournaments.map(({ id, name, game, date, status }) => ({
    title: link(`/tournaments/${id}`, name),
    details: dotted(gameName(game), eventDay(date)),
    actions: status === "finished" ? badge("Finished") : badge("Open", "info"),
  }));
  return itemList(items);
}

function noMatches() {
  if (grant() && !may("admin"))
    return empty("No matches yet.", "Each table of a tournament is one.");
  return may("admin")
    ? empty("No matches yet.", "Choose New match to keep score, or paste a battle log.")
    : empty(
        "No matches yet.",
        "If this is your server, sign in to record the first.",
        link("/access", "Sign in", "button"),
      );
}

import { all, get } from "../core/api.js";
import { fill, h } from "../core/dom.js";
import { itemList, paged } from "../core/lists.js";
import { heading, page } from "../core/page.js";
import { badge, empty, link, panel } from "../core/parts.js";
import { may } from "../core/session.js";
import { dotted, gameName } from "../core/words.js";
import { battleLogBox } from "../home/battle-log.js";
import { cardDataAdvice } from "../home/card-data.js";
import { leaderboard, playerSearch } from "../home/players.js";
import { matchList } from "../player/matches.js";
import { eventDay } from "../tournament/event.js";

/** @import { TournamentSummary } from "../core/types.js" */

page(async (main) => {
  const [rulesets, latest, tournaments, matches] = await Promise.all([
    all("/v1/rulesets"),
    get("/v1/matches", { limit: 1 }),
    paged("/v1/tournaments", { limit: 5 }, tournamentList),
    paged("/v1/matches", {}, (items) => (items.length > 0 ? matchList(items) : noMatches())),
  ]);
  const games = [...new Set(rulesets.map((ruleset) => ruleset.game))];
  const isAdmin = may("admin");
  const actions = isAdmin && [
    link("/matches/new", "New match", "button"),
    link("/tournaments/new", "New tournament", "button primary"),
  ];
  const columns = [
    [panel("Tournaments", tournaments), panel("Recent matches", matches)],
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

/** @param {TournamentSummary[]} tournaments */
function tournamentList(tournaments) {
  if (tournaments.length === 0)
    return may("admin")
      ? empty("No tournaments yet.", "Choose New tournament to run one, or to drop in a TOM file.")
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
  return may("admin")
    ? empty("No matches yet.", "Choose New match to keep score, or paste a battle log.")
    : empty(
        "No matches yet.",
        "If this is your server, sign in to record the first.",
        link("/access", "Sign in", "button"),
      );
}

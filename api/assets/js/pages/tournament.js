import { getAsPublic } from "../core/api.js";
import { fill, h } from "../core/dom.js";
import { page, pathId } from "../core/page.js";
import { empty, link } from "../core/parts.js";
import { may } from "../core/session.js";
import { leagueLinks } from "../league/links.js";
import * as event from "../tournament/event.js";
import { finder } from "../tournament/finder.js";
import { watchTournament } from "../tournament/live.js";
import { bracketPanels, roundPanel, tableCard } from "../tournament/pairings.js";
import { standingsPanels } from "../tournament/standings.js";

const VIEWS = ["pairings", "standings", "bracket"];
const id = pathId();
const view = event.chosenView(VIEWS);

async function load() {
  const [found, standings, bracket] = await Promise.all([
    event.loadEvent(id, getAsPublic),
    event.loadStandings(id, getAsPublic),
    view === "bracket" ? getAsPublic(`/v1/tournaments/${id}/bracket`) : null,
  ]);
  return { ...found, standings, bracket };
}

function files() {
  const csv = (/** @type {string} */ name) =>
    link(`/v1/tournaments/${id}/${name}.csv`, `Download ${name}`, "button");
  const projector = link(`/tournaments/${id}/projector`, "Projector", "button");
  return h("div", { class: "row" }, projector, csv("pairings"), csv("entrants"));
}

page(async (main) => {
  const [top, body, search] = [h("div"), h("div", { class: "stack" }), finder(id)];
  const leagues = await leagueLinks(id);
  await watchTournament(id, load, (data) => {
    const { tournament, rounds, standings, bracket } = data;
    const run =
      may("scorer", { tournament: id }) &&
      link(`/tournaments/${id}/organise`, "Run the event", "button");
    const hasCut = tournament.divisions.some(({ cut }) => cut > 0);
    const views = VIEWS.filter((one) => one !== "bracket" || hasCut || one === view);
    fill(top, event.eventHeading(tournament, [leagues, run]), event.viewTabs(views, view));
    search.element.hidden = view !== "pairings" || rounds.length === 0;
    search.show(data);
    if (bracket) return fill(body, bracketPanels(tournament, bracket.divisions));
    const pairings = rounds.map((round) =>
      roundPanel(tournament, round, (rest) =>
        h(
          "ul",
          { class: "tables" },
          round.tables.map((table) => tableCard(tournament, table)),
          rest,
        ),
      ),
    );
    const waiting = empty("There are no pairings yet.", "They appear here by themselves.");
    return fill(
      body,
      event.roundTabs(tournament, view),
      view === "standings"
        ? standingsPanels(tournament, standings, getAsPublic)
        : pairings.length > 0
          ? [pairings, files()]
          : waiting,
    );
  });
  fill(main, top, h("div", { class: "stack" }, search.element, body));
});

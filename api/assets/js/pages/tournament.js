import { getAsPublic } from "../core/api.js";
import { fill, h } from "../core/dom.js";
import { watch } from "../core/lists.js";
import { page, pathId } from "../core/page.js";
import { empty, link } from "../core/parts.js";
import { may } from "../core/session.js";
import * as event from "../tournament/event.js";
import { finder } from "../tournament/finder.js";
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

page(async (main) => {
  const [top, body, search] = [h("div"), h("div", { class: "stack" }), finder(id)];
  await watch(load, (data) => {
    const { tournament, rounds, standings, bracket } = data;
    const run =
      may("scorer", { tournament: id }) &&
      link(`/tournaments/${id}/organise`, "Run the event", "button");
    const hasCut = tournament.divisions.some(({ cut }) => cut > 0);
    const views = VIEWS.filter((one) => one !== "bracket" || hasCut || one === view);
    fill(top, event.eventHeading(tournament, run), event.viewTabs(views, view));
    search.element.hidden = view !== "pairings" || rounds.length === 0;
    search.show(data);
    if (bracket) return fill(body, bracketPanels(tournament, bracket.divisions));
    const pairings = rounds.map((round) =>
      roundPanel(tournament, round, (table) => tableCard(tournament, table)),
    );
    const waiting = empty("There are no pairings yet.", "They appear here by themselves.");
    return fill(
      body,
      event.roundTabs(tournament, view),
      view === "standings"
        ? standingsPanels(tournament, standings, getAsPublic)
        : pairings.length > 0
          ? pairings
          : waiting,
    );
  });
  fill(main, top, h("div", { class: "stack" }, search.element, body));
});

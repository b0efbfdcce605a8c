import { all, get, getAsPublic } from "../core/api.js";
import { fill, h } from "../core/dom.js";
import { itemList, watch } from "../core/lists.js";
import { heading, page, pathId } from "../core/page.js";
import { empty, link, panel } from "../core/parts.js";
import { may } from "../core/session.js";
import { tablePanels } from "../league/table.js";
import { eventBadge, eventLink, leagueFacts, scoringSentences } from "../league/words.js";
import { eventDay } from "../tournament/event.js";

const id = pathId();
const path = /** @type {const} */ (`/v1/leagues/${id}`);

// The page may be projected or pinned on a wall, so even its owner sees what the public does.
async function load() {
  const league = await getAsPublic(path);
  return { league, standings: await all(`${path}/standings`, {}, getAsPublic) };
}

page(async (main) => {
  const mayChange = may("host") && (await get(path)).may_change;
  await watch(load, ({ league, standings }) => {
    const actions = [
      standings.length > 0 && link(`${path}/standings.csv`, "Download CSV", "button"),
      mayChange && link(`/leagues/${id}/edit`, "Edit the league", "button"),
    ];
    const advice =
      mayChange && league.events.length === 0
        ? "Choose Edit the league to add its events."
        : "The table fills by itself as the events are played.";
    const tables =
      standings.length > 0 ? tablePanels(standings) : empty("Nobody has played yet.", advice);
    const events = league.events.map((event) => ({
      title: eventLink(event),
      details: eventDay(event.date),
      actions: eventBadge(event),
    }));
    const rules = scoringSentences(league.scoring).map((sentence) => h("li", {}, sentence));
    fill(
      main,
      heading(league.name, leagueFacts(league), actions),
      h(
        "div",
        { class: "columns" },
        h("div", { class: "stack league-tables" }, tables),
        h(
          "div",
          { class: "stack" },
          events.length > 0 && panel("Events", itemList(events)),
          panel("How points are won", h("ul", { class: "sentences" }, rules)),
        ),
      ),
    );
  });
});

import { all, url } from "../core/api.js";
import { fill, h } from "../core/dom.js";
import { latestInto } from "../core/lists.js";
import { heading, page } from "../core/page.js";
import { empty, link } from "../core/parts.js";
import { archetypePanels } from "../search/archetype.js";
import {
  SHARED,
  asQuery,
  filterForm,
  fromAddress,
  likeliestRuleset,
  only,
  searchTabs,
} from "../search/filters.js";
import { fieldPanel, gridPanel } from "../search/grid.js";

/** @import { Filters } from "../search/filters.js" */

page(async (main) => {
  const filters = fromAddress([...SHARED, "archetype"]);
  filters.ruleset ??= await likeliestRuleset(filters);
  const [tabs, results] = [h("div"), h("div", { class: "stack matchups" })];
  const load = latestInto(results, () => tables(only(filters, SHARED), filters.archetype));
  const show = () => {
    history.replaceState(null, "", url(location.pathname, filters));
    fill(tabs, searchTabs(filters));
    return load();
  };
  const [form] = await Promise.all([
    filterForm(
      filters,
      {
        shown: ["ruleset"],
        folded: ["player", "tournament", "league", "from", "to"],
        needsRuleset: true,
      },
      show,
    ),
    show(),
  ]);
  const top = heading("Matchups", "Finished matches, by the archetype that each deck showed.");
  fill(main, top, tabs, h("div", { class: "stack" }, form, results));
});

/**
 * @param {Filters} filters
 * @param {string} [archetype]
 */
async function tables(filters, archetype) {
  const query = asQuery(filters);
  const [field, matchups, cards] = await Promise.all([
    all("/v1/matchups/field", query),
    all("/v1/matchups", { ...query, archetype }),
    archetype ? all("/v1/matchups/cards", { ...query, archetype }) : [],
  ]);
  if (!archetype) {
    const advice = "A deck gets one from the cards that it shows, or from its released list.";
    if (field.length === 0) return empty("No finished match here has an archetype.", advice);
    return [matchups.length > 0 && gridPanel(filters, matchups), fieldPanel(filters, field)];
  }
  // The server ignores case and punctuation, so its spelling is the one to look for.
  const name = matchups[0]?.archetype ?? archetype;
  const share = field.find((row) => row.archetype === name);
  const back = link(url("/matchups", filters), "All archetypes", "button");
  return share
    ? archetypePanels(filters, share, matchups, cards)
    : empty(`Nobody has played ${archetype} here.`, null, back);
}

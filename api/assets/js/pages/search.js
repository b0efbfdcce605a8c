import { url } from "../core/api.js";
import { fill, h } from "../core/dom.js";
import { latestInto, paged } from "../core/lists.js";
import { heading, page } from "../core/page.js";
import { empty, link, panel } from "../core/parts.js";
import { matchList } from "../player/matches.js";
import { asQuery, filterForm, fromAddress, searchTabs } from "../search/filters.js";

/** @import { Filters, Name } from "../search/filters.js" */

/** @type {{shown: Name[], folded: Name[]}} */
const LAYOUT = {
  shown: ["archetype", "against", "card", "player"],
  folded: ["game", "ruleset", "from", "to", "tournament", "league", "status"],
};

page(async (main) => {
  const filters = fromAddress([...LAYOUT.shown, ...LAYOUT.folded]);
  const [tabs, results] = [h("div"), h("div", { "aria-live": "polite" })];
  const load = latestInto(results, () => found(filters));
  const show = () => {
    history.replaceState(null, "", url(location.pathname, filters));
    fill(tabs, searchTabs(filters));
    return load();
  };
  const [form] = await Promise.all([filterForm(filters, LAYOUT, show), show()]);
  form.append(h("div", {}, link("/matches", "Clear the filters")));
  const top = heading("Search the matches", "Only the cards that you may see can be found.");
  fill(main, top, tabs, h("div", { class: "stack" }, form, panel("Newest first", results)));
});

/** @param {Filters} filters */
async function found(filters) {
  if (filters.against && !filters.archetype)
    return empty(
      "Choose an archetype too.",
      `The search then finds it against ${filters.against}.`,
    );
  const advice =
    Object.keys(filters).length > 0
      ? "Give a card's or an archetype's whole name, or try fewer filters."
      : "Matches appear here as soon as they are opened.";
  return paged("/v1/matches", { ...asQuery(filters), limit: 20 }, (items) =>
    items.length > 0 ? matchList(items) : empty("No matches.", advice),
  );
}

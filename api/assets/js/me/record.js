// The rest of a player's page: how they are doing, their penalties, and leaving.

import { h } from "../core/dom.js";
import { figures, itemList } from "../core/lists.js";
import { badge, button, formSheet, link, panel } from "../core/parts.js";
import { dotted, timeOfDay, words } from "../core/words.js";
import { ordinal } from "./own.js";

/** @import { Own } from "./own.js" */

/** @param {Own} own */
export function standing({ id, standing, ranked }) {
  // Before a result, a place is only the lot.
  if (!standing || standing.wins + standing.losses + standing.draws === 0) return null;
  return panel(
    "How I am doing",
    figures([
      ["Place", `${ordinal(standing.place)} of ${ranked}`],
      ["Points", standing.points],
      ["Won", standing.wins],
      ["Lost", standing.losses],
      ["Tied", standing.draws],
    ]),
    h("p", {}, link(`/tournaments/${id}`, "All pairings and standings")),
  );
}

/** @param {Own} own */
export function penalties(own) {
  const items = own.penalties.map(({ penalty, category, severity, at, overturned }) => ({
    title: h("strong", {}, words(penalty)),
    details: dotted(words(category), words(severity), timeOfDay(at)),
    actions: overturned && badge("Overturned", "good"),
  }));
  const note = h("small", {}, "Only you and the staff see this list. Ask a judge about it.");
  return items.length > 0 && panel("My penalties", itemList(items), note);
}

/** @param {Own} own */
export function leaving(own) {
  const table = own.round?.table;
  const ask = () =>
    formSheet(
      "Leave the event?",
      "Yes, I am leaving",
      () => own.act({ type: "drop" }),
      h("p", {}, "You will get no more matches. Only a judge can bring you back."),
      table &&
        !table.result &&
        h("p", {}, h("strong", {}, `Your match at table ${table.table} still needs a result.`)),
    );
  return (
    own.may.drop &&
    h("div", {}, button("Leave the event", ask, { class: "quiet", "data-key": "drop" }))
  );
}

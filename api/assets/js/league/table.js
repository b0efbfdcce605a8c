// A league's tables, and how each total is made up.

import { h } from "../core/dom.js";
import { badge, button, dataTable, link, panel, sheet } from "../core/parts.js";
import { counted, dotted, recordText, words } from "../core/words.js";
import { eventDay } from "../tournament/event.js";
import { eventLink, ordinal } from "./words.js";

/** @import { Schema } from "../core/types.js" */
/** @typedef {Schema<"LeagueStanding">} Line */

/** @param {Line[]} standings */
export function tablePanels(standings) {
  return [...new Set(standings.map((line) => line.division))].map((division) => {
    const title = division ? words(division) : "All divisions";
    const lines = standings.filter((line) => line.division === division);
    const isShared = (/** @type {Line} */ line) =>
      lines.some((other) => other !== line && other.place === line.place);
    return panel(
      title,
      dataTable(
        `${title} table`,
        [
          ["Place", (line) => `${line.place}${isShared(line) ? "=" : ""}`],
          ["Player", (line) => link(`/players/${line.player}`, line.name)],
          ["Events", (line) => line.events.length, "number"],
          ["Points", totalButton, "number"],
        ],
        lines,
      ),
      h("small", { class: "no-print" }, "Choose a total to see how it is made up."),
    );
  });
}

/** @param {Line} line */
function totalButton(line) {
  const points = counted(line.points, "point");
  const explain = () => sheet(`${line.name}: ${points}`, () => explanation(line));
  return button(String(line.points), explain, {
    class: "inline",
    "aria-label": `${points}: the sum for ${line.name}`,
    "data-key": `sum-${line.division}-${line.player}`,
  });
}

/** @param {Line} line */
function explanation({ events, points }) {
  const terms = events.filter((event) => event.counts).map((event) => event.points);
  const sum = terms.length > 1 && `${terms.join(" + ")} = `;
  const notes = [
    terms.length < events.length &&
      (terms.length > 1
        ? `Only the best ${terms.length} events count.`
        : "Only the best event counts."),
    events.some((event) => event.place === null) &&
      "Points for a place come when the event is finished.",
  ];
  return h(
    "div",
    { class: "stack" },
    h("ul", { class: "items league-sum" }, events.map(eventLine)),
    h("p", {}, "Total: ", sum, h("strong", {}, points)),
    notes.some(Boolean) && h("small", {}, notes.filter(Boolean).join(" ")),
  );
}

/** @param {Schema<"LeagueResult">} result */
function eventLine(result) {
  const { place, attendance_points, match_points, place_points, points, counts } = result;
  const parts = [
    attendance_points > 0 && `${attendance_points} for taking part`,
    match_points > 0 && `${match_points} for matches`,
    place_points > 0 && `${place_points} for the place`,
  ];
  const finish = place === null ? "Not finished" : `${ordinal(place)} place`;
  return h(
    "li",
    {},
    h(
      "div",
      {},
      h("div", {}, eventLink(result), !counts && [" ", badge("Not counted")]),
      h("small", {}, dotted(eventDay(result.date), finish, recordText(result))),
      h("small", {}, parts.filter(Boolean).join(" + ")),
    ),
    counts ? h("strong", {}, points) : h("s", { class: "muted" }, points),
  );
}

// The parts of the form that opens or changes a league.

import { h } from "../core/dom.js";
import { empty, field, link, select } from "../core/parts.js";
import { dotted, gameName } from "../core/words.js";
import { eventDay } from "../tournament/event.js";

/** @import { Schema } from "../core/types.js" */
/** @typedef {{id: string, name: string, date: string, game?: string, test?: boolean, unlisted?: boolean}} Offered */

const MOST_POINTS = 65535;
/** A list of more events than this gets a search box. */
const FEW_EVENTS = 8;

/** @param {Schema<"LeagueScoring">} scoring */
export function scoringEditor(scoring) {
  const [attendance, win, draw] = [scoring.attendance, scoring.win, scoring.draw].map((value) =>
    h("input", { type: "number", min: 0, max: MOST_POINTS, required: true, value }),
  );
  const places = h("input", {
    value: scoring.places.join(", "),
    pattern: "[\\s,]*(\\d{1,4}([\\s,]+|$))*",
    title: "Whole numbers with commas between them, such as 8, 6, 4, 4",
  });
  const best = h("input", {
    type: "number",
    min: 1,
    max: 200,
    placeholder: "All",
    value: scoring.best,
  });
  const tables = select(
    [
      ["true", "One for each age division"],
      ["false", "One for everyone"],
    ],
    String(scoring.by_division),
  );
  const element = [
    h(
      "div",
      { class: "league-points" },
      field("Taking part", attendance),
      field("Win or bye", win),
      field("Tie", draw),
    ),
    field("Places", places, "The points for 1st, 2nd and so on, in each division of an event."),
    field("Events that count", best, "With 6, each player's best six events make their total."),
    field("Tables", tables),
  ];
  const value = () => ({
    attendance: attendance.valueAsNumber,
    win: win.valueAsNumber,
    draw: draw.valueAsNumber,
    places: (places.value.match(/\d+/g) ?? []).map(Number),
    best: best.value ? best.valueAsNumber : null,
    by_division: tables.value === "true",
  });
  return { element, value };
}

/**
 * @param {Offered[]} offered
 * @param {string[]} held The ids of those that the league has now.
 */
export function eventPicker(offered, held) {
  const rows = offered.map(({ id, name, date, game, test, unlisted }) => {
    const box = h("input", { type: "checkbox", checked: held.includes(id) });
    const facts = dotted(
      eventDay(date),
      game && gameName(game),
      unlisted && "Unlisted",
      test && "A test: no points",
    );
    const label = h("label", {}, box, h("span", {}, name, " ", h("small", {}, facts)));
    return { id, box, label };
  });
  const value = () => rows.filter(({ box }) => box.checked).map(({ id }) => id);
  if (rows.length === 0) {
    const way = link("/tournaments/new", "Open a tournament", "button");
    return {
      element: empty("You have no tournaments yet.", "You can add them later.", way),
      value,
    };
  }
  const count = h("small", { role: "status" });
  const search = h("input", { type: "search" });
  const update = () => {
    const wanted = search.value.trim().toLowerCase();
    for (const { label } of rows) label.hidden = !label.textContent?.toLowerCase().includes(wanted);
    const isEmpty = rows.every(({ label }) => label.hidden);
    count.textContent = `${isEmpty ? "No event has that name. " : ""}${value().length} of ${rows.length} chosen.`;
  };
  // Enter in the search box would otherwise send the whole form.
  search.addEventListener("keydown", (event) => event.key === "Enter" && event.preventDefault());
  update();
  const element = h(
    "div",
    { class: "stack", oninput: update },
    rows.length > FEW_EVENTS && field("Find an event", search),
    h(
      "div",
      { class: "league-events" },
      rows.map(({ label }) => label),
    ),
    count,
  );
  return { element, value };
}

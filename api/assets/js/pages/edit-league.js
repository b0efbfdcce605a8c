// Opens a league, or changes the one in the address.

import { all, get, getDocument, newKey, send } from "../core/api.js";
import { fill, h } from "../core/dom.js";
import { heading, needsAccess, page, pathId } from "../core/page.js";
import { button, field, form, formSheet, link, panel } from "../core/parts.js";
import { may } from "../core/session.js";
import { eventPicker, scoringEditor } from "../league/editors.js";

/** @import { Schema } from "../core/types.js" */

const id = pathId();

page(async (main) => {
  const league = id === "new" ? null : await get(`/v1/leagues/${id}`);
  const top = league
    ? heading(
        "Edit the league",
        link(`/leagues/${id}`, league.name),
        league.may_change && deleteButton(league),
      )
    : heading("New league", "One table for a season of tournaments, imported ones too.");
  if (!(league?.may_change ?? may("host"))) {
    const who = league ? "whoever opened the league" : "hosts and the admin";
    return fill(main, top, needsAccess(who, "Open the link that the admin gave you."));
  }

  const name = h("input", { required: true, maxlength: 120, value: league?.name });
  const [starts, ends] = [league?.starts, league?.ends].map((value) =>
    h("input", { type: "date", value }),
  );
  const scoring = scoringEditor(league?.scoring ?? (await usualScoring()));
  const events = await ownEvents(league?.events ?? []);
  const key = newKey();
  const save = async () => {
    const body = {
      name: name.value,
      starts: starts.value || null,
      ends: ends.value || null,
      tournaments: events.value(),
      scoring: scoring.value(),
    };
    const saved = await (league
      ? send("PATCH", `/v1/leagues/${id}`, body)
      : send("POST", "/v1/leagues", body, key));
    location.assign(`/leagues/${saved.id}`);
  };
  const season = panel(
    "Season",
    field("Name", name),
    h("div", { class: "league-dates" }, field("First day", starts), field("Last day", ends)),
    h("small", {}, "The days are optional. An event outside them gives no points."),
  );
  const panels = h(
    "div",
    { class: "columns" },
    h("div", { class: "stack" }, season, panel("Events", events.element)),
    panel("Points", scoring.element),
  );
  return fill(main, top, form(league ? "Save" : "Open the league", save, panels));
});

/** @returns {Promise<Schema<"LeagueScoring">>} The API's defaults. */
async function usualScoring() {
  const { properties } = (await getDocument()).components.schemas.LeagueScoring;
  const fields = Object.entries(properties).map(([name, it]) => [name, it.default ?? null]);
  return Object.fromEntries(fields);
}

/**
 * Offers the holder's own tournaments, and any others that the admin has put in the league.
 * @param {Schema<"LeagueEvent">[]} events
 */
async function ownEvents(events) {
  const listed = await all("/v1/tournaments");
  const own = listed.filter((event) => may("organiser", { tournament: event.id }));
  const held = events.flatMap(({ tournament, name, date }) =>
    tournament ? { id: tournament, name, date } : [],
  );
  const others = held.filter((event) => own.every((it) => it.id !== event.id));
  const offered = [...own, ...others].sort((a, b) => b.date.localeCompare(a.date));
  return eventPicker(
    offered,
    held.map((event) => event.id),
  );
}

/** @param {Schema<"League">} league */
function deleteButton({ name }) {
  const key = newKey();
  const remove = async () => {
    await send("DELETE", `/v1/leagues/${id}`, undefined, key);
    location.assign("/");
  };
  const warning = h("p", {}, "Its table and its page go. Its tournaments stay as they are.");
  return button("Delete the league", () => formSheet(`Delete ${name}?`, "Delete", remove, warning));
}

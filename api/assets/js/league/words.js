// A league's dates and scoring, in words.

import { badge, link } from "../core/parts.js";
import { counted, dotted } from "../core/words.js";
import { eventDay } from "../tournament/event.js";

/** @import { Schema } from "../core/types.js" */

const ORDINALS = new Intl.PluralRules("en", { type: "ordinal" });

/** @param {number} place */
export function ordinal(place) {
  /** @type {Record<string, string>} */
  const endings = { one: "st", two: "nd", few: "rd" };
  return `${place}${endings[ORDINALS.select(place)] ?? "th"}`;
}

/** @param {Schema<"LeagueSummary">} league */
export function leagueFacts({ starts, ends, event_count }) {
  const dates =
    starts && ends
      ? `${eventDay(starts)} to ${eventDay(ends)}`
      : (starts && `From ${eventDay(starts)}`) || (ends && `Until ${eventDay(ends)}`);
  return dotted(dates, counted(event_count, "event").replace(" ", "\u00a0"));
}

/**
 * An unlisted event has no link.
 * @param {Schema<"LeagueEvent">} event
 */
export const eventLink = ({ tournament, name }) =>
  tournament ? link(`/tournaments/${tournament}?view=standings`, name) : name;

/** @param {Schema<"LeagueEvent">} event */
export function eventBadge({ status }) {
  if (status === "finished") return badge("Finished");
  if (status === "open") return badge("Not finished", "info");
  return badge(status === "test" ? "A test: no points" : "Outside the dates: no points", "warn");
}

/**
 * The rules, a sentence each.
 * @param {Schema<"LeagueScoring">} scoring
 */
export function scoringSentences({ attendance, win, draw, places, best, by_division }) {
  const paid = places.flatMap((points, at) => {
    if (points === 0 || points === places[at - 1]) return [];
    const end = [...places, 0].findIndex((other, later) => later > at && other !== points);
    return `${points} for ${ordinal(at + 1)}${end > at + 1 ? ` to ${ordinal(end)}` : ""}`;
  });
  const matches = [
    win > 0 && `${counted(win, "point")} for each win or bye`,
    draw > 0 && `${counted(draw, "point")} for each tie`,
  ].filter(Boolean);
  return [
    attendance > 0 && `${counted(attendance, "point")} for taking part.`,
    matches.length > 0 && `${matches.join(" and ")}, before any top cut.`,
    paid.length > 0 && `Places in a division, once the event is finished: ${paid.join(", ")}.`,
    best === null && "Every event counts.",
    best === 1 && "Only each player's best event counts.",
    best !== null && best > 1 && `Each player's best ${best} events count.`,
    by_division && "Points stay in the division where they were won.",
    "Equal totals share a place.",
  ].flatMap((sentence) => sentence || []);
}

// Loads a tournament, and draws what all its pages have at the top.

import { all, get, url } from "../core/api.js";
import { heading } from "../core/page.js";
import { badge, tabs } from "../core/parts.js";
import { counted, day, dotted, gameName, rulesetName, words } from "../core/words.js";
import { setTime } from "./clock.js";

/** @typedef {import("../core/types.js").Json} Json */
/** @typedef {{entrant: number, player: string, name: string, external_id?: string}} Entrant */

/**
 * @typedef {object} Table
 * @property {number} table
 * @property {string} match
 * @property {Entrant[]} seats
 * @property {import("../core/types.js").MatchResult | null} result
 * @property {{ends_at: string} | null} overtime
 */

/**
 * One round of one pod.
 * @typedef {object} Round
 * @property {number} round
 * @property {number} pod
 * @property {string[]} divisions
 * @property {"swiss" | "cut"} stage
 * @property {string} paired_at
 * @property {{ends_at: string, seconds_left?: number} | null} clock
 * @property {number} tables_playing
 * @property {Table[]} tables
 * @property {Entrant[]} byes
 * @property {Entrant[]} earned_byes
 * @property {Entrant[]} missed
 */

const asked = new URLSearchParams(location.search);

/** The round that the address names, if it does. */
export const askedRound = Number(asked.get("round")) || null;

/**
 * The tournament, and of each pod the round that the address names or else its latest.
 * @param {string} id
 * @param {typeof get} [read]
 * @returns {Promise<{tournament: Json, rounds: Round[]}>}
 */
export async function loadEvent(id, read = get) {
  const path = `/v1/tournaments/${id}`;
  const tournament = await read(path);
  /** @type {Json[]} */
  const pods = tournament.pods.filter((/** @type {Json} */ pod) => pod.round >= (askedRound ?? 1));
  const wanted = (/** @type {Json} */ pod) => askedRound ?? pod.round;
  const numbers = [...new Set(pods.map(wanted))];
  const answers = await Promise.all(numbers.map((number) => read(`${path}/rounds/${number}`)));
  /** @type {Round[]} */
  const found = answers.flatMap((answer) => answer.pods);
  const rounds = pods.flatMap((pod) =>
    found.filter((round) => round.pod === pod.pod && round.round === wanted(pod)),
  );
  for (const { clock } of rounds) {
    if (clock?.seconds_left === undefined) continue;
    setTime(Date.parse(clock.ends_at) - clock.seconds_left * 1000);
    // It would make every answer look like news.
    delete clock.seconds_left;
  }
  return { tournament, rounds };
}

/**
 * @param {string} id
 * @param {typeof get} [read]
 */
export const loadStandings = (id, read = get) =>
  all(`/v1/tournaments/${id}/standings`, { round: askedRound }, read);

/** @param {Json} tournament */
export const lastRound = ({ pods }) =>
  Math.max(0, ...pods.map((/** @type {Json} */ pod) => pod.round));

/** @param {string} date A day with no time zone. */
export const eventDay = (date) => day(`${date}T12:00`);

/**
 * @param {Json} tournament
 * @param {import("../core/dom.js").Child} [actions]
 */
export function eventHeading(tournament, actions) {
  const { name, date, status, divisions, game, ruleset } = tournament;
  const round = lastRound(tournament);
  const stage = round > 0 ? badge(`Round ${round}`, "info") : badge("Registration", "warn");
  const entrants = divisions.reduce(
    (/** @type {number} */ sum, /** @type {Json} */ division) => sum + division.entrants,
    0,
  );
  const played = ruleset.startsWith(game) ? rulesetName(ruleset) : gameName(game);
  const facts = dotted(played, eventDay(date), counted(entrants, "player").replace(" ", "\u00a0"));
  return heading(
    name,
    [status === "finished" ? badge("Finished", "good") : stage, " ", facts],
    actions,
  );
}

/**
 * The one of a page's views that the address names, or else the first.
 * @param {string[]} views
 */
export const chosenView = (views) => views.find((view) => view === asked.get("view")) ?? views[0];

/**
 * @param {string[]} views
 * @param {string} current
 */
export function viewTabs(views, current) {
  const href = (/** @type {string} */ view) => url(location.pathname, { view });
  return tabs(
    "This tournament",
    views.map((view) => [href(view), words(view)]),
    href(current),
  );
}

/**
 * Links to each round of a view.
 * @param {Json} tournament
 * @param {string} view
 */
export function roundTabs(tournament, view) {
  const last = lastRound(tournament);
  const href = (/** @type {number} */ round) =>
    url(location.pathname, { view, round: round < last ? round : null });
  /** @type {[string, string][]} */
  const links = Array.from({ length: last }, (_, at) => [href(at + 1), `Round ${at + 1}`]);
  if (last < 2) return null;
  const nav = tabs("Rounds", links, href(askedRound ?? last));
  nav.classList.add("pills");
  return nav;
}

/**
 * @param {Json} tournament
 * @param {Round} round
 */
export function roundTitle({ pods }, { round, pod, stage, divisions }) {
  const planned = pods.find((/** @type {Json} */ one) => one.pod === pod).rounds;
  return dotted(
    stage === "cut" ? `Top cut, round ${round - planned}` : `Round ${round} of ${planned}`,
    pods.length > 1 && divisions.map(words).join(" and "),
  );
}

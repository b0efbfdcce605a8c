// Loads a tournament, and draws what all its pages have at the top.

import { all, get, url } from "../core/api.js";
import { h } from "../core/dom.js";
import { heading } from "../core/page.js";
import { badge, notice, tabs } from "../core/parts.js";
import { counted, day, dotted, gameName, rulesetName, words } from "../core/words.js";
import { setTime } from "./clock.js";

/** @import { Round, Schema, Tournament } from "../core/types.js" */

const asked = new URLSearchParams(location.search);

/** The round that the address names, if it does. */
export const askedRound = Number(asked.get("round")) || null;

/**
 * Loads the tournament and one round for each pod: the round in the address, or else the latest.
 * @param {string} id
 * @param {typeof get} [read]
 * @returns {Promise<{tournament: Tournament, rounds: Round[]}>}
 */
export async function loadEvent(id, read = get) {
  const path = /** @type {const} */ (`/v1/tournaments/${id}`);
  const tournament = await read(path);
  const pods = tournament.pods.filter((pod) => pod.round >= (askedRound ?? 1));
  const wanted = (/** @type {Schema<"Pod">} */ pod) => askedRound ?? pod.round;
  const numbers = [...new Set(pods.map(wanted))];
  const answers = await Promise.all(numbers.map((number) => read(`${path}/rounds/${number}`)));
  const found = answers.flatMap((answer) => answer.pods);
  const rounds = pods.flatMap((pod) =>
    found.filter((round) => round.pod === pod.pod && round.round === wanted(pod)),
  );
  for (const { clock } of rounds) {
    if (!clock) continue;
    setTime(Date.parse(clock.ends_at) - clock.seconds_left * 1000);
    // The page is redrawn whenever the answer differs, and this field differs every second.
    clock.seconds_left = 0;
  }
  return { tournament, rounds };
}

/**
 * @param {string} id
 * @param {typeof get} [read]
 */
export const loadStandings = (id, read = get) =>
  all(`/v1/tournaments/${id}/standings`, { round: askedRound }, read);

/** @param {Tournament} tournament */
export const lastRound = ({ pods }) => Math.max(0, ...pods.map((pod) => pod.round));

/** @param {string} date A day with no time zone. */
export const eventDay = (date) => day(`${date}T12:00`);

/**
 * @param {Tournament} tournament
 * @param {import("../core/dom.js").Child} [actions]
 */
export function eventHeading(tournament, actions) {
  const { name, date, status, divisions, game, ruleset } = tournament;
  const round = lastRound(tournament);
  const stage = round > 0 ? badge(`Round ${round}`, "info") : badge("Registration", "warn");
  const entrants = divisions.reduce((sum, division) => sum + division.entrants, 0);
  const played = ruleset.startsWith(game) ? rulesetName(ruleset) : gameName(game);
  const facts = dotted(played, eventDay(date), counted(entrants, "player").replace(" ", "\u00a0"));
  const state = status === "finished" ? badge("Finished", "good") : stage;
  const listing = tournament.test
    ? badge("Test", "warn")
    : tournament.unlisted && badge("Unlisted");
  return [
    heading(name, [state, " ", listing && [listing, " "], facts], actions),
    unsettledNotice(tournament),
  ];
}

/** @param {Tournament} tournament */
function unsettledNotice({ unsettled }) {
  if (unsettled.length === 0) return null;
  const text = unsettled.map((it) => it.text).join(" ");
  const shown = notice("warn", `${text} The standings are not final until staff put this right.`);
  return h("div", { class: "heading-note" }, shown);
}

/**
 * The view that the address names, or else the first.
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
 * @param {Tournament} tournament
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
 * How many rounds a cut of so many players takes. One player goes on from each table.
 * @param {Tournament} tournament
 * @param {number} players
 * @returns {number}
 */
export const cutRounds = (tournament, players) =>
  players > 1 ? 1 + cutRounds(tournament, Math.ceil(players / tournament.settings.table_size)) : 0;

/**
 * The pod that plays a round. Every round has one.
 * @param {Tournament} tournament
 * @param {{pod: number}} round
 */
export const podOf = ({ pods }, round) =>
  /** @type {Schema<"Pod">} */ (pods.find(({ pod }) => pod === round.pod));

/**
 * @param {Tournament} tournament
 * @param {Round} round
 */
export function roundTitle(tournament, { round, pod, stage, divisions }) {
  const planned = podOf(tournament, { pod }).rounds;
  return dotted(
    stage === "cut" ? `Top cut, round ${round - planned}` : `Round ${round} of ${planned}`,
    tournament.pods.length > 1 && divisions.map(words).join(" and "),
  );
}

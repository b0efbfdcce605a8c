// Standings, and how each place is calculated.

import { h } from "../core/dom.js";
import {
  actionButton,
  badge,
  dataTable,
  empty,
  link,
  notice,
  panel,
  sheet,
} from "../core/parts.js";
import { percent, recordText, words } from "../core/words.js";
import { askedRound } from "./event.js";

/** @import { ExplainedStanding, ExplanationLine, Schema, Standing, Tournament } from "../core/types.js" */

const FIRST = "opponents_win_pct";
const SECOND = "opponents_opponents_win_pct";

/**
 * @param {Tournament} tournament
 * @param {Standing[]} standings
 * @param {typeof import("../core/api.js").get} read
 */
export function standingsPanels(tournament, standings, read) {
  if (standings.length === 0)
    return empty("There are no standings yet.", "They appear once players are entered.");
  const explain = async (/** @type {Standing} */ { entrant }) => {
    const path = /** @type {const} */ (`/v1/tournaments/${tournament.id}/standings/${entrant}`);
    const why = await read(path, { round: askedRound });
    // During the top cut, also explain the place after the Swiss rounds, which decided who got in.
    const pod = tournament.pods.find((it) => it.divisions.includes(why.division));
    const isInCut = pod && (askedRound ?? pod.round) > pod.rounds;
    const swiss = isInCut ? await read(path, { round: pod.rounds }) : null;
    sheet(`${why.name}: place ${why.place}`, () => explanation(why, swiss));
  };
  const name = (/** @type {Standing} */ row) => [
    link(`/players/${row.player}`, row.name),
    row.dropped_after !== null && [" ", badge("Dropped")],
  ];
  const tiebreak = (/** @type {Standing} */ row) =>
    actionButton(percent(row[FIRST]), () => explain(row), {
      class: "inline",
      "aria-label": `${percent(row[FIRST])}: the sum for ${row.name}`,
      "data-key": `sum-${row.entrant}`,
    });
  return [...new Set(standings.map((row) => row.division))].map((division) =>
    panel(
      words(division),
      dataTable(
        `${words(division)} standings`,
        [
          ["Place", (row) => row.place],
          ["Player", name],
          ["Record", recordText, "number wide-only"],
          ["Points", (row) => h("strong", {}, row.points), "number"],
          ["Opp. win", tiebreak, "number"],
          ["Opp. opp. win", (row) => percent(row[SECOND]), "number wide-only"],
        ],
        standings.filter((row) => row.division === division),
      ),
      h("small", { class: "no-print" }, "Choose a percentage to see how the place is worked out."),
    ),
  );
}

/**
 * @param {ExplainedStanding} why
 * @param {ExplainedStanding | null} swiss The standing after the Swiss rounds, if the cut has begun.
 */
function explanation(why, swiss) {
  const behind = (/** @type {ExplainedStanding} */ own) =>
    own.above && `behind ${own.above.name}, ${decider(own, own.above)}`;
  const reasons = [
    why.above && `Now ${behind(why)}.`,
    swiss && `Before the cut: place ${swiss.place}${swiss.above ? `, ${behind(swiss)}` : ""}.`,
  ].flatMap((text) => (text ? h("p", {}, text) : []));
  const { lines } = why;
  const opponent = (/** @type {ExplanationLine} */ line) => [
    why.opponents.find((who) => who.entrant === line.opponent)?.name ?? "–",
    line.record && h("div", {}, h("small", {}, recordText(line.record))),
  ];
  const share = (/** @type {ExplanationLine} */ line) => [percent(line.win_pct), line.limit && "*"];
  const mean = (
    /** @type {string} */ title,
    /** @type {"win_pct" | typeof FIRST} */ column,
    /** @type {number} */ value,
  ) => {
    const terms = lines.map((line) => line[column]).filter((term) => term !== null);
    const sum = `(${terms.map((term) => term.toFixed(2)).join(" + ")}) ÷ ${terms.length} = `;
    return terms.length > 0 && h("p", {}, `${title}: ${sum}`, h("strong", {}, percent(value)));
  };
  const points = lines.map((line) => line.points).join(" + ") || "0";
  const notes = [
    lines.some((line) => line.limit) &&
      "* An opponent counts for at least 25%, and one who dropped early for at most 75%.",
    "An opponent's record leaves out byes, and a tie is half a win. The means use unrounded terms.",
    why.dropped_after !== null && `The tiebreaks stand as after round ${why.counted_through}.`,
  ];
  return h(
    "div",
    { class: "stack" },
    reasons.length > 0 && notice("info", reasons),
    dataTable(
      "Round by round",
      [
        [
          "Round",
          (line) => h("span", { class: "unbroken" }, `${line.round}: ${words(line.outcome)}`),
        ],
        ["Opponent", opponent],
        ["Win", share, "number"],
        ["Opp. win", (line) => percent(line[FIRST]), "number"],
      ],
      lines,
    ),
    h(
      "div",
      {},
      h("p", {}, `Points: ${points} = `, h("strong", {}, why.points)),
      mean("Opponents' win", "win_pct", why[FIRST]),
      mean("Opponents' opponents' win", FIRST, why[SECOND]),
    ),
    h("small", {}, notes.filter(Boolean).join(" ")),
  );
}

/**
 * @param {Standing} own
 * @param {Standing} above
 */
function decider(own, above) {
  const compared = (/** @type {typeof FIRST | typeof SECOND} */ key) =>
    `${percent(own[key])} to ${percent(above[key])}`;
  /** @type {Record<Schema<"Tiebreak">, string>} */
  const reasons = {
    cut: "who went further in the top cut",
    points: `on points: ${own.points} to ${above.points}`,
    late: "who has the same points and was not late",
    [FIRST]: `on opponents' win percentage: ${compared(FIRST)}`,
    [SECOND]: `on opponents' opponents' win percentage: ${compared(SECOND)}`,
    head_to_head: "who is level on every tiebreak and won their match",
    lot: "by lot: they are level on every tiebreak",
  };
  return own.behind_on && reasons[own.behind_on];
}

// A match's events as sentences.

import { classes, h } from "../core/dom.js";
import { badge } from "../core/parts.js";
import { withNames, words } from "../core/words.js";
import { explainButton } from "./explanation.js";
import { pictureOf } from "./games.js";

/** @import { Match, MatchEvent } from "../core/types.js" */

const JUDGING =
  /^(dispute_opened|ruled|repaired|appealed|reviewed|rewound|corrected|result_amended|take_back_\w+)$/;
const TITLES = new Map(
  Object.entries({
    dispute_opened: "Dispute",
    ruled: "Ruling",
    appealed: "Appeal",
    reviewed: "Review",
  }),
);

/**
 * One event, linked to its place in the replay.
 * @param {Match} match
 * @param {MatchEvent} event
 */
export function eventLine(match, event) {
  const { seq, violations, undone, basis, reason } = event;
  const title = TITLES.get(event.type);
  const marks = [
    pictureOf(match)?.chance(event.data),
    undone && badge("Undone"),
    ["declared", "inferred", "resynced"].includes(basis) &&
      h("small", {}, words(basis).toLowerCase()),
  ];
  const broken = violations.map(({ code, message }) =>
    h(
      "span",
      { class: "violation" },
      badge("Violation", "bad"),
      ` ${withNames(match, message)} `,
      h("code", {}, code),
    ),
  );
  const text = h(
    "span",
    {},
    title && [badge(title, "info"), " "],
    h(undone ? "del" : "span", {}, event.text),
    h("span", { class: "after" }, marks),
    broken,
    reason && h("q", {}, reason),
  );
  const link = h(
    "a",
    { href: `/matches/${match.id}?at=${seq}`, "data-seq": seq },
    h("span", { class: "seq" }, seq),
    text,
  );
  const kind = classes(
    violations.length > 0 && "broken",
    JUDGING.test(event.type) && "judged",
    isRoutine(match, event) && "routine",
  );
  return h("li", { class: kind }, link, explainButton(match, event));
}

/**
 * Whether this event is routine, such as a pass, so that the log may fold it away.
 * @param {Match} match
 * @param {MatchEvent} event
 */
export const isRoutine = (match, event) =>
  event.violations.length === 0 && (pictureOf(match)?.isRoutine(event) ?? false);

/**
 * The events under a heading for each turn.
 * @param {Match} match
 * @param {MatchEvent[]} events
 */
export function eventLog(match, events) {
  const lines = events.flatMap((event, index) => {
    const isNewTurn =
      event.game > 0 && (index === 0 || turnOf(events[index - 1]) !== turnOf(event));
    const title = `${match.games.length > 1 ? `Game ${event.game}, t` : "T"}urn ${event.turn}`;
    return [
      isNewTurn && h("li", { class: "turn" }, event.turn > 0 ? title : "Set-up"),
      eventLine(match, event),
    ];
  });
  return h("ol", { class: "log" }, lines);
}

/** @param {Pick<MatchEvent, "game" | "turn">} event */
export const turnOf = (event) => `${event.game}.${event.turn}`;

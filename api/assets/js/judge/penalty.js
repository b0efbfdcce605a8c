// What the guidelines suggest, and the fields in which the judge chooses.

import { get } from "../core/api.js";
import { fill, h } from "../core/dom.js";
import { button, field, notice, select } from "../core/parts.js";
import { grant } from "../core/session.js";
import { counted, named, seatName, words } from "../core/words.js";
import { STARTING_PENALTIES, repeatOf } from "./guidelines.js";

/** @import { Json, Match, PenaltyRecord } from "../core/types.js" */
/** @import { Category, Severity, Suggestion } from "./guidelines.js" */
/** @typedef {import("./preview.js").Bench} Bench */

/** @param {string} kind The guidelines write a penalty's name in capitals. */
export const penaltyName = (kind) => kind.split("_").map(words).join(" ");

/**
 * The penalties that make a repeat: those of this match, and of its tournament. The server also
 * shows the admin and a host those of other events.
 * @param {Match} match
 * @param {PenaltyRecord[]} given
 */
export async function ofThisEvent({ id, tournament }, given) {
  const seesMore = ["admin", "host"].includes(grant()?.role ?? "");
  const counts = async (/** @type {PenaltyRecord} */ { match }) => {
    if (match === id || !tournament) return match === id;
    if (!seesMore) return true;
    return (await get(`/v1/matches/${match}`, { viewer: "public" })).tournament === tournament;
  };
  const kept = await Promise.all(given.map(counts));
  return given.filter((_, at) => kept[at]);
}

/**
 * @param {Match} match
 * @param {PenaltyRecord} penalty
 */
export const seatOf = (match, penalty) =>
  penalty.match === match.id
    ? penalty.seat
    : match.seats.findIndex(({ player }) => player === penalty.player);

/**
 * The guidelines' starting penalty for an infraction, and the step up if it is a repeat.
 * @param {Bench} bench
 * @param {number} seat
 * @param {Category} category
 * @param {Severity} [severity]
 */
function guidance({ match, earlier = [] }, seat, category, severity) {
  const row = STARTING_PENALTIES[category];
  const start = severity && row[severity];
  const own = earlier.filter((one) => seatOf(match, one) === seat);
  const repeat = repeatOf(category, start ?? "caution", own);
  const ladder = Object.entries(row).map(([level, kind]) => `${penaltyName(kind)} if ${level}`);
  const had = repeat && counted(repeat.count, "earlier penalty", "earlier penalties");
  const step =
    start && repeat?.step && ` A repeat may be stepped up, to a ${penaltyName(repeat.step)}.`;
  return {
    start,
    text: start ? penaltyName(start) : ladder.join(", "),
    repeat: had && `${seatName(match, seat)} has ${had} in this category.${step || ""}`,
  };
}

/**
 * @param {Bench} bench
 * @param {Suggestion} suggestion
 * @param {import("../core/dom.js").Child} [action]
 */
export function suggested(bench, { seat, category, severity, reason }, action) {
  const { text, repeat } = guidance(bench, seat, category, severity);
  const kind = [words(category).toLowerCase(), severity].filter(Boolean).join(", ");
  return notice(
    "plain",
    h(
      "div",
      {},
      h("strong", {}, `Suggested for ${seatName(bench.match, seat)}: ${text}`),
      ` (${kind})`,
    ),
    h("small", {}, reason),
    repeat && h("div", {}, repeat),
    action && h("div", {}, action),
  );
}

/**
 * Nothing is chosen until the judge chooses it, or takes the suggestion.
 * @param {Bench} bench
 * @param {Json} schemas
 * @param {number} seat
 * @param {Suggestion} [suggestion]
 */
export function penaltyEditor(bench, schemas, seat, suggestion) {
  const name = seatName(bench.match, seat);
  const menu = (/** @type {string} */ blank, /** @type {[string, string][]} */ options) =>
    select([["", blank], ...options]);
  const category = menu("None", named(schemas.Category.enum));
  const severity = menu("Choose…", named(schemas.Severity.enum));
  const penalty = menu(
    "Choose…",
    schemas.PenaltyKind.enum
      .filter(
        (/** @type {string} */ kind) => bench.match.game === "pokemon" || !/_prize$/.test(kind),
      )
      .map((/** @type {string} */ kind) => [kind, penaltyName(kind)]),
  );
  const advice = h("small", { role: "status" });
  const details = h(
    "div",
    { class: "item" },
    h(
      "div",
      { class: "fields compact" },
      field(`Severity for ${name}`, severity),
      field(`Penalty for ${name}`, penalty),
    ),
    advice,
  );
  const chosen = () =>
    guidance(
      bench,
      seat,
      /** @type {Category} */ (category.value),
      /** @type {Severity} */ (severity.value || undefined),
    );
  const update = () => {
    details.hidden = !category.value;
    severity.required = penalty.required = !details.hidden;
    if (details.hidden) return;
    const { text, repeat } = chosen();
    const isCovered = bench.match.game === "pokemon";
    const isAbove = !["", "caution", "warning"].includes(penalty.value);
    fill(
      advice,
      isCovered && `The guidelines start at: ${text}. `,
      category.value !== suggestion?.category && repeat,
      isCovered && isAbove && " Anything above a Warning needs the head judge.",
    );
  };
  const take = () => {
    [category.value, severity.value] = [suggestion?.category ?? "", suggestion?.severity ?? ""];
    penalty.value = chosen().start ?? "";
    update();
  };
  update();
  const element = h(
    "div",
    { class: "union", onchange: update },
    suggestion && suggested(bench, suggestion, button("Use the suggestion", take)),
    field(`Infraction by ${name}`, category),
    details,
  );
  const value = () =>
    category.value
      ? [{ seat, penalty: penalty.value, category: category.value, severity: severity.value }]
      : [];
  return { element, value };
}

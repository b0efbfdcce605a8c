// The evidence that a judge reads before ruling on a dispute.

import { h } from "../core/dom.js";
import { itemList } from "../core/lists.js";
import { actionButton, badge, dataTable, link, notice, panel } from "../core/parts.js";
import { day, dotted, seatName, timeOfDay, words } from "../core/words.js";
import { cardTexts } from "../table/card-text.js";
import { cardsNamed } from "../table/explanation.js";
import { drawTable } from "../table/games.js";
import { eventLog } from "../table/log.js";
import { cardList } from "../table/pieces.js";
import { findings } from "./audit.js";
import { beforeAndAfter } from "./changes.js";
import { disputeCorrections } from "./correction.js";
import { disputeStatus } from "./dispute.js";
import { giveRuling } from "./ruling.js";

/** @import { DisputeFile, Match, PenaltyRecord, Schema, SeatBriefing } from "../core/types.js" */

const MOST_RULES_IN_SIGHT = 4;

/**
 * @param {import("./preview.js").Bench} bench
 * @param {DisputeFile} file
 */
export function evidence(bench, file) {
  const { dispute } = file;
  const match = { ...bench.match, cards: { ...bench.match.cards, ...file.cards } };
  const log = eventLog(match, file.events);
  for (let seq = dispute.from; seq <= dispute.to; seq++)
    log.querySelector(`[data-seq="${seq}"]`)?.setAttribute("aria-current", "true");
  const actions = dispute.open
    ? [
        actionButton("Rule on it", () => giveRuling(bench, file), { class: "primary" }),
        disputeCorrections(bench, dispute),
      ]
    : badge(disputeStatus(dispute), "good");
  const { role, seat } = dispute.by;
  const opener = role === "seat" && seat !== null ? seatName(match, seat) : `the ${role}`;
  const late = file.violations.filter((finding) => finding.hindsight);
  const disputed = file.events.filter(({ seq }) => seq >= dispute.from && seq <= dispute.to);
  const [played, ofTurn] = [cardsIn(match, disputed), cardsIn(match, file.events)];
  return panel(
    `Dispute at event ${dispute.seq}`,
    notice(
      "info",
      h("strong", {}, dispute.reason ?? dispute.text),
      h("small", {}, `Opened by ${opener} at ${timeOfDay(dispute.at)}`),
    ),
    h("div", { class: "row" }, actions),
    h("h3", {}, "The turn"),
    log,
    late.length > 0 && findings(match, late),
    file.rules.length > 0 && [h("h3", {}, "Rules"), rules(file.rules)],
    played.length > 0 && cardTexts(match, played),
    ofTurn.length > played.length && [h("h3", {}, "The turn's cards"), cardList(match, ofTurn)],
    h("h3", {}, "Cards that each hand should hold"),
    handSizes(match, file.seats),
    h("h3", {}, "Penalties so far"),
    penalties(match, file.penalties),
    h("h3", {}, "What the disputed play changed"),
    beforeAndAfter(match, file.table),
    file.seats.map((briefing) => knowledge(match, briefing)),
    h("details", {}, h("summary", {}, "The table now"), drawTable(match)),
  );
}

/**
 * The cards that these events or their violations name.
 * @param {Match} match
 * @param {DisputeFile["events"]} events
 */
function cardsIn(match, events) {
  const said = events.flatMap(({ text, violations }) => [
    text,
    ...violations.map((it) => it.message),
  ]);
  return cardsNamed(match, said);
}

/** @param {Schema<"AppliedRule">[]} applied */
function rules(applied) {
  const list = (/** @type {typeof applied} */ some) =>
    itemList(
      some.map(({ code, text, broken }) => ({
        title: [broken && badge("Broken", "bad"), " ", text],
        details: h("code", {}, code),
      })),
    );
  const [broken, kept] = [true, false].map((is) => applied.filter((rule) => rule.broken === is));
  if (broken.length === 0 || kept.length <= MOST_RULES_IN_SIGHT) return list(applied);
  return [list(broken), h("details", {}, h("summary", {}, "Other rules that apply"), list(kept))];
}

/**
 * @param {Match} match
 * @param {SeatBriefing[]} seats
 */
function handSizes(match, seats) {
  return dataTable(
    "Hand sizes",
    [
      ["Player", ({ seat }) => seatName(match, seat)],
      ["Before", ({ hand_size }) => hand_size.before, "number"],
      ["After", ({ hand_size }) => hand_size.after, "number"],
      ["Now", ({ hand_size }) => hand_size.now, "number"],
    ],
    seats,
  );
}

/**
 * @param {Match} match
 * @param {PenaltyRecord[]} given The penalties of these players, in this match and in others.
 */
export function penalties(match, given) {
  if (given.length === 0) return h("p", { class: "muted" }, "None.");
  const items = given.map((one) => {
    const isHere = one.match === match.id;
    const seat = isHere ? one.seat : match.seats.findIndex(({ player }) => player === one.player);
    return {
      title: [
        `${seatName(match, seat)}: ${words(one.penalty)} (${words(one.category).toLowerCase()}, ${one.severity}) `,
        one.overturned && badge("Overturned"),
      ],
      details: [
        isHere ? "This match" : link(`/matches/${one.match}/judge`, `A match on ${day(one.at)}`),
        " · ",
        dotted(timeOfDay(one.at), one.reason),
      ],
    };
  });
  return itemList(items);
}

/**
 * @param {Match} match
 * @param {SeatBriefing} briefing
 */
function knowledge(match, { seat, knew, saw_undone: seen }) {
  const lines = seen.map((text) => h("li", {}, text));
  return h(
    "details",
    {},
    h("summary", {}, `What ${seatName(match, seat)} knew`),
    drawTable({ ...match, table: knew }),
    seen.length > 0 && [h("p", {}, "Seen, and then taken back:"), h("ul", {}, lines)],
  );
}

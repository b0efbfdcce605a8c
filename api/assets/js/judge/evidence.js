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
import { factsOf } from "../table/pokemon-card.js";
import { findings } from "./audit.js";
import { beforeAndAfter, resultChange } from "./changes.js";
import { disputeCorrections } from "./correction.js";
import { disputeStatus } from "./dispute.js";
import { suggestions } from "./guidelines.js";
import { penaltyName, seatOf, suggested } from "./penalty.js";
import { disputedEvents } from "./repairs.js";
import { giveRuling, usualRepairs } from "./ruling.js";

/** @import { DisputeFile, Match, PenaltyRecord, Schema, SeatBriefing } from "../core/types.js" */

/** How many events before the disputed ones are in sight. The rest of a long turn is folded. */
const LEAD_IN = 6;

/**
 * @param {import("./preview.js").Bench} bench
 * @param {DisputeFile} file
 */
export function evidence(bench, file) {
  const { dispute } = file;
  const match = { ...bench.match, cards: { ...bench.match.cards, ...file.cards } };
  const logOf = (/** @type {DisputeFile["events"]} */ events) => {
    const log = eventLog(match, events);
    for (let seq = dispute.from; seq <= dispute.to; seq++)
      log.querySelector(`[data-seq="${seq}"]`)?.setAttribute("aria-current", "true");
    log.classList.add("evidence");
    return log;
  };
  const turn = file.events.filter(({ seq }) => seq !== dispute.seq);
  const end = turn.findLast(({ action_seq: first }) => first <= dispute.to)?.seq ?? dispute.to;
  const near = turn.filter(({ seq }) => seq >= dispute.from - LEAD_IN && seq <= end);
  const { role, seat } = dispute.by;
  const opener = role === "seat" && seat !== null ? seatName(match, seat) : `the ${role}`;
  const opened = h("small", {}, `Opened by ${opener} at ${timeOfDay(dispute.at)}`);
  const late = file.violations.filter((finding) => finding.hindsight);
  const disputed = file.events.filter(({ seq }) => seq >= dispute.from && seq <= dispute.to);
  const [played, ofTurn] = [cardsAtIssue(match, disputed), cardsIn(match, file.events)];
  const related = file.rules.filter(
    ({ code, broken }) => !broken && mayApply(code, disputed[0]?.turn ?? 0),
  );
  return panel(
    `Dispute at event ${dispute.seq}`,
    dispute.reason ? notice("info", h("strong", {}, dispute.reason), opened) : opened,
    !dispute.open && h("div", {}, badge(disputeStatus(dispute), "good")),
    logOf(near),
    late.length > 0 && findings(match, late),
    ruleList(file.rules.filter((rule) => rule.broken)),
    played.length > 0 && cardTexts(match, played),
    dispute.open && decision(bench, file),
    h("h3", {}, "Cards that each hand should hold"),
    handSizes(match, file.seats),
    h("h3", {}, "Penalties so far"),
    penalties(match, file.penalties),
    h("h3", {}, "What the disputed play changed"),
    file.table.result && resultChange(match, file.table.result),
    beforeAndAfter(match, file.table),
    turn.length > near.length && folded("The whole turn", logOf(turn)),
    ofTurn.length > played.length && folded("The turn's cards", cardList(match, ofTurn)),
    related.length > 0 && folded("Rules on the same subject", ruleList(related)),
    file.seats.map((briefing) => knowledge(match, briefing)),
    folded("The table now", drawTable(match)),
  );
}

/**
 * @param {string} title
 * @param {import("../core/dom.js").Child} content
 */
const folded = (title, content) => h("details", {}, h("summary", {}, title), content);

/**
 * What the judge can do about an open dispute.
 * @param {import("./preview.js").Bench} bench
 * @param {DisputeFile} file
 */
function decision(bench, file) {
  const repairs = usualRepairs(bench, file).map((repair) => ({
    title: repair.label,
    details: repair.note,
    actions: actionButton("Use", () => giveRuling(bench, repair), {
      "aria-label": `Use: ${repair.label}`,
    }),
  }));
  const corrections = disputeCorrections(bench, file.dispute);
  return [
    repairs.length > 0 && [h("h3", {}, "Usual repairs"), itemList(repairs)],
    suggestions(disputedEvents(file)).map((one) => suggested(bench, one)),
    actionButton("Rule on it", () => giveRuling(bench), { class: "primary" }),
    corrections && [
      h("h3", {}, "If only the record is wrong"),
      h("div", { class: "row" }, corrections),
    ],
  ];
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

/**
 * Attaching an Energy uses no text of the Pokémon's, and a basic Energy has none.
 * @param {Match} match
 * @param {DisputeFile["events"]} disputed
 */
function cardsAtIssue(match, disputed) {
  const events = disputed.map((event) => {
    if (event.type !== "energy_attached") return event;
    return { ...event, text: match.cards[event.data.card]?.name ?? "" };
  });
  return cardsIn(match, events).filter((id) => factsOf(match, id).kind !== "basic_energy");
}

/**
 * The server finds rules by their subject, whatever the turn.
 * @param {string} code
 * @param {number} turn
 */
function mayApply(code, turn) {
  if (/\.(setup|deck)\./.test(code)) return turn === 0;
  if (code.includes(".first_turn.")) return turn === 1;
  return !code.endsWith(".first_turn") || turn <= 2;
}

/** @param {Schema<"AppliedRule">[]} rules */
const ruleList = (rules) =>
  rules.length > 0 &&
  itemList(
    rules.map(({ text, broken }) => ({ title: [broken && badge("Rule", "bad"), " ", text] })),
  );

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
    return {
      title: [
        `${seatName(match, seatOf(match, one))}: ${penaltyName(one.penalty)} (${words(one.category).toLowerCase()}, ${one.severity}) `,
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

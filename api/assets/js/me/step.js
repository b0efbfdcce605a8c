// The top of a player's page: where they are, and the one thing to do next.

import { h } from "../core/dom.js";
import { actionButton, badge, button, formSheet, notice } from "../core/parts.js";
import { counted, timeOfDay, words } from "../core/words.js";
import { countdown } from "../tournament/clock.js";
import { askForList, missesList } from "./deck.js";
import { ordinal, together } from "./own.js";
import { askForReport, toldTo } from "./report.js";
import { takeSeat } from "./seat.js";

/** @import { Own, OwnTable } from "./own.js" */
/** @typedef {import("../core/dom.js").Child} Child */

const STAY = "Keep this page open. Your next table will show here.";

/**
 * @param {Child} lead
 * @param {string} title
 * @param {Child[]} children
 */
function card(lead, title, ...children) {
  const top = h("div", {}, lead && h("p", { class: "lead" }, lead), h("h2", {}, title));
  return { title, element: h("section", { class: "panel next-step" }, top, children) };
}

/** @param {Child[]} text */
const say = (...text) => h("p", {}, text);

/** @param {Own} own */
export function nextStep(own) {
  const { round, standing, status } = own;
  const table = round?.table;
  if (status === "disqualified")
    return card(null, "You are out of this event", say("The head judge can tell you why."));
  if (own.tournament.status === "finished") {
    const title = standing ? `You came ${ordinal(standing.place)}` : "Thanks for coming";
    return card("The event has finished", title, standing && say("Thanks for playing!"));
  }
  if (status !== "active" && (!table || table.result))
    return card(null, "You have left this event", say("To come back, ask a judge."));
  if (!round) return beforePlay(own);
  const isCut = round.stage === "cut";
  const lead = isCut ? "Top cut" : `Round ${round.round} of ${Math.max(round.rounds, round.round)}`;
  if (table) return table.result ? played(own, lead, table) : playing(own, lead, table);
  if (round.has_bye)
    return card(lead, "You have a bye", say("You win without playing."), wait(own));
  if (isCut) return card(lead, "You have no more matches", say("Thanks for playing!"));
  return card(lead, "You have no table this round", wait(own), listOffer(own));
}

/** @param {Own} own */
function beforePlay(own) {
  if (!missesList(own)) return card("Before round 1", "You are in", say(STAY.replace("next ", "")));
  return card("You are in", "Hand in your deck list", listOffer(own));
}

/** @param {Own} own */
const listOffer = (own) =>
  missesList(own) && [
    say("You can change your deck list until you get your first table."),
    button("Hand in my list", () => askForList(own), { class: "primary", "data-key": "list" }),
  ];

/** @param {Own} own */
function wait({ round }) {
  const isLast = round?.stage === "swiss" && round.round >= round.rounds;
  return say(isLast ? "That was the last round. Keep this page open to see what is next." : STAY);
}

/**
 * @param {Own} own
 * @param {string} lead
 * @param {OwnTable} table
 */
function played(own, lead, table) {
  const { result, seat } = table;
  const isOut = own.round?.stage === "cut" && result?.winner !== null && result?.winner !== seat;
  const next = own.round?.stage === "cut" ? "Keep this page open to see what is next." : null;
  return card(
    `${lead} · Table ${table.table}`,
    result ? toldTo(table, result) : "",
    isOut ? say("Thanks for playing!") : next ? say(next) : wait(own),
    judge(own, "Wrong result? Call a judge"),
  );
}

/**
 * @param {Own} own
 * @param {string} lead
 * @param {OwnTable} table
 */
function playing(own, lead, table) {
  const others = table.seats.filter((_, seat) => seat !== table.seat).map(({ name }) => name);
  const side = own.tournament.sides[table.seat];
  const facts = [
    side && badge(`You play ${words(side)}`, "info"),
    table.best_of > 1 && badge(`Best of ${table.best_of}`),
    table.extension_minutes > 0 && badge(`+${table.extension_minutes} min extra time`, "warn"),
  ].filter(Boolean);
  const keepScore = () => takeSeat(own.id, table.match);
  return card(
    lead,
    `Table ${table.table}`,
    h("p", { class: "opponent" }, "You play ", h("strong", {}, together(others))),
    facts.length > 0 && h("div", { class: "row" }, facts),
    clock(table),
    own.status !== "active" && notice("info", "You leave the event after this match."),
    reporting(own, table),
    own.may.keep_score && actionButton("Keep score", keepScore, { "data-key": "score" }),
    judge(own, "Call a judge"),
  );
}

/** @param {OwnTable} table */
function clock({ ends_at: end, overtime }) {
  if (overtime)
    return notice(
      "warn",
      h("strong", {}, "Time is up. Finish this turn, and play three more."),
      h("span", {}, "Overtime ends in ", countdown(overtime.ends_at)),
    );
  if (!end) return h("p", { class: "muted" }, "The clock has not started yet.");
  return h("p", { class: "time-left" }, h("small", {}, "Time left"), countdown(end));
}

/**
 * @param {Own} own
 * @param {OwnTable} table
 */
function reporting(own, table) {
  if (!own.may.report_result) return say("When you finish, give your result to the staff.");
  const ask = () => askForReport(own, table);
  const names = (/** @type {boolean} */ hasReported) =>
    table.seats.filter((_, seat) => table.reported.includes(seat) === hasReported);
  if (!table.report) {
    const done = names(true).map(({ name }) => name);
    const verb = done.length > 1 ? "have" : "has";
    return [
      done.length > 0 &&
        notice("info", `${together(done)} ${verb} reported. Now send your report.`),
      button("Report the result", ask, { class: "primary", "data-key": "report" }),
    ];
  }
  const said = h("span", {}, "You reported: ", h("strong", {}, toldTo(table, table.report)));
  const missing = names(false).map(({ name }) => name);
  const waitingFor = missing.length > 2 ? counted(missing.length, "player") : together(missing);
  const differ =
    "Check with each other, and change yours if it is wrong. Otherwise stay at your table until the staff come.";
  return [
    table.disagree
      ? notice("warn", h("strong", {}, "Your reports do not match."), said, h("span", {}, differ))
      : notice("good", said, h("span", {}, `Waiting for ${waitingFor} to report too.`)),
    button("Change my report", ask, { "data-key": "report" }),
  ];
}

/**
 * @param {Own} own
 * @param {string} label
 */
function judge(own, label) {
  if (own.called_at) {
    const cancel = () => own.act({ type: "cancel_call" });
    return notice(
      "info",
      h("strong", {}, `You called a judge at ${timeOfDay(own.called_at)}.`),
      h("span", {}, "Put your hand up, and leave the cards as they are."),
      actionButton("I no longer need a judge", cancel, { "data-key": "judge" }),
    );
  }
  const call = () => own.act({ type: "call_judge" });
  const ask = () =>
    formSheet("Call a judge", "Call a judge", call, say("A judge will come to your table."));
  return own.may.call_judge && button(label, ask, { "data-key": "judge" });
}

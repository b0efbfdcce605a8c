// A round's tables, and the bracket.

import { classes, h } from "../core/dom.js";
import { badge, empty, link, panel } from "../core/parts.js";
import { counted, dotted, outcomeName, timeOfDay, words } from "../core/words.js";
import { countdown, extraTime, roundClock } from "./clock.js";
import { cutRounds, roundTitle } from "./event.js";

/** @import { Bracket, NamedEntrant, Round, Table, Tournament } from "../core/types.js" */
/** @typedef {import("../core/dom.js").Child} Child */

/**
 * Those who have no table in a round, each with the reason.
 * @param {Round} round
 */
export function unseated({ byes, earned_byes: earned, missed }) {
  const because = (/** @type {string} */ reason) => (/** @type {NamedEntrant} */ who) => ({
    who,
    reason,
  });
  return [
    ...byes.map(because("Bye")),
    ...earned.map(because("Earned bye")),
    ...missed.map(because("Missed round")),
  ];
}

/**
 * A line for each player of these rounds, in order of name.
 * @param {Tournament} tournament
 * @param {Round[]} rounds
 */
export function byName({ settings }, rounds) {
  const seated = rounds
    .flatMap(({ tables }) => tables)
    .flatMap(({ table, seats, result }) =>
      seats.map((who, seat) => ({
        name: who.name,
        table,
        side: words(settings.sides[seat] ?? ""),
        against: seats.flatMap((other) => (other === who ? [] : other.name)).join(", "),
        isOver: Boolean(result),
      })),
    );
  const rest = rounds.flatMap(unseated).map(({ who, reason }) => ({
    name: who.name,
    table: null,
    side: "",
    against: reason,
    isOver: false,
  }));
  const { compare } = new Intl.Collator(undefined, { numeric: true });
  return [...seated, ...rest].sort((a, b) => compare(a.name, b.name));
}

/**
 * A table's number, and how it stands.
 * @param {Table} seated
 * @param {string} href
 */
export function tableHeader(seated, href) {
  const { table, result, overtime } = seated;
  const playing = overtime
    ? badge(["Overtime ", countdown(overtime.ends_at)], "warn")
    : extraTime(seated) || badge("Playing", "info");
  const ended =
    result?.winner === null ? badge(outcomeName(result.outcome)) : badge("Finished", "good");
  return h("header", {}, link(href, h("strong", {}, `Table ${table}`)), result ? ended : playing);
}

/**
 * A seat's side and score.
 * @param {Tournament} tournament
 * @param {Table} table
 * @param {number} seat
 */
export function seatNote({ settings }, { result }, seat) {
  const hasScore = (result?.games_won ?? []).reduce((sum, games) => sum + games, 0) > 1;
  const side = settings.sides[seat];
  const note = dotted(
    side && words(side),
    result?.winner === seat && "Won",
    hasScore && counted(result?.games_won[seat] ?? 0, "game"),
  );
  return h("small", {}, note);
}

/**
 * @param {Tournament} tournament
 * @param {Table} table
 * @param {(who: NamedEntrant) => string} [label]
 */
export function tableCard(tournament, table, label = (who) => who.name) {
  const seats = table.seats.map((who, seat) =>
    h(
      "div",
      { class: classes("player", table.result?.winner === seat && "won") },
      h("span", {}, label(who)),
      seatNote(tournament, table, seat),
    ),
  );
  return h("li", { class: "pairing" }, tableHeader(table, `/matches/${table.match}`), seats);
}

/**
 * @param {string} reason
 * @param {string} name
 */
const restCard = (reason, name) =>
  h("li", { class: "pairing" }, h("header", {}, h("strong", {}, reason)), h("div", {}, name));

/**
 * @param {Tournament} tournament
 * @param {Round} round
 * @param {(rest: HTMLElement[]) => Child} cards Is given the cards of those who have no table.
 * @param {Child} [controls]
 */
export function roundPanel(tournament, round, cards, controls) {
  const { tables, tables_playing: playing } = round;
  const progress = dotted(
    playing > 0 ? `${playing} of ${counted(tables.length, "table")} playing` : "All results are in",
    tournament.settings.format !== "tom" && `paired at ${timeOfDay(round.paired_at)}`,
  );
  const title = h("h2", {}, roundTitle(tournament, round));
  const rest = unseated(round).map(({ who, reason }) => restCard(reason, who.name));
  return h(
    "section",
    { class: "panel" },
    h(
      "div",
      { class: "row spread" },
      h("div", {}, title, h("small", {}, progress)),
      roundClock(round),
    ),
    controls,
    cards(rest),
  );
}

/**
 * @param {Tournament} tournament
 * @param {Bracket[]} brackets One for each division whose cut has been made.
 */
export function bracketPanels(tournament, brackets) {
  if (brackets.length === 0)
    return empty("There is no bracket yet.", "It appears when the top cut is paired.");
  return brackets.map(({ division, seeds, rounds }) => {
    const order = seeds.map((who) => who.entrant);
    const label = (/** @type {NamedEntrant} */ who) =>
      `${order.indexOf(who.entrant) + 1}. ${who.name}`;
    const depth = cutRounds(tournament, seeds.length);
    const columns = Array.from({ length: Math.max(depth, rounds.length) }, (_, at) => {
      const cards = rounds[at]
        ? [
            rounds[at].byes.map((who) => restCard("Bye", label(who))),
            rounds[at].tables.map((one) => tableCard(tournament, one, label)),
          ]
        : h("li", { class: "pairing muted" }, "Not yet paired");
      const left = Math.max(depth - at, 1);
      const title = ["Final", "Semi-finals", "Quarter-finals"][left - 1] ?? `Round ${at + 1}`;
      return h("div", {}, h("h3", {}, title), h("ul", { class: "tables" }, cards));
    });
    const title = `${words(division)} top ${seeds.length}`;
    const region = { class: "scroll", role: "region", "aria-label": title, tabindex: 0 };
    return panel(title, h("div", region, h("div", { class: "bracket" }, columns)));
  });
}

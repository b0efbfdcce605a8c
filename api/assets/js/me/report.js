// A player reports their result: who won, and by how many games.

import { fill, h } from "../core/dom.js";
import { field, formSheet } from "../core/parts.js";

/** @import { Own, OwnTable } from "./own.js" */

/**
 * A result in the words of the player whose page it is.
 * @param {OwnTable} table
 * @param {{winner: number | null, games_won: number[], outcome?: string, losers?: number[]}} result
 */
export function toldTo({ seat, seats, best_of: bestOf }, result) {
  const { winner, games_won: games } = result;
  if (result.outcome === "double_loss") return "Nobody won";
  if (result.losers?.includes(seat)) return "You lost";
  const hasScore = bestOf > 1 && games.length === 2 && games[0] + games[1] > 0;
  const first = winner ?? seat;
  const score = hasScore ? ` ${games[first]}–${games[1 - first]}` : "";
  if (winner === null) return `A tie${score}`;
  return `${winner === seat ? "You" : seats[winner].name} won${score}`;
}

/**
 * Large answers, of which one must be picked. None is at first, so nobody sends one by accident.
 * @template Value
 * @param {string} question
 * @param {[Value, string][]} options
 * @param {(value: Value) => unknown} picked
 */
function choices(question, options, picked) {
  const choice = (/** @type {[Value, string]} */ [value, label]) => {
    const onchange = () => picked(value);
    return h(
      "label",
      {},
      h("input", { type: "radio", name: question, required: true, onchange }),
      label,
    );
  };
  return h("fieldset", { class: "answers" }, h("legend", {}, question), options.map(choice));
}

/**
 * The scores that two players can end with, the winner's games first.
 * @param {number} bestOf
 * @param {boolean} isTie
 */
function scores(bestOf, isTie) {
  const majority = Math.floor(bestOf / 2) + 1;
  const upTo = (/** @type {number} */ end) => [...Array(end).keys()];
  if (isTie)
    return upTo(majority)
      .toReversed()
      .map((games) => [games, games]);
  const all = upTo(majority + 1)
    .toReversed()
    .flatMap((won) => upTo(won).map((lost) => [won, lost]));
  return all.filter(([won, lost]) => won + lost <= bestOf);
}

/**
 * @param {Own} own
 * @param {OwnTable} table
 */
export function askForReport(own, table) {
  const { seat, seats, best_of: bestOf, match } = table;
  /** @type {number | null} */
  let winner = null;
  /** @type {() => number[] | undefined} */
  let games = () => undefined;
  const score = h("div");
  const pickWinner = (/** @type {number | null} */ chosen) => {
    winner = chosen;
    if (bestOf === 1) return;
    if (seats.length > 2) {
      const boxes = seats.map(() => h("input", { type: "number", min: 0, max: bestOf, value: 0 }));
      games = () => boxes.map((box) => Number(box.value));
      const fields = boxes.map((box, at) => field(`Games won by ${seats[at].name}`, box));
      fill(score, h("div", { class: "fields" }, fields));
      return;
    }
    /** @type {[number[], string][]} */
    const options = scores(bestOf, chosen === null).map(([won, lost]) => [
      chosen === 1 ? [lost, won] : [won, lost],
      `${won}–${lost}`,
    ]);
    fill(
      score,
      choices("What was the score in games?", options, (won) => (games = () => won)),
    );
  };
  /** @type {[number | null, string][]} */
  const winners = [[seat, "I won"]];
  for (const [at, { name }] of seats.entries()) if (at !== seat) winners.push([at, `${name} won`]);
  if (own.round?.stage !== "cut") winners.push([null, "It was a tie"]);
  const submit = () => own.act({ type: "report_result", match, winner, games_won: games() });
  const hint = h("small", {}, "It counts once everyone at your table has reported the same.");
  formSheet(
    `Table ${table.table}`,
    "Send my report",
    submit,
    choices("Who won?", winners, pickWinner),
    score,
    hint,
  );
}

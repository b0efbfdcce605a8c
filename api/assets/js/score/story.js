// The match's latest plays on the scorekeeper's page: the log, Undo's target and take-backs.

import { fill, h } from "../core/dom.js";
import { playLog, playTitle } from "../mend/log.js";
import { Scoresheet } from "../mend/scoresheet.js";
import { askButton, requestNotice } from "../mend/take-back.js";

/** @import { Desk } from "./desk.js" */

/** @type {Desk} */
let latest;
/** @type {HTMLElement[]} The side panel's log, and the sheet's. */
let logs = [];
const scoresheet = new Scoresheet(() => {
  logs = logs.filter((log) => log.isConnected);
  logs.forEach((log) => fill(log, playLog(latest, scoresheet)));
  latest.redraw();
});

/**
 * The plays on the table. None are given while they are out of date.
 * @param {Desk} desk
 */
function playsOf(desk) {
  latest = desk;
  scoresheet.follow(desk);
  return scoresheet.seq === desk.match.seq ? scoresheet.plays : [];
}

/** @param {Desk} desk */
export function story(desk) {
  playsOf(desk);
  const log = h("div", { class: "plays" }, playLog(desk, scoresheet));
  logs = [...logs.filter((other) => other.isConnected), log];
  return log;
}

/**
 * What waits for the scorekeeper's answer.
 * @param {Desk} desk
 */
export const requests = (desk) => requestNotice(desk, playsOf(desk).at(-1));

/** @param {Desk} desk */
export const takeBackButton = (desk) => askButton(desk, playsOf(desk).at(-1));

/**
 * What Undo takes back: a whole play, with the answers to its questions.
 * @param {Desk} desk
 * @param {number[]} skipped The plays that queued undos name.
 * @returns {{label: string, seq: number, to?: number} | null}
 */
export function lastPlay(desk, skipped) {
  const play = playsOf(desk).findLast(({ seq }) => !skipped.includes(seq));
  return play ? { label: playTitle(desk.match, play), seq: play.seq, to: play.to } : null;
}

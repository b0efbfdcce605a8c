// "Something else": what happens at a table besides the plays that the prompt offers.

import { all } from "../core/api.js";
import { h } from "../core/dom.js";
import { actionButton, field, formSheet, select, sheet } from "../core/parts.js";
import { rulesetOf } from "../core/rulesets.js";
import { grant, mayInMatch } from "../core/session.js";
import { seatName, words } from "../core/words.js";
import { waitingPlayer } from "../me/seat.js";
import { askForDeckList } from "../score/paperwork.js";
import { actionTypes, enterInFull, recordChecked } from "./in-full.js";

/** @import { Choice, Json, Match } from "../core/types.js" */
/** @typedef {import("./in-full.js").Pen} Pen */

/** @type {Record<string, string>} */
export const REASONS = {
  reported: "Played to the end",
  concession: "A player conceded",
  agreed_draw: "The players agreed to a tie",
  time: "Time was called",
  inactivity: "A player stopped playing",
  no_show: "A player did not come",
  card_effect: "A card's effect",
  unfinished: "Left unfinished",
};
/** Tournaments, rulings and imports give these reasons, and a scorer does not. */
export const NOT_A_SCORERS = ["bye", "penalty", "unstated"];

/**
 * @param {Pen} pen
 * @param {(title: string, choices: Choice[]) => void} [offer] Shows choices as the prompt's are.
 */
export function offerOthers(pen, offer) {
  const { match } = pen;
  const isStaff = mayInMatch("scorer", match);
  const isOpen = !match.result;
  const own = grant()?.seat ?? undefined;
  const mayList = isStaff || (match.games.length === 0 && !match.decks[own ?? -1]);
  const declared = actionTypes(pen).ofGame.find(
    ({ type }) => type === "effects" || type === "static_ability",
  );
  const offerAny = async () => {
    const plays = await all(`/v1/matches/${match.id}/plays`);
    const isEnding = (/** @type {Choice} */ { action }) =>
      /^(concede|agree_draw)$/.test(String(action.type));
    offer?.(
      "Any play",
      plays.filter((play) => !isEnding(play) && (isStaff || play.seat === own)),
    );
  };
  const player = waitingPlayer();
  const initial = { seat: own };
  /** @type {[isOffered: unknown, label: string, hint: string, start: () => unknown][]} */
  const ways = [
    [isOpen && offer, "A play that is not offered", "Even one that breaks a rule.", offerAny],
    [
      isOpen && declared,
      "A card did something",
      "Enter its effects one by one.",
      () => declared && enterInFull(pen, declared, { title: "A card did something", initial }),
    ],
    [isOpen, "Concede", isStaff ? "A player gives up." : "You give up.", () => askWhoConcedes(pen)],
    [isOpen && isStaff, "Agree to a tie", "The players agree to it.", () => askForTie(pen)],
    [
      isOpen && isStaff && match.best_of > 1,
      "End this game",
      "On time, or for another reason.",
      () => askForEnding(pen, "game"),
    ],
    [isOpen && isStaff, "Give the result", "It ends the match.", () => askForEnding(pen, "match")],
    [
      isOpen && player,
      "Go to my page",
      "For the result, or to call a judge.",
      () => player && location.assign(player.page),
    ],
    [
      mayList && rulesetOf(match.ruleset)?.deck_lists,
      "Deck list",
      "Its cards become buttons.",
      () => askForDeckList(match, pen.record, own),
    ],
    [
      !isOpen && !match.released && mayInMatch("judge", match),
      "Show the hidden cards",
      "To everyone who may read the moves.",
      () => askToRelease(pen),
    ],
  ];
  const offered = ways.filter(([isOffered]) => isOffered);
  sheet("Something else", (close) => {
    const line = (/** @type {typeof ways[0]} */ [, label, hint, start]) => {
      const act = async () => {
        await start();
        close();
      };
      return h("li", {}, actionButton(label, act), h("small", {}, hint));
    };
    return offered.length > 0
      ? h("ul", { class: "ways" }, offered.map(line))
      : h("p", {}, "The match has ended.");
  });
}

/**
 * @param {Match} match
 * @returns {[number, string][]}
 */
const players = (match) => match.seats.map((_, seat) => [seat, seatName(match, seat)]);

/** @param {[string | number, string][]} options */
const unanswered = (options) => select([["", "Choose…"], ...options], null, { required: true });

/** @param {Match} match */
function scopeField(match) {
  const menu = unanswered([
    ["game", "This game"],
    ["match", "The whole match"],
  ]);
  return match.best_of > 1
    ? { element: field("For", menu), value: () => menu.value }
    : { element: null, value: () => "game" };
}

/** @param {Pen} pen */
function askWhoConcedes(pen) {
  const { match } = pen;
  const [own, who, scope] = [grant()?.seat ?? null, unanswered(players(match)), scopeField(match)];
  const submit = () => {
    const seat = own ?? Number(who.value);
    const action = { type: "concede", seat, scope: scope.value() };
    return recordChecked(pen, action, `${seatName(match, seat)}: Concede`);
  };
  const asked = own === null ? field("Who concedes", who) : h("p", {}, "You will lose.");
  formSheet("Concede", "Concede", submit, asked, scope.element);
}

/** @param {Pen} pen */
function askForTie(pen) {
  const scope = scopeField(pen.match);
  const submit = () => recordChecked(pen, { type: "agree_draw", scope: scope.value() }, "Tie");
  formSheet("Agree to a tie", "Record the tie", submit, h("p", {}, "Nobody wins."), scope.element);
}

/** @param {Pen} pen */
function askToRelease(pen) {
  const submit = () => recordChecked(pen, { type: "release_secrets" }, "Show the hidden cards");
  const warning = h("p", {}, "Hands and deck lists are shown for good. This cannot be undone.");
  formSheet("Show the hidden cards", "Show them", submit, warning);
}

/**
 * @param {Pen} pen
 * @param {"game" | "match"} scope
 */
function askForEnding(pen, scope) {
  const { match } = pen;
  const isMatch = scope === "match";
  /** @type {[string | number, string][]} */
  const outcomes = [...players(match), ["draw", "Nobody: a tie"]];
  if (isMatch) outcomes.push(["double_loss", "Nobody: all lose"]);
  const winner = unanswered(outcomes);
  const endings = (rulesetOf(match.ruleset)?.endings ?? Object.keys(REASONS)).filter(
    (ending) => !NOT_A_SCORERS.includes(ending),
  );
  const reason = unanswered(endings.map((ending) => [ending, REASONS[ending] ?? words(ending)]));
  const scores = (isMatch && match.best_of > 1 ? players(match) : []).map(([seat, name]) => {
    const value = match.games.filter((game) => game.winner === seat).length;
    const box = h("input", { type: "number", min: 0, max: match.best_of, value, required: true });
    return { box, element: field(`Games won by ${name}`, box) };
  });
  const title = isMatch ? "Give the result" : "End this game";
  const submit = () => {
    const isWon = /^\d/.test(winner.value);
    /** @type {Json} */
    const action = { type: isMatch ? "report_result" : "end_game", reason: reason.value };
    if (isWon) action.winner = Number(winner.value);
    else if (isMatch) action.outcome = winner.value;
    if (scores.length > 0) action.games_won = scores.map(({ box }) => Number(box.value));
    return recordChecked(pen, action, isMatch ? "Result" : "End of the game");
  };
  const fields = [field("Winner", winner), field("How it ended", reason)];
  formSheet(
    title,
    "Record",
    submit,
    fields,
    scores.map(({ element }) => element),
  );
}

// What comes before and after play: deck lists, and signing the result.

import { h } from "../core/dom.js";
import { badge, button, field, formSheet, select } from "../core/parts.js";
import { rulesetOf } from "../core/rulesets.js";
import { grant } from "../core/session.js";
import { seatName } from "../core/words.js";

/** @import { Match } from "../core/types.js" */

/**
 * The seats that this token acts for.
 * @param {Match} match
 */
const ownSeats = (match) =>
  [...match.seats.keys()].filter((seat) => grant()?.role !== "seat" || grant()?.seat === seat);

/**
 * Offers to take the lists that are missing, until the first turn.
 * @param {Match} match
 * @param {import("./desk.js").Record} record
 */
export function deckListOffer(match, record) {
  const missing = ownSeats(match).filter((seat) => !match.decks[seat]);
  const hasBegun = match.result || match.games.some((game) => game.turns > 0);
  if (!rulesetOf(match.ruleset)?.deck_lists || hasBegun || missing.length === 0) return null;
  return h(
    "div",
    { class: "row" },
    button("Add a deck list", () => askForDeckList(match, record, missing[0])),
    h("small", {}, "Optional. Its cards become buttons."),
  );
}

/**
 * @param {Match} match
 * @param {import("./desk.js").Record} record
 * @param {number} [first]
 * @param {string} [text] A list to correct.
 */
export function askForDeckList(match, record, first, text) {
  const seat = select(
    ownSeats(match).map((one) => [one, seatName(match, one)]),
    first,
  );
  const list = h("textarea", { rows: 10, required: true, spellcheck: "false" }, text);
  const submit = () =>
    record(
      { type: "register_deck", seat: Number(seat.value), deck: list.value },
      `${seatName(match, Number(seat.value))}: deck list`,
    );
  const hint = "A line for each card, such as “4 Name”. The opponent cannot read it.";
  formSheet(
    "Deck list",
    "Register the deck",
    submit,
    field("Player", seat),
    field("Cards", list, hint),
  );
}

/**
 * Who has signed the result. A player signs for themselves, and staff for one who signed the slip.
 * @param {Match} match
 * @param {(seat: number) => void} sign
 */
export function signatures(match, sign) {
  const own = ownSeats(match);
  const line = (/** @type {number} */ seat) => {
    const name = seatName(match, seat);
    if (match.confirmed_by.includes(seat)) return badge(`${name} has signed`, "good");
    if (!own.includes(seat)) return badge(`${name} has not signed`);
    return button(own.length > 1 ? `Sign for ${name}` : "Sign the result", () => sign(seat));
  };
  return [
    h("div", { class: "row" }, [...match.seats.keys()].map(line)),
    h("small", {}, "Once everyone has signed, only a judge can correct the match."),
  ];
}

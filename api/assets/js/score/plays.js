// The tray before a play is begun: the cards that can be played, and every other choice.

import { h } from "../core/dom.js";
import { seatName, withNames } from "../core/words.js";
import { cardTexts } from "../table/card-text.js";
import { pictureOf } from "../table/games.js";
import { cardName } from "../table/pieces.js";
import { suggested } from "./ask.js";
import { cardSearch } from "./card-search.js";
import { askedOf, begin } from "./draft.js";
import { cardKey, grid, key } from "./keys.js";
import { cardsOf, holderOf, isDeclaration } from "./offers.js";

/** @import { Choice } from "../core/types.js" */
/** @import { Face } from "./keys.js" */
/** @import { Picker } from "./picker.js" */

/**
 * @param {Picker} picker
 * @returns {Pick<Face, "body" | "bar" | "lit">}
 */
export function plays(picker) {
  const { match, choices, cardOrder: order } = picker;
  const lit = litBy(picker, choices);
  const seat = holderOf(choices);
  if (seat === null) return { body: bySeat(picker, choices), lit };

  const playable = choices.flatMap((choice) => cardsOf(choice) ?? []);
  const offered = match.decks[seat] ? playable : suggested(match, seat, playable);
  order.push(...new Set(offered.filter((id) => !order.includes(id))));
  // A card that can no longer be played keeps its place, so that no other moves under a finger.
  const cards = order.map((card) => {
    const choice = choices.find((one) => cardsOf(one)?.includes(card));
    const field = choice && askedOf(begin(choice))?.field;
    const gives = field ? { ...choice.action, [field]: card } : undefined;
    const kind = picker.isEarly({ seat, card }) ? "chosen" : !offered.includes(card) && "dim";
    return cardKey(match, card, order, () => picker.tap({ seat, card }), { gives, kind });
  });
  const search = picker.kept(`search ${seat}`, () =>
    cardSearch(match, "Find a card", (card) => picker.tap({ seat, card })),
  );
  const others = choices.filter((choice) => !cardsOf(choice));
  const isRare = (/** @type {Choice} */ choice) =>
    isDeclaration(choice) || (choice.seat ?? seat) !== seat;
  const tail = bySeat(picker, others.filter(isRare), seat);
  const near = inPlace(
    match,
    others.filter((choice) => !isRare(choice)),
  );
  const keys = grid(cards, "cards");
  const hint = cards.length > 0 && h("small", {}, "Hold a card to read its text.");
  return {
    body: match.decks[seat] ? [keys, search, hint, tail] : [search, keys, hint, tail],
    bar: near.map((choice) => choiceKey(picker, choice)),
    lit,
  };
}

/**
 * An order that does not change with the prompt's: the whole table's choices, the pieces' by name,
 * and last those of one tap, so that a pass keeps its corner.
 * @param {import("../core/types.js").Match} match
 * @param {Choice[]} choices
 */
function inPlace(match, choices) {
  const rank = (/** @type {Choice} */ choice) => {
    if (choice.seat === null) return 0;
    if (pictureOf(match)?.ownerOf?.(match, choice)) return 1;
    return choice.inputs.length > 0 ? 2 : 3;
  };
  return choices.toSorted((a, b) => rank(a) - rank(b) || a.label.localeCompare(b.label));
}

/**
 * What one piece can do, and its cards' texts.
 * @param {Picker} picker
 * @param {Choice[]} choices
 * @param {string} piece
 * @returns {Pick<Face, "title" | "body">}
 */
export function pieceMenu(picker, choices, piece) {
  const { match } = picker;
  const picture = pictureOf(match);
  const own = choices.filter((choice) =>
    [picture?.ownerOf?.(match, choice), picture?.standsFor?.(match, choice)].includes(piece),
  );
  const cards = picture?.cardsOf?.(match, piece) ?? [];
  const title = cards.length > 0 ? cardName(match, cards[0]) : "Which play?";
  const texts = cards.length > 0 && picker.kept(piece, () => cardTexts(match, cards, title));
  const keys = own.map((choice) => choiceKey(picker, choice));
  return { title, body: [grid(keys), picture?.detailsOf?.(match, piece), texts] };
}

/**
 * @param {Picker} picker
 * @param {Choice} choice
 * @param {boolean} [isLikeliest]
 */
export function choiceKey(picker, choice, isLikeliest) {
  const { match } = picker;
  const piece = pictureOf(match)?.standsFor?.(match, choice);
  const kind = picker.isEarly({ choice }) ? "chosen" : isLikeliest && !piece && "primary";
  const label = h("span", {}, withNames(match, choice.label));
  return key(label, () => picker.tap({ choice }), { gives: choice.action, piece, kind });
}

/**
 * Buttons under the name of whoever owes them. The name is left out where it is plain.
 * @param {Picker} picker
 * @param {Choice[]} choices
 * @param {number} [plainSeat]
 */
function bySeat(picker, choices, plainSeat) {
  const seats = [...new Set(choices.map((choice) => choice.seat))];
  const isLikeliest = (/** @type {Choice} */ choice) =>
    choice === choices[0] && plainSeat === undefined && !picker.aside;
  return seats.map((seat) => {
    const own = choices.filter((choice) => choice.seat === seat);
    const keys = grid(own.map((choice) => choiceKey(picker, choice, isLikeliest(choice))));
    if (seat === (plainSeat ?? (seats.length === 1 && !picker.aside ? seat : -1))) return keys;
    const name = seat === null ? "The table" : seatName(picker.match, seat);
    const legend = h("legend", { class: seat === null ? null : `seat seat-${seat}` }, name);
    return h("fieldset", {}, legend, keys);
  });
}

/**
 * The pieces that stand for a choice. One that stands for several opens its menu.
 * @param {Picker} picker
 * @param {Choice[]} choices
 */
function litBy(picker, choices) {
  /** @type {Map<string, () => void>} */
  const lit = new Map();
  for (const choice of choices) {
    const piece = pictureOf(picker.match)?.standsFor?.(picker.match, choice);
    if (piece)
      lit.set(piece, lit.has(piece) ? () => picker.look(piece) : () => picker.tap({ choice }));
  }
  return lit;
}

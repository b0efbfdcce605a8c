// Picks cards by tapping, from the deck list of the player whose cards they are.

import { fill, h } from "../core/dom.js";
import { button } from "../core/parts.js";
import { cardBox } from "../score/card-box.js";
import { cardName } from "../table/pieces.js";

/** @import { Match } from "../core/types.js" */

/**
 * The cards of a seat's list. Without one, those seen so far that are on no other list.
 * @param {Match} match
 * @param {number | undefined} seat
 */
function cardsOf(match, seat) {
  const listed = match.decks[seat ?? -1];
  const isOthers = (/** @type {string} */ id) => match.decks.some((deck) => deck?.[id]);
  const ids = listed ? Object.keys(listed) : Object.keys(match.cards).filter((id) => !isOthers(id));
  return ids.sort((a, b) => cardName(match, a).localeCompare(cardName(match, b)));
}

/**
 * The chosen cards, each of which a tap removes, and a drawer of more. A name can be typed too.
 * @param {Match} match
 * @param {object} how
 * @param {string} how.label
 * @param {() => number | undefined} how.owner It is asked again by `redraw`.
 * @param {string[]} [how.initial]
 * @param {number} [how.most]
 * @param {string[]} [how.offered] In place of the owner's cards.
 * @param {boolean} [how.isOpen]
 */
export function cardPicker(
  match,
  { label, owner, initial = [], most = Infinity, offered, isOpen },
) {
  const chosen = [...initial];
  const [shown, choices] = [h("div", { class: "chips" }), h("div", { class: "chips" })];
  const add = (/** @type {string} */ card) => {
    if (chosen.length >= most) chosen.pop();
    chosen.push(card);
    drawer.open = chosen.length < most;
    drawChosen();
  };
  const drawChosen = () => {
    const chip = (/** @type {string} */ card, /** @type {number} */ at) => {
      const name = cardName(match, card);
      const remove = () => {
        chosen.splice(at, 1);
        drawChosen();
      };
      return button(`${name} ×`, remove, { class: "picked", "aria-label": `Remove ${name}` });
    };
    fill(shown, chosen.map(chip));
  };
  const redraw = () => {
    const cards = offered ?? cardsOf(match, owner());
    const isUnowned = !offered && owner() === undefined && match.decks.some(Boolean);
    fill(
      choices,
      isUnowned && h("small", {}, "Choose the player to see their deck list."),
      cards.map((card) => button(cardName(match, card), () => add(card))),
    );
  };
  const box = cardBox(match, { placeholder: "Another card", "aria-label": `${label}, by name` });
  const addTyped = () => {
    const name = box.value();
    box.input.value = "";
    if (name) add(name);
  };
  const drawer = h(
    "details",
    { open: isOpen && chosen.length === 0 },
    h("summary", { "aria-label": `Pick: ${label}` }, "Pick"),
    choices,
    h("div", { class: "row" }, box.element, button("Add", addTyped)),
  );
  drawChosen();
  redraw();
  const value = () => {
    const typed = box.value();
    return typed ? [...chosen.slice(0, most - 1), typed] : [...chosen];
  };
  const element = h("fieldset", { class: "card-picker" }, h("legend", {}, label), shown, drawer);
  return { element, value, redraw };
}

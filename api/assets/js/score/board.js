// The table as an input: a game's picture names its pieces, and this makes them buttons.

import { h } from "../core/dom.js";
import { drawBoard, pictureOf } from "../table/games.js";
import { cardName } from "../table/pieces.js";
import { cardOf } from "./draft.js";

/** @import { Match } from "../core/types.js" */
/** @typedef {{pieces: string[], text?: string}} Ghost A play that the table does not show yet. */

/**
 * @param {Match} match
 * @param {{lit?: Map<string, () => void>, ghosts: Ghost[], tapped: (piece: string) => void}} input
 */
export function board(match, { lit, ghosts, tapped }) {
  const drawn = drawBoard(match);
  drawn.classList.toggle("asking", Boolean(lit?.size));
  for (const element of drawn.querySelectorAll("[data-piece]")) {
    const piece = element.getAttribute("data-piece") ?? "";
    const over = ghosts.filter(({ pieces }) => pieces.includes(piece));
    const act = lit?.get(piece) ?? (() => tapped(piece));
    element.classList.toggle("lit", lit?.has(piece) ?? false);
    element.classList.toggle("picked", over.length > 0);
    const text = over.findLast((ghost) => ghost.text)?.text;
    if (text) element.append(h("span", { class: "ghost" }, `+ ${text}`));
    element.addEventListener("click", act);
    if (element instanceof HTMLButtonElement) continue;
    element.setAttribute("role", "button");
    element.setAttribute("tabindex", "0");
    element.addEventListener("keydown", (event) => {
      if (!["Enter", " "].includes(/** @type {KeyboardEvent} */ (event).key)) return;
      event.preventDefault();
      act();
    });
  }
  return drawn;
}

/**
 * The pieces that a play touches, and the card that it brings.
 * @param {Match} match
 * @param {import("./draft.js").Draft} draft
 * @returns {Ghost}
 */
export function ghostOf(match, draft) {
  const { choice, values } = draft;
  const { pieceOf, standsFor, ownerOf } = pictureOf(match) ?? {};
  const targets = choice.inputs.flatMap((input) =>
    [values[input.field] ?? []].flat().map((one) => pieceOf?.(match, choice, input, one)),
  );
  const pieces = [standsFor?.(match, choice), ownerOf?.(match, choice), ...targets];
  const card = cardOf(draft);
  return {
    pieces: pieces.filter((piece) => piece !== undefined),
    text: card && cardName(match, card),
  };
}

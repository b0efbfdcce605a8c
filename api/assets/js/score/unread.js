// The tray asks for the effects of unread text, but a line of notation is taken without them. This
// says so afterwards.

import { h } from "../core/dom.js";
import { notice } from "../core/parts.js";
import { pictureOf } from "../table/games.js";
import { cardName } from "../table/pieces.js";
import { nameOf } from "./draft.js";
import { tool } from "./keys.js";
import { cardsOf, isDeclaration } from "./offers.js";
import { isUnread, lookUp, textsOf } from "./texts.js";

/** @import { Json, Match, MatchEvent } from "../core/types.js" */

export class UnreadPlays {
  /** @type {{seq: number, name: string}[]} */
  #plays = [];
  #changed;

  /** @param {() => void} changed */
  constructor(changed) {
    this.#changed = changed;
  }

  /**
   * @param {Match} before The match that a line was read against.
   * @param {Match} match
   * @param {MatchEvent[]} events What the line gave.
   */
  async check(before, match, events) {
    const [first] = events;
    if (!first || events.slice(1).some(({ basis }) => basis === "declared")) return;
    const name = await unreadName(before, match, first);
    if (!name) return;
    this.#plays.push({ seq: first.seq, name });
    this.#changed();
  }

  /** @param {MatchEvent[]} events */
  warning(events) {
    const standing = this.#plays.filter(({ seq }) =>
      events.some((it) => it.seq === seq && !it.undone),
    );
    const names = [...new Set(standing.map(({ name }) => name))];
    if (names.length === 0) return null;
    const dismiss = () => {
      this.#plays = [];
      this.#changed();
    };
    const text = `Unread text, recorded with no effects: ${names.join(", ")}. To add them, mend the play in the log.`;
    return notice("warn", h("div", { class: "one-line" }, h("p", {}, text), tool("OK", dismiss)));
  }
}

/**
 * The card, attack or ability that this event played, if the tray would have asked for its effects.
 * @param {Match} before
 * @param {Match} match
 * @param {MatchEvent} event
 */
async function unreadName(before, match, { data, text }) {
  const { card, seat } = /** @type {Json} */ (data);
  const asking = before.prompt.choices.filter(
    (choice) =>
      !isDeclaration(choice) && choice.inputs.some(({ takes }) => takes.type === "effects"),
  );
  const used = asking
    .filter((choice) => pictureOf(match)?.declares?.(choice))
    .map(nameOf)
    .find((name) => name && text.includes(name));
  if (used) return used;
  const offers = asking.map(cardsOf).filter((cards) => cards !== null);
  if (!card || !offers.some((cards) => !match.decks[seat] || cards.includes(card))) return null;
  if (textsOf(match, card) === undefined) await lookUp(match, card);
  return isUnread(match, card) ? cardName(match, card) : null;
}

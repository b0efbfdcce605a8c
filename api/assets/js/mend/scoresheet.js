// The match's latest plays, as the server groups them. They are saved, so that Undo works offline.

import { Problem, all } from "../core/api.js";
import { recall, remember } from "../core/session.js";

/** @import { Json, Match, MatchEvent, Schema } from "../core/types.js" */
/** @typedef {Schema<"Play">} Play */

/** How many events are looked through at first, and how many more for each look into the past. */
const STRIDE = 100;
const NOT_A_PLAY =
  /^(corrected|gap_noted|dispute_opened|ruled|appealed|reviewed|result_\w+|take_back_\w+|secrets_released)$/;

export class Scoresheet {
  /** @type {Play[]} */
  plays = [];
  /** @type {MatchEvent[]} Those that the desk no longer holds. */
  earlier = [];
  /** The event up to which `plays` is known. */
  seq = 0;
  #span = STRIDE;
  /** @type {Match | undefined} */
  #match;
  #loading = Promise.resolve();
  #changed;

  /** @param {() => void} changed */
  constructor(changed) {
    this.#changed = changed;
  }

  get hasEarlier() {
    return this.seq > this.#span;
  }

  /** @param {{match: Match, events: MatchEvent[]}} desk */
  follow({ match, events }) {
    const before = this.#match;
    if (match === before || (match.seq === before?.seq && this.seq === match.seq)) return;
    this.#match = match;
    if (!before) Object.assign(this, recall(`kept.${match.id}.plays`));
    else if (before.seq === this.seq) this.#foresee(before, match, events);
    this.#loading = this.#loading
      .then(() => (match === this.#match ? this.#load(match) : undefined))
      .catch((error) => {
        // The plays are asked for again with the next state that the page gets.
        if (!(error instanceof Problem)) throw error;
      });
  }

  async lookFurther() {
    this.#span += 4 * STRIDE;
    if (this.#match) await this.#load(this.#match);
  }

  /**
   * Adds one ordinary action without asking, so that Undo need not wait for the server.
   * @param {Match} before
   * @param {Match} match
   * @param {MatchEvent[]} events
   */
  #foresee(before, match, events) {
    const added = events.filter(({ seq }) => seq > before.seq);
    const [first, last] = [added[0], this.plays.at(-1)];
    const isOneAction = added.every(({ action_seq }) => action_seq === before.seq + 1);
    const isPlay = first && isOneAction && !NOT_A_PLAY.test(first.type);
    if (!isPlay || (before.prompt.continues && (!last || match.result))) return;
    const { card, seat = null } = /** @type {Json} */ (first.data);
    const name = match.cards[card]?.name ?? first.text;
    this.plays =
      before.prompt.continues && last
        ? this.plays.with(-1, { ...last, to: match.seq })
        : [...this.plays, { seq: first.seq, to: match.seq, seat, name }];
    this.seq = match.seq;
  }

  /** @param {Match} match */
  async #load(match) {
    const { id, seq } = match;
    const after = Math.max(0, seq - this.#span);
    const [plays, earlier] = await Promise.all([
      all(`/v1/matches/${id}/scoresheet`, { after }),
      this.#span > STRIDE ? all(`/v1/matches/${id}/events`, { after }) : [],
    ]);
    // A long correction or rewind can fill the whole span.
    if (plays.length < 2 && after > 0) {
      this.#span *= 2;
      await this.#load(match);
      return;
    }
    if (seq < this.seq) return;
    [this.plays, this.earlier, this.seq] = [plays.filter((play) => play.seq <= seq), earlier, seq];
    remember(`kept.${id}.plays`, match.result ? null : { plays: this.plays, seq });
    this.#changed();
  }
}

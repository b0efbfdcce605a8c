// Turns taps on the board and the tray into one action for a prompt.

import { Problem, get } from "../core/api.js";
import { fill, h } from "../core/dom.js";
import { withNames } from "../core/words.js";
import { cardName } from "../table/pieces.js";
import { board, ghostOf } from "./board.js";
import { effectsInput, needsEffects } from "./check.js";
import { actionOf, begin, cardOf, isSame, labelOf, pick } from "./draft.js";
import { faceOf } from "./faces.js";
import { cardsOf, holderOf, keyOf, openedBy, ownChoices, sameChoice, withCard } from "./offers.js";
import { lookUp, textsOf } from "./texts.js";
import { Tray } from "./tray.js";

/** @import { Choice, Json, Match, Schema } from "../core/types.js" */
/** @import { Draft } from "./draft.js" */
/** @typedef {{choice: Choice} | {seat: number, card: string}} Tap The first tap of a play. */

export class Picker {
  /** Counts the actions recorded, which tells one question from the next that looks like it. */
  turn = 0;
  /** Whether the next tap would come before something that was asked of the server. */
  isWaiting = false;
  /** @type {Schema<"Prompt">} */
  #prompt;
  /** @type {Schema<"Prompt"> | undefined} The last prompt that was not a question. */
  #lastPlays;
  /** Whether an entry is on its way, after which the prompt will differ. */
  isOutdated = false;
  /** @type {Draft | undefined} */
  draft;
  /** @type {Tap | undefined} A tap that came before its prompt. */
  #early;
  /** @type {string | undefined} The piece whose menu is open. */
  piece;
  /** @type {{title: string, choices: Choice[]} | undefined} Choices in place of the prompt's. */
  aside;
  wantsDetails = false;
  note = "";
  /** @type {{turn: string, cards: string[]}} */
  #order = { turn: "", cards: [] };
  /** @type {Map<string, any>} */
  #kept = new Map();
  #changed;
  #recorded;

  /**
   * @param {{match: Match, schemas: Json}} context
   * @param {{changed: () => void, recorded: (draft: Draft) => void}} listeners
   */
  constructor({ match, schemas }, { changed, recorded }) {
    this.match = match;
    this.schemas = schemas;
    this.#prompt = match.prompt;
    this.#changed = changed;
    this.#recorded = recorded;
  }

  /**
   * @param {Match} match
   * @param {Schema<"Prompt"> | null} prompt Null while it is on its way. The last plays then stay
   *   in sight, and a tap on one waits for the prompt.
   */
  follow(match, prompt) {
    this.match = match;
    this.isOutdated = !prompt;
    if (!prompt) return;
    const isSameQuestion = prompt.text === this.#prompt.text;
    const [draft, early] = [this.draft, this.#early];
    this.#prompt = prompt;
    this.#early = undefined;
    if (draft && !draft.isLoose) {
      const choice = isSameQuestion && sameChoice(draft, prompt.choices);
      if (choice) this.draft = { ...draft, choice };
      else this.#reset(`The table has moved on, so “${labelOf(match, draft)}” was not recorded.`);
    }
    if (!prompt.continues) this.#lastPlays = prompt;
    if (!early) return;
    if (!prompt.continues && this.#choicesFor(early).length > 0) this.tap(early);
    else this.note = `${this.#nameOf(early)} was tapped too soon, and is not recorded.`;
  }

  get prompt() {
    return this.isOutdated && this.#lastPlays ? this.#lastPlays : this.#prompt;
  }

  /** Whether a play has been begun. */
  get isBusy() {
    return Boolean(this.draft ?? this.aside);
  }

  get choices() {
    return ownChoices(this.aside?.choices ?? this.prompt.choices);
  }

  /** The draft that the tray shows, which a prompt with only one thing to ask opens by itself. */
  get shown() {
    if (this.draft || this.aside || this.isOutdated) return this.draft;
    return openedBy({ ...this.#prompt, choices: this.choices });
  }

  /** @param {Tap} tap */
  tap(tap) {
    this.note = "";
    if (this.isOutdated && !this.aside) {
      this.#early = tap;
      return this.#changed();
    }
    const choices = this.#choicesFor(tap);
    if ("card" in tap && choices.length === 0) return void this.#findPlays(tap);
    this.#begin(choices, tap, Boolean(this.aside));
  }

  /** @param {Tap} tap */
  isEarly(tap) {
    return isSame(tap, this.#early);
  }

  /** Gives up the tap that waits for its prompt, and names it. */
  takeEarly() {
    const name = this.#early && this.#nameOf(this.#early);
    this.#early = undefined;
    return name;
  }

  /** @param {string | undefined} piece */
  look(piece) {
    this.piece = piece === this.piece ? undefined : piece;
    this.#changed();
  }

  /**
   * @param {string} title
   * @param {Choice[]} choices
   */
  offer(title, choices) {
    this.#reset();
    this.aside = { title, choices };
    this.#changed();
  }

  /** @param {Draft} draft */
  edit(draft) {
    this.#reset();
    this.#advance({ ...draft, open: [], isLoose: true, isChecked: true });
  }

  /** @param {(draft: Draft) => Draft} step */
  change(step) {
    const draft = this.shown;
    if (draft) this.#advance(step(draft));
  }

  /** @param {Draft} draft */
  record(draft) {
    this.#reset();
    this.wantsDetails = false;
    this.turn++;
    this.#recorded(draft);
  }

  /**
   * Makes a part of the tray only once in a play, so that a redraw keeps what was typed in it.
   * @template Part
   * @param {string} name
   * @param {() => Part} make
   * @returns {Part}
   */
  kept(name, make) {
    if (!this.#kept.has(name)) this.#kept.set(name, make());
    return this.#kept.get(name);
  }

  /** What the board should mark for the play so far. */
  get ghosts() {
    const own = this.draft ? [ghostOf(this.match, this.draft)] : [];
    return this.piece ? [...own, { pieces: [this.piece] }] : own;
  }

  /** The places of the cards in the tray, which last for a turn. */
  get cardOrder() {
    if (this.aside || this.prompt.continues) return [];
    const { games } = this.match;
    const turn = [games.length, games.at(-1)?.turns, holderOf(this.choices)].join();
    if (turn !== this.#order.turn) this.#order = { turn, cards: [] };
    return this.#order.cards;
  }

  toggleDetails() {
    this.wantsDetails = !this.wantsDetails;
    this.#changed();
  }

  /** @param {Tap} tap */
  #choicesFor(tap) {
    if ("choice" in tap)
      return this.choices.filter((choice) => keyOf(choice) === keyOf(tap.choice)).slice(0, 1);
    return this.choices.filter((one) => one.seat === tap.seat && cardsOf(one)?.includes(tap.card));
  }

  /** @param {Tap} tap */
  #nameOf(tap) {
    const { match } = this;
    return "card" in tap ? cardName(match, tap.card) : withNames(match, tap.choice.label);
  }

  /**
   * @param {Choice[]} choices The ways to play what was tapped.
   * @param {Tap} tap
   * @param {boolean} isLoose
   */
  #begin(choices, tap, isLoose) {
    if (choices.length === 0) return this.#changed();
    if (choices.length > 1 && "card" in tap) {
      const ways = choices.map((choice) => withCard(choice, tap.card));
      return this.offer(`How was ${this.#nameOf(tap)} played?`, ways);
    }
    const draft = { ...begin(choices[0]), isLoose };
    if ("card" in tap) return this.#advance({ ...pick(draft, tap.card), previous: undefined });
    // What the prompt does not offer, such as a concession, is not recorded by one stray tap.
    this.#advance({ ...draft, isChecked: isLoose && draft.open.length === 0 });
  }

  /** @param {Draft} draft */
  #advance(draft) {
    const { match } = this;
    const card = cardOf(draft);
    this.note = "";
    this.piece = undefined;
    this.draft = draft;
    if (draft.open.length > 0 || draft.isChecked) return this.#changed();
    if (card && effectsInput(draft) && textsOf(match, card) === undefined) {
      const goOn = () =>
        this.draft?.values === draft.values ? this.#advance(this.draft) : this.#changed();
      return void this.#wait(lookUp(match, card)).then(goOn);
    }
    if (!this.wantsDetails && !needsEffects(match, draft)) return this.record(draft);
    this.draft = { ...draft, isChecked: true };
    this.#changed();
  }

  back() {
    if (!this.draft) this.aside = undefined;
    const previous = this.draft?.previous;
    const isOpening = previous && !previous.previous && !previous.isLoose && !this.aside;
    const isOpened = isOpening && openedBy({ ...this.#prompt, choices: this.choices });
    this.draft = isOpened ? undefined : previous;
    this.#kept.clear();
    this.#changed();
  }

  #reset(note = "") {
    this.draft = this.aside = this.piece = undefined;
    this.note = note;
    this.#kept.clear();
  }

  /**
   * @template Answer
   * @param {Answer} request
   */
  async #wait(request) {
    this.isWaiting = true;
    this.#changed();
    try {
      return await request;
    } finally {
      this.isWaiting = false;
    }
  }

  /**
   * Every play that could be made at the table, legal or not. Null if the server did not say.
   * @param {string} [card] Only those of this card.
   */
  async #anyPlays(card) {
    try {
      const { items } = await this.#wait(get(`/v1/matches/${this.match.id}/plays`, { card }));
      return ownChoices(items);
    } catch (error) {
      if (!(error instanceof Problem)) throw error;
      this.note = error.message;
      this.#changed();
      return null;
    }
  }

  async offerAny() {
    const choices = await this.#anyPlays();
    if (choices) this.offer("Any play, legal or not", choices);
  }

  /** @param {{seat: number, card: string}} tap A card that no choice suggests. */
  async #findPlays(tap) {
    const found = await this.#anyPlays(tap.card);
    if (!found) return;
    const own = found.filter((choice) => choice.seat === tap.seat && cardsOf(choice));
    // Without a deck list the prompt cannot name the card, but it still knows where it may go.
    const legal = (/** @type {Choice} */ { action }) => {
      const offered = this.choices.filter((one) => cardsOf(one) && isSame(one.action, action));
      return !this.match.decks[tap.seat] && offered.length === 1 && offered[0];
    };
    if (own.length === 0) this.note = `${this.#nameOf(tap)} cannot be played from here.`;
    const ways = own.map((choice) => legal(choice) || choice);
    this.#begin(ways, tap, true);
  }

  /** @param {Draft} draft Asked again, with the targets that the rules do not allow. */
  async widen(draft) {
    const found = await this.#anyPlays(cardOf(draft));
    if (!found) return;
    const choice = found.find((other) => isSame(other.action, draft.choice.action));
    if (choice) return this.#advance({ ...draft, choice, isLoose: true, previous: draft });
    this.note = "There is no other.";
    this.#changed();
  }
}

/**
 * A board and a tray that ask for one action at `match.prompt`, which may be an earlier position's.
 * @param {{match: Match, schemas: Json}} context
 * @param {(action: Json, label: string) => void} record
 */
export function pickPlay(context, record) {
  const { match } = context;
  const [table, tray] = [h("div"), new Tray()];
  const changed = () => {
    const face = faceOf(picker);
    const tapped = (/** @type {string} */ piece) => picker.look(piece);
    fill(table, board(match, { lit: face.lit, ghosts: picker.ghosts, tapped }));
    tray.show(face);
  };
  const recorded = (/** @type {Draft} */ draft) => {
    changed();
    record(actionOf(draft), labelOf(match, draft));
  };
  const picker = new Picker(context, { changed, recorded });
  changed();
  return h("div", { class: "pick-play" }, table, tray.element);
}

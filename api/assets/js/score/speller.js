// Entering plays without the server. No prompt says what is legal, so the scorekeeper spells each
// play from names, and the server reads the line of notation when it can be reached.

import { h } from "../core/dom.js";
import { notice } from "../core/parts.js";
import { grant } from "../core/session.js";
import { seatName, withNames } from "../core/words.js";
import { pictureOf } from "../table/games.js";
import { cardName } from "../table/pieces.js";
import { suggested } from "./ask.js";
import { cardSearch } from "./card-search.js";
import { cardKey, grid, key, tool } from "./keys.js";
import { cardsOf, isDeclaration, ownChoices } from "./offers.js";
import { isUnread, textsOf } from "./texts.js";
import { spoken } from "./waiting.js";

/** @import { Match } from "../core/types.js" */

const ANSWERS = ["Heads", "Tails", "Yes", "No"];
const MOST_LABELS = 16;

export class Speller {
  /** @type {string[]} The line after each tap. */
  #lines = [];
  /** @type {string | undefined} The card whose text and attacks are shown. */
  #card;
  /** @type {number | "words" | undefined} */
  #tab;
  /** @type {Set<string>} The names of the plays that prompts have offered. */
  #labels = new Set();
  /** @type {HTMLElement | undefined} */
  #search;
  #changed;
  #spelled;

  /** @param {{changed: () => void, spelled: (line: string) => void}} listeners */
  constructor({ changed, spelled }) {
    this.#changed = changed;
    this.#spelled = spelled;
  }

  get line() {
    return this.#lines.at(-1) ?? "";
  }

  /** @param {Match} match Its prompt's plays become words to tap. */
  learn(match) {
    for (const choice of ownChoices(match.prompt.choices))
      if (!cardsOf(choice) && !isDeclaration(choice))
        this.#labels.add(withNames(match, choice.label).replace(/^.*: /, ""));
  }

  /** @param {string} name */
  say(name) {
    this.#write(`${this.line}${this.line && !this.line.endsWith(":") ? ", " : ""}${asWords(name)}`);
  }

  /**
   * A piece begins a play only through its attacks and Abilities. Later in a play it is a name.
   * @param {Match} match
   * @param {string} piece
   */
  point(match, piece) {
    const [card] = pictureOf(match)?.cardsOf?.(match, piece) ?? [];
    if (!card) return;
    this.#endIfWhole(match);
    if (this.line) return this.say(cardName(match, card));
    this.#card = card;
    this.#changed();
  }

  /**
   * @param {Match} match
   * @returns {import("./keys.js").Face}
   */
  face(match) {
    const seats = [...match.seats.keys()].filter((seat) => match.decks[seat]);
    const owing = grant()?.seat ?? match.prompt.choices[0]?.seat;
    this.#tab ??= seats.find((seat) => seat === owing) ?? seats[0] ?? owing ?? 0;
    const tab = (/** @type {string} */ label, /** @type {number | "words"} */ value) => {
      const open = () => {
        this.#tab = value;
        this.#changed();
      };
      return tool(label, open, this.#tab === value);
    };
    const tabs = [...match.seats.keys()].map((seat) => tab(seatName(match, seat), seat));
    const seen = [...this.#labels].slice(-MOST_LABELS);
    const plays = pictureOf(match)?.words ?? seen;
    const words = (/** @type {string[]} */ names) => names.map((name) => this.#word(name));
    return {
      name: `spelling ${this.#tab}`,
      title: spoken(this.line) || "Offline: tap the play, then each answer",
      tools: (this.line || this.#card) && tool("Back", () => this.#back()),
      body: [
        h("div", { class: "pad-tabs" }, tabs, tab("Answers", "words")),
        this.#tab === "words"
          ? [grid(words(ANSWERS), "cards"), this.#digits(match), grid(words(seen))]
          : this.#cards(match, this.#tab),
      ],
      // What comes and goes is in the bar, so that the cards above it stay in place.
      bar: [
        this.#card ? this.#about(match, this.#card) : !this.line && words(plays),
        this.line && key("Unseen, or no more", () => this.#skip()),
        this.line && key("End of the play", () => this.#end(), { kind: "primary" }),
      ],
    };
  }

  /** @param {string} name */
  #word(name) {
    return key(name, () => this.say(name), { repeats: Boolean(this.line) && name });
  }

  /**
   * @param {Match} match
   * @param {number} seat
   */
  #cards(match, seat) {
    const ids = suggested(match, seat, []);
    ids.sort((a, b) => cardName(match, a).localeCompare(cardName(match, b)));
    const names = new Map(ids.map((id) => [cardName(match, id), id]));
    const choose = (/** @type {string} */ id) => {
      this.#endIfWhole(match);
      if (!this.line) this.#card = id;
      this.say(cardName(match, id));
    };
    const keys = [...names].map(([name, id]) =>
      cardKey(match, id, [], () => choose(id), { repeats: Boolean(this.line) && name }),
    );
    this.#search ??= cardSearch(match, "Find a card", choose);
    return [grid(keys, "cards"), this.#search];
  }

  /**
   * Numbers and places. They follow a name with no comma, so that they can narrow it.
   * @param {Match} match
   */
  #digits(match) {
    const add = (/** @type {string} */ word) => this.#write(`${this.line} ${word}`.trim());
    const numbers = [..."0123456789"].map((digit) =>
      key(digit, () => add(digit), { repeats: digit }),
    );
    const tens = key("×10", () => this.#write(`${this.line}0`), {
      disabled: !/\d$/.test(this.line),
    });
    const places = (pictureOf(match)?.places ?? []).map((place) => key(place, () => add(place)));
    return [grid([numbers, tens], "narrow"), grid(places, "cards")];
  }

  /**
   * A card's text, and its attacks and Abilities, each of which begins the line afresh.
   * @param {Match} match
   * @param {string} card
   */
  #about(match, card) {
    const uses = this.#lines.length < 2 ? (pictureOf(match)?.wordsOf?.(match, card) ?? []) : [];
    const said = textsOf(match, card)?.filter(({ name }) => this.line.startsWith(asWords(name)));
    const keys = uses.map((name) => key(name, () => this.#write(asWords(name))));
    const isOwn = this.line.startsWith(asWords(cardName(match, card)));
    const warning = "Its text is unread: add its effects in the log, once the line has arrived.";
    return [
      isOwn && isUnread(match, card) && notice("warn", warning),
      said?.map(({ text }) => h("blockquote", { tabindex: 0 }, text)),
      keys,
    ];
  }

  /** @param {string} line */
  #write(line) {
    this.#lines.push(line);
    this.#changed();
  }

  /** Straight after the play's name, a bare dash could skip one of its optional details instead. */
  #skip() {
    this.#write(`${this.line}${/[,;]/.test(this.line) ? "" : ";"} -`);
  }

  #back() {
    this.#lines.pop();
    if (!this.line) this.#card = undefined;
    this.#changed();
  }

  /**
   * A card tapped after a draw is the next play. Joined to it, it would be read as the card drawn.
   * @param {Match} match
   */
  #endIfWhole(match) {
    if (pictureOf(match)?.wholeWords?.includes(this.line)) this.#end();
  }

  #end() {
    const { line } = this;
    this.#lines = [];
    this.#card = undefined;
    if (this.#tab === "words") this.#tab = undefined;
    this.#spelled(line);
  }
}

/**
 * A name without the marks that mean something in a line.
 * @param {string} name
 */
const asWords = (name) => name.replace(/[,;:!"]/g, "");

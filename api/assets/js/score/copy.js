// The match as the server last gave it. It is saved, for a reload without the server.

import { all, get, read, request, url } from "../core/api.js";
import { recall, remember } from "../core/session.js";
import { withNames } from "../core/words.js";
import { setTime } from "../tournament/clock.js";

/** @import { Json, Match, MatchEvent } from "../core/types.js" */

const EVENTS_KEPT = 120;

export class Copy {
  /** @type {Match} */
  match;
  /** @type {MatchEvent[]} The latest, oldest first. */
  events;
  /** @type {Record<string, string>} Each rule's text, by its code. */
  rules;
  #id;

  /** @param {string} id */
  constructor(id) {
    const saved = recall(`kept.${id}`);
    this.#id = id;
    this.match = saved?.match;
    this.events = saved?.events ?? [];
    this.rules = saved?.rules;
  }

  async load() {
    const path = /** @type {const} */ (`/v1/matches/${this.#id}`);
    const response = await request(url(path, { ahead: true }));
    /** @type {Match} */
    const match = await read(response);
    const now = Date.parse(response.headers.get("Date") ?? "");
    if (now) setTime(now);
    const after = Math.max(0, match.seq - EVENTS_KEPT);
    const [events, rules] = await Promise.all([
      all(`${path}/events`, { after }),
      this.rules ?? ruleTexts(match.ruleset),
    ]);
    this.rules = rules;
    const known = events.filter(({ seq }) => seq <= match.seq);
    this.#keep(match, known);
  }

  /**
   * Takes the state from the answer to a play, which saves a second request.
   * @param {Json} answer
   */
  async take({ state, events }) {
    const isNext = events?.[0]?.seq === this.match.seq + 1;
    // Only the server can say which earlier events a rewind has undone.
    if (!state || !isNext || events.some((/** @type {Json} */ { type }) => type === "rewound"))
      return this.load();
    const named = events.map((/** @type {MatchEvent} */ event) => ({
      ...event,
      text: withNames(this.match, event.text),
    }));
    // The table's extra time comes only with the whole match.
    const { extension_minutes } = this.match;
    this.#keep(
      { ...this.match, ...state, extension_minutes },
      [...this.events, ...named].slice(-EVENTS_KEPT),
    );
  }

  /**
   * @param {Match} match
   * @param {MatchEvent[]} events
   */
  #keep(match, events) {
    if (match.seq < this.match?.seq) return;
    this.match = match;
    this.events = events;
    const isOpen = match.status === "open";
    remember(`kept.${this.#id}`, isOpen ? { match, events, rules: this.rules } : null);
  }
}

/** @param {string} ruleset */
async function ruleTexts(ruleset) {
  const { rules } = await get(`/v1/rulesets/${ruleset}`);
  return Object.fromEntries(rules.map(({ code, text }) => [code, text]));
}

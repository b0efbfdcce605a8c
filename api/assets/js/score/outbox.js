// Entries on their way to the server. Each is saved before it is first sent, with its idempotency
// key and the position that it follows, so it arrives once and never on a table it was not meant for.

import { Problem, all, newKey, read, request, url } from "../core/api.js";
import { grant, recall, remember } from "../core/session.js";

/** @import { Json, Match, MatchEvent, Schema } from "../core/types.js" */

/**
 * @typedef {object} Entry
 * @property {string} key
 * @property {string} label
 * @property {string} route Under the match's path.
 * @property {Json} [body]
 * @property {string} [line] In place of a body: a line of notation.
 * @property {number} [after] The `seq` that it follows, which is known once it is the first.
 * @property {string} [sentBy] The id of the token that sent it. The server may have it already.
 * @property {string} [answers] The text of the question that it answers.
 * @property {Schema<"Prompt">} [sequel] The question that is forecast after it.
 * @property {boolean} [isSpelled] It was entered without a prompt, and may not fit an open question.
 * @property {string} [undoes] The key of the entry that it takes back, until that has a `seq`.
 * @property {import("./draft.js").Draft} [draft] How it was entered, for editing.
 * @property {import("./board.js").Ghost} [ghost]
 * @property {Problem["body"]} [refusal]
 */

const RETRY_MS = 1500;
/** After this long with no answer the page acts as offline, since play cannot wait for a timeout. */
const SLOW_MS = 2000;
const GIVE_STATE = ["actions", "notation"];

export class Outbox {
  #isUnreached = false;
  /** @type {{entry: Entry, seq: number, to: number, end: number} | undefined} The last to arrive. */
  latest;
  /** @type {Promise<void> | undefined} */
  #sending;
  #name;
  #path;
  #copy;
  #changed;
  #misled;
  #read;

  /**
   * @param {string} id The match.
   * @param {import("./copy.js").Copy} copy
   * @param {object} listeners
   * @param {() => void} listeners.changed
   * @param {(entry: Entry) => void} listeners.misled Hears of an answer that was dropped, because
   *   its question was not the one that came.
   * @param {(before: Match, events: MatchEvent[]) => void} listeners.read Hears what a line gave.
   */
  constructor(id, copy, { changed, misled, read }) {
    this.#name = `outbox.${id}`;
    this.#path = /** @type {const} */ (`/v1/matches/${id}`);
    this.#copy = copy;
    this.#changed = changed;
    this.#misled = misled;
    this.#read = read;
  }

  /** @returns {Entry[]} Read afresh each time, since another tab shares them. */
  get entries() {
    return recall(this.#name) ?? [];
  }

  /** An answer that was already on its way can arrive after the connection has gone. */
  get isOffline() {
    return this.#isUnreached || !navigator.onLine;
  }

  set isOffline(isOffline) {
    this.#isUnreached = isOffline;
  }

  /** Whether the first entry waits for the answer to a question, which it would otherwise decline. */
  get isHeld() {
    const [first] = this.entries;
    return Boolean(first?.isSpelled && !first.sentBy && this.#copy.match.prompt.continues);
  }

  /** @param {Omit<Entry, "key">} fields */
  add(fields) {
    const { entries } = this;
    const at = this.isHeld && fields.answers ? 0 : entries.length;
    const after = at === 0 ? (entries[0]?.after ?? this.#copy.match.seq) : undefined;
    this.#save(entries.toSpliced(at, 0, { ...fields, key: newKey(), after }));
    this.flush();
  }

  /**
   * Sends a refused or held entry for the table as it is now. The server has stored nothing of it.
   * @param {Entry} entry
   * @param {Partial<Entry>} [fields] What to change.
   */
  resend(entry, fields) {
    const fresh = { after: this.#copy.match.seq, refusal: undefined, isSpelled: false };
    this.#save(this.#with(entry, { ...fresh, ...fields }));
    this.flush();
  }

  /** @param {Entry[]} dropped None of them has reached the server. */
  drop(...dropped) {
    const keys = dropped.map(({ key }) => key);
    const [first] = this.entries;
    const left = this.entries.filter(({ key, undoes = "" }) =>
      [key, undoes].every((one) => !keys.includes(one)),
    );
    // A refusal has shown the table as it is now, and the next entry follows that.
    if (left[0] && left[0].key !== first.key)
      left[0].after = first.refusal ? this.#copy.match.seq : first.after;
    this.#save(left);
    this.flush();
  }

  /** Sends in order. A refusal holds up the later entries until the scorekeeper has dealt with it. */
  flush() {
    // It starts a moment later, so that a redraw which it causes cannot start it a second time.
    this.#sending ??= Promise.resolve().then(() => this.#sendAll());
    return this.#sending;
  }

  async #sendAll() {
    try {
      for (;;) {
        const [next] = this.entries;
        if (!next || next.refusal || this.isHeld) return;
        await this.#deliver(next);
        if (this.isOffline) await new Promise((resume) => setTimeout(resume, RETRY_MS));
      }
    } finally {
      this.#sending = undefined;
    }
  }

  /** @param {boolean} isOffline */
  setOffline(isOffline) {
    if (isOffline === this.#isUnreached) return;
    this.isOffline = isOffline;
    this.#changed();
  }

  /** @param {Entry} entry */
  async #deliver(entry) {
    if (!navigator.onLine) return this.setOffline(true);
    const slow = setTimeout(() => this.setOffline(true), SLOW_MS);
    try {
      // Another tab has sent the entry before this one.
      if (this.#copy.match.seq < (entry.after ?? 0)) return await this.#copy.load();
      if (entry.answers && !entry.sentBy && entry.answers !== this.#copy.match.prompt.text) {
        this.#misled(entry);
        return this.drop(entry);
      }
      const before = this.#copy.match;
      const isRelinked = entry.sentBy && entry.sentBy !== grant()?.id;
      const answer = (isRelinked && (await this.#sentEarlier(entry))) || (await this.#send(entry));
      await this.#copy.take(answer);
      this.isOffline = false;
      this.#arrived(entry, answer.events);
      if (entry.line) this.#read(before, answer.events);
    } catch (error) {
      if (!(error instanceof Problem)) throw error;
      if (error.isTransient) return this.setOffline(true);
      // A change such as a new pairing may be why the entry was refused.
      await this.#copy.load().catch(() => {});
      this.isOffline = false;
      const undo = this.entries.find(({ undoes }) => undoes === entry.key);
      if (undo) this.drop(entry);
      else this.#save(this.#with(entry, { refusal: error.body, sentBy: undefined }));
    } finally {
      clearTimeout(slow);
    }
  }

  /**
   * @param {Entry} entry
   * @returns {Promise<Json>}
   */
  async #send(entry) {
    const { key, route, body, line, after } = entry;
    // The screen shows nothing of this, and a second redraw would delay the first.
    remember(this.#name, this.#with(entry, { sentBy: grant()?.id }));
    const query = GIVE_STATE.includes(route) ? { state: true, ahead: true } : {};
    const isPlaced = ["actions", "corrections", "resyncs", "confirmations"].includes(route);
    const type = line ? "text/plain; charset=utf-8" : "application/json";
    const path = url(`${this.#path}/${route}`, { ...query, expected_seq: line && after });
    const response = await request(path, {
      method: "POST",
      headers: { "Content-Type": type, "Idempotency-Key": key },
      body: line ?? JSON.stringify(isPlaced ? { expected_seq: after, ...body } : body),
    });
    return read(response);
  }

  /**
   * Idempotency keys are per token. So after a new link, only the record can say whether an entry
   * that the old link sent has arrived.
   * @param {Entry} entry
   */
  async #sentEarlier({ sentBy, after }) {
    const since = await all(`${this.#path}/events`, { after });
    const events = since.filter(({ by }) => by.token === sentBy);
    return events.length > 0 ? { events } : null;
  }

  /**
   * @param {Entry} entry
   * @param {MatchEvent[]} events What it gave.
   */
  #arrived(entry, events) {
    if (this.entries[0]?.key !== entry.key) return this.#changed();
    const [seq, last] = [events[0]?.seq, events.at(-1)];
    this.latest = last && { entry, seq, to: last.action_seq, end: last.seq };
    const left = this.entries
      .filter(({ key }) => key !== entry.key)
      .map((other) =>
        other.undoes === entry.key
          ? { ...other, undoes: undefined, body: { type: "undo", seq, to: last?.action_seq } }
          : other,
      );
    if (left[0]) left[0].after = last?.seq ?? entry.after;
    this.#save(left);
  }

  /**
   * @param {Entry} entry
   * @param {Partial<Entry>} fields
   */
  #with(entry, fields) {
    return this.entries.map((other) => (other.key === entry.key ? { ...other, ...fields } : other));
  }

  /** @param {Entry[]} entries */
  #save(entries) {
    remember(this.#name, entries.length > 0 ? entries : null);
    this.#changed();
  }
}

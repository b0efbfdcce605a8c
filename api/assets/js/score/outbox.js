// Entries on their way to the server. Each is saved with its idempotency key before it is first
// sent, so it survives a reload, and arrives once however often it is sent.

import { Problem, newKey, send } from "../core/api.js";
import { recall, remember } from "../core/session.js";
import { isAnswer } from "./entry.js";
import { isQuestion } from "./question.js";

/** @import { Json } from "../core/types.js" */
/** @import { BodyOf } from "../core/routes.js" */
/** @typedef {`/v1/matches/${string}/${"actions" | "resyncs" | "confirmations" | "corrections"}`} EntryPath */

/**
 * @typedef {object} Entry
 * @property {string} key
 * @property {string} label
 * @property {EntryPath} path
 * @property {Json} body
 * @property {boolean} [isSent] The server may have it already, so Undo cannot simply drop it.
 * @property {boolean} [isHeld] Card text has asked a question, which this entry would decline.
 * @property {Problem["body"]} [refusal]
 */

const RETRY_MS = 1500;
/** After this long with no answer the page acts as offline, since play cannot wait for a timeout. */
const SLOW_MS = 2000;

/** @param {Json} body */
const actionOf = (body) => body.actions?.[0];

export class Outbox {
  #name;
  #changed;
  #delivered;
  #isSending = false;
  isOffline = false;

  /**
   * @param {string} id The match.
   * @param {() => void} changed
   * @param {() => Promise<unknown>} delivered Loads the match again. It runs before the queue is
   *   shown as empty or refused, so that the page never shows an old prompt as current.
   */
  constructor(id, changed, delivered) {
    this.#name = `outbox.${id}`;
    this.#changed = changed;
    this.#delivered = delivered;
    addEventListener("online", () => this.flush());
  }

  /** @returns {Entry[]} Read afresh each time, since another tab shares them. */
  get entries() {
    return recall(this.#name) ?? [];
  }

  /**
   * @template {EntryPath} Path
   * @param {string} label
   * @param {Path} path
   * @param {BodyOf<"POST", Path> & Json} body
   */
  add(label, path, body) {
    const { entries } = this;
    const held = isAnswer(actionOf(body)) ? entries.findIndex((entry) => entry.isHeld) : -1;
    const at = held < 0 ? entries.length : held;
    this.#save(entries.toSpliced(at, 0, { key: newKey(), label, path, body }));
    this.flush();
  }

  /** Sends on the entries that a question held up. */
  release() {
    this.#save(this.entries.map((entry) => ({ ...entry, isHeld: false })));
    this.flush();
  }

  /** @param {Entry} entry */
  drop(entry) {
    this.#save(this.entries.filter(({ key }) => key !== entry.key));
    this.flush();
  }

  clear() {
    this.#save([]);
  }

  /**
   * Sends a refused entry again. The server stored nothing, so the same key can be used.
   * @param {Entry} entry
   * @param {Json} [fields] What to change in its body.
   */
  resend(entry, fields, label = entry.label) {
    this.#update(entry, { label, refusal: undefined, body: { ...entry.body, ...fields } });
    this.flush();
  }

  /** Sends in order. A refusal holds up the later entries until the scorekeeper has dealt with it. */
  async flush() {
    if (this.#isSending) return;
    this.#isSending = true;
    for (let [next] = this.entries; next && !next.refusal && !next.isHeld; [next] = this.entries) {
      await this.#deliver(next);
      if (this.isOffline) await new Promise((resume) => setTimeout(resume, RETRY_MS));
    }
    this.#isSending = false;
  }

  /** @param {Entry} entry */
  async #deliver(entry) {
    this.isOffline ||= !navigator.onLine;
    if (!navigator.onLine) return this.#changed();
    this.#update(entry, { isSent: true });
    const slow = setTimeout(() => {
      this.isOffline = true;
      this.#changed();
    }, SLOW_MS);
    try {
      const answer = await send(
        "POST",
        entry.path,
        /** @type {BodyOf<"POST", EntryPath>} */ (entry.body),
        entry.key,
      );
      const isAsked = "prompt" in answer && Boolean(answer.prompt) && isQuestion(answer.prompt);
      if (isAsked || this.entries.length === 1) await this.#delivered();
      this.isOffline = false;
      const [next, ...later] = this.entries.filter(({ key }) => key !== entry.key);
      const play = next && actionOf(next.body);
      const isHeld = isAsked && Boolean(play) && !isAnswer(play);
      this.#save(next ? [{ ...next, isHeld }, ...later] : []);
    } catch (error) {
      if (!(error instanceof Problem)) throw error;
      // Load the match again: a change such as a new pairing may be why the entry was refused.
      if (!error.isTransient) await this.#delivered().catch(() => {});
      this.isOffline = error.isTransient;
      this.#update(entry, error.isTransient ? {} : { refusal: error.body, isSent: false });
    } finally {
      clearTimeout(slow);
    }
  }

  /**
   * @param {Entry} entry
   * @param {Partial<Entry>} fields
   */
  #update(entry, fields) {
    this.#save(
      this.entries.map((other) => (other.key === entry.key ? { ...other, ...fields } : other)),
    );
  }

  /** @param {Entry[]} entries */
  #save(entries) {
    remember(this.#name, entries.length > 0 ? entries : null);
    this.#changed();
  }
}

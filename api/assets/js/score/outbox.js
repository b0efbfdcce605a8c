// Entries on their way to the server. Each is saved with its idempotency key before it is first
// sent, so it survives a reload, and arrives once however often it is sent.

import { Problem, newKey, send } from "../core/api.js";
import { recall, remember } from "../core/session.js";

/** @typedef {import("../core/types.js").Json} Json */

/**
 * @typedef {object} Entry
 * @property {string} key
 * @property {string} label
 * @property {string} path
 * @property {Json} body
 * @property {boolean} [isSent] It may have arrived, and so can no longer be taken back.
 * @property {Json} [refusal]
 */

const RETRY_MS = 1500;
/** Wi-Fi often fails by answering nothing, and play does not wait for a request to time out. */
const SLOW_MS = 2000;

export class Outbox {
  #name;
  #changed;
  #delivered;
  #isSending = false;
  isOffline = false;

  /**
   * @param {string} id The match.
   * @param {() => void} changed
   * @param {() => Promise<unknown>} delivered Runs before the last entry leaves or one is refused, so that an old prompt is never shown as current.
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
   * @param {string} label
   * @param {string} path
   * @param {Json} body
   */
  add(label, path, body) {
    this.#save([...this.entries, { key: newKey(), label, path, body }]);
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
   * Sends a refused entry again. A refusal does not use its key up.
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
    for (let [next] = this.entries; next && !next.refusal; [next] = this.entries) {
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
      await send("POST", entry.path, entry.body, entry.key);
      if (this.entries.length === 1) await this.#delivered();
      this.isOffline = false;
      this.#save(this.entries.filter(({ key }) => key !== entry.key));
    } catch (error) {
      if (!(error instanceof Problem)) throw error;
      // The cause may be news that the page has not shown, such as a new pairing.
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

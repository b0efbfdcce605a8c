// The entries that have not arrived: their list, and the refusal that holds them up.

import { h } from "../core/dom.js";
import { notice } from "../core/parts.js";
import { mayInMatch } from "../core/session.js";
import { splitQuote, withNames } from "../core/words.js";
import { grid, key } from "./keys.js";

/** @import { Json, Match } from "../core/types.js" */
/** @import { Face } from "./keys.js" */
/** @import { Entry, Outbox } from "./outbox.js" */

/**
 * @param {string} label
 * @param {Entry[]} entries
 */
export function entryList(label, entries) {
  const items = entries.map((entry) => h("li", {}, entry.label));
  const list = h("ol", { class: "waiting", "aria-label": label }, items);
  return entries.length > 0 && h("div", {}, h("small", { "aria-hidden": true }, label), list);
}

/**
 * @param {import("./copy.js").Copy} copy
 * @param {Outbox} outbox Its first entry is refused.
 * @param {{edit: (() => void) | null, later: () => void}} ways
 * @returns {Face}
 */
export function refusal({ match, rules }, outbox, { edit, later }) {
  const [entry, ...behind] = outbox.entries;
  const { code, detail, verdict, status, seq } = /** @type {Json} */ (entry.refusal);
  const isStale = status === 409 && typeof seq === "number";
  const mayFlag = verdict === "irregular" && mayInMatch("scorer", match);
  const mayRetry = status !== 422 && status !== 400 && entry.route !== "confirmations";
  const flagged = entry.line
    ? { line: `${entry.line} !` }
    : { body: { ...entry.body, on_violation: "flag" } };
  const [fault, sentence] = isStale
    ? ["Someone else has changed the table since. Check that this entry is still wanted."]
    : splitQuote(withNames(match, detail));
  const said = notice(
    "bad",
    h("p", {}, fault),
    sentence && h("blockquote", {}, sentence),
    rules[code] && h("small", {}, `The rule: ${rules[code]} `, h("code", {}, code)),
  );
  return {
    name: entry.key,
    title: `Not recorded: ${entry.label}`,
    body: [said, candidates(match, outbox, entry), entryList("Waiting behind it", behind)],
    // A refusal comes unasked, so the corner that a finger was making for holds what does no harm.
    bar: [
      mayFlag && key("Record it anyway", () => outbox.resend(entry, flagged)),
      mayRetry && key(isStale ? "Still wanted" : "Try again", () => outbox.resend(entry)),
      key("Discard it", () => outbox.drop(entry)),
      key("Later", later, { kind: "dim" }),
      edit && key("Edit", edit, { kind: "primary" }),
    ],
  };
}

/**
 * The words that the server would take in place of the one that it could not read.
 * @param {Match} match
 * @param {Outbox} outbox
 * @param {Entry} entry
 */
function candidates(match, outbox, entry) {
  const { line = "" } = entry;
  const { candidates: words, word } = /** @type {Json} */ (entry.refusal);
  const [start, end] = word ?? [line.length, line.length];
  const keys = words?.map((/** @type {string} */ text) => {
    const mended = [line.slice(0, start).trimEnd(), text, line.slice(end).trimStart()];
    const fixed = mended.filter(Boolean).join(" ").replace(" ,", ",");
    const label = withNames(match, spoken(text));
    return key(label, () => outbox.resend(entry, { line: fixed, label: spoken(fixed) }));
  });
  return keys && grid(keys);
}

/**
 * A line of notation as a person would read it out.
 * @param {string} line
 */
export const spoken = (line) => line.replaceAll('"', "").replace(/,$/, "");

/**
 * The entries that were still waiting when the match became void. They stay listed so that the
 * scorekeeper can enter them at the new table.
 * @param {Outbox} outbox
 * @returns {Face}
 */
export function stranded(outbox) {
  const { entries } = outbox;
  const discard = () => outbox.drop(...entries);
  const why = h("p", {}, entries[0]?.refusal?.detail);
  return {
    name: "void",
    title: "Nothing more is recorded here",
    body: entries.length > 0 && notice("bad", why, entryList("Not recorded", entries)),
    bar: entries.length > 0 && key(entries.length > 1 ? "Discard them" : "Discard it", discard),
  };
}

// Importing battle logs: one that is pasted, or many files.

import { Problem, send, url } from "../core/api.js";
import { fill, h } from "../core/dom.js";
import { itemList } from "../core/lists.js";
import { badge, field, form, link, notice, panel } from "../core/parts.js";
import { counted } from "../core/words.js";
import { logDetails } from "./log-details.js";

/** @import { Schema } from "../core/types.js" */
/** @typedef {{name: string, outcome: Schema<"LogImport"> | Problem}} Result */

const ROUTE = "/v1/imports/live-log";

export function battleLogBox() {
  const box = h("textarea", { rows: 4, spellcheck: "false" });
  const chooser = h("input", { type: "file", accept: ".txt,.log", multiple: true });
  const [details, report] = [logDetails(), h("div", { class: "stack" })];
  const submit = async () => {
    fill(report);
    const logs = chosenLogs(box.value, [...(chooser.files ?? [])]);
    const path = /** @type {typeof ROUTE} */ (url(ROUTE, { ...details.query(), skip_known: true }));
    /** @type {Result[]} */
    const results = [];
    for (const { name, log } of logs) {
      const outcome = await send("POST", path, log).catch((error) => {
        if (!(error instanceof Problem) || logs.length === 1 || !isTheLogsFault(error)) throw error;
        return error;
      });
      if (logs.length === 1 && isClean(outcome))
        return location.assign(`/matches/${outcome.match}`);
      results.push({ name, outcome });
      fill(report, summary(results, logs.length), itemList(results.map(resultItem)));
    }
  };
  const fields = [
    field("Battle log", box, "Copy it from Pokémon TCG Live at the end of a game."),
    field("Log files", chooser, "Or choose any number of saved logs."),
    details.element,
  ];
  return panel("Import logs", form("Import", submit, fields), report);
}

/**
 * Games of one date count in the order of their import, so the files go in order of name.
 * @param {string} pasted
 * @param {File[]} files
 */
function chosenLogs(pasted, files) {
  files.sort((one, other) => one.name.localeCompare(other.name, undefined, { numeric: true }));
  /** @type {{name: string, log: string | File}[]} */
  const logs = files.map((file) => ({ name: file.name, log: file }));
  if (pasted.trim()) logs.push({ name: "The pasted log", log: pasted });
  if (logs.length === 0) throw new Problem({ detail: "Paste a log, or choose some files." });
  return logs;
}

/** @param {Problem} problem */
const isTheLogsFault = ({ status }) => status === 409 || status === 413 || status === 422;

/**
 * @param {Result["outcome"]} outcome
 * @returns {outcome is Schema<"LogImport"> & {created: true}}
 */
function isClean(outcome) {
  if (outcome instanceof Problem || !outcome.created || outcome.absent_handles) return false;
  return outcome.unread.length + outcome.gaps.length === 0;
}

/**
 * @param {Result[]} results
 * @param {number} total
 */
function summary(results, total) {
  if (results.length < total) return notice("info", `${results.length} of ${total} logs are done.`);
  const taken = results.flatMap(({ outcome }) => (outcome instanceof Problem ? [] : [outcome]));
  const [added, refused] = [taken.filter((one) => one.created).length, total - taken.length];
  const absent = (taken[0]?.absent_handles ?? []).filter((handle) =>
    taken.every((one) => one.absent_handles?.includes(handle)),
  );
  return notice(
    refused + absent.length > 0 ? "warn" : "good",
    `${added} imported, ${taken.length - added} already there, ${refused} refused.`,
    absent.map((handle) => ` No imported log has the handle ${handle}.`),
  );
}

/** @param {Result} result */
function resultItem({ name, outcome }) {
  if (outcome instanceof Problem)
    return { title: name, details: outcome.message, actions: badge("Refused", "bad") };
  const { match, created, unread, gaps } = outcome;
  const title = link(`/matches/${match}`, name);
  if (!created) return { title, details: "It is left as it was.", actions: badge("Already there") };
  const lines = [...unread, ...gaps].map((one) =>
    h("li", {}, `Line ${one.line}: ${"text" in one ? one.text : one.cause}`),
  );
  const faults = `${counted(unread.length, "unread line")} and ${counted(gaps.length, "gap")}`;
  return {
    title,
    details: lines.length > 0 && h("details", {}, h("summary", {}, faults), h("ul", {}, lines)),
    actions: badge("Imported", lines.length > 0 ? "warn" : "good"),
  };
}

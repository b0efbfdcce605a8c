// Entering a roster: paste or upload, look it over, and confirm.

import { newKey, send } from "../core/api.js";
import { h } from "../core/dom.js";
import { itemList } from "../core/lists.js";
import { badge, field, form, formSheet, notice, sheet, toast } from "../core/parts.js";
import { counted, dotted, words } from "../core/words.js";
import { sayIfLate } from "./latecomers.js";

/** @import { Schema } from "../core/types.js" */
/** @typedef {import("./desk.js").Desk} Desk */
/** @typedef {Schema<"RosterReport">} Report */

/** @type {Record<Schema<"Familiarity">, [string, import("../core/parts.js").Tone]>} */
const STATUSES = {
  new: ["New", "good"],
  known: ["Known", "info"],
  entered: ["Already entered", "plain"],
};

/** @param {Desk} desk */
export function rosterSheet(desk) {
  const placeholder = "Name, Player ID, Birth year\nAsh Ketchum, 1234567, 2012\nGary Oak";
  const text = h("textarea", {
    rows: 9,
    wrap: "off",
    spellcheck: "false",
    required: true,
    placeholder,
  });
  const file = h("input", { type: "file", accept: ".csv,.tsv,.txt,text/*" });
  // Whichever was used last is the roster.
  file.addEventListener("change", () => (text.required = !file.value));
  text.addEventListener("input", () => ([file.value, text.required] = ["", true]));
  const check = async () => {
    // A copy, so that what is confirmed is what was shown even if the file is saved meanwhile.
    const chosen = await file.files?.[0]?.arrayBuffer().catch(() => null);
    if (chosen === null) return toast("The file has changed. Choose it again.", "bad");
    const roster = chosen ? new Blob([chosen]) : text.value;
    preview(desk, roster, await enter(desk, roster, true), () => dialog.close());
  };
  const hint = "One name a line, or a spreadsheet's cells with their header, in any order.";
  const dialog = sheet("Enter a roster", () =>
    form("Preview", check, field("Roster", text, hint), field("Or a CSV file", file)),
  );
}

/**
 * @param {Desk} desk
 * @param {string | Blob} roster
 * @param {boolean} isDryRun
 */
function enter({ path }, roster, isDryRun) {
  const route = /** @type {const} */ (`${path}/roster`);
  const asked = /** @type {typeof route} */ (`${route}?dry_run=${isDryRun}`);
  return send("POST", asked, roster, newKey());
}

/** @param {Report} report */
const joining = ({ entrants }) => entrants.filter(({ status }) => status !== "entered").length;

/**
 * @param {Desk} desk
 * @param {string | Blob} roster
 * @param {Report} report
 * @param {() => void} done Closes the roster itself, which stays open while it has lines to mend.
 */
function preview(desk, roster, report, done) {
  const bringsLists = report.entrants.some(({ has_deck_list }) => has_deck_list);
  if (joining(report) === 0 && !bringsLists)
    return sheet("Nobody to enter", () => h("div", { class: "stack" }, reportView(report)));
  const confirm = async () => {
    const entered = await enter(desk, roster, false).finally(desk.refresh);
    const [count, left] = [joining(entered), entered.problems.length];
    const rest = left > 0 ? ` ${counted(left, "line")} still to mend.` : "";
    toast(`${counted(count, "player")} entered.${rest}`, left > 0 ? "warn" : "good");
    if (count > 0) sayIfLate(desk);
    if (left === 0) done();
  };
  const label =
    joining(report) > 0 ? `Enter ${counted(joining(report), "player")}` : "Take the lists";
  return formSheet("Check the roster", label, confirm, reportView(report));
}

/** @param {Report} report */
function reportView({ entrants, problems, notes }) {
  const counts = Object.entries(STATUSES).map(([status, [label]]) => {
    const count = entrants.filter((who) => who.status === status).length;
    return count > 0 && `${count} ${label.toLowerCase()}`;
  });
  const lines = (/** @type {Report["notes"]} */ remarks) =>
    h(
      "ul",
      { class: "sentences" },
      remarks.map(({ line, message }) => h("li", {}, h("strong", {}, `Line ${line}: `), message)),
    );
  const items = entrants.map((who) => ({
    title: [who.name, " ", badge(...STATUSES[who.status])],
    details: dotted(
      `Line ${who.line}`,
      words(who.division),
      who.external_id && `ID ${who.external_id}`,
      who.birth_year !== null && `born ${who.birth_year}`,
      who.deck_name,
      who.has_deck_list && "with a deck list",
    ),
  }));
  const advice = "You can enter the others now, and send the whole roster again once it is mended.";
  return [
    h(
      "p",
      {},
      h(
        "strong",
        {},
        dotted(...counts, problems.length > 0 && counted(problems.length, "problem")),
      ),
    ),
    problems.length > 0 &&
      notice(
        "warn",
        lines(problems),
        joining({ entrants, problems, notes }) > 0 && h("small", {}, advice),
      ),
    notes.length > 0 && notice("info", lines(notes)),
    itemList(items),
  ];
}

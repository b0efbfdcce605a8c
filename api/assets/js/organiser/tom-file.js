// Importing a save of Pokémon's Tournament Operations Manager.

import { all, send } from "../core/api.js";
import { h } from "../core/dom.js";
import { field, form, link, notice, sheet } from "../core/parts.js";
import { counted } from "../core/words.js";

/** @import { Entrant, TdfImport } from "../core/types.js" */

/** @param {() => unknown} [imported] */
export function tomForm(imported) {
  const box = h("input", { type: "file", accept: ".tdf", required: true });
  const submit = async () => {
    const report = await send("POST", "/v1/imports/tdf", box.files?.[0]);
    const entrants = await all(`/v1/tournaments/${report.tournament}/entrants`);
    await imported?.();
    sheet("Imported", () => summary(report, entrants));
  };
  const hint = "Choose or drop the .tdf file. A later save of the same event updates it.";
  return form("Import", submit, field("TOM file", box, hint));
}

/** @param {() => unknown} refresh */
export function importLaterSave(refresh) {
  sheet("Import a later save", (close) =>
    tomForm(() => {
      close();
      return refresh();
    }),
  );
}

/**
 * @param {TdfImport} report
 * @param {Entrant[]} entrants
 */
function summary(report, entrants) {
  const nameOf = (/** @type {number} */ id) => entrants.find((who) => who.entrant === id)?.name;
  const added = [
    counted(report.new_entrants, "entrant"),
    counted(report.new_rounds, "round"),
    counted(report.new_results, "result"),
  ];
  const lines = [
    `New: ${added.join(", ")}.`,
    ...report.changed_entrants.map((id) => `${nameOf(id)} has left or come back.`),
    ...report.id_mismatches.map(
      (id) => `${nameOf(id)} has the player ID of someone of another name. Check it in TOM.`,
    ),
    ...report.changed_results.map(
      ({ round, table }) => `Round ${round}, table ${table}: the result has changed.`,
    ),
    ...report.set_aside.map(
      ({ round, table }) => `Round ${round}, table ${table}: no longer paired.`,
    ),
    ...report.differences.map(
      ({ entrant, place, place_in_file: listed }) =>
        `${nameOf(entrant)} has place ${listed} in the file, and ${place ?? "none"} here.`,
    ),
  ];
  const items = lines.map((line) => h("li", {}, line));
  return h(
    "div",
    { class: "stack" },
    report.outdated
      ? notice("warn", "This is an earlier save than one already imported. Nothing has changed.")
      : h("ul", { class: "sentences" }, items),
    h(
      "div",
      {},
      link(`/tournaments/${report.tournament}/organise`, "Open the event", "button primary"),
    ),
  );
}

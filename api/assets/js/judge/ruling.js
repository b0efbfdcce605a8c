// The forms for giving, appealing and reviewing a ruling.

import { newKey, send } from "../core/api.js";
import { h } from "../core/dom.js";
import { field, formSheet, select } from "../core/parts.js";
import { named, seatName } from "../core/words.js";
import { effectsEditor, loadSchemas } from "../score/schema-form.js";
import { actionsOf } from "./dispute.js";
import { previewSheet } from "./preview.js";

/** @import { DisputeFile, Json, Ruling } from "../core/types.js" */
/** @typedef {import("./preview.js").Bench} Bench */

const reasonBox = (required = true) => h("input", { required, maxlength: 2000 });
const minutesBox = () => h("input", { type: "number", min: 0, max: 255, value: 0 });

/**
 * @param {Bench} bench
 * @param {DisputeFile | null} shown The dispute on screen. If it is open, the ruling settles it.
 */
export async function giveRuling(bench, shown) {
  const { match, events } = bench;
  const file = shown?.dispute.open ? shown : null;
  const settles =
    file &&
    select([
      [file.dispute.seq, `The dispute at event ${file.dispute.seq}`],
      ["", "Another matter"],
    ]);
  const schemas = await loadSchemas();
  const [reason, minutes] = [reasonBox(), minutesBox()];
  /** @type {[number, string][]} */
  const earlier = actionsOf(events).map(({ seq, text }) => [seq - 1, `Before ${seq}: ${text}`]);
  /** @type {[number, string][]} */
  const suggested = file ? [[file.rewind_to, "Before the disputed play"]] : [];
  const rewind = select([["", "No rewind"], ...suggested, ...earlier]);
  const repairs = effectsEditor({ schemas, match }, "Repairs");
  const penalties = match.seats.map((_, seat) =>
    penaltyEditor(schemas, seat, seatName(match, seat)),
  );
  const body = () => ({
    reason: reason.value,
    dispute: settles?.value ? Number(settles.value) : undefined,
    rewind_to: rewind.value ? Number(rewind.value) : undefined,
    repairs: repairs.value(),
    penalties: penalties.flatMap((one) => one.value()),
    extension_minutes: Number(minutes.value),
  });
  previewSheet(
    bench,
    { title: "Ruling", confirm: "Give the ruling", route: "rulings", body },
    settles && field("It settles", settles),
    field("Reason", reason, "For judges. It stays out of the public record."),
    field("Rewind", rewind),
    repairs.element,
    penalties.map((one) => one.element),
    field("Extra minutes", minutes),
  );
}

/**
 * @param {Json} schemas
 * @param {number} seat
 * @param {string} name
 */
function penaltyEditor(schemas, seat, name) {
  const valuesOf = (/** @type {string} */ part) =>
    named(schemas[schemas.Penalty.properties[part].$ref.split("/").pop()].enum);
  const category = select(valuesOf("category"), "gameplay_error");
  const severity = select(valuesOf("severity"));
  const details = h(
    "div",
    { class: "fields item", hidden: true },
    field("Category", category),
    field("Severity", severity),
  );
  const penalty = select([["", "None"], ...valuesOf("penalty")], "", {
    onchange: () => (details.hidden = !penalty.value),
  });
  const value = () =>
    penalty.value
      ? [{ seat, penalty: penalty.value, category: category.value, severity: severity.value }]
      : [];
  const element = h("div", { class: "union" }, field(`Penalty for ${name}`, penalty), details);
  return { element, value };
}

/**
 * @param {Bench} bench
 * @param {number} ruling
 */
export function appeal({ match, show }, ruling) {
  const [reason, key] = [reasonBox(false), newKey()];
  const submit = async () => {
    const body = { reason: reason.value.trim() || undefined };
    await send("POST", `/v1/matches/${match.id}/rulings/${ruling}/appeal`, body, key);
    await show();
  };
  const hint = "The ruling holds until the head judge has reviewed it.";
  formSheet("Appeal", "Record the appeal", submit, field("Grounds", reason, hint));
}

/**
 * @param {Bench} bench
 * @param {Ruling} ruling
 */
export function review(bench, { seq, status }) {
  const [reason, minutes] = [reasonBox(), minutesBox()];
  const restore = select([
    ["", "Only if nothing has been played since"],
    ["true", "Yes"],
    ["false", "No"],
  ]);
  const restoring = field("Put the table back as it was before the ruling", restore);
  const showRestoring = () => (restoring.hidden = outcome.value !== "overturned");
  const outcomes = named(status === "appealed" ? ["upheld", "overturned"] : ["overturned"]);
  const outcome = select(outcomes, null, { onchange: showRestoring });
  showRestoring();
  const body = () => ({
    outcome: outcome.value,
    reason: reason.value,
    restore_table: restoring.hidden || !restore.value ? undefined : restore.value === "true",
    extension_minutes: Number(minutes.value),
  });
  previewSheet(
    bench,
    { title: "Review", confirm: "Record the review", route: `rulings/${seq}/review`, body },
    field("The ruling is", outcome),
    restoring,
    field("Reason", reason),
    field("Extra minutes", minutes),
  );
}

// The forms for giving, appealing and reviewing a ruling.

import { newKey, send } from "../core/api.js";
import { fill, h } from "../core/dom.js";
import { field, formSheet, notice, select } from "../core/parts.js";
import { named, withNames } from "../core/words.js";
import { effectsEditor, loadSchemas } from "../score/schema-form.js";
import { actionsOf } from "./dispute.js";
import { suggestions } from "./guidelines.js";
import { penaltyEditor } from "./penalty.js";
import { previewSheet } from "./preview.js";
import { commonRepairs, disputedEvents, repairsFor } from "./repairs.js";

/** @import { DisputeFile, Ruling } from "../core/types.js" */
/** @typedef {import("./preview.js").Bench} Bench */
/** @typedef {import("./repairs.js").Repair} Repair */

const reasonBox = (required = true) => h("input", { required, maxlength: 2000 });
const minutesBox = () => h("input", { type: "number", min: 0, max: 255, value: 0 });

/**
 * @param {Bench} bench
 * @param {DisputeFile} file
 */
export function usualRepairs({ match, events }, file) {
  const later = actionsOf(events).filter(({ seq }) => seq > file.dispute.to);
  return repairsFor({ ...match, cards: { ...match.cards, ...file.cards } }, file, later.length);
}

/**
 * If the dispute on screen is open, the ruling settles it.
 * @param {Bench} bench
 * @param {Repair} [picked] A repair that the judge chose in the evidence.
 */
export async function giveRuling(bench, picked) {
  const { match, events } = bench;
  const file = bench.file?.dispute.open ? bench.file : null;
  const settles =
    file &&
    select([
      [file.dispute.seq, `The dispute at event ${file.dispute.seq}`],
      ["", "Another matter"],
    ]);
  const schemas = await loadSchemas();
  const [reason, minutes] = [reasonBox(), minutesBox()];
  if (picked) reason.value = `${picked.label}.`;
  /** @type {[number, string][]} */
  const earlier = actionsOf(events)
    .filter(({ seq }) => seq - 1 !== file?.rewind_to)
    .map(({ seq, text }) => [seq - 1, `Before ${seq}: ${text}`]);
  /** @type {[number, string][]} */
  const disputed = file ? [[file.rewind_to, "Before the disputed play"]] : [];
  const rewind = select([["", "No rewind"], ...disputed, ...earlier]);
  const usual = usualRepairField(file ? usualRepairs(bench, file) : [], bench, rewind, picked);
  const repairs = effectsEditor({ schemas, match }, "Repairs");
  const onViolation = select([
    ["", "Refuse it"],
    ["flag", "Record it anyway, under a flag"],
  ]);
  const advice = file ? suggestions(disputedEvents(file)) : [];
  const penalties = match.seats.map((_, seat) =>
    penaltyEditor(
      bench,
      schemas,
      seat,
      advice.find((one) => one.seat === seat),
    ),
  );
  const flags = otherFlags(bench, file);
  const body = () => ({
    reason: reason.value,
    dispute: settles?.value ? Number(settles.value) : undefined,
    flags: flags.value(),
    rewind_to: rewind.value ? Number(rewind.value) : undefined,
    repairs: [...usual.value(), ...(repairs.value() ?? [])],
    on_violation: onViolation.value || undefined,
    penalties: penalties.flatMap((one) => one.value()),
    extension_minutes: Number(minutes.value),
  });
  previewSheet(
    bench,
    { title: "Ruling", confirm: "Give the ruling", route: "rulings", body },
    settles && field("It settles", settles),
    flags.element,
    field("Reason", reason, "For judges. It stays out of the public record."),
    usual.element,
    field("Rewind", rewind),
    repairs.element,
    penalties.map((one) => one.element),
    h(
      "div",
      { class: "fields" },
      field("Extra minutes", minutes),
      field("If a repair breaks a rule", onViolation),
    ),
  );
}

/**
 * A menu of ready-made repairs. Choosing one also sets the rewind that it needs.
 * @param {Repair[]} fitting
 * @param {Bench} bench
 * @param {HTMLSelectElement} rewind
 * @param {Repair} [picked]
 */
function usualRepairField(fitting, { match }, rewind, picked) {
  const others = commonRepairs(match).filter(
    (it) => !fitting.some((one) => one.label === it.label),
  );
  const all = [...fitting, ...others];
  const group = (/** @type {string} */ label, /** @type {Repair[]} */ list) =>
    list.length > 0 &&
    h(
      "optgroup",
      { label },
      list.map((one) => h("option", { selected: one.label === picked?.label }, one.label)),
    );
  const menu = h(
    "select",
    {},
    h("option", { value: "" }, "None"),
    group("For this play", fitting),
    group("For any play", others),
  );
  const chosen = () => all[menu.selectedIndex - 1];
  const details = h("div", { class: "item" });
  let amount = h("input");
  let wasFitting = false;
  const update = () => {
    const { note, rewind: to, amount: asked } = chosen() ?? {};
    // A repair for this play decides the rewind. Any other leaves one that the judge has set.
    const isFitting = fitting.includes(chosen());
    if (isFitting || wasFitting) rewind.value = String(to ?? "");
    wasFitting = isFitting;
    const min = asked?.least ?? 1;
    amount = h("input", { type: "number", required: true, min, max: 255, value: asked?.initial });
    fill(details, note && h("small", {}, note), asked && field(asked.label, amount));
    details.hidden = !note && !asked;
  };
  menu.addEventListener("change", update);
  update();
  return {
    element: all.length > 0 && h("div", { class: "union" }, field("Usual repair", menu), details),
    value: () => chosen()?.effects(Number(amount.value)) ?? [],
  };
}

/**
 * The open flags that the dispute does not cover. A ruling can settle those too.
 * @param {Bench} bench
 * @param {DisputeFile | null} file
 */
function otherFlags({ match, events, calls = [] }, file) {
  const isCovered = (/** @type {number} */ seq) =>
    file && file.dispute.from <= seq && seq <= file.dispute.to;
  const boxes = calls
    .filter(({ type, seq }) => type === "flag" && !isCovered(seq))
    .map(({ seq }) => {
      const box = h("input", { type: "checkbox" });
      const text = withNames(match, events[seq - 1]?.violations[0]?.message ?? "");
      return { seq, box, line: h("label", { class: "tick" }, box, `Event ${seq}: ${text}`) };
    });
  const lines = boxes.map(({ line }) => line);
  return {
    element: lines.length > 0 && h("fieldset", {}, h("legend", {}, "Flags that it settles"), lines),
    value: () => boxes.filter(({ box }) => box.checked).map(({ seq }) => seq),
  };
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
export function review(bench, { seq, status, ...ruling }) {
  const [reason, minutes] = [reasonBox(), minutesBox()];
  const restore = select([
    ["", "Only if nothing has been played since"],
    ["true", "Yes"],
    ["false", "No"],
  ]);
  const restoring = field("Put the table back as it was before the ruling", restore);
  const showRestoring = () => (restoring.hidden = outcome.value !== "overturned");
  const outcomes = named(status === "appealed" ? ["upheld", "overturned"] : ["overturned"]);
  if (outcomes.length > 1) outcomes.unshift(["", "Choose…"]);
  const outcome = select(outcomes, null, { required: true, onchange: showRestoring });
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
    notice(
      "plain",
      h("strong", {}, ruling.text),
      [...ruling.repairs, ruling.reason && `Reason: ${ruling.reason}`].map(
        (line) => line && h("small", {}, line),
      ),
      ruling.appeal?.reason && h("div", {}, `Appeal: ${ruling.appeal.reason}`),
    ),
    field("The ruling is", outcome),
    restoring,
    field("Reason", reason),
    field("Extra minutes", minutes),
  );
}

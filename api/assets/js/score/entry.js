// Turns a tap on a choice into an action, asking only for what is missing.

import { Problem } from "../core/api.js";
import { h } from "../core/dom.js";
import { form, sheet } from "../core/parts.js";
import { seatName, withNames, words } from "../core/words.js";
import { control, onlyValue } from "./inputs.js";
import { editor } from "./schema-form.js";

/** @import { Choice, Json } from "../core/types.js" */
/** @typedef {import("./schema-form.js").Context} Context */
/** @typedef {(action: Json, label: string) => void} Record */

/** @param {Json} [action] */
export const isAnswer = (action) => action?.type === "answer";

/**
 * @param {Context} context
 * @param {Choice} choice
 */
const labelOf = ({ match }, { seat, label }) =>
  (seat === null ? "" : `${seatName(match, seat)}: `) + withNames(match, label);

/**
 * @param {Context} context
 * @param {Choice} choice
 * @param {Record} record
 * @param {boolean} withDetails Whether to show the optional inputs, and wait to be told to record.
 */
export function enter(context, choice, record, withDetails) {
  const label = labelOf(context, choice);
  const needed = choice.inputs.filter((input) => !input.optional);
  if (!withDetails && needed.every((input) => onlyValue(input) !== undefined)) {
    const settled = needed.map((input) => [input.field, onlyValue(input)]);
    return record({ ...choice.action, ...Object.fromEntries(settled) }, label);
  }
  sheet(label, (close) => {
    /** @type {Record} */
    const closeAndRecord = (...entry) => {
      close();
      record(...entry);
    };
    const tapped = () =>
      !details.open && controls.every((one) => one.optional || one.isSettled?.()) && submit();
    const { controls, submit } = controlsOf(context, choice, closeAndRecord, tapped);
    const elements = (/** @type {boolean} */ optional) =>
      controls.filter((one) => one.optional === optional).map((one) => one.element);
    const details = h(
      "details",
      { open: withDetails },
      h("summary", {}, "More details"),
      h("div", { class: "stack" }, elements(true)),
    );
    return form("Record", submit, elements(false), needed.length < controls.length && details);
  });
}

/**
 * A form with all of a choice's inputs in sight. It records once no more can be entered.
 * @param {Context} context
 * @param {Choice} choice
 * @param {Record} record
 */
export function entryForm(context, choice, record) {
  const tapped = () => controls.every((one) => one.isSettled?.()) && submit();
  const inputs = choice.inputs.map((input) =>
    input.optional ? { ...input, label: `${input.label}, if you saw them` } : input,
  );
  const { controls, submit } = controlsOf(context, { ...choice, inputs }, record, tapped);
  const elements = controls.map((one) => one.element);
  return form(withNames(context.match, choice.label), submit, elements);
}

/**
 * @param {Context} context
 * @param {Choice} choice
 * @param {Record} record
 * @param {() => void} tapped
 */
function controlsOf(context, choice, record, tapped) {
  const controls = choice.inputs.map((input) => ({
    ...input,
    ...control({ ...context, seat: choice.seat }, input, tapped),
  }));
  // An answer with an empty list would decline, which has a button of its own.
  const isEmpty = (/** @type {any} */ value) =>
    value === undefined || (isAnswer(choice.action) && value.length === 0);
  const submit = () => {
    const missing = controls.find((one) => !one.optional && isEmpty(one.value()));
    if (missing) throw new Problem({ detail: `“${missing.label}” is still missing.` });
    const entered = controls
      .map((one) => [one.field, one.value()])
      .filter(([, value]) => value !== undefined);
    record({ ...choice.action, ...Object.fromEntries(entered) }, labelOf(context, choice));
  };
  return { controls, submit };
}

/**
 * Asks for an action that no prompt has offered, field by field.
 * @param {Context} context
 * @param {{type: string, schema: Json}} variant
 * @param {Record} record
 */
export function enterInFull(context, { type, schema }, record) {
  const fields = editor(context, schema, { label: words(type), required: true });
  sheet(words(type), (close) => {
    const submit = () => {
      close();
      record({ type, ...fields.value() }, words(type));
    };
    return form(
      "Record",
      submit,
      h("p", { class: "muted" }, schema.description?.replaceAll("`", "")),
      fields.element,
    );
  });
}

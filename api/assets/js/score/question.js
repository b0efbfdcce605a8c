// What card text asks in the middle of a play.

import { h } from "../core/dom.js";
import { ownChoices } from "./choices.js";
import { enter, entryForm, isAnswer } from "./entry.js";

/** @param {import("../core/types.js").Schema<"Prompt">} prompt */
export const isQuestion = ({ choices }) =>
  choices.length > 0 && choices.every(({ action }) => isAnswer(action));

/**
 * The answers, with their inputs in place, since nothing else can come next.
 * @param {import("./schema-form.js").Context} context
 * @param {import("./entry.js").Record} record
 */
export function answers(context, record) {
  const own = ownChoices(context.match.prompt.choices);
  const forms = own
    .filter((choice) => choice.inputs.length > 0)
    .map((choice) => entryForm(context, choice, record));
  const buttons = own
    .filter((choice) => choice.inputs.length === 0)
    .map((choice) => {
      const onclick = () => enter(context, choice, record, false);
      return h("div", { class: "choice" }, h("button", { onclick }, choice.label));
    });
  return [forms, buttons.length > 0 && h("div", { class: "choices" }, buttons)];
}

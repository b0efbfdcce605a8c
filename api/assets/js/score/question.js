// What card text asks in the middle of a play.

import { h } from "../core/dom.js";
import { choiceButton, choiceButtons, ownChoices } from "./choices.js";
import { entryForm, isAnswer } from "./entry.js";

/** @param {import("../core/types.js").Schema<"Prompt">} prompt */
export const isQuestion = ({ choices }) =>
  choices.length > 0 && choices.every(({ action }) => isAnswer(action));

/**
 * The answers. If only one of them has inputs, they are shown at once, which saves a tap.
 * @param {import("./schema-form.js").Context} context
 * @param {import("./entry.js").Record} record
 */
export function answers(context, record) {
  const own = ownChoices(context.match.prompt.choices);
  const [open, ...more] = own.filter((choice) => choice.inputs.length > 0);
  if (!open || more.length > 0) return choiceButtons(context, own, record);
  const others = own.filter((choice) => choice !== open);
  const buttons = others.map((choice) => choiceButton(context, choice, record));
  return [
    entryForm(context, open, record),
    others.length > 0 && h("div", { class: "choices" }, buttons),
  ];
}

// The tray while it shows a whole play before it is recorded: for unread card text, for the details
// that a quick play leaves out, and for mending a refused entry.

import { Problem } from "../core/api.js";
import { fill, h } from "../core/dom.js";
import { notice } from "../core/parts.js";
import { pictureOf } from "../table/games.js";
import { cardName } from "../table/pieces.js";
import { cardOf, nameOf, reopen, valueText } from "./draft.js";
import { grid, key } from "./keys.js";
import { isDeclaration } from "./offers.js";
import { effectsEditor } from "./schema-form.js";
import { isUnread, keepEffects, lastEffects, textsOf } from "./texts.js";

/** @import { Match } from "../core/types.js" */
/** @import { Draft } from "./draft.js" */

/** @param {Draft} draft */
export const effectsInput = ({ choice }) =>
  choice.inputs.find(({ takes }) => takes.type === "effects");

/**
 * Whether recording the draft as it is could leave out what a card does.
 * @param {Match} match
 * @param {Draft} draft
 */
export function needsEffects(match, draft) {
  if (!effectsInput(draft)) return false;
  const card = cardOf(draft);
  if (isDeclaration(draft.choice)) return true;
  return card ? isUnread(match, card) : Boolean(pictureOf(match)?.declares?.(draft.choice));
}

/**
 * @param {import("./picker.js").Picker} picker
 * @param {Draft} draft
 * @returns {Pick<import("./keys.js").Face, "body" | "bar">}
 */
export function check(picker, draft) {
  const { match, schemas } = picker;
  const { choice, values } = draft;
  const input = effectsInput(draft);
  const play = `${choice.seat} ${cardOf(draft) ?? nameOf(choice) ?? choice.label}`;
  const earlier = input && !values[input.field] ? lastEffects(match, play) : undefined;
  const editor =
    input &&
    picker.kept("effects", () => {
      const context = { match, schemas, seat: choice.seat };
      return effectsEditor(context, input.label, values[input.field] ?? earlier);
    });
  const fault = h("div");
  /** @param {(whole: Draft) => void} act */
  const withEffects = (act) => () => {
    try {
      act(input ? { ...draft, values: { ...values, [input.field]: editor?.value() } } : draft);
    } catch (error) {
      if (!(error instanceof Problem)) throw error;
      fill(fault, notice("bad", error.message)).scrollIntoView({ block: "nearest" });
    }
  };
  const fields = choice.inputs
    .filter((other) => other !== input)
    .map((other) => {
      const text = valueText(match, other, values[other.field]);
      const label = h("span", {}, other.label, text && [": ", h("b", {}, text)]);
      const change = withEffects((whole) => picker.change(() => reopen(whole, other.field)));
      return key(label, change, { kind: !text && "dim", gives: { [other.field]: null } });
    });
  const record = withEffects((whole) => {
    if (input) keepEffects(match, play, whole.values[input.field]);
    picker.record(whole);
  });
  return {
    body: [
      input && quotes(match, draft),
      grid(fields),
      earlier && h("small", {}, "These are the effects that it had last time."),
      editor?.element,
      fault,
    ],
    bar: key("Record", record, { kind: "primary done" }),
  };
}

/**
 * The printed text whose effects are being asked for.
 * @param {Match} match
 * @param {Draft} draft
 */
function quotes(match, draft) {
  const picture = pictureOf(match);
  const owner = picture?.ownerOf?.(match, draft.choice);
  const card = cardOf(draft) ?? (owner && picture?.cardsOf?.(match, owner)[0]);
  if (!card) return null;
  const name = nameOf(draft.choice) ?? cardName(match, card);
  const texts = textsOf(match, card)?.filter((text) => text.name === name);
  return texts?.map(({ text }) => h("blockquote", {}, text));
}

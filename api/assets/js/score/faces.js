// What the tray shows for each state of a picker.

import { h } from "../core/dom.js";
import { splitQuote, withNames } from "../core/words.js";
import { cardLink } from "../table/card-text.js";
import { ask, progress } from "./ask.js";
import { check } from "./check.js";
import { askedOf, cardOf, labelOf, valueText } from "./draft.js";
import { key, tool } from "./keys.js";
import { keyOf } from "./offers.js";
import { choiceKey, pieceMenu, plays } from "./plays.js";

/** @import { Face } from "./keys.js" */
/** @import { Picker } from "./picker.js" */

/**
 * @param {Picker} picker
 * @returns {Face}
 */
export function faceOf(picker) {
  const { piece, shown, note } = picker;
  const face = piece ? menu(picker, piece) : shown ? step(picker, shown) : start(picker);
  const said = note && h("p", { class: "notice warn", role: "status" }, note);
  return { ...face, body: [said, face.body] };
}

/**
 * @param {Picker} picker
 * @returns {Face}
 */
function start(picker) {
  const { match, prompt, aside, isOutdated } = picker;
  const shown = plays(picker);
  if (aside) return { ...shown, name: aside.title, title: aside.title, tools: back(picker) };
  const [title, sentence] = splitQuote(withNames(match, prompt.text));
  const hasDetails = picker.choices.some(({ inputs }) => inputs.some((input) => input.optional));
  return {
    ...shown,
    name: `${match.games.at(-1)?.turns} ${prompt.continues && picker.turn} ${Boolean(shown.bar)}`,
    title: isOutdated ? "What happens next?" : title,
    tools: [hasDetails && details(picker), otherPlay(picker)],
    body: [sentence && h("blockquote", {}, sentence), shown.body],
    lit: isOutdated ? undefined : shown.lit,
  };
}

/**
 * @param {Picker} picker
 * @param {string} piece
 * @returns {Face}
 */
function menu(picker, piece) {
  const tools = tool("Back", () => picker.look(undefined));
  return { name: piece, tools, ...pieceMenu(picker, picker.draft ? [] : picker.choices, piece) };
}

/**
 * @param {Picker} picker
 * @param {import("./draft.js").Draft} draft
 * @returns {Face}
 */
function step(picker, draft) {
  const { match, prompt } = picker;
  const { choice, values, isLoose, isChecked } = draft;
  const [input, card, isBegun] = [askedOf(draft), cardOf(draft), Boolean(picker.draft)];
  const isAsked = !isLoose && (prompt.continues || !isBegun);
  const [question, sentence] = isAsked ? splitQuote(withNames(match, prompt.text)) : [];
  const label = labelOf(match, draft);
  const shown = input ? ask(picker, draft, input) : check(picker, draft);
  const asked = input && [
    h("b", {}, input.label),
    `${progress(draft, input)} ${valueText(match, input, values[input.field])}`,
  ];
  const others = isBegun ? [] : picker.choices.filter((other) => other !== choice);
  const mayWiden = input?.takes.type === "one_of" && !isLoose && isBegun;
  const hasDetails = input && !isChecked && choice.inputs.some((it) => it.optional && it !== input);
  return {
    ...shown,
    name: `${picker.turn} ${keyOf(choice)} ${input?.field}`,
    asks: input?.field ?? "record",
    gives: choice.action,
    isBegun,
    title: question ?? (card ? cardLink(match, card, { label }) : label),
    tools: [hasDetails && details(picker), isBegun ? back(picker) : otherPlay(picker)],
    body: [
      sentence && h("blockquote", {}, sentence),
      asked && h("p", { class: "asked" }, asked),
      shown.body,
    ],
    bar: [
      others.map((other) => choiceKey(picker, other)),
      mayWiden && key("Another one", () => picker.widen(draft), { kind: "dim" }),
      shown.bar,
    ],
  };
}

/** @param {Picker} picker */
const back = (picker) => tool("Back", () => picker.back());

/** @param {Picker} picker */
const details = (picker) => tool("Details", () => picker.toggleDetails(), picker.wantsDetails);

/** @param {Picker} picker */
const otherPlay = (picker) => tool("Other play", () => picker.offerAny());

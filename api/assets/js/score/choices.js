// The buttons that a scorekeeper taps.

import { classes, h } from "../core/dom.js";
import { sheet } from "../core/parts.js";
import { schemaOf } from "../core/rulesets.js";
import { grant } from "../core/session.js";
import { seatName, withNames, words } from "../core/words.js";
import { enter, enterInFull, isAnswer } from "./entry.js";
import { askForDeckList } from "./paperwork.js";
import { variants } from "./schema-form.js";

/** @import { Choice, Json } from "../core/types.js" */
/** @typedef {import("./schema-form.js").Context} Context */
/** @typedef {import("./entry.js").Record} Record */

const MOST_REMEMBERED = 60;

/** @param {Choice} choice */
const identity = (choice) => `${choice.seat} ${choice.action.type} ${choice.label}`;

/**
 * The latest form of each choice that prompts have offered so far. The page offers these when it is
 * offline and has no prompt, and for recording an illegal play, which no prompt offers.
 * An answer fits only its own question, so it is not kept.
 * @param {Choice[]} earlier
 * @param {Choice[]} offered
 */
export function seenChoices(earlier, offered) {
  const current = new Set(offered.map(identity));
  return [...offered, ...earlier.filter((choice) => !current.has(identity(choice)))]
    .filter((choice) => !isAnswer(choice.action))
    .slice(0, MOST_REMEMBERED);
}

/**
 * Sorts by seat and label, so that the buttons stay in place from one entry to the next.
 * @param {Choice[]} choices
 */
export const inOrder = (choices) =>
  choices.toSorted((a, b) => (a.seat ?? -1) - (b.seat ?? -1) || a.label.localeCompare(b.label));

/**
 * Those that this token may enter.
 * @param {Choice[]} choices
 */
export const ownChoices = (choices) =>
  choices.filter((choice) => grant()?.role !== "seat" || choice.seat === grant()?.seat);

/**
 * The choices that this token may enter, under the name of whoever owes them.
 * @param {Context} context
 * @param {Choice[]} choices
 * @param {Record} record
 * @param {() => void} [tapped]
 */
export function choiceButtons(context, choices, record, tapped) {
  const { match } = context;
  const own = ownChoices(choices);
  return [...new Set(own.map((choice) => choice.seat))].map((seat) => {
    const name =
      seat === null
        ? "The table"
        : h("span", { class: `seat seat-${seat}` }, seatName(match, seat));
    const buttons = own
      .filter((choice) => choice.seat === seat)
      .map((choice) => choiceButton(context, choice, record, tapped));
    return h("fieldset", {}, h("legend", {}, name), h("div", { class: "choices" }, buttons));
  });
}

/**
 * @param {Context} context
 * @param {Choice} choice
 * @param {Record} record
 * @param {() => void} [tapped]
 */
export function choiceButton(context, choice, record, tapped) {
  const { match } = context;
  const start = (/** @type {boolean} */ withDetails) => () => {
    tapped?.();
    enter(context, choice, record, withDetails);
  };
  const label = withNames(match, choice.label);
  const details = {
    "aria-label": `${label}, with details`,
    title: "With details",
    onclick: start(true),
  };
  const main = h(
    "button",
    { class: classes(choice === match.prompt.choices[0] && "primary"), onclick: start(false) },
    label,
  );
  return h(
    "div",
    { class: "choice" },
    main,
    choice.inputs.some((input) => input.optional) && h("button", details, "…"),
  );
}

/**
 * The types of action that this game has, and those that every match has.
 * @param {Context} context
 */
export function actionTypes({ schemas, match }) {
  const of = (/** @type {Json | undefined} */ union) => (union ? variants(schemas, union) : []);
  return {
    ofGame: of(schemaOf(schemas, match.ruleset, "Action")),
    ofMatch: of(schemas.MatchAction),
  };
}

/**
 * Offers what the prompt does not: an illegal play, a concession, a result.
 * @param {Context} context
 * @param {Choice[]} seen
 * @param {Record} record
 */
export function offerOthers(context, seen, record) {
  const offered = new Set(context.match.prompt.choices.map(identity));
  const earlier = seen.filter((choice) => !offered.has(identity(choice)));
  const { ofGame, ofMatch } = actionTypes(context);
  sheet("Something else", (close) => {
    const group = (/** @type {string} */ title, /** @type {typeof ofGame} */ types) => {
      const buttons = types.map((variant) => {
        const onclick = () => {
          close();
          if (variant.type === "register_deck") askForDeckList(context.match, record);
          else enterInFull(context, variant, record);
        };
        return h("button", { onclick }, words(variant.type));
      });
      return h("fieldset", {}, h("legend", {}, title), h("div", { class: "chips" }, buttons));
    };
    return h(
      "div",
      { class: "stack" },
      choiceButtons(context, inOrder(earlier), record, close),
      group("The match", ofMatch),
      group(
        "Any play, field by field",
        ofGame.toSorted((a, b) => a.type.localeCompare(b.type)),
      ),
    );
  });
}

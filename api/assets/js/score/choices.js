// The buttons that a scorekeeper taps.

import { classes, h } from "../core/dom.js";
import { sheet } from "../core/parts.js";
import { grant } from "../core/session.js";
import { seatName, withNames, words } from "../core/words.js";
import { gameOf } from "../table/games.js";
import { enter, enterInFull } from "./entry.js";
import { variants } from "./schema-form.js";

/** @typedef {import("../core/types.js").Choice} Choice */
/** @typedef {import("./schema-form.js").Context} Context */
/** @typedef {import("./entry.js").Record} Record */

const MOST_REMEMBERED = 60;

/** @param {Choice} choice */
const identity = (choice) => `${choice.seat} ${choice.action.type} ${choice.label}`;

/**
 * The choices that prompts have offered, each as it last stood. Without a connection there is no
 * prompt, and no prompt offers an illegal play, so these stand in.
 * @param {Choice[]} earlier
 * @param {Choice[]} offered
 */
export function seenChoices(earlier, offered) {
  const current = new Set(offered.map(identity));
  return [...offered, ...earlier.filter((choice) => !current.has(identity(choice)))].slice(
    0,
    MOST_REMEMBERED,
  );
}

/**
 * The choices that this token may enter, under the name of whoever owes them.
 * @param {Context} context
 * @param {Choice[]} choices
 * @param {Record} record
 * @param {() => void} [tapped]
 */
export function choiceButtons(context, choices, record, tapped) {
  const { match } = context;
  const own = choices.filter((choice) => grant()?.role !== "seat" || choice.seat === grant()?.seat);
  const button = (/** @type {Choice} */ choice) => {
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
  };
  return [...new Set(own.map((choice) => choice.seat))].map((seat) => {
    const name =
      seat === null
        ? "The table"
        : h("span", { class: `seat seat-${seat}` }, seatName(match, seat));
    const buttons = own.filter((choice) => choice.seat === seat).map(button);
    return h("fieldset", {}, h("legend", {}, name), h("div", { class: "choices" }, buttons));
  });
}

/**
 * Every action of the game and of the match, by type.
 * @param {Context} context
 */
export function actionTypes({ schemas, match }) {
  const unions = [`${gameOf(match)?.schemas}Action`, "MatchAction"].filter(
    (name) => name in schemas,
  );
  return unions.flatMap((name) => variants(schemas, schemas[name]));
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
  sheet("Something else happened", (close) => {
    const types = actionTypes(context).map((variant) => {
      const onclick = () => {
        close();
        enterInFull(context, variant, record);
      };
      return h("button", { onclick }, words(variant.type));
    });
    const any = h(
      "fieldset",
      {},
      h("legend", {}, "Any action, field by field"),
      h("div", { class: "chips" }, types),
    );
    return h("div", { class: "stack" }, choiceButtons(context, earlier, record, close), any);
  });
}

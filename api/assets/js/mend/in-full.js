// Any action, field by field, and the check that keeps a refused form open.

import { Problem, send, url } from "../core/api.js";
import { h } from "../core/dom.js";
import { button, formSheet, sheet } from "../core/parts.js";
import { schemaOf } from "../core/rulesets.js";
import { withNames, words } from "../core/words.js";
import { editor, variants } from "../score/schema-form.js";

/** @import { Body, Json } from "../core/types.js" */
/** @typedef {import("../score/schema-form.js").Context} Context */
/**
 * Where a form's action goes. With `isPast`, it is not meant for the table as it is now.
 * @typedef {Context & {record: (action: Json, label: string) => unknown, isPast?: boolean}} Pen
 */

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
 * Tries the action first, so that its form can show what is impossible. An irregular one is passed
 * on, since it may be flagged, and so is any when the server cannot be reached.
 * @param {Pen} pen
 * @param {Json} entered
 * @param {string} label
 */
export async function recordChecked({ match, record, isPast }, entered, label) {
  const action = /** @type {Body<"AnyAction">} */ (entered);
  const resyncs = /** @type {const} */ (`/v1/matches/${match.id}/resyncs`);
  const actions = /** @type {const} */ (`/v1/matches/${match.id}/actions`);
  /** @type {<Path extends string>(path: Path) => Path} */
  const dry = (path) => /** @type {any} */ (url(path, { dry_run: true }));
  const attempt = () =>
    entered.type === "resync"
      ? send("POST", dry(resyncs), { action })
      : send("POST", dry(actions), { actions: [action] });
  try {
    if (!isPast) await attempt();
  } catch (error) {
    const mayPass =
      error instanceof Problem && (error.isTransient || error.body.verdict === "irregular");
    if (!mayPass) throw error;
  }
  await record(entered, label);
}

/**
 * @param {Pen} pen
 * @param {{type: string, schema: Json}} variant
 * @param {{title?: string, initial?: Json}} [shown]
 */
export function enterInFull(pen, { type, schema }, { title = words(type), initial } = {}) {
  const fields = editor(pen, schema, { label: title, required: true, initial });
  const submit = () => recordChecked(pen, { type, ...fields.value() }, title);
  const about = schema.description && withNames(pen.match, schema.description);
  formSheet(title, "Record", submit, about && h("p", { class: "muted" }, about), fields.element);
}

/**
 * Every type of play, for a correction at a moment whose prompt does not offer the right one.
 * @param {Pen} pen
 */
export function offerInFull(pen) {
  const { ofGame, ofMatch } = actionTypes(pen);
  const kinds = [...ofGame, ...ofMatch.filter(({ type }) => type === "concede")];
  sheet("Another play", (close) => {
    const chip = (/** @type {typeof kinds[0]} */ variant) =>
      button(words(variant.type), () => {
        close();
        enterInFull(pen, variant);
      });
    const sorted = kinds.toSorted((a, b) => a.type.localeCompare(b.type));
    return h("div", { class: "chips" }, sorted.map(chip));
  });
}

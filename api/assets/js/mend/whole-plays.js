// Asks for plays at an earlier moment of a match, each with the answers to its card's questions.

import { Problem, all, get, send, url } from "../core/api.js";
import { fill, h } from "../core/dom.js";
import { button, notice, sheet } from "../core/parts.js";
import { withNames } from "../core/words.js";
import { pickPlay } from "../score/picker.js";
import { loadSchemas } from "../score/schema-form.js";
import { offerInFull } from "./in-full.js";

/** @import { Body, Json, Match } from "../core/types.js" */
/** @typedef {Body<"AnyAction">} Action */

/**
 * @param {Match} now
 * @param {number} seq The plays go before this event.
 * @param {(actions: Action[], ...shown: HTMLElement[]) => void} entered Called once the first play is
 *   whole. `shown` lists the plays, with a button that adds more to `actions`.
 */
export async function askForPlays(now, seq, entered) {
  const path = /** @type {const} */ (`/v1/matches/${now.id}`);
  const [schemas, start, later] = await Promise.all([
    loadSchemas(),
    get(path, { at: seq - 1 }),
    all(`${path}/scoresheet`, { after: seq - 1 }),
  ]);
  /** @type {Action[]} */
  const actions = [];
  let match = start;
  const labels = h("ol", { class: "sentences", "aria-label": "The plays to enter" });

  /** The table after these actions. The trial drops the later plays, which could be in the way. */
  const tryOut = async (/** @type {Action[]} */ tried) => {
    const corrections = /** @type {const} */ (`${path}/corrections`);
    const trial = /** @type {typeof corrections} */ (
      url(corrections, { dry_run: true, state: true })
    );
    const range = { seq, to: later.at(-1)?.to };
    const body = /** @type {const} */ ({ type: "replace", ...range, on_violation: "flag" });
    return { ...start, ...(await send("POST", trial, { ...body, actions: tried })).state };
  };

  const askForOne = () =>
    sheet("What was played?", (close) => {
      /** @type {{action: Action, label: string}[]} */
      const parts = [];
      let [table, isBusy] = [match, false];
      const [shown, refusal] = [h("div", { class: "stack" }), h("div")];
      const record = async (/** @type {Json} */ given, /** @type {string} */ label) => {
        // The prompt and the forms make actions at run time, and the server checks them.
        const action = /** @type {Action} */ (given);
        table = await tryOut([...actions, ...parts.map((part) => part.action), action]);
        parts.push({ action, label });
        if (table.prompt.continues) return draw();
        finish();
      };
      const finish = () => {
        const isFirst = actions.length === 0;
        actions.push(...parts.map((part) => part.action));
        labels.append(h("li", {}, parts[0].label));
        match = table;
        close();
        if (isFirst)
          entered(
            actions,
            labels,
            h("div", { class: "row" }, button("Add another play", askForOne)),
          );
      };
      const picked = async (/** @type {Json} */ action, /** @type {string} */ label) => {
        if (isBusy) return;
        isBusy = true;
        try {
          await record(action, label);
        } catch (error) {
          if (!(error instanceof Problem)) throw error;
          draw();
          fill(refusal, notice("bad", withNames(table, error.message)));
        } finally {
          isBusy = false;
        }
      };
      const draw = () => {
        const context = { schemas, match: table };
        const others = () => offerInFull({ ...context, record, isPast: true });
        fill(
          shown,
          fill(refusal),
          h(
            "div",
            { class: "row" },
            parts.length === 0
              ? button("Something else", others)
              : button("Leave it unanswered", finish),
          ),
          pickPlay(context, picked),
        );
      };
      draw();
      return shown;
    });
  askForOne();
}

// Catching up after missed play. The form starts from the recorded table.

import { Problem } from "../core/api.js";
import { h } from "../core/dom.js";
import { formSheet } from "../core/parts.js";
import { rulesetOf } from "../core/rulesets.js";
import { named, seatName } from "../core/words.js";
import { resolve } from "../score/schema-form.js";
import { actionTypes, enterInFull, recordChecked } from "./in-full.js";
import { grid, isChanged, number, oneOf } from "./restating.js";
import { ARENAS, SIDES } from "./sides.js";

/** @import { Json } from "../core/types.js" */

/** @param {import("./in-full.js").Pen} desk */
export function askForResync(desk) {
  const { match, schemas } = desk;
  const variant = actionTypes(desk).ofGame.find(({ type }) => type === "resync");
  const drawSide = SIDES.get(rulesetOf(match.ruleset)?.game ?? "");
  if (!variant) return;
  if (!drawSide || !match.table) return enterInFull(desk, variant);

  const table = /** @type {Json} */ (match.table);
  const { step, arena } = variant.schema.properties;
  /** @type {string[]} */
  const steps = resolve(schemas, step).enum.filter((/** @type {string} */ it) => it !== "set_up");
  /** @type {[number, string][]} */
  const players = match.seats.map((_, seat) => [seat, seatName(match, seat)]);
  const moment = {
    turn: number("Turn", table.turn),
    current: oneOf("Whose turn", players, table.current),
    step: oneOf("Step", named(steps), table.turn > 0 ? table.step : null),
    ...(arena && { arena: oneOf("Arena", ARENAS, table.arena) }),
  };
  const sides = match.seats.map((_, seat) => drawSide(match, table, seat));
  const submit = () => {
    const changed = sides
      .map((side, seat) => ({ seat, ...side.changes() }))
      .filter((side) => Object.keys(side).length > 1);
    // The server would infer the rest of the moment from a part, so it is sent whole.
    const now = Object.entries(isChanged(moment) ? moment : {}).map(([name, one]) => [
      name,
      one.value(),
    ]);
    if (changed.length + now.length === 0)
      throw new Problem({ detail: "Nothing has been changed." });
    return recordChecked(
      desk,
      { type: "resync", ...Object.fromEntries(now), sides: changed },
      "Resync",
    );
  };
  const section = (/** @type {typeof sides[0]} */ side, /** @type {number} */ seat) =>
    h(
      "section",
      { class: "stack restated", "aria-label": seatName(match, seat) },
      h("h3", { class: `seat seat-${seat}` }, seatName(match, seat)),
      side.element,
    );
  const advice = "Change what differs from the real table. A deck takes up any cards left over.";
  formSheet(
    "Resync",
    "Record",
    submit,
    h("p", { class: "muted" }, advice),
    grid(moment),
    sides.map(section),
  );
}

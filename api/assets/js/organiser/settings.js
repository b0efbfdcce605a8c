// A tournament's settings, its downloads and its end.

import { download, send } from "../core/api.js";
import { h } from "../core/dom.js";
import { actionButton, button, field, form, panel, select, toast } from "../core/parts.js";
import { LENGTHS, VISIBILITIES, confirmFirst, numberBox, numberIn } from "./desk.js";
import { askToFinish } from "./rounds.js";

/** @import { Tournament } from "../core/types.js" */
/** @typedef {import("./desk.js").Desk} Desk */

/**
 * The fields of a new tournament that can also be changed later.
 * @param {Partial<Tournament["settings"]>} [settings]
 */
export function planEditor(settings = {}) {
  const controls = {
    rounds: numberBox(1, 99, settings.rounds),
    cut: numberBox(0, 256, settings.cut),
    best_of: select(LENGTHS, settings.best_of),
    cut_best_of: select(LENGTHS, settings.cut_best_of),
    round_minutes: numberBox(1, 600, settings.round_minutes),
    cut_minutes: numberBox(1, 600, settings.cut_minutes),
  };
  const usualTime = !settings.round_minutes && "Empty: 30 for one game, else 50.";
  const element = h(
    "div",
    { class: "fields compact" },
    field("Swiss rounds", controls.rounds, "Empty: by attendance."),
    field("Swiss matches", controls.best_of),
    field("Minutes a round", controls.round_minutes, usualTime),
    field("Top cut", controls.cut, "Empty: by attendance. 0: none."),
    field("Cut matches", controls.cut_best_of, "Championship Series: best of three."),
    field("Minutes in the cut", controls.cut_minutes),
  );
  const value = () =>
    Object.fromEntries(Object.entries(controls).map(([name, box]) => [name, numberIn(box)]));
  const showMinutes = (/** @type {Tournament["settings"]} */ saved) => {
    controls.round_minutes.value = String(saved.round_minutes);
    controls.cut_minutes.value = String(saved.cut_minutes);
  };
  return { element, value, showMinutes };
}

/** @param {Partial<Tournament>} [tournament] */
export function detailsEditor(tournament = {}) {
  const name = h("input", { required: true, maxlength: 120, value: tournament.name });
  const today = new Date(Date.now() - new Date().getTimezoneOffset() * 60_000).toISOString();
  const date = h("input", {
    type: "date",
    required: true,
    value: tournament.date ?? today.slice(0, 10),
  });
  const visibility = select(VISIBILITIES, tournament.visibility);
  return {
    element: [field("Name", name), field("Date", date), field("Moves become public", visibility)],
    value: () => ({ name: name.value, date: date.value, visibility: visibility.value }),
  };
}

/** @param {() => Desk} current Gives the latest state, since the forms are not redrawn. */
export function settingsForms(current) {
  const { tournament, path, refresh, isRunHere } = current();
  const [details, plan] = [detailsEditor(tournament), planEditor(tournament.settings)];
  const saveDetails = async () => {
    await send("PATCH", path, details.value());
    await refresh();
    toast("Saved.");
  };
  let shown = plan.value();
  const savePlan = async () => {
    // Only changes are sent, so that minutes which nobody typed follow the number of games.
    const changed = Object.entries(plan.value()).filter(([name, value]) => value !== shown[name]);
    await current().act({ type: "configure", ...Object.fromEntries(changed) });
    plan.showMinutes(current().tournament.settings);
    shown = plan.value();
    toast("Saved, for the rounds to come.");
  };
  return h(
    "div",
    { class: "stack" },
    panel("Details", form("Save the details", saveDetails, details.element)),
    isRunHere && panel("Rounds and cut", form("Save the plan", savePlan, plan.element)),
  );
}

/** @param {Desk} desk */
export function endPanel(desk) {
  const { status, decks_released: isReleased } = desk.tournament;
  const release = () =>
    confirmFirst("Release", "Anyone can then read the deck lists. It cannot be taken back.", () =>
      desk.act({ type: "release_decks" }),
    );
  const end =
    status === "finished"
      ? actionButton("Reopen the event", () => desk.act({ type: "reopen" }))
      : button("Finish the event", () => askToFinish(desk));
  return panel(
    "After the event",
    h(
      "div",
      { class: "row" },
      desk.isRunHere && end,
      isReleased ? "The deck lists are public." : button("Release the deck lists", release),
    ),
  );
}

/** @param {Desk} desk */
export function downloads({ path, may }) {
  const csv = (/** @type {string} */ name) =>
    actionButton(`Download ${name}`, () => download(`${path}/${name}.csv`, `${name}.csv`));
  return h("div", { class: "row" }, csv("standings"), may("judge") && csv("penalties"));
}

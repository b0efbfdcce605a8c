// A tournament's settings, its downloads and its end.

import { download, get, send } from "../core/api.js";
import { h } from "../core/dom.js";
import { actionButton, button, field, form, panel, select, toast } from "../core/parts.js";
import { VISIBILITIES, confirmFirst } from "./desk.js";
import { planEditor } from "./plan.js";
import { askToFinish } from "./rounds.js";

/** @import { Tournament } from "../core/types.js" */
/** @typedef {import("./desk.js").Desk} Desk */

/** @type {[string, string][]} */
const LISTINGS = [
  ["listed", "Listed"],
  ["unlisted", "Unlisted"],
  ["test", "A test"],
];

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
  const listing = select(
    LISTINGS,
    tournament.test ? "test" : tournament.unlisted ? "unlisted" : "",
  );
  const hint =
    "An unlisted event is found only by its link. A test also counts in no history or rating.";
  const pair = [field("Date", date), field("Moves become public", visibility)];
  return {
    element: [
      field("Name", name),
      h("div", { class: "fields" }, pair),
      field("Listing", listing, hint),
    ],
    value: () => ({
      name: name.value,
      date: date.value,
      visibility: visibility.value,
      unlisted: listing.value === "unlisted",
      test: listing.value === "test",
    }),
  };
}

/**
 * @param {() => Desk} current Gives the latest state, since the forms are not redrawn.
 * @param {HTMLElement} selfService
 */
export function settingsForms(current, selfService) {
  const { tournament, path, refresh, isRunHere } = current();
  const [details, plan] = [detailsEditor(tournament), planEditor(tournament.settings, true)];
  const saveDetails = async () => {
    await send("PATCH", path, details.value());
    await refresh();
    toast("Saved.");
  };
  let shown = plan.value();
  const savePlan = async () => {
    // Only changes are sent, so that minutes which nobody typed follow the number of games.
    const changed = Object.entries(plan.value()).filter(([name, value]) => value !== shown[name]);
    const emptied = changed.filter(([, value]) => value === undefined).map(([name]) => name);
    await current().act({
      type: "configure",
      ...Object.fromEntries(changed),
      by_attendance: emptied.length > 0 ? emptied : undefined,
    });
    // The stream may have overtaken the refresh, so the desk can still have the old settings.
    plan.showMinutes((await get(path)).settings);
    shown = plan.value();
    toast("Saved, for the rounds to come.");
  };
  return h(
    "div",
    { class: "stack" },
    panel("Details", form("Save the details", saveDetails, details.element)),
    isRunHere && panel("Rounds and cut", form("Save the plan", savePlan, plan.element)),
    selfService,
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

/**
 * @param {Desk} desk
 * @param {("standings" | "pairings" | "entrants" | "penalties")[]} names
 */
export function downloads({ path, may }, ...names) {
  const csv = (/** @type {string} */ name) =>
    actionButton(`Download ${name}`, () => download(`${path}/${name}.csv`, `${name}.csv`));
  const allowed = names.filter((name) => name !== "penalties" || may("judge"));
  return h("div", { class: "row" }, allowed.map(csv));
}

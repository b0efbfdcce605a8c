import { all, get } from "../core/api.js";
import { fill, h } from "../core/dom.js";
import { needsAccess, page, pathId } from "../core/page.js";
import { link } from "../core/parts.js";
import { may } from "../core/session.js";
import { accessView, loadTokens } from "../organiser/access.js";
import { loadAttention } from "../organiser/attention.js";
import { deskOf } from "../organiser/desk.js";
import { entrantsPanel, registration } from "../organiser/entrants.js";
import { roundsView } from "../organiser/rounds.js";
import { selfService } from "../organiser/self-service.js";
import { downloads, endPanel, settingsForms } from "../organiser/settings.js";
import * as event from "../tournament/event.js";
import { watchTournament } from "../tournament/live.js";
import { standingsPanels } from "../tournament/standings.js";

/** @import { Round } from "../core/types.js" */
/** @typedef {import("../core/dom.js").Child} Child */
/** @typedef {import("../organiser/desk.js").Desk} Desk */

/**
 * @template Loaded
 * @typedef {object} View
 * @property {() => Promise<Loaded>} [load] What it needs besides the tournament.
 * @property {(desk: Desk, loaded: Loaded, rounds: Round[]) => Child} draw
 * @property {(current: () => Desk) => Child | Promise<Child>} [forms] Drawn only once, so that updates do not erase typing.
 */

const id = pathId();
const path = /** @type {const} */ (`/v1/tournaments/${id}`);

/**
 * Has the type checker compare what a view loads with what it draws.
 * @template Loaded
 * @param {View<Loaded>} view
 * @returns {View<any>}
 */
const checked = (view) => view;

/** @type {Record<string, View<unknown>>} */
const VIEWS = {
  rounds: checked({
    load: () =>
      Promise.all([
        loadAttention(id),
        may("judge", { tournament: id }) ? all("/v1/calls", { tournament: id }) : [],
      ]),
    draw: (desk, [waiting, calls], rounds) => [
      roundsView(desk, rounds, waiting, calls),
      rounds.length > 0 && downloads(desk, "pairings", "entrants"),
    ],
  }),
  entrants: checked({
    load: () => all(`${path}/entrants`),
    draw: entrantsPanel,
    forms: (current) => {
      const { isRunHere, may, tournament } = current();
      return isRunHere && may("organiser") && tournament.status === "open" && registration(current);
    },
  }),
  standings: checked({
    load: () => event.loadStandings(id),
    draw: (desk, standings) => [
      standingsPanels(desk.tournament, standings, get),
      downloads(desk, "standings", "penalties"),
    ],
  }),
  access: checked({ load: () => loadTokens(id), draw: accessView }),
  settings: {
    draw: endPanel,
    forms: async (current) => settingsForms(current, await selfService(current())),
  },
};

page(async (main) => {
  if (!may("scorer", { tournament: id }))
    return fill(main, event.eventHeading(await get(path)), needsAccess("this tournament's staff"));
  const isOrganiser = may("organiser", { tournament: id });
  const names = isOrganiser ? Object.keys(VIEWS) : ["rounds", "entrants", "standings"];
  const name = event.chosenView(names);
  const view = VIEWS[name];
  const [top, body] = [h("div"), h("div", { class: "stack" })];
  /** @type {Desk} */
  let desk;
  await watchTournament(
    id,
    () => Promise.all([event.loadEvent(id), view.load?.()]),
    ([{ tournament, rounds }, loaded], refresh) => {
      desk = deskOf(tournament, refresh);
      const links = [
        desk.may("judge") && link(`/judge?tournament=${id}`, "Judge calls", "button"),
        h(
          "a",
          { class: "button", href: `/tournaments/${id}/projector`, target: "_blank" },
          "Projector",
        ),
        link(`/tournaments/${id}`, "Public page", "button"),
      ];
      fill(top, event.eventHeading(tournament, links), event.viewTabs(names, name));
      fill(body, view.draw(desk, loaded, rounds));
    },
    true,
  );
  const forms = await view.forms?.(() => desk);
  return fill(main, top, forms ? h("div", { class: "columns" }, forms, body) : body);
});

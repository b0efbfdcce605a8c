import { all, get } from "../core/api.js";
import { fill, h } from "../core/dom.js";
import { watch } from "../core/lists.js";
import { needsAccess, page, pathId } from "../core/page.js";
import { link } from "../core/parts.js";
import { may } from "../core/session.js";
import { accessView } from "../organiser/access.js";
import { deskOf } from "../organiser/desk.js";
import { entrantsPanel, registration } from "../organiser/entrants.js";
import { roundsView } from "../organiser/rounds.js";
import { downloads, endPanel, settingsForms } from "../organiser/settings.js";
import * as event from "../tournament/event.js";
import { standingsPanels } from "../tournament/standings.js";

/** @typedef {import("../core/dom.js").Child} Child */
/** @typedef {import("../organiser/desk.js").Desk} Desk */

/**
 * @typedef {object} View
 * @property {() => Promise<any>} [load] What it needs besides the tournament.
 * @property {(desk: Desk, loaded: any, rounds: event.Round[]) => Child} draw
 * @property {(current: () => Desk) => Child} [forms] Drawn once, so that news loses no typing.
 */

const id = pathId();
const path = `/v1/tournaments/${id}`;

/** @type {Record<string, View>} */
const VIEWS = {
  rounds: { draw: (desk, _, rounds) => roundsView(desk, rounds) },
  entrants: {
    load: () => all(`${path}/entrants`),
    draw: entrantsPanel,
    forms: (current) => {
      const { isRunHere, may, tournament } = current();
      return isRunHere && may("organiser") && tournament.status === "open" && registration(current);
    },
  },
  standings: {
    load: () => event.loadStandings(id),
    draw: (desk, standings) => [standingsPanels(desk.tournament, standings, get), downloads(desk)],
  },
  access: { load: () => all("/v1/tokens", { tournament: id }), draw: accessView },
  settings: { draw: endPanel, forms: settingsForms },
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
  await watch(
    () => Promise.all([event.loadEvent(id), view.load?.()]),
    ([{ tournament, rounds }, loaded], refresh) => {
      desk = deskOf(tournament, refresh);
      const links = [
        desk.may("judge") && link(`/judge?tournament=${id}`, "Judge calls", "button"),
        link(`/tournaments/${id}`, "Public page", "button"),
      ];
      fill(top, event.eventHeading(tournament, links), event.viewTabs(names, name));
      fill(body, view.draw(desk, loaded, rounds));
    },
  );
  const forms = view.forms?.(() => desk);
  return fill(main, top, forms ? h("div", { class: "columns" }, forms, body) : body);
});

import { all, get, url } from "../core/api.js";
import { fill, h } from "../core/dom.js";
import { itemList, watch } from "../core/lists.js";
import { heading, needsAccess, page } from "../core/page.js";
import { empty, link, panel } from "../core/parts.js";
import { grant, may } from "../core/session.js";
import { dotted, matchTitle } from "../core/words.js";
import { callItem, withoutDisputedFlags } from "../judge/calls.js";
import { drawAttention, loadAttention } from "../organiser/attention.js";
import { loadEvent } from "../tournament/event.js";
import { followTournament } from "../tournament/live.js";

/** @import { Call } from "../core/types.js" */

const MOST_SETTLED = 10;
/** Of how many of the latest events the admin and a host see the players' calls. */
const LATEST_EVENTS = 20;

page(async (main) => {
  const held = grant();
  const asked = new URLSearchParams(location.search).get("tournament");
  const tournament = held?.match ? null : (asked ?? held?.tournament);
  if (!may("judge", { match: held?.match, tournament }))
    return fill(main, heading("Calls for a judge"), needsAccess("judges"));

  const load = () =>
    Promise.all([
      all("/v1/calls", { tournament }),
      get("/v1/calls", { tournament, open: false, limit: MOST_SETTLED }),
      tournament ? loadEvent(tournament) : null,
      waitingPlayers(tournament),
    ]);
  let isFollowing = false;
  return watch(load, ([open, settled, event, waiting], refresh) => {
    // The stream tells of a call at once. A flagged play is found only by the usual polling.
    if (tournament && !isFollowing) followTournament(tournament, refresh);
    isFollowing = true;
    const players = waiting.flatMap(({ id, name, attention }) => {
      const { element } = drawAttention({ id, refresh }, attention);
      if (name) element?.querySelector("h2")?.append(` at ${name}`);
      return element ?? [];
    });
    const tables = event?.rounds.flatMap((round) => round.tables) ?? [];
    const item = (/** @type {Call} */ call) => {
      const table = tables.find(({ match }) => match === call.match);
      const seats = call.names.map((name) => ({ name }));
      const where = dotted(table && `Table ${table.table}`, matchTitle({ seats }));
      const dispute = call.type === "dispute" ? call.seq : null;
      return callItem(call, link(url(`/matches/${call.match}/judge`, { dispute }), where));
    };
    const quiet = empty(
      "No open calls.",
      "Players' calls, disputes, flagged plays and appeals appear here by themselves.",
    );
    const calls = [
      players,
      (open.length > 0 || players.length === 0) &&
        panel(
          "Open, longest waiting first",
          open.length > 0 ? itemList(withoutDisputedFlags(open).toReversed().map(item)) : quiet,
        ),
      settled.items.length > 0 &&
        panel("Lately settled", itemList(withoutDisputedFlags(settled.items).map(item))),
    ];
    const floor = tables.map((table) => ({
      title: link(`/matches/${table.match}/judge`, `Table ${table.table}`),
      details: matchTitle(table),
    }));
    fill(
      main,
      heading("Calls for a judge", event?.tournament.name),
      h(
        "div",
        { class: "columns" },
        h("div", { class: "stack" }, calls),
        floor.length > 0 && panel("Go to a table", itemList(floor)),
      ),
    );
  });
});

/**
 * The players who wait for staff in this tournament, or else in each that the token runs.
 * @param {string | null} [tournament]
 */
async function waitingPlayers(tournament) {
  const running = async () => {
    const { items } = await get("/v1/tournaments", { limit: LATEST_EVENTS });
    return items.filter(({ id, status }) => status === "open" && may("judge", { tournament: id }));
  };
  const events = tournament ? [{ id: tournament, name: null }] : may("host") ? await running() : [];
  return Promise.all(
    events.map(async ({ id, name }) => ({ id, name, attention: await loadAttention(id) })),
  );
}

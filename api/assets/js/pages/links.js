// A sheet of the entrants' links, to cut up and hand out.

import { all, get } from "../core/api.js";
import { fill, h } from "../core/dom.js";
import { needsAccess, page, pathId } from "../core/page.js";
import { button, empty, link, notice } from "../core/parts.js";
import { may } from "../core/session.js";
import { dotted, words } from "../core/words.js";
import { entrantLink } from "../organiser/entrant-links.js";
import { isLocalAddress, qrCode } from "../organiser/qr.js";
import { eventHeading } from "../tournament/event.js";

/** As many as a browser has connections to one host. */
const AT_ONCE = 6;
const id = pathId();

page(async (main) => {
  const tournament = await get(`/v1/tournaments/${id}`);
  if (!may("organiser", { tournament: id }))
    return fill(main, eventHeading(tournament), needsAccess("this tournament's organiser"));
  const entrants = (await all(`/v1/tournaments/${id}/entrants`))
    .filter(({ status }) => status === "active")
    .sort((a, b) => a.name.localeCompare(b.name));
  const printer = button("Print", () => print(), { class: "primary", disabled: true });
  const back = link(`/tournaments/${id}/organise?view=entrants`, "Back", "button");
  const cards = h("ul", { class: "link-cards" });
  const advice = "Cut these up, and give each player only their own. A code signs its holder in.";
  const unreachable =
    "These codes work only on this machine. Open this page at the server's address on the network.";
  fill(
    main,
    h(
      "div",
      { class: "stack" },
      h(
        "div",
        { class: "no-print stack" },
        eventHeading(tournament, [back, printer]),
        notice("info", advice),
        isLocalAddress() && notice("warn", unreachable),
      ),
      entrants.length > 0 ? cards : empty("Nobody is entered yet."),
    ),
  );
  const card = async (/** @type {import("../core/types.js").Entrant} */ who) =>
    h(
      "li",
      {},
      await qrCode(await entrantLink(id, who.entrant), `The link for ${who.name}`),
      h("strong", {}, who.name),
      h("small", {}, dotted(words(who.division), who.external_id)),
      h("small", {}, `Scan for your table and results at ${tournament.name}.`),
    );
  for (let at = 0; at < entrants.length; at += AT_ONCE)
    cards.append(...(await Promise.all(entrants.slice(at, at + AT_ONCE).map(card))));
  return (printer.disabled = entrants.length === 0);
});

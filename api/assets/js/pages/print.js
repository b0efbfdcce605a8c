import { get, getAsPublic, url } from "../core/api.js";
import { fill, h } from "../core/dom.js";
import { page, pathId } from "../core/page.js";
import { button, dataTable, empty, link, tabs } from "../core/parts.js";
import { token } from "../core/session.js";
import { dotted, timeOfDay, words } from "../core/words.js";
import { isLocalAddress, qrCode } from "../organiser/qr.js";
import * as event from "../tournament/event.js";
import { byName } from "../tournament/pairings.js";

/** @import { NamedEntrant, Round, Table, Tournament } from "../core/types.js" */

const VIEWS = ["pairings", "slips"];
const id = pathId();

page(async (main) => {
  const view = event.chosenView(VIEWS);
  // Pairings are pinned on a wall, so they are read without the token, which hides children's surnames.
  const { tournament, rounds } = await event.loadEvent(id, view === "slips" ? get : getAsPublic);
  const hasCode = view === "pairings" && token() && !isLocalAddress();
  const code =
    hasCode && (await qrCode(`${location.origin}/tournaments/${id}`, "This event's page"));
  const sheets = rounds.map((round) =>
    view === "slips"
      ? round.tables.map((table) => slip(tournament, round, table))
      : pairings(tournament, round, code && code.cloneNode()),
  );
  const actions = [
    link(`/tournaments/${id}/organise`, "Back", "button"),
    button("Print", () => print(), { class: "primary" }),
  ];
  const href = (/** @type {string} */ name) =>
    url(location.pathname, { view: name, round: event.askedRound });
  const papers = sheets.map((sheet) => h("section", { class: "panel paper" }, sheet));
  fill(
    main,
    h("div", { class: "no-print" }, event.eventHeading(tournament, actions)),
    tabs(
      "What to print",
      VIEWS.map((name) => [href(name), words(name)]),
      href(view),
    ),
    papers.length > 0
      ? h("div", { class: "stack" }, papers)
      : empty("That round has not been paired."),
  );
});

/**
 * The pairings in order of name. The time of pairing shows which of two printed sheets is newer.
 * @param {Tournament} tournament
 * @param {Round} round
 * @param {import("../core/dom.js").Child} code
 */
function pairings(tournament, round, code) {
  const title = event.roundTitle(tournament, round);
  const stamp = `Paired at ${timeOfDay(round.paired_at)}. It replaces any earlier sheet.`;
  return [
    h(
      "div",
      { class: "row spread" },
      h("div", {}, h("h2", {}, dotted(tournament.name, title)), h("small", {}, stamp)),
      code,
    ),
    dataTable(
      title,
      [
        ["Player", (row) => row.name],
        ["Table", (row) => h("strong", {}, dotted(String(row.table ?? "–"), row.side))],
        ["Against", (row) => row.against],
      ],
      byName(tournament, [round]),
    ),
  ];
}

/**
 * @param {Tournament} tournament
 * @param {Round} round
 * @param {Table} table
 */
function slip(tournament, round, { table, seats }) {
  const title = dotted(`Table ${table}`, event.roundTitle(tournament, round));
  const player = (/** @type {NamedEntrant} */ who) => [
    h("div", {}, who.name),
    h(
      "small",
      {},
      dotted(
        who.external_id,
        words(tournament.settings.sides[seats.indexOf(who)] ?? ""),
        "☐ Won ☐ Drop",
      ),
    ),
  ];
  return h(
    "article",
    { class: "slip" },
    h("div", { class: "row spread" }, h("h2", {}, title), h("small", {}, tournament.name)),
    dataTable(
      title,
      [
        ["Player", player],
        ["Games", () => ""],
        ["Signature", () => ""],
      ],
      seats,
    ),
    h(
      "small",
      {},
      dotted(round.stage === "swiss" && "☐ Tie", "Extra minutes: ____", "Judge: ________"),
    ),
  );
}

import { all, get, url } from "../core/api.js";
import { fill, h } from "../core/dom.js";
import { itemList } from "../core/lists.js";
import { follow } from "../core/live.js";
import { needsAccess, page, pathId } from "../core/page.js";
import { actionButton, button, empty, notice, panel } from "../core/parts.js";
import { mayInMatch } from "../core/session.js";
import { withNames } from "../core/words.js";
import { auditPanel, rulingsPanel } from "../judge/audit.js";
import { callItem, playersCalls, withoutDisputedFlags } from "../judge/calls.js";
import { askWhatIsWrong } from "../judge/correction.js";
import { askWhatIsDisputed, disputeStatus, openDispute } from "../judge/dispute.js";
import { evidence, penalties } from "../judge/evidence.js";
import { ofThisEvent } from "../judge/penalty.js";
import { findTable, placeLine } from "../judge/place.js";
import { resultPanel } from "../judge/result.js";
import { giveRuling, review } from "../judge/ruling.js";
import { requestNotice } from "../mend/take-back.js";
import { caseFileButton } from "../table/case-file.js";
import { drawTable } from "../table/games.js";
import { matchHeading } from "../table/heading.js";
import { eventLog, turnOf } from "../table/log.js";

/** @import { Audit, Call, Dispute } from "../core/types.js" */
/** @typedef {import("../judge/preview.js").Bench} Bench */

const id = pathId();
const path = /** @type {const} */ (`/v1/matches/${id}`);

page(async (main) => {
  const known = await get(path, { viewer: "public" });
  if (!mayInMatch("seat", known))
    return fill(main, matchHeading(known), needsAccess("this match's judges and players"));
  const isJudge = mayInMatch("judge", known);
  const table = await findTable(known);
  const news = h("div");
  let shownSeq = 0;
  let chosen = Number(new URLSearchParams(location.search).get("dispute")) || undefined;

  const show = async (dispute = chosen) => {
    const match = await get(path);
    const [events, audit, calls, given, called] = await Promise.all([
      all(`${path}/events`),
      get(`${path}/audit`),
      isJudge ? all("/v1/calls", { match: id }) : [],
      all(`${path}/penalties`),
      playersCalls(match, () => show()),
    ]);
    chosen = dispute ?? calls.find((call) => call.type === "dispute")?.seq;
    const file = isJudge && chosen ? await get(`${path}/disputes/${chosen}`) : null;
    history.replaceState(null, "", url(location.pathname, { dispute: chosen }));
    shownSeq = match.seq;

    const earlier = await ofThisEvent(match, file?.penalties ?? given);
    const bench = { match, events, isJudge, show, file, calls, earlier };
    const last = match.take_back ? (await all(`${path}/scoresheet`)).at(-1) : undefined;
    const open = isJudge && callsPanel(bench, calls, audit, called);
    // Open calls move to the first column, because a phone shows the second far down the page.
    const isUrgent = !file?.dispute.open && calls.length + called.length > 0;
    const left = [
      placeLine(match, table),
      fill(news),
      requestNotice({ match, refresh: show }, last),
      !file && resultPanel(bench),
      isUrgent && open,
      file ? evidence(bench, file) : [thisTurn(bench), match.games.length > 0 && drawTable(match)],
    ];
    const right = [
      !isUrgent && open,
      file && resultPanel(bench),
      disputesPanel(bench, audit.disputes),
      rulingsPanel(bench, audit.rulings),
      !file && given.length > 0 && panel("Penalties", penalties(match, given)),
      auditPanel(match, audit),
    ];
    const actions = [
      button("Open a dispute", () => askWhatIsDisputed(bench)),
      mayInMatch("scorer", known) && button("Correct a play", () => askWhatIsWrong(bench)),
      isJudge && actionButton("Give a ruling", () => giveRuling(bench)),
      caseFileButton(match),
    ];
    const columns = [left, right].map((parts) => h("div", { class: "stack" }, parts));
    fill(main, matchHeading(match, actions), h("div", { class: "match" }, columns));
  };
  await show();

  // New events only bring up a button, so that the page does not change while a judge reads it.
  const catchUp = h("div", {}, actionButton("Catch up", show));
  return follow(id, { after: shownSeq, viewer: "public" }, (heard) => {
    if (heard[heard.length - 1].seq > shownSeq)
      fill(news, notice("warn", "The record has grown since this was loaded.", catchUp));
  });
});

/** @param {Bench} bench */
function thisTurn({ match, events }) {
  const now = turnOf(events[events.length - 1]);
  const turn = events.filter((event) => turnOf(event) === now);
  return panel("This turn", eventLog(match, turn));
}

/**
 * @param {Bench} bench
 * @param {Call[]} calls
 * @param {Audit} audit
 * @param {Parameters<typeof itemList>[0]} called The players' own calls.
 */
function callsPanel(bench, calls, audit, called) {
  const action = (/** @type {Call} */ { type, seq, from }) => {
    if (type === "dispute")
      return seq !== bench.file?.dispute.seq && actionButton("Evidence", () => bench.show(seq));
    if (type === "flag") return actionButton("Look into it", () => openDispute(bench, { from }));
    const ruling = audit.rulings.find((one) => one.seq === from);
    return ruling && button("Review", () => review(bench, ruling));
  };
  const explain = (/** @type {Call} */ { type, seq }) => {
    const found = audit.violations.find((one) => one.seq === seq);
    return type === "flag" && found ? withNames(bench.match, found.message) : undefined;
  };
  const items = withoutDisputedFlags(calls).map((call) => ({
    ...callItem(call, explain(call)),
    actions: action(call),
  }));
  const open = [...called, ...items];
  return panel("Open calls", open.length > 0 ? itemList(open) : empty("Nothing is open."));
}

/**
 * The match's disputes. A judge sees only settled ones here, since open ones are listed as calls.
 * @param {Bench} bench
 * @param {Dispute[]} disputes
 */
function disputesPanel({ isJudge, show }, disputes) {
  const items = disputes
    .filter(({ open }) => !open || !isJudge)
    .map((dispute) => ({
      title: dispute.reason ?? dispute.text,
      details: disputeStatus(dispute),
      actions: isJudge && actionButton("Evidence", () => show(dispute.seq)),
    }));
  return items.length > 0 && panel(isJudge ? "Settled disputes" : "Disputes", itemList(items));
}

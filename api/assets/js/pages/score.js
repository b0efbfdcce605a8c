import { Problem, all, get } from "../core/api.js";
import { fill, h } from "../core/dom.js";
import { follow } from "../core/live.js";
import { needsAccess, page, pathId } from "../core/page.js";
import { actionButton, badge, button, notice, panel } from "../core/parts.js";
import { grant, mayInMatch, recall, remember } from "../core/session.js";
import { counted, resultText, seatName, splitQuote, withNames } from "../core/words.js";
import { matchAccess } from "../organiser/access.js";
import { actionTypes, choiceButtons, inOrder, offerOthers, seenChoices } from "../score/choices.js";
import { enterInFull } from "../score/entry.js";
import { Outbox } from "../score/outbox.js";
import { askForDeckList, deckListOffer, signatures } from "../score/paperwork.js";
import { answers, isQuestion } from "../score/question.js";
import { loadSchemas } from "../score/schema-form.js";
import { drawTable } from "../table/games.js";
import { matchHeading } from "../table/heading.js";
import { eventLine, isRoutine } from "../table/log.js";

/** @import { Body, Choice, Json, Match, MatchEvent, Schema } from "../core/types.js" */
/** @typedef {import("../score/outbox.js").Entry} Entry */

/**
 * All that the page shows, as the server last gave it. It is saved for a reload without the server.
 * @typedef {object} Kept
 * @property {Match} match
 * @property {MatchEvent[]} recent
 * @property {Choice[]} seen
 * @property {Record<string, string>} rules
 */

const RECENT = 8;
/** More events are fetched than shown, because passes are then filtered out. */
const FETCHED = 40;
const id = pathId();
const path = /** @type {const} */ (`/v1/matches/${id}`);
const parts = {
  top: h("div"),
  entry: h("div", { class: "panel entry", tabindex: -1 }),
  table: h("div"),
  recent: h("div"),
};
const outbox = new Outbox(id, draw, refresh);
/** @type {Kept} */
let kept = recall(`kept.${id}`);
/** @type {Json} */
let schemas = {};

page(async (main) => {
  try {
    await refresh();
  } catch (error) {
    if (!(kept && error instanceof Problem && error.isTransient)) throw error;
    outbox.isOffline = true;
  }
  if (!mayInMatch("seat", kept.match))
    return fill(main, matchHeading(kept.match), needsAccess("this match's scorekeeper"));
  schemas = await loadSchemas().catch(() => ({}));
  const left = h("div", { class: "stack" }, parts.entry, panel("Latest", parts.recent));
  fill(main, parts.top, h("div", { class: "match scoring" }, left, parts.table));
  draw();
  outbox.flush();
  keepPageOffline();
  return follow(id, { after: kept.match.seq, viewer: "public" }, async (heard) => {
    const [next] = outbox.entries;
    const isSending = next && !next.refusal && !next.isHeld;
    if (isSending || heard[heard.length - 1].seq <= kept.match.seq) return;
    await refresh().then(draw, () => {});
    if (next?.isHeld && !isQuestion(kept.match.prompt)) outbox.release();
  });
});

async function refresh() {
  const match = await get(path);
  const rules = kept?.rules ?? (await ruleTexts(match.ruleset));
  const events = await all(`${path}/events`, { after: Math.max(0, match.seq - FETCHED) });
  const recent = events
    .filter((event) => event.seq === match.seq || !isRoutine(match, event))
    .slice(-RECENT);
  if (kept && match.seq < kept.match.seq) return;
  // Set-up's choices are of no more use once the turns have begun.
  const earlier = kept?.match.games.at(-1)?.turns || !match.games.at(-1)?.turns ? kept?.seen : [];
  kept = { match, recent, rules, seen: seenChoices(earlier ?? [], match.prompt.choices) };
  remember(`kept.${id}`, match.status === "open" ? kept : null);
}

/** @param {string} ruleset */
async function ruleTexts(ruleset) {
  const { rules } = await get(`/v1/rulesets/${ruleset}`);
  return Object.fromEntries(rules.map(({ code, text }) => [code, text]));
}

/** Lets the page reload offline. Browsers allow this only over HTTPS or on localhost. */
async function keepPageOffline() {
  if (!(await navigator.serviceWorker?.register("/offline.js").catch(() => null))) return;
  const files = performance.getEntriesByType("resource").map((file) => file.name);
  (await navigator.serviceWorker.ready).active?.postMessage([location.href, ...files]);
}

/** @type {import("../score/entry.js").Record} */
function record(entered, label) {
  // The prompt and the forms make actions at run time, and the server checks them.
  const action = /** @type {Body<"AnyAction">} */ (entered);
  if (entered.type === "resync") outbox.add(label, `${path}/resyncs`, { action });
  else outbox.add(label, `${path}/actions`, { actions: [action] });
}

/** @param {number} seat */
function sign(seat) {
  const body = { seat, expected_seq: kept.match.seq };
  outbox.add(`${seatName(kept.match, seat)}: sign the result`, `${path}/confirmations`, body);
}

function undo() {
  const last = outbox.entries.at(-1);
  if (last && !last.isSent && last.body.type !== "undo") outbox.drop(last);
  else outbox.add("Undo", `${path}/corrections`, { type: "undo" });
}

function draw() {
  const { match, recent, seen } = kept;
  const { entries, isOffline } = outbox;
  const refused = entries.find((entry) => entry.refusal);
  const owing = match.prompt.choices.find((choice) => choice.seat !== null)?.seat;
  const context = { schemas, match, seat: grant()?.seat ?? owing };
  // While entries wait to be sent, the last prompt no longer says what comes next.
  const isHeld = Boolean(entries[0]?.isHeld);
  const isBehind =
    entries.length > 0 && !isHeld && (isOffline || Boolean(refused) || entries.length > 1);
  const isBusy = entries.length > 0 && !isHeld && !isBehind;
  const [text, sentence] = isBehind
    ? ["Keep entering what happens"]
    : splitQuote(match.result ? `${resultText(match)}.` : withNames(match, match.prompt.text));
  const buttons =
    !isBehind && isQuestion(match.prompt)
      ? answers(context, record)
      : choiceButtons(context, isBehind ? inOrder(seen) : match.prompt.choices, record);
  const hadFocus = parts.entry.contains(document.activeElement);

  const share = mayInMatch("organiser", match) && actionButton("Access", () => matchAccess(match));
  fill(parts.top, matchHeading(match, share));
  fill(parts.table, drawTable(match));
  const lines = recent.toReversed().map((event) => eventLine(match, event));
  fill(parts.recent, h("ol", { class: "log" }, lines));
  parts.entry.setAttribute("aria-busy", String(isBusy));
  parts.entry.hidden = match.void && entries.length === 0;
  if (match.void) {
    fill(parts.entry, stranded(entries));
    return;
  }
  fill(
    parts.entry,
    refused && refusal(refused),
    h("header", {}, h("h2", {}, text), status(entries)),
    sentence && h("blockquote", {}, sentence),
    h(
      "fieldset",
      { class: "stack", disabled: isBusy, "aria-label": "What happened" },
      buttons,
      match.result ? signatures(match, sign) : deckListOffer(match, record),
    ),
    tools(context),
    (isBehind || isHeld) && entryList("Waiting to be sent", entries),
    isHeld &&
      h(
        "div",
        { class: "row" },
        button("Send them without an answer", () => outbox.release()),
      ),
  );
  if (hadFocus) parts.entry.focus({ preventScroll: true });
}

/**
 * @param {string} label
 * @param {Entry[]} entries
 */
function entryList(label, entries) {
  const items = entries.map((entry) => h("li", {}, entry.label));
  return h("ol", { class: "waiting", "aria-label": label }, items);
}

/**
 * The entries that were still waiting when the match became void. They stay listed so that the
 * scorekeeper can enter them at the new table.
 * @param {Entry[]} entries
 */
function stranded(entries) {
  if (entries.length === 0) return null;
  const discard = button(entries.length > 1 ? "Discard them" : "Discard it", () => outbox.clear());
  return notice(
    "bad",
    h("strong", {}, "Not recorded"),
    h("p", {}, entries[0].refusal?.detail),
    entryList("Not recorded", entries),
    h("div", { class: "row" }, discard),
  );
}

/** @param {Entry[]} entries */
function status(entries) {
  const waiting = `${outbox.isOffline ? "Offline: " : ""}${counted(entries.length, "entry", "entries")} waiting`;
  const { recent } = kept;
  const last = recent.find((event) => event.action_seq === recent.at(-1)?.action_seq);
  return h(
    "div",
    { class: "status", role: "status" },
    entries.length === 0 ? badge("All saved", "good") : badge(waiting, "warn"),
    h("small", {}, entries.at(-1)?.label ?? (last && last.seq > 1 && last.text)),
  );
}

/** @param {import("../score/schema-form.js").Context} context */
function tools(context) {
  const isStaff = mayInMatch("scorer", context.match);
  const resync = actionTypes(context).ofGame.find(({ type }) => type === "resync");
  return h(
    "div",
    { class: "row tools" },
    isStaff && h("button", { onclick: undo }, "Undo"),
    h("button", { onclick: () => offerOthers(context, kept.seen, record) }, "Something else"),
    isStaff &&
      resync &&
      h("button", { onclick: () => enterInFull(context, resync, record) }, "Resync"),
  );
}

/** @param {Entry} entry */
function refusal(entry) {
  const { code, detail, verdict, status } = /** @type {Schema<"Problem">} */ (entry.refusal);
  const mayFlag = verdict === "irregular" && mayInMatch("scorer", kept.match);
  const isOutdated = code === "void" || entry.body.expected_seq < kept.match.seq;
  const mayRetry = status !== 422 && status !== 400 && !isOutdated;
  const [action] = entry.body.actions ?? [];
  /** @type {import("../score/entry.js").Record} */
  const replace = (edited, label) => outbox.resend(entry, { actions: [edited] }, label);
  const edit = () => askForDeckList(kept.match, replace, action.seat, action.deck);
  const [fault, sentence] = splitQuote(withNames(kept.match, detail));
  return notice(
    "bad",
    h("strong", {}, `Not recorded: ${entry.label}`),
    h("p", {}, fault),
    sentence && h("blockquote", {}, sentence),
    kept.rules[code] && h("p", {}, `The rule: ${kept.rules[code]} `, h("code", {}, code)),
    h(
      "div",
      { class: "row" },
      mayFlag &&
        h(
          "button",
          { class: "primary", onclick: () => outbox.resend(entry, { on_violation: "flag" }) },
          "Record it anyway",
        ),
      action?.type === "register_deck" && button("Edit the list", edit),
      mayRetry && h("button", { onclick: () => outbox.resend(entry) }, "Try again"),
      h("button", { onclick: () => outbox.drop(entry) }, "Discard it"),
    ),
  );
}

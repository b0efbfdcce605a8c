// A match for streaming software to lay over its picture. It shows only what the public may know.

import { Problem, all, get, read, request, url } from "../core/api.js";
import { classes, fill, h } from "../core/dom.js";
import { follow } from "../core/live.js";
import { pathId } from "../core/page.js";
import { loadRulesets } from "../core/rulesets.js";
import { borrowTokenFromLink, token } from "../core/session.js";
import { seatName } from "../core/words.js";
import { pictureOf } from "../table/games.js";

/** @import { Match, MatchEvent } from "../core/types.js" */

const MOST_SENTENCES = 3;
const ENDINGS = ["game_ended", "match_ended"];
const LONGEST_DELAY_S = 3600;
const RETRY_MS = 2000;
const path = /** @type {const} */ (`/v1/matches/${pathId()}`);
const viewer = "public";
const main = /** @type {HTMLElement} */ (document.getElementById("main"));
const delay = Number(new URLSearchParams(location.search).get("delay"));

/** @param {number} ms */
const pause = (ms) => new Promise((resume) => setTimeout(resume, ms));
/** @param {string} text */
const refuse = (text) => fill(main, h("h1", { class: "plate" }, text));

borrowTokenFromLink();
if (delay >= 0 && delay <= LONGEST_DELAY_S) start();
else refuse(`The delay is a number of seconds, from 0 to ${LONGEST_DELAY_S}.`);

async function start() {
  try {
    // A token of the staff's would put children's surnames on the air.
    if (token() && (await get("/v1/me")).role !== "viewer")
      return refuse("An overlay takes a viewer's link, and no other.");
    await loadRulesets();
    await broadcast();
    refuse("This link no longer works.");
  } catch (error) {
    if (!(error instanceof Problem)) throw error;
    // Nobody is there to reload a page inside streaming software.
    if (error.isTransient) setTimeout(start, RETRY_MS);
    else refuse(error.message);
  }
}

/** Ends when the server refuses the stream. */
async function broadcast() {
  const response = await request(url(path, { viewer }));
  // The delay counts from the server's times, and this machine's clock may be minutes out.
  const serverAhead = Date.parse(response.headers.get("Date") ?? "") - Date.now() || 0;
  /** @type {Match} */
  const match = await read(response);
  const waitFor = (/** @type {MatchEvent} */ { at }) =>
    delay > 0 ? Date.parse(at) + delay * 1000 - Date.now() - serverAhead : 0;
  const events = await all(`${path}/events`, { viewer });
  const first = events.findLast((event) => waitFor(event) <= 0)?.action_seq ?? 1;

  draw(match, []);
  /** @type {MatchEvent[]} */
  let play = [];
  let shown = Promise.resolve();
  const show = async (/** @type {MatchEvent} */ event) => {
    if (waitFor(event) > 0) await pause(waitFor(event));
    for (const card of event.cards ?? []) match.cards[card.id ?? card.name] = card;
    play = [...play.filter((earlier) => earlier.action_seq === event.action_seq), event];
    draw(match, play);
  };
  await follow(match.id, { after: first - 1, viewer, table: true }, (batch) => {
    for (const event of batch) shown = shown.then(() => show(event));
  });
}

/**
 * @param {Match} match Its table and result are not shown, since they may be ahead of the delay.
 * @param {MatchEvent[]} play The events of the last play.
 */
function draw(match, play) {
  const { table, game = 0 } = play.at(-1) ?? {};
  const plates = match.seats.map((_, seat) => {
    const glance = table && game > 0 ? pictureOf(match)?.glance(match, table, seat) : null;
    const kind = classes("plate", glance?.isCurrent && "current");
    return h("section", { class: kind }, h("h2", {}, seatName(match, seat)), glance?.shown);
  });
  const told = play.filter((event) => event.seq > 1);
  const ending = told.slice(MOST_SENTENCES).findLast(({ type }) => ENDINGS.includes(type));
  const sentences = [...told.slice(0, MOST_SENTENCES), ...(ending ? [ending] : [])].map((event) =>
    h("p", {}, event.text),
  );
  if (!match.table && told.length === 0)
    sentences.push(h("p", {}, "The moves are not public. A viewer's link shows them."));
  const which = match.best_of > 1 && game > 0 && h("small", {}, `Game ${game}`);
  fill(
    main,
    h("div", { class: "plates" }, plates),
    sentences.length > 0 && h("div", { class: "plate last-play" }, which, sentences),
  );
}

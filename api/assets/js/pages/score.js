import { Problem } from "../core/api.js";
import { fill } from "../core/dom.js";
import { follow } from "../core/live.js";
import { needsAccess, page, pathId } from "../core/page.js";
import { mayInMatch, token } from "../core/session.js";
import { leaveSeat, waitingPlayer } from "../me/seat.js";
import { Copy } from "../score/copy.js";
import { loadSchemas } from "../score/schema-form.js";
import { Screen } from "../score/screen.js";
import { dropDoubleTaps } from "../score/taps.js";
import { matchHeading } from "../table/heading.js";
import { followTournament } from "../tournament/live.js";

// Finding that a token is revoked signs the browser out, which would lose the player's own.
const player = waitingPlayer();
window.addEventListener("pageshow", ({ persisted }) => persisted && player && location.reload());

page(async (main) => {
  if (player && !token()) return giveSeatBack(player);
  const copy = new Copy(pathId());
  const [isReached, schemas] = await Promise.all([reach(copy), loadSchemas().catch(() => ({}))]);
  if (!mayInMatch("seat", copy.match))
    return fill(main, matchHeading(copy.match), needsAccess("this match's scorekeeper"));

  const screen = new Screen(copy, schemas);
  const { outbox } = screen;
  outbox.isOffline = !isReached;
  fill(main, screen.element);
  dropDoubleTaps();
  screen.draw();
  outbox.flush();
  keepPageOffline();

  const catchUp = async () => {
    const [first] = outbox.entries;
    // The answer to an entry that is on its way brings the table with it.
    if (first && !first.refusal && !outbox.isHeld) return outbox.flush().then(catchUpIfBehind);
    outbox.isOffline = !(await reach(copy));
    screen.draw();
    outbox.flush();
  };
  let heardSeq = 0;
  const catchUpIfBehind = () => void (heardSeq > copy.match.seq && catchUp());
  const connected = (/** @type {boolean} */ isUp) => (isUp ? catchUp() : outbox.setOffline(true));
  addEventListener("online", () => connected(true));
  addEventListener("offline", () => connected(false));
  // Starting the clock and calling time add no event to the match. Results change no clock.
  if (copy.match.tournament)
    followTournament(copy.match.tournament, (news) => {
      if (!copy.match.result && news.some(({ type }) => type !== "match_recorded")) catchUp();
    });
  const heard = (/** @type {{seq: number}[]} */ events) => {
    heardSeq = events[events.length - 1].seq;
    catchUpIfBehind();
  };
  return follow(pathId(), { after: copy.match.seq, viewer: "public" }, heard, connected);
});

/**
 * Loads the match, and says whether that worked. A saved copy stands in while it does not.
 * @param {Copy} copy
 */
async function reach(copy) {
  try {
    await copy.load();
    return true;
  } catch (error) {
    if (copy.match && error instanceof Problem && error.isTransient) return false;
    if (!player || !(error instanceof Problem) || error.status !== 401) throw error;
    giveSeatBack(player);
    return false;
  }
}

/** @param {NonNullable<typeof player>} to The player whose seat's token has been revoked. */
function giveSeatBack(to) {
  leaveSeat(to);
  location.replace(to.page);
}

/** Lets the page reload offline. Browsers allow this only over HTTPS or on localhost. */
async function keepPageOffline() {
  if (!(await navigator.serviceWorker?.register("/offline.js").catch(() => null))) return;
  const files = performance.getEntriesByType("resource").map((file) => file.name);
  (await navigator.serviceWorker.ready).active?.postMessage([location.href, ...files]);
}

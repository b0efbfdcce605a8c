// Follows a tournament's stream, so that a page reads again when something has changed.

import { Problem, url } from "../core/api.js";
import { watch } from "../core/lists.js";
import { listen } from "../core/live.js";

/** @typedef {{seq?: number, type?: string, match?: string}} News An event in brief. A nudge is empty. */

const RETRY_MS = 2000;
/** One action gives several events, and they should cause one read. */
const GATHER_MS = 30;
/** Results and nudges come in floods, so their reads are spaced out, the more the larger the event. */
const PACE_MS = { least: 200, perEvent: 5, most: 8000, eager: 1000 };

/**
 * Calls `changed` when the tournament has changed, or may have while the page was not listening.
 * A page that is out of sight hangs up, since a browser allows only six connections to a host.
 * @param {string} id
 * @param {(news: News[]) => unknown} changed
 * @param {(isConnected: boolean) => unknown} [linked] Called when it is lost, and when it is back.
 * @param {boolean} [isEager] For the few pages that must show each result within a second.
 */
export async function followTournament(id, changed, linked, isEager = false) {
  let [seq, calledAt, dueAt, timer, wasConnected] = [0, -Infinity, Infinity, 0, true];
  /** @type {News[]} */
  const news = [];
  const call = () => {
    [calledAt, dueAt] = [performance.now(), Infinity];
    changed(news.splice(0));
  };
  const heard = (/** @type {News} */ message) => {
    news.push(message);
    seq = message.seq ?? seq;
    const most = isEager ? PACE_MS.eager : PACE_MS.most;
    const pace = Math.min(most, Math.max(PACE_MS.least, seq * PACE_MS.perEvent));
    const isRoutine = !message.type || message.type === "match_recorded";
    const at = Math.max(performance.now() + GATHER_MS, isRoutine ? calledAt + pace : 0);
    if (at >= dueAt) return;
    clearTimeout(timer);
    [dueAt, timer] = [at, setTimeout(call, at - performance.now())];
  };
  const tell = (/** @type {boolean} */ isConnected) => {
    if (isConnected !== wasConnected) linked?.(isConnected);
    wasConnected = isConnected;
  };
  const path = url(`/v1/tournaments/${id}/stream`, { brief: true });
  for (;;) {
    while (document.hidden)
      await new Promise((wake) => addEventListener("visibilitychange", wake, { once: true }));
    const hiding = new AbortController();
    addEventListener("visibilitychange", () => hiding.abort(), { signal: hiding.signal });
    // The nudge that begins a stream may stand for a new round, so it does not wait.
    calledAt = -Infinity;
    try {
      await listen(path, heard, () => tell(true), { credentials: "omit", signal: hiding.signal });
    } catch (error) {
      if (hiding.signal.aborted) continue;
      tell(false);
      if (error instanceof Problem && !error.isTransient) return;
    } finally {
      hiding.abort();
    }
    // A whole hall loses its connection at once, and should not come back at once.
    await new Promise((resume) => setTimeout(resume, RETRY_MS * (0.5 + Math.random())));
  }
}

/**
 * Draws what `load` gives, now and whenever the tournament changes it.
 * @template Data
 * @param {string} id
 * @param {() => Promise<Data>} load
 * @param {(data: Data, refresh: () => Promise<void>) => unknown} draw
 * @param {boolean} [isEager]
 */
export const watchTournament = (id, load, draw, isEager) =>
  // A read that fails says that the page may be out of date, so one is made when the link is lost.
  watch(load, draw, (refresh) => followTournament(id, refresh, refresh, isEager));

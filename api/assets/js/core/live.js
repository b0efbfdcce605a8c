// Follows a match's events. This uses `fetch`, because `EventSource` cannot send the token in a
// header, and a token in the address would end up in logs.

import { EventSourceParserStream } from "../../vendor/eventsource-parser/stream.js";
import { Problem, request, url } from "./api.js";

/** @import { MatchEvent } from "./types.js" */

const RETRY_MS = 2000;
/** The server sends a pulse every ten seconds, so a longer silence means a dead connection. */
const SILENCE_MS = 13_000;

/**
 * Calls `heard` with each batch of events after `after`, resuming whenever the connection breaks.
 * @param {string} id
 * @param {{after: number, viewer?: string | null, table?: boolean}} from
 * @param {(events: MatchEvent[]) => unknown} heard
 * @param {(isConnected: boolean) => unknown} [changed] Called when it is lost, and when it is back.
 */
export async function follow(id, { after, viewer, table }, heard, changed) {
  /** @type {MatchEvent[]} */
  const batch = [];
  const received = (/** @type {MatchEvent} */ event) => {
    after = event.seq;
    // One play gives several events at once. Waiting for them all lets the page update only once.
    if (batch.push(event) === 1) setTimeout(() => heard(batch.splice(0)));
  };
  let wasConnected = true;
  const tell = (/** @type {boolean} */ isConnected) => {
    if (isConnected === wasConnected) return;
    wasConnected = isConnected;
    changed?.(isConnected);
  };
  for (;;) {
    try {
      const path = url(`/v1/matches/${id}/stream`, { after, viewer, table });
      await listen(path, received, () => tell(true));
    } catch (error) {
      tell(false);
      if (error instanceof Problem && !error.isTransient) return;
    }
    await new Promise((resume) => setTimeout(resume, RETRY_MS));
  }
}

/**
 * Reads the stream until the server ends it, and fails if it breaks or falls silent.
 * @param {string} path
 * @param {(message: any) => void} received
 * @param {() => void} isAlive Called whenever anything arrives.
 * @param {RequestInit} [init] Its `signal` hangs up.
 */
export async function listen(path, received, isAlive, init = {}) {
  const connection = new AbortController();
  const hangUp = () => connection.abort();
  let timer = setTimeout(hangUp, SILENCE_MS);
  const watchdog = new TransformStream({
    transform(bytes, next) {
      clearTimeout(timer);
      timer = setTimeout(hangUp, SILENCE_MS);
      isAlive();
      next.enqueue(bytes);
    },
  });
  addEventListener("offline", hangUp);
  init.signal?.addEventListener("abort", hangUp);
  try {
    const response = await request(path, { ...init, signal: connection.signal });
    await response.body
      ?.pipeThrough(watchdog)
      .pipeThrough(new TextDecoderStream())
      .pipeThrough(new EventSourceParserStream())
      .pipeTo(new WritableStream({ write: ({ data }) => received(JSON.parse(data)) }));
  } finally {
    clearTimeout(timer);
    removeEventListener("offline", hangUp);
  }
}

// Follows a match's events. This uses `fetch`, because `EventSource` cannot send the token in a
// header, and a token in the address would end up in logs.

import { EventSourceParserStream } from "../../vendor/eventsource-parser/stream.js";
import { Problem, request, url } from "./api.js";

/** @import { MatchEvent } from "./types.js" */

const RETRY_MS = 2000;

/**
 * Calls `heard` with each batch of events after `after`, resuming whenever the connection breaks.
 * @param {string} id
 * @param {{after: number, viewer?: string | null}} from
 * @param {(events: MatchEvent[]) => unknown} heard
 */
export async function follow(id, { after, viewer }, heard) {
  /** @type {MatchEvent[]} */
  const batch = [];
  const received = (/** @type {MatchEvent} */ event) => {
    after = event.seq;
    // One play gives several events at once. Waiting for them all lets the page update only once.
    if (batch.push(event) === 1) setTimeout(() => heard(batch.splice(0)));
  };
  for (;;) {
    try {
      const response = await request(url(`/v1/matches/${id}/stream`, { after, viewer }), {
        signal: null,
      });
      await readEvents(response, received);
    } catch (error) {
      if (error instanceof Problem && !error.isTransient) return;
    }
    await new Promise((resume) => setTimeout(resume, RETRY_MS));
  }
}

/**
 * Reads the stream until it ends.
 * @param {Response} response
 * @param {(event: MatchEvent) => void} received
 */
async function readEvents(response, received) {
  await response.body
    ?.pipeThrough(new TextDecoderStream())
    .pipeThrough(new EventSourceParserStream())
    .pipeTo(new WritableStream({ write: ({ data }) => received(JSON.parse(data)) }));
}

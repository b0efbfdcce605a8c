// Follows a match. `EventSource` cannot send a token, and one in the address would reach logs.

import { Problem, request, url } from "./api.js";

const RETRY_MS = 2000;

/**
 * Calls `heard` with each batch of events after `after`, resuming whenever the connection breaks.
 * @param {string} id
 * @param {{after: number, viewer?: string | null}} from
 * @param {(events: import("./types.js").MatchEvent[]) => unknown} heard
 */
export async function follow(id, { after, viewer }, heard) {
  for (;;) {
    try {
      const response = await request(url(`/v1/matches/${id}/stream`, { after, viewer }), {
        signal: null,
      });
      for await (const events of batches(response)) {
        after = events[events.length - 1].seq;
        heard(events);
      }
    } catch (error) {
      if (error instanceof Problem && !error.isTransient) return;
    }
    await new Promise((resume) => setTimeout(resume, RETRY_MS));
  }
}

/** @param {Response} response */
async function* batches(response) {
  const reader = response.body?.pipeThrough(new TextDecoderStream()).getReader();
  let rest = "";
  while (reader) {
    const { value, done } = await reader.read();
    if (done) return;
    const lines = (rest + value).split("\n");
    rest = lines.pop() ?? "";
    const events = lines
      .filter((line) => line.startsWith("data: "))
      .map((line) => JSON.parse(line.slice(6)));
    if (events.length > 0) yield events;
  }
}

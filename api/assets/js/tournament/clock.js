// Countdowns by the server's clock, since a phone's may be minutes out.

import { h } from "../core/dom.js";
import { badge } from "../core/parts.js";

let serverAhead = 0;

/** @param {number} now The server's time, in milliseconds. */
export function setTime(now) {
  const ahead = now - Date.now();
  // The server rounds to whole seconds. Small differences are ignored, or the clock would stutter.
  if (Math.abs(ahead - serverAhead) > 1500) serverAhead = ahead;
}

/**
 * @param {string} end RFC 3339.
 * @param {string} [kind] Its class.
 */
export function countdown(end, kind) {
  return tick(h("span", { role: "timer", class: kind, "data-end": end }));
}

/**
 * A table's extra time, with its own countdown once the round's clock is running.
 * @param {{extension_minutes: number, ends_at?: string | null}} table
 */
export function extraTime({ extension_minutes: minutes, ends_at: end }) {
  return minutes > 0 && badge([`+${minutes} min`, end && [" · ", countdown(end)]], "warn");
}

/**
 * Whether this table's own clock has yet to run out, so that calling time leaves it out.
 * @param {import("../core/types.js").Table} table
 */
export const isInExtraTime = ({ extension_minutes: minutes, ends_at: end }) =>
  minutes > 0 && Date.parse(end ?? "") > Date.now() + serverAhead;

/**
 * The round's countdown. Once time has been called, it is that of the overtime.
 * @param {import("../core/types.js").Round} round
 */
export function roundClock({ clock, tables }) {
  const playing = tables.filter(({ result }) => !result);
  if (playing.length === 0) return null;
  const ends = tables.flatMap(({ overtime }) => overtime?.ends_at ?? []).sort();
  const isCalled =
    ends.length > 0 && playing.every((it) => it.overtime || it.extension_minutes > 0);
  const end = isCalled ? ends[0] : clock?.ends_at;
  const note = isCalled && h("small", { class: "overtime" }, "Overtime");
  return end && h("div", { class: "round-clock" }, note, countdown(end, "large"));
}

/** @param {Element} timer */
function tick(timer) {
  const end = Date.parse(timer.getAttribute("data-end") ?? "");
  const left = Math.max(0, Math.floor((end - Date.now() - serverAhead) / 1000));
  const seconds = String(left % 60).padStart(2, "0");
  timer.textContent = left > 0 ? `${Math.floor(left / 60)}:${seconds}` : "Time";
  timer.classList.toggle("overtime", left === 0);
  return timer;
}

setInterval(() => document.querySelectorAll("[data-end]").forEach(tick), 500);

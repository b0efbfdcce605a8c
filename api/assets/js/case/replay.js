// Steps through the tables that a case file holds, beside its transcript.

import { fill, h } from "../core/dom.js";
import { drawTable } from "../table/games.js";
import { stepper } from "../table/stepper.js";

/** @import { Json, Match } from "../core/types.js" */

/**
 * @typedef {object} Replay
 * @property {Match} match Only what the table's drawing needs.
 * @property {[game: number, turn: number][]} turns For each event.
 * @property {[seq: number, patch: Json][]} tables
 * @property {number} stride
 */

/**
 * A copy of `value`, which shares all that the patch leaves alone.
 * @param {any} value
 * @param {Json} patch `[value]` replaces, and an object patches the fields or items that it names.
 */
function patched(value, patch) {
  if (Array.isArray(patch)) return patch[0];
  const copy = Array.isArray(value) ? [...value] : { ...value };
  for (const [name, part] of Object.entries(patch)) copy[name] = patched(value[name], part);
  return copy;
}

/**
 * @param {Replay} replay
 * @param {HTMLElement} place
 * @param {HTMLElement} log The box that scrolls the transcript.
 */
export function showReplay({ match, turns, tables, stride }, place, log) {
  /** @type {any} */
  let latest = null;
  const drawn = tables.map(([seq, patch]) => ({ seq, table: (latest = patched(latest, patch)) }));
  const events = turns.map(([game, turn], index) => ({ seq: index + 1, game, turn }));
  const [now, picture] = [h("div", { class: "now", "aria-live": "polite" }), h("div")];

  const show = (/** @type {number} */ at) => {
    const link = /** @type {HTMLElement} */ (log.querySelector(`#e${at} a`));
    log.querySelector("[aria-current]")?.removeAttribute("aria-current");
    const kind = link.parentElement?.className;
    fill(now, h("ol", { class: "log" }, h("li", { class: kind }, link.cloneNode(true))));
    link.setAttribute("aria-current", "step");
    log.scrollTop = link.offsetTop - log.clientHeight / 2;
    const { seq, table } = drawn.findLast((it) => it.seq <= at) ?? drawn[0];
    const prompt = { ...match.prompt, choices: [] };
    const note = `This match is so long that the file holds only some of its tables. This is the one after event ${seq}.`;
    fill(picture, drawTable({ ...match, table, prompt }), stride > 1 && h("small", {}, note));
  };
  const steps = stepper(
    () => events,
    () => false,
    show,
  );
  fill(place, h("div", { class: "panel" }, steps.element, now), picture);
  place.closest("section")?.classList.add("replaying");
  steps.go(events.length);

  document.addEventListener("click", (click) => {
    const link = /** @type {Element} */ (click.target).closest("a");
    const seq = link?.getAttribute("href")?.match(/^#e(\d+)$/)?.[1];
    if (!seq) return;
    click.preventDefault();
    steps.go(Number(seq));
    if (!log.contains(link)) place.scrollIntoView();
  });
}

import { Problem, all, download, get, url } from "../core/api.js";
import { lineChart } from "../core/chart.js";
import { fill, h } from "../core/dom.js";
import { follow } from "../core/live.js";
import { page, pathId } from "../core/page.js";
import { actionButton, notice, panel, select, toast } from "../core/parts.js";
import { seatName } from "../core/words.js";
import { caseFileButton } from "../table/case-file.js";
import { drawTable } from "../table/games.js";
import { matchHeading } from "../table/heading.js";
import { eventLine, eventLog } from "../table/log.js";
import { stepper } from "../table/stepper.js";
import { viewersOf } from "../table/viewers.js";

/** @import { Lead, Match, MatchEvent } from "../core/types.js" */

const PACE_MS = 100;
const RETRY_MS = 2000;
const path = /** @type {const} */ (`/v1/matches/${pathId()}`);
const asked = new URLSearchParams(location.search);
// Even a judge starts with the public view, because each look at hidden cards is logged.
const viewer = asked.get("viewer") ?? "public";

page(async (main) => {
  let latest = await get(path, { viewer });
  /** @type {MatchEvent[]} */
  let events = [];
  /** @type {Lead[]} */
  let swing = [];
  const [top, table, chart, filter] = [h("div"), h("div"), h("div"), h("div")];
  const link = h("div", { class: "link-state" });
  const now = h("div", { class: "now", "aria-live": "polite" });
  const log = h("div", { class: "events brief", onclick: (click) => followLink(click, steps.go) });
  const passes = passesSwitch(log, () => mark(log, steps.at()));

  const showTable = paced(async () => {
    const at = steps.at();
    const query = { at: at < events.length ? at : null, viewer: asked.get("viewer") };
    history.replaceState(null, "", url(location.pathname, query));
    const match = at === events.length ? latest : await get(path, { at, viewer }).catch(tell);
    if (match) fill(table, drawTable(match));
  });
  const show = (/** @type {number} */ at) => {
    fill(now, h("ol", { class: "log" }, eventLine(latest, events[at - 1])));
    fill(chart, swingChart(latest, swing, at, steps.go));
    mark(log, at);
    showTable();
  };
  const steps = stepper(
    () => events,
    () => latest.status === "open",
    show,
  );

  const load = async () => {
    const wasAtEnd = steps.at() >= events.length;
    // Load every event again, because a rewind marks earlier events as undone.
    [events, swing] = await Promise.all([all(`${path}/events`, { viewer }), all(`${path}/leads`)]);
    events = events.filter((event) => event.seq <= latest.seq);
    const actions = [viewers(latest), caseFileButton(latest, viewer), exportButton(latest)];
    fill(top, matchHeading(latest, actions));
    fill(log, eventLog(latest, events));
    if (!passes.isConnected && log.querySelector(".routine")) fill(filter, passes);
    return wasAtEnd ? events.length : steps.at();
  };

  const end = await load();
  const controls = h("div", { class: "panel" }, steps.element, now);
  const title = h("div", { class: "row spread" }, h("h2", {}, "Events"), filter);
  const left = h("div", { class: "stack" }, controls, table, chart);
  fill(
    main,
    top,
    link,
    h("div", { class: "match" }, left, h("section", { class: "panel story" }, title, log)),
  );
  steps.go(Number(asked.get("at")) || end);

  let loading = Promise.resolve();
  let heardOf = end;
  const showLink = (/** @type {boolean} */ isConnected) => {
    const text = "The connection is lost, so play may have gone on. Reconnecting…";
    fill(link, !isConnected && notice("warn", text));
  };
  const catchUp = () => {
    loading = loading
      .then(async () => {
        if (heardOf > events.length) {
          latest = await get(path, { viewer });
          steps.go(await load());
        }
        showLink(true);
      })
      .catch((error) => {
        if (!(error instanceof Problem && error.isTransient)) return tell(error);
        showLink(false);
        setTimeout(catchUp, RETRY_MS);
      });
  };
  const heard = (/** @type {MatchEvent[]} */ batch) => {
    heardOf = batch[batch.length - 1].seq;
    catchUp();
  };
  follow(latest.id, { after: end, viewer }, heard, (isConnected) =>
    isConnected ? catchUp() : showLink(false),
  );
});

/**
 * Runs `task` one at a time, and once more for all the calls that came meanwhile. A dragged slider
 * would otherwise send a request for each event, and pass the browser's limit on address changes.
 * @param {() => Promise<void>} task
 */
function paced(task) {
  let [isRunning, isWanted] = [false, false];
  return async () => {
    isWanted = true;
    if (isRunning) return;
    isRunning = true;
    try {
      while (isWanted) {
        isWanted = false;
        await Promise.all([task(), new Promise((resume) => setTimeout(resume, PACE_MS))]);
      }
    } finally {
      isRunning = false;
    }
  };
}

/**
 * @param {HTMLElement} log
 * @param {() => void} changed
 */
function passesSwitch(log, changed) {
  const onchange = () => {
    log.classList.toggle("brief", !box.checked);
    changed();
  };
  /** @type {HTMLInputElement} */
  const box = h("input", { type: "checkbox", onchange });
  return h("label", { class: "row" }, box, "Show passes");
}

/** @param {unknown} error */
function tell(error) {
  if (!(error instanceof Problem)) throw error;
  toast(error.message, "bad");
}

/**
 * @param {MouseEvent} click
 * @param {(seq: number) => void} go
 */
function followLink(click, go) {
  const seq = /** @type {Element} */ (click.target).closest("a")?.dataset.seq;
  if (!seq || click.ctrlKey || click.metaKey || click.shiftKey) return;
  click.preventDefault();
  go(Number(seq));
}

/**
 * Scrolls the list and not the page, which on a phone would take the table out of sight.
 * @param {HTMLElement} log
 * @param {number} at
 */
function mark(log, at) {
  log.querySelector("[aria-current]")?.removeAttribute("aria-current");
  const line = /** @type {HTMLElement | null} */ (log.querySelector(`[data-seq="${at}"]`));
  line?.setAttribute("aria-current", "step");
  log.scrollTop = (line?.offsetTop ?? 0) - log.clientHeight / 2;
}

/**
 * @param {Match} match
 * @param {Lead[]} swing
 * @param {number} mark
 * @param {(seq: number) => void} pick
 */
function swingChart(match, swing, mark, pick) {
  if (swing.length < 2) return null;
  const series = match.seats.map((_, seat) => ({
    name: seatName(match, seat),
    points: swing.map(({ seq, lead }) => /** @type {[number, number]} */ ([seq, lead[seat]])),
  }));
  const label = "How near each player was to winning, from 0 to 100, going by public facts";
  const { game, turn } = swing[swing.length - 1];
  const last = game > 1 ? `Game ${game}, turn ${turn}` : `Turn ${turn}`;
  return panel(
    "How the game swung",
    lineChart(label, series, { range: [0, 100], ends: ["Start", last], mark, pick }),
    h("small", {}, `${label}.`),
  );
}

/** @param {Match} match */
function viewers(match) {
  const options = viewersOf(match);
  const onchange = (/** @type {{target: HTMLSelectElement}} */ { target }) => {
    const at = new URLSearchParams(location.search).get("at");
    location.assign(url(location.pathname, { at, viewer: target.value }));
  };
  return (
    options.length > 1 &&
    h("div", {}, select(options, viewer, { "aria-label": "Viewer", onchange }))
  );
}

/** @param {Match} match */
function exportButton(match) {
  return actionButton(
    "Export",
    () => download(url(`${path}/export`, { viewer }), `match-${match.id}.ndjson`),
    { class: "wide-only" },
  );
}

// The round on a hall's screen. It is read without the token, which hides children's surnames.

import { getAsPublic } from "../core/api.js";
import { classes, fill, h } from "../core/dom.js";
import { page, pathId } from "../core/page.js";
import { dotted } from "../core/words.js";
import { extraTime, roundClock } from "../tournament/clock.js";
import { loadEvent, roundTitle } from "../tournament/event.js";
import { watchTournament } from "../tournament/live.js";
import { byName } from "../tournament/pairings.js";

/** @import { Round, Tournament } from "../core/types.js" */
/** @typedef {ReturnType<typeof byName>[0]} Line */

const PAGE_MS = 8000;
/** A larger field gets smaller letters, so that nobody waits long for their page. */
const FEW_PLAYERS = 24;

const id = pathId();

page(async (main) => {
  const [top, extras, wall] = [h("header"), h("div", { class: "row" }), pagedList()];
  let shownRounds = "";
  await watchTournament(
    id,
    () => loadEvent(id, getAsPublic),
    ({ tournament, rounds }) => {
      document.title = `${tournament.name} · Matchbook`;
      const shown = tournament.status === "open" ? rounds : [];
      fill(top, heading(tournament, shown));
      fill(extras, shown.map(extendedTables));
      const paired = shown.map((round) => round.paired_at).join();
      wall.show(byName(tournament, shown), paired !== shownRounds, nothingYet(tournament));
      shownRounds = paired;
    },
    true,
  );
  main.className = "projector";
  fill(main, top, wall.element, h("footer", {}, extras, wall.position));
});

/** @param {Tournament} tournament */
const nothingYet = ({ status }) =>
  status === "finished" ? "The event has finished." : "The pairings will appear here.";

/**
 * @param {Tournament} tournament
 * @param {Round[]} rounds
 */
function heading(tournament, rounds) {
  const titles = rounds.map((round) => roundTitle(tournament, round));
  if (rounds.length > 1)
    return [
      h("h1", {}, tournament.name),
      rounds.map((round, at) =>
        h("div", { class: "pod" }, h("p", {}, titles[at]), roundClock(round)),
      ),
    ];
  return [h("div", {}, h("h1", {}, tournament.name), h("p", {}, titles)), rounds.map(roundClock)];
}

/** @param {Round} round */
function extendedTables({ tables }) {
  return tables
    .filter((table) => table.extension_minutes > 0 && !table.result && !table.overtime)
    .map((table) => h("span", {}, `Table ${table.table} `, extraTime(table)));
}

/**
 * @param {Line} line
 * @param {boolean} isCrowded Leaves the opponent out, to make room for the name.
 */
function lineOf({ name, table, side, against, isOver }, isCrowded) {
  return h(
    "li",
    { class: classes(isOver && "muted") },
    h("b", {}, table ?? "–"),
    h("strong", {}, name),
    h("small", {}, table ? dotted(side, !isCrowded && `v ${against}`) : against),
  );
}

/** Shows as many lines as fit, and turns the pages by itself. */
function pagedList() {
  const [list, position, waiting] = [h("ul", { "aria-label": "Pairings" }), h("p"), h("p")];
  const element = h("div", { class: "wall" }, list, waiting);
  /** @type {Line[]} */
  let lines = [];
  let [current, timer] = [0, 0];
  const draw = () => {
    // The style sheet repeats rows and columns to fill the screen, and this counts them.
    const { gridTemplateRows: rows, gridTemplateColumns: columns } = getComputedStyle(fill(list));
    const room = rows.split(" ").length * columns.split(" ").length;
    const pages = Math.max(1, Math.ceil(lines.length / room));
    current %= pages;
    const shown = lines.slice(current * room, (current + 1) * room);
    fill(
      list,
      shown.map((line) => lineOf(line, lines.length > FEW_PLAYERS)),
    );
    const span = `${shown[0]?.name} to ${shown.at(-1)?.name}`;
    const paging = dotted(span, `Page ${current + 1} of ${pages}`);
    fill(position, lines.length > 0 && dotted("Table and player", pages > 1 && paging));
  };
  const turn = () => {
    current += 1;
    draw();
  };
  new ResizeObserver(draw).observe(list);
  /**
   * @param {Line[]} latest
   * @param {boolean} isNew Starts again from the first page.
   * @param {string} otherwise What to say if there are no lines.
   */
  const show = (latest, isNew, otherwise) => {
    lines = latest;
    element.classList.toggle("crowded", lines.length > FEW_PLAYERS);
    fill(waiting, lines.length === 0 && otherwise);
    if (isNew) {
      clearInterval(timer);
      [current, timer] = [0, setInterval(turn, PAGE_MS)];
    }
    draw();
  };
  return { element, position, show };
}

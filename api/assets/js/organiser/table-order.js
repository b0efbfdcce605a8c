// Puts the tables that are still playing first. The cards keep their places while someone is
// working on them, or a tap meant for one table could give another its result.

import { fill, h } from "../core/dom.js";

/** @import { Table } from "../core/types.js" */

const QUIET_MS = 3000;

/** @type {Map<string, boolean>} Whether each match was last shown among the finished. */
const shownFinished = new Map();
/** @type {Map<number, () => void>} For each pod, what arranges its cards. */
const arrangers = new Map();
let hold = 0;

function holdStill() {
  clearTimeout(hold);
  hold = setTimeout(() => {
    hold = 0;
    arrangers.forEach((arrange) => arrange());
  }, QUIET_MS);
}

/**
 * @param {import("../core/types.js").Round} round
 * @param {(table: Table) => HTMLElement} card
 * @param {HTMLElement[]} rest The cards of those who have no table.
 */
export function playingFirst({ pod, tables }, card, rest) {
  const cards = new Map(tables.map((table) => [table, card(table)]));
  const element = h("div", {
    class: "stack",
    onpointermove: holdStill,
    onpointerdown: holdStill,
    onkeydown: holdStill,
  });
  const hasMoved = (/** @type {Table} */ table) =>
    shownFinished.get(table.match) !== Boolean(table.result);
  const arrange = () => {
    for (const { match, result } of tables)
      if (!hold || !shownFinished.has(match)) shownFinished.set(match, Boolean(result));
    const [playing, finished] = [false, true].map((isFinished) =>
      tables.filter(({ match }) => shownFinished.get(match) === isFinished),
    );
    const list = (/** @type {Table[]} */ some, /** @type {HTMLElement[]} */ others = []) =>
      h("ul", { class: "tables" }, [...some.map((table) => cards.get(table)), ...others]);
    const focused = document.activeElement;
    fill(
      element,
      playing.length > 0 && finished.length > 0
        ? [list(playing), h("h3", {}, "Results"), list(finished, rest)]
        : list(tables, rest),
    );
    if (focused instanceof HTMLElement) focused.focus({ preventScroll: true });
  };
  arrangers.set(pod, () => tables.some(hasMoved) && arrange());
  arrange();
  return element;
}

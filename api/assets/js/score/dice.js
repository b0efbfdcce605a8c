// Enters a throw on a grid with a column for each die and a row for each face. One stroke across
// the columns enters them all, and so do single taps or typed digits.

import { h } from "../core/dom.js";
import { die } from "../table/pieces.js";
import { grid, key } from "./keys.js";

/** @import { Input } from "../core/types.js" */

/**
 * @typedef {object} Pad
 * @property {HTMLElement} element
 * @property {number[][]} columns The faces that each die can show.
 * @property {(number | undefined)[]} faces What each shows so far.
 * @property {() => void} give Hands on what has been entered.
 */

/** How many columns a throw of unknown size starts with. */
const LEAST_COLUMNS = 8;
/** A stroke sets a die only within this share of a column's width from its middle. */
const NEAR_THE_MIDDLE = 0.35;

/** @type {Pad | undefined} The latest one, since a redraw may replace it in mid-stroke. */
let pad;
/** Counts the throws that are complete, so that a double tap never reaches into the next one. */
let throws = 0;
/** @type {{start: number, hasMoved: boolean, read: Map<number, {face: number, off: number}>} | undefined} */
let stroke;

/**
 * @param {Input} input It takes a `die` or `dice`.
 * @param {object} roll
 * @param {number[]} roll.entered
 * @param {(value: number | number[], isDone?: boolean) => void} roll.give
 * @param {Input[]} [roll.later] The inputs after it, whose single dice are thrown with this one.
 */
export function dicePad(input, { entered, give, later = [] }) {
  const { field, takes } = input;
  if (takes.type === "dice") {
    const length = Math.min(takes.max, Math.max(takes.min, LEAST_COLUMNS, entered.length + 2));
    const names = Array.from({ length }, (_, at) => `Die ${at + 1}`);
    const isKept = entered.length > 0 && pad && String(shown(pad.faces)) === String(entered);
    const faces = isKept && pad ? pad.faces : [...entered];
    const dice = names.map((name) => ({ name, faces: facesOf(input), colour: colourOf(field) }));
    return draw(dice, faces, () => give(shown(faces)));
  }
  const end = later.findIndex((other) => other.takes.type !== "die");
  const together = [input, ...later.slice(0, end < 0 ? undefined : end)];
  const dice = together.map((one) => ({
    name: one.label,
    faces: facesOf(one),
    colour: colourOf(one.field),
  }));
  if (dice.length === 1) return oneDie(field, dice[0], give);
  /** @type {Pad["faces"]} */
  const faces = [];
  return draw(dice, faces, () => {
    if (shown(faces).length === dice.length) for (const face of shown(faces)) give(face);
  });
}

/** @param {Input} input */
const facesOf = ({ takes }) => ("faces" in takes ? [...new Set(takes.faces)] : []);

/** @param {string} field */
const colourOf = (field) => (["red", "balls"].includes(field) ? field : "white");

/** @param {Pad["faces"]} faces */
const shown = (faces) => faces.filter((face) => face !== undefined);

/** @typedef {{name: string, faces: number[], colour: string}} Die */

/**
 * @param {string} field
 * @param {Die} one
 * @param {(face: number) => void} give
 */
function oneDie(field, { faces, colour }, give) {
  const keys = faces.map((face) =>
    key(die(face, colour), () => give(face), { gives: { [field]: face } }),
  );
  const element = grid(keys, "narrow");
  /** @type {Pad["faces"]} */
  const typed = [];
  pad = {
    element,
    columns: [faces],
    faces: typed,
    give: () => shown(typed).forEach((it) => give(it)),
  };
  return element;
}

/**
 * @param {Die[]} dice
 * @param {Pad["faces"]} faces
 * @param {() => void} give
 */
function draw(dice, faces, give) {
  const column = (/** @type {Die} */ one, /** @type {number} */ at) => {
    const cell = (/** @type {number} */ face) => {
      const onclick = () => enter([[at, face]]);
      // A die may be mended at once, and its neighbour may lie within a finger's width.
      const data = { "data-face": face, "data-repeats": `dice ${throws}` };
      const attributes = { type: "button", "aria-label": `${one.name}: ${face}`, ...data, onclick };
      return h("button", attributes, die(face, one.colour));
    };
    return h("div", { "data-die": at }, one.faces.map(cell));
  };
  const hint = dice.length > 1 ? "Draw one line through the dice, tap each, or type them" : "";
  const attributes = { class: "dice-pad", "--dice": dice.length, onpointerdown: begin };
  const element = h("div", attributes, dice.map(column));
  pad = { element, columns: dice.map((one) => one.faces), faces, give };
  mark();
  return h("div", { class: "throw" }, element, hint && h("small", {}, hint));
}

/** Shows the faces that are entered, and those under the stroke. */
function mark() {
  if (!pad) return;
  const next = nextDie(pad);
  for (const [at, column] of [...pad.element.querySelectorAll("[data-die]")].entries()) {
    const face = (stroke?.hasMoved ? stroke.read.get(at)?.face : undefined) ?? pad.faces[at];
    for (const cell of column.querySelectorAll("button")) {
      cell.ariaPressed = String(Number(cell.dataset.face) === face);
      cell.tabIndex = at === next ? 0 : -1;
    }
  }
}

/** @param {Pad} own */
const nextDie = ({ columns, faces }) => columns.findIndex((_, at) => faces[at] === undefined);

/** @param {[number, number | undefined][]} changes */
function enter(changes) {
  if (!pad) return;
  for (const [at, face] of changes) pad.faces[at] = face;
  if (nextDie(pad) < 0) throws++;
  mark();
  pad.give();
}

/**
 * The cell under a point, and how far that is from the middle of its column.
 * @param {{clientX: number, clientY: number}} point
 */
function cellAt({ clientX, clientY }) {
  const cell = document.elementFromPoint(clientX, clientY)?.closest(".dice-pad [data-face]");
  if (!(cell instanceof HTMLElement)) return undefined;
  const { x, width } = cell.getBoundingClientRect();
  const off = Math.abs((clientX - x) / width - 0.5);
  return { at: Number(cell.parentElement?.dataset.die), face: Number(cell.dataset.face), off };
}

/** @param {PointerEvent} event */
function begin(event) {
  const cell = event.isPrimary && event.button === 0 && cellAt(event);
  if (!cell) return;
  // The cell on which the finger lands was aimed at, wherever the line goes from there.
  const read = new Map([[cell.at, { face: cell.face, off: -1 }]]);
  stroke = { start: cell.at, hasMoved: false, read };
}

/**
 * A die takes the face at which the line crosses its column. One that the finger skipped stays open.
 * @param {PointerEvent} event
 */
function follow(event) {
  if (!stroke || !event.isPrimary) return;
  for (const point of [...(event.getCoalescedEvents?.() ?? []), event]) {
    const cell = cellAt(point);
    if (!cell || cell.off > (stroke.read.get(cell.at)?.off ?? NEAR_THE_MIDDLE)) continue;
    stroke.read.set(cell.at, cell);
    stroke.hasMoved ||= cell.at !== stroke.start;
  }
  mark();
}

/** @param {PointerEvent} event */
function finish(event) {
  if (!stroke || !event.isPrimary) return;
  const [{ read, hasMoved }, last] = [stroke, cellAt(event)];
  stroke = undefined;
  if (!hasMoved || event.type === "pointercancel" || !pad?.element.isConnected) return mark();
  if (last && read.has(last.at)) read.set(last.at, last);
  enter([...read].map(([at, { face }]) => [at, face]));
}

/** @param {KeyboardEvent} event */
function type(event) {
  const isTyping =
    event.target instanceof Element && event.target.closest("input, textarea, select");
  const isCovered =
    document.querySelector("dialog[open]")?.contains(pad?.element ?? null) === false;
  if (!pad?.element.isConnected || isTyping || isCovered) return;
  if (event.ctrlKey || event.metaKey || event.altKey || event.repeat) return;
  const next = nextDie(pad);
  const last = pad.faces.findLastIndex((face) => face !== undefined);
  // Where a face has two digits, a single one could be its start.
  const faces = pad.columns[next]?.every((face) => face < 10) ? pad.columns[next] : [];
  const face = faces.find((one) => String(one) === event.key);
  if (face !== undefined) enter([[next, face]]);
  else if (event.key === "Backspace" && last >= 0) enter([[last, undefined]]);
}

addEventListener("pointermove", follow);
addEventListener("pointerup", finish);
addEventListener("pointercancel", finish);
addEventListener("keydown", type);

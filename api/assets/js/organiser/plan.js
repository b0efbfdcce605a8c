// The fields for how a tournament is played. They refuse what the server would, in their own words.

import { Problem } from "../core/api.js";
import { h } from "../core/dom.js";
import { field, select } from "../core/parts.js";
import { words } from "../core/words.js";
import { LENGTHS, numberBox, numberIn } from "./desk.js";

/** @typedef {import("../core/types.js").Tournament["settings"]} Settings */

const MOST_ROUNDS = 56;

/** @type {[string, string][]} */
const STRUCTURES = [
  ["cup", "League Cup"],
  ["challenge", "League Challenge"],
];

const PODS = [
  [["junior", "senior", "masters"]],
  [["junior", "senior"], ["masters"]],
  [["junior"], ["senior", "masters"]],
  [["junior"], ["senior"], ["masters"]],
];

/**
 * The settings that can also be changed later.
 * @param {Partial<Settings>} [settings]
 * @param {boolean} [isOpen] Whether the event exists, and so has minutes that cannot be left out.
 */
export function planEditor(settings = {}, isOpen = false) {
  const controls = {
    rounds: numberBox(1, MOST_ROUNDS, settings.rounds),
    cut: numberBox(0, 256, settings.cut),
    best_of: select(LENGTHS, settings.best_of),
    cut_best_of: select(LENGTHS, settings.cut_best_of),
    round_minutes: numberBox(1, 600, settings.round_minutes),
    cut_minutes: numberBox(1, 600, settings.cut_minutes),
  };
  controls.round_minutes.required = controls.cut_minutes.required = isOpen;
  const usualTime = !isOpen && "Empty: 30 for one game, else 50.";
  const element = h(
    "div",
    { class: "fields compact" },
    field("Swiss rounds", controls.rounds, "Empty: by attendance."),
    field("Swiss matches", controls.best_of),
    field("Minutes a round", controls.round_minutes, usualTime),
    field("Top cut", controls.cut, "Empty: by attendance. 0\u00a0for none."),
    field("Cut matches", controls.cut_best_of, "Championship Series: best of three."),
    field("Minutes in the cut", controls.cut_minutes),
  );
  const value = () => {
    if (numberIn(controls.cut) === 1)
      throw new Problem({ detail: "A top cut takes at least 2 players. For none, enter 0." });
    const given = Object.entries(controls).map(([name, box]) => [
      name,
      box.disabled ? undefined : numberIn(box),
    ]);
    return Object.fromEntries(given);
  };
  const showMinutes = (/** @type {Settings} */ saved) => {
    controls.round_minutes.value = String(saved.round_minutes);
    controls.cut_minutes.value = String(saved.cut_minutes);
  };
  // The number of players decides a round robin's rounds.
  const setFormat = (/** @type {string | undefined} */ format) =>
    (controls.rounds.disabled = format === "round_robin");
  setFormat(settings.format);
  return { element, value, showMinutes, setFormat };
}

/**
 * The settings that are fixed once the event is opened.
 * @param {Partial<Settings>} settings
 */
export function scoringEditor({ structure: chosen, pods: paired, points }) {
  const structure = select(STRUCTURES, chosen);
  const podsName = (/** @type {string[][]} */ pods) =>
    pods.map((pod) => pod.map(words).join(" + ")).join(", ");
  const known = new Map(
    [...PODS, ...(paired ? [paired] : [])].map((pods) => [JSON.stringify(pods), podsName(pods)]),
  );
  const pods = select([["null", "By attendance"], ...known], JSON.stringify(paired ?? null));
  const { win, draw, loss, bye } = points ?? { win: 3, draw: 1, loss: 0, bye: 3 };
  const boxes = [win, draw, loss, bye].map((usual) => numberBox(0, 255, usual));
  boxes.forEach((box) => (box.required = true));
  const labels = ["win", "tie", "loss", "bye"].map((result) => `Points for a ${result}`);
  const element = [
    h(
      "div",
      { class: "fields" },
      field("Structure", structure, "It suggests the rounds. A Challenge has no cut."),
      field("Divisions paired together", pods, "By attendance, one of under six joins the next."),
    ),
    h(
      "div",
      { class: "points" },
      boxes.map((box, at) => field(labels[at], box)),
    ),
  ];
  const value = () => {
    const [win, draw, loss, bye] = boxes.map((box) => Number(box.value));
    if (win <= loss || draw < loss || draw > win)
      throw new Problem({
        detail: "A win is worth more than a loss, and a tie lies between them.",
      });
    const points = { win, draw, loss, bye };
    return { structure: structure.value, pods: JSON.parse(pods.value), points };
  };
  return { element, value };
}

// "Find my table". The name is remembered, so the next round's table appears by itself.

import { fill, h } from "../core/dom.js";
import { field, panel } from "../core/parts.js";
import { recall, remember } from "../core/session.js";
import { counted, dotted, recordText, words } from "../core/words.js";
import { unseated } from "./pairings.js";

/** @import { Round, Standing, Tournament } from "../core/types.js" */
/** @typedef {{tournament: Tournament, rounds: Round[], standings: Standing[]}} Data */

const MOST_SHOWN = 6;

/** @param {string} text */
const plainWords = (text) =>
  text
    .normalize("NFD")
    .replace(/\p{M}/gu, "")
    .toLowerCase()
    .match(/[\p{L}\p{N}]+/gu) ?? [];

/**
 * Whether the typed text matches a name. A child listed as "Max B." or "Max B. #3" is also found by
 * "Max Birch".
 * @param {string} name
 * @param {string} typed
 */
function fits(name, typed) {
  const [parts, asked] = [plainWords(name), plainWords(typed)];
  const initial = plainWords(name.match(/\S+(?=\.( #\d+)?$)/)?.[0] ?? "").at(-1);
  const isKnown = (/** @type {string} */ word) =>
    parts.some((part) => (/^\d+$/.test(word) ? part === word : part.startsWith(word)));
  const isSurname = (/** @type {string} */ word) => initial && word.startsWith(initial);
  return asked.some(isKnown) && asked.every((word) => isKnown(word) || isSurname(word));
}

/** @param {string} id The tournament's id. */
export function finder(id) {
  /** @type {Data | undefined} */
  let latest;
  const found = h("div", { class: "stack", "aria-live": "polite" });
  const show = (data = latest) => {
    latest = data;
    remember(`name.${id}`, box.value || null);
    if (!data || !box.value.trim()) return fill(found);
    const fitting = places(data).filter(({ who }) => fits(who.name, box.value));
    const cards = fitting.slice(0, MOST_SHOWN).map((place) => card(place, data.standings));
    const nobody = h("p", { class: "muted" }, "Nobody of that name is paired in this round.");
    const hasNamesakes = fitting.filter(({ who }) => / #\d+$/.test(who.name)).length > 1;
    const advice = "The number tells these players apart. Add yours, which staff can tell you.";
    return fill(
      found,
      cards.length > 0 ? h("ul", { class: "tables" }, cards) : nobody,
      hasNamesakes && h("p", { class: "muted" }, advice),
    );
  };
  /** @type {HTMLInputElement} */
  const box = h("input", { type: "search", value: recall(`name.${id}`), oninput: () => show() });
  return { element: panel("Find my table", field("Your name", box), found), show };
}

/** @param {Data} data */
function places({ tournament, rounds }) {
  return rounds.flatMap((round) => [
    ...round.tables.flatMap(({ table, seats }) =>
      seats.map((who, seat) => {
        const side = tournament.settings.sides[seat];
        const others = seats.filter((other) => other !== who).map(({ name }) => name);
        const detail = dotted(
          `Round ${round.round} against ${others.join(", ")}`,
          side && words(side),
        );
        return { who, where: `Table ${table}`, detail };
      }),
    ),
    ...unseated(round).map(({ who, reason }) => ({
      who,
      where: reason,
      detail: `Round ${round.round}`,
    })),
  ]);
}

/**
 * @param {ReturnType<typeof places>[0]} place
 * @param {Standing[]} standings
 */
function card({ who, where, detail }, standings) {
  const row = standings.find(({ entrant }) => entrant === who.entrant);
  const standing =
    row &&
    dotted(
      `Place ${row.place} in ${words(row.division)}`,
      counted(row.points, "point"),
      recordText(row),
    );
  return h(
    "li",
    { class: "pairing mine" },
    h("strong", {}, who.name),
    h("div", { class: "large" }, where),
    h("div", {}, detail),
    h("small", {}, standing),
  );
}

// A line of notation with completion, for a keyboard. Tab or the arrows complete, and Enter records.

import { get } from "../core/api.js";
import { fill, h } from "../core/dom.js";
import { withNames } from "../core/words.js";
import { pictureOf } from "../table/games.js";
import { isCalled } from "./card-search.js";

/** @import { Match } from "../core/types.js" */
/** @typedef {{asks: string, start: number, words: string[]}} Completions */

const MOST_SHOWN = 8;

/**
 * @param {{match: () => Match, isOffline: () => boolean, entered: (line: string) => void}} page
 */
export function typedLine({ match, isOffline, entered }) {
  /** @type {Completions & {line: string}} */
  let offered = { line: "", asks: "", start: 0, words: [] };
  let chosen = -1;
  const asks = h("small", { id: "line-asks" });
  const list = h("ul", { id: "line-words", role: "listbox", "aria-label": "Completions" });

  const draw = () => {
    const words = offered.words.slice(0, MOST_SHOWN);
    const option = (/** @type {string} */ word, /** @type {number} */ index) => {
      const onmousedown = (/** @type {Event} */ event) => {
        event.preventDefault();
        complete(index);
      };
      const state = { id: `line-word-${index}`, "aria-selected": index === chosen };
      return h("li", { role: "option", ...state, onmousedown }, word);
    };
    fill(list, words.map(option));
    fill(asks, withNames(match(), offered.asks));
    list.hidden = words.length === 0;
    box.setAttribute("aria-expanded", String(words.length > 0));
    box.setAttribute("aria-activedescendant", chosen < 0 ? "" : `line-word-${chosen}`);
  };
  const suggest = async () => {
    const line = box.value;
    const path = /** @type {const} */ (`/v1/matches/${match().id}/completions`);
    const asked = line && !isOffline() && (await get(path, { line }).catch(() => null));
    if (line !== box.value) return;
    offered = { ...(asked || namesSeen(match(), line)), line };
    chosen = -1;
    draw();
  };
  const write = (/** @type {string} */ line) => {
    box.value = line;
    chosen = -1;
    suggest();
  };
  const complete = (/** @type {number} */ index) =>
    write(`${offered.line.slice(0, offered.start)}${offered.words[index]} `);

  const onkeydown = (/** @type {KeyboardEvent} */ event) => {
    const count = offered.line === box.value ? Math.min(offered.words.length, MOST_SHOWN) : 0;
    const step = { ArrowDown: 1, ArrowUp: -1 }[event.key];
    if (step && count > 0) {
      chosen = (Math.max(chosen, step < 0 ? 0 : -1) + step + count) % count;
      draw();
    } else if (event.key === "Tab" && !event.shiftKey && count > 0 && /\S$/.test(box.value))
      complete(Math.max(chosen, 0));
    else if (event.key === "Enter" && chosen >= 0 && count > 0) complete(chosen);
    else if (event.key === "Enter" && box.value.trim()) {
      const line = box.value.trim();
      write("");
      entered(line);
    } else if (event.key === "Escape" && box.value) write("");
    else return;
    event.preventDefault();
  };
  /** @type {HTMLInputElement} */
  const box = h("input", {
    role: "combobox",
    "aria-label": "Type a play",
    "aria-controls": "line-words",
    "aria-describedby": "line-asks",
    "aria-autocomplete": "list",
    placeholder: "Type a play: its name, then its answers",
    autocomplete: "off",
    autocapitalize: "off",
    spellcheck: "false",
    oninput: suggest,
    onkeydown,
  });
  draw();
  const element = h("div", { class: "typed-line" }, h("div", {}, asks, list), box);
  /** @param {string} [line] A line to mend. Its completions would hide the refusal's buttons. */
  const open = (line = box.value) => {
    element.classList.add("open");
    box.focus();
    box.value = line;
    [offered, chosen] = [{ line, asks: "", start: 0, words: [] }, -1];
    draw();
  };
  const isOpen = () => element.classList.contains("open");
  return { element, box, open, isOpen, close: () => element.classList.remove("open") };
}

/**
 * Completes the last word without the server, from the names that the page knows.
 * @param {Match} match
 * @param {string} line
 * @returns {Completions}
 */
function namesSeen(match, line) {
  const typed = line.match(/[^\s,:]*$/)?.[0] ?? "";
  const picture = pictureOf(match);
  const names = Object.entries(match.cards).flatMap(([id, { name }]) => [
    name,
    ...(picture?.wordsOf?.(match, id) ?? []),
  ]);
  const all = [...new Set([...(picture?.words ?? []), ...names])];
  const words = typed ? all.filter((name) => isCalled(name, typed)).map((name) => `${name},`) : [];
  return { asks: "", start: line.length - typed.length, words };
}

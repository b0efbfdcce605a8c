// Moves through a match by event or by turn, with buttons, a slider and the arrow keys.

import { fill, h } from "../core/dom.js";
import { badge } from "../core/parts.js";
import { turnOf } from "./log.js";

/** @import { MatchEvent } from "../core/types.js" */

/** @type {Record<string, string>} */
const KEYS = { ArrowUp: "↑", ArrowLeft: "←", ArrowRight: "→", ArrowDown: "↓" };

/**
 * @param {() => Pick<MatchEvent, "seq" | "game" | "turn">[]} events All of them, from the first.
 * @param {() => boolean} isOpen Whether the match may still get more events.
 * @param {(seq: number) => unknown} moved
 */
export function stepper(events, isOpen, moved) {
  let at = 0;
  /** @type {HTMLInputElement} */
  const slider = h("input", {
    type: "range",
    min: 1,
    "aria-label": "Event",
    oninput: () => go(slider.valueAsNumber),
  });
  const position = h("output", { "aria-live": "off" });

  /** @param {number} seq */
  function go(seq) {
    at = Math.min(Math.max(Math.round(seq), 1), events().length);
    slider.max = String(events().length);
    slider.value = String(at);
    const isLive = at === events().length && isOpen();
    fill(position, `${at} of ${events().length} `, isLive && badge("Live", "bad"));
    moved(at);
  }

  const turnStarts = () =>
    events().filter((event, index, all) => index > 0 && turnOf(all[index - 1]) !== turnOf(event));
  /** @type {[key: string, sign: string, label: string, target: () => number][]} */
  const moves = [
    [
      "ArrowUp",
      "«",
      "Previous turn",
      () => turnStarts().findLast((event) => event.seq < at)?.seq ?? 1,
    ],
    ["ArrowLeft", "‹", "Previous event", () => at - 1],
    ["ArrowRight", "›", "Next event", () => at + 1],
    [
      "ArrowDown",
      "»",
      "Next turn",
      () => turnStarts().find((event) => event.seq > at)?.seq ?? Infinity,
    ],
  ];
  const buttons = moves.map(([key, sign, label, target]) =>
    h(
      "button",
      {
        "aria-label": label,
        "aria-keyshortcuts": key,
        title: `${label} (${KEYS[key]})`,
        onclick: () => go(target()),
      },
      sign,
    ),
  );
  document.addEventListener("keydown", (press) => {
    const isTyping = /** @type {Element} */ (press.target).closest(
      "input, select, textarea, dialog",
    );
    const move = moves.find(([key]) => key === press.key);
    if (!move || isTyping || press.altKey || press.ctrlKey || press.metaKey) return;
    press.preventDefault();
    go(move[3]());
  });

  const [back, on] = [buttons.slice(0, 2), buttons.slice(2)];
  const element = h("div", { class: "stepper" }, back, slider, position, on);
  return { element, go, at: () => at };
}

// Guards a hurried finger against the page, and the page against a hurried finger.

const DOUBLE_TAP_MS = 350;
const FINGER_PX = 30;
const LONGEST_TAP_MS = 400;

/**
 * Drops the second tap of a double tap, whatever has come under the finger since the first. A
 * button that keeps its `data-repeats`, such as a card in a list, takes both.
 */
export function dropDoubleTaps() {
  /** @type {{event: MouseEvent, repeats?: string | null} | undefined} */
  let last;
  const guard = (/** @type {MouseEvent} */ event) => {
    const target = event.target instanceof Element ? event.target : null;
    const control = target?.closest("button, a, [data-piece]");
    // A click that a keyboard made has no count.
    if (!control || event.detail === 0) return;
    const repeats = control.getAttribute("data-repeats");
    const isSecond =
      last &&
      event.timeStamp - last.event.timeStamp < DOUBLE_TAP_MS &&
      Math.hypot(event.x - last.event.x, event.y - last.event.y) < FINGER_PX;
    if (isSecond && !(repeats && repeats === last?.repeats)) {
      event.preventDefault();
      event.stopPropagation();
    } else last = { event, repeats };
  };
  addEventListener("click", guard, { capture: true });
}

/**
 * Makes `draw` wait while a finger is down, since a button that is replaced then loses its tap.
 * @param {() => void} draw
 */
export function betweenTaps(draw) {
  let [timer, isDown, isOwed] = [0, false, false];
  const lift = () => {
    clearTimeout(timer);
    isDown = false;
    if (isOwed) draw();
    isOwed = false;
  };
  addEventListener("pointerdown", () => {
    clearTimeout(timer);
    isDown = true;
    timer = setTimeout(lift, LONGEST_TAP_MS);
  });
  addEventListener("click", lift);
  addEventListener("pointercancel", lift);
  return () => (isDown ? void (isOwed = true) : draw());
}

// A long press, for a key whose tap already does something else.

const HOLD_MS = 550;
const DRIFT_PX = 10;

/**
 * Calls `held` in place of the key's tap, after a long press, a right click or the menu key.
 * @param {HTMLElement} key
 * @param {() => void} held
 */
export function onHold(key, held) {
  key.addEventListener("contextmenu", (event) => {
    event.preventDefault();
    // Some phones send this during a long press, which the timer is already seeing to.
    if (!(event instanceof PointerEvent && event.pointerType === "touch")) held();
  });
  key.addEventListener("pointerdown", (down) => {
    if (down.button !== 0 || down.ctrlKey) return;
    const timer = setTimeout(() => {
      dropNextClick();
      held();
    }, HOLD_MS);
    // A redraw may replace the key under the finger, so it is the window that listens.
    const press = new AbortController();
    const { signal } = press;
    const end = () => {
      clearTimeout(timer);
      press.abort();
    };
    const drift = (/** @type {PointerEvent} */ { x, y }) =>
      Math.hypot(x - down.x, y - down.y) > DRIFT_PX && end();
    addEventListener("pointerup", end, { signal });
    addEventListener("pointercancel", end, { signal });
    addEventListener("pointermove", drift, { signal });
  });
  return key;
}

/** Lifting the finger may make a click, on the key or on what has opened over it. */
function dropNextClick() {
  const wait = new AbortController();
  const options = { capture: true, signal: wait.signal };
  const drop = (/** @type {Event} */ event) => {
    event.preventDefault();
    event.stopImmediatePropagation();
    wait.abort();
  };
  addEventListener("click", drop, options);
  for (const type of ["pointerdown", "keydown"])
    addEventListener(type, () => wait.abort(), options);
}

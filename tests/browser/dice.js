// Enters dice as a person would.

import { middleOf, press } from "./harness.js";

/** The middle of the cell for one face of one die. */
export const cellOf = (page, die, face) =>
  middleOf(page.locator(`[data-die="${die}"] [data-face="${face}"]`));

/** Draws one line through these points with the mouse. */
export async function stroke(page, [first, ...rest]) {
  await page.mouse.move(...first);
  await page.mouse.down();
  for (const point of rest) await page.mouse.move(...point);
  await page.mouse.up();
}

/** The same with a finger, which also touches all that lies between the points. */
export async function swipe(page, [first, ...rest]) {
  const session = await page.context().newCDPSession(page);
  const touch = (type, ...points) =>
    session.send("Input.dispatchTouchEvent", {
      type,
      touchPoints: points.map(([x, y]) => ({ x, y })),
    });
  await touch("touchStart", first);
  for (const [at, to] of rest.entries()) {
    const from = rest[at - 1] ?? first;
    for (const share of [0.2, 0.4, 0.6, 0.8, 1])
      await touch(
        "touchMove",
        from.map((start, axis) => start + (to[axis] - start) * share),
      );
  }
  await touch("touchEnd");
}

/** Gives how many taps that took. A stroke counts as one. */
export async function enterDice(page, _field, value) {
  const faces = [value].flat();
  let taps = 0;
  // A throw of unknown size gets more columns as they fill.
  for (let done = 0; done < faces.length; taps++) {
    await page.locator(".tray :is(.dice-pad, .keys.narrow)").waitFor();
    const next = faces.slice(done, await page.locator("[data-die]").count());
    if (next.length > 1)
      await stroke(page, await Promise.all(next.map((face, at) => cellOf(page, done + at, face))));
    else {
      const name = new RegExp(`^Die( ${done + 1})?: ${faces[done]}$`);
      await press(page.locator(".tray").getByRole("button", { name }));
    }
    done += Math.max(1, next.length);
  }
  return taps;
}

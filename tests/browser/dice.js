// Enters dice as a person would.

import { press } from "./harness.js";

/** Gives how many taps that took. */
export async function enterDice(page, field, value) {
  const faces = [value].flat();
  for (const face of faces)
    await press(page.locator(".tray").getByRole("button", { name: `Die: ${face}`, exact: true }));
  return faces.length;
}

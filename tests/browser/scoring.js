// What the scorekeeper's tests share.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { PHONE, tap } from "./harness.js";

export { enter } from "./enter.js";

/** Waits until every entry has arrived, and fails with the refusal if one is refused. */
export async function saved(page) {
  const refusal = page.getByRole("alert");
  await page.getByText("All saved").or(refusal).first().waitFor();
  await page.locator(".tray[aria-busy=false]").waitFor();
  assert.deepEqual(await refusal.allTextContents(), []);
}

/** Opens a match of Ash and Gary, records any `actions`, and opens its scorekeeper on a phone. */
export async function keepScore(app, test, fields, { decks = [], actions = [], expected } = {}) {
  const seats = [{ name: "Ash" }, { name: "Gary" }];
  // The pages choose this when they open a match.
  const options = fields.ruleset === "ss-anne" ? {} : { card_text: "read" };
  const { id } = await app.api("/v1/matches", { seats, options, ...fields });
  for (const [seat, file] of decks.entries()) {
    const text = readFileSync(`domain/${file}`, "utf8");
    await app.api(`/v1/matches/${id}/actions`, {
      actions: [{ type: "register_deck", seat, deck: text }],
    });
  }
  if (actions.length > 0) await app.api(`/v1/matches/${id}/actions`, { actions });
  const { token } = await app.api("/v1/tokens", { role: "scorer", match: id });
  const page = await app.open(test, `/matches/${id}/score`, { token, viewport: PHONE, expected });
  await saved(page);
  return { page, path: `/v1/matches/${id}` };
}

/** Enters each action by its taps, and gives how many taps that took. */
export async function play(page, ...actions) {
  for (const taps of actions) {
    for (const name of taps) await tap(page, name);
    await saved(page);
  }
  return actions.flat().length;
}

export const DECLARED = { options: { card_text: "declared" } };
export const POKEMON_DECKS = ["pokemon/src/demo/dp-kiln.txt", "pokemon/src/demo/dp-tidepool.txt"];

/** A Pokémon match after set-up, with Ash's first draw owed. */
export function setUpPokemon(app, test, { match, ...options } = {}) {
  const actions = [
    { type: "draw_hand", seat: 0 },
    { type: "draw_hand", seat: 1 },
    { type: "place", seat: 0, active: "Cindrel" },
    { type: "place", seat: 1, active: "Drizzlet" },
    { type: "toss", seat: 0, call: "heads", result: "heads" },
    { type: "reveal" },
  ];
  const fields = { ruleset: "pokemon-dp", ...match };
  return keepScore(app, test, fields, { decks: POKEMON_DECKS, actions, ...options });
}

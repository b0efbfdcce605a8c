// What the scorekeeper's tests share.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { PHONE, tap } from "./harness.js";

/** Waits until every entry has arrived, and fails with the refusal if one is refused. */
export async function saved(page) {
  const refusal = page.getByRole("alert");
  await page.getByText("All saved").or(refusal).waitFor();
  assert.deepEqual(await refusal.allTextContents(), []);
}

/** Opens a match of Ash and Gary, and its scorekeeper's page on a phone. */
export async function keepScore(app, test, fields, { decks = [], expected } = {}) {
  const seats = [{ name: "Ash" }, { name: "Gary" }];
  const { id } = await app.api("/v1/matches", { seats, ...fields });
  for (const [seat, file] of decks.entries()) {
    const text = readFileSync(`domain/src/games/${file}`, "utf8");
    await app.api(`/v1/matches/${id}/actions`, {
      actions: [{ type: "register_deck", seat, deck: text }],
    });
  }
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

/** A Pokémon match after set-up, with Ash's first draw owed. */
export async function setUpPokemon(app, test, options) {
  const decks = ["pokemon/demo/dp-kiln.txt", "pokemon/demo/dp-tidepool.txt"];
  const match = await keepScore(app, test, { ruleset: "pokemon-dp" }, { decks, ...options });
  const { page } = match;
  await play(
    page,
    ["Shuffle and draw seven"],
    ["Shuffle and draw seven"],
    ["Place Pokémon"],
    ["Place Pokémon"],
  );
  await tap(page, "Call the coin flip");
  for (const heads of await page.getByRole("button", { name: "Heads" }).all()) await heads.click();
  await saved(page);
  await play(page, ["Turn Pokémon up", "Cindrel"], ["Turn Pokémon up", "Drizzlet"]);
  return match;
}

// What the replay shows of real battle logs, with the real card data.

import assert from "node:assert/strict";
import { test } from "node:test";
import { ADMIN, setUp } from "./harness.js";

const corpus = process.env.MATCHBOOK_CORPUS;
const skip = !corpus && "needs MATCHBOOK_CORPUS";
const app = corpus && setUp();

/** Imports a log, and gives each Pokémon in play at the start of each turn. */
async function imported(log) {
  const id = app.cli("import", "log", `${corpus}/pokemon/live-logs/${log}.txt`).slice(0, 36);
  const events = await app.all(`/v1/matches/${id}/events`);
  const pokemon = [];
  for (const { seq } of events.filter(({ type }) => type === "turn_began")) {
    const { sides } = (await app.api(`/v1/matches/${id}?at=${seq}`)).table;
    const inPlay = sides.flatMap(({ active, bench }) => [active ?? [], bench].flat());
    pokemon.push(...inPlay.map((one) => ({ ...one, seq })));
  }
  return { id, events, pokemon };
}

test("a Pokémon has one Tool, that Tool's HP, and no mix of printings", { skip }, async (t) => {
  app.cli("import", "cards", `${corpus}/pokemon/cards`);
  for (const log of ["en-006", "en-010"]) {
    const { pokemon } = await imported(log);
    assert.equal(Math.max(...pokemon.map(({ tools }) => tools.length)), 1, log);
  }
  const copied = await imported("en-001");
  assert.ok(copied.events.every(({ text }) => !text.includes("where the cards give")));
  assert.ok(copied.pokemon.every(({ hp, hp_range: range }) => hp || range));

  const { id, pokemon } = await imported("en-015");
  const { seq } = pokemon.find(({ name, tools }) => name === "Scream Tail" && tools.length > 0);
  const page = await app.open(t, `/matches/${id}?at=${seq}`, { token: ADMIN });
  await page.getByText("40 / 140 HP").waitFor();
  assert.doesNotMatch(await page.locator(".table").textContent(), /Supportive Singing/);
});

// What the replay shows of real battle logs, with the real card data.

import assert from "node:assert/strict";
import { test } from "node:test";
import { ADMIN, setUp } from "./harness.js";

const corpus = process.env.MATCHBOOK_CORPUS;
const skip = !corpus && "needs MATCHBOOK_CORPUS";
const app = corpus && setUp();

/** A match's events, and each Pokémon in play at the start of each turn. */
async function replayed(id) {
  const events = await app.all(`/v1/matches/${id}/events`);
  const pokemon = [];
  for (const { seq } of events.filter(({ type }) => type === "turn_began")) {
    const { sides } = (await app.api(`/v1/matches/${id}?at=${seq}`)).table;
    const inPlay = sides.flatMap(({ active, bench }) => [active ?? [], bench].flat());
    pokemon.push(...inPlay.map((one) => ({ ...one, seq })));
  }
  return { events, pokemon };
}

test("a Pokémon has one Tool, that Tool's HP, and no mix of printings", { skip }, async (t) => {
  app.cli("import", "cards", `${corpus}/pokemon/cards`);
  const [bolt, dog, zoroark, id] = ["en-006", "en-010", "en-001", "en-015"].map((log) =>
    app.cli("import", "log", `${corpus}/pokemon/live-logs/${log}.txt`).slice(0, 36),
  );
  for (const match of [bolt, dog]) {
    const { pokemon } = await replayed(match);
    assert.equal(Math.max(...pokemon.map(({ tools }) => tools.length)), 1);
  }
  const copied = await replayed(zoroark);
  assert.ok(copied.events.every(({ text }) => !text.includes("where the cards give")));
  assert.ok(copied.pokemon.every(({ hp, hp_range: range }) => hp || range));

  const { pokemon } = await replayed(id);
  const { seq } = pokemon.find(({ name, tools }) => name === "Scream Tail" && tools.length > 0);
  const page = await app.open(t, `/matches/${id}?at=${seq}`, { token: ADMIN });
  await page.getByText("40 / 140 HP").waitFor();
  assert.doesNotMatch(await page.locator(".table").textContent(), /Supportive Singing/);
});

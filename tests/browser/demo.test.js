// What `serve --demo` shows a first visitor.

import assert from "node:assert/strict";
import { test } from "node:test";
import { inspect, setUp } from "./harness.js";

const app = setUp("--demo");

test("every demo match has a replay, with a line for each event", async (t) => {
  const page = await app.open(t, "/");
  await page.getByText("Star Wars TCG, 2005 ·").first().waitFor();
  await inspect(page, "home-demo");
  for (const { id } of await app.all("/v1/matches")) {
    const { seq } = await app.api(`/v1/matches/${id}`);
    await page.goto(`${app.url}/matches/${id}?at=${Math.ceil(seq / 2)}`);
    await page.locator(".table .seat").first().waitFor();
    assert.equal(await page.locator(".events [data-seq]").count(), seq);
  }
});

test("a flagged play, its dispute and its ruling stand out", async (t) => {
  const { items } = await app.api("/v1/calls?open=false");
  const flags = items.filter(({ type }) => type === "flag");
  const games = new Set((await app.all("/v1/rulesets")).map(({ game }) => game));
  assert.equal(flags.length, games.size, "the demo flags one play in each game");
  for (const { match, seq } of flags) {
    const page = await app.open(t, `/matches/${match}?at=${seq}`);
    await page.locator(".events .broken del").first().waitFor();
    const titles = await page.locator(".events .judged .badge").allTextContents();
    assert.deepEqual(titles, ["Dispute", "Ruling"]);
  }
});

test("passes are folded away until they are asked for or stepped onto", async (t) => {
  const calls = (await app.api("/v1/calls?open=false")).items;
  const { id } = (await app.all("/v1/matches")).find(
    ({ id, game }) => game === "star-wars" && calls.some(({ match }) => match === id),
  );
  const passes = (await app.all(`/v1/matches/${id}/events`)).filter(
    ({ type }) => type === "passed",
  );
  const page = await app.open(t, `/matches/${id}?at=${passes[0].seq}`);
  const [first, second] = passes.map(({ seq }) => page.locator(`.events [data-seq="${seq}"]`));
  await first.waitFor();
  assert.equal(await second.isVisible(), false);
  await page.getByLabel("Show passes").check();
  await second.waitFor();
});

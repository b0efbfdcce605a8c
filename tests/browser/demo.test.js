// What `serve --demo` shows a first visitor.

import assert from "node:assert/strict";
import { test } from "node:test";
import { ADMIN, inspect, setUp } from "./harness.js";

const app = setUp("--demo");
/** The demo repeats a play against the rules. Not every game has such a play, but these do. */
const GAMES_WITH_A_DISPUTE = ["pokemon", "star-wars", "ss-anne"];

test("every demo match with moves has a replay, with a line for each event", async (t) => {
  const page = await app.open(t, "/");
  const matches = await app.all("/v1/matches");
  const { name } = await app.api(`/v1/rulesets/${matches[0].ruleset}`);
  await page.getByText(`${name} ·`).first().waitFor();
  await inspect(page, "home-demo");
  const read = await Promise.all(matches.map(({ id }) => app.api(`/v1/matches/${id}`)));
  // Of the many matches that are only a result, one is enough.
  const isShort = ({ seq }) => seq < 5;
  for (const { id, seq } of [read.find(isShort), ...read.filter((one) => !isShort(one))]) {
    await page.goto(`${app.url}/matches/${id}?at=${Math.ceil(seq / 2)}`);
    await page.locator(".table .seat").first().waitFor();
    assert.equal(await page.locator(".events [data-seq]").count(), seq);
  }
});

test("the home page leads to the league, and from there to a top cut", async (t) => {
  const page = await app.open(t, "/");
  await page.getByRole("link", { name: "Demo league" }).click();
  await page.getByRole("link", { name: "Wren A. #2" }).waitFor();
  await inspect(page, "league-demo");
  await page.getByRole("region", { name: "Masters table" }).getByRole("button").first().click();
  await page.getByRole("dialog").getByText("Not counted").waitFor();
  await inspect(page, "league-demo-sum");
  await page.getByRole("dialog").getByRole("link", { name: "Demo: League Cup" }).click();
  await page.getByRole("link", { name: "Bracket" }).click();
  await page.locator(".bracket .won").first().waitFor();
});

test("a dispute is waiting for a judge", async (t) => {
  const page = await app.open(t, "/judge", { token: ADMIN });
  await page.getByText("My opponent did that twice.").first().waitFor();
});

test("the admin is told how to get real cards, until there are some", async (t) => {
  const page = await app.open(t, "/", { token: ADMIN });
  const advice = page.getByText("matchbook import cards tcgdex");
  await advice.waitFor();
  await app.api("/v1/rulesets/pokemon-dp/cards", { cards: [{ id: "x-1", name: "Moth" }] });
  await page.reload();
  await page.getByRole("link", { name: "New match" }).waitFor();
  assert.equal(await advice.count(), 0);
});

test("a flagged play, its dispute and its ruling stand out", async (t) => {
  const { items } = await app.api("/v1/calls?open=false");
  const waiting = (await app.api("/v1/calls")).items.map(({ match }) => match);
  const flags = items.filter(({ type, match }) => type === "flag" && !waiting.includes(match));
  const games = [];
  for (const { match } of flags) games.push((await app.api(`/v1/matches/${match}`)).game);
  for (const game of GAMES_WITH_A_DISPUTE)
    assert.equal(games.filter((one) => one === game).length, 1, `one play is flagged in ${game}`);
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

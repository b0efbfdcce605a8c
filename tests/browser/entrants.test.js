import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { ADMIN, inspect, setUp, tap } from "./harness.js";

const app = setUp();
const DECK = readFileSync("domain/pokemon/src/demo/dp-kiln.txt", "utf8");
const shown = (page, text) => page.getByText(text).first().waitFor();

async function entrantsPage(t, ...people) {
  const { id } = await app.api("/v1/tournaments", { name: "League", ruleset: "pokemon-dp" });
  const actions = people.map((person) => ({ type: "register", ...person }));
  await app.api(`/v1/tournaments/${id}/actions`, { actions });
  const options = { token: ADMIN, expected: /409|422/ };
  return { id, page: await app.open(t, `/tournaments/${id}/organise?view=entrants`, options) };
}

test("an entrant is corrected, and a mistyped id is refused", async (t) => {
  const gary = { name: "Gary Elm", external_id: "22" };
  const { id, page } = await entrantsPage(t, { name: "Kti Oak", birth_year: 1918 }, gary);
  await tap(page, "Edit: Kti Oak");
  const sheet = page.getByRole("dialog");
  await sheet.getByLabel("Name").fill("Kit Oak");
  await sheet.getByLabel("Birth year").fill(String(new Date().getFullYear() - 8));
  await sheet.getByLabel("Player ID").fill("22");
  await tap(page, "Save");
  await shown(page, "belongs to someone of another name");
  await inspect(page, "organise-correction");
  await sheet.getByLabel("Player ID").fill("23");
  await tap(page, "Save");
  await page.getByRole("link", { name: "Kit Oak" }).waitFor();
  const kit = await app.api(`/v1/tournaments/${id}/entrants/1`);
  assert.deepEqual([kit.division, kit.external_id], ["junior", "23"]);
});

test("every problem of a deck list is shown, whether it is taken or not", async (t) => {
  const { page } = await entrantsPage(t, { name: "Ash" });
  const register = async (list) => {
    await page.getByLabel("Deck list").fill(list);
    await tap(page, "Register the deck");
  };
  const problems = (name) => page.getByRole("dialog", { name }).getByRole("listitem");
  await tap(page, "Deck: Ash");
  await register("5 Cindrel\n5 Pyrelord\n40 Fire Energy");
  await problems("Ash").nth(2).waitFor();
  await inspect(page, "organise-deck-problems");
  await register(DECK.replace("Cindrel demo-1", "Cindrle"));
  await problems("Registered, with problems").filter({ hasText: "Cindrle" }).waitFor();
});

test("a player's page counts a double loss, and filters by the reader's day", async (t) => {
  const seats = [{ name: "Dawn" }, { name: "Paul" }];
  const opened_at = "2026-03-06T19:30:00-08:00";
  const match = await app.api("/v1/matches", { ruleset: "pokemon-dp", seats, opened_at });
  const actions = [{ type: "report_result", outcome: "double_loss" }];
  await app.api(`/v1/matches/${match.id}/actions`, { actions });
  const path = `/players/${match.seats[0].player}?from=2026-03-06&to=2026-03-06`;
  const page = await app.open(t, path, { timezoneId: "America/Los_Angeles" });
  const rivals = page.getByRole("region", { name: "Rivals" });
  assert.equal(await rivals.getByRole("link").last().textContent(), "0–1–0");
  assert.equal(await page.locator(`a[href="/matches/${match.id}"]`).count(), 1);
});

test("a theme deck fills in the list and its name", async (t) => {
  await app.api("/v1/rulesets/pokemon-dp/decks", { decks: [{ name: "Kiln", list: DECK }] });
  const { id, page } = await entrantsPage(t, { name: "Ash" });
  await tap(page, "Deck: Ash");
  await page.getByLabel("Theme deck").selectOption("Kiln");
  await tap(page, "Register the deck");
  await page.getByRole("dialog").waitFor({ state: "detached" });
  const ash = await app.api(`/v1/tournaments/${id}/entrants/1`);
  assert.deepEqual([ash.deck_name, ash.decks[0].text], ["Kiln", DECK]);
});

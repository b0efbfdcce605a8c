// A game that the pages have never heard of. The real server plays Pokémon, but its list of
// rulesets reaches the page with another game's name, for which there is no picture.

import assert from "node:assert/strict";
import { test } from "node:test";
import { ADMIN, inspect, setUp, tap } from "./harness.js";
import { DECLARED, declareDraw, play, saved, setUpPokemon } from "./scoring.js";

const app = setUp();

async function renameGames(route) {
  const list = await (await route.fetch()).json();
  for (const ruleset of list.items) ruleset.game = "newcomer";
  await route.fulfill({ json: list });
}

test("a game with no picture is scored, judged and replayed", async (t) => {
  const { page, path } = await setUpPokemon(app, t, { match: DECLARED });
  const address = app.url + path.replace("/v1", "");
  const gary = page.locator(".table .half", { hasText: "Gary" });
  const showsHand = (count) => gary.getByText(new RegExp(`^HandCount${count}`)).waitFor();
  await page.route("**/v1/rulesets?*", renameGames);
  await page.reload();
  await saved(page);
  await play(page, ["Draw"], ["Pass"], ["Draw"]);
  await showsHand(7);
  const { seq } = await app.api(path);
  await tap(page, "Field Kit");
  await declareDraw(page, "Gary", 2);
  await play(page, ["Record"]);
  await showsHand(8);
  await inspect(page, "score-no-picture");
  for (const name of ["More", "Resync", "Add to Sides"]) await tap(page, name);
  await page.getByLabel("Player", { exact: true }).selectOption({ label: "Gary" });
  await page.getByLabel("Hand", { exact: true }).fill("5");
  await tap(page, "Record");
  await showsHand(5);

  await page.goto(`${address}/judge#token=${ADMIN}`);
  await tap(page, "Give a ruling");
  await page.getByLabel("Reason").fill("A draw was missed.");
  await tap(page, "Add to Repairs");
  await page.getByLabel("Repairs 1").selectOption("Draw");
  await page.getByLabel("Player", { exact: true }).selectOption({ label: "Gary" });
  await page.getByLabel("Count").fill("1");
  await tap(page, "Preview");
  await page.getByRole("dialog", { name: "Preview" }).waitFor();
  await tap(page, "Give the ruling");
  await page.locator("dialog").first().waitFor({ state: "detached" });
  assert.equal((await app.api(path)).table.sides[1].hand.count, 6);

  await page.goto(`${address}?at=${seq}`);
  await showsHand(7);
});

// From the home page through the matchups to a cell's matches, and the search's own filters.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { ADMIN, HTML_NAME, inspect, saveBy, setUp, showsHtmlAsText, tap } from "./harness.js";

const app = setUp();
const LOG = readFileSync("domain/pokemon/src/live_log/tests/sample.txt", "utf8");

test("a cell of the matchups leads to its matches, which a card narrows", async (t) => {
  const rule = (name, card) => ({ name, needs: [{ any: [card] }] });
  const rules = [rule("Briar", "Bramblet"), rule(HTML_NAME, "Zappup")];
  const saved = await fetch(`${app.url}/v1/rulesets/pokemon-standard/archetypes`, {
    method: "PUT",
    headers: { Authorization: `Bearer ${ADMIN}` },
    body: JSON.stringify({ archetypes: { rules } }),
  });
  assert.equal(saved.status, 204);
  const { id } = await app.api("/v1/players", { name: "Moss" });
  const players = encodeURIComponent(JSON.stringify({ Moss: { player: id, deck_name: "Thorns" } }));
  await app.api(`/v1/imports/live-log?players=${players}`, LOG);
  await app.api("/v1/imports/live-log", LOG.replaceAll("Camp Cook", "Odd Cook"));
  // Matches are indexed in the background.
  const counted = async () => (await app.api("/v1/matchups?ruleset=pokemon-standard")).items[0];
  for (let tries = 0; (await counted())?.matches !== 2; tries++)
    assert.ok(tries < 2000, "the matchups do not count both matches");

  const page = await app.open(t, "/");
  await page.getByRole("link", { name: "Matchups" }).click();
  const cell = page.getByTitle(/^Briar against .*100% · 2–0–0.*small sample/);
  await showsHtmlAsText(page);
  await inspect(page, "matchups");
  assert.match(await saveBy(page, "Download CSV"), /Briar,.*,2,2,0,0,100/);
  await tap(page, "Going second");
  assert.equal(await cell.count(), 0);
  await tap(page, "Going first");
  await cell.click();

  const found = page.locator(".items > li");
  await found.nth(1).waitFor();
  await page.getByText(`Thorns (Briar) v ${HTML_NAME}`).waitFor();
  await page.getByLabel("Card played").fill("odd cook");
  await page.keyboard.press("Enter");
  await found.nth(1).waitFor({ state: "detached" });
  await page.reload();
  await found.waitFor();
  assert.equal(await page.getByLabel("Card played").inputValue(), "odd cook");
  await inspect(page, "search");

  await page.goto(`${app.url}/players/${id}`);
  await page.getByRole("link", { name: "All their matchups" }).click();
  await page.getByRole("link", { name: "Briar", exact: true }).first().click();
  const row = await page.getByRole("row", { name: "Bramblet" }).innerText();
  assert.equal(row.replace(/\s+/g, " "), "Bramblet 100% 2 2.0 100%* 2–0–0 –");
  await inspect(page, "archetype");
});

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { ADMIN, HTML_NAME, inspect, saveBy, setUp, showsHtmlAsText, tap } from "./harness.js";

const app = setUp();
const corpus = process.env.MATCHBOOK_CORPUS;

test("an empty server says what to do first", async (t) => {
  const page = await app.open(t, "/");
  await page.getByText("sign in to record the first").waitFor();
  assert.equal(await page.getByLabel("Battle log").count(), 0);
  await inspect(page, "home-empty");
});

test("a player is found, and their history filtered and exported", async (t) => {
  const add = async (name) => (await app.api("/v1/players", { name })).id;
  const [ash, gary, zoe] = [await add(HTML_NAME), await add("Gary Oak"), await add("Zoé Maple")];
  const results = [
    [gary, 0],
    [gary, 1],
    [zoe, 0],
    [gary, 0],
  ];
  for (const [day, [opponent, winner]] of results.entries()) {
    const { id } = await app.api("/v1/matches", {
      ruleset: "pokemon-dp",
      opened_at: `2024-03-0${day + 1}T12:00:00Z`,
      seats: [{ player: ash, deck_name: "Embers" }, { player: opponent }],
    });
    await app.api(`/v1/matches/${id}/actions`, { actions: [{ type: "report_result", winner }] });
  }
  while ((await app.api(`/v1/players/${ash}/ratings`)).items[0]?.matches !== results.length)
    await new Promise((resume) => setTimeout(resume, 100));

  const page = await app.open(t, "/", { token: ADMIN });
  const section = (name) => page.locator("section", { has: page.getByRole("heading", { name }) });
  await page.getByLabel("Name").fill("zoe");
  await section("Find a player").getByRole("link", { name: "Zoé Maple" }).waitFor();
  await showsHtmlAsText(page);
  await inspect(page, "home");

  await section("Leaderboard").getByRole("link", { name: HTML_NAME }).click();
  await section("Rivals").waitFor();
  await showsHtmlAsText(page);
  assert.equal(await section("Matches").getByRole("listitem").count(), 4);
  const line = await page.locator(".chart polyline").getAttribute("points");
  assert.equal(new Set(line.split(" ")).size, 1 + results.length);
  await inspect(page, "player");

  await section("Rivals").getByRole("link", { name: "2–1–0" }).click();
  await page.waitForURL(/opponent=/);
  await page.getByLabel("Outcome").selectOption("Loss");
  await section("statistics").getByText("0–1–0").first().waitFor();
  await section("Matches").getByRole("listitem").nth(1).waitFor({ state: "detached" });
  const [, ...rows] = (await saveBy(page, "Export CSV")).trim().split("\n");
  assert.equal(rows.length, 1);
  assert.match(rows[0], /^2024-03-02.*Gary Oak,loss/);
});

test("text that is no battle log is refused, and kept in the box", async (t) => {
  const page = await app.open(t, "/", { token: ADMIN, expected: /4\d\d/ });
  await page.getByLabel("Battle log").fill("4 Fire Energy");
  await tap(page, "Import");
  await page.getByRole("alert").waitFor();
  assert.equal(await page.getByLabel("Battle log").inputValue(), "4 Fire Energy");
});

test("several logs are imported with their date, player and deck, each with a result", async (t) => {
  const { id } = await app.api("/v1/players", { name: "Misty Cape" });
  const sample = readFileSync("domain/pokemon/src/live_log/tests/sample.txt", "utf8");
  const texts = [sample, sample, sample.replaceAll("Mossy_9", "Fern"), "Dear diary"];
  const files = texts.map((text, index) => ({
    name: `${index}.txt`,
    mimeType: "text/plain",
    buffer: Buffer.from(text),
  }));
  const page = await app.open(t, "/", { token: ADMIN, expected: /422/ });
  await page.getByLabel("Log files").setInputFiles(files);
  await page.getByText("Date, players and decks").click();
  await page.getByLabel("Date of play").fill("2024-05-01");
  await page.getByLabel("Handle in the logs").fill("moss");
  await page.getByLabel("Search for its player").fill("Misty");
  await page.getByLabel("Player", { exact: true }).waitFor();
  await page.getByLabel("Deck", { exact: true }).fill("Kiln");
  await tap(page, "Import");
  await page.getByText("2 imported, 1 already there, 1 refused.").waitFor();
  await page.getByRole("listitem").filter({ hasText: "3.txt" }).getByText("Refused").waitFor();
  await inspect(page, "home-imported-logs");

  const { items } = await app.api(`/v1/players/${id}/matches`);
  assert.deepEqual(
    items.map((match) => match.opened_at.slice(0, 10)),
    ["2024-05-01", "2024-05-01"],
  );
  const stats = await app.api(`/v1/players/${id}/stats`);
  assert.equal(stats.items[0].by_deck[0].name, "Kiln");
});

test(
  "a pasted battle log opens its replay",
  { skip: !corpus && "needs MATCHBOOK_CORPUS" },
  async (t) => {
    const page = await app.open(t, "/", { token: ADMIN });
    await page
      .getByLabel("Battle log")
      .fill(readFileSync(`${corpus}/pokemon/live-logs/en-005.txt`, "utf8"));
    await tap(page, "Import");
    await page.getByRole("heading", { name: "Events" }).waitFor();
  },
);

import assert from "node:assert/strict";
import { test } from "node:test";
import { ADMIN, HTML_NAME, PHONE, inspect, setUp, showsHtmlAsText, tap } from "./harness.js";

const app = setUp();
const closed = (page) => page.locator("dialog").first().waitFor({ state: "detached" });
const previewed = (page) => page.getByRole("dialog", { name: "Preview" }).waitFor();

/** A match in which Gary has just played a second Supporter, and drawn two cards with it. */
async function secondSupporter() {
  const seats = [{ name: HTML_NAME }, { name: "Gary" }];
  const { id } = await app.api("/v1/matches", { ruleset: "pokemon-dp", seats });
  const path = `/v1/matches/${id}`;
  const effects = [{ type: "draw", seat: 1, count: 2 }];
  const actions = [
    { type: "draw_hand", seat: 0 },
    { type: "draw_hand", seat: 1 },
    { type: "place", seat: 0, active: "Cindrel" },
    { type: "place", seat: 1, active: "Drizzlet" },
    { type: "toss", seat: 0, call: "heads", result: "heads" },
    { type: "reveal" },
    { type: "draw", seat: 0 },
    { type: "pass", seat: 0 },
    { type: "draw", seat: 1 },
    { type: "play_trainer", seat: 1, card: "Ranger's Advice" },
    { type: "play_trainer", seat: 1, card: "Camp Cook", effects },
  ];
  await app.api(`${path}/actions`, { actions, on_violation: "flag" });
  const tokenOf = async (grant) => (await app.api("/v1/tokens", { match: id, ...grant })).token;
  return { id, path, tokenOf };
}

test("a dispute is opened, ruled on after a preview, appealed and reviewed", async (t) => {
  const { id, path, tokenOf } = await secondSupporter();
  const token = await tokenOf({ role: "seat", seat: 0 });
  const player = await app.open(t, `/matches/${id}/judge`, { token, viewport: PHONE });
  await tap(player, "Open a dispute");
  await player.getByLabel("What is the question?").fill("A <b>second</b> Supporter?");
  await tap(player, "Open the dispute");
  await player.getByText("Waiting for a judge").waitFor();
  await closed(player);
  await inspect(player, "judge-as-player");

  const judge = await app.open(t, "/judge", { token: await tokenOf({ role: "judge" }) });
  await showsHtmlAsText(judge);
  await inspect(judge, "calls");
  await judge.getByRole("listitem").filter({ hasText: "Dispute" }).getByRole("link").click();
  await judge.getByText("One Supporter is played in a turn.").first().waitFor();
  const hand = judge.getByRole("region", { name: "Hand sizes" }).getByRole("row").last();
  assert.deepEqual(await hand.getByRole("cell").allTextContents(), ["Gary", "6", "7", "7"]);
  await showsHtmlAsText(judge);
  await inspect(judge, "judge-evidence");

  await tap(judge, "Rule on it");
  await judge.getByLabel("Reason").fill("The play is taken back.");
  await judge.getByLabel("Rewind").selectOption("Before the disputed play");
  await tap(judge, "Add to Repairs");
  await judge.getByLabel("Repairs 1").selectOption({ label: "Shuffle" });
  await judge.getByLabel("Player", { exact: true }).selectOption({ label: "Gary" });
  await judge.getByLabel("Penalty for Gary").selectOption("Double prize");
  await judge.getByLabel("Extra minutes").fill("4");
  await inspect(judge, "judge-ruling");
  const { seq } = await app.api(path);
  await tap(judge, "Preview");
  await previewed(judge);
  const preview = judge.getByRole("dialog", { name: "Preview" });
  const change = preview.getByRole("row", { name: "Gary: hand count" }).getByRole("cell");
  assert.deepEqual(await change.allTextContents(), ["Gary: hand count", "7", "6"]);
  await preview.getByText("The table, before and after").click();
  await inspect(judge, "judge-preview");
  assert.equal((await app.api(path)).seq, seq, "a preview stores nothing");

  await tap(judge, "Give the ruling");
  await judge.getByText("Nothing is open.").waitFor();
  const ruled = await app.api(path);
  assert.equal(ruled.table.sides[1].hand.count, 6);
  assert.equal(ruled.table.sides[0].prizes_needed, 4);
  assert.equal(ruled.extension_minutes, 4);

  await tap(player, "Catch up");
  await tap(player, "Appeal");
  await tap(player, "Record the appeal");
  await player.getByText("Appealed", { exact: true }).waitFor();
  assert.equal(await player.getByText("The play is taken back.").count(), 0);

  await tap(judge, "Catch up");
  await tap(judge, "Review");
  await judge.getByLabel("Reason").fill("The ruling follows the guidelines.");
  await tap(judge, "Preview");
  await previewed(judge);
  await tap(judge, "Record the review");
  await closed(judge);
  await judge.getByText("Upheld", { exact: true }).waitFor();
  await inspect(judge, "judge-settled");
  assert.deepEqual((await app.api(`/v1/calls?match=${id}`)).items, []);
});

test("a flag that was a typing error is struck, and a stale preview is refused", async (t) => {
  const { id, path, tokenOf } = await secondSupporter();
  const token = await tokenOf({ role: "judge" });
  const page = await app.open(t, `/matches/${id}/judge`, { token, expected: /409/ });
  for (const name of ["Look into it", "It was a typing error", "Preview"]) await tap(page, name);
  await previewed(page);
  await app.api(`${path}/actions`, { actions: [{ type: "pass", seat: 1 }] });
  await tap(page, "Strike the entry");
  await page.getByRole("alert").waitFor();
  assert.equal((await app.api(`${path}/audit`)).violations.length, 1);

  for (const name of ["Close", "Preview"]) await tap(page, name);
  await previewed(page);
  await tap(page, "Strike the entry");
  await page.getByText("None were found.").waitFor();
  assert.equal((await app.api(path)).table.sides[1].hand.count, 6);
});

for (const ruleset of ["star-wars-2002", "ss-anne"]) {
  test(`a ruling takes back the winning play of ${ruleset}`, async (t) => {
    const id = app.simulate(ruleset);
    const page = await app.open(t, `/matches/${id}/judge`, { token: ADMIN });
    for (const name of ["Open a dispute", "Open the dispute"]) await tap(page, name);
    await closed(page);
    await inspect(page, `judge-${ruleset}`);
    await tap(page, "Rule on it");
    await page.getByLabel("Reason").fill("It was out of turn.");
    await page.getByLabel("Rewind").selectOption("Before the disputed play");
    await tap(page, "Preview");
    await previewed(page);
    await tap(page, "Give the ruling");
    await page.getByText("Nothing is open.").waitFor();
    assert.equal((await app.api(`/v1/matches/${id}`)).status, "open");
  });
}

test("the judges' pages say what a visitor lacks", async (t) => {
  const { id } = await secondSupporter();
  for (const path of ["/judge", `/matches/${id}/judge`])
    await (await app.open(t, path)).getByText("This page is for").waitFor();
});

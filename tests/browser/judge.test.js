import assert from "node:assert/strict";
import { test } from "node:test";
import { ADMIN, HTML_NAME, PHONE, inspect, setUp, showsHtmlAsText, tap } from "./harness.js";
import { SET_UP } from "./scoring.js";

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
    ...SET_UP,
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
  const evidence = await judge.locator("main").textContent();
  assert.doesNotMatch(evidence, /game's first turn|discard known|of 1 flips/);
  await showsHtmlAsText(judge);
  await inspect(judge, "judge-evidence");

  await tap(judge, "Rule on it");
  await judge.getByLabel("Reason").fill("The play is taken back.");
  await judge.getByLabel("Rewind", { exact: true }).selectOption("Before the disputed play");
  await tap(judge, "Add to Repairs");
  await judge.getByLabel("Repairs 1").selectOption({ label: "Shuffle" });
  await judge.getByLabel("Player", { exact: true }).selectOption({ label: "Gary" });
  await tap(judge, "Use the suggestion");
  await judge.getByLabel("Extra minutes").fill("4");
  await inspect(judge, "judge-ruling");
  const { seq } = await app.api(path);
  await tap(judge, "Preview");
  await previewed(judge);
  const preview = judge.getByRole("dialog", { name: "Preview" });
  const change = preview.getByRole("row", { name: "Gary: cards in hand" }).getByRole("cell");
  assert.deepEqual(await change.allTextContents(), ["Gary: cards in hand", "7", "6"]);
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
  assert.equal(await judge.getByLabel("The ruling is").inputValue(), "");
  await judge.getByLabel("The ruling is").selectOption("Upheld");
  await inspect(judge, "judge-review");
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

/** The first event of the play that names this card, as it now stands. */
async function playOf(path, card) {
  const events = await app.all(`${path}/events`);
  return events.findLast(({ text, undone }) => !undone && text.includes(card)).action_seq;
}

/** Previews the open form, and confirms it. */
async function confirm(page, name) {
  await tap(page, "Preview");
  await previewed(page);
  await tap(page, name);
  await page.waitForFunction(() => !document.querySelector("dialog"));
}

test("Give a ruling settles the dispute on screen, unless it is about another matter", async (t) => {
  const { id, path } = await secondSupporter();
  const dispute = await app.api(`${path}/disputes`, { from: await playOf(path, "Camp Cook") });
  const page = await app.open(t, `/matches/${id}/judge`, { token: ADMIN });
  await tap(page, "Give a ruling");
  await page.getByLabel("It settles").selectOption("Another matter");
  await page.getByLabel("Reason").fill("Ash was late.");
  await confirm(page, "Give the ruling");
  await page.getByRole("heading", { name: "Rulings" }).waitFor();

  await tap(page, "Give a ruling");
  await page.getByLabel("Reason").fill("The cards stay.");
  await confirm(page, "Give the ruling");
  await page.getByText("Nothing is open.").waitFor();
  const { rulings } = await app.api(`${path}/audit`);
  assert.deepEqual(
    rulings.map((ruling) => ruling.dispute),
    [null, dispute.id],
  );
  await tap(page, "Give a ruling");
  await page.getByLabel("Reason").waitFor();
  assert.equal(await page.getByLabel("It settles").count(), 0);
});

test("striking a disputed range drops all its plays, and closes the dispute", async (t) => {
  const { id, path, tokenOf } = await secondSupporter();
  const [from, { seq: to }] = [await playOf(path, "Ranger's Advice"), await app.api(path)];
  await app.api(`${path}/disputes`, { from, to });
  const page = await app.open(t, `/matches/${id}/judge`, { token: ADMIN });
  await tap(page, "It was a typing error");
  await confirm(page, "Strike the entries");
  await page.getByText("Nothing is open.").waitFor();
  await page.getByRole("heading", { name: "Settled disputes" }).waitFor();
  assert.equal(await page.getByRole("button", { name: "Rule on it" }).count(), 0);
  await inspect(page, "judge-struck");
  assert.deepEqual((await app.api(path)).table, (await app.api(`${path}?at=${from - 1}`)).table);

  const token = await tokenOf({ role: "seat", seat: 0 });
  const player = await app.open(t, `/matches/${id}/judge`, { token });
  await player.getByText("Closed: its plays were taken back").waitFor();
  assert.equal(await player.getByRole("button", { name: "Correct a play" }).count(), 0);
});

test("a disputed play is replaced by the one that was made", async (t) => {
  const { id, path } = await secondSupporter();
  await app.api(`${path}/disputes`, { from: await playOf(path, "Camp Cook") });
  const page = await app.open(t, `/matches/${id}/judge`, { token: ADMIN });
  await tap(page, "Something else was played");
  await page.getByRole("dialog", { name: "What was played?" }).waitFor();
  await inspect(page, "judge-replace-choices");
  await tap(page, "Pass");
  await page.getByRole("dialog", { name: "Correction" }).waitFor();
  await tap(page, "Add another play");
  await tap(page, "Something else");
  await tap(page, "Draw");
  await page.getByLabel("Player", { exact: true }).selectOption("0");
  await tap(page, "Record");
  await page.getByRole("dialog", { name: "What was played?" }).waitFor({ state: "detached" });
  await inspect(page, "judge-replace");
  await confirm(page, "Correct the record");
  await page.getByText("None were found.").waitFor();
  const { table } = await app.api(path);
  assert.deepEqual([table.current, table.sides.map((side) => side.hand.count)], [0, [8, 6]]);
  assert.deepEqual((await app.api(`/v1/calls?match=${id}`)).items, []);
});

test("a scorer inserts a missed play before any past one", async (t) => {
  const { id, path, tokenOf } = await secondSupporter();
  const token = await tokenOf({ role: "scorer" });
  const page = await app.open(t, `/matches/${id}/judge`, { token, viewport: PHONE });
  await tap(page, "Correct a play");
  await page.getByLabel("The play").selectOption(String(await playOf(path, "Ranger's Advice")));
  await inspect(page, "judge-correct");
  await tap(page, "A play before it is missing");
  await page.getByRole("dialog", { name: "What was played?" }).waitFor();
  await page.getByRole("dialog").getByRole("searchbox").fill("Fluffin");
  await tap(page, "Fluffin");
  await page.getByRole("dialog", { name: "Correction" }).waitFor();
  await confirm(page, "Correct the record");
  assert.ok((await playOf(path, "Fluffin")) < (await playOf(path, "Ranger's Advice")));
  assert.equal((await app.api(path)).table.sides[1].bench[0].name, "Fluffin");
});

test("a preview says when the result changes, and for whom", async (t) => {
  const { id, path } = await secondSupporter();
  await app.api(`${path}/actions`, { actions: [{ type: "concede", seat: 0 }] });
  const page = await app.open(t, `/matches/${id}/judge`, { token: ADMIN });
  const preview = page.getByRole("dialog", { name: "Preview" });
  for (const name of ["Correct a play", "It was a typing error", "Preview"]) await tap(page, name);
  await preview.getByText("The result is taken back, and the match is open again.").waitFor();
  const games = preview.getByRole("row", { name: "Gary: games won" }).getByRole("cell");
  assert.deepEqual(await games.allTextContents(), ["Gary: games won", "1", "0"]);
  const result = preview.getByRole("row", { name: "Result" }).getByRole("cell");
  assert.deepEqual(await result.allTextContents(), ["Result", "Gary won", "In play"]);
  await inspect(page, "judge-preview-result");
  await tap(page, "Strike the entry");
  await page.getByRole("heading", { name: "Corrections" }).waitFor();

  await tap(page, "Give a ruling");
  await page.getByLabel("Reason").fill("The cards are marked.");
  await page.getByLabel("Infraction by Gary").selectOption("Deck legality");
  await page.getByLabel("Severity for Gary").selectOption("Major");
  await page.getByText("The guidelines start at: Game Loss.").waitFor();
  await page.getByLabel("Penalty for Gary").selectOption("Game Loss");
  await tap(page, "Preview");
  await preview.getByText(`The match ends. ${HTML_NAME} wins`).waitFor();
  await tap(page, "Give the ruling");
  await page.waitForFunction(() => !document.querySelector("dialog"));

  await tap(page, "Overturn");
  await page.getByLabel("Reason").fill("The marks are wear.");
  await tap(page, "Preview");
  await previewed(page);
  assert.deepEqual(await result.allTextContents(), ["Result", `${HTML_NAME} won`, "In play"]);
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
    await page.getByLabel("Rewind", { exact: true }).selectOption("Before the disputed play");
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

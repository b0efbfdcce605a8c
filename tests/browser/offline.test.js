// The scorekeeper without a connection, and entries that must arrive once and in order.

import assert from "node:assert/strict";
import { test } from "node:test";
import { ADMIN, inspect, press, setUp, tap } from "./harness.js";
import { holdAnswers, keepScore, midGame, play, saved } from "./scoring.js";

const app = setUp();
const OFFLINE = { expected: /ERR_|409|422/ };

async function cutOff(page) {
  await page.context().setOffline(true);
  await page.getByText("Offline", { exact: true }).waitFor();
}

/** Spells each play by its taps. */
async function spell(page, ...plays) {
  for (const name of plays.flatMap((taps) => [...taps, "End of the play"]))
    await (typeof name === "string" ? tap(page, name) : press(name));
}

/** Waits until the service worker has all that a reload needs. */
const filesKept = (page) =>
  page.evaluate(async () => {
    const names = performance.getEntriesByType("resource").map(({ name }) => name);
    for (const name of [location.href, ...names.filter((one) => one.includes("/assets/"))])
      while (!(await caches.match(name))) await new Promise((wake) => setTimeout(wake, 50));
  });

const piece = (page, hasText) => page.locator("[data-piece]", { hasText });

/** The server stores the next entry, but its answer never comes back. */
const loseAnswer = (page) =>
  page.route(
    "**/actions?*",
    async (route) => {
      await route.fetch();
      await page.context().setOffline(true);
      await route.abort();
    },
    { times: 1 },
  );

test("a whole turn is entered without a connection, across a reload", async (t) => {
  const { page, path, side } = await midGame(app, t, OFFLINE);
  await filesKept(page);
  await cutOff(page);
  // Fluffin is not on the board that the page last saw, and still gets the Energy.
  await spell(page, ["Fluffin"], ["Fire Energy", "Fluffin"]);
  await page.reload();
  await spell(page, ["Trail Map", "Lightning Energy"], ["Field Kit", piece(page, "Zappup")]);
  await spell(page, ["Swap Meet", "Unseen, or no more", "Cindrel", piece(page, "Pipwit")]);
  await press(piece(page, "Voltound"));
  await tap(page, "Chain Spark");
  await inspect(page, "score-offline");
  await spell(page, ["Answers", "Heads", "Heads"], ["Draw", "Fluffin"], ["Pass"]);
  // A card after a draw is a play of its own, with or without End of the play between them.
  await page.getByText("Offline: 9 entries waiting").waitFor();
  await page.getByRole("listitem").getByText("Fire Energy, Fluffin").waitFor();

  await page.context().setOffline(false);
  await saved(page);
  const [ash, gary] = [await side(0), await side(1)];
  const bench = ash.bench.map(({ name, damage, energy }) => [name, damage, energy.length]);
  assert.deepEqual(bench, [
    ["Pipwit", 20, 0],
    ["Zappup", 10, 0],
    ["Fluffin", 0, 1],
  ]);
  assert.deepEqual([ash.hand.count, gary.hand.count, gary.active.damage], [7, 12, 120]);
  await page.getByRole("heading", { name: "Ash draws a card" }).waitFor();
  assert.deepEqual((await app.api(`${path}/audit`)).violations, []);
});

test("an unclear or illegal line is mended without losing those behind it", async (t) => {
  const { page, path, side } = await midGame(app, t, OFFLINE);
  await cutOff(page);
  await spell(page, ["Pipwit"], ["Fire Energy", "Pipwit"], ["Lightning Energy", "Zappup"]);
  await page.context().setOffline(false);
  await page.getByRole("heading", { name: "Not recorded: Fire Energy, Pipwit" }).waitFor();
  await inspect(page, "score-candidates");
  await tap(page, "Later");
  await spell(page, ["Pass"]);
  await tap(page, "See the refusal");
  await press(page.locator(".tray").getByRole("button", { name: "Bench 3" }));
  await page.getByText("One Energy is attached from the hand in a turn.").waitFor();
  await play(page, ["Record it anyway"]);
  const energy = (await side(0)).bench.map((one) => one.energy.length);
  assert.deepEqual(energy, [0, 1, 1]);
  assert.equal((await app.api(`${path}/audit`)).violations.length, 1);
  await page.getByRole("heading", { name: "Gary draws a card" }).waitFor();
});

test("a Star Wars attack is spelled with its dice", async (t) => {
  const sides = ["Dusk Fighter", "Dawn Runner"].map((card, seat) => ({
    seat,
    hand: 7,
    force: 4,
    in_play: [{ cards: [card] }],
  }));
  const actions = [{ type: "resync", turn: 1, arena: "space", sides }];
  const { page, path } = await keepScore(
    app,
    t,
    { ruleset: "star-wars-2002" },
    { actions, ...OFFLINE },
  );
  await cutOff(page);
  await spell(page, ["Attack", piece(page, "Dawn Runner"), "Answers", "6", "1", "2"]);
  await page.context().setOffline(false);
  await saved(page);
  const { data } = (await app.all(`${path}/events`)).find(({ type }) => type === "rolled");
  assert.deepEqual(data.dice, [6, 1, 2]);
});

test("entries wait for the answer to a question that they would skip", async (t) => {
  const { page, side } = await midGame(app, t, OFFLINE);
  const answers = await holdAnswers(page, { mayGiveUp: true });
  await tap(page, "Field Kit");
  await page.getByText("Offline: 1 entry waiting").waitFor();
  await spell(page, ["Pass"]);
  await answers.release();
  await page.getByText("Heal 20 damage from 1 of your Pokémon.").waitFor();
  await inspect(page, "question-held");
  await press(piece(page, "Zappup"));
  await page.getByRole("heading", { name: "Gary draws a card" }).waitFor();
  assert.equal((await side(0)).bench[1].damage, 10);
});

test("an entry whose answer was lost arrives once, by the same link or a new one", async (t) => {
  const { page, path, side } = await midGame(app, t, OFFLINE);
  await loseAnswer(page);
  await tap(page, "Fluffin");
  await page.getByText("Offline: 1 entry waiting").waitFor();
  await page.context().setOffline(false);
  await saved(page);

  await loseAnswer(page);
  await tap(page, "Cindrel");
  await page.getByText("Offline: 1 entry waiting").waitFor();
  await spell(page, ["Pass"]);
  const address = page.url();
  await page.goto("about:blank");
  await page.context().setOffline(false);
  const { token } = await app.api("/v1/tokens", { role: "scorer", match: path.split("/")[3] });
  await page.goto(`${address}#token=${token}`);
  await page.getByRole("heading", { name: "Gary draws a card" }).waitFor();
  const names = (await side(0)).bench.map(({ name }) => name);
  assert.deepEqual(names, ["Pipwit", "Zappup", "Fluffin", "Cindrel"]);
});

test("an answer that breaks off halfway is asked for again", async (t) => {
  const { page, side } = await midGame(app, t, OFFLINE);
  await play(page, ["Fluffin"]);
  // After an undo, the page reads the whole match again.
  const breakOff = (route) => route.fulfill({ body: '{"id": "' });
  await page.route("**/v1/matches/*?ahead=true", breakOff, { times: 1 });
  await play(page, ["Undo"], ["Cindrel"]);
  const names = (await side(0)).bench.map(({ name }) => name);
  assert.deepEqual(names, ["Pipwit", "Zappup", "Cindrel"]);
});

test("a queued Undo takes back only the play that it names", async (t) => {
  const { page, path, side } = await midGame(app, t, OFFLINE);
  await play(page, ["Fire Energy", "Pipwit, Bench 1"]);
  // The second Energy is refused, so its Undo has nothing left to take back.
  const answers = await holdAnswers(page);
  for (const name of ["Fire Energy", "Zappup, Bench 2", "Undo"]) await tap(page, name);
  await answers.release();
  await saved(page);
  assert.equal((await side(0)).bench[0].energy.length, 1);

  await play(page, ["Fluffin"]);
  await cutOff(page);
  for (const name of ["Undo", "Undo"]) await tap(page, name);
  await page.getByText("Offline: 2 entries waiting").waitFor();
  await app.api(`${path}/actions`, { actions: [{ type: "bench", seat: 0, card: "Cindrel" }] });
  await page.context().setOffline(false);
  await page.getByText("Someone else has changed the table").waitFor();
  await play(page, ["Still wanted"]);
  const bench = (await side(0)).bench.map(({ name, energy }) => [name, ...energy]);
  assert.deepEqual(bench, [["Pipwit"], ["Zappup"], ["Cindrel"]]);
});

test("plays are typed with completion, by keyboard alone and also offline", async (t) => {
  const { page, side } = await midGame(app, t, OFFLINE);
  await page.setViewportSize({ width: 1280, height: 860 });
  const line = page.getByRole("combobox", { name: "Type a play" });
  await line.pressSequentially("padd");
  await page.getByRole("option", { name: "Padded Vest" }).waitFor();
  await line.press("Tab");
  await page.getByRole("option", { name: "Pipwit" }).waitFor();
  await inspect(page, "score-typed");
  await line.press("End");
  await line.pressSequentially("pip\n");
  await saved(page);

  // A refused line comes back into the box.
  await line.pressSequentially("fire zapq\n");
  await page.getByRole("alert").waitFor();
  assert.equal(await line.getAttribute("aria-expanded"), "false");
  await line.press("Backspace");
  await line.press("Enter");
  await saved(page);

  await cutOff(page);
  await line.pressSequentially("fluf");
  await page.getByRole("option", { name: "Fluffin" }).waitFor();
  await line.pressSequentially("fin\n");
  await page.context().setOffline(false);
  await saved(page);
  const bench = (await side(0)).bench.map(({ name, energy }) => [name, energy.length]);
  assert.deepEqual(bench.slice(1), [
    ["Zappup", 1],
    ["Fluffin", 0],
  ]);
});

test("entries for a table that was paired again are refused once, and listed", async (t) => {
  const { id } = await app.api("/v1/tournaments", { name: "Cup", ruleset: "pokemon-dp" });
  const event = `/v1/tournaments/${id}`;
  const entries = ["Ash", "Gary", "Misty", "Brock"].map((name) => ({ type: "register", name }));
  await app.api(`${event}/actions`, { actions: [...entries, { type: "pair_round" }] });
  const [{ match }] = (await app.api(`${event}/rounds/1`)).pods[0].tables;
  const options = { token: ADMIN, ...OFFLINE };
  const page = await app.open(t, `/matches/${match}/score`, options);
  await saved(page);
  await cutOff(page);
  await spell(page, ["Answers", "Shuffle"], ["Answers", "Shuffle and draw seven"]);

  const desk = await app.open(t, `/tournaments/${id}/organise`, options);
  for (const name of ["Swap players", "Swap"]) await tap(desk, name);
  await desk.locator("dialog").waitFor({ state: "detached" });
  let posts = 0;
  page.on("request", (request) => (posts += Number(request.method() === "POST")));
  await page.context().setOffline(false);
  await page.getByRole("alert").getByText("This table was broken up.").waitFor();
  assert.equal(await page.getByRole("alert").getByRole("listitem").count(), 2);
  await page.getByText("Void", { exact: true }).waitFor();
  await inspect(page, "score-void");
  await tap(page, "Discard them");
  assert.equal(await page.getByRole("alert").count(), 0);
  assert.equal(posts, 1);
  await page.getByRole("link", { name: "Find the new table" }).click();
  await page.getByText("2 of 2 tables playing").waitFor();
});

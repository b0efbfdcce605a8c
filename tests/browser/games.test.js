// Star Wars and S.S. Anne on the scorekeeper's page.

import assert from "node:assert/strict";
import { test } from "node:test";
import { cellOf, stroke, swipe } from "./dice.js";
import { PHONE, inspect, press, setUp, tap } from "./harness.js";
import { actionsOf, enterAll, inBulk } from "./onlooker.js";
import { keepScore, saved } from "./scoring.js";

const app = setUp();
const { MATCHBOOK_CORPUS: corpus, MATCHBOOK_FULL: isFull } = process.env;
const NAMES = ["Ash", "Misty", "Brock", "Erika", "Koga", "Sabrina"];

/**
 * Has bots play a match, and enters it again on the page. The tables must agree. A quick run enters
 * only `most` actions, beginning with the first of the type `from`.
 */
async function follow(t, ruleset, seed, { decks = [], from, most = Infinity, shots = {} } = {}) {
  const words = ["--ruleset", ruleset, "--seed", `${seed}`, "--batch", "100"];
  const id = app.cli("simulate", ...words, ...decks.flatMap((file) => ["--deck", file])).trim();
  const played = await app.api(`/v1/matches/${id}`);
  const all = await actionsOf(app, id);
  const isList = ({ action }) => action.type === "register_deck";
  const plays = all.slice(1).filter((step) => !isList(step));
  const steps = ruleset === "ss-anne" ? plays : await inBulk(app, id, plays);
  const start = from && !isFull ? steps.findIndex(({ action }) => action.type === from) : 0;
  const earlier = [...all.filter(isList), ...steps.splice(0, start)];
  if (!isFull) steps.splice(most);
  const seats = played.seats.map((_, seat) => ({ name: NAMES[seat] }));
  const actions = earlier.map(({ action }) => action);
  const { options } = played;
  const { page, path } = await keepScore(app, t, { ruleset, seats, options }, { actions });

  const unseen = new Map(Object.entries(shots));
  const count = await enterAll(app, page, path, steps, async ({ type }) => {
    const height = await page.evaluate(() => document.documentElement.scrollHeight);
    assert.ok(height <= PHONE.height, `the page is ${height} px high before ${type}`);
    const name = unseen.get(type) ?? (process.env.SCREENSHOTS && `${ruleset}-${seed}-${type}`);
    if (name) await inspect(page, name);
    unseen.set(type, "");
  });
  const expected = await app.api(`/v1/matches/${id}?viewer=public&at=${steps.at(-1).seq}`);
  const entered = await app.api(`${path}?viewer=public`);
  assert.deepEqual(entered.table, expected.table);
  assert.deepEqual(entered.result?.winner, expected.result?.winner);
  assert.deepEqual((await app.api(`${path}/audit`)).violations, []);
  const mean = count.taps / count.plays.length;
  t.diagnostic(
    `${ruleset}, seed ${seed}: ${count.taps} taps for ${count.plays.length} plays, ` +
      `${mean.toFixed(2)} each; ${count.leftOut} left out; ${entered.status}`,
  );
  assert.ok(mean <= 3, `${mean} taps a play`);
}

test("an S.S. Anne game takes at most three taps a play", async (t) => {
  const shots = { move: "score-ss-anne", throw: "score-ss-anne-battle" };
  await follow(t, "ss-anne", 4, { shots });
});

test("a Star Wars game takes at most three taps a play", async (t) => {
  const shots = { attack: "score-star-wars" };
  await follow(t, "star-wars-2005", 3, { from: "build_roll", most: 36, shots });
});

const skip = !(corpus && isFull) && "needs MATCHBOOK_CORPUS and MATCHBOOK_FULL";
test("so does a Star Wars game with published decks", { skip }, async (t) => {
  app.cli("import", "cards", `${corpus}/star-wars/sets`);
  const files = ["article-tank-this-dark.txt", "2004-tulsa-1st-light.txt"];
  const decks = files.map((file) => `${corpus}/star-wars/decks/${file}`);
  await follow(t, "star-wars-2005", 2, { decks });
});

/** The Dark Side's Dusk Fighter, which rolls three dice, is about to act. */
async function inSpace(t, ruleset = "star-wars-2002") {
  const sides = [["Dusk Fighter"], ["Dawn Runner", "Dawn Runner"]].map((cards, seat) => ({
    seat,
    hand: 7,
    force: 4,
    in_play: cards.map((card) => ({ cards: [card] })),
  }));
  const actions = [{ type: "resync", turn: 1, arena: "space", sides }];
  const { page, path } = await keepScore(app, t, { ruleset }, { actions });
  const rolls = async () =>
    (await app.all(`${path}/events`)).flatMap(({ type, data }) =>
      type === "rolled" ? [data.dice] : [],
    );
  return { page, path, rolls };
}

const piece = (page, name) => press(page.locator(`[data-piece="${name}"]`));

test("a plain attack is its target, one stroke, and one tap for the passes", async (t) => {
  const { page, path, rolls } = await inSpace(t);
  await piece(page, "dawn-runner-2");
  await inspect(page, "score-dice");
  // The line crosses other faces between the columns.
  const points = await Promise.all([6, 1, 5].map((face, die) => cellOf(page, die, face)));
  await swipe(page, points);
  await page.locator(".dice-pad").waitFor({ state: "detached" });
  await saved(page);
  await tap(page, "All pass");
  await saved(page);
  const { table } = await app.api(path);
  assert.deepEqual(await rolls(), [[6, 1, 5]]);
  assert.deepEqual(
    table.arenas[0].units.map(({ damage }) => damage),
    [0, 0, 2],
  );
  assert.equal(table.window, null);
});

test("a die that the stroke skips stays open, and a digit gives it", async (t) => {
  const { page, rolls } = await inSpace(t);
  await piece(page, "dawn-runner-1");
  await stroke(page, [await cellOf(page, 0, 2), await cellOf(page, 2, 4)]);
  await page.getByText("(2 of 3)").waitFor();
  await press(page.getByRole("button", { name: "Die 1: 1" }));
  await page.keyboard.press("7");
  assert.deepEqual(await rolls(), []);
  await page.keyboard.press("3");
  await page.locator(".dice-pad").waitFor({ state: "detached" });
  await saved(page);
  assert.deepEqual(await rolls(), [[1, 3, 4]]);
});

test("a unit's menu has its plays and its text", async (t) => {
  const { page, path } = await inSpace(t);
  await piece(page, "dusk-fighter-1");
  await page
    .locator(".tray")
    .getByText(/^Speed \d+ · Power 3/)
    .waitFor();
  await page.locator(".tray .card-texts section").waitFor();
  await inspect(page, "score-star-wars-unit");
  await tap(page, "Dusk Fighter: Attack");
  await piece(page, "dawn-runner-2");
  await saved(page);
  assert.equal((await app.api(path)).table.attack.target, "dawn-runner-2");
});

test("without a component set, a move is picked beyond the known track", async (t) => {
  const options = { components: null, team_size: 1 };
  const actions = ["Pikachu", "Onix"].map((card, seat) => ({
    type: "draw_minis",
    seat,
    cards: [card],
  }));
  actions.push({ type: "roll", seat: 0, red: 4, white: 5 });
  const { page, path } = await keepScore(app, t, { ruleset: "ss-anne", options }, { actions });
  assert.equal(await page.locator(".track .lit").count(), 9);
  await inspect(page, "score-ss-anne-no-set");
  await piece(page, "space 7");
  await tap(page, "Draw 2");
  await saved(page);
  const { table } = await app.api(path);
  assert.deepEqual([table.sides[0].space, table.board[7]], [7, "draw_two"]);
});

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { ADMIN, HTML_NAME, PHONE, inspect, press, setUp, showsHtmlAsText, tap } from "./harness.js";
import {
  POKEMON_DECKS,
  declareDraw,
  enter,
  keepScore,
  midGame,
  play,
  saved,
  setUpPokemon,
} from "./scoring.js";

const app = setUp();

test("a Pokémon game is recorded by taps alone", async (t) => {
  const { page, path } = await keepScore(
    app,
    t,
    { ruleset: "pokemon-dp" },
    { decks: POKEMON_DECKS },
  );
  await inspect(page, "score-set-up");
  const setUpActions = [
    ...[0, 1].map((seat) => ({ type: "draw_hand", seat })),
    ...[0, 1].map((seat) => ({ type: "place", seat, benched: 0 })),
    { type: "toss", seat: 0, call: "heads", result: "heads" },
    { type: "reveal", seat: 0, active: "Cindrel" },
    { type: "reveal", seat: 1, active: "Drizzlet" },
  ];
  for (const action of setUpActions) await enter(page, action);
  await play(page, ["Draw"], ["Fire Energy"], ["Fluffin"], ["Attack: Scratch"]);
  await play(page, ["Draw"]);
  await inspect(page, "score-pokemon");
  for (let turn = 0; turn < 4; turn++)
    await play(page, ["Pass"], ["Draw"], ["Attack: Scratch"], ...(turn < 3 ? [["Draw"]] : []));
  await page.getByRole("heading", { name: "Ash won." }).waitFor();
  assert.equal((await app.api(path)).result.reason, "no_pokemon");
  assert.deepEqual((await app.api(`${path}/audit`)).violations, []);
});

test("a match is opened, given a deck list and a player's link, and signed", async (t) => {
  const page = await app.open(t, "/matches/new", { token: ADMIN, viewport: PHONE });
  await page.getByLabel("Player 1").fill(HTML_NAME);
  await page.getByLabel("Player 2").fill("Misty");
  await inspect(page, "new-match");
  await tap(page, "Open the match");
  await tap(page, "Add a deck list");
  const list = readFileSync("domain/pokemon/src/demo/dp-kiln.txt", "utf8");
  await page.getByLabel("Cards").fill(list);
  await inspect(page, "score-deck-list");
  await play(page, ["Register the deck"]);
  await showsHtmlAsText(page);
  const path = `/v1/matches/${page.url().split("/")[4]}`;
  const [deck] = (await app.api(path)).decks;
  assert.equal(
    Object.values(deck).reduce((sum, copies) => sum + copies),
    60,
  );

  for (const name of ["More", "Access"]) await tap(page, name);
  await tap(page, "Give access");
  await page.getByLabel("For", { exact: true }).selectOption({ label: "Misty" });
  await tap(page, "Make the link");
  const link = new URL(await page.getByLabel("Link", { exact: true }).inputValue());
  const token = new URLSearchParams(link.hash.slice(1)).get("token");
  const misty = await app.open(t, link.pathname, { token, viewport: PHONE });
  await play(misty, ["Other play", "Concede", "Record"], ["Sign the result"]);
  await misty.getByText("Misty has signed").waitFor();
  await inspect(misty, "score-signed");
  const { result, confirmed_by: signed } = await app.api(path);
  assert.deepEqual([result.winner, signed], [0, [1]]);
});

test("an illegal play shows its rule, and can be recorded anyway and undone", async (t) => {
  const { page, path } = await setUpPokemon(app, t, { expected: /422/ });
  await play(page, ["Draw"], ["Fire Energy"]);
  await tap(page, "Fire Energy");
  await page.getByText("One Energy is attached from the hand in a turn.").waitFor();
  await inspect(page, "score-refusal");
  await play(page, ["Record it anyway"]);
  assert.equal((await app.api(`${path}/audit`)).violations[0].code, "pokemon.energy.once_per_turn");

  await play(page, ["Undo"]);
  assert.equal((await app.api(path)).table.sides[0].active.energy.length, 1);
});

test("a refused deck list is corrected without pasting it again", async (t) => {
  const { page, path } = await keepScore(app, t, { ruleset: "pokemon-dp" }, { expected: /422/ });
  const list = readFileSync("domain/pokemon/src/demo/dp-kiln.txt", "utf8");
  await tap(page, "Add a deck list");
  await page.getByLabel("Cards").fill("4 Cindrel");
  for (const name of ["Register the deck", "Edit"]) await tap(page, name);
  assert.equal(await page.getByLabel("Cards").inputValue(), "4 Cindrel");
  await page.getByLabel("Cards").fill(list);
  await play(page, ["Register the deck"]);
  assert.ok((await app.api(path)).decks[0]);
});

test("the table's clock shows its extra time, and then its overtime", async (t) => {
  const { id } = await app.api("/v1/tournaments", { name: "Cup", ruleset: "pokemon-dp" });
  const event = `/v1/tournaments/${id}`;
  const entries = ["Ash", "Gary", "Misty", "Brock"].map((name) => ({ type: "register", name }));
  const start = [{ type: "pair_round" }, { type: "start_clock" }];
  await app.api(`${event}/actions`, { actions: [...entries, ...start] });
  const [extended, other] = (await app.api(`${event}/rounds/1`)).pods[0].tables;
  const page = await app.open(t, `/matches/${extended.match}/score`, { token: ADMIN });
  await page
    .getByRole("timer")
    .getByText(/^\d+:\d\d$/)
    .waitFor();
  const ruling = { reason: "A long deck check.", extension_minutes: 7 };
  await app.api(`/v1/matches/${extended.match}/rulings`, ruling);
  await page.getByText("+7 min").waitFor();
  await inspect(page, "score-clock");

  await page.clock.install();
  await page.goto(`${app.url}/matches/${other.match}/score`);
  await saved(page);
  await app.api(`${event}/actions`, { actions: [{ type: "call_time" }] });
  await page.clock.fastForward(20_000);
  await page.getByText(/Overtime 1\d:/).waitFor();
});

test("without a deck list a few letters find a card, and seen cards come first", async (t) => {
  const { page, side } = await midGame(app, t, { isListed: false });
  await page.getByLabel("Find a card").fill("pi");
  assert.equal(await page.locator(".card-search .key").first().textContent(), "Pipwit");
  await page.getByLabel("Find a card").fill("fire en");
  await page.getByRole("button", { name: "Fire Energy" }).waitFor();
  await inspect(page, "score-search");
  await play(page, ["Fire Energy", "Zappup, Bench 2"]);
  assert.equal((await side(0)).bench[1].energy.length, 1);
});

test("a Pokémon is tapped for its plays, and namesakes are told apart by place", async (t) => {
  const { page, side } = await midGame(app, t);
  await play(page, ["Pipwit"]);
  await press(page.getByRole("button", { name: "Ash's Active" }));
  await page.locator(".tray").getByText("Flip 2 coins.").first().waitFor();
  await inspect(page, "score-piece");
  await tap(page, "Retreat");
  assert.equal(await page.locator(".lit").count(), 3);
  await inspect(page, "score-target");
  await press(page.getByRole("button", { name: "Ash's Bench 3" }));
  await saved(page);
  const { name, damage } = (await side(0)).active;
  assert.deepEqual([name, damage], ["Pipwit", 0]);
});

test("a card that the card data lacks is not given the effects of another", async (t) => {
  const { page } = await midGame(app, t, { isListed: false });
  const begin = async (name) => {
    await page.getByLabel("Find a card").fill(name);
    for (const label of [`“${name}”`, "Play a Trainer"]) await tap(page, label);
    await page.getByRole("heading", { name: `Ash: Play a Trainer · ${name}` }).waitFor();
  };
  await begin("Old Lamp");
  await declareDraw(page, "Ash", 2);
  await play(page, ["Record"]);
  await begin("Old Rope");
  assert.equal(await page.getByLabel("Count").count(), 0);
});

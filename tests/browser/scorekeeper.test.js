import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { ADMIN, HTML_NAME, PHONE, inspect, setUp, showsHtmlAsText, tap } from "./harness.js";
import { DECLARED, POKEMON_DECKS, keepScore, play, saved, setUpPokemon } from "./scoring.js";

const app = setUp();
const types = async (path) =>
  (await app.all(`${path}/events`)).filter((event) => !event.undone).map((event) => event.type);
const count = (list, type) => list.filter((other) => other === type).length;

test("a Pokémon game is recorded by taps alone", async (t) => {
  const { page, path } = await keepScore(
    app,
    t,
    { ruleset: "pokemon-dp" },
    { decks: POKEMON_DECKS },
  );
  await play(
    page,
    ["Shuffle and draw seven"],
    ["Shuffle and draw seven"],
    ["Place Pokémon"],
    ["Place Pokémon"],
  );
  await tap(page, "Call the coin flip");
  for (const heads of await page.getByRole("button", { name: "Heads" }).all()) await heads.click();
  await saved(page);
  await play(page, ["Turn Pokémon up", "Cindrel"], ["Turn Pokémon up", "Drizzlet"]);
  const taps = await play(
    page,
    ["Draw"],
    ["Attach Energy", "Fire Energy"],
    ["Bench a Pokémon", "Fluffin"],
    ["Attack: Scratch"],
  );
  assert.equal(taps, 6);
  await play(page, ["Draw"]);
  await inspect(page, "score-pokemon");
  for (let turn = 0; turn < 4; turn++)
    await play(page, ["Pass"], ["Draw"], ["Attack: Scratch"], ...(turn < 3 ? [["Draw"]] : []));
  await page.getByRole("heading", { name: "Ash won." }).waitFor();
  assert.equal((await app.api(path)).result.reason, "no_pokemon");
  assert.deepEqual((await app.api(`${path}/audit`)).violations, []);
});

test("a choice of Pokémon adds a tap, and a Trainer with one question three", async (t) => {
  const { page, path } = await setUpPokemon(app, t);
  await play(page, ["Draw"], ["Pass"], ["Draw"], ["Pass"]);
  const turn = [
    ["Draw"],
    ["Bench a Pokémon", "Fluffin"],
    ["Attach Energy", "Fire Energy", "Cindrel, Active"],
    ["Play a Trainer", "Trail Map"],
    ["Fire Energy"],
    ["Attack: Scratch"],
  ];
  assert.equal(await play(page, ...turn), 7 + 3);
  const [ash, gary] = (await app.api(path)).table.sides;
  assert.deepEqual([ash.bench.length, ash.discard.count, gary.active.damage], [1, 1, 10]);
});

test("a match is opened, given a deck list and a player's link, and signed", async (t) => {
  const page = await app.open(t, "/matches/new", { token: ADMIN, viewport: PHONE });
  await page.getByLabel("Player 1").fill(HTML_NAME);
  await page.getByLabel("Player 2").fill("Gary");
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

  await tap(page, "Access");
  await tap(page, "Give access");
  await page.getByLabel("For", { exact: true }).selectOption({ label: "Gary" });
  await tap(page, "Make the link");
  const link = new URL(await page.getByLabel("Link", { exact: true }).inputValue());
  const token = new URLSearchParams(link.hash.slice(1)).get("token");
  const gary = await app.open(t, link.pathname, { token, viewport: PHONE });
  await play(gary, ["Something else", "Concede", "Record"], ["Sign the result"]);
  await gary.getByText("Gary has signed").waitFor();
  await inspect(gary, "score-signed");
  const { result, confirmed_by: signed } = await app.api(path);
  assert.deepEqual([result.winner, signed], [0, [1]]);
});

test("an illegal play shows its rule, and can be recorded anyway and undone", async (t) => {
  const { page, path } = await setUpPokemon(app, t, { expected: /422/ });
  await play(page, ["Draw"], ["Attach Energy", "Fire Energy"]);
  for (const name of ["Something else", "Attach Energy", "Fire Energy"]) await tap(page, name);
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
  for (const name of ["Register the deck", "Edit the list"]) await tap(page, name);
  assert.equal(await page.getByLabel("Cards").inputValue(), "4 Cindrel");
  await page.getByLabel("Cards").fill(list);
  await play(page, ["Register the deck"]);
  assert.ok((await app.api(path)).decks[0]);
});

test("entries for a table that was paired again are refused once, and listed", async (t) => {
  const { id } = await app.api("/v1/tournaments", { name: "Cup", ruleset: "pokemon-dp" });
  const event = `/v1/tournaments/${id}`;
  const entries = ["Ash", "Gary", "Misty", "Brock"].map((name) => ({ type: "register", name }));
  await app.api(`${event}/actions`, { actions: [...entries, { type: "pair_round" }] });
  const [{ match }] = (await app.api(`${event}/rounds/1`)).pods[0].tables;
  const options = { token: ADMIN, expected: /409|ERR_/ };
  const page = await app.open(t, `/matches/${match}/score`, options);
  await saved(page);
  await page.context().setOffline(true);
  for (const name of ["Shuffle", "Shuffle and draw seven"]) await tap(page, name);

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
  assert.equal(await page.locator(".entry").isVisible(), false);
  assert.equal(posts, 1);
  await page.getByRole("link", { name: "Find the new table" }).click();
  await page.getByText("2 of 2 tables playing").waitFor();
});

test("card text and a resync are entered field by field", async (t) => {
  const { page, path } = await setUpPokemon(app, t, { match: DECLARED });
  await play(page, ["Draw"], ["Pass"], ["Draw"]);
  for (const name of ["Play a Trainer, with details", "Field Kit", "Add to Card text"])
    await tap(page, name);
  await page.getByLabel("Count").fill("2");
  await inspect(page, "score-effects");
  await play(page, ["Record"]);
  assert.equal((await app.api(path)).table.sides[1].hand.count, 8);

  for (const name of ["Resync", "Add to Sides"]) await tap(page, name);
  await page.getByLabel("Hand", { exact: true }).fill("5");
  await play(page, ["Record"]);
  assert.equal((await app.api(path)).table.sides[1].hand.count, 5);
});

test("entries outlast a lost reply, a dropped connection and a reload, and arrive once", async (t) => {
  const { page, path } = await setUpPokemon(app, t, { expected: /ERR_/ });
  await play(
    page,
    ["Draw"],
    ["Attach Energy", "Fire Energy"],
    ["Attack: Scratch"],
    ["Draw"],
    ["Pass"],
  );
  const before = await types(path);

  // The server stores this draw, but its answer never comes back.
  await page.route(
    "**/actions",
    async (route) => {
      await route.fetch();
      await page.context().setOffline(true);
      await route.abort();
    },
    { times: 1 },
  );
  await tap(page, "Draw");
  await page.getByText("Offline: 1 entry waiting").waitFor();
  const ash = page.getByRole("group", { name: "Ash", exact: true });
  await ash.getByRole("button", { name: "Attack: Scratch", exact: true }).click();
  await page.reload();
  await page
    .getByRole("group", { name: "Gary", exact: true })
    .getByRole("button", { name: "Draw", exact: true })
    .click();
  await page.getByText("Offline: 3 entries waiting").waitFor();
  await inspect(page, "score-offline");

  await page.context().setOffline(false);
  await saved(page);
  const added = (await types(path)).slice(before.length);
  assert.deepEqual([count(added, "drew"), count(added, "attacked")], [2, 1]);
});

test("entry goes on while a request hangs", async (t) => {
  const { page, path } = await setUpPokemon(app, t);
  await play(page, ["Draw"], ["Pass"], ["Draw"], ["Pass"]);
  const before = await types(path);
  const held = new Promise((hold) => page.route("**/actions", hold, { times: 1 }));
  await tap(page, "Draw");
  const ash = page.getByRole("group", { name: "Ash", exact: true });
  await ash.getByRole("button", { name: "Pass", exact: true }).click({ timeout: 10_000 });
  await page.getByText("Offline: 2 entries waiting").waitFor();
  await (await held).continue();
  await saved(page);
  const added = (await types(path)).slice(before.length);
  assert.deepEqual([count(added, "drew"), count(added, "turn_ended")], [1, 1]);
});

test("two taps on Undo without a connection take back two plays", async (t) => {
  const { page, path } = await setUpPokemon(app, t, { expected: /ERR_/ });
  await play(page, ["Draw"], ["Attach Energy", "Fire Energy"], ["Bench a Pokémon", "Fluffin"]);
  await page.context().setOffline(true);
  for (const name of ["Undo", "Undo"]) await tap(page, name);
  await page.getByText("Offline: 2 entries waiting").waitFor();
  await page.context().setOffline(false);
  await saved(page);
  const [ash] = (await app.api(path)).table.sides;
  assert.deepEqual([ash.active.energy, ash.bench], [[], []]);
});

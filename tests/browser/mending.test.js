// The scorekeeper's log, take-backs, Resync and Something else.

import assert from "node:assert/strict";
import { test } from "node:test";
import { PHONE, inspect, setUp, tap } from "./harness.js";
import { DECLARED, keepScore, saved, setUpPokemon } from "./scoring.js";

const app = setUp();
const top = (page) => page.locator("dialog[open]").last();
const closed = (page) => page.locator("dialog").first().waitFor({ state: "detached" });
const taps = async (page, ...names) => {
  for (const name of names) await tap(page, name);
};
/** Taps a button of the sheet with this title, once that has opened. */
const tapIn = async (page, title, name) => {
  await page.getByRole("dialog", { name: title }).waitFor();
  await tap(page, name);
};
const act = (path, ...actions) => app.api(`${path}/actions`, { actions });
const playNames = async (path) => (await app.all(`${path}/scoresheet`)).map(({ name }) => name);

/** The body of the next write that is not a dry run. */
async function sentBy(page, act) {
  const isWrite = (request) => request.method() === "POST" && !request.url().includes("dry_run");
  const [request] = await Promise.all([page.waitForRequest(isWrite), act()]);
  await (await request.response()).finished();
  await saved(page);
  return request.postDataJSON();
}

async function openAs(t, path, grant, expected) {
  const { token } = await app.api("/v1/tokens", { match: path.split("/").pop(), ...grant });
  const page = await app.open(t, `${path.slice(3)}/score`, { token, viewport: PHONE, expected });
  await saved(page);
  return page;
}

/** Ash's turn, with two damaged Pokémon and an Item that asks which of them it heals. */
async function withQuestion(t, options) {
  const wording = "Heal 20 damage from 1 of your Pokémon.";
  const cards = [{ id: "salve", name: "Mint Salve", facts: { kind: "item", wording } }];
  await app.api("/v1/rulesets/pokemon-standard/cards", { cards });
  const hurt = (name) => ({ cards: [name], damage: 30 });
  const sides = [
    { seat: 0, hand: 6, active: hurt("Voltound"), bench: [hurt("Pipwit")] },
    { seat: 1, hand: 6, active: { cards: ["Oakenhorn ex"] }, bench: [{ cards: ["Zappup"] }] },
  ];
  const actions = [{ type: "resync", turn: 3, current: 0, sides }];
  return keepScore(app, t, { ruleset: "pokemon-standard" }, { actions, ...options });
}

async function healPipwit(path) {
  const { prompt } = await act(path, { type: "play_trainer", seat: 0, card: "Mint Salve" });
  await act(path, prompt.choices.find(({ label }) => label.includes("Pipwit")).action);
}

const damages = async (path) => {
  const { active, bench } = (await app.api(path)).table.sides[0];
  return [active, ...bench].map(({ damage }) => damage);
};

test("Undo takes back a play with its answers, and names it", async (t) => {
  const { page, path } = await withQuestion(t);
  const { table, seq } = await app.api(path);
  await healPipwit(path);
  const { seq: to } = await app.api(path);
  await page.locator(".plays", { hasText: "20 damage removed" }).waitFor({ state: "attached" });
  await page.getByText("Ash: Mint Salve").filter({ visible: true }).waitFor();
  const sent = await sentBy(page, () => page.getByRole("button", { name: /^Undo/ }).click());
  assert.deepEqual([sent.type, sent.seq, sent.to], ["undo", seq + 1, to]);
  assert.deepEqual((await app.api(path)).table, table);
});

test("an earlier play is replaced by a whole one, and a later one can stand in the way", async (t) => {
  const { page, path } = await withQuestion(t, { expected: /422/ });
  await healPipwit(path);
  await act(path, { type: "bench", seat: 0, card: "Zappup" });
  await act(path, { type: "attach_energy", seat: 0, card: "Lightning Energy", pokemon: "Zappup" });
  await page.locator(".plays", { hasText: "Ash: Lightning Energy" }).waitFor({ state: "attached" });
  await tap(page, "Log");
  await inspect(page, "mend-log");
  await tap(page, "Mend Ash: Zappup");
  await tap(page, "It was a typing error");
  await tapIn(page, "Typing error", "Preview");
  const refusal = await top(page).getByRole("alert").textContent();
  assert.match(refusal, /^A later play would become impossible: “Ash attaches Lightning Energy/);
  assert.doesNotMatch(refusal, /#|Seat|`|event \d/);

  await taps(page, "Close", "Mend Ash: Mint Salve", "Something else was played");
  await tapIn(page, "What was played?", "Something else");
  await tap(page, "Play trainer");
  await top(page).getByLabel("Player").selectOption("Ash");
  await top(page).getByLabel("Card, by name").fill("Mint Salve");
  await tap(page, "Record");
  await top(page).getByText("Heal 20 damage").waitFor();
  await inspect(page, "mend-question");
  await top(page)
    .getByRole("button", { name: /^Voltound/ })
    .last()
    .click();
  await tapIn(page, "Correction", "Preview");
  await page.getByText("2 later entries are kept.").waitFor();
  await tap(page, "Correct the record");
  await closed(page);
  assert.deepEqual(await damages(path), [10, 30, 0]);
  assert.deepEqual((await playNames(path)).slice(1), ["Mint Salve", "Zappup", "Lightning Energy"]);
});

test("a player asks to take back a play, and the opponent agrees", async (t) => {
  const { page: scorer, path } = await withQuestion(t);
  await healPipwit(path);
  const ash = await openAs(t, path, { role: "seat", seat: 0 });
  const gary = await openAs(t, path, { role: "seat", seat: 1 });
  await ash.locator(".plays", { hasText: "Ash: Mint Salve" }).waitFor({ state: "attached" });
  await taps(ash, "More", "Ask to take back Mint Salve");
  await ash.getByRole("button", { name: "Withdraw" }).waitFor();
  await scorer.getByRole("button", { name: "Grant it" }).waitFor();
  await gary.getByText("Ash asks to take back Mint Salve.").waitFor();
  await inspect(gary, "take-back");
  await tap(gary, "Agree");
  await ash.getByRole("button", { name: "Withdraw" }).waitFor({ state: "detached" });
  assert.deepEqual(await damages(path), [30, 30]);

  await taps(gary, "More", "Something else");
  const offered = await top(gary).locator(".ways button").allTextContents();
  assert.deepEqual(offered, ["A play that is not offered", "A card did something", "Concede"]);
});

test("Resync starts from the Pokémon table, and sends what was changed", async (t) => {
  const { page, path } = await setUpPokemon(app, t, { expected: /422/ });
  await taps(page, "More", "Resync");
  const [ash, gary] = ["Ash", "Gary"].map((name) => top(page).getByRole("region", { name }));
  assert.equal(await ash.getByLabel("Hand").inputValue(), "6");
  await ash.getByLabel("Hand").fill("90");
  await tap(page, "Record");
  await top(page).getByText("This gives Ash more than their 60 cards.").waitFor();
  await ash.getByLabel("Hand").fill("5");
  await gary.getByText("Drizzlet").first().click();
  await gary.getByLabel("Damage").fill("20");
  await gary.getByLabel("Pick: Energy").click();
  await gary.getByRole("button", { name: "Water Energy", exact: true }).click();
  await inspect(page, "resync-pokemon");
  const { action } = await sentBy(page, () => tap(page, "Record"));
  const { id, energy } = (await app.api(path)).table.sides[1].active;
  assert.deepEqual(action.sides, [
    { seat: 0, hand: 5 },
    { seat: 1, pokemon: [{ pokemon: id, damage: 20, energy }] },
  ]);
  assert.equal(action.turn, undefined);

  await taps(page, "More", "Resync");
  await ash.getByRole("button", { name: "Add a Pokémon" }).click();
  await ash.getByRole("button", { name: "Fluffin", exact: true }).click();
  await ash.getByLabel("Place").last().selectOption("Active");
  await sentBy(page, () => tap(page, "Record"));
  const { active, bench } = (await app.api(path)).table.sides[0];
  assert.deepEqual([active.name, bench[0].name], ["Fluffin", "Cindrel"]);
});

test("Resync starts from the Star Wars table, and takes a unit out of play", async (t) => {
  const { id: ruleset } = (await app.all("/v1/rulesets")).find(({ game }) => game === "star-wars");
  const units = [{ cards: ["Dawn Runner"], damage: 1 }, { cards: ["Dawn Escort"] }];
  const actions = [{ type: "resync", turn: 2, sides: [{ seat: 1, force: 3, units }] }];
  const { page, path } = await keepScore(app, t, { ruleset }, { actions });
  await taps(page, "More", "Resync");
  const gary = top(page).getByRole("region", { name: "Gary" });
  assert.equal(await gary.getByLabel("Force").inputValue(), "3");
  await gary.locator("summary", { hasText: "Dawn Escort" }).click();
  await gary.getByLabel("Not in play").last().check();
  const { action } = await sentBy(page, () => tap(page, "Record"));
  const left = (await app.api(path)).table.arenas.flatMap((arena) => arena.units);
  assert.deepEqual(
    left.map(({ name, damage }) => [name, damage]),
    [["Dawn Runner", 1]],
  );
  assert.deepEqual(action.sides, [{ seat: 1, in_play: [{ unit: left[0].id }] }]);
});

test("Resync starts from the S.S. Anne table", async (t) => {
  const seats = [{ name: "Ash" }, { name: "Gary" }];
  const { minis } = (await app.api("/v1/matches", { ruleset: "ss-anne", seats })).options
    .components;
  const sides = [0, 1].map((seat) => ({
    seat,
    space: 2,
    team: [minis[seat].name, minis[seat + 2].name],
  }));
  const actions = [{ type: "resync", turn: 3, current: 0, sides }];
  const { page } = await keepScore(app, t, { ruleset: "ss-anne" }, { actions });
  await taps(page, "More", "Resync");
  const ash = top(page).getByRole("region", { name: "Ash" });
  assert.equal(await ash.getByLabel("Space").inputValue(), "2");
  await ash.getByLabel("Pick: Fainted").click();
  await ash.getByRole("button", { name: minis[2].name, exact: true }).click();
  const { action } = await sentBy(page, () => tap(page, "Record"));
  assert.deepEqual(action, { type: "resync", sides: [{ seat: 0, fainted: [minis[2].name] }] });
});

test("in an effect the Pokémon decides the player, and the cards are that player's", async (t) => {
  const { page, path } = await setUpPokemon(app, t, { match: DECLARED, expected: /422/ });
  const turn = (seat) => [
    { type: "draw", seat },
    { type: "pass", seat },
  ];
  await act(path, ...turn(0), ...turn(1), { type: "draw", seat: 0 });
  await act(path, { type: "play_trainer", seat: 0, card: "Field Kit" });
  await page.locator(".plays", { hasText: "Field Kit" }).waitFor({ state: "attached" });
  await taps(page, "More", "Something else");
  await inspect(page, "something-else");
  await tap(page, "A card did something");
  const form = page.getByRole("dialog", { name: "A card did something" });
  await form.getByLabel("Player").selectOption("Ash");
  await tap(page, "Add to Effects");
  assert.equal(await form.getByLabel("Effects 1").inputValue(), "");
  await form.getByLabel("Effects 1").selectOption("Move");
  const move = form.locator(".item").first();
  await move.getByLabel("To Pokémon").selectOption({ index: 2 });
  await move.getByLabel("Pick: Cards").click();
  assert.equal(await move.getByRole("button", { name: "Fire Energy" }).count(), 0);
  await move.getByRole("button", { name: "Water Energy", exact: true }).click();
  await move.getByLabel("From", { exact: true }).selectOption("Discard");
  await move.getByLabel("To", { exact: true }).selectOption("Attached");
  await tap(page, "Record");
  assert.match(await form.getByRole("alert").textContent(), /^Effect 1: [^`#]*Gary/);
  await move.getByLabel("From", { exact: true }).selectOption("Deck");
  await tap(page, "Add to Effects");
  await form.getByLabel("Effects 2").selectOption("Damage");
  await form.getByLabel("Pokémon", { exact: true }).selectOption({ index: 2 });
  await form.getByLabel("Amount").fill("10");
  await inspect(page, "effects");
  await sentBy(page, () => tap(page, "Record"));
  const { active } = (await app.api(path)).table.sides[1];
  assert.deepEqual([active.damage, active.energy.length], [10, 1]);
});

test("a result is given with its reason from a menu", async (t) => {
  const { page, path } = await setUpPokemon(app, t, { match: { best_of: 3 } });
  await taps(page, "More", "Something else", "Give the result");
  await page.getByLabel("Winner").selectOption("Gary");
  await page.getByLabel("How it ended").selectOption("Time was called");
  await page.getByLabel("Games won by Gary").fill("1");
  await sentBy(page, () => tap(page, "Record"));
  const { winner, reason, games_won } = (await app.api(path)).result;
  assert.deepEqual([winner, reason, games_won], [1, "time", [0, 1]]);
});

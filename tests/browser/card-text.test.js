// Matches whose card text is read: its questions, its refusals and its readings.

import assert from "node:assert/strict";
import { test } from "node:test";
import { ADMIN, PHONE, inspect, setUp, tap } from "./harness.js";
import { keepScore, play, saved } from "./scoring.js";

const app = setUp();
const WORDINGS = {
  "Tally Slate": "Discard up to 3 cards from your hand. If you do, draw 2 cards.",
  "Seesaw Plank": "Move up to 3 damage counters from 1 of your Pokémon to another of your Pokémon.",
  "Twin Salve": "Choose 2 of your Pokémon and heal 10 damage from each of them.",
  "Forked Path": "Choose 1:\n• Draw a card.\n• Heal 30 damage from your Active Pokémon.",
  "Riddle Box": "Hum a tune until your opponent guesses it.",
};

/** Ash's second turn, with three damaged Pokémon, and an Item for each kind of question. */
async function midGame(t, options) {
  const cards = Object.entries(WORDINGS).map(([name, wording]) => ({
    id: name,
    name,
    facts: { kind: "item", wording },
  }));
  await app.api("/v1/rulesets/pokemon-standard/cards", { cards });
  const hurt = (name) => ({ cards: [name], damage: 30 });
  const energy = ["Lightning Energy", "Lightning Energy"];
  const sides = [
    { active: { ...hurt("Voltound"), energy }, bench: [hurt("Pipwit"), hurt("Zappup")] },
    { active: { cards: ["Oakenhorn ex"], tools: ["Padded Vest"] } },
  ].map((side, seat) => ({ seat, hand: 12, prizes: 6, ...side }));
  const actions = [{ type: "resync", turn: 3, current: 0, sides }];
  const scoring = await keepScore(app, t, { ruleset: "pokemon-standard" }, { actions, ...options });
  const side = async (seat) => (await app.api(scoring.path)).table.sides[seat];
  return { ...scoring, side };
}

async function playTrainer(page, name) {
  await tap(page, "Play a Trainer");
  await page.locator("dialog").getByLabel("Card name").fill(name);
  await tap(page, "Record");
}

test("the pages choose to read card text where a ruleset can, unless told not to", async (t) => {
  const page = await app.open(t, "/matches/new", { token: ADMIN, viewport: PHONE });
  const open = async (game, cardText) => {
    await page.goto(`${app.url}/matches/new`);
    await page.getByLabel("Game").selectOption(game);
    if (cardText) await page.getByLabel("Card text").selectOption(cardText);
    for (const seat of [1, 2]) await page.getByLabel(`Player ${seat}`).fill(`Player ${seat}`);
    await tap(page, "Open the match");
    await saved(page);
    return (await app.api(`/v1/matches/${page.url().split("/")[4]}`)).options.card_text;
  };
  await page.getByLabel("Game").selectOption("ss-anne");
  assert.equal(await page.getByLabel("Card text").isVisible(), false);
  assert.equal(await open("ss-anne"), undefined);
  assert.equal(await open("star-wars-2005"), "read");
  assert.equal(await open("pokemon-dp", "declared"), undefined);

  await page.goto(`${app.url}/tournaments/new`);
  await page.getByLabel("Name").fill("Cup");
  await tap(page, "Open the tournament");
  await page.waitForURL(/organise/);
  const { settings } = await app.api(`/v1/tournaments/${page.url().split("/")[4]}`);
  assert.equal(settings.options.card_text, "read");
});

test("each kind of question is answered by taps, under the sentence that asks it", async (t) => {
  const { page, path, side } = await midGame(t);
  const answer = async (card, ...actions) => {
    await playTrainer(page, card);
    await page.locator(".entry blockquote").waitFor();
    await saved(page);
    await inspect(page, `question-${card.replace(" ", "-")}`);
    await play(page, ...actions);
  };
  const damage = async () => {
    const { active, bench } = await side(0);
    return [active, ...bench].map((one) => one.damage);
  };

  await answer("Field Kit", ["Pipwit, 30 damage"]);
  assert.deepEqual(await damage(), [30, 10, 30]);
  await answer("Twin Salve", ["Pipwit, 10 damage", "Zappup, 30 damage"]);
  assert.deepEqual(await damage(), [30, 0, 20]);
  await answer("Seesaw Plank", [
    "From Zappup, 20 damage",
    "2",
    "Voltound, Active, 30 damage, 2 Energy",
  ]);
  assert.deepEqual(await damage(), [50, 0, 0]);
  await answer("Forked Path");
  await page.locator(".entry").getByRole("button", { name: /heal/i }).click();
  await saved(page);
  assert.deepEqual(await damage(), [20, 0, 0]);
  await answer("Trail Map");
  await page.getByLabel("Card name").fill("Fire Energy");
  await play(page, ["Add"]);
  assert.deepEqual((await side(0)).hand.count, 12 - 5 + 1);

  await play(page, ["Attack: Chain Spark"]);
  await page.getByText("Flip 2 coins.").waitFor();
  await inspect(page, "question-flips");
  await play(page, ["Heads", "Heads"]);
  assert.equal((await side(1)).active.damage, 120);
  assert.deepEqual((await app.api(`${path}/audit`)).violations, []);
});

test("a refusal quotes the card, and a card shows how it was read", async (t) => {
  const { page } = await midGame(t, { expected: /422/ });
  await playTrainer(page, "Trail Map");
  await page.locator(".entry").getByLabel("Card name").fill("Pipwit");
  await tap(page, "Add");
  await page.getByRole("alert").locator("blockquote", { hasText: "a Basic Energy card" }).waitFor();
  await inspect(page, "question-refused");
  await play(page, ["Discard it"], ["No card"]);

  await tap(page, "Oakenhorn ex");
  const vest = page.locator("dialog section", { hasText: "Padded Vest" });
  await vest.getByText(/Read as.*20/).waitFor();
  await inspect(page, "card-texts");
  await tap(page, "Close");
  await playTrainer(page, "Riddle Box");
  await tap(page, "Riddle Box");
  await page.locator("dialog").getByText("Unread").waitFor();
});

test("a judge reads the text of the card that a flagged play broke", async (t) => {
  const { path } = await midGame(t);
  const effects = [{ type: "heal", seat: 0, pokemon: "active", amount: 30 }];
  const actions = [{ type: "play_trainer", seat: 0, card: "Field Kit", effects }];
  const { events } = await app.api(`${path}/actions`, { actions, on_violation: "flag" });
  const { seq } = events.find(({ violations }) => violations.length > 0);
  await app.api(`${path}/disputes`, { from: seq });
  const page = await app.open(t, `${path.replace("/v1", "")}/judge`, { token: ADMIN });
  await page
    .locator("section section", { hasText: "Field Kit" })
    .getByText(/Read as.*20/)
    .waitFor();
  await inspect(page, "judge-card-text");
});

test("entries made offline wait for the answer to a question that they would skip", async (t) => {
  const { page, side } = await midGame(t, { expected: /ERR_/ });
  await page.context().setOffline(true);
  await playTrainer(page, "Field Kit");
  await tap(page, "Pass");
  await page.getByText("Offline: 2 entries waiting").waitFor();
  await page.context().setOffline(false);
  await page.getByText("Heal 20 damage from 1 of your Pokémon.").waitFor();
  await inspect(page, "question-held");
  await play(page, ["Zappup, 30 damage"]);
  await page.getByRole("heading", { name: "Gary draws a card" }).waitFor();
  assert.equal((await side(0)).bench[1].damage, 10);
});

// Matches whose card text is read: its questions, its refusals and its readings.

import assert from "node:assert/strict";
import { test } from "node:test";
import { ADMIN, PHONE, inspect, press, setUp, tap } from "./harness.js";
import { declareDraw, midGame, play, saved } from "./scoring.js";

const app = setUp();

test("the pages choose to read card text where a ruleset can, unless told not to", async (t) => {
  const page = await app.open(t, "/matches/new", { token: ADMIN, viewport: PHONE });
  const open = async (game, cardText) => {
    await page.goto(`${app.url}/matches/new`);
    await page.getByLabel("Game").selectOption(game);
    if (cardText) await page.getByLabel("Card text").selectOption(cardText);
    for (const seat of [1, 2]) await page.getByLabel(`Player ${seat}`).fill(`${game} ${seat}`);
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
  const { page, path, side } = await midGame(app, t);
  const answer = async (card, ...taps) => {
    await play(page, [card]);
    await page.locator(".tray blockquote").waitFor();
    await inspect(page, `question-${card.replace(" ", "-")}`);
    for (const name of taps) {
      const piece = page.locator(".lit", { hasText: name });
      await press(/^[A-Z]/.test(name) ? piece : page.locator(".key", { hasText: name }).first());
    }
    await saved(page);
    const { active, bench } = await side(0);
    return [active, ...bench].map((one) => one.damage);
  };

  assert.deepEqual(await answer("Field Kit", "Pipwit"), [30, 10, 30]);
  assert.deepEqual(await answer("Twin Salve", "Pipwit", "Zappup"), [30, 0, 20]);
  assert.deepEqual(await answer("Seesaw Plank", "Zappup", /^2$/, "Voltound"), [50, 0, 0]);
  assert.deepEqual(await answer("Forked Path", "heal"), [20, 0, 0]);

  await play(page, ["Attack: Chain Spark"]);
  await page.getByText("Flip 2 coins.").waitFor();
  await inspect(page, "question-flips");
  await play(page, ["Heads", "Heads"]);
  assert.equal((await side(1)).active.damage, 120);
  assert.deepEqual((await app.api(`${path}/audit`)).violations, []);
});

test("a refusal quotes the card, and keeps the answer for editing", async (t) => {
  const { page, side } = await midGame(app, t, { expected: /422/ });
  await play(page, ["Trail Map"]);
  await page.getByLabel("Find a card").fill("pip");
  await tap(page, "Pipwit");
  await page.getByRole("alert").locator("blockquote", { hasText: "a Basic Energy card" }).waitFor();
  await inspect(page, "question-refused");
  await tap(page, "Edit");
  await press(page.locator(".key", { hasText: "Pipwit" }));
  await play(page, ["Fire Energy", "Record"]);
  assert.equal((await side(0)).hand.known.length, 1);

  await press(page.getByRole("button", { name: "Oakenhorn ex" }));
  const vest = page.locator(".tray section", { hasText: "Padded Vest" });
  await vest.getByText(/Read as.*20/).waitFor();
  await inspect(page, "card-texts");
});

test("an unread card stops for its effects, and has them ready the next time", async (t) => {
  const { page, side } = await midGame(app, t);
  await tap(page, "Riddle Box");
  await page.getByText("Hum a tune").waitFor();
  await declareDraw(page, "Ash", 2);
  await inspect(page, "score-effects");
  await play(page, ["Record"], ["Riddle Box", "Record"]);
  assert.equal((await side(0)).hand.count, 12 + 2 * (2 - 1));
});

test("a judge reads the text of the card that a flagged play broke", async (t) => {
  const { path } = await midGame(app, t);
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

// Whole games of Star Wars and S.S. Anne, entered by taps alone.

import assert from "node:assert/strict";
import { test } from "node:test";
import { inspect, setUp, tap } from "./harness.js";
import { keepScore, play, saved } from "./scoring.js";

const app = setUp();
const MOST_ACTIONS = 90;

/**
 * Until the match ends, taps the first of `wanted` that is offered, or else the likeliest choice.
 * `pick` chooses among an input's buttons, given the dialog's title. Gives each entry's taps.
 */
async function playOut(page, wanted, pick, shot) {
  const choices = page.locator(".entry .choice > button:first-child");
  const entries = [];
  for (let actions = 0; actions < MOST_ACTIONS; actions++) {
    const labels = await choices.allTextContents();
    if (labels.length === 0) return entries;
    const found = wanted.map((pattern) => labels.findIndex((label) => pattern.test(label)));
    const chosen = found.find((index) => index >= 0) ?? 0;
    await choices.nth(chosen).click();
    const taps = 1 + (await answer(page.locator("dialog[open]"), pick));
    entries.push({ label: labels[chosen], taps });
    await saved(page);
    if (actions === shot.after) await inspect(page, shot.name);
  }
  assert.fail("the game does not end");
}

async function answer(dialog, pick) {
  if ((await dialog.count()) === 0) return 0;
  const title = await dialog.getAttribute("aria-label");
  let total = 0;
  for (const input of await dialog.locator("form > fieldset").all()) {
    const buttons = input.locator(".chips:not(.chosen) button:enabled");
    const isList = (await input.locator(".chosen").count()) > 0;
    let taps = 0;
    do await pick(buttons, title, taps++).click();
    while (isList && (await buttons.count()) > 0);
    total += taps;
  }
  return total;
}

/** Ash throws the highest faces and moves furthest. A team is of different cards. */
function forAsh(buttons, title, taps) {
  if (/Draw/.test(title)) return buttons.nth(taps);
  return /^Misty|Move$/.test(title) ? buttons.first() : buttons.last();
}

test("an S.S. Anne game is recorded by taps alone", async (t) => {
  const seats = [{ name: "Ash" }, { name: "Misty" }];
  const { page, path } = await keepScore(app, t, { ruleset: "ss-anne", seats });
  const entries = await playOut(page, [/^Throw/, /^Pass$/], forAsh, {
    after: 12,
    name: "score-ss-anne",
  });
  const tapsFor = (name) => entries.find(({ label }) => label === name).taps;
  assert.equal(tapsFor("Roll") + tapsFor("Move"), 5);
  assert.equal((await app.api(path)).result.reason, "gary_beaten");
  assert.deepEqual((await app.api(`${path}/audit`)).violations, []);
});

test("a Star Wars game is recorded by taps alone", async (t) => {
  const decks = ["star-wars/src/demo/dark.txt", "star-wars/src/demo/light.txt"];
  const { page, path } = await keepScore(app, t, { ruleset: "star-wars-2002" }, { decks });
  const place = (side, card) => [`${side} Side sets up a unit`, card];
  await play(page, ["Dark Side draws seven cards"], ["Light Side draws seven cards"]);
  await play(
    page,
    ["Keep the hand"],
    ["Keep the hand"],
    place("Dark", "Dusk Cruiser"),
    place("Light", "Dawn Runner"),
  );
  await play(page, ["Light Side stops"], place("Dark", "Ash Trooper"), ["Dark Side stops"]);
  const wanted = [/and all pass$/, /^All pass/, /^End the build step/, /^No retreat/];
  const entries = await playOut(page, wanted, forAsh, { after: 7, name: "score-star-wars" });
  const attacks = (await app.all(`${path}/events`)).filter(({ data }) => data.purpose === "attack");
  const dice = attacks.map(({ data }) => data.dice.length);
  const first = entries.findIndex(({ label }) => label.endsWith("and all pass"));
  assert.equal(entries[first].taps + entries[first + 1].taps, 2 + dice[0]);
  const turn = entries.reduce((sum, { taps }) => sum + taps, 0);
  assert.deepEqual([dice.length, turn], [2, 15 + dice[0] + dice[1]]);
  assert.equal((await app.api(path)).result.winner, 0);
  assert.deepEqual((await app.api(`${path}/audit`)).violations, []);
});

test("a trigger's source is picked from the cards in play", async (t) => {
  const { page, path } = await keepScore(app, t, { ruleset: "star-wars-2002" });
  const sides = ["Dusk Fighter", "Dawn Runner"].map((card, seat) => ({
    seat,
    in_play: [{ cards: [card] }],
  }));
  await app.api(`${path}/actions`, {
    actions: [{ type: "resync", turn: 1, arena: "space", sides }],
  });
  await tap(page, "Dark Side trigger");
  assert.deepEqual(await page.locator("dialog .chips button").allTextContents(), [
    "Dusk Fighter (Ash)",
  ]);
  await play(page, ["Dusk Fighter (Ash)"]);
  assert.ok((await app.all(`${path}/events`)).some(({ type }) => type === "triggered"));
});

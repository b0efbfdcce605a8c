// Whole games of Star Wars and S.S. Anne, entered by taps alone.

import assert from "node:assert/strict";
import { test } from "node:test";
import { inspect, setUp } from "./harness.js";
import { keepScore, play, saved } from "./scoring.js";

const app = setUp();
const MOST_ACTIONS = 90;

/**
 * Until the match ends, taps the first of `wanted` that is offered, or else the likeliest choice.
 * `pick` chooses among an input's buttons, given the dialog's title.
 */
async function playOut(page, wanted, pick, shot) {
  const choices = page.locator(".entry .choice > button:first-child");
  for (let actions = 0; actions < MOST_ACTIONS; actions++) {
    const labels = await choices.allTextContents();
    if (labels.length === 0) return;
    const found = wanted.map((pattern) => labels.findIndex((label) => pattern.test(label)));
    await choices.nth(found.find((index) => index >= 0) ?? 0).click();
    await answer(page.locator("dialog[open]"), pick);
    await saved(page);
    if (actions === shot.after) await inspect(page, shot.name);
  }
  assert.fail("the game does not end");
}

async function answer(dialog, pick) {
  if ((await dialog.count()) === 0) return;
  const title = await dialog.getAttribute("aria-label");
  for (const input of await dialog.locator("form > fieldset").all()) {
    const buttons = input.locator(".chips:not(.chosen) button:enabled");
    const isList = (await input.locator(".chosen").count()) > 0;
    let taps = 0;
    do await pick(buttons, title, taps++).click();
    while (isList && (await buttons.count()) > 0);
  }
}

/** Ash throws the highest faces and moves furthest. A team is of different cards. */
function forAsh(buttons, title, taps) {
  if (/Draw/.test(title)) return buttons.nth(taps);
  return /^Misty|Move$/.test(title) ? buttons.first() : buttons.last();
}

test("an S.S. Anne game is recorded by taps alone", async (t) => {
  const seats = [{ name: "Ash" }, { name: "Misty" }];
  const { page, path } = await keepScore(app, t, { ruleset: "ss-anne", seats });
  await playOut(page, [/^Throw/, /^Pass$/], forAsh, { after: 12, name: "score-ss-anne" });
  assert.equal((await app.api(path)).result.reason, "gary_beaten");
  assert.deepEqual((await app.api(`${path}/audit`)).violations, []);
});

test("a Star Wars game is recorded by taps alone", async (t) => {
  const decks = ["star_wars/demo/dark.txt", "star_wars/demo/light.txt"];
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
  await playOut(page, wanted, forAsh, { after: 7, name: "score-star-wars" });
  assert.equal((await app.api(path)).result.winner, 0);
  assert.deepEqual((await app.api(`${path}/audit`)).violations, []);
});

// The scorekeeper at the pace of a real game: a slow server, and a hurried finger.

import assert from "node:assert/strict";
import { test } from "node:test";
import { inspect, middleOf, setUp, tap } from "./harness.js";
import { holdAnswers, midGame, play, saved } from "./scoring.js";

const app = setUp();
const key = (page, name) => page.locator(".tray").getByRole("button", { name, exact: true });

/** Two taps in one place, whatever is there by the second. */
async function doubleTap(locator) {
  await locator.page().mouse.dblclick(...(await middleOf(locator)));
}

test("a tap shows before the server answers, and the next play can begin meanwhile", async (t) => {
  const { page, side } = await midGame(app, t);
  const answers = await holdAnswers(page);
  await tap(page, "Fire Energy");
  await page.locator(".lit", { hasText: "Pipwit" }).click();
  await page.locator(".picked", { hasText: "Pipwit" }).getByText("+ Fire Energy").waitFor();
  await tap(page, "Padded Vest");
  await answers.release();
  await page.locator(".lit", { hasText: "Zappup" }).click();
  await saved(page);
  const [pipwit, zappup] = (await side(0)).bench;
  assert.deepEqual([pipwit.energy.length, zappup.tools.length], [1, 1]);
});

test("a tap that comes before a question is never taken for its answer", async (t) => {
  const { page, side } = await midGame(app, t);
  const answers = await holdAnswers(page);
  for (const name of ["Trail Map", "Fire Energy"]) await tap(page, name);
  await answers.release();
  await page.getByText("Fire Energy was tapped too soon").waitFor();
  await inspect(page, "score-too-soon");
  await play(page, ["No card"]);
  assert.deepEqual((await side(0)).hand, { count: 11, known: [] });
});

test("a play of several choices waits for the server once", async (t) => {
  const { page, side } = await midGame(app, t);
  await play(page, ["Swap Meet"]);
  const answers = await holdAnswers(page);
  await tap(page, "Not named");
  await page.getByText("Search your deck for a Pokémon").waitFor();
  await tap(page, "Pipwit");
  await page.getByText("Heal 10 damage").waitFor();
  await page.locator(".lit", { hasText: "Zappup" }).click();
  await answers.firstHeld;
  assert.equal(answers.count(), 1);
  await answers.release();
  await saved(page);
  const { hand, bench } = await side(0);
  assert.deepEqual([hand.count, hand.known.length, bench[1].damage], [12 - 3 + 1, 1, 20]);
});

test("an answer to a question that did not come is not sent", async (t) => {
  const { page, side } = await midGame(app, t);
  const mislead = async (route) => {
    const answer = await (await route.fetch()).json();
    for (const { prompt } of answer.state.prompt.choices[0].then) prompt.text = "A wrong forecast";
    await route.fulfill({ json: answer });
  };
  await page.route("**/actions?*", mislead, { times: 1 });
  await play(page, ["Swap Meet"]);
  const answers = await holdAnswers(page);
  for (const name of ["Not named", "Pipwit"]) await tap(page, name);
  await answers.release();
  await page.getByText("That question did not come").waitFor();
  await saved(page);
  assert.deepEqual((await side(0)).hand.known, []);
});

test("Undo waits for a play that is waiting for its card's text", async (t) => {
  const { page, side } = await midGame(app, t);
  await play(page, ["Fluffin"]);
  const texts = await holdAnswers(page, { of: "**/cards?*" });
  await page.addInitScript(() => {
    for (const name of Object.keys(localStorage))
      if (name.includes("kept.texts")) localStorage.removeItem(name);
  });
  await page.reload();
  await page.getByRole("button", { name: "Undo", disabled: false }).waitFor();
  await tap(page, "Trail Map");
  assert.ok(await page.getByRole("button", { name: "Undo" }).isDisabled());
  await texts.release();
  await play(page, ["Undo"]);
  const { bench, discard } = await side(0);
  assert.deepEqual([bench.length, discard.known], [3, []]);
});

test("a double tap records once, but a card in a list can be tapped twice", async (t) => {
  const { page, side } = await midGame(app, t);
  await play(page, ["Fluffin"], ["Cindrel"]);
  await doubleTap(page.getByRole("button", { name: "Undo" }));
  await saved(page);
  assert.equal((await side(0)).bench.length, 3);

  // The first tap puts a Pokémon's key where the Energy's was.
  await doubleTap(key(page, "Fire Energy"));
  await tap(page, "Back");
  await play(page, ["Swap Meet"]);
  await doubleTap(key(page, "Fire Energy"));
  await saved(page);
  const { active, discard } = await side(0);
  assert.deepEqual([active.energy.length, discard.known.length], [2, 3]);
});

test("the cards keep their places for a turn, and the page fits a phone", async (t) => {
  const { page } = await midGame(app, t);
  const places = () => page.locator(".keys.cards .key").allTextContents();
  const before = await places();
  await play(page, ["Fire Energy", "Pipwit, Bench 1"]);
  assert.deepEqual((await places()).slice(0, before.length), before);
  assert.ok(await page.evaluate(() => document.documentElement.scrollHeight <= innerHeight));
});

test("a held card shows its text and is not played", async (t) => {
  const { page, path } = await midGame(app, t);
  const { seq } = await app.api(path);
  await key(page, "Trail Map").hover();
  await page.mouse.down();
  await page.getByRole("dialog").getByText("Search your deck for a Basic Energy").first().waitFor();
  await page.mouse.up();
  await tap(page, "Close");
  await key(page, "Pipwit").click({ button: "right" });
  await tap(page, "Close");
  await saved(page);
  assert.equal((await app.api(path)).seq, seq);
});

test("a typed line can be undone at once, and warns of unread text", async (t) => {
  const { page, side } = await midGame(app, t);
  await page.setViewportSize({ width: 1280, height: 860 });
  const line = page.getByRole("combobox", { name: "Type a play" });
  const warning = page.getByText("Unread text, recorded with no effects");
  await line.pressSequentially("riddle\n");
  assert.match(await warning.textContent(), /effects: Riddle Box\./);
  await play(page, ["Undo"]);
  await warning.waitFor({ state: "detached" });

  // The server's list of plays never comes.
  await page.route("**/scoresheet?*", () => {});
  await line.pressSequentially("trail fire\n");
  await saved(page);
  assert.equal(await warning.count(), 0);
  await play(page, ["Undo"]);
  assert.deepEqual((await side(0)).hand, { count: 12, known: [] });
});

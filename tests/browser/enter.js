// Enters an action on the scorekeeper's page with the fewest taps that a person would need. It
// reads only what the tray shows: each key says in `data-gives` which fields a tap on it settles.

import assert from "node:assert/strict";
import { isDeepStrictEqual } from "node:util";
import { enterDice } from "./dice.js";
import { press } from "./harness.js";

/** The tray, once it has all that it asked of the server. */
async function readTray(page) {
  return page.locator(".tray[aria-busy=false]").evaluate((tray) => ({
    title: tray.querySelector("h2").textContent,
    asks: tray.dataset.asks,
    action: JSON.parse(tray.dataset.gives || "null"),
    prompt: JSON.parse(localStorage[`matchbook.kept.${location.pathname.split("/")[2]}`]).match
      .prompt,
    keys: [...tray.querySelectorAll(".key")].map((key, index) => ({
      index,
      text: key.textContent,
      gives: JSON.parse(key.dataset.gives ?? "null"),
      piece: key.dataset.for,
    })),
  }));
}

/**
 * Cards are given by id or by name, and other values as the prompt has them. It gives the number of
 * taps, and leaves the page to send the entry.
 */
export async function enter(page, action) {
  let taps = 0;
  const tray = page.locator(".tray");
  const tap = async (locator) => {
    taps++;
    await press(locator);
  };
  const named = (name) => tray.getByRole("button", { name, exact: true });
  const tapKey = ({ index, piece }) =>
    tap(
      piece
        ? page.locator(`[data-piece=${JSON.stringify(piece)}]`)
        : tray.locator(".key").nth(index),
    );
  const agrees = (key, field, value) =>
    isDeepStrictEqual(key.gives[field], value) || key.text === value;
  const fits = (key) =>
    key.gives?.type &&
    Object.keys(key.gives).every(
      (field) => !(field in action) || agrees(key, field, action[field]),
    );
  // A key that settles less than the action says, or more, is the worse fit.
  const fit = (fields) =>
    Object.keys(fields).reduce((sum, field) => sum + (field in action ? 1 : -1), 0);

  let now = await readTray(page);
  const fail = (what) => assert.fail(`“${now.title}” has no ${what}: ${JSON.stringify(action)}`);
  const [first] = now.keys.filter(fits).sort((a, b) => fit(b.gives) - fit(a.gives));
  const inputsOf = (gives) =>
    now.prompt.choices
      .filter((choice) => isDeepStrictEqual({ ...gives, ...choice.action }, gives))
      .flatMap((choice) => choice.inputs);
  const open = now.action && fits({ gives: now.action }) && now.action;
  const isOpen =
    open &&
    (!first || inputsOf(open).some(({ field }) => field in action) || fit(open) > fit(first.gives));
  if (!isOpen && !first) fail("such play");

  const told = new Set(Object.keys(isOpen ? open : first.gives));
  const inputs = inputsOf(isOpen ? open : first.gives);
  const details = inputs.filter(
    ({ field, optional }) =>
      optional && field in action && !told.has(field) && !(isOpen && field === now.asks),
  );
  if (details.length > 0) await tap(named("Details"));
  if (!isOpen) await tapKey(first);
  if ((await tray.locator("h2").textContent()).startsWith("How was")) {
    now = await readTray(page);
    await tapKey(wayOf(now, action) ?? fail("such way"));
  }

  for (;;) {
    if (taps > 0 && !(await isUnfinished(tray))) return taps;
    now = await readTray(page);
    // It was only waiting to learn whether the card's text is read.
    if (taps > 0 && !(await isUnfinished(tray))) return taps;
    if (now.asks === "record") {
      const next = details.find(({ field }) => !told.has(field) && field !== "effects");
      assert.ok(!action.effects?.length, "effects are entered in their form");
      if (next) await tapKey(now.keys.find(({ gives }) => gives && next.field in gives));
      else await tap(named("Record"));
      continue;
    }
    const { field, takes } = inputs.find((input) => input.field === now.asks);
    const value = action[field] ?? [];
    assert.ok(!told.has(field), `${field} is asked twice`);
    told.add(field);
    if ("faces" in takes) taps += await enterDice(page, field, value);
    else if ((await tray.locator(".number-pad").count()) > 0)
      for (const name of [...`${value}`, `Enter ${value}`]) await tap(named(name));
    else
      for (const one of [value].flat()) {
        const isIt = (key) => key.gives && !key.gives.type && agrees(key, field, one);
        await tapKey(now.keys.find(isIt) ?? fail(`${field} ${JSON.stringify(one)}`));
      }
    const isStillAsked = (await isUnfinished(tray)) && (await readTray(page)).asks === field;
    if (isStillAsked || value.length === 0) await tap(tray.locator(".key.done"));
  }
}

/** Of the ways to play a card, the key of the one that asks for the most of the action's fields. */
function wayOf({ prompt, keys }, action) {
  const asked = (choice) => choice.inputs.filter(({ optional }) => !optional);
  const [way] = prompt.choices
    .filter((choice) => choice.action.type === action.type)
    .filter((choice) => asked(choice).every(({ field }) => field in action))
    .sort((a, b) => asked(b).length - asked(a).length);
  return way && keys.find(({ text }) => text.includes(way.label));
}

/** Whether a play has been begun, and is not yet recorded. */
const isUnfinished = (tray) => tray.evaluate(({ dataset }) => dataset.begun === "true");

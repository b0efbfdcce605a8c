// What the scorekeeper's tests share.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { PHONE, tap } from "./harness.js";

export { enter } from "./enter.js";

/** Waits until every entry has arrived, and fails with the refusal if one is refused. */
export async function saved(page) {
  const refusal = page.getByRole("alert");
  await page.getByText("All saved").or(refusal).first().waitFor();
  await page.locator(".tray[aria-busy=false]").waitFor();
  assert.deepEqual(await refusal.allTextContents(), []);
}

/** Opens a match of Ash and Gary, records any `actions`, and opens its scorekeeper on a phone. */
export async function keepScore(app, test, fields, { decks = [], actions = [], expected } = {}) {
  const seats = [{ name: "Ash" }, { name: "Gary" }];
  // The pages choose this when they open a match.
  const options = fields.ruleset === "ss-anne" ? {} : { card_text: "read" };
  const { id } = await app.api("/v1/matches", { seats, options, ...fields });
  for (const [seat, file] of decks.entries()) {
    const text = readFileSync(`domain/${file}`, "utf8");
    await app.api(`/v1/matches/${id}/actions`, {
      actions: [{ type: "register_deck", seat, deck: text }],
    });
  }
  if (actions.length > 0) await app.api(`/v1/matches/${id}/actions`, { actions });
  const { token } = await app.api("/v1/tokens", { role: "scorer", match: id });
  const page = await app.open(test, `/matches/${id}/score`, { token, viewport: PHONE, expected });
  await saved(page);
  return { page, path: `/v1/matches/${id}` };
}

/** Enters each action by its taps, and gives how many taps that took. */
export async function play(page, ...actions) {
  for (const taps of actions) {
    for (const name of taps) await tap(page, name);
    await saved(page);
  }
  return actions.flat().length;
}

export const DECLARED = { options: { card_text: "declared" } };
export const POKEMON_DECKS = ["pokemon/src/demo/dp-kiln.txt", "pokemon/src/demo/dp-tidepool.txt"];

/** The actions that set up a `pokemon-dp` game, after which seat 0 owes its first draw. */
export const SET_UP = [
  { type: "draw_hand", seat: 0 },
  { type: "draw_hand", seat: 1 },
  { type: "place", seat: 0, active: "Cindrel" },
  { type: "place", seat: 1, active: "Drizzlet" },
  { type: "toss", seat: 0, call: "heads", result: "heads" },
  { type: "reveal" },
];

export function setUpPokemon(app, test, { match, ...options } = {}) {
  const fields = { ruleset: "pokemon-dp", ...match };
  return keepScore(app, test, fields, { decks: POKEMON_DECKS, actions: SET_UP, ...options });
}

const WORDINGS = {
  "Swap Meet":
    "Discard 2 cards from your hand. Search your deck for a Pokémon, reveal it, and put it into your hand. Then, shuffle your deck. Heal 10 damage from 1 of your Pokémon.",
  "Seesaw Plank": "Move up to 3 damage counters from 1 of your Pokémon to another of your Pokémon.",
  "Twin Salve": "Choose 2 of your Pokémon and heal 10 damage from each of them.",
  "Forked Path": "Choose 1:\n• Draw a card.\n• Heal 30 damage from your Active Pokémon.",
  "Riddle Box": "Hum a tune until your opponent guesses it.",
};
const FOUR_OF_EACH = ["Voltound", "Pipwit", "Zappup", "Fluffin", "Cindrel", "Padded Vest"]
  .concat("Field Kit", "Trail Map", Object.keys(WORDINGS))
  .map((name) => `4 ${name}`);

/** Ash's second turn, with three damaged Pokémon, and an Item for each kind of question. */
export async function midGame(app, test, { isListed = true, ...options } = {}) {
  const cards = Object.entries(WORDINGS).map(([name, wording]) => ({
    id: name,
    name,
    facts: { kind: "item", wording },
  }));
  await app.api("/v1/rulesets/pokemon-standard/cards", { cards });
  const deck = [...FOUR_OF_EACH, "4 Fire Energy", "4 Lightning Energy"].join("\n");
  const hurt = (name) => ({ cards: [name], damage: 30 });
  const energy = ["Lightning Energy", "Lightning Energy"];
  const sides = [
    { active: { ...hurt("Voltound"), energy }, bench: [hurt("Pipwit"), hurt("Zappup")] },
    { active: { cards: ["Oakenhorn ex"], tools: ["Padded Vest"] } },
  ].map((side, seat) => ({ seat, hand: 12, prizes: 6, ...side }));
  const actions = [
    ...(isListed ? [{ type: "register_deck", seat: 0, deck }] : []),
    { type: "resync", turn: 3, current: 0, sides },
  ];
  const scoring = await keepScore(
    app,
    test,
    { ruleset: "pokemon-standard" },
    { actions, ...options },
  );
  const side = async (seat) => (await app.api(scoring.path)).table.sides[seat];
  return { ...scoring, side };
}

/**
 * Keeps requests from the server until `release`. Unless the page `mayGiveUp`, its long timers are
 * stretched, so that a busy machine does not make it go offline meanwhile.
 */
export async function holdAnswers(page, { of = "**/actions?*", mayGiveUp = false } = {}) {
  if (!mayGiveUp)
    await page.evaluate(() => {
      const wait = window.setTimeout;
      window.setTimeout = (act, ms) => wait(act, ms >= 2000 ? ms * 30 : ms);
    });
  let [count, release, held] = [0];
  const firstHeld = new Promise((resolve) => (held = resolve));
  const released = new Promise((resolve) => (release = resolve));
  await page.route(of, async (route) => {
    count++;
    held();
    await released;
    await route.continue();
  });
  return { release, firstHeld, count: () => count };
}

/** Fills in the effects of unread text, which the tray is asking for, with a draw. */
export async function declareDraw(page, player, count) {
  await tap(page, "Add to Card text");
  await page.getByLabel("Card text 1").selectOption({ label: "Draw" });
  await page.getByLabel("Player", { exact: true }).selectOption({ label: player });
  await page.getByLabel("Count").fill(`${count}`);
}

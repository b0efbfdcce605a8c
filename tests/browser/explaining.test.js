// New matches, the wording of refusals, the sums behind damage, and a dead connection.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { withNames } from "../../api/assets/js/core/words.js";
import { ADMIN, PHONE, inspect, setUp, tap } from "./harness.js";

const app = setUp();
const SEATS = [{ name: "Ash" }, { name: "Gary" }];

async function sumRows(page) {
  const sum = page.getByRole("table", { name: "The sum" });
  await sum.waitFor();
  const cells = (rows) => rows.map((row) => [...row.cells].map((cell) => cell.textContent));
  return sum.getByRole("row").evaluateAll(cells);
}

test("a refusal speaks of players and cards by name", () => {
  const table = { sides: [{ active: { id: "ns-zorua#1", name: "N's Zorua" } }] };
  const match = { seats: SEATS, table, cards: { "sv1-196": { name: "Ultra Ball" } } };
  for (const [said, shown] of [
    [
      "In `effects[0]`: Seat 0 has no such Pokémon in play, only: ns-zorua#1, iron-hands#2.",
      "Effect 1: Ash has no such Pokémon in play, only: N's Zorua, Iron Hands.",
    ],
    ["Every sv1-196 is accounted for elsewhere.", "Every Ultra Ball is accounted for elsewhere."],
    ["In `attack`: give `base_damage`.", "Give base damage."],
    ["No card is called `Ho-Oh`.", "No card is called “Ho-Oh”."],
  ])
    assert.equal(withNames(match, said), shown);
});

test("a new match takes a known player, a new one, a deck and options", async (t) => {
  const known = await app.api("/v1/players", { name: "Lorelei" });
  const page = await app.open(t, "/matches/new", {
    token: ADMIN,
    viewport: PHONE,
    expected: /422/,
  });
  await page.getByLabel("Game").selectOption("pokemon-dp");
  await page.getByLabel("Player 1").fill("Lorelei");
  await page.getByLabel("Player 2").fill("Bruno");
  await tap(page, "Open the match");
  await page.getByText("A player is already called Lorelei.").waitFor();
  await page.getByLabel("Deck for seat 1").click();
  await page.getByLabel("Deck name").first().fill("Kiln");
  await page.getByLabel("Deck list").first().fill("4 Cindrel");
  await page.getByText("Rules options").click();
  await page.getByLabel("Prizes").fill("3");
  await inspect(page, "new-match");
  await tap(page, "Lorelei, no match yet");
  await tap(page, "Open the match");
  await page.getByText("The list of Lorelei").waitFor();
  const list = readFileSync("domain/pokemon/src/demo/dp-kiln.txt", "utf8");
  await page.getByLabel("Deck list").first().fill(list);
  await tap(page, "Open the match");
  await page.waitForURL("**/score");
  const [{ id }, ...others] = await app.all("/v1/matches");
  const { seats, options, decks } = await app.api(`/v1/matches/${id}`);
  assert.deepEqual(
    [seats[0].player, seats[0].deck_name, seats[1].name],
    [known.id, "Kiln", "Bruno"],
  );
  assert.deepEqual([options.prizes, decks.map(Boolean), others], [3, [true, false], []]);
});

test("a stated damage that is right shows its sum and its cards", async (t) => {
  const options = { card_text: "read" };
  const facts = {
    kind: "tool",
    wording:
      "The attacks of the Pokémon this card is attached to do 30 more damage to your opponent's Active Pokémon (before applying Weakness and Resistance).",
  };
  await app.api("/v1/rulesets/pokemon-standard/cards", {
    cards: [{ id: "band", name: "Brass Band", facts }],
  });
  const { id } = await app.api("/v1/matches", {
    ruleset: "pokemon-standard",
    seats: SEATS,
    options,
  });
  const path = `/v1/matches/${id}`;
  const sides = [
    {
      seat: 0,
      hand: 5,
      active: { cards: ["Zappup"], energy: ["Lightning Energy"], tools: ["Brass Band"] },
    },
    { seat: 1, hand: 5, active: { cards: ["Oakenhorn ex"] } },
  ];
  const { prompt } = await app.api(`${path}/actions`, {
    actions: [{ type: "resync", turn: 3, current: 0, sides }],
  });
  const { action } = prompt.choices.find(({ action }) => action.type === "attack");
  const damageOf = ({ events }) => events.find(({ type }) => type === "damaged").data;
  const derived = damageOf(await app.api(`${path}/actions?dry_run=true`, { actions: [action] }));
  const stated = await app.api(`${path}/actions`, {
    actions: [{ ...action, damage: derived.amount }],
  });
  assert.deepEqual(damageOf(stated), derived);

  const page = await app.open(t, `/matches/${id}`, { viewport: PHONE });
  await page
    .getByRole("button", { name: /^Sum: / })
    .last()
    .click();
  const rows = await sumRows(page);
  assert.deepEqual(
    [rows[1], rows.at(-1)],
    [
      ["Brass Band", "+ 30"],
      ["Damage", String(derived.amount)],
    ],
  );
  await page.getByRole("dialog").getByText("do 30 more damage").first().waitFor();
  await inspect(page, "sum-pokemon");
});

test("a Star Wars damage shows its dice and hits", async (t) => {
  const { id: ruleset } = (await app.all("/v1/rulesets")).find(({ game }) => game === "star-wars");
  const id = app.simulate(ruleset);
  const events = await app.all(`/v1/matches/${id}/events`);
  const counted = events.find(({ data }) => data.type === "hits_counted" && data.hits > 0);
  const damaged = events.find(({ seq, type }) => seq > counted.seq && type === "damaged");
  const page = await app.open(t, `/matches/${id}?at=${damaged.seq}`, { viewport: PHONE });
  await page
    .locator(".now")
    .getByRole("button", { name: /^Sum: / })
    .click();
  const rows = new Map(await sumRows(page));
  assert.deepEqual(
    [rows.get("Hits"), rows.get("Damage")],
    [counted.data.hits, damaged.data.amount].map(String),
  );
  assert.ok((await page.getByRole("dialog").getByRole("img", { name: /^Die/ }).count()) > 0);
});

test("a replay says that its silent connection is dead, and catches up", async (t) => {
  const { id } = await app.api("/v1/matches", { ruleset: "pokemon-dp", seats: SEATS });
  const page = await app.open(t, "/access", { viewport: PHONE });
  const isStream = (request) => request.url().includes("/stream");
  // Later tries are held too, or a slow machine could reconnect before the notice is seen.
  let comeBack;
  const isBack = new Promise((resolve) => (comeBack = resolve));
  await page.route("**/stream?*", (route) => isBack.then(() => route.continue()).catch(() => {}));
  await Promise.all([page.waitForRequest(isStream), page.goto(`${app.url}/matches/${id}`)]);
  await app.api(`/v1/matches/${id}/actions`, { actions: [{ type: "draw_hand", seat: 0 }] });
  await page.getByText("The connection is lost").waitFor();
  comeBack();
  await page.locator(".now", { hasText: "Ash draws" }).waitFor();
  await page.getByText("The connection is lost").waitFor({ state: "detached" });
});

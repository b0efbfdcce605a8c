// Ready-made repairs, suggested penalties, amended results and the table's place.

import assert from "node:assert/strict";
import { test } from "node:test";
import {
  INFRACTIONS,
  STARTING_PENALTIES,
  repeatOf,
  suggestions,
} from "../../api/assets/js/judge/guidelines.js";
import { commonRepairs, disputedEvents, repairsFor } from "../../api/assets/js/judge/repairs.js";
import { ADMIN, PHONE, inspect, setUp, tap } from "./harness.js";
import { SET_UP } from "./scoring.js";

const app = setUp();
const preview = (page) => page.getByRole("dialog", { name: "Preview" });
const cells = (page, name) => preview(page).getByRole("row", { name }).getByRole("cell");

async function confirm(page, name) {
  await preview(page).waitFor();
  await tap(page, name);
  await page.waitForFunction(() => !document.querySelector("dialog"));
}

const OPENING = [
  ...SET_UP,
  { type: "draw", seat: 0 },
  { type: "pass", seat: 0 },
  { type: "draw", seat: 1 },
];
const ENERGY = { type: "attach_energy", seat: 1, card: "Water Energy", pokemon: "active" };
const supporter = (card, ...effects) => ({ type: "play_trainer", seat: 1, card, effects });
const record = (path, actions) => app.api(`${path}/actions`, { actions, on_violation: "flag" });

async function openMatch(fields) {
  const seats = [{ name: "Ash" }, { name: "Gary" }];
  return `/v1/matches/${(await app.api("/v1/matches", { ruleset: "pokemon-dp", seats, ...fields })).id}`;
}

/** Plays Gary's first turn, and opens a dispute on the last of these plays. */
async function disputeOver(plays, { given, later } = {}) {
  const path = given ?? (await openMatch());
  await record(path, [...OPENING, ...plays.slice(0, -1)]);
  const { events } = await record(path, plays.slice(-1));
  if (later) await record(path, later);
  const { id } = await app.api(`${path}/disputes`, { from: events[0].seq, to: events.at(-1).seq });
  return { path, file: await app.api(`${path}/disputes/${id}`), match: await app.api(path) };
}

const tryOut = (path, { rewind, effects, amount }) =>
  app.api(`${path}/rulings?dry_run=true`, {
    reason: "A trial.",
    rewind_to: rewind,
    repairs: effects(amount?.initial ?? 1),
  });

test("every Pokémon rule has one place in the guidelines' table, and no other code has", async () => {
  const rulesets = (await app.all("/v1/rulesets")).filter(({ game }) => game === "pokemon");
  const rules = rulesets.flatMap(({ rules }) => rules.map(({ code }) => code));
  const listed = INFRACTIONS.flatMap(({ codes }) => codes.split(/\s+/));
  assert.deepEqual(
    listed.map((code) => `pokemon.${code}`).sort(),
    [...new Set(rules)].filter((code) => code.startsWith("pokemon.")).sort(),
  );
  const { Category } = (await app.api("/openapi.json")).components.schemas;
  assert.deepEqual(Object.keys(STARTING_PENALTIES).sort(), Category.enum.toSorted());
});

test("a repeat steps up from the heaviest penalty that stands in its category", () => {
  const had = (penalty, more) => ({ category: "gameplay_error", penalty, ...more });
  const step = (...earlier) => repeatOf("gameplay_error", "warning", earlier)?.step;
  assert.equal(step(had("caution")), "double_prize");
  assert.equal(step(had("warning"), had("double_prize")), "quadruple_prize");
  assert.equal(step(had("warning", { overturned: true })), undefined);
  assert.equal(step(had("warning", { category: "tardiness" })), undefined);
  const late = [had("warning", { category: "tardiness" })];
  assert.equal(repeatOf("tardiness", "warning", late).step, "game_loss");
});

const ADVICE = supporter("Ranger's Advice");
const DRAW_TWO = { type: "draw", seat: 1, count: 2 };
const HAND_AWAY = { type: "move", seat: 1, from: "hand", to: "deck", all: true };
const PASS = { type: "pass", seat: 1 };
const CASES = [
  {
    plays: [ENERGY, ENERGY],
    severity: "major",
    repair: "Return Water Energy to Gary's hand",
    read: ([, gary]) => [gary.active.energy.length, gary.hand.count],
    expected: [1, 6],
  },
  {
    plays: [ADVICE, supporter("Camp Cook")],
    later: [PASS],
    severity: "minor",
    repair: "Return Camp Cook to Gary's hand",
    read: ([, gary]) => [gary.discard.count, gary.hand.count],
    expected: [1, 6],
  },
  ...["Rewind", "Return Camp Cook to Gary's hand"].map((way) => ({
    plays: [ADVICE, supporter("Camp Cook", DRAW_TWO)],
    later: [PASS],
    severity: "major",
    repair: `${way}, and shuffle 2 random cards back`,
    read: ([, gary]) => [gary.discard.count + gary.supporters.length, gary.hand.count],
    expected: [1, 6],
  })),
  {
    plays: [ADVICE, supporter("Camp Cook", HAND_AWAY, DRAW_TWO)],
    severity: "severe",
    repair: "Rewind to before the play",
    read: ([, gary]) => gary.hand.count,
    expected: 6,
  },
  {
    plays: [{ type: "draw", seat: 1 }],
    severity: "major",
    repair: "Put Gary's extra draw back on top of the deck",
    read: ([, gary]) => gary.hand.count,
    expected: 7,
  },
  {
    plays: [ENERGY, { type: "attack", seat: 1, name: "Splash", damage: 40 }],
    severity: "minor",
    repair: "Correct the damage to Cindrel from 40 to 20",
    read: ([ash]) => ash.active.damage,
    expected: 20,
  },
  {
    plays: [{ type: "take_prizes", seat: 1, count: 1 }],
    severity: "major",
    repair: "Gary returns a Prize from the hand",
    read: ([, gary]) => [gary.prizes.count, gary.hand.count],
    expected: [6, 7],
  },
];

for (const { plays, later, severity, repair, read, expected } of CASES) {
  test(`a ${severity} error is put right by: ${repair}`, async () => {
    const { path, file, match } = await disputeOver(plays, { later });
    const [advice, ...others] = suggestions(disputedEvents(file));
    assert.deepEqual([advice.seat, advice.severity, others], [1, severity, []]);
    const offered = repairsFor(match, file, 0);
    const found = offered.find(({ label }) => label === repair);
    assert.ok(found, offered.map(({ label }) => label).join("; "));
    assert.deepEqual(read((await tryOut(path, found)).table.after.sides), expected);
  });
}

const PLAYS = {
  "pokemon-dp": ["benched", "evolved", "prizes_taken"],
  "star-wars-2002": ["drew", "deployed", "attacked", "damaged", "force_changed"],
  "ss-anne": ["moved", "minis_drawn", "trainers_drawn", "fainted"],
};

for (const [ruleset, types] of Object.entries(PLAYS)) {
  test(`the server accepts every repair that is offered in ${ruleset}`, async () => {
    const path = `/v1/matches/${app.simulate(ruleset)}`;
    const events = await app.all(`${path}/events`);
    const plays = types
      .map((type) => events.find((event) => event.type === type && event.turn > 0))
      .sort((a, b) => b.seq - a.seq);
    let inPlace = 0;
    for (const { seq: from, action_seq: first } of plays) {
      const to = events.findLast((event) => event.action_seq === first).seq;
      await app.api(`${path}/rulings`, { reason: "Back to the play.", rewind_to: to });
      const { id } = await app.api(`${path}/disputes`, { from });
      const offered = repairsFor(await app.api(path), await app.api(`${path}/disputes/${id}`), 0);
      for (const repair of offered) assert.ok((await tryOut(path, repair)).table, repair.label);
      inPlace += offered.filter(({ rewind }) => !rewind).length;
    }
    assert.ok(inPlace >= 3, `only ${inPlace} repairs needed no rewind`);
    const match = await app.api(path);
    const holdsCards = ({ effects }) => match.table.sides[effects(1)[0].seat].hand.count > 0;
    for (const repair of commonRepairs(match).filter(holdsCards)) await tryOut(path, repair);
  });
}

/** Starts the first round of a tournament, and gives its id with its second table. */
async function secondTable() {
  const { id } = await app.api("/v1/tournaments", { name: "Cup", ruleset: "pokemon-dp" });
  const actions = ["Ash", "Gary", "Misty", "Brock"].map((name) => ({ type: "register", name }));
  actions.push({ type: "pair_round" }, { type: "start_clock" });
  await app.api(`/v1/tournaments/${id}/actions`, { actions });
  return { id, ...(await app.api(`/v1/tournaments/${id}/rounds/1`)).pods[0].tables[1] };
}

test("a player's call reaches the event's judges and the admin, and is answered", async (t) => {
  const { id, seats } = await secondTable();
  const tokenOf = async (grant) =>
    (await app.api("/v1/tokens", { tournament: id, ...grant })).token;
  const judge = await app.open(t, "/judge", { token: await tokenOf({ role: "judge" }) });
  await judge.getByText("No open calls.").waitFor();
  const token = await tokenOf({ role: "entrant", entrant: seats[0].entrant });
  const called = await fetch(`${app.url}/v1/tournaments/${id}/me/actions`, {
    method: "POST",
    headers: { Authorization: `Bearer ${token}` },
    body: JSON.stringify({ type: "call_judge" }),
  });
  assert.ok(called.ok);
  await judge.getByText(`By ${seats[0].name}`).waitFor();
  await inspect(judge, "calls-from-players");
  const admin = await app.open(t, "/judge", { token: ADMIN });
  await admin.getByRole("heading", { name: "Players are waiting at Cup" }).waitFor();
  await admin.getByRole("link", { name: "Open the match" }).click();
  await admin.getByText(`${seats[0].name} called a judge`).waitFor();
  await tap(admin, "Answered");
  await admin.getByText("Nothing is open.").waitFor();
  await judge.getByText("No open calls.").waitFor();
});

test("a judge sees the table and its clock, takes a repair, and is told of a repeat", async (t) => {
  const { id, match, seats } = await secondTable();
  const { name } = seats[1];
  const { path } = await disputeOver([ENERGY, ENERGY], { given: `/v1/matches/${match}` });
  const warning = { seat: 1, category: "gameplay_error", severity: "minor", penalty: "warning" };
  await app.api(`${path}/rulings`, { reason: "A search was not shown.", penalties: [warning] });
  const { events } = await record(path, [ADVICE, supporter("Camp Cook")]);
  const { token } = await app.api("/v1/tokens", { role: "judge", tournament: id });

  const page = await app.open(t, `/matches/${match}/judge`, {
    token,
    viewport: PHONE,
    expected: /422/,
  });
  await page.getByText("Table 2 · Round 1").waitFor();
  assert.match(await page.getByRole("timer").textContent(), /^\d+:\d\d$/);
  await page.getByText(`Suggested for ${name}: Double Prize`).waitFor();
  await page.getByText("A repeat may be stepped up, to a Quadruple Prize.").waitFor();
  await inspect(page, "judge-repairs");
  await tap(page, `Use: Return Water Energy to ${name}'s hand`);
  await page.getByLabel("Reason").fill("A second Energy.");
  for (const label of ["Infraction by", "Severity for", "Penalty for"])
    assert.equal(await page.getByLabel(`${label} ${name}`).inputValue(), "");
  await page.getByLabel(`Event ${events.find((it) => it.violations.length > 0).seq}`).check();
  await tap(page, "Use the suggestion");
  await inspect(page, "judge-suggestion");
  await tap(page, "Preview");
  await preview(page).getByText("Play goes on.").waitFor();
  await inspect(page, "judge-preview-repair");
  await confirm(page, "Give the ruling");
  await page.getByText("Nothing is open.").waitFor();
  assert.equal((await app.api(path)).table.sides[1].active.energy.length, 1);
  const given = (await app.all(`${path}/penalties`)).map(({ penalty }) => penalty);
  assert.deepEqual(given.sort(), ["double_prize", "warning"]);

  await tap(page, "Give a ruling");
  await page.getByLabel("Reason").fill("Too many cards.");
  await page
    .getByLabel("Usual repair")
    .selectOption(`Shuffle random cards from ${name}'s hand into the deck`);
  await page.getByLabel("Cards", { exact: true }).fill("20");
  await tap(page, "Preview");
  await page
    .getByRole("alert")
    .filter({ hasText: `where ${name} has 4` })
    .waitFor();
});

test("a result is signed, amended and its cards shown outside a tournament", async (t) => {
  const path = await openMatch({ best_of: 3 });
  await record(path, [{ type: "report_result", winner: 0, games_won: [2, 1] }]);
  const page = await app.open(t, `${path.slice(3)}/judge`, { token: ADMIN });
  for (const name of ["Sign for Ash", "Record the signature"]) await tap(page, name);
  await page.getByText("Ash has signed", { exact: true }).waitFor();
  await page.waitForFunction(() => !document.querySelector("dialog"));
  await tap(page, "Amend the result");
  await page.getByLabel("Winner").selectOption({ label: "Gary" });
  await page.getByLabel("Reason").fill("The slip was misread.");
  await inspect(page, "judge-amend");
  await tap(page, "Preview");
  await preview(page).getByText("The players' signatures lapse.").waitFor();
  const change = await cells(page, "Result").allTextContents();
  assert.deepEqual(change, ["Result", "Ash won 2–1", "Gary won 2–1"]);
  await inspect(page, "judge-preview-amendment");
  await confirm(page, "Amend the result");
  await page.getByText("As played: Ash won 2–1").waitFor();
  await inspect(page, "judge-amended");

  for (const name of ["Show the hidden cards", "Show them"]) await tap(page, name);
  await page.waitForFunction(() => !document.querySelector("dialog"));
  const { result, released } = await app.api(path);
  assert.deepEqual([result.winner, result.games_won, released], [1, [1, 2], true]);
});

test("a dispute over a missed play is settled by entering it", async (t) => {
  const { path } = await disputeOver([ADVICE]);
  const page = await app.open(t, `${path.slice(3)}/judge`, { token: ADMIN });
  await tap(page, "A play before it is missing");
  await page.getByRole("dialog").getByRole("searchbox").fill("Fluffin");
  await tap(page, "Fluffin");
  await page.getByRole("dialog", { name: "Correction" }).waitFor();
  await tap(page, "Preview");
  await preview(page).getByText("This settles the dispute.").waitFor();
  await confirm(page, "Correct the record");
  await page.getByText("Nothing is open.").waitFor();
  assert.equal((await app.api(path)).table.sides[1].bench[0].name, "Fluffin");
});

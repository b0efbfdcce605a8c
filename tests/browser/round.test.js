// The organiser's round screen, the projector, and opening an event like an earlier one.

import assert from "node:assert/strict";
import { test } from "node:test";
import { ADMIN, PHONE, inspect, saveBy, setUp, tap } from "./harness.js";

const app = setUp();
const shown = (page, text) => page.getByText(text).first().waitFor();
const table = (page, number) => page.getByRole("listitem", { name: `Table ${number}` });
const child = (name) => ({ name, birth_year: new Date().getFullYear() - 10 });

async function eventOf(people) {
  const pods = [["junior", "senior", "masters"]];
  const { id } = await app.api("/v1/tournaments", { name: "Cup", ruleset: "pokemon-dp", pods });
  const path = `/v1/tournaments/${id}`;
  const act = (...actions) => app.api(`${path}/actions`, { actions });
  await act(...people.map((who) => ({ type: "register", ...who })));
  const tables = async () => (await app.api(`${path}/rounds/1`)).pods[0].tables;
  const extend = ({ match }) =>
    app.api(`/v1/matches/${match}/rulings`, { reason: "A deck check.", extension_minutes: 7 });
  return { id, path, act, tables, extend };
}

test("the round screen and a table follow results, calls, extra time and the clock", async (t) => {
  const names = ["Ash", "Gary", "Misty", "Brock", "Dawn", "May", "Iris", "Cilan"];
  const { id, path, act, tables, extend } = await eventOf(names.map((name) => ({ name })));
  const page = await app.open(t, `/tournaments/${id}/organise`, { token: ADMIN });
  await shown(page, "Round 1 has not been paired.");
  await act({ type: "pair_round" });
  const [first, second, third, fourth] = await tables();
  const scorer = await app.open(t, `/matches/${fourth.match}/score`, { token: ADMIN });
  await shown(scorer, "All saved");
  await act({ type: "start_clock" });
  await scorer.getByRole("timer").waitFor();

  const actions = [{ type: "report_result", winner: 0 }];
  await app.api(`/v1/matches/${first.match}/actions`, { actions });
  await extend(second);
  const caller = { role: "entrant", tournament: id, entrant: third.seats[0].entrant };
  await fetch(`${app.url}${path}/me/actions`, {
    method: "POST",
    headers: { Authorization: `Bearer ${(await app.api("/v1/tokens", caller)).token}` },
    body: JSON.stringify({ type: "call_judge" }),
  });
  await shown(table(page, 2), /\+7 min · 3[56]:/);
  await shown(table(page, 3), "Judge called");
  await shown(page, "3 of 4 tables playing");
  const order = () => page.locator(".pairing header a").allTextContents();
  assert.deepEqual(await order(), ["Table 2", "Table 3", "Table 4", "Table 1"]);
  await inspect(page, "round-playing");

  await tap(page, "Call time");
  await shown(page, /except table 2 \(\+7 min\)/);
  await tap(page, "Call time");
  await shown(page.locator(".round-clock"), /^1[45]:/);
  await shown(scorer, /Overtime/);
  await inspect(page, "round-overtime");
  await table(page, 2).getByRole("button", { name: "Call time" }).click();
  await tap(page, "Call time");
  await shown(table(page, 2), /Overtime/);

  // A card stays under the finger that has just given it a result, and moves later.
  await table(page, 2).locator("button.player").first().click();
  await shown(table(page, 2), "Finished");
  assert.equal((await order())[0], "Table 2");
  await shown(page.locator(".pairing").first(), "Table 3");
  const winner = new RegExp(`1,2,${second.seats[0].name},.*,win`);
  assert.match(await saveBy(page, "Download pairings"), winner);
});

test("a page draws an answer though it has asked again, but never an older one", async (t) => {
  const page = await app.open(t, "/access");
  const drawn = await page.evaluate(async () => {
    const { watch } = await import("/assets/js/core/lists.js");
    const [answers, drawn] = [[], []];
    let refresh;
    const load = () => (refresh ? new Promise((give) => answers.push(give)) : "at first");
    const [draw, follow] = [(data) => drawn.push(data), (given) => (refresh = given)];
    await watch(load, draw, follow);
    const asked = [refresh(), refresh(), refresh()];
    for (const turn of [0, 2, 1]) {
      answers[turn](turn);
      await asked[turn];
    }
    return drawn;
  });
  assert.deepEqual(drawn, ["at first", 0, 2]);
});

test("a damaged match is named to the organiser, who replaces it", async (t) => {
  const { id, tables, extend } = await eventOf([{ name: "Ash" }, { name: "Gary" }]);
  await app.api(`/v1/tournaments/${id}/actions`, { actions: [{ type: "pair_round" }] });
  const [damaged] = await tables();
  // The node now has the match in memory, so it takes a result that cannot be replayed.
  await extend(damaged);
  app.sql(`SET session_replication_role = replica;
    UPDATE events SET body = body || ' ' WHERE seq = 1 AND stream = '${damaged.match}'`);
  const actions = [{ type: "report_result", winner: 0 }];
  await app.api(`/v1/matches/${damaged.match}/actions`, { actions });
  const page = await app.open(t, `/tournaments/${id}/organise`, { token: ADMIN });
  await shown(page, "is damaged");
  await inspect(page, "round-damaged");
  await tap(page, "Replace the match");
  await tap(page, "Replace the match");
  await page.getByText("is damaged").waitFor({ state: "detached" });
  assert.notEqual((await tables())[0].match, damaged.match);
});

test("the projector pages through everyone, and tells children apart", async (t) => {
  const [given, family] = [
    ["Ash", "Misty", "Brock", "Dawn", "Serena", "Clemont", "Lillie", "Kiawe"],
    ["Ketchum", "Waterflower", "Oak", "Sycamore", "Juniper", "Rowan", "Elm"],
  ];
  const adults = given.flatMap((one) => family.map((other) => ({ name: `${one} ${other}` })));
  const people = [child("Max Birch"), child("Max Brown"), { name: "Zoé Maple" }, ...adults];
  const { id, act, tables, extend } = await eventOf(people);
  const page = await app.open(t, "/access", { token: ADMIN });
  await page.clock.install();
  await page.goto(`${app.url}/tournaments/${id}/projector`);
  await shown(page, "The pairings will appear here.");
  await act({ type: "pair_round" }, { type: "start_clock" });
  await extend((await tables())[4]);
  await shown(page, /Table 5 \+7 min/);
  await inspect(page, "projector");

  const seen = new Set();
  const pages = Number((await page.getByText(/Page \d+ of/).textContent()).split(" ").at(-1));
  for (let turn = 0; turn < 2 * pages; turn++) {
    for (const name of await page.locator(".wall strong").allTextContents()) seen.add(name);
    await page.clock.fastForward(8000);
  }
  const others = people.slice(2).map(({ name }) => name);
  assert.deepEqual([...seen].sort(), ["Max B. #1", "Max B. #2", ...others].sort());
  assert.ok(await page.evaluate(() => document.documentElement.scrollHeight <= innerHeight));

  const phone = await app.open(t, `/tournaments/${id}`, { viewport: PHONE });
  const found = () => phone.locator(".mine strong").allTextContents();
  await phone.getByLabel("Your name").fill("Max Birch");
  await shown(phone, "The number tells these players apart.");
  assert.deepEqual((await found()).sort(), ["Max B. #1", "Max B. #2"]);
  await phone.getByLabel("Your name").fill("Max Birch 1");
  assert.deepEqual(await found(), ["Max B. #1"]);
});

test("a host opens an event, copies it, and leaves its plan to attendance", async (t) => {
  const { token } = await app.api("/v1/tokens", { role: "host", label: "Oak's shop" });
  const page = await app.open(t, "/tournaments/new", { token });
  const set = (label, value) => page.getByLabel(label, { exact: true }).fill(value);
  const choose = (label, option) => page.getByLabel(label).selectOption({ label: option });
  const opened = async () => {
    await tap(page, "Open the tournament");
    await page.waitForURL(/organise/);
    await page.getByRole("link", { name: "Settings" }).click();
    return `/v1/tournaments/${page.url().split("/")[4]}`;
  };
  await set("Name", "Friday");
  await set("Date", "2026-03-06");
  await choose("Listing", "A test");
  await choose("Structure", "League Challenge");
  await choose("Divisions paired together", "Junior + Senior, Masters");
  await set("Swiss rounds", "4");
  await set("Top cut", "1");
  await tap(page, "Open the tournament");
  await shown(page, "A top cut takes at least 2 players.");
  await set("Top cut", "4");
  await set("Points for a tie", "5");
  await tap(page, "Open the tournament");
  await shown(page, "A win is worth more than a loss");
  await set("Points for a tie", "2");
  const earlier = await opened();
  await choose("Results", "Only staff enter them");
  await set("Deadline for deck lists", "2026-03-06T18:30");
  await tap(page, "Save what players may do");
  await shown(page, "Saved.");

  await page.goto(`${app.url}/tournaments/new`);
  const source = page.getByLabel("Copy the settings of");
  await source.selectOption({ index: 1 });
  assert.equal(await source.locator("option").count(), 2, "only the host's own are offered");
  await page.locator('input[value="Friday"]').waitFor();
  await set("Date", "2026-03-13");
  await inspect(page, "new-tournament-copied");
  const later = await opened();
  const [before, copy] = await Promise.all([app.api(earlier), app.api(later)]);
  assert.deepEqual(copy.settings, before.settings);
  const { points, structure, pods } = copy.settings;
  assert.deepEqual([copy.test, points.draw, structure, pods.length], [true, 2, "challenge", 2]);
  assert.equal((await app.api(`${later}/self-service`)).reports, false);
  assert.equal(await page.getByLabel("Deadline for deck lists").inputValue(), "2026-03-13T18:30");

  await choose("Listing", "Unlisted");
  await tap(page, "Save the details");
  await shown(page.locator(".heading"), "Unlisted");
  await inspect(page, "round-settings");
  await set("Swiss rounds", "");
  await set("Top cut", "");
  await tap(page, "Save the plan");
  await shown(page, "Saved, for the rounds to come.");
  const { settings, test: isTest, unlisted } = await app.api(later);
  assert.deepEqual([settings.rounds, settings.cut, isTest, unlisted], [null, null, false, true]);
});

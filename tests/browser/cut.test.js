import assert from "node:assert/strict";
import { test } from "node:test";
import { ADMIN, PHONE, inspect, setUp, tap } from "./harness.js";

const app = setUp();
const shown = (page, text) => page.getByText(text).first().waitFor();

/** Opens an event, and gives ways to run it through the API. */
async function open(players, fields) {
  const { id } = await app.api("/v1/tournaments", {
    name: "Cup",
    ruleset: "pokemon-dp",
    ...fields,
  });
  const path = `/v1/tournaments/${id}`;
  const act = (...actions) => app.api(`${path}/actions`, { actions });
  const tables = async (round) => (await app.api(`${path}/rounds/${round}`)).pods[0].tables;
  const play = async (round) => {
    await act({ type: "pair_round" });
    const actions = [{ type: "report_result", winner: 0 }];
    for (const { match } of await tables(round))
      await app.api(`/v1/matches/${match}/actions`, { actions });
  };
  await act(...Array.from({ length: players }, (_, n) => ({ type: "register", name: `P${n}` })));
  return { page: `/tournaments/${id}`, path, act, tables, play };
}

test("a cut at one shared table is over after that table", async (t) => {
  const event = await open(12, { ruleset: "ss-anne", rounds: 1, cut: 4 });
  for (const round of [1, 2]) await event.play(round);
  const page = await app.open(t, `${event.page}/organise`, { token: ADMIN });
  await shown(page, "Finish the event");
  assert.equal(await page.getByText("Pair the next round").count(), 0);
  const visitor = await app.open(t, `${event.page}?view=bracket`);
  await shown(visitor, "Final");
  assert.equal(await visitor.getByText("Not yet paired").count(), 0);
});

test("a table's extra time is shown with the clock, and a started round is not paired again", async (t) => {
  const event = await open(4);
  await event.act(
    { type: "pair_round" },
    { type: "start_clock" },
    { type: "register", name: "Late" },
  );
  const [{ match }] = await event.tables(1);
  await app.api(`/v1/matches/${match}/rulings`, { reason: "A deck check.", extension_minutes: 4 });
  const desk = await app.open(t, `${event.page}/organise`, { token: ADMIN });
  const visitor = await app.open(t, event.page, { viewport: PHONE });
  for (const page of [desk, visitor]) await shown(page, /^\+4 min · 33:/);
  assert.equal(await desk.getByText(/Pair again|Seat latecomers/).count(), 0);
  await inspect(visitor, "event-extension");
  await shown(await app.open(t, `/matches/${match}`), /^\+4 min, until/);
});

test("a played final whose semi-final is amended is redrawn from the page", async (t) => {
  const event = await open(4, { rounds: 1, cut: 4 });
  for (const round of [1, 2, 3]) await event.play(round);
  const [semi] = await event.tables(2);
  await app.api(`/v1/matches/${semi.match}/amendments`, { result: { winner: 1 }, reason: "Slip" });
  await shown(await app.open(t, event.page), /Round 3 was paired on another result at table 1/);
  const page = await app.open(t, `${event.page}/organise`, { token: ADMIN });
  await shown(page, "Keep the bracket");
  await inspect(page, "organise-conflict");
  await tap(page, "Redraw the bracket");
  await tap(page, "Redraw the bracket");
  await shown(page, "1 of 1 table playing");
  assert.equal((await event.tables(3))[0].seats[0].entrant, semi.seats[1].entrant);
});

test("a cut that is made best of three gets fifty minutes", async (t) => {
  const event = await open(2);
  const page = await app.open(t, `${event.page}/organise?view=settings`, { token: ADMIN });
  await page.getByLabel("Cut matches").selectOption("3");
  await tap(page, "Save the plan");
  await shown(page, "Saved, for the rounds to come.");
  assert.equal((await app.api(event.path)).settings.cut_minutes, 50);
  assert.equal(await page.getByLabel("Minutes in the cut").inputValue(), "50");
});

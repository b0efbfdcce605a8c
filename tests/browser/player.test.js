import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { ADMIN, HTML_NAME, PHONE, inspect, setUp, showsHtmlAsText, tap } from "./harness.js";

const app = setUp();
const DECK = readFileSync("domain/pokemon/src/demo/dp-kiln.txt", "utf8");
const shown = (page, text) => page.getByText(text).first().waitFor();
const step = (page, name) => page.getByRole("heading", { name, exact: true }).waitFor();
const closed = (page) => page.locator("dialog").first().waitFor({ state: "detached" });

/** Opens an event, and a phone for each of its first two players. */
async function event(t, names, settings) {
  const opened = { name: "Friday league", ruleset: "pokemon-dp", ...settings };
  const { id } = await app.api("/v1/tournaments", opened);
  const path = `/v1/tournaments/${id}`;
  const act = (...actions) => app.api(`${path}/actions`, { actions });
  await act(...names.map((name) => ({ type: "register", name })));
  const phone = async (entrant) => {
    const { token } = await app.api("/v1/tokens", { role: "entrant", tournament: id, entrant });
    return app.open(t, `/tournaments/${id}/me`, { token, viewport: PHONE, expected: /422|401/ });
  };
  const table = async () => (await app.api(`${path}/rounds/1`)).pods[0].tables[0];
  return { id, act, table, phones: await Promise.all([1, 2].map(phone)) };
}

async function report(page, opener, ...answers) {
  await tap(page, opener);
  for (const answer of answers) await page.getByLabel(answer, { exact: true }).check();
  if (opener === "Change my report") await inspect(page, "me-report");
  await tap(page, "Send my report");
  await closed(page);
}

test("a player hands in a list, calls a judge, corrects a report and leaves", async (t) => {
  const { id, act, table, phones } = await event(t, ["Misty", HTML_NAME], {
    best_of: 3,
    rounds: 2,
  });
  const [misty, ash] = phones;
  await step(misty, "Hand in your deck list");
  await inspect(misty, "me-before");
  await tap(misty, "Hand in my list");
  await misty.getByLabel("Deck list", { exact: true }).fill("5 Cindrel\n40 Fire Energy");
  await tap(misty, "Hand it in");
  await shown(misty, "Not handed in yet");
  await inspect(misty, "me-list");
  await misty.getByLabel("Deck list", { exact: true }).fill(DECK);
  await tap(misty, "Hand it in");
  await step(misty, "You are in");

  await act({ type: "pair_round" }, { type: "start_clock" });
  await step(misty, "Table 1");
  await showsHtmlAsText(misty);
  assert.equal(await misty.getByRole("button", { name: /my list|Keep score/ }).count(), 0);
  await tap(ash, "Call a judge");
  await tap(ash, "Call a judge");
  await shown(ash, "You called a judge");
  const { match, seats } = await table();
  const seat = seats.findIndex(({ entrant }) => entrant === 2);
  const penalties = [{ seat, category: "tardiness", severity: "minor", penalty: "warning" }];
  await app.api(`/v1/matches/${match}/rulings`, {
    reason: "Late.",
    penalties,
    extension_minutes: 7,
  });
  await Promise.all([shown(ash, "My penalties"), shown(misty, "+7 min")]);
  assert.match(await misty.getByRole("timer").innerText(), /^5[5-7]:/);
  assert.equal(await misty.getByText("Tardiness").count(), 0);

  await report(misty, "Report the result", "I won", "2–1");
  await shown(ash, "Misty has reported");
  await inspect(ash, "me-playing");
  await report(ash, "Report the result", "Misty won", "2–0");
  await shown(misty, "Your reports do not match");
  await inspect(misty, "me-differ");
  const desk = await app.open(t, `/tournaments/${id}/organise`, { token: ADMIN });
  await shown(desk, "Misty says: Misty won 2–1");
  await inspect(desk, "attention");
  await desk.getByRole("button", { name: /^Answered/ }).click();
  await ash.getByText("You called a judge").waitFor({ state: "detached" });
  await report(ash, "Change my report", "Misty won", "2–1");
  await Promise.all([step(misty, "You won 2–1"), step(ash, "Misty won 2–1")]);
  await desk.getByText("Players are waiting").waitFor({ state: "detached" });
  await inspect(misty, "me-played");

  await tap(ash, "Leave the event");
  await tap(ash, "Yes, I am leaving");
  await step(ash, "You have left this event");
  await act({ type: "finish" });
  await step(misty, "You came 1st");
});

test("a player keeps score where the organiser allows it, and always gets back", async (t) => {
  const { id, act, phones } = await event(t, ["Brock", "Gary"]);
  const [brock] = phones;
  await act({ type: "pair_round" });
  const desk = await app.open(t, `/tournaments/${id}/organise`, { token: ADMIN });
  await desk.getByRole("link", { name: "Settings", exact: true }).click();
  const allow = async (label) => {
    await desk.getByLabel("Recording moves").selectOption({ label });
    const saved = desk.waitForResponse((answer) => answer.request().method() === "PUT");
    await tap(desk, "Save what players may do");
    await saved;
  };
  await allow("Players may keep score");
  const keepScore = async () => {
    await tap(brock, "Keep score");
    await shown(brock, "All saved");
  };
  await keepScore();
  await inspect(brock, "me-scoring");
  await tap(brock, "More");
  await tap(brock, "Something else");
  await shown(brock, "You give up.");
  assert.equal(await brock.getByRole("button", { name: /the result|a tie|Resync/ }).count(), 0);
  await tap(brock, "Go to my page");
  await keepScore();
  await brock.goBack();
  await keepScore();

  await allow("Only staff keep score");
  // The page may have noticed already, and be on its way.
  await brock.evaluate(() => dispatchEvent(new Event("online"))).catch(() => {});
  await step(brock, "Table 1");
  assert.equal(await brock.getByRole("button", { name: "Keep score" }).count(), 0);
});

// A host opens a league, and the public reads it.

import assert from "node:assert/strict";
import { text } from "node:stream/consumers";
import { test } from "node:test";
import { HTML_NAME, PHONE, inspect, setUp, showsHtmlAsText, tap } from "./harness.js";

const app = setUp();

async function newHost() {
  const { token } = await app.api("/v1/tokens", { role: "host", label: "Shop" });
  const post = async (path, body) => {
    const headers = { Authorization: `Bearer ${token}` };
    const response = await fetch(app.url + path, {
      method: "POST",
      headers,
      body: JSON.stringify(body),
    });
    assert.ok(response.ok, path);
    return response.json();
  };
  const open = (name, date) => post("/v1/tournaments", { name, date, ruleset: "pokemon-dp" });
  return { token, post, open };
}

/** Plays an event of one match, which the first of the two wins. */
async function duel({ id }, players) {
  const act = (...actions) => app.api(`/v1/tournaments/${id}/actions`, { actions });
  await act(...players.map((it) => ({ type: "register", player: it.id })), { type: "pair_round" });
  const [table] = (await app.api(`/v1/tournaments/${id}/rounds/1`)).pods[0].tables;
  const winner = table.seats.findIndex(({ entrant }) => entrant === 1);
  await app.api(`/v1/matches/${table.match}/actions`, {
    actions: [{ type: "report_result", winner }],
  });
  await act({ type: "finish" });
}

const rows = async (page, name) => {
  const table = page.getByRole("region", { name });
  await table.waitFor();
  const lines = await table.locator("tbody tr").allInnerTexts();
  return lines.map((line) =>
    line
      .trim()
      .split(/\s*\t\s*/)
      .join("|"),
  );
};

test("a host opens a league of their own events, and anyone can see how a total is made up", async (t) => {
  const host = await newHost();
  const child = { name: "Wren Alder", birth_year: new Date().getFullYear() - 9 };
  const [ash, gary, wren, moss] = await Promise.all(
    [{ name: HTML_NAME }, { name: "Gary" }, child, { ...child, name: "Moss Birch" }].map((it) =>
      app.api("/v1/players", it),
    ),
  );
  const weeks = [];
  for (let week = 1; week <= 9; week++)
    weeks.push(await host.open(`Week ${week}`, `2026-10-0${week}`));
  await app.api("/v1/tournaments", { name: "Another shop", ruleset: "pokemon-dp" });
  await duel(weeks[0], [ash, gary]);
  await duel(weeks[1], [gary, ash]);
  await duel(weeks[2], [wren, moss]);

  const page = await app.open(t, "/", { token: host.token, expected: /400/ });
  await page.getByRole("link", { name: "Open a tournament" }).waitFor();
  await inspect(page, "home-host");
  await page.getByRole("link", { name: "Open a league" }).click();
  await page.getByLabel("Name").fill("Autumn league");
  assert.equal(await page.getByRole("checkbox").count(), 9);
  for (const week of [1, 2, 3]) await page.getByLabel(`Week ${week}`).check();
  await page.getByLabel("Find an event").fill("week 9");
  await page.getByRole("checkbox").check();
  await page.getByLabel("Find an event").clear();
  await page.getByLabel("Events that count").fill("1");
  await page.getByLabel("First day").fill("2026-10-01");
  await page.getByLabel("Last day").fill("2026-09-08");
  await tap(page, "Open the league");
  await page.getByText("The league cannot end before it starts.").waitFor();
  await inspect(page, "league-new");
  await page.getByLabel("Last day").fill("2026-10-08");
  await tap(page, "Open the league");
  await page.getByText("Outside the dates").waitFor();

  const phone = await app.open(t, "/", { viewport: PHONE });
  await phone.getByRole("link", { name: "Autumn league" }).click();
  assert.deepEqual(await rows(phone, "Masters table"), [`1=|${HTML_NAME}|2|12`, "1=|Gary|2|12"]);
  await showsHtmlAsText(phone);
  assert.doesNotMatch(await phone.locator("main").innerText(), /Alder|Edit the league/);
  await phone.getByText("8 for 1st, 6 for 2nd, 4 for 3rd to 4th, 2 for 5th to 8th.").waitFor();
  await inspect(phone, "league");
  const download = phone.waitForEvent("download");
  await phone.getByRole("link", { name: "Download CSV" }).click();
  assert.match(await text(await (await download).createReadStream()), /,1,Wren A\.,12,/);
  await tap(phone, "12 points: the sum for Gary");
  const sum = phone.getByRole("dialog");
  assert.match(
    await sum.innerText(),
    /Week 1 Not counted.*2nd place.*Week 2.*3 for matches.*Total: 12/s,
  );
  await sum.getByRole("link", { name: "Week 2" }).click();
  await phone.getByRole("link", { name: "Autumn league" }).waitFor();
  await inspect(phone, "tournament-in-league");

  await page.getByRole("link", { name: "Edit the league" }).click();
  await page.getByLabel("Events that count").clear();
  await page.getByLabel("Places").fill("10");
  await page.getByLabel("Tables").selectOption("One for everyone");
  await inspect(page, "league-edit");
  await tap(page, "Save");
  assert.deepEqual((await rows(page, "All divisions table")).slice(1), [
    "1=|Gary|2|15",
    "3|Wren A.|1|14",
    "4|Moss B.|1|1",
  ]);
});

test("an empty league says what to do, and only its owner can delete it", async (t) => {
  const [owner, other] = [await newHost(), await newHost()];
  const { id } = await owner.post("/v1/leagues", { name: "Winter league" });
  const outsider = await app.open(t, `/leagues/${id}/edit`, { token: other.token });
  await outsider.getByText("This page is for whoever opened the league.").waitFor();

  const page = await app.open(t, `/leagues/${id}`, { token: owner.token });
  await page.getByText("Choose Edit the league to add its events.").waitFor();
  await inspect(page, "league-empty");
  await page.getByRole("link", { name: "Edit the league" }).click();
  await page.getByText("You have no tournaments yet.").waitFor();
  await tap(page, "Delete the league");
  await tap(page, "Delete");
  await page.waitForURL(`${app.url}/`);
  assert.ok((await app.all("/v1/leagues")).every((league) => league.id !== id));
});

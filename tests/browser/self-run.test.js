// A whole event in which the players do their own part.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { PHONE, setUp, tap } from "./harness.js";

const app = setUp();
const DECK = readFileSync("domain/pokemon/src/demo/dp-kiln.txt", "utf8");
// At each table, whoever is earlier here wins.
const NAMES = `Ash Misty Brock Gary May Dawn Iris Cilan Serena Clemont Lillie Kiawe Goh Chloe Liko Roy`;
const PLAYERS = NAMES.split(" ");
const shown = (page, text) => page.getByText(text).first().waitFor();
const step = (page, name) => page.getByRole("heading", { name }).waitFor();
const press = (page, name) => page.getByRole("button", { name, exact: true }).click();

/** Reports what the phone's own page says of the table, and gives the winner's name. */
async function report({ name, page }, round, claimsWin = false) {
  await page.getByText(round, { exact: true }).waitFor();
  const opponent = await page.locator(".opponent strong").innerText();
  const isWinner = PLAYERS.indexOf(name) < PLAYERS.indexOf(opponent);
  await press(page, "Report the result");
  await page.getByLabel(isWinner || claimsWin ? "I won" : `${opponent} won`).check();
  await press(page, "Send my report");
  await page.locator("dialog").waitFor({ state: "detached" });
  return isWinner ? [name] : [];
}

test("16 players enter and report on phones, and the organiser settles one dispute", async (t) => {
  const opened = { name: "League night", ruleset: "pokemon-dp", rounds: 2, cut: 4 };
  const { id } = await app.api("/v1/tournaments", opened);
  const { token } = await app.api("/v1/tokens", { role: "organiser", tournament: id });
  const desk = await app.open(t, `/tournaments/${id}/organise?view=entrants`, { token });
  const sent = [];
  desk.on("request", (request) => sent.push(request.postData() ?? ""));
  await tap(desk, "Open sign-up");
  const link = new URL(await desk.getByLabel("Link", { exact: true }).inputValue());
  await tap(desk, "Close");

  const signUp = async (name) => {
    const page = await app.open(t, link.href.slice(link.origin.length), { viewport: PHONE });
    await page.getByLabel("Name").fill(name);
    await press(page, "Sign up");
    await shown(page, "Waiting");
    return { name, page };
  };
  const phones = await Promise.all(PLAYERS.map(signUp));
  await shown(desk, "16 players waiting");
  await tap(desk, "Accept all");
  await Promise.all(phones.map(({ page }) => step(page, "Hand in your deck list")));
  const [ash, roy] = [phones[0].page, phones[15].page];
  await press(ash, "Hand in my list");
  await ash.getByLabel("Deck list", { exact: true }).fill(DECK);
  await press(ash, "Hand it in");
  await shown(ash, "Handed in");

  await desk.getByRole("link", { name: "Rounds", exact: true }).click();
  const winners = [];
  for (const round of [1, 2]) {
    await tap(desk, `Pair round ${round}`);
    const isWrong = (phone) => round === 2 && phone.page === roy;
    const reports = phones.map((phone) => report(phone, `Round ${round} of 2`, isWrong(phone)));
    winners.push(...(await Promise.all(reports)).flat());
    if (round !== 2) continue;
    await shown(roy, "Your reports do not match");
    await shown(desk, "Roy says: Roy won");
    await desk.getByRole("button", { name: /^Enter: (?!Roy)/ }).click();
    await step(roy, /^(?!You)\w+ won$/);
  }
  const wins = (name) => winners.filter((winner) => winner === name).length;
  await tap(desk, "Pair the top cut");
  const qualified = phones.filter(({ name }) => wins(name) === 2);
  const through = (await Promise.all(qualified.map((phone) => report(phone, "Top cut")))).flat();
  assert.deepEqual([qualified.length, through.length], [4, 2]);
  await tap(desk, "Pair the next round");
  const finalists = qualified.filter(({ name }) => through.includes(name));
  await Promise.all(finalists.map((phone) => report(phone, "Top cut")));
  await step(roy, "You have no more matches");
  await tap(desk, "Finish the event");
  await tap(desk, "Finish");
  await step(ash, "You came 1st");

  const standings = await app.all(`/v1/tournaments/${id}/standings`);
  assert.deepEqual(
    Object.fromEntries(standings.map(({ name, points }) => [name, points])),
    Object.fromEntries(PLAYERS.map((name) => [name, 3 * wins(name)])),
  );
  assert.equal(sent.filter((body) => body.includes("report_result")).length, 1);
  assert.deepEqual(
    PLAYERS.filter((name) => sent.join().includes(`"${name}"`)),
    [],
  );
});

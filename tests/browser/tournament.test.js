import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import {
  ADMIN,
  HTML_NAME,
  PHONE,
  inspect,
  saveBy,
  setUp,
  showsHtmlAsText,
  tap,
} from "./harness.js";

const app = setUp();
const corpus = process.env.MATCHBOOK_CORPUS;
const go = (page, name) => page.getByRole("link", { name, exact: true }).first().click();
const shown = (page, text) => page.getByText(text).first().waitFor();
const closed = (page) => page.locator("dialog").first().waitFor({ state: "detached" });
const table = (page, number) => page.getByRole("listitem", { name: `Table ${number}` });
const seat = (page, number, at) => table(page, number).locator("button.player").nth(at);

/** Gives each table to its first seat. */
async function enterResults(page, tables) {
  for (let number = 1; number <= tables; number++) {
    await seat(page, number, 0).click();
    await table(page, number).getByText("Finished").waitFor();
  }
}

/** Makes an access link by clicks, and gives its path and token. */
async function giveAccess(page, role, holder) {
  await tap(page, "Give access");
  await page.getByLabel("For", { exact: true }).selectOption({ label: role });
  await page.getByLabel("Holder").fill(holder);
  await tap(page, "Make the link");
  const link = new URL(await page.getByLabel("Link", { exact: true }).inputValue());
  await page.getByRole("dialog", { name: "Give access" }).waitFor({ state: "detached" });
  return { path: link.pathname, token: new URLSearchParams(link.hash.slice(1)).get("token") };
}

test("a five-player event is run by clicks, from registration to the final", async (t) => {
  const admin = await app.open(t, "/", { token: ADMIN });
  await go(admin, "Open a tournament");
  await admin.getByLabel("Name").fill("Friday <b>league</b>");
  await admin.getByLabel("Game").selectOption("pokemon-dp");
  await admin.getByLabel("Top cut").fill("4");
  await inspect(admin, "new-tournament");
  await tap(admin, "Open the tournament");
  await go(admin, "Access");
  const organiser = await giveAccess(admin, "Organiser", "The desk");
  const id = organiser.path.split("/")[2];
  const path = `/v1/tournaments/${id}`;

  const page = await app.open(t, organiser.path, { token: organiser.token });
  const enter = async (name, born = "") => {
    await page.getByLabel("Name", { exact: true }).fill(name);
    await page.getByLabel("Birth year").fill(born);
    await tap(page, "Enter the player");
    await page.getByRole("link", { name }).waitFor();
    // The form is emptied a moment later.
    await page.getByRole("button", { name: "Enter the player", disabled: false }).waitFor();
  };
  await go(page, "Enter players");
  for (const name of [HTML_NAME, "Gary Oak", "Zoé Maple", "Brock Slate"]) await enter(name);
  await go(page, "Rounds");
  await tap(page, "Pair round 1");
  await shown(page, "2 of 2 tables playing");

  // A latecomer, who is a child.
  await go(page, "Entrants");
  await enter("Max Birch", String(new Date().getFullYear() - 17));
  await showsHtmlAsText(page);
  await inspect(page, "organise-entrants");
  await go(page, "Rounds");
  await shown(page, "Missed round");
  await tap(page, "Seat latecomers");
  await page.getByText("Bye", { exact: true }).waitFor();
  await tap(page, "Start the clock");
  await page.getByRole("timer").filter({ hasText: /^29:/ }).waitFor();

  const visitor = await app.open(t, `/tournaments/${id}`, { viewport: PHONE });
  await visitor.getByLabel("Your name").fill("max birch");
  const [first] = (await app.api(`${path}/rounds/1`)).pods;
  const his = first.tables.find(({ seats }) => seats.some(({ name }) => name === "Max Birch"));
  assert.equal(
    await visitor.locator(".mine .large").textContent(),
    his ? `Table ${his.table}` : "Bye",
  );
  await visitor.getByRole("timer").filter({ hasText: /^2\d:/ }).waitFor();
  await showsHtmlAsText(visitor);
  await inspect(visitor, "event-pairings");

  await go(page, "Print");
  await shown(page, "Max B.");
  assert.equal(await page.getByText("Birch").count(), 0, "the wall shows no child's surname");
  await showsHtmlAsText(page);
  await inspect(page, "print-pairings");
  await go(page, "Slips");
  await page.locator(".slip").nth(1).waitFor();
  await inspect(page, "print-slips");
  await go(page, "Back");

  await enterResults(page, 1);
  await showsHtmlAsText(page);
  await inspect(page, "organise-rounds");
  await table(page, 2).getByRole("button", { name: "Tie" }).click();
  await tap(page, "Pair round 2");
  await shown(page, "Round 2 of 3");
  await enterResults(page, 2);
  await tap(page, "Pair round 3");
  await shown(page, "Round 3 of 3");

  // A result of round 2 was reversed, and round 3 stays seated.
  const third = await app.api(`${path}/rounds/3`);
  await go(page, "Round 2");
  await shown(page, "Round 2 of 3");
  await seat(page, 1, 1).click();
  await tap(page, "Correct the result");
  await shown(page, /^Corrected/);
  assert.equal((await app.api(`${path}/rounds/2`)).pods[0].tables[0].result.winner, 1);
  assert.deepEqual(await app.api(`${path}/rounds/3`), third);
  await page.reload();
  await go(page, "Round 3");
  await shown(page, "Round 3 of 3");
  await enterResults(page, 2);

  await go(page, "Entrants");
  await tap(page, "Drop: Brock Slate");
  await tap(page, "Drop");
  await shown(page, "Dropped");
  await go(page, "Rounds");
  await tap(page, "Pair the top cut");
  await shown(page, "Top cut, round 1");
  await enterResults(page, 2);
  await tap(page, "Pair the next round");
  await shown(page, "Top cut, round 2");
  await enterResults(page, 1);
  await tap(page, "Finish the event");
  await tap(page, "Finish");
  await closed(page);
  assert.equal((await app.api(path)).status, "finished");

  const standings = await app.all(`${path}/standings`);
  const [final] = (await app.api(`${path}/rounds/5`)).pods[0].tables;
  assert.equal(standings[0].entrant, final.seats[0].entrant);
  assert.equal(standings[4].name, "Brock Slate");
  await go(page, "Standings");
  assert.match(await saveBy(page, "Download standings"), /,5,Brock Slate,/);
  assert.equal((await saveBy(page, "Download penalties")).trim().split("\n").length, 1);

  await go(visitor, "Standings");
  await visitor.getByRole("region", { name: "Masters standings" }).waitFor();
  assert.deepEqual(
    await visitor.locator("tbody a").allTextContents(),
    standings.map(({ name }) => name.replace("Birch", "B.")),
  );
  await showsHtmlAsText(visitor);
  await inspect(visitor, "event-standings");
  await visitor.getByRole("button", { name: "the sum for Brock Slate" }).click();
  const sum = await visitor.getByText(/^Opponents' win: /).textContent();
  const [, terms, count, mean] = sum.match(/\((.*)\) ÷ (\d) = (.*)%/);
  const total = terms.split(" + ").reduce((so, term) => so + Number(term), 0);
  assert.ok(Math.abs(total / count - mean) < 0.011, sum);
  assert.equal(Number(mean), standings[4].opponents_win_pct);
  const swiss = await app.api(`${path}/standings/${standings[4].entrant}?round=3`);
  await shown(visitor, `Before the cut: place ${swiss.place}`);
  await inspect(visitor, "event-tiebreak");
  await tap(visitor, "Close");
  await go(visitor, "Bracket");
  await shown(visitor, "Semi-finals");
  await showsHtmlAsText(visitor);
  await inspect(visitor, "event-bracket");
  await go(visitor, "Standings");
  await go(visitor, "Brock Slate");
  await shown(visitor, "Place 5 of 5 in Masters");
});

/** An event of four with its first round paired, and the admin at its organiser's page. */
async function pairedEvent(t, query = "", expected) {
  const { id } = await app.api("/v1/tournaments", {
    name: "Cup",
    ruleset: "pokemon-dp",
    best_of: 3,
  });
  const entries = ["Ash", "Gary", "Misty", "Brock"].map((name) => ({ type: "register", name }));
  const path = `/v1/tournaments/${id}`;
  await app.api(`${path}/actions`, { actions: [...entries, { type: "pair_round" }] });
  const tables = async () => (await app.api(`${path}/rounds/1`)).pods[0].tables;
  const page = await app.open(t, `/tournaments/${id}/organise${query}`, { token: ADMIN, expected });
  return { page, path, tables };
}

test("a judge's link leads to the event's calls until it is revoked", async (t) => {
  const { page, tables } = await pairedEvent(t, "?view=access");
  const { path, token } = await giveAccess(page, "Judge", "Floor judge");
  assert.ok(await page.getByAltText("QR code").evaluate((image) => image.naturalWidth > 0));
  await inspect(page, "organise-link");
  await tap(page, "Close");
  await inspect(page, "organise-access");

  await app.api(`/v1/matches/${(await tables())[1].match}/disputes`, { from: 1, reason: "Late" });
  const judge = await app.open(t, path, { token, expected: /401/ });
  await shown(judge, /^Table 2 · /);
  await inspect(judge, "calls-event");
  const [{ name }] = (await tables())[0].seats;
  await judge.goto(page.url().replace("view=access", "view=entrants"));
  await tap(judge, `Disqualify: ${name}`);
  await tap(judge, "Disqualify");
  await judge.getByRole("button", { name: `Reinstate: ${name}` }).waitFor();
  await judge.goto(app.url + path);
  await tap(page, "Revoke: Floor judge");
  await tap(page, "Revoke");
  await shown(page, "Revoked");
  await judge.reload();
  await shown(judge, "This page is for judges.");
});

test("players are swapped, a score is entered, and a table ends on time", async (t) => {
  const { page, path, tables } = await pairedEvent(t);
  const names = (await tables()).flatMap(({ seats }) => seats.map(({ name }) => name));
  await tap(page, "Swap players");
  await tap(page, "Swap");
  await closed(page);
  assert.deepEqual(
    (await tables()).map(({ seats }) => seats.map(({ name }) => name)).sort(),
    [
      [names[3], names[1]],
      [names[2], names[0]],
    ].sort(),
  );

  await table(page, 1).getByRole("button", { name: "More" }).click();
  await page.getByLabel("How").selectOption("agreed_draw");
  await tap(page, "Enter the result");
  await shown(page, /An agreed draw has no winner/);
  await page.getByLabel("How").selectOption("reported");
  await page.getByLabel("Games won by").last().fill("1");
  await tap(page, "Enter the result");
  await shown(page, /won more games than/);
  for (const [at, games] of ["2", "1"].entries())
    await page.getByLabel("Games won by").nth(at).fill(games);
  await inspect(page, "organise-result");
  await tap(page, "Enter the result");
  await closed(page);
  await table(page, 1).getByRole("button", { name: "More" }).click();
  assert.equal(await page.getByLabel("Games won by").first().inputValue(), "2");
  await tap(page, "Close");
  for (const name of ["Start the clock", "Call time", "Call time"]) await tap(page, name);
  await closed(page);
  await tap(page, "End on time");
  await tap(page, "End on time");
  await shown(page, "All results are in");
  const [won, timed] = (await tables()).map(({ result }) => result);
  assert.deepEqual([won.games_won, timed.outcome, timed.reason], [[2, 1], "draw", "time"]);

  await go(page, "Settings");
  await page.getByLabel("Swiss rounds").fill("2");
  await inspect(page, "organise-settings");
  await tap(page, "Save the plan");
  await shown(page, "Saved");
  assert.equal((await app.api(path)).settings.rounds, 2);
});

test("a player entered again after a lost reply is entered once, and can be edited", async (t) => {
  const { page, path } = await pairedEvent(t, "?view=entrants", /ERR_/);
  const loseReply = async (route) => {
    await route.fetch();
    await route.abort();
  };
  await page.route("**/actions", loseReply, { times: 1 });
  await page.getByLabel("Name", { exact: true }).fill("Dawn");
  await tap(page, "Enter the player");
  await page.getByRole("alert").waitFor();
  await tap(page, "Enter the player");
  await shown(page, "Entered late");

  await tap(page, "Deck: Dawn");
  await page.getByLabel("Deck name").fill("Kiln");
  await page
    .getByLabel("Deck list")
    .fill(readFileSync("domain/pokemon/src/demo/dp-kiln.txt", "utf8"));
  await tap(page, "Register the deck");
  await closed(page);
  await tap(page, "Edit: Dawn");
  await page.getByLabel("Late").selectOption("No");
  await tap(page, "Save");
  await closed(page);
  for (const name of ["Edit: Gary", "Disqualify", "Disqualify"]) await tap(page, name);
  await shown(page, "Disqualified");
  const [, gary, , , ...later] = await app.all(`${path}/entrants`);
  assert.equal(gary.status, "disqualified");
  assert.deepEqual(
    later.map((who) => [who.name, who.late, who.deck_name]),
    [["Dawn", false, "Kiln"]],
  );
});

test("a TOM file becomes an event", { skip: !corpus && "needs MATCHBOOK_CORPUS" }, async (t) => {
  const page = await app.open(t, "/tournaments/new", { token: ADMIN });
  const file = `${corpus}/tournaments/tdf/cup-29p-three-divisions-top4.tdf`;
  await page.getByLabel("TOM file").setInputFiles(file);
  await tap(page, "Import");
  await shown(page, "New: 29 entrants");
  await go(page, "Open the event");
  await shown(page, "TOM runs this event.");
  await inspect(page, "organise-tom");
  await go(page, "Public page");
  await go(page, "Standings");
  await page.getByRole("region", { name: "Junior standings" }).waitFor();
  assert.equal(await page.getByRole("region", { name: /standings$/ }).count(), 3);
});

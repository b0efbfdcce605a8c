import assert from "node:assert/strict";
import { test } from "node:test";
import { HTML_NAME, PHONE, inspect, setUp, showsHtmlAsText, tap } from "./harness.js";

const app = setUp();
const CHILD = new Date().getFullYear() - 8;
const shown = (page, text) => page.getByText(text).first().waitFor();
const entrants = async (id) =>
  (await app.all(`/v1/tournaments/${id}/entrants`)).map(({ name }) => name);

/** A host's new event, after an earlier one with these players. */
async function nextWeek(t, roster) {
  const { token } = await app.api("/v1/tokens", { role: "host" });
  const open = async () => {
    const body = JSON.stringify({ name: "Friday league", ruleset: "pokemon-dp" });
    const init = { method: "POST", body, headers: { Authorization: `Bearer ${token}` } };
    return (await (await fetch(`${app.url}/v1/tournaments`, init)).json()).id;
  };
  await app.api(`/v1/tournaments/${await open()}/roster`, roster);
  const id = await open();
  const path = `/tournaments/${id}/organise?view=entrants`;
  return { id, page: await app.open(t, path, { token, expected: /409|422/ }) };
}

async function shownLink(page) {
  const href = await page.getByRole("dialog").getByLabel("Link", { exact: true }).inputValue();
  await tap(page, "Close");
  return href.replace(app.url, "");
}

test("a roster is previewed, entered and mended, and returning players are picked", async (t) => {
  const { id, page } = await nextWeek(t, "Gary Oak\nMisty Waters\nBrock Stone\nZoé Elm");
  const roster = `Week 2\nPlayer\tID\tBorn\tDeck\nKetchum, Ash\t0071\t01/02/${CHILD}\tKiln\nGary Oak\nDawn Berlitz\t72\tsoon`;
  await tap(page, "Paste a roster");
  await page.getByLabel("Roster", { exact: true }).fill(roster);
  await inspect(page, "roster-paste");
  await tap(page, "Preview");
  await shown(page, "1 new · 1 known · 1 problem");
  await inspect(page, "roster-preview");
  assert.deepEqual(await entrants(id), []);
  await tap(page, "Enter 2 players");
  await shown(page, "2 players entered.");

  const buffer = Buffer.from(`\ufeff${roster.replace("soon", "1999")}`, "utf16le");
  await page.getByLabel("Or a CSV file").setInputFiles({ name: "a.txt", mimeType: "", buffer });
  await tap(page, "Preview");
  await shown(page, "1 new · 2 already entered");
  await tap(page, "Enter 1 player");
  await page.getByRole("dialog").last().waitFor({ state: "detached" });

  await tap(page, "Pick returning players");
  await page.getByLabel("Misty Waters").check();
  await inspect(page, "roster-returning");
  await page.getByLabel("Find").fill("zoe");
  await page.getByRole("checkbox").check();
  await tap(page, "Enter them");
  await shown(page, "5 entered");
  const names = ["Ash Ketchum", "Gary Oak", "Dawn Berlitz", "Misty Waters", "Zoé Elm"];
  assert.deepEqual(await entrants(id), names);

  await page.getByLabel("Name", { exact: true }).fill("Dawn Berlitz");
  await page.getByLabel("Player ID").fill("72");
  await tap(page, "Enter the player");
  await shown(page, "Dawn Berlitz is entered already.");

  await tap(page, "Drop: Dawn Berlitz");
  const actions = [{ type: "drop", entrant: 3 }];
  await app.api(`/v1/tournaments/${id}/actions`, { actions });
  await tap(page, "Drop");
  await shown(page, "Dawn Berlitz has already left.");
  await tap(page, "Close");

  await tap(page, "Link: Gary Oak");
  const link = await shownLink(page);
  const headers = { Authorization: `Bearer ${link.split("#token=")[1]}` };
  assert.equal((await (await fetch(`${app.url}/v1/me`, { headers })).json()).entrant, 2);
  await page.getByRole("link", { name: "Print their links" }).click();
  await page.getByRole("img", { name: "The link for Zoé Elm" }).waitFor();
  await inspect(page, "entrant-links");
  const { items } = await app.api(`/v1/tokens?tournament=${id}`);
  assert.equal(items.length, 4, "Gary's link is the one that he was given");
});

test("players sign up on a phone, and reach their page once they are accepted", async (t) => {
  const { id, page } = await nextWeek(t, "Gary Oak,81");
  await tap(page, "Open sign-up");
  const link = await shownLink(page);
  const phone = await app.open(t, link, { viewport: PHONE });
  const parent = await app.open(t, link, { viewport: PHONE, expected: /409/ });
  const signUp = async (on, name, playerId = "") => {
    await on.getByLabel("Name").fill(name);
    await on.getByLabel("Player ID").fill(playerId);
    await tap(on, "Sign up");
    await on.getByRole("listitem").filter({ hasText: name }).waitFor();
  };
  await phone.getByLabel("Birth year").fill(String(CHILD));
  assert.equal(new URL(phone.url()).hash, "");
  await inspect(phone, "sign-up");
  await signUp(phone, "Ash Ketchum");
  await phone.reload();
  await shown(phone, "Waiting");
  await inspect(phone, "sign-up-waiting");
  await signUp(parent, "Gary Oak", "81");
  await tap(parent, "Sign up someone else");
  await signUp(parent, "Daisy Oak");
  await tap(parent, "Sign up someone else");
  await signUp(parent, HTML_NAME, "81");

  await showsHtmlAsText(page);
  await inspect(page, "organise-sign-ups");
  await tap(page, "Accept all");
  await shown(page, "joins their history: Gary Oak.");
  await tap(page, "Accept all");
  await phone.waitForURL(`**/tournaments/${id}/me`);
  await shown(phone, "Ash K");
  await tap(page, `Decline: ${HTML_NAME}`);
  await shown(parent, "Declined");
  assert.equal(await parent.getByRole("link", { name: "Open their page" }).count(), 2);
  await inspect(parent, "sign-up-answered");
  assert.deepEqual(await entrants(id), ["Ash Ketchum", "Gary Oak", "Daisy Oak"]);

  await tap(page, "Replace the link");
  await tap(page, "Replace the link");
  assert.notEqual(await shownLink(page), link);
  await tap(parent, "Sign up someone else");
  await parent.getByLabel("Name").fill("Samuel Oak");
  await tap(parent, "Sign up");
  await shown(parent, "no longer works");
  await tap(page, "Close sign-up");
  await tap(parent, "Forget: Gary Oak");
  await tap(parent, "Forget: Daisy Oak");
  await shown(parent, "Sign-up is closed.");
  await inspect(parent, "sign-up-closed");
});

import assert from "node:assert/strict";
import { test } from "node:test";
import { ADMIN, inspect, setUp, tap } from "./harness.js";
import { PICTURES } from "../../api/assets/js/table/games.js";

const app = setUp();
const corpus = process.env.MATCHBOOK_CORPUS;
const position = (page, text) => page.locator("output", { hasText: text }).waitFor();

test(
  "an imported real log is stepped through",
  { skip: !corpus && "needs MATCHBOOK_CORPUS" },
  async (t) => {
    const id = app.cli("import", "log", `${corpus}/pokemon/live-logs/en-005.txt`).slice(0, 36);
    const events = await app.all(`/v1/matches/${id}/events`);
    const page = await app.open(t, `/matches/${id}?at=1`);
    await position(page, `1 of ${events.length}`);
    await page.keyboard.press("ArrowRight");
    await tap(page, "Next event");
    await page.locator(".now", { hasText: events[2].text }).waitFor();

    for (const turn of new Set(events.map((event) => event.turn).filter(Boolean))) {
      await page.keyboard.press("ArrowDown");
      const { seq } = events.find((event) => event.turn === turn);
      await position(page, `${seq} of`);
      const { table } = await app.api(`/v1/matches/${id}?at=${seq}`);
      await page.locator(".middle", { hasText: `Turn ${turn}:` }).waitFor();
      assert.deepEqual(
        await page.locator(".front > .card strong").allTextContents(),
        [1, 0].map((seat) => table.sides[seat].active.name),
      );
      await page.waitForURL(`**?at=${seq}`);
    }
    await inspect(page, "replay-log");
  },
);

test("a name with HTML is plain text, and the replay follows live", async (t) => {
  const name = `<img src=x onerror="console.error('run')"><b>Ash</b>`;
  const { id } = await app.api("/v1/matches", {
    ruleset: "pokemon-dp",
    seats: [{ name }, { name: "Gary" }],
  });
  const page = await app.open(t, `/matches/${id}`, { token: ADMIN });
  await page.getByRole("heading", { name: `${name} v Gary` }).waitFor();
  assert.ok(!page.url().includes(ADMIN));

  await app.api(`/v1/matches/${id}/actions`, {
    actions: [{ type: "draw_hand", seat: 0, cards: ["Pyrelord"] }],
  });
  await page.locator(".now", { hasText: `${name} draws` }).waitFor();
  assert.equal(await page.locator("main img").count(), 0);
  assert.equal(await page.getByText("Pyrelord").count(), 0);
  await page.getByLabel("Viewer").selectOption("seat-0");
  await page.locator(".now", { hasText: "Pyrelord" }).waitFor();
  await inspect(page, "replay-html");
});

test("every ruleset's table is drawn", async (t) => {
  for (const { id: ruleset, game } of await app.all("/v1/rulesets")) {
    const id = app.simulate(ruleset);
    const { seq } = await app.api(`/v1/matches/${id}`);
    const page = await app.open(t, `/matches/${id}?at=${Math.round(seq * 0.6)}`);
    await page.locator(".table .seat").first().waitFor();
    const hasPicture = (await page.locator(".table .plain-fields").count()) === 0;
    assert.equal(hasPicture, PICTURES.has(game), `${game} has a picture`);
    if (hasPicture) assert.ok((await page.locator(".events :is(.coin, .die)").count()) > 0);
    if ((await app.all(`/v1/matches/${id}/leads`)).length > 1)
      await page.locator(".chart").waitFor();
    else assert.ok(!hasPicture, `${game} has a chart`);
    await inspect(page, `replay-${ruleset}`);
  }
});

test("pages send a strict policy, and say when there is nothing to show", async (t) => {
  const { headers } = await fetch(`${app.url}/access`);
  assert.match(headers.get("content-security-policy"), /default-src 'none'; script-src 'self';/);
  assert.equal(headers.get("referrer-policy"), "no-referrer");
  const page = await app.open(t, "/matches/00000000-0000-0000-0000-000000000000", {
    expected: /404/,
  });
  await page.getByText("There is no such match.").waitFor();
  await inspect(page, "not-found");
});

import assert from "node:assert/strict";
import { once } from "node:events";
import { createServer } from "node:http";
import { after, test } from "node:test";
import { ADMIN, HTML_NAME, inspect, setUp, showsHtmlAsText } from "./harness.js";
import { SET_UP } from "./scoring.js";

/** Another site on this machine, whose one page is empty. */
async function site() {
  const server = createServer((_, response) => response.end("<!doctype html><title>Fans</title>"));
  await once(server.listen(0, "127.0.0.1"), "listening");
  after(() => server.close().closeAllConnections());
  return `http://127.0.0.1:${server.address().port}`;
}

const [friend, stranger] = [await site(), await site()];
const app = setUp("--allow-origin", friend);
const viewerOf = async (scope) => (await app.api("/v1/tokens", { role: "viewer", ...scope })).token;

test("a page on another origin follows a tournament live, with a token only if allowed", async (t) => {
  const { id } = await app.api("/v1/tournaments", { name: "Cup", ruleset: "pokemon-dp" });
  const act = (...actions) => app.api(`/v1/tournaments/${id}/actions`, { actions });
  const page = await (await app.profile(t)).newPage();
  await page.goto(stranger);
  await page.evaluate((address) => {
    window.heard = [];
    new EventSource(address).onmessage = ({ data }) => window.heard.push(JSON.parse(data));
  }, `${app.url}/v1/tournaments/${id}/stream`);
  await page.waitForFunction(() => window.heard.length > 0);

  const entrants = ["Ash", "Gary"].map((name) => ({ type: "register", name }));
  await act(...entrants, { type: "pair_round" }, { type: "start_clock" });
  const { match } = (await app.api(`/v1/tournaments/${id}/rounds/1`)).pods[0].tables[0];
  await app.api(`/v1/matches/${match}/actions`, {
    actions: [{ type: "report_result", winner: 0 }],
  });
  await page.waitForFunction(() => window.heard.at(-1).type === "match_recorded");
  const listed = await app.all(`/v1/tournaments/${id}/events`);
  assert.deepEqual(
    await page.evaluate(() => window.heard.map(({ type }) => type)),
    listed.map(({ type }) => type),
  );

  const count = async ([address, token]) => {
    const headers = token ? { Authorization: `Bearer ${token}` } : {};
    const response = await fetch(address, { headers }).catch(() => null);
    return response && (await response.json()).items.length;
  };
  const [events, token] = [
    `${app.url}/v1/matches/${match}/events`,
    await viewerOf({ tournament: id }),
  ];
  assert.equal(await page.evaluate(count, [events]), 1);
  assert.equal(await page.evaluate(count, [events, token]), null);
  await page.goto(friend);
  assert.ok((await page.evaluate(count, [events, token])) > 1);
});

test("the overlay shows a match that is not public yet, at once or after its delay", async (t) => {
  const seats = [{ name: HTML_NAME }, { name: "Gary" }];
  const { id } = await app.api("/v1/matches", {
    ruleset: "pokemon-dp",
    seats,
    visibility: "never",
  });
  const play = (...actions) => app.api(`/v1/matches/${id}/actions`, { actions });
  const token = await viewerOf({ match: id });
  const live = await app.open(t, `/matches/${id}/overlay`, { token });
  const late = await app.open(t, `/matches/${id}/overlay?delay=600`, { token });
  await showsHtmlAsText(late);
  await play(...SET_UP, { type: "draw", seat: 0, card: "Pyrelord" });
  await live.locator(".last-play", { hasText: "for the turn" }).waitFor();
  assert.match(
    await live.locator(".plate.current").innerText(),
    /6 Prizes\s+Cindrel\s+\d+ \/ \d+ HP/,
  );
  assert.doesNotMatch(await live.content(), /Pyrelord/);
  const backgrounds = await live.evaluate(() =>
    [document.documentElement, document.body].map((it) => getComputedStyle(it).backgroundColor),
  );
  assert.deepEqual(backgrounds, ["rgba(0, 0, 0, 0)", "rgba(0, 0, 0, 0)"]);
  assert.equal(await live.evaluate(() => localStorage.getItem("matchbook.token")), null);
  await inspect(live, "overlay");

  assert.doesNotMatch(await late.locator("main").innerText(), /Cindrel|Prize|draws/);
  await late.goto(late.url().replace("delay=600", "delay=3"));
  await late.locator(".last-play", { hasText: "for the turn" }).waitFor();
  const sent = Date.now();
  await play({ type: "attach_energy", seat: 0, card: "Fire Energy", pokemon: "active" });
  await late.locator(".last-play", { hasText: "Fire Energy" }).waitFor();
  assert.ok(Date.now() - sent >= 2900);

  await play({ type: "concede", seat: 1 });
  await live.locator(".last-play", { hasText: "wins the match" }).waitFor();
  await live.evaluate((it) => localStorage.setItem("matchbook.token", `"${it}"`), ADMIN);
  await live.goto(`${app.url}/matches/${id}/overlay?delay=0`);
  await live.getByText("The moves are not public.").waitFor();
  await live.goto(`${app.url}/matches/${id}/overlay#token=${ADMIN}`);
  await live.getByText("takes a viewer's link").waitFor();
});

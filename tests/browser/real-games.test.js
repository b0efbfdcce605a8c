// Real games from battle logs, entered by a scorer who sees no hand: by taps, and in notation.

import assert from "node:assert/strict";
import { test } from "node:test";
import { PHONE, setUp } from "./harness.js";
import { openDesk } from "./real-games/desk.js";
import { boardOf, watch } from "./real-games/oracle.js";
import { keepUp } from "./real-games/scorer.js";
import { typeUp } from "./real-games/typist.js";
import { enter, saved } from "./scoring.js";

// The server would log each line that the typist has to lengthen.
process.env.RUST_LOG ??= "warn";
const app = setUp();
const corpus = process.env.MATCHBOOK_CORPUS;
const skip = !corpus && "needs MATCHBOOK_CORPUS";

/**
 * The first five English logs that were won on Prizes and can be followed. A log does not say which
 * of two Pokémon with one name is meant, and where the import's guess is wrong, a later play fails.
 */
const FIVE = ["en-002", "en-005", "en-016", "en-035", "en-037"];
const LOGS = process.env.MATCHBOOK_FULL ? FIVE : FIVE.slice(0, 1);

const sum = (numbers) => numbers.reduce((a, b) => a + b, 0);
const mean = (numbers) => sum(numbers) / numbers.length;

function assertEndsAsLogged(match, { log, game }) {
  assert.deepEqual(match.result, game.match.result, log);
  assert.deepEqual(boardOf(match), boardOf(game.match), log);
}

/** Finds a game's plays by following it over the API. A play is an action with its answers. */
async function rehearse(log) {
  const id = app.cli("import", "log", `${corpus}/pokemon/live-logs/${log}.txt`).slice(0, 36);
  const game = await watch(async (path) => (await fetch(app.url + path)).json(), id);
  const desk = await openDesk(app, game.decks);
  const rehearsal = { log, game, desk, plays: await keepUp(game, desk) };
  assertEndsAsLogged(desk.match, rehearsal);
  return rehearsal;
}

let rehearsals;
function rehearsed() {
  if (!rehearsals) app.cli("import", "cards", `${corpus}/pokemon/cards`);
  return (rehearsals ??= Promise.all(LOGS.map(rehearse)));
}

async function tapIn(t, rehearsal) {
  const { id, token, read } = await openDesk(app, rehearsal.game.decks);
  const page = await app.open(t, `/matches/${id}/score`, { token, viewport: PHONE });
  await saved(page);
  const counted = [];
  for (const actions of rehearsal.plays) {
    let taps = 0;
    for (const action of actions) {
      taps += await enter(page, action);
      await saved(page);
    }
    counted.push({ type: actions[0].type, taps });
  }
  assertEndsAsLogged(await read(), rehearsal);
  return counted;
}

test("real games take at most 3 taps a play, and no keys", { skip }, async (t) => {
  const plays = (await Promise.all((await rehearsed()).map((it) => tapIn(t, it)))).flat();
  const taps = (some) => some.map((play) => play.taps);
  const busy = plays.filter(({ type }) => !["draw", "pass", "checkup"].includes(type));
  const [all, others] = [plays, busy].map((some) => mean(taps(some)));
  t.diagnostic(
    `${plays.length} plays: ${all.toFixed(2)} taps, at most ${Math.max(...taps(plays))}`,
  );
  t.diagnostic(`${busy.length} that neither begin nor end a turn: ${others.toFixed(2)} taps`);
  assert.ok(all <= 3, `${all} taps a play`);
});

async function typeIn(rehearsal) {
  const desk = await openDesk(app, rehearsal.game.decks);
  const lines = await typeUp(rehearsal.desk, desk);
  assertEndsAsLogged(await desk.read(), rehearsal);
  return lines;
}

test("the same games take at most 20 keys a play in notation", { skip }, async (t) => {
  const games = await rehearsed();
  const lines = (await Promise.all(games.map(typeIn))).flat();
  const plays = sum(games.map((it) => it.plays.length));
  const keys = (form) => sum(lines.map((line) => `${line[form]}\n`.length)) / plays;
  t.diagnostic(`${keys("typed").toFixed(1)} keys a play, ${keys("written").toFixed(1)} in full`);
  for (const { wasMisread, written } of lines.filter((it) => it.wasMisread))
    t.diagnostic(`“${wasMisread}” was not read as “${written}”`);
  assert.ok(keys("typed") <= 20, `${keys("typed")} keys a play`);
});

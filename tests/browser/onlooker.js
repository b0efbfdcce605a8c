// Enters a match between bots on the scorekeeper's page, as a scorer who sees no hand.

import assert from "node:assert/strict";
import { isDeepStrictEqual } from "node:util";
import { enterDice } from "./dice.js";
import { ADMIN, press, tap } from "./harness.js";
import { enter, saved } from "./scoring.js";

const PASSES = ["pass", "both_pass", "pass_on"];
/** The fields that name cards which only their player sees. */
const HIDDEN = { draw_hand: "cards", draw: "card", build: "card", draw_trainers: "cards" };

/** A match's actions as they were sent, each with the types of its events and its last `seq`. */
export async function actionsOf(app, id) {
  const headers = { Authorization: `Bearer ${ADMIN}` };
  const file = await fetch(`${app.url}/v1/matches/${id}/export?viewer=judge`, { headers });
  const steps = [];
  for (const line of (await file.text()).trim().split("\n")) {
    const { seq, body, action } = JSON.parse(line);
    if (action) steps.push({ action: asSeen(action.action), events: [] });
    if (!seq || steps.length === 0) continue;
    steps.at(-1).events.push(body.play?.type);
    steps.at(-1).seq = seq;
  }
  return steps;
}

function asSeen(action) {
  const isSaid = ([field, value]) =>
    ![HIDDEN[action.type], "drawn"].includes(field) &&
    value !== null &&
    value !== false &&
    !(action.type === "use_ability" && field !== "seat" && value === 0) &&
    (field === "dice" || !isDeepStrictEqual(value, []));
  return Object.fromEntries(Object.entries(action).filter(isSaid));
}

/**
 * Star Wars bots pass one at a time. A scorer enters a row of passes at once, and an attack in
 * which nothing is played as a plain one.
 */
export async function inBulk(app, id, steps) {
  const promptAt = async (seq) => (await app.api(`/v1/matches/${id}?at=${seq}`)).prompt;
  const isPass = (step) => PASSES.includes(step?.action.type);
  const bulk = [];
  for (let at = 0; at < steps.length; at++) {
    const { action } = steps[at];
    const end = steps.findIndex((step, to) => to >= at && step.events.includes("attack_ended"));
    const [roll, ...others] = steps.slice(at + 1, end + 1).filter((step) => !isPass(step));
    if (action.type === "attack" && roll?.action.type === "roll" && others.length === 0) {
      const plain = { ...action, dice: roll.action.dice };
      const { choices } = await promptAt(steps[at - 1].seq);
      const isIt = ({ action: { unit, target } }) => unit === plain.unit && target === plain.target;
      if (!action.dice && choices.some(isIt)) {
        bulk.push({ ...steps[(at = end)], action: plain });
        continue;
      }
    }
    let last = at;
    while (isPass(steps[at]) && isPass(steps[last + 1])) last++;
    if (
      isPass(steps[at]) &&
      (await promptAt(steps[last].seq)).choices[0]?.action.type !== "pass_on"
    )
      bulk.push({ ...steps[(at = last)], action: { type: "pass_on" } });
    else if (action.type === "pass" && last > at && !steps[at].events.includes("window_closed"))
      bulk.push({ ...steps[++at], action: { type: "both_pass" } });
    else bulk.push(steps[at]);
  }
  return bulk;
}

/** Gives the taps, or null for an action that is not entered by taps. */
async function enterOne(page, action) {
  const { type, seat } = action;
  const piece = (name) => press(page.locator(`[data-piece=${JSON.stringify(name)}]`).first());
  const key = async (gives) => {
    const keys = page.locator(".tray .key[data-gives]");
    const all = await keys.evaluateAll((found) => found.map((it) => JSON.parse(it.dataset.gives)));
    const at = all.findIndex((other) => isDeepStrictEqual(other, gives));
    assert.ok(at >= 0, `no key gives ${JSON.stringify(gives)}`);
    await press(keys.nth(at));
  };
  const asks = () => page.locator(".tray").getAttribute("data-asks");
  const isPicked = type === "play_trainer" || type === "draw_ss_anne";
  if (["concede", "end_game"].includes(type) || (action.effects && !isPicked)) return null;
  if ("red" in action) {
    const isOpen = (await asks()) === "red";
    if (!isOpen) await key({ type, seat });
    return Number(!isOpen) + (await enterDice(page, "red", [action.red, action.white]));
  }
  if (type === "attack" && !action.dice) {
    await key({ type, seat, unit: action.unit });
    if ((await asks()) !== "target") return 1;
    await piece(action.target);
    return 2;
  }
  if (type === "attack") {
    await piece(action.target);
    // Where two units tie for speed, the target's menu asks which one attacks.
    const isTied = (await page.locator(".tray .card-texts").count()) > 0;
    if (isTied) await key({ type, seat, unit: action.unit, target: action.target });
    return 1 + Number(isTied) + ((await asks()) === "dice" ? await enter(page, action) : 0);
  }
  if (type === "pass_on") {
    // All pass stops where a play is resolved, and the window beneath that takes another tap.
    const button = page.locator(".tray").getByRole("button", { name: "All pass" });
    let taps = 0;
    for (; taps === 0 || (await button.count()) > 0; taps++) {
      await press(button);
      await saved(page);
    }
    return taps;
  }
  if (type === "send_out" && (await asks()) === "pokemon") {
    // A team may hold two of one Pokémon, and either will do.
    await piece(`standing ${seat} ${action.pokemon}`);
    return 1;
  }
  // These come in two choices that settle the same fields.
  const pair = {
    exchange: ["Keep the hand", "Exchange cards"],
    retreat: ["No retreat", "Retreat"],
    overkill: ["Leave all on the defender", "Overkill"],
  }[type];
  if (!pair) return enter(page, action);
  const hasMore = Object.keys(action).length > 2;
  if (hasMore && (await asks())) return enter(page, action);
  await tap(page, pair[Number(hasMore)]);
  return 1 + (hasMore && (await asks()) ? await enter(page, action) : 0);
}

/**
 * Enters the actions, and counts plays and taps. A play is an action with the answers that go on
 * with it. What needs a form, such as the effects of unread text, is sent to the API and left out.
 */
export async function enterAll(app, page, path, steps, before = () => {}) {
  const plays = [];
  for (const { action } of steps) {
    const { prompt } = await app.api(path);
    if (!prompt.continues) plays.push({ type: action.type, taps: 0 });
    await before(action, prompt);
    const taps = await enterOne(page, action);
    if (taps === null) {
      await app.api(`${path}/actions`, { actions: [action] });
      await page.reload();
    }
    plays.at(-1).taps += taps ?? NaN;
    await saved(page);
  }
  const counted = plays.filter(({ taps }) => !Number.isNaN(taps));
  const taps = counted.reduce((sum, play) => sum + play.taps, 0);
  return { plays: counted, leftOut: plays.length - counted.length, taps };
}

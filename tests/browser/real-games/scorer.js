// Keeps score of a watched game from the prompt alone. A play that it does not offer is a failure.

import assert from "node:assert/strict";
import { answer, tickOff } from "./answers.js";

/** For the event that a play begins with, its action. Cards are given by name. */
function actionFor(play, plays, name) {
  const { type, seat, pokemon } = play;
  const card = play.card && name(play.card);
  const draws = { opening_hand: "draw_hand", bonus: "bonus_draw", turn: "draw" };
  // A log may leave out the flip of a Confused Pokémon that went on to attack.
  const flip = play.deeds.find((it) => it.condition === "confused" && it.result)?.result ?? "heads";
  const [active, ...bench] = type === "turned_up" ? pokemon.map((it) => name(it.card)) : [];
  const laid = plays.find((it) => it.type === "turned_up" && it.seat === seat);
  const damage = play.deeds.find((it) => it.type === "damaged")?.amount ?? 0;
  return {
    tossed: { type: "toss", seat, call: play.call, result: play.result },
    first_chosen: { type: "choose_first", first: seat },
    drew: { type: draws[play.reason], seat, count: play.count },
    mulligan: { type: "mulligan", seat },
    placed: { type: "place", seat, benched: laid?.pokemon.length - 1 },
    turned_up: { type: "reveal", seat, active, bench },
    benched: { type: "bench", seat, card },
    evolved: { type: "evolve", seat, card, pokemon },
    energy_attached: { type: "attach_energy", seat, card, pokemon },
    tool_attached: { type: "attach_tool", seat, card, pokemon },
    trainer_played: { type: "play_trainer", seat, card },
    stadium_used: { type: "use_stadium", seat },
    ability_used: { type: "use_ability", seat, name: play.name, pokemon },
    retreated: { type: "retreat", seat, to: play.to, discard: (play.discarded ?? []).map(name) },
    attacked: { type: "attack", seat, name: play.name, confusion_flip: flip, damage },
    passed: { type: "pass", seat },
    knocked_out: { type: "knock_out", seat, pokemon },
    prizes_taken: { type: "take_prizes", seat, count: play.count },
    promoted: { type: "promote", seat, pokemon },
  }[type];
}

/** The choice's action with its required inputs filled in, if the choice allows what is wanted. */
function fill(choice, wanted, name) {
  const action = { ...choice.action };
  const differs = (field) => wanted[field] !== undefined && wanted[field] !== action[field];
  if (Object.keys(action).some(differs)) return undefined;
  for (const { field, takes } of choice.inputs.filter((it) => !it.optional)) {
    const value = wanted[field];
    const card = (called) => takes.suggestions.find((id) => name(id) === called);
    if (takes.options) action[field] = takes.options.find((it) => it.value === value)?.value;
    else if (takes.type === "card") action[field] = card(value);
    else action[field] = takes.type === "cards" ? value?.map(card) : value;
    if ([action[field]].flat().includes(undefined)) return undefined;
  }
  return action;
}

const inPlay = (match, seat) => {
  const { active, bench } = match.table.sides[seat];
  return [active ?? [], bench].flat();
};

/**
 * Enters the game, and gives its plays, each as its actions. The `desk` has `match` as it now is,
 * `record(action)`, which gives the action's events, and `attempt(actions)`, which records nothing.
 */
export async function keepUp(game, desk) {
  const name = (id) => desk.match.cards[id]?.name ?? id;
  const [plays, entered] = [structuredClone(game.plays), []];
  let deeds = [];
  let line;

  const find = (wanted) =>
    desk.match.prompt.choices.map((it) => fill(it, wanted, name)).find(Boolean);
  const fail = (what) => assert.fail(`line ${line}: ${what}: ${desk.match.prompt.text}`);

  async function record(action) {
    if (!desk.match.prompt.continues) entered.push([]);
    entered.at(-1).push(action);
    const events = await desk.record(action);
    for (const { data } of events) {
      // A log gives a text that acts by itself, and a Knock Out, a play of their own.
      const isIt = (it) =>
        data.type === "knocked_out"
          ? it.type === data.type && it.seat === data.seat && it.pokemon === data.pokemon
          : it.type === "ability_used" && it.seat === data.seat && it.name === data.name;
      const turn = plays.findIndex((it) => it.reason === "turn");
      const at = ["triggered", "knocked_out"].includes(data.type) ? plays.findIndex(isIt) : -1;
      if (at >= 0 && (turn < 0 || at < turn)) deeds.push(...plays.splice(at, 1)[0].deeds);
    }
    tickOff(deeds, events, name);
  }

  async function play(action) {
    await record(action);
    while (desk.match.prompt.continues) {
      const given = await answer(desk.match.prompt, deeds, { attempt: desk.attempt, name });
      await record(given ?? fail(`no answer fits ${JSON.stringify(deeds)}`));
    }
  }

  /** A log does not say which of two Pokémon with one name used its Ability. */
  function byTwin(wanted) {
    const users = wanted.type === "use_ability" ? inPlay(desk.match, wanted.seat) : [];
    return users.map(({ id }) => find({ ...wanted, pokemon: id })).find(Boolean);
  }

  /** What the table waits for and a log leaves unsaid, or says in passing. */
  function unsaid(wanted) {
    const flip = deeds.find((it) => it.type === "flipped");
    return (
      find({ type: "bonus_draw", count: 0 }) ??
      find({ type: "checkup_flip", seat: flip?.seat, result: flip?.result }) ??
      find({ type: "checkup" }) ??
      (wanted.type === "draw" ? find({ type: "pass" }) : undefined)
    );
  }

  const offersAbility = ({ name }) =>
    desk.match.prompt.choices.some((it) => it.action.name === name);
  const isLeft = (play) => deeds.some((it) => it.to === "attached") && play !== plays[0];
  const isOver = () => desk.match.status === "finished";
  while (plays.length > 0 && !isOver()) {
    const next = plays[0];
    line = next.line;
    // The scorer counted the whole Bench when the Active Pokémon went down.
    if (next.type === "placed" && !next.active) {
      plays.shift();
      continue;
    }
    // A log names a standing Ability when it has an effect. The board shows whether it had one here.
    if (next.type === "ability_used" && next.deeds.length === 0 && !offersAbility(next)) {
      plays.shift();
      continue;
    }
    const wanted = actionFor(next, plays, game.name);
    const action = find(wanted) ?? byTwin(wanted);
    if (action) {
      deeds = plays.shift().deeds;
    }
    await play(action ?? unsaid(wanted) ?? fail(`${JSON.stringify(wanted)} is not offered`));
    // A log tells in one play of every use of an Ability that has no limit.
    while (wanted.type === "use_ability" && isLeft(next) && find(wanted)) await play(find(wanted));
  }
  if (!isOver()) {
    const { winner, reason } = game.match.result ?? {};
    const last = reason === "deck_out" ? { type: "draw", seat: 1 - winner } : undefined;
    while (last && !isOver()) await play(find(last) ?? unsaid(last) ?? fail("no last draw"));
  }
  return entered;
}

// Answers a card's question from what the onlooker saw the card do.

import { deedsOf } from "./oracle.js";

export const input = (choice, field) => choice.inputs.find((it) => it.field === field);
const pile = (zone) => zone.replace(/_(top|bottom)$/, "");
const is = (pokemon, seat, id) => pokemon.seat === seat && pokemon.id === id;

/** The Pokémon that a choice has settled or offers for a field. */
function offered(choice, field) {
  const options = input(choice, field)?.takes.options?.map((it) => it.value);
  return options ?? [choice.action[field] ?? []].flat();
}

function agree(a, b) {
  const fields = ["type", "seat", "from", "to", "pokemon", "amount", "result", "condition"];
  const isSameCard = !a.card || !b.card || a.card === b.card;
  return isSameCard && fields.every((it) => a[it] === b[it] || (it === "seat" && a.result));
}

/** Takes the deeds of these events off the list, and gives how many were not on it. */
export function tickOff(deeds, events, name) {
  let strange = 0;
  for (const deed of events.flatMap((event) => deedsOf(event.data, name))) {
    const at = deeds.findIndex((it) => (it.choice ? it.choice === deed.choice : agree(it, deed)));
    if (at >= 0) deeds.splice(at, 1);
    else if (!deed.choice) strange++;
  }
  return strange;
}

/** How much stays unexplained if the play goes on with these actions, and is answered to its end. */
async function misfit(actions, deeds, table) {
  const { events, prompt } = await table.attempt(actions);
  const left = [...deeds];
  const strange = tickOff(left, events, table.name);
  if (!prompt) return Infinity;
  if (!prompt.continues) return 100 * strange + left.length;
  const attempt = async (more) => {
    const tried = await table.attempt([...actions, ...more]);
    return { ...tried, events: tried.events.slice(events.length) };
  };
  const next = await answer(prompt, left, { ...table, attempt });
  return next ? misfit([...actions, next], deeds, table) : Infinity;
}

/** Takes the option that the log names, or else the one that explains the most. */
async function option(choices, deeds, table) {
  const named = choices.find((it) => deeds.some((deed) => deed.choice === it.action.choice));
  if (named) return named.action;
  let best;
  // Where nothing came of it either way, the player is taken to have declined.
  for (const { action } of choices.toSorted((a, b) => !!b.declines - !!a.declines)) {
    const cost = await misfit([action], deeds, table);
    if (!best || cost < best.cost) best = { action, cost };
  }
  return best.action;
}

function pokemon(choices, deeds) {
  const among = choices.flatMap((it) => offered(it, "pokemon"));
  const touched = deeds.flatMap(({ seat, pokemon, giver }) =>
    among.filter((it) => is(it, seat, pokemon) || is(it, seat, giver)),
  );
  const several = input(choices[0], "pokemon")?.takes;
  if (!several) return choices.find((it) => it.action.pokemon[0] === touched[0])?.action;
  // Those on which the text had no effect are not in the log.
  const chosen = [...new Set(touched)].slice(0, several.max);
  const others = among.filter((it) => !chosen.includes(it));
  chosen.push(...others.slice(0, Math.max(several.min - chosen.length, 0)));
  return touched.length > 0 ? { ...choices[0].action, pokemon: chosen } : undefined;
}

/** The Pokémon at the two ends of a move, unless the choice does not offer them. */
function ends(choice, wanted) {
  const found = {};
  for (const [field, [seat, id]] of Object.entries(wanted)) {
    const among = offered(choice, field);
    if (among.length === 0) continue;
    found[field] = among.find((it) => is(it, seat, id));
    if (!found[field]) return undefined;
  }
  return found;
}

function counters(choice, deeds) {
  const giver = deeds.find((it) => it.type === "healed");
  for (const put of deeds.filter((it) => it.type === "counters_put")) {
    const at = ends(choice, { from: [giver?.seat, giver?.pokemon], to: [put.seat, put.pokemon] });
    const count = deeds.filter((it) => agree(it, put)).length;
    const { max } = input(choice, "count").takes;
    if (at) return { ...choice.action, ...at, count: Math.min(count, max) };
  }
}

async function cards(choice, deeds, { attempt, name }) {
  const { takes, optional } = input(choice, "cards");
  const idOf = (deed) => takes.suggestions.find((id) => name(id) === deed.card);
  const moves = deeds.filter((it) => it.type === "moved" && (it.card ? idOf(it) : optional));
  const route = ({ seat, from, to, giver, pokemon }) => [seat, from, to, giver, pokemon].join();
  for (const way of new Set(moves.map(route))) {
    const all = moves.filter((it) => route(it) === way);
    const [{ seat, giver, pokemon, to }, moved] = [all[0], all.slice(0, takes.max)];
    const at = ends(choice, { from: [seat, giver], to: [seat, pokemon] });
    if (!at) continue;
    const action = { ...choice.action, ...at };
    if (moved.some((it) => it.card)) action.cards = moved.filter((it) => it.card).map(idOf);
    if (input(choice, "count")) action.count = moved.length;
    // The prompt says in words only where the cards go, so a trial tells whether it is this move.
    const [first] = (await attempt([action])).events.flatMap((it) => deedsOf(it.data, name));
    if (first?.seat === seat && first.from === all[0].from && first.to === pile(to)) return action;
  }
}

function number(choices, deeds) {
  const any = choices.find((it) => input(it, "count"));
  const damage = deeds.find((it) => it.type === "damaged")?.amount ?? 0;
  const alike = deeds.filter((it) => agree(it, deeds[0])).length;
  const units = deeds[0]?.type === "healed" ? alike * 10 : alike;
  const count = any.label.startsWith("Damage") ? damage : units;
  return choices.find((it) => it.action.count === count)?.action ?? { ...any.action, count };
}

/** The action that answers the prompt. `attempt` gives the events and prompt that actions would. */
export async function answer(prompt, deeds, table) {
  const declining = prompt.choices.find((it) => it.declines);
  const choices = prompt.choices.filter((it) => !it.declines);
  const has = (field) => choices.some((it) => field in it.action || input(it, field));
  if (has("choice")) return option(prompt.choices, deeds, table);
  let action;
  if (has("pokemon")) action = pokemon(choices, deeds);
  else if (has("flips")) {
    const flips = deeds.filter((it) => it.type === "flipped" && !it.condition);
    const results = flips.map((it) => it.result).slice(0, input(choices[0], "flips").takes.max);
    if (results.length > 0) action = { ...choices[0].action, flips: results };
  } else if (has("cards")) for (const it of choices) action ??= await cards(it, deeds, table);
  else if (has("to")) for (const it of choices) action ??= counters(it, deeds);
  else if (has("count")) action = number(choices, deeds);
  // A log leaves out a choice that changed nothing.
  const plain = choices.find((it) => it.inputs.every(({ optional }) => optional));
  return action ?? (declining ?? plain)?.action;
}

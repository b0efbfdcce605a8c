// Records a game by following its prompts, with the types that check-api.sh has just generated.

import createClient from "openapi-fetch";
import type { components, paths } from "./openapi.js";

type Schemas = components["schemas"];

declare const process: { env: Record<string, string> };

const api = createClient<paths>({
  baseUrl: process.env.MATCHBOOK_URL,
  headers: { Authorization: `Bearer ${process.env.MATCHBOOK_TOKEN}` },
});

function ok<Data>({ data, error }: { data?: Data; error?: Schemas["Problem"] }): Data {
  if (data === undefined) throw new Error(JSON.stringify(error));
  return data;
}

/** Each player has a lone Ashwing, gives it an Energy, and attacks with Peck. */
function answer({ action, inputs }: Schemas["Choice"]): Schemas["AnyAction"] | undefined {
  switch (action.type) {
    case "draw_hand":
    case "draw":
    case "take_prizes":
    case "checkup":
      return action;
    case "reveal":
      return inputs.length === 0 ? action : undefined;
    case "place":
      if (inputs.some(({ field }) => field === "active")) return { ...action, active: "Ashwing" };
      return undefined;
    case "toss":
      return { ...action, call: "heads", result: "heads" };
    case "attach_energy":
      return { ...action, card: "Fire Energy" };
    case "attack":
      return action.name === "Peck" ? { ...action, name: action.name } : undefined;
    default:
      return undefined;
  }
}

const seats = [{ name: "Ash" }, { name: "Gary" }];
const opened = ok(await api.POST("/v1/matches", { body: { ruleset: "pokemon-dp", seats } }));
const params = { path: { id: opened.id } };
const events: Schemas["Event"][] = [];
let { prompt } = opened;
while (prompt.choices.length > 0) {
  const action = prompt.choices.map(answer).find((one) => one !== undefined);
  if (action === undefined) throw new Error(prompt.text);
  const body = { actions: [action] };
  const appended = ok(await api.POST("/v1/matches/{id}/actions", { params, body }));
  events.push(...appended.events);
  prompt = appended.prompt;
}

const damage = [0, 0];
const attacks = new Set<string>();
let winner: number | null | undefined;
for (const event of events) {
  // Star Wars has these two types too, with a `unit` where Pokémon has a `pokemon`.
  if (event.type === "damaged" && "pokemon" in event.data)
    damage[event.data.seat] += event.data.amount;
  if (event.type === "attacked" && "pokemon" in event.data) attacks.add(event.data.name);
  if (event.type === "match_ended") winner = event.data.result.winner;
}
const found = JSON.stringify([damage, [...attacks], winner]);
if (found !== JSON.stringify([[60, 80], ["Peck"], 0])) throw new Error(found);
console.log(`TypeScript recorded a game of ${events.length} events.`);

// The types are exact, so these mistakes are caught.
export function mistakes(event: Schemas["Event"], { action }: Schemas["Choice"]) {
  // @ts-expect-error A toss has no amount.
  if (event.type === "tossed") console.log(event.data.amount);
  // @ts-expect-error The card is still missing.
  const unfinished: Schemas["AnyAction"] | false = action.type === "attach_energy" && action;
  return unfinished;
}

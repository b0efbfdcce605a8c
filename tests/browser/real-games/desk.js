// A new Pokémon match, as a scorer reaches it over the API.

import assert from "node:assert/strict";

/** Opens a match that reads card text, with these deck lists, and gives its scorer's desk. */
export async function openDesk(app, decks) {
  const seats = [{ name: "Ash" }, { name: "Gary" }];
  const fields = { ruleset: "pokemon-standard", seats, options: { card_text: "read" } };
  const { id } = await app.api("/v1/matches", fields);
  const path = `/v1/matches/${id}`;
  const actions = decks.map((deck, seat) => ({ type: "register_deck", seat, deck }));
  await app.api(`${path}/actions`, { actions });
  const { token } = await app.api("/v1/tokens", { role: "scorer", match: id });

  const send = (route, body) =>
    fetch(app.url + path + route, {
      method: body ? "POST" : "GET",
      body: typeof body === "object" ? JSON.stringify(body) : body,
      headers: { Authorization: `Bearer ${token}` },
    });
  const read = async () => (await send("")).json();
  const desk = { id, token, send, read, events: [], match: await read() };

  desk.record = async (action) => {
    const response = await send("/actions?state=true", { actions: [action] });
    const { events, state, detail } = await response.json();
    assert.ok(response.ok, `${JSON.stringify(action)} is refused: ${detail}`);
    Object.assign(desk.match, state);
    desk.events.push(...events);
    return events;
  };

  /** A refused attempt has no events and no prompt. */
  desk.attempt = async (actions) => {
    const response = await send("/actions?dry_run=true&state=true", { actions });
    const { events = [], state } = await response.json();
    return { events, prompt: state?.prompt };
  };
  return desk;
}

// What an onlooker saw of a real game: the public events of its imported log, cut into plays.

/** The events with which a player's own action begins. Text that a card causes has a `from`. */
const OPENINGS = new Set([
  ...["tossed", "first_chosen", "mulligan", "placed", "turned_up", "prizes_taken", "promoted"],
  ...["benched", "evolved", "energy_attached", "tool_attached", "trainer_played", "stadium_used"],
  ...["ability_used", "retreated", "attacked", "passed", "knocked_out"],
]);

const opens = (event) =>
  event.type === "drew" ? event.reason !== "effect" : OPENINGS.has(event.type) && !event.from;

const pile = (zone) => zone.replace(/_(top|bottom)$/, "");
const times = (count, deed) => Array.from({ length: count }, () => ({ ...deed }));

/** Cuts an event into what happened to one card, counter or coin, so that any grouping compares. */
export function deedsOf(event, name) {
  const { type, seat, pokemon } = event;
  const move = (from, to, card, more) => {
    const ends = { from: pile(from), to: pile(to) };
    return { type: "moved", seat, ...ends, card: card && name(card), ...more };
  };
  switch (type) {
    case "moved":
      return times(event.count, {}).map((_, at) =>
        move(event.from, event.to, event.cards?.[at], {
          giver: event.from_pokemon,
          pokemon: event.to_pokemon,
        }),
      );
    case "drew":
      return event.reason === "effect" ? times(event.count, move("deck", "hand")) : [];
    case "benched":
      return event.from ? [move(event.from, "bench", event.card)] : [];
    case "evolved":
    case "exchanged":
      return event.from ? [move(event.from, "attached", event.card, { pokemon })] : [];
    case "counters_put":
      return times(event.count, { type, seat, pokemon });
    case "healed":
      return times(event.amount / 10, { type, seat, pokemon });
    case "damaged":
      return event.amount > 0 ? [{ type, seat, pokemon, amount: event.amount }] : [];
    case "chose":
      return event.choice ? [event] : [];
    case "flipped":
    case "switched":
    case "returned":
    case "devolved":
    case "condition_given":
      return [event];
    default:
      return [];
  }
}

/** Every card of a side whose place the public knows. */
function cardsSeen(table, side) {
  const inPlay = [side.active ?? [], side.bench].flat();
  const piles = [side.hand, side.deck, side.prizes, side.discard, side.lost_zone];
  return [
    ...inPlay.flatMap((it) => [it.card, ...it.beneath, ...it.energy, ...it.tools]),
    ...piles.flatMap((it) => it.known),
    ...(table.stadium?.seat === side.seat ? [table.stadium.card] : []),
  ];
}

/** Lists as many copies of each card as were ever seen at once, and fills up with basic Energy. */
function deckList(sightings) {
  const copies = new Map();
  for (const names of sightings)
    for (const name of names)
      copies.set(name, Math.max(copies.get(name) ?? 0, names.filter((it) => it === name).length));
  const unseen = 60 - [...copies.values()].reduce((a, b) => a + b, 0);
  const filler = [...copies.keys()].find((it) => /^Basic .* Energy$/.test(it));
  const energy = filler ?? "Basic Water Energy";
  if (unseen > 0) copies.set(energy, (copies.get(energy) ?? 0) + unseen);
  return [...copies].map(([name, count]) => `${count} ${name}\n`).join("");
}

/** The Pokémon in play with all that is on them, the Stadium, and the size of each pile. */
export function boardOf({ table, cards }) {
  const names = (ids) => ids.map((id) => cards[id]?.name ?? id);
  const pokemon = (it) =>
    it &&
    [names([...it.beneath, it.card]), it.damage, names([...it.energy, ...it.tools]).sort()].join();
  return table.sides.map((side) => ({
    active: pokemon(side.active),
    bench: side.bench.map(pokemon).sort(),
    stadium: names(table.stadium?.seat === side.seat ? [table.stadium.card] : []),
    ...Object.fromEntries(["hand", "deck", "discard"].map((it) => [it, side[it].count])),
    prizes: side.prizes_needed - side.prizes_owed,
  }));
}

/** Reads an imported match with `get`, which sends no token and so is shown no secret. */
export async function watch(get, id) {
  const path = `/v1/matches/${id}`;
  const match = await get(path);
  const name = (card) => match.cards[card]?.name ?? card;
  const events = [];
  for (let next = ""; next !== null;) {
    const page = await get(`${path}/events?limit=1000${next && `&after=${next}`}`);
    events.push(...page.items);
    next = page.next;
  }

  const plays = [{ deeds: [] }];
  const sightings = [[], []];
  const see = ({ table }) =>
    table.sides.forEach((side) => sightings[side.seat].push(cardsSeen(table, side).map(name)));
  for (const { data, seq, line } of events) {
    if (opens(data)) plays.push({ ...data, seq, line, deeds: [] });
    plays.at(-1).deeds.push(...deedsOf(data, name));
    if (data.cards) sightings[data.seat].push(data.cards.map(name));
    // Cards are lost to sight only when they go back into the deck or leave the hand unseen.
    const hides = ["moved", "returned"].includes(data.type) && /deck|hand|prizes/.test(data.to);
    if (hides && data.from !== "deck") see(await get(`${path}?at=${seq - 1}`));
  }
  see(match);
  // The import keeps a Prize secret even if a card shows it. It is taken to be the next one benched.
  for (const [at, { seat, deeds }] of plays.entries())
    for (const deed of deeds.filter((it) => it.from === "prizes" && it.to === "hand")) {
      const benched = plays.slice(at).find((it) => it.type === "benched" && it.seat === seat);
      deed.card ??= benched && name(benched.card);
    }
  return { match, name, plays: plays.slice(1), decks: sightings.map(deckList) };
}

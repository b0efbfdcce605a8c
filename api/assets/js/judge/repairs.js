// The usual repairs, made from the disputed events and the table as it is now.

import { counted, seatName } from "../core/words.js";
import { losesHand } from "./guidelines.js";

/** @import { DisputeFile, Json, Match, MatchEvent, Schema } from "../core/types.js" */

/**
 * @typedef {object} Repair
 * @property {string} label
 * @property {string} [note]
 * @property {number} [rewind] A ruling's `rewind_to`.
 * @property {{label: string, initial?: number, least?: number}} [amount] What the judge is asked.
 * @property {(amount: number) => Json[]} effects
 */

/**
 * What a game offers: for the disputed events, and for any player at any time.
 * @typedef {object} Kit
 * @property {(match: Match, play: MatchEvent[]) => (Repair | false | undefined)[]} forPlay
 * @property {(name: string, seat: number) => Repair[]} forSeat
 */

/**
 * The disputed events that are still on the table.
 * @param {DisputeFile} file
 */
export const disputedEvents = ({ events, dispute, rewind_to: before }) =>
  events.filter(({ seq, action_seq: first, undone }) => {
    return !undone && seq > before && first <= dispute.to;
  });

/**
 * The repairs that fit a dispute. Of several disputed plays, only the flagged ones are repaired.
 * @param {Match} match
 * @param {DisputeFile} file
 * @param {number} later How many plays have followed the disputed ones.
 * @returns {Repair[]}
 */
export function repairsFor(match, file, later) {
  const disputed = disputedEvents(file);
  if (disputed.length === 0) return [];
  const flagged = disputed.filter((it) => it.violations.length > 0).map((it) => it.action_seq);
  const play = disputed.filter((it) => flagged.length === 0 || flagged.includes(it.action_seq));
  const rewind = {
    label: "Rewind to before the play",
    note: later > 0 ? `It also takes back ${counted(later, "later play")}.` : undefined,
    rewind: file.rewind_to,
    effects: () => [],
  };
  const rewinds = match.game === "pokemon" ? pokemonRewinds(match, disputed, rewind) : [rewind];
  const inPlace = match.table && !match.result ? KITS.get(match.game)?.forPlay(match, play) : [];
  const all = [...rewinds, ...(inPlace ?? [])].flatMap((one) => one || []);
  return all.filter(({ label }, at) => all.findIndex((one) => one.label === label) === at);
}

/**
 * The repairs that need no dispute.
 * @param {Match} match
 */
export function commonRepairs(match) {
  const kit = match.table && !match.result ? KITS.get(match.game) : undefined;
  return match.seats.flatMap((_, seat) => kit?.forSeat(seatName(match, seat), seat) ?? []);
}

/**
 * @param {Match} match
 * @param {string} id
 */
const cardName = (match, id) => match.cards[id]?.name ?? id;

/**
 * @param {string} label
 * @param {Json[]} effects
 * @returns {Repair}
 */
const fixed = (label, ...effects) => ({ label, effects: () => effects });

/**
 * @param {string} label
 * @param {string} unit
 * @param {(count: number) => Json[]} effects
 * @returns {Repair}
 */
const some = (label, unit, effects) => ({ label, amount: { label: unit, initial: 1 }, effects });

/**
 * @param {string} label
 * @param {(amount: number) => Json} effect
 * @returns {Repair}
 */
const signed = (label, effect) => ({
  label,
  amount: { label: "Change, with a minus for less", least: -99 },
  effects: (amount) => [effect(amount)],
});

/**
 * @param {number} seat
 * @param {number} count
 */
const randomBack = (seat, count) => [
  { type: "move", seat, from: "hand", to: "deck", count },
  { type: "shuffle", seat },
];

/**
 * @param {string} name
 * @param {number} seat
 */
const shuffleBack = (name, seat) =>
  some(`Shuffle random cards from ${name}'s hand into the deck`, "Cards", (count) =>
    randomBack(seat, count),
  );

/**
 * @param {string} name
 * @param {number} seat
 */
const missedDraw = (name, seat) =>
  some(`${name} draws missed cards`, "Cards", (count) => [{ type: "draw", seat, count }]);

/** @param {MatchEvent[]} play */
const pokemonFacts = (play) => play.map(({ data }) => /** @type {Schema<"PokemonEvent">} */ (data));

/**
 * How many cards a seat drew, apart from the one that begins its turn.
 * @param {Schema<"PokemonEvent">[]} facts
 * @param {number} seat
 */
const drawnBy = (facts, seat) =>
  facts.reduce((sum, fact) => {
    const isExtra = fact.type === "drew" && ["effect", "extra"].includes(fact.reason);
    return sum + (isExtra && fact.seat === seat ? fact.count : 0);
  }, 0);

/**
 * A plain rewind says that the very cards that were drawn went back. When nobody can tell which
 * they were, they are drawn again and random ones go back, so the record assumes nothing.
 * @param {Match} match
 * @param {MatchEvent[]} disputed
 * @param {Repair} rewind
 * @returns {Repair[]}
 */
function pokemonRewinds(match, disputed, rewind) {
  const facts = pokemonFacts(disputed);
  const noting = (/** @type {string} */ text) => [text, rewind.note].filter(Boolean).join(" ");
  if (losesHand(facts))
    return [{ ...rewind, note: noting("A hand went into the deck, so this is rarely possible.") }];
  const draws = match.seats
    .map((_, seat) => ({ seat, count: drawnBy(facts, seat) }))
    .filter(({ count }) => count > 0);
  if (draws.length === 0) return [rewind];
  const total = draws.reduce((sum, { count }) => sum + count, 0);
  const random = {
    ...rewind,
    label: `Rewind, and shuffle ${counted(total, "random card")} back`,
    note: noting("For drawn cards that nobody can identify."),
    effects: () =>
      draws.flatMap(({ seat, count }) => [
        { type: "draw", seat, count },
        ...randomBack(seat, count),
      ]),
  };
  return [{ ...rewind, note: noting("For drawn cards that both players can identify.") }, random];
}

/**
 * @param {string} name
 * @param {number} seat
 */
const returnPrizes = (name, seat) =>
  some(`${name} returns a Prize from the hand`, "Prizes", (count) => [
    { type: "move", seat, from: "hand", to: "prizes", count },
  ]);

/**
 * @param {string} name
 * @param {number} seat
 */
const takePrizes = (name, seat) =>
  some(`${name} takes a missed Prize`, "Prizes", (count) => [
    { type: "move", seat, from: "prizes", to: "hand", count },
  ]);

/**
 * @param {Match} match
 * @param {Schema<"PokemonEvent">} fact
 * @param {Schema<"PokemonEvent">[]} facts All of the same play.
 * @param {string[]} codes The rules that the play broke.
 * @returns {(Repair | false | undefined)[]}
 */
function pokemonRepairs(match, fact, facts, codes) {
  if (!("seat" in fact)) return [];
  const { seat } = fact;
  const name = seatName(match, seat);
  const side = /** @type {Schema<"PokemonTable">} */ (match.table).sides[seat];
  const id = "pokemon" in fact ? fact.pokemon : null;
  const held = [side.active, ...side.bench].find((one) => one?.id === id);
  const pokemon = held?.id;
  const toHand = (/** @type {string} */ card, /** @type {Json} */ effect) =>
    fixed(`Return ${cardName(match, card)} to ${name}'s hand`, { seat, to: "hand", ...effect });
  switch (fact.type) {
    case "energy_attached":
    case "tool_attached": {
      const isThere = held && [...held.energy, ...held.tools].includes(fact.card);
      const effect = { type: "move", from: "attached", from_pokemon: pokemon, cards: [fact.card] };
      return [isThere ? toHand(fact.card, effect) : false];
    }
    case "evolved":
      return [held?.card === fact.card && toHand(fact.card, { type: "devolve", pokemon })];
    case "benched": {
      const effect = { type: "return", pokemon, attached_to: "hand" };
      return [!fact.from && held?.card === fact.card && toHand(fact.card, effect)];
    }
    case "trainer_played": {
      // Only a rewind undoes what else a card did, or reaches a Supporter that still lies in play.
      const onlyDrew = facts.every(({ type }) =>
        /^(trainer_played|drew|text_declared)$/.test(type),
      );
      if (!onlyDrew || !side.discard.known.includes(fact.card)) return [];
      const back = toHand(fact.card, { type: "move", from: "discard", cards: [fact.card] });
      const count = drawnBy(facts, seat);
      if (count === 0) return [back];
      const label = `${back.label}, and shuffle ${counted(count, "random card")} back`;
      return [
        count <= side.hand.count && fixed(label, ...randomBack(seat, count), ...back.effects(0)),
      ];
    }
    case "drew": {
      const onTop = { type: "move", seat, from: "hand", to: "deck_top", count: fact.count };
      const unseen = {
        ...fixed(`Put ${name}'s extra draw back on top of the deck`, onTop),
        note: "For a card that was not seen and can be identified. The guidelines then give a Warning.",
      };
      if (side.hand.count < fact.count) return [];
      const isByTrainer =
        facts[0].type === "trainer_played" && !codes.includes("pokemon.text.count");
      return [fact.reason === "extra" && unseen, !isByTrainer && shuffleBack(name, seat)];
    }
    case "damaged": {
      const excess = fact.amount - (fact.computed ?? fact.amount);
      if (!held || excess === 0) return [];
      const effect =
        excess > 0 ? { type: "heal", amount: excess } : { type: "damage", amount: -excess };
      const label = `Correct the damage to ${held.name} from ${fact.amount} to ${fact.computed}`;
      return [fixed(label, { ...effect, seat, pokemon })];
    }
    case "prizes_taken":
      return [side.hand.count > 0 && returnPrizes(name, seat), takePrizes(name, seat)];
    case "skipped":
      return [
        codes.includes("pokemon.prize.owed") && takePrizes(name, seat),
        codes.includes("pokemon.draw.first") && missedDraw(name, seat),
      ];
    default:
      return [];
  }
}

/**
 * @param {Match} match
 * @param {Schema<"StarWarsEvent">} fact
 * @returns {(Repair | false | undefined)[]}
 */
function starWarsRepairs(match, fact) {
  const { arenas, sides } = /** @type {Schema<"StarWarsTable">} */ (match.table);
  const units = [...arenas.flatMap((it) => it.units), ...sides.flatMap((it) => it.build_zone)];
  const held = units.find(({ id }) => "unit" in fact && id === fact.unit);
  const unit = held?.id;
  switch (fact.type) {
    case "drew":
      return [
        sides[fact.seat].hand.count > 0 && shuffleBack(seatName(match, fact.seat), fact.seat),
      ];
    case "deployed":
      return [
        held && fixed(`Return ${held.name} to the hand`, { type: "leave_play", unit, to: "hand" }),
      ];
    case "played": {
      const { seat, card } = fact;
      const effect = { type: "move", seat, from: "discard", to: "hand", cards: [card] };
      const label = `Return ${cardName(match, card)} to ${seatName(match, seat)}'s hand`;
      return [!fact.unit && sides[seat].discard.known.includes(card) && fixed(label, effect)];
    }
    case "force_changed": {
      const { seat, amount } = fact;
      const label = `Give ${seatName(match, seat)} ${-amount} Force back`;
      return [amount < 0 && fixed(label, { type: "force", seat, amount: -amount })];
    }
    case "tapped":
    case "attacked":
      return [held?.tapped && fixed(`Untap ${held.name}`, { type: "untap", unit })];
    case "damaged":
      return [
        held &&
          signed(`Correct the damage to ${held.name}`, (amount) => {
            return { type: "damage_counters", unit, amount };
          }),
      ];
    default:
      return [];
  }
}

/**
 * @param {string} name
 * @param {number} seat
 */
const returnTrainers = (name, seat) =>
  some(`Return random Trainer cards of ${name}'s to the deck`, "Cards", (count) => [
    { type: "return_trainers", seat, count },
  ]);

/**
 * @param {Match} match
 * @param {Schema<"SsAnneEvent">} fact
 * @returns {(Repair | false | undefined)[]}
 */
function ssAnneRepairs(match, fact) {
  if (!("seat" in fact) || typeof fact.seat !== "number") return [];
  const { seat } = fact;
  const name = seatName(match, seat);
  const side = /** @type {Schema<"SsAnneTable">} */ (match.table).sides[seat];
  const member = (/** @type {string} */ id) => side.team.find(({ card }) => card === id);
  switch (fact.type) {
    case "moved":
    case "teleported": {
      const effect = { type: "place_pawn", seat, space: fact.from };
      return [
        side.space === fact.to && fixed(`Put ${name}'s pawn back on space ${fact.from}`, effect),
      ];
    }
    case "trainers_drawn":
      return [side.hand.count > 0 && returnTrainers(name, seat)];
    case "minis_drawn":
      return fact.cards.filter(member).map((pokemon) => {
        const label = `Return ${name}'s ${cardName(match, pokemon)} to the deck`;
        return fixed(label, { type: "return_mini", seat, pokemon });
      });
    case "fainted": {
      const { pokemon } = fact;
      const label = `Revive ${name}'s ${cardName(match, pokemon)}`;
      return [member(pokemon)?.fainted && fixed(label, { type: "revive", seat, pokemon })];
    }
    default:
      return [];
  }
}

/** @type {Map<string, Kit>} */
const KITS = new Map();

KITS.set("pokemon", {
  forPlay: (match, events) =>
    events.flatMap((event) => {
      const play = events.filter((it) => it.action_seq === event.action_seq);
      const codes = play.flatMap(({ violations }) => violations.map(({ code }) => code));
      return pokemonRepairs(match, pokemonFacts([event])[0], pokemonFacts(play), codes);
    }),
  forSeat: (name, seat) =>
    [shuffleBack, missedDraw, takePrizes, returnPrizes].map((make) => make(name, seat)),
});

KITS.set("star-wars", {
  forPlay: (match, events) =>
    events.flatMap(({ data }) =>
      starWarsRepairs(match, /** @type {Schema<"StarWarsEvent">} */ (data)),
    ),
  forSeat: (name, seat) => [
    shuffleBack(name, seat),
    missedDraw(name, seat),
    signed(`Correct ${name}'s Force`, (amount) => ({ type: "force", seat, amount })),
    signed(`Correct ${name}'s build points`, (amount) => ({ type: "build_points", seat, amount })),
  ],
});

KITS.set("ss-anne", {
  forPlay: (match, events) =>
    events.flatMap(({ data }) => ssAnneRepairs(match, /** @type {Schema<"SsAnneEvent">} */ (data))),
  forSeat: (name, seat) => [
    returnTrainers(name, seat),
    some(`${name} draws missed Trainer cards`, "Cards", (count) => [
      { type: "draw_trainers", seat, count },
    ]),
    {
      label: `Put ${name}'s pawn on another space`,
      amount: { label: "Space", least: 0 },
      effects: (space) => [{ type: "place_pawn", seat, space }],
    },
  ],
});

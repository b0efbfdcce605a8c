// The Play! Pokémon Penalty Guidelines of 1 January 2026, and where each rule falls under them.

/** @import { MatchEvent, PenaltyRecord, Schema } from "../core/types.js" */
/** @typedef {Schema<"Category">} Category */
/** @typedef {Schema<"Severity">} Severity */
/** @typedef {Schema<"PenaltyKind">} PenaltyKind */

/** @type {Record<Category, Partial<Record<Severity, PenaltyKind>>>} Section 5. */
export const STARTING_PENALTIES = {
  procedural_error: { minor: "caution", major: "warning", severe: "game_loss" },
  tardiness: { minor: "warning", major: "game_loss", severe: "match_loss" },
  unsporting_conduct: { minor: "warning", major: "match_loss", severe: "disqualification" },
  cheating: { severe: "disqualification" },
  gameplay_error: { minor: "warning", major: "double_prize", severe: "game_loss" },
  deck_legality: { minor: "warning", major: "game_loss", severe: "disqualification" },
  pace_of_play: { minor: "warning", severe: "double_prize" },
};

/** @type {PenaltyKind[]} Section 3, lightest first. */
const LADDER = [
  "caution",
  "warning",
  "double_prize",
  "quadruple_prize",
  "game_loss",
  "match_loss",
  "disqualification",
];

/**
 * Only a row with an `example` is the guidelines' own. The other rows are Matchbook's reading, and
 * the page says so. A gameplay error without a `severity` is rated by what can be put back.
 * @typedef {object} Infraction
 * @property {string} codes Without their `pokemon.`, and parted by white space.
 * @property {Category | null} category
 * @property {Severity} [severity]
 * @property {string} [example]
 */

/** @type {Infraction[]} */
export const INFRACTIONS = [
  {
    codes: "attack.cost",
    category: "gameplay_error",
    severity: "minor",
    example: "attacking without the Energy",
  },
  {
    codes: "draw.once_per_turn",
    category: "gameplay_error",
    severity: "major",
    example: "an extra draw",
  },
  {
    codes: "energy.once_per_turn",
    category: "gameplay_error",
    severity: "major",
    example: "a second Energy",
  },
  { codes: "supporter.once_per_turn", category: "gameplay_error", example: "a second Supporter" },
  {
    codes: `setup.order setup.mulligan setup.basic setup.bonus_draw setup.first_player
      turn.order turn.over draw.first first_turn.trainer first_turn.attack card.kind
      bench.basic bench.full tool.one_per_pokemon ability.unknown
      stadium.once_per_turn stadium.same_name stadium.none
      evolve.from evolve.first_turn evolve.same_turn evolve.level_up
      retreat.once_per_turn retreat.cost retreat.condition retreat.fossil
      attack.once_per_turn attack.unknown attack.benched attack.condition attack.damage
      attack.confusion checkup.order checkup.flip condition.fossil knock_out.damage
      prize.count prize.owed promote.required promote.order effect.window effect.forbids
      text.count text.kind text.target text.cost text.condition text.limit text.lock
      text.effect text.unfinished text.no_effect`,
    category: "gameplay_error",
  },
  { codes: "setup.cut setup.recut setup.toss", category: "procedural_error", severity: "minor" },
  {
    codes: "deck.size deck.basic deck.copies deck.limit deck.not_legal card.not_listed card.copies",
    category: "deck_legality",
  },
  // These say that the record is wrong or incomplete, which is no fault of a player's.
  {
    codes: "card.count card.not_there card.unnamed target win effect.invalid text.answer resync",
    category: null,
  },
];

/** @param {string} code */
export const infractionOf = (code) =>
  INFRACTIONS.find(({ codes }) => codes.split(/\s+/).some((one) => `pokemon.${one}` === code));

/**
 * @typedef {object} Suggestion
 * @property {number} seat
 * @property {Category} category
 * @property {Severity} [severity] Left out when the record cannot tell.
 * @property {string} reason
 */

/**
 * One suggestion for each player who broke a rule: that for their gravest error.
 * @param {MatchEvent[]} disputed
 * @returns {Suggestion[]}
 */
export function suggestions(disputed) {
  const found = disputed.flatMap(({ violations, action_seq: action }) => {
    const play = disputed.filter((event) => event.action_seq === action);
    return violations.flatMap(({ code }) => suggestion(code, play) ?? []);
  });
  const weight = (/** @type {Suggestion} */ { category, severity }) =>
    LADDER.indexOf(STARTING_PENALTIES[category][severity ?? "minor"] ?? "caution");
  return found
    .sort((a, b) => weight(b) - weight(a))
    .filter(({ seat }, at) => found.findIndex((one) => one.seat === seat) === at);
}

/**
 * @param {string} code
 * @param {MatchEvent[]} play
 * @returns {Suggestion | null}
 */
function suggestion(code, play) {
  const facts = play.map(({ data }) => /** @type {Schema<"PokemonEvent">} */ (data));
  const { category, severity, example } = infractionOf(code) ?? {};
  // A play can begin with what its opponent left undone, such as Prizes that were not taken.
  const skipped = play.findIndex(
    ({ type, violations }) => type === "skipped" && violations.some((it) => it.code === code),
  );
  const deed = facts[skipped] ?? facts.find((fact) => fact.type !== "skipped" && "seat" in fact);
  if (!category || !deed || !("seat" in deed)) return null;
  const { seat } = deed;
  const ours = "The category is Matchbook's reading of the guidelines.";
  if (severity) {
    const reason = example ? `The guidelines list ${example} as ${severity}.` : ours;
    return { seat, category, severity, reason };
  }
  if (category !== "gameplay_error")
    return { seat, category, reason: `${ours} Check the deck to find the severity.` };
  const [rated, why] = byWhatIsLost(skipped < 0 ? facts : [], seat, code);
  const source = example ? `The guidelines rate ${example} by what can be put back.` : ours;
  return { seat, category, severity: rated, reason: `${why} ${source}` };
}

/**
 * @param {Schema<"PokemonEvent">[]} facts
 * @param {number} seat
 * @param {string} code
 * @returns {[Severity, string]}
 */
function byWhatIsLost(facts, seat, code) {
  // A card that was played in order loses nothing by doing what its text says.
  const isAllowed = /^pokemon\.(text\.(count|kind|target|effect|unfinished)|attack\.damage)$/;
  if (!isAllowed.test(code) && losesHand(facts))
    return ["severe", "A hand went into the deck, and cannot be put back."];
  const own = facts.filter((fact) => "seat" in fact && fact.seat === seat);
  if (own.some(({ type }) => type === "prizes_taken"))
    return ["major", "Prizes were taken. The guidelines list an unearned Prize as major."];
  if (own.some((fact) => fact.type === "drew" && fact.reason !== "turn"))
    return ["major", "Cards were drawn, and may no longer be identifiable."];
  return ["minor", "Nothing was drawn, so the cards can be put back."];
}

/**
 * Whether cards that nobody has named went from a hand into a deck, and were shuffled in.
 * @param {Schema<"PokemonEvent">[]} facts
 */
export const losesHand = (facts) =>
  facts.some(
    (fact) =>
      fact.type === "moved" &&
      fact.from === "hand" &&
      fact.to === "deck" &&
      fact.count > (fact.cards?.length ?? 0),
  );

/**
 * A repeat may be stepped up (section 4.2.2). The step is the next on the ladder above both the
 * starting penalty and the heaviest that the player has had in this category.
 * @param {Category} category
 * @param {PenaltyKind} start
 * @param {PenaltyRecord[]} earlier The player's, in this event.
 */
export function repeatOf(category, start, earlier) {
  const same = earlier.filter((one) => one.category === category && !one.overturned);
  if (same.length === 0) return null;
  const heaviest = Math.max(
    ...[start, ...same.map((one) => one.penalty)].map((kind) => LADDER.indexOf(kind)),
  );
  const hasPrizes = Object.values(STARTING_PENALTIES[category]).includes("double_prize");
  const step = LADDER.slice(heaviest + 1).find((kind) => hasPrizes || !kind.endsWith("_prize"));
  return { count: same.length, step };
}

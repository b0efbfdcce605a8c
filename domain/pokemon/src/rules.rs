//! The rules that a Pokémon action or deck can break.

use matchbook_core::rules;

rules! {
    DECK_SIZE = "pokemon.deck.size": "A deck has exactly 60 cards.";
    DECK_BASIC = "pokemon.deck.basic": "A deck has at least one Basic Pokémon.";
    DECK_COPIES = "pokemon.deck.copies": "A deck has at most four cards of one name, but any number of basic Energy. A LV.X counts under the name of its Pokémon.";
    DECK_LIMIT = "pokemon.deck.limit": "A deck keeps to the limits printed on its cards: one ACE SPEC, one Radiant Pokémon, one Pokémon ☆, and one of each Prism Star.";
    DECK_NOT_LEGAL = "pokemon.deck.not_legal": "In Standard, a card is legal on a day if it is basic Energy, if it has been released and its regulation mark has not rotated out, or if it has a legal reprint. An organiser may ban or allow others.";

    SETUP_ORDER = "pokemon.setup.order": "Each player shuffles, offers a cut, draws seven cards, places Pokémon face down, sets Prizes aside and turns the Pokémon up, in that order, before the first turn.";
    CUT = "pokemon.setup.cut": "A shuffled deck is offered to the opponent, who may cut it.";
    RECUT = "pokemon.setup.recut": "A cut has at most three piles in Diamond & Pearl, and two in Standard. The owner may cut once more only after the opponent shuffled or made more piles than that.";
    MULLIGAN = "pokemon.setup.mulligan": "A hand is a mulligan only if it holds no Basic Pokémon, nor a Fossil where Fossils can start.";
    SETUP_BASIC = "pokemon.setup.basic": "Only Basic Pokémon are placed at set-up, and Fossils where they can start.";
    BONUS_DRAW = "pokemon.setup.bonus_draw": "A player may draw one card for each mulligan of the opponent, less those that both took.";
    TOSS = "pokemon.setup.toss": "One coin flip settles who starts: after the Pokémon are placed in Diamond & Pearl, and before hands are drawn in Standard.";
    FIRST_PLAYER = "pokemon.setup.first_player": "The winner of the flip starts in Diamond & Pearl, and chooses who starts in Standard. The loser of a game may choose for the next, and in a tournament's cut the higher seed chooses for game 1.";

    TURN_ORDER = "pokemon.turn.order": "The players take turns, and play only in their own.";
    TURN_OVER = "pokemon.turn.over": "A turn ends with an attack or a pass, and nothing is played after that.";
    DRAW_FIRST = "pokemon.draw.first": "A turn begins with drawing a card.";
    DRAW_ONCE = "pokemon.draw.once_per_turn": "A player draws one card in each of their turns, and more only by card text.";
    FIRST_TURN_TRAINER = "pokemon.first_turn.trainer": "In the game's first turn, no Trainer, Supporter or Stadium is played in Diamond & Pearl, and no Supporter in Standard.";
    FIRST_TURN_ATTACK = "pokemon.first_turn.attack": "In Standard, there is no attack in the game's first turn.";

    CARD_COUNT = "pokemon.card.count": "No more cards leave a zone than it holds.";
    CARD_NOT_THERE = "pokemon.card.not_there": "A card comes from a zone that holds it.";
    CARD_NOT_LISTED = "pokemon.card.not_listed": "A player has only the cards on their deck list.";
    CARD_COPIES = "pokemon.card.copies": "No more copies of a card turn up than the deck list has, or than four without a list.";
    CARD_KIND = "pokemon.card.kind": "A card is played as what it is.";
    CARD_UNNAMED = "pokemon.card.unnamed": "Cards that go into or out of play are named.";
    TARGET = "pokemon.target": "An action names one Pokémon in play: as `active`, by its id, or by a name that no other has.";

    BENCH_BASIC = "pokemon.bench.basic": "Only Basic Pokémon and Fossils are played to the Bench.";
    BENCH_FULL = "pokemon.bench.full": "The Bench holds five Pokémon.";
    ENERGY_ONCE = "pokemon.energy.once_per_turn": "One Energy is attached from the hand in a turn.";
    TOOL_LIMIT = "pokemon.tool.one_per_pokemon": "A Pokémon holds one Tool. Other Trainers that attach to it do not count.";
    SUPPORTER_ONCE = "pokemon.supporter.once_per_turn": "One Supporter is played in a turn.";
    STADIUM_ONCE = "pokemon.stadium.once_per_turn": "One Stadium is played in a turn.";
    STADIUM_SAME = "pokemon.stadium.same_name": "A Stadium does not replace one of the same name.";
    STADIUM_NONE = "pokemon.stadium.none": "Only a Stadium in play can be used.";
    ABILITY_UNKNOWN = "pokemon.ability.unknown": "A Pokémon uses only its own Abilities, Poké-Powers and Poké-Bodies.";

    EVOLVE_FROM = "pokemon.evolve.from": "An Evolution or LV.X goes on the Pokémon that it names.";
    EVOLVE_FIRST_TURN = "pokemon.evolve.first_turn": "Neither player evolves or levels up in their own first turn.";
    EVOLVE_SAME_TURN = "pokemon.evolve.same_turn": "A Pokémon does not evolve or level up in the turn that it came into play or evolved.";
    LEVEL_UP = "pokemon.evolve.level_up": "A LV.X goes on the Active Pokémon, and not on another LV.X.";

    RETREAT_ONCE = "pokemon.retreat.once_per_turn": "A player retreats once in a turn.";
    RETREAT_COST = "pokemon.retreat.cost": "A retreat discards attached Energy to cover its cost, and no more.";
    RETREAT_CONDITION = "pokemon.retreat.condition": "An Asleep or Paralyzed Pokémon does not retreat.";
    RETREAT_FOSSIL = "pokemon.retreat.fossil": "A Fossil does not retreat.";

    ATTACK_ONCE = "pokemon.attack.once_per_turn": "A player attacks once in a turn.";
    ATTACK_UNKNOWN = "pokemon.attack.unknown": "A Pokémon uses only its own attacks, with those of the card beneath a LV.X.";
    ATTACK_BENCHED = "pokemon.attack.benched": "Only the Active Pokémon attacks.";
    ATTACK_COST = "pokemon.attack.cost": "An attack needs the kinds and amount of Energy that it shows.";
    ATTACK_CONDITION = "pokemon.attack.condition": "An Asleep or Paralyzed Pokémon does not attack.";
    ATTACK_DAMAGE = "pokemon.attack.damage": "Damage is the printed number, changed by card text, then by Weakness, then by Resistance.";
    CONFUSION = "pokemon.attack.confusion": "A Confused attacker flips first. On tails the attack does nothing, and it gets three damage counters.";

    CHECKUP = "pokemon.checkup.order": "After each turn both Active Pokémon are checked: Poisoned, Burned, Asleep, Paralyzed, then Knock Outs.";
    CHECKUP_FLIP = "pokemon.checkup.flip": "Between turns, a coin is flipped for each Burned and each Asleep Pokémon.";
    CONDITION_FOSSIL = "pokemon.condition.fossil": "A Fossil gets no Special Conditions, if its text says so.";

    KNOCK_OUT = "pokemon.knock_out.damage": "A Pokémon is Knocked Out when its damage reaches its HP, or exceeds it under the reference wording.";
    PRIZE_COUNT = "pokemon.prize.count": "A player takes the Prizes that the Knocked Out Pokémon give, and no more.";
    PRIZE_OWED = "pokemon.prize.owed": "Prizes are taken before play goes on.";
    PROMOTE = "pokemon.promote.required": "An empty Active Spot, and no other, is filled from the Bench before play goes on.";
    PROMOTE_ORDER = "pokemon.promote.order": "When both Active Spots are empty, the player whose turn is next promotes first.";
    WIN = "pokemon.win": "A player wins by taking their last Prize, or when the opponent has no Pokémon in play or cannot draw to begin a turn. If both win, two ways beat one, and otherwise a tiebreak game is played.";

    EFFECT_WINDOW = "pokemon.effect.window": "An effect comes from the card just played or used, a Supporter played this turn, or a card that is in play or has just left it.";
    EFFECT_INVALID = "pokemon.effect.invalid": "An effect does something that can be done with the cards on the table.";
    EFFECT_FORBIDS = "pokemon.effect.forbids": "Card text that forbids an attack, a retreat or a kind of Trainer holds until it ends.";
    TEXT_COUNT = "pokemon.text.count": "A play draws, moves, flips, heals and places as many as its text says.";
    TEXT_KIND = "pokemon.text.kind": "A play takes only the kinds of card that its text names.";
    TEXT_TARGET = "pokemon.text.target": "A play acts only on the Pokémon that its text allows.";
    TEXT_COST = "pokemon.text.cost": "A cost in a card's text is paid in full.";
    TEXT_CONDITION = "pokemon.text.condition": "A card, Ability or attack is used only when its text allows.";
    TEXT_LIMIT = "pokemon.text.limit": "Text that may be used once in a turn or a game is used no more often.";
    TEXT_LOCK = "pokemon.text.lock": "Nothing is played or used while a card's text forbids it.";
    TEXT_EFFECT = "pokemon.text.effect": "A play does nothing that its text does not say.";
    TEXT_UNFINISHED = "pokemon.text.unfinished": "All that a text says must be done is done, before the next play.";
    TEXT_NO_EFFECT = "pokemon.text.no_effect": "A Trainer or Ability is not used when everyone can see that it would do nothing.";
    TEXT_ANSWER = "pokemon.text.answer": "An answer comes from the player who was asked, and fits the question.";
    RESYNC = "pokemon.resync": "A resync describes a table that can exist, with all of each player's cards.";
}

//! The rules that a Star Wars action or deck can break.

matchbook_core::rules! {
    DECK_SIZE = "star_wars.deck.size": "A deck has at least 60 cards.";
    DECK_SIDES = "star_wars.deck.sides": "A deck does not mix Light Side and Dark Side cards.";
    DECK_UNITS = "star_wars.deck.units": "A deck has at least 12 each of Space, Ground and Character units.";
    DECK_BALANCE = "star_wars.deck.balance": "A deck has at most twice as many units of one type as of another.";
    DECK_COPIES = "star_wars.deck.copies": "A deck has at most four cards of one name and version.";
    DECK_BANNED = "star_wars.deck.banned": "Under a ban list, a deck has no banned card and one of each restricted card at most.";

    CARD_TYPE = "star_wars.card.type": "The cards are units, Battle cards and Missions, and in 2005 also Locations and Equipment. Each is played as what it is.";
    CARD_SIDE = "star_wars.card.side": "A player uses only neutral cards and those of their own side.";
    CARD_COUNT = "star_wars.card.count": "A pile gives no more cards than it holds.";
    CARD_NOT_THERE = "star_wars.card.not_there": "A card comes from where it is.";
    CARD_NOT_LISTED = "star_wars.card.not_listed": "A player has only the cards on their deck list, or four of each without a list.";
    UNIT = "star_wars.card.unit": "An action names a card in play by its id, or by a name that fits only one.";
    CONTROL = "star_wars.card.control": "A player acts only with cards that they control.";
    ARENA = "star_wars.card.arena": "A unit or Location goes to the arena that its type names.";

    HAND = "star_wars.setup.hand": "Each player draws seven cards, once, before anything else.";
    EXCHANGE = "star_wars.setup.exchange": "Each player, the Dark Side first, may once discard Battle cards and Missions, in 2005 also Locations and Equipment, and draw as many.";
    SETUP_ORDER = "star_wars.setup.order": "The Dark Side sets up one unit. Then each side sets up units until its total is the greater, drawing a card after each.";
    SETUP_POINTS = "star_wars.setup.points": "A player sets up at most 30 points, or as many as the match gives them.";
    SETUP_UNITS = "star_wars.setup.units": "Only units are set up.";
    SETUP_UNFINISHED = "star_wars.setup.unfinished": "A player may end the set-up with one shown, unfinished unit that takes all their remaining points. In 2002 only a player who cannot make the total exactly may do so, or stop short.";
    SETUP_TEXT = "star_wars.setup.text": "No card text is in use during the set-up.";

    ORDER = "star_wars.turn.order": "A turn is the ready phase, the build roll, the build steps, the retreat steps, the three battle steps and its end. The Dark Side goes first in each.";
    READY = "star_wars.ready.no_play": "No card is played in the ready phase.";
    DRAW = "star_wars.turn.draw": "Each player draws one card a turn: in the ready phase in 2002, and as their build step starts in 2005.";
    BUILD_ROLL = "star_wars.build.roll": "The Light Side rolls one die a turn for both sides' build points. A side with a unit in every arena gets one more.";
    BUILD_POINTS = "star_wars.build.points": "A player spends only the build points of this turn.";
    BUILD_MINIMUM = "star_wars.build.minimum": "A card that is built takes at least one counter. In 2005 a card that costs nothing and is finished at once takes none.";
    BUILD_COST = "star_wars.build.cost": "A card is finished only with counters for its cost. Replacing a Location takes the higher of the two costs.";
    DEPLOY = "star_wars.build.deploy": "In 2002 a finished unit goes to its arena.";
    RETURN = "star_wars.build.return": "A unit returns from the build zone for free, in its controller's build step.";
    HIDDEN_COST = "star_wars.build.hidden_cost": "A face-down unit with Hidden Cost X and at least X counters may be deployed in a general or attack window, for the rest of its cost in Force.";
    RETREAT = "star_wars.retreat.untapped": "Only untapped units retreat, with untapped Pilots, and retreating taps them.";
    RETREATED = "star_wars.retreat.out_of_battle": "A unit in the build zone neither attacks nor is attacked.";
    RETREATED_TEXT = "star_wars.retreat.abilities": "In the build zone only Reserves, Upkeep and Hidden Cost work, and in 2002 damage prevention.";
    PILOT = "star_wars.pilot": "Each Pilot moves once in a build step, onto or off a unit of a subtype that it names. A unit takes one Pilot, and a Droid none. A Pilot aboard is not a unit.";
    EQUIP = "star_wars.equip": "Equipment is attached for its Equip cost to a unit of the type that it names, but not to or from a Pilot aboard.";

    UNIQUE = "star_wars.unique.one": "A player has one of each unique. Another version joins its stack; otherwise the cheaper is discarded, or the dearer for the difference in Force.";
    STACK = "star_wars.unique.stack": "A stack has at most four cards, all different versions. At set-up a cheaper version goes beneath.";
    CONTEST = "star_wars.unique.contest": "A unique that both sides have in the arenas in battle is contested: they bid Force in turn, the Dark Side first, until neither raises.";

    SPEED = "star_wars.battle.speed": "The fastest untapped unit in the arena acts next, and the Dark Side wins ties.";
    TAPPED = "star_wars.battle.tapped": "A tapped unit cannot tap again, to attack or to pay a cost.";
    TARGET = "star_wars.attack.target": "A unit attacks an enemy unit in its own arena, unless Bombard, Ion Cannon or card text says otherwise.";
    ROLL = "star_wars.attack.roll": "Dice are rolled when they are due, by the player who owes them, and show 1 to 6.";
    DICE = "star_wars.attack.dice": "An attack rolls as many dice as the attacker has power, less the defender's Shields.";
    POWER_FIXED = "star_wars.attack.power_fixed": "Power cannot be added after the roll.";
    REROLL = "star_wars.attack.reroll": "A reroll names the dice that it replaces, and comes before the reroll window closes.";
    OVERKILL = "star_wars.attack.overkill": "Overkill moves only hits beyond the defender's remaining health, to one other enemy unit in its arena.";
    DISCARD = "star_wars.damage.discard": "A unit is discarded as soon as its damage reaches its health, and not before.";

    WINDOW_CLOSED = "star_wars.window.closed": "Battle cards are played in a window. Abilities are used in a window, in their controller's build step, or when their unit would attack.";
    WINDOW_OPEN = "star_wars.window.open": "Play goes on only when a window has been closed by two passes in a row.";
    WINDOW_ORDER = "star_wars.window.order": "In a window the Dark Side plays or passes first, and then the sides alternate.";
    WINDOW_KIND = "star_wars.window.kind": "Rerolls, prevention and disruption each belong to their own window, which admits nothing else.";
    RESOLVE = "star_wars.window.resolve": "A card or ability is resolved by its player, after any disrupt window and before play goes on.";
    TRIGGER_WAITS = "star_wars.trigger.waits": "A trigger waits until its cause has finished, with its rerolls and prevention.";
    TRIGGER_ORDER = "star_wars.trigger.order": "Waiting triggers come before anything else. In 2002 older ones go before new ones, the Dark Side's first. In 2005 the sides alternate, the Dark Side first.";
    ONCE = "star_wars.ability.once": "An ability is used once for one occasion: an attack, a roll, a source of damage, or else a turn.";
    KEYWORD = "star_wars.ability.keyword": "A keyword is used by a unit that has it, as the rulebook defines it.";
    FORCE = "star_wars.ability.force": "A cost is paid in full, and Force never goes below 0.";
    CANT = "star_wars.ability.cant": "A card that says that something can't happen beats one that says it can.";
    EFFECT = "star_wars.effect.invalid": "A declared effect must be possible on the table as it is.";

    TEXT_ABILITY = "star_wars.text.ability": "A card uses only the abilities that its text, or another card's, gives it.";
    TEXT_TIMING = "star_wars.text.timing": "A card or ability is played only when and where its text allows.";
    TEXT_COST = "star_wars.text.cost": "An ability costs what its text says.";
    TEXT_CHOICE = "star_wars.text.choice": "The answers given for a text are among those that it allows.";
    TEXT_EFFECT = "star_wars.text.effect": "A card or ability does what its text says, and nothing else.";

    RESYNC = "star_wars.resync": "A restated table keeps every card and is consistent.";
}

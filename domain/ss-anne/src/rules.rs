//! The rules that an S.S. Anne action can break.

use matchbook_core::rules;

rules! {
    TURN_ORDER = "ss_anne.turn.order": "Turns go round in the order of the seats, from whoever rolled first. A turn has one roll and one move.";
    ROLL = "ss_anne.move.roll": "A pawn moves by a roll of the red die and the white die.";
    DISTANCE = "ss_anne.move.distance": "A pawn moves forward by at least one space and at most the sum of the dice.";
    BOARD = "ss_anne.move.board": "The track runs from Start to the Captain's Cabin, and each space is of one kind.";

    CHALLENGE = "ss_anne.battle.challenge": "A player who has just stopped on another's space battles one of those there, or passes.";
    SAFE_SPACE = "ss_anne.battle.safe_space": "Players do not battle each other on an S.S. Anne space, a Draw 2 space or Start.";
    SEND_OUT = "ss_anne.battle.send_out": "For each round, each fighter puts down a mini card of theirs that has not fainted, the challenger first.";
    SWITCH = "ss_anne.battle.switch": "A Pokémon that is put down stays until the round is won.";
    DICE = "ss_anne.battle.dice": "Each side throws the battle dice that its Pokémon lists, once, and again after a tie.";
    PASS = "ss_anne.battle.pass": "A fighter who holds Trainer cards plays one or passes, the challenger first: before the throws, before their result, and before a defeat.";
    FINISH = "ss_anne.battle.finish": "A battle goes on until one side has no Pokémon standing.";

    SS_ANNE_DRAW = "ss_anne.encounter.draw": "A player who stops on an S.S. Anne space draws one S.S. Anne card.";
    ROLLER = "ss_anne.encounter.roller": "Another player, named by the fighter, throws for wild Pokémon and for Gary's.";
    TELEPORT = "ss_anne.encounter.teleport": "A teleport card is used at once to jump to another player and battle them, or passed up.";
    GARY = "ss_anne.cabin.gary": "A player who reaches the Captain's Cabin hands Gary's card to another player, and fights the Pokémon on it.";

    DRAW = "ss_anne.cards.draw": "Players draw the mini and Trainer cards that they are due, at once, and no others.";
    COMPONENTS = "ss_anne.cards.components": "A card is one of the component set's, says what the set says, and has no more copies than the set.";
    HAND = "ss_anne.trainer.hand": "A Trainer card is played or discarded from the hand, and so is used once.";
    HAND_LIMIT = "ss_anne.trainer.limit": "A player holds at most eight Trainer cards, and discards only those beyond eight.";
    TIMING = "ss_anne.trainer.timing": "A special card is played in its holder's turn, outside a battle. A battle card is played by a fighter, when it is theirs to play or pass.";
    EFFECT = "ss_anne.effect": "A declared effect comes from a card with text of its own, and needs the Pokémon, cards or battle that it acts on.";

    RESYNC = "ss_anne.resync": "A restated table is one that the components allow.";
}

//! What a text compiles to. Programs are never stored, so these types are free to change.
//!
//! "You" is the player whose card it is, the user of a Stadium, or the player that
//! [`Step::As`] names. A Stadium's rules count for each player in turn.

mod nouns;
mod rules;
mod steps;

use std::sync::Arc;

pub use self::nouns::*;
pub use self::rules::*;
pub use self::steps::*;

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Program {
    /// What the text does. An attack, Item or Supporter has exactly one that is [`Cause::Played`].
    pub plays: Vec<Play>,
    /// What holds while the card is in play. An attack's rules hold for that attack alone.
    pub rules: Vec<Quoted<Rule>>,
}

/// A part of a program, with the printed sentence that a violation quotes.
#[derive(Clone, Debug, PartialEq)]
pub struct Quoted<T> {
    pub sentence: Arc<str>,
    pub says: T,
}

/// Steps that run together, and what sets them off.
#[derive(Clone, Debug, PartialEq)]
pub struct Play {
    pub cause: Cause,
    pub gates: Vec<Quoted<Gate>>,
    /// In printed order, except that costs and "before doing damage" come first.
    pub steps: Vec<Quoted<Step>>,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Cause {
    /// The attack is made, or the Trainer is played.
    Played,
    /// The player uses it in their turn. Using it is the "you may", so no [`Step::May`] is added.
    Used,
    /// It happens by itself. A "you may" is a [`Step::May`] around all of its steps.
    Triggered(Moment),
}

/// A condition on a play.
#[derive(Clone, Debug, PartialEq)]
pub enum Gate {
    Only(Test),
    /// Once a turn for each copy, or for each player who uses a Stadium.
    OnceATurn,
    /// "You can't use more than 1 ... each turn".
    OnceATurnByName,
    /// Of several copies of a trigger, one acts each time that it is set off.
    Unstacked,
    OnceAGameByName,
    /// One VSTAR Power in a game.
    VstarPower,
    /// The starting player may make this play in the first turn.
    EvenOnFirstTurn,
    /// The attack may be made from the Bench.
    EvenFromBench,
    /// The Ability works while its card is in this pile, and not while it is in play.
    FromPile(Pile),
}

/// When a triggered play happens. The Pokémon that it happens to becomes [`Pokemon::That`].
#[derive(Clone, Debug, PartialEq)]
pub enum Moment {
    /// It is put on the Bench. With `from_hand`, only by being played from the hand.
    Benched {
        who: Pokemon,
        from_hand: bool,
    },
    /// It has just evolved or levelled up, by a card from the hand.
    Evolved(Pokemon),
    /// An Energy or Tool is attached to it from the hand.
    Attached {
        card: Filter,
        to: Pokemon,
    },
    /// This very card is attached to it from the hand.
    ThisAttached(Pokemon),
    MovedToActive(Pokemon),
    MovedToBench(Pokemon),
    /// Such a Trainer is played from the hand.
    TrainerPlayed(Owner, Filter),
    /// It is about to attack. [`Step::DoNothing`] stops the attack.
    WouldAttack(Pokemon),
    /// An attack is about to damage it. [`Step::Soften`] changes the damage.
    WouldBeDamaged(Pokemon, Attacker),
    /// An attack has damaged it, even if that is a Knock Out.
    Damaged(Pokemon, Attacker),
    /// It is Knocked Out or would be, and is still in play. With an attacker, only by an attack's
    /// damage. [`Step::Survive`] keeps it in play.
    KnockedOut(Pokemon, Option<Attacker>),
    /// Pokémon Checkup, or "between turns".
    Checkup,
    TurnEnds(Owner),
}

/// Whose attacks count.
#[derive(Clone, Debug, PartialEq)]
pub struct Attacker {
    /// Only attacks from the other side than the Pokémon that they hit.
    pub opposing: bool,
    pub filter: Filter,
}

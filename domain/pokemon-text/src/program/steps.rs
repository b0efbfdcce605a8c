//! What a text does.

use super::{Amount, Count, Filter, Owner, Pile, Play, Pokemon, Rule, Test};
use crate::Condition;

#[derive(Clone, Debug, PartialEq)]
pub enum Step {
    /// The steps for yes, then those for no.
    If(Test, Vec<Step>, Vec<Step>),
    May(Vec<Step>),
    /// "Choose 1". Each option is a list of steps.
    OneOf(Vec<Vec<Step>>),
    Repeat(Amount, Vec<Step>),
    /// Runs the steps with each of them as [`Pokemon::That`].
    ForEach(Pokemon, Vec<Step>),
    /// Runs the steps with that player, or each player, as "you".
    As(Owner, Vec<Step>),
    /// A cost. It must be paid in full, or the play cannot be made.
    Pay(Vec<Step>),

    Flip(Amount),
    FlipUntilTails,
    /// Only makes them [`Pokemon::That`].
    Choose(Pokemon),

    Draw(Count),
    /// Looks at cards, or reveals them, without moving them. They become [`Place::Seen`].
    Look {
        cards: Cards,
        shown: bool,
    },
    /// Searches for cards or chooses them. They become [`Place::Found`] for a later step to move.
    Find(Cards),
    /// Reveals the cards that were found.
    Show,
    Move {
        cards: Cards,
        to: Destination,
    },
    Shuffle(Owner, Pile),

    /// The attack does the damage that it has come to. The grammar puts one in every attack that
    /// has a printed number, after the last step that can change it.
    Strike,
    /// Replaces the printed number, as in "does 20 damage for each heads".
    BaseDamage(Amount),
    /// A negative amount is less damage.
    MoreDamage(Amount),
    /// What the attack's damage isn't affected by. It comes before that damage.
    Ignore(Ignored),
    /// Weakness and Resistance apply on the Bench too. It comes before that damage.
    ApplyWeaknessOnBench,
    /// Ends the attack here. It comes before all that it stops.
    DoNothing,
    /// The attack's damage to other Pokémon, or to its user. The amount is worked out for each
    /// of them as [`Pokemon::That`].
    Damage(Pokemon, Amount),
    /// Uses one of these attacks as this attack.
    Borrow(Attacks),
    /// Takes this much off the damage that would be done, or all of it.
    Soften(Option<Amount>),
    /// The Pokémon is not Knocked Out, and has this much HP left.
    Survive(u16),

    /// On each of them, as [`Pokemon::That`].
    Counters(Pokemon, Count),
    /// "In any way you like".
    SpreadCounters(Pokemon, Amount),
    /// With [`Pokemon::All`] at either end, they are moved in any way that the player likes.
    MoveCounters {
        from: Pokemon,
        to: Pokemon,
        count: Count,
    },
    /// So much damage from each of them, or all of it. A counter is 10 damage.
    Heal(Pokemon, Option<Amount>),
    /// `poison` is the number of counters that Poison puts between turns, when not 1.
    Afflict {
        on: Pokemon,
        conditions: Vec<Condition>,
        poison: Option<u8>,
    },
    /// From these Special Conditions. All five mean any.
    Recover(Pokemon, Vec<Condition>),

    /// Makes this Benched Pokémon its owner's Active one. It becomes [`Pokemon::That`], and the
    /// one that it replaces becomes [`Pokemon::SwitchedOut`].
    Switch(Pokemon),
    Devolve(Pokemon, Pile),
    /// Takes them out of play. `attached` is where their Energy and Tools go.
    Return {
        pokemon: Pokemon,
        to: Destination,
        attached: Pile,
    },
    /// Swaps the Pokémon's top card for one of these, and puts the old card on that pile.
    Exchange {
        pokemon: Pokemon,
        with: Cards,
        old: Pile,
    },
    KnockOut(Pokemon),
    /// "You" take this many more Prizes, or fewer, with or without a Knock Out.
    Prizes(i8),
    EndTurn,
    Lasting(Lasting),
}

/// Some cards, and where they are.
#[derive(Clone, Debug, PartialEq)]
pub struct Cards {
    pub from: Place,
    /// Each is taken apart, as in "an Item card and a Supporter card". Energy that is attached
    /// counts in units, unless `whole_cards` is set.
    pub wanted: Vec<(Count, Filter)>,
    pub whole_cards: bool,
    pub different_types: bool,
    /// They are taken at random, or without looking.
    pub random: bool,
    /// Those that the last step moved cannot be taken.
    pub except_moved: bool,
}

impl Cards {
    pub fn new(from: Place, count: Count, filter: Filter) -> Self {
        let wanted = vec![(count, filter)];
        Self {
            from,
            wanted,
            whole_cards: false,
            different_types: false,
            random: false,
            except_moved: false,
        }
    }

    pub fn all(from: Place) -> Self {
        Self::new(from, Count::All, Filter::Any)
    }
}

#[derive(Clone, Debug, PartialEq)]
pub enum Place {
    /// Taking from the deck is a search, which may fail unless any card will do.
    Pile(Owner, Pile),
    DeckTop(Owner),
    DeckBottom(Owner),
    /// With [`Pokemon::All`], the count is over all of them together.
    Attached(Pokemon),
    Stadium,
    /// The Trainer or Energy that has the text, or a Pokémon whose Ability works from a pile.
    ThisCard,
    /// What [`Step::Find`] found and no step has moved yet.
    Found,
    /// What [`Step::Look`] saw and no step has moved yet. All of it is "the other cards".
    Seen,
    /// What the last step moved, wherever it is now.
    Moved,
}

/// Cards always stay on their owner's side.
#[derive(Clone, Debug, PartialEq)]
pub enum Destination {
    /// A move into the deck does not shuffle it.
    Pile(Pile),
    DeckTop,
    DeckBottom,
    Bench,
    /// With [`Pokemon::All`], in any way that the player likes, but never back where they were.
    Attach(Pokemon),
    /// The card evolves one of these. Its filter says from what.
    Evolve(Pokemon),
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Ignored {
    pub weakness: bool,
    pub resistance: bool,
    /// The effects on the Pokémon that is hit.
    pub effects: bool,
}

/// Attacks that are printed elsewhere.
#[derive(Clone, Debug, PartialEq)]
pub enum Attacks {
    Of(Pokemon),
    /// Those of such cards in a pile.
    In(Owner, Pile, Filter),
    /// Those of such cards that the last step moved.
    Moved(Filter),
    /// Those of the Pokémon's own lower stages.
    Beneath,
}

/// Rules and triggers that an attack or another play leaves behind.
#[derive(Clone, Debug, PartialEq)]
pub struct Lasting {
    pub during: Duration,
    /// The Pokémon that it is put on, which its rules and triggers call [`Pokemon::This`]. It ends
    /// when that one leaves the Active Spot or evolves. Without one, it is on the player.
    pub on: Option<Pokemon>,
    pub rules: Vec<Rule>,
    pub triggers: Vec<Play>,
    /// The player names one of the Pokémon's attacks, which [`super::AttackName::Chosen`] means.
    pub names_an_attack: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Duration {
    ThisTurn,
    OpponentsNextTurn,
    YourNextTurn,
    UntilEndOfOpponentsNextTurn,
    UntilEndOfYourNextTurn,
    /// Until the Pokémon leaves the Active Spot, or for the rest of the game.
    Indefinitely,
}

//! The phrases that all verbs share: players, Pokémon, cards, amounts and conditions.

use smol_str::SmolStr;

use crate::{Condition, Tag, Type};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Owner {
    You,
    Opponent,
    Both,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Pile {
    Deck,
    Hand,
    Prizes,
    Discard,
    LostZone,
}

/// Some Pokémon in play.
#[derive(Clone, Debug, PartialEq)]
pub enum Pokemon {
    /// The one that has the text, or that the card is attached to.
    This,
    /// Those that were last chosen or acted on: "it", "that Pokémon", "each of them". A step on
    /// [`Pokemon::This`] changes it too. In a rule it is the Pokémon that the rule is tested on.
    That,
    /// The Pokémon whose attack set the text off.
    Attacking,
    /// The Pokémon that the last switch moved to the Bench.
    SwitchedOut,
    /// All that fit. An Active Pokémon is all that are [`Filter::Active`].
    All(Owner, Box<Filter>),
    /// "You" choose among those that fit. Only steps can choose.
    Chosen(Box<Count>, Owner, Box<Filter>),
}

impl Pokemon {
    pub fn all(owner: Owner, filter: Filter) -> Self {
        Self::All(owner, Box::new(filter))
    }

    pub fn active(owner: Owner) -> Self {
        Self::all(owner, Filter::Active)
    }

    pub fn chosen(count: Count, owner: Owner, filter: Filter) -> Self {
        Self::Chosen(Box::new(count), owner, Box::new(filter))
    }
}

/// A test of a card, or of a Pokémon in play. What needs a Pokémon in play fails for a card.
#[derive(Clone, Debug, PartialEq)]
pub enum Filter {
    Any,
    And(Vec<Filter>),
    Or(Vec<Filter>),
    Not(Box<Filter>),
    Kind(CardKind),
    Stage(Stage),
    /// A Pokémon of this type, or an Energy that provides it.
    Type(Type),
    Tag(Tag),
    RuleBox,
    /// Names are compared without case, accents or punctuation.
    Named(SmolStr),
    /// "That has ... in its name", and an owner's Pokémon such as "N's".
    NameHas(SmolStr),
    /// Any Ability, Poké-Power or Poké-Body, or the one with this name.
    HasAbility(Option<SmolStr>),
    HasAbilityKind(AbilityKind),
    HasAttack(SmolStr),
    /// A card that evolves from one of these, or with `skipping`, from what they evolve into.
    EvolvesFrom {
        pokemon: Pokemon,
        skipping: bool,
    },
    /// A card whose "evolves from" line names such a card.
    EvolvesFromCard(Box<Filter>),
    SameType(Pokemon),
    SameName(Pokemon),
    Weakness(Type),
    Resistance(Type),
    Stat(Stat, Comparison, Box<Amount>),
    Active,
    Benched,
    /// One of these. "Other" and "another" are its negation.
    Among(Pokemon),
    /// It has a lower stage beneath it.
    Evolved,
    /// Such a card is anywhere under it.
    Beneath(Box<Filter>),
    /// This Special Condition, or any.
    Affected(Option<Condition>),
    /// This happened to the very Pokémon.
    Did(Box<Deed>, When),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum CardKind {
    Pokemon,
    /// Any Trainer. In Diamond & Pearl, one that is no Supporter or Stadium.
    Trainer,
    Item,
    Supporter,
    Stadium,
    Tool,
    Fossil,
    Energy,
    BasicEnergy,
    SpecialEnergy,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Stage {
    Basic,
    One,
    Two,
    /// Any card that evolves from another.
    Evolution,
    LevelUp,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum AbilityKind {
    Power,
    Body,
}

/// A number that a Pokémon has.
#[derive(Clone, Debug, PartialEq)]
pub enum Stat {
    Hp,
    RemainingHp,
    Counters,
    RetreatCost,
    Conditions,
    /// The units of Energy that such attached cards provide.
    Energy(Box<Filter>),
    /// The number of such attached cards.
    Attached(Box<Filter>),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Comparison {
    Less,
    AtMost,
    Exactly,
    AtLeast,
    More,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Amount {
    Number(i32),
    /// In the last flips.
    Heads,
    Tails,
    /// How many they are.
    Pokemon(Pokemon),
    /// The sum over them.
    Stat(Stat, Pokemon),
    /// The Prizes that remain are the cards in [`Pile::Prizes`].
    Cards(Owner, Pile, Filter),
    PrizesTaken(Owner),
    /// Such cards among those that the last step moved: "discarded in this way".
    Moved(Filter),
    /// Such cards among those that were looked at or revealed: "you find there".
    Seen(Filter),
    /// What the last step did, in cards, counters or Pokémon: "that many".
    Done,
    /// The damage that the attack did, to the Defending Pokémon or to the triggering one.
    DamageDone,
    /// The number of Energy in this attack's cost.
    AttackCost,
    /// How often this happened to such Pokémon or cards of that player.
    Times(Owner, Filter, Deed, When),
    Sum(Vec<Amount>),
    Product(Vec<Amount>),
    /// The smaller of the two.
    Least(Box<Amount>, Box<Amount>),
    /// Damage as a number of damage counters.
    InCounters(Box<Amount>),
}

/// Something that a text can remember.
#[derive(Clone, Debug, PartialEq)]
pub enum Deed {
    /// Played from the hand. A Pokémon counts when it is benched or evolved from the hand.
    Played,
    CameIntoPlay,
    /// It evolved from such a card.
    Evolved(Filter),
    /// Such a card was attached to it from the hand.
    Attached(Filter),
    /// It used this attack, or any.
    Attacked(Option<SmolStr>),
    DamagedByAttack,
    Healed,
    MovedToActive,
    KnockedOut,
    KnockedOutByAttack,
    /// Counts each Prize card.
    TookPrize,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum When {
    ThisTurn,
    OpponentsLastTurn,
    YourLastTurn,
}

/// How many are taken. Where there are too few, all are taken, unless they are a cost.
#[derive(Clone, Debug, PartialEq)]
pub enum Count {
    Exactly(Amount),
    UpTo(Amount),
    AnyNumber,
    All,
}

impl Count {
    pub const ONE: Self = Self::Exactly(Amount::Number(1));
}

/// A condition. "If heads" compares [`Amount::Heads`] with 1, and so fails if no coin was flipped.
#[derive(Clone, Debug, PartialEq)]
pub enum Test {
    And(Vec<Test>),
    Or(Vec<Test>),
    Not(Box<Test>),
    Compare(Amount, Comparison, Amount),
    /// At least one of them fits. Those that do become [`Pokemon::That`] for a step.
    Any(Pokemon, Filter),
    /// There is one, and all of them fit.
    Every(Pokemon, Filter),
    /// "If you do": the last step did something. [`Step::Shuffle`] and [`Step::Show`] don't count.
    Did,
    /// The last flips' coin with this index, from 0, was heads.
    CoinIsHeads(u8),
    /// Such a Stadium of that player is in play.
    Stadium(Owner, Filter),
    YourTurn,
    YourFirstTurn,
    YouWentFirst,
    /// This attack's damage is a Knock Out for one of the opponent's Pokémon.
    KnocksOut,
}

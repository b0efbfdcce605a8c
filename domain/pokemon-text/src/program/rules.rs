//! What a text makes true for as long as it holds.

use smol_str::SmolStr;

use super::{
    AbilityKind, Amount, Attacker, Attacks, Comparison, Filter, Ignored, Owner, Pile, Pokemon, Test,
};
use crate::{Condition, Type};

#[derive(Clone, Debug, PartialEq)]
pub struct Rule {
    /// The Pokémon that it changes. A change to a player ignores this.
    pub on: Pokemon,
    /// It holds only while this is true, with the changed Pokémon as [`Pokemon::That`].
    pub when: Option<Test>,
    pub change: Change,
    /// Several copies count as one.
    pub unstacked: bool,
}

impl Rule {
    pub fn new(on: Pokemon, change: Change) -> Self {
        Self { on, when: None, change, unstacked: false }
    }
}

/// Negative amounts are less.
#[derive(Clone, Debug, PartialEq)]
pub enum Change {
    Hp(Amount),
    RetreatCost(Amount),
    NoRetreatCost,
    AttackCost(AttackName, CostChange),
    /// Before Weakness and Resistance, to those of the opponent's Pokémon that fit `to`.
    DamageDealt {
        attack: AttackName,
        amount: Amount,
        to: Filter,
    },
    BaseDamage(AttackName, u16),
    /// Its attacks' damage isn't affected by these.
    Ignores(Ignored),
    /// After Weakness and Resistance, unless it is `before` them.
    DamageTaken {
        amount: Amount,
        from: Attacker,
        before: bool,
    },
    /// With a `size`, only damage of such a size.
    PreventDamage {
        from: Attacker,
        size: Option<(Comparison, u16)>,
    },
    /// All that attacks do to it besides damage.
    PreventEffects(Attacker),
    /// No damage counters are put on it by such attacks, nor with `abilities` by the other
    /// player's Abilities.
    PreventCounters {
        from: Attacker,
        abilities: bool,
    },
    /// All that such Trainers of the other player, or their Abilities if there is no filter, do.
    PreventPlays(Option<Filter>),
    NoWeakness,
    NoResistance,
    /// Its Weakness is to this type, and keeps its value.
    Weakness(Type),
    Types(Vec<Type>),
    /// Those of this kind, or all. `except` names the one that stays.
    NoAbilities {
        kind: Option<AbilityKind>,
        except: Option<SmolStr>,
    },
    /// The texts of such attached cards have no effect. Energy then provides one Colorless.
    Silences(Filter),
    /// What this very Energy card provides. A later rule that holds replaces an earlier one.
    Provides(Provides),
    /// What each such attached Energy card provides instead.
    EnergyProvides(Filter, Provides),
    CannotAttack(AttackName),
    /// It can use no other attack.
    OnlyAttack(AttackName),
    CannotRetreat,
    CannotBeHealed,
    /// Such cards cannot be attached to it, or evolve it, from the hand.
    CannotReceive(Filter),
    /// It cannot get these Special Conditions, and recovers from them.
    Immune(Vec<Condition>),
    /// More counters for Poison between turns.
    Poison(u8),
    /// It may evolve in the turn that it came into play, and with `first_turn` in that one too.
    EvolvesEarly {
        first_turn: bool,
    },
    /// Such cards may evolve it, whatever they evolve from.
    EvolvesInto(Filter),
    AttacksTwice,
    AttacksOnFirstTurn,
    /// It can also use these attacks.
    Lends(Attacks),
    /// It holds this many Tools.
    Tools(u8),
    /// The Prizes that it gives change by so many, or to none. With an attacker, only when that
    /// one's damage Knocks it Out.
    Prizes {
        change: Option<i8>,
        by: Option<Attacker>,
        once_a_game: bool,
    },
    /// When it is Knocked Out, its Pokémon cards go to this pile.
    KnockedOutTo(Pile),
    /// The card may be placed at set-up, though it is no Basic Pokémon.
    Starts,
    /// The card may be attached only to such a Pokémon.
    AttachesOnlyTo(Filter),
    /// The card's facts already carry this: a Fossil is played as a Basic Pokémon, a Trainer is
    /// attached, a LV.X levels up, or a card lends what is printed on it.
    AsPrinted(Framework),

    /// The player cannot play such cards from the hand.
    CannotPlay(Owner, Filter),
    /// The smallest size that holds counts. A Bench that is too large is discarded down to it.
    BenchSize(Owner, u8),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Framework {
    /// With the HP, where the text gives it.
    PlaysAsPokemon(Option<u16>),
    Attaches,
    LevelsUp,
    LendsItsText,
}

#[derive(Clone, Debug, PartialEq)]
pub enum AttackName {
    Any,
    Named(SmolStr),
    /// The one that was named when the effect began.
    Chosen,
}

#[derive(Clone, Debug, PartialEq)]
pub enum CostChange {
    Colorless(Amount),
    /// So many fewer, of any type.
    AnyLess(u8),
    NoColorless,
    /// It may be used for this cost instead.
    Instead(Vec<Type>),
}

/// `units` of Energy, each of which is any one of `types`. No types means every type.
#[derive(Clone, Debug, PartialEq)]
pub struct Provides {
    pub units: u8,
    pub types: Vec<Type>,
}

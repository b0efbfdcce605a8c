//! What a text compiles to. It is all that the grammar and the interpreter share.

use crate::Arena;
use crate::effect::{Lasts, Modifier};
use crate::facts::{Allegiance, Keyword, Kind};
use crate::pending::PlayKind;

#[derive(Clone, Debug, PartialEq)]
pub enum Ability {
    Keyword(Keyword),
    TreatedAs(String),
    HoldsNoArena,
    /// The subtypes that it can pilot.
    Pilot(Vec<String>),
    Standing(Standing),
    /// Also the text of a Battle card or a Mission.
    Activated(Activated),
    Triggered(Triggered),
}

/// Text that is always on.
#[derive(Clone, Debug, PartialEq)]
pub struct Standing {
    pub who: Who,
    pub boons: Vec<Boon>,
    pub per: Option<Count>,
    pub conditions: Vec<Condition>,
}

/// Something that a unit gets, for better or worse.
#[derive(Clone, Debug, PartialEq)]
pub enum Boon {
    Modifier(Modifier),
    Ability(Box<Ability>),
    /// This much of any damage to it is prevented.
    Protection(u8),
    ExtraPilot,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Activated {
    pub is_reserves: bool,
    pub costs: Vec<Cost>,
    pub instructions: Vec<Instruction>,
    pub limits: Vec<Limit>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Cost {
    Pay(Resource, u8),
    PayX(Resource),
    Tap,
    Discard(Arena),
    DamageCounters(u8),
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Resource {
    Force,
    BuildPoints,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Limit {
    OwnBuildStep,
    WouldAttack,
    NoAttack,
    OncePerTurn,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Triggered {
    pub occasion: Occasion,
    pub conditions: Vec<Condition>,
    pub instructions: Vec<Instruction>,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Occasion {
    Upkeep,
    Bounty,
    BuildRoll,
    OwnBuildStep,
    /// One arena's battle step, or else the battle phase.
    BattleStarts(Option<Arena>),
    BattleEnds(Option<Arena>),
    Attacks(Option<Units>),
    Discarded(Arena),
    /// Its controller deploys such a unit.
    Deployed(Who),
    TurnEnds,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Instruction {
    Choose(Units),
    ChoosePlayer,
    ChooseArena,
    Give {
        who: Who,
        modifiers: Vec<Modifier>,
        per: Option<Count>,
        lasts: Lasts,
    },
    Prevent(Who, Amount),
    Damage(Who, u8),
    DiceOfDamage(Who, u8),
    /// The unit damages itself as the attack ends.
    Overload(Who, u8),
    PutCounters(Who, u8),
    RemoveCounters(Who, Amount),
    Handle(Handling, Who),
    Gain {
        player: Player,
        resource: Resource,
        amount: i16,
        per: Option<Count>,
    },
    Pay(Player, Resource, u8),
    Draw(Player, u8),
    DiscardFromHand(Player, u8),
    DiscardFromDeck(Player, u8),
    /// Cards of the player's own discard pile leave the game.
    RemoveFromGame(u8),
    /// A card goes from the deck to the hand, and is shown.
    Search(Wanted),
    Shuffle,
    Disrupt(Vec<PlayKind>),
    ForbidBattleCards(Player),
    If {
        conditions: Vec<Condition>,
        then: Vec<Instruction>,
        otherwise: Vec<Instruction>,
    },
    /// The player may do all of `offer`.
    May {
        player: Player,
        offer: Vec<Instruction>,
        then: Vec<Instruction>,
        otherwise: Vec<Instruction>,
    },
    /// One of those that can be done in full.
    Either(Vec<Instruction>),
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Handling {
    Tap,
    Untap,
    Retreat,
    Discard,
    ReturnToHand,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Amount {
    Exactly(u8),
    UpTo(u8),
    All,
    X,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Count {
    X,
    DamageOn(Who),
    Units(Units),
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Player {
    You,
    Opponent,
    Chosen,
    Side(Allegiance),
    /// Whoever played what is being disrupted.
    Disrupted,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Who {
    /// The card that has the ability.
    This,
    /// The unit that was chosen, or that a standing text is being applied to. Otherwise `This`.
    It,
    Chosen,
    Attacker,
    /// The unit that the card pilots or equips.
    Host(Units),
    One(Units),
    Each(Units),
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Units {
    pub whose: Option<Player>,
    pub is_other: bool,
    /// A unit has all the traits of one of these. With none, any unit fits.
    pub sorts: Vec<Vec<Trait>>,
    pub place: Option<Place>,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Trait {
    Type(Arena),
    Subtype(&'static str),
    Side(Option<Allegiance>),
    Named(String),
    /// It has the name of the card with the ability.
    Namesake,
    Unique,
    Tapped,
    Damaged,
    Attacking,
    Piloted,
    Not(Box<Trait>),
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Place {
    Arena(Arena),
    ChosenArena,
    AnyArena,
    /// Any arena, or the build zone.
    Anywhere,
}

/// The card that a search is for.
#[derive(Clone, Debug, PartialEq)]
pub struct Wanted {
    pub kind: Option<Kind>,
    pub traits: Vec<Trait>,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Condition {
    Is(Who, Units),
    Attacks(Who, Who),
    Any(Units),
    No(Units),
}

impl Ability {
    /// Those of an activated or triggered ability, with the nested ones, in the printed order.
    pub fn every_instruction(&self) -> Vec<&Instruction> {
        match self {
            Self::Activated(Activated { instructions, .. })
            | Self::Triggered(Triggered { instructions, .. }) => flatten(instructions),
            _ => Vec::new(),
        }
    }
}

pub fn flatten(instructions: &[Instruction]) -> Vec<&Instruction> {
    let mut all = Vec::new();
    for it in instructions {
        all.push(it);
        let nested = match it {
            Instruction::If { then, otherwise, .. } => vec![then, otherwise],
            Instruction::May { offer, then, otherwise, .. } => vec![offer, then, otherwise],
            Instruction::Either(options) => vec![options],
            _ => Vec::new(),
        };
        all.extend(nested.into_iter().flat_map(|it| flatten(it)));
    }
    all
}

impl Instruction {
    pub fn who(&self) -> Option<&Who> {
        match self {
            Self::Give { who, .. }
            | Self::Prevent(who, _)
            | Self::Damage(who, _)
            | Self::DiceOfDamage(who, _)
            | Self::Overload(who, _)
            | Self::PutCounters(who, _)
            | Self::RemoveCounters(who, _)
            | Self::Handle(_, who) => Some(who),
            _ => None,
        }
    }

    pub fn player(&self) -> Option<Player> {
        match *self {
            Self::Gain { player, .. }
            | Self::May { player, .. }
            | Self::Pay(player, ..)
            | Self::Draw(player, _)
            | Self::DiscardFromHand(player, _)
            | Self::DiscardFromDeck(player, _)
            | Self::ForbidBattleCards(player) => Some(player),
            _ => None,
        }
    }

    pub fn needs_an_attack(&self) -> bool {
        matches!(self, Self::Give { lasts: Lasts::Attack, .. } | Self::Overload(..))
            || self.who() == Some(&Who::Attacker)
    }
}

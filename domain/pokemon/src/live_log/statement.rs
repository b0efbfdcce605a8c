//! What the lines of a battle log say, whatever their language.

use matchbook_core::{Coin, Seat, name_key};
use serde::Deserialize;
use smol_str::SmolStr;

use super::routes::Origin;
use crate::{Condition, Zone};

#[derive(Clone, Debug, PartialEq)]
pub(super) struct LogLine {
    pub line: u32,
    /// The line is an effect of the main line above it.
    pub sub: bool,
    pub said: Statement,
}

/// `who` acts, and `owner` has the Pokémon or cards. No line gives the fields that are skipped:
/// [`super::script`] fills them in from the lines around.
#[derive(Clone, Debug, PartialEq, Deserialize)]
#[serde(tag = "type", rename_all = "snake_case")]
#[rustfmt::skip]
pub(super) enum Statement {
    Setup,
    Call { who: Seat, coin: Coin },
    Toss { who: Seat },
    Order { who: Seat, first: bool },
    OpeningHand { who: Seat },
    /// The hand that the line above drew or showed.
    Hand { #[serde(skip, default = "Lot::hand")] cards: Lot },
    /// `count` is the player's total so far.
    Mulligans { who: Seat, count: u16 },
    Bonus { who: Seat, count: u16 },
    Turn { who: Option<Seat>, number: Option<u16> },
    Checkup,
    Draw { who: Seat, cards: Lot },
    DrawToBench { who: Seat, cards: Lot },
    /// A Pokémon is found, and becomes the Active Pokémon.
    DrawToActive { who: Seat, card: Name },
    /// A Stadium is found, and put into play.
    DrawToStadium { who: Seat, card: Name },
    /// A card is found and played, and the line does not say where.
    DrawAndPlay { who: Seat, card: Name },
    /// The cards are shown, and stay where they are.
    Reveal { who: Seat, cards: Lot },
    Play { who: Seat, card: Name, #[serde(skip)] role: Role },
    Place { who: Seat, card: Name, spot: Spot, #[serde(skip)] from: Vec<Origin> },
    Stadium { who: Seat, card: Name },
    Attach { who: Seat, card: Name, pokemon: Name, spot: Spot, #[serde(skip)] from: Vec<Origin> },
    Evolve { who: Seat, card: Name, pokemon: Name, spot: Spot, #[serde(skip)] from_deck: bool },
    Devolve { owner: Seat, pokemon: Name, spot: Spot, #[serde(skip)] to: Option<Zone> },
    /// The line names no spot. `onto` may be the other half of a Stadium of two cards.
    AttachAnywhere { who: Seat, card: Name, onto: Name },
    /// The line names no spot.
    EvolveAnywhere { who: Seat, card: Name, pokemon: Name },
    /// The line names no spot.
    DevolveAnywhere { owner: Seat, pokemon: Name },
    Retreat { who: Seat, #[serde(skip)] paid: Vec<Name>, #[serde(skip)] to: Option<Name> },
    Switch { owner: Seat, pokemon: Name },
    /// Two cards change places, and the line does not say that either becomes Active.
    Swap { owner: Seat, pokemon: Name, other_owner: Seat, other: Name },
    NowActive { owner: Seat, pokemon: Name },
    /// An Ability, or an attack without damage.
    Use { owner: Seat, pokemon: Name, name: String },
    Hit { owner: Seat, pokemon: Name, name: String, other: Name, damage: u16 },
    /// `doubted` when a later client may have named the wrong owner.
    Counters { who: Seat, owner: Seat, pokemon: Name, count: u16, #[serde(skip)] doubted: bool },
    MoveCounters {
        owner: Seat, pokemon: Name, count: u16, other_owner: Seat, other: Name,
        #[serde(skip)] doubted: bool,
    },
    Damage { owner: Seat, pokemon: Name, damage: u16 },
    Heal { owner: Seat, pokemon: Name, damage: u16 },
    Afflict { owner: Seat, condition: Condition },
    Recover { owner: Seat, condition: Option<Condition> },
    ConditionDamage { owner: Seat, count: u16, condition: Option<Condition> },
    Flip { who: Seat, coin: Coin },
    Flips { who: Seat, count: u8, heads: u8 },
    Discard { who: Seat, cards: Lot },
    /// `loose` when some of the cards may have been on other Pokémon.
    DiscardFrom { owner: Seat, pokemon: Name, cards: Lot, #[serde(skip)] loose: bool },
    /// Cards are put on or under the deck, or shuffled into `to`, which is the deck if `None`.
    Return { who: Seat, cards: Lot, to: Option<Zone> },
    Move {
        who: Seat, owner: Seat, cards: Lot, to: Zone,
        /// Where they may have been, the likeliest first.
        #[serde(skip)] from: Vec<Origin>,
        /// What was discarded from them, if they are Pokémon in play.
        #[serde(skip)] shed: Vec<Name>,
    },
    /// Cards are put into play, perhaps in the place of a Pokémon that the next line moves away.
    MoveIntoPlay { who: Seat, owner: Seat, cards: Lot, spot: Spot },
    /// Cards are moved, and the line does not say where.
    MoveAnywhere { who: Seat, owner: Seat, cards: Lot },
    /// `zone` is `None` for a few cards that were looked at.
    Shuffle { who: Seat, zone: Option<Zone> },
    /// `silent` when no line calls it a Knock Out.
    KnockOut { owner: Seat, pokemon: Name, #[serde(skip)] shed: Vec<Name>, #[serde(skip)] silent: bool },
    Prizes { who: Seat, count: u8, #[serde(skip)] names: Vec<Name> },
    PrizeCard { cards: Lot },
    /// Card text that acts by itself.
    Activate { card: Name },
    /// The client had no words for the cause of the effects that follow.
    Unnamed,
    /// An option of card text, such as the attack that another attack copies.
    Choose { text: String },
    EndTurn { who: Seat },
    /// The client acted for a player who did not.
    TimeOut { who: Seat },
    SuddenDeath,
    /// `ending` is `None` when its words are unknown.
    End { who: Seat, ending: Option<Ending> },
    /// It explains another line, and changes nothing on the table.
    Detail,
}

/// The three things that "played" can mean.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) enum Role {
    /// It is played from the hand.
    #[default]
    Trainer,
    /// It is in play, and is used.
    Stadium,
    /// Its Ability is used.
    Pokemon,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(super) enum Spot {
    Active,
    Bench,
    /// The line does not say.
    Anywhere,
}

impl Spot {
    pub fn holds(self, is_active: bool) -> bool {
        self == Self::Anywhere || is_active == (self == Self::Active)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(super) enum Ending {
    Prizes,
    NoPokemon,
    DeckOut,
    Concession,
    Inactivity,
    Time,
    /// An attack or Ability says that its player wins or loses.
    CardEffect,
}

/// Some cards, with their names if the log shows them.
#[derive(Clone, Debug, PartialEq, Deserialize)]
pub(super) struct Lot {
    pub count: u16,
    #[serde(default)]
    pub names: Vec<Name>,
}

impl Lot {
    pub fn of(name: &Name) -> Self {
        Self { count: 1, names: vec![name.clone()] }
    }

    fn hand() -> Self {
        Self { count: 7, names: Vec::new() }
    }
}

/// A card as the log writes it: `Dreepy`, or `(sv6_128) Dreepy`.
#[derive(Clone, Debug, PartialEq, Deserialize)]
#[serde(from = "String")]
pub(super) struct Name {
    pub text: String,
    pub key: SmolStr,
    /// The printing's id in the card data.
    pub id: Option<String>,
}

impl From<String> for Name {
    fn from(written: String) -> Self {
        let tagged = written.strip_prefix('(').and_then(|rest| rest.split_once(") "));
        let text = tagged.map_or(written.as_str(), |(_, name)| name);
        let id = tagged.and_then(|(id, _)| {
            // A third part is a foil pattern.
            let mut parts = id.split('_');
            let set = parts.next()?.replace('-', "pt").replace("bsp", "p");
            Some(format!("{set}-{}", parts.next()?))
        });
        Self { text: text.to_owned(), key: name_key(text), id }
    }
}

impl Statement {
    /// Whether it plays or uses something, whose effects the next lines may give.
    pub fn is_cause(&self) -> bool {
        matches!(
            self,
            Self::Play { .. }
                | Self::Stadium { .. }
                | Self::Use { .. }
                | Self::Hit { .. }
                | Self::Activate { .. }
        )
    }

    /// The cards that it plays, uses, puts into play or moves.
    pub fn cards(&self) -> &[Name] {
        match self {
            Self::Play { card, .. }
            | Self::Place { card, .. }
            | Self::Stadium { card, .. }
            | Self::Attach { card, .. }
            | Self::AttachAnywhere { card, .. }
            | Self::EvolveAnywhere { card, .. }
            | Self::DrawToActive { card, .. }
            | Self::DrawToStadium { card, .. }
            | Self::DrawAndPlay { card, .. }
            | Self::Use { pokemon: card, .. }
            | Self::Hit { pokemon: card, .. }
            | Self::Evolve { card, .. } => std::slice::from_ref(card),
            Self::Hand { cards }
            | Self::Draw { cards, .. }
            | Self::DrawToBench { cards, .. }
            | Self::Discard { cards, .. }
            | Self::Return { cards, .. }
            | Self::MoveIntoPlay { cards, .. }
            | Self::MoveAnywhere { cards, .. }
            | Self::Move { cards, .. } => &cards.names,
            _ => &[],
        }
    }

    /// Every card's name in a line as it was read.
    pub fn names_mut(&mut self) -> Vec<&mut Name> {
        match self {
            Self::Play { card, .. }
            | Self::Place { card, .. }
            | Self::Stadium { card, .. }
            | Self::Activate { card }
            | Self::DrawToActive { card, .. }
            | Self::DrawToStadium { card, .. }
            | Self::DrawAndPlay { card, .. }
            | Self::DevolveAnywhere { pokemon: card, .. }
            | Self::Devolve { pokemon: card, .. }
            | Self::Switch { pokemon: card, .. }
            | Self::NowActive { pokemon: card, .. }
            | Self::Use { pokemon: card, .. }
            | Self::Counters { pokemon: card, .. }
            | Self::Damage { pokemon: card, .. }
            | Self::Heal { pokemon: card, .. }
            | Self::KnockOut { pokemon: card, .. } => vec![card],
            Self::Attach { card: other, pokemon, .. }
            | Self::Evolve { card: other, pokemon, .. }
            | Self::AttachAnywhere { card: other, onto: pokemon, .. }
            | Self::EvolveAnywhere { card: other, pokemon, .. }
            | Self::Swap { pokemon, other, .. }
            | Self::Hit { pokemon, other, .. }
            | Self::MoveCounters { pokemon, other, .. } => vec![pokemon, other],
            Self::DiscardFrom { pokemon, cards, .. } => {
                cards.names.iter_mut().chain([pokemon]).collect()
            }
            Self::PrizeCard { cards } => cards.names.iter_mut().collect(),
            other => other.lot().into_iter().flat_map(|lot| &mut lot.names).collect(),
        }
    }

    /// The cards that a list on the next line would name.
    pub fn lot(&mut self) -> Option<&mut Lot> {
        match self {
            Self::Hand { cards }
            | Self::Draw { cards, .. }
            | Self::DrawToBench { cards, .. }
            | Self::Discard { cards, .. }
            | Self::DiscardFrom { cards, .. }
            | Self::Return { cards, .. }
            | Self::Reveal { cards, .. }
            | Self::MoveIntoPlay { cards, .. }
            | Self::MoveAnywhere { cards, .. }
            | Self::Move { cards, .. } => Some(cards),
            _ => None,
        }
    }
}

/// Each main entry with its effects.
pub(super) fn blocks(entries: &[LogLine]) -> impl Iterator<Item = &[LogLine]> {
    entries.chunk_by(|_, next| next.sub)
}

use std::ops::Not;

use matchbook_core::{CardRef, Coin, DeserializeTagged, Mentions, Seat};
use serde::{Deserialize, Serialize};
use strum::{AsRefStr, VariantNames};
use utoipa::ToSchema;

use super::{Condition, Effect, PokemonRef, Step, Target, TrainerKind};

/// What happened at a Pokémon table. `seat` is the player who did it. `effects` declares the text
/// of the card that was played or used: modifiers that lift a limit count for the action itself,
/// and the rest follow it.
#[derive(
    Clone,
    Debug,
    PartialEq,
    Serialize,
    DeserializeTagged,
    ToSchema,
    Mentions,
    AsRefStr,
    VariantNames,
)]
#[serde(tag = "type", rename_all = "snake_case", deny_unknown_fields)]
#[schema(as = PokemonAction)]
#[strum(serialize_all = "snake_case")]
pub enum Action {
    /// Shuffles the deck at set-up. The opponent's `cut` is then owed.
    Shuffle { seat: Seat },
    /// Cuts the opponent's deck.
    Cut {
        seat: Seat,
        /// 1 declines the cut. More than 3 counts as a shuffle, and in `pokemon-standard` more than 2.
        piles: u8,
        /// The deck was shuffled instead of cut.
        #[serde(default, skip_serializing_if = "Not::not")]
        shuffled: bool,
    },
    /// Cuts one's own deck, after the opponent shuffled it or made too many piles.
    Recut { seat: Seat, piles: u8 },
    /// Draws the opening seven. It stands for the shuffle too, if that was not entered.
    DrawHand {
        seat: Seat,
        /// The piles into which the opponent cut the deck first. 1 declines the cut.
        #[serde(skip_serializing_if = "Option::is_none")]
        cut: Option<u8>,
        /// Those of the cards that the sender knows. They stay secret.
        #[serde(default, skip_serializing_if = "Vec::is_empty")]
        cards: Vec<CardRef>,
    },
    /// Shows a hand that has no Basic Pokémon, and returns it to the deck.
    Mulligan {
        seat: Seat,
        /// The cards shown.
        #[serde(default, skip_serializing_if = "Vec::is_empty")]
        cards: Vec<CardRef>,
    },
    /// Places the Active Pokémon and any Benched ones face down, and sets the Prizes aside. Sent
    /// again, it adds to the Bench.
    Place {
        seat: Seat,
        /// Secret until `reveal`.
        #[serde(skip_serializing_if = "Option::is_none")]
        active: Option<CardRef>,
        /// Secret until `reveal`.
        #[serde(default, skip_serializing_if = "Vec::is_empty")]
        bench: Vec<CardRef>,
        /// How many cards go on the Bench, when the sender cannot name them.
        #[serde(skip_serializing_if = "Option::is_none")]
        benched: Option<u8>,
    },
    /// Draws for the opponent's mulligans.
    BonusDraw {
        seat: Seat,
        /// 0 declines.
        count: u8,
        #[serde(default, skip_serializing_if = "Vec::is_empty")]
        cards: Vec<CardRef>,
    },
    /// The opening flip: `seat` calls, and the opponent flips.
    Toss {
        seat: Seat,
        call: Coin,
        result: Coin,
        /// Whom the winner chose to go first, in `pokemon-standard`.
        #[serde(skip_serializing_if = "Option::is_none")]
        first: Option<Seat>,
    },
    /// Says who goes first. The choice belongs to the winner of the toss, to the loser of the last
    /// game, or in game 1 of a match in a cut to the higher seed.
    ChooseFirst { seat: Seat, first: Seat },
    /// Turns the Pokémon face up. Cards that this sender named in `place` can be left out.
    Reveal {
        /// Both players, when left out.
        #[serde(skip_serializing_if = "Option::is_none")]
        seat: Option<Seat>,
        #[serde(skip_serializing_if = "Option::is_none")]
        active: Option<CardRef>,
        #[serde(default, skip_serializing_if = "Vec::is_empty")]
        bench: Vec<CardRef>,
    },
    /// Begins a turn without its draw. `draw` does both.
    BeginTurn { seat: Seat },
    /// Draws the card that opens the turn. A player whose deck is empty loses instead.
    Draw {
        seat: Seat,
        /// It stays secret.
        #[serde(skip_serializing_if = "Option::is_none")]
        card: Option<CardRef>,
    },
    /// Plays a Basic Pokémon or a Fossil from the hand to the Bench.
    Bench {
        seat: Seat,
        card: CardRef,
        #[serde(default, skip_serializing_if = "Vec::is_empty")]
        effects: Vec<Effect>,
    },
    /// Attaches the turn's Energy from the hand.
    AttachEnergy {
        seat: Seat,
        card: CardRef,
        /// The Active Pokémon, when left out.
        #[serde(default)]
        pokemon: Target,
        #[serde(default, skip_serializing_if = "Vec::is_empty")]
        effects: Vec<Effect>,
    },
    /// Attaches a Tool from the hand, or another Trainer whose text attaches it to a Pokémon.
    AttachTool {
        seat: Seat,
        card: CardRef,
        /// The Active Pokémon, when left out.
        #[serde(default)]
        pokemon: Target,
        #[serde(default, skip_serializing_if = "Vec::is_empty")]
        effects: Vec<Effect>,
    },
    /// Evolves a Pokémon with a card from the hand, or levels it up to a LV.X.
    Evolve {
        seat: Seat,
        card: CardRef,
        /// The Active Pokémon, when left out.
        #[serde(default)]
        pokemon: Target,
        #[serde(default, skip_serializing_if = "Vec::is_empty")]
        effects: Vec<Effect>,
    },
    /// Plays an Item, Supporter or Stadium from the hand.
    PlayTrainer {
        seat: Seat,
        card: CardRef,
        /// Needed to check the turn's limits when the card's facts are unknown.
        #[serde(skip_serializing_if = "Option::is_none")]
        kind: Option<TrainerKind>,
        #[serde(default, skip_serializing_if = "Vec::is_empty")]
        effects: Vec<Effect>,
    },
    /// Uses the Stadium that is in play.
    UseStadium {
        seat: Seat,
        #[serde(default, skip_serializing_if = "Vec::is_empty")]
        effects: Vec<Effect>,
    },
    /// Uses an Ability, Poké-Power or Poké-Body, in either player's turn.
    UseAbility {
        seat: Seat,
        #[serde(skip_serializing_if = "Option::is_none")]
        name: Option<String>,
        /// The Active Pokémon, when left out.
        #[serde(default)]
        pokemon: Target,
        /// The card that has the Ability, when it works from the hand or the discard pile.
        #[serde(skip_serializing_if = "Option::is_none")]
        card: Option<CardRef>,
        #[serde(default, skip_serializing_if = "Vec::is_empty")]
        effects: Vec<Effect>,
    },
    /// Uses an Ability or an attack that does no damage, when the sender cannot tell which. It is
    /// an attack if the card's facts say so.
    Use {
        seat: Seat,
        name: String,
        /// The Active Pokémon, when left out.
        #[serde(default)]
        pokemon: Target,
        #[serde(default, skip_serializing_if = "Vec::is_empty")]
        effects: Vec<Effect>,
    },
    /// Retreats the Active Pokémon.
    Retreat {
        seat: Seat,
        /// The Benched Pokémon that takes its place.
        to: Target,
        /// The Energy paid. It can be left out when there is only one way to pay.
        #[serde(skip_serializing_if = "Option::is_none")]
        discard: Option<Vec<CardRef>>,
        /// The retreat cost, when the card's facts are unknown.
        #[serde(skip_serializing_if = "Option::is_none")]
        cost: Option<u8>,
        /// An import does not know why this much was paid, so the cost goes unchecked.
        #[serde(default, skip_serializing_if = "Not::not")]
        inferred: bool,
    },
    /// Attacks with the Active Pokémon, which ends the turn.
    Attack(Strike),
    /// Ends the turn without attacking.
    Pass { seat: Seat },
    /// Ends the turn after an attack, and runs the step between turns up to its first flip. Either
    /// player may send it. The next `draw` does the same.
    Checkup {
        seat: Seat,
        /// What the Special Conditions did, in a match whose consequences are `stated`.
        #[serde(default, skip_serializing_if = "Vec::is_empty")]
        effects: Vec<Effect>,
    },
    /// Flips between turns for this player's Burned or Asleep Pokémon, in that order.
    CheckupFlip { seat: Seat, result: Coin },
    /// States a Knock Out that the service cannot derive. `seat` owns the Pokémon.
    KnockOut {
        seat: Seat,
        /// The Active Pokémon, when left out.
        #[serde(default)]
        pokemon: Target,
        /// The Prizes that it gives.
        #[serde(skip_serializing_if = "Option::is_none")]
        prizes: Option<u8>,
    },
    /// Takes Prizes into the hand.
    TakePrizes {
        seat: Seat,
        /// All that are owed, when left out.
        #[serde(skip_serializing_if = "Option::is_none")]
        count: Option<u8>,
        /// They stay secret.
        #[serde(default, skip_serializing_if = "Vec::is_empty")]
        cards: Vec<CardRef>,
    },
    /// Fills the empty Active Spot from the Bench.
    Promote { seat: Seat, pokemon: Target },
    /// Declares card text on its own: that of the card just played or used, of a Supporter played
    /// this turn, or of any card in play.
    Effects {
        seat: Seat,
        /// The card just played or used, when left out.
        #[serde(skip_serializing_if = "Option::is_none")]
        source: Option<CardRef>,
        #[serde(default, skip_serializing_if = "Vec::is_empty")]
        effects: Vec<Effect>,
        /// An import guessed the source, or where the cards came from. The guess causes no
        /// violation.
        #[serde(default, skip_serializing_if = "Not::not")]
        inferred: bool,
    },
    /// Answers what a card's text asks, in a match whose `card_text` is `read`.
    Answer(Answer),
    /// Ends a game whose consequences are `stated`, by the win conditions that now hold. Staff only.
    DeclareEnd {},
    /// Restates part of the table after a gap, or starts a recording in mid-game. Staff only.
    Resync(Resync),
}

/// An attack.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, ToSchema, Mentions)]
#[serde(deny_unknown_fields)]
#[schema(as = PokemonStrike)]
pub struct Strike {
    pub seat: Seat,
    /// The attack's name.
    pub name: String,
    /// The Benched Pokémon that attacks, where its text allows that.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub pokemon: Option<Target>,
    /// The attack that its text uses in its place, in a match whose `card_text` is `read`.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub borrows: Option<String>,
    /// The flip that a Confused attacker makes first.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub confusion_flip: Option<Coin>,
    /// The flips that the attack's text asks for.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub flips: Vec<Coin>,
    /// The opponent's Active Pokémon, when left out.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub target: Option<Target>,
    /// The damage before Weakness, Resistance and modifiers, when the attack's text changes it.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub base_damage: Option<u16>,
    /// The final damage, when the service cannot work it out.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub damage: Option<u16>,
    /// The target is Knocked Out, when its HP is unknown.
    #[serde(default, skip_serializing_if = "Not::not")]
    pub knock_out: bool,
    /// The Prizes that the target gives, when its facts are unknown.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub prizes: Option<u8>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub effects: Vec<Effect>,
}

/// The prompt says which fields the question needs. With none of them, the player declines, or
/// moves as few cards as the text allows without naming them.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, ToSchema, Mentions)]
#[serde(deny_unknown_fields)]
#[schema(as = PokemonAnswer)]
pub struct Answer {
    pub seat: Seat,
    /// One of the options, such as `yes` or an attack's name.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub choice: Option<String>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub flips: Vec<Coin>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub pokemon: Vec<PokemonRef>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub cards: Vec<CardRef>,
    /// A number of cards or damage counters, or an amount that the service cannot work out.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub count: Option<u16>,
    /// The Pokémon that the cards or counters come from.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub from: Option<PokemonRef>,
    /// The Pokémon that they go to.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub to: Option<PokemonRef>,
}

/// The table as it really is. What is left out stays as it was recorded.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, ToSchema, Mentions)]
#[serde(deny_unknown_fields)]
#[schema(as = PokemonResync)]
pub struct Resync {
    /// The turn's number, counting both players' turns from 1.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub turn: Option<u16>,
    /// Whose turn it is.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub current: Option<Seat>,
    /// `main`, when the turn changes and this is left out.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub step: Option<Step>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub sides: Vec<SideResync>,
}

/// One player's side as it really is. No card appears or vanishes: the deck takes up any
/// difference, or the discard pile does when the deck is counted too.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, ToSchema, Mentions)]
#[serde(deny_unknown_fields)]
#[schema(as = PokemonSideResync)]
pub struct SideResync {
    pub seat: Seat,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub hand: Option<u16>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub deck: Option<u16>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub prizes: Option<u16>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub discard: Option<u16>,
    /// Cards that are in the discard pile.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub discard_cards: Vec<CardRef>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub lost_zone: Option<u16>,
    /// A Pokémon that was Active and is not named again changes places with this one, if this one
    /// came from the Bench, and otherwise leaves play.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub active: Option<PokemonResync>,
    /// The whole Bench.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub bench: Option<Vec<PokemonResync>>,
    /// Changes to Pokémon that stay where they are.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub pokemon: Vec<PokemonResync>,
    /// This player's Stadium in play: one card, or none.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub stadium: Option<Vec<CardRef>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub prizes_owed: Option<u8>,
    /// Whether this turn's Energy has been attached.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub energy_attached: Option<bool>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub supporter_played: Option<bool>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub retreated: Option<bool>,
}

impl SideResync {
    pub(crate) fn unchanged(seat: Seat) -> Self {
        Self {
            seat,
            hand: None,
            deck: None,
            prizes: None,
            discard: None,
            discard_cards: Vec::new(),
            lost_zone: None,
            active: None,
            bench: None,
            pokemon: Vec::new(),
            stadium: None,
            prizes_owed: None,
            energy_attached: None,
            supporter_played: None,
            retreated: None,
        }
    }
}

/// A Pokémon as it really is.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, ToSchema, Mentions)]
#[serde(deny_unknown_fields)]
#[schema(as = PokemonInPlayResync)]
pub struct PokemonResync {
    /// The recorded Pokémon that it is. Leave it out for one that the record lacks.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub pokemon: Option<Target>,
    /// Its stages, the Basic first.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub cards: Vec<CardRef>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub energy: Option<Vec<CardRef>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub tools: Option<Vec<CardRef>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub damage: Option<u16>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub conditions: Option<Vec<Condition>>,
}

impl Action {
    /// The seat that may enter it.
    pub(super) fn seat(&self) -> Option<Seat> {
        match self {
            Self::Shuffle { seat }
            | Self::Cut { seat, .. }
            | Self::Recut { seat, .. }
            | Self::DrawHand { seat, .. }
            | Self::Mulligan { seat, .. }
            | Self::Place { seat, .. }
            | Self::BonusDraw { seat, .. }
            | Self::Toss { seat, .. }
            | Self::ChooseFirst { seat, .. }
            | Self::BeginTurn { seat }
            | Self::Draw { seat, .. }
            | Self::Bench { seat, .. }
            | Self::AttachEnergy { seat, .. }
            | Self::AttachTool { seat, .. }
            | Self::Evolve { seat, .. }
            | Self::PlayTrainer { seat, .. }
            | Self::UseStadium { seat, .. }
            | Self::UseAbility { seat, .. }
            | Self::Use { seat, .. }
            | Self::Retreat { seat, .. }
            | Self::Attack(Strike { seat, .. })
            | Self::Answer(Answer { seat, .. })
            | Self::Pass { seat }
            | Self::Checkup { seat, .. }
            | Self::CheckupFlip { seat, .. }
            | Self::KnockOut { seat, .. }
            | Self::TakePrizes { seat, .. }
            | Self::Promote { seat, .. }
            | Self::Effects { seat, .. } => Some(*seat),
            Self::Reveal { seat, .. } => *seat,
            Self::DeclareEnd {} | Self::Resync(_) => None,
        }
    }
}

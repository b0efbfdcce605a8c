use std::ops::Not;

use matchbook_core::{CardRef, DeserializeTagged, Mentions, Seat};
use serde::{Deserialize, Serialize};
use strum::{AsRefStr, VariantNames};
use utoipa::ToSchema;

use super::facts::{KeywordName, Kind};
use super::{Arena, Edition, Effect, Joining, Resync, UnitId};

/// Something that happened at a Star Wars table. Drawn and face-down cards need not be named, and
/// stay secret if they are.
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
#[schema(as = StarWarsAction)]
#[strum(serialize_all = "snake_case")]
pub enum Action {
    /// Settles the sides for this game, where they differ from the match's options. Staff only.
    ChooseSides {
        dark: Seat,
        #[schema(value_type = Option<Vec<u8>>, min_items = 2, max_items = 2)]
        setup_points: Option<[u8; 2]>,
    },
    /// Shuffles and draws seven cards.
    DrawHand {
        seat: Seat,
        #[serde(default)]
        cards: Vec<CardRef>,
    },
    /// Discards `cards` and draws as many. With none, the player keeps the hand.
    Exchange {
        seat: Seat,
        #[serde(default)]
        cards: Vec<CardRef>,
        #[serde(default)]
        drawn: Vec<CardRef>,
    },
    /// Sets up a unit, and draws a card.
    Place(Placement),
    /// Ends a player's set-up with a shown unit in the build zone, and draws a card.
    PlaceUnfinished {
        seat: Seat,
        card: CardRef,
        /// All the remaining points, when left out.
        counters: Option<u8>,
        drawn: Option<CardRef>,
    },
    /// Ends a player's set-up short of their points.
    EndSetUp { seat: Seat },
    /// The turn's draw. An empty deck gives nothing.
    Draw { seat: Seat, card: Option<CardRef> },
    /// The Light Side's roll for build points.
    BuildRoll { seat: Seat, face: u8 },
    /// Puts a card face down in the build zone, in the player's next slot.
    Build { seat: Seat, counters: u8, card: Option<CardRef> },
    /// Builds further on a face-down card.
    AddCounters { seat: Seat, slot: u16, counters: u8 },
    /// Finishes a unit, Mission, Location or Equipment.
    Deploy(Deployment),
    /// Takes a unit from the build zone to its arena.
    Return { seat: Seat, unit: UnitId, arena: Option<Arena> },
    /// Brings a card of a stack to the top.
    Reorder { seat: Seat, unit: UnitId, top: CardRef },
    /// Moves a Pilot or Equipment onto a unit, or off it when `onto` is left out.
    Attach { seat: Seat, unit: UnitId, onto: Option<UnitId> },
    /// Ends a build step. Unspent points are lost.
    EndBuild { seat: Seat },
    /// A player's whole retreat step, with any number of units.
    Retreat {
        seat: Seat,
        #[serde(default)]
        units: Vec<UnitId>,
    },
    /// Bids for a contested unique. Repeating one's bid is not raising.
    Bid {
        seat: Seat,
        force: u16,
        /// Which contest the Dark Side takes first, when there are several.
        unit: Option<UnitId>,
    },
    /// Says who lost a contest in which a build cost is unknown.
    LoseContest { seat: Seat },
    /// Taps a unit and names its target.
    Attack {
        seat: Seat,
        unit: UnitId,
        target: UnitId,
        /// Makes it a whole plain attack, with everyone passing before and in it. Staff only.
        dice: Option<Vec<u8>>,
    },
    /// A unit taps and does not attack.
    Hold { seat: Seat, unit: UnitId },
    /// The faces of the dice that are due, for an attack or for dice of damage.
    Roll { seat: Seat, dice: Vec<u8> },
    /// Uses the Lucky of the player's unit in the attack. Other rerolls are effects of card text.
    Reroll {
        seat: Seat,
        /// Which dice of the roll are replaced, counted from 0.
        dice: Vec<u8>,
        /// What each shows now.
        faces: Vec<u8>,
    },
    /// Moves excess hits to another unit, or leaves them all when `target` is left out.
    Overkill {
        seat: Seat,
        target: Option<UnitId>,
        /// All the excess, when left out.
        hits: Option<u8>,
    },
    /// Discards a unit whose damage has reached a health that the record does not know.
    DiscardUnit { seat: Seat, unit: UnitId },
    /// One player passes in the open window.
    Pass { seat: Seat },
    /// Closes the open window with the passes that it lacks. Staff only.
    BothPass {},
    /// Everyone passes until the next roll or choice. Staff only.
    PassOn {},
    /// Uses Evade, Deflect, Intercept or Retaliate.
    UseKeyword(KeywordUse),
    /// Plays a Battle card.
    PlayBattle {
        seat: Seat,
        card: CardRef,
        /// The Force paid, where the card's cost is unknown.
        force: Option<u8>,
        #[serde(default, skip_serializing_if = "Not::not")]
        enhance: bool,
        /// In 2005 these also say that both sides passed in the disrupt window, so only staff give
        /// them here. Otherwise `resolve` follows that window.
        effects: Option<Vec<Effect>>,
    },
    /// Uses an activated ability that is no keyword.
    UseAbility(AbilityUse),
    /// Says that a card's trigger has fired. It waits for `resolve`, unless `effects` are given.
    Trigger {
        seat: Seat,
        /// A card in play, or the name of one that has left it.
        source: UnitId,
        /// A label that distinguishes this trigger from the card's others, and from its earlier
        /// firings.
        name: Option<String>,
        effects: Option<Vec<Effect>>,
    },
    /// Carries out the card or ability that is waiting, or else a waiting trigger.
    Resolve {
        seat: Seat,
        /// The trigger's number. The player's oldest, when left out.
        trigger: Option<u16>,
        #[serde(default)]
        effects: Vec<Effect>,
        /// For a text that is read, in place of `effects`: the answers that it needs, in order.
        /// Each is a unit, an arena, `dark`, `light`, `yes`, `no` or an option's number.
        #[serde(default, skip_serializing_if = "Vec::is_empty")]
        choices: Vec<String>,
        /// The cards that a read text has its own player draw.
        #[serde(default, skip_serializing_if = "Vec::is_empty")]
        drawn: Vec<CardRef>,
        /// The cards that a read text discards, finds or removes from the game.
        #[serde(default, skip_serializing_if = "Vec::is_empty")]
        cards: Vec<CardRef>,
    },
    /// Applies text that is always on, which is no play: modifiers, discounts and prevention.
    StaticAbility {
        seat: Seat,
        /// A card in play, or the name of a discarded one whose text lasts.
        source: UnitId,
        effects: Vec<Effect>,
    },
    /// Ends the turn: checks for a winner, then untaps and gives Force. Either player may send it.
    EndTurn { seat: Option<Seat> },
    /// Restates part of the table after a gap, or starts a recording in mid-game. Staff only.
    Resync(Resync),
}

/// A unit that is set up.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, ToSchema, Mentions)]
#[serde(deny_unknown_fields)]
#[schema(as = StarWarsPlacement)]
pub struct Placement {
    pub seat: Seat,
    pub card: CardRef,
    /// Needed where the card's facts do not settle it.
    pub arena: Option<Arena>,
    /// What it adds to the player's total, where a cost is unknown.
    pub cost: Option<u8>,
    /// For a second version of a unique. When left out, a cheaper one goes beneath.
    pub unique: Option<Joining>,
    pub drawn: Option<CardRef>,
}

/// A card that is finished.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, ToSchema, Mentions)]
#[serde(deny_unknown_fields)]
#[schema(as = StarWarsDeployment)]
pub struct Deployment {
    pub seat: Seat,
    pub card: CardRef,
    /// The face-down card that it is. When left out, it is built from the hand at once.
    pub slot: Option<u16>,
    /// Counters put on it now. When left out: its cost from the hand, and none in a slot.
    pub counters: Option<u8>,
    /// For a card without facts. A unit, when left out.
    pub kind: Option<Kind>,
    /// Needed where the card's facts do not settle it.
    pub arena: Option<Arena>,
    /// The unit stays face up in the build zone.
    #[serde(default, skip_serializing_if = "Not::not")]
    pub stay: bool,
    /// Needed for a unique that the player already has.
    pub unique: Option<Joining>,
    /// The Force paid for a Hidden Cost or an Enhance, where the card's facts do not give it.
    pub force: Option<u8>,
    /// A Mission's Enhance is used.
    #[serde(default, skip_serializing_if = "Not::not")]
    pub enhance: bool,
    /// A Mission's effects, as for `play_battle`.
    pub effects: Option<Vec<Effect>>,
}

/// An activated keyword in use.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, ToSchema, Mentions)]
#[serde(deny_unknown_fields)]
#[schema(as = StarWarsKeywordUse)]
pub struct KeywordUse {
    pub seat: Seat,
    pub unit: UnitId,
    pub keyword: KeywordName,
    /// Its X, for a unit with several instances or without facts.
    pub value: Option<i8>,
    /// The Force paid, where the cost is unknown.
    pub force: Option<u8>,
    /// The unit that Deflect damages.
    pub target: Option<UnitId>,
}

/// An activated ability in use.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, ToSchema, Mentions)]
#[serde(deny_unknown_fields)]
#[schema(as = StarWarsAbilityUse)]
pub struct AbilityUse {
    pub seat: Seat,
    pub unit: UnitId,
    /// Any short name that tells the card's abilities apart. One that starts with `Reserves` works
    /// only in the build zone. For a text that is read, the prompt gives the name, and the text
    /// gives the cost.
    pub name: String,
    #[serde(default)]
    pub force: u8,
    #[serde(default)]
    pub build_points: u8,
    /// Its cost has the tap symbol.
    #[serde(default, skip_serializing_if = "Not::not")]
    pub tap: bool,
    /// Its text allows any number of uses.
    #[serde(default, skip_serializing_if = "Not::not")]
    pub repeatable: bool,
    /// As for `play_battle`.
    pub effects: Option<Vec<Effect>>,
}

impl Action {
    /// The seat that may send it. One that passes for both players is for staff.
    pub(super) fn seat(&self, edition: Edition) -> Option<Seat> {
        match *self {
            Self::ChooseSides { .. }
            | Self::BothPass {}
            | Self::PassOn {}
            | Self::Attack { dice: Some(_), .. }
            | Self::Resync(_) => None,
            Self::PlayBattle { effects: Some(_), .. }
            | Self::UseAbility(AbilityUse { effects: Some(_), .. })
            | Self::Deploy(Deployment { effects: Some(_), .. })
                if edition == Edition::Last =>
            {
                None
            }
            Self::EndTurn { seat } => seat,
            Self::DrawHand { seat, .. }
            | Self::Exchange { seat, .. }
            | Self::Place(Placement { seat, .. })
            | Self::PlaceUnfinished { seat, .. }
            | Self::EndSetUp { seat }
            | Self::Draw { seat, .. }
            | Self::BuildRoll { seat, .. }
            | Self::Build { seat, .. }
            | Self::AddCounters { seat, .. }
            | Self::Deploy(Deployment { seat, .. })
            | Self::Return { seat, .. }
            | Self::Reorder { seat, .. }
            | Self::Attach { seat, .. }
            | Self::EndBuild { seat }
            | Self::Retreat { seat, .. }
            | Self::Bid { seat, .. }
            | Self::LoseContest { seat }
            | Self::Attack { seat, .. }
            | Self::Hold { seat, .. }
            | Self::Roll { seat, .. }
            | Self::Reroll { seat, .. }
            | Self::Overkill { seat, .. }
            | Self::DiscardUnit { seat, .. }
            | Self::Pass { seat }
            | Self::UseKeyword(KeywordUse { seat, .. })
            | Self::PlayBattle { seat, .. }
            | Self::UseAbility(AbilityUse { seat, .. })
            | Self::Trigger { seat, .. }
            | Self::Resolve { seat, .. }
            | Self::StaticAbility { seat, .. } => Some(seat),
        }
    }
}

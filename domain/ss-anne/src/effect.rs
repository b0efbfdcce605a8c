use matchbook_core::{DeserializeTagged, Mentions, Seat};
use serde::Serialize;
use utoipa::ToSchema;

use super::battle::Side;

/// A primitive of a card's text, and of a judge's repair.
#[derive(Clone, Debug, PartialEq, Serialize, DeserializeTagged, ToSchema, Mentions)]
#[serde(tag = "type", rename_all = "snake_case", deny_unknown_fields)]
#[schema(as = SsAnneEffect)]
pub enum Effect {
    Revive {
        seat: Seat,
        pokemon: String,
    },
    Faint {
        seat: Seat,
        pokemon: String,
    },
    /// The wild Pokémon that is up faints, or Gary's.
    FaintWild {},
    /// The whole team recovers.
    Heal {
        seat: Seat,
    },
    /// The player is due mini cards, and takes them with the action `draw_minis`.
    DrawMinis {
        seat: Seat,
        count: u8,
    },
    /// The player is due Trainer cards, and takes them with the action `draw_trainers`.
    DrawTrainers {
        seat: Seat,
        count: u8,
    },
    /// A mini card goes back into its deck.
    ReturnMini {
        seat: Seat,
        pokemon: String,
    },
    /// Trainer cards go back into their deck, unseen.
    ReturnTrainers {
        seat: Seat,
        count: u8,
    },
    DiscardTrainers {
        seat: Seat,
        count: u8,
    },
    /// Trainer cards change hands, unseen.
    GiveTrainers {
        seat: Seat,
        to: Seat,
        count: u8,
    },
    /// The pawn is put on a space, which has no effect.
    PlacePawn {
        seat: Seat,
        space: u16,
    },
    /// This turn's move may go further, or less far.
    ExtraSpaces {
        count: i8,
    },
    /// A side's total changes, until the throws are compared.
    ExtraBalls {
        side: Side,
        count: i8,
    },
    /// A side throws more dice or fewer, until the throws are compared.
    ExtraDice {
        side: Side,
        count: i8,
    },
    /// A side's throw is void, and is made again.
    Rethrow {
        side: Side,
    },
}

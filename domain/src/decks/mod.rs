//! What each seat played and showed of its deck, and the archetype that this makes it.

mod evidence;
mod naming;
mod rules;

use matchbook_core::{Exposure, Log, LoggedSighting, Manner, ReplayError, name_key};

pub use self::evidence::Evidence;
pub use self::naming::ArchetypeRules;
pub use self::rules::Archetypes;

/// One seat's part in a match, as far as the public may know it.
#[derive(Clone, Debug, PartialEq)]
pub struct Shown {
    pub plays: Vec<Play>,
    pub evidence: Evidence,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Play {
    /// The printed name.
    pub card: String,
    pub game: u8,
    /// The seat's own turn in that game, from 1, or 0 in the set-up.
    pub turn: u32,
    pub seq: u32,
}

/// A card's name in the form that is compared. Basic Energy is printed, and so typed, both with and
/// without its first word.
pub fn card_key(name: &str) -> String {
    let key = name_key(name);
    key.strip_prefix("basic").filter(|rest| rest.ends_with("energy")).unwrap_or(&key).to_owned()
}

/// One for each seat. Events that were undone do not count.
pub fn shown(log: Log) -> Result<Vec<Shown>, ReplayError> {
    let of_seat = |seat: &Exposure| Shown {
        plays: seat.sightings.iter().filter_map(play).collect(),
        evidence: Evidence::of(log.ruleset.id(), seat),
    };
    Ok(log.ruleset.exposures(log.stream, log.events)?.iter().map(of_seat).collect())
}

fn play(&LoggedSighting { seq, game, ref sighting, .. }: &LoggedSighting) -> Option<Play> {
    let is_play = !matches!(sighting.manner, Manner::Seen | Manner::Attacked);
    is_play.then(|| Play { card: sighting.card.name.clone(), game, turn: sighting.turn, seq })
}

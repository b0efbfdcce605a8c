//! The cards that an event shows of a player's deck.

use matchbook_core::{Card, CardId, Manner, Profile, Sighting};

use crate::facts::{Facts, Kind};
use crate::pending::PlayKind;
use crate::{Event, Table};

pub fn sightings(table: &Table, event: &Event) -> Vec<Sighting> {
    // Both players share each turn.
    let turn = table.turn.into();
    let of = |seat, card: &CardId, manner| Sighting { seat, card: card.clone(), manner, turn };
    match event {
        Event::Deployed { seat, card, kind: Kind::Unit, .. }
        | Event::Stacked { seat, card, .. } => {
            vec![of(*seat, card, Manner::Fielded)]
        }
        Event::Deployed { seat, card, .. } => vec![of(*seat, card, Manner::Played)],
        Event::Played(play) if play.kind != PlayKind::Ability => {
            vec![of(play.seat, &play.card, Manner::Played)]
        }
        Event::Built { seat, shown: Some(card), .. }
        | Event::FaceDownLeft { seat, card: Some(card), .. } => vec![of(*seat, card, Manner::Seen)],
        Event::Exchanged { seat, cards }
        | Event::CardsMoved { seat, cards, .. }
        | Event::Revealed { seat, cards, .. } => {
            cards.iter().map(|card| of(*seat, card, Manner::Seen)).collect()
        }
        Event::SideRestated(side) => {
            let cards = side.in_play.iter().flat_map(|it| it.cards());
            cards.map(|card| of(side.seat, card, Manner::Seen)).collect()
        }
        _ => Vec::new(),
    }
}

pub fn profile(card: &Card<Facts>) -> Profile {
    let unit = card.facts().filter(|facts| facts.kind == Kind::Unit);
    Profile {
        fights: unit.is_some(),
        traits: unit.map(|facts| facts.subtype.clone()).unwrap_or_default(),
        ..Profile::default()
    }
}

//! The cards that an event shows of a player's deck.

use matchbook_core::{Card, CardId, Manner, Profile, Seat, Sighting};

use crate::{Event, Facts, Kind, PokemonId, Table, Zone};

pub fn sightings(table: &Table, event: &Event) -> Vec<Sighting> {
    let of = |seat: Seat, card: &CardId, manner| {
        let turn = (u32::from(table.turn) + u32::from(seat == table.current)) / 2;
        Sighting { seat, card: card.clone(), manner, turn }
    };
    let all = |seat, cards: &[CardId], manner: Manner| {
        cards.iter().map(|card| of(seat, card, manner.clone())).collect()
    };
    let top = |seat: Seat, id: &PokemonId| table.sides[seat].pokemon(id).map(|it| &it.card);
    match event {
        Event::TurnedUp { seat, pokemon } => {
            pokemon.iter().map(|it| of(*seat, &it.card, Manner::Fielded)).collect()
        }
        Event::Benched { seat, card, .. } | Event::Exchanged { seat, card, .. } => {
            vec![of(*seat, card, Manner::Fielded)]
        }
        Event::Evolved { seat, pokemon, card, .. } => {
            let manner = top(*seat, pokemon).cloned().map_or(Manner::Fielded, Manner::GrownFrom);
            vec![of(*seat, card, manner)]
        }
        Event::EnergyAttached { seat, card, .. }
        | Event::ToolAttached { seat, card, .. }
        | Event::TrainerPlayed { seat, card, .. } => vec![of(*seat, card, Manner::Played)],
        Event::Attacked { seat, pokemon, .. } => {
            Vec::from_iter(top(*seat, pokemon).map(|card| of(*seat, card, Manner::Attacked)))
        }
        Event::Moved(it) => {
            let is_in_play = |zone| matches!(zone, Zone::Attached | Zone::Stadium);
            let enters_play = is_in_play(it.to) && !is_in_play(it.from);
            all(it.seat, &it.cards, if enters_play { Manner::Played } else { Manner::Seen })
        }
        Event::Mulligan { seat, cards } | Event::Revealed { seat, cards, .. } => {
            all(*seat, cards, Manner::Seen)
        }
        Event::SideRestated(side) => {
            let in_play = side.active.iter().chain(&side.bench).flat_map(|it| &it.cards);
            in_play.chain(&side.discard_cards).map(|it| of(side.seat, it, Manner::Seen)).collect()
        }
        _ => Vec::new(),
    }
}

pub fn profile(card: &Card<Facts>) -> Profile {
    let earlier =
        card.facts().into_iter().flat_map(|it| [&it.evolves_from, &it.evolves_from_basic]);
    // A battle log's import puts the language before a name that the card data lacks.
    let language = card.id().as_str().split_once(':').map(|(language, _)| language);
    let is_code = |it: &str| it.len() == 2 && it.bytes().all(|it| it.is_ascii_lowercase());
    Profile {
        fights: card.facts().is_some_and(|it| it.kind == Some(Kind::Pokemon)),
        grows_from: earlier.flatten().cloned().collect(),
        traits: String::new(),
        is_foreign: language.is_some_and(|it| it != "en" && is_code(it)),
    }
}

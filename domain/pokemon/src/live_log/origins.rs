//! The log says where an effect puts cards, but seldom where it found them. This lists the places
//! that they may have come from, the likeliest first.

use super::card_text::Origin::{self, Attached, Deck, Discard, Hand, Pokemon, Prizes, Stadium};
use super::statement::{LogLine, Statement as S};
use crate::Zone;

/// `known` is what the card's text says, move by move.
pub(super) fn add(block: &mut [LogLine], known: &[Origin]) {
    let mut known = known.iter().chain(known.last().into_iter().cycle()).copied();
    let any = |test: fn(&S) -> bool| block.iter().any(|entry| test(&entry.said));
    let searches = any(|said| matches!(said, S::Shuffle { zone: Some(Zone::Deck), .. }));
    let swaps_prizes = any(|said| matches!(said, S::Shuffle { zone: Some(Zone::Prizes), .. }));
    let lays_prizes = any(|said| matches!(said, S::Move { to: Zone::Prizes, .. }));
    let draws = any(|said| matches!(said, S::Draw { .. }));
    let is_attack = any(|said| matches!(said, S::Hit { .. }));
    let is_ability = any(|said| matches!(said, S::Use { .. }));
    // A Trainer or an Ability usually discards from the hand. Other effects discard from play.
    let cause = block.first().map(|entry| &entry.said);
    let clears_table =
        is_attack || !matches!(cause, Some(S::Play { .. } | S::Use { .. } | S::Activate { .. }));
    let into_deck: &[Origin] = match (swaps_prizes, draws) {
        (true, _) => &[Prizes],
        (false, true) => &[Hand, Pokemon, Discard],
        (false, false) => &[Discard, Hand, Attached, Pokemon],
    };
    let mut origins = |usual: &[Origin]| -> Vec<Origin> {
        let first = known.next();
        // Text may take a Tool or a Stadium, and the Bench shrinks with the Stadium that it takes.
        let near: &[Origin] = match first {
            Some(Attached) => &[Stadium, Pokemon],
            Some(Stadium) => &[Pokemon],
            _ => &[],
        };
        first.iter().chain(near).chain(usual).copied().collect()
    };

    for LogLine { said, sub, .. } in block {
        let (who, cards, to, usual): (_, _, _, &[Origin]) = match said {
            S::Attach { from, .. } if *sub => {
                *from = origins(match (searches, is_ability && draws) {
                    (true, _) => &[Deck],
                    // An Ability that also draws usually takes the card from the hand.
                    (false, true) => &[Hand, Discard, Deck],
                    (false, false) => &[Discard, Hand, Attached, Deck],
                });
                continue;
            }
            S::Place { from, .. } => {
                *from = origins(if searches { &[Deck] } else { &[Discard, Hand, Deck] });
                from.retain(|origin| !origin.is_in_play());
                continue;
            }
            S::Evolve { from_deck, .. } => {
                *from_deck = searches;
                continue;
            }
            // An attack that discards from several Pokémon may list the cards under any of them.
            S::DiscardFrom { cards, loose, .. } => {
                *loose = is_attack && cards.names.len() > 1;
                continue;
            }
            S::Discard { who, cards } if clears_table => {
                (*who, cards, Zone::Discard, &[Stadium, Pokemon, Hand, Deck])
            }
            S::Discard { who, cards } => {
                (*who, cards, Zone::Discard, &[Hand, Stadium, Pokemon, Attached, Deck])
            }
            S::Return { who, cards, to } => (*who, cards, to.unwrap_or(Zone::Deck), into_deck),
            S::Move { owner, cards, to, .. } => {
                let usual: &[Origin] = match to {
                    Zone::Hand if swaps_prizes || lays_prizes => &[Prizes],
                    Zone::Hand => &[Discard, Pokemon, Attached, Deck],
                    Zone::Deck => into_deck,
                    Zone::LostZone if !*sub => &[Discard, Pokemon],
                    Zone::LostZone if is_attack => &[Attached, Deck],
                    // The card that was just played, or new Prizes.
                    Zone::Prizes if swaps_prizes => &[Discard, Deck],
                    Zone::Prizes => &[Hand, Deck],
                    _ => &[Deck],
                };
                (*owner, cards, *to, usual)
            }
            _ => continue,
        };
        let (cards, from) = (cards.clone(), origins(usual));
        *said = S::Move { who, owner: who, cards, to, from, shed: Vec::new() };
    }
}

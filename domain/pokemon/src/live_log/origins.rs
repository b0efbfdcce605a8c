//! The log says where an effect puts cards, but seldom where it found them. This lists the places
//! that they may have come from, the likeliest first.

use super::routes::Origin::{self, Attached, Deck, Discard, Hand, Pokemon, Prizes, Stadium};
use super::routes::Routes;
use super::statement::{LogLine, Role, Statement as S};
use crate::Zone;

pub(super) fn add(block: &mut [LogLine], routes: &Routes) {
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
    let user = match cause {
        Some(S::Use { pokemon, .. } | S::Play { card: pokemon, role: Role::Pokemon, .. }) => {
            Some(pokemon.key.clone())
        }
        _ => None,
    };
    let mut earlier = Vec::new();
    let mut origins = |to: Zone, usual: &[Origin]| -> Vec<Origin> {
        let mut known = routes.origins(to);
        // The lines follow the order of the text.
        let step = earlier.iter().filter(|&&it| it == to).count();
        let last = known.len().saturating_sub(1);
        known.rotate_left(step.min(last));
        earlier.push(to);
        // The Bench shrinks with the Stadium that a text takes.
        if known.contains(&Stadium) {
            known.push(Pokemon);
        }
        match routes.is_read {
            true if !known.is_empty() => known,
            // The sentence for this line is unread, and a card goes to the Lost Zone by name.
            false if to == Zone::LostZone && step > last => [usual, &known].concat(),
            _ => [&known, usual].concat(),
        }
    };
    for LogLine { said, sub, .. } in block {
        let (who, cards, to, usual): (_, _, _, &[Origin]) = match said {
            S::Attach { from, .. } if *sub => {
                *from = origins(
                    Zone::Attached,
                    match (searches, is_ability && draws) {
                        (true, _) => &[Deck],
                        // An Ability that also draws usually takes the card from the hand.
                        (false, true) => &[Hand, Discard, Deck],
                        (false, false) => &[Discard, Hand, Attached, Deck],
                    },
                );
                continue;
            }
            S::Place { from, .. } => {
                *from =
                    origins(Zone::Bench, if searches { &[Deck] } else { &[Discard, Hand, Deck] });
                from.retain(|origin| !origin.is_in_play());
                continue;
            }
            S::Evolve { from_deck, .. } => {
                *from_deck =
                    origins(Zone::Attached, &[if searches { Deck } else { Hand }])[0] == Deck;
                continue;
            }
            // An attack that discards from several Pokémon may list the cards under any of them.
            S::DiscardFrom { cards, loose, .. } => {
                *loose = is_attack
                    && cards.names.len() > 1
                    && (routes.reaches_others || !routes.is_read);
                continue;
            }
            S::Discard { who, cards } if clears_table => {
                (*who, cards, Zone::Discard, &[Stadium, Pokemon, Hand, Deck])
            }
            // A card that is discarded for no draw or search is no cost, and may be the Stadium.
            S::Discard { who, cards } if !draws && !searches => {
                (*who, cards, Zone::Discard, &[Stadium, Hand, Pokemon, Attached, Deck])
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
                    Zone::LostZone if is_attack || is_ability || draws => {
                        &[Attached, Stadium, Deck]
                    }
                    Zone::LostZone => &[Attached, Stadium, Hand],
                    // The card that was just played, or new Prizes.
                    Zone::Prizes if swaps_prizes => &[Discard, Deck],
                    Zone::Prizes => &[Hand, Deck],
                    _ => &[Deck],
                };
                (*owner, cards, *to, usual)
            }
            _ => continue,
        };
        // An Ability or attack that moves a card of its user's name moves that Pokémon.
        let is_user = to.is_hidden() && cards.names.iter().any(|it| Some(&it.key) == user.as_ref());
        let usual = [&[Pokemon][..usize::from(is_user)], usual].concat();
        let (cards, mut from) = (cards.clone(), origins(to, &usual));
        // The client says "drew" of a card that goes from the deck to the hand.
        if to == Zone::Hand {
            from.sort_by_key(|&it| it == Deck);
        }
        *said = S::Move { who, owner: who, cards, to, from, shed: Vec::new() };
    }
}

//! Turns what a log says into what happened, as far as that needs no table: joins the lines that
//! tell of one play, and works out where cards may have come from.

use smol_str::SmolStr;

use super::card_text::{self, Origin};
use super::glossary::Glossary;
use super::owners::Client;
use super::statement::{Entry, Statement as S};
use crate::formats::name_key;
use crate::games::pokemon::Zone;

/// How many lines the client may put between two that belong together.
const REACH: usize = 12;

pub(super) fn script(entries: &[Entry], glossary: Glossary) -> Vec<Entry> {
    let mut entries = entries.to_vec();
    entries.retain(|entry| !(entry.sub && entry.said == S::Detail));
    let client = Client::of(&entries);
    for block in entries.chunk_by_mut(|_, next| next.sub) {
        let source = block.first().map(|head| source(&head.said, glossary)).unwrap_or_default();
        client.correct(block, &source);
        add_origins(block, card_text::origins(&source));
    }
    for at in 0..entries.len() {
        if let Some((entry, later)) = entries[at..].split_first_mut() {
            let reach = later.len().min(REACH);
            absorb(&mut entry.said, &mut later[..reach]);
        }
    }
    entries
}

/// The folded name of the card, attack or Ability that a line plays or uses.
pub(super) fn source(said: &S, glossary: Glossary) -> SmolStr {
    match said {
        S::Play { card, .. } | S::Stadium { card, .. } | S::Activate { card } => {
            glossary.english(card)
        }
        S::Use { name, .. } | S::Hit { name, .. } => name_key(name),
        _ => SmolStr::default(),
    }
}

fn add_origins(block: &mut [Entry], known: &[Origin]) {
    use Origin::{Attached, Deck, Discard, Hand, Pokemon, Stadium};

    let mut known = known.iter().chain(known.last().into_iter().cycle()).copied();
    let any = |test: fn(&S) -> bool| block.iter().any(|entry| test(&entry.said));
    let searches = any(|said| matches!(said, S::Shuffle { zone: Some(Zone::Deck), .. }));
    let draws = any(|said| matches!(said, S::Draw { .. }));
    let is_ability = any(|said| matches!(said, S::Use { .. }));
    // An attack or a new Stadium discards from the table, and a Trainer from the hand.
    let clears_table = any(|said| matches!(said, S::Hit { .. } | S::Stadium { .. } | S::Unnamed));
    let mut origins = |usual: &[Origin]| known.next().iter().chain(usual).copied().collect();

    for Entry { said, sub, .. } in block {
        let (who, cards, to, usual): (_, _, _, &[Origin]) = match said {
            S::Attach { from, .. } if *sub => {
                *from = origins(match (searches, is_ability && draws) {
                    (true, _) => &[Deck],
                    // The draw makes up for the card.
                    (false, true) => &[Hand, Discard, Deck],
                    (false, false) => &[Discard, Hand, Attached, Deck],
                });
                continue;
            }
            S::Evolve { from_deck, .. } => {
                *from_deck = searches;
                continue;
            }
            S::Discard { who, cards } if clears_table => {
                (*who, cards, Zone::Discard, &[Stadium, Pokemon, Hand, Deck])
            }
            S::Discard { who, cards } => {
                (*who, cards, Zone::Discard, &[Hand, Stadium, Pokemon, Attached, Deck])
            }
            S::Return { who, cards, to } => {
                (*who, cards, to.unwrap_or(Zone::Deck), into_deck(draws))
            }
            S::Move { owner, cards, to, .. } => {
                let usual: &[Origin] = match to {
                    Zone::Hand => &[Discard, Pokemon, Attached, Deck],
                    Zone::Deck => into_deck(draws),
                    Zone::LostZone if !*sub => &[Discard, Pokemon],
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

fn into_deck(then_draws: bool) -> &'static [Origin] {
    use Origin::{Attached, Discard, Hand, Pokemon};

    if then_draws { &[Hand, Pokemon, Discard] } else { &[Discard, Hand, Attached, Pokemon] }
}

/// Takes into a statement the later ones that only complete it, and leaves those as details.
fn absorb(said: &mut S, later: &mut [Entry]) {
    let mut in_block = true;
    for entry in later {
        in_block &= entry.sub;
        match (&mut *said, &entry.said) {
            (S::Retreat { who, paid, .. }, S::DiscardFrom { owner, cards, .. })
                if in_block && who == owner =>
            {
                paid.extend_from_slice(&cards.names);
            }
            (S::Retreat { who, to: to @ None, .. }, S::NowActive { owner, pokemon })
                if who == owner =>
            {
                *to = Some(pokemon.clone());
                entry.said = S::Detail;
                return;
            }
            // A switch is logged twice.
            (S::Switch { owner, pokemon }, S::NowActive { owner: same, pokemon: named })
                if owner == same && pokemon.key == named.key =>
            {
                entry.said = S::Detail;
                return;
            }
            (
                S::KnockOut { owner, pokemon, shed },
                S::DiscardFrom { owner: same, pokemon: named, cards },
            ) if owner == same && pokemon.key == named.key => {
                shed.extend_from_slice(&cards.names);
            }
            (
                S::Move { owner, cards: moved, from, shed, .. },
                S::DiscardFrom { owner: same, pokemon, cards },
            ) if owner == same && moved.names.iter().any(|name| name.key == pokemon.key) => {
                *from = vec![Origin::Pokemon];
                shed.extend_from_slice(&cards.names);
            }
            (S::Devolve { pokemon, to: to @ None, .. }, S::Move { cards, to: zone, .. })
                if cards.names.iter().any(|name| name.key == pokemon.key) =>
            {
                *to = Some(*zone);
            }
            (S::Prizes { names, .. }, S::PrizeCard { cards }) => {
                names.extend_from_slice(&cards.names);
            }
            // Card text can act between a Knock Out and its discards.
            (S::KnockOut { .. }, S::Activate { .. } | S::Use { .. })
            | (_, S::Detail | S::Unnamed) => continue,
            _ if entry.sub => continue,
            _ => return,
        }
        entry.said = S::Detail;
    }
}

//! The client has vaguer sentences for unusual plays. This says them as the usual ones would.

use super::glossary::Glossary;
use super::routes::Routes;
use super::statement::{LogLine, Lot, Name, Spot, Statement as S, blocks};
use crate::{Kind, Zone};

pub(super) fn resolve(entries: &mut Vec<LogLine>, glossary: &Glossary) {
    play_drawn_stadiums(entries, glossary);
    let mut halves = Vec::new();
    for at in 0..entries.len() {
        let next = entries.get(at + 1).map(|it| &it.said);
        let moved = |who, cards, to| S::Move {
            who,
            owner: who,
            cards,
            to,
            from: Vec::new(),
            shed: Vec::new(),
        };
        let (spot, from) = (Spot::Anywhere, Vec::new());
        entries[at].said = match entries[at].said.clone() {
            // The table holds one card as the Stadium, so the other half waits in the discard pile.
            S::AttachAnywhere { who, card, onto } if is_stadium(&onto, next, glossary) => {
                halves.push(card.key.clone());
                S::Discard { who, cards: Lot::of(&card) }
            }
            S::Discard { who, mut cards }
                if cards.count == 2
                    && cards.names.iter().filter(|it| halves.contains(&it.key)).count() == 2 =>
            {
                (cards.count, _) = (1, cards.names.pop());
                S::Discard { who, cards }
            }
            S::AttachAnywhere { who, card, onto } => {
                S::Attach { who, card, pokemon: onto, spot, from }
            }
            S::EvolveAnywhere { who, card, pokemon } => {
                S::Evolve { who, card, pokemon, spot, from_deck: false }
            }
            S::DevolveAnywhere { owner, pokemon } => S::Devolve { owner, pokemon, spot, to: None },
            S::DrawToActive { who, card } => S::Place { who, card, spot: Spot::Active, from },
            S::DrawToStadium { who, card } => moved(who, Lot::of(&card), Zone::Stadium),
            S::DrawAndPlay { who, card } => match glossary.kind(&card) {
                Some(Kind::Stadium) => moved(who, Lot::of(&card), Zone::Stadium),
                Some(Kind::Pokemon) => S::DrawToBench { who, cards: Lot::of(&card) },
                _ => S::Draw { who, cards: Lot::of(&card) },
            },
            S::Return { who, cards, to: Some(to @ (Zone::Hand | Zone::Prizes)) } => {
                moved(who, cards, to)
            }
            S::Swap { owner, pokemon, other, .. } => match next {
                Some(S::NowActive { pokemon: new, .. }) if new.key == other.key => {
                    S::Switch { owner, pokemon: other }
                }
                _ => S::Switch { owner, pokemon },
            },
            S::Reveal { .. } => S::Detail,
            other => other,
        };
    }
}

/// No text that is read puts a Stadium into play, so there the player found it and then played it.
fn play_drawn_stadiums(entries: &mut Vec<LogLine>, glossary: &Glossary) {
    if entries.iter().all(|it| !matches!(it.said, S::DrawToStadium { .. })) {
        return;
    }
    let split = |block: &[LogLine]| {
        let (mut block, mut played) = (block.to_vec(), Vec::new());
        let is_read = Routes::of(&glossary.texts(&block)).is_read;
        for entry in block.iter_mut().filter(|it| is_read || !it.sub) {
            let S::DrawToStadium { who, card } = entry.said.clone() else { continue };
            entry.said = S::Draw { who, cards: Lot::of(&card) };
            played.push(LogLine { line: entry.line, sub: false, said: S::Stadium { who, card } });
        }
        [block, played].concat()
    };
    *entries = blocks(entries).flat_map(split).collect();
}

fn is_stadium(card: &Name, next: Option<&S>, glossary: &Glossary) -> bool {
    glossary.kind(card) == Some(Kind::Stadium)
        || matches!(next, Some(S::Stadium { card: played, .. }) if played.key == card.key)
}

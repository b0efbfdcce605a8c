//! Makes the corrections to a log's statements that do not need the state of play.

use std::collections::HashSet;

use smol_str::SmolStr;

use super::glossary::Glossary;
use super::owners::Client;
use super::routes::{self, Routes};
use super::statement::{LogLine, Lot, Name, Role, Statement as S};
use super::{aftermath, fallbacks, origins};
use crate::{Kind, Zone};

/// How many lines the client may put between two that belong together.
const REACH: usize = 12;

pub(super) fn script(entries: &[LogLine], glossary: &Glossary) -> Vec<LogLine> {
    let mut entries = entries.to_vec();
    fallbacks::resolve(&mut entries, glossary);
    let client = Client::of(&entries);
    entries.iter_mut().for_each(|entry| keep_copied_attack(entry, glossary));
    entries.retain(|entry| entry.said != S::Detail);
    let mut entries = aftermath::in_order(&entries, glossary);
    let cast = Cast::of(&entries);
    let mut current = None;
    name_turns(&mut entries);
    settle_time_outs(&mut entries);
    for block in entries.chunk_by_mut(|_, next| next.sub) {
        for LogLine { said, .. } in block.iter_mut() {
            match said {
                S::Turn { who, .. } => current = *who,
                S::Play { card, role, .. } => *role = cast.role(card, glossary),
                _ => {}
            }
        }
        for play in block.chunk_by_mut(|_, next| !next.said.is_cause()) {
            let routes = Routes::of(&glossary.texts(play));
            client.correct(play, &routes, current);
            origins::add(play, &routes);
        }
    }
    for at in 0..entries.len() {
        if let Some((entry, later)) = entries[at..].split_first_mut() {
            let reach = later.len().min(REACH);
            cast.find_silent_knock_out(&mut entry.said, &later[..reach]);
            absorb(&mut entry.said, &mut later[..reach]);
        }
    }
    entries.split_inclusive_mut(|entry| entry.said == S::Checkup).skip(1).for_each(order_checkup);
    entries
}

/// A choice matters only if it names an attack whose text is known, which then acts.
fn keep_copied_attack(entry: &mut LogLine, glossary: &Glossary) {
    match &entry.said {
        S::Choose { text } if !glossary.is_printed(text) => {
            entry.said = S::Detail;
        }
        S::Choose { .. } => entry.sub = true,
        _ => {}
    }
}

/// A player can also run out of time over a promotion or an effect, and the turn then goes on.
fn settle_time_outs(entries: &mut Vec<LogLine>) {
    let mut current = None;
    for at in 0..entries.len() {
        let is_last = (entries.get(at + 1))
            .is_none_or(|next| matches!(next.said, S::Turn { .. } | S::Checkup | S::End { .. }));
        let LogLine { said, sub, .. } = &mut entries[at];
        match *said {
            S::Turn { who, .. } => current = who,
            S::Checkup | S::EndTurn { .. } => current = None,
            S::TimeOut { who } if is_last && current == Some(who) => {
                (*said, *sub) = (S::EndTurn { who }, false);
            }
            _ => {}
        }
    }
    entries.retain(|entry| !matches!(entry.said, S::TimeOut { .. }));
}

/// Some clients leave a placeholder in the header, but the draw beneath it names the player.
fn name_turns(entries: &mut [LogLine]) {
    let mut drawer = None;
    for entry in entries.iter_mut().rev() {
        drawer = match &mut entry.said {
            S::Draw { who, .. } => Some(*who),
            S::Turn { who, .. } => {
                *who = who.or(drawer);
                None
            }
            _ => None,
        };
    }
}

/// What a whole log shows of its cards.
#[derive(Default)]
struct Cast {
    pokemon: HashSet<SmolStr>,
    stadiums: HashSet<SmolStr>,
    /// Pairs of a Pokémon and what it evolved to.
    evolutions: HashSet<(SmolStr, SmolStr)>,
}

impl Cast {
    fn of(entries: &[LogLine]) -> Self {
        let mut cast = Self::default();
        for entry in entries {
            match &entry.said {
                S::Place { card, .. } => cast.pokemon.extend([card.key.clone()]),
                S::DrawToBench { cards, .. } => {
                    cast.pokemon.extend(cards.names.iter().map(|it| it.key.clone()))
                }
                S::Evolve { card, pokemon, .. } => {
                    cast.pokemon.insert(card.key.clone());
                    cast.evolutions.insert((pokemon.key.clone(), card.key.clone()));
                }
                S::Stadium { card, .. } => cast.stadiums.extend([card.key.clone()]),
                _ => {}
            }
        }
        cast
    }

    fn role(&self, card: &Name, glossary: &Glossary) -> Role {
        if self.stadiums.contains(&card.key) {
            Role::Stadium
        } else if self.pokemon.contains(&card.key) || glossary.kind(card) == Some(Kind::Pokemon) {
            Role::Pokemon
        } else {
            Role::Trainer
        }
    }

    /// At times the client has no line for the Knock Out of a Pokémon that was once evolved. It
    /// lists it as discarded from the card that used to be on top, and a Prize follows.
    fn find_silent_knock_out(&self, said: &mut S, later: &[LogLine]) {
        let S::DiscardFrom { owner, pokemon, cards: Lot { names, .. }, .. } = said else { return };
        let evolved = |lower: &Name, upper: &Name| {
            self.evolutions.contains(&(lower.key.clone(), upper.key.clone()))
        };
        let is_top = |it: &Name| {
            self.pokemon.contains(&it.key) && !names.iter().any(|upper| evolved(it, upper))
        };
        let mut turn = later.iter().take_while(|it| !matches!(it.said, S::Turn { .. }));
        if let Some(top) = names.iter().position(is_top)
            && self.pokemon.contains(&pokemon.key)
            && turn.any(|it| matches!(it.said, S::Prizes { who, .. } if who != *owner))
        {
            let (pokemon, shed) = (names.remove(top), std::mem::take(names));
            *said = S::KnockOut { owner: *owner, pokemon, shed, silent: true };
        }
    }
}

/// Between turns the client may tell of a Knock Out before the damage counters that caused it.
fn order_checkup(entries: &mut [LogLine]) {
    let is_over =
        |it: &LogLine| matches!(it.said, S::Turn { .. } | S::Prizes { .. } | S::NowActive { .. });
    let end = entries.iter().position(is_over).unwrap_or(entries.len());
    if let Some(last) = entries[..end].iter().rposition(|it| matches!(it.said, S::Counters { .. }))
    {
        entries[..=last].sort_by_key(|it| matches!(it.said, S::KnockOut { .. }));
    }
}

/// Merges into a statement the later ones that complete it, and marks those as details.
fn absorb(said: &mut S, later: &mut [LogLine]) {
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
                S::KnockOut { owner, pokemon, shed, .. },
                S::DiscardFrom { owner: same, pokemon: named, cards, .. },
            ) if owner == same && pokemon.key == named.key => {
                shed.extend_from_slice(&cards.names);
            }
            (
                S::Move { owner, cards: moved, from, shed, .. },
                S::DiscardFrom { owner: same, pokemon, cards, .. },
            ) if owner == same && moved.names.iter().any(|name| name.key == pokemon.key) => {
                *from = vec![routes::Origin::Pokemon];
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
            (S::Move { .. }, S::Move { .. }) => return,
            // Card text can act between the two.
            (
                S::KnockOut { .. } | S::Retreat { .. } | S::Prizes { .. },
                S::Activate { .. } | S::Use { .. },
            )
            | (S::KnockOut { .. }, S::Move { to: Zone::LostZone, .. })
            | (_, S::Detail | S::Unnamed) => continue,
            _ if entry.sub => continue,
            _ => return,
        }
        entry.said = S::Detail;
    }
}

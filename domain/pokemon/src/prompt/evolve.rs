//! The evolutions on offer. Cards that can go on the same Pokémon share a choice.

use matchbook_core::{CardId, Choice, InputKind, Seat, name_key};

use super::turn::with_text;
use super::{Sight, candidates, distinct, one_of};
use crate::facts::Stage;
use crate::text::{Board, Placed};
use crate::{Facts, InPlay, Kind, Modifier, Zone, in_force};

pub(super) fn is_evolution(facts: &Facts) -> bool {
    facts.kind.is_none_or(|kind| kind == Kind::Pokemon) && facts.stage != Some(Stage::Basic)
}

pub(super) fn evolutions(sight: &Sight, seat: Seat) -> Vec<Choice> {
    let (table, side, board) = (sight.table, &sight.table.sides[seat], Board::of(sight));
    let is_ready = |it: &&InPlay| {
        table.turn > 2 && it.since != table.turn
            || in_force::modifiers(sight, seat, Some(it)).contains(&Modifier::EarlyEvolution)
    };
    let ready: Vec<_> = side.in_play().filter(is_ready).collect();
    let mut groups: Vec<(Vec<&InPlay>, Vec<CardId>)> = Vec::new();
    for card in candidates(sight, seat, Zone::Hand, is_evolution).unwrap_or_default() {
        let mut onto = ready.clone();
        onto.retain(|&it| goes_on(sight, board.as_ref(), &card, Placed { seat, it }));
        match groups.iter_mut().find(|(pokemon, _)| *pokemon == onto) {
            Some((_, cards)) => cards.push(card),
            None => groups.push((onto, vec![card])),
        }
    }
    // Without a deck list, the hand may hold a card for any of them.
    let is_open = sight.decks[seat].is_none() && side.hand.unknown() > 0;
    if is_open && groups.iter().all(|(pokemon, _)| *pokemon != ready) {
        groups.push((ready.clone(), Vec::new()));
    }
    groups.retain(|(pokemon, _)| !pokemon.is_empty());
    let is_alone = groups.len() == 1;
    let offer = |(pokemon, suggestions): (Vec<&InPlay>, Vec<CardId>)| {
        let takes_any = pokemon == ready;
        let is_read = !(is_open && takes_any)
            && board.as_ref().is_some_and(|board| suggestions.iter().all(|it| board.is_read(it)));
        let label = match is_alone || takes_any {
            true => "Evolve".to_owned(),
            false => format!("Evolve {}", names(sight, &pokemon)),
        };
        let choice = (Choice::new("evolve", label).by(seat))
            .needs("card", "Card", InputKind::Card { suggestions })
            .needs("pokemon", "Pokémon", one_of(sight, pokemon));
        if is_read { choice } else { with_text(choice) }
    };
    groups.into_iter().map(offer).collect()
}

fn goes_on<'a>(
    sight: &Sight,
    board: Option<&Board<'a, 'a>>,
    card: &CardId,
    lower: Placed<'a>,
) -> bool {
    let Placed { seat, it } = lower;
    if board.is_some_and(|board| board.bars_card(seat, card, Some(lower)).is_some()) {
        return false;
    }
    let Some(facts) = sight.cards.facts(card) else { return true };
    let is_its_name = |from: &String| name_key(from) == *sight.cards.get(&it.card).key();
    let is_in_line = facts.evolves_from.as_ref().is_none_or(is_its_name)
        || board.is_some_and(|board| board.may_evolve_into(lower, card));
    is_in_line && (facts.stage != Some(Stage::LevelUp) || sight.table.sides[seat].is_active(&it.id))
}

fn names(sight: &Sight, pokemon: &[&InPlay]) -> String {
    let cards = distinct(pokemon.iter().map(|it| &it.card));
    let mut names: Vec<_> = cards.iter().map(|card| sight.cards.name(card)).collect();
    names.sort_unstable();
    names.dedup();
    names.join(" or ")
}

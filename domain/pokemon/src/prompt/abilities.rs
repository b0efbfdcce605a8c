//! The Abilities on offer.

use matchbook_core::{CardId, Choice, InputKind, Seat};
use matchbook_pokemon_text::program::Gate;

use super::turn::with_text;
use super::{Sight, candidates, label, one_of};
use crate::facts::AbilityKind;
use crate::text::{Board, Placed, Script, is_playable};
use crate::{Event, InPlay, Zone};

/// Which of a player's Abilities to offer.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Which {
    Usable,
    All,
}

pub(super) fn abilities(sight: &Sight, seat: Seat, which: Which) -> Vec<Choice> {
    let (mut choices, mut unknown) = (Vec::new(), Vec::new());
    let board = Board::of(sight);
    for it in sight.table.sides[seat].in_play() {
        let abilities = it.abilities(sight.cards);
        // A Poké-Body is not activated, so it is not a choice.
        let activated = abilities.known.iter().filter(|it| it.kind != Some(AbilityKind::Body));
        match &board {
            Some(board) => choices.extend(by_text(sight, board, Placed { seat, it }, which)),
            None => choices.extend(
                activated
                    .map(|ability| with_text(of_pokemon(sight, seat, it, Some(&ability.name)))),
            ),
        }
        if !abilities.complete {
            unknown.push(it);
        }
    }
    choices.extend(board.iter().flat_map(|board| from_piles(sight, board, seat, which)));
    if !unknown.is_empty() {
        let other = Choice::new("use_ability", "Use an Ability").by(seat);
        let other = other.accepts("name", "Ability", InputKind::Name {});
        choices.push(with_text(other.needs("pokemon", "Pokémon", one_of(sight, unknown))));
    }
    choices
}

/// The Abilities that would have acted by themselves just now, if the printing were known.
pub(super) fn perhaps_due(sight: &Sight) -> Vec<Choice> {
    let Some(board) = Board::of(sight) else { return Vec::new() };
    let mut choices = Vec::new();
    for (user @ Placed { seat, it }, name) in board.perhaps_due() {
        let scripts = board.abilities_named(Some(user), &it.card, Some(name));
        let is_usable = |script| is_playable(&board, &heading(seat, &it.card, Some(it), script));
        let choice = of_pokemon(sight, seat, it, Some(name));
        if scripts.iter().any(is_usable) && !choices.contains(&choice) {
            choices.push(choice);
        }
    }
    choices
}

fn of_pokemon(sight: &Sight, seat: Seat, it: &InPlay, name: Option<&str>) -> Choice {
    let card = sight.cards.name(&it.card);
    let alike = sight.table.sides[seat].in_play().filter(|it| sight.cards.name(&it.card) == card);
    let called = if alike.count() > 1 { label(sight, it) } else { card.to_owned() };
    let label = name.map_or_else(|| format!("Use {called}"), |name| format!("{called}: {name}"));
    let choice = Choice::new("use_ability", label).by(seat).with("pokemon", &it.id);
    name.into_iter().fold(choice, |choice, name| choice.with("name", name))
}

/// Those that the Pokémon can use now, and those whose text is unread.
fn by_text<'a>(
    sight: &Sight,
    board: &Board<'a, 'a>,
    user: Placed<'a>,
    which: Which,
) -> Vec<Choice> {
    let Placed { seat, it } = user;
    let (mut seen, mut choices) = (Vec::new(), Vec::new());
    for script in board.abilities_named(Some(user), &it.card, None) {
        let is_unread = script.name.is_some() && !script.text.is_read();
        let is_entered = script.is_chosen() || which == Which::All && script.is_triggered();
        if seen.contains(&script.name) || !is_unread && !is_entered {
            continue;
        }
        seen.push(script.name);
        let choice = of_pokemon(sight, seat, it, script.name);
        if which == Which::All || is_playable(board, &heading(seat, &it.card, Some(it), &script)) {
            choices.push(if is_unread { with_text(choice) } else { choice });
        }
    }
    choices
}

/// The Abilities that work from the hand or the discard pile.
fn from_piles<'a>(sight: &Sight, board: &Board<'a, 'a>, seat: Seat, which: Which) -> Vec<Choice> {
    let mut choices = Vec::new();
    for zone in [Zone::Hand, Zone::Discard] {
        let has_any =
            |facts: &crate::Facts| facts.abilities.as_ref().is_some_and(|it| !it.is_empty());
        for card in candidates(sight, seat, zone, has_any).unwrap_or_default() {
            for script in board.abilities_named(None, &card, None) {
                let mut gates = script.play.iter().flat_map(|play| &play.gates);
                let works_there = script.is_chosen()
                    && gates
                        .any(|it| matches!(it.says, Gate::FromPile(pile) if zone == pile.into()));
                let Some(name) = script.name.filter(|_| works_there) else { continue };
                if which == Which::All || is_playable(board, &heading(seat, &card, None, &script)) {
                    let label = format!("{} in {zone}: {name}", sight.cards.name(&card));
                    let choice = Choice::new("use_ability", label).by(seat);
                    choices.push(choice.with("card", &card).with("name", name));
                }
            }
        }
    }
    choices
}

fn heading(seat: Seat, card: &CardId, user: Option<&InPlay>, script: &Script) -> Event {
    let (pokemon, name) = (user.map(|it| it.id.clone()), script.name.map(str::to_owned));
    Event::AbilityUsed { seat, card: card.clone(), pokemon, name, or_attack: false }
}

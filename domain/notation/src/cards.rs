//! The cards that a line can name.

use std::collections::HashMap;

use matchbook_core::{AnyCatalogue, CardId, Choice, InputKind, Match, Seat, name_key};
use serde_json::{Value, json};

use crate::line::Line;
use crate::names::Name;

/// What can be named for an input, each with its value.
pub type Options = Vec<(Name, Value)>;

/// A name with several printings stands for any of them, unless the printing's id follows it.
pub fn named<'a>(state: &dyn Match, cards: impl IntoIterator<Item = &'a CardId>) -> Options {
    let met: HashMap<_, _> = state.cards_met().into_iter().collect();
    let mut by_name: Vec<(&str, Vec<&CardId>)> = Vec::new();
    for card in cards {
        let name = met.get(card).copied().unwrap_or(card.as_str());
        match by_name.iter_mut().find(|(other, _)| *other == name) {
            Some((_, printings)) if printings.contains(&card) => {}
            Some((_, printings)) => printings.push(card),
            None => by_name.push((name, vec![card])),
        }
    }
    let mut options = Vec::new();
    for (name, printings) in by_name {
        let any = if let [only] = printings[..] { json!(only) } else { json!(name) };
        options.push((Name::new(name, ""), any));
        let printings = printings.into_iter().filter(|id| id.as_str() != name);
        options.extend(printings.map(|id| (Name::new(name, id.as_str()).shy(), json!(id))));
    }
    options
}

pub fn listed(state: &dyn Match, seat: Option<Seat>) -> Option<Options> {
    Some(named(state, state.cards_listed(seat?)?))
}

pub fn met(state: &dyn Match) -> Options {
    named(state, state.cards_met().into_iter().map(|(card, _)| card))
}

/// The catalogue's names that the token at `at` may begin.
pub fn in_catalogue(line: &Line, at: usize, catalogue: &dyn AnyCatalogue) -> Options {
    let typed = name_key(line.typed(at..at + 1));
    let mut names = if typed.is_empty() { Vec::new() } else { catalogue.names() };
    names.retain(|name| name_key(name).contains(typed.as_str()));
    names.sort_by_key(|name| (!name_key(name).starts_with(typed.as_str()), name.len(), *name));
    names.into_iter().map(|name| (Name::new(name, ""), json!(name))).collect()
}

/// The plays that can be made with a card, legal or not, each suggesting that card alone. A name
/// that nothing knows could be any kind of card.
pub fn plays_of(state: &dyn Match, card: &str, catalogue: &dyn AnyCatalogue) -> Vec<Choice> {
    let met = state.cards_met().into_iter().map(|(id, _)| id).find(|id| id.as_str() == card);
    let (plays, known) = match met {
        Some(id) => (state.any_plays(), Some(id.clone())),
        None => match state.meeting(card, catalogue) {
            Some((state, id)) => (state.any_plays(), Some(id)),
            None => (state.any_plays(), None),
        },
    };
    let with_card = |mut choice: Choice| {
        let needed = choice.inputs.iter_mut().filter(|input| !input.optional);
        let suggestions = needed.into_iter().find_map(|input| match &mut input.takes {
            InputKind::Card { suggestions } => Some(suggestions),
            _ => None,
        })?;
        known.as_ref().is_none_or(|id| suggestions.contains(id)).then_some(())?;
        *suggestions = vec![known.clone().unwrap_or_else(|| CardId::new(card))];
        Some(choice)
    };
    plays.into_iter().filter_map(with_card).collect()
}

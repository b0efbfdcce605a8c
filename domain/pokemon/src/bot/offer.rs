//! Reads the prompt's choices.

use matchbook_core::{Choice, InputKind};

use super::Card;
use super::board::Board;
use crate::InPlay;

impl<'a> Board<'a> {
    pub fn offers(self, kind: &'a str) -> impl Iterator<Item = &'a Choice> {
        self.prompt.offers(kind).filter(move |choice| choice.seat == Some(self.seat))
    }

    /// The cards in the hand that the prompt offers for this action.
    pub fn offered_cards(self, kind: &'a str) -> impl Iterator<Item = &'a Card> + Clone {
        let suggested = self.offers(kind).flat_map(|choice| match input(choice, "card") {
            Some(InputKind::Card { suggestions }) => &suggestions[..],
            _ => &[],
        });
        let suggested: Vec<_> = suggested.collect();
        // The record tells two printings of one name apart only where it has seen them.
        let is_suggested = move |card: &&Card| {
            suggested.iter().any(|id| self.sight.cards.get(id).key() == card.key())
        };
        self.hand().iter().filter(is_suggested)
    }

    /// The player's Pokémon that the prompt offers for this action.
    pub fn offered_pokemon(self, kind: &'a str) -> impl Iterator<Item = &'a InPlay> + Clone {
        let options = match self.offers(kind).find_map(|choice| input(choice, "pokemon")) {
            Some(InputKind::OneOf { options }) => &options[..],
            _ => &[],
        };
        let is_offered =
            move |it: &&InPlay| options.iter().any(|pick| pick.value == serde_json::json!(it.id));
        self.own().in_play().filter(is_offered)
    }
}

fn input<'a>(choice: &'a Choice, field: &str) -> Option<&'a InputKind> {
    choice.inputs.iter().find(|input| input.field == field).map(|input| &input.takes)
}

/// Whether the prompt leaves the card's text for the sender to declare.
pub(super) fn is_declared(choice: &Choice) -> bool {
    input(choice, "effects").is_some()
}

pub(super) fn needs(choice: &Choice, field: &str) -> bool {
    choice.inputs.iter().any(|input| input.field == field && !input.optional)
}

pub(super) fn settled<'a>(choice: &'a Choice, field: &str) -> Option<&'a str> {
    choice.action.get(field)?.as_str()
}

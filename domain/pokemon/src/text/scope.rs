//! What a program's pronouns mean at one point of it.

use matchbook_core::{CardId, Coin, Seat};

use super::span::Span;
use crate::{PokemonId, PokemonRef};

#[derive(Clone, Debug)]
pub struct Scope {
    pub you: Seat,
    /// The card that has the text.
    pub card: CardId,
    pub this: Option<PokemonRef>,
    /// An import may have put the card on the wrong one of several Pokémon, so "this" is any of
    /// those that it guessed at.
    pub this_is_guessed: bool,
    pub that: Vec<PokemonRef>,
    pub attacking: Option<PokemonRef>,
    pub switched_out: Option<PokemonRef>,
    pub flips: Vec<Coin>,
    pub moved: Lot,
    pub seen: Lot,
    pub done: Span,
    pub damage_done: Span,
    pub attack_cost: Span,
    /// The Trainer that is being played already lies in this player's discard pile.
    pub is_played_by: Option<Seat>,
}

/// Some cards, and the names of those that everyone saw.
#[derive(Clone, Debug, Default)]
pub struct Lot {
    pub count: i32,
    pub named: Vec<CardId>,
}

impl Lot {
    pub fn unnamed(&self) -> i32 {
        (self.count - Span::of(self.named.len()).most).max(0)
    }
}

impl Scope {
    pub fn new(you: Seat, card: &CardId, this: Option<&PokemonId>) -> Self {
        Self {
            you,
            card: card.clone(),
            this: this.map(|id| PokemonRef::new(you, id)),
            this_is_guessed: false,
            that: Vec::new(),
            attacking: None,
            switched_out: None,
            flips: Vec::new(),
            moved: Lot::default(),
            seen: Lot::default(),
            done: Span::ZERO,
            damage_done: Span::ZERO,
            attack_cost: Span::UNKNOWN,
            is_played_by: None,
        }
    }

    pub fn about(&self, that: PokemonRef) -> Self {
        Self { that: vec![that], ..self.clone() }
    }
}

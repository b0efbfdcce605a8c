//! What the cards in play make true. It reads only what every viewer knows, so its findings can be
//! public, and it is the same for whoever asks.

mod amounts;
mod damage;
mod energy;
mod filters;
mod limits;
mod moments;
mod repertoire;
mod standing;
mod stats;

use std::cell::{Cell, OnceCell};

use matchbook_core::{CardId, Cards, Rule, Seat, Setup, Sight};

pub use self::damage::{Blow, Sum};
pub use self::filters::seats;
use self::standing::Standing;
pub use self::standing::{Form, Source};
use crate::history::{Use, What};
use crate::{Edition, Facts, InPlay, Kind, Pokemon, PokemonId, PokemonRef, Table};

/// A table with the facts of its cards. Programs live as long as those facts, which is `'c`.
pub struct Board<'t, 'c> {
    pub table: &'t Table,
    pub cards: &'c Cards<Facts>,
    pub setup: &'t Setup<Pokemon>,
    standing: OnceCell<Standing<'t, 'c>>,
    /// How many rules are being worked out, one within another.
    depth: Cell<u8>,
}

/// A Pokémon in play, with its owner.
#[derive(Clone, Copy, Debug)]
pub struct Placed<'t> {
    pub seat: Seat,
    pub it: &'t InPlay,
}

impl Placed<'_> {
    pub fn as_ref(self) -> PokemonRef {
        PokemonRef::new(self.seat, &self.it.id)
    }

    pub fn is(self, other: &PokemonRef) -> bool {
        other.is(self.seat, &self.it.id)
    }
}

/// A rule that a play breaks, with a message that quotes the card.
#[derive(Clone, Debug, PartialEq)]
pub struct Breach {
    pub rule: Rule,
    pub message: String,
}

impl Breach {
    pub fn new(rule: Rule, fault: &str, title: &str, sentence: &str) -> Self {
        let quote =
            if sentence.is_empty() { String::new() } else { format!(" {title}: “{sentence}”") };
        Self { rule, message: format!("{fault}{quote}") }
    }
}

impl<'a> Board<'a, 'a> {
    /// `None` in a match whose card text is declared.
    pub fn of(sight: &Sight<'a, Pokemon>) -> Option<Self> {
        sight.table.reads_text.then(|| Self::new(sight.table, sight.cards, sight.setup))
    }
}

impl<'t, 'c: 't> Board<'t, 'c> {
    pub fn new(table: &'t Table, cards: &'c Cards<Facts>, setup: &'t Setup<Pokemon>) -> Self {
        Self { table, cards, setup, standing: OnceCell::new(), depth: Cell::new(0) }
    }

    pub fn find(&self, seat: Seat, id: &PokemonId) -> Option<Placed<'t>> {
        Some(Placed { seat, it: self.table.sides[seat].pokemon(id)? })
    }

    pub fn get(&self, pokemon: &PokemonRef) -> Option<Placed<'t>> {
        self.find(pokemon.seat, &pokemon.id)
    }

    pub fn active(&self, seat: Seat) -> Option<Placed<'t>> {
        Some(Placed { seat, it: self.table.sides[seat].active.as_ref()? })
    }

    pub fn side(&self, seat: Seat) -> impl Iterator<Item = Placed<'t>> + Clone + use<'t> {
        self.table.sides[seat].in_play().map(move |it| Placed { seat, it })
    }

    pub fn is_active(&self, pokemon: Placed) -> bool {
        self.table.sides[pokemon.seat].is_active(&pokemon.it.id)
    }

    pub fn name(&self, pokemon: Placed) -> String {
        self.cards.name(&pokemon.it.card).to_owned()
    }

    /// The Pokémon that an import may have mixed this one up with, itself included.
    pub fn mixed_up_with(&self, pokemon: Placed<'t>) -> impl Iterator<Item = Placed<'t>> + use<'t> {
        let is_alike =
            move |it: &Placed| it.it.id == pokemon.it.id || it.it.guessed && pokemon.it.guessed;
        self.side(pokemon.seat).filter(is_alike)
    }

    /// The printings of this format that the card may be. None if its facts are unknown.
    pub fn printings(&self, card: &CardId) -> Vec<&'c Facts> {
        let all = self.cards.facts(card).map_or(&[][..], Facts::each_printing);
        in_format(all.iter().collect(), self.setup.edition)
    }

    /// Whether every text that the card may have is read.
    pub fn is_read(&self, card: &CardId) -> bool {
        let printings = self.printings(card);
        let is_read = |facts: &&Facts| {
            let texts = facts.texts(self.cards.name(card));
            texts.own.is_read()
                && texts.abilities.iter().chain(&texts.attacks).all(|it| it.1.is_read())
        };
        !printings.is_empty() && printings.iter().all(is_read)
    }

    /// Those that also have the attacks and Abilities which this Pokémon has used.
    pub fn printings_of(&self, pokemon: Placed) -> Vec<&'c Facts> {
        let card = &pokemon.it.card;
        let mut found = self.printings(card);
        if found.len() < 2 {
            return found;
        }
        let is_own = |it: &&Use| {
            (it.seat, it.pokemon.as_ref(), &it.card) == (pokemon.seat, Some(&pokemon.it.id), card)
        };
        // An import may have given earlier plays to the wrong Pokémon, but never this turn's attack.
        let is_sure = |used: &&Use| {
            let mut now = self.table.history.of(pokemon.seat, &pokemon.it.id, self.table.turn);
            !pokemon.it.guessed
                || now.any(|it| matches!(it, What::Attacked(name) if *name == used.name))
        };
        for used in self.table.history.used.iter().filter(is_own).filter(is_sure) {
            narrow(&mut found, |facts| {
                let texts = facts.texts(self.cards.name(card));
                texts.attacks.iter().chain(&texts.abilities).any(|(name, _)| *name == used.name)
            });
        }
        found
    }
}

/// Those printings of one name that this format plays.
pub fn in_format(mut printings: Vec<&Facts>, edition: Edition) -> Vec<&Facts> {
    // Darkness and Metal Energy were once Special Energy of the same names.
    narrow(&mut printings, |it| edition != Edition::Standard || it.kind == Some(Kind::BasicEnergy));
    narrow(&mut printings, |it| it.regulation_mark.is_some() == (edition == Edition::Standard));
    // A Trainer or Energy plays by its latest wording, whichever printing it is.
    let latest = printings.iter().map(|facts| facts.regulation_mark).max().flatten();
    narrow(&mut printings, |it| it.kind == Some(Kind::Pokemon) || it.regulation_mark == latest);
    // One from before the marks has had errata, and does not have its latest wording on it.
    let is_superseded = |it: &Facts| {
        it.regulation_mark.is_none()
            && it.released.is_some()
            && it.wording.is_some()
            && it.kind != Some(Kind::Pokemon)
    };
    printings.retain(|it| edition != Edition::Standard || !is_superseded(it));
    printings
}

/// Keeps those that fit, unless none does.
fn narrow(printings: &mut Vec<&Facts>, fits: impl Fn(&Facts) -> bool) {
    if printings.len() > 1 && printings.iter().any(|facts| fits(facts)) {
        printings.retain(|facts| fits(facts));
    }
}

//! What only a person can tell the interpreter, and how it gets the answer.

use matchbook_core::{CardId, Seat, name_key};
use matchbook_pokemon_text::program::Filter;

use super::{Flow, Machine, Mode, Stop};
use crate::text::script::first_sentence;
use crate::text::span::{Span, Truth};
use crate::text::{Scope, Script};
use crate::{Event, PokemonRef, Zone, rules};

pub const YES: &str = "yes";
pub const NO: &str = "no";

#[derive(Clone, Debug)]
pub struct Question {
    pub seat: Seat,
    /// The card, attack or Ability.
    pub title: String,
    pub sentence: String,
    pub ask: Ask,
}

#[derive(Clone, Debug)]
pub enum Ask {
    /// Each option is a value and its label.
    Choice {
        label: String,
        options: Vec<(String, String)>,
        /// "No" declines what a player may do, and does not deny a fact.
        may_decline: bool,
    },
    Number {
        label: &'static str,
        within: Span,
        likely: Option<i32>,
    },
    /// With no count, coins are flipped until tails.
    Flips(Option<Span>),
    Pokemon {
        among: Vec<PokemonRef>,
        count: Span,
    },
    Cards(Box<CardsAsked>),
    /// The card that takes the place of a Pokémon's top card.
    Exchange {
        pokemon: PokemonRef,
        from: Zone,
        to: Zone,
        filter: Filter,
    },
    /// Cards that are shown and stay where they are.
    Shown {
        seat: Seat,
        zone: Zone,
        count: Span,
    },
    /// Damage counters that are put on one of `to`, or moved there from one of `from`.
    Counters {
        from: Vec<PokemonRef>,
        to: Vec<PokemonRef>,
        count: Span,
    },
}

/// Cards that move.
#[derive(Clone, Debug)]
pub struct CardsAsked {
    pub seat: Seat,
    pub from: Zone,
    pub to: Zone,
    pub givers: Vec<PokemonRef>,
    pub receivers: Vec<PokemonRef>,
    pub evolves: bool,
    pub shown: bool,
    pub count: Span,
    /// The cards that can be chosen, where everyone can see them.
    pub options: Option<Vec<CardId>>,
    pub filter: Filter,
    /// The kinds of card that the text lists, and the most of each.
    pub kinds: Vec<(Filter, i32)>,
    pub different_types: bool,
    pub scope: Scope,
}

impl<'c> Machine<'_, 'c> {
    pub(super) fn ask<T>(&self, ask: Ask) -> Flow<T> {
        let (title, sentence) = (self.script.title(self.cards), self.sentence.to_owned());
        Err(Stop::Ask(Box::new(Question { seat: self.scope.you, title, sentence, ask })))
    }

    /// One of the options: as it was answered, or by asking, or each in a run of its own. The first
    /// is what declining means.
    pub(super) fn choose(
        &mut self,
        label: &str,
        options: impl Fn() -> Vec<(String, String)>,
        count: usize,
    ) -> Flow<usize> {
        self.choose_or_decline(label, options, count, false)
    }

    fn choose_or_decline(
        &mut self,
        label: &str,
        options: impl Fn() -> Vec<(String, String)>,
        count: usize,
        may_decline: bool,
    ) -> Flow<usize> {
        if count < 2 {
            return Ok(0);
        }
        if let Some((at, Event::Chose { choice, .. })) = self.trace.next_answer() {
            let is_meant =
                |(value, _): &(String, _)| choice.as_deref().map(name_key) == Some(name_key(value));
            if let Some(chosen) =
                options().iter().position(is_meant).or(choice.is_none().then_some(0))
            {
                self.trace.claim(at, 1, true);
                return Ok(chosen);
            }
        }
        if self.may_ask() {
            return self.ask(Ask::Choice {
                label: label.to_owned(),
                options: options(),
                may_decline,
            });
        }
        Ok(self.branch(count))
    }

    pub(super) fn yes_or_no(&mut self, label: &str, may_decline: bool) -> Flow<bool> {
        let options = || vec![(NO.to_owned(), "No".to_owned()), (YES.to_owned(), "Yes".to_owned())];
        Ok(self.choose_or_decline(label, options, 2, may_decline)? == 1)
    }

    /// Settles something that the record may not show.
    pub(super) fn holds(&mut self, truth: Truth, label: impl FnOnce() -> String) -> Flow<bool> {
        if let Some(known) = truth {
            return Ok(known);
        }
        (self.unsure, self.could_act) = (true, true);
        self.yes_or_no(&label(), false)
    }

    /// Settles a number that the record may not show.
    pub(super) fn number(&mut self, within: Span, label: &'static str) -> Flow<i32> {
        if let Some(known) = within.exact() {
            return Ok(known);
        }
        (self.unsure, self.could_act) = (true, true);
        if let Some(answered) = self.answered_number(within, label)? {
            return Ok(answered);
        }
        // No text repeats itself for more than the cards of a deck.
        let options = usize::try_from(within.most - within.least).unwrap_or(0).min(60) + 1;
        Ok(within.least + Span::of(self.branch(options)).most)
    }

    /// The number that a player gave, after asking for it if that can be done.
    pub(super) fn answered_number(
        &mut self,
        within: Span,
        label: &'static str,
    ) -> Flow<Option<i32>> {
        self.answered_with_hint(within, label, None)
    }

    pub(super) fn answered_with_hint(
        &mut self,
        within: Span,
        label: &'static str,
        likely: Option<i32>,
    ) -> Flow<Option<i32>> {
        if let Some((at, Event::Chose { choice, .. })) = self.trace.next_answer() {
            let number = choice.as_deref().and_then(|it| it.parse().ok()).unwrap_or(within.least);
            self.trace.claim(at, 1, false);
            if !within.contains(number) {
                self.fault(
                    rules::TEXT_COUNT,
                    Some(at),
                    &format!("It comes to {within}, not {number}."),
                )?;
            }
            return Ok(Some(number));
        }
        if self.may_ask() { self.ask(Ask::Number { label, within, likely }) } else { Ok(None) }
    }

    /// Which of a name's printings, or of a card's Abilities, is meant.
    pub(super) fn choose_script<'s>(&mut self, scripts: &'s [Script<'c>]) -> Flow<&'s Script<'c>> {
        let label = |script: &Script| {
            let damage = script.attack.and_then(|it| it.damage).filter(|&it| it > 0);
            let damage = damage.map(|it| format!(" for {it}")).unwrap_or_default();
            let sentence = script.play.map_or("", first_sentence);
            format!("{}{damage}. {sentence}", script.name.unwrap_or("The card")).trim().to_owned()
        };
        let options = || {
            (1..)
                .zip(scripts)
                .map(|(number, it): (u8, _)| (number.to_string(), label(it)))
                .collect()
        };
        self.unsure |= scripts.len() > 1 && self.mode == Mode::Stated;
        Ok(&scripts[self.choose("Which is it?", options, scripts.len())?])
    }
}

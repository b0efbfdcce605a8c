//! Which answers a question really leaves open. It rests only on what everyone can see.

use matchbook_core::{Cards, Seat, Setup};

use super::run::Outcome;
use super::{Ask, Mode, Question, run};
use crate::history::Resolving;
use crate::{Event, Facts, Pokemon, PokemonRef};

/// A play that is waiting for `seat` to answer.
#[derive(Clone, Copy)]
pub struct Waiting<'a> {
    pub play: &'a Resolving,
    pub cards: &'a Cards<Facts>,
    pub setup: &'a Setup<Pokemon>,
    pub seat: Seat,
}

impl Waiting<'_> {
    /// Whether the text can go on from this option, which it cannot past a cost that is not there.
    pub fn is_open(self, option: &str) -> bool {
        let outcome = self.after(self.chose(Some(option), None));
        outcome.faults.iter().all(|fault| fault.shown_by <= self.play.events.len())
    }

    /// Whether declining would leave the play without any effect. Nobody may play a Trainer or use
    /// an Ability for nothing, though a search may fail, since it shuffles the deck.
    pub fn is_idle_if_declined(self) -> bool {
        let is_chosen = matches!(
            self.play.heading,
            Event::TrainerPlayed { .. } | Event::AbilityUsed { .. } | Event::StadiumUsed { .. }
        );
        let is_talk = |event: &Event| matches!(event, Event::Asked { .. } | Event::Chose { .. });
        is_chosen && self.play.events.iter().all(is_talk) && {
            let outcome = self.after(self.chose(None, None));
            outcome.question.is_none() && outcome.derived.is_empty()
        }
    }

    /// What is asked next, if this Pokémon is chosen.
    pub fn question_after(self, pokemon: &PokemonRef) -> Option<Question> {
        self.after(self.chose(None, Some(pokemon))).question
    }

    /// The answer, if there can be no other.
    pub fn only_answer(self, ask: &Ask) -> Option<Event> {
        match ask {
            Ask::Choice { options, .. } => {
                let mut open = options.iter().filter(|(value, _)| self.is_open(value));
                let (only, _) = open.next().filter(|_| open.next().is_none())?;
                Some(self.chose(Some(only), None))
            }
            Ask::Pokemon { among, .. } if among.len() == 1 && self.is_idle_if_declined() => {
                Some(self.chose(None, among.first()))
            }
            _ => None,
        }
    }

    fn chose(self, choice: Option<&str>, pokemon: Option<&PokemonRef>) -> Event {
        let (choice, pokemon) = (choice.map(str::to_owned), Vec::from_iter(pokemon.cloned()));
        Event::Chose { seat: self.seat, choice, pokemon }
    }

    fn after(self, answer: Event) -> Outcome {
        let mut play = self.play.clone();
        play.events.push(answer);
        run(&play, self.cards, self.setup, Mode::Open)
    }
}

//! Effects that outlast their play.

use matchbook_pokemon_text::program::{Duration, Lasting};

use super::{Flow, Machine, Mode, Stop};
use crate::event::LastingText;
use crate::text::script::{lastings, lastings_of_sentence};
use crate::{Event, PokemonRef};

impl<'c> Machine<'_, 'c> {
    pub(super) fn lasting(&mut self, lasting: &'c Lasting) -> Flow {
        let bearers: Vec<Option<PokemonRef>> = match &lasting.on {
            Some(which) => {
                let picked = self.pick(which)?;
                self.scope.that.clone_from(&picked);
                self.reached(picked)?.into_iter().map(Some).collect()
            }
            None => vec![None],
        };
        self.lay_on(bearers, lasting)
    }

    /// Ends the run of a stated play that cannot be followed. A later play may show one of its
    /// lasting effects, so each is recorded as one that perhaps took hold.
    pub(super) fn give_up(&mut self) -> Flow {
        self.unsure = true;
        let defender = self.board().active(self.scope.you.opponent()).map(|it| it.as_ref());
        self.scope.that = defender.into_iter().collect();
        for step in self.script.play.into_iter().flat_map(|play| &play.steps) {
            self.sentence = &step.sentence;
            for lasting in lastings(&step.says) {
                let bearers = lasting.on.as_ref().map_or(vec![None], |which| {
                    self.candidates(which).into_iter().map(|(it, _)| Some(it)).collect()
                });
                self.lay_on(bearers, lasting)?;
            }
        }
        Err(Stop::Unread)
    }

    /// `None` stands for an effect that is on no Pokémon.
    fn lay_on(&mut self, bearers: Vec<Option<PokemonRef>>, lasting: &'c Lasting) -> Flow {
        let (turn, seat) = (self.table.turn, self.scope.you);
        let (theirs, yours) = if self.table.current == seat { (1, 2) } else { (2, 1) };
        let (first, last) = match lasting.during {
            Duration::ThisTurn => (0, Some(0)),
            Duration::OpponentsNextTurn => (theirs, Some(theirs)),
            Duration::YourNextTurn => (yours, Some(yours)),
            Duration::UntilEndOfOpponentsNextTurn => (0, Some(theirs)),
            Duration::UntilEndOfYourNextTurn => (0, Some(yours)),
            Duration::Indefinitely => (0, None),
        };
        let parts = lastings_of_sentence(self.script.text, self.sentence);
        let part = parts.iter().position(|it| std::ptr::eq(*it, lasting)).unwrap_or(0);
        for on in bearers {
            let attack = match on.as_ref().filter(|_| lasting.names_an_attack) {
                Some(on) => self.name_an_attack(on)?,
                None => None,
            };
            let text = LastingText {
                seat,
                card: self.script.card.clone(),
                name: self.script.name.map(str::to_owned),
                sentence: self.sentence.to_owned(),
                part: part.try_into().unwrap_or(u8::MAX),
                on,
                first_turn: turn.saturating_add(first),
                last_turn: last.map(|last| turn.saturating_add(last)),
                attack,
                perhaps: self.is_guessing || self.unsure && self.mode == Mode::Stated,
            };
            let is_it = |event: &Event| matches!(event, Event::TextLasts(it) if (&it.sentence, it.part, &it.on) == (&text.sentence, text.part, &text.on));
            self.always(Event::TextLasts(Box::new(text.clone())), is_it);
        }
        Ok(())
    }

    fn name_an_attack(&mut self, of: &PokemonRef) -> Flow<Option<String>> {
        let board = self.board();
        let attacks = board.get(of).map(|it| board.attacks(it).attacks).unwrap_or_default();
        let mut names: Vec<_> = attacks.iter().filter_map(|it| it.name).collect();
        names.dedup();
        if names.len() > 1 && self.trace.next_answer().is_none() && !self.may_ask() {
            return Ok(None);
        }
        let options = || names.iter().map(|&name| (name.to_owned(), name.to_owned())).collect();
        Ok(names
            .get(self.choose("Which attack?", options, names.len())?)
            .map(|&name| name.to_owned()))
    }
}

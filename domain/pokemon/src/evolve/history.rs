//! Keeps the history that card text asks about.

use std::sync::Arc;

use matchbook_core::{CardId, Seat, name_key};

use crate::history::{Happening, History, Resolving, Use, What};
use crate::{Event, PokemonId, PokemonRef, Step, Table, Zone};

impl History {
    fn begin_a_play(&mut self) {
        self.fresh = self.recent.len();
        self.settle();
    }

    fn settle(&mut self) {
        self.settled = self.recent.len();
    }
}

impl Table {
    /// Notes an event, on the table as it was before the event.
    pub(super) fn remember(&mut self, event: &Event) {
        let follows_an_attack =
            matches!(event, Event::TurnEnded { .. }) && self.step == Step::Attacked;
        if begins_a_play(event) {
            Arc::make_mut(&mut self.history).begin_a_play();
        } else if follows_an_attack || matches!(event, Event::Promoted { .. }) {
            Arc::make_mut(&mut self.history).settle();
        }
        match *event {
            Event::TurnBegan { turn, .. } => self.forget(turn),
            Event::TurnRestated { turn, .. } => {
                self.forget(turn);
                Arc::make_mut(&mut self.history).restated_in = turn;
            }
            Event::SideRestated(_) => Arc::make_mut(&mut self.history).restated_in = self.turn,
            Event::TurnEnded { seat, .. } => self.note(seat, None, None, What::TurnEnded),
            Event::TrainerPlayed { seat, ref card, .. } => {
                self.note(seat, None, Some(card), What::TrainerPlayed);
            }
            Event::Benched { seat, ref pokemon, ref card, from } => {
                let what = What::Benched { from_hand: from.is_none() };
                self.note(seat, Some(pokemon), Some(card), what);
            }
            Event::Evolved { seat, ref pokemon, ref card, from } => {
                let Some(lower) = self.top_card(seat, pokemon) else { return };
                let from_hand = from.is_none_or(|zone| zone == Zone::Hand);
                self.note(
                    seat,
                    Some(pokemon),
                    Some(card),
                    What::Evolved { from: lower, from_hand },
                );
            }
            Event::EnergyAttached { seat, ref pokemon, ref card }
            | Event::ToolAttached { seat, ref pokemon, ref card } => {
                self.note_on(seat, pokemon, What::Attached(card.clone()));
            }
            Event::Moved(ref moved) if moved.from == Zone::Hand => {
                let Some(pokemon) = &moved.to_pokemon else { return };
                for card in &moved.cards {
                    self.note_on(moved.seat, pokemon, What::Attached(card.clone()));
                }
            }
            Event::Attacked { seat, ref pokemon, ref name } => {
                let Some(card) = self.top_card(seat, pokemon) else { return };
                self.note(seat, Some(pokemon), Some(&card), What::Attacked(name_key(name)));
                self.note_use(seat, Some(pokemon), &card, name);
            }
            Event::AbilityUsed { seat, ref card, ref pokemon, ref name, .. } => {
                let what = What::Used(name.as_deref().map(name_key));
                self.note(seat, pokemon.as_ref(), Some(card), what);
                // A log cannot say which of several copies used it, so that tells no printing.
                let copies = self.sides[seat].in_play().filter(|it| it.card == *card).count();
                let user = pokemon.as_ref().filter(|_| copies < 2);
                name.iter().for_each(|name| self.note_use(seat, user, card, name));
            }
            Event::Chose { seat, choice: Some(ref name), .. }
                if name.starts_with(char::is_uppercase) =>
            {
                self.note(seat, None, None, What::Borrowed(name_key(name)));
            }
            Event::StadiumUsed { seat, ref card } => {
                self.note(seat, None, Some(card), What::Used(None));
            }
            Event::Triggered(ref it) => {
                let (name, sentence) = (it.name.as_deref().map(name_key), it.sentence.as_str());
                let what = What::Triggered { name, sentence: sentence.into(), on: it.on.clone() };
                self.note(it.seat, it.pokemon.as_ref(), Some(&it.card), what);
            }
            Event::TextLasts(ref lasting) => {
                Arc::make_mut(&mut self.history).lasting.push((**lasting).clone());
            }
            Event::Damaged { seat, ref pokemon, amount, .. } if amount > 0 => {
                self.note_on(seat, pokemon, What::Damaged { amount, by: self.attacker() });
            }
            Event::CountersPut { seat, ref pokemon, .. } => {
                self.note_on(seat, pokemon, What::Countered);
            }
            Event::Healed { seat, ref pokemon, amount } if amount > 0 => {
                self.note_on(seat, pokemon, What::Healed);
            }
            Event::Retreated { seat, to: ref pokemon, .. }
            | Event::Switched { seat, ref pokemon }
            | Event::Promoted { seat, ref pokemon } => {
                if let Some(old) = self.sides[seat].active.as_ref().map(|it| it.id.clone()) {
                    self.note_on(seat, &old, What::MovedToBench);
                }
                self.note_on(seat, pokemon, What::MovedToActive);
            }
            Event::KnockedOut { seat, ref pokemon, .. } => self.note_knock_out(seat, pokemon),
            Event::PrizesTaken { seat, count } => {
                self.note(seat, None, None, What::TookPrizes(count))
            }
            _ => {}
        }
    }

    /// Follows the play in hand, on the table as it is after the event.
    pub(super) fn follow_play(&mut self, event: &Event) {
        match event {
            Event::TrainerPlayed { .. }
            | Event::StadiumUsed { .. }
            | Event::AbilityUsed { .. }
            | Event::Attacked { .. }
            | Event::Triggered(_) => {
                self.resolving = None;
                let (heading, start) = (event.clone(), Arc::new(self.clone()));
                let play = Resolving { heading, start, events: Vec::new(), waiting: false };
                self.resolving = Some(Box::new(play));
            }
            Event::TurnRestated { .. } | Event::SideRestated(_) => self.resolving = None,
            _ if begins_a_play(event) => self.resolving = None,
            Event::PrizesWaived { .. } => {}
            _ => {
                let Some(play) = &mut self.resolving else { return };
                play.waiting = matches!(event, Event::Asked { .. });
                play.events.push(event.clone());
            }
        }
    }

    /// Attacks' effects on a Pokémon end when it leaves the Active Spot or evolves.
    pub(super) fn end_lasting_on(&mut self, seat: Seat, id: &PokemonId) {
        let is_on_it = |on: &Option<PokemonRef>| on.as_ref().is_some_and(|it| it.is(seat, id));
        if self.history.lasting.iter().any(|it| is_on_it(&it.on)) {
            Arc::make_mut(&mut self.history).lasting.retain(|it| !is_on_it(&it.on));
        }
    }

    fn forget(&mut self, turn: u16) {
        let history = Arc::make_mut(&mut self.history);
        history.recent.retain(|it| it.turn <= turn && it.turn.saturating_add(2) >= turn);
        history.lasting.retain(|it| it.last_turn.is_none_or(|last| last >= turn));
        history.begin_a_play();
    }

    /// The Pokémon whose attack is being made. All damage comes from attacks, so it is the latest
    /// of this turn.
    fn attacker(&self) -> Option<PokemonRef> {
        let this_turn = self.history.recent.iter().rev().take_while(|it| it.turn == self.turn);
        let attack = this_turn.into_iter().find(|it| matches!(it.what, What::Attacked(_)))?;
        Some(PokemonRef { seat: attack.seat, id: attack.pokemon.clone()? })
    }

    fn note_knock_out(&mut self, seat: Seat, id: &PokemonId) {
        let Some(pokemon) = self.sides[seat].pokemon(id) else { return };
        let by_attack = match self.history.hit_by(seat, id, self.turn) {
            Some((_, true)) => Some(true),
            None if !pokemon.guessed => Some(false),
            _ if self.step == Step::Main => Some(false),
            _ => None,
        };
        let lost: Vec<_> = pokemon.attached().map(|card| (seat, card.clone())).collect();
        self.note_on(seat, id, What::KnockedOut { by_attack });
        Arc::make_mut(&mut self.history).lost_in_knock_outs.extend(lost);
    }

    fn top_card(&self, seat: Seat, id: &PokemonId) -> Option<CardId> {
        self.sides[seat].pokemon(id).map(|it| it.card.clone())
    }

    fn note_on(&mut self, seat: Seat, id: &PokemonId, what: What) {
        self.note(seat, Some(id), self.top_card(seat, id).as_ref(), what);
    }

    fn note(&mut self, seat: Seat, id: Option<&PokemonId>, card: Option<&CardId>, what: What) {
        let (pokemon, card) = (id.cloned(), card.cloned());
        let happening = Happening { turn: self.turn, seat, pokemon, card, what };
        Arc::make_mut(&mut self.history).recent.push(happening);
    }

    fn note_use(&mut self, seat: Seat, id: Option<&PokemonId>, card: &CardId, name: &str) {
        let used = Use { seat, pokemon: id.cloned(), card: card.clone(), name: name_key(name) };
        if !self.history.used.contains(&used) {
            Arc::make_mut(&mut self.history).used.push(used);
        }
    }
}

fn begins_a_play(event: &Event) -> bool {
    matches!(
        event,
        Event::TurnBegan { .. }
            | Event::Benched { from: None, .. }
            | Event::Evolved { from: None, .. }
            | Event::EnergyAttached { .. }
            | Event::ToolAttached { .. }
            | Event::TrainerPlayed { .. }
            | Event::StadiumUsed { .. }
            | Event::AbilityUsed { .. }
            | Event::Retreated { .. }
            | Event::Attacked { .. }
            | Event::Passed { .. }
    )
}

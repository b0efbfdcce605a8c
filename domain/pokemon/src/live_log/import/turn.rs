//! The main lines of a turn.

use matchbook_core::Seat;

use super::Importer;
use super::draft::is_legal;
use crate::live_log::lookahead::take;
use crate::live_log::statement::{Lot, Name, Role, Spot, Statement as S};
use crate::{Action, Effect, Step, Target, TrainerKind, Zone};

impl Importer<'_, '_> {
    pub(super) fn play(&mut self, said: &S) {
        let effects = Vec::new();
        let action = match said {
            S::Turn { who, .. } => return self.begin_turn(*who),
            S::Draw { who, cards } if cards.count == 1 || *who == self.table().current => {
                return self.draw(*who, cards);
            }
            S::Place { who, card, spot: Spot::Bench, .. } => {
                self.stock(*who, Zone::Hand, 1);
                Action::Bench { seat: *who, card: self.card(card), effects }
            }
            S::Attach { who, card, pokemon, spot, .. } => {
                self.stock(*who, Zone::Hand, 1);
                let (seat, pokemon) = (*who, self.target(*who, pokemon, Some(*spot)));
                match (self.glossary.is_energy(card), self.card(card)) {
                    (true, card) => Action::AttachEnergy { seat, card, pokemon, effects },
                    (false, card) => Action::AttachTool { seat, card, pokemon, effects },
                }
            }
            S::Evolve { who, card, pokemon, spot, .. } => {
                self.stock(*who, Zone::Hand, 1);
                let pokemon = self.evolving(*who, pokemon, *spot);
                Action::Evolve { seat: *who, card: self.card(card), pokemon, effects }
            }
            S::Stadium { who, card } => {
                self.block.departed = self.keys(self.table().stadium().map(|it| it.1).into_iter());
                self.trainer(*who, card, Some(TrainerKind::Stadium))
            }
            S::Play { who, card, role: Role::Trainer } => self.trainer(*who, card, None),
            S::Play { who, role: Role::Stadium, .. } => Action::UseStadium { seat: *who, effects },
            S::Play { who, card, role: Role::Pokemon } => self.ability(*who, card, None),
            S::Retreat { who, paid, to: Some(to) } => {
                let to = self.target(*who, to, Some(Spot::Bench));
                let discard = Some(self.cards(paid));
                Action::Retreat { seat: *who, to, discard, cost: None, inferred: false }
            }
            // It repeats a switch that card text made.
            S::NowActive { owner, pokemon }
                if !self.named(*owner, pokemon, Some(Spot::Active)).is_empty() =>
            {
                return;
            }
            S::NowActive { owner, pokemon } => {
                let pokemon = self.target(*owner, pokemon, Some(Spot::Bench));
                Action::Promote { seat: *owner, pokemon }
            }
            S::Use { owner, pokemon, name } => self.used(*owner, pokemon, name),
            S::Hit { .. } => return self.attack(said, None),
            S::KnockOut { owner, pokemon, silent: true, .. } => {
                return self.silent_knock_out(*owner, pokemon);
            }
            S::KnockOut { owner, pokemon, shed, .. } => {
                return self.knock_out(*owner, pokemon, shed);
            }
            S::Prizes { who, count, names } => {
                self.fallen.clear();
                self.stock(*who, Zone::Prizes, (*count).into());
                Action::TakePrizes { seat: *who, count: Some(*count), cards: self.cards(names) }
            }
            S::EndTurn { who } => Action::Pass { seat: *who },
            S::Checkup => {
                self.in_checkup = true;
                return self.close_turn();
            }
            S::End { who, ending } => return self.end(*who, *ending),
            S::Activate { card } => return self.block.source = Some(self.card(card)),
            S::Unnamed => return self.block.unexplained = true,
            S::Detail => return,
            _ => {
                self.block.unexplained = true;
                return self.effect(said);
            }
        };
        if said.is_cause() { self.open(action) } else { self.send(action) }
    }

    fn begin_turn(&mut self, who: Option<Seat>) {
        self.close_turn();
        self.in_checkup = false;
        self.share_out_damage();
        let seat = who.unwrap_or_else(|| self.table().next());
        self.send(Action::BeginTurn { seat });
        self.unread.clear();
    }

    /// Enters each card as a draw of its own, so that any after the turn's first is flagged.
    fn draw(&mut self, seat: Seat, cards: &Lot) {
        self.stock(seat, Zone::Deck, cards.count);
        for at in 0..cards.count.min(self.side(seat).deck.count().max(1)) {
            let card = cards.names.get(usize::from(at)).map(|name| self.card(name));
            self.send(Action::Draw { seat, card });
        }
    }

    /// The log has no line for a turn that an Ability or an attack without damage has ended.
    fn close_turn(&mut self) {
        let (seat, step) = (self.table().current, self.table().step);
        if step == Step::Main {
            let effects = vec![Effect::EndTurn {}];
            self.send(Action::Effects { seat, source: None, effects, inferred: true });
        }
    }

    /// The table must show the tie, or declaring the end would give the game to one player.
    pub(super) fn sudden_death(&mut self) {
        match self.judge(Action::DeclareEnd {}) {
            Ok(tie) if tie.after.summary().result.is_none() => self.keep(tie),
            _ => self.gap("The table does not show a tie.", Default::default()),
        }
    }

    fn trainer(&mut self, seat: Seat, card: &Name, kind: Option<TrainerKind>) -> Action {
        self.stock(seat, Zone::Hand, 1);
        Action::PlayTrainer { seat, card: self.card(card), kind, effects: Vec::new() }
    }

    fn knock_out(&mut self, seat: Seat, name: &Name, shed: &[Name]) {
        self.close();
        self.block.routes.is_read = false;
        // Under Lost City the client also calls the card beneath Knocked Out.
        let diverted = self
            .rest
            .iter()
            .take(3)
            .any(|entry| entry.sub && matches!(entry.said, S::Move { to: Zone::LostZone, .. }));
        if diverted && self.fallen.contains(&name.key) {
            return;
        }
        let pokemon = self.fallen(seat, name);
        self.fallen =
            self.in_play(seat, &pokemon).map_or(Vec::new(), |it| self.keys(it.beneath.iter()));
        let recorded = self
            .in_play(seat, &pokemon)
            .filter(|it| it.guessed || matches!(pokemon, Target::Inferred { .. }));
        let mut cards =
            self.keys(recorded.into_iter().flat_map(|it| it.beneath.iter().chain(it.attached())));
        let is_misfit = recorded.is_some() && take(&mut cards, shed) + cards.len() > 0;
        let knock_out = Action::KnockOut { seat, pokemon: pokemon.clone(), prizes: None };
        if is_misfit && is_legal(&self.judge(knock_out.clone())) {
            // An earlier guess was wrong, so the discard pile will be too.
            return self.declare(Effect::KnockOut { seat, pokemon, prizes: None }, true);
        }
        self.send(knock_out);
    }

    /// Enters a Knock Out that the log does not state as its results: a discard and Prizes owed.
    fn silent_knock_out(&mut self, seat: Seat, name: &Name) {
        // It is no effect of the text that it may be listed under.
        self.close();
        self.block.routes.is_read = false;
        let pokemon = self.target(seat, name, None);
        let change = self.facts(seat, &pokemon).and_then(|it| i8::try_from(it.prizes?).ok());
        self.declare(Effect::Return { seat, pokemon, to: Zone::Discard, attached_to: None }, true);
        self.declare(Effect::Prizes { seat: seat.opponent(), change: change.unwrap_or(1) }, true);
    }
}

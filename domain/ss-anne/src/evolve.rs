//! How events change the table. Nothing here judges or fails.

use matchbook_core::{CardId, HiddenZone, Seat};

use super::battle::{Battle, Corner, Foe};
use super::event::{Chance, Event, Omission, Secret, SideState};
use super::table::{Deck, Due, Pile, Player, Pokemon, Step, Table, card, count};

pub(super) fn evolve(table: &mut Table, event: &Event, secret: Option<&Secret>) {
    table.apply(event, secret.map_or(&[], |Secret::Trainers { cards }| cards));
    if let Some(battle) = &mut table.battle {
        battle.apply(event);
    }
    table.withdraw_absent_pokemon(event);
}

impl Table {
    fn apply(&mut self, event: &Event, hidden: &[CardId]) {
        match *event {
            Event::TurnStarted { seat, turn } => {
                self.first.get_or_insert(seat);
                self.set_turn(seat, turn, Step::Roll);
            }
            Event::Rolled { red, white, .. } => {
                (self.roll, self.step) = (Some((red, white)), Step::Move);
            }
            Event::Moved { seat, to, onto, next, .. } => {
                (self.players[seat].space, self.step) = (to, next);
                self.declared.insert(to, onto);
            }
            Event::Passed { on: Chance::Battle | Chance::Teleport, .. }
            | Event::Skipped { what: Omission::Step }
            | Event::BattleEnded { .. } => (self.battle, self.step) = (None, Step::Done),
            Event::Skipped { what: Omission::Draws } => self.due.clear(),
            Event::Skipped { what: Omission::Discards } => {
                self.players.iter_mut().for_each(|player| player.is_excused = true);
            }

            Event::DrawEarned { seat, deck, count, .. } => self.due.push(Due { seat, deck, count }),
            Event::DrawLapsed { seat, deck } => self.pay(seat, deck),
            Event::Reshuffled { deck } => {
                let pile = self.pile_mut(deck);
                pile.deck = pile.deck.saturating_add(std::mem::take(&mut pile.discard).count());
            }
            Event::MinisDrawn { seat, ref cards } => {
                self.pay(seat, Deck::Minis);
                self.minis.take(count(cards.len()));
                let drawn = cards.iter().map(|card| Pokemon { card: card.clone(), fainted: false });
                self.players[seat].team.extend(drawn);
            }
            Event::TrainersDrawn { seat, count } => {
                self.pay(seat, Deck::Trainers);
                self.trainers.take(count.into());
                let player = &mut self.players[seat];
                add(&mut player.hand, count.into(), hidden);
                player.is_excused = false;
            }
            Event::TrainersDiscarded { seat, count, ref cards, .. } => {
                self.discard_trainers(seat, count.into(), cards);
            }
            Event::TrainerPlayed { seat, ref card, .. } => {
                self.discard_trainers(seat, 1, std::slice::from_ref(card));
            }
            Event::SsAnneDrawn { ref card, next, .. } => {
                self.ss_anne.take(1);
                self.discard(Deck::SsAnne, 1, card.as_slice());
                self.step = next;
            }
            Event::Teleported { seat, to, .. } | Event::PawnPlaced { seat, to, .. } => {
                self.players[seat].space = to;
            }

            Event::BattleStarted { seat, ref foe } => {
                if let Foe::Gary { team } = foe {
                    self.gary.clone_from(team);
                }
                (self.battle, self.step) = (Some(Battle::new(seat, foe.clone())), Step::Battle);
            }
            Event::Fainted { seat: Some(seat), ref pokemon, .. } => {
                self.players[seat].turn_over(pokemon, true);
            }
            Event::SentToStart { seat } => {
                self.players[seat].space = 0;
                self.players[seat].heal();
            }

            Event::Revived { seat, ref pokemon, .. } => {
                self.players[seat].turn_over(pokemon, false)
            }
            Event::Healed { seat, .. } => self.players[seat].heal(),
            Event::MiniReturned { seat, ref pokemon, .. } => {
                let team = &mut self.players[seat].team;
                if let Some(index) = team.iter().rposition(|it| it.card == *pokemon) {
                    team.remove(index);
                    self.minis.put_back(1);
                }
            }
            Event::TrainersMoved { seat, to, count, .. } => {
                self.players[seat].hand.remove_unknown(count.into());
                match to {
                    Some(to) => {
                        self.players[to].hand.add_unknown(count.into());
                        self.players[to].is_excused = false;
                    }
                    None => self.trainers.put_back(count.into()),
                }
            }
            Event::ReachChanged { spaces, .. } => {
                self.extra_spaces = self.extra_spaces.saturating_add(spaces.into());
            }

            Event::Withdrew { seat } => {
                self.discard_trainers(seat, self.players[seat].hand.count(), &[]);
                self.players[seat].withdrawn = true;
                self.due.retain(|due| due.seat != seat);
                if self.current == seat && self.step != Step::SetUp {
                    self.step = Step::Done;
                }
            }
            Event::TurnRestated { seat, turn, step } => {
                if turn == 1 {
                    self.first = Some(seat);
                }
                self.set_turn(seat, turn, step);
                self.due.clear();
                self.lose_track();
            }
            Event::SideRestated { seat, ref now, .. } => self.restate(seat, now),

            Event::Passed { on: Chance::BattleCard, .. }
            | Event::Skipped { what: Omission::Passes }
            | Event::RollerNamed { .. }
            | Event::SentOut { .. }
            | Event::Thrown { .. }
            | Event::Tied { .. }
            | Event::RoundWon { .. }
            | Event::Fainted { seat: None, .. }
            | Event::ThrowChanged { .. }
            | Event::ThrowVoided { .. } => {}
        }
    }

    fn set_turn(&mut self, seat: Seat, turn: u16, step: Step) {
        (self.current, self.turn, self.step) = (seat, turn, step);
        (self.roll, self.extra_spaces, self.battle) = (None, 0, None);
    }

    fn pile_mut(&mut self, deck: Deck) -> &mut Pile {
        match deck {
            Deck::Minis => &mut self.minis,
            Deck::Trainers => &mut self.trainers,
            Deck::SsAnne => &mut self.ss_anne,
        }
    }

    fn pay(&mut self, seat: Seat, deck: Deck) {
        self.due.retain(|due| (due.seat, due.deck) != (seat, deck));
    }

    fn discard_trainers(&mut self, seat: Seat, total: u16, named: &[CardId]) {
        let hand = &mut self.players[seat].hand;
        named.iter().for_each(|id| hand.remove(&card(id)));
        hand.remove_unknown(total.saturating_sub(count(named.len())));
        self.discard(Deck::Trainers, total, named);
    }

    fn discard(&mut self, deck: Deck, total: u16, named: &[CardId]) {
        let named = if self.tracks_discards { named } else { &[] };
        add(&mut self.pile_mut(deck).discard, total, named);
    }

    /// In a gap, any card may have been played, drawn or reshuffled.
    fn lose_track(&mut self) {
        self.tracks_discards = false;
        self.trainers.discard.forget();
        self.ss_anne.discard.forget();
        self.players.iter_mut().for_each(|player| player.hand.forget());
    }

    fn restate(&mut self, seat: Seat, now: &SideState) {
        self.lose_track();
        let player = &mut self.players[seat];
        self.minis.put_back(count(player.team.len()));
        self.minis.take(count(now.team.len()));
        self.trainers.put_back(player.hand.count());
        self.trainers.take(now.hand);
        (player.space, player.team) = (now.space, now.team.clone());
        (player.hand, player.is_excused) = (HiddenZone::of_unknown(now.hand), false);
        self.declared.extend(now.on.map(|kind| (now.space, kind)));
        if !now.team.is_empty() {
            self.due.retain(|due| self.turn > 0 || due.seat != seat);
        }
    }

    /// The throw of a Pokémon that faints or leaves the team in mid-round no longer counts.
    fn withdraw_absent_pokemon(&mut self, event: &Event) {
        let (Event::Fainted { seat: Some(seat), .. }
        | Event::MiniReturned { seat, .. }
        | Event::SideRestated { seat, .. }) = *event
        else {
            return;
        };
        if let Some(battle) = &mut self.battle
            && let Some(side) = battle.side_of(seat)
            && !battle[side].pokemon.as_ref().is_some_and(|it| self.players[seat].has(it, false))
        {
            battle[side] = Corner::default();
        }
    }
}

impl Battle {
    fn apply(&mut self, event: &Event) {
        match *event {
            Event::RollerNamed { roller, .. } => self.roller = Some(roller),
            Event::Withdrew { seat } if self.roller == Some(seat) => self.roller = None,
            Event::SentOut { side, ref pokemon, .. } => {
                (self[side].pokemon, self[side].balls) = (Some(pokemon.clone()), None);
                self.set_passes(false);
            }
            Event::Passed { seat, .. } => {
                if let Some(side) = self.side_of(seat) {
                    self[side].has_passed = true;
                }
            }
            Event::Skipped { what: Omission::Passes } => self.set_passes(true),
            // The other fighter may answer a card, even after passing.
            Event::TrainerPlayed { .. } => self.set_passes(false),
            Event::Thrown { side, ref balls, .. } => {
                self[side].balls = Some(balls.clone());
                self.set_passes(false);
            }
            Event::Tied { .. } => self.clear_throws(),
            Event::RoundWon { side, may_switch, .. } => {
                self.clear_throws();
                self[side.other()].pokemon = None;
                self[side].pokemon.take_if(|_| may_switch);
            }
            Event::Fainted { seat: None, .. } => {
                self.beaten += 1;
                self.corners[1] = Corner::default();
            }
            Event::ThrowChanged { side, balls, dice, .. } => {
                let corner = &mut self[side];
                corner.extra_balls = corner.extra_balls.saturating_add(balls.into());
                corner.extra_dice = corner.extra_dice.saturating_add(dice.into());
            }
            Event::ThrowVoided { side, .. } => self[side].balls = None,
            _ => {}
        }
    }

    fn set_passes(&mut self, has_passed: bool) {
        self.corners.iter_mut().for_each(|corner| corner.has_passed = has_passed);
    }

    fn clear_throws(&mut self) {
        for corner in &mut self.corners {
            *corner = Corner { pokemon: corner.pokemon.take(), ..Corner::default() };
        }
    }
}

impl Player {
    fn turn_over(&mut self, card: &CardId, fainted: bool) {
        let found = self.team.iter_mut().find(|it| it.card == *card && it.fainted != fainted);
        if let Some(pokemon) = found {
            pokemon.fainted = fainted;
        }
    }

    fn heal(&mut self) {
        self.team.iter_mut().for_each(|pokemon| pokemon.fainted = false);
    }
}

impl Pile {
    /// If the deck is short, the rest comes from the discards, as after an unrecorded reshuffle.
    fn take(&mut self, count: u16) {
        self.discard.remove_unknown(count.saturating_sub(self.deck));
        self.deck = self.deck.saturating_sub(count);
    }

    fn put_back(&mut self, count: u16) {
        self.deck = self.deck.saturating_add(count);
    }
}

fn add(zone: &mut HiddenZone, total: u16, named: &[CardId]) {
    named.iter().take(total.into()).for_each(|id| zone.add(&card(id)));
    zone.add_unknown(total.saturating_sub(count(named.len())));
}

//! Changes that reach beyond one player's side.

use matchbook_core::{CardId, Cards, Seat};

use super::once_more;
use crate::event::Movement;
use crate::table::{Owed, Until, Used, count};
use crate::{Attachment, Facts, PokemonId, Step, Table, TrainerKind, Zone};

/// The cards in play, each with its Pokémon if it has one, and how many modifiers were in force.
pub(super) struct Footing {
    cards: Vec<(Seat, Option<PokemonId>, CardId)>,
    modifiers: usize,
}

impl Table {
    pub(super) fn begin_turn(&mut self, seat: Seat, turn: u16, step: Step, cards: &Cards<Facts>) {
        (self.current, self.turn, self.step) = (seat, turn, step);
        if self.first.is_none() && turn > 0 {
            self.first = Some(if turn % 2 == 1 { seat } else { seat.opponent() });
        }
        for side in self.sides.iter_mut() {
            side.discard_supporters(cards);
            side.used = Used::default();
            side.owed = Owed { prizes: side.owed.prizes, ..Owed::default() };
        }
        self.open_window(None);
        self.lingering.clear();
        self.flips_owed.clear();
        self.modifiers.retain(|it| !matches!(it.until, Until::EndOfTurn(last) if last < turn));
    }

    pub(super) fn open_window(&mut self, card: Option<&CardId>) {
        self.window = card.cloned();
        self.may_have_attacked = false;
    }

    pub(super) fn play_trainer(
        &mut self,
        seat: Seat,
        id: &CardId,
        kind: Option<TrainerKind>,
        stays: bool,
        cards: &Cards<Facts>,
    ) {
        let card = cards.get(id);
        self.open_window(Some(id));
        let side = &mut self.sides[seat];
        side.hand.remove(&card);
        match kind {
            Some(TrainerKind::Stadium) => {
                once_more(&mut side.used.stadiums);
                return self.lay_stadium(seat, id, cards);
            }
            Some(TrainerKind::Supporter) => once_more(&mut side.used.supporters),
            Some(TrainerKind::Item) | None => {}
        }
        if stays {
            side.supporters.push(id.clone());
        } else {
            side.discard.add(&card);
        }
        if kind != Some(TrainerKind::Item) {
            self.lingering.push(id.clone());
        }
    }

    fn lay_stadium(&mut self, seat: Seat, card: &CardId, cards: &Cards<Facts>) {
        for side in self.sides.iter_mut() {
            if let Some(old) = side.stadium.take() {
                side.discard.add(&cards.get(&old));
                self.lingering.push(old);
            }
        }
        self.drop_what_has_ended(None);
        self.sides[seat].stadium = Some(card.clone());
    }

    pub(super) fn change_damage(&mut self, seat: Seat, id: &PokemonId, to: impl Fn(u16) -> u16) {
        if let Some(pokemon) = self.sides[seat].pokemon_mut(id) {
            pokemon.damage = to(pokemon.damage);
        }
    }

    /// Evolving, devolving and leaving the Active Spot end Special Conditions and attacks' effects.
    pub(super) fn refresh(&mut self, seat: Seat, id: &PokemonId) {
        if let Some(pokemon) = self.sides[seat].pokemon_mut(id) {
            pokemon.recover(None);
        }
        self.end_lasting_on(seat, id);
        self.modifiers.retain(|it| {
            let on_it = it.seat == seat && it.pokemon.as_ref() == Some(id);
            !(on_it && matches!(it.until, Until::EndOfTurn(_)))
        });
    }

    pub(super) fn switch(&mut self, seat: Seat, id: &PokemonId) {
        let side = &mut self.sides[seat];
        let Some(at) = side.bench.iter().position(|it| it.id == *id) else { return };
        if let Some(old) = side.active.replace(side.bench.remove(at)) {
            let old_id = old.id.clone();
            side.bench.insert(at, old);
            self.refresh(seat, &old_id);
        }
    }

    pub(super) fn take_out(
        &mut self,
        seat: Seat,
        id: &PokemonId,
        to: Zone,
        attached_to: Zone,
        cards: &Cards<Facts>,
    ) {
        let side = &mut self.sides[seat];
        let benched = side.bench.iter().position(|it| it.id == *id);
        let benched = benched.map(|at| side.bench.remove(at));
        let Some(pokemon) = benched.or_else(|| side.active.take_if(|it| it.id == *id)) else {
            return;
        };
        // A log lists what is discarded, and an import that reads text says when that does not fit.
        side.guessed |= pokemon.guessed && !(self.reads_text && to == Zone::Discard);
        if pokemon.guessed {
            side.stray_damage = side.stray_damage.saturating_add(pokemon.damage);
        }
        if pokemon.guessed && attached_to.is_hidden() {
            // Any of the cards on those that it was mixed up with may have gone in place of its own.
            let mixed_up = side.in_play().filter(|it| it.guessed).chain([&pokemon]);
            let doubted = count(mixed_up.flat_map(|it| it.cards().skip(1)).count());
            side.miscounted = side.miscounted.saturating_add(doubted);
        }
        pokemon.stages().for_each(|card| side.pile_mut(to).add(&cards.get(card)));
        pokemon.attached().for_each(|card| side.pile_mut(attached_to).add(&cards.get(card)));
        self.lingering.extend(pokemon.cards().cloned());
    }

    pub(super) fn apply_movement(
        &mut self,
        it: &Movement,
        hidden: &[CardId],
        cards: &Cards<Facts>,
    ) {
        let side = &mut self.sides[it.seat];
        if side.pile(it.from).is_some() && side.pile(it.to).is_some() {
            let named = if it.cards.is_empty() { hidden } else { &it.cards };
            // Card text reads the open piles, so they must look the same to every viewer.
            let is_partly_named = named.len() < it.count.into();
            if self.reads_text && it.from.is_hidden() && !it.to.is_hidden() && is_partly_named {
                let unnamed = it.count - count(named.len());
                side.shift(it.from, it.to, count(named.len()), named, cards);
                let unnamed = unnamed.min(side.pile_mut(it.from).count());
                side.pile_mut(it.from).remove_unknown(unnamed);
                return side.pile_mut(it.to).add_unknown(unnamed);
            }
            return side.shift(it.from, it.to, it.count, named, cards);
        }
        for card in &it.cards {
            let side = &mut self.sides[it.seat];
            let left_play = match it.from {
                Zone::Attached => side.detach(it.from_pokemon.as_ref(), card),
                Zone::Stadium => side.stadium.take().is_some(),
                pile => {
                    side.pile_mut(pile).remove(&cards.get(card));
                    false
                }
            };
            match it.to {
                Zone::Attached => {
                    let attach_as = it.attach_as.unwrap_or(Attachment::Energy);
                    side.attach(it.to_pokemon.as_ref(), attach_as, card, cards);
                }
                Zone::Stadium => self.lay_stadium(it.seat, card, cards),
                pile => side.pile_mut(pile).add(&cards.get(card)),
            }
            if left_play {
                self.lingering.push(card.clone());
            }
        }
    }

    pub(super) fn what_modifiers_rest_on(&self) -> Option<Footing> {
        let owned = |(seat, id, card): (Seat, Option<&PokemonId>, &CardId)| {
            (seat, id.cloned(), card.clone())
        };
        let modifiers = self.modifiers.len();
        (modifiers > 0).then(|| Footing { cards: self.laid_out().map(owned).collect(), modifiers })
    }

    fn laid_out(&self) -> impl Iterator<Item = (Seat, Option<&PokemonId>, &CardId)> {
        (0..).map(Seat).zip(self.sides.iter()).flat_map(|(seat, side)| {
            let held = side.in_play().flat_map(|it| it.cards().map(|card| (Some(&it.id), card)));
            let loose = side.stadium.iter().chain(&side.supporters).map(|card| (None, card));
            held.chain(loose).map(move |(id, card)| (seat, id, card))
        })
    }

    /// Drops the modifiers whose source or Pokémon has gone, and the flips no longer owed. If the
    /// event has moved no card in play, only a new modifier is looked at, or a match with many
    /// would be slow to replay.
    pub(super) fn drop_what_has_ended(&mut self, before: Option<Footing>) {
        let is_unmoved = |it: &Footing| {
            it.cards.iter().map(|(seat, id, card)| (*seat, id.as_ref(), card)).eq(self.laid_out())
        };
        let sound = before.filter(is_unmoved).map_or(0, |it| it.modifiers);
        let mut modifiers = self.modifiers.split_off(sound.min(self.modifiers.len()));
        modifiers.retain(|it| {
            let holder = it.pokemon.as_ref().map(|id| self.sides[it.seat].pokemon(id));
            match (holder, it.until, &it.source) {
                (Some(None), ..) => false,
                (Some(Some(holder)), Until::SourceLeavesPokemon, Some(card)) => holder.holds(card),
                (_, Until::SourceLeavesPlay, Some(card)) => {
                    self.cards_in_play().any(|other| other == card)
                }
                _ => true,
            }
        });
        self.modifiers.append(&mut modifiers);

        let sides = &self.sides;
        self.flips_owed
            .retain(|flip| sides[flip.seat].active.iter().any(|it| it.is(flip.condition)));
        if self.step == Step::Checkup && self.flips_owed.is_empty() {
            self.step = Step::BetweenTurns;
        }
    }
}

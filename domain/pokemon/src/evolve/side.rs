//! Changes to one player's side.

use matchbook_core::{CardId, Cards, HiddenZone};

use crate::event::{Arrival, PokemonState, SideState};
use crate::table::{Owed, Preparation, count};
use crate::{Attachment, Condition, Facts, InPlay, PokemonId, Side, Zone};

impl Side {
    /// Shuffles and cuts are steps of the set-up only until the hand is drawn.
    pub(super) fn prepare(&mut self, next: Preparation) {
        if self.preparation < Preparation::HandDrawn {
            self.preparation = next;
        }
    }

    /// Moves `total` cards from pile to pile. The viewer knows those that are `named`.
    pub(super) fn shift(
        &mut self,
        from: Zone,
        to: Zone,
        total: u16,
        named: &[CardId],
        cards: &Cards<Facts>,
    ) {
        let (source, mut moving) = (self.pile_mut(from), HiddenZone::default());
        let total = total.min(source.count());
        for card in named.iter().take(total.into()).map(|card| cards.get(card)) {
            source.remove(&card);
            moving.add(&card);
        }
        if total > moving.count() {
            source.move_unseen(total - moving.count(), &mut moving);
        }
        moving.move_unseen(total, self.pile_mut(to));
    }

    pub(super) fn place(&mut self, total: u16, named: &[CardId], cards: &Cards<Facts>) {
        let total = total.min(self.hand.count());
        let named = &named[..named.len().min(total.into())];
        named.iter().for_each(|card| self.hand.remove(&cards.get(card)));
        self.hand.remove_unknown(total - count(named.len()));
        self.face_down.extend((0..total.into()).map(|at: usize| named.get(at).cloned()));
        self.preparation = Preparation::Placed;
    }

    pub(super) fn turn_up(&mut self, arrivals: &[Arrival]) {
        self.face_down.clear();
        self.ids.extend(arrivals.iter().map(|it| it.id.clone()));
        let mut pokemon = arrivals.iter().map(|it| InPlay::new(it.id.clone(), it.card.clone(), 0));
        self.active = self.active.take().or_else(|| pokemon.next());
        self.bench.extend(pokemon);
        self.preparation = Preparation::TurnedUp;
    }

    pub(super) fn attach(
        &mut self,
        id: Option<&PokemonId>,
        attach_as: Attachment,
        card: &CardId,
        cards: &Cards<Facts>,
    ) {
        match (id.and_then(|id| self.pokemon_mut(id)), attach_as) {
            (Some(pokemon), Attachment::Energy) => pokemon.energy.push(card.clone()),
            (Some(pokemon), Attachment::Tool) => pokemon.tools.push(card.clone()),
            (None, _) => self.discard.add(&cards.get(card)),
        }
    }

    /// Says whether the card was there.
    pub(super) fn detach(&mut self, id: Option<&PokemonId>, card: &CardId) -> bool {
        let Some(pokemon) = id.and_then(|id| self.pokemon_mut(id)) else { return false };
        [&mut pokemon.energy, &mut pokemon.tools].into_iter().any(|attached| {
            attached.iter().position(|it| it == card).map(|at| attached.remove(at)).is_some()
        })
    }

    pub(super) fn discard_supporters(&mut self, cards: &Cards<Facts>) {
        self.supporters.drain(..).for_each(|card| self.discard.add(&cards.get(&card)));
    }

    pub(super) fn restate(&mut self, state: &SideState, in_play: bool, cards: &Cards<Facts>) {
        // Any card may have come or gone during the gap.
        self.deck = HiddenZone::of_unknown(state.deck);
        self.hand = HiddenZone::of_unknown(state.hand);
        self.prizes = HiddenZone::of_unknown(state.prizes);
        for (pile, size) in
            [(&mut self.discard, state.discard), (&mut self.lost_zone, state.lost_zone)]
        {
            match size.checked_sub(pile.count()) {
                Some(more) => pile.add_unknown(more),
                None => pile.remove_unknown(pile.count() - size),
            }
        }
        let discarded: Vec<_> = state.discard_cards.iter().map(|card| cards.get(card)).collect();
        self.discard.reveal(&discarded);

        let active = state.active.as_ref().and_then(|it| self.restated(it));
        self.bench = state.bench.iter().filter_map(|it| self.restated(it)).collect();
        self.active = active;
        for pokemon in state.active.iter().chain(&state.bench) {
            if !self.ids.contains(&pokemon.id) {
                self.ids.push(pokemon.id.clone());
            }
        }
        self.stadium.clone_from(&state.stadium);
        if in_play {
            self.face_down.clear();
            self.preparation = Preparation::TurnedUp;
        }
        if let Some(prizes) = state.prizes_owed {
            self.owed = Owed { prizes: prizes.into(), ..Owed::default() };
        }
        let used = &mut self.used;
        used.energy = state.energy_attached.map_or(used.energy, u8::from);
        used.supporters = state.supporter_played.map_or(used.supporters, u8::from);
        used.retreats = state.retreated.map_or(used.retreats, u8::from);
    }

    /// A Pokémon that is new to the record counts as in play since the set-up, so it may evolve.
    fn restated(&self, state: &PokemonState) -> Option<InPlay> {
        let (card, beneath) = state.cards.split_last()?;
        let recorded = self.pokemon(&state.id).filter(|it| it.card == *card).cloned();
        Some(InPlay {
            beneath: beneath.to_vec(),
            energy: state.energy.clone(),
            tools: state.tools.clone(),
            damage: state.damage,
            conditions: state.conditions.clone(),
            ..recorded.unwrap_or_else(|| InPlay::new(state.id.clone(), card.clone(), 0))
        })
    }
}

impl InPlay {
    pub(crate) fn afflict(&mut self, condition: Condition) {
        let replaced = |it: Condition| it.turns_the_card() && condition.turns_the_card();
        self.conditions.retain(|&it| it != condition && !replaced(it));
        self.conditions.push(condition);
        self.conditions.sort();
    }

    /// Ends one Special Condition, or all.
    pub(super) fn recover(&mut self, condition: Option<Condition>) {
        self.conditions.retain(|&it| condition.is_some_and(|ended| ended != it));
        if !self.is(Condition::Poisoned) {
            self.poison = 1;
        }
        if !self.is(Condition::Paralyzed) {
            self.paralyzed_in = 0;
        }
    }

    pub(super) fn holds(&self, card: &CardId) -> bool {
        self.cards().any(|it| it == card)
    }
}

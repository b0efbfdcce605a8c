//! Finds the Pokémon that a name means.

use std::cmp::Reverse;

use matchbook_core::Seat;

use super::Importer;
use crate::live_log::lookahead::{self, DEPTH, Sketch};
use crate::live_log::statement::{LogLine, Name, Spot, Statement};
use crate::{Facts, InPlay, Pokemon, Target};

impl Importer<'_, '_> {
    /// The Pokémon that the current entry changes, going by what later lines say of it.
    pub(super) fn target(&mut self, seat: Seat, name: &Name, spot: Option<Spot>) -> Target {
        self.expect(seat, name, spot);
        let mut candidates = self.named(seat, name, spot);
        candidates.sort_by_key(|it| Reverse(it.damage));
        self.choose(seat, &candidates, self.rest)
    }

    /// The Pokémon that uses an Ability. Which copy it was changes nothing on the table.
    pub(super) fn user(&mut self, seat: Seat, name: &Name) -> Target {
        self.expect(seat, name, None);
        let candidates = self.named(seat, name, None);
        target(candidates.first().copied(), &candidates)
    }

    /// The Pokémon whose damage changes by `change`.
    pub(super) fn patient(&mut self, seat: Seat, name: &Name, change: i32) -> Target {
        self.expect(seat, name, None);
        let all = self.named(seat, name, None);
        let subject = self.block.subject.as_ref().filter(|(owner, _)| *owner == seat);
        if let Some(same) = all.iter().find(|it| subject.is_some_and(|(_, id)| *id == it.id)) {
            return target(Some(same), &all);
        }
        let spared = |it: &&InPlay| !self.block.damaged.contains(&(seat, it.id.to_string()));
        let mut likely: Vec<_> = all.iter().copied().filter(spared).collect();
        if likely.is_empty() {
            likely.clone_from(&all);
        }
        if likely.len() > 1 && !self.hp.is_empty() {
            let (owner, pokemon) = (seat, name.clone());
            let damage = change.unsigned_abs().try_into().unwrap_or(u16::MAX);
            let said = if change < 0 {
                Statement::Heal { owner, pokemon, damage }
            } else {
                Statement::Damage { owner, pokemon, damage }
            };
            let mut entries = vec![LogLine { line: self.line, sub: true, said }];
            entries.extend(self.rest.iter().skip(1).take(DEPTH).cloned());
            likely = self.likeliest(seat, &likely, &entries);
        }
        // One that is Knocked Out before the next turn is likely to be the one that was hurt.
        let this_turn =
            self.rest.iter().take_while(|it| !matches!(it.said, Statement::Turn { .. }));
        let falls = this_turn.into_iter().position(|entry| {
            matches!(&entry.said, Statement::KnockOut { owner, pokemon, .. }
                if *owner == seat && pokemon.key == name.key)
        });
        let later = falls.map_or(&[][..], |at| &self.rest[at..]);
        likely.sort_by_key(|it| Reverse(it.damage));
        target(self.likeliest(seat, &likely, later).first().copied(), &all)
    }

    pub(super) fn choose(&self, seat: Seat, candidates: &[&InPlay], entries: &[LogLine]) -> Target {
        target(self.likeliest(seat, candidates, entries).first().copied(), candidates)
    }

    pub(super) fn named(&self, seat: Seat, name: &Name, spot: Option<Spot>) -> Vec<&InPlay> {
        let side = self.side(seat);
        let placed =
            |it: &&InPlay| spot.is_none_or(|spot| side.is_active(&it.id) == (spot == Spot::Active));
        side.in_play().filter(placed).filter(|it| self.key(&it.card) == name.key).collect()
    }

    pub(super) fn in_play(&self, seat: Seat, target: &Target) -> Option<&InPlay> {
        let (Target::Stated(id) | Target::Inferred { inferred: id }) = target;
        self.side(seat).in_play().find(|it| it.id.as_str() == id)
    }

    pub(super) fn facts(&self, seat: Seat, target: &Target) -> Option<&Facts> {
        self.outcome.after.cards::<Pokemon>()?.facts(&self.in_play(seat, target)?.card)
    }

    pub(super) fn expect(&mut self, seat: Seat, name: &Name, spot: Option<Spot>) {
        if self.named(seat, name, spot).is_empty() {
            self.conjure(seat, name, spot);
        }
    }

    /// The candidates that later lines contradict least.
    fn likeliest<'p>(
        &self,
        seat: Seat,
        candidates: &[&'p InPlay],
        entries: &[LogLine],
    ) -> Vec<&'p InPlay> {
        if candidates.len() < 2 {
            return candidates.to_vec();
        }
        let in_play: Vec<_> = self.side(seat).in_play().collect();
        let board: Vec<_> = in_play.iter().map(|it| self.sketch(seat, it)).collect();
        let place = |pokemon: &InPlay| in_play.iter().position(|it| it.id == pokemon.id);
        let places: Vec<_> = candidates.iter().filter_map(|it| place(it)).collect();
        let best = lookahead::likeliest(seat, &board, &places, entries, &self.hp);
        let allowed = candidates.iter().filter(|it| place(it).is_some_and(|at| best.contains(&at)));
        allowed.copied().collect()
    }

    fn sketch(&self, seat: Seat, pokemon: &InPlay) -> Sketch {
        let mut attached = self.keys(pokemon.attached());
        attached.sort();
        Sketch {
            name: self.key(&pokemon.card),
            active: self.side(seat).is_active(&pokemon.id),
            new: pokemon.since == self.table().turn,
            beneath: self.keys(pokemon.beneath.iter()),
            attached,
            damage: if self.hp.is_empty() { 0 } else { pokemon.damage },
            marked: false,
        }
    }
}

/// Picks a candidate, and marks the pick as a guess unless the candidates are all alike.
fn target(chosen: Option<&InPlay>, candidates: &[&InPlay]) -> Target {
    let Some(chosen) = chosen else { return Target::default() };
    let alike = |other: &&InPlay| InPlay { id: chosen.id.clone(), ..(*other).clone() } == *chosen;
    if candidates.iter().all(alike) {
        Target::from(&chosen.id)
    } else {
        Target::Inferred { inferred: chosen.id.to_string() }
    }
}

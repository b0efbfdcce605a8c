//! Finds the Pokémon that a name means.

use std::cmp::Reverse;

use matchbook_core::Seat;

use super::Importer;
use crate::live_log::lookahead::{self, DEPTH, Sketch};
use crate::live_log::routes::Origin;
use crate::live_log::statement::{LogLine, Name, Spot, Statement};
use crate::{Facts, InPlay, Modifier, Pokemon, Target, hp, in_force};

impl Importer<'_, '_> {
    /// The Pokémon that the current entry changes, going by what later lines say of it.
    pub(super) fn target(&mut self, seat: Seat, name: &Name, spot: Option<Spot>) -> Target {
        self.expect(seat, name, spot);
        self.choose(seat, &self.most_damaged_first(seat, name, spot), self.rest)
    }

    /// The Pokémon that leaves play. The line alone may not say that it is about one in play.
    pub(super) fn leaving(&self, seat: Seat, name: &Name, spot: Option<Spot>) -> Target {
        let mut entries: Vec<_> = self.rest.iter().take(DEPTH).cloned().collect();
        if let Some(LogLine { said: Statement::Move { cards, from, .. }, .. }) = entries.first_mut()
            && cards.names.len() == 1
        {
            *from = vec![Origin::Pokemon];
        }
        self.choose(seat, &self.most_damaged_first(seat, name, spot), &entries)
    }

    /// The Pokémon that evolves by a card from the hand. A new one cannot, so it is no candidate
    /// unless text may let it.
    pub(super) fn evolving(&mut self, seat: Seat, name: &Name, spot: Spot) -> Target {
        let Some(sight) = self.so_far().sight::<Pokemon>() else { return Target::default() };
        let mut candidates = self.most_damaged_first(seat, name, Some(spot));
        candidates.retain(|it| {
            it.since < sight.table.turn
                || it.guessed
                || in_force::modifiers(&sight, seat, Some(it)).contains(&Modifier::EarlyEvolution)
        });
        match candidates[..] {
            [] => self.target(seat, name, Some(spot)),
            _ => self.choose(seat, &candidates, self.rest),
        }
    }

    /// The Pokémon that uses an Ability. Which copy it was changes nothing on the table, so it is
    /// no guess that later checks must allow for.
    pub(super) fn user(&mut self, seat: Seat, name: &Name) -> Target {
        self.expect(seat, name, None);
        self.named(seat, name, None).first().map(|it| Target::from(&it.id)).unwrap_or_default()
    }

    /// The Pokémon that is Knocked Out. It is no guess if only one of them can have fallen.
    pub(super) fn fallen(&mut self, seat: Seat, name: &Name) -> Target {
        let sight = self.so_far().sight::<Pokemon>();
        let has_fallen = |it: &InPlay| hp::is_knocked_out(sight.as_ref()?, seat, it);
        let mut candidates = self.named(seat, name, None);
        candidates.retain(|it| has_fallen(it) != Some(false));
        match candidates[..] {
            [only] => Target::from(&only.id),
            _ => self.target(seat, name, None),
        }
    }

    /// The Pokémon whose damage changes by `change`.
    pub(super) fn patient(&mut self, seat: Seat, name: &Name, change: i32) -> Target {
        self.expect(seat, name, None);
        let mut all = self.named(seat, name, None);
        // Only a Pokémon that has damage can lose some.
        if change < 0 && all.iter().all(|it| !it.guessed) && all.iter().any(|it| it.damage > 0) {
            all.retain(|it| it.damage > 0);
        }
        let subject = self.block.subject.as_ref().filter(|(owner, _)| *owner == seat);
        if let Some(same) = all.iter().find(|it| subject.is_some_and(|(_, id)| *id == it.id)) {
            return self.pick(seat, Some(same), &all);
        }
        let times = |it: &InPlay| {
            self.block.damaged.iter().filter(|(owner, id)| (*owner, id) == (seat, &it.id)).count()
        };
        let fewest = all.iter().map(|it| times(it)).min();
        let mut likely: Vec<_> =
            all.iter().copied().filter(|it| Some(times(it)) == fewest).collect();
        // As many equal lines as Pokémon leave no doubt that each of them is meant.
        let is_this = |it: &&LogLine| self.rest.first().is_some_and(|this| this.said == it.said);
        let lines = self.block.lines.iter().filter(is_this).count();
        if let Some(first) =
            likely.first().filter(|_| change > 0 && lines > 0 && lines % all.len() == 0)
        {
            return Target::from(&first.id);
        }
        if change < 0 {
            likely.clone_from(&all);
        }
        if likely.len() > 1 && !self.printed.hp.is_empty() {
            let (owner, pokemon) = (seat, name.clone());
            let damage = change.unsigned_abs().try_into().unwrap_or(u16::MAX);
            let said = if change < 0 {
                Statement::Heal { owner, pokemon, damage }
            } else {
                Statement::Damage { owner, pokemon, damage }
            };
            let mut entries = vec![LogLine { line: self.line, sub: true, said }];
            entries.extend(self.rest.iter().skip(1).take(DEPTH).cloned());
            let (best, are_proved) = self.likeliest(seat, &likely, &entries);
            if are_proved && likely.len() == all.len() {
                all.clone_from(&best);
            }
            likely = best;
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
        self.pick(seat, self.likeliest(seat, &likely, later).0.first().copied(), &all)
    }

    /// A Pokémon of this name on the other side than `seat`.
    pub(super) fn twin(&self, seat: Seat, name: &Name) -> Option<Target> {
        let all = self.named(seat.opponent(), name, None);
        all.first().map(|first| self.pick(seat.opponent(), Some(first), &all))
    }

    pub(super) fn choose(&self, seat: Seat, candidates: &[&InPlay], entries: &[LogLine]) -> Target {
        let (best, are_proved) = self.likeliest(seat, candidates, entries);
        self.pick(seat, best.first().copied(), if are_proved { &best } else { candidates })
    }

    pub(super) fn named(&self, seat: Seat, name: &Name, spot: Option<Spot>) -> Vec<&InPlay> {
        let side = self.side(seat);
        let placed = |it: &&InPlay| spot.is_none_or(|spot| spot.holds(side.is_active(&it.id)));
        side.in_play().filter(placed).filter(|it| self.key(&it.card) == name.key).collect()
    }

    pub(super) fn in_play(&self, seat: Seat, target: &Target) -> Option<&InPlay> {
        let (Target::Stated(id) | Target::Inferred { inferred: id }) = target;
        self.side(seat).in_play().find(|it| it.id.as_str() == id)
    }

    pub(super) fn facts(&self, seat: Seat, target: &Target) -> Option<&Facts> {
        self.so_far().cards::<Pokemon>()?.facts(&self.in_play(seat, target)?.card)
    }

    pub(super) fn expect(&mut self, seat: Seat, name: &Name, spot: Option<Spot>) {
        if self.named(seat, name, spot).is_empty() {
            self.conjure(seat, name, spot);
        }
    }

    fn most_damaged_first(&self, seat: Seat, name: &Name, spot: Option<Spot>) -> Vec<&InPlay> {
        let mut all = self.named(seat, name, spot);
        all.sort_by_key(|it| Reverse(it.damage));
        all
    }

    /// The candidates that later lines contradict least, and whether that rules the others out.
    fn likeliest<'p>(
        &self,
        seat: Seat,
        candidates: &[&'p InPlay],
        entries: &[LogLine],
    ) -> (Vec<&'p InPlay>, bool) {
        if candidates.len() < 2 {
            return (candidates.to_vec(), true);
        }
        let in_play: Vec<_> = self.side(seat).in_play().collect();
        let board: Vec<_> = in_play.iter().map(|it| self.sketch(seat, it)).collect();
        let place = |pokemon: &InPlay| in_play.iter().position(|it| it.id == pokemon.id);
        let places: Vec<_> = candidates.iter().filter_map(|it| place(it)).collect();
        let best = lookahead::likeliest(seat, &board, &places, entries, &self.printed);
        let allowed = candidates
            .iter()
            .filter(|it| place(it).is_some_and(|at| best.candidates.contains(&at)));
        // Lines prove nothing about a board that already rests on a guess.
        (allowed.copied().collect(), best.are_proved && candidates.iter().all(|it| !it.guessed))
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
            damage: if self.printed.hp.is_empty() { 0 } else { pokemon.damage },
            marked: false,
        }
    }

    /// Picks a candidate, and marks the pick as a guess unless the candidates are all alike.
    fn pick(&self, seat: Seat, chosen: Option<&InPlay>, candidates: &[&InPlay]) -> Target {
        let Some(chosen) = chosen else { return Target::default() };
        let (side, turn) = (self.side(seat), self.table().turn);
        let is_alike = |other: &&InPlay| {
            // How long a Pokémon has been in play matters only in its first turn.
            let since =
                if other.since.max(chosen.since) < turn { chosen.since } else { other.since };
            InPlay { id: chosen.id.clone(), since, ..(*other).clone() } == *chosen
                && side.is_active(&other.id) == side.is_active(&chosen.id)
        };
        if candidates.iter().all(is_alike) {
            Target::from(&chosen.id)
        } else {
            Target::Inferred { inferred: chosen.id.to_string() }
        }
    }
}

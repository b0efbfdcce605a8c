//! Mends the table where a line cannot have happened on it.

use matchbook_core::Seat;

use super::Importer;
use crate::live_log::Gap;
use crate::live_log::statement::{Name, Spot};
use crate::{Action, InPlay, PokemonResync, Resync, SideResync, Zone};

impl Importer<'_, '_> {
    /// Reports the line, and stores the resync that lets play go on.
    pub(super) fn gap(&mut self, cause: impl Into<String>, resync: Resync) {
        self.break_off();
        if self.gaps.last().is_none_or(|gap| gap.line != self.line) {
            self.gaps.push(Gap { line: self.line, cause: cause.into() });
        }
        // Nothing can be stored after the match has ended, so the gap is only reported.
        if !self.is_over() && self.try_send(Action::Resync(resync)).is_err() {
            self.try_send(Action::Resync(Resync::default())).ok();
        }
    }

    pub(super) fn is_over(&self) -> bool {
        self.outcome.after.summary().result.is_some()
    }

    pub(super) fn mend_side(&mut self, cause: String, side: SideResync) {
        self.gap(cause, Resync { sides: vec![side], ..Resync::default() });
    }

    /// Makes sure that a pile has `count` cards to give.
    pub(super) fn stock(&mut self, seat: Seat, zone: Zone, count: u16) {
        let Some(held) = self.side(seat).pile(zone).map(|pile| pile.count()) else { return };
        if held >= count {
            return;
        }
        let mut side = SideResync::unchanged(seat);
        *match zone {
            Zone::Hand => &mut side.hand,
            Zone::Prizes => &mut side.prizes,
            Zone::Discard => &mut side.discard,
            _ => &mut side.deck,
        } = Some(count);
        self.mend_side(format!("This takes {count} from {zone}, where {seat} has {held}."), side);
    }

    /// Puts a Pokémon where the log has it and the table does not.
    pub(super) fn conjure(&mut self, seat: Seat, name: &Name, spot: Option<Spot>) {
        let kept =
            |it: &InPlay| PokemonResync { pokemon: Some((&it.id).into()), ..Default::default() };
        let new = PokemonResync { cards: vec![self.card(name)], ..Default::default() };
        let table = self.side(seat);
        let mut bench: Vec<_> = table.bench.iter().map(kept).collect();
        let mut side = SideResync::unchanged(seat);
        let place = if spot == Some(Spot::Active) {
            match table.bench.iter().position(|it| self.key(&it.card) == name.key) {
                Some(at) => side.active = Some(bench.remove(at)),
                None => side.active = Some(new),
            }
            bench.extend(table.active.iter().map(kept));
            "in the Active Spot"
        } else {
            bench.push(new);
            if spot.is_some() { "on the Bench" } else { "in play" }
        };
        side.bench = Some(bench);
        self.mend_side(format!("There is no {} {place} for {seat}.", name.text), side);
    }
}

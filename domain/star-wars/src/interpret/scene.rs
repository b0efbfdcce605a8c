//! What a program's words point to: units, conditions and counts.

use matchbook_core::{Seat, name_key};

use super::{Truth, all, any, not};
use crate::facts::{Facts, Kind};
use crate::stats::{Stats, count};
use crate::text::Aspect;
use crate::text::program::{Condition, Count, Place, Player, Trait, Units, Wanted, Who};
use crate::{Arena, InPlay, UnitId};

/// The table as one ability sees it.
#[derive(Clone, Copy)]
pub struct Scene<'a> {
    pub s: Stats<'a>,
    /// "You".
    pub seat: Seat,
    /// The card with the ability, while it is in play.
    pub this: Option<&'a InPlay>,
    /// `Some` once a unit was to be chosen, even if there was none.
    pub chosen: Option<Option<&'a InPlay>>,
    pub player: Option<Seat>,
    pub arena: Option<Arena>,
    pub x: u8,
}

impl<'a> Scene<'a> {
    pub fn new(s: Stats<'a>, seat: Seat, this: Option<&'a InPlay>) -> Self {
        Self { s, seat, this, chosen: None, player: None, arena: None, x: 0 }
    }

    pub(super) fn seat_of(self, player: Player) -> Seat {
        let table = self.s.table;
        match player {
            Player::You => self.seat,
            Player::Opponent => self.seat.opponent(),
            Player::Chosen => self.player.unwrap_or(self.seat),
            Player::Side(side) if table.allegiance(table.dark) == side => table.dark,
            Player::Side(_) => table.light(),
            Player::Disrupted => table.disruptable().map_or(self.seat.opponent(), |it| it.seat),
        }
    }

    /// The one unit that these words point back to.
    pub(super) fn the(self, who: &Who) -> Option<&'a InPlay> {
        match who {
            Who::This => self.this,
            Who::It => self.chosen.unwrap_or(self.this),
            Who::Chosen => self.chosen?,
            Who::Attacker => self.s.table.get(self.s.attack()?.0),
            Who::Host(_) => self.s.table.get(self.this?.on.as_ref()?),
            Who::One(_) | Who::Each(_) => None,
        }
    }

    pub fn covers(self, who: &Who, unit: &InPlay) -> Truth {
        let is_the_one = || self.the(who).is_some_and(|it| it.id == unit.id);
        match who {
            Who::One(units) | Who::Each(units) if unit.is_unit() => self.fits(units, unit),
            Who::Host(units) if is_the_one() => self.is_of_a_sort(units, unit),
            _ => Some(is_the_one()),
        }
    }

    /// The units that fit, or may.
    pub(super) fn candidates(self, units: &Units) -> Vec<(&'a InPlay, Truth)> {
        let found = self.s.table.in_play.iter().filter(|it| it.is_unit());
        found.map(|it| (it, self.fits(units, it))).filter(|it| it.1 != Some(false)).collect()
    }

    fn fits(self, units: &Units, unit: &InPlay) -> Truth {
        if units.whose.is_some_and(|whose| self.seat_of(whose) != unit.controller)
            || units.is_other && self.this.is_some_and(|this| this.id == unit.id)
        {
            return Some(false);
        }
        let is_there = match units.place {
            // The rulebook does not say whether text that names no place reaches the build zone.
            None => (!unit.in_build_zone).then_some(true),
            Some(Place::Anywhere) => Some(true),
            Some(_) if unit.in_build_zone => Some(false),
            Some(Place::AnyArena) => Some(true),
            Some(_) if unit.on.is_some() => None,
            Some(Place::Arena(arena)) => Some(unit.arena == Some(arena)),
            Some(Place::ChosenArena) => Some(unit.arena == self.arena),
        };
        all([is_there, self.is_of_a_sort(units, unit)])
    }

    fn is_of_a_sort(self, units: &Units, unit: &InPlay) -> Truth {
        let has_all = |traits: &Vec<Trait>| all(traits.iter().map(|it| self.has(unit, it)));
        if units.sorts.is_empty() { Some(true) } else { any(units.sorts.iter().map(has_all)) }
    }

    fn has(self, unit: &InPlay, wanted: &Trait) -> Truth {
        let s = self.s;
        let name =
            |it: &InPlay| name_key(s.cards.name(&it.card).split(" (").next().unwrap_or_default());
        match wanted {
            Trait::Not(it) => not(self.has(unit, it)),
            Trait::Tapped => Some(unit.tapped),
            Trait::Damaged => Some(unit.damage > 0),
            Trait::Unique => Some(unit.unique.is_some()),
            Trait::Attacking => Some(s.attack().is_some_and(|(it, _)| *it == unit.id)),
            Trait::Piloted => Some(s.table.attached_to(&unit.id).any(|it| it.kind == Kind::Unit)),
            Trait::Namesake => Some(self.this.is_some_and(|this| name(this) == name(unit))),
            Trait::Named(wanted) => Some(name_key(wanted) == name(unit)),
            // A unit that was moved to a strange arena may or may not be of that arena's type.
            Trait::Type(arena) => {
                let is_there = unit.arena == Some(*arena);
                let is_printed = s.facts(unit).map_or(is_there, |it| it.arenas.contains(arena));
                (is_printed == is_there).then_some(is_there)
            }
            Trait::Subtype(_) | Trait::Side(_) => is_printed(s.facts(unit)?, wanted)
                .filter(|&has| has || !s.is_in_doubt(Aspect::Subtypes)),
        }
    }

    pub(super) fn hold(self, conditions: &[Condition]) -> Truth {
        all(conditions.iter().map(|it| self.holds(it)))
    }

    fn holds(self, condition: &Condition) -> Truth {
        match condition {
            Condition::Is(who, units) => {
                self.the(who).map_or(Some(false), |it| self.fits(units, it))
            }
            Condition::Attacks(who, whom) => {
                let is_its =
                    |(unit, _): &(&UnitId, _)| self.the(who).is_some_and(|it| it.id == **unit);
                let target =
                    self.s.attack().filter(is_its).and_then(|(_, it)| self.s.table.get(it));
                target.map_or(Some(false), |target| self.covers(whom, target))
            }
            Condition::Any(units) => self.is_any(units),
            Condition::No(units) => not(self.is_any(units)),
        }
    }

    /// A Pilot aboard is no unit, yet keeps its name and subtypes, so it may count.
    fn is_any(self, units: &Units) -> Truth {
        let cards = self.s.table.in_play.iter().filter(|it| it.kind == Kind::Unit);
        any(cards.map(|it| self.fits(units, it).filter(|&fits| !fits || it.on.is_none())))
    }

    pub(super) fn times(self, per: Option<&Count>) -> Option<i16> {
        let times = match per {
            None => 1,
            Some(Count::X) => self.x.into(),
            Some(Count::DamageOn(who)) => self.the(who).map_or(0, |it| it.damage),
            Some(Count::Units(units)) => {
                let found = self.candidates(units);
                found.iter().all(|it| it.1.is_some()).then(|| count(found.len()))?
            }
        };
        i16::try_from(times).ok()
    }
}

impl Wanted {
    pub fn admits(&self, facts: &Facts) -> bool {
        self.kind.is_none_or(|kind| kind == facts.kind)
            && self.traits.iter().all(|it| is_printed(facts, it) != Some(false))
    }
}

fn is_printed(facts: &Facts, wanted: &Trait) -> Truth {
    match wanted {
        Trait::Type(arena) => Some(facts.arenas.contains(arena)),
        Trait::Subtype(subtype) => Some(facts.is_a(subtype)),
        Trait::Side(side) => Some(facts.side == *side),
        _ => None,
    }
}

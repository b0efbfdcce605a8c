//! Refuses a program that parses, but that the interpreter could not run as it is meant.

use super::program::*;
use crate::effect::Modifier;
use crate::facts::{Facts, KeywordName, Kind};

pub(super) fn is_sound(ability: &Ability, facts: &Facts) -> bool {
    let is_unit = facts.kind == Kind::Unit;
    // What the import has made a fact is run from that fact, so the two must agree.
    match ability {
        Ability::Keyword(keyword) => facts.keywords.contains(keyword),
        Ability::TreatedAs(subtype) => facts.treated_as == *subtype,
        Ability::HoldsNoArena => facts.holds_no_arena,
        Ability::Pilot(subtypes) => facts.pilots == *subtypes,
        Ability::Standing(standing) => is_sound_standing(standing, is_unit),
        Ability::Activated(it) if facts.kind.is_played() => {
            let is_paid = match it.costs[..] {
                [] => facts.kind == Kind::Mission || facts.force == Some(0),
                [Cost::Pay(Resource::Force, force)] => facts.force == Some(force),
                [Cost::PayX(Resource::Force)] => facts.kind == Kind::Battle,
                _ => false,
            };
            let is_timed = it.limits.iter().all(|&limit| limit == Limit::NoAttack);
            // A Mission is played in the build step, so it cannot answer an attack.
            let is_answer = |it: &Instruction| {
                it.needs_an_attack()
                    || matches!(it, Instruction::Prevent(..) | Instruction::Disrupt(_))
            };
            let is_timed = is_timed
                && (facts.kind == Kind::Battle
                    || !flatten(&it.instructions).into_iter().any(is_answer));
            is_paid && is_timed && !it.is_reserves && can_run(ability, false)
        }
        Ability::Triggered(Triggered { occasion: Occasion::Upkeep, .. }) => {
            facts.keyword(KeywordName::Upkeep).is_some() && can_run(ability, is_unit)
        }
        // The unit may be gone by the time that its Bounty is paid.
        Ability::Triggered(Triggered { occasion: Occasion::Bounty, .. }) => {
            facts.keyword(KeywordName::Bounty).is_some() && can_run(ability, false)
        }
        _ => can_run(ability, is_unit),
    }
}

fn is_sound_standing(standing: &Standing, is_unit: bool) -> bool {
    let is_sound = |boon: &Boon| match boon {
        Boon::Ability(given) => can_run(given, true),
        // Only damage or a stored modifier makes the rules look for a unit to discard.
        Boon::Modifier(Modifier::Health(amount)) => *amount > 0,
        _ => true,
    };
    let known = Known { is_unit, it: true, ..Known::default() };
    standing.boons.iter().all(is_sound)
        && known.who(&standing.who)
        && standing.per.iter().all(|it| known.count(it))
        && standing.conditions.iter().all(|it| known.condition(it))
}

/// What the words so far have given a meaning to.
#[derive(Default)]
struct Known {
    is_unit: bool,
    it: bool,
    unit: bool,
    player: bool,
    arena: bool,
    x: bool,
}

impl Known {
    fn who(&self, who: &Who) -> bool {
        match who {
            Who::This => self.is_unit,
            Who::It => self.it || self.unit,
            Who::Chosen => self.unit,
            Who::Attacker => true,
            Who::Host(units) | Who::One(units) | Who::Each(units) => self.units(units),
        }
    }

    fn units(&self, units: &Units) -> bool {
        let is_namesake = units.sorts.iter().flatten().any(|it| *it == Trait::Namesake);
        (self.arena || units.place != Some(Place::ChosenArena))
            && (self.is_unit || !units.is_other && !is_namesake)
    }

    fn count(&self, count: &Count) -> bool {
        match count {
            Count::X => self.x,
            Count::DamageOn(who) => self.who(who),
            Count::Units(units) => self.units(units),
        }
    }

    fn condition(&self, condition: &Condition) -> bool {
        match condition {
            Condition::Is(who, units) => self.who(who) && self.units(units),
            Condition::Attacks(who, target) => self.who(who) && self.who(target),
            Condition::Any(units) | Condition::No(units) => self.units(units),
        }
    }

    fn instruction(&mut self, it: &Instruction) -> bool {
        let is_meant = match it {
            Instruction::Choose(units) => self.units(units),
            Instruction::Give { per, .. } | Instruction::Gain { per, .. } => {
                per.iter().all(|it| self.count(it))
            }
            Instruction::Prevent(_, amount) | Instruction::RemoveCounters(_, amount) => {
                self.x || *amount != Amount::X
            }
            Instruction::If { conditions, .. } => conditions.iter().all(|it| self.condition(it)),
            _ => true,
        };
        let is_named = it.who().is_none_or(|who| self.who(who))
            && (self.player || it.player() != Some(Player::Chosen));
        self.unit |= matches!(it, Instruction::Choose(_))
            || matches!(it.who(), Some(Who::One(_) | Who::Attacker));
        self.player |= *it == Instruction::ChoosePlayer;
        self.arena |= *it == Instruction::ChooseArena;
        is_meant && is_named
    }
}

fn can_run(ability: &Ability, is_unit: bool) -> bool {
    let all = ability.every_instruction();
    let mut known = Known { is_unit, it: is_unit, ..Known::default() };
    let disrupts = all.iter().any(|it| matches!(it, Instruction::Disrupt(_)));
    let is_framed = match ability {
        Ability::Activated(it) => {
            known.x = it.costs.iter().any(|it| matches!(it, Cost::PayX(_)));
            // A use in a window is remembered only for that window.
            let is_counted = !it.limits.contains(&Limit::OncePerTurn)
                || it
                    .limits
                    .iter()
                    .any(|it| matches!(it, Limit::OwnBuildStep | Limit::WouldAttack));
            is_counted
                && (is_unit
                    || it.costs.iter().all(|it| matches!(it, Cost::Pay(..) | Cost::PayX(_))))
        }
        Ability::Triggered(it) => {
            let is_attack = matches!(it.occasion, Occasion::Attacks(_));
            // "It" could be either of the two units.
            known.it &= !matches!(
                it.occasion,
                Occasion::Attacks(Some(_)) | Occasion::Deployed(Who::One(_))
            );
            let is_gone = matches!(it.occasion, Occasion::Discarded(_));
            let fits = |it: &&Instruction| {
                let is_answer = matches!(it, Instruction::Prevent(..) | Instruction::Disrupt(_));
                let has_its_unit = !is_gone || !matches!(it.who(), Some(Who::This | Who::It));
                (is_attack || !it.needs_an_attack()) && has_its_unit && !is_answer
            };
            all.iter().all(fits)
                && (is_unit || !is_attack && !is_gone)
                && it.conditions.iter().all(|it| known.condition(it))
        }
        _ => false,
    };
    is_framed
        && (disrupts || all.iter().all(|it| it.player() != Some(Player::Disrupted)))
        && all.into_iter().all(|it| known.instruction(it))
}

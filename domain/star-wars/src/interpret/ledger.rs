//! Compares stated effects with a run's. Order, grouping and surplus make no difference: two draws
//! of one card are a draw of two, and preventing 3 of 2 damage is preventing 2.

use super::Run;
use crate::effect::Modifier;
use crate::stats::{Stats, count};
use crate::text::Aspect;
use crate::{Effect, UnitId, Zone};

/// Each kind of effect, with its amount taken out, and the total of those amounts.
type Ledger = Vec<(Effect, i32)>;

impl Run<'_> {
    /// Whether these effects are this run. They name units by id.
    pub fn explains(&self, stated: &[Effect]) -> bool {
        let s = self.scene.s;
        let owed = self.outcomes.iter().filter(|it| !it.is_at_most && !it.is_moot);
        let least = ledger(s, owed.map(|it| &it.effect));
        let most = ledger(s, self.outcomes.iter().map(|it| &it.effect));
        let stated = ledger(s, stated.iter());
        let total =
            |of: &Ledger, key: &Effect| of.iter().find(|it| it.0 == *key).map_or(0, |it| it.1);
        stated.iter().chain(&least).all(|(key, _)| {
            let (one, other) = (total(&least, key), total(&most, key));
            (one.min(other)..=one.max(other)).contains(&total(&stated, key))
        })
    }

    /// Whether an unread card in play might alter what it does.
    pub fn is_in_doubt(&self) -> bool {
        let is_damage = |it: &Effect| {
            use Effect::*;
            matches!(
                it,
                Prevent { .. } | Damage { .. } | DiceOfDamage { .. } | DamageCounters { .. }
            )
        };
        let s = self.scene.s;
        s.is_in_doubt(Aspect::Effects)
            || self.outcomes.iter().any(|it| is_damage(&it.effect)) && s.is_in_doubt(Aspect::Damage)
    }
}

fn ledger<'e>(s: Stats, effects: impl Iterator<Item = &'e Effect>) -> Ledger {
    let mut totals = Ledger::new();
    for (key, amount) in effects.flat_map(|effect| entries(s, effect)) {
        match totals.iter_mut().find(|it| it.0 == key) {
            Some((_, total)) => *total = total.saturating_add(amount),
            None => totals.push((key, amount)),
        }
    }
    totals.iter_mut().for_each(|(key, total)| *total = possible(s, key, *total));
    totals
}

fn entries(s: Stats, effect: &Effect) -> Ledger {
    use std::mem::take;
    let mut key = effect.clone();
    let amount = match &mut key {
        // Showing or shuffling more than the text asks for gains nothing.
        Effect::Reveal { .. } | Effect::Shuffle { .. } => return Vec::new(),
        Effect::Draw { count: stated, cards, .. } => {
            let named = count(take(cards).len());
            stated.take().unwrap_or(named.max(1)).into()
        }
        Effect::Move { count: stated, cards, shown, .. } => {
            let named = count(take(cards).len());
            *shown = true;
            stated.take().unwrap_or(named.max(1)).into()
        }
        Effect::Force { amount, .. }
        | Effect::BuildPoints { amount, .. }
        | Effect::DamageCounters { amount, .. } => take(amount).into(),
        Effect::Damage { amount, .. } | Effect::DiceOfDamage { dice: amount, .. } => {
            take(amount).into()
        }
        Effect::Prevent { amount, .. } => amount.take().map_or(i32::MAX, i32::from),
        Effect::LeavePlay { to, .. } => {
            to.get_or_insert(Zone::Discard);
            1
        }
        &mut Effect::Modify { ref unit, seat, arena, modifier, lasts } => {
            let (modifier, amount) = modifier.split();
            let on = |unit: &UnitId| {
                let unit = Some(unit.clone());
                (Effect::Modify { unit, seat: None, arena: None, modifier, lasts }, amount)
            };
            let is_for_units = !matches!(modifier, Modifier::Can(_) | Modifier::Cant(_));
            let covered = s.table.in_play.iter().filter(|it| {
                Some(it.controller) == seat
                    && it.fights_in().is_some_and(|at| arena.is_none_or(|it| it == at))
            });
            match unit {
                Some(unit) => return vec![on(unit)],
                None if is_for_units => return covered.map(|it| on(&it.id)).collect(),
                None => 1,
            }
        }
        _ => 1,
    };
    vec![(key, amount)]
}

/// As much of the amount as can take effect.
fn possible(s: Stats, key: &Effect, amount: i32) -> i32 {
    let table = s.table;
    let is_tapped = |unit| table.get(unit).is_some_and(|it| it.tapped);
    match key {
        Effect::Draw { seat, .. } => amount.min(table.sides[*seat].pile(Zone::Deck).count().into()),
        Effect::Force { seat, .. } => amount.max(-i32::from(table.sides[*seat].force)),
        Effect::BuildPoints { seat, .. } => {
            amount.max(-i32::from(table.sides[*seat].build_points.unwrap_or(u16::MAX)))
        }
        Effect::DamageCounters { unit, .. } => {
            amount.max(-i32::from(table.get(unit).map_or(0, |it| it.damage)))
        }
        Effect::Prevent { unit, .. } => amount.min(table.pending_damage(unit).into()),
        Effect::Tap { unit } => (!is_tapped(unit)).into(),
        Effect::Untap { unit } => is_tapped(unit).into(),
        _ => amount,
    }
}

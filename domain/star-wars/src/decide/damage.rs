//! Damage, its prevention, and discards.

use matchbook_core::{Seat, Verdict};

use super::{Decision, cards, impossible, stats, text, unchecked_unless, who, window};
use crate::effect::{Lasts, Modifier, Prohibition};
use crate::facts::{KeywordName, Kind};
use crate::pending::{Attack, Awaiting, Damage};
use crate::stats::amount;
use crate::table::Lasting;
use crate::text::Aspect;
use crate::{Event, InPlay, UnitId, Zone, rules};

/// Damage with the Stun and Bounty that its source has now.
pub(super) fn from(
    d: &Decision,
    seat: Seat,
    source: Option<&UnitId>,
    target: &UnitId,
    amount: u16,
) -> Damage {
    let source = source.and_then(|id| d.table().get(id));
    let has = |name| stats(d).keyword(source?, name);
    Damage {
        seat,
        target: target.clone(),
        amount,
        dice: false,
        stun: has(KeywordName::Stun).and_then(|stun| i16::try_from(stun).ok()),
        bounty: has(KeywordName::Bounty).and(source).map(|source| source.card.clone()),
    }
}

/// The hits that Overkill could move to another unit.
pub(super) fn excess(d: &Decision, attacker: &InPlay, target: &InPlay, hits: u16) -> u16 {
    let mut here = target.fights_in().into_iter().flat_map(|arena| d.table().units_in(arena));
    let has_neighbour = here.any(|it| it.id != target.id && it.controller == target.controller);
    if !has_neighbour || stats(d).keyword(attacker, KeywordName::Overkill).is_none() {
        return 0;
    }
    let remaining = stats(d).health(target).map_or(1, |health| health - i32::from(target.damage));
    amount(i32::from(hits) - remaining)
}

pub(super) fn overkill(
    d: &mut Decision,
    seat: Seat,
    target: Option<&UnitId>,
    hits: Option<u8>,
) -> Verdict {
    let Awaiting::Overkill(attack) = d.table().awaiting() else {
        return impossible(rules::OVERKILL, "There are no excess hits to divide.");
    };
    if seat != attack.seat {
        d.irregular(rules::OVERKILL, format!("The {} divides the hits.", who(d, attack.seat)))?;
    }
    let Some(target) = target else {
        divide(d, &attack, None);
        return Ok(());
    };
    let (other, hits) =
        (cards::find(d, Some(seat.opponent()), target)?, hits.map_or(attack.excess, u16::from));
    if other.id == attack.target || other.kind != Kind::Unit || hits > attack.damage {
        return impossible(rules::OVERKILL, "Overkill moves some of the hits to another unit.");
    }
    let place = |it: &InPlay| (it.controller, it.fights_in());
    if hits > attack.excess && !text::doubts(d, Aspect::Hits)
        || d.table().get(&attack.target).map(place) != Some(place(&other))
    {
        let fault = format!("Up to {} hits may go to a unit beside the defender.", attack.excess);
        d.irregular(rules::OVERKILL, fault)?;
    }
    divide(d, &attack, Some((other.id, hits)));
    Ok(())
}

pub(super) fn divide(d: &mut Decision, attack: &Attack, moved: Option<(UnitId, u16)>) {
    let kept = attack.damage.saturating_sub(moved.as_ref().map_or(0, |(_, hits)| *hits));
    let shares = std::iter::once((attack.target.clone(), kept)).chain(moved);
    let damage =
        shares.map(|(target, amount)| from(d, attack.seat, Some(&attack.unit), &target, amount));
    window::threaten(d, damage.collect(), false);
}

/// Prevents up to `most` of the damage in the open window, and gives how much that was.
pub(super) fn prevent(d: &mut Decision, unit: &UnitId, most: u16) -> u16 {
    match d.table().threat(unit) {
        Some(threat) => {
            let amount = threat.min(most);
            d.emit(Event::Prevented { unit: unit.clone(), amount });
            amount
        }
        // It came too late, and was recorded under a flag: the players took counters off again.
        None => {
            let amount = d.table().get(unit).map_or(0, |it| it.damage).min(most);
            d.emit(Event::Damaged { unit: unit.clone(), amount: -i32::from(amount) });
            amount
        }
    }
}

pub(super) fn check_preventable(d: &mut Decision, unit: &InPlay) -> Verdict {
    let name = cards::name(d, unit);
    if d.table().threat(&unit.id).is_none() {
        d.irregular(rules::WINDOW_KIND, format!("No damage to {name} can be prevented now."))?;
    }
    if stats(d).cant(unit, Prohibition::BeProtected) {
        d.irregular(rules::CANT, format!("Damage to {name} can't be prevented."))?;
    }
    Ok(())
}

/// Applies the prevention that needs no play, as the window is about to close.
pub(super) fn protect(d: &mut Decision, damage: &[Damage]) {
    for it in damage.iter().filter(|it| it.amount > 0) {
        let Some(unit) = d.table().get(&it.target) else { continue };
        let (most, is_sure) = (stats(d).protection(unit), stats(d).is_sure(unit, Aspect::Damage));
        unchecked_unless(d, is_sure || !stats(d).reads());
        if most > 0 {
            prevent(d, &it.target, most);
        }
    }
}

/// Places the damage once its prevention window has closed.
pub(super) fn place(d: &mut Decision, damage: Damage) {
    let Damage { seat, target, amount, stun, bounty, .. } = damage;
    let Some(controller) = d.table().get(&target).map(|it| it.controller).filter(|_| amount > 0)
    else {
        return;
    };
    d.emit(Event::Damaged { unit: target.clone(), amount: amount.into() });
    if d.table().get(&target).is_some_and(|it| has_fallen(d, it)) {
        if let Some(card) = bounty {
            d.emit(Event::BountyEarned { seat, card });
        }
    } else if let Some(stun) = stun {
        d.emit(Event::Modified(Lasting {
            seat: controller,
            unit: Some(target),
            arena: None,
            modifier: Modifier::Power(stun.saturating_neg()),
            lasts: Lasts::Battle,
            source: None,
        }));
    }
}

fn has_fallen(d: &Decision, it: &InPlay) -> bool {
    // A unit with no damage and no modifier is not discarded, even if its printed health is 0.
    let may_have = it.kind == Kind::Unit && (it.damage > 0 || !d.table().modifiers.is_empty());
    may_have && stats(d).health(it).is_some_and(|health| i32::from(it.damage) >= health)
}

pub(super) fn discard_the_fallen(d: &mut Decision) {
    while let Some(fallen) = d.table().in_play.iter().find(|it| has_fallen(d, it)) {
        leave_play(d, &fallen.id.clone(), Zone::Discard);
    }
}

pub(super) fn stated_discard(d: &mut Decision, seat: Seat, unit: &UnitId) -> Verdict {
    let unit = cards::own(d, seat, unit)?;
    let may_have_taken_more = text::doubts(d, Aspect::Damage) || text::doubts(d, Aspect::Hits);
    if stats(d).health(&unit).is_some() && !may_have_taken_more || unit.kind != Kind::Unit {
        let fault = format!("The damage on {} has not reached its health.", cards::name(d, &unit));
        d.irregular(rules::DISCARD, fault)?;
    }
    unchecked_unless(d, false);
    leave_play(d, &unit.id, Zone::Discard);
    Ok(())
}

pub(super) fn leave_play(d: &mut Decision, unit: &UnitId, to: Zone) {
    if to == Zone::Discard {
        text::on_discard(d, unit);
    }
    remove(d, unit, to);
}

/// Fires no trigger. Pilots follow their unit, and Equipment goes back to the build zone.
pub(super) fn remove(d: &mut Decision, unit: &UnitId, to: Zone) {
    let pilots = d.table().attached_to(unit).filter(|it| it.kind == Kind::Unit);
    let pilots: Vec<_> = pilots.map(|it| it.id.clone()).collect();
    for unit in std::iter::once(unit.clone()).chain(pilots) {
        d.emit(Event::LeftPlay { unit, to });
    }
}

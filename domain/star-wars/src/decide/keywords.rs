//! The keywords that a player chooses to use.

use matchbook_core::{Refusal, Seat, Verdict};

use super::{Decision, cards, damage, dice, impossible, play, stats, unchecked_unless, window};
use crate::action::KeywordUse;
use crate::effect::Prohibition;
use crate::facts::{Keyword, KeywordName};
use crate::pending::{Damage, Play, Purpose};
use crate::stats::amount;
use crate::text::Aspect;
use crate::{Event, InPlay, WindowKind, rules};

pub(super) fn activate(d: &mut Decision, used: &KeywordUse) -> Verdict {
    let (seat, name) = (used.seat, used.keyword);
    let Some(wanted) = name.window() else {
        return Err(Refusal::malformed(
            "`keyword` is `evade`, `deflect`, `intercept` or `retaliate`.",
        ));
    };
    let unit = cards::own(d, seat, &used.unit)?;
    if d.table().window().is_some_and(|window| window.kind != wanted) {
        d.irregular(rules::WINDOW_KIND, format!("{name} belongs to the {wanted} window."))?;
    } else {
        play::check_timing(d, seat, None)?;
    }
    play::check_usable(d, &unit, false)?;
    if unit.on.is_some() {
        let fault = format!("{} is aboard, and has only its Pilot text.", cards::name(d, &unit));
        d.irregular(rules::PILOT, fault)?;
    }
    if wanted == WindowKind::Prevention {
        damage::check_preventable(d, &unit)?;
    } else if !stats(d).is_placed_for(&unit, name) {
        let fault = format!("{} is not placed to {name} in this attack.", cards::name(d, &unit));
        d.irregular(rules::KEYWORD, fault)?;
    }
    let (label, keyword) = instance(d, &unit, used)?;
    let target =
        used.target.as_ref().map(|it| cards::find(d, Some(seat.opponent()), it)).transpose()?;
    let is_beside = |it: &InPlay| it.fights_in().is_some() && it.fights_in() == unit.fights_in();
    if target.as_ref().is_some_and(|it| name != KeywordName::Deflect || !is_beside(it)) {
        d.irregular(rules::KEYWORD, "Only Deflect has a target, which is a unit in its arena.")?;
    }
    play::pay(d, seat, keyword.force, used.force)?;
    let play = play::of_unit(d, seat, &unit, label);
    play::announce(d, Play { keyword: Some(keyword), target: target.map(|it| it.id), ..play }, None)
}

/// The first instance that fits and has not been used for this occasion.
fn instance(d: &mut Decision, unit: &InPlay, used: &KeywordUse) -> Verdict<(String, Keyword)> {
    let (name, card) = (used.keyword, cards::name(d, unit));
    let mut fitting = stats(d).instances(unit, name);
    fitting.retain(|(_, it)| used.value.is_none_or(|value| value == it.value));
    if let Some(fresh) = fitting.iter().find(|(label, _)| !play::was_used(d, &unit.id, label)) {
        return Ok(fresh.clone());
    }
    if !stats(d).is_sure(unit, Aspect::Abilities) {
        unchecked_unless(d, false);
    } else if let Some(spent) = fitting.pop() {
        d.irregular(rules::ONCE, format!("{card} has used {name} for this."))?;
        return Ok(spent);
    } else {
        d.irregular(rules::KEYWORD, format!("{card} has no such {name}."))?;
    }
    match used.value.or((name == KeywordName::Intercept).then_some(0)) {
        Some(value) => Ok((format!("{name} {value}"), Keyword { name, value, force: None })),
        None => impossible(rules::KEYWORD, format!("Give the `value` of the {name} of {card}.")),
    }
}

/// Works out a keyword that nobody disrupted.
pub(super) fn resolve(d: &mut Decision, play: &Play) {
    d.emit(Event::Resolved {});
    let (Some(keyword), Some(id)) = (play.keyword, &play.unit) else { return };
    let Some(unit) = d.table().get(id).cloned() else { return };
    let value = amount(keyword.value.into());
    match (keyword.name, d.table().attack.clone()) {
        (KeywordName::Evade | KeywordName::Deflect, _) => {
            let prevented = damage::prevent(d, id, value);
            if let Some(target) =
                play.target.as_ref().filter(|it| prevented > 0 && d.table().get(it).is_some())
            {
                d.emit(Event::DamageQueued(damage::from(
                    d,
                    play.seat,
                    Some(id),
                    target,
                    prevented,
                )));
            }
        }
        (KeywordName::Intercept, Some(_)) if !stats(d).cant(&unit, Prohibition::BeAttacked) => {
            d.emit(Event::Redirected { unit: unit.id });
        }
        (KeywordName::Retaliate, Some(attack)) if value > 0 => {
            let damage = damage::from(d, play.seat, Some(id), &attack.unit, value);
            d.emit(Event::RetaliationReadied(Damage { dice: true, ..damage }));
        }
        _ => {}
    }
}

/// Lucky costs nothing and is not disrupted, so the reroll follows at once.
pub(super) fn lucky(d: &mut Decision, seat: Seat, which: &[u8], faces: &[u8]) -> Verdict {
    let name = KeywordName::Lucky.to_string();
    if d.table().window().is_none_or(|window| window.kind != WindowKind::Reroll) {
        d.irregular(rules::REROLL, "The reroll window has closed.")?;
        return dice::reroll(d, seat, which, faces);
    }
    window::check_holder(d, seat)?;
    let is_attack = d.table().roll.as_ref().is_some_and(|roll| roll.purpose == Purpose::Attack);
    let Some(unit) = stats(d).in_the_attack(seat).filter(|_| is_attack).cloned() else {
        d.irregular(
            rules::KEYWORD,
            "Lucky rerolls only the dice of its own unit's attack or defence.",
        )?;
        return dice::reroll(d, seat, which, faces);
    };
    let (card, most) = (cards::name(d, &unit), stats(d).keyword(&unit, KeywordName::Lucky));
    let is_known = stats(d).is_sure(&unit, Aspect::Abilities);
    unchecked_unless(d, is_known);
    if is_known && usize::from(most.map_or(0, amount)) < which.len() {
        let (most, asked) = (most.unwrap_or(0), which.len());
        d.irregular(
            rules::KEYWORD,
            format!("{card} has Lucky {most}, and cannot reroll {asked}."),
        )?;
    }
    if play::was_used(d, &unit.id, &name) {
        d.irregular(rules::ONCE, format!("{card} has used Lucky for this roll."))?;
    }
    d.emit(Event::Played(play::of_unit(d, seat, &unit, name)));
    d.emit(Event::Resolved {});
    dice::reroll(d, seat, which, faces)
}

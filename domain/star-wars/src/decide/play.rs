//! Battle cards, Missions and abilities: when they may be played, and their resolution.

use matchbook_core::{Basis, Card, CardRef, Seat, Verdict, name_key};

use super::effects::{self, Source};
use super::text::{self, Told};
use super::{
    Decision, build, cards, checked_name, impossible, is_early, order, pay_force, stats, triggers,
    unchecked_unless, weaken, who, window,
};
use crate::action::AbilityUse;
use crate::effect::{Modifier, Prohibition};
use crate::facts::{Facts, KeywordName, Kind};
use crate::pending::{Awaiting, Play, PlayKind, Stage};
use crate::text::Aspect;
use crate::{Effect, Event, InPlay, Origin, Step, UnitId, WindowKind, Zone, rules};

pub(super) fn battle_card(
    d: &mut Decision,
    seat: Seat,
    card: &CardRef,
    force: Option<u8>,
    enhance: bool,
    effects: Option<&[Effect]>,
) -> Verdict {
    check_timing(d, seat, effects)?;
    let from = Origin::Pile(Zone::Hand);
    let card = cards::shown(d, seat, from, card)?;
    if card.facts().is_some_and(|facts| facts.kind != Kind::Battle) {
        d.irregular(rules::CARD_TYPE, format!("{} is not a Battle card.", card.name()))?;
    }
    if stats(d).applies_to(seat, Modifier::Cant(Prohibition::PlayBattleCards)) {
        d.irregular(rules::CANT, format!("The {} can't play Battle cards.", who(d, seat)))?;
    }
    let plain = card.facts().and_then(|it| it.force);
    let printed = if enhance { enhance_cost(d, &card)? } else { plain };
    let text = if enhance { None } else { text::played_card(d, seat, &card, force)? };
    // A read text without a fixed cost takes any X.
    let printed = printed.or(text.as_ref().and(force));
    // If the Enhance cost is unknown, it is still at least the card's own cost.
    pay(d, seat, printed, force.or(printed).or(plain))?;
    cards::discard(d, seat, from, &card);
    announce(d, Play { text, ..of_card(d, seat, PlayKind::Battle, &card, enhance) }, effects)
}

pub(super) fn ability(d: &mut Decision, used: &AbilityUse) -> Verdict {
    let (seat, name, effects) = (used.seat, checked_name(&used.name)?, used.effects.as_deref());
    let unit = cards::own(d, seat, &used.unit)?;
    let (table, is_free) = (d.table(), d.table().awaiting() == Awaiting::Step);
    let would_attack = is_free && stats(d).next_to_act().iter().any(|it| it.id == unit.id);
    if is_free && table.step == Step::Build && table.current == seat {
        build::check_step(d, seat)?;
    } else if !would_attack {
        check_timing(d, seat, effects)?;
    }
    check_usable(d, &unit, true)?;
    if let Some(play) = text::ability(d, &unit, used, would_attack)? {
        return announce(d, play, effects);
    }
    if name_key(&name).starts_with("reserves") && !unit.in_build_zone {
        d.irregular(rules::KEYWORD, "Reserves works only in the build zone.")?;
    }
    if !(used.repeatable || would_attack && used.tap) && was_used(d, &unit.id, &name) {
        d.irregular(rules::ONCE, format!("{} has used {name} for this.", cards::name(d, &unit)))?;
    }
    weaken(d, Basis::Declared);
    if used.tap {
        if unit.tapped {
            d.irregular(rules::TAPPED, format!("{} is tapped.", cards::name(d, &unit)))?;
        }
        let unit = unit.id.clone();
        d.emit(if would_attack { Event::Held { seat, unit } } else { Event::Tapped { unit } });
    }
    pay_force(d, seat, used.force.into())?;
    build::spend(d, seat, used.build_points.into())?;
    announce(d, of_unit(d, seat, &unit, name), effects)
}

pub(super) fn static_ability(
    d: &mut Decision,
    seat: Seat,
    source: &UnitId,
    effects: &[Effect],
) -> Verdict {
    check_text_is_on(d)?;
    let (card, unit) = triggers::find_source(d, seat, source)?;
    if let Some(unit) = unit.as_ref().and_then(|id| d.table().get(id)).cloned() {
        check_not_retreated(d, &unit, true)?;
    }
    let is_static = |effect: &Effect| {
        use Effect::*;
        let is_number = matches!(effect, Force { .. } | BuildPoints { .. } | BuildCounters { .. });
        let is_rule = matches!(effect, Modify { .. } | EndModifiers { .. } | BattleSteps { .. });
        let is_chance = matches!(effect, Reroll { .. } | SecretNumbers { .. });
        is_number || is_rule || is_chance || effect.window() == Some(WindowKind::Prevention)
    };
    if !effects.iter().all(is_static) {
        d.irregular(rules::WINDOW_CLOSED, "Such an effect needs a play or a trigger.")?;
    }
    let effects = text::not_computed(d, &card, unit.as_ref(), effects)?;
    weaken(d, Basis::Declared);
    d.emit(Event::TextApplied { seat, card, unit: unit.clone() });
    effects::apply(d, &Source::new(seat, unit), &effects)
}

pub(super) fn resolve(d: &mut Decision, seat: Seat, trigger: Option<u16>, told: Told) -> Verdict {
    let in_disrupt = d.table().window().is_some_and(|it| it.kind == WindowKind::Disrupt);
    if in_disrupt && trigger.is_none() {
        order::too_early(d, rules::WINDOW_OPEN)?;
        order::skip_until(d, |t| {
            !matches!(t.awaiting(), Awaiting::Window(WindowKind::Disrupt, _))
        })?;
    }
    match d.table().awaiting() {
        Awaiting::Resolution(play) if trigger.is_none() => {
            if play.seat != seat {
                order::too_early(d, rules::RESOLVE)?;
            }
            carry_out(d, &play, told)
        }
        _ => match triggers::waiting(d, seat, trigger) {
            Some(trigger) => triggers::resolve(d, &trigger, told),
            None => impossible(
                rules::RESOLVE,
                format!("The {} has no such thing to resolve.", who(d, seat)),
            ),
        },
    }
}

/// Records a play that has been paid for. In 2005 a disrupt window follows, and giving `effects`
/// means that both players passed in it.
pub(super) fn announce(d: &mut Decision, play: Play, effects: Option<&[Effect]>) -> Verdict {
    d.emit(Event::Played(play.clone()));
    if !is_early(d) {
        window::open(d, WindowKind::Disrupt);
        if effects.is_none() {
            return Ok(());
        }
        window::pass_out(d);
    }
    let effects = effects.unwrap_or_default();
    // A read text waits for the answers that it needs.
    if play.keyword.is_some() || play.text.is_some() && effects.is_empty() {
        return Ok(());
    }
    carry_out(d, &play, Told { effects, ..Told::default() })
}

pub(super) fn carry_out(d: &mut Decision, play: &Play, told: Told) -> Verdict {
    let (source, effects) = (Source::new(play.seat, play.unit.clone()), told.effects);
    if text::run(d, &source, play.text.as_ref(), told, Event::Resolved {})? {
        return Ok(());
    }
    let attack = d.table().attack.as_ref().filter(|attack| attack.stage > Stage::Roll);
    let adds_power =
        |effect: &Effect| matches!(effect, Effect::Modify { modifier: Modifier::Power(1..), .. });
    // An effect that needs a particular window is checked when it is applied, so not here.
    if let Some(kind) = play.window.filter(|kind| kind.is_restricted())
        && !effects.is_empty()
        && effects.iter().all(|effect| effect.window().is_none())
    {
        if attack.is_some() && effects.iter().any(adds_power) {
            d.irregular(rules::POWER_FIXED, "The dice have been rolled.")?;
        } else {
            d.irregular(rules::WINDOW_KIND, format!("The {kind} window admits nothing else."))?;
        }
    }
    weaken(d, Basis::Declared);
    d.emit(Event::Resolved {});
    effects::apply(d, &source, effects)
}

pub(super) fn check_text_is_on(d: &mut Decision) -> Verdict {
    if d.table().turn == 0 {
        d.irregular(rules::SETUP_TEXT, "Card text is off until the first turn.")?;
    }
    Ok(())
}

/// Checks that the player holds an open window.
pub(super) fn check_timing(d: &mut Decision, seat: Seat, effects: Option<&[Effect]>) -> Verdict {
    let table = d.table();
    let rerolls = effects.into_iter().flatten().any(|it| it.window() == Some(WindowKind::Reroll));
    let window = table.window().map(|window| window.kind);
    if table.turn == 0 {
        check_text_is_on(d)
    } else if table.is_ready_phase() && window.is_none() {
        d.irregular(rules::READY, "It is the ready phase.")
    } else if rerolls && window != Some(WindowKind::Reroll) {
        // The effect will be reported as a late reroll, which is the clearer message.
        Ok(())
    } else {
        window::check_holder(d, seat)
    }
}

/// Checks that nothing keeps a card from using an activated ability.
pub(super) fn check_usable(d: &mut Decision, unit: &InPlay, may_be_reserves: bool) -> Verdict {
    if stats(d).cant(unit, Prohibition::UseAbilities) {
        d.irregular(rules::CANT, format!("{} can't use abilities.", cards::name(d, unit)))?;
    }
    check_not_retreated(d, unit, may_be_reserves)
}

pub(super) fn check_not_retreated(
    d: &mut Decision,
    unit: &InPlay,
    may_be_reserves: bool,
) -> Verdict {
    if stats(d).is_idle_in_build_zone(unit, may_be_reserves) {
        let fault =
            format!("{} is in the build zone, where this does not work.", cards::name(d, unit));
        d.irregular(rules::RETREATED_TEXT, fault)?;
    }
    Ok(())
}

/// Whether the ability was used for the present attack, roll or damage, or else in this turn.
pub(super) fn was_used(d: &Decision, unit: &UnitId, name: &str) -> bool {
    let occasion = d.table().window().filter(|window| window.kind != WindowKind::General);
    let used = occasion.map_or(&d.table().used, |window| &window.used);
    used.iter().any(|(by, what)| by == unit && name_key(what) == name_key(name))
}

/// Pays the printed cost, or the stated one where that is unknown.
pub(super) fn pay(
    d: &mut Decision,
    seat: Seat,
    printed: Option<u8>,
    stated: Option<u8>,
) -> Verdict {
    unchecked_unless(d, printed.is_some());
    let may_differ = text::doubts(d, Aspect::Costs);
    if let Some((printed, stated)) =
        printed.zip(stated).filter(|(printed, stated)| printed != stated && !may_differ)
    {
        d.irregular(rules::FORCE, format!("This costs {printed} Force, not {stated}."))?;
    }
    pay_force(d, seat, stated.or(printed).unwrap_or(0).into())
}

pub(super) fn enhance_cost(d: &mut Decision, card: &Card<Facts>) -> Verdict<Option<u8>> {
    let enhance = card.facts().map(|facts| facts.keyword(KeywordName::Enhance));
    if enhance == Some(None) {
        d.irregular(rules::KEYWORD, format!("{} has no Enhance.", card.name()))?;
    }
    Ok(enhance.flatten().and_then(|keyword| keyword.force))
}

pub(super) fn of_card(
    d: &Decision,
    seat: Seat,
    kind: PlayKind,
    card: &Card<Facts>,
    enhance: bool,
) -> Play {
    Play {
        seat,
        kind,
        card: card.id().clone(),
        window: d.table().window().map(|window| window.kind),
        unit: None,
        name: enhance.then(|| KeywordName::Enhance.to_string()),
        keyword: None,
        target: None,
        disrupted: false,
        text: None,
    }
}

pub(super) fn of_unit(d: &Decision, seat: Seat, unit: &InPlay, name: String) -> Play {
    let play = of_card(d, seat, PlayKind::Ability, &d.cards().get(&unit.card), false);
    Play { unit: Some(unit.id.clone()), name: Some(name), ..play }
}

//! Declared card text, and a judge's repairs. Cards are conserved, whatever is declared.

use matchbook_core::{CardRef, Seat, Verdict};

use super::{
    Decision, attach, battle, build, cards, checked_name, damage, deploy, dice, flow, impossible,
    side, stats,
};
use crate::effect::{Lasts, Prohibition};
use crate::event::DrawCause;
use crate::facts::Kind;
use crate::pending::{Damage, Stage};
use crate::stats::count;
use crate::table::Lasting;
use crate::{Effect, Event, InPlay, Origin, Secret, UnitId, WindowKind, Zone, rules};

const MAX_ITEMS: usize = 100;

/// Whose text it is.
pub(super) struct Source {
    pub seat: Seat,
    pub unit: Option<UnitId>,
    /// A judge's repair needs no window, and ignores card text that forbids it.
    pub is_repair: bool,
}

impl Source {
    pub fn new(seat: Seat, unit: Option<UnitId>) -> Self {
        Self { seat, unit, is_repair: false }
    }
}

pub(super) fn apply(d: &mut Decision, source: &Source, effects: &[Effect]) -> Verdict {
    check_length(effects.len())?;
    let had_twins = twin(d).is_some();
    for (index, effect) in effects.iter().enumerate() {
        // The ruling adds the number of a refused repair, so it is not added here.
        apply_one(d, source, effect).map_err(|refusal| {
            if source.is_repair { refusal } else { refusal.within("effects", index) }
        })?;
    }
    if let Some(name) = twin(d).filter(|_| !had_twins && !source.is_repair) {
        d.irregular(rules::UNIQUE, format!("That gives a player a second {name}. One must go."))?;
    }
    // The Dark Side wins a tie between two cards that win.
    let wins = |&seat: &Seat| effects.contains(&Effect::Win { seat });
    if let Some(seat) = d.table().seats().into_iter().find(wins) {
        if !source.is_repair && !flow::can_lose(d, seat.opponent()) {
            d.irregular(rules::CANT, "The opponent can't lose.")?;
        }
        d.end_game(Some(seat), "card_effect");
    }
    Ok(())
}

fn apply_one(d: &mut Decision, source: &Source, effect: &Effect) -> Verdict {
    let find = |d: &Decision, unit: &UnitId| cards::find(d, None, unit);
    let event = match *effect {
        Effect::Draw { seat, count, ref cards } => {
            return cards::draw(d, seat, how_many(count, cards), cards, DrawCause::Effect);
        }
        Effect::Move { seat, from, to, count, ref cards, shown } => {
            let count = how_many(count, cards);
            let named = cards::in_pile(d, seat, from, count, cards)?;
            if !shown && from.is_hidden() && to.is_hidden() {
                let event = Event::CardsMoved { seat, from, to, count, cards: Vec::new() };
                cards::emit_hidden(d, event, seat, &named);
                return Ok(());
            }
            Event::CardsMoved { seat, from, to, count, cards: cards::ids(&named) }
        }
        Effect::Shuffle { seat } => Event::Shuffled { seat },
        Effect::Reveal { seat, zone, ref cards } => {
            let named = cards::in_pile(d, seat, zone, count(cards.len()), cards)?;
            Event::Revealed { seat, zone, cards: cards::ids(&named) }
        }
        Effect::Force { seat, amount } => {
            Event::ForceChanged { seat, amount: at_least(amount, side(d, seat).force) }
        }
        Effect::BuildPoints { seat, amount } => {
            let has = side(d, seat).build_points.unwrap_or(u16::MAX);
            Event::BuildPointsChanged { seat, amount: at_least(amount, has) }
        }
        Effect::BuildCounters { seat, slot, amount } => {
            let has = cards::slot(d, seat, slot)?.counters;
            Event::CountersAdded { seat, slot, counters: at_least(amount, has) }
        }
        Effect::PutFaceDown { seat, from, counters, ref card } => {
            return cards::put_face_down(d, seat, from, counters.into(), card.as_ref());
        }
        Effect::TakeFaceDown { seat, slot, to, ref card } => {
            cards::slot(d, seat, slot)?;
            let card = card.as_ref().map(|card| cards::shown(d, seat, Origin::Slot(slot), card));
            Event::FaceDownLeft {
                seat,
                slot,
                to,
                card: card.transpose()?.map(|it| it.id().clone()),
            }
        }
        Effect::PutIntoPlay { seat, ref card, from, slot, kind, arena, ref beneath } => {
            let from = slot.map_or(Origin::Pile(from.unwrap_or(Zone::Hand)), Origin::Slot);
            let card = cards::shown(d, seat, from, card)?;
            if let Some(stack) = beneath {
                let stack = unit(d, stack)?;
                if stack.owner != seat {
                    return impossible(rules::EFFECT, "A stack holds the cards of one owner.");
                }
                return deploy::stack(d, from, &card, &stack, false);
            }
            let (kind, arena) = match cards::kind(d, &card, kind)? {
                kind @ (Kind::Unit | Kind::Location) => {
                    (kind, Some(cards::arena(d, &card, arena)?))
                }
                Kind::Equipment => (Kind::Equipment, None),
                kind => {
                    return impossible(rules::EFFECT, format!("A {kind} does not stay in play."));
                }
            };
            let old =
                arena.filter(|_| kind == Kind::Location).and_then(|it| d.table().location_in(it));
            if let Some(old) = old.map(|old| old.id.clone()) {
                damage::leave_play(d, &old, Zone::Discard);
            }
            deploy::enter(d, seat, from, &card, kind, arena, false);
            return Ok(());
        }
        Effect::LeavePlay { ref unit, to } => {
            let leave = if source.is_repair { damage::remove } else { damage::leave_play };
            leave(d, &find(d, unit)?.id, to.unwrap_or(Zone::Discard));
            return Ok(());
        }
        Effect::MoveUnit { unit: ref id, arena: None } => Event::Retreated {
            unit: allowed(d, source, unit(d, id)?, Prohibition::Retreat)?,
            tapped: false,
        },
        Effect::MoveUnit { unit: ref id, arena } => {
            Event::UnitMoved { unit: unit(d, id)?.id, arena }
        }
        Effect::Attach { ref unit, ref onto } => {
            let (it, host) = (find(d, unit)?, onto.as_ref().map(|it| find(d, it)).transpose()?);
            attach::check_possible(d, &it, host.as_ref())?;
            Event::Attached { unit: it.id, onto: host.map(|host| host.id) }
        }
        Effect::Tap { ref unit } => Event::Tapped { unit: find(d, unit)?.id },
        Effect::Untap { ref unit } => {
            Event::Untapped { units: vec![allowed(d, source, find(d, unit)?, Prohibition::Untap)?] }
        }
        Effect::Control { ref unit, seat } => {
            Event::ControlChanged { unit: find(d, unit)?.id, seat }
        }
        Effect::Damage { unit: ref id, amount }
        | Effect::DiceOfDamage { unit: ref id, dice: amount } => {
            let damage =
                damage::from(d, source.seat, source.unit.as_ref(), &unit(d, id)?.id, amount.into());
            Event::DamageQueued(Damage {
                dice: matches!(effect, Effect::DiceOfDamage { .. }),
                ..damage
            })
        }
        Effect::DamageCounters { unit: ref id, amount } => {
            let unit = unit(d, id)?;
            Event::Damaged { unit: unit.id, amount: at_least(amount, unit.damage) }
        }
        Effect::ChangeDamage { ref unit, amount } => {
            let unit = find(d, unit)?.id;
            let Some(threat) = d.table().threat(&unit) else {
                return impossible(
                    rules::EFFECT,
                    "No damage to that unit is waiting to be placed.",
                );
            };
            Event::DamageChanged { unit, amount: at_least(amount, threat) }
        }
        Effect::Prevent { unit: ref id, amount } => {
            let unit = unit(d, id)?;
            if !source.is_repair {
                damage::check_preventable(d, &unit)?;
            }
            damage::prevent(d, &unit.id, amount.map_or(u16::MAX, u16::from));
            return Ok(());
        }
        Effect::Reroll { ref dice, ref faces } => {
            if !source.is_repair && !is_in(d, WindowKind::Reroll) {
                d.irregular(rules::REROLL, "The reroll window has closed.")?;
            }
            let roller = d.table().roll.as_ref().map_or(source.seat, |roll| roll.seat);
            return dice::reroll(
                d,
                if source.is_repair { roller } else { source.seat },
                dice,
                faces,
            );
        }
        Effect::Disrupt {} => {
            if !is_in(d, WindowKind::Disrupt) {
                d.irregular(rules::WINDOW_KIND, "No disrupt window is open.")?;
                return Ok(());
            }
            Event::Disrupted {}
        }
        Effect::Attack { unit: ref id, ref target } => {
            let attacker = unit(d, id)?;
            return battle::extra_attack(d, attacker, target);
        }
        Effect::Redirect { unit: ref id } => {
            if d.table().attack.as_ref().is_none_or(|attack| attack.stage > Stage::Roll) {
                return impossible(
                    rules::EFFECT,
                    "Only an attack that has not rolled can be redirected.",
                );
            }
            Event::Redirected { unit: allowed(d, source, unit(d, id)?, Prohibition::BeAttacked)? }
        }
        Effect::Roll { seat, dice: ref faces } => {
            dice::check_faces(faces)?;
            if faces.is_empty() {
                return impossible(rules::EFFECT, "A roll has at least one die.");
            }
            Event::DiceThrown { seat, dice: faces.clone() }
        }
        Effect::SecretNumbers { seat, ref numbers } => {
            check_length(numbers.len())?;
            let secret = Secret { cards: Vec::new(), numbers: numbers.clone() };
            d.emit_secret(Event::NumbersHidden { seat }, &[seat], secret);
            return Ok(());
        }
        Effect::Counters { ref unit, ref name, amount } => Event::CountersChanged {
            unit: find(d, unit)?.id,
            name: checked_name(name)?,
            amount: amount.into(),
        },
        Effect::Modify { ref unit, seat, arena, modifier, lasts } => {
            let unit = unit.as_ref().map(|unit| cards::find(d, seat, unit)).transpose()?;
            let seat = unit.as_ref().map(|it| it.controller).or(seat).unwrap_or(source.seat);
            let source = source.unit.clone();
            match lasts {
                Lasts::Attack if d.table().attack.is_none() => {
                    return impossible(rules::EFFECT, "No unit is attacking.");
                }
                Lasts::Source if source.is_none() => {
                    return impossible(rules::EFFECT, "Its source is not in play.");
                }
                _ => Event::Modified(Lasting {
                    seat,
                    unit: unit.map(|it| it.id),
                    arena,
                    modifier,
                    lasts,
                    source,
                }),
            }
        }
        Effect::EndModifiers { ref source } => {
            Event::ModifiersEnded { source: find(d, source)?.id }
        }
        Effect::BattleSteps { ref arenas } => {
            check_length(arenas.len())?;
            Event::BattleStepsSet { arenas: arenas.clone() }
        }
        Effect::PauseBuild {} => return build::pause(d),
        Effect::Win { .. } => return Ok(()),
    };
    d.emit(event);
    Ok(())
}

fn unit(d: &Decision, id: &UnitId) -> Verdict<InPlay> {
    match cards::find(d, None, id)? {
        unit if unit.kind == Kind::Unit => Ok(unit),
        other => impossible(rules::EFFECT, format!("{} is not a unit.", cards::name(d, &other))),
    }
}

/// The name of a unique of which one player has two.
fn twin(d: &Decision) -> Option<String> {
    let table = d.table();
    let is_second = |it: &&InPlay| {
        table.unique(it.controller, it.unique.clone()).is_some_and(|first| first.id != it.id)
    };
    table.in_play.iter().find(is_second).map(|it| cards::name(d, it))
}

/// Card text that forbids something overrides text that allows it.
fn allowed(d: &mut Decision, source: &Source, unit: InPlay, to: Prohibition) -> Verdict<UnitId> {
    if !source.is_repair && stats(d).cant(&unit, to) {
        d.irregular(rules::CANT, format!("{} can't {to}.", cards::name(d, &unit)))?;
    }
    Ok(unit.id)
}

fn is_in(d: &Decision, kind: WindowKind) -> bool {
    d.table().window().is_some_and(|window| window.kind == kind)
}

/// Limits a decrease, so that the number does not go below 0.
fn at_least(change: i16, has: u16) -> i32 {
    i32::from(change).max(-i32::from(has))
}

/// How many cards are meant when the sender may have given a number, their names, or neither.
fn how_many(stated: Option<u16>, named: &[CardRef]) -> u16 {
    stated.unwrap_or(count(named.len()).max(1))
}

pub(super) fn check_length(items: usize) -> Verdict {
    if items > MAX_ITEMS {
        return impossible(rules::EFFECT, format!("A list here has at most {MAX_ITEMS} items."));
    }
    Ok(())
}

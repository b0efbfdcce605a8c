//! The attack: whether it may be made, Confusion, and its damage.

use matchbook_core::{Basis, Coin, Refusal, Seat, Verdict};
use matchbook_pokemon_text::program::Gate;

use super::target::{self, is_used_up, modifiers};
use super::{
    Decision, checked_if, checked_name, derives, effects, knock_out, play, read_attack, side, text,
    turn,
};
use crate::event::Duty;
use crate::facts::{Attack, Mark};
use crate::text::Placed;
use crate::{Condition, Edition, Effect, Event, InPlay, Modifier, Step, Strike, Target, rules};

const CONFUSION_COUNTERS: u16 = 3;

pub(super) fn attack(d: &mut Decision, strike: &Strike) -> Verdict {
    let (seat, name) = (strike.seat, checked_name(&strike.name)?);
    let chosen =
        strike.target.as_ref().map(|it| target::find(d, seat.opponent(), it)).transpose()?;
    check_turn(d, strike)?;
    let attacker = match &strike.pokemon {
        Some(pokemon) => target::find(d, seat, pokemon)?,
        None => target::active(d, seat)?,
    };
    let card = d.cards().get(&attacker.card);
    let strike =
        &Strike { effects: text::stated(d, &card, &strike.effects).into_owned(), ..strike.clone() };
    let printed = attacker.attacks(d.cards()).find(name).cloned();
    let name = printed.as_ref().map_or(name, |attack| &attack.name).to_owned();
    let heading = Event::Attacked { seat, pokemon: attacker.id.clone(), name };
    let is_read = text::board(d).is_some_and(|board| crate::text::is_read(&board, &heading));
    if !side(d, seat).is_active(&attacker.id)
        && !text::permits(d, &card, &heading, &Gate::EvenFromBench)
    {
        d.irregular(rules::ATTACK_BENCHED, format!("{} is on the Bench.", card.name()))?;
    }
    let is_early =
        d.table().turn == 1 && !text::permits(d, &card, &heading, &Gate::EvenOnFirstTurn);
    check_attacker(d, strike, &attacker, is_early)?;
    let known = match d.table().reads_text {
        true if d.is_rehearsal() => true,
        true => read_attack::check(d, &attacker, &heading)?,
        false => check_printed(d, strike, &attacker, printed.as_ref())?,
    };
    d.emit_as(checked_if(known), heading);
    if !overcomes_confusion(d, strike, &attacker)? {
        return Ok(());
    }
    let mark = text::Mark::now(d);
    let basis = if is_read { Basis::Declared } else { Basis::Checked };
    if let Some(name) = strike.borrows.as_deref().filter(|_| is_read) {
        let choice = Some(checked_name(name)?.to_owned());
        d.emit_as(basis, Event::Chose { seat, choice, pokemon: Vec::new() });
    }
    for &result in &strike.flips {
        d.emit_as(basis, Event::Flipped { seat, result, condition: None });
    }
    let defender = chosen.or_else(|| side(d, seat.opponent()).active.clone());
    match &defender {
        Some(defender) if d.table().reads_text => {
            read_attack::enter_damage(d, strike, &attacker, defender, is_read)?;
        }
        Some(defender) => do_damage(d, strike, &attacker, defender, printed.as_ref())?,
        None if does_something(strike) => drop(target::active(d, seat.opponent())?),
        None => {}
    }
    effects::apply(d, Some(&attacker.card), &strike.effects)?;
    if is_read {
        text::run(d, mark)?;
    }
    let standing = defender.and_then(|it| side(d, seat.opponent()).pokemon(&it.id).cloned());
    let is_priced =
        |it| strike.prizes.is_some() && knock_out::has_fallen(d, seat.opponent(), it) == Some(true);
    match standing.filter(|_| !d.table().is_waiting()).as_ref() {
        Some(pokemon) if strike.knock_out || is_priced(pokemon) => {
            knock_out::stated(d, seat.opponent(), pokemon, strike.prizes)
        }
        _ => Ok(()),
    }
}

pub(super) fn attack_or_ability(
    d: &mut Decision,
    seat: Seat,
    name: &str,
    user: &Target,
    stated: &[Effect],
) -> Verdict {
    let (name, pokemon) = (checked_name(name)?, target::find(d, seat, user)?);
    let (attacks, abilities) = (pokemon.attacks(d.cards()), pokemon.abilities(d.cards()));
    let is_unknown = !(attacks.complete && abilities.complete && derives(d));
    let may_attack = side(d, seat).is_active(&pokemon.id) && !abilities.has(name);
    let is_lent = || {
        text::board(d)
            .is_some_and(|it| !it.attacks_named(Placed { seat, it: &pokemon }, name).is_empty())
    };
    if may_attack && (attacks.find(name).is_some() || is_lent()) {
        let strike = Strike {
            seat,
            name: name.to_owned(),
            confusion_flip: None,
            flips: Vec::new(),
            borrows: None,
            pokemon: None,
            target: None,
            base_damage: None,
            damage: Some(0).filter(|_| !d.table().reads_text),
            knock_out: false,
            prizes: None,
            effects: stated.to_vec(),
        };
        return attack(d, &strike);
    }
    if !(may_attack && is_unknown && (d.table().current, d.table().step) == (seat, Step::Main)) {
        return play::use_ability(d, seat, Some(name), user, None, stated);
    }
    let (card, name) = (pokemon.card, Some(name.to_owned()));
    let pokemon = Some(pokemon.id);
    let event = Event::AbilityUsed { seat, card: card.clone(), pokemon, name, or_attack: true };
    d.emit_as(Basis::Unchecked, event);
    effects::apply(d, Some(&card), stated)
}

fn check_turn(d: &mut Decision, strike: &Strike) -> Verdict {
    let seat = strike.seat;
    if (d.table().current, d.table().step) != (seat, Step::Attacked) {
        return turn::check_may_play(d, seat);
    }
    let in_force = modifiers(d, seat, side(d, seat).active.as_ref(), &strike.effects);
    if is_used_up(side(d, seat).used.attacks.max(1), &in_force, Modifier::ExtraAttack) {
        d.irregular(rules::ATTACK_ONCE, format!("{seat} has attacked this turn."))?;
    }
    turn::check_nothing_owed(d)
}

fn check_attacker(d: &mut Decision, strike: &Strike, attacker: &InPlay, is_early: bool) -> Verdict {
    let (seat, name) = (strike.seat, target::name(d, attacker));
    let in_force = modifiers(d, seat, Some(attacker), &strike.effects);
    if is_early
        && d.setup().edition == Edition::Standard
        && !in_force.contains(&Modifier::FirstTurnAttack)
    {
        let fault = "The starting player may not attack in the first turn.";
        d.irregular(rules::FIRST_TURN_ATTACK, fault)?;
    }
    if let Some(condition) = attacker.held_by(&in_force) {
        d.irregular(rules::ATTACK_CONDITION, format!("{name} is {condition}."))?;
    }
    if !attacker.guessed && d.table().has(seat, Some(&attacker.id), Modifier::CannotAttack) {
        d.irregular(rules::EFFECT_FORBIDS, format!("Card text stops {name} from attacking."))?;
    }
    Ok(())
}

/// Says whether the attack and its cost could be checked.
fn check_printed(
    d: &mut Decision,
    strike: &Strike,
    attacker: &InPlay,
    printed: Option<&Attack>,
) -> Verdict<bool> {
    if attacker.guessed {
        return Ok(false);
    }
    let name = target::name(d, attacker);
    let in_force = modifiers(d, strike.seat, Some(attacker), &strike.effects);
    let Some(attack) = printed else {
        let attacks = attacker.attacks(d.cards());
        let known = derives(d) && attacks.complete && !in_force.contains(&Modifier::AnyAttack);
        if known {
            let names: Vec<_> = attacks.known.iter().map(|it| it.name.as_str()).collect();
            let has = if names.is_empty() { "none".to_owned() } else { names.join(", ") };
            let fault =
                format!("{name} has no attack called {}. It has {has}.", strike.name.trim());
            d.irregular(rules::ATTACK_UNKNOWN, fault)?;
        }
        return Ok(known);
    };
    let paid = attacker.can_pay(attack, &in_force, d.cards());
    if paid == Some(false) {
        let cost: Vec<_> = attack.cost.iter().flatten().map(|it| format!("{it:?}")).collect();
        let fault = format!("{name} lacks the Energy for {} ({}).", attack.name, cost.join(", "));
        d.irregular(rules::ATTACK_COST, fault)?;
    }
    Ok(paid.is_some())
}

/// Enters the flip of a Confused attacker, and says whether the attack goes on.
fn overcomes_confusion(d: &mut Decision, strike: &Strike, attacker: &InPlay) -> Verdict<bool> {
    let (seat, name) = (strike.seat, target::name(d, attacker));
    let is_confused = attacker.is(Condition::Confused);
    let Some(result) = strike.confusion_flip else {
        if is_confused && derives(d) {
            d.irregular(
                rules::CONFUSION,
                format!("{name} is Confused, so give `confusion_flip`."),
            )?;
            d.emit(Event::Skipped { seat, step: Duty::ConfusionFlip });
        }
        return Ok(true);
    };
    let goes_on = result == Coin::Heads
        || does_something(strike)
        || strike.effects.iter().any(|effect| !matches!(effect, Effect::Modify { .. }));
    if !is_confused {
        d.irregular(rules::CONFUSION, format!("{name} is not Confused."))?;
    } else if result == Coin::Tails && goes_on {
        d.irregular(rules::CONFUSION, "The flip was tails, so the attack does nothing.")?;
    }
    let condition = Some(Condition::Confused);
    d.emit(Event::Flipped { seat, result, condition });
    if result == Coin::Tails {
        let (pokemon, count) = (attacker.id.clone(), CONFUSION_COUNTERS);
        d.emit(Event::CountersPut { seat, pokemon, count, condition });
    }
    Ok(goes_on)
}

fn does_something(strike: &Strike) -> bool {
    strike.knock_out || strike.damage.is_some_and(|damage| damage > 0)
}

fn do_damage(
    d: &mut Decision,
    strike: &Strike,
    attacker: &InPlay,
    defender: &InPlay,
    printed: Option<&Attack>,
) -> Verdict {
    let seat = strike.seat.opponent();
    let number = printed.and_then(|attack| attack.damage);
    let mark = printed.and_then(|attack| attack.mark);
    let base = strike.base_damage.or(number.filter(|_| mark != Some(Mark::Times)));
    if base.or(strike.damage).is_none() && mark == Some(Mark::Times) {
        let fault = "This attack's text sets its damage, so give `base_damage`.";
        return Err(Refusal::impossible(rules::ATTACK_DAMAGE, fault));
    }
    // Text can change an attack's damage, so only an attack without text is checked.
    let plain = number.filter(|_| mark.is_none() && printed.is_some_and(|attack| !attack.text));
    // With stated consequences, the damage is checked only if `base_damage` is given.
    let is_whole = derives(d) || strike.base_damage.is_some();
    let plain = plain.filter(|_| is_whole && !attacker.guessed && !defender.guessed);
    if let Some((number, base)) = plain.zip(base).filter(|(a, b)| a != b) {
        d.irregular(rules::ATTACK_DAMAGE, format!("The attack does {number}, not {base}."))?;
    }
    let is_active = side(d, seat).is_active(&defender.id);
    if plain.is_some() && !is_active {
        d.irregular(rules::ATTACK_DAMAGE, "This attack damages only the Active Pokémon.")?;
    }

    let own = modifiers(d, strike.seat, Some(attacker), &strike.effects);
    let theirs = modifiers(d, seat, Some(defender), &strike.effects);
    let worked =
        attacker.damage_to(&own, (defender, &theirs, is_active), base.unwrap_or(0), d.cards());
    let certain = base.is_some() && worked.certain;
    let amount = strike.damage.unwrap_or(worked.amount);
    let computed = Some(worked.amount).filter(|&computed| certain && computed != amount);
    if let Some(computed) = computed.filter(|_| plain.is_some()) {
        d.irregular(
            rules::ATTACK_DAMAGE,
            format!("The damage comes to {computed}, not {amount}."),
        )?;
    }
    if amount == 0 && base.unwrap_or(0) == 0 {
        return Ok(());
    }
    let is_declared = plain.is_none() && (base != number || computed.is_some());
    let basis = if certain && is_declared { Basis::Declared } else { checked_if(certain) };
    let (weakness, resistance) =
        if amount == worked.amount { (worked.weakness, worked.resistance) } else { (None, None) };
    let pokemon = defender.id.clone();
    d.emit_as(
        basis,
        Event::Damaged { seat, pokemon, amount, weakness, resistance, computed, sum: None },
    );
    Ok(())
}

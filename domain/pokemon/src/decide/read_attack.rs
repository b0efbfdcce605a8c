//! An attack in a match that reads card text.

use matchbook_core::{Basis, Refusal, Verdict};

use super::{Decision, derives, target, text};
use crate::facts::Mark;
use crate::text::{Blow, Placed, Span};
use crate::{Event, InPlay, Modifier, Strike, rules};

/// Checks that the Pokémon has the attack, may use it and can pay for it. Says whether the record
/// settles all that.
pub(super) fn check(d: &mut Decision, attacker: &InPlay, heading: &Event) -> Verdict<bool> {
    let (Some(board), &Event::Attacked { seat, ref name, .. }) = (text::board(d), heading) else {
        return Ok(false);
    };
    let (placed, who) = (Placed { seat, it: attacker }, target::name(d, attacker));
    let meant = board.attacks_named(placed, name);
    let paid: Vec<_> = meant.iter().map(|script| board.can_pay(placed, script)).collect();
    let Some(attack) = meant.first().and_then(|script| script.attack) else {
        let attacks = board.attacks(placed);
        // A log may have a printing that the card data lacks.
        let known = derives(d)
            && attacks.complete
            && !d.table().has(seat, Some(&attacker.id), Modifier::AnyAttack);
        let mut names: Vec<_> = attacks.attacks.iter().filter_map(|it| it.name).collect();
        names.dedup();
        let has = if names.is_empty() { "none".to_owned() } else { names.join(", ") };
        if known {
            d.irregular(
                rules::ATTACK_UNKNOWN,
                format!("{who} has no attack called {name}. It has {has}."),
            )?;
        }
        return Ok(known);
    };
    if paid.iter().all(|&paid| paid == Some(false)) {
        let cost: Vec<_> = attack.cost.iter().flatten().map(|it| format!("{it:?}")).collect();
        d.irregular(
            rules::ATTACK_COST,
            format!("{who} lacks the Energy for {name} ({}).", cost.join(", ")),
        )?;
    }
    let is_allowed = text::check_allowed(d, &d.cards().get(&attacker.card), heading)?;
    Ok(is_allowed && paid.contains(&Some(true)))
}

/// Enters the damage that the sender states. A read attack's own text derives it otherwise, and an
/// unread one does its printed damage.
pub(super) fn enter_damage(
    d: &mut Decision,
    strike: &Strike,
    attacker: &InPlay,
    defender: &InPlay,
    is_read: bool,
) -> Verdict {
    let Some(board) = text::board(d) else { return Ok(()) };
    let seat = strike.seat.opponent();
    let (attacker, target) =
        (Placed { seat: strike.seat, it: attacker }, Placed { seat, it: defender });
    let meant = board.attacks_named(attacker, &strike.name);
    let printed = meant.first().and_then(|it| it.attack).filter(|_| !is_read && derives(d));
    if printed.is_some_and(|it| it.mark == Some(Mark::Times))
        && strike.base_damage.or(strike.damage).is_none()
    {
        let fault = "This attack's text sets its damage, so give `base_damage`.";
        return Err(Refusal::impossible(rules::ATTACK_DAMAGE, fault));
    }
    let base = strike.base_damage.or(printed.and_then(|it| it.damage));
    let sum = base.zip(meant.first()).filter(|_| strike.damage.is_none()).map(|(base, attack)| {
        let (base, ignored) = (Span::of(base), Default::default());
        board.damage(&Blow { attacker, target, attack, base, ignored, weakness_on_bench: false })
    });
    let worked = sum.as_ref().and_then(|sum| u16::try_from(sum.amount.exact()?).ok());
    let Some(amount) = strike.damage.or(worked).or(base).filter(|&amount| amount > 0) else {
        return Ok(());
    };
    let (weakness, resistance) =
        sum.filter(|_| worked.is_some()).map_or((None, None), |it| (it.weakness, it.resistance));
    let basis = if strike.damage.or(worked).is_some() { Basis::Declared } else { Basis::Unchecked };
    let pokemon = defender.id.clone();
    let damage =
        Event::Damaged { seat, pokemon, amount, weakness, resistance, computed: None, sum: None };
    d.emit_as(basis, text::with_its_sum(d, damage));
    Ok(())
}

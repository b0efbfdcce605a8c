//! The attacks on offer, and what must be said of each.

use matchbook_core::{Choice, InputKind, Pick, Seat};
use matchbook_pokemon_text::program::Gate;

use super::turn::{free_active, with_text};
use super::{MOST_DAMAGE, MOST_FLIPS, Sight, number};
use crate::facts::{Attack, Mark};
use crate::text::{Board, Placed, check_allowed};
use crate::{Condition, Edition, Event, InPlay, Modifier, Step};

pub(super) fn attacks(sight: &Sight, seat: Seat) -> Vec<Choice> {
    let table = sight.table;
    let made = table.sides[seat].used.attacks.max((table.step == Step::Attacked).into());
    let Some((active, in_force)) =
        free_active(sight, seat, (made, Modifier::ExtraAttack), Modifier::CannotAttack)
    else {
        return Vec::new();
    };
    let too_early = table.turn == 1
        && sight.setup.edition == Edition::Standard
        && !in_force.contains(&Modifier::FirstTurnAttack);
    let (mut choices, complete) = match Board::of(sight) {
        Some(board) => by_text(sight, &board, Placed { seat, it: active }, too_early),
        None if too_early => return Vec::new(),
        None => {
            let attacks = active.attacks(sight.cards);
            let paid = |it: &&Attack| active.can_pay(it, &in_force, sight.cards) != Some(false);
            let known = attacks.known.into_iter().filter(paid);
            (known.map(|it| declared(sight, seat, active, Some(it))).collect(), attacks.complete)
        }
    };
    // The dearest attack is printed last, and is the likeliest once it can be paid for.
    choices.reverse();
    let has_others = !too_early && (!complete || in_force.contains(&Modifier::AnyAttack));
    choices.extend(has_others.then(|| declared(sight, seat, active, None)));
    choices
}

/// The attacks that card text leaves the Pokémon, and whether there are surely no others.
fn by_text<'a>(
    sight: &Sight,
    board: &Board<'a, 'a>,
    attacker: Placed<'a>,
    too_early: bool,
) -> (Vec<Choice>, bool) {
    let (Placed { seat, it }, all) = (attacker, board.attacks(attacker));
    let (mut offered, mut choices) = (Vec::new(), Vec::new());
    for script in &all.attacks {
        let Some(attack) = script.attack.filter(|it| !offered.contains(&&it.name)) else {
            continue;
        };
        let heading = Event::Attacked { seat, pokemon: it.id.clone(), name: attack.name.clone() };
        if too_early && !script.may_have(&Gate::EvenOnFirstTurn)
            || board.can_pay(attacker, script) == Some(false)
            || check_allowed(board, &heading).is_err()
        {
            continue;
        }
        offered.push(&attack.name);
        let is_read = all.attacks.iter().all(|it| it.name != script.name || it.text.is_read());
        choices.push(match is_read {
            true => named(seat, it, Some(attack)),
            false => declared(sight, seat, it, Some(attack)),
        });
    }
    (choices, all.complete)
}

/// Every attack that the Active Pokémon has, whether or not it may use it now.
pub(super) fn any_attacks(sight: &Sight, seat: Seat) -> Vec<Choice> {
    let Some(it) = &sight.table.sides[seat].active else { return Vec::new() };
    let (known, complete): (Vec<_>, _) = match Board::of(sight) {
        Some(board) => {
            let all = board.attacks(Placed { seat, it });
            let is_read = |name| all.attacks.iter().all(|it| it.name != name || it.text.is_read());
            let each = all.attacks.iter().filter_map(|it| Some((it.attack?, is_read(it.name))));
            (each.collect(), all.complete)
        }
        None => {
            let all = it.attacks(sight.cards);
            (all.known.into_iter().map(|attack| (attack, false)).collect(), all.complete)
        }
    };
    let mut choices: Vec<Choice> = Vec::new();
    for (attack, is_read) in known {
        let choice = match is_read {
            true => named(seat, it, Some(attack)),
            false => declared(sight, seat, it, Some(attack)),
        };
        if choices.iter().all(|other| other.label != choice.label) {
            choices.push(choice);
        }
    }
    choices.extend((!complete).then(|| declared(sight, seat, it, None)));
    choices
}

fn named(seat: Seat, active: &InPlay, printed: Option<&Attack>) -> Choice {
    let choice = match printed {
        Some(it) => Choice::new("attack", format!("Attack: {}", it.name)).with("name", &it.name),
        None => Choice::new("attack", "Attack").needs("name", "Attack", InputKind::Name {}),
    };
    match active.is(Condition::Confused) {
        true => choice.by(seat).needs("confusion_flip", "Confusion flip", InputKind::Coin {}),
        false => choice.by(seat),
    }
}

/// An attack whose flips, damage and effects the sender states.
fn declared(sight: &Sight, seat: Seat, active: &InPlay, printed: Option<&Attack>) -> Choice {
    let mut choice = named(seat, active, printed);
    let mark = printed.and_then(|it| it.mark);
    let has_text = mark.is_some() || printed.is_none_or(|it| it.text);
    if has_text {
        choice = choice.accepts("flips", "Flips", InputKind::Coins { min: 0, max: MOST_FLIPS });
    }
    let defender = sight.table.sides[seat.opponent()].active.as_ref();
    let can_work_out = printed.is_some_and(|it| it.damage.is_some())
        && defender
            .is_none_or(|it| active.damage_to(&[], (it, &[], true), 10, sight.cards).certain);
    let (label, damage) = ("Damage before Weakness and Resistance", number(0, MOST_DAMAGE));
    choice = match mark {
        Some(Mark::Times) => choice.needs("base_damage", label, damage),
        _ if !can_work_out => choice.needs("damage", "Damage done", damage),
        _ if has_text => choice.accepts("base_damage", label, damage),
        _ => choice,
    };
    if defender.is_some_and(|it| crate::hp::exact(sight, seat.opponent(), it).is_none()) {
        let options = vec![Pick::new(true, "Knocked Out"), Pick::new(false, "Still in play")];
        choice = choice.accepts("knock_out", "Defending Pokémon", InputKind::OneOf { options });
    }
    if has_text { with_text(choice) } else { choice }
}

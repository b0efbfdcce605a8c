//! The attack, and the Knock Outs that only the players can tell.

use matchbook_core::Coin;
use matchbook_pokemon_text::program::Change;
use rand::RngExt;
use rand::seq::IndexedRandom;
use rand_chacha::ChaCha8Rng;

use super::answer::can_answer;
use super::board::{Board, power};
use super::flip;
use super::offer::{is_declared, needs, settled};
use crate::options::Edition;
use crate::{Action, Condition, Event, InPlay, Strike};

/// Mostly the strongest attack on offer. One whose text is unread does its printed damage.
pub(super) fn attack(board: Board, rng: &mut ChaCha8Rng) -> Option<Action> {
    let (seat, attacker) = (board.seat, board.own().active.as_ref()?);
    // The prompt also offers what only an unread text might allow.
    if attacker.held_by(&[]).is_some() {
        return None;
    }
    let offers = board.offers("attack").filter_map(|offer| {
        let name = settled(offer, "name")?;
        let printed = board.text.attacks_named(board.placed(attacker), name).first()?.attack?;
        let heading = Event::Attacked { seat, pokemon: attacker.id.clone(), name: name.to_owned() };
        let is_early = board.is_first_turn_of(Edition::Standard) && is_declared(offer);
        (!is_early && can_answer(board, &heading)).then_some((offer, printed))
    });
    let offers: Vec<_> = offers.collect();
    let strongest = offers.iter().max_by_key(|(_, printed)| power(printed));
    let &(offer, printed) = if rng.random_ratio(1, 4) { offers.choose(rng) } else { strongest }?;
    let confusion_flip = attacker.is(Condition::Confused).then(|| flip(rng));
    let goes_on = confusion_flip != Some(Coin::Tails);
    let damage = |field| (goes_on && needs(offer, field)).then(|| printed.damage.unwrap_or(0));
    Some(Action::Attack(Strike {
        seat,
        name: printed.name.clone(),
        pokemon: None,
        borrows: None,
        confusion_flip,
        flips: Vec::new(),
        target: None,
        base_damage: damage("base_damage"),
        damage: damage("damage"),
        knock_out: false,
        prizes: None,
        effects: Vec::new(),
    }))
}

/// A second attack, where a text surely gives one.
pub(super) fn again(board: Board, rng: &mut ChaCha8Rng) -> Option<Action> {
    board.offers("attack").next()?;
    let attacker = board.placed(board.own().active.as_ref()?);
    board.text.has(attacker, |it| *it == Change::AttacksTwice).filter(|&has| has)?;
    attack(board, rng)
}

/// Where an unread text leaves the HP in doubt, the bot goes by the printed number.
pub(super) fn knock_out(board: Board) -> Option<Action> {
    let has_fallen =
        |it: &&InPlay| board.facts(it).and_then(|facts| facts.hp).is_some_and(|hp| it.damage >= hp);
    let fallen = board.offered_pokemon("knock_out").find(has_fallen)?;
    let is_priced = board.text.worth(board.placed(fallen)).exact().is_some();
    let prizes = board.facts(fallen)?.prizes.filter(|_| !is_priced);
    Some(Action::KnockOut { seat: board.seat, pokemon: (&fallen.id).into(), prizes })
}

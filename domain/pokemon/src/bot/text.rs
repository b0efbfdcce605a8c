//! Stand-ins for card text. Of that text the catalogue keeps only the Special Conditions, so the
//! bot otherwise declares a typical effect, picked by the name so that a card always does the same.

use matchbook_core::{Coin, Seat};
use rand::seq::{IndexedRandom, SliceRandom};
use rand_chacha::ChaCha8Rng;

use super::board::{Board, is, is_basic, kind};
use super::piles::{Piles, refs};
use super::{Card, flip};
use crate::action::Strike;
use crate::facts::{Attack, Kind, Mark};
use crate::table::InPlay;
use crate::{Condition, Effect, Lasts, Modifier, Target, Zone};

#[derive(Clone, Copy)]
enum Trainer {
    Heal,
    Switch,
    FindEnergy,
    FindPokemon,
    Draw,
}

#[derive(Clone, Copy)]
enum Rider {
    /// On heads.
    Inflict(Condition),
    HitBench,
    Trap,
    Recoil,
}

fn trainer(card: &Card) -> Option<Trainer> {
    use Trainer::{Draw, FindEnergy, FindPokemon, Heal, Switch};
    let hints = [
        ("Potion", Heal),
        ("Switch", Switch),
        ("Energy", FindEnergy),
        ("Ball", FindPokemon),
        ("Search", FindPokemon),
    ];
    let usual = match kind(card)? {
        Kind::Item => pick(card.name(), [Heal, Switch, FindEnergy, FindPokemon]),
        Kind::Supporter => pick(card.name(), [Draw, FindPokemon]),
        _ => return None,
    };
    Some(hints.iter().find(|(word, _)| card.name().contains(word)).map_or(usual, |hint| hint.1))
}

fn rider(attack: &Attack) -> Rider {
    match attack.inflicts.first() {
        Some(&condition) => Rider::Inflict(condition),
        None => pick(&attack.name, [Rider::HitBench, Rider::Trap, Rider::Recoil]),
    }
}

fn pick<T: Copy, const N: usize>(name: &str, among: [T; N]) -> T {
    among[name.bytes().map(usize::from).sum::<usize>() % N]
}

pub(super) fn is_worth_playing(card: &Card, board: Board) -> bool {
    match trainer(card) {
        Some(Trainer::Heal) => heal(board, 20).is_some(),
        Some(Trainer::Switch) => switch(board).is_some(),
        _ => true,
    }
}

pub(super) fn of_trainer(
    card: &Card,
    board: Board,
    piles: &mut Piles,
    rng: &mut ChaCha8Rng,
) -> Vec<Effect> {
    let seat = board.seat;
    let found = match trainer(card) {
        None => return Vec::new(),
        Some(Trainer::Heal) => return Vec::from_iter(heal(board, 20)),
        Some(Trainer::Switch) => return Vec::from_iter(switch(board)),
        Some(Trainer::Draw) => {
            return vec![Effect::Draw { seat, count: Some(2), cards: refs(&piles.draw(2)) }];
        }
        Some(Trainer::FindEnergy) => piles.search(|card| is(card, Kind::BasicEnergy)),
        Some(Trainer::FindPokemon) => {
            let next_stage = |card: &Card| board.own().in_play().any(|it| board.goes_on(card, it));
            piles.search(next_stage).or_else(|| piles.search(is_basic))
        }
    };
    piles.deck.shuffle(rng);
    let fetch = found.map(|card| Effect::Move {
        seat,
        from: Zone::Deck,
        to: Zone::Hand,
        count: None,
        all: false,
        cards: refs(&[card]),
        shown: true,
        from_pokemon: None,
        to_pokemon: None,
        attach_as: None,
    });
    fetch.into_iter().chain([Effect::Shuffle { seat, zone: None }]).collect()
}

pub(super) fn of_tool(seat: Seat, holder: &InPlay) -> Vec<Effect> {
    let pokemon = Some((&holder.id).into());
    vec![Effect::Modify { seat, pokemon, modifier: Modifier::Hp(20), lasts: Lasts::InPlay }]
}

pub(super) fn of_ability(board: Board, rng: &mut ChaCha8Rng) -> Vec<Effect> {
    let result = flip(rng);
    let healed = heal(board, 10).filter(|_| result == Coin::Heads);
    [Effect::Flip { seat: board.seat, results: vec![result] }].into_iter().chain(healed).collect()
}

/// Adds the flips, damage and effects that the attack's text leads to.
pub(super) fn carry_out(
    attack: &Attack,
    strike: &mut Strike,
    board: Board,
    defender: &InPlay,
    rng: &mut ChaCha8Rng,
) {
    let (own, seat) = (board.seat, board.seat.opponent());
    let mut heads_in = |flips: usize| {
        strike.flips = (0..flips).map(|_| flip(rng)).collect();
        strike.flips.iter().map(|&coin| u16::from(coin == Coin::Heads)).sum::<u16>()
    };
    let printed = attack.damage.unwrap_or(20);
    strike.base_damage = match attack.mark {
        Some(Mark::Times) => Some(printed.saturating_mul(heads_in(2))),
        Some(Mark::Plus) => Some(printed.saturating_add(20 * heads_in(1))),
        Some(Mark::Minus) => Some(printed.saturating_sub(20 * heads_in(1))),
        None => attack.damage.is_none().then_some(printed),
    };
    if !attack.text || attack.mark.is_some() {
        return;
    }
    let effect = match rider(attack) {
        Rider::Inflict(condition) => (heads_in(1) == 1 && !board.is_fossil(defender))
            .then_some(Effect::Condition { seat, condition, counters: None }),
        Rider::HitBench => (board.other().bench.choose(rng)).map(|it| Effect::Damage {
            seat,
            pokemon: (&it.id).into(),
            amount: 20,
        }),
        Rider::Trap => Some(Effect::Modify {
            seat,
            pokemon: Some(Target::default()),
            modifier: Modifier::CannotRetreat,
            lasts: Lasts::NextTurn,
        }),
        Rider::Recoil => Some(Effect::Damage { seat: own, pokemon: Target::default(), amount: 10 }),
    };
    strike.effects.extend(effect);
}

fn heal(board: Board, amount: u16) -> Option<Effect> {
    let hurt = board.own().in_play().find(|it| it.damage > 0)?;
    Some(Effect::Heal { seat: board.seat, pokemon: (&hurt.id).into(), amount })
}

fn switch(board: Board) -> Option<Effect> {
    let (active, relief) = (board.own().active.as_ref()?, board.best_benched()?);
    let better = board.strength(relief) > board.strength(active) || active.held_by(&[]).is_some();
    better.then(|| Effect::Switch { seat: board.seat, pokemon: (&relief.id).into() })
}

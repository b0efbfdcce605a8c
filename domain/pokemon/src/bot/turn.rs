//! The choices of a turn: build up the board, then attack.

use matchbook_core::Coin;
use rand::RngExt;
use rand_chacha::ChaCha8Rng;

use super::board::{Board, is, is_basic, kind};
use super::{Bot, Card, flip, text};
use crate::action::Strike;
use crate::facts::{AbilityKind, Kind};
use crate::options::Edition;
use crate::{Action, Condition, Modifier};

impl Bot {
    pub(super) fn play(&mut self, board: Board, rng: &mut ChaCha8Rng) -> Action {
        (self.bench(board))
            .or_else(|| self.evolve(board))
            .or_else(|| self.play_trainer(board, rng))
            .or_else(|| self.attach_tool(board))
            .or_else(|| self.use_ability(board, rng))
            .or_else(|| self.attach_energy(board))
            .or_else(|| retreat(board))
            .or_else(|| attack(board, rng))
            .unwrap_or(Action::Pass { seat: board.seat })
    }

    fn bench(&mut self, board: Board) -> Option<Action> {
        let seat = board.seat;
        let room = board.own().bench.len() < board.table().bench_size(seat);
        let fossil = |card: &Card| is(card, Kind::Fossil) && !board.is_first_turn_of(Edition::Dp);
        let card = self.piles[seat].play(|card| room && (is_basic(card) || fossil(card)))?;
        Some(Action::Bench { seat, card: card.id().into(), effects: Vec::new() })
    }

    fn evolve(&mut self, board: Board) -> Option<Action> {
        let seat = board.seat;
        let card = self.piles[seat].play(|card| board.evolves(card).is_some())?;
        let pokemon = (&board.evolves(&card)?.id).into();
        Some(Action::Evolve { seat, card: card.id().into(), pokemon, effects: Vec::new() })
    }

    fn play_trainer(&mut self, board: Board, rng: &mut ChaCha8Rng) -> Option<Action> {
        let (seat, used) = (board.seat, board.own().used);
        if board.is_first_turn_of(Edition::Dp) {
            return None;
        }
        let stadium = board.table().stadium().map(|(_, card)| board.sight.cards.get(card));
        let piles = &mut self.piles[seat];
        let card = piles.play(|card| match kind(card) {
            Some(Kind::Item) => text::is_worth_playing(card, board),
            Some(Kind::Supporter) => used.supporters == 0 && board.table().turn > 1,
            Some(Kind::Stadium) => {
                used.stadiums == 0 && stadium.as_ref().is_none_or(|it| it.key() != card.key())
            }
            _ => false,
        })?;
        let effects = text::of_trainer(&card, board, piles, rng);
        Some(Action::PlayTrainer { seat, card: card.id().into(), kind: None, effects })
    }

    fn attach_tool(&mut self, board: Board) -> Option<Action> {
        let seat = board.seat;
        let holder = board.own().in_play().find(|it| it.tools.is_empty())?;
        let allowed = !board.is_first_turn_of(Edition::Dp);
        let card = self.piles[seat].play(|card| allowed && is(card, Kind::Tool))?;
        let (pokemon, effects) = ((&holder.id).into(), text::of_tool(seat, holder));
        Some(Action::AttachTool { seat, card: card.id().into(), pokemon, effects })
    }

    fn use_ability(&mut self, board: Board, rng: &mut ChaCha8Rng) -> Option<Action> {
        let (seat, turn) = (board.seat, board.table().turn);
        if std::mem::replace(&mut self.ability_turn, turn) == turn || rng.random() {
            return None;
        }
        let mut able = board.own().in_play().filter(|it| it.conditions.is_empty());
        let (user, ability) = able.find_map(|pokemon| {
            let mut abilities = board.facts(pokemon)?.abilities.iter().flatten();
            Some((pokemon, abilities.find(|it| it.kind != Some(AbilityKind::Body))?))
        })?;
        let (name, effects) = (Some(ability.name.clone()), text::of_ability(board, rng));
        Some(Action::UseAbility { seat, name, pokemon: (&user.id).into(), card: None, effects })
    }

    fn attach_energy(&mut self, board: Board) -> Option<Action> {
        let (seat, side) = (board.seat, board.own());
        if side.used.energy > 0 {
            return None;
        }
        let piles = &mut self.piles[seat];
        let is_energy = |card: &Card| kind(card).is_some_and(Kind::is_energy);
        let mut needed = side.in_play().filter_map(|pokemon| {
            Some((pokemon, piles.play(|card| is_energy(card) && board.needs(pokemon, card))?))
        });
        // Spare Energy pays for a retreat, or for the next stage's attacks.
        let (pokemon, card) = needed.next().or_else(|| {
            let spare = side.in_play().find(|it| it.energy.len() < 3)?;
            Some((spare, piles.play(is_energy)?))
        })?;
        let (card, pokemon) = (card.id().into(), (&pokemon.id).into());
        Some(Action::AttachEnergy { seat, card, pokemon, effects: Vec::new() })
    }
}

fn retreat(board: Board) -> Option<Action> {
    let (seat, side) = (board.seat, board.own());
    let (active, relief) = (side.active.as_ref()?, board.best_benched()?);
    let stuck = side.used.retreats > 0
        || active.held_by(&[]).is_some()
        || board.is_fossil(active)
        || board.table().has(seat, Some(&active.id), Modifier::CannotRetreat);
    let hp = crate::hp::exact(board.sight, seat, active).unwrap_or(u16::MAX);
    let ailing = hp.saturating_sub(active.damage) <= 20 || !active.conditions.is_empty();
    let to_beat = if ailing { 0 } else { board.strength(active).saturating_add(10) };
    if stuck || board.strength(relief) <= to_beat {
        return None;
    }
    let discard = Some(board.fare(active)?);
    Some(Action::Retreat { seat, to: (&relief.id).into(), discard, cost: None, inferred: false })
}

fn attack(board: Board, rng: &mut ChaCha8Rng) -> Option<Action> {
    let (attacker, defender) = (board.own().active.as_ref()?, board.other().active.as_ref()?);
    if attacker.held_by(&[]).is_some() || board.is_first_turn_of(Edition::Standard) {
        return None;
    }
    let attack = board.best_attack(attacker)?;
    let mut strike = Strike {
        seat: board.seat,
        name: attack.name.clone(),
        confusion_flip: attacker.is(Condition::Confused).then(|| flip(rng)),
        flips: Vec::new(),
        borrows: None,
        pokemon: None,
        target: None,
        base_damage: None,
        damage: None,
        knock_out: false,
        prizes: None,
        effects: Vec::new(),
    };
    if strike.confusion_flip != Some(Coin::Tails) {
        text::carry_out(attack, &mut strike, board, defender, rng);
    }
    Some(Action::Attack(strike))
}

//! The effects of one instruction, once its choices are made.

use matchbook_core::Seat;

use super::run::{Outcome, Run};
use crate::effect::{Lasts, Modifier, Prohibition};
use crate::stats::count;
use crate::text::program::{Amount, Handling, Instruction, Player, Resource};
use crate::{Effect, InPlay, Step, Zone};

impl<'a> Run<'a> {
    fn add(&mut self, effect: Effect, is_at_most: bool, is_moot: bool) {
        self.is_partial |= is_moot;
        self.outcomes.push(Outcome { effect, is_at_most, is_moot });
    }

    pub(super) fn on_unit(&mut self, it: &InPlay, instruction: &Instruction) -> Option<()> {
        let (s, x, unit) = (self.scene.s, self.scene.x, it.id.clone());
        let most = |amount| match amount {
            Amount::Exactly(amount) | Amount::UpTo(amount) => Some(amount),
            Amount::X => Some(x),
            Amount::All => None,
        };
        let (effect, is_moot) = match *instruction {
            Instruction::Give { ref modifiers, ref per, lasts, .. } => {
                let times = self.scene.times(per.as_ref())?;
                let is_for_attack = lasts == Lasts::Attack;
                let is_in_it = s.attack().is_some_and(|(one, other)| [one, other].contains(&&unit));
                self.is_idle |= is_for_attack && !is_in_it;
                for modifier in modifiers.iter().map(|it| it.times(times)) {
                    let unit = Some(unit.clone());
                    let effect = Effect::Modify { unit, seat: None, arena: None, modifier, lasts };
                    self.add(effect, false, is_for_attack && s.attack().is_none());
                }
                return Some(());
            }
            Instruction::Overload(_, amount) => {
                self.overloads.extend(s.attack().map(|_| (unit, amount)));
                return Some(());
            }
            Instruction::Prevent(_, amount) => {
                let is_moot =
                    s.table.pending_damage(&unit) == 0 || s.cant(it, Prohibition::BeProtected);
                self.is_idle |= is_moot;
                (Effect::Prevent { unit, amount: most(amount) }, is_moot)
            }
            Instruction::Damage(_, amount) => (Effect::Damage { unit, amount }, false),
            Instruction::DiceOfDamage(_, dice) => (Effect::DiceOfDamage { unit, dice }, false),
            Instruction::PutCounters(_, count) => {
                (Effect::DamageCounters { unit, amount: count.into() }, false)
            }
            Instruction::RemoveCounters(_, amount) => {
                let amount = most(amount).map_or(-i16::MAX, |it| -i16::from(it));
                (Effect::DamageCounters { unit, amount }, it.damage == 0)
            }
            Instruction::Handle(Handling::Tap, _) => (Effect::Tap { unit }, it.tapped),
            Instruction::Handle(Handling::Untap, _) => {
                (Effect::Untap { unit }, !it.tapped || s.cant(it, Prohibition::Untap))
            }
            Instruction::Handle(Handling::Retreat, _) => {
                let is_moot = it.in_build_zone || s.cant(it, Prohibition::Retreat);
                (Effect::MoveUnit { unit, arena: None }, is_moot)
            }
            Instruction::Handle(handling, _) => {
                let to = if handling == Handling::Discard { Zone::Discard } else { Zone::Hand };
                (Effect::LeavePlay { unit, to: Some(to) }, false)
            }
            _ => return None,
        };
        // Nothing more can happen to a unit that an earlier instruction took from play.
        let has_left = self
            .effects()
            .any(|done| matches!(done, Effect::LeavePlay { unit, .. } if *unit == it.id));
        let is_at_most = matches!(
            instruction,
            Instruction::Prevent(_, Amount::UpTo(_))
                | Instruction::RemoveCounters(_, Amount::UpTo(_))
        );
        self.add(effect, is_at_most, is_moot || has_left);
        Some(())
    }

    pub(super) fn on_player(&mut self, instruction: &'a Instruction) -> Option<()> {
        let scene = self.scene;
        let seat = scene.seat_of(instruction.player().unwrap_or(Player::You));
        match *instruction {
            Instruction::Gain { resource, amount, ref per, .. } => {
                self.change(seat, resource, amount.saturating_mul(scene.times(per.as_ref())?));
            }
            Instruction::Pay(_, resource, amount) => {
                let side = &scene.s.table.sides[seat];
                let has =
                    if resource == Resource::Force { Some(side.force) } else { side.build_points };
                self.is_unsure |= has.is_none();
                self.is_partial |= has.is_some_and(|has| has < amount.into());
                self.change(seat, resource, -i16::from(amount));
            }
            Instruction::Draw(_, wanted) => {
                let count = self.left_in(seat, Zone::Deck).min(wanted.into());
                self.add(
                    Effect::Draw { seat, count: Some(count), cards: Vec::new() },
                    false,
                    count == 0,
                );
            }
            Instruction::DiscardFromHand(_, cards) => {
                self.shift(seat, Zone::Hand, Zone::Discard, cards)
            }
            Instruction::DiscardFromDeck(_, cards) => {
                self.shift(seat, Zone::Deck, Zone::Discard, cards)
            }
            Instruction::RemoveFromGame(cards) => {
                self.shift(seat, Zone::Discard, Zone::Removed, cards)
            }
            Instruction::Search(ref wanted) => {
                self.wanted = Some(wanted);
                self.shift(seat, Zone::Deck, Zone::Hand, 1);
            }
            Instruction::Shuffle => self.add(Effect::Shuffle { seat }, true, false),
            Instruction::Disrupt(_) => {
                self.add(Effect::Disrupt {}, false, scene.s.table.disruptable().is_none());
            }
            Instruction::ForbidBattleCards(_) => {
                let (modifier, lasts) = (Modifier::Cant(Prohibition::PlayBattleCards), Lasts::Turn);
                self.add(
                    Effect::Modify { unit: None, seat: Some(seat), arena: None, modifier, lasts },
                    false,
                    false,
                );
            }
            _ => return None,
        }
        Some(())
    }

    fn change(&mut self, seat: Seat, resource: Resource, amount: i16) {
        let table = self.scene.s.table;
        // Points that come after a side's build step are lost, and must not reach its next one.
        let has_built = table.step > Step::Build
            || table.step == Step::Build
                && table.is_second
                && !table.is_build_paused
                && table.current != seat;
        match resource {
            Resource::Force => self.add(Effect::Force { seat, amount }, false, false),
            Resource::BuildPoints => {
                self.add(Effect::BuildPoints { seat, amount }, false, has_built)
            }
        }
    }

    fn shift(&mut self, seat: Seat, from: Zone, to: Zone, wanted: u8) {
        let count = self.left_in(seat, from).min(wanted.into());
        self.is_partial |= count < wanted.into();
        let effect =
            Effect::Move { seat, from, to, count: Some(count), cards: Vec::new(), shown: true };
        self.add(effect, false, count == 0);
    }

    /// The size of a pile after the effects so far.
    fn left_in(&self, owner: Seat, zone: Zone) -> u16 {
        let table = self.scene.s.table;
        self.effects().fold(table.sides[owner].pile(zone).count(), |left, effect| {
            let (seat, from, to, moved) = match *effect {
                Effect::Draw { seat, count, .. } => {
                    (Some(seat), Some(Zone::Deck), Zone::Hand, count)
                }
                Effect::Move { seat, from, to, count, .. } => (Some(seat), Some(from), to, count),
                Effect::LeavePlay { ref unit, to: Some(to) } => {
                    let unit = table.get(unit);
                    (unit.map(|it| it.owner), None, to, unit.map(|it| count(it.cards().count())))
                }
                _ => return left,
            };
            let moved = moved.filter(|_| seat == Some(owner)).unwrap_or(0);
            let left = if from == Some(zone) { left.saturating_sub(moved) } else { left };
            if to == zone { left.saturating_add(moved) } else { left }
        })
    }
}

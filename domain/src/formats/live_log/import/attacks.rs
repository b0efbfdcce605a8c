//! Attacks and Abilities, which the log words alike, and the flip of a Confused attacker.

use super::Importer;
use crate::formats::live_log::statement::{Name, Spot, Statement as S};
use crate::games::pokemon::{
    Action, Condition, Effect, Lasts, Modifier, Pokemon, Step, Strike, Target,
};
use crate::record::{Coin, Seat};

/// The log does not name an attack that fails through Confusion.
const UNNAMED_ATTACK: &str = "an unnamed attack";

impl Importer<'_, '_> {
    pub(super) fn used(&mut self, seat: Seat, pokemon: &Name, name: &str) -> Action {
        let (pokemon, name, effects) = (self.user(seat, pokemon), name.to_owned(), Vec::new());
        // An attack is the last thing that a player does in a turn.
        let goes_on = self.rest.iter().skip(1).filter(|it| !it.sub).find_map(|it| match it.said {
            S::Turn { .. } | S::Checkup | S::End { .. } => Some(false),
            S::EndTurn { .. } | S::Hit { .. } | S::Play { .. } | S::Attach { .. } => Some(true),
            _ => None,
        });
        let is_ability =
            seat != self.table().current || self.table().turn_is_over() || goes_on == Some(true);
        // Card data can show that it was an attack all the same, and so that the turn was over.
        if is_ability && !self.is_printed_attack(seat, &pokemon, &name) {
            Action::UseAbility { seat, name: Some(name), pokemon, card: None, effects }
        } else {
            Action::Use { seat, name, pokemon, effects }
        }
    }

    fn is_printed_attack(&self, seat: Seat, pokemon: &Target, name: &str) -> bool {
        let cards = self.outcome.after.cards::<Pokemon>();
        let facts = self.in_play(seat, pokemon).and_then(|it| cards?.facts(&it.card));
        facts.is_some_and(|facts| facts.attack(name).is_some() && facts.ability(name).is_none())
    }

    pub(super) fn attack(&mut self, hit: &S, confusion_flip: Option<Coin>, effects: Vec<Effect>) {
        let S::Hit { owner, pokemon, name, other, damage } = hit else { return };
        self.expect(*owner, pokemon, Some(Spot::Active));
        let defender = owner.opponent();
        let target = match self.named(defender, other, Some(Spot::Active))[..] {
            [] => Some(self.patient(defender, other, None)),
            _ => None,
        };
        if let (None, Some(active)) = (&target, &self.side(defender).active) {
            self.block.damaged.insert((defender, active.id.to_string()));
        }
        let damage = Some(*damage);
        self.send(Action::Attack(Strike {
            target,
            damage,
            effects,
            ..strike(*owner, name, confusion_flip)
        }));
    }

    /// An attack that is listed as an effect is one that card text adds to the turn's.
    pub(super) fn extra_attack(&mut self, seat: Seat, hit: &S) {
        let (modifier, lasts) = (Modifier::ExtraAttack, Lasts::ThisTurn);
        self.attack(hit, None, vec![Effect::Modify { seat, pokemon: None, modifier, lasts }]);
    }

    /// Enters a flip with the line after it, if they tell of a Confused attacker, and says so.
    pub(super) fn confused_attack(&mut self, seat: Seat, coin: Coin) -> bool {
        let is_confused = self.side(seat).active.iter().any(|it| it.is(Condition::Confused));
        let Some(next) =
            self.rest.get(1).filter(|_| is_confused && self.table().step == Step::Main)
        else {
            return false;
        };
        match next.said {
            S::ConditionDamage { owner, .. } if (owner, coin) == (seat, Coin::Tails) => {
                self.send(Action::Attack(strike(seat, UNNAMED_ATTACK, Some(coin))));
            }
            S::Hit { owner, .. } if owner == seat => {
                self.begin(next);
                self.attack(&next.said, Some(coin), Vec::new());
            }
            _ => return false,
        }
        true
    }
}

fn strike(seat: Seat, name: &str, confusion_flip: Option<Coin>) -> Strike {
    Strike {
        seat,
        name: name.to_owned(),
        confusion_flip,
        flips: Vec::new(),
        target: None,
        base_damage: None,
        damage: None,
        knock_out: false,
        prizes: None,
        effects: Vec::new(),
    }
}

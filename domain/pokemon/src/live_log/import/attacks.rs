//! Attacks and Abilities, which the log words alike, and the flip of a Confused attacker.

use matchbook_core::{Coin, Seat};

use super::Importer;
use crate::live_log::statement::{Name, Spot, Statement as S};
use crate::{Action, Condition, Step, Strike, Target};

/// The log does not name an attack that fails through Confusion.
const UNNAMED_ATTACK: &str = "an unnamed attack";

impl Importer<'_, '_> {
    /// An Ability, or an attack without damage.
    pub(super) fn used(&mut self, seat: Seat, user: &Name, name: &str) -> Action {
        let active =
            self.named(seat, user, Some(Spot::Active)).first().map(|it| Target::from(&it.id));
        let Some(pokemon) = active else { return self.ability(seat, user, Some(name)) };
        let is_printed = self.facts(seat, &pokemon).and_then(|facts| {
            facts.ability(name).map(|_| false).or(facts.attack(name).map(|_| true))
        });
        // An attack is the last thing that a player does in a turn.
        let goes_on = self.rest.iter().skip(1).filter(|it| !it.sub).find_map(|it| match it.said {
            S::Turn { .. } | S::Checkup | S::End { .. } => Some(false),
            S::EndTurn { .. } | S::Hit { .. } | S::Play { .. } | S::Attach { .. } => Some(true),
            _ => None,
        });
        let may_attack = (self.table().current, self.table().step) == (seat, Step::Main);
        if let Some(borrowed) = self.glossary.borrowed(self.rest).filter(|_| may_attack) {
            Action::Attack(Strike {
                borrows: Some(borrowed.to_owned()),
                ..strike(seat, name, None)
            })
        } else if is_printed.unwrap_or(may_attack && goes_on != Some(true)) {
            Action::Use { seat, name: name.to_owned(), pokemon, effects: Vec::new() }
        } else {
            self.ability(seat, user, Some(name))
        }
    }

    pub(super) fn ability(&mut self, seat: Seat, user: &Name, name: Option<&str>) -> Action {
        let (name, effects) = (name.map(str::to_owned), Vec::new());
        // Some Abilities work from the hand or the discard pile.
        let mut block = self.rest.iter().skip(1).take_while(|it| it.sub);
        let moves = block.any(|it| match &it.said {
            S::Place { card, .. } => card.key == user.key,
            S::Move { cards, .. } => cards.names.iter().any(|card| card.key == user.key),
            _ => false,
        });
        let side = self.side(seat);
        let is_near =
            moves || self.keys(side.hand.known().chain(side.discard.known())).contains(&user.key);
        if is_near && self.named(seat, user, None).is_empty() {
            let (pokemon, card) = (Target::default(), Some(self.card(user)));
            return Action::UseAbility { seat, name, pokemon, card, effects };
        }
        Action::UseAbility { seat, name, pokemon: self.user(seat, user), card: None, effects }
    }

    pub(super) fn attack(&mut self, hit: &S, confusion_flip: Option<Coin>) {
        let S::Hit { owner, pokemon, name, other, damage } = hit else { return };
        let defender = owner.opponent();
        let is_active = !self.named(*owner, pokemon, Some(Spot::Active)).is_empty();
        let is_benched = !is_active && !self.named(*owner, pokemon, None).is_empty();
        let benched = is_benched.then(|| self.user(*owner, pokemon));
        self.expect(*owner, pokemon, benched.is_none().then_some(Spot::Active));
        let target = match self.named(defender, other, Some(Spot::Active))[..] {
            [] => Some(self.patient(defender, other, (*damage).into())),
            _ => None,
        };
        if let (None, Some(active)) = (&target, &self.side(defender).active) {
            self.block.damaged.push((defender, active.id.clone()));
        }
        self.open(Action::Attack(Strike {
            pokemon: benched,
            borrows: self.glossary.borrowed(self.rest).map(str::to_owned),
            target,
            damage: Some(*damage),
            ..strike(*owner, name, confusion_flip)
        }));
    }

    /// Enters a flip and the next line as a Confused attack. Returns false if they are not one.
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
                let all = self.rest;
                self.rest = &all[1..];
                self.begin(next);
                self.attack(&next.said, Some(coin));
                self.rest = all;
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
        borrows: None,
        pokemon: None,
        target: None,
        base_damage: None,
        damage: None,
        knock_out: false,
        prizes: None,
        effects: Vec::new(),
    }
}

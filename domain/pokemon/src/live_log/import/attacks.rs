//! Attacks and Abilities, which the log words alike, and the flip of a Confused attacker.

use matchbook_core::{Coin, Seat};

use super::Importer;
use crate::live_log::card_text::{Clause, clauses};
use crate::live_log::statement::{Name, Spot, Statement as S};
use crate::{Action, Condition, Effect, Lasts, Modifier, Step, Strike, Target};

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
        if is_printed.unwrap_or(may_attack && goes_on != Some(true)) {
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

    pub(super) fn attack(&mut self, hit: &S, confusion_flip: Option<Coin>, effects: Vec<Effect>) {
        let S::Hit { owner, pokemon, name, other, damage, bare } = hit else { return };
        let defender = owner.opponent();
        if clauses(&self.block.text).contains(&Clause::FromBench)
            && self.named(*owner, pokemon, Some(Spot::Active)).is_empty()
        {
            self.expect(*owner, pokemon, Some(Spot::Bench));
            self.block.source = Some(self.card(pokemon));
            let pokemon = Target::default();
            return self
                .declare(Effect::Damage { seat: defender, pokemon, amount: *damage }, false);
        }
        self.expect(*owner, pokemon, Some(Spot::Active));
        let target = match self.named(defender, other, Some(Spot::Active))[..] {
            [] => Some(self.patient(defender, other, (*damage).into())),
            _ => None,
        };
        if let (None, Some(active)) = (&target, &self.side(defender).active) {
            self.block.damaged.insert((defender, active.id.to_string()));
        }
        // The log omits text that prevents damage, so only too much damage can be a violation.
        let printed = self
            .side(*owner)
            .active
            .as_ref()
            .and_then(|it| self.facts(*owner, &Target::from(&it.id))?.attack(name)?.damage);
        let base_damage =
            Some(*damage).filter(|&damage| *bare && printed.is_some_and(|it| damage > it));
        let damage = Some(*damage);
        self.send(Action::Attack(Strike {
            target,
            base_damage,
            damage,
            effects,
            ..strike(*owner, name, confusion_flip)
        }));
    }

    /// An attack that is listed as an effect is an extra attack that card text allows.
    pub(super) fn extra_attack(&mut self, seat: Seat, hit: &S) {
        let (modifier, lasts) = (Modifier::ExtraAttack, Lasts::ThisTurn);
        self.attack(hit, None, vec![Effect::Modify { seat, pokemon: None, modifier, lasts }]);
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

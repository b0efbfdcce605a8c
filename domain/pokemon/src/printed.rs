//! What the printed cards say of a Pokémon in play. `None` means that the facts are unknown.

use matchbook_core::{CardId, Cards, name_key};

use super::facts::{Ability, Adjustment, Attack, Matchup, Stage, Type};
use super::{Facts, InPlay, Kind, Modifier};

/// The attacks or Abilities that a Pokémon is known to have.
pub(super) struct Repertoire<'a, T> {
    pub known: Vec<&'a T>,
    /// The Pokémon is known to have no others.
    pub complete: bool,
}

impl<'a> Repertoire<'a, Attack> {
    pub fn find(&self, name: &str) -> Option<&'a Attack> {
        let key = name_key(name);
        self.known.iter().copied().find(|attack| name_key(&attack.name) == key)
    }
}

impl Repertoire<'_, Ability> {
    pub fn has(&self, name: &str) -> bool {
        let key = name_key(name);
        self.known.iter().any(|ability| name_key(&ability.name) == key)
    }
}

/// An attack's damage to one Pokémon.
pub(super) struct Damage {
    pub amount: u16,
    pub weakness: Option<Adjustment>,
    pub resistance: Option<Adjustment>,
    /// No unknown Weakness or Resistance could change it.
    pub certain: bool,
}

impl Facts {
    /// Whether it can be put into play on its own.
    pub(super) fn is_playable_alone(&self, fossils: bool) -> Option<bool> {
        if self.kind == Some(Kind::Fossil) { Some(fossils) } else { self.is_basic() }
    }
}

impl InPlay {
    pub(super) fn is_fossil(&self, cards: &Cards<Facts>) -> bool {
        cards.facts(&self.card).is_some_and(|facts| facts.kind == Some(Kind::Fossil))
    }

    /// The attached cards that count towards the limit of one Tool.
    pub(super) fn tool_count(&self, cards: &Cards<Facts>) -> usize {
        self.tools.iter().filter(|card| cards.facts(card).is_none_or(|it| !it.attaches)).count()
    }

    pub(super) fn attacks<'a>(&self, cards: &'a Cards<Facts>) -> Repertoire<'a, Attack> {
        self.repertoire(cards, |facts| facts.attacks.as_deref())
    }

    pub(super) fn abilities<'a>(&self, cards: &'a Cards<Facts>) -> Repertoire<'a, Ability> {
        self.repertoire(cards, |facts| facts.abilities.as_deref())
    }

    /// A LV.X or BREAK keeps what the card beneath it has, and an attached Trainer can lend more.
    fn repertoire<'a, T>(
        &self,
        cards: &'a Cards<Facts>,
        list: fn(&Facts) -> Option<&[T]>,
    ) -> Repertoire<'a, T> {
        let stage = cards.facts(&self.card).and_then(|facts| facts.stage);
        let inherits = stage == Some(Stage::LevelUp) || cards.name(&self.card).ends_with(" BREAK");
        let own = [&self.card].into_iter().chain(self.beneath.last().filter(|_| inherits));
        let own = own.map(|card| cards.facts(card).and_then(list));
        let lent = self.tools.iter().map(|tool| Some(list(cards.facts(tool)?).unwrap_or_default()));
        let lists: Vec<_> = own.chain(lent).collect();
        let complete = lists.iter().all(Option::is_some);
        Repertoire { known: lists.into_iter().flatten().flatten().collect(), complete }
    }

    /// Whether its Energy covers an attack's cost.
    pub(super) fn can_pay(
        &self,
        attack: &Attack,
        modifiers: &[Modifier],
        cards: &Cards<Facts>,
    ) -> Option<bool> {
        let cost = attack.cost.as_ref()?;
        let provided: Vec<_> = self.energy.iter().map(|card| provides(card, cards)).collect();
        let mut spare: Vec<Type> = provided.iter().flatten().copied().flatten().copied().collect();
        let change = total(modifiers, |modifier| match modifier {
            Modifier::AttackCost(change) => Some(change.into()),
            _ => None,
        });
        let (mut colorless, mut unmet) = (usize::from(change.max(0).unsigned_abs()), 0);
        for &needed in cost {
            match spare.iter().position(|&unit| unit == needed) {
                _ if needed == Type::Colorless => colorless += 1,
                Some(at) => drop(spare.swap_remove(at)),
                None => unmet += 1,
            }
        }
        let short = unmet + colorless.saturating_sub(spare.len());
        let paid = short <= change.min(0).unsigned_abs().into();
        (paid || provided.iter().all(Option::is_some)).then_some(paid)
    }

    /// `stated` stands in for the printed cost when that is unknown.
    pub(super) fn retreat_cost(
        &self,
        stated: Option<u8>,
        modifiers: &[Modifier],
        cards: &Cards<Facts>,
    ) -> Option<usize> {
        let printed = cards.facts(&self.card).and_then(|facts| facts.retreat).or(stated)?;
        let change = total(modifiers, |modifier| match modifier {
            Modifier::RetreatCost(change) => Some(change.into()),
            _ => None,
        });
        Some(u16::from(printed).saturating_add_signed(change).into())
    }

    /// The damage that it does to `target`. Only the Active one has Weakness and Resistance.
    pub(super) fn damage_to(
        &self,
        own: &[Modifier],
        (target, theirs, is_active): (&InPlay, &[Modifier], bool),
        base: u16,
        cards: &Cards<Facts>,
    ) -> Damage {
        let mut damage = Damage { amount: base, weakness: None, resistance: None, certain: true };
        if theirs.contains(&Modifier::PreventDamage) {
            damage.amount = 0;
        }
        if damage.amount > 0 && is_active {
            damage.amount = base.saturating_add_signed(total(own, |modifier| match modifier {
                Modifier::DamageDealt(change) => Some(change),
                _ => None,
            }));
        }
        if damage.amount > 0 && is_active {
            let types = cards.facts(&self.card).and_then(|facts| facts.types.as_deref());
            let facts = cards.facts(&target.card);
            let look_up = |ignored, list: Option<&Vec<Matchup>>| {
                if theirs.contains(&ignored) { Some(None) } else { matchup(list?, types) }
            };
            let weakness = look_up(Modifier::NoWeakness, facts.and_then(|it| it.weakness.as_ref()));
            let resistance =
                look_up(Modifier::NoResistance, facts.and_then(|it| it.resistance.as_ref()));
            damage.certain = weakness.is_some() && resistance.is_some();
            (damage.weakness, damage.resistance) = (weakness.flatten(), resistance.flatten());
            for adjustment in damage.weakness.into_iter().chain(damage.resistance) {
                damage.amount = adjustment.apply(damage.amount);
            }
        }
        if damage.amount > 0 {
            let change = total(theirs, |modifier| match modifier {
                Modifier::DamageTaken(change) => Some(change),
                _ => None,
            });
            damage.amount = damage.amount.saturating_add_signed(change);
        }
        damage
    }
}

/// The units of Energy that a card provides.
pub(super) fn units(card: &CardId, cards: &Cards<Facts>) -> Option<usize> {
    provides(card, cards).map(<[Type]>::len)
}

fn provides<'a>(card: &CardId, cards: &'a Cards<Facts>) -> Option<&'a [Type]> {
    cards.facts(card)?.provides.as_deref()
}

/// The entry that applies to an attacker of these types, if it is known which does.
fn matchup(list: &[Matchup], types: Option<&[Type]>) -> Option<Option<Adjustment>> {
    if list.is_empty() {
        return Some(None);
    }
    let types = types?;
    Some(list.iter().find(|it| types.contains(&it.against)).map(|it| it.value))
}

fn total(modifiers: &[Modifier], change: fn(Modifier) -> Option<i16>) -> i16 {
    modifiers.iter().copied().filter_map(change).fold(0, i16::saturating_add)
}

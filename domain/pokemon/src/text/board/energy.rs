//! What attached Energy provides, and whether that pays for an attack.

use matchbook_core::CardId;
use matchbook_pokemon_text::Aspect;
use matchbook_pokemon_text::program::{Change, CostChange, Provides};

use super::{Board, Form, Placed, Source};
use crate::facts::Type;
use crate::text::span::{self, Span, Truth};
use crate::text::{Scope, Script};
use crate::{Kind, Modifier};

/// No card provides more.
const MOST_UNITS: u8 = 4;

/// Each thing that one card may provide.
pub struct Provided(Vec<Provides>);

impl Provided {
    pub fn units(&self) -> Span {
        self.0.iter().map(|it| Span::of(it.units)).reduce(Span::or).unwrap_or(Span::ZERO)
    }

    pub fn provides(&self, wanted: Type) -> Truth {
        span::agreed(self.0.iter().map(|it| Some(is_of_type(&it.types, wanted))))
    }

    fn becomes(&mut self, holds: Truth, other: Provides) {
        match holds {
            Some(true) => self.0 = vec![other],
            None => self.0.push(other),
            Some(false) => {}
        }
    }

    /// One entry for each unit, with its types, at the best or at the worst.
    fn as_units(&self, at_best: bool) -> Vec<Vec<Type>> {
        let Span { least, most } = self.units();
        let (units, types) = match &self.0[..] {
            [only] => (most, only.types.clone()),
            _ if !at_best => (least, vec![Type::Colorless]),
            all if all.iter().any(|it| it.types.is_empty()) => (most, Vec::new()),
            all => (most, all.iter().flat_map(|it| it.types.clone()).collect()),
        };
        vec![types; units.try_into().unwrap_or(0)]
    }
}

impl<'t, 'c: 't> Board<'t, 'c> {
    pub fn provided(&self, holder: Placed<'t>, card: &CardId) -> Provided {
        let colorless = Provides { units: 1, types: vec![Type::Colorless] };
        let anything = Provides { units: MOST_UNITS, types: Vec::new() };
        let mut provided = Provided(Vec::new());
        let printings = self.printings(card);
        for facts in &printings {
            let mut one = Provided(match facts.provides.as_deref() {
                Some(all @ [first, ..]) if all.iter().all(|it| it == first) => {
                    let units = all.len().try_into().unwrap_or(MOST_UNITS);
                    vec![Provides { units, types: vec![*first] }]
                }
                _ => vec![colorless.clone(), anything.clone()],
            });
            let program = facts.texts(self.cards.name(card)).own.program();
            for rule in program.iter().flat_map(|it| &it.rules) {
                let Change::Provides(provides) = &rule.says.change else { continue };
                let scope =
                    Scope::new(holder.seat, card, Some(&holder.it.id)).about(holder.as_ref());
                let when = rule.says.when.as_ref();
                let holds = when.map_or(Some(true), |test| self.nested(|| self.test(test, &scope)));
                one.becomes(holds, provides.clone());
            }
            one.0.retain(|it| !provided.0.contains(it));
            provided.0.append(&mut one.0);
        }
        if printings.is_empty() {
            return Provided(vec![colorless, anything]);
        }
        if printings.iter().any(|facts| facts.kind != Some(Kind::BasicEnergy)) {
            let (seat, form) = (holder.seat, Form::Attached);
            let on_it = holder.it.energy.iter().find(|it| *it == card);
            let locks = on_it.map(|card| {
                self.locks_on(&Source {
                    seat,
                    card,
                    name: None,
                    holder: Some(holder),
                    form,
                    sure: true,
                })
            });
            provided.becomes(span::any(locks.iter().flatten().map(|it| it.holds())), colorless);
        }
        for rule in self.rules_on(holder, |it| matches!(it, Change::EnergyProvides(..))) {
            let Change::EnergyProvides(filter, provides) = rule.change else { continue };
            let holds = span::all([rule.holds(), self.card_fits(card, filter, &rule.scope)]);
            provided.becomes(holds, provides.clone());
        }
        provided
    }

    /// Whether the Pokémon's Energy pays for the attack.
    pub fn can_pay(&self, attacker: Placed<'t>, script: &Script<'c>) -> Truth {
        let printed = script.attack?.cost.as_ref()?;
        let mut changes: Vec<(&CostChange, Scope, Truth)> = Vec::new();
        for rule in self.rules_on(attacker, |it| matches!(it, Change::AttackCost(..))) {
            match rule.change {
                Change::AttackCost(name, change)
                    if self.names(&rule, name, script) != Some(false) =>
                {
                    changes.push((change, rule.scope.clone(), rule.holds()));
                }
                _ => {}
            }
        }
        let own =
            Scope::new(attacker.seat, &script.card, Some(&attacker.it.id)).about(attacker.as_ref());
        for rule in script.text.program().iter().flat_map(|it| &it.rules) {
            let Change::AttackCost(_, change) = &rule.says.change else { continue };
            let holds = rule.says.when.as_ref().map_or(Some(true), |test| self.test(test, &own));
            changes.push((change, own.clone(), holds));
        }
        let declared = self.declared(attacker, |it| match it {
            Modifier::AttackCost(change) => Some(change.into()),
            _ => None,
        });
        let pays = |at_best: bool| {
            let holders = self.mixed_up_with(attacker).filter(|_| at_best || !attacker.it.guessed);
            let cards = holders.flat_map(|it| it.it.energy.iter().map(move |card| (it, card)));
            let units: Vec<_> =
                cards.flat_map(|(it, card)| self.provided(it, card).as_units(at_best)).collect();
            let counts = |holds: &Truth| holds.unwrap_or(at_best);
            let (mut costs, mut colorless, mut waived) =
                (vec![printed], Span::of(declared.most.max(0)), -declared.least.min(0));
            for (change, scope, holds) in &changes {
                match change {
                    CostChange::Colorless(amount) => {
                        colorless = colorless + self.amount(amount, scope).only_if(*holds)
                    }
                    CostChange::NoColorless if counts(holds) => {
                        colorless = colorless.minus(Span::of(printed.len()))
                    }
                    CostChange::AnyLess(less) if counts(holds) => waived += i32::from(*less),
                    CostChange::Instead(cost) if counts(holds) => costs.push(cost),
                    _ => {}
                }
            }
            let colorless = if at_best { colorless.least } else { colorless.most };
            costs.into_iter().any(|cost| shortfall(cost, colorless, &units) <= waived)
        };
        let is_doubted = self.doubts(Aspect::Cost)
            || !script.text.is_read()
                && script
                    .attack?
                    .wording
                    .as_ref()
                    .is_none_or(|it| it.contains("cost") || it.contains("used for"))
            || attacker.it.guessed && self.table.sides[attacker.seat].guessed;
        if pays(false) {
            return Some(true);
        }
        (!is_doubted && !pays(true)).then_some(false)
    }
}

fn is_of_type(types: &[Type], wanted: Type) -> bool {
    types.is_empty() || types.contains(&wanted)
}

/// How much Energy is lacking for a cost with this much more Colorless.
fn shortfall(cost: &[Type], more_colorless: i32, units: &[Vec<Type>]) -> i32 {
    let mut spare: Vec<&Vec<Type>> = units.iter().collect();
    // Units that can be only one type are spent first, so that the others stay free.
    spare.sort_by_key(|types| if types.is_empty() { usize::MAX } else { types.len() });
    let (mut colorless, mut unmet) = (more_colorless, 0);
    for &needed in cost {
        match spare.iter().position(|types| is_of_type(types, needed)) {
            _ if needed == Type::Colorless => colorless += 1,
            Some(at) => drop(spare.remove(at)),
            None => unmet += 1,
        }
    }
    unmet + (colorless - Span::of(spare.len()).most).max(0)
}

//! An attack's damage: its base, the attacker's bonuses, Weakness, Resistance, then the defender's.

use matchbook_pokemon_text::Aspect;
use matchbook_pokemon_text::program::{Attacker, Cause, Change, Filter, Ignored, Moment};

use super::standing::InEffect;
use super::{Board, Placed};
use crate::facts::{Adjustment, Matchup, Tag, Type};
use crate::text::Script;
use crate::text::span::{self, Span, Truth};
use crate::{Facts, Modifier};

/// One attack's damage to one Pokémon, before anything changes it.
pub struct Blow<'b, 't, 'c> {
    pub attacker: Placed<'t>,
    pub target: Placed<'t>,
    pub attack: &'b Script<'c>,
    pub base: Span,
    pub ignored: Ignored,
    pub weakness_on_bench: bool,
}

/// The damage, and how it was come to.
#[derive(Clone, Debug, Default)]
pub struct Sum {
    pub amount: Span,
    /// What the texts that are read come to, where an unread one may change that.
    pub likely: Option<i32>,
    pub weakness: Option<Adjustment>,
    pub resistance: Option<Adjustment>,
    /// The base, then each change in words.
    pub terms: Vec<String>,
}

impl Sum {
    fn add(&mut self, change: Span, cause: &str) {
        if change != Span::ZERO {
            let (sign, size) =
                if change.most <= 0 { ('-', Span::ZERO.minus(change)) } else { ('+', change) };
            self.terms.push(format!("{sign} {size} for {cause}"));
            self.amount = self.amount + change;
        }
    }

    /// Nothing is added to an attack that does no damage.
    fn is_live(&mut self) -> bool {
        self.amount = self.amount.not_negative();
        self.amount != Span::ZERO
    }
}

impl<'t, 'c: 't> Board<'t, 'c> {
    pub fn damage(&self, blow: &Blow<'_, 't, 'c>) -> Sum {
        let mut sum =
            Sum { amount: blow.base, terms: vec![blow.base.to_string()], ..Sum::default() };
        if !sum.is_live() {
            return sum;
        }
        let mut ignored =
            [blow.ignored.weakness, blow.ignored.resistance, blow.ignored.effects].map(Some);
        for rule in self.rules_on(blow.attacker, |it| matches!(it, Change::Ignores(_))) {
            let Change::Ignores(more) = rule.change else { continue };
            for (so_far, more) in
                ignored.iter_mut().zip([more.weakness, more.resistance, more.effects])
            {
                *so_far = span::any([*so_far, span::all([Some(more), rule.holds()])]);
            }
        }
        let [weakness, resistance, effects] = ignored.map(span::not);
        self.add_dealt(blow, &mut sum);
        self.add_taken(blow, true, effects, &mut sum);
        if (self.is_active(blow.target) || blow.weakness_on_bench) && sum.is_live() {
            self.add_matchups(blow, (weakness, resistance), effects, &mut sum);
        }
        if sum.is_live() {
            self.add_taken(blow, false, effects, &mut sum);
            sum.is_live();
            self.prevent(blow, effects, &mut sum);
        }
        if blow.base.least <= 0 {
            sum.amount = sum.amount.or(Span::ZERO);
        }
        if self.doubts(Aspect::Damage) {
            (sum.likely, sum.amount) = (sum.amount.exact(), Span::UNKNOWN);
        }
        sum
    }

    /// Whether the effects of the attack reach the Pokémon.
    pub fn effects_reach(&self, attacker: Placed<'t>, target: Placed<'t>) -> Truth {
        let shields = self.rules_on(target, |it| matches!(it, Change::PreventEffects(_)));
        let is_shielded = span::any(shields.iter().map(|rule| match rule.change {
            Change::PreventEffects(from) => self.is_against(rule, from, attacker, target),
            _ => Some(false),
        }));
        let is_doubted = attacker.seat != target.seat && self.doubts(Aspect::Effects);
        span::unless_unsure(span::not(is_shielded), !is_doubted)
    }

    /// Whether text keeps off the damage counters of this Pokémon's attack, or else of the other
    /// player's Ability.
    pub fn stops_counters(&self, attacker: Option<Placed<'t>>, target: Placed<'t>) -> Truth {
        let shields = self.rules_on(target, |it| matches!(it, Change::PreventCounters { .. }));
        span::any(shields.iter().map(|rule| match (rule.change, attacker) {
            (Change::PreventCounters { from, .. }, Some(attacker)) => {
                self.is_against(rule, from, attacker, target)
            }
            (Change::PreventCounters { abilities: true, .. }, None) => rule.holds(),
            _ => Some(false),
        }))
    }

    fn is_against(
        &self,
        rule: &InEffect,
        from: &Attacker,
        attacker: Placed<'t>,
        target: Placed<'t>,
    ) -> Truth {
        span::all([rule.holds(), self.is_attacker(from, attacker, target.seat, &rule.scope)])
    }

    fn add_dealt(&self, blow: &Blow<'_, 't, 'c>, sum: &mut Sum) {
        let Blow { attacker, target, .. } = *blow;
        let is_own_side = attacker.seat == target.seat;
        for rule in self.rules_on(attacker, |it| matches!(it, Change::DamageDealt { .. })) {
            let Change::DamageDealt { attack, amount, to } = rule.change else { continue };
            let amount = self.amount(amount, &rule.scope);
            let reaches = match to {
                _ if !is_own_side => self.fits(target, to, &rule.scope),
                // A reduction that names no target may also soften a recoil.
                Filter::Any if amount.most <= 0 => None,
                _ => Some(false),
            };
            let holds = span::all([rule.holds(), self.names(&rule, attack, blow.attack), reaches]);
            sum.add(amount.only_if(holds), &self.title(&rule.source));
        }
        let declared = self.declared(attacker, |it| match it {
            Modifier::DamageDealt(change) => Some(change),
            _ => None,
        });
        sum.add(declared.only_if(Some(!is_own_side && self.is_active(target))), "declared text");
    }

    fn add_taken(&self, blow: &Blow<'_, 't, 'c>, early: bool, effects: Truth, sum: &mut Sum) {
        for rule in self.rules_on(blow.target, |it| matches!(it, Change::DamageTaken { .. })) {
            let Change::DamageTaken { amount, from, before } = rule.change else { continue };
            let holds = span::all([
                Some(*before == early),
                effects,
                self.is_against(&rule, from, blow.attacker, blow.target),
            ]);
            sum.add(self.amount(amount, &rule.scope).only_if(holds), &self.title(&rule.source));
        }
        let declared = self.declared(blow.target, |it| match it {
            Modifier::DamageTaken(change) => Some(change),
            _ => None,
        });
        sum.add(declared.only_if(span::all([Some(!early), effects])), "declared text");
    }

    fn add_matchups(
        &self,
        blow: &Blow<'_, 't, 'c>,
        applied: (Truth, Truth),
        effects: Truth,
        sum: &mut Sum,
    ) {
        let Blow { attacker, target, .. } = *blow;
        let types = self.types(attacker);
        let lacks = |wanted: fn(&Change) -> bool, modifier| {
            let is_declared = self.table.has(target.seat, Some(&target.it.id), modifier);
            // It is unclear whether an attack that ignores effects also ignores this one.
            span::any([Some(is_declared), self.has(target, wanted)])
                .filter(|&it| !it || effects == Some(true))
        };
        let weak = span::all([
            applied.0,
            span::not(lacks(|it| *it == Change::NoWeakness, Modifier::NoWeakness)),
        ]);
        let resists = span::all([
            applied.1,
            span::not(lacks(|it| *it == Change::NoResistance, Modifier::NoResistance)),
        ]);
        let mut weaknesses =
            self.matchups(target, types.as_deref(), |facts| &facts.weakness, Adjustment::Times(2));
        for rule in self.rules_on(target, |it| matches!(it, Change::Weakness(_))) {
            let Change::Weakness(against) = rule.change else { continue };
            if rule.sure {
                weaknesses.clear();
            }
            let applies = types.as_ref().map(|types| types.contains(against));
            // A Pokémon that has no Weakness may or may not gain one.
            let printed =
                self.printings_of(target).into_iter().map(|it| it.weakness.as_ref()?.first());
            for value in printed.map(|it| it.map(|it| it.value)) {
                weaknesses.extend(
                    (applies != Some(false)).then_some(value.or(Some(Adjustment::Times(2)))),
                );
                weaknesses.extend((applies != Some(true) || value.is_none()).then_some(None));
            }
        }
        sum.weakness = adjust(sum, weak, weaknesses, "Weakness");
        let resistances = self.matchups(
            target,
            types.as_deref(),
            |facts| &facts.resistance,
            Adjustment::Minus(30),
        );
        sum.resistance = adjust(sum, resists, resistances, "Resistance");
    }

    /// Each value that may apply. `usual` stands in where the card data gives none.
    fn matchups(
        &self,
        target: Placed<'t>,
        types: Option<&[Type]>,
        list: fn(&Facts) -> &Option<Vec<Matchup>>,
        usual: Adjustment,
    ) -> Vec<Option<Adjustment>> {
        let printings = self.printings_of(target);
        let unknown = || {
            vec![
                None,
                Some(usual),
                Some(Adjustment::Plus(30)).filter(|_| usual == Adjustment::Times(2)),
            ]
        };
        let each = printings.iter().flat_map(|facts| match (list(facts), types) {
            (Some(list), Some(types)) => {
                vec![list.iter().find(|it| types.contains(&it.against)).map(|it| it.value)]
            }
            (Some(list), None) => list.iter().map(|it| Some(it.value)).chain([None]).collect(),
            (None, _) => unknown(),
        });
        if printings.is_empty() { unknown() } else { each.collect() }
    }

    fn prevent(&self, blow: &Blow<'_, 't, 'c>, effects: Truth, sum: &mut Sum) {
        let Blow { attacker, target, .. } = *blow;
        let before = sum.amount;
        let mut stop = |holds: Truth, cause: &str| {
            let holds = span::all([holds, effects]);
            if holds != Some(false) {
                sum.terms.push(format!(
                    "{}prevented by {cause}",
                    if holds.is_none() { "perhaps " } else { "" }
                ));
                sum.amount = sum.amount.replaced(holds, Span::ZERO);
            }
        };
        for rule in self.rules_on(target, |it| matches!(it, Change::PreventDamage { .. })) {
            let Change::PreventDamage { from, size } = rule.change else { continue };
            let is_of_size =
                size.map_or(Some(true), |(comparison, size)| before.is(comparison, Span::of(size)));
            stop(
                span::all([is_of_size, self.is_against(&rule, from, attacker, target)]),
                &self.title(&rule.source),
            );
        }
        stop(
            Some(self.table.has(target.seat, Some(&target.it.id), Modifier::PreventDamage)),
            "declared text",
        );
        // Some card data has neither the Tera tag nor its rule.
        let may_be_tera =
            self.printings_of(target).iter().any(|it| it.possible_tags.contains(&Tag::Tera));
        stop((!may_be_tera || self.is_active(target)).then_some(false), "the Tera rule");
        // A log tells of the flips for such a trigger at no fixed place.
        for (source, play) in
            self.standing().triggers.iter().filter(|_| !self.setup.options.derives())
        {
            let Cause::Triggered(Moment::WouldBeDamaged(who, _)) = &play.cause else { continue };
            stop(
                self.is_among(who, target, &source.scope()).filter(|&is| !is),
                &self.title(source),
            );
        }
    }
}

/// Applies whichever of the values it is, and gives that value if it is known.
fn adjust(
    sum: &mut Sum,
    applies: Truth,
    mut values: Vec<Option<Adjustment>>,
    name: &str,
) -> Option<Adjustment> {
    match applies {
        Some(false) => return None,
        None => values.push(None),
        Some(true) => {}
    }
    let apply = |value: &Option<Adjustment>| {
        let one = |damage: i32| {
            value.map_or(damage, |it| it.apply(damage.try_into().unwrap_or(u16::MAX)).into())
        };
        sum.amount.map(one)
    };
    let amount = values.iter().map(apply).reduce(Span::or).unwrap_or(sum.amount);
    let value = values
        .first()
        .copied()
        .flatten()
        .filter(|&first| values.iter().all(|it| *it == Some(first)));
    match value {
        // Without the word, a sum would read as if only its last term were multiplied.
        Some(value @ Adjustment::Times(_)) if sum.terms.len() > 1 => {
            sum.terms.push(format!("and then {value} for {name}"));
        }
        Some(value) => sum.terms.push(format!("{value} for {name}")),
        None if amount != sum.amount => sum.terms.push(format!("perhaps with {name}")),
        None => {}
    }
    sum.amount = amount;
    value
}

//! The activated and triggered abilities that a card has now, and when they apply.

use matchbook_core::{CardId, Seat};

use super::standing::is_on;
use super::{Run, Scene};
use crate::effect::{Modifier, Prohibition};
use crate::pending::{Awaiting, Citation};
use crate::stats::Stats;
use crate::text::Aspect;
use crate::text::program::*;
use crate::{Edition, InPlay, Step, UnitId, WindowKind, Zone};

/// An ability, and where it is printed.
#[derive(Clone)]
pub struct Held<'a> {
    pub ability: &'a Ability,
    pub printed: &'a str,
    pub citation: Citation,
    /// The card in play that gives it, unless it is the holder's own.
    pub giver: Option<&'a InPlay>,
}

impl<'a> Held<'a> {
    pub fn activated(&self) -> Option<&'a Activated> {
        match self.ability {
            Ability::Activated(it) => Some(it),
            _ => None,
        }
    }

    pub fn triggered(&self) -> Option<&'a Triggered> {
        match self.ability {
            Ability::Triggered(it) => Some(it),
            _ => None,
        }
    }

    /// The name under which its use is remembered.
    pub fn name(&self) -> String {
        let Citation { text, part, .. } = self.citation;
        let part = if part > 1 { format!(".{part}") } else { String::new() };
        // A name has at most 60 characters, and an id ends with what tells it from others.
        let giver = self.giver.map(|it| {
            let cut = it.id.0.chars().count().saturating_sub(40);
            format!(" from {}", it.id.0.chars().skip(cut).collect::<String>())
        });
        format!("text {text}{part}{}", giver.unwrap_or_default())
    }
}

impl Activated {
    /// The fixed amount of a resource that it costs, or `None` where the player chooses it.
    pub fn price(&self, resource: Resource) -> Option<u8> {
        self.costs.iter().try_fold(0, |sum: u8, cost| match *cost {
            Cost::Pay(it, amount) if it == resource => Some(sum.saturating_add(amount)),
            Cost::PayX(it) if it == resource => None,
            _ => Some(sum),
        })
    }

    pub fn taps(&self) -> bool {
        self.costs.contains(&Cost::Tap)
    }

    /// The window that it belongs to, if it is tied to one.
    fn window(&self) -> Option<WindowKind> {
        let window = |it: &Instruction| match it {
            Instruction::Prevent(..) => Some(WindowKind::Prevention),
            Instruction::Disrupt(_) => Some(WindowKind::Disrupt),
            _ => it.needs_an_attack().then_some(WindowKind::Attack),
        };
        flatten(&self.instructions).into_iter().filter_map(window).max()
    }
}

impl<'a> Stats<'a> {
    /// All that the card prints, whether for itself or for others.
    pub fn printed_on(self, card: &'a CardId) -> Vec<Held<'a>> {
        let mut found = Vec::new();
        for (text, it) in (1..).zip(self.texts(card)) {
            for (part, ability) in (1..=u8::MAX).zip(it.parts()) {
                let citation = Citation { card: card.clone(), text, part, x: 0 };
                found.push(Held { ability, printed: &it.printed, citation, giver: None });
            }
        }
        found
    }

    /// Those that the card itself has.
    pub fn own_abilities(self, card: &'a CardId) -> Vec<Held<'a>> {
        let own: Vec<_> = self.texts(card).iter().flat_map(|text| text.abilities()).collect();
        let mut found = self.printed_on(card);
        found.retain(|it| own.iter().any(|own| std::ptr::eq(*own, it.ability)));
        found
    }

    /// Its own, and those that it is or may be given.
    pub fn abilities(self, holder: &'a InPlay) -> Vec<Held<'a>> {
        let given = self.given(holder).into_iter().filter_map(|given| {
            let Boon::Ability(ability) = given.boon else { return None };
            let mut printed = self.printed_on(&given.giver.card).into_iter();
            let held = printed.find(|it| std::ptr::eq(it.ability, &**ability))?;
            Some(Held { giver: Some(given.giver), ..held })
        });
        self.own_abilities(&holder.card).into_iter().chain(given).collect()
    }

    /// `None` if a later grammar no longer reads it.
    pub fn cited(self, citation: &'a Citation) -> Option<Held<'a>> {
        let is_it =
            |it: &Held| (it.citation.text, it.citation.part) == (citation.text, citation.part);
        self.printed_on(&citation.card).into_iter().find(is_it)
    }

    /// The runs of a waiting play or trigger, unless its effects must be declared.
    pub fn runs(
        self,
        seat: Seat,
        unit: Option<&UnitId>,
        citation: &'a Citation,
    ) -> Option<Vec<Run<'a>>> {
        let scene = Scene::new(self, seat, unit.and_then(|id| self.table.get(id)));
        Scene { x: citation.x, ..scene }.runs(&self.cited(citation)?)
    }

    /// Whether it may have an ability that was not read. A discarded card may have given it one.
    pub fn may_have_more(self, holder: &'a InPlay) -> bool {
        let mut discarded = self.table.sides.iter().flat_map(|it| it.pile(Zone::Discard).known());
        let may_give =
            |card| self.cards.facts(card).is_none() || self.might_alter(card, Aspect::Abilities);
        !self.is_read_whole(&holder.card)
            || self.table.attached_to(&holder.id).any(|it| !self.is_read_whole(&it.card))
            || self.is_in_doubt(Aspect::Abilities)
            || discarded.any(may_give)
    }

    /// Whether the ability works where its holder is.
    pub fn works(self, holder: &InPlay, ability: &Activated) -> bool {
        let protects = self.table.edition == Edition::Early
            && ability.window() == Some(WindowKind::Prevention);
        let is_placed = match ability.is_reserves {
            true => holder.in_build_zone && holder.on.is_none(),
            false => is_on(holder) || protects && holder.is_unit(),
        };
        let can_leave =
            |cost: &Cost| !matches!(cost, Cost::Discard(it) if holder.fights_in() != Some(*it));
        is_placed && ability.costs.iter().all(can_leave)
    }

    /// Whether its words allow it now. Whose turn it is to play is for the rules to say.
    pub fn is_timely(self, seat: Seat, holder: Option<&InPlay>, ability: &Activated) -> bool {
        let (table, all) = (self.table, flatten(&ability.instructions));
        let window = table.window().map(|it| it.kind);
        let is_free = table.awaiting() == Awaiting::Step;
        let wards = |it: &&Instruction| {
            let ward = Modifier::Cant(Prohibition::BeDamaged);
            matches!(it, Instruction::Give { modifiers, .. } if modifiers.contains(&ward))
        };
        let is_in_its_window = match ability.window() {
            None if window == Some(WindowKind::Prevention) => all.iter().any(wards),
            None => window.is_none_or(|it| !it.is_restricted()),
            wanted => window == wanted,
        };
        let has_its_object = |it: &&Instruction| match it {
            Instruction::Disrupt(kinds) => {
                table.disruptable().is_some_and(|it| kinds.contains(&it.kind))
            }
            _ => true,
        };
        let is_kept = |limit: &Limit| match limit {
            Limit::OwnBuildStep => table.step == Step::Build && table.current == seat,
            Limit::WouldAttack => {
                is_free
                    && self.next_to_act().iter().any(|it| holder.is_some_and(|own| own.id == it.id))
            }
            Limit::NoAttack => table.attack.is_none(),
            Limit::OncePerTurn => true,
        };
        is_in_its_window && all.iter().all(has_its_object) && ability.limits.iter().all(is_kept)
    }

    pub fn triggers_on_attack(self, unit: &'a InPlay, target: &'a InPlay) -> bool {
        let is_now = |it: &Occasion| matches!(it, Occasion::Attacks(_));
        !self.supposing(unit, target).firing(unit, is_now).is_empty()
    }

    /// The holder's abilities that fire on such an occasion, unless a condition is false.
    pub fn firing(self, holder: &'a InPlay, is_now: impl Fn(&Occasion) -> bool) -> Vec<Held<'a>> {
        let scene = Scene::new(self, holder.controller, Some(holder));
        let fires = |it: &Triggered| {
            let has_its_target = match &it.occasion {
                Occasion::Attacks(Some(units)) => {
                    scene.hold(&[Condition::Attacks(Who::This, Who::One(units.clone()))])
                }
                _ => Some(true),
            };
            is_now(&it.occasion)
                && ![has_its_target, scene.hold(&it.conditions)].contains(&Some(false))
        };
        let mut found = if is_on(holder) { self.abilities(holder) } else { Vec::new() };
        found.retain(|it| it.triggered().is_some_and(fires));
        found
    }
}

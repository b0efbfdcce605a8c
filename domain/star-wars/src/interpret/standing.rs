//! What the cards in play give a unit, without anyone declaring it.

use matchbook_core::CardId;

use super::{Scene, all};
use crate::Effect;
use crate::InPlay;
use crate::effect::{Modifier, Permission, Prohibition};
use crate::facts::{KeywordName, Kind};
use crate::stats::Stats;
use crate::text::Aspect;
use crate::text::program::{Ability, Boon, Instruction, Standing, Who};

pub(super) struct Given<'a> {
    pub boon: &'a Boon,
    pub giver: &'a InPlay,
    /// How often it counts. `None` if it is unknown whether, or how often.
    pub times: Option<i16>,
}

/// Whether a card stands where its own text is on. A Pilot aboard has only its Pilot text.
pub(super) fn is_on(card: &InPlay) -> bool {
    !card.in_build_zone && (card.kind != Kind::Unit || card.on.is_none())
}

impl<'a> Stats<'a> {
    fn standing(self, card: &'a CardId) -> impl Iterator<Item = &'a Standing> {
        self.texts(card).iter().flat_map(|text| text.abilities()).filter_map(|it| match it {
            Ability::Standing(standing) => Some(standing),
            _ => None,
        })
    }

    pub(super) fn given(self, unit: &InPlay) -> Vec<Given<'a>> {
        let mut found = Vec::new();
        let Some(unit) = self.reads().then(|| self.table.get(&unit.id)).flatten() else {
            return found;
        };
        for giver in &self.table.in_play {
            for it in self.standing(&giver.card) {
                let scene = Scene::new(self, giver.controller, Some(giver));
                // A Pilot may board in the build zone, so the room for it must be there too.
                let is_on = is_on(giver)
                    || matches!(it.who, Who::Host(_))
                    || it.boons == [Boon::ExtraPilot];
                let covers = if is_on { scene.covers(&it.who, unit) } else { Some(false) };
                if covers == Some(false) {
                    continue;
                }
                let scene = Scene { chosen: Some(Some(unit)), ..scene };
                let truth = all([covers, scene.hold(&it.conditions)]);
                if truth != Some(false) {
                    let times = truth.and(scene.times(it.per.as_ref()));
                    found.extend(it.boons.iter().map(|boon| Given { boon, giver, times }));
                }
            }
        }
        found
    }

    /// The modifiers that certainly apply.
    pub fn standing_modifiers(self, unit: &InPlay) -> Vec<Modifier> {
        let certain = |it: Given| match it.boon {
            Boon::Modifier(modifier) => Some(modifier.times(it.times?)),
            _ => None,
        };
        self.given(unit).into_iter().filter_map(certain).collect()
    }

    /// Whether no unread text and no unknown condition bears on this aspect of the unit.
    pub fn is_sure(self, unit: &InPlay, aspect: Aspect) -> bool {
        let is_open = |it: &Given| it.times.is_none() && bears_on(it.boon) == Some(aspect);
        self.is_known(unit)
            && (self.is_trusting
                || !self.is_in_doubt(aspect) && !self.given(unit).iter().any(is_open))
    }

    pub fn extra_pilots(self, unit: &InPlay) -> usize {
        self.given(unit).iter().filter(|it| *it.boon == Boon::ExtraPilot).count()
    }

    /// How much of any damage to the unit is prevented without a play.
    pub fn protection(self, unit: &InPlay) -> u16 {
        if self.cant(unit, Prohibition::BeProtected) {
            return 0;
        }
        let each = self.given(unit).into_iter().filter_map(|it| match it.boon {
            Boon::Protection(amount) => it.times.and(Some(u16::from(*amount))),
            _ => None,
        });
        let whole = if self.cant(unit, Prohibition::BeDamaged) { u16::MAX } else { 0 };
        each.fold(whole, u16::saturating_add)
    }

    /// Whether the card's read text already brings about what a sender declares for it.
    pub fn accounts_for(self, card: &'a CardId, effect: &Effect) -> bool {
        let boons: Vec<_> = self.standing(card).flat_map(|it| &it.boons).collect();
        let abilities = self.texts(card).iter().flat_map(|text| text.abilities());
        let instructions: Vec<_> = abilities.flat_map(Ability::every_instruction).collect();
        let lasting = instructions.iter().flat_map(|it| match it {
            Instruction::Give { modifiers, .. } if self.is_played(card) => &modifiers[..],
            _ => &[],
        });
        let standing = boons.iter().filter_map(|it| match it {
            Boon::Modifier(modifier) => Some(modifier),
            _ => None,
        });
        let mut modifiers = standing.chain(lasting);
        match effect {
            Effect::Modify { modifier: Modifier::Can(Permission::TakeMorePilots), .. } => {
                boons.contains(&&Boon::ExtraPilot)
            }
            Effect::Modify { modifier, .. } => {
                modifiers.any(|it| it.split().0 == modifier.split().0)
            }
            Effect::Prevent { .. } => {
                boons.iter().any(|it| matches!(it, Boon::Protection(_)))
                    || modifiers.any(|it| *it == Modifier::Cant(Prohibition::BeDamaged))
            }
            Effect::Damage { .. } => {
                instructions.iter().any(|it| matches!(it, Instruction::Overload(..)))
            }
            _ => false,
        }
    }

    /// Whether it is a card that is played and discarded.
    pub fn is_played(self, card: &CardId) -> bool {
        self.cards.facts(card).is_some_and(|it| it.kind.is_played())
    }
}

fn bears_on(boon: &Boon) -> Option<Aspect> {
    use KeywordName::*;
    Some(match boon {
        Boon::Modifier(Modifier::Speed(_)) => Aspect::Speed,
        Boon::Modifier(Modifier::Power(_)) => Aspect::Power,
        Boon::Modifier(Modifier::Health(_)) => Aspect::Health,
        Boon::Modifier(Modifier::Keyword(keyword)) => match keyword.name {
            Shields | Bombard | IonCannon => Aspect::Power,
            Accuracy | Armor | CriticalHit | Overkill | Stun => Aspect::Hits,
            _ => Aspect::Abilities,
        },
        Boon::Protection(_) => Aspect::Damage,
        Boon::Ability(_) => Aspect::Abilities,
        // An uncertain prohibition is not enforced, and uncertain room is granted.
        Boon::Modifier(_) | Boon::ExtraPilot => return None,
    })
}

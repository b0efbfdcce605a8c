//! A unit's numbers and keywords as they are now. `None` means that a card's facts are missing,
//! or that an unread text might alter the number.

use matchbook_core::{Card, Cards, Seat};

use super::effect::{Lasts, Modifier, Permission, Prohibition};
use super::facts::{Bonus, Facts, Keyword, KeywordName, Kind, identity};
use super::pending::Attack;
use super::table::Lasting;
use super::text::{Aspect, Text};
use super::{Arena, Edition, InPlay, Table, UnitId, WindowKind, Zone};

const STACK_LIMIT: usize = 4;

/// The table together with the cards' facts.
#[derive(Clone, Copy)]
pub(super) struct Stats<'a> {
    pub table: &'a Table,
    pub cards: &'a Cards<Facts>,
    /// An attacker and its target, for asking about an attack that has not begun.
    supposed: Option<(&'a UnitId, &'a UnitId)>,
    /// Takes unread text to alter nothing, as the bots do, who must settle on a number.
    pub is_trusting: bool,
}

impl<'a> Stats<'a> {
    pub fn new(table: &'a Table, cards: &'a Cards<Facts>) -> Self {
        Self { table, cards, supposed: None, is_trusting: false }
    }

    pub fn trusting(self) -> Self {
        Self { is_trusting: true, ..self }
    }

    pub fn supposing(self, unit: &'a InPlay, target: &'a InPlay) -> Self {
        Self { supposed: Some((&unit.id, &target.id)), ..self }
    }

    /// The attacker and its target.
    pub fn attack(self) -> Option<(&'a UnitId, &'a UnitId)> {
        self.supposed.or_else(|| self.table.attack.as_ref().map(|it| (&it.unit, &it.target)))
    }

    pub fn facts(self, unit: &InPlay) -> Option<&'a Facts> {
        self.cards.facts(&unit.card)
    }

    /// Whether the unit and all that is on it have facts.
    pub fn is_known(self, unit: &InPlay) -> bool {
        self.table.attached_to(&unit.id).chain([unit]).all(|it| self.facts(it).is_some())
    }

    /// Whether it is a unit in the build zone, and none of the exceptions can let its text work now.
    pub fn is_idle_in_build_zone(self, unit: &InPlay, may_be_reserves: bool) -> bool {
        if !(unit.in_build_zone && unit.kind == Kind::Unit) {
            return false;
        }
        let prevents = self.table.edition == Edition::Early
            && self.table.window().is_some_and(|it| it.kind == WindowKind::Prevention);
        let has_reserves = may_be_reserves && self.keyword(unit, KeywordName::Reserves).is_some();
        !has_reserves && !prevents && self.is_known(unit)
    }

    /// The total build cost, with 1 for each card beneath.
    pub fn cost(self, unit: &InPlay) -> Option<i32> {
        Some(i32::from(self.facts(unit)?.cost?) + beneath(unit))
    }

    pub fn speed(self, unit: &InPlay) -> Option<i32> {
        let printed = i32::from(self.facts(unit)?.speed?) + 10 * beneath(unit);
        Some((printed + self.extra(unit, Aspect::Speed)?).max(0))
    }

    pub fn power(self, unit: &InPlay) -> Option<i32> {
        Some(
            i32::from(self.facts(unit)?.power?)
                + beneath(unit)
                + self.extra(unit, Aspect::Power)?,
        )
    }

    pub fn health(self, unit: &InPlay) -> Option<i32> {
        Some(
            i32::from(self.facts(unit)?.health?)
                + beneath(unit)
                + self.extra(unit, Aspect::Health)?,
        )
    }

    /// Every instance: printed, given by other cards, and declared.
    pub fn keywords(self, unit: &InPlay) -> Vec<Keyword> {
        let printed = self.facts(unit).into_iter().flat_map(|facts| &facts.keywords);
        let given = self.bonuses(unit).flat_map(|bonus| &bonus.keywords);
        let declared = self.modifiers(unit).filter_map(|modifier| match modifier {
            Modifier::Keyword(keyword) => Some(keyword),
            _ => None,
        });
        printed.chain(given).copied().chain(declared).collect()
    }

    /// The instances' values added up, if it has any that work where it is.
    pub fn keyword(self, unit: &InPlay, name: KeywordName) -> Option<i32> {
        if unit.in_build_zone && !name.works_in_build_zone() {
            return None;
        }
        let instances = self.keywords(unit).into_iter().filter(|keyword| keyword.name == name);
        instances.map(|keyword| i32::from(keyword.value)).reduce(i32::saturating_add)
    }

    /// The instances of a keyword, each with the name under which its use is remembered.
    pub fn instances(self, unit: &InPlay, name: KeywordName) -> Vec<(String, Keyword)> {
        let mut found: Vec<(String, Keyword)> = Vec::new();
        for keyword in self.keywords(unit).into_iter().filter(|keyword| keyword.name == name) {
            let value =
                if keyword.value == 0 { String::new() } else { format!(" {}", keyword.value) };
            let label = match found.iter().filter(|(_, it)| it.value == keyword.value).count() {
                0 => format!("{name}{value}"),
                earlier => format!("{name}{value}, instance {}", earlier + 1),
            };
            found.push((label, keyword));
        }
        found
    }

    /// The player's attacker or defender.
    pub fn in_the_attack(self, seat: Seat) -> Option<&'a InPlay> {
        let attack = self.table.attack.as_ref()?;
        let mut both =
            [&attack.unit, &attack.target].into_iter().filter_map(|id| self.table.get(id));
        both.find(|unit| unit.controller == seat)
    }

    /// Whether it stands where it could Intercept or Retaliate in the present attack.
    pub fn is_placed_for(self, unit: &InPlay, name: KeywordName) -> bool {
        let Some(attack) = &self.table.attack else { return false };
        let beside = |id| self.table.get(id).filter(|other| other.fights_in() == unit.fights_in());
        if name == KeywordName::Retaliate {
            return attack.target == unit.id && beside(&attack.unit).is_some();
        }
        attack.target != unit.id
            && beside(&attack.target).is_some_and(|it| it.controller == unit.controller)
    }

    /// The base power with which Bombard or Ion Cannon lets it attack this target.
    pub fn long_range(self, unit: &InPlay, target: &InPlay) -> Option<i32> {
        let name = long_range_keyword(unit, target)?;
        let instances = self.keywords(unit).into_iter().filter(|keyword| keyword.name == name);
        instances.map(|keyword| i32::from(keyword.value)).max()
    }

    pub fn dice(self, attack: &Attack) -> Option<i32> {
        self.dice_against(self.table.get(&attack.unit)?, self.table.get(&attack.target)?)
    }

    pub fn dice_against(self, unit: &InPlay, target: &InPlay) -> Option<i32> {
        self.supposing(unit, target).dice_in_attack(unit, target)
    }

    fn dice_in_attack(self, unit: &InPlay, target: &InPlay) -> Option<i32> {
        let fixed = self.modifiers(unit).filter_map(|modifier| match modifier {
            Modifier::Dice(dice) => Some(i32::from(dice)),
            _ => None,
        });
        fixed.last().or_else(|| {
            let power = match self.long_range(unit, target) {
                Some(base) => base + self.extra(unit, Aspect::Power)?,
                None => self.power(unit)?,
            };
            let shields = self.keyword(target, KeywordName::Shields).unwrap_or(0);
            self.is_sure(target, Aspect::Power).then_some((power - shields).max(0))
        })
    }

    /// Whether the two units' places and controllers allow one to attack the other.
    pub fn reaches(self, unit: &InPlay, target: &InPlay) -> bool {
        let is_near = if target.in_build_zone {
            self.can(unit, Permission::AttackBuildZone)
        } else {
            target.arena == unit.arena
                || self.can(unit, Permission::AttackAnyArena)
                || self.long_range(unit, target).is_some()
                || !self.is_known(unit) && long_range_keyword(unit, target).is_some()
        };
        let is_enemy = target.controller != unit.controller;
        is_near && target.is_unit() && (is_enemy || self.can(unit, Permission::AttackOwnUnits))
    }

    pub fn targets(self, unit: &InPlay) -> Vec<&'a InPlay> {
        let may_attack = |target: &&InPlay| {
            target.id != unit.id
                && self.reaches(unit, target)
                && !self.cant(unit, Prohibition::Attack)
                && !self.cant(target, Prohibition::BeAttacked)
        };
        self.table.in_play.iter().filter(may_attack).collect()
    }

    /// The units that may act next: untapped, in this arena, and not known to be slower than
    /// another.
    pub fn next_to_act(self) -> Vec<&'a InPlay> {
        let light = self.table.light();
        let light_wins = self.applies_to(light, Modifier::Can(Permission::WinSpeedTies));
        let rank = |unit| Some((self.speed(unit)?, (unit.controller == light) == light_wins));
        let here = self.table.arena.into_iter().flat_map(|arena| self.table.units_in(arena));
        let ready: Vec<(&InPlay, _)> =
            here.filter(|it| !it.tapped).map(|it| (it, rank(it))).collect();
        let best = ready.iter().filter_map(|(_, rank)| *rank).max();
        let next = ready.into_iter().filter(|(_, rank)| rank.is_none() || *rank == best);
        next.map(|(unit, _)| unit).collect()
    }

    /// The side that controls the arena, by being the only one with units that count there.
    pub fn controller(self, arena: Arena) -> Option<Seat> {
        let counts = |unit: &&InPlay| {
            !self.facts(unit).is_some_and(|facts| facts.holds_no_arena)
                && !self.cant(unit, Prohibition::HoldArena)
        };
        let mut seats = self.table.units_in(arena).filter(counts).map(|unit| unit.controller);
        seats.next().filter(|&first| seats.all(|seat| seat == first))
    }

    /// Why a card cannot pilot a unit, if that is certain.
    pub fn pilot_fault(self, pilot: &InPlay, host: &InPlay) -> Option<&'static str> {
        let (flier, craft) = (self.facts(pilot), self.facts(host));
        let fits = |subtype: &String| craft.is_none_or(|craft| craft.is_a(subtype));
        let aboard = self.table.attached_to(&host.id).filter(|it| it.kind == Kind::Unit);
        let is_taken = aboard.count() > self.extra_pilots(host);
        if flier.is_some_and(|flier| !flier.pilots.iter().any(fits)) {
            Some("it is no Pilot for that subtype")
        } else if craft.is_some_and(|craft| craft.is_a("Droid")) {
            Some("a Droid takes no Pilot")
        } else if is_taken && craft.is_some() && !self.can(host, Permission::TakeMorePilots) {
            Some("it already has a Pilot, and no text that takes more was declared")
        } else {
            None
        }
    }

    /// Whether the unit may be of the type that the Equipment names.
    pub fn fits(self, equipment: &InPlay, host: &InPlay) -> bool {
        let Some(facts) = self.facts(equipment) else { return true };
        let is_named = |it: &Facts| facts.equips.iter().any(|subtype| it.is_a(subtype));
        (facts.arenas.is_empty() || host.arena.is_none_or(|arena| facts.arenas.contains(&arena)))
            && (facts.equips.is_empty() || self.facts(host).is_none_or(is_named))
    }

    /// In 2002 a player ends the set-up short only if they cannot make the total. This is a unit,
    /// known to be in their hand, that would make it.
    pub fn bar_to_stopping(self, seat: Seat) -> Option<Card<Facts>> {
        let side = &self.table.sides[seat];
        if self.table.edition != Edition::Early || !side.setup.exact {
            return None;
        }
        let left = u16::from(side.setup.limit).checked_sub(side.setup.total)?;
        let costs_that = |it: &Facts| it.kind == Kind::Unit && it.cost.map(u16::from) == Some(left);
        side.pile(Zone::Hand).known().map(|id| self.cards.get(id)).find(|card| {
            card.facts().is_some_and(costs_that)
                && self.table.unique(seat, identity(card.name())).is_none()
        })
    }

    pub fn stack_limit(self, unit: &InPlay) -> usize {
        let limits = self.modifiers(unit).filter_map(|modifier| match modifier {
            Modifier::StackLimit(cards) => Some(usize::from(cards)),
            _ => None,
        });
        limits.max().unwrap_or(STACK_LIMIT)
    }

    pub fn can(self, unit: &InPlay, permission: Permission) -> bool {
        self.modifiers(unit).any(|modifier| modifier == Modifier::Can(permission))
    }

    pub fn cant(self, unit: &InPlay, prohibition: Prohibition) -> bool {
        self.modifiers(unit).any(|modifier| modifier == Modifier::Cant(prohibition))
    }

    /// Whether the player is under this modifier.
    pub fn applies_to(self, seat: Seat, modifier: Modifier) -> bool {
        self.in_force().any(|it| it.seat == seat && it.unit.is_none() && it.modifier == modifier)
    }

    fn in_force(self) -> impl Iterator<Item = &'a Lasting> {
        self.table.modifiers.iter().filter(move |it| {
            let source = || self.table.get(it.source.as_ref()?);
            it.lasts != Lasts::Source || source().is_some_and(|source| !source.in_build_zone)
        })
    }

    fn modifiers(self, unit: &InPlay) -> impl Iterator<Item = Modifier> {
        let covers = move |it: &&Lasting| match &it.unit {
            Some(id) => *id == unit.id,
            None => {
                it.seat == unit.controller && it.arena.is_none_or(|a| unit.fights_in() == Some(a))
            }
        };
        self.in_force().filter(covers).map(|it| it.modifier).chain(self.standing_modifiers(unit))
    }

    fn bonuses<'u>(self, unit: &'u InPlay) -> impl Iterator<Item = &'u Bonus>
    where
        'a: 'u,
    {
        // Where the text is read, it gives all this and more.
        let is_unread = move |it: &&InPlay| !self.texts(&it.card).iter().any(Text::is_for_host);
        let attached = self.table.attached_to(&unit.id).filter(is_unread);
        attached.filter_map(move |it| self.facts(it)?.gives.as_ref())
    }

    /// The speed, power or health that attachments and modifiers add.
    fn extra(self, unit: &InPlay, of: Aspect) -> Option<i32> {
        let at = [Aspect::Speed, Aspect::Power, Aspect::Health].iter().position(|&it| it == of)?;
        let given = self.bonuses(unit).map(|bonus| [bonus.speed, bonus.power, bonus.health]);
        let declared = self.modifiers(unit).map(|modifier| match modifier {
            Modifier::Speed(amount) => [amount, 0, 0],
            Modifier::Power(amount) => [0, amount, 0],
            Modifier::Health(amount) => [0, 0, amount],
            _ => [0; 3],
        });
        let amounts = given.chain(declared).map(|amounts| amounts[at]);
        self.is_sure(unit, of).then(|| amounts.fold(0, i16::saturating_add).into())
    }
}

fn beneath(unit: &InPlay) -> i32 {
    i32::from(count(unit.beneath.len()))
}

fn long_range_keyword(unit: &InPlay, target: &InPlay) -> Option<KeywordName> {
    match (unit.fights_in()?, target.fights_in()?) {
        (Arena::Space, Arena::Ground) => Some(KeywordName::Bombard),
        (Arena::Ground, Arena::Space) => Some(KeywordName::IonCannon),
        _ => None,
    }
}

pub(super) fn count(items: usize) -> u16 {
    u16::try_from(items).unwrap_or(u16::MAX)
}

/// A number of counters, dice or points, which is never below 0.
pub(super) fn amount(number: i32) -> u16 {
    u16::try_from(number.max(0)).unwrap_or(u16::MAX)
}

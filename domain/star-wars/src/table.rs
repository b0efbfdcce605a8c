//! The state of play.

use std::collections::BTreeMap;

use matchbook_core::{CardId, HiddenZone, Mentions, PerSeat, Seat};
use serde::{Deserialize, Serialize};
use smol_str::SmolStr;
use utoipa::ToSchema;

use super::effect::{Lasts, Modifier};
use super::facts::{Allegiance, Kind};
use super::pending::{Attack, Contest, Damage, Open, Roll, Trigger};
use super::{Arena, Edition, Options, Step, TextUse, UnitId, Zone};

pub const DECK_SIZE: u16 = 60;

#[derive(Clone, Debug, PartialEq)]
pub struct Table {
    pub edition: Edition,
    /// The option `card_text` is `read`.
    pub reads_text: bool,
    pub dark: Seat,
    pub sides: PerSeat<Side>,
    pub in_play: Vec<InPlay>,
    /// Every id given in this game, so that none is given twice.
    pub ids: Vec<UnitId>,
    /// 0 until the set-up is over.
    pub turn: u16,
    pub step: Step,
    /// Whose exchange, set-up, build step or retreat step it is.
    pub current: Seat,
    /// Whether the other side has already had this step.
    pub is_second: bool,
    /// The first build step has stopped, and goes on after the second.
    pub is_build_paused: bool,
    /// Whose battle step it is.
    pub arena: Option<Arena>,
    pub arenas_to_come: Vec<Arena>,
    /// A general window opens before the next unit acts.
    pub window_due: bool,
    pub open: Vec<Open>,
    pub attack: Option<Attack>,
    /// The latest roll. It outlives its window, since a player may reroll too late.
    pub roll: Option<Roll>,
    pub queued: Vec<Damage>,
    pub triggers: Vec<Trigger>,
    pub triggers_fired: u16,
    pub triggers_resolved: u16,
    /// Who picks the next trigger in 2005, once one of the pool has been resolved.
    pub trigger_turn: Option<Seat>,
    pub contest: Option<Contest>,
    pub contests_skipped: bool,
    pub modifiers: Vec<Lasting>,
    /// The abilities used this turn outside an attack, a roll or damage.
    pub used: Vec<(UnitId, String)>,
    /// The Battle cards and Missions of this turn whose effects were declared.
    pub played: Vec<CardId>,
    /// The cards that went on or off a unit this turn.
    pub piloted: Vec<UnitId>,
    /// The units that went to or from the build zone this turn.
    pub moved: Vec<UnitId>,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Side {
    piles: [HiddenZone; 5],
    pub face_down: Vec<FaceDown>,
    pub slots_used: u16,
    pub force: u16,
    /// Unknown after a build roll that was not recorded.
    pub build_points: Option<u16>,
    pub setup: SetUp,
    pub draw_owed: bool,
    /// The cards whose Bounty comes at the next build step.
    pub bounties: Vec<CardId>,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, ToSchema)]
#[schema(as = StarWarsSetUp)]
pub struct SetUp {
    pub limit: u8,
    pub total: u16,
    /// False once a cost was unknown. The total is then the least that it can be.
    pub exact: bool,
    pub done: bool,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, ToSchema, Mentions)]
#[schema(as = StarWarsFaceDown)]
pub struct FaceDown {
    pub slot: u16,
    pub counters: u16,
    /// If the viewer knows it.
    pub card: Option<CardId>,
}

/// A face-up unit, stack, Location or Equipment.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, ToSchema, Mentions)]
#[schema(as = StarWarsInPlay)]
pub struct InPlay {
    pub id: UnitId,
    pub kind: Kind,
    pub owner: Seat,
    pub controller: Seat,
    /// The top card.
    pub card: CardId,
    pub beneath: Vec<CardId>,
    /// Where it is or returns to. Null for Equipment.
    pub arena: Option<Arena>,
    pub in_build_zone: bool,
    /// The unit that it pilots or equips.
    pub on: Option<UnitId>,
    pub tapped: bool,
    pub damage: u16,
    /// Counters of other kinds.
    pub counters: BTreeMap<String, u16>,
    /// For a unique card, the name that the uniqueness rule goes by.
    #[schema(value_type = Option<String>)]
    pub unique: Option<SmolStr>,
}

/// A modifier in force.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, ToSchema, Mentions)]
#[schema(as = StarWarsLasting)]
pub struct Lasting {
    pub seat: Seat,
    /// Null for the player and all their units.
    pub unit: Option<UnitId>,
    pub arena: Option<Arena>,
    pub modifier: Modifier,
    pub lasts: Lasts,
    pub source: Option<UnitId>,
}

impl Table {
    pub fn new(edition: Edition, options: &Options, deck_size: impl Fn(Seat) -> u16) -> Self {
        let limit = |seat: Seat| options.setup_points[seat.index()];
        Self {
            edition,
            reads_text: options.card_text == TextUse::Read,
            dark: options.dark,
            sides: PerSeat::new(2, |seat| Side::new(deck_size(seat), limit(seat))),
            in_play: Vec::new(),
            ids: Vec::new(),
            turn: 0,
            step: Step::Hands,
            current: options.dark,
            is_second: false,
            is_build_paused: false,
            arena: None,
            arenas_to_come: Vec::new(),
            window_due: false,
            open: Vec::new(),
            attack: None,
            roll: None,
            queued: Vec::new(),
            triggers: Vec::new(),
            triggers_fired: 0,
            triggers_resolved: 0,
            trigger_turn: None,
            contest: None,
            contests_skipped: false,
            modifiers: Vec::new(),
            used: Vec::new(),
            played: Vec::new(),
            piloted: Vec::new(),
            moved: Vec::new(),
        }
    }

    pub fn light(&self) -> Seat {
        self.dark.opponent()
    }

    /// The Dark Side first.
    pub fn seats(&self) -> [Seat; 2] {
        [self.dark, self.light()]
    }

    pub fn allegiance(&self, seat: Seat) -> Allegiance {
        if seat == self.dark { Allegiance::Dark } else { Allegiance::Light }
    }

    pub fn get(&self, id: &UnitId) -> Option<&InPlay> {
        self.in_play.iter().find(|it| it.id == *id)
    }

    pub fn units_in(&self, arena: Arena) -> impl Iterator<Item = &InPlay> {
        self.in_play.iter().filter(move |it| it.fights_in() == Some(arena))
    }

    pub fn has_unit_in(&self, seat: Seat, arena: Arena) -> bool {
        self.units_in(arena).any(|unit| unit.controller == seat)
    }

    /// The Pilots and Equipment on a unit.
    pub fn attached_to<'a>(&'a self, id: &'a UnitId) -> impl Iterator<Item = &'a InPlay> {
        self.in_play.iter().filter(move |it| it.on.as_ref() == Some(id))
    }

    /// Whether the unit and its Pilots are all untapped, as they must be to retreat.
    pub fn is_ready_to_retreat(&self, unit: &InPlay) -> bool {
        self.attached_to(&unit.id).chain([unit]).all(|it| !it.tapped || it.kind != Kind::Unit)
    }

    pub fn location_in(&self, arena: Arena) -> Option<&InPlay> {
        self.in_play.iter().find(|it| it.kind == Kind::Location && it.arena == Some(arena))
    }

    /// The player's unit that is this unique.
    pub fn unique(&self, seat: Seat, identity: Option<SmolStr>) -> Option<&InPlay> {
        identity.as_ref()?;
        self.in_play.iter().find(|it| it.controller == seat && it.unique == identity)
    }

    pub fn owned_by(&self, seat: Seat) -> impl Iterator<Item = &InPlay> {
        self.in_play.iter().filter(move |it| it.owner == seat)
    }

    /// All the cards that a player owns.
    pub fn total(&self, seat: Seat) -> usize {
        let side = &self.sides[seat];
        side.piles.iter().map(|pile| usize::from(pile.count())).sum::<usize>()
            + side.face_down.len()
            + self.owned_by(seat).flat_map(InPlay::cards).count()
    }

    /// In 2002 the build roll belongs to the command phase.
    pub fn is_ready_phase(&self) -> bool {
        self.step == Step::Draw || self.step == Step::BuildRoll && self.edition == Edition::Last
    }

    /// Whether the set-up's totals are known well enough to say whose move it is.
    pub fn is_setup_exact(&self) -> bool {
        self.sides.iter().all(|side| side.setup.exact)
    }
}

impl Side {
    fn new(deck_size: u16, limit: u8) -> Self {
        let size = |zone| if zone == Zone::Deck { deck_size } else { 0 };
        Self {
            piles: Zone::ALL.map(|zone| HiddenZone::of_unknown(size(zone))),
            face_down: Vec::new(),
            slots_used: 0,
            force: 0,
            build_points: Some(0),
            setup: SetUp { limit, total: 0, exact: true, done: false },
            draw_owed: true,
            bounties: Vec::new(),
        }
    }

    pub fn pile(&self, zone: Zone) -> &HiddenZone {
        &self.piles[zone as usize]
    }

    pub fn pile_mut(&mut self, zone: Zone) -> &mut HiddenZone {
        &mut self.piles[zone as usize]
    }

    pub fn slot(&self, slot: u16) -> Option<&FaceDown> {
        self.face_down.iter().find(|it| it.slot == slot)
    }
}

impl InPlay {
    pub fn new(id: UnitId, seat: Seat, card: CardId, kind: Kind, arena: Option<Arena>) -> Self {
        Self {
            id,
            kind,
            owner: seat,
            controller: seat,
            card,
            beneath: Vec::new(),
            arena,
            in_build_zone: arena.is_none(),
            on: None,
            tapped: false,
            damage: 0,
            counters: BTreeMap::new(),
            unique: None,
        }
    }

    /// Top card first.
    pub fn cards(&self) -> impl Iterator<Item = &CardId> {
        std::iter::once(&self.card).chain(&self.beneath)
    }

    /// A Pilot aboard is not a unit.
    pub fn is_unit(&self) -> bool {
        self.kind == Kind::Unit && self.on.is_none()
    }

    /// The arena in which it is a unit.
    pub fn fights_in(&self) -> Option<Arena> {
        self.arena.filter(|_| self.is_unit() && !self.in_build_zone)
    }
}

//! What has begun and not finished: windows, plays, attacks, damage, triggers and contests.

use std::ops::Not;

use matchbook_core::{CardId, Mentions, Seat};
use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use super::facts::Keyword;
use super::terms::words;
use super::{Step, Table, UnitId, WindowKind};

/// A window or a play. Each waits for those that were opened after it.
#[derive(Clone, Debug, PartialEq, Serialize, ToSchema)]
#[serde(tag = "type", rename_all = "snake_case")]
#[schema(as = StarWarsOpen)]
pub enum Open {
    Window(Window),
    Play(Play),
}

/// A window in which the players take turns to play or pass.
#[derive(Clone, Debug, PartialEq, Serialize, ToSchema)]
#[schema(as = StarWarsWindow)]
pub struct Window {
    pub kind: WindowKind,
    /// Who plays or passes next.
    pub holder: Seat,
    /// Who passed, if that was the last thing to happen in it.
    pub passed: Option<Seat>,
    /// What is placed when a prevention window closes.
    pub damage: Vec<Damage>,
    /// The abilities that were used in it.
    #[serde(skip)]
    pub used: Vec<(UnitId, String)>,
}

words! {
    PlayKind as StarWarsPlayKind {
        Battle = "Battle card",
        Mission = "Mission",
        Ability = "ability",
    }
}

/// A card or ability that has been paid for.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, ToSchema, Mentions)]
#[schema(as = StarWarsPlay)]
pub struct Play {
    pub seat: Seat,
    pub kind: PlayKind,
    pub card: CardId,
    /// The window that it was played in.
    pub window: Option<WindowKind>,
    /// The unit whose ability it is.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub unit: Option<UnitId>,
    /// Which ability, or `Enhance`.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub name: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub keyword: Option<Keyword>,
    /// The unit that Deflect damages.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub target: Option<UnitId>,
    #[serde(default, skip_serializing_if = "Not::not")]
    pub disrupted: bool,
    /// The text that it runs, where that is read.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub text: Option<Citation>,
}

/// Where an ability is printed.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, ToSchema, Mentions)]
#[schema(as = StarWarsCitation)]
pub struct Citation {
    pub card: CardId,
    /// Which of the card's texts, from 1.
    pub text: u8,
    /// Which of that text's activated and triggered abilities, from 1.
    pub part: u8,
    /// What was paid for an X in its cost.
    pub x: u8,
}

/// Damage that has not been placed yet. It copies what it needs from its source, which may be
/// discarded before then.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, ToSchema, Mentions)]
#[schema(as = StarWarsDamage)]
pub struct Damage {
    /// Who does it, and rolls any dice.
    pub seat: Seat,
    pub target: UnitId,
    pub amount: u16,
    /// The amount is a number of dice.
    #[serde(default, skip_serializing_if = "Not::not")]
    pub dice: bool,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub stun: Option<i16>,
    /// The card whose Bounty a discard earns.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub bounty: Option<CardId>,
}

words! {
    Purpose as StarWarsRollPurpose {
        Build = "for build points",
        Attack = "for the attack",
        Damage = "as dice of damage",
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, ToSchema, Mentions)]
#[schema(as = StarWarsRoll)]
pub struct Roll {
    pub seat: Seat,
    pub purpose: Purpose,
    pub dice: Vec<u8>,
    /// The attacker's Critical Hit as the dice were rolled.
    pub critical_hit: u16,
    /// The damage that the roll's hits will do.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub damage: Option<Damage>,
}

words! {
    /// What an attack does next, once all that is open has closed.
    Stage as StarWarsAttackStage {
        Window = "attack window",
        Roll = "roll",
        Hits = "count of hits",
        Overkill = "choice of Overkill",
        End = "end",
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, ToSchema)]
#[schema(as = StarWarsAttack)]
pub struct Attack {
    pub seat: Seat,
    pub unit: UnitId,
    pub target: UnitId,
    pub stage: Stage,
    /// The damage that its hits came to.
    pub damage: u16,
    /// The hits that Overkill may move.
    pub excess: u16,
    /// Dice of damage that follow its end.
    pub retaliations: Vec<Damage>,
    /// The units that were in the build zone when the attack began. They do not count as having
    /// left it.
    #[serde(skip)]
    pub in_build_zone: Vec<UnitId>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, ToSchema, Mentions)]
#[schema(as = StarWarsTrigger)]
pub struct Trigger {
    /// From 1 in each game.
    pub number: u16,
    pub seat: Seat,
    pub card: CardId,
    pub unit: Option<UnitId>,
    pub name: Option<String>,
    /// How many triggers had been resolved when it fired.
    pub wave: u16,
    /// The text that it runs, where that is read.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub text: Option<Citation>,
}

#[derive(Clone, Debug, PartialEq, Serialize, ToSchema)]
#[schema(as = StarWarsContest)]
pub struct Contest {
    /// Each seat's unit.
    #[schema(value_type = Vec<UnitId>)]
    pub units: [UnitId; 2],
    /// Each seat's last bid.
    #[schema(value_type = Vec<u16>)]
    pub bids: [u16; 2],
    /// Who bids next.
    pub holder: Seat,
    /// How many bids in a row have not raised. Two end the bidding.
    pub unraised: u8,
}

/// The one thing that the table is waiting for.
#[derive(Clone, Debug, PartialEq)]
pub enum Awaiting {
    Window(WindowKind, Seat),
    Resolution(Play),
    Overkill(Attack),
    /// Damage that is yet to be rolled, or to get its window.
    Damage(Damage),
    Trigger(Seat),
    Contest(Contest),
    Attack(Attack),
    /// Whatever the step itself asks for.
    Step,
}

impl Table {
    pub fn awaiting(&self) -> Awaiting {
        let window = match self.open.last() {
            Some(Open::Play(play)) => return Awaiting::Resolution(play.clone()),
            Some(Open::Window(window)) if window.kind.is_restricted() => {
                return Awaiting::Window(window.kind, window.holder);
            }
            Some(Open::Window(window)) => Some(Awaiting::Window(window.kind, window.holder)),
            None => None,
        };
        let overkill = self.attack.as_ref().filter(|attack| attack.stage == Stage::Overkill);
        (overkill.cloned().map(Awaiting::Overkill))
            .or_else(|| self.queued.first().cloned().map(Awaiting::Damage))
            .or_else(|| self.next_triggers().first().map(|next| Awaiting::Trigger(next.seat)))
            .or_else(|| {
                self.contest.clone().or_else(|| self.contests().pop()).map(Awaiting::Contest)
            })
            .or(window)
            .or_else(|| self.attack.clone().map(Awaiting::Attack))
            .unwrap_or(Awaiting::Step)
    }

    /// The window on top, unless a play is waiting above it.
    pub fn window(&self) -> Option<&Window> {
        match self.open.last()? {
            Open::Window(window) => Some(window),
            Open::Play(_) => None,
        }
    }

    /// The damage to a unit that the window on top is about.
    pub fn threat(&self, unit: &UnitId) -> Option<u16> {
        let damage = self.window()?.damage.iter().find(|damage| damage.target == *unit)?;
        Some(damage.amount)
    }

    /// What is open, less a play that is about to be resolved.
    fn beneath_the_play(&self) -> &[Open] {
        match &self.open[..] {
            [rest @ .., Open::Play(_)] => rest,
            all => all,
        }
    }

    /// The damage to a unit that a play could prevent.
    pub fn pending_damage(&self, unit: &UnitId) -> u16 {
        let Some(Open::Window(window)) = self.beneath_the_play().last() else { return 0 };
        window.damage.iter().find(|it| it.target == *unit).map_or(0, |it| it.amount)
    }

    /// The play that another could disrupt.
    pub fn disruptable(&self) -> Option<&Play> {
        match self.beneath_the_play() {
            [.., Open::Play(play), Open::Window(it)] if it.kind == WindowKind::Disrupt => {
                Some(play)
            }
            _ => None,
        }
    }

    /// The waiting triggers that may go next, all of one player.
    pub fn next_triggers(&self) -> Vec<&Trigger> {
        let rank = |trigger: &Trigger| match self.edition {
            super::Edition::Early => (trigger.wave, trigger.seat != self.dark),
            super::Edition::Last => (0, trigger.seat != self.trigger_turn.unwrap_or(self.dark)),
        };
        let first = self.triggers.iter().map(rank).min();
        self.triggers.iter().filter(|trigger| Some(rank(trigger)) == first).collect()
    }

    /// The contests that are due and have not begun.
    pub fn contests(&self) -> Vec<Contest> {
        if self.step != Step::Battle || self.contests_skipped || self.attack.is_some() {
            return Vec::new();
        }
        let uniques = |seat| {
            let fielded = self.in_play.iter().filter(|it| !it.in_build_zone && it.unique.is_some());
            fielded.filter(move |it| it.controller == Seat(seat))
        };
        let contest = |first: &super::InPlay| {
            let second = uniques(1).find(|it| it.unique == first.unique)?;
            let units = [first.id.clone(), second.id.clone()];
            Some(Contest { units, bids: [0, 0], holder: self.dark, unraised: 0 })
        };
        uniques(0).filter_map(contest).collect()
    }
}

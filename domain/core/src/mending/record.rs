use std::collections::BTreeMap;
use std::sync::Arc;

use super::{Enforcement, ReviewOutcome, TakeBack, TakeBackOutcome};
use crate::{Game, MatchEvent, MatchResult, Seat, Setup};

/// The part of a match that no rewind changes. It is built from public events alone, so it is the
/// same for a scorer as for a judge.
#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct Record {
    pub extension_minutes: u32,
    pub last_rewind: Option<u32>,
    /// The minutes that each ruling added.
    extensions: BTreeMap<u32, u8>,
    pub(super) rulings: BTreeMap<u32, Stage>,
    /// Every penalty that has taken effect, with the number of the game that it fell on.
    pub(super) sanctions: Vec<(Enforcement, u8)>,
    confirmations: BTreeMap<Seat, MatchResult>,
    /// The latest request, until it is answered or a judge or a signature overtakes it.
    pub(super) take_back: Option<TakeBack>,
}

/// How far a ruling has come.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Stage {
    Given,
    Appealed,
    Reviewed(ReviewOutcome),
}

impl Record {
    /// Takes the `Arc`, so that an event which leaves the record alone does not copy it.
    pub fn evolve(
        this: &mut Arc<Self>,
        seq: u32,
        event: &MatchEvent,
        game: u8,
        setup: &Setup<impl Game>,
    ) {
        let overtakes = matches!(
            event,
            MatchEvent::DisputeOpened { .. }
                | MatchEvent::Ruled { .. }
                | MatchEvent::Reviewed { .. }
                | MatchEvent::ResultConfirmed { .. }
        );
        if overtakes && this.take_back.is_some() {
            Arc::make_mut(this).take_back = None;
        }
        match *event {
            MatchEvent::TakeBackAsked { seat, from, to, needs_staff } => {
                let request =
                    TakeBack { id: seq, seat, from, to, needs_staff, agreed_by: Vec::new() };
                Arc::make_mut(this).take_back = Some(request);
            }
            MatchEvent::TakeBackAnswered { seat, outcome, .. } => {
                match (&mut Arc::make_mut(this).take_back, outcome) {
                    (Some(request), TakeBackOutcome::Agreed) => request.agreed_by.extend(seat),
                    (request, _) => *request = None,
                }
            }
            MatchEvent::Ruled { rewind_to, extension_minutes, .. } => {
                let record = Arc::make_mut(this);
                record.extensions.insert(seq, extension_minutes);
                record.advance(seq, Stage::Given, extension_minutes);
                if rewind_to.is_some() {
                    record.confirmations.clear();
                }
            }
            MatchEvent::Rewound { .. } => Arc::make_mut(this).last_rewind = Some(seq),
            MatchEvent::Appealed { ruling, .. } => {
                Arc::make_mut(this).advance(ruling, Stage::Appealed, 0);
            }
            MatchEvent::Reviewed { ruling, outcome, extension_minutes, .. } => {
                let record = Arc::make_mut(this);
                if outcome == ReviewOutcome::Overturned && setup.follows_handbook() {
                    let lapsed = record.extensions.remove(&ruling).unwrap_or(0);
                    record.extension_minutes =
                        record.extension_minutes.saturating_sub(lapsed.into());
                }
                record.advance(ruling, Stage::Reviewed(outcome), extension_minutes);
            }
            MatchEvent::PenaltyEnforced(ref enforced) => {
                let sanctions = &mut Arc::make_mut(this).sanctions;
                match sanctions.iter_mut().find(|(known, _)| known == enforced) {
                    Some((_, fell_on)) => *fell_on = game,
                    None => sanctions.push((enforced.clone(), game)),
                }
            }
            MatchEvent::ResultConfirmed { seat, ref result } => {
                Arc::make_mut(this).confirmations.insert(seat, result.clone());
            }
            _ => {}
        }
    }

    /// A confirmation holds only for the result that was confirmed.
    pub fn confirmed_by(&self, official: Option<&MatchResult>) -> Vec<Seat> {
        let same = self.confirmations.iter().filter(|(_, result)| Some(*result) == official);
        same.map(|(&seat, _)| seat).collect()
    }

    pub(super) fn is_overturned(&self, ruling: u32) -> bool {
        self.rulings.get(&ruling) == Some(&Stage::Reviewed(ReviewOutcome::Overturned))
    }

    fn advance(&mut self, ruling: u32, stage: Stage, minutes: u8) {
        self.rulings.insert(ruling, stage);
        self.extension_minutes = self.extension_minutes.saturating_add(minutes.into());
    }
}

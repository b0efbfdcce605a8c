//! A match's penalties and calls for a judge, as the tables that list them across matches need.

use std::collections::BTreeSet;

use chrono::{DateTime, Utc};
use serde::{Deserialize, Serialize};
use utoipa::ToSchema;
use uuid::Uuid;

use super::remarks::RulingStatus;
use super::{Reader, Result, Story};
use crate::{EventView, Log, Penalty, Viewer};

#[derive(Debug, Default, PartialEq)]
pub struct PenaltiesAndCalls {
    pub penalties: Vec<GivenPenalty>,
    pub calls: Vec<Call>,
}

#[derive(Debug, PartialEq)]
pub struct GivenPenalty {
    /// The ruling.
    pub seq: u32,
    pub at: DateTime<Utc>,
    /// The id of the judge's token.
    pub judge: Uuid,
    pub note: Option<Uuid>,
    pub penalty: Penalty,
    pub overturned: bool,
}

/// Something that a judge is, or was, wanted for.
#[derive(Debug, PartialEq)]
pub struct Call {
    pub kind: CallKind,
    pub seq: u32,
    pub at: DateTime<Utc>,
    pub note: Option<Uuid>,
    /// The first and last of the events concerned.
    pub about: (u32, u32),
    /// The rules that were broken in them. A violation's message is left out, since it can name
    /// a hidden card.
    pub codes: Vec<String>,
    pub open: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, ToSchema)]
#[serde(rename_all = "snake_case")]
pub enum CallKind {
    Dispute,
    /// A violation that was recorded under a flag.
    Flag,
    Appeal,
}

impl Log<'_> {
    pub fn penalties_and_calls(self) -> Result<PenaltiesAndCalls> {
        // Most matches have no violation, dispute or ruling, so a text search saves replaying them.
        let mut texts = self.events.iter().flat_map(|it| it.action.iter().chain([&it.body]));
        let marks = [r#""violations""#, r#""dispute_opened""#, r#""ruled""#];
        if !texts.any(|text| marks.iter().any(|mark| text.contains(mark))) {
            return Ok(PenaltiesAndCalls::default());
        }
        let story = Story::new(self, &Reader::new(Viewer::Judge))?;
        let event = |seq: u32| &story.events[seq as usize - 1];
        let call = |kind, event: &EventView, about: (u32, u32), open| {
            let violations = story.span(about.0, about.1).iter().flat_map(|it| &it.violations);
            let codes: BTreeSet<_> = violations.map(|it| it.code.to_string()).collect();
            let (seq, at, note) = (event.seq, event.at, event.note());
            Call { kind, seq, at, note, about, codes: codes.into_iter().collect(), open }
        };
        let (mut penalties, mut calls, mut settled) = (Vec::new(), Vec::new(), BTreeSet::new());
        for dispute in story.disputes() {
            let (about, is_open) = ((dispute.from, dispute.to), dispute.open);
            calls.push(call(CallKind::Dispute, event(dispute.remark.seq), about, is_open));
            if !is_open {
                settled.extend(story.span(about.0, about.1).iter().map(|event| event.seq));
            }
        }
        for ruling in story.rulings() {
            let ruled = event(ruling.remark.seq);
            penalties.extend(ruling.penalties.into_iter().flatten().map(|penalty| GivenPenalty {
                seq: ruled.seq,
                at: ruled.at,
                judge: ruled.by.token,
                note: ruled.note(),
                penalty,
                overturned: ruling.status == RulingStatus::Overturned,
            }));
            calls.extend(ruling.appeal.map(|appeal| {
                let is_open = ruling.status == RulingStatus::Appealed;
                call(CallKind::Appeal, event(appeal.seq), (ruled.seq, ruled.seq), is_open)
            }));
            if ruling.status != RulingStatus::Overturned || !story.history.follows_handbook() {
                settled.extend(ruling.flags);
            }
        }
        // A flag stays settled when a correction enters its action again.
        let settled: BTreeSet<_> =
            settled.into_iter().map(|seq| story.history.first_entered(seq)).collect();
        for flagged in story.happened().filter(|event| !event.violations.is_empty()) {
            let is_settled = settled.contains(&story.history.first_entered(flagged.seq));
            let about = (flagged.seq, flagged.seq);
            calls.push(call(CallKind::Flag, flagged, about, !is_settled && !flagged.undone));
        }
        calls.sort_by_key(|call| call.seq);
        Ok(PenaltiesAndCalls { penalties, calls })
    }
}

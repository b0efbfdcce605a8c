//! Disputes and rulings, each put together from its events.

use chrono::{DateTime, Utc};
use serde::Serialize;
use utoipa::ToSchema;

use super::Story;
use crate::disputes::Dispute;
use crate::log::Kind;
use crate::{Author, EventView, MatchEvent, Penalty, ReviewOutcome};

/// An entry about the play, with its author, time and reason.
#[derive(Debug, Serialize, ToSchema)]
pub(super) struct Remark {
    pub seq: u32,
    pub at: DateTime<Utc>,
    pub by: Author,
    pub text: String,
    /// Null when none was given, it has been erased, or the viewer may not read it.
    pub reason: Option<String>,
}

impl From<&EventView> for Remark {
    fn from(event: &EventView) -> Self {
        let EventView { seq, at, by, .. } = *event;
        Self { seq, at, by, text: event.text.clone(), reason: event.reason.clone() }
    }
}

#[derive(Debug, Serialize, ToSchema)]
#[schema(as = Dispute)]
pub(super) struct DisputeView {
    #[serde(flatten)]
    pub remark: Remark,
    /// When a correction enters its plays again, this and `to` name the new events.
    pub from: u32,
    pub to: u32,
    /// The ruling that settled it. Null while it is open, and when a correction struck its plays.
    pub ruling: Option<u32>,
    /// Whether it still needs a ruling.
    pub open: bool,
}

#[derive(Debug, Serialize, ToSchema)]
#[schema(as = Ruling)]
pub(super) struct RulingView {
    #[serde(flatten)]
    pub remark: Remark,
    pub status: RulingStatus,
    pub dispute: Option<u32>,
    pub flags: Vec<u32>,
    pub rewind_to: Option<u32>,
    /// As sentences.
    pub repairs: Vec<String>,
    /// Null for all but staff.
    pub penalties: Option<Vec<Penalty>>,
    pub extension_minutes: u8,
    pub appeal: Option<Remark>,
    /// The latest.
    pub review: Option<Remark>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, ToSchema)]
#[serde(rename_all = "snake_case")]
pub(super) enum RulingStatus {
    Given,
    Appealed,
    Upheld,
    Overturned,
}

impl Story<'_> {
    pub(super) fn disputes(&self) -> Vec<DisputeView> {
        let view = |Dispute { seq, from, to, ruling, is_open, .. }| DisputeView {
            remark: (&self.events[seq as usize - 1]).into(),
            from,
            to,
            ruling,
            open: is_open,
        };
        self.history.disputes().into_iter().map(view).collect()
    }

    pub(super) fn rulings(&self) -> Vec<RulingView> {
        let mut rulings: Vec<RulingView> = Vec::new();
        for (event, record) in self.records() {
            let (seq, status) = match *record {
                MatchEvent::Ruled { dispute, ref flags, rewind_to, extension_minutes, .. } => {
                    rulings.push(RulingView {
                        remark: event.into(),
                        status: RulingStatus::Given,
                        dispute,
                        flags: flags.clone(),
                        rewind_to,
                        repairs: self.repairs(event.seq),
                        penalties: event.secret.as_ref().map(|_| self.log.penalties(event.seq)),
                        extension_minutes,
                        appeal: None,
                        review: None,
                    });
                    continue;
                }
                MatchEvent::Appealed { ruling, .. } => (ruling, RulingStatus::Appealed),
                MatchEvent::Reviewed { ruling, outcome, .. } => match outcome {
                    ReviewOutcome::Upheld => (ruling, RulingStatus::Upheld),
                    ReviewOutcome::Overturned => (ruling, RulingStatus::Overturned),
                },
                _ => continue,
            };
            let Some(ruling) = rulings.iter_mut().rfind(|it| it.remark.seq == seq) else {
                continue;
            };
            ruling.status = status;
            match status {
                RulingStatus::Appealed => ruling.appeal = Some(event.into()),
                _ => ruling.review = Some(event.into()),
            }
        }
        rulings
    }

    fn repairs(&self, ruling: u32) -> Vec<String> {
        let own = self.history.after(ruling).iter().take_while(|entry| entry.kind == Kind::Repair);
        let repairs = own.filter_map(|entry| self.span(entry.first, entry.last).split_first());
        let events = repairs.filter(|(first, _)| first.kind == "repaired").flat_map(|(_, it)| it);
        events.map(|event| event.text.clone()).collect()
    }
}

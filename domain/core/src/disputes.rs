//! Where each dispute stands. A dispute is about plays, so it follows them when a correction enters
//! them again, and it closes when all of them have been struck or rewound.

use std::collections::{BTreeMap, BTreeSet};

use super::log::{Fate, History, Kind, LoggedAction};
use super::{MatchEvent, ReviewOutcome, Viewer};

pub(super) struct Dispute {
    pub seq: u32,
    pub opened_by: Viewer,
    /// The first and last of the events that it is now about.
    pub from: u32,
    pub to: u32,
    /// Its plays, each named by the event at which it was first entered.
    pub plays: BTreeSet<u32>,
    /// The ruling that settled it, by naming it or by rewinding its plays.
    pub ruling: Option<u32>,
    pub is_open: bool,
}

/// For each action that a correction replaced or entered again, the actions in its place.
type Successors<'a> = BTreeMap<u32, Vec<&'a LoggedAction>>;

impl History {
    pub fn disputes(&self) -> Vec<Dispute> {
        let (mut successors, mut settled_by) = (Successors::new(), BTreeMap::new());
        for entry in self.entries() {
            if let Some(earlier) = entry.origin.replaces.filter(|&earlier| earlier < entry.first) {
                successors.entry(earlier).or_default().push(entry);
            }
            match entry.heading {
                Some(MatchEvent::Ruled { dispute: Some(dispute), .. }) => {
                    settled_by.insert(dispute, entry.first);
                }
                Some(MatchEvent::Reviewed {
                    ruling, outcome: ReviewOutcome::Overturned, ..
                }) if self.follows_handbook() => settled_by.retain(|_, by| *by != ruling),
                _ => {}
            }
        }
        let dispute = |entry: &LoggedAction| {
            let Some(MatchEvent::DisputeOpened { from, to, .. }) = entry.heading else {
                return None;
            };
            let (seq, opened_by) = (entry.first, entry.origin.viewer());
            let ruling = settled_by.get(&seq).copied();
            let (plays, is_open) = (BTreeSet::new(), ruling.is_none());
            let as_opened = Dispute { seq, opened_by, from, to, plays, ruling, is_open };
            // The stored calls of an older match must still agree with its replay.
            Some(if self.follows_handbook() {
                self.follow(as_opened, &successors)
            } else {
                as_opened
            })
        };
        self.entries().iter().filter_map(dispute).collect()
    }

    fn follow(&self, mut dispute: Dispute, successors: &Successors) -> Dispute {
        let named = self.entries().iter().filter(|entry| {
            let is_play = !matches!(entry.kind, Kind::Record | Kind::Rewind);
            is_play && entry.last >= dispute.from && entry.first <= dispute.to
        });
        let mut named: Vec<_> = named.collect();
        // No correction drops a judge's order, so one among the plays must not keep it open.
        if named.iter().any(|entry| entry.kind == Kind::Play) {
            named.retain(|entry| entry.kind == Kind::Play);
        }
        dispute.plays = named.iter().map(|entry| self.first_entered(entry.first)).collect();

        let mut current = latest_versions(&named, successors);
        current.retain(|entry| entry.fate != Fate::Struck);
        if let (Some(first), Some(last)) = (current.first(), current.last())
            && named.iter().any(|entry| entry.fate == Fate::Struck)
        {
            (dispute.from, dispute.to) = (first.first, last.last);
        }
        if dispute.is_open && !current.iter().any(|entry| entry.counts()) {
            // A dispute that was opened about plays already off the table waits for its ruling.
            let mut then = self.line_at(dispute.seq);
            dispute.is_open = !then.any(|it| dispute.plays.contains(&self.first_entered(it.first)));
            if !dispute.is_open && !current.is_empty() {
                dispute.ruling = self.first_rewinding_ruling_after(dispute.seq);
            }
        }
        dispute
    }

    fn first_rewinding_ruling_after(&self, seq: u32) -> Option<u32> {
        let mut rewinds = self.after(seq).iter().filter(|entry| entry.kind == Kind::Rewind);
        let is_ruling =
            |entry: &LoggedAction| matches!(entry.heading, Some(MatchEvent::Ruled { .. }));
        let on_table = rewinds.clone().find(|it| is_ruling(it) && it.fate == Fate::OnTable);
        on_table.or_else(|| rewinds.rfind(|it| is_ruling(it))).map(|entry| entry.first)
    }
}

/// The actions as they were last entered, in order.
fn latest_versions<'a>(
    actions: &[&'a LoggedAction],
    successors: &Successors<'a>,
) -> Vec<&'a LoggedAction> {
    let (mut waiting, mut seen, mut latest) = (actions.to_vec(), BTreeSet::new(), Vec::new());
    while let Some(action) = waiting.pop() {
        match successors.get(&action.first) {
            _ if !seen.insert(action.first) => {}
            Some(later) => waiting.extend(later),
            None => latest.push(action),
        }
    }
    latest.sort_by_key(|action| action.first);
    latest
}

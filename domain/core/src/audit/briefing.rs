//! All that a judge needs of one dispute.

use std::collections::{BTreeMap, BTreeSet};

use serde::Serialize;
use serde_json::Value;
use serde_json::value::RawValue;
use utoipa::ToSchema;

use super::changes::{self, TableChange};
use super::remarks::{DisputeView, RulingView};
use super::{Finding, Reader, Result, Story};
use crate::log::{Fate, Kind};
use crate::schemas::AnyTable;
use crate::{AnyCatalogue, CardDescription, EventView, Log, Rule, Seat, Viewer};

#[derive(Debug, Serialize, ToSchema)]
pub struct Briefing {
    dispute: DisputeView,
    /// Before the first disputed action, and after the last.
    table: TableChange,
    /// The `rewind_to` of a ruling that takes the disputed actions back.
    rewind_to: u32,
    /// All of the turn, or turns, in which they lie.
    events: Vec<EventView>,
    /// In those turns.
    violations: Vec<Finding>,
    /// The rules that the disputed actions broke, then the others on the same subjects.
    rules: Vec<AppliedRule>,
    seats: Vec<SeatBriefing>,
    /// All of the match's rulings so far.
    rulings: Vec<RulingView>,
    /// The cards that the tables name, by id.
    #[schema(value_type = BTreeMap<String, CardDescription>)]
    cards: BTreeMap<String, Box<RawValue>>,
}

#[derive(Debug, Serialize, ToSchema)]
struct AppliedRule {
    #[serde(flatten)]
    rule: Rule,
    broken: bool,
}

#[derive(Debug, Serialize, ToSchema)]
struct SeatBriefing {
    seat: Seat,
    hand_size: HandSize,
    /// The table before the disputed actions, as this seat could know it.
    #[schema(value_type = AnyTable)]
    knew: Value,
    /// What had been taken back by then, as this seat saw it. A card that was seen stays seen.
    saw_undone: Vec<String>,
}

/// The cards that a hand should hold, counted forward through the record.
#[derive(Debug, Serialize, ToSchema)]
struct HandSize {
    before: u16,
    after: u16,
    now: u16,
}

impl Log<'_> {
    /// `None` if event `seq` opened no dispute.
    pub fn briefing(
        self,
        seq: u32,
        reader: &Reader,
        catalogue: &dyn AnyCatalogue,
    ) -> Result<Option<Briefing>> {
        let story = Story::new(self, reader)?;
        let found = story.disputes().into_iter().find(|dispute| dispute.remark.seq == seq);
        let Some(dispute) = found else { return Ok(None) };
        let first = story.history.of(dispute.from).map_or(dispute.from, |entry| entry.first);
        let last = story.history.of(dispute.to).map_or(dispute.to, |entry| entry.last);
        let rewind_to = first.saturating_sub(1).max(1);
        let (before, after) = (self.at(reader.viewer, rewind_to)?, self.at(reader.viewer, last)?);

        let turns: BTreeSet<_> =
            story.span(first, last).iter().map(|it| (it.game, it.turn)).collect();
        let events = story.events.iter().filter(|event| turns.contains(&(event.game, event.turn)));
        let events: Vec<_> = events.cloned().collect();
        let mut violations = story.findings(catalogue)?;
        violations.retain(|it| events.binary_search_by_key(&it.seq, |event| event.seq).is_ok());

        let [then, next, now] = [&before, &after, &story.now].map(|it| it.gauges().hand_sizes);
        let mut seats = Vec::new();
        for (seat, ((before, after), now)) in
            (0..).map(Seat).zip(then.into_iter().zip(next).zip(now))
        {
            let earlier = Log { events: &self.events[..rewind_to as usize], ..self };
            let own =
                Story::new(earlier, &Reader { viewer: Viewer::Seat(seat), ..reader.clone() })?;
            seats.push(SeatBriefing {
                seat,
                hand_size: HandSize { before, after, now },
                knew: changes::table(&*own.now),
                saw_undone: own.taken_back(),
            });
        }
        Ok(Some(Briefing {
            dispute,
            table: TableChange::new(&*before, &*after),
            rewind_to,
            events,
            rules: story.rules(first, last, &violations)?,
            violations,
            seats,
            rulings: story.rulings(),
            cards: story.now.state().cards,
        }))
    }
}

impl Story<'_> {
    fn taken_back(&self) -> Vec<String> {
        let entries = self.history.entries().iter();
        let rewound = entries.filter(|it| it.kind == Kind::Play && it.fate == Fate::Rewound);
        rewound.flat_map(|it| self.span(it.first, it.last)).map(|it| it.text.clone()).collect()
    }

    /// The rules that the disputed actions broke, then those whose codes share a word with the type
    /// of one of the actions or events.
    fn rules(&self, first: u32, last: u32, findings: &[Finding]) -> Result<Vec<AppliedRule>> {
        let mut subjects = Vec::new();
        for entry in self.history.after(first - 1).iter().take_while(|it| it.first <= last) {
            subjects.push(self.log.action(entry)?["type"].take());
        }
        for event in self.span(first, last) {
            let mut data: Value = serde_json::from_str(event.data.get()).unwrap_or_default();
            subjects.extend(["type", "kind"].map(|field| data[field].take()));
        }
        let subjects: Vec<_> = subjects.iter().filter_map(Value::as_str).collect();
        let is_named = |part: &str| {
            subjects.iter().any(|subject| {
                part.split('_').all(|stem| subject.split('_').any(|word| word.starts_with(stem)))
            })
        };
        let broken = findings.iter().filter(|finding| (first..=last).contains(&finding.seq));
        let rules = self.log.ruleset.view().rules.into_iter().map(|rule| AppliedRule {
            rule,
            broken: broken.clone().any(|finding| finding.violation.code == rule.code),
        });
        let mut rules: Vec<_> =
            rules.filter(|it| it.broken || it.rule.code.split('.').skip(1).any(is_named)).collect();
        rules.sort_by_key(|rule| !rule.broken);
        Ok(rules)
    }
}

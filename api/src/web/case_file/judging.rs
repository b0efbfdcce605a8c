//! Disputes, rulings, broken rules and corrections, from the viewer's audit.

use matchbook_domain::{EventView, Role, Viewer};
use maud::{Markup, html};
use serde::Deserialize;

use super::{Page, when};
use crate::problem::{Problem, Result};

/// The transcript has the rest of a longer dispute.
const MAX_QUOTED: usize = 20;

/// What the page shows of the audit, in the shape that the API gives it.
#[derive(Deserialize)]
struct Audit {
    violations: Vec<Finding>,
    disputes: Vec<Dispute>,
    rulings: Vec<Ruling>,
    corrections: Vec<Remark>,
    amendments: Vec<Remark>,
    gaps: Vec<Remark>,
}

#[derive(Deserialize)]
struct Finding {
    seq: u32,
    code: String,
    message: String,
    hindsight: bool,
    undone: bool,
    after_correction: bool,
}

#[derive(Deserialize)]
struct Dispute {
    seq: u32,
    from: u32,
    to: u32,
    ruling: Option<u32>,
    open: bool,
}

#[derive(Deserialize)]
struct Ruling {
    seq: u32,
    status: Status,
    rewind_to: Option<u32>,
    repairs: Vec<String>,
    appeal: Option<Remark>,
    review: Option<Remark>,
}

#[derive(Deserialize)]
#[serde(rename_all = "snake_case")]
enum Status {
    Given,
    Appealed,
    Upheld,
    Overturned,
}

#[derive(Deserialize)]
struct Remark {
    seq: u32,
    reason: Option<String>,
}

impl Page<'_> {
    pub(super) fn judging(&self) -> Result<Markup> {
        let audit = serde_json::to_value(&self.case.audit).and_then(serde_json::from_value);
        let audit: Audit = audit.map_err(Problem::internal)?;
        let disputes = audit.disputes.iter().map(|it| (it.seq, self.dispute(it)));
        let rulings = audit.rulings.iter().map(|it| (it.seq, self.ruling(it)));
        let amendments = audit
            .amendments
            .iter()
            .map(|it| (it.seq, self.entry("Amended result", it.seq, None, html! {})));
        let mut entries: Vec<_> = disputes.chain(rulings).chain(amendments).collect();
        entries.sort_by_key(|(seq, _)| *seq);
        let mut mended: Vec<_> = audit.corrections.iter().chain(&audit.gaps).collect();
        mended.sort_by_key(|remark| remark.seq);
        Ok(html! {
            section #judging {
                h2 { "Disputes and rulings" }
                @if entries.is_empty() {
                    p.muted { "The events in this file hold no dispute and no ruling." }
                } @else if self.case.viewer != Viewer::Judge {
                    p.muted {
                        "A typed reason is shown only to judges and to whoever wrote it, and a \
                        penalty only to staff and to the player concerned."
                    }
                }
                @for (_, entry) in &entries { "\n" (entry) }
                @if !audit.violations.is_empty() { "\n" (self.findings(&audit.violations)) }
                @if !mended.is_empty() {
                    "\n" article.panel.entry {
                        h3 { "Corrections and gaps in the record" }
                        @for remark in mended { (self.remark(remark)) }
                    }
                }
            }
        })
    }

    fn event(&self, seq: u32) -> Option<&EventView> {
        self.case.events.get((seq as usize).checked_sub(1)?)
    }

    fn entry(&self, title: &str, seq: u32, status: Option<(&str, &str)>, more: Markup) -> Markup {
        html! {
            @if let Some(event) = self.event(seq) {
                article.panel.entry {
                    header {
                        h3 { (title) }
                        @if let Some((tone, text)) = status { span class={ "badge " (tone) } { (text) } }
                        small { (self.origin(event)) }
                    }
                    p { (event.text) }
                    @if let Some(reason) = &event.reason { blockquote dir="auto" { (reason) } }
                    (more)
                }
            }
        }
    }

    fn origin(&self, event: &EventView) -> Markup {
        let author = match (event.by.role, event.by.seat) {
            (_, Some(seat)) => self.name(seat),
            (Role::Scorer, _) => "a scorer".into(),
            (Role::Judge, _) => "a judge".into(),
            (Role::Admin, _) => "the administrator".into(),
            _ => "the organiser".into(),
        };
        html! { (link("Event", event.seq)) ", entered by " (author) " on " (when(event.at)) }
    }

    fn remark(&self, Remark { seq, reason }: &Remark) -> Markup {
        html! {
            @if let Some(event) = self.event(*seq) {
                div.remark {
                    p { (event.text) }
                    small { (self.origin(event)) }
                    @if let Some(reason) = reason { blockquote dir="auto" { (reason) } }
                }
            }
        }
    }

    fn dispute(&self, &Dispute { seq, from, to, ruling, open }: &Dispute) -> Markup {
        let status = match (open, ruling) {
            (true, _) => ("warn", "Open"),
            (false, Some(_)) => ("plain", "Settled"),
            (false, None) => ("plain", "Closed, as its plays were taken back"),
        };
        let quoted = (from..=to).take(MAX_QUOTED).filter_map(|seq| self.event(seq));
        let more = html! {
            ol.log { @for event in quoted { (self.line(event, false)) } }
            @if to.saturating_sub(from) as usize >= MAX_QUOTED {
                p.muted { "The disputed play goes on to " (link("event", to)) "." }
            }
            @if let Some(ruling) = ruling {
                p { "The ruling at " (link("event", ruling)) " settled it." }
            }
        };
        self.entry("Dispute", seq, Some(status), more)
    }

    fn ruling(&self, ruling: &Ruling) -> Markup {
        let status = match ruling.status {
            Status::Given => ("info", "Stands"),
            Status::Appealed => ("warn", "Under appeal"),
            Status::Upheld => ("info", "Upheld"),
            Status::Overturned => ("bad", "Overturned"),
        };
        let own = self.case.own_penalties.iter().filter(|(seq, _)| *seq == ruling.seq);
        let more = html! {
            @for (_, penalty) in own {
                p { "Penalty for " (self.name(penalty.seat)) ": " (penalty.to_string()) "." }
            }
            @if let Some(seq) = ruling.rewind_to {
                p { "The table went back to how it was after " (link("event", seq)) "." }
            }
            @if !ruling.repairs.is_empty() {
                p { "The judge repaired the table:" }
                ul.sentences { @for repair in &ruling.repairs { li { (repair) } } }
            }
            @for remark in ruling.appeal.iter().chain(&ruling.review) { (self.remark(remark)) }
        };
        self.entry("Ruling", ruling.seq, Some(status), more)
    }

    fn findings(&self, findings: &[Finding]) -> Markup {
        let rules = self.case.header.ruleset.view().rules;
        html! {
            article.panel.entry {
                h3 { "Rules that the service found broken" }
                @for finding in findings {
                    div.remark {
                        p {
                            (link("Event", finding.seq)) ": " (self.in_plain_words(&finding.message))
                            @if finding.undone { " " span.badge.plain { "Taken back" } }
                            @if finding.hindsight {
                                " " span.badge.plain { "Found with cards that were entered later or elsewhere" }
                            }
                            @if finding.after_correction {
                                " " span.badge.plain { "In order until an earlier play was corrected" }
                            }
                        }
                        @if let Some(rule) = rules.iter().find(|rule| rule.code == finding.code) {
                            small { "The rule: " (rule.text.replace('`', "")) }
                        }
                    }
                }
            }
        }
    }
}

fn link(word: &str, seq: u32) -> Markup {
    html! { a href={ "#e" (seq) } { (word) " " (seq) } }
}

//! The page of a case file. Unlike the other pages it is drawn here, so that it can be signed and
//! read without scripts.
//!
//! Its script cannot read the file, and writes the document out again to check the seal. So the
//! markup must be what an HTML parser keeps as it is: no implied elements, no `noscript` or `pre`,
//! and no entities but those that Maud writes.

mod bundle;
mod cards;
mod judging;
mod proof;
mod record;
mod source;

use base64::Engine;
use base64::prelude::BASE64_STANDARD;
use chrono::{DateTime, Utc};
use matchbook_domain::{Digest, MatchResult, ResultKind, Seat, Viewer};
use maud::{Markup, PreEscaped, html};
use serde_json::json;

use crate::problem::Result;
use crate::service::Case;

const ENTRY: &str = "js/case/main.js";

/// The document, with its `body` left open for the export and the seal.
pub fn draw(case: &Case) -> Result<String> {
    let page = Page { case, names: case.header.names(), cards: cards::worded(case) };
    let styles = bundle::styles("case.css")?;
    let imports = json!({"imports": bundle::modules(ENTRY)?}).to_string();
    let start = format!("import \"{ENTRY}\";");
    let [styled, imported, started] = [&styles, &imports, &start]
        .map(|text| format!("'sha256-{}'", BASE64_STANDARD.encode(Digest::of(text.as_bytes()).0)));
    let policy = format!(
        "default-src 'none'; script-src data: {imported} {started}; style-src {styled}; \
        base-uri 'none'; form-action 'none'"
    );
    let head = html! {
        meta charset="utf-8";
        meta http-equiv="Content-Security-Policy" content=(policy);
        meta name="viewport" content="width=device-width, initial-scale=1";
        // A translation would change the page before it is checked.
        meta name="google" content="notranslate";
        meta name="format-detection" content="telephone=no, date=no, address=no, email=no";
        title { (page.title()) " · Case file" }
        style { (PreEscaped(&styles)) }
    };
    let body = html! {
        main #main {
            (page.heading()) "\n"
            (page.verdict()) "\n"
            (page.judging()?) "\n"
            (page.record()) "\n"
            (page.cards()) "\n"
            (page.proof()) "\n"
        }
        "\n" script type="application/json" id="replay" { (PreEscaped(page.replay_data())) }
        "\n" script type="importmap" { (PreEscaped(&imports)) }
        "\n" script type="module" { (PreEscaped(&start)) }
    };
    Ok(format!("<!DOCTYPE html>\n<html lang=\"en\"><head>{}</head><body>\n{}", head.0, body.0))
}

struct Page<'a> {
    case: &'a Case,
    names: Vec<String>,
    cards: Vec<cards::Card<'a>>,
}

impl Page<'_> {
    fn name(&self, seat: Seat) -> String {
        self.names.get(seat.index()).cloned().unwrap_or_else(|| seat.to_string())
    }

    fn title(&self) -> String {
        self.names.join(if self.names.len() > 2 { ", " } else { " v " })
    }

    fn heading(&self) -> Markup {
        let Case { header, state, tournament, head, is_withheld, .. } = self.case;
        // Results are public even while the moves are not.
        let summary = header.summary.as_ref().filter(|_| *is_withheld);
        let result = summary.map_or(&state.result, |summary| &summary.result);
        html! {
            header.case-heading {
                p.kind { "Matchbook case file" }
                h1 { (self.title()) }
                dl.facts {
                    div { dt { "Result" } dd {
                        @if header.void { "Void: the table was paired again" }
                        @else { (self.result(result.as_ref())) }
                    } }
                    div { dt { "Game" } dd {
                        @if header.game == header.ruleset.game() { (header.ruleset.name()) }
                        @else { (header.game) }
                        @if state.best_of > 1 { ", best of " (state.best_of) }
                    } }
                    @if let Some(name) = tournament { div { dt { "Tournament" } dd { (name) } } }
                    @if let Some(file) = self.case.source {
                        div { dt { "Imported from" } dd { (source::name(file)) } }
                    }
                    div { dt { "Opened" } dd { (when(header.opened_at)) } }
                    div { dt { "Shown as" } dd { (self.audience()) } }
                }
                @if *is_withheld {
                    p.notice.warn {
                        "The moves after event " (head.seq) " were not public when this file was \
                        made, and are left out. The events in it do not prove the result."
                    }
                }
                @if matches!(self.case.viewer, Viewer::Judge | Viewer::Scorer) {
                    p.notice.warn {
                        "This copy is for staff. It can show hidden cards, penalties and \
                        children's full names. To pass the match on, download it as a player or \
                        as the public."
                    }
                }
                nav.tabs.no-print aria-label="Contents" {
                    a href="#judging" { "Disputes and rulings" }
                    a href="#record" { "The match" }
                    @if self.has_texts() { a href="#cards" { "Cards" } }
                    a href="#proof" { "What is proved" }
                }
            }
        }
    }

    fn result(&self, result: Option<&MatchResult>) -> String {
        let Some(result) = result else { return "Not finished".into() };
        match (result.winner, result.outcome, &result.games_won[..]) {
            (Some(seat), _, &[one, other]) if one.saturating_add(other) > 1 => {
                format!("{} won {}–{}", self.name(seat), one.max(other), one.min(other))
            }
            (Some(seat), ..) => format!("{} won", self.name(seat)),
            (None, ResultKind::DoubleLoss, _) => "A loss for every player".into(),
            (None, ..) if result.reason == "unfinished" => "Left unfinished".into(),
            (None, ..) => "A tie".into(),
        }
    }

    fn audience(&self) -> String {
        match self.case.viewer {
            Viewer::Public => "The public sees it".into(),
            Viewer::Released => "The public sees it, with the released cards".into(),
            Viewer::Seat(seat) => format!("{} sees it", self.name(seat)),
            Viewer::Scorer => "The scorer sees it".into(),
            Viewer::Judge => "A judge sees it".into(),
        }
    }

    /// What the pages' table code needs of the match.
    fn replay_data(&self) -> String {
        let Case { header, state, tables, stride, events, .. } = self.case;
        let seats: Vec<_> = self.names.iter().map(|name| json!({"name": name})).collect();
        let turns: Vec<_> = events.iter().map(|event| (event.game, event.turn)).collect();
        let shown = json!({"id": header.id, "ruleset": state.ruleset, "game": header.ruleset.game(),
            "options": state.options, "seats": seats, "cards": self.cards_data()});
        let data = json!({"match": shown, "turns": turns, "stride": stride, "tables": tables});
        // In JSON a `<` can only stand in a string, where this means the same.
        data.to_string().replace('<', "\\u003c")
    }
}

fn when(time: DateTime<Utc>) -> String {
    time.format("%-d %B %Y, %H:%M UTC").to_string()
}

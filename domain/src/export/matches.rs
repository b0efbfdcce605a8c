//! What a match adds to a section: which openings it holds, and its replay.

use matchbook_core::Envelope;
use matchbook_core::{
    Digest, Match, MatchEvent, MatchResult, ReplayError, ResultKind, Ruleset, Stored, Viewer,
};
use serde::de::IgnoredAny;
use serde_json::json;
use uuid::Uuid;

use super::{Flaw, Header, Kind, Reader, Verified, Writer};
use crate::games;

/// An envelope, read without knowing the game.
type Outline = Envelope<IgnoredAny, MatchEvent, IgnoredAny>;

/// Exports a match's first events with the openings that `viewer` may see. A log that would not
/// verify is not signed.
pub fn write_match(
    writer: Writer,
    stream: Uuid,
    viewer: Viewer,
    mut events: Vec<Stored>,
    withheld: bool,
) -> Result<String, Flaw> {
    for event in &mut events {
        let flaw = |cause| Flaw::in_event(event.seq, cause);
        let due = Due::of(&event.body, viewer).map_err(flaw)?;
        event.action.take_if(|_| due.action.is_none());
        event.secret.take_if(|_| due.secret.is_none());
        due.check(event).map_err(flaw)?;
    }
    let result = replay_match(stream, viewer, &events)?.summary().result;
    Ok(writer.section(&Header::new(Kind::Match, stream, viewer, withheld), &events, &result))
}

/// Replays a match as it is stored, and requires every opening to be there and to be right.
pub fn replay_whole_match(stream: Uuid, events: &[Stored]) -> Result<Box<dyn Match>, Flaw> {
    let unopened = events.iter().find_map(|event| {
        examine(event, Viewer::Judge).err().map(|cause| Flaw::in_event(event.seq, cause))
    });
    match (replay_match(stream, Viewer::Judge, events), unopened) {
        (Err(broken), Some(unopened)) if broken.event <= unopened.event => Err(broken),
        (_, Some(unopened)) => Err(unopened),
        (replayed, None) => replayed,
    }
}

/// Reads and checks the section that `header` starts.
pub(super) fn verify(reader: &mut Reader, header: Header) -> Result<Verified, Flaw> {
    let (stream, viewer) = (header.stream, header.viewer);
    let section = reader.section(header, |event| examine(event, viewer))?;
    let replayed = replay_match(stream, viewer, &section.events)?;
    let result = replayed.summary().result;
    if json!(result) != section.result {
        let (stated, found) = (&section.result, json!(result));
        return Err(Flaw::new(format!("it states the result {stated}, but replay gives {found}")));
    }
    let ending = match &result {
        Some(result) => describe(result),
        None if section.header.withheld => {
            "the result, if any, is not among the signed events".into()
        }
        None => "not finished".into(),
    };
    let outcome = format!("{}, {ending}.", replayed.ruleset().id());
    Ok(Verified { section, outcome })
}

fn describe(result: &MatchResult) -> String {
    let reason = result.reason.replace('_', " ");
    match (result.winner, result.outcome) {
        (Some(seat), _) => format!("won by seat {} ({reason})", seat.0),
        (None, ResultKind::DoubleLoss) => format!("lost by every seat ({reason})"),
        (None, _) => format!("drawn ({reason})"),
    }
}

/// Replays a match under the ruleset that its first event names, and checks its chain.
pub fn replay_match(
    stream: Uuid,
    viewer: Viewer,
    events: &[Stored],
) -> Result<Box<dyn Match>, Flaw> {
    let first = events.first().ok_or("it is missing".to_owned());
    let ruleset = first.and_then(ruleset).map_err(|cause| Flaw::in_event(1, cause))?;
    ruleset.replay(stream, viewer, events).map_err(|error| match error {
        ReplayError::Broken { seq, cause } => Flaw::in_event(seq, cause),
        other => Flaw::new(other),
    })
}

/// The commitment in a match's first event to what is kept outside its chain. Release 0.1 made none.
pub fn binding_of(events: &[Stored]) -> Option<Digest> {
    match outline(&events.first()?.body).ok()?.record? {
        MatchEvent::MatchOpened { binding, .. } => binding,
        _ => None,
    }
}

fn ruleset(first: &Stored) -> Result<&'static dyn Ruleset, String> {
    let Some(MatchEvent::MatchOpened { ruleset, .. }) = outline(&first.body)?.record else {
        return Err("it does not open a match".into());
    };
    games::ruleset(&ruleset).ok_or_else(|| format!("ruleset {ruleset:?} needs a newer Matchbook"))
}

fn outline(body: &str) -> Result<Outline, String> {
    serde_json::from_str(body).map_err(|cause| format!("it cannot be read: {cause}"))
}

fn examine(event: &Stored, viewer: Viewer) -> Result<(), String> {
    // The public may open no secret, so the body need not be parsed to find out which.
    let due = if viewer == Viewer::Public { Due::default() } else { Due::of(&event.body, viewer)? };
    due.check(event)
}

/// The commitments of one event that a viewer may open.
#[derive(Default)]
struct Due {
    action: Option<Digest>,
    secret: Option<Digest>,
}

impl Due {
    fn of(body: &str, viewer: Viewer) -> Result<Self, String> {
        let envelope = outline(body)?;
        let action = envelope.action.as_ref().filter(|_| envelope.action_is_open_to(viewer));
        let secret = envelope.secret.as_ref().filter(|_| envelope.secret_is_open_to(viewer));
        Ok(Self {
            action: action.map(|origin| origin.commitment),
            secret: secret.map(|seal| seal.commitment),
        })
    }

    fn check(&self, event: &Stored) -> Result<(), String> {
        check_opening("action", event.action.as_deref(), self.action)?;
        check_opening("secret", event.secret.as_deref(), self.secret)
    }
}

fn check_opening(what: &str, opening: Option<&str>, due: Option<Digest>) -> Result<(), String> {
    match (opening, due) {
        (None, Some(_)) => Err(format!("its {what} is missing")),
        (Some(_), None) => Err(format!("its {what} does not belong in this viewer's log")),
        (Some(text), Some(commitment)) if Digest::of(text.as_bytes()) != commitment => {
            Err(format!("its {what} does not match the commitment"))
        }
        _ => Ok(()),
    }
}

//! A tournament's export: its own section, and then one for each of its matches.

use matchbook_core::{Head, Stored, Viewer};
use matchbook_tournament::{Recorded, Scores, Tournament};
use serde_json::{Value, json};
use uuid::Uuid;

use super::{CheckedChain, Flaw, Header, Kind, Reader, Verified, Writer, matches};

/// The first section, and the tournament whose [`Tournament::matches`] must follow it.
pub fn write_tournament(
    writer: Writer,
    stream: Uuid,
    events: &[Stored],
) -> Result<(String, Tournament), Flaw> {
    let tournament = replay_tournament(stream, events)?;
    let header = Header::new(Kind::Tournament, stream, Viewer::Public, false);
    Ok((writer.section(&header, events, &places(&tournament)), tournament))
}

pub fn replay_tournament(stream: Uuid, events: &[Stored]) -> Result<Tournament, Flaw> {
    Tournament::replay(stream, events).map_err(|broken| Flaw::in_event(broken.seq, broken.cause))
}

/// Reads and checks the section that `header` starts, and those of the tournament's matches.
pub(super) fn verify(reader: &mut Reader, header: Header) -> Result<Vec<Verified>, Flaw> {
    let section = reader.section(header, |event| match (&event.action, &event.secret) {
        (None, None) => Ok(()),
        _ => Err("a tournament's event has no action or secret".into()),
    })?;
    let tournament = replay_tournament(section.header.stream, &section.events)?;
    if places(&tournament) != section.result {
        return Err(Flaw::new("it states other standings than replay gives"));
    }
    let (ruleset, entrants) = (&tournament.settings.ruleset, tournament.entrants.len());
    let state = if tournament.is_finished { "finished" } else { "not finished" };
    let outcome = format!("{ruleset}, {entrants} entrants, {state}.");
    let mut verified = vec![Verified { section, outcome }];
    for id in tournament.matches() {
        let in_match = |flaw: Flaw| Flaw { cause: format!("match {id}: {}", flaw.cause), ..flaw };
        let header = reader.header().map_err(in_match)?;
        if (header.kind, header.stream) != (Kind::Match, id) {
            let cause = format!("it is missing, and {} stands in its place", header.stream);
            return Err(in_match(Flaw::new(cause)));
        }
        let mut played = matches::verify(reader, header).map_err(in_match)?;
        if let Some(recorded) = tournament.recorded.get(&id) {
            check_recorded(played.section.log(), played.section.header.viewer, recorded)
                .map_err(in_match)?;
        }
        if tournament.set_aside.iter().any(|aside| aside.table.r#match == id) {
            played.outcome += " It is void, since its table was broken up.";
        }
        verified.push(played);
    }
    Ok(verified)
}

/// Requires a match to have had the result that its tournament recorded, at the recorded event.
pub fn check_recorded(log: CheckedChain, viewer: Viewer, recorded: &Recorded) -> Result<(), Flaw> {
    let Recorded { r#match, seq, hash, result } = recorded;
    log.holds(Head { seq: *seq, hash: *hash }, "the tournament's record")?;
    let prefix = &log.events[..*seq as usize];
    if matches::replay_match(*r#match, viewer, prefix)?.summary().result != *result {
        return Err(Flaw::in_event(*seq, "the tournament recorded another result here"));
    }
    Ok(())
}

fn places(tournament: &Tournament) -> Value {
    let standings = Scores::new(tournament, None).standings().into_iter();
    let places = standings.map(
        |s| json!({"entrant": s.entrant, "division": s.division, "place": s.place, "points": s.points}),
    );
    places.collect()
}

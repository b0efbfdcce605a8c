//! The results that a tournament's stream still lacks. They will be signed, so they come from a
//! replay of each match and never from a projection.

use std::collections::HashSet;

use matchbook_domain::tournament::{Recorded, Tournament};
use matchbook_domain::{Head, Stored, Viewer, export};
use sqlx::PgConnection;
use uuid::Uuid;

use crate::problem::{Problem, Result};
use crate::service::blocking_for;
use crate::store::streams;

/// How many matches' events are held in memory at once.
const BATCH: usize = 100;

/// Replays the `queued` matches that are at one of the tournament's tables, and gives the results
/// that are news to it.
pub(super) async fn replay(
    db: &mut PgConnection,
    tournament: &Tournament,
    mut queued: Vec<(Uuid, u32)>,
) -> Result<Vec<Recorded>> {
    // A match with only its first event has no result.
    queued.retain(|(id, seq)| *seq > tournament.recorded.get(id).map_or(1, |known| known.seq));
    if queued.is_empty() {
        return Ok(Vec::new());
    }
    let at_tables: HashSet<_> = tournament.tables().map(|(_, table)| table.r#match).collect();
    let ids: Vec<_> =
        queued.iter().map(|(id, _)| *id).filter(|id| at_tables.contains(id)).collect();
    let mut results = Vec::new();
    for batch in ids.chunks(BATCH) {
        let (logs, batch) = (streams::events_of_all(&mut *db, batch).await?, batch.to_vec());
        let replayed: Vec<_> = blocking_for(logs.values().map(Vec::len).sum(), move || {
            let events = |id| logs.get(&id).map(Vec::as_slice).unwrap_or_default();
            batch.into_iter().map(|id| result(id, events(id))).collect()
        })
        .await?;
        results.extend(replayed.into_iter().filter(|result| tournament.is_news(result)));
    }
    Ok(results)
}

fn result(id: Uuid, events: &[Stored]) -> Result<Recorded> {
    let replayed = export::replay_match(id, Viewer::Public, events)
        .map_err(|flaw| Problem::internal(format!("match {id}: {flaw}")))?;
    let Head { seq, hash } = replayed.head();
    Ok(Recorded { r#match: id, seq, hash, result: replayed.summary().result })
}

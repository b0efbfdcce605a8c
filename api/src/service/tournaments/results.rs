//! The results that a tournament's stream still lacks. They will be signed, so they come from a
//! replay of each match and never from a projection.

use std::collections::{HashMap, HashSet};

use matchbook_domain::tournament::{Recorded, Tournament};
use matchbook_domain::{Head, Stored, Viewer, export};
use sqlx::PgConnection;
use uuid::Uuid;

use crate::problem::Result;
use crate::service::blocking_for;
use crate::store::streams;

/// How many matches' events are held in memory at once.
const BATCH: usize = 100;

#[derive(Default)]
pub(super) struct Replayed {
    /// Those that are news to the tournament.
    pub results: Vec<Recorded>,
    /// The matches that do not replay. They give no result, and do not hold up the others.
    pub damaged: Vec<Uuid>,
}

/// Replays the `queued` matches that are at one of the tournament's tables.
pub(super) async fn replay(
    db: &mut PgConnection,
    tournament: &Tournament,
    mut queued: Vec<(Uuid, u32)>,
) -> Result<Replayed> {
    // A match with only its first event has no result.
    queued.retain(|(id, seq)| *seq > tournament.recorded.get(id).map_or(1, |known| known.seq));
    if queued.is_empty() {
        return Ok(Replayed::default());
    }
    let at_tables: HashSet<_> = tournament.tables().map(|(_, table)| table.r#match).collect();
    let ids: Vec<_> =
        queued.iter().map(|(id, _)| *id).filter(|id| at_tables.contains(id)).collect();
    let mut all = Replayed::default();
    for batch in ids.chunks(BATCH) {
        let (logs, batch) = (readable_logs(db, batch).await?, batch.to_vec());
        let replayed: Vec<_> = blocking_for(logs.values().map(Vec::len).sum(), move || {
            let events = |id| logs.get(&id).map(Vec::as_slice).unwrap_or_default();
            Ok(batch.into_iter().map(|id| (id, result(id, events(id)))).collect())
        })
        .await?;
        for (id, result) in replayed {
            match result {
                Some(result) if tournament.is_news(&result) => all.results.push(result),
                Some(_) => {}
                None => all.damaged.push(id),
            }
        }
    }
    Ok(all)
}

/// The events of each match, except those that have a row that cannot be read.
pub(super) async fn readable_logs(
    db: &mut PgConnection,
    ids: &[Uuid],
) -> Result<HashMap<Uuid, Vec<Stored>>> {
    match streams::events_of_all(&mut *db, ids).await {
        Err(error) if error.is_unreadable_row() => {}
        logs => return Ok(logs?),
    }
    let mut logs = HashMap::new();
    for &id in ids {
        match streams::events_of_all(&mut *db, &[id]).await {
            Err(error) if error.is_unreadable_row() => {}
            log => logs.extend(log?),
        }
    }
    Ok(logs)
}

fn result(id: Uuid, events: &[Stored]) -> Option<Recorded> {
    let replayed = export::replay_match(id, Viewer::Public, events).ok()?;
    let Head { seq, hash } = replayed.head();
    Some(Recorded { r#match: id, seq, hash, result: replayed.summary().result })
}

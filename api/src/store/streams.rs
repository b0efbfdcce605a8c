//! Heads and events, of matches and tournaments alike.

use std::collections::HashMap;
use std::ops::RangeInclusive;

use chrono::{DateTime, Utc};
use matchbook_domain::{Head, Stored};
use sqlx::postgres::PgRow;
use sqlx::{PgConnection, PgExecutor, Row};
use uuid::Uuid;

use super::Result;
use super::columns::{Columns, column, integer};
use super::idempotency::Key;

/// Events that follow the head `from`.
#[derive(Debug)]
pub struct Append {
    pub stream: Uuid,
    pub from: Head,
    pub events: Vec<Stored>,
    pub at: DateTime<Utc>,
    pub token: Uuid,
    pub key: Option<Key>,
}

impl Append {
    pub fn to(&self) -> Head {
        self.events.last().map_or(self.from, Stored::head)
    }
}

/// Makes empty streams.
pub async fn create(db: impl PgExecutor<'_>, ids: &[Uuid]) -> Result<()> {
    sqlx::query(
        "INSERT INTO streams (id, seq, hash) SELECT unnest($1::uuid[]), 0, unnest($2::bytea[])",
    )
    .bind(ids)
    .bind(column(ids, |&id| Head::genesis(id).hash.0))
    .execute(db)
    .await?;
    Ok(())
}

/// Locks the stream's head until the transaction ends, so that nobody else can append.
pub async fn lock(db: &mut PgConnection, id: Uuid) -> Result<()> {
    let lock = sqlx::query("SELECT FROM streams WHERE id = $1 FOR NO KEY UPDATE");
    lock.bind(id).execute(db).await?;
    Ok(())
}

/// As [`lock`], and gives the head.
pub async fn locked_head(db: &mut PgConnection, id: Uuid) -> Result<Option<Head>> {
    Ok(sqlx::query("SELECT seq, hash FROM streams WHERE id = $1 FOR NO KEY UPDATE")
        .bind(id)
        .try_map(|row: PgRow| Ok(Head { seq: row.unsigned("seq")?, hash: row.digest("hash")? }))
        .fetch_optional(db)
        .await?)
}

pub async fn count(db: impl PgExecutor<'_>) -> Result<u64> {
    Ok(sqlx::query_scalar("SELECT count(*) FROM streams")
        .fetch_one(db)
        .await
        .map(i64::cast_unsigned)?)
}

/// Runs the appends as one statement, and says of each whether it was stored. One is not when
/// its head has moved, its token is revoked or its key is used.
pub async fn append(db: impl PgExecutor<'_>, appends: &[&Append]) -> Result<Vec<bool>> {
    let numbered = (1_i32..).zip(appends);
    let events: Vec<_> = numbered.flat_map(|(n, a)| a.events.iter().map(move |e| (n, e))).collect();
    let heads = match appends {
        [a] => sqlx::query_scalar(include_str!("append_one.sql"))
            .bind(a.stream)
            .bind(integer(a.from.seq))
            .bind(a.from.hash.0)
            .bind(integer(a.to().seq))
            .bind(a.to().hash.0)
            .bind(a.at)
            .bind(a.token)
            .bind(a.key.as_ref().map(|key| key.key.as_str()))
            .bind(a.key.as_ref().map(|key| key.request.0)),
        _ => sqlx::query_scalar(include_str!("append.sql"))
            .bind(column(appends, |a| a.stream))
            .bind(column(appends, |a| integer(a.from.seq)))
            .bind(column(appends, |a| a.from.hash.0))
            .bind(column(appends, |a| integer(a.to().seq)))
            .bind(column(appends, |a| a.to().hash.0))
            .bind(column(appends, |a| a.at))
            .bind(column(appends, |a| a.token))
            .bind(column(appends, |a| a.key.as_ref().map(|key| key.key.as_str())))
            .bind(column(appends, |a| a.key.as_ref().map(|key| key.request.0)))
            .bind(column(&events, |(n, _)| *n)),
    };
    let moved: Vec<i32> = heads
        .bind(column(&events, |(_, e)| integer(e.seq)))
        .bind(column(&events, |(_, e)| e.hash.0))
        .bind(column(&events, |(_, e)| e.body.as_bytes()))
        .bind(column(&events, |(_, e)| e.action.as_deref().map(str::as_bytes)))
        .bind(column(&events, |(_, e)| e.secret.as_deref().map(str::as_bytes)))
        .fetch_all(db)
        .await?;
    Ok((1..).take(appends.len()).map(|n| moved.contains(&n)).collect())
}

pub async fn append_one(db: impl PgExecutor<'_>, one: &Append) -> Result<bool> {
    append_all(db, &[one]).await
}

/// Whether all were stored. If not, some may have been, and the caller rolls back.
pub async fn append_all(db: impl PgExecutor<'_>, appends: &[&Append]) -> Result<bool> {
    match append(db, appends).await {
        // Another request took a key after this statement had looked.
        Err(error) if error.is_duplicate() => Ok(false),
        stored => Ok(!stored?.contains(&false)),
    }
}

pub async fn events(
    db: impl PgExecutor<'_>,
    stream: Uuid,
    range: RangeInclusive<u32>,
) -> Result<Vec<Stored>> {
    let found = sqlx::query(
        "SELECT seq, hash, body, action, secret FROM events
         WHERE stream = $1 AND seq BETWEEN $2 AND $3 ORDER BY seq",
    )
    .bind(stream)
    .bind(integer(*range.start()))
    .bind(integer(*range.end()))
    .try_map(|row: PgRow| read_event(&row))
    .fetch_all(db)
    .await?;
    Ok(found)
}

/// All the events of each of these streams.
pub async fn events_of_all(
    db: impl PgExecutor<'_>,
    streams: &[Uuid],
) -> Result<HashMap<Uuid, Vec<Stored>>> {
    let select = sqlx::query(
        "SELECT stream, seq, hash, body, action, secret FROM events
         WHERE stream = ANY($1) ORDER BY stream, seq",
    );
    let read = |row: PgRow| Ok((row.try_get::<Uuid, _>("stream")?, read_event(&row)?));
    let mut logs: HashMap<_, Vec<_>> = HashMap::new();
    for (stream, event) in select.bind(streams).try_map(read).fetch_all(db).await? {
        logs.entry(stream).or_default().push(event);
    }
    Ok(logs)
}

fn read_event(row: &PgRow) -> sqlx::Result<Stored> {
    Ok(Stored {
        seq: row.unsigned("seq")?,
        hash: row.digest("hash")?,
        body: row.utf8("body")?.unwrap_or_default(),
        action: row.utf8("action")?,
        secret: row.utf8("secret")?,
    })
}

/// The first event that was recorded after `time`.
pub async fn first_after(
    db: impl PgExecutor<'_>,
    stream: Uuid,
    time: DateTime<Utc>,
) -> Result<Option<u32>> {
    let select = sqlx::query_scalar("SELECT min(seq) FROM events WHERE stream = $1 AND at > $2");
    let seq: Option<i32> = select.bind(stream).bind(time).fetch_one(db).await?;
    Ok(seq.map(i32::cast_unsigned))
}

/// As [`lock`], for many streams. It gives their positions.
pub async fn lock_all(db: &mut PgConnection, ids: &[Uuid]) -> Result<Vec<(Uuid, u32)>> {
    Ok(sqlx::query("SELECT id, seq FROM streams WHERE id = ANY($1) ORDER BY id FOR NO KEY UPDATE")
        .bind(ids)
        .try_map(|row: PgRow| Ok((row.try_get("id")?, row.unsigned("seq")?)))
        .fetch_all(db)
        .await?)
}

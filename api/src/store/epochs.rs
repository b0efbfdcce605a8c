//! Starts epochs. Within one epoch, the service signs each position of a stream only once.

use std::time::Duration;

use sqlx::PgPool;

use super::Result;

/// A longer wait would mean that the clock has been set back, and waiting would not help.
const LONGEST_WAIT_SECONDS: f64 = 3.0;

/// Starts an epoch that no other copy of this database has signed in.
///
/// A copy does not know of the epochs that came after it, so the number is the clock's second, as
/// after a restore. This returns once that second is over, so that any later start gets a higher
/// number.
pub async fn begin(pool: &PgPool) -> Result<()> {
    let begin = sqlx::query_scalar(
        "WITH clock AS (SELECT extract(epoch FROM now() - '2025-01-01Z')::float8 AS seconds)
         INSERT INTO epochs (epoch)
         SELECT greatest((SELECT max(epoch) + 1 FROM epochs), floor(seconds)::integer) FROM clock
         ON CONFLICT (epoch) DO UPDATE SET epoch = excluded.epoch
         RETURNING epoch + 1 - (SELECT seconds FROM clock)",
    );
    let left: f64 = begin.fetch_one(pool).await?;
    tokio::time::sleep(Duration::from_secs_f64(left.clamp(0.0, LONGEST_WAIT_SECONDS))).await;
    Ok(())
}

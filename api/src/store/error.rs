//! Why the store could not do what it was asked.

use super::link;

pub type Result<T, E = StoreError> = std::result::Result<T, E>;

#[derive(Debug, thiserror::Error)]
pub enum StoreError {
    /// The work was given up because the database does not answer. A write may still have been
    /// committed.
    #[error("the database is unavailable")]
    Away,
    /// The queue of appends is full, or an append waited in it for too long.
    #[error("too many writes are waiting")]
    Busy,
    /// A statement failed, or its rows could not be read.
    #[error(transparent)]
    Sql(sqlx::Error),
}

/// Every failed statement passes through here, so this is where the store learns that it has lost
/// its server. The other open connections lead to the same server, and are closed too.
impl From<sqlx::Error> for StoreError {
    fn from(error: sqlx::Error) -> Self {
        if is_lost_server(&error) {
            link::retire_connections();
        }
        Self::Sql(error)
    }
}

impl StoreError {
    /// Whether the same work may succeed later.
    pub fn is_transient(&self) -> bool {
        use sqlx::Error::{PoolClosed, PoolTimedOut};
        let Self::Sql(error) = self else { return true };
        // The SQLSTATE classes for rollbacks, lack of resources, locks, operators and the system.
        is_lost_server(error)
            || matches!(error, PoolTimedOut | PoolClosed)
            || has_class(error, &["40", "53", "55", "57", "58"])
    }

    /// Whether a stored row holds something that this program cannot read.
    pub fn is_unreadable_row(&self) -> bool {
        matches!(self, Self::Sql(sqlx::Error::Decode(_) | sqlx::Error::ColumnDecode { .. }))
    }

    pub(super) fn is_duplicate(&self) -> bool {
        matches!(self, Self::Sql(sqlx::Error::Database(error)) if error.is_unique_violation())
    }
}

/// Whether the server has gone, or is no longer the one that takes writes.
fn is_lost_server(error: &sqlx::Error) -> bool {
    use sqlx::Error::{Io, Protocol, Tls};
    // The SQLSTATEs for a broken connection, a read-only server, an idle time-out and a shutdown.
    matches!(error, Io(_) | Tls(_) | Protocol(_))
        || has_class(error, &["08", "25006", "25P03", "57P"])
}

fn has_class(error: &sqlx::Error, classes: &[&str]) -> bool {
    let code = error.as_database_error().and_then(|error| error.code());
    code.is_some_and(|code| classes.iter().any(|class| code.starts_with(class)))
}

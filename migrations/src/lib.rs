//! The PostgreSQL schema of Matchbook.

/// Every migration, embedded so that an installed binary carries them.
pub static MIGRATOR: sqlx::migrate::Migrator = sqlx::migrate!("./sql");

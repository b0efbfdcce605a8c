//! Free text. Events name it by id, so that it can be erased.

use std::collections::HashMap;

use sqlx::PgExecutor;
use uuid::Uuid;

use super::Result;

pub struct Note {
    pub id: Uuid,
    pub text: String,
}

impl Note {
    pub fn new(text: String) -> Self {
        Self { id: Uuid::now_v7(), text }
    }
}

pub async fn insert(db: impl PgExecutor<'_>, stream: Uuid, note: &Note) -> Result<()> {
    let insert = sqlx::query("INSERT INTO notes (id, stream, text) VALUES ($1, $2, $3)");
    insert.bind(note.id).bind(stream).bind(&note.text).execute(db).await?;
    Ok(())
}

/// The stream's notes that have not been erased.
pub async fn of(db: impl PgExecutor<'_>, stream: Uuid) -> Result<HashMap<Uuid, String>> {
    let select = sqlx::query_as("SELECT id, text FROM notes WHERE stream = $1");
    Ok(select.bind(stream).fetch_all(db).await?.into_iter().collect())
}

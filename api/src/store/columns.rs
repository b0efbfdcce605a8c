//! Domain values as columns.

use matchbook_domain::Digest;
use serde::Serialize;
use serde::de::{DeserializeOwned, IntoDeserializer, value};
use sqlx::Row;
use sqlx::postgres::PgRow;

/// A plain enum's variant, as JSON names it.
pub fn word(variant: impl Serialize) -> String {
    serde_json::json!(variant).as_str().unwrap_or_default().to_owned()
}

/// A position as PostgreSQL's `integer`. A larger one becomes the maximum, which is past the end of
/// any stream.
pub fn integer(seq: u32) -> i32 {
    i32::try_from(seq).unwrap_or(i32::MAX)
}

pub trait Columns {
    fn word<T: DeserializeOwned>(&self, column: &str) -> sqlx::Result<T>;
    fn digest(&self, column: &str) -> sqlx::Result<Digest>;
    fn unsigned(&self, column: &str) -> sqlx::Result<u32>;
    /// Text that is kept as `bytea`, so that no encoding setting can change it.
    fn utf8(&self, column: &str) -> sqlx::Result<Option<String>>;
}

impl Columns for PgRow {
    fn word<T: DeserializeOwned>(&self, column: &str) -> sqlx::Result<T> {
        let word: &str = self.try_get(column)?;
        T::deserialize(word.into_deserializer()).map_err(undecodable::<value::Error>)
    }

    fn digest(&self, column: &str) -> sqlx::Result<Digest> {
        self.try_get(column).map(Digest)
    }

    fn unsigned(&self, column: &str) -> sqlx::Result<u32> {
        self.try_get::<i32, _>(column)?.try_into().map_err(undecodable)
    }

    fn utf8(&self, column: &str) -> sqlx::Result<Option<String>> {
        let bytes: Option<Vec<u8>> = self.try_get(column)?;
        bytes.map(String::from_utf8).transpose().map_err(undecodable)
    }
}

pub fn undecodable<E: Into<sqlx::error::BoxDynError>>(cause: E) -> sqlx::Error {
    sqlx::Error::Decode(cause.into())
}

/// One value from each row, as the array that a statement unnests.
pub(super) fn column<'a, R, T>(rows: &'a [R], value: impl Fn(&'a R) -> T) -> Vec<T> {
    rows.iter().map(value).collect()
}

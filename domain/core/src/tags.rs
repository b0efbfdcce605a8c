//! The values that an enum's `type` can have, with no list to keep by hand.

use std::fmt::Display;

use serde::de::value::MapDeserializer;
use serde::de::{self, DeserializeOwned};

/// Serde lists them when it meets one that it does not know.
pub(super) fn of<T: DeserializeOwned>() -> &'static [&'static str] {
    let unknown = MapDeserializer::new(std::iter::once(("type", "")));
    T::deserialize(unknown).err().map_or(&[], |Listed(tags)| tags)
}

#[derive(Debug, thiserror::Error)]
#[error("expected one of {0:?}")]
struct Listed(&'static [&'static str]);

impl de::Error for Listed {
    fn custom<T: Display>(_: T) -> Self {
        Self(&[])
    }

    fn unknown_variant(_: &str, expected: &'static [&'static str]) -> Self {
        Self(expected)
    }
}

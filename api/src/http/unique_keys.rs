//! Refuses JSON in which an object repeats a key. Serde does so for a struct's fields, but a map or
//! a `Value` would silently keep the last.

use std::borrow::Cow;
use std::collections::BTreeSet;
use std::fmt;

use serde::de::{Error, MapAccess, SeqAccess, Visitor};
use serde::{Deserialize, Deserializer};

use crate::problem::{INVALID_REQUEST, Result};

/// Any other fault is left to the parse that follows, which can name the field.
pub fn check(json: &[u8]) -> Result<()> {
    match serde_json::from_slice::<UniqueKeys>(json) {
        Err(cause) if cause.is_data() => {
            Err(INVALID_REQUEST.because(format!("In the body: {cause}.")))
        }
        _ => Ok(()),
    }
}

/// Any JSON value that repeats no key. It keeps nothing of the value.
struct UniqueKeys;

#[derive(Deserialize)]
struct Name<'a>(#[serde(borrow)] Cow<'a, str>);

impl<'de> Deserialize<'de> for UniqueKeys {
    fn deserialize<D: Deserializer<'de>>(value: D) -> Result<Self, D::Error> {
        value.deserialize_any(Self)
    }
}

macro_rules! accept {
    ($($visit:ident($($scalar:ty)?)),*) => {
        $(fn $visit<E: Error>(self $(, _: $scalar)?) -> Result<Self, E> {
            Ok(self)
        })*
    };
}

impl<'de> Visitor<'de> for UniqueKeys {
    type Value = Self;

    fn expecting(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.write_str("any JSON value")
    }

    accept!(visit_unit(), visit_bool(bool), visit_str(&str));
    accept!(visit_i64(i64), visit_u64(u64), visit_f64(f64));

    fn visit_seq<A: SeqAccess<'de>>(self, mut items: A) -> Result<Self, A::Error> {
        while items.next_element::<Self>()?.is_some() {}
        Ok(self)
    }

    fn visit_map<A: MapAccess<'de>>(self, mut fields: A) -> Result<Self, A::Error> {
        let mut seen = BTreeSet::new();
        while let Some(Name(name)) = fields.next_key()? {
            if let Some(name) = seen.replace(name) {
                return Err(Error::custom(format!("duplicate field `{name}`")));
            }
            fields.next_value::<Self>()?;
        }
        Ok(self)
    }
}

//! Writes the record's types as JSON, and reads them with errors that name the field at fault.

use serde::de::{DeserializeOwned, Error};
use serde::{Deserialize, Deserializer, Serialize};
use serde_json::value::{RawValue, to_raw_value};
use serde_json::{Map, Value};
use serde_path_to_error::{Path, Segment, Track};

pub(super) fn raw(value: &impl Serialize) -> Box<RawValue> {
    to_raw_value(value).expect("the record's types have string keys and derived serialisers")
}

pub(super) fn text(value: &impl Serialize) -> String {
    Box::<str>::from(raw(value)).into()
}

pub(super) fn parse<T: DeserializeOwned>(json: &Value) -> Result<T, String> {
    serde_path_to_error::deserialize(json).map_err(|error| at(error.path(), 0, error.inner()))
}

type Tracked<'a, 'b> = serde_path_to_error::Deserializer<'a, 'b, &'a Value>;

/// What `DeserializeTagged` expands to. It turns `{"type": tag, ..fields}` into `{tag: fields}`
/// and lets `read` take that.
pub fn read_tagged<'de, D: Deserializer<'de>, T>(
    json: D,
    read: fn(Tracked) -> serde_json::Result<T>,
) -> Result<T, D::Error> {
    let mut fields = Map::deserialize(json)?;
    let Some(Value::String(tag)) = fields.shift_remove("type") else {
        return Err(D::Error::missing_field("type"));
    };
    let (variant, mut track) = (Value::from_iter([(tag, fields)]), Track::new());
    let read = read(Tracked::new(&variant, &mut track));
    // The first step of the path is the tag.
    read.map_err(|cause| D::Error::custom(at(&track.path(), 1, &cause)))
}

/// Puts a path, without its first `skip` steps, before the cause of an error.
fn at(path: &Path, skip: usize, cause: &serde_json::Error) -> String {
    let step = |segment: &Segment| match segment {
        Segment::Seq { .. } => segment.to_string(),
        _ => format!(".{segment}"),
    };
    match path.iter().skip(skip).map(step).collect::<String>().trim_start_matches('.') {
        "" => cause.to_string(),
        field => format!("`{field}`: {cause}"),
    }
}

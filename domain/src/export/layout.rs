//! The three kinds of line.

use std::fmt::{self, Display};

use matchbook_core::{Digest, Receipt, Stored, Viewer};
use serde::{Deserialize, Serialize, Serializer};
use serde_json::Value;
use serde_json::value::RawValue;
use uuid::Uuid;

pub(super) const VERSION: u64 = 1;
pub(super) const LAST_LINE_START: &str = r#"{"result":"#;
pub(super) const SIGNATURE_START: &str = r#","signature":""#;
pub(super) const SIGNATURE_END: &str = r#""}"#;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Kind {
    Match,
    Tournament,
}

/// A section's first line.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Header {
    matchbook_export: u64,
    pub kind: Kind,
    pub stream: Uuid,
    /// Whose secrets are opened.
    #[serde(serialize_with = "as_text")]
    pub viewer: Viewer,
    /// Whether the stream had later events that were not public.
    pub withheld: bool,
}

impl Header {
    pub fn new(kind: Kind, stream: Uuid, viewer: Viewer, withheld: bool) -> Self {
        Self { matchbook_export: VERSION, kind, stream, viewer, withheld }
    }
}

fn as_text<S: Serializer>(value: &impl Display, serializer: S) -> Result<S::Ok, S::Error> {
    serializer.collect_str(value)
}

/// An event's line. The hashed parts stand in it byte for byte.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct EventLine<'a> {
    seq: u32,
    hash: Digest,
    #[serde(borrow)]
    body: &'a RawValue,
    #[serde(borrow)]
    action: Option<&'a RawValue>,
    #[serde(borrow)]
    secret: Option<&'a RawValue>,
}

impl From<EventLine<'_>> for Stored {
    fn from(EventLine { seq, hash, body, action, secret }: EventLine) -> Self {
        let text = |raw: &RawValue| raw.get().to_owned();
        Self { seq, hash, body: text(body), action: action.map(text), secret: secret.map(text) }
    }
}

/// The one way to write an event's line.
pub(super) struct Line<'a>(pub &'a Stored);

impl Display for Line<'_> {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let Stored { seq, hash, body, action, secret } = self.0;
        write!(f, r#"{{"seq":{seq},"hash":"{hash}","body":{body}"#)?;
        if let Some(action) = action {
            write!(f, r#","action":{action}"#)?;
        }
        if let Some(secret) = secret {
            write!(f, r#","secret":{secret}"#)?;
        }
        f.write_str("}")
    }
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct LastLine {
    pub result: Value,
    pub receipt: Receipt,
    pub signature: String,
}

/// What a section's signature is over, given the digest of all that comes before it.
pub(super) fn message(section: Digest) -> String {
    format!("matchbook-export-{VERSION} {section}")
}

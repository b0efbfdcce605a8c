use std::fmt;
use std::str::FromStr;

use serde::{Deserialize, Serialize, Serializer};
use sha2::{Digest as _, Sha256};
use utoipa::ToSchema;
use uuid::Uuid;

/// A SHA-256 hash, as 64 hex digits.
#[derive(Clone, Copy, PartialEq, Eq, Hash, Deserialize, ToSchema)]
#[schema(value_type = String)]
pub struct Digest(#[serde(with = "const_hex::serde::no_prefix")] pub [u8; 32]);

impl Digest {
    pub fn of(bytes: &[u8]) -> Self {
        Self(Sha256::digest(bytes).into())
    }
}

impl fmt::Display for Digest {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(const_hex::Buffer::<32>::new().format(&self.0))
    }
}

impl fmt::Debug for Digest {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

impl Serialize for Digest {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_str(self)
    }
}

impl FromStr for Digest {
    type Err = const_hex::FromHexError;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        const_hex::FromHex::from_hex(text).map(Self)
    }
}

/// The position and hash of a stream's last event.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Head {
    pub seq: u32,
    pub hash: Digest,
}

impl Head {
    /// The head of an empty stream. Hashing the id stops a log from passing as another stream's.
    pub fn genesis(stream: Uuid) -> Self {
        Self { seq: 0, hash: Digest::of(stream.to_string().as_bytes()) }
    }

    /// The head after one more event: the SHA-256 of this hash and that event's bytes.
    pub fn then(self, body: &str) -> Self {
        let hash = Sha256::new().chain_update(self.hash.0).chain_update(body).finalize();
        Self { seq: self.seq.saturating_add(1), hash: Digest(hash.into()) }
    }
}

/// An event as it is kept: the hashed bytes, and the openings of the commitments in them.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Stored {
    pub seq: u32,
    pub hash: Digest,
    /// The envelope, the same for every viewer.
    pub body: String,
    /// On an action's first event, the action as it was sent.
    pub action: Option<String>,
    /// The event's hidden part.
    pub secret: Option<String>,
}

impl Stored {
    pub fn head(&self) -> Head {
        Head { seq: self.seq, hash: self.hash }
    }
}

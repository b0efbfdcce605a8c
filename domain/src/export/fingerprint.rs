use std::fmt;
use std::str::FromStr;

use const_hex::FromHex;
use matchbook_core::{Digest, PublicKey};

/// A key's short name, for people to compare: the first half of the SHA-256 of its 32 bytes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Fingerprint([u8; 16]);

impl Fingerprint {
    pub fn of(key: PublicKey) -> Self {
        let digest = Digest::of(&key.0);
        Self(std::array::from_fn(|index| digest.0[index]))
    }
}

impl fmt::Display for Fingerprint {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let groups: Vec<_> = self.0.chunks(2).map(const_hex::encode).collect();
        f.write_str(&groups.join("-"))
    }
}

impl FromStr for Fingerprint {
    type Err = const_hex::FromHexError;

    /// Takes either case, and any spaces or punctuation between the digits.
    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let digits: String = text.chars().filter(|c| c.is_alphanumeric()).collect();
        FromHex::from_hex(digits).map(Self)
    }
}

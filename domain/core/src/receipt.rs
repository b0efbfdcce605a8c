use std::fmt;
use std::str::FromStr;

use ed25519_dalek::{Signature, Signer as _, SigningKey, VerifyingKey};
use serde::{Deserialize, Serialize};
use utoipa::ToSchema;
use uuid::Uuid;

use super::{Digest, Head};

/// An Ed25519 public key, as 64 hex digits.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, ToSchema)]
#[schema(value_type = String)]
pub struct PublicKey(#[serde(with = "const_hex::serde::no_prefix")] pub [u8; 32]);

impl PublicKey {
    pub fn signed(&self, message: &str, signature: &str) -> bool {
        let Ok(signature) = const_hex::FromHex::from_hex(signature) else { return false };
        VerifyingKey::from_bytes(&self.0).is_ok_and(|key| {
            key.verify_strict(message.as_bytes(), &Signature::from_bytes(&signature)).is_ok()
        })
    }
}

impl fmt::Display for PublicKey {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(&const_hex::encode(self.0))
    }
}

impl FromStr for PublicKey {
    type Err = const_hex::FromHexError;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        const_hex::FromHex::from_hex(text).map(Self)
    }
}

/// The service's signed word that a stream had this hash at this position.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub struct Receipt {
    pub stream: Uuid,
    pub seq: u32,
    pub hash: Digest,
    /// Rises whenever the database may have been put back from a copy, after which a position may
    /// be signed a second time.
    pub epoch: u32,
    pub key: PublicKey,
    /// Ed25519, in hex, over `matchbook-receipt-1 {stream} {seq} {hash} {epoch}`.
    pub signature: String,
}

impl Receipt {
    pub fn is_genuine(&self) -> bool {
        let head = Head { seq: self.seq, hash: self.hash };
        self.key.signed(&message(self.stream, head, self.epoch), &self.signature)
    }
}

fn message(stream: Uuid, head: Head, epoch: u32) -> String {
    format!("matchbook-receipt-1 {stream} {} {} {epoch}", head.seq, head.hash)
}

/// The service's private key.
pub struct Signer(SigningKey);

impl Signer {
    pub fn new(seed: &[u8; 32]) -> Self {
        Self(SigningKey::from_bytes(seed))
    }

    pub fn key(&self) -> PublicKey {
        PublicKey(self.0.verifying_key().to_bytes())
    }

    pub fn sign(&self, message: &str) -> String {
        const_hex::encode(self.0.sign(message.as_bytes()).to_bytes())
    }

    pub fn receipt(&self, stream: Uuid, head: Head, epoch: u32) -> Receipt {
        let signature = self.sign(&message(stream, head, epoch));
        Receipt { stream, seq: head.seq, hash: head.hash, epoch, key: self.key(), signature }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_receipt_covers_stream_position_hash_and_epoch() {
        let stream = Uuid::from_u128(1);
        let receipt = Signer::new(&[7; 32]).receipt(stream, Head::genesis(stream).then("{}"), 1);
        assert!(receipt.is_genuine());
        assert!(!Receipt { stream: Uuid::from_u128(2), ..receipt.clone() }.is_genuine());
        assert!(!Receipt { seq: 2, ..receipt.clone() }.is_genuine());
        assert!(!Receipt { hash: Digest::of(b""), ..receipt.clone() }.is_genuine());
        assert!(!Receipt { epoch: 2, ..receipt }.is_genuine());
    }
}

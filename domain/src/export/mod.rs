//! Exports: signed files that can be checked with no server. `docs/proof.md` specifies them.
//!
//! A file is made of sections, one for each stream: a header, the events, and a signed last line.
//! [`Writer`] and [`Reader`] deal with all that sections share, which is the layout, the chain and
//! the signatures. Each [`Kind`] of stream adds its openings and its replay.

mod fingerprint;
mod layout;
mod log;
mod matches;
mod read;
#[cfg(test)]
pub(crate) mod tests;
mod tournaments;
mod write;

use std::fmt;

pub use self::fingerprint::Fingerprint;
pub use self::layout::{Header, Kind};
pub use self::log::CheckedChain;
pub use self::matches::{binding_of, replay_match, replay_whole_match, write_match};
pub use self::read::{Reader, Section, decode};
pub use self::tournaments::{check_recorded, replay_tournament, write_tournament};
pub use self::write::Writer;
use super::{PublicKey, Receipt};

/// What the checker already holds, and the file must agree with.
#[derive(Clone, Debug, Default)]
pub struct Evidence {
    /// If there are any keys or fingerprints, the signer must be one of them.
    pub keys: Vec<PublicKey>,
    pub fingerprints: Vec<Fingerprint>,
    pub receipts: Vec<Receipt>,
}

/// A section that passed every check.
#[derive(Clone, Debug)]
pub struct Verified {
    pub section: Section,
    /// What the replay gave, as a sentence.
    pub outcome: String,
}

/// The first thing that is wrong with an export.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub struct Flaw {
    pub line: Option<usize>,
    pub event: Option<u32>,
    pub cause: String,
}

impl Flaw {
    pub fn new(cause: impl ToString) -> Self {
        Self { line: None, event: None, cause: cause.to_string() }
    }

    pub fn in_event(seq: u32, cause: impl ToString) -> Self {
        Self { event: Some(seq), ..Self::new(cause) }
    }

    fn on_line(self, line: usize) -> Self {
        Self { line: Some(line), ..self }
    }
}

impl fmt::Display for Flaw {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match (self.event, self.line) {
            (Some(seq), Some(line)) => write!(f, "event {seq} (line {line}): ")?,
            (Some(seq), None) => write!(f, "event {seq}: ")?,
            (None, Some(line)) => write!(f, "line {line}: ")?,
            (None, None) => {}
        }
        f.write_str(&self.cause)
    }
}

/// Checks a whole file, and gives its sections in order.
pub fn verify(file: &[u8], evidence: &Evidence) -> Result<Vec<Verified>, Flaw> {
    let text = decode(file);
    let mut reader = Reader::new(&text);
    let header = reader.header()?;
    let verified = match header.kind {
        Kind::Match => vec![matches::verify(&mut reader, header)?],
        Kind::Tournament => tournaments::verify(&mut reader, header)?,
    };
    reader.finish()?;
    evidence.check(&verified)?;
    Ok(verified)
}

impl Evidence {
    pub fn names_a_signer(&self) -> bool {
        !(self.keys.is_empty() && self.fingerprints.is_empty())
    }

    fn check(&self, verified: &[Verified]) -> Result<(), Flaw> {
        let sections = || verified.iter().map(|verified| &verified.section);
        for key in sections().map(|section| section.receipt.key) {
            let fingerprint = Fingerprint::of(key);
            let is_trusted = self.keys.contains(&key) || self.fingerprints.contains(&fingerprint);
            if self.names_a_signer() && !is_trusted {
                let cause =
                    format!("it is signed by another key: {key}, fingerprint {fingerprint}");
                return Err(Flaw::new(cause));
            }
        }
        self.receipts.iter().try_for_each(|receipt| {
            let Receipt { stream, seq, .. } = *receipt;
            if !receipt.is_genuine() {
                return Err(Flaw::new(format!("the receipt for event {seq} has a bad signature")));
            }
            let section = sections().find(|section| section.header.stream == stream);
            let section = section
                .ok_or_else(|| Flaw::new(format!("the receipt is for another stream: {stream}")))?;
            if section.header.withheld && seq > section.receipt.seq {
                let cause = "the receipt is for it, but it was not public and is left out";
                return Err(Flaw::in_event(seq, cause));
            }
            section.log().honours(receipt)
        })
    }
}

//! Battle logs of Pokémon TCG Live.
//!
//! `parse` reads lines as statements, by the `wording` of their language. `script` joins the
//! statements that tell of one play, and corrects their `owners` and `origins`. `import` enters them
//! as the actions of an ordinary match, looking ahead where a line is ambiguous.

mod aftermath;
mod fallbacks;
mod glossary;
mod hand;
mod import;
mod lookahead;
mod origins;
mod owners;
mod parse;
mod routes;
mod script;
mod statement;
#[cfg(test)]
mod tests;
mod translate;
mod wording;

use matchbook_core::{Decided, Digest, ReadError, Sender};
use serde::Serialize;
use utoipa::ToSchema;
use uuid::Uuid;

use self::statement::LogLine;
use self::wording::Wording;

#[derive(Debug)]
pub struct LiveLog {
    wording: &'static Wording,
    handles: Vec<String>,
    entries: Vec<LogLine>,
    unread: Vec<Unread>,
    fingerprint: Digest,
}

/// A log as a match.
pub struct Imported {
    /// The opened match, with all its events.
    pub outcome: Decided,
    pub unread: Vec<Unread>,
    pub gaps: Vec<Gap>,
}

/// A line that could not be made out.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, ToSchema)]
pub struct Unread {
    pub line: u32,
    pub text: String,
}

/// A line that cannot have happened on the table as it was recorded up to there.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, ToSchema)]
pub struct Gap {
    pub line: u32,
    pub cause: String,
}

impl LiveLog {
    pub fn parse(bytes: &[u8]) -> Result<Self, ReadError> {
        parse::parse(bytes)
    }

    /// The players by seat. Seat 0 is the first to draw an opening hand.
    pub fn handles(&self) -> [Option<String>; 2] {
        [0, 1].map(|seat| self.handles.get(seat).cloned())
    }

    /// Equal for the same log, however it was saved.
    pub fn fingerprint(&self) -> Digest {
        self.fingerprint
    }

    /// Plays the log as a `pokemon-standard` match. The sender is staff, and is set to flag.
    pub fn import(
        &self,
        stream: Uuid,
        binding: Option<Digest>,
        sender: &mut Sender,
    ) -> Result<Imported, ReadError> {
        sender.flag = true;
        let (outcome, gaps) = import::run(self, stream, binding, sender)?;
        Ok(Imported { outcome, unread: self.unread.clone(), gaps })
    }
}

//! Why a line was not recorded.

use std::ops::Range;

use matchbook_core::Refusal;

/// The most candidates that an answer lists.
pub(crate) const MOST_CANDIDATES: usize = 60;

#[derive(Clone, Debug)]
pub enum Fault {
    Misread { line: u32, misreading: Misreading },
    Refused { line: u32, refusal: Refusal },
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Reason {
    Unknown,
    Ambiguous,
    Incomplete,
}

/// Words that name no single thing.
#[derive(Clone, Debug)]
pub struct Misreading {
    pub reason: Reason,
    pub message: String,
    /// Where the words stand in the line, in UTF-16 units as browsers count.
    pub word: Range<usize>,
    /// What could stand there.
    pub candidates: Vec<String>,
}

/// Why one way of reading a line failed.
#[derive(Clone, Debug)]
pub(crate) enum Miss {
    Words { reason: Reason, tokens: Range<usize>, asks: String, candidates: Vec<String> },
    Refused { after: usize, refusal: Refusal },
}

impl Miss {
    pub fn is(&self, wanted: Reason) -> bool {
        matches!(self, Self::Words { reason, .. } if *reason == wanted)
    }

    /// Whether nothing was made of the token at `at`.
    pub fn is_stuck_at(&self, at: usize) -> bool {
        matches!(self, Self::Words { reason: Reason::Unknown, tokens, .. } if tokens.start == at)
    }

    /// Of two failures, the one that read further, or else that says more.
    pub fn or(self, other: Self) -> Self {
        if other.rank() > self.rank() { other } else { self }
    }

    fn rank(&self) -> (usize, bool, bool) {
        match self {
            Self::Words { tokens, .. } => (tokens.start, self.is(Reason::Ambiguous), false),
            Self::Refused { after, .. } => (*after, false, true),
        }
    }
}

impl Misreading {
    pub(crate) fn new(
        reason: Reason,
        (typed, word): (&str, Range<usize>),
        asks: &str,
        mut candidates: Vec<String>,
    ) -> Self {
        const LISTED: usize = 8;
        let mut list = candidates.iter().take(LISTED).cloned().collect::<Vec<_>>().join("; ");
        if candidates.len() > LISTED {
            list += &format!("; or one of {} more", candidates.len() - LISTED);
        }
        let message = match reason {
            Reason::Ambiguous => format!("“{typed}” could be: {list}."),
            Reason::Unknown => format!("“{typed}” is not understood here. {asks}"),
            Reason::Incomplete => format!("The play is not finished. {asks}"),
        };
        candidates.truncate(MOST_CANDIDATES);
        Self { reason, message, word, candidates }
    }
}

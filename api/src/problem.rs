//! Why a request failed. The store returns a [`StoreError`] and the domain its refusals; both become
//! a [`Problem`] here, and nowhere else.

use matchbook_domain::notation::{Fault, Misreading, Reason};
use matchbook_domain::tournament::EntrantId;
use matchbook_domain::{DeckProblem, MendError, ReadError, Refusal, RefusalKind, ReplayError};
use serde::Serialize;
use utoipa::ToSchema;

use crate::store::StoreError;

pub type Result<T, E = Problem> = std::result::Result<T, E>;

/// A kind of error other than a broken game rule. Clients rely on its code, which never changes.
#[derive(Clone, Copy, Debug)]
pub struct Kind {
    pub status: u16,
    pub code: &'static str,
    pub meaning: &'static str,
}

/// Declares a constant for each kind and `KINDS`, from which the OpenAPI document lists them.
macro_rules! kinds {
    ($($name:ident = $status:literal $code:literal: $meaning:literal;)*) => {
        $(pub const $name: Kind = Kind { status: $status, code: $code, meaning: $meaning };)*
        pub const KINDS: &[Kind] = &[$($name),*];
    };
}

kinds! {
    INVALID_REQUEST = 400 "invalid_request": "A field, parameter or header is missing, unknown or malformed.";
    UNAUTHENTICATED = 401 "unauthenticated": "The token is missing, unknown or revoked.";
    FORBIDDEN = 403 "forbidden": "The token's role or scope does not allow this.";
    MOVES_NOT_PUBLIC = 403 "moves_not_public": "These moves are not public, or not yet.";
    NOT_FOUND = 404 "not_found": "There is no such route or resource.";
    METHOD_NOT_ALLOWED = 405 "method_not_allowed": "The route does not take this method.";
    TIMED_OUT = 408 "timed_out": "The body stalled or came too slowly. Nothing was changed.";
    STALE = 409 "stale": "The table has changed since `expected_seq`.";
    VOID = 409 "void": "The match's table was broken up, so its play and result are closed.";
    CLOSED = 409 "closed": "The tournament does not let this player do that now.";
    CANNOT_MERGE = 409 "cannot_merge": "The two players have met or shared a tournament, or one is erased.";
    ERASED = 409 "erased": "The player has been erased, so nothing more is kept about them.";
    ALREADY_ENTERED = 409 "already_entered": "The player is an entrant of this tournament already.";
    ID_MISMATCH = 409 "id_mismatch": "The outside id belongs to someone of another name.";
    SIGN_UP_CLOSED = 409 "sign_up_closed": "The sign-up link is closed or has been replaced, or too many are waiting.";
    ALREADY_IMPORTED = 409 "already_imported": "The log was imported before, with another date, player or deck name. Nothing was changed.";
    FILE_CONFLICT = 409 "file_conflict": "The file contradicts what is known here of who played. Nothing was changed.";
    TOO_LARGE = 413 "too_large": "The request is past a size limit.";
    KEY_REUSED = 422 "idempotency_key_reused": "This `Idempotency-Key` was used for another request.";
    UNKNOWN_REFERENCE = 422 "unknown_reference": "The request names a ruleset, player or other resource that does not exist.";
    UNREADABLE_FILE = 422 "unreadable_file": "The file cannot be read. Nothing was changed.";
    UNKNOWN_WORD = 422 "notation.unknown": "A word of a line names nothing that can stand there.";
    AMBIGUOUS_WORD = 422 "notation.ambiguous": "A word of a line could mean several things.";
    INCOMPLETE_LINE = 422 "notation.incomplete": "A line ends before its play does.";
    RATE_LIMITED = 429 "rate_limited": "The token or address is past its request rate. Wait for `Retry-After` seconds.";
    INTERNAL = 500 "internal": "A fault of the service. Its log has the cause.";
    UNAVAILABLE = 503 "unavailable": "The database is away or the service is busy. Retry with the same `Idempotency-Key`.";
    TOO_MANY_STREAMS = 503 "too_many_streams": "This node holds as many live streams as it may.";
}

impl Kind {
    pub fn because(self, detail: impl Into<String>) -> Problem {
        Problem::new(self.status, self.code, detail.into())
    }
}

/// An error, as `application/problem+json`.
#[derive(Clone, Debug, Serialize, ToSchema, thiserror::Error)]
#[error("{code}: {detail}")]
pub struct Problem {
    pub status: u16,
    /// Stable. For a broken rule, the rule's code.
    #[schema(example = "unauthenticated")]
    pub code: &'static str,
    /// What was wrong, as a sentence.
    pub detail: String,
    /// For a broken rule: `irregular` if staff may record it with `on_violation: "flag"`, or else
    /// `impossible`.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schema(value_type = Option<String>)]
    pub verdict: Option<Breach>,
    /// Which of the request's actions was refused, from 0.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub action: Option<u32>,
    /// What the table is waiting for.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub expected: Option<Box<str>>,
    /// The stream's position, when the request was made for another. For a refused correction,
    /// the later event that it contradicts.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub seq: Option<u32>,
    /// The line of the file that is at fault.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub line: Option<u32>,
    #[serde(flatten)]
    pub misread: Option<Box<Misread>>,
    /// For a tournament's refused deck list: all that the deck check finds.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schema(value_type = Option<Vec<ListProblem>>)]
    pub deck_problems: Option<Box<[ListProblem]>>,
}

#[derive(Clone, Copy, Debug, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Breach {
    Irregular,
    Impossible,
}

/// The words at fault in a line of notation.
#[derive(Clone, Debug, Serialize, ToSchema)]
pub struct Misread {
    /// Where they begin and end in the line, in UTF-16 units.
    #[schema(value_type = Vec<u32>, required = false)]
    pub word: [usize; 2],
    /// What could stand there.
    #[schema(required = false)]
    pub candidates: Vec<String>,
}

/// Something wrong with an entrant's deck list.
#[derive(Clone, Debug, Serialize, ToSchema)]
pub struct ListProblem {
    pub entrant: EntrantId,
    /// In a game with sides, which of their lists it is in.
    pub side: Option<&'static str>,
    #[serde(flatten)]
    pub problem: DeckProblem,
}

impl Problem {
    fn new(status: u16, code: &'static str, detail: String) -> Self {
        let (verdict, action, expected, seq, line) = (None, None, None, None, None);
        Self {
            status,
            code,
            detail,
            verdict,
            action,
            expected,
            seq,
            line,
            misread: None,
            deck_problems: None,
        }
    }

    /// Logs the cause and leaves it out of the answer, since it may quote private data.
    pub fn internal(cause: impl std::fmt::Display) -> Self {
        tracing::error!(%cause, "a request failed");
        INTERNAL.because(INTERNAL.meaning)
    }

    pub fn not_found(what: &str) -> Self {
        NOT_FOUND.because(format!("There is no such {what}."))
    }
}

impl From<Refusal> for Problem {
    fn from(refusal: Refusal) -> Self {
        let (status, verdict) = match refusal.kind {
            RefusalKind::Malformed => (INVALID_REQUEST.status, None),
            RefusalKind::Forbidden => (FORBIDDEN.status, None),
            RefusalKind::Irregular => (422, Some(Breach::Irregular)),
            RefusalKind::Impossible => (422, Some(Breach::Impossible)),
        };
        Self {
            verdict,
            action: u32::try_from(refusal.action).ok().filter(|_| refusal.expected.is_some()),
            expected: refusal.expected.map(Into::into),
            ..Self::new(status, refusal.code, refusal.message)
        }
    }
}

impl From<MendError> for Problem {
    fn from(error: MendError) -> Self {
        match error {
            MendError::Refused(refusal) => refusal.into(),
            MendError::Contradicted { seq, refusal } => Self { seq: Some(seq), ..refusal.into() },
            MendError::Broken(error) => error.into(),
        }
    }
}

impl From<Fault> for Problem {
    fn from(fault: Fault) -> Self {
        let (line, problem) = match fault {
            Fault::Refused { line, refusal } => (line, Self { action: None, ..refusal.into() }),
            Fault::Misread { line, misreading } => {
                let Misreading { reason, message, word, candidates } = misreading;
                let kind = match reason {
                    Reason::Unknown => UNKNOWN_WORD,
                    Reason::Ambiguous => AMBIGUOUS_WORD,
                    Reason::Incomplete => INCOMPLETE_LINE,
                };
                let misread = Some(Box::new(Misread { word: [word.start, word.end], candidates }));
                (line, Self { misread, ..kind.because(message) })
            }
        };
        Self { line: Some(line), ..problem }
    }
}

impl From<ReadError> for Problem {
    fn from(error: ReadError) -> Self {
        let detail = format!("The file cannot be read: {error}.");
        Self { line: error.line, ..UNREADABLE_FILE.because(detail) }
    }
}

impl From<ReplayError> for Problem {
    fn from(error: ReplayError) -> Self {
        Self::internal(error)
    }
}

impl From<StoreError> for Problem {
    fn from(error: StoreError) -> Self {
        let away = || UNAVAILABLE.because("The database is unavailable. Try again shortly.");
        match error {
            StoreError::Away => away(),
            StoreError::Busy => {
                UNAVAILABLE.because("Too many writes are waiting. Try again shortly.")
            }
            StoreError::Sql(_) if error.is_transient() => {
                tracing::warn!(%error, "the database is unavailable");
                away()
            }
            StoreError::Sql(_) => Self::internal(error),
        }
    }
}

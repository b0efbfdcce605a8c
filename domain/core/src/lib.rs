//! What all games share: the envelope, the hash chain, secrets, verdicts and the series.
//!
//! A game implements [`Game`]. Everything outside this crate meets it as a [`Ruleset`] and a
//! [`Match`], which speak JSON and stored bytes.

mod audit;
mod card;
mod catalogue;
mod chain;
mod chance;
mod decision;
mod deck;
mod draft;
mod envelope;
mod erased;
pub mod export;
mod game;
mod log;
mod lookup;
mod mending;
mod mentions;
mod prompt;
mod receipt;
mod replay;
mod ruleset;
mod schemas;
mod seat;
mod secret;
mod series;
mod simulation;
mod state;
mod submission;
mod tags;
#[cfg(test)]
pub(crate) mod testing;
mod verdict;
mod view;
mod zone;

pub use audit::{
    Audit, Briefing, Call, CallKind, Docket, GivenPenalty, Lead, Reader, TableChange, transcript,
};
pub use card::{Card, CardDescription, CardFacts, CardId, CardRef, Cards};
pub use catalogue::{AnyCatalogue, CardImport, CardsRead, Catalogue};
pub use chain::{Digest, Head, Stored};
pub use chance::{Coin, Tally};
pub use decision::Decision;
pub use deck::{DeckEntry, DeckList, DeckProblem, DeckReport};
pub use erased::{Gauges, Match, Outcome};
pub use game::{Data, Game, Narrator, Progress, Setup, Sight};
pub use log::Log;
pub use mending::{
    Amendment, Category, Correction, CorrectionKind, Enforcement, MendError, Mending, Penalty,
    PenaltyKind, Review, ReviewOutcome, Ruling, Sanction, Severity,
};
pub use prompt::{Choice, Input, InputKind, Pick, Prompt};
pub use receipt::{PublicKey, Receipt, Signer};
pub use replay::ReplayError;
pub use ruleset::{Opening, Rules, Ruleset, RulesetView};
pub use schemas::{AnyAction, AnyEffect, AnyOptions, Schemas, schemas};
pub use seat::{MAX_SEATS, PerSeat, Seat};
pub use secret::{Role, Viewer};
pub(crate) use series::rules as match_rules;
pub use series::{
    GameRecord, MatchAction, MatchEvent, MatchResult, MatchSecret, ResultKind, Scope, Status,
};
pub use simulation::{Bot, Plan, Simulation};
pub use submission::{Action, Sender, Submission};
pub(crate) use verdict::rules;
pub use verdict::{Basis, Refusal, RefusalKind, Rule, Verdict, Violation};
pub use view::{Author, EventView, MatchState, SeatSummary, Summary};
pub use zone::{HiddenZone, HiddenZoneView};

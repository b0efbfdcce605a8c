//! What all games share: the envelope, the hash chain, secrets, verdicts and the series.
//!
//! A game implements [`Game`]. Everything outside this crate meets it as a [`Ruleset`] and a
//! [`Match`], which speak JSON and stored bytes.
//!
//! This crate is a part of the `matchbook` program. Its items are public for that program alone,
//! and are no API.

#![doc(hidden)]

// The derive macros name this crate as the games do.
extern crate self as matchbook_core;

mod audit;
mod card;
mod card_text;
mod catalogue;
mod chain;
mod chance;
mod decision;
mod deck;
mod disputes;
mod envelope;
mod erased;
mod file;
mod game;
mod json;
mod limits;
mod log;
mod lookup;
mod mending;
mod mentions;
mod name_key;
mod nearest;
mod pile;
mod plays;
mod prompt;
mod receipt;
mod replay;
mod replayed_cards;
mod ruleset;
mod schemas;
mod scoresheet;
mod seal;
mod seat;
mod secret;
mod series;
mod sightings;
mod simulation;
mod state;
mod submission;
pub mod text;
mod translations;
mod verdict;
mod view;
mod zone;

pub use audit::{
    Audit, Briefing, Call, CallKind, GivenPenalty, Lead, PenaltiesAndCalls, Reader, TableChange,
    transcript,
};
pub use card::{Card, CardDescription, CardFacts, CardId, CardRef, Cards};
pub use card_text::{CardText, SetTexts};
pub use catalogue::{AnyCatalogue, CardImport, CardsRead, Catalogue};
pub use chain::{Digest, Head, Stored};
pub use chance::{Coin, Tally};
pub use decision::Decision;
pub use deck::{DeckEntry, DeckList, DeckProblem, DeckReport, Legality, NamedDeck};
pub use envelope::Envelope;
pub use erased::{Decided, Gauges, Match};
pub use file::{File, ReadError};
pub use game::{Data, Game, Narrator, Progress, Setup, Sight, Tagged};
pub use json::read_tagged;
pub use log::Log;
pub use matchbook_derive::{DeserializeTagged, Mentions};
pub use mending::{
    Amendment, Category, Correction, CorrectionKind, Enforcement, MendError, Mending, Penalty,
    PenaltyKind, Review, ReviewOutcome, Ruling, Sanction, Severity, TakeBack, TakeBackOutcome,
};
pub use mentions::{Mentioned, Mentions};
pub use name_key::name_key;
pub use nearest::Hints;
pub use pile::Claim;
pub use plays::PlayView;
pub use prompt::{Choice, Input, InputKind, Pick, Prompt, Sequel};
pub use receipt::{PublicKey, Receipt, Signer};
pub use replay::{Replay, ReplayError};
pub use ruleset::{Opening, Rules, Ruleset, RulesetView};
pub use schemas::{AnyAction, AnyEffect, AnyOptions, Schemas, schemas};
pub use scoresheet::{Entry, Scoresheet};
pub use seat::{MAX_SEATS, PerSeat, Seat};
pub use secret::{Role, Viewer};
pub use series::rules as match_rules;
pub use series::{
    GameRecord, MatchAction, MatchEvent, MatchResult, MatchSecret, ResultKind, Scope, Status,
};
pub use sightings::{Exposure, LoggedSighting, Manner, Profile, ProfiledCard, Sighting};
pub use simulation::{Bot, Plan, Simulation};
pub use submission::{Action, Sender, Submission};
pub use translations::Translations;
pub use verdict::{Basis, Refusal, RefusalKind, Rule, Verdict, Violation};
pub use view::{Author, EventView, MatchState, SeatSummary, Summary};
pub use zone::{HiddenZone, HiddenZoneView};

//! Mends a match without erasing: corrections, resyncs, disputes, rulings and results.

mod correction;
mod enforcement;
mod mender;
mod penalty;
mod record;
mod recount;
mod request;
mod result;
mod ruling;
mod take_back;

use serde_json::Value;
use uuid::Uuid;

use self::mender::Mender;
pub use self::penalty::{Category, Enforcement, Penalty, PenaltyKind, Sanction, Severity};
pub(super) use self::record::Record;
pub use self::request::{
    Amendment, Correction, CorrectionKind, Mending, Review, ReviewOutcome, Ruling,
};
pub use self::take_back::{TakeBack, TakeBackOutcome};
use super::series::rules;
use super::state::State;
use super::{Decided, Game, Log, MatchEvent, Refusal, ReplayError, Rule, Sender};

/// For each seat, for the scorers and for the judges.
const MAX_OPEN_DISPUTES: usize = 20;

#[derive(Clone, Debug, thiserror::Error)]
pub enum MendError {
    #[error(transparent)]
    Refused(#[from] Refusal),
    /// The correction would make the later action that begins at `seq` impossible.
    #[error("{refusal}")]
    Contradicted { seq: u32, refusal: Refusal },
    #[error(transparent)]
    Broken(#[from] ReplayError),
}

type Result<T = (), E = MendError> = std::result::Result<T, E>;

fn refuse<T>(rule: Rule, message: impl Into<String>) -> Result<T> {
    Err(Refusal::impossible(rule, message).into())
}

pub(super) fn mend<G: Game>(
    state: &State<G>,
    log: Log,
    mending: &Mending,
    note: Option<Uuid>,
    sender: &mut Sender,
) -> Result<Decided> {
    let role = mending.role();
    if sender.role < role {
        let fault = format!("This takes the role {role:?} or a higher one.");
        return Err(Refusal::forbidden(fault).into());
    }
    let history = log.history()?;
    let mut mender = Mender::new(state, log, &history, note, sender);
    match mending {
        Mending::Correction(correction) => mender.correct(correction),
        Mending::Resync(action) => mender.resync(action),
        &Mending::Dispute { from, to } => mender.open_dispute(from, to),
        &Mending::TakeBack { seq, needs_staff } => mender.ask_take_back(seq, needs_staff),
        &Mending::TakeBackAnswer { request, agree } => mender.answer_take_back(request, agree),
        Mending::Ruling(ruling) => mender.rule(ruling),
        &Mending::Appeal { ruling } => mender.appeal(ruling),
        Mending::Review(review) => mender.review(review),
        &Mending::Confirmation { seat } => mender.confirm(seat),
        Mending::Amendment(amendment) => mender.amend(amendment),
    }?;
    mender.finish()
}

impl<G: Game> Mender<'_, '_, G> {
    fn resync(&mut self, action: &Value) -> Result {
        if action["type"] != "resync" {
            return Err(Refusal::malformed("`action` is an action of the type `resync`.").into());
        }
        self.record(MatchEvent::GapNoted { note: self.note })?;
        self.play(action, None)
    }

    fn open_dispute(&mut self, from: u32, to: u32) -> Result {
        let head = self.state.head.seq;
        if from == 0 || from > to || to > head {
            let fault = format!("`from` and `to` are events from 1 to {head}, in that order.");
            return refuse(rules::DISPUTE, fault);
        }
        let disputes = self.history.disputes();
        let own = disputes.iter().filter(|it| it.is_open && it.opened_by == self.state.viewer);
        if own.count() >= MAX_OPEN_DISPUTES {
            return refuse(rules::DISPUTE, "A judge must first rule on one of your open disputes.");
        }
        self.record(MatchEvent::DisputeOpened { from, to, note: self.note })
    }
}

//! Rulings, appeals and reviews.

use super::mender::{Mender, Order};
use super::record::Stage;
use super::{Penalty, Result, Review, ReviewOutcome, Ruling, refuse};
use crate::json::parse;
use crate::log::Kind;
use crate::secret::Audience;
use crate::series::rules;
use crate::submission::check_size;
use crate::{Game, MatchEvent, MatchSecret, Refusal, Viewer};

impl<G: Game> Mender<'_, '_, G> {
    pub(super) fn rule(&mut self, ruling: &Ruling) -> Result {
        self.check(ruling)?;
        let Ruling { dispute, rewind_to, extension_minutes, .. } = *ruling;
        let (seq, flags, note) = (self.state.head.seq + 1, ruling.flags.clone(), self.note);
        let event = MatchEvent::Ruled { dispute, flags, rewind_to, extension_minutes, note };
        let secret = MatchSecret::Penalties { penalties: ruling.penalties.clone() };
        let staff = Audience::JUDGES.with(Viewer::Scorer);
        self.record_and_rewind(rewind_to, |d| d.emit_match_secret(event, staff, secret))?;

        for (index, effect) in ruling.repairs.iter().enumerate() {
            let repaired = check_size(effect)
                .and_then(|()| parse(effect))
                .map_err(|cause| Refusal::malformed(format!("{cause}.")))
                .and_then(|effect| self.order(&Order::Repair { ruling: seq, effect }));
            repaired.map_err(|refusal| refusal.within("repairs", index))?;
        }
        self.lift_overturned()?;
        self.restore_standing()?;
        self.enforce(seq, &ruling.penalties)
    }

    pub(super) fn appeal(&mut self, ruling: u32) -> Result {
        match self.stage(ruling)? {
            Stage::Given => self.record(MatchEvent::Appealed { ruling, note: self.note }),
            Stage::Appealed => refuse(rules::APPEAL, "The ruling is already under appeal."),
            Stage::Reviewed(_) => refuse(rules::APPEAL, "The ruling has been reviewed."),
        }
    }

    pub(super) fn review(&mut self, review: &Review) -> Result {
        let Review { ruling, outcome, restore_table, extension_minutes } = *review;
        let restores = match (self.stage(ruling)?, outcome) {
            (Stage::Reviewed(ReviewOutcome::Overturned), _) => {
                return refuse(rules::APPEAL, "The ruling has been overturned.");
            }
            (_, ReviewOutcome::Overturned) => self.restores(ruling, restore_table)?,
            (Stage::Appealed, _) if restore_table != Some(true) => false,
            (Stage::Appealed, _) => {
                return Err(Refusal::malformed("`restore_table` goes with `overturned`.").into());
            }
            _ => return refuse(rules::APPEAL, "The ruling is not under appeal."),
        };
        let event = MatchEvent::Reviewed { ruling, outcome, extension_minutes, note: self.note };
        self.record_and_rewind(restores.then(|| ruling - 1), |d| d.emit_match_event(event))?;
        self.lift_overturned()?;
        self.restore_standing()
    }

    fn stage(&self, ruling: u32) -> Result<Stage> {
        match self.state.record.rulings.get(&ruling) {
            Some(&stage) => Ok(stage),
            None => refuse(rules::APPEAL, format!("Event {ruling} is not a ruling.")),
        }
    }

    /// Whether overturning a ruling takes the table back to just before it.
    fn restores(&self, ruling: u32, asked: Option<bool>) -> Result<bool> {
        let later = self.history.after(ruling);
        let (own, since) =
            later.split_at(later.iter().take_while(|it| it.kind == Kind::Repair).count());
        let has_rewound = self.history.of(ruling).is_some_and(|it| it.kind == Kind::Rewind);
        let has_changed = has_rewound || !own.is_empty();
        let has_gone_on = since.iter().any(|entry| entry.kind != Kind::Record);
        match asked {
            Some(true) if self.history.is_corrected(ruling - 1) => refuse(
                rules::REWIND,
                "The table before the ruling has been corrected. Overturn it with \
                 `restore_table` false, then rewind with a new ruling.",
            ),
            Some(asked) => Ok(asked && (has_changed || has_gone_on)),
            None if has_gone_on && own.iter().any(|entry| entry.is_ending) => refuse(
                rules::APPEAL,
                "The ruling ended a game, and the match has gone on. Say in `restore_table` \
                 whether to go back into that game.",
            ),
            None => Ok(has_changed && !has_gone_on),
        }
    }

    fn check(&self, ruling: &Ruling) -> Result {
        if let Some(seq) = ruling.dispute {
            self.check_dispute(seq, &ruling.penalties)?;
        }
        if let Some(seq) = ruling.flags.iter().find(|&&seq| self.history.of(seq).is_none()) {
            return refuse(rules::DISPUTE, format!("`flags`: there is no event {seq}."));
        }
        for (index, given) in ruling.penalties.iter().enumerate() {
            let seat = given.seat;
            self.state.setup.check_seats(&[seat])?;
            if ruling.penalties[..index].iter().any(|other| other.seat == seat) {
                return refuse(rules::PENALTY, format!("{seat} is penalised twice."));
            }
        }
        ruling.rewind_to.map_or(Ok(()), |to| self.check_rewind(to))
    }

    fn check_dispute(&self, seq: u32, penalties: &[Penalty]) -> Result {
        let disputes = self.history.disputes();
        let Some(dispute) = disputes.iter().find(|it| it.seq == seq && it.is_open) else {
            return refuse(rules::DISPUTE, format!("Event {seq} is not an open dispute."));
        };
        // Both players often call a judge about the same play.
        let twins = disputes.iter().filter(|it| !it.plays.is_empty() && it.plays == dispute.plays);
        let rulings = twins.filter_map(|twin| twin.ruling);
        for earlier in rulings.filter(|&ruling| !self.state.record.is_overturned(ruling)) {
            let is_repeated = |given: &Penalty| {
                penalties.iter().any(|new| (new.seat, new.category) == (given.seat, given.category))
            };
            if let Some(Penalty { seat, .. }) =
                self.log.penalties(earlier).into_iter().find(is_repeated)
            {
                let fault = format!(
                    "The ruling at event {earlier} has penalised {seat} for these plays already. \
                     Settle this dispute without a penalty, or give a further one in a ruling \
                     that names no `dispute`."
                );
                return refuse(rules::PENALTY, fault);
            }
        }
        Ok(())
    }

    fn check_rewind(&self, to: u32) -> Result {
        let fault = match self.history.of(to) {
            None => format!("There is no event {to}."),
            Some(_) if self.history.is_corrected(to) => {
                format!(
                    "The table at event {to} has been corrected. Name the event that replaces it."
                )
            }
            Some(entry) if entry.last != to => {
                let (before, after) = (entry.first - 1, entry.last);
                format!("Event {to} is in the middle of an action. Rewind to {before} or {after}.")
            }
            Some(_) if to >= self.state.table_seq => {
                format!("The table has not changed since event {to}.")
            }
            Some(_) => return Ok(()),
        };
        refuse(rules::REWIND, fault)
    }
}

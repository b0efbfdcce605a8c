//! Confirming and amending a result.

use super::mender::{Mender, Order};
use super::{Amendment, Result, refuse};
use crate::series::{check_stated_score, is_behind, rules};
use crate::{Game, MatchEvent, MatchResult, Refusal, ResultKind, Seat};

impl<G: Game> Mender<'_, '_, G> {
    /// Staff confirm for a seat that has signed the paper slip.
    pub(super) fn confirm(&mut self, seat: Option<Seat>) -> Result {
        let seat = match (seat, self.sender.seat) {
            (Some(seat), Some(own)) if seat != own => {
                return Err(Refusal::forbidden("A seat confirms only for itself.").into());
            }
            (Some(seat), _) | (None, Some(seat)) => seat,
            (None, None) => return Err(Refusal::malformed("Say which `seat` confirms.").into()),
        };
        self.state.setup.check_seats(&[seat])?;
        let result = self.official()?;
        if self.state.record.confirmed_by(Some(&result)).contains(&seat) {
            return refuse(rules::NO_RESULT, format!("{seat} has confirmed this result."));
        }
        self.record(MatchEvent::ResultConfirmed { seat, result })
    }

    pub(super) fn amend(&mut self, amendment: &Amendment) -> Result {
        let MatchResult { winner: former, games_won, mut losers, .. } = self.official()?;
        let games_won = amended_score(games_won, former, amendment.winner);
        losers.retain(|_| amendment.outcome == Some(ResultKind::Draw));
        let result = MatchResult {
            losers,
            outcome: amendment.outcome.unwrap_or(ResultKind::Win),
            winner: amendment.winner,
            reason: amendment.reason.as_deref().unwrap_or("reported").into(),
            games_won: amendment.games_won.clone().unwrap_or(games_won),
        };
        if amendment.games_won.is_some() {
            check_stated_score(&result)?;
        }
        Ok(self.order(&Order::Amend { result, note: self.note })?)
    }

    fn official(&self) -> Result<MatchResult> {
        match self.state.play.series.official() {
            Some(result) => Ok(result.clone()),
            None => refuse(rules::NO_RESULT, "The match has no result yet."),
        }
    }
}

/// The score to store with an amended result. If the old score contradicts it, it becomes zeros.
fn amended_score(mut games: Vec<u8>, former: Option<Seat>, winner: Option<Seat>) -> Vec<u8> {
    match (former, winner) {
        (Some(_), None) => games.fill(0),
        (_, Some(winner)) if former != Some(winner) && is_behind(&games, winner) => {
            match former.filter(|&former| !is_behind(&games, former)) {
                Some(former) => games.swap(former.index(), winner.index()),
                None => games.fill(0),
            }
        }
        _ => {}
    }
    games
}

//! An entrant's tiebreaks, opponent by opponent.

use serde::Serialize;
use utoipa::ToSchema;
use uuid::Uuid;

use super::percent::{Percent, Share};
use super::scores::{RoundOutcome, Scores, WinsLossesDraws};
use crate::EntrantId;

#[derive(Clone, Debug, PartialEq, Eq, Serialize, ToSchema)]
pub struct Explanation {
    /// The last round that counts. A dropped player's tiebreaks freeze at their last result.
    pub counted_through: u8,
    /// One for each opponent, and one for each round without any. Each tiebreak is the mean of
    /// its column.
    pub lines: Vec<ExplanationLine>,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, ToSchema)]
pub struct ExplanationLine {
    pub round: u8,
    pub outcome: RoundOutcome,
    /// The points for the round. With several opponents, they are on the first one's line.
    pub points: u32,
    pub r#match: Option<Uuid>,
    pub opponent: Option<EntrantId>,
    /// The opponent's results that count: all but their unearned byes.
    pub record: Option<WinsLossesDraws>,
    /// The opponent's wins and half their draws, over that record. The mean takes it unrounded.
    pub win_pct: Option<Percent>,
    /// Which limit gave `win_pct`, if one did.
    pub limit: Option<WinLimit>,
    /// The opponent's own first tiebreak.
    pub opponents_win_pct: Option<Percent>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, ToSchema)]
#[serde(rename_all = "snake_case")]
pub enum WinLimit {
    /// Nobody counts for less than 25%.
    Floor,
    /// Someone who dropped before the end counts for at most 75%.
    Cap,
}

impl Scores<'_> {
    pub fn explain(&self, id: EntrantId) -> Explanation {
        let counted_through = self.last_counted(id);
        let mut lines = Vec::new();
        for played in self.played(id) {
            let perfect = (played.outcome == RoundOutcome::EarnedBye).then_some(Percent::ALL);
            let alone = ExplanationLine {
                round: played.round,
                outcome: played.outcome,
                points: 0,
                r#match: played.table.map(|table| table.r#match),
                opponent: None,
                record: None,
                win_pct: perfect,
                limit: None,
                opponents_win_pct: perfect,
            };
            let first = lines.len();
            let opponents = played.opponents(id).flatten();
            lines.extend(opponents.map(|other| self.against(other, counted_through, &alone)));
            if lines.len() == first {
                lines.push(alone);
            }
            lines[first].points = played.outcome.points(self.tournament.settings.points);
        }
        Explanation { counted_through, lines }
    }

    fn against(&self, id: EntrantId, through: u8, line: &ExplanationLine) -> ExplanationLine {
        let (record, win) = (self.counted(id, through), self.win(id, through));
        let unlimited = Share::won(record.wins, record.losses, record.draws);
        let limit = if win > unlimited { WinLimit::Floor } else { WinLimit::Cap };
        ExplanationLine {
            opponent: Some(id),
            record: Some(record),
            win_pct: Some(Share::mean([win].into_iter())),
            limit: (win != unlimited).then_some(limit),
            opponents_win_pct: Some(self.opponents_win(id, through)),
            ..line.clone()
        }
    }
}

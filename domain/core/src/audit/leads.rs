use serde::Serialize;
use utoipa::ToSchema;

use super::Result;
use crate::log::LoggedAction;
use crate::{Gauges, Log, Viewer};

/// How the game stood at the end of one turn.
#[derive(Debug, Serialize, ToSchema)]
pub struct Lead {
    /// The turn's last play.
    pub seq: u32,
    game: u8,
    /// 0 for the set-up.
    turn: u32,
    /// For each seat, how near it is to winning, from 0 to 100, going by public facts.
    lead: Vec<u8>,
}

impl Log<'_> {
    /// Leaves out what has been undone.
    pub fn leads(self) -> Result<Vec<Lead>> {
        let (history, mut turns) = (self.history()?, Vec::<Lead>::new());
        self.walk(Viewer::Public, |state| {
            let (seq, Gauges { game, turn, leads: lead, .. }) = (state.head().seq, state.gauges());
            if game > 0 && history.of(seq).is_some_and(LoggedAction::counts) {
                turns.pop_if(|last| (last.game, last.turn) == (game, turn));
                turns.push(Lead { seq, game, turn, lead });
            }
        })?;
        Ok(turns)
    }
}

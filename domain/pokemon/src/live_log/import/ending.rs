//! The end of the game.

use matchbook_core::{MatchAction, Scope, Seat};

use super::Importer;
use crate::live_log::statement::Ending;
use crate::{Action, SideResync, Step};

impl Importer<'_, '_> {
    pub(super) fn end(&mut self, winner: Seat, ending: Option<Ending>) {
        let loser = winner.opponent();
        let cannot_draw = self.table().step == Step::Draw && self.side(loser).deck.count() == 0;
        let (reason, action) = match ending {
            Some(Ending::Concession) => {
                return self.send(MatchAction::Concede { seat: loser, scope: Scope::Game });
            }
            Some(Ending::Inactivity) => return self.award(winner, "inactivity"),
            Some(Ending::Time) => return self.award(winner, "time"),
            Some(Ending::CardEffect) => return self.award(winner, "card_effect"),
            Some(Ending::Prizes) => ("prizes", Action::DeclareEnd {}),
            Some(Ending::NoPokemon) => ("no_pokemon", Action::DeclareEnd {}),
            None if !cannot_draw => ("unstated", Action::DeclareEnd {}),
            Some(Ending::DeckOut) | None => {
                self.empty_deck(loser);
                ("deck_out", Action::Draw { seat: loser, card: None })
            }
        };
        let result =
            self.judge(action.clone()).ok().and_then(|outcome| outcome.after.summary().result);
        if result.is_some_and(|result| result.winner == Some(winner)) {
            return self.send(action);
        }
        if ending.is_some() {
            self.gap(format!("The table does not show that {winner} has won."), Default::default());
        }
        self.award(winner, reason);
    }

    fn empty_deck(&mut self, seat: Seat) {
        let left = self.side(seat).deck.count();
        if left > 0 {
            let cause = format!("The deck of {seat} runs out, but should have {left} left.");
            self.mend_side(cause, SideResync { deck: Some(0), ..SideResync::unchanged(seat) });
        }
    }

    fn award(&mut self, winner: Seat, reason: &str) {
        self.send(MatchAction::EndGame { winner: Some(winner), reason: reason.to_owned() });
    }
}

//! Keeps the table and the score in line with the rulings that stand.

use super::mender::{Mender, Order};
use super::recount::recount;
use super::{Enforcement, Penalty, Result, Sanction, refuse};
use crate::series::rules;
use crate::{Game, Log, Scope};

impl<G: Game> Mender<'_, '_, G> {
    /// Applies the penalties of a new ruling.
    pub(super) fn enforce(&mut self, ruling: u32, penalties: &[Penalty]) -> Result {
        for sanction in Sanction::ALL {
            let given = penalties.iter().filter(|it| it.penalty.sanction() == Some(sanction));
            let seats: Vec<_> = given.map(|given| given.seat).collect();
            // A loss that comes too late is only recorded. The judge gives it in the next match.
            let (series, setup) = (&self.state.play.series, &self.state.setup);
            let is_too_late = (sanction.forfeits())
                .is_some_and(|scope| self.is_final() || !series.can_forfeit(scope, setup));
            if !seats.is_empty() && !is_too_late {
                self.order(&Order::Enforce(Enforcement { ruling, sanction, seats }))?;
            }
        }
        Ok(())
    }

    /// Takes back all that overturned penalties have decided. It runs after every ruling, review
    /// and correction, because a rewind can bring such a penalty back.
    pub(super) fn lift_overturned(&mut self) -> Result {
        let record = self.state.record.clone();
        if !record.sanctions.iter().any(|(penalty, _)| record.is_overturned(penalty.ruling)) {
            return Ok(());
        }
        for penalty in self.state.play.enforced.clone() {
            if record.is_overturned(penalty.ruling) {
                self.order(&Order::Lift(penalty))?;
            }
        }
        let events = [self.log.events, &self.added].concat();
        let log = Log { events: &events, ..self.log };
        let series = recount::<G>(log, &record, self.sender.catalogue)?;
        if series != self.state.play.series {
            self.order(&Order::Restate { score: series.score(), result: series.result })?;
        }
        Ok(())
    }

    /// Applies again the penalties that stand but that a rewind has taken off the table.
    pub(super) fn restore_standing(&mut self) -> Result {
        let record = self.state.record.clone();
        for &(ref penalty, game) in &record.sanctions {
            if record.is_overturned(penalty.ruling) || self.state.play.enforced.contains(penalty) {
                continue;
            }
            let series = &self.state.play.series;
            let is_between_games = !series.playing && series.result.is_none();
            let has_just_ended = is_between_games && series.game() == game;
            let order = match penalty.sanction.forfeits() {
                Some(Scope::Match) => Order::Enforce,
                _ if series.upcoming() < game => {
                    let ruling = penalty.ruling;
                    let fault = format!(
                        "The ruling at event {ruling} gave a penalty in game {game}. Overturn it first."
                    );
                    return refuse(rules::REWIND, fault);
                }
                Some(_) if has_just_ended && self.state.setup.follows_handbook() => Order::Enforce,
                _ if series.upcoming() > game => continue,
                Some(_) if is_between_games => Order::EnforceInNextGame,
                None if series.result.is_some() => continue,
                _ => Order::Enforce,
            };
            self.order(&order(penalty.clone()))?;
        }
        Ok(())
    }
}

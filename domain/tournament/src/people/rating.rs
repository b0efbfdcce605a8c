//! Glicko-2, with each match as a rating period of its own.

use chrono::TimeDelta;
use serde::Serialize;
use skillratings::Outcomes;
use skillratings::glicko2::{self, Glicko2Config, Glicko2Rating};
use utoipa::ToSchema;

use super::SeatOutcome;

/// A Glicko-2 rating.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, ToSchema)]
pub struct Rating {
    /// 1500 for a new player.
    pub rating: f64,
    /// How unsure the rating is: 350 for a new player.
    pub deviation: f64,
    pub volatility: f64,
}

/// A player as they come to a match, and how it ended for them.
#[derive(Clone, Copy, Debug)]
pub struct Contestant {
    /// Their rating after their last match, and how long ago that was.
    pub before: Option<(Rating, TimeDelta)>,
    pub outcome: SeatOutcome,
}

/// Whether a result with this reason says anything about skill.
pub fn is_rated(reason: &str) -> bool {
    reason != "no_show"
}

/// Each contestant's rating after the match, or `None` if it tells nothing of them. The winner
/// beats each of the others, who are not ranked among themselves.
pub fn rate(contestants: &[Contestant]) -> Vec<Option<Rating>> {
    let seated = || contestants.iter().enumerate();
    let after = |(seat, own): (usize, &Contestant)| {
        let results: Vec<_> = (seated().filter(|(other, _)| *other != seat))
            .filter_map(|(_, other)| Some((other.strength(), own.against(other)?)))
            .collect();
        let config = Glicko2Config::new();
        (!results.is_empty())
            .then(|| rounded(glicko2::glicko2_rating_period(&own.strength(), &results, &config)))
    };
    seated().map(after).collect()
}

impl Contestant {
    /// Each idle week adds the doubt of one empty rating period.
    fn strength(&self) -> Glicko2Rating {
        let Some((Rating { rating, deviation, volatility }, idle)) = self.before else {
            return Glicko2Rating::new();
        };
        let drift = volatility * (idle.num_weeks().max(0) as f64).sqrt();
        let decayed =
            glicko2::decay_deviation(&Glicko2Rating { rating, deviation, volatility: drift });
        Glicko2Rating { volatility, ..decayed }
    }

    fn against(&self, other: &Self) -> Option<Outcomes> {
        match (self.outcome, other.outcome) {
            (SeatOutcome::Win, _) | (SeatOutcome::Draw, SeatOutcome::Loss) => Some(Outcomes::WIN),
            (_, SeatOutcome::Win) | (SeatOutcome::Loss, SeatOutcome::Draw) => Some(Outcomes::LOSS),
            (SeatOutcome::Draw, SeatOutcome::Draw) => Some(Outcomes::DRAW),
            _ => None,
        }
    }
}

/// Rounding lets the effect of an amended result die out, so that re-rating can stop there.
fn rounded(Glicko2Rating { rating, deviation, volatility }: Glicko2Rating) -> Rating {
    let round = |value: f64, scale: f64| (value * scale).round() / scale;
    Rating {
        rating: round(rating, 1e2),
        deviation: round(deviation, 1e2),
        volatility: round(volatility, 1e6),
    }
}

#[cfg(test)]
mod tests {
    use super::SeatOutcome::{Draw, Loss, Win};
    use super::*;

    fn newcomers(outcomes: &[SeatOutcome]) -> Vec<Option<f64>> {
        let new = |&outcome| Contestant { before: None, outcome };
        let rated = rate(&outcomes.iter().map(new).collect::<Vec<_>>());
        rated.into_iter().map(|after| after.map(|after| after.rating)).collect()
    }

    #[test]
    fn newcomers_move_apart_unless_nobody_won() {
        assert_eq!(newcomers(&[Win, Loss]), [Some(1662.31), Some(1337.69)]);
        assert_eq!(newcomers(&[Draw, Draw]), [Some(1500.0); 2]);
        assert_eq!(newcomers(&[Loss, Loss]), [None; 2]);
        assert_eq!(newcomers(&[Win]), [None]);
    }

    #[test]
    fn the_winner_of_a_table_beats_each_of_the_rest() {
        let after = newcomers(&[Loss, Win, Loss]);
        assert_eq!([after[0], after[2]], [Some(1337.69); 2]);
        assert!(after[1] > Some(1662.31));
    }

    #[test]
    fn those_who_draw_beat_one_who_conceded() {
        let after = newcomers(&[Draw, Loss, Draw]);
        assert!(after[0] > Some(1500.0) && after[1].is_some_and(|rating| rating < 1500.0));
    }

    #[test]
    fn a_rating_moves_further_after_a_long_break() {
        let gain = |weeks| {
            let settled = Rating { rating: 1500.0, deviation: 60.0, volatility: 0.06 };
            let before = Some((settled, TimeDelta::weeks(weeks)));
            let table =
                [Contestant { before, outcome: Win }, Contestant { before: None, outcome: Loss }];
            rate(&table)[0].unwrap().rating - 1500.0
        };
        assert!(gain(0) < gain(52));
        assert_eq!(gain(5_000), gain(50_000));
    }
}

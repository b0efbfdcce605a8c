//! When the games so far decide a match.

use super::Series;
use crate::{Game, Seat, Setup};

impl<G: Game> Setup<G> {
    /// Version 1 gave a Game Loss between games to the next game, counted a double Game Loss for
    /// nobody, and let a match of a cut be drawn.
    pub(crate) fn follows_handbook(&self) -> bool {
        self.series_version >= 2
    }

    /// A match of a cut goes on, with tiebreaker games if need be, until somebody wins it.
    pub(super) fn needs_winner(&self) -> bool {
        self.follows_handbook() && self.higher_seed.is_some()
    }

    /// The games that win a match outright, and so also the games that lose it.
    pub(super) fn majority(&self) -> u8 {
        self.best_of / 2 + 1
    }
}

pub(super) enum Ending {
    Win(Seat),
    Draw,
}

impl Series {
    /// How the finished games end the match, or `None` if another game is needed.
    pub(super) fn ending(&self, setup: &Setup<impl Game>) -> Option<Ending> {
        let ending = self.by_losses(setup).or_else(|| self.by_wins(setup))?;
        (matches!(ending, Ending::Win(_)) || !setup.needs_winner()).then_some(ending)
    }

    /// A best of three is lost by losing two games, and a double Game Loss is a lost game for both
    /// players (TCG Tournament Handbook of January 2026, 7.2).
    fn by_losses(&self, setup: &Setup<impl Game>) -> Option<Ending> {
        let seats = [Seat(0), Seat(1)];
        if !setup.follows_handbook() || setup.seats != 2 || seats.iter().any(|&s| self.has_left(s))
        {
            return None;
        }
        let [first, second] = seats.map(|seat| {
            let games = self.finished.iter();
            games
                .filter(|it| it.winner == Some(seat.opponent()) || it.losers.contains(&seat))
                .count()
        });
        (first.max(second) >= setup.majority().into()).then(|| match first.cmp(&second) {
            std::cmp::Ordering::Less => Ending::Win(Seat(0)),
            std::cmp::Ordering::Greater => Ending::Win(Seat(1)),
            std::cmp::Ordering::Equal => Ending::Draw,
        })
    }

    /// The leader wins once no other seat can catch up.
    fn by_wins(&self, setup: &Setup<impl Game>) -> Option<Ending> {
        let mut ranked: Vec<_> = Seat::all(setup.seats).zip(self.games_won(setup.seats)).collect();
        ranked.retain(|(seat, _)| !self.has_left(*seat));
        ranked.sort_by_key(|&(_, games)| std::cmp::Reverse(games));
        let to_play = setup.best_of.saturating_sub(self.game());
        match ranked[..] {
            [(last, _)] => Some(Ending::Win(last)),
            [(leader, most), (_, next), ..] if most - next > to_play => Some(Ending::Win(leader)),
            _ => (to_play == 0).then_some(Ending::Draw),
        }
    }
}

//! The date of a tournament's matches, by which histories and ratings put them in order.

use chrono::{DateTime, NaiveDate, NaiveTime, TimeDelta, Utc};

use super::{Format, Tournament};

/// A day ends in the world's last time zone this long after it began in UTC.
const DAY_ANYWHERE: TimeDelta = TimeDelta::hours(36);
const NOON: TimeDelta = TimeDelta::hours(12);

/// When a match was played of which only the day is known: at noon in UTC, as in a tournament, or
/// at the day's start while that noon is still to come.
pub fn opening_time(day: NaiveDate, now: DateTime<Utc>) -> DateTime<Utc> {
    let midnight = day.and_time(NaiveTime::MIN).and_utc();
    if midnight + NOON <= now { midnight + NOON } else { midnight }
}

impl Tournament {
    /// The date of a match that opens `now` in this round, where `day` is the tournament's date.
    ///
    /// An event from TOM has no true times, and neither has one that was opened when its day was
    /// over. Its rounds are dated at noon plus a minute for each round.
    pub fn match_date(&self, day: NaiveDate, round: u8, now: DateTime<Utc>) -> DateTime<Utc> {
        let midnight = day.and_time(NaiveTime::MIN).and_utc();
        let is_entered_afterwards = self.opened_at - midnight >= DAY_ANYWHERE;
        if self.settings.format != Format::Tom && !is_entered_afterwards {
            return now;
        }
        now.min(midnight + NOON + TimeDelta::minutes(round.into()))
    }
}

#[cfg(test)]
mod tests {
    use matchbook_core::Digest;
    use uuid::Uuid;

    use super::*;
    use crate::{Settings, TournamentEdit};

    fn time(text: &str) -> DateTime<Utc> {
        text.parse().unwrap()
    }

    /// The date of round 2 of a tournament of 6 March, as its replayed log gives it.
    fn dated(opened: &str, paired: &str) -> DateTime<Utc> {
        let settings = Settings::new("pokemon-dp", Digest::of(b""));
        let edit = TournamentEdit::open(Uuid::max(), settings, time(opened), None, Uuid::nil);
        let (_, events) = edit.unwrap().seal();
        let tournament = Tournament::replay(Uuid::max(), &events).unwrap();
        tournament.match_date("2026-03-06".parse().unwrap(), 2, time(paired))
    }

    #[test]
    fn an_evening_event_west_of_greenwich_keeps_its_true_times() {
        for zone in ["-05:00", "-08:00", "-11:00"] {
            let paired = format!("2026-03-06T23:30:00{zone}");
            assert_eq!(dated(&format!("2026-03-06T23:00:00{zone}"), &paired), time(&paired));
        }
    }

    #[test]
    fn an_event_that_was_opened_early_or_is_put_off_keeps_its_true_times() {
        let paired = "2026-03-10T18:00:00Z";
        for opened in ["2026-02-01T09:00:00Z", "2026-03-06T09:00:00Z"] {
            assert_eq!(dated(opened, paired), time(paired));
        }
    }

    #[test]
    fn an_event_that_is_opened_when_its_day_is_over_everywhere_is_dated_from_its_noon() {
        let date = dated("2026-03-07T12:00:00Z", "2026-03-07T12:05:00Z");
        assert_eq!(date, time("2026-03-06T12:02:00Z"));
    }
}

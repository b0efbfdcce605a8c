//! Plays a 12-round event of 4,096 players, and times its pairings and its final standings.

use std::hint::black_box;
use std::time::{Duration, Instant};

use chrono::DateTime;
use matchbook_core::{Digest, MatchResult, ResultKind, Seat};
use matchbook_tournament::{
    Division, EntrantId, Entry, Recorded, Scores, Settings, Tournament, TournamentEdit,
};
use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;
use uuid::Uuid;

const PLAYERS: u32 = 4096;
const ROUNDS: u8 = 12;

fn main() {
    for (name, table_size, sides) in [
        ("tables of two", 2, vec![]),
        ("with sides", 2, vec!["dark".into(), "light".into()]),
        ("tables of four", 4, vec![]),
    ] {
        let usual = Settings::new("any", Digest::of(b""));
        let (edit, pairings) = play(Settings { table_size, sides, rounds: Some(ROUNDS), ..usual });
        let (tournament, events) = edit.seal();
        let standings = (0..10).map(|_| time(|| Scores::new(&tournament, None).standings())).max();
        let replay = time(|| Tournament::replay(Uuid::max(), &events).unwrap());
        println!(
            "{name}: pairing round {ROUNDS} {:.0?}, slowest round {:.0?}, standings {:.0?}, \
             replay of {} events {replay:.0?}",
            pairings.last().unwrap(),
            pairings.iter().max().unwrap(),
            standings.unwrap(),
            events.len(),
        );
    }
}

/// One match in ten is a tie. Nobody drops until the last round is paired, so it has everyone.
fn play(settings: Settings) -> (TournamentEdit, Vec<Duration>) {
    let (mut rng, mut ids) = (ChaCha8Rng::seed_from_u64(1), (1..).map(Uuid::from_u128));
    let new_match = move || ids.next().unwrap();
    let mut edit =
        TournamentEdit::open(Uuid::max(), settings, DateTime::UNIX_EPOCH, None, new_match).unwrap();
    for lot in 0..PLAYERS {
        edit.enter(Entry { division: Division::Masters, late: false, earned_byes: 0, lot })
            .unwrap();
    }
    let mut times = Vec::new();
    for _ in 0..ROUNDS {
        times.push(time(|| edit.pair_round(None, rng.random()).unwrap()));
        for table in edit.rounds.last().unwrap().pairings.tables.clone() {
            let seat = Seat(rng.random_range(0..table.seats.len() as u8));
            let winner = rng.random_ratio(9, 10).then_some(seat);
            let outcome = if winner.is_some() { ResultKind::Win } else { ResultKind::Draw };
            let result = Some(MatchResult {
                outcome,
                winner,
                reason: "reported".into(),
                games_won: vec![],
                losers: vec![],
            });
            edit.record(Recorded { r#match: table.r#match, seq: 2, hash: Digest::of(b""), result });
        }
    }
    (1..=PLAYERS).step_by(10).for_each(|id| edit.drop_entrant(EntrantId(id)).unwrap());
    (edit, times)
}

fn time<T>(work: impl FnOnce() -> T) -> Duration {
    let start = Instant::now();
    black_box(work());
    start.elapsed()
}

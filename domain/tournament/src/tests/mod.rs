mod changes;
mod cut;
mod league;
mod pairing;
mod standings;

use std::collections::HashSet;

use chrono::DateTime;
use matchbook_core::{Digest, GameRecord, MatchResult, ResultKind, Seat};
use uuid::Uuid;

use super::*;

pub(crate) fn open(change: impl FnOnce(&mut Settings)) -> TournamentEdit {
    let mut settings = Settings::new("pokemon-dp", Digest::of(b""));
    change(&mut settings);
    let mut last = 0;
    let new_match = move || {
        last += 1;
        Uuid::from_u128(last)
    };
    TournamentEdit::open(Uuid::max(), settings, DateTime::UNIX_EPOCH, None, new_match).unwrap()
}

pub(crate) fn record(
    edit: &mut TournamentEdit,
    id: Uuid,
    outcome: ResultKind,
    winner: Option<Seat>,
) {
    let result = MatchResult {
        outcome,
        winner,
        reason: "reported".into(),
        games_won: vec![],
        losers: vec![],
    };
    let seq = edit.head.seq;
    edit.record(Recorded { r#match: id, seq, hash: Digest::of(b""), result: Some(result) });
}

fn entry(lot: u32) -> Entry {
    Entry { division: Division::Masters, late: false, earned_byes: 0, lot }
}

fn with_players(players: u32, change: impl FnOnce(&mut Settings)) -> TournamentEdit {
    let mut edit = open(change);
    for lot in 0..players {
        edit.enter(entry(lot)).unwrap();
    }
    edit
}

fn last_round(edit: &TournamentEdit) -> Pairings {
    edit.rounds.last().unwrap().pairings.clone()
}

fn seats(round: &Pairings) -> Vec<Vec<u32>> {
    round.tables.iter().map(|table| table.seats.iter().map(|id| id.0).collect()).collect()
}

/// Ends the last round. At each table, the seat with the lowest `rank` wins.
fn finish_round(edit: &mut TournamentEdit, rank: impl Fn(u32) -> u32) {
    for table in last_round(edit).tables {
        let winner = (0..).map(Seat).zip(&table.seats).min_by_key(|(_, id)| rank(id.0));
        record(edit, table.r#match, ResultKind::Win, winner.map(|(seat, _)| seat));
    }
}

/// Plays a round as it is given. The first of each pair wins.
fn play(edit: &mut TournamentEdit, tables: &[[u32; 2]], byes: &[u32]) {
    let ids = |numbers: &[u32]| numbers.iter().copied().map(EntrantId).collect::<Vec<_>>();
    edit.pair_round(None, 0).unwrap();
    let seating = Seating {
        tables: tables.iter().map(|table| ids(table)).collect(),
        byes: ids(byes),
        ..Seating::default()
    };
    edit.seat(seating, &HashSet::new()).unwrap();
    finish_round(edit, |id| tables.iter().any(|&[_, loser]| loser == id).into());
}

fn order(edit: &TournamentEdit) -> Vec<u32> {
    Scores::new(edit, None).standings().iter().map(|standing| standing.entrant.0).collect()
}

#[test]
fn attendance_suggests_rounds_cuts_and_pods() {
    let cup = [8, 9, 12, 18, 21, 41, 226, 227, 4096].map(|n| Structure::Cup.suggest(n));
    assert_eq!(cup.map(|plan| plan.rounds), [3, 4, 4, 5, 5, 6, 8, 9, 10]);
    assert_eq!(cup.map(|plan| plan.cut), [0, 4, 4, 4, 8, 8, 8, 8, 8]);

    let mut edit = open(|_| {});
    for (division, players) in Division::ALL.into_iter().zip([2, 9, 18]) {
        (0..players).for_each(|lot| assert!(edit.enter(Entry { division, ..entry(lot) }).is_ok()));
    }
    edit.pair_round(None, 1).unwrap();
    let pods: Vec<_> = edit.pods().iter().map(|pod| (pod.divisions.len(), pod.rounds)).collect();
    assert_eq!(pods, [(2, 4), (1, 5)]);
    assert_eq!(Division::ALL.map(|division| edit.cut(division)), [0, 4, 4]);
    let numbers: Vec<_> = edit.tables().map(|(_, table)| table.number).collect();
    assert_eq!(numbers, (1..=14).collect::<Vec<_>>());
}

#[test]
fn the_extra_turns_follow_the_turn_in_progress() {
    let mut edit = with_players(2, |settings| settings.best_of = 3);
    edit.pair_round(None, 0).unwrap();
    let id = last_round(&edit).tables[0].r#match;
    let at =
        |turns| [GameRecord { first: None, turns, winner: None, reason: None, losers: vec![] }];
    edit.call_time(id, &at(9)).unwrap();
    let level =
        Stoppage { games_won: vec![0, 0], prizes_left: None, leader: Some(Seat(0)), absent: None };
    assert_eq!(edit.winner_on_time(id, &at(11), &level).unwrap_err().code, "tournament.play_on");
    assert_eq!(edit.winner_on_time(id, &at(12), &level), Ok(None));
    let late = Stoppage { games_won: vec![1, 0], absent: Some(Seat(0)), ..level };
    assert_eq!(edit.winner_on_time(id, &at(12), &late), Ok(Some(Seat(1))));
}

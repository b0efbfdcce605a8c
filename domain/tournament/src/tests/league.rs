use super::{play, with_players};
use crate::Division::{self, Junior, Masters, Senior};
use crate::league::{Finish, Scoring};

fn finish(division: Division, place: u32, wins: u8) -> Finish {
    Finish { division, place: Some(place), wins, losses: 0, draws: 0 }
}

fn wins_only() -> Scoring {
    Scoring { attendance: 0, win: 1, places: Vec::new(), ..Scoring::default() }
}

#[test]
fn an_event_pays_for_attendance_matches_and_the_place() {
    let second = Finish { draws: 1, ..finish(Masters, 2, 3) };
    let table = Scoring::default().table(&[vec![('a', second), ('b', finish(Masters, 9, 0))]]);
    let parts = table.iter().map(|total| total.scores[0].1);
    let parts = parts.map(|it| [it.attendance_points, it.match_points, it.place_points, it.points]);
    assert_eq!(parts.collect::<Vec<_>>(), [[1, 10, 6, 17], [1, 0, 0, 1]]);
}

#[test]
fn only_the_best_events_count_and_of_equal_ones_the_earlier() {
    let events = [2, 1, 3, 2].map(|wins| vec![('a', finish(Masters, 1, wins))]);
    let table = Scoring { best: Some(2), ..wins_only() }.table(&events);
    let counted: Vec<_> = table[0].scores.iter().map(|(_, score)| score.counts).collect();
    assert_eq!((table[0].points, counted), (5, vec![true, false, true, false]));
}

#[test]
fn equal_totals_share_a_place_and_the_next_is_skipped() {
    let event = ('a'..).zip([1, 2, 3, 2]).map(|(id, wins)| (id, finish(Masters, 1, wins)));
    let table = wins_only().table(&[event.collect()]);
    let places: Vec<_> = table.iter().map(|total| (total.player, total.place)).collect();
    assert_eq!(places, [('c', 1), ('b', 2), ('d', 2), ('a', 4)]);
}

#[test]
fn points_stay_in_their_division_unless_the_league_has_one_table() {
    let events = [vec![('a', finish(Junior, 1, 2))], vec![('a', finish(Senior, 1, 3))]];
    let lines = |by_division| {
        let table = Scoring { by_division, ..wins_only() }.table(&events);
        table.iter().map(|it| (it.division, it.place, it.points)).collect::<Vec<_>>()
    };
    assert_eq!(lines(true), [(Some(Junior), 1, 2), (Some(Senior), 1, 3)]);
    assert_eq!(lines(false), [(None, 1, 5)]);
}

#[test]
fn an_unfinished_event_has_wins_and_byes_but_no_places() {
    let mut edit = with_players(3, |_| {});
    assert_eq!(edit.finishes(), []);
    play(&mut edit, &[[1, 2]], &[3]);
    let finishes = edit.finishes();
    let mut found: Vec<_> = finishes.iter().map(|(id, it)| (id.0, it.wins, it.place)).collect();
    found.sort_unstable();
    assert_eq!(found, [(1, 1, None), (2, 0, None), (3, 1, None)]);
}

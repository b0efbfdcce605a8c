use super::*;

/// A cut in which each entrant's seed is their number.
fn cut_of(size: u16, table_size: u8) -> TournamentEdit {
    let mut edit = with_players(size.into(), |settings| {
        (settings.rounds, settings.cut, settings.table_size) = (Some(1), Some(size), table_size);
    });
    play(&mut edit, &[], &(1..=size.into()).collect::<Vec<_>>());
    edit
}

fn next(edit: &mut TournamentEdit, rank: impl Fn(u32) -> u32) -> Vec<Vec<u32>> {
    edit.pair_round(None, 0).unwrap();
    finish_round(edit, rank);
    seats(&last_round(edit))
}

#[test]
fn neighbouring_winners_meet_and_losers_are_placed_by_swiss_rank() {
    let mut edit = cut_of(8, 2);
    let upset = |id| id % 8;
    assert_eq!(next(&mut edit, upset), [[1, 8], [5, 4], [3, 6], [7, 2]]);
    assert_eq!(next(&mut edit, upset), [[8, 4], [3, 2]]);
    assert_eq!(next(&mut edit, upset), [[8, 2]]);
    assert_eq!(order(&edit), [8, 2, 3, 4, 1, 5, 6, 7]);
    assert_eq!(edit.pair_round(None, 0).unwrap_err().code, "tournament.no_round");
}

#[test]
fn the_best_seeds_get_the_byes_of_an_uneven_cut() {
    let mut edit = cut_of(6, 2);
    assert_eq!(next(&mut edit, |id| id), [[5, 4], [3, 6]]);
    assert_eq!(next(&mut edit, |id| id), [[1, 4], [3, 2]]);
}

#[test]
fn a_disqualified_winner_is_replaced_by_their_last_opponent() {
    let mut edit = cut_of(4, 2);
    next(&mut edit, |id| id);
    edit.disqualify(EntrantId(1)).unwrap();
    assert_eq!(next(&mut edit, |id| 9 - id), [[4, 2]]);
    assert_eq!(order(&edit), [4, 2, 3]);
}

#[test]
fn a_finalist_who_drops_is_second() {
    let mut edit = cut_of(4, 2);
    next(&mut edit, |id| id);
    edit.drop_entrant(EntrantId(1)).unwrap();
    assert!(next(&mut edit, |id| id).is_empty());
    assert_eq!(order(&edit), [2, 1, 3, 4]);
    assert!(edit.pair_round(None, 0).is_err());
}

#[test]
fn a_bracket_that_is_kept_places_players_by_how_far_they_played() {
    for amended in [1, 2] {
        let mut edit = cut_of(4, 2);
        assert_eq!(next(&mut edit, |id| 9 - id), [[1, 4], [3, 2]]);
        let semifinals = last_round(&edit).tables;
        assert_eq!(next(&mut edit, |id| id), [[4, 3]]);
        for (table, loser) in semifinals.iter().zip([Seat(0), Seat(1)]).take(amended) {
            record(&mut edit, table.r#match, ResultKind::Win, Some(loser));
        }
        edit.keep_bracket(None).unwrap();
        assert_eq!(order(&edit), [3, 4, 1, 2], "{amended} amended");
    }
}

#[test]
fn a_drawn_elimination_match_stops_the_bracket() {
    let mut edit = cut_of(4, 2);
    next(&mut edit, |id| id);
    let table = last_round(&edit).tables[0].r#match;
    record(&mut edit, table, ResultKind::Draw, None);
    assert_eq!(edit.pair_round(None, 0).unwrap_err().code, "tournament.play_on");
    assert_eq!(edit.finish().unwrap_err().code, "tournament.play_on");
}

#[test]
fn the_winners_of_shared_tables_meet_at_the_last() {
    let mut edit = cut_of(8, 4);
    assert_eq!(next(&mut edit, |id| id), [[1, 4, 5, 8], [2, 3, 6, 7]]);
    assert_eq!(next(&mut edit, |id| id), [[1, 2]]);
}

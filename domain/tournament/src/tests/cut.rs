use super::*;

/// A cut in which each entrant's seed is their number.
fn cut_of(size: u16, table_size: u8) -> Draft {
    let mut draft = with_players(size.into(), |settings| {
        (settings.rounds, settings.cut, settings.table_size) = (Some(1), Some(size), table_size);
    });
    play(&mut draft, &[], &(1..=size.into()).collect::<Vec<_>>());
    draft
}

fn next(draft: &mut Draft, rank: impl Fn(u32) -> u32) -> Vec<Vec<u32>> {
    draft.pair_round(None, 0).unwrap();
    finish_round(draft, rank);
    seats(&last_round(draft))
}

#[test]
fn neighbouring_winners_meet_and_losers_are_placed_by_swiss_rank() {
    let mut draft = cut_of(8, 2);
    let upset = |id| id % 8;
    assert_eq!(next(&mut draft, upset), [[1, 8], [5, 4], [3, 6], [7, 2]]);
    assert_eq!(next(&mut draft, upset), [[8, 4], [3, 2]]);
    assert_eq!(next(&mut draft, upset), [[8, 2]]);
    assert_eq!(order(&draft), [8, 2, 3, 4, 1, 5, 6, 7]);
    assert_eq!(draft.pair_round(None, 0).unwrap_err().code, "tournament.no_round");
}

#[test]
fn the_best_seeds_get_the_byes_of_an_uneven_cut() {
    let mut draft = cut_of(6, 2);
    assert_eq!(next(&mut draft, |id| id), [[5, 4], [3, 6]]);
    assert_eq!(next(&mut draft, |id| id), [[1, 4], [3, 2]]);
}

#[test]
fn a_disqualified_winner_is_replaced_by_their_last_opponent() {
    let mut draft = cut_of(4, 2);
    next(&mut draft, |id| id);
    draft.disqualify(EntrantId(1)).unwrap();
    assert_eq!(next(&mut draft, |id| 9 - id), [[4, 2]]);
    assert_eq!(order(&draft), [4, 2, 3]);
}

#[test]
fn a_finalist_who_drops_is_second() {
    let mut draft = cut_of(4, 2);
    next(&mut draft, |id| id);
    draft.drop_entrant(EntrantId(1)).unwrap();
    assert!(next(&mut draft, |id| id).is_empty());
    assert_eq!(order(&draft), [2, 1, 3, 4]);
    assert!(draft.pair_round(None, 0).is_err());
}

#[test]
fn a_drawn_elimination_match_stops_the_bracket() {
    let mut draft = cut_of(4, 2);
    next(&mut draft, |id| id);
    let table = last_round(&draft).tables[0].r#match;
    record(&mut draft, table, ResultKind::Draw, None);
    assert_eq!(draft.pair_round(None, 0).unwrap_err().code, "tournament.play_on");
    assert_eq!(draft.finish().unwrap_err().code, "tournament.play_on");
}

#[test]
fn the_winners_of_shared_tables_meet_at_the_last() {
    let mut draft = cut_of(8, 4);
    assert_eq!(next(&mut draft, |id| id), [[1, 4, 5, 8], [2, 3, 6, 7]]);
    assert_eq!(next(&mut draft, |id| id), [[1, 2]]);
}

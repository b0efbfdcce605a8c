use serde_json::{Value, json};

use super::*;

fn standing(edit: &TournamentEdit, id: u32, round: Option<u8>) -> Value {
    json!(Scores::new(edit, round).standings().iter().find(|s| s.entrant == EntrantId(id)))
}

fn lines(edit: &TournamentEdit, id: u32) -> Value {
    json!(Scores::new(edit, None).explain(EntrantId(id)).lines)
}

#[test]
fn an_early_drop_is_capped_and_frozen() {
    let mut edit = with_players(4, |_| {});
    play(&mut edit, &[[1, 2], [3, 4]], &[]);
    edit.drop_entrant(EntrantId(1)).unwrap();
    assert_eq!(standing(&edit, 2, None)["opponents_win_pct"], 100.0);
    play(&mut edit, &[[2, 3]], &[4]);

    let against_the_drop = &lines(&edit, 2)[0];
    assert_eq!(
        (&against_the_drop["win_pct"], &against_the_drop["limit"]),
        (&json!(75.0), &json!("cap"))
    );
    assert_eq!(standing(&edit, 2, None)["opponents_win_pct"], 62.5);
    assert_eq!(standing(&edit, 2, Some(1))["opponents_win_pct"], 100.0);
    // Entrant 2 has won since, and entrant 4 has only had a bye.
    assert_eq!(lines(&edit, 1)[0]["limit"], "floor");
    assert_eq!(standing(&edit, 1, None)["opponents_win_pct"], 25.0);
    assert_eq!(lines(&edit, 3)[0]["record"], json!({"wins": 0, "losses": 1, "draws": 0}));
}

#[test]
fn an_earned_bye_is_a_win_against_a_perfect_opponent() {
    let mut edit = with_players(2, |settings| settings.points.bye = 2);
    edit.enter(Entry { earned_byes: 1, ..entry(2) }).unwrap();
    play(&mut edit, &[[1, 2]], &[]);
    play(&mut edit, &[[3, 2]], &[1]);
    let earner = standing(&edit, 3, None);
    assert_eq!((&earner["points"], &earner["opponents_win_pct"]), (&json!(5), &json!(62.5)));
}

#[test]
fn lateness_comes_before_percentages_and_the_lot_comes_last() {
    let mut edit = with_players(4, |_| {});
    play(&mut edit, &[[1, 4], [2, 3]], &[]);
    assert_eq!(order(&edit), [1, 2, 3, 4]);
    assert_eq!(standing(&edit, 2, None)["behind_on"], "lot");
    edit.change_entry(EntrantId(1), |entry| entry.late = true).unwrap();
    assert_eq!(order(&edit), [2, 1, 3, 4]);
    assert_eq!(standing(&edit, 1, None)["behind_on"], "late");
}

#[test]
fn head_to_head_decides_between_exactly_two() {
    let mut edit = with_players(4, |_| {});
    play(&mut edit, &[[2, 1], [3, 4]], &[]);
    play(&mut edit, &[[1, 3], [2, 4]], &[]);
    play(&mut edit, &[[1, 4], [3, 2]], &[]);
    assert_eq!(order(&edit), [1, 2, 3, 4]);
    edit.disqualify(EntrantId(3)).unwrap();
    assert_eq!(order(&edit), [2, 1, 4]);
    assert_eq!(standing(&edit, 1, None)["behind_on"], "head_to_head");
}

#[test]
fn a_reinstated_player_loses_the_rounds_that_they_missed() {
    let mut edit = with_players(3, |_| {});
    play(&mut edit, &[[1, 2]], &[3]);
    edit.drop_entrant(EntrantId(1)).unwrap();
    play(&mut edit, &[[2, 3]], &[]);
    edit.reinstate(EntrantId(1)).unwrap();
    assert_eq!(lines(&edit, 1)[1]["outcome"], "missed");
    assert_eq!(lines(&edit, 2)[0]["win_pct"], 50.0);
}

#[test]
fn a_seat_that_conceded_has_no_share_in_a_draw() {
    let mut edit = with_players(3, |settings| settings.table_size = 3);
    edit.pair_round(None, 0).unwrap();
    let table = last_round(&edit).tables.remove(0);
    let (outcome, reason) = (ResultKind::Draw, "agreed_draw".into());
    let result = Some(MatchResult {
        outcome,
        winner: None,
        reason,
        games_won: vec![],
        losers: vec![Seat(2)],
    });
    edit.record(Recorded { r#match: table.r#match, seq: 2, hash: Digest::of(b""), result });
    let points: Vec<_> =
        table.seats.iter().map(|&id| Scores::new(&edit, None).points(id)).collect();
    assert_eq!(points, [1, 1, 0]);
}

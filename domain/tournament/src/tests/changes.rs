//! Latecomers, and results that change after play has moved on.

use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;

use super::*;

fn decide(edit: &mut TournamentEdit, table: &Table, rng: &mut ChaCha8Rng) {
    let winner = Seat(rng.random_range(0..table.seats.len() as u8));
    record(edit, table.r#match, ResultKind::Win, Some(winner));
}

/// Plays up to `rounds` more rounds. With `leaving`, someone drops or is disqualified in each.
fn play_on(edit: &mut TournamentEdit, rounds: u8, leaving: bool, rng: &mut ChaCha8Rng) {
    for _ in 0..rounds {
        let open = edit.tables().map(|(_, table)| table).filter(|it| edit.result(it).is_none());
        for table in open.cloned().collect::<Vec<_>>() {
            decide(edit, &table, rng);
        }
        let active: Vec<_> = edit.entrants.iter().filter(|it| it.is_active()).collect();
        match active.choose(rng).map(|it| it.id).filter(|_| leaving) {
            Some(id) if rng.random() => edit.drop_entrant(id).unwrap(),
            Some(id) => edit.disqualify(id).unwrap(),
            None => {}
        }
        assert_eq!(edit.unsettled(), []);
        if let Err(refusal) = edit.pair_round(None, rng.random()) {
            assert_eq!(refusal.code, "tournament.no_round");
        }
    }
}

fn random_cup(rng: &mut ChaCha8Rng) -> TournamentEdit {
    let (cut, table_size) = (rng.random_range(2..=8), *[2, 2, 4].choose(rng).unwrap());
    let mut edit = open(|it| (it.rounds, it.cut, it.table_size) = (Some(2), Some(cut), table_size));
    for lot in 0..rng.random_range(8..20) {
        let division = if lot % 4 == 0 { Division::Senior } else { Division::Masters };
        edit.enter(Entry { division, ..entry(lot) }).unwrap();
    }
    edit
}

#[test]
fn drops_and_disqualifications_leave_nothing_unsettled() {
    for seed in 0..300 {
        let rng = &mut ChaCha8Rng::seed_from_u64(seed);
        let mut edit = random_cup(rng);
        play_on(&mut edit, 7, true, rng);
        edit.finish().unwrap();
    }
}

#[test]
fn a_redrawn_bracket_is_the_one_that_the_results_give() {
    let mut redrawn = 0;
    for seed in 0..300 {
        let rng = &mut ChaCha8Rng::seed_from_u64(seed);
        let mut edit = random_cup(rng);
        play_on(&mut edit, rng.random_range(3..7), seed % 2 == 0, rng);
        let played = edit.tables().map(|(_, table)| table).filter(|it| edit.result(it).is_some());
        let table = played.cloned().collect::<Vec<_>>().choose(rng).unwrap().clone();
        decide(&mut edit, &table, rng);
        if !edit.unsettled().is_empty() {
            edit.redraw_bracket(None, &HashSet::new()).unwrap();
            redrawn += 1;
        }
        play_on(&mut edit, 5, false, rng);
        edit.finish().unwrap();
        let cut = edit.rounds.iter().filter(|round| round.pairings.stage == Stage::Cut);
        let mut beaten = HashSet::new();
        for round in cut {
            assert!(round.pairings.present().all(|id| !beaten.contains(&id)), "seed {seed}");
            for table in &round.pairings.tables {
                let winner = edit.winner(table).unwrap();
                let losers = table.seats.iter().copied().filter(|&id| id != winner);
                beaten.extend(losers.filter(|_| edit.disqualified_at(winner).is_none()));
            }
        }
    }
    assert!(redrawn > 50, "{redrawn}");
}

#[test]
fn one_table_is_broken_up_to_spare_a_returning_player_a_second_bye() {
    let mut edit = with_players(5, |_| {});
    play(&mut edit, &[[1, 2], [3, 4]], &[5]);
    edit.drop_entrant(EntrantId(5)).unwrap();
    edit.pair_round(None, 0).unwrap();
    let (top, aside) = (last_round(&edit).tables[0].clone(), edit.set_aside.len());
    edit.reinstate(EntrantId(5)).unwrap();
    edit.seat_latecomers(None, 0, &HashSet::new()).unwrap();
    let round = last_round(&edit);
    assert!(round.seated().any(|id| id == EntrantId(5)));
    assert_eq!((&round.tables[0], round.byes.len(), edit.set_aside.len()), (&top, 1, aside + 1));
}

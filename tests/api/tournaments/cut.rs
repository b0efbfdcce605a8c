//! The rules that differ in a match of the cut.

use serde_json::{Value, json};

use super::{Event, of_match, seat};
use crate::harness::App;

/// Two players whose Swiss round has been won by seat 1. Gives that table, and the final's.
fn best_of_three_final(app: &App) -> (Event, Value, Value) {
    let fields = json!({"ruleset": "pokemon-standard", "rounds": 1, "cut": 2, "best_of": 3});
    let event = Event::open(app, 2, fields);
    event.run(json!({"type": "pair_round"}));
    let swiss = event.tables(1).remove(0);
    event.report(&swiss, 1);
    event.run(json!({"type": "pair_round"}));
    let last = event.tables(2).remove(0);
    (event, swiss, last)
}

fn choose_first(seat: usize) -> Value {
    json!({"type": "choose_first", "seat": seat, "first": seat})
}

#[test]
fn a_double_game_loss_at_one_game_each_leads_to_a_tiebreaker_game() {
    let app = App::start();
    let (event, _, last) = best_of_three_final(&app);
    let concede = |seat: u8| json!({"type": "concede", "seat": seat});
    for action in [concede(0), concede(1), choose_first(1)] {
        event.play(&last, action).ok();
    }
    let penalties = [0, 1].map(|seat| {
        json!({"seat": seat, "category": "gameplay_error", "severity": "severe", "penalty": "game_loss"})
    });
    let ruling = json!({"penalties": penalties, "reason": "The game cannot be repaired."});
    event.organiser.post(&of_match(&last, "/rulings"), ruling).ok();
    assert_eq!(event.organiser.get(&of_match(&last, "")).ok()["status"], "open");
    let finish = json!({"type": "finish"});
    event.send(&event.organiser, finish.clone()).problem(422, "tournament.results_owed");

    event.play(&last, concede(0)).ok();
    let result = event.tables(2)[0]["result"].take();
    assert_eq!((&result["winner"], &result["games_won"]), (&json!(1), &json!([1, 2])));
    event.run(finish);
    assert_eq!(event.standings("")[0]["entrant"], *seat(&last, 1));
}

#[test]
fn the_top_seed_chooses_who_starts_the_final_without_a_flip() {
    let app = App::start();
    let (event, swiss, last) = best_of_three_final(&app);
    assert_eq!(seat(&last, 0), seat(&swiss, 1));
    event.play(&last, choose_first(1)).problem(422, "pokemon.setup.first_player");
    event.play(&last, choose_first(0)).ok();
    assert_eq!(event.organiser.get(&of_match(&last, "")).ok()["table"]["first"], 0);
}

#[test]
fn a_swiss_match_still_begins_with_a_flip() {
    let app = App::start();
    let event = Event::open(&app, 2, json!({"ruleset": "pokemon-standard", "cut": 2}));
    event.run(json!({"type": "pair_round"}));
    event.play(&event.tables(1)[0], choose_first(0)).problem(422, "pokemon.setup.toss");
}

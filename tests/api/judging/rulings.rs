use serde_json::{Value, json};

use super::{bench, each, energy, first, penalty};
use crate::harness::{App, Table};

#[test]
fn a_ruling_is_made_once_and_on_the_table_that_the_judge_saw() {
    let app = App::start();
    let table = Table::in_play(&app);
    let (judge, seen) = (table.staff("judge"), table.seq());
    table.play(json!([energy(1)]));
    let ruling = |seq| json!({"reason": "Too early.", "rewind_to": seen, "expected_seq": seq});
    table.post(&judge, "/rulings", ruling(seen)).problem(409, "stale");
    // A dispute leaves the table as it is.
    table.post(&table.seat(0), "/disputes", json!({"from": seen})).ok();

    let keyed = judge.header("Idempotency-Key", "one");
    let answer = table.post(&keyed, "/rulings", ruling(seen + 1)).ok();
    let again = app.second_node();
    let events = again.admin().get(&table.at("/events?type=ruled")).ok();
    assert_eq!(each(&events["items"], "reason"), json!(["Too early."]));
    assert_eq!(table.post(&keyed, "/rulings", ruling(seen + 1)).ok(), answer);
    assert_eq!(app.sql("SELECT text FROM notes").unwrap(), [["Too early."]]);
    table.send(&again.admin(), json!([energy(1)])).ok();
}

#[test]
fn a_ruling_that_cannot_be_carried_out_names_the_cause_and_stores_nothing() {
    let app = App::start();
    let table = Table::in_play(&app);
    let (judge, seq) = (table.staff("judge"), table.seq());
    let too_many = json!({"type": "move", "seat": 1, "from": "hand", "to": "deck", "count": 9});
    for (mut ruling, status, code) in [
        (json!({"rewind_to": 0}), 422, "match.rewind"),
        (json!({"rewind_to": 2}), 422, "match.rewind"),
        (json!({"rewind_to": seq}), 422, "match.rewind"),
        (json!({"rewind_to": u32::MAX}), 422, "match.rewind"),
        (json!({"dispute": 3}), 422, "match.dispute"),
        (json!({"flags": [0]}), 422, "match.dispute"),
        (json!({"repairs": [too_many]}), 422, "pokemon.card.count"),
        (json!({"repairs": [{"type": "shuffle", "seat": 2}]}), 422, "match.seat"),
        (json!({"repairs": [7]}), 400, "invalid_request"),
        (json!({"rewind_to": 1, "repairs": [too_many]}), 422, "match.repair"),
        (json!({"penalties": [penalty(2, "warning")]}), 422, "match.seat"),
        (
            json!({"penalties": [penalty(1, "warning"), penalty(1, "caution")]}),
            422,
            "match.penalty",
        ),
    ] {
        ruling["reason"] = json!("A test.");
        table.post(&judge, "/rulings", ruling).problem(status, code);
    }
    table.post(&judge, "/rulings", json!({"reason": " "})).problem(400, "invalid_request");
    table.post(&judge, "/disputes", json!({"from": 3, "to": 2})).problem(422, "match.dispute");
    table.post(&judge, "/rulings/3/appeal", json!({})).problem(422, "match.appeal");
    judge.get(&table.at("/disputes/3")).problem(404, "not_found");
    assert_eq!(table.seq(), seq);
    assert_eq!(app.sql("SELECT count(*) FROM notes").unwrap(), [["0"]]);
}

#[test]
fn a_rewind_reopens_a_match_and_overturning_it_brings_the_end_back() {
    let app = App::start();
    let table = Table::in_play(&app);
    let judge = table.staff("judge");
    let outcome = || {
        let path = format!("/v1/players/{}/matches", table.player(0));
        app.anonymous().get(&path).ok()["items"][0]["result"]["winner"].clone()
    };
    let conceded = first(&table.play(json!([{"type": "concede", "seat": 1}])));
    table.post(&table.seat(0), "/confirmations", json!({})).ok();

    let ruling = table.rule(&judge, json!({"rewind_to": conceded - 1}));
    assert_eq!((&judge.get(&table.path).ok()["status"], outcome()), (&json!("open"), Value::Null));
    table.overturn(&judge, ruling, json!({})).ok();
    assert_eq!(outcome(), 0);
    assert_eq!(judge.get(&table.path).ok()["confirmed_by"], json!([]));
    assert_eq!(
        each(&json!(judge.all(&table.at("/events?undone=true"))), "type"),
        json!(["rewound"])
    );
    table.overturn(&judge, ruling, json!({})).problem(422, "match.appeal");
    table.prove(&app);
}

#[test]
fn a_card_that_was_seen_stays_seen() {
    let app = App::start();
    let table = Table::in_play(&app);
    let judge = table.staff("judge");
    let extra = table.flag(&judge, json!({"type": "draw", "seat": 1, "card": "Torrentusk"}));
    table.rule(&judge, json!({"rewind_to": extra - 1, "penalties": [penalty(1, "warning")]}));
    let later = first(&table.play(json!([bench(1, "Fluffin")])));
    let dispute = first(&table.post(&judge, "/disputes", json!({"from": later})).ok());
    let file = judge.get(&table.at(&format!("/disputes/{dispute}"))).ok();
    let has_seen =
        |seat: usize| file["seats"][seat]["saw_undone"].to_string().contains("Torrentusk");
    assert_eq!((has_seen(0), has_seen(1)), (false, true));
    assert_eq!(file["seats"][1]["knew"]["sides"][1]["hand"], json!({"count": 7, "known": []}));
}

#[test]
fn an_amended_result_is_official_and_the_played_one_is_kept() {
    let app = App::start();
    let table = Table::in_play(&app);
    let (judge, scorer) = (table.staff("judge"), table.staff("scorer"));
    let amendment = json!({"result": {"winner": 1}, "reason": "Entered reversed."});
    table.post(&judge, "/amendments", amendment.clone()).problem(422, "match.no_result");
    table.post(&table.seat(0), "/confirmations", json!({})).problem(422, "match.no_result");
    table.play(json!([{"type": "concede", "seat": 1}]));
    table.post(&table.seat(0), "/confirmations", json!({"seat": 1})).problem(403, "forbidden");
    for seat in 0..2 {
        table.post(&scorer, "/confirmations", json!({"seat": seat})).ok();
    }
    table.post(&scorer, "/corrections", json!({"type": "undo"})).problem(422, "match.correction");

    table.post(&judge, "/amendments", amendment).ok();
    let now = app.anonymous().get(&table.path).ok();
    assert_eq!(
        (&now["result"]["winner"], &now["result"]["games_won"]),
        (&json!(1), &json!([0, 1]))
    );
    assert_eq!((&now["played_result"]["winner"], &now["confirmed_by"]), (&json!(0), &json!([])));
    let history = app.anonymous().get(&format!("/v1/players/{}/matches", table.player(1))).ok();
    assert_eq!(history["items"][0]["outcome"], "win");
    table.prove(&app);
}

#[test]
fn an_amendment_leaves_no_score_that_contradicts_it() {
    let app = App::start();
    let draw = json!({"outcome": "draw"});
    for (mut reported, games_won, amended, expected) in [
        (json!({"winner": 0}), [2, 1], json!({"winner": 1}), [1, 2]),
        (json!({"winner": 0}), [2, 0], draw.clone(), [0, 0]),
        (json!({"winner": 0}), [2, 0], json!({"outcome": "double_loss"}), [0, 0]),
        (json!({"winner": 0, "reason": "concession"}), [0, 1], json!({"winner": 1}), [0, 1]),
        (draw.clone(), [1, 0], json!({"winner": 1}), [0, 0]),
        (draw, [1, 0], json!({"winner": 0}), [1, 0]),
    ] {
        let table = Table::open(&app, json!({"best_of": 3}));
        (reported["type"], reported["games_won"]) = (json!("report_result"), json!(games_won));
        table.play(json!([reported]));
        let amendment = json!({"result": amended, "reason": "Misread slip."});
        app.admin().post(&table.at("/amendments"), amendment).ok();
        let result = &app.anonymous().get(&table.path).ok()["result"];
        assert_eq!(result["games_won"], json!(expected), "{reported} to {amended}");
    }
}

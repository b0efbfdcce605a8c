use serde_json::{Value, json};

use super::{Event, column, of_match, seat};
use crate::harness::{App, eventually, verify};

fn draw_hand() -> Value {
    json!({"type": "draw_hand", "seat": 0})
}

#[test]
fn a_cup_runs_from_registration_to_its_final() {
    let app = App::start();
    let event = Event::open(&app, 9, json!({"best_of": 3}));
    assert_eq!(event.get("")["divisions"][0]["suggested"], json!({"rounds": 4, "cut": 4}));
    event.run(json!([{"type": "pair_round", "seed": 7}, {"type": "start_clock"}]));
    let round = &app.anonymous().get(&event.at("/rounds/1")).ok()["pods"][0];
    assert_eq!((&round["seed"], &round["tables_playing"]), (&json!(7), &json!(4)));
    assert!((1..=3000).contains(&round["clock"]["seconds_left"].as_i64().unwrap()));
    event
        .send(&event.organiser, json!({"type": "pair_round"}))
        .problem(422, "tournament.results_owed");

    let tables = event.tables(1);
    event.play(&tables[0], draw_hand()).ok();
    event.report(&tables[0], 1);
    event.play(&tables[1], json!({"type": "agree_draw", "scope": "match"})).ok();
    event.play(&tables[2], json!({"type": "report_result", "outcome": "double_loss"})).ok();
    event.play(&tables[3], json!({"type": "report_result", "winner": 0, "reason": "no_show"})).ok();
    assert_eq!(column(&event.standings(""), "points"), [3, 3, 3, 1, 1, 0, 0, 0, 0]);

    (2..=4).for_each(|round| drop(event.play_round(round)));
    let seeds = column(&event.standings(""), "entrant");
    let semis = event.play_round(5);
    assert_eq!([seat(&semis[0], 0), seat(&semis[0], 1)], [&seeds[0], &seeds[3]]);
    assert_eq!([seat(&semis[1], 0), seat(&semis[1], 1)], [&seeds[2], &seeds[1]]);
    event.play_round(6);
    event.send(&event.organiser, json!({"type": "pair_round"})).problem(422, "tournament.no_round");
    let places = column(&event.standings("?limit=2"), "entrant");
    assert_eq!(places[..5], [0, 2, 1, 3, 4].map(|seed| seeds[seed].clone()));
    assert_eq!(column(&event.standings("?round=4"), "entrant"), seeds);
    for route in ["/standings?round=7", "/standings.csv?round=7", "/standings/1?round=7"] {
        app.anonymous().get(&event.at(route)).problem(422, "unknown_reference");
    }
    assert_eq!(
        event.get("/bracket")["divisions"][0]["rounds"][1]["tables"][0]["result"]["winner"],
        0
    );

    let moves = || app.anonymous().all(&of_match(&tables[0], "/events")).len();
    assert_eq!(moves(), 1);
    app.anonymous().get(&event.at("/export")).problem(403, "moves_not_public");
    event.run(json!({"type": "finish"}));
    assert!(moves() > 1);
    let export = app.anonymous().get(&event.at("/export")).text;
    assert!(verify(&export, &[]).unwrap().contains("9 entrants, finished"));
    assert!(!export.contains("Player"));
    event
        .send(&event.organiser, json!({"type": "drop", "entrant": 1}))
        .problem(422, "tournament.finished");
    assert_eq!(app.anonymous().all("/v1/tournaments")[0]["status"], "finished");
    let checked = app
        .command(crate::harness::PROGRAM)
        .arg("check")
        .env("DATABASE_URL", &app.database_url)
        .output()
        .unwrap();
    assert!(checked.status.success(), "{checked:?}");
}

#[test]
fn correcting_round_2_in_round_3_moves_the_standings_and_leaves_the_seats() {
    let app = App::start();
    let (event, other_node) = (Event::open(&app, 8, json!({})), app.second_node());
    event.play_round(1);
    let table = event.play_round(2).remove(0);
    event.run(json!({"type": "pair_round"}));
    let seated = event.tables(3);
    assert_eq!([event.points(seat(&table, 0)), event.points(seat(&table, 1))], [6, 3]);

    let amendment = json!({"result": {"winner": 1}, "reason": "The slip was misread."});
    let amended = event.organiser.post(&of_match(&table, "/amendments"), amendment).ok();
    let path = event.at(&format!("/standings/{}", seat(&table, 1)));
    let explained = other_node.anonymous().get(&path).ok();
    assert_eq!([&event.points(seat(&table, 0)), &explained["points"]], [3, 6]);
    assert_eq!(explained["lines"][1]["opponent"], *seat(&table, 0));
    assert_eq!(explained["lines"][1]["win_pct"], 50.0);
    assert_eq!(event.tables(3), seated);
    eventually("the tournament to record the amendment", || {
        let last = event.organiser.all(&event.at("/events")).pop().unwrap();
        (last["data"]["hash"] == amended["receipt"]["hash"]).then_some(())
    });
}

#[test]
fn verify_catches_a_missing_swapped_or_shortened_match() {
    let app = App::start();
    let event = Event::open(&app, 4, json!({}));
    event.run(json!({"type": "pair_round"}));
    let tables = event.tables(1);
    let unplayed = event.organiser.get(&of_match(&tables[0], "/export")).text;
    tables.iter().for_each(|table| event.report(table, 0));
    let export = event.organiser.get(&event.at("/export")).text;
    verify(&export, &[]).unwrap();

    let [first, second] =
        [0, 1].map(|n| event.organiser.get(&of_match(&tables[n], "/export")).text);
    for (forged, cause) in [
        (export.replace(&first, ""), "it is missing"),
        (export.replace(&second, ""), "the file ends"),
        (export.replace(&first, &second), "it is missing"),
        (export.replace(&first, &unplayed), "the log was cut short"),
    ] {
        let complaint = verify(forged, &[]).unwrap_err();
        assert!(complaint.contains(cause), "{complaint}");
    }
}

#[test]
fn pairing_again_keeps_move_logs_and_clears_the_rest_from_histories() {
    let app = App::start();
    let event = Event::open(&app, 7, json!({}));
    event.run(json!({"type": "pair_round"}));
    let before = event.tables(1);
    event.play(&before[0], draw_hand()).ok();
    event.run(json!({"type": "register", "name": "Latecomer", "late": true}));
    assert_eq!(event.get("/standings/8")["losses"], 1);
    event.run(json!({"type": "pair_again"}));
    let after = event.tables(1);
    assert_eq!((after.len(), &after[0]), (4, &before[0]));
    assert_eq!(event.get("/standings/8")["losses"], 0);

    let swap = |a: &Value, b: &Value| json!({"type": "seat", "tables": [[seat(a, 0), seat(b, 0)], [seat(a, 1), seat(b, 1)]]});
    for refused in [swap(&after[0], &after[1]), json!({"type": "unpair_round"})] {
        event.send(&event.organiser, refused).problem(422, "tournament.table_in_use");
    }
    let stranding = json!({"type": "seat", "byes": [seat(&after[1], 0)]});
    event.send(&event.organiser, stranding).problem(422, "tournament.seating");
    event.report(&after[2], 0);
    let mut seating = swap(&after[1], &after[2]);
    event.send(&event.organiser, seating.clone()).problem(422, "tournament.table_in_use");
    seating["discard_results"] = json!(true);
    event.run(seating);

    assert_eq!(event.points(seat(&after[2], 0)), 0);
    let aside = event.get("/rounds/1")["pods"][0]["set_aside"].take();
    let broken = aside.as_array().unwrap().iter().find(|it| it["match"] == after[2]["match"]);
    assert_eq!(broken.unwrap()["seats"], after[2]["seats"]);
    event.play(&after[1], draw_hand()).problem(409, "void");
    let corrections = format!("/v1/matches/{}/corrections", after[1]["match"].as_str().unwrap());
    let undo = json!({"type": "undo", "reason": "It ended by itself."});
    event.organiser.post(&corrections, undo).problem(409, "void");
    for entrant in event.organiser.all(&event.at("/entrants")) {
        let path = format!("/v1/players/{}/matches", entrant["player"].as_str().unwrap());
        assert_eq!(app.anonymous().all(&path).len(), 1);
    }
    verify(event.organiser.get(&event.at("/export")).text, &[]).unwrap();
}

#[test]
fn time_is_called_and_the_extra_turns_are_counted() {
    let app = App::start();
    let event = Event::open(&app, 6, json!({"best_of": 3, "rounds": 1, "cut": 2}));
    let scorer = event.staff(json!({"role": "scorer"}));
    event.run(json!({"type": "pair_round"}));
    event.play(&event.tables(1)[0], draw_hand()).ok();
    event.send(&scorer, json!({"type": "call_time"})).ok();
    let tables = event.tables(1);
    assert_eq!(tables[0]["overtime"]["last_turn"], 3);
    let end = |table: &Value, mut action: Value| {
        (action["type"], action["match"]) = (json!("end_on_time"), table["match"].clone());
        event.send(&scorer, action)
    };
    end(&tables[0], json!({})).problem(422, "tournament.play_on");
    event.report(&tables[0], 0);
    end(&tables[1], json!({"games_won": [0, 1]})).ok();
    end(&tables[2], json!({"games_won": [1, 1], "leader": 0})).ok();
    let results = column(&event.tables(1), "result");
    assert_eq!(column(&results[1..], "winner"), [json!(1), Value::Null]);

    event.run(json!({"type": "pair_round"}));
    let last = &event.tables(2)[0];
    end(last, json!({"games_won": [1, 1]})).problem(422, "tournament.play_on");
    end(last, json!({"games_won": [1, 1], "leader": 1})).ok();
    assert_eq!(event.standings("")[0]["entrant"], *seat(last, 1));
}

#[test]
fn a_table_with_an_extension_is_left_out_when_time_is_called() {
    let app = App::start();
    let event = Event::open(&app, 4, json!({}));
    event.run(json!([{"type": "pair_round"}, {"type": "start_clock"}]));
    let extended = event.tables(1).remove(0);
    let ruling = json!({"reason": "A deck check.", "extension_minutes": 4});
    event.organiser.post(&of_match(&extended, "/rulings"), ruling).ok();
    let called =
        || column(&event.tables(1), "overtime").iter().map(Value::is_object).collect::<Vec<_>>();
    assert_eq!(event.run(json!({"type": "call_time"}))["events"][0]["type"], "time_called");
    assert_eq!(called(), [false, true]);
    event.run(json!({"type": "call_time", "match": extended["match"]}));
    assert_eq!(called(), [true, true]);
}

#[test]
fn writes_are_atomic_repeatable_and_checked() {
    let app = App::start();
    let event = Event::open(&app, 4, json!({}));
    let refused = json!([{"type": "register", "name": "Brock"}, {"type": "drop", "entrant": 0}]);
    assert_eq!(
        event.send(&event.organiser, refused).problem(422, "tournament.entrant")["action"],
        1
    );
    assert_eq!(app.sql("SELECT count(*) FROM players").unwrap(), [["4"]]);

    let keyed = event.organiser.header("Idempotency-Key", "round 1");
    let pair = || event.send(&keyed, json!({"type": "pair_round"})).ok();
    let answers =
        std::thread::scope(|s| [(); 4].map(|()| s.spawn(pair)).map(|t| t.join().unwrap()));
    assert!(answers.iter().all(|answer| *answer == answers[0]));
    event.send(&keyed, json!({"type": "finish"})).problem(422, "idempotency_key_reused");

    event.report(&event.tables(1)[0], 0);
    let expecting =
        json!({"actions": [{"type": "start_clock"}], "expected_seq": answers[0]["seq"]});
    event.organiser.post(&event.at("/actions"), &expecting).ok();
    event.organiser.post(&event.at("/actions"), &expecting).problem(409, "stale");

    let keyed = app.admin().header("Idempotency-Key", "open");
    let open = || keyed.post("/v1/tournaments", json!({"name": "Cup", "ruleset": "ss-anne"})).ok();
    assert_eq!(open()["id"], open()["id"]);
    for (field, value) in [
        ("table_size", json!(3)),
        ("best_of", json!(200)),
        ("cut", json!(1)),
        ("rounds", json!(0)),
        ("pods", json!([["junior"]])),
        ("options", json!({"colour": 1})),
        ("format", json!("tom")),
    ] {
        let body = json!({"name": "Cup", "ruleset": "pokemon-dp", field: value});
        app.admin().post("/v1/tournaments", body).problem(400, "invalid_request");
    }
    assert_eq!(app.anonymous().all("/v1/tournaments?limit=1").len(), 2);
}

#[test]
fn a_board_game_is_played_at_shared_tables() {
    let app = App::start();
    let event = Event::open(&app, 10, json!({"ruleset": "ss-anne", "rounds": 1, "cut": 3}));
    let sizes = |tables: Vec<Value>| -> Vec<_> {
        tables.iter().map(|table| table["seats"].as_array().unwrap().len()).collect()
    };
    assert_eq!(sizes(event.play_round(1)), [4, 3, 3]);
    assert_eq!(sizes(event.play_round(2)), [3]);
    assert_eq!(column(&event.standings(""), "points")[..4], [3, 3, 3, 0]);
}

#[test]
fn star_wars_players_change_sides() {
    let app = App::start();
    let event = Event::open(&app, 2, json!({"ruleset": "star-wars-2002", "rounds": 2}));
    assert_eq!(event.get("")["settings"]["sides"], json!(["dark", "light"]));
    let [first, second] = [1, 2].map(|round| event.play_round(round).remove(0));
    assert_eq!(seat(&first, 0), seat(&second, 1));
}

#[test]
fn the_rounds_and_the_cut_can_be_left_to_attendance_again() {
    let app = App::start();
    let event = Event::open(&app, 4, json!({"rounds": 5, "cut": 4}));
    let plan_after = |action: Value| {
        event.run(action);
        let shown = event.get("");
        json!([shown["pods"][0]["rounds"], shown["settings"]["cut"]])
    };
    assert_eq!(plan_after(json!({"type": "configure", "rounds": null})), json!([5, 4]));
    assert_eq!(
        plan_after(json!({"type": "configure", "by_attendance": ["rounds"]})),
        json!([3, 4])
    );
    assert_eq!(
        plan_after(json!({"type": "configure", "by_attendance": ["cut"]})),
        json!([3, null])
    );
}

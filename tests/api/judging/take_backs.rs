//! A seat asks to take back its last play.

use serde_json::{Value, json};

use super::{bench, draw, each, energy, first, penalty};
use crate::harness::{App, Client, Reply, SET_UP, Table};

fn ask(table: &Table, by: &Client, seq: u64) -> Reply {
    table.post(by, "/take-backs", json!({"seq": seq}))
}

fn answer(table: &Table, by: &Client, request: u64, agree: bool) -> Reply {
    table.post(by, &format!("/take-backs/{request}/answers"), json!({"agree": agree}))
}

fn state(table: &Table, by: &Client) -> Value {
    by.get(&table.path).ok()
}

#[test]
fn the_opponent_grants_a_take_back_and_the_record_shows_who_asked_and_agreed() {
    let app = App::start();
    let table = Table::in_play(&app);
    let (ash, gary) = (table.seat(0), table.seat(1));
    let before = state(&table, &gary)["table"].take();
    let play = first(&table.send(&gary, json!([bench(1, "Fluffin")])).ok());
    ask(&table, &ash, play).problem(403, "forbidden");
    let request = first(&ask(&table, &gary, play).ok());
    assert_eq!(
        state(&table, &app.anonymous())["take_back"],
        json!({"id": request, "seat": 1, "from": play, "to": play, "needs_staff": false, "agreed_by": []})
    );
    ask(&table, &gary, play).problem(422, "match.take_back");
    answer(&table, &gary, request, true).problem(403, "forbidden");

    answer(&table, &ash, request, true).ok();
    let after = state(&table, &gary);
    assert_eq!((&after["table"], &after["take_back"]), (&before, &Value::Null));
    let transcript = ash.get(&table.at("/transcript")).text;
    assert!(transcript.contains(&format!("Gary asks to take back the play at event {play}.")));
    assert!(transcript.contains("Ash agrees, and the play is taken back."));

    let later = first(&table.play(json!([energy(1)])));
    let called = first(&table.post(&ash, "/disputes", json!({"from": later})).ok());
    let briefing = app.admin().get(&table.at(&format!("/disputes/{called}"))).ok();
    assert!(briefing["seats"][0]["saw_undone"][0].as_str().unwrap().contains("Fluffin"));
    table.prove(&app);
}

#[test]
fn a_request_is_withdrawn_or_declined_or_lapses() {
    let app = App::start();
    let table = Table::in_play(&app);
    let (ash, gary) = (table.seat(0), table.seat(1));
    let play = first(&table.play(json!([bench(1, "Fluffin")])));
    let withdrawn = first(&ask(&table, &gary, play).ok());
    let answered = answer(&table, &gary, withdrawn, false).ok();
    assert_eq!(answered["events"][0]["data"]["outcome"], "withdrawn");
    let declined = first(&ask(&table, &gary, play).ok());
    answer(&table, &ash, withdrawn, true).problem(422, "match.take_back");
    answer(&table, &ash, declined, false).ok();
    ask(&table, &gary, play).problem(422, "match.take_back");

    let next = first(&table.play(json!([energy(1)])));
    ask(&table, &gary, play).problem(422, "match.take_back");
    let lapsed = first(&ask(&table, &gary, next).ok());
    table.play(json!([{"type": "pass", "seat": 1}]));
    assert_eq!(state(&table, &ash)["take_back"], Value::Null);
    answer(&table, &ash, lapsed, true).problem(422, "match.take_back");
}

#[test]
fn no_play_is_taken_back_past_a_judge() {
    let app = App::start();
    let table = Table::in_play(&app);
    let (ash, gary) = (table.seat(0), table.seat(1));
    let play = first(&table.play(json!([bench(1, "Fluffin")])));
    let request = first(&ask(&table, &gary, play).ok());
    let called = first(&table.post(&ash, "/disputes", json!({"from": play})).ok());
    answer(&table, &ash, request, true).problem(422, "match.take_back");
    ask(&table, &gary, play).problem(422, "match.take_back");
    table.rule(&app.admin(), json!({"dispute": called, "penalties": [penalty(1, "warning")]}));
    ask(&table, &gary, play).problem(422, "match.take_back");
}

#[test]
fn a_violation_that_is_taken_back_stays_in_the_audit() {
    let app = App::start();
    let table = Table::in_play(&app);
    table.play(json!([energy(1)]));
    let play = table.flag(&app.admin(), energy(1));
    let request = first(&ask(&table, &table.seat(1), play).ok());
    answer(&table, &table.seat(0), request, true).ok();
    let audit = app.admin().get(&table.at("/audit")).ok();
    assert_eq!(each(&audit["violations"], "undone"), json!([true]));
    table.prove(&app);
}

#[test]
fn in_a_tournament_only_staff_grant_it() {
    let app = App::start();
    let admin = app.admin();
    let event = admin.post("/v1/tournaments", json!({"name": "Cup", "ruleset": "pokemon-dp"})).ok();
    let event = format!("/v1/tournaments/{}", event["id"].as_str().unwrap());
    let register = |name| json!({"type": "register", "name": name});
    let actions = json!([register("Ash"), register("Gary"), {"type": "pair_round"}]);
    admin.post(&format!("{event}/actions"), json!({"actions": actions})).ok();
    let round = admin.get(&format!("{event}/rounds/1")).ok();
    let id = round["pods"][0]["tables"][0]["match"].as_str().unwrap();
    let at = |rest: &str| format!("/v1/matches/{id}{rest}");
    let holder =
        |request| admin.token(admin.post("/v1/tokens", request).ok()["token"].as_str().unwrap());
    let seat = |seat: u8| holder(json!({"role": "seat", "match": id, "seat": seat}));
    let set_up: Value = serde_json::from_str(SET_UP).unwrap();
    admin.post(&at("/actions"), json!({"actions": set_up})).ok();
    let play = first(&admin.post(&at("/actions"), json!({"actions": [draw(0)]})).ok());

    let request = first(&seat(0).post(&at("/take-backs"), json!({"seq": play})).ok());
    let answers = at(&format!("/take-backs/{request}/answers"));
    let agreed = seat(1).post(&answers, json!({"agree": true})).ok();
    assert_eq!(each(&agreed["events"], "type"), json!(["take_back_answered"]));
    assert_eq!(admin.get(&at("")).ok()["take_back"]["agreed_by"], json!([1]));
    let scorer = holder(json!({"role": "scorer", "match": id}));
    let granted = scorer.post(&answers, json!({"agree": true})).ok();
    assert_eq!(each(&granted["events"], "type"), json!(["take_back_answered", "rewound"]));
}

#[test]
fn the_scoresheet_names_each_play_and_no_hidden_card() {
    let app = App::start();
    let table = Table::set_up(&app);
    let after = table.seq();
    let drawn = json!({"type": "draw", "seat": 0, "card": "Camp Cook"});
    table.play(json!([drawn, bench(0, "Fluffin"), {"type": "pass", "seat": 0}, draw(1)]));
    table.post(&app.admin(), "/corrections", json!({"type": "undo"})).ok();
    let plays = app.admin().get(&table.at(&format!("/scoresheet?after={after}"))).ok();
    assert_eq!(each(&plays["items"], "seat"), json!([0, 0, 0]));
    assert_eq!(plays["items"][1]["name"], "Fluffin");
    assert!(!plays.to_string().contains("Camp Cook"));
}

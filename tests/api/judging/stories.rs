//! A dispute from the play to the verified export, in each game.

use serde_json::{Value, json};

use super::{draw, each, energy, first, penalty};
use crate::harness::{App, Table};

#[test]
fn a_second_supporter_is_disputed_ruled_on_appealed_and_proved() {
    let app = App::start();
    let table = Table::in_play(&app);
    let (scorer, judge, head_judge) =
        (table.staff("scorer"), table.staff("judge"), table.staff("judge"));
    let (ash, gary) = (table.seat(0), table.seat(1));
    table.send(&scorer, json!([{"type": "play_trainer", "seat": 1, "card": "Camp Cook"}])).ok();

    let second = json!({"type": "play_trainer", "seat": 1, "card": "Ranger's Advice",
        "effects": [{"type": "draw", "seat": 1, "count": 2}]});
    table.send(&scorer, json!([second])).problem(422, "pokemon.supporter.once_per_turn");
    let flagged = table.flag(&scorer, second);
    let went_on = first(&table.send(&scorer, json!([energy(1)])).ok());
    let asked = json!({"from": flagged, "reason": "That is his second Supporter."});
    let dispute = first(&table.post(&ash, "/disputes", asked).ok());
    assert_eq!(each(&judge.get("/v1/calls").ok()["items"], "type"), json!(["dispute", "flag"]));

    let file = judge.get(&table.at(&format!("/disputes/{dispute}"))).ok();
    assert_eq!(file["dispute"]["reason"], "That is his second Supporter.");
    assert_eq!(file["rules"][0]["code"], "pokemon.supporter.once_per_turn");
    assert_eq!(
        (&file["rules"][0]["broken"], &file["rules"][1]["broken"]),
        (&json!(true), &json!(false))
    );
    assert_eq!(file["seats"][1]["hand_size"], json!({"before": 6, "after": 7, "now": 6}));
    assert_eq!(file["table"]["after"]["sides"][1]["supporters"].as_array().unwrap().len(), 2);
    assert!(each(&file["events"], "turn").as_array().unwrap().iter().all(|turn| turn == 2));
    assert!(each(&file["events"], "text").to_string().contains("Gary plays Camp Cook"));
    assert_eq!(file["penalties"], json!([]));

    // The Energy is taken back. Nobody can tell which two cards were drawn, so any two go back.
    let ruling = json!({
        "dispute": dispute, "reason": "Two cards cannot be identified.", "rewind_to": went_on - 1,
        "repairs": [
            {"type": "move", "seat": 1, "from": "hand", "to": "deck", "count": 2},
            {"type": "shuffle", "seat": 1},
        ],
        "penalties": [penalty(1, "double_prize")], "extension_minutes": 4,
        "expected_seq": file["seq"],
    });
    let preview = table.post(&judge, "/rulings?dry_run=true", ruling.clone()).ok();
    assert_eq!(table.seq(), dispute);
    let changes = preview["table"]["changes"].as_array().unwrap();
    assert!(changes.contains(&json!({"path": "sides[0].prizes_needed", "before": 6, "after": 4})));
    let ruled = table.post(&judge, "/rulings", ruling).ok();
    assert_eq!(ruled["table"], preview["table"]);
    let now = ash.get(&table.path).ok();
    let sides = &now["table"]["sides"];
    assert_eq!((&sides[0]["prizes_needed"], &sides[0]["prizes"]["count"]), (&json!(4), &json!(6)));
    assert_eq!(
        (&sides[1]["hand"]["count"], &sides[1]["energy_attached"]),
        (&json!(5), &json!(false))
    );
    assert_eq!(now["extension_minutes"], 4);
    assert_eq!(each(&json!(ash.all(&table.at("/events?undone=true"))), "seq"), json!([went_on]));

    let at = |rest| format!("/rulings/{}/{rest}", ruled["id"]);
    table.post(&gary, &at("appeal"), json!({"reason": "I know which two."})).ok();
    assert_eq!(each(&judge.get("/v1/calls").ok()["items"], "type"), json!(["appeal"]));
    table
        .post(&head_judge, &at("review"), json!({"outcome": "upheld", "reason": "Unproved."}))
        .ok();
    assert_eq!(judge.get("/v1/calls").ok()["items"], json!([]));

    // Four Prizes now win.
    table.play(json!([
        {"type": "pass", "seat": 1},
        draw(0),
        {"type": "play_trainer", "seat": 0, "card": "Field Kit",
            "effects": [{"type": "prizes", "seat": 0, "change": 4}]},
        {"type": "take_prizes", "seat": 0, "count": 4},
    ]));
    for seat in [&ash, &gary] {
        table.post(seat, "/confirmations", json!({})).ok();
    }
    let end = app.anonymous().get(&table.path).ok();
    assert_eq!((&end["result"]["winner"], &end["result"]["reason"]), (&json!(0), &json!("prizes")));
    assert_eq!(end["confirmed_by"], json!([0, 1]));
    let audit = judge.get(&table.at("/audit")).ok();
    assert_eq!(each(&audit["violations"], "seq"), json!([flagged]));
    assert_eq!(each(&audit["rulings"], "status"), json!(["upheld"]));
    assert_eq!(audit["rulings"][0]["repairs"].as_array().unwrap().len(), 2);
    assert_eq!(audit["disputes"][0]["ruling"], ruled["id"]);
    table.prove(&app);
}

/// A seat disputes a flagged event. Gives the dispute, and what the judge is shown of it.
fn dispute(table: &Table, seat: u8, flagged: u64, code: &str) -> (u64, Value) {
    let dispute = first(&table.post(&table.seat(seat), "/disputes", json!({"from": flagged})).ok());
    let file = table.staff("judge").get(&table.at(&format!("/disputes/{dispute}"))).ok();
    let broken = file["rules"].as_array().unwrap().iter().filter(|rule| rule["broken"] == true);
    assert!(broken.map(|rule| &rule["code"]).any(|broken| broken == code), "{}", file["rules"]);
    (dispute, file)
}

fn appeal_in_vain(table: &Table, seat: u8, ruling: u64) {
    table.post(&table.seat(seat), &format!("/rulings/{ruling}/appeal"), json!({})).ok();
    let review = json!({"outcome": "upheld", "reason": "The record is clear."});
    table.post(&table.staff("judge"), &format!("/rulings/{ruling}/review"), review).ok();
}

#[test]
fn an_overshoot_on_the_s_s_anne_is_disputed_ruled_on_appealed_and_proved() {
    let app = App::start();
    let seats = ["Ash", "Misty", "Brock"].map(|name| json!({"name": name}));
    let fields = json!({"ruleset": "ss-anne", "seats": seats, "options": {"team_size": 1}});
    let table = Table::open(&app, fields);
    let (scorer, judge) = (table.staff("scorer"), table.staff("judge"));
    let roll = |seat: u8| json!({"type": "roll", "seat": seat, "red": 1, "white": 1});
    let go = |seat: u8, spaces: u8| json!({"type": "move", "seat": seat, "spaces": spaces});
    let spaces = || each(&judge.get(&table.path).ok()["table"]["sides"], "space");
    for seat in 0..3 {
        table.play(json!([{"type": "draw_minis", "seat": seat, "cards": ["Gullet"]}]));
    }
    table.play(json!([roll(0)]));

    // One space too far is a Draw 2 space.
    table.send(&scorer, json!([go(0, 3)])).problem(422, "ss_anne.move.distance");
    let flagged = table.flag(&scorer, go(0, 3));
    let drawn = table.play(json!([{"type": "draw_trainers", "seat": 0}]))["seq"].clone();
    table.play(json!([roll(1), go(1, 2)]));
    let (dispute, file) = dispute(&table, 2, flagged, "ss_anne.move.distance");
    assert_eq!(file["seats"][0]["hand_size"], json!({"before": 0, "after": 0, "now": 2}));

    let prizes = json!({"reason": "A test.", "penalties": [penalty(0, "double_prize")]});
    table.post(&judge, "/rulings", prizes).problem(422, "match.prize_penalty");
    let repairs = json!([
        {"type": "place_pawn", "seat": 0, "space": 2},
        {"type": "return_trainers", "seat": 0, "count": 2},
    ]);
    let ruling = json!({"dispute": dispute, "rewind_to": drawn, "repairs": repairs,
        "penalties": [penalty(0, "warning")]});
    appeal_in_vain(&table, 0, table.rule(&judge, ruling));
    assert_eq!(spaces(), json!([2, 0, 0]));
    assert_eq!(judge.get(&table.path).ok()["table"]["sides"][0]["hand"]["count"], 0);

    // The others play on after a Game Loss.
    table.play(json!([roll(1), go(1, 1)]));
    table.rule(&judge, json!({"penalties": [penalty(0, "game_loss")]}));
    table.play(json!([roll(2), go(2, 2)]));
    assert_eq!(spaces(), json!([null, 1, 2]));
    table.play(json!([{"type": "concede", "seat": 1}]));
    assert_eq!(judge.get(&table.path).ok()["result"]["winner"], 2);
    assert_eq!(judge.get("/v1/calls").ok()["items"], json!([]));
    table.prove(&app);
}

#[test]
fn a_late_star_wars_reroll_is_disputed_ruled_on_appealed_and_proved() {
    let app = App::start();
    let table = Table::open(&app, json!({"ruleset": "star-wars-2005"}));
    let (scorer, judge) = (table.staff("scorer"), table.staff("judge"));
    let side =
        |seat: u8, unit: &str| json!({"seat": seat, "hand": 7, "in_play": [{"cards": [unit]}]});
    let sides = [side(0, "Dusk Fighter"), side(1, "Dawn Runner")];
    let resync = json!({"type": "resync", "turn": 1, "arena": "space", "sides": sides});
    table.post(&scorer, "/resyncs", json!({"action": resync})).ok();
    let damage = || {
        let units = &judge.get(&table.path).ok()["table"]["arenas"][0]["units"];
        let mut units = units.as_array().unwrap().iter();
        units.find(|unit| unit["id"] == "dawn-runner-1").unwrap()["damage"].clone()
    };
    let both_pass = json!({"type": "both_pass"});
    table.play(json!([
        {"type": "attack", "seat": 0, "unit": "dusk-fighter-1", "target": "dawn-runner-1"},
        both_pass,
        {"type": "roll", "seat": 0, "dice": [6, 5, 1]},
        both_pass,
    ]));

    // The Light Side has passed, and only then turns two hits into misses with Lucky.
    let late = json!({"type": "reroll", "seat": 1, "dice": [0, 1], "faces": [1, 2]});
    table.send(&scorer, json!([late])).problem(422, "star_wars.attack.reroll");
    let flagged = table.flag(&scorer, late);
    table.play(json!([both_pass]));
    assert_eq!(damage(), 0);
    let (dispute, file) = dispute(&table, 0, flagged, "star_wars.attack.reroll");
    assert_eq!(file["table"]["before"]["roll"]["dice"], json!([6, 5, 1]));

    let ruling = json!({"dispute": dispute, "rewind_to": file["rewind_to"],
        "penalties": [penalty(1, "warning")]});
    appeal_in_vain(&table, 1, table.rule(&judge, ruling));
    table.play(json!([both_pass]));
    assert_eq!(damage(), 2);
    let audit = judge.get(&table.at("/audit")).ok();
    assert_eq!(audit["luck"][0]["dice"], json!([1, 0, 0, 0, 1, 1]));
    assert_eq!(audit["gaps"].as_array().unwrap().len(), 1);

    table.play(json!([{"type": "concede", "seat": 1}]));
    assert_eq!(judge.get(&table.path).ok()["result"]["winner"], 0);
    table.prove(&app);
}

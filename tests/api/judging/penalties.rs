use serde_json::{Value, json};

use super::{concede, each, energy, first, penalty};
use crate::harness::{App, Client, Table};

fn needed(app: &App, table: &Table) -> Value {
    each(&app.anonymous().get(&table.path).ok()["table"]["sides"], "prizes_needed")
}

#[test]
fn penalties_and_reasons_are_for_staff_and_the_player_concerned() {
    let app = App::start();
    let table = Table::in_play(&app);
    let judge = table.staff("judge");
    table.rule(&judge, json!({}));
    table.rule(&judge, json!({"penalties": [penalty(1, "warning")]}));
    let outline = |event: &Value| {
        json!([
            event["data"].as_object().unwrap().len(),
            event["text"],
            event["commitment"].is_string()
        ])
    };
    let rulings = table.seat(0).all(&table.at("/events?type=ruled"));
    assert_eq!(outline(&rulings[0]), outline(&rulings[1]));

    table.rule(&judge, json!({"penalties": [penalty(1, "disqualification")]}));
    table.play(json!([{"type": "release_secrets"}]));
    for outsider in [app.anonymous(), table.seat(0)] {
        for route in ["", "/events", "/audit", "/transcript", "/export"] {
            let seen = outsider.get(&table.at(route));
            assert_eq!(seen.status, 200);
            for word in ["warning", "disqualif", "gameplay", "guidelines"] {
                assert!(!seen.text.to_lowercase().contains(word), "{route} has {word}");
            }
        }
    }
    let penalties = |client: &Client| json!(client.all(&table.at("/penalties?limit=1")));
    assert_eq!(penalties(&table.seat(0)), json!([]));
    assert_eq!(each(&penalties(&table.seat(1)), "penalty"), json!(["warning", "disqualification"]));
    assert_eq!(penalties(&table.seat(1))[0]["reason"], Value::Null);
    assert_eq!(penalties(&judge)[0]["reason"], "As the guidelines say.");
    let stored =
        "SELECT encode(body || coalesce(action, '') || coalesce(secret, ''), 'escape') FROM events";
    assert!(!format!("{:?}", app.sql(stored).unwrap()).contains("guidelines"));
}

#[test]
fn a_judge_sees_a_players_penalties_from_an_earlier_match() {
    let app = App::start();
    let earlier = Table::in_play(&app);
    earlier
        .rule(&app.admin(), json!({"penalties": [penalty(0, "caution"), penalty(1, "warning")]}));
    let table =
        Table::open(&app, json!({"seats": [{"player": earlier.player(1)}, {"name": "Misty"}]}));
    let judge = table.staff("judge");
    let dispute = first(&table.post(&judge, "/disputes", json!({"from": 1})).ok());
    let penalties = &judge.get(&table.at(&format!("/disputes/{dispute}"))).ok()["penalties"];
    assert_eq!(each(penalties, "penalty"), json!(["warning"]));
    assert_eq!(penalties[0]["player"], earlier.player(1));
}

#[test]
fn a_prize_penalty_outlives_a_rewind_until_it_is_overturned() {
    let app = App::start();
    let table = Table::in_play(&app);
    let (judge, start) = (table.staff("judge"), table.seq());
    let ruling = table.rule(&judge, json!({"penalties": [penalty(1, "quadruple_prize")]}));
    table.play(json!([energy(1)]));
    table.rule(&judge, json!({"rewind_to": start}));
    assert_eq!(needed(&app, &table), json!([2, 6]));

    let attached = first(&table.play(json!([energy(1)])));
    let lifted = table.overturn(&judge, ruling, json!({})).ok();
    assert_eq!(
        lifted["table"]["changes"],
        json!([{"path": "sides[0].prizes_needed", "before": 2, "after": 6}])
    );
    table.rule(&judge, json!({"rewind_to": attached - 1}));
    assert_eq!(needed(&app, &table), json!([6, 6]));
    assert_eq!(judge.all(&table.at("/penalties"))[0]["overturned"], true);

    for _ in 0..3 {
        table.rule(&judge, json!({"penalties": [penalty(0, "double_prize")]}));
    }
    assert_eq!(judge.get(&table.path).ok()["result"]["winner"], 1);
    table.prove(&app);
}

#[test]
fn a_loss_falls_on_the_game_in_progress_or_the_one_just_played() {
    let app = App::start();
    let after = |best_of: u8, played: Value, penalties: Value| {
        let table = Table::open(&app, json!({"best_of": best_of}));
        table.play(played);
        table.rule(&app.admin(), json!({"penalties": penalties}));
        let now = app.anonymous().get(&table.path).ok();
        json!([each(&now["games"], "winner"), now["result"]["outcome"], now["result"]["winner"]])
    };
    let (begun, loss) = (json!([{"type": "draw_hand", "seat": 0}]), penalty(0, "game_loss"));
    let both = json!([loss, penalty(1, "game_loss")]);
    assert_eq!(after(3, begun.clone(), json!([loss])), json!([[1], null, null]));
    assert_eq!(after(3, json!([concede(1)]), json!([loss])), json!([[1], null, null]));
    assert_eq!(
        after(3, json!([concede(1), concede(1)]), json!([loss])),
        json!([[0, 1], null, null])
    );
    assert_eq!(after(1, json!([concede(1)]), json!([loss])), json!([[1], "win", 1]));
    assert_eq!(after(1, begun.clone(), both.clone()), json!([[null], "double_loss", null]));
    assert_eq!(after(3, json!([concede(0), concede(1)]), both), json!([[1, null], "win", 1]));
    let reported = json!([{"type": "report_result", "winner": 0, "games_won": [2, 0]}]);
    assert_eq!(after(3, reported, json!([loss])), json!([[], "win", 0]));
    let loss = json!([penalty(0, "match_loss")]);
    assert_eq!(after(3, begun, loss.clone()), json!([[1], "win", 1]));
    assert_eq!(after(3, json!([concede(1)]), loss.clone()), json!([[0], "win", 1]));
    assert_eq!(after(1, json!([concede(1)]), loss), json!([[0], "win", 1]));
}

#[test]
fn a_loss_leaves_a_confirmed_result_alone() {
    let app = App::start();
    let table = Table::in_play(&app);
    table.play(json!([{"type": "concede", "seat": 1}]));
    for seat in 0..2 {
        table.post(&table.seat(seat), "/confirmations", json!({})).ok();
    }
    table.rule(&app.admin(), json!({"penalties": [penalty(0, "game_loss")]}));
    assert_eq!(app.anonymous().get(&table.path).ok()["result"]["winner"], 0);
    assert_eq!(app.admin().all(&table.at("/penalties")).len(), 1);
}

#[test]
fn overturning_a_game_loss_after_more_play_needs_a_choice() {
    let app = App::start();
    let (table, judge) = (Table::open(&app, json!({"best_of": 3})), app.admin());
    let ruling = table.rule(&judge, json!({"penalties": [penalty(0, "game_loss")]}));
    table.play(json!([{"type": "draw_hand", "seat": 0}]));
    table.overturn(&judge, ruling, json!({})).problem(422, "match.appeal");
    table.overturn(&judge, ruling, json!({"restore_table": true})).ok();
    assert_eq!(judge.get(&table.path).ok()["games"], json!([]));
}

use serde_json::json;

use super::{bench, draw, each, energy, first, penalty};
use crate::harness::{App, Client, Table};

#[test]
fn hindsight_finds_what_no_sender_could_know_and_tells_only_judges() {
    let app = App::start();
    let table = Table::in_play(&app);
    let (scorer, judge, gary) = (table.staff("scorer"), table.staff("judge"), table.seat(1));
    let look = |cards| {
        let effect =
            json!({"type": "reveal", "seat": 1, "zone": "hand", "cards": cards, "only_to": 1});
        json!([{"type": "effects", "seat": 1, "source": "Drizzlet", "effects": [effect]}])
    };
    let found = || {
        let violations = judge.get(&table.at("/audit")).ok()["violations"].clone();
        assert!(each(&violations, "hindsight").as_array().unwrap().iter().all(|it| it == true));
        json!([each(&violations, "seq"), each(&violations, "code")])
    };
    // Gary alone knows that he holds all four.
    table.send(&gary, look(json!(vec!["Fluffin"; 4]))).ok();
    let search = json!({"type": "play_trainer", "seat": 1, "card": "Trail Map", "effects": [
        {"type": "move", "seat": 1, "from": "deck", "to": "bench", "cards": ["Fluffin"]}]});
    let fifth = first(&table.send(&scorer, json!([search])).ok());
    assert_eq!(found(), json!([[fifth], ["pokemon.card.copies"]]));

    table.send(&gary, look(json!([vec!["Fluffin"; 4], vec!["Water Energy"; 2]].concat()))).ok();
    let absent = first(&table.send(&scorer, json!([bench(1, "Ashwing")])).ok());
    assert_eq!(found()[0], json!([fifth, absent]));
    assert_eq!(found()[1][1], "pokemon.card.not_there");

    table.play(json!([{"type": "register_deck", "seat": 0, "deck": "4 Fluffin\n56 Fire Energy"}]));
    assert_eq!(found()[1][0], "pokemon.card.not_listed");
    for client in [&scorer, &gary, &app.anonymous()] {
        assert_eq!(client.get(&table.at("/audit")).ok()["violations"], json!([]));
    }
}

#[test]
fn the_audit_counts_what_was_checked_and_tests_the_flips() {
    let app = App::start();
    let table = Table::in_play(&app);
    let flips = json!({"type": "flip", "seat": 1, "results": vec!["heads"; 9]});
    table.play(
        json!([{"type": "play_trainer", "seat": 1, "card": "Field Kit", "effects": [flips]}]),
    );
    let audit = app.anonymous().get(&table.at("/audit")).ok();
    assert_eq!(audit["coverage"]["declared"], 9);
    assert_eq!(audit["luck"][0]["tests"], json!([]));
    // The opening flip was Gary's too.
    let test = &audit["luck"][1]["tests"][0];
    assert_eq!((&test["count"], &test["sample"]), (&json!(10), &json!(10)));
    assert!((test["p_value"].as_f64().unwrap() - 2.0 / 1024.0).abs() < 1e-12);
}

#[test]
fn events_are_filtered_and_read_as_a_transcript() {
    let app = App::start();
    let table = Table::in_play(&app);
    table.play(json!([energy(1)]));
    let flagged = table.flag(&app.admin(), energy(1));
    table.rule(&app.admin(), json!({"rewind_to": flagged - 1}));
    let found = |query: &str, field| {
        each(&json!(app.anonymous().all(&table.at(&format!("/events?limit=1&{query}")))), field)
    };
    assert_eq!(found("verdict=irregular", "seq"), json!([flagged]));
    assert_eq!(found("type=energy_attached&verdict=legal", "seq"), json!([flagged - 1]));
    assert_eq!(found("seat=0&type=drew,passed", "type"), json!(["drew", "drew", "passed"]));
    assert_eq!(found("game=1&turn=2&type=drew", "data")[0]["seat"], 1);
    app.anonymous().get(&table.at("/events?verdict=odd")).problem(400, "invalid_request");

    let transcript = app.admin().get(&table.at("/transcript")).text;
    for part in [
        "Ash v Gary",
        "\nGame 1, turn 2\n",
        "[undone]",
        "(pokemon.energy.once_per_turn)",
        "Reason: As the",
    ] {
        assert!(transcript.contains(part), "no {part:?} in:\n{transcript}");
    }
}

#[test]
fn leads_follow_the_turns_that_are_on_the_table() {
    let app = App::start();
    let table = Table::in_play(&app);
    let judge = table.staff("judge");
    table.rule(&judge, json!({"repairs": [{"type": "prizes", "seat": 1, "change": 3}]}));
    table.play(json!([{"type": "take_prizes", "seat": 1, "count": 3}]));
    let passed = first(&table.play(json!([{"type": "pass", "seat": 1}, draw(0)])));
    table.rule(&judge, json!({"rewind_to": passed - 1}));
    let leads = json!(app.anonymous().all(&table.at("/leads?limit=2")));
    assert_eq!(each(&leads, "turn"), json!([0, 1, 2]));
    assert_eq!(each(&leads, "lead"), json!([[0, 0], [0, 0], [0, 50]]));
}

#[test]
fn the_queue_spans_the_matches_that_a_token_covers() {
    let app = App::start();
    let tables = [Table::in_play(&app), Table::in_play(&app)];
    for table in &tables {
        table.flag(&app.admin(), draw(1));
        table.post(&table.seat(0), "/disputes", json!({"from": 2, "reason": "Marked cards?"})).ok();
    }
    let all = json!(app.admin().all("/v1/calls?limit=1"));
    assert_eq!(each(&all, "type"), json!(["dispute", "flag", "dispute", "flag"]));
    assert_eq!(
        (&all[0]["reason"], &all[0]["names"]),
        (&json!("Marked cards?"), &json!(["Ash", "Gary"]))
    );
    assert_eq!(all[1]["codes"], json!(["pokemon.draw.once_per_turn"]));

    let judge = tables[0].staff("judge");
    assert_eq!(each(&json!(judge.all("/v1/calls")), "match"), json!([tables[0].id, tables[0].id]));
    judge.get(&format!("/v1/calls?match={}", tables[1].id)).problem(403, "forbidden");
    judge.get("/v1/calls?after=soon").problem(400, "invalid_request");
    tables[0].rule(&judge, json!({"flags": [all[3]["seq"]]}));
    assert_eq!(each(&json!(judge.all("/v1/calls?open=false")), "type"), json!(["flag"]));
}

#[test]
fn a_tournaments_judge_sees_its_calls_and_its_penalties_and_no_others() {
    let app = App::start();
    let (admin, casual) = (app.admin(), Table::in_play(&app));
    casual.flag(&admin, draw(1));
    casual.rule(&admin, json!({"penalties": [penalty(0, "caution")]}));

    let event = admin.post("/v1/tournaments", json!({"name": "League", "ruleset": "pokemon-dp"}));
    let id = event.ok()["id"].as_str().unwrap().to_owned();
    let register = |seat| json!({"type": "register", "player": casual.player(seat)});
    let actions = json!({"actions": [register(0), register(1), {"type": "pair_round"}]});
    admin.post(&format!("/v1/tournaments/{id}/actions"), actions).ok();
    let round = admin.get(&format!("/v1/tournaments/{id}/rounds/1")).ok();
    let paired = round["pods"][0]["tables"][0]["match"].as_str().unwrap();
    let token = admin.post("/v1/tokens", json!({"role": "judge", "tournament": id})).ok();
    let judge = app.with_token(token["token"].as_str().unwrap());
    let disputes = format!("/v1/matches/{paired}/disputes");
    let dispute = first(&judge.post(&disputes, json!({"from": 1})).ok());

    assert_eq!(each(&json!(judge.all("/v1/calls")), "match"), json!([paired]));
    assert_eq!(admin.all(&format!("/v1/calls?tournament={id}")), judge.all("/v1/calls"));
    assert_eq!(admin.all("/v1/calls").len(), 2);
    let earlier = |client: &Client| client.get(&format!("{disputes}/{dispute}")).ok();
    assert_eq!(earlier(&judge)["penalties"], json!([]));
    assert_eq!(each(&earlier(&admin)["penalties"], "penalty"), json!(["caution"]));
}

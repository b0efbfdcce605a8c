use serde_json::{Value, json};

use super::{bench, draw, each, energy, first, penalty};
use crate::harness::{App, Client, Table};

fn side(client: &Client, table: &Table, seat: usize) -> Value {
    client.get(&table.path).ok()["table"]["sides"][seat].clone()
}

#[test]
fn undoing_goes_back_one_play_at_a_time_and_counts_against_nobody() {
    let app = App::start();
    let table = Table::in_play(&app);
    let scorer = table.staff("scorer");
    let before = side(&scorer, &table, 1);
    table.play(json!([energy(1)]));
    let typo = table.flag(&scorer, energy(1));
    table.post(&table.seat(0), "/disputes", json!({"from": typo})).ok();
    for _ in 0..2 {
        table.post(&scorer, "/corrections", json!({"type": "undo", "reason": "My slip."})).ok();
    }
    assert_eq!(side(&scorer, &table, 1), before);
    let audit = scorer.get(&table.at("/audit")).ok();
    assert_eq!(audit["violations"], json!([]));
    assert_eq!(each(&audit["corrections"], "reason"), json!(["My slip.", "My slip."]));
    assert_eq!(each(&app.admin().get("/v1/calls").ok()["items"], "type"), json!([]));

    for (seq, why) in [(1, "not a play"), (typo, "has been corrected"), (999, "no event")] {
        let refused = table.post(&scorer, "/corrections", json!({"type": "undo", "seq": seq}));
        assert!(refused.problem(422, "match.correction")["detail"].as_str().unwrap().contains(why));
    }
    table.post(&table.seat(1), "/corrections", json!({"type": "undo"})).problem(403, "forbidden");
    table.post(&scorer, "/corrections", json!({"type": "replace"})).problem(400, "invalid_request");
    table.prove(&app);
}

#[test]
fn later_actions_keep_their_authors_and_their_secrets() {
    let app = App::start();
    let table = Table::in_play(&app);
    let (scorer, gary) = (table.staff("scorer"), table.seat(1));
    let wrong = first(&table.send(&scorer, json!([bench(1, "Fluffin")])).ok());
    let secret = json!({"type": "play_trainer", "seat": 1, "card": "Camp Cook",
        "effects": [{"type": "draw", "seat": 1, "cards": ["Torrentusk"]}]});
    let own = table.send(&gary, json!([secret])).ok();

    let replace = json!({"type": "replace", "seq": wrong, "actions": [bench(1, "Ashwing")]});
    let corrected = table.post(&scorer, "/corrections", replace);
    for seen in [&corrected, &scorer.get(&table.at("/events")), &scorer.get(&table.at("/audit"))] {
        assert!(
            seen.status == 200
                && !seen.text.contains("demo-10")
                && !seen.text.contains("Torrentusk")
        );
    }
    let events = &corrected.json["events"];
    assert_eq!(
        each(events, "type"),
        json!(["corrected", "rewound", "benched", "trainer_played", "drew"])
    );
    assert_eq!(each(events, "replaces"), json!([null, null, wrong, wrong + 1, wrong + 1]));
    assert_eq!(
        (&events[3]["by"], &events[3]["at"]),
        (&own["events"][0]["by"], &own["events"][0]["at"])
    );
    let now = side(&gary, &table, 1);
    assert_eq!(
        (&now["bench"][0]["name"], &now["hand"]["known"]),
        (&json!("Ashwing"), &json!(["demo-10"]))
    );
}

#[test]
fn a_later_action_is_flagged_if_irregular_and_refuses_the_correction_if_impossible() {
    let app = App::start();
    let table = Table::in_play(&app);
    let scorer = table.staff("scorer");
    let benched = first(&table.play(json!([bench(1, "Fluffin")])));
    let onto =
        json!({"type": "attach_energy", "seat": 1, "card": "Water Energy", "pokemon": "Fluffin"});
    let attached = first(&table.send(&table.seat(1), json!([onto])).ok());

    let undo = table.post(&scorer, "/corrections", json!({"type": "undo", "seq": benched}));
    assert_eq!(undo.problem(422, "match.correction")["seq"], attached);
    assert_eq!(table.seq(), attached);

    let insert = json!({"type": "insert", "seq": benched, "actions": [energy(1)]});
    table.post(&scorer, "/corrections", insert).ok();
    let found = &scorer.get(&table.at("/audit")).ok()["violations"];
    assert_eq!(each(found, "code"), json!(["pokemon.energy.once_per_turn"]));
    assert_eq!(each(found, "after_correction"), json!([true]));
}

#[test]
fn a_correction_goes_through_a_ruling_and_leaves_it_standing() {
    let app = App::start();
    let table = Table::in_play(&app);
    let (scorer, judge) = (table.staff("scorer"), table.staff("judge"));
    let wrong = first(&table.play(json!([bench(1, "Fluffin"), energy(1)])));
    let settled = table.flag(&scorer, energy(1));
    let taken_back = table.flag(&scorer, draw(1));
    let ruling = json!({"rewind_to": taken_back - 1, "flags": [settled],
        "repairs": [{"type": "counters", "seat": 1, "count": 1}],
        "penalties": [penalty(1, "double_prize")]});
    let ruling = table.rule(&judge, ruling);
    let undo = table.post(&scorer, "/corrections", json!({"type": "undo"}));
    undo.problem(422, "match.correction");

    let replace = json!({"type": "replace", "seq": wrong, "actions": [bench(1, "Ashwing")]});
    table.post(&scorer, "/corrections", replace).ok();
    assert_eq!(side(&scorer, &table, 0)["prizes_needed"], 4);
    assert_eq!(side(&scorer, &table, 1)["active"]["damage"], 10);
    assert_eq!(judge.all(&table.at("/penalties")).len(), 1);
    assert_eq!(judge.get("/v1/calls").ok()["items"], json!([]));
    let found = &judge.get(&table.at("/audit")).ok()["violations"];
    assert_eq!(each(found, "undone"), json!([true, false]));
    assert_eq!(each(found, "after_correction"), json!([false, false]));

    // Nothing brings the mistyped card back.
    table.overturn(&judge, ruling, json!({"restore_table": true})).problem(422, "match.rewind");
    let rewind = json!({"rewind_to": taken_back, "reason": "A test."});
    table.post(&judge, "/rulings", rewind).problem(422, "match.rewind");
    table.overturn(&judge, ruling, json!({})).ok();
    assert_eq!(side(&scorer, &table, 0)["prizes_needed"], 6);
    table.prove(&app);
}

#[test]
fn a_range_of_plays_is_struck_at_once_and_a_ruling_among_them_stands() {
    let app = App::start();
    let table = Table::in_play(&app);
    let (scorer, judge) = (table.staff("scorer"), table.staff("judge"));
    let from = first(&table.play(json!([bench(1, "Fluffin")])));
    table.rule(&judge, json!({"penalties": [penalty(1, "double_prize")]}));
    let onto =
        json!({"type": "attach_energy", "seat": 1, "card": "Water Energy", "pokemon": "Fluffin"});
    let to = first(&table.play(json!([onto])));
    table.play(json!([bench(1, "Ashwing")]));
    table.post(&table.seat(0), "/disputes", json!({"from": from, "to": to})).ok();

    let undo = json!({"type": "undo", "seq": from, "to": to});
    let struck = table.post(&scorer, "/corrections", undo).ok();
    assert_eq!(
        struck["events"][0]["text"],
        format!("The record is corrected: the plays at events {from} to {to} did not happen.")
    );
    assert_eq!(each(&side(&scorer, &table, 1)["bench"], "name"), json!(["Ashwing"]));
    assert_eq!(side(&scorer, &table, 0)["prizes_needed"], 4);
    assert_eq!(judge.get("/v1/calls").ok()["items"], json!([]));
    table.prove(&app);
}

#[test]
fn a_range_of_plays_is_replaced_and_must_run_forward_over_plays_that_stand() {
    let app = App::start();
    let table = Table::in_play(&app);
    let scorer = table.staff("scorer");
    let from = first(&table.play(json!([bench(1, "Fluffin"), energy(1)])));
    let to = table.seq();
    let actions = json!([bench(1, "Ashwing")]);
    for malformed in [
        json!({"type": "undo", "to": to}),
        json!({"type": "undo", "seq": to, "to": from}),
        json!({"type": "insert", "seq": from, "to": to, "actions": actions}),
    ] {
        table.post(&scorer, "/corrections", malformed).problem(400, "invalid_request");
    }

    let replace = json!({"type": "replace", "seq": from, "to": to, "actions": actions});
    let replaced = table.post(&scorer, "/corrections", replace).ok();
    assert_eq!(each(&replaced["events"], "type"), json!(["corrected", "rewound", "benched"]));
    assert_eq!(each(&side(&scorer, &table, 1)["bench"], "name"), json!(["Ashwing"]));
    for (to, why) in [(to, "has been corrected"), (999, "no event")] {
        let undo = json!({"type": "undo", "seq": from - 1, "to": to});
        let refused = table.post(&scorer, "/corrections", undo).problem(422, "match.correction");
        assert!(refused["detail"].as_str().unwrap().contains(why), "{refused}");
    }
    table.play(json!([energy(1)]));
    table.prove(&app);
}

#[test]
fn a_deck_list_is_kept_as_its_cards_and_can_be_decided_again() {
    let app = App::start();
    let table = Table::open(&app, json!({}));
    let list = "Misty Waterflower's deck\n4 Cindrel\n4 Unheard Of\n52 Fire Energy";
    let listed =
        table.flag(&app.admin(), json!({"type": "register_deck", "seat": 0, "deck": list}));
    let stored = "SELECT encode(body || action || coalesce(secret, ''), 'escape') FROM events";
    assert!(!format!("{:?}", app.sql(stored).unwrap()).contains("Misty"));

    let decks = app.admin().get(&table.path).ok()["decks"].clone();
    assert_eq!(decks[0].as_object().unwrap().len(), 3);
    let shuffle = json!({"type": "shuffle", "seat": 1});
    let insert = json!({"type": "insert", "seq": listed, "actions": [shuffle]});
    table.post(&table.staff("scorer"), "/corrections", insert).ok();
    assert_eq!(app.admin().get(&table.path).ok()["decks"], decks);
}

#[test]
fn a_resync_shows_the_difference() {
    let app = App::start();
    let table = Table::in_play(&app);
    let scorer = table.staff("scorer");
    let action = json!({"type": "resync", "sides": [{"seat": 1, "hand": 5, "prizes": 4}]});
    let resync = json!({"action": action, "reason": "The Wi-Fi\n dropped."});
    let changes = table.post(&scorer, "/resyncs", resync).ok()["table"]["changes"].clone();
    let hand = json!({"path": "sides[1].hand.count", "before": 7, "after": 5});
    assert!(changes.as_array().unwrap().contains(&hand), "{changes}");
    let gap = &scorer.get(&table.at("/audit")).ok()["gaps"][0];
    assert_eq!((&gap["changes"], &gap["reason"]), (&changes, &json!("The Wi-Fi dropped.")));
    table.post(&scorer, "/resyncs", json!({"action": draw(1)})).problem(400, "invalid_request");
}

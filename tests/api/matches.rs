use serde_json::json;

use crate::harness::{App, Table};

#[test]
fn a_new_match_has_its_seats_and_a_prompt() {
    let app = App::start();
    let table = Table::open(&app, json!({"seats": [{"name": " Ash \t K. "}, {"name": "Gary"}]}));
    let shown = app.anonymous().get(&table.path).ok();
    assert_eq!((&shown["status"], &shown["seq"]), (&json!("open"), &json!(1)));
    assert_eq!(shown["seats"][0], json!({"name": "Ash K.", "player": table.player(0)}));
    assert!(shown["result"].is_null());
    assert_ne!(shown["prompt"]["choices"], json!([]));
}

#[test]
fn a_match_that_cannot_be_opened_adds_no_player() {
    let app = App::start();
    let open = |ruleset, seats| {
        app.admin().post("/v1/matches", json!({"ruleset": ruleset, "seats": seats}))
    };
    let ash = app.admin().post("/v1/players", json!({"name": "Ash"})).ok()["id"].clone();
    let nobody = uuid::Uuid::nil();
    open("chess", json!([{"name": "A"}, {"name": "B"}])).problem(422, "unknown_reference");
    open("pokemon-dp", json!([{"name": "A"}])).problem(400, "invalid_request");
    open("pokemon-dp", json!([{"name": "A"}, {}])).problem(400, "invalid_request");
    open("pokemon-dp", json!([{"name": "A"}, {"player": nobody}]))
        .problem(422, "unknown_reference");
    open("pokemon-dp", json!([{"player": ash}, {"player": ash}])).problem(400, "invalid_request");
    assert_eq!(app.sql("SELECT count(*) FROM players").unwrap(), [["1"]]);
}

#[test]
fn the_table_can_be_read_at_any_position() {
    let app = App::start();
    let table = Table::set_up(&app);
    let before = app.admin().get(&table.path).ok();
    let after = table.play(json!([{"type": "draw", "seat": 0}]))["seq"].as_u64().unwrap();

    assert_eq!(app.admin().get(&table.at(&format!("?at={}", before["seq"]))).ok(), before);
    assert_ne!(app.admin().get(&table.path).ok()["table"], before["table"]);
    for at in [0, after + 1] {
        app.admin().get(&table.at(&format!("?at={at}"))).problem(400, "invalid_request");
    }
}

#[test]
fn events_come_in_pages_and_call_players_by_name() {
    let app = App::start();
    let table = Table::set_up(&app);
    let events = app.anonymous().all(&table.at("/events?limit=4"));
    let positions: Vec<_> = events.iter().map(|event| event["seq"].as_u64().unwrap()).collect();
    assert_eq!(positions, (1..=table.seq()).collect::<Vec<_>>());
    assert_eq!(events[0]["type"], "match_opened");
    assert!(events.iter().any(|event| event["text"].as_str().unwrap().contains("Gary")));
    let named = "SELECT count(*) FROM events WHERE concat(encode(body, 'escape'),
        encode(action, 'escape'), encode(secret, 'escape')) LIKE '%Gary%'";
    assert_eq!(app.sql(named).unwrap(), [["0"]]);
}

#[test]
fn a_history_lists_matches_newest_first_with_their_outcomes() {
    let mut app = App::start();
    let won = Table::open(&app, json!({"best_of": 3}));
    won.play(json!([{"type": "report_result", "winner": 0, "games_won": [2, 1]}]));
    let seats = json!({"seats": [{"name": "Misty"}, {"player": won.player(0)}]});
    let [lost, drawn, open] = [(); 3].map(|()| Table::open(&app, seats.clone()));
    lost.play(json!([{"type": "concede", "seat": 1}]));
    drawn.play(json!([{"type": "agree_draw", "scope": "match"}]));

    let path = format!("/v1/players/{}/matches?limit=3", won.player(0));
    let history = app.anonymous().all(&path);
    let rows: Vec<_> = history.iter().map(|m| json!([m["id"], m["seat"], m["outcome"]])).collect();
    let expected = json!([
        [open.id, 1, null],
        [drawn.id, 1, "draw"],
        [lost.id, 1, "loss"],
        [won.id, 0, "win"]
    ]);
    assert_eq!(json!(rows), expected);
    assert_eq!(history[3]["result"]["games_won"], json!([2, 1]));
    assert_eq!(app.anonymous().all("/v1/matches?limit=1").len(), 4);

    app.restart();
    assert_eq!(app.anonymous().all(&path), history);
}

#[test]
fn a_match_keeps_the_catalogue_that_it_pinned() {
    let app = App::start();
    let earlier = Table::open(&app, json!({}));
    let cards = json!({"cards": [{"id": "new-1", "name": "Zorblax"}]});
    let catalogue = app.admin().post("/v1/rulesets/pokemon-dp/cards", cards).ok();

    assert_eq!(Table::open(&app, json!({})).opened["catalogue"], catalogue["hash"]);
    assert_ne!(app.admin().get(&earlier.path).ok()["catalogue"], catalogue["hash"]);
    let other = app.second_node();
    let found = other.anonymous().all("/v1/rulesets/pokemon-standard/cards?name=zorb");
    assert_eq!(found[0]["id"], "new-1");
}

#[test]
fn late_pages_and_positions_read_the_same_each_time_and_show_a_later_rewind() {
    let app = App::start();
    let (table, public) = (Table::set_up(&app), app.anonymous());
    table.play(json!([{"type": "draw", "seat": 0}]));
    let effects = json!([{"type": "flip", "seat": 0, "results": ["heads"]}]);
    let flip = json!({"type": "effects", "seat": 0, "source": "Cindrel", "effects": effects});
    table.play(json!(vec![flip; 130]));
    let whole = || public.get(&table.at("/events?limit=1000")).ok()["items"].take();
    let page = |after: usize| {
        public.get(&table.at(&format!("/events?limit=10&after={after}"))).ok()["items"].take()
    };
    let position = |seq: u32| public.get(&table.at(&format!("?at={seq}"))).ok();
    let positions = [100, 101, 120].map(position);
    for is_rewound in [false, true] {
        if is_rewound {
            let ruling = json!({"reason": "A slip.", "rewind_to": whole()[104]["action_seq"].as_u64().unwrap() - 1});
            app.admin().post(&table.at("/rulings"), ruling).ok();
        }
        let whole = whole();
        assert_eq!(whole[109]["undone"], is_rewound);
        for after in [100, 95, 115, 100] {
            assert_eq!(page(after), json!(whole.as_array().unwrap()[after..after + 10]));
        }
        assert_eq!([100, 101, 120].map(position), positions);
    }
}

//! What is hidden reaches a judge only through a logged look, and the public through no route.

use serde_json::{Value, json};

use super::table::ROWS;
use super::world::World;
use crate::harness::{App, Client, Table};

#[test]
fn any_answer_to_a_judges_write_is_a_logged_look() {
    let app = App::start();
    let hand = ["Cindrel", "Pyrelord", "Fire Energy", "Fire Energy", "Fire Energy", "Fire Energy"];
    let hand = [&hand[..], &["Fire Energy"]].concat();
    let guess = json!({"type": "place", "seat": 0, "active": "Fluffin"});
    let draw = json!({"type": "draw_hand", "seat": 1});
    for (route, body, status) in [
        ("/disputes", json!({"from": 1}), 200),
        ("/actions", json!({"actions": [draw]}), 200),
        ("/actions", json!({"actions": [draw, guess]}), 422),
        ("/actions", json!({"actions": [draw], "expected_seq": 1}), 409),
        ("/confirmations", json!({"seat": 0}), 422),
    ] {
        let table = Table::open(&app, json!({}));
        table.send(&table.seat(0), json!([{"type": "draw_hand", "seat": 0, "cards": hand}])).ok();
        // The admin's read leaves the judges' view of the match in the node's cache.
        let (judge, seq) = (table.staff("judge"), table.seq());
        let id = judge.get("/v1/me").ok()["id"].take();
        let reply = judge.post(&table.at(route), &body);
        assert_eq!(reply.status, status, "{body}: {reply}");
        assert_eq!(looks_by(&app, &table, &id), [seq], "{body}");
    }
}

/// The position of each look by this token, oldest first.
fn looks_by(app: &App, table: &Table, token: &Value) -> Vec<u64> {
    let looks = app.admin().all(&format!("/v1/looks?match={}", table.id));
    let own = looks.iter().rev().filter(|look| look["token"] == *token);
    own.map(|look| look["seq"].as_u64().unwrap()).collect()
}

#[test]
fn a_run_of_writes_is_one_look_until_someone_else_adds_to_the_match() {
    let app = App::start();
    let table = Table::set_up(&app);
    let (judge, seat) = (table.staff("judge"), table.seat(0));
    let id = judge.get("/v1/me").ok()["id"].take();
    let play = |client: &Client, action| table.send(client, json!([action])).ok()["seq"].take();
    let start = app.anonymous().get(&table.path).ok()["seq"].take();
    for (kind, seat) in [("draw", 0), ("pass", 0), ("draw", 1), ("pass", 1)] {
        play(&judge, json!({"type": kind, "seat": seat}));
    }
    let drawn = play(&seat, json!({"type": "draw", "seat": 0, "card": "Pyrelord"}));
    let keyed = judge.header("Idempotency-Key", "pass");
    let passed = play(&keyed, json!({"type": "pass", "seat": 0}));
    assert_eq!(json!(looks_by(&app, &table, &id)), json!([start, drawn]));

    let later = play(&table.seat(1), json!({"type": "draw", "seat": 1}));
    assert_eq!(play(&keyed, json!({"type": "pass", "seat": 0})), passed);
    assert_eq!(json!(looks_by(&app, &table, &id)), json!([start, drawn, later]));
    // The admin entered the whole set-up, and so was shown nothing that was another's.
    assert_eq!(app.admin().all("/v1/looks").len(), 3);
}

/// A tournament's finished match with a named deck and a toss, whose winner is `{player}`.
fn finished_match(app: &App, visibility: &str) -> World {
    let mut world = World::new(app);
    let change = json!({"visibility": visibility}).to_string();
    world.send("PATCH", "/v1/tournaments/{paired}", &change);
    let named = world.send("PATCH", "/v1/matches/{in_play}/seats/1", r#"{"deck_name": "Kiln"}"#);
    world.set("player", named["seats"][1]["player"].as_str().unwrap());
    world.set("opponent", named["seats"][0]["player"].as_str().unwrap());
    world.fill("{dispute} {finished}");
    world.set("not_public", named["id"].as_str().unwrap());
    world
}

/// What a stranger can learn from all the routes together: the deck's name, a card that was
/// played, and how many coins the player flipped.
fn leaked(app: &App, world: &mut World) -> (bool, bool, u64) {
    let paths = ROWS.iter().filter_map(|(_, route, _)| route.strip_prefix("GET "));
    // The catalogue names every card, played or not.
    let paths = paths.filter(|path| !path.starts_with("/v1/rulesets"));
    let all: String =
        paths.map(|path| app.anonymous().request("GET", &world.fill(path), "").text).collect();
    let stats = app.anonymous().all(&world.fill("/v1/players/{player}/stats"));
    (all.contains("Kiln"), all.contains("Drizzlet"), stats[0]["luck"]["heads"].as_u64().unwrap())
}

#[test]
fn no_route_shows_a_deck_name_a_card_or_a_flip_before_the_moves_are_public() {
    let (nothing, all) = ((false, false, 0), (true, true, 1));
    for (visibility, at_once, later) in [
        ("live", all, all),
        ("delayed", nothing, all),
        ("after_event", nothing, nothing),
        ("never", nothing, nothing),
    ] {
        let app = App::start();
        let mut world = finished_match(&app, visibility);
        assert_eq!(leaked(&app, &mut world), at_once, "{visibility}");
        let stats = app.admin().all(&world.fill("/v1/players/{player}/stats"));
        assert_eq!(stats[0]["luck"]["heads"], 1);
        app.sql(
            "ALTER TABLE events DISABLE TRIGGER append_only;
             UPDATE events SET at = at - interval '16 minutes'",
        )
        .unwrap();
        assert_eq!(leaked(&app, &mut world), later, "{visibility}, after the delay");
    }
}

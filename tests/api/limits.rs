//! Each limit admits what is just within it, and names itself just past it.

use std::io::ErrorKind;
use std::net::TcpListener;
use std::ops::Range;

use serde_json::{Value, json};

use crate::harness::{App, Client, Reply, Table, eventually};

#[track_caller]
fn assert_names(reply: Reply, status: u16, limit: &str) {
    let detail = reply.json["detail"].as_str().unwrap_or_default();
    assert!(reply.status == status && detail.contains(limit), "expected {limit:?}, got {reply}");
}

/// The first refusal among far more requests than a small rate allows.
fn refusal(client: impl Fn(usize) -> Client) -> Reply {
    let mut replies = (0..500).map(|n| client(n).get("/v1/rulesets/pokemon-dp"));
    replies.find(|reply| reply.status == 429).expect("the rate is limited")
}

fn effects(effects: Value) -> Value {
    json!({"type": "effects", "seat": 0, "source": "Cindrel", "effects": effects})
}

fn flips(count: usize) -> Value {
    json!({"type": "flip", "seat": 0, "results": vec!["heads"; count]})
}

fn in_main_step(app: &App) -> Table {
    let table = Table::set_up(app);
    table.play(json!([{"type": "draw", "seat": 0}]));
    table
}

#[test]
fn a_token_past_its_rate_is_told_to_wait_and_holds_up_nobody_else() {
    let app = App::start_with(&["--token-rate", "2"], &[]);
    let judge = Table::open(&app, json!({})).staff("judge");
    let refused = refusal(|_| judge.clone());
    refused.problem(429, "rate_limited");
    assert_eq!(refused.header("Retry-After"), Some("1"));
    assert_names(refused, 429, "2 requests a second with one token");
    app.admin().get("/v1/me").ok();
    app.anonymous().get("/v1/matches").ok();
    eventually("the rate allows another", || (judge.get("/v1/me").status == 200).then_some(()));
}

#[test]
fn invented_tokens_count_against_their_address_and_real_ones_do_not() {
    let app = App::start_with(&[], &[("MATCHBOOK_ADDRESS_RATE", "1")]);
    let judge = Table::open(&app, json!({})).staff("judge");
    judge.get("/v1/me").ok();
    let invented = |n| app.with_token(&format!("mb_{n}"));
    assert_names(refusal(invented), 429, "1 requests a second from one address");
    refusal(|n| app.anonymous().header("X-Forwarded-For", &format!("192.0.2.{}", n % 250)));
    for _ in 0..20 {
        judge.get("/v1/me").ok();
        app.anonymous().get("/healthz").ok();
    }
}

#[test]
fn a_node_holds_only_so_many_streams_and_a_closed_one_makes_room() {
    let app = App::start_with(&["--max-streams", "2"], &[]);
    let (table, client) = (in_main_step(&app), app.anonymous());
    let path = table.at("/stream");
    client.get(&format!("/v1/matches/{}/stream", uuid::Uuid::nil())).problem(404, "not_found");
    let (_first, second) = (client.stream(&path), client.stream(&path));
    let refused = client.get(&path);
    refused.problem(503, "too_many_streams");
    assert_names(refused, 503, "2 open streams");

    drop(second);
    // The node finds that a reader has gone when it next writes to it.
    let missing = format!("/v1/matches/{}/stream", uuid::Uuid::nil());
    eventually("there is room", || {
        table.play(json!([effects(json!([flips(1)]))]));
        (client.get(&missing).status == 404).then_some(())
    });
    client.stream(&path);
}

#[test]
fn bodies_and_pages_are_bounded() {
    let app = App::start();
    let client = app.admin();
    let post = |path: &str, body: &str| client.post_bytes(path, "text/plain", body);
    let padded = |size: usize| format!(r#"{{"name": "Ash"}}{}"#, " ".repeat(size - 15));
    post("/v1/players", &padded(1 << 20)).ok();
    for (path, mib) in [
        ("/v1/players", 1),
        ("/v1/imports/live-log", 1),
        ("/v1/imports/tdf", 32),
        ("/v1/rulesets/pokemon-dp/cards", 64),
    ] {
        assert_names(post(path, &padded((mib << 20) + 1)), 413, &format!("{mib} MiB"));
    }
    assert_names(post("/v1/decks/check?ruleset=pokemon-dp", &padded(65_537)), 413, "64 KiB");
    client.get("/v1/matches?limit=1000").ok();
    assert_names(client.get("/v1/matches?limit=1001"), 400, "1 to 1000");
    assert_names(post("/v1/imports/live-log", &"Setup\n".repeat(5001)), 422, "5000");
    let list = "1 Cindrel\n".repeat(301);
    assert_names(post("/v1/decks/check?ruleset=pokemon-dp", &list), 422, "300");
}

#[test]
fn nesting_is_bounded_and_no_entity_is_expanded_or_fetched() {
    let app = App::start();
    let post = |path: &str, body: String| app.admin().post_bytes(path, "text/plain", body);
    let json = |depth: usize| format!(r#"{{"name": {}{}}}"#, "[".repeat(depth), "]".repeat(depth));
    assert_names(post("/v1/players", json(31)), 400, "`name`");
    assert_names(post("/v1/players", json(32)), 400, "32 deep");
    let xml = format!("<tournament>{}", "<a>".repeat(100_000));
    assert_names(post("/v1/imports/tdf", xml), 422, "32 deep");

    let listener = TcpListener::bind("127.0.0.1:0").unwrap();
    listener.set_nonblocking(true).unwrap();
    let url = format!("http://{}/", listener.local_addr().unwrap());
    for entity in [r#""Cup""#.to_owned(), format!(r#"SYSTEM "{url}""#)] {
        let xml = format!(
            "<!DOCTYPE tournament [<!ENTITY e {entity}>]>\
             <tournament><data><name>&e;</name></data></tournament>"
        );
        assert_names(post("/v1/imports/tdf", xml), 422, "document type");
    }
    post("/v1/imports/live-log", url).problem(422, "unreadable_file");
    assert_eq!(listener.accept().unwrap_err().kind(), ErrorKind::WouldBlock);
}

#[test]
fn a_request_and_each_of_its_actions_are_bounded() {
    let app = App::start();
    let (table, client) = (in_main_step(&app), app.admin());
    let many = |count: usize| json!(vec![effects(json!([flips(1)])); count]);
    let before = table.seq();
    assert_names(table.send(&client, many(1001)), 400, "1 to 1000 actions");
    let send = |list: Value| table.send(&client, json!([effects(list)]));
    assert_names(send(json!([flips(501)])), 400, "`results` holds at most 500");
    assert_names(send(json!(vec![flips(500); 40])), 400, "20000 values");
    let long = json!(vec![effects(json!([flips(500)])); 40]);
    assert_names(table.send(&client, long), 400, "20000 events");
    assert_eq!(table.seq(), before);
    send(json!([flips(500)])).ok();
    table.play(many(1000));

    // A log of this length is replayed on another thread.
    let other = app.second_node();
    assert_eq!(other.admin().get(&table.path).ok()["seq"], table.seq());
    other.admin().get(&table.at("/export")).ok();
    assert_eq!(other.admin().all(&table.at("/events?type=flipped&limit=1000")).len(), 1500);
}

#[test]
fn a_throw_has_only_so_many_dice() {
    let app = App::start();
    let table = Table::open(&app, json!({"ruleset": "star-wars-2002"}));
    let side = |seat, card| json!({"seat": seat, "in_play": [{"cards": [card]}]});
    table.play(json!([
        {"type": "resync", "turn": 2, "step": "battle",
         "sides": [side(0, "Dusk Fighter"), side(1, "Dawn Runner")]},
        {"type": "attack", "seat": 0, "unit": "Dusk Fighter", "target": "Dawn Runner"},
        {"type": "both_pass"},
    ]));
    let roll = |dice: usize| {
        let roll = json!({"type": "roll", "seat": 0, "dice": vec![1; dice]});
        app.admin().post(&table.at("/actions"), json!({"actions": [roll], "on_violation": "flag"}))
    };
    assert_names(roll(101), 422, "at most 100 dice");
    roll(100).ok();
}

#[test]
fn a_match_meets_only_so_many_different_cards() {
    let app = App::start();
    let table = in_main_step(&app);
    let from = |n: usize| {
        let source = format!("Card {n}");
        json!({"type": "effects", "seat": 0, "source": source, "effects": [flips(1)]})
    };
    let send = |cards: Range<usize>| {
        let body = json!({"actions": cards.map(from).collect::<Value>(), "on_violation": "flag"});
        app.admin().post(&table.at("/actions"), body)
    };
    send(0..1000).ok();
    send(1000..1998).ok();
    assert_names(send(1998..1999), 422, "2,000 different cards");
    send(7..8).ok();
}

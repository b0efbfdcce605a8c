//! A search tells no more than its asker could read in the matches themselves.

use serde_json::json;

use super::{FIRE_WON, NONE, begun, bench, concede, event, found, grid, operate, run, start, text};
use crate::harness::{App, Client, Table};

/// Whether the client can tell that Cindrel met Drizzlet. Every way of asking must agree.
#[track_caller]
fn knows(client: &Client, id: &str) -> bool {
    let says = |path: &str| client.get(path).ok().to_string().contains("\"Water\"");
    let table = |name: &str| format!("/v1/matchups{name}?ruleset=pokemon-dp");
    let answers = [
        says(&format!("/v1/matches/{id}")),
        says("/v1/matches"),
        says(&table("")),
        says(&format!("{}&from=2020-01-01", table("/field"))),
        client.get(&table(".csv")).text.contains("Water"),
        !client.all(&format!("{}&archetype=Water", table("/cards"))).is_empty(),
        found(client, "card=Drizzlet") == [id],
        found(client, "archetype=Water&against=Fire") == [id],
    ];
    assert!(answers.iter().all(|answer| *answer == answers[0]), "{answers:?}");
    answers[0]
}

/// Makes the events up to `seq` older than the delay.
fn age(app: &App, seq: u64) {
    app.sql(&format!(
        "SET session_replication_role = replica;
         UPDATE events SET at = at - interval '16 minutes' WHERE seq <= {seq}"
    ))
    .unwrap();
}

#[test]
fn a_change_of_visibility_takes_effect_at_once_on_every_node() {
    let app = start();
    let table = begun(&app, json!({}));
    table.play(json!([concede(1)]));
    let other = app.second_node();
    let (public, stranger) = (other.anonymous(), Table::open(&app, json!({})).staff("judge"));
    let insiders = [app.admin(), table.staff("viewer"), table.seat(1)];
    for (visibility, is_public) in
        [("live", true), ("never", false), ("after_event", true), ("delayed", false)]
    {
        app.admin().patch(&table.path, json!({"visibility": visibility})).ok();
        assert_eq!(grid(&public, "").is_empty(), !is_public, "{visibility}");
        for outsider in [&public, &stranger] {
            assert_eq!(knows(outsider, &table.id), is_public, "{visibility}");
        }
        for insider in &insiders {
            assert!(knows(insider, &table.id), "{visibility}");
            assert_eq!(grid(insider, ""), FIRE_WON);
        }
    }
    age(&app, table.seq());
    assert!(knows(&public, &table.id));

    // Outside a tournament, `after_event` lasts only as long as the result does.
    app.admin().patch(&table.path, json!({"visibility": "after_event"})).ok();
    assert!(knows(&public, &table.id));
    app.admin().post(&table.at("/corrections"), json!({"type": "undo"})).ok();
    assert_eq!(found(&public, "card=Drizzlet"), NONE);
}

#[test]
fn a_tournaments_moves_wait_for_its_end_except_for_its_staff_and_viewers() {
    let app = start();
    let (tournament, played) = event(&app, json!({}));
    let holder = |mut request: serde_json::Value| {
        request["tournament"] = json!(tournament);
        app.with_token(&text(&app.admin().post("/v1/tokens", request).ok()["token"]))
    };
    let (viewer, entrant) =
        (holder(json!({"role": "viewer"})), holder(json!({"role": "entrant", "entrant": 1})));
    assert!(knows(&viewer, &played) && knows(&holder(json!({"role": "scorer"})), &played));
    assert!(!knows(&entrant, &played) && !knows(&app.anonymous(), &played));
    assert_eq!(grid(&app.anonymous(), &format!("tournament={tournament}")), NONE);

    run(&app, &tournament, json!([{"type": "finish"}]));
    assert!(knows(&entrant, &played));
    assert_eq!(grid(&viewer, ""), FIRE_WON);
    app.admin()
        .patch(&format!("/v1/tournaments/{tournament}"), json!({"visibility": "never"}))
        .ok();
    assert!(!knows(&entrant, &played) && knows(&viewer, &played));
}

#[test]
fn a_delayed_match_is_searched_as_it_stood_when_the_delay_began() {
    let app = start();
    let table = begun(&app, json!({"visibility": "delayed"}));
    let (public, viewer, id) = (app.anonymous(), table.staff("viewer"), [&*table.id]);
    let slip = table.play(json!([bench("Fluffin")]))["seq"].as_u64().unwrap();
    app.admin().post(&table.at("/corrections"), json!({"type": "undo"})).ok();
    table.play(json!([bench("Ashwing"), concede(1)]));
    assert_eq!(found(&public, "card=Cindrel"), NONE);

    age(&app, slip);
    assert_eq!(found(&public, "card=Fluffin&archetype=Fire"), id);
    assert_eq!((found(&public, "card=Ashwing"), grid(&public, "")), (vec![], vec![]));
    assert_eq!(found(&viewer, "card=Fluffin"), NONE);
    assert_eq!(found(&viewer, "card=Ashwing"), id);
    assert_eq!(grid(&viewer, ""), FIRE_WON);

    age(&app, table.seq());
    assert_eq!(grid(&public, ""), FIRE_WON);
    assert_eq!(found(&public, "card=Fluffin"), NONE);
    assert_eq!(found(&public, "card=Ashwing"), id);
    operate(&app, "check").unwrap();
}

#[test]
fn a_hidden_card_or_a_closed_list_matches_for_nobody() {
    let app = start();
    let table = Table::open(&app, json!({}));
    let deck = "4 Cindrel\n4 Pyrelord\n52 Fire Energy";
    table.play(json!([{"type": "register_deck", "seat": 0, "deck": deck}]));
    table.play(serde_json::from_str(crate::harness::SET_UP).unwrap());
    table.send(&table.seat(0), json!([{"type": "draw", "seat": 0, "card": "Pyrelord"}])).ok();
    table.play(json!([concede(1)]));
    for client in [app.anonymous(), table.staff("viewer"), table.seat(0), app.admin()] {
        assert_eq!(found(&client, "card=Pyrelord"), NONE);
        assert_eq!(found(&client, "archetype=Inferno"), NONE);
        assert_eq!(grid(&client, ""), FIRE_WON);
    }

    // A released list names the deck, but a card that was only drawn has still not been played.
    table.play(json!([{"type": "release_secrets"}]));
    assert_eq!(grid(&app.anonymous(), ""), ["Inferno-Water 1-0-0", "Water-Inferno 0-1-0"]);
    assert_eq!(found(&app.anonymous(), "card=Pyrelord"), NONE);
}

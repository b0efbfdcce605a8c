use serde_json::{Value, json};

use super::{Event, column};
use crate::harness::{App, Client, PROGRAM, command, eventually};

fn listed(client: &Client) -> Vec<Value> {
    column(&client.all("/v1/tournaments"), "id")
}

/// All that is told of each player's past, once the ratings have followed.
fn histories(app: &App) -> Vec<Vec<Value>> {
    let is_idle = || app.sql("SELECT id FROM follow_ups LIMIT 1").unwrap().is_empty();
    eventually("the ratings to follow", || is_idle().then_some(()));
    let mut paths = vec!["/v1/matches".to_owned(), "/v1/leaderboards/pokemon".to_owned()];
    for player in app.admin().all("/v1/players") {
        let id = player["id"].as_str().unwrap();
        let parts = ["matches", "stats", "opponents", "tournaments", "ratings/pokemon"];
        paths.extend(parts.map(|part| format!("/v1/players/{id}/{part}")));
    }
    paths.iter().map(|path| app.admin().all(path)).collect()
}

#[track_caller]
fn succeeds(app: &App, name: &str) {
    let output = command(PROGRAM).env("DATABASE_URL", &app.database_url).arg(name).output();
    assert!(output.as_ref().unwrap().status.success(), "{output:?}");
}

#[test]
fn an_unlisted_event_is_listed_only_for_its_staff_and_still_counts() {
    let app = App::start();
    let host = |label: &str| {
        let issued = app.admin().post("/v1/tokens", json!({"role": "host", "label": label})).ok();
        app.with_token(issued["token"].as_str().unwrap())
    };
    let (owner, other) = (host("Oak"), host("Elm"));
    let body = json!({"name": "Friday", "ruleset": "pokemon-dp", "unlisted": true});
    let event = Event::of(&app, &owner.post("/v1/tournaments", body).ok()["id"]);
    event.run(json!([{"type": "register", "name": "Ash"}, {"type": "register", "name": "Gary"}]));
    let winner = event.play_round(1)[0]["seats"][0]["player"].as_str().unwrap().to_owned();

    for staff in [app.admin(), owner, event.staff(json!({"role": "scorer"}))] {
        assert_eq!(listed(&staff), [json!(event.id)]);
    }
    for outsider in [app.anonymous(), other, event.staff(json!({"role": "entrant", "entrant": 1}))]
    {
        assert!(listed(&outsider).is_empty());
        assert_eq!(outsider.get(&event.at("")).ok()["unlisted"], true);
    }
    assert!(app.anonymous().all("/v1/matches").is_empty());
    assert_eq!(app.anonymous().all(&format!("/v1/players/{winner}/matches")).len(), 1);

    event.organiser.patch(&event.at(""), json!({"unlisted": false})).ok();
    assert_eq!(listed(&app.anonymous()), [json!(event.id)]);
}

#[test]
fn a_test_leaves_no_trace_in_histories_and_can_be_made_to_count() {
    let app = App::start();
    let trial = Event::open(&app, 2, json!({"test": true}));
    trial.play_round(1);
    assert!(listed(&app.anonymous()).is_empty());
    assert!(histories(&app).iter().all(Vec::is_empty));

    // The same people meet again, so this rating depends on whether the test counts.
    let real = Event::open(&app, 0, json!({}));
    let people = column(&trial.standings(""), "player");
    real.run(people.iter().map(|id| json!({"type": "register", "player": id})).collect());
    real.play_round(1);
    let without = histories(&app);
    assert_eq!(column(&without[1], "matches"), [1, 1]);

    trial.organiser.patch(&trial.at(""), json!({"test": false})).ok();
    assert_eq!(column(&histories(&app)[1], "matches"), [2, 2]);
    succeeds(&app, "check");

    trial.organiser.patch(&trial.at(""), json!({"test": true})).ok();
    assert_eq!(histories(&app), without);
    succeeds(&app, "check");
    succeeds(&app, "rebuild");
    assert_eq!(histories(&app), without);
}

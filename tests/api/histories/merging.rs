use std::thread;

use serde_json::{Value, json};

use super::player;
use crate::harness::{App, eventually};

/// Holds a merge of `twin` into `ash` open until the request has begun to wait for it, and gives
/// the request's answer.
fn during_merge(app: &App, [ash, twin]: [&str; 2], path: &str, body: Value) -> Value {
    let sql = |text: &str| app.sql(text).unwrap();
    sql("CREATE TABLE gate (is_open boolean);
         CREATE FUNCTION wait_at_gate() RETURNS trigger LANGUAGE plpgsql AS $$ BEGIN
             WHILE NOT EXISTS (SELECT FROM gate) LOOP PERFORM pg_sleep(0.005); END LOOP;
             RETURN NULL;
         END $$;
         CREATE TRIGGER gated AFTER UPDATE ON players EXECUTE FUNCTION wait_at_gate()");
    let await_wait = |kind: &str| {
        let waiting = format!(
            "SELECT 1 FROM pg_stat_activity
             WHERE datname = current_database() AND wait_event_type = '{kind}'"
        );
        eventually("a request to wait", || (!sql(&waiting).is_empty()).then_some(()));
    };
    let (admin, merge) = (app.admin(), format!("/v1/players/{ash}/merge"));
    thread::scope(|scope| {
        scope.spawn(|| admin.post(&merge, json!({"duplicate": twin})).ok());
        await_wait("Timeout");
        let request = scope.spawn(|| admin.post(path, body).json);
        await_wait("Lock");
        sql("INSERT INTO gate VALUES (true)");
        request.join().unwrap()
    })
}

#[test]
fn a_merge_cannot_put_one_person_in_two_seats() {
    let app = App::start();
    let [ash, twin] = ["Ash", "Ashh"].map(|name| player(&app, name));
    let body = json!({"ruleset": "pokemon-dp", "seats": [{"player": ash}, {"player": twin}]});
    assert_eq!(during_merge(&app, [&ash, &twin], "/v1/matches", body)["code"], "invalid_request");
}

#[test]
fn a_merge_cannot_enter_one_person_twice() {
    let app = App::start();
    let [ash, twin] = ["Ash", "Ashh"].map(|name| player(&app, name));
    let event = json!({"name": "League", "ruleset": "pokemon-dp"});
    let event = app.admin().post("/v1/tournaments", event).ok();
    let path = format!("/v1/tournaments/{}/actions", event["id"].as_str().unwrap());
    let enter = |id| json!({"actions": [{"type": "register", "player": id}]});
    app.admin().post(&path, enter(&ash)).ok();
    assert_eq!(during_merge(&app, [&ash, &twin], &path, enter(&twin))["code"], "already_entered");
}

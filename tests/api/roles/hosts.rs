//! A host reaches their own events and those events' people, and an entrant only what is public.

use serde_json::{Value, json};

use crate::harness::{App, Client};

fn holder(app: &App, request: Value) -> (Client, Value) {
    let issued = app.admin().post("/v1/tokens", request).ok();
    (app.with_token(issued["token"].as_str().unwrap()), issued)
}

fn open(host: &Client, entries: &[Value]) -> String {
    let opened =
        host.post("/v1/tournaments", json!({"name": "Friday", "ruleset": "pokemon-dp"})).ok();
    let path = format!("/v1/tournaments/{}", opened["id"].as_str().unwrap());
    host.post(&format!("{path}/actions"), json!({"actions": entries})).ok();
    path
}

fn child(name: &str, id: &str) -> Value {
    json!({"type": "register", "name": name, "birth_year": 2018, "external_id": id})
}

fn names(client: &Client, path: &str) -> Vec<Value> {
    client.all(path).into_iter().map(|mut item| item["name"].take()).collect()
}

#[test]
fn a_host_knows_their_own_people_next_week_and_nobody_elses() {
    let app = App::start();
    let [(shop, _), (rival, _)] = [(); 2].map(|()| holder(&app, json!({"role": "host"})));
    open(&shop, &[child("Kit Oakley", "77"), child("Max Birch", "78")]);
    open(&rival, &[child("Ada Vance", "79")]);
    let mine = "/v1/players?entered_by_me=true";
    assert_eq!(names(&shop, mine), ["Kit Oakley", "Max Birch"]);
    assert_eq!(names(&shop, &format!("{mine}&limit=1")), ["Kit Oakley", "Max Birch"]);
    assert_eq!(names(&shop, &format!("{mine}&name=bir")), ["Max Birch"]);
    assert_eq!(names(&rival, &format!("{mine}&name=oak")), [""; 0]);

    let kit = [json!({"type": "register", "player": shop.all(mine)[0]["id"]})];
    let entered = |host: &Client| host.all(&format!("{}/entrants", open(host, &kit))).remove(0);
    let (own, other) = (entered(&shop), entered(&rival));
    assert_eq!((&own["name"], &own["external_id"]), (&json!("Kit Oakley"), &json!("77")));
    assert_eq!((&other["name"], &other["external_id"]), (&json!("Kit O."), &Value::Null));
    assert_eq!(names(&rival, mine), ["Ada Vance", "Kit O."]);
}

#[test]
fn a_hosts_lists_hold_only_their_own_events() {
    let app = App::start();
    let [(shop, _), (rival, _)] = [(); 2].map(|()| holder(&app, json!({"role": "host"})));
    let path =
        open(&shop, &[child("Kit O", "1"), child("Max B", "2"), json!({"type": "pair_round"})]);
    let table = shop.get(&format!("{path}/rounds/1")).ok()["pods"][0]["tables"][0]["match"].take();
    let at = |rest: &str| format!("/v1/matches/{}{rest}", table.as_str().unwrap());
    shop.post(&at("/actions"), json!({"actions": [{"type": "draw_hand", "seat": 0}]})).ok();
    shop.post(&at("/disputes"), json!({"from": 3})).ok();
    app.admin().get(&at("")).ok();
    shop.post("/v1/tokens", json!({"role": "scorer", "match": table})).ok();
    for list in ["/v1/calls", "/v1/looks", "/v1/tokens", "/v1/me/tournaments"] {
        assert!(!shop.all(list).is_empty(), "{list}");
        assert_eq!(rival.all(list), [""; 0], "{list}");
    }
}

#[test]
fn a_new_token_of_a_host_has_the_same_events() {
    let app = App::start();
    let (lost, token) = holder(&app, json!({"role": "host", "label": "The shop"}));
    let path = open(&lost, &[child("Kit Oakley", "77")]);
    let own = format!("/v1/tokens/{}", token["id"].as_str().unwrap());
    lost.post("/v1/tokens", json!({"role": "host", "host": token["host"]}))
        .problem(403, "forbidden");
    app.admin().delete(&own).ok();
    let (new, _) = holder(&app, json!({"role": "host", "host": token["host"]}));
    new.patch(&path, json!({"name": "Saturday"})).ok();
    let unknown = json!({"role": "host", "host": uuid::Uuid::max()});
    app.admin().post("/v1/tokens", unknown).problem(422, "unknown_reference");
}

#[test]
fn an_entrants_token_names_someone_who_has_entered_and_unmasks_nobody() {
    let app = App::start();
    let path = open(&app.admin(), &[child("Kit Oakley", "77"), child("Max Birch", "78")]);
    let id = path.rsplit('/').next().unwrap();
    let request = |entrant: Value| json!({"role": "entrant", "tournament": id, "entrant": entrant});
    app.admin().post("/v1/tokens", request(json!(3))).problem(422, "unknown_reference");
    app.admin().post("/v1/tokens", request(Value::Null)).problem(400, "invalid_request");
    let (kit, _) = holder(&app, request(json!(1)));
    assert_eq!(kit.get(&path).header("Cache-Control"), Some("no-store"));
    for rest in ["/entrants", "/standings", "/events"] {
        let path = format!("{path}{rest}");
        assert_eq!(kit.all(&path), app.anonymous().all(&path));
    }
}

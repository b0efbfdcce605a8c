//! Players who enter themselves.

use serde_json::{Value, json};

use super::{Event, column};
use crate::harness::{App, Client, Reply};

fn make_link(event: &Event) -> Value {
    event.organiser.post(&event.at("/sign-up-link"), json!({})).ok()["secret"].take()
}

fn sign_up(client: &Client, event: &Event, link: &Value, mut person: Value) -> Reply {
    person["link"] = link.clone();
    client.post(&event.at("/sign-ups"), person)
}

/// How many of them still wait.
fn decide(event: &Event, decision: &str, sign_ups: &[&Value]) -> usize {
    let decisions = sign_ups.iter().map(|it| json!({"sign_up": it["id"], "decision": decision}));
    let body = json!({"decisions": decisions.collect::<Vec<_>>()});
    let answer = event.organiser.post(&event.at("/sign-up-decisions"), body).ok();
    answer["problems"].as_array().unwrap().len()
}

fn status(event: &Event, sign_up: &Value) -> Value {
    event.get(&format!("/sign-ups/{}", sign_up["id"].as_str().unwrap()))["status"].take()
}

fn me(app: &App, sign_up: &Value) -> Reply {
    app.with_token(sign_up["token"].as_str().unwrap()).get("/v1/me")
}

#[test]
fn a_token_works_once_it_is_accepted_and_only_a_waiting_sign_up_keeps_its_name() {
    let app = App::start();
    let event = Event::open(&app, 1, json!({}));
    let link = make_link(&event);
    let enter = |name| sign_up(&app.anonymous(), &event, &link, json!({"name": name})).ok();
    let [ash, gary, misty, erased] = ["Ash", "Gary", "Misty", "player 1"].map(enter);
    me(&app, &ash).problem(401, "unauthenticated");

    assert_eq!(decide(&event, "decline", &[&gary]), 0);
    for _ in 0..2 {
        assert_eq!(decide(&event, "accept", &[&ash, &gary]), 0);
    }
    assert_eq!(me(&app, &ash).ok()["entrant"], 2);
    me(&app, &gary).problem(401, "unauthenticated");
    let player = event.get("/entrants/1")["player"].take();
    app.admin().delete(&format!("/v1/players/{}", player.as_str().unwrap())).ok();
    assert_eq!(column(&event.organiser.all(&event.at("/sign-ups")), "name"), ["Misty"]);
    app.sql("UPDATE sign_ups SET created_at = now() - interval '8 days'").unwrap();
    assert_eq!(event.get("/sign-ups")["items"], json!([]));

    let statuses = [&ash, &gary, &misty, &erased].map(|it| status(&event, it));
    assert_eq!(statuses, ["accepted", "declined", "lapsed", "lapsed"]);
    let kept = format!("{:?}", app.sql("SELECT * FROM sign_ups, sign_up_links").unwrap());
    assert!(["Ash", "Gary", "Misty", "mb_"].iter().all(|it| !kept.contains(it)), "{kept}");
}

#[test]
fn a_link_is_closed_replaced_and_bounded() {
    let app = App::start();
    let event = Event::open(&app, 0, json!({}));
    let (link, path) = (make_link(&event), event.at("/sign-up-link"));
    assert_eq!(event.get("/sign-up-link")["secret"], link);
    for other in [app.anonymous(), app.admin()] {
        assert_eq!(other.get(&path).ok(), json!({"exists": true, "open": true, "secret": null}));
    }
    let (phone, ash) = (app.anonymous().header("Idempotency-Key", "one"), json!({"name": "Ash"}));
    let enter = |link| sign_up(&app.anonymous(), &event, link, json!({"name": "Gary"}));
    let first = sign_up(&phone, &event, &link, ash.clone()).ok();

    event.organiser.patch(&path, json!({"open": false})).ok();
    enter(&link).problem(409, "sign_up_closed");
    assert_eq!(sign_up(&phone, &event, &link, ash).ok(), first);
    let next = make_link(&event);
    enter(&link).problem(409, "sign_up_closed");
    enter(&next).ok();

    let crowd = "INSERT INTO sign_ups (id, tournament, hash, name)
        SELECT gen_random_uuid(), tournament, hash, 'X' FROM sign_up_links, generate_series(1, 497)";
    app.sql(crowd).unwrap();
    enter(&next).ok();
    enter(&next).problem(409, "sign_up_closed");

    let maker = event.organiser.get("/v1/me").ok()["id"].take();
    app.admin().delete(&format!("/v1/tokens/{}", maker.as_str().unwrap())).ok();
    assert_eq!(app.anonymous().get(&path).ok()["open"], false);
}

#[test]
fn anothers_id_gives_neither_their_entry_nor_their_history_unless_the_organiser_vouches() {
    let app = App::start();
    let [earlier, event] = [(); 2].map(|()| Event::open(&app, 0, json!({})));
    earlier.run(json!({"type": "register", "name": "Zoe Oak", "external_id": "11"}));
    event.run(json!({"type": "register", "name": "Gary Elm", "external_id": "12"}));
    let link = make_link(&event);
    let claims = [("Zoe Oak", "11"), ("Gary Elm", "12"), ("Jessie", "11")];
    let [zoe, gary, jessie] = claims.map(|(name, id)| {
        sign_up(&app.anonymous(), &event, &link, json!({"name": name, "external_id": id})).ok()
    });
    let waiting = event.organiser.all(&event.at("/sign-ups"));
    assert_eq!(Value::from(column(&waiting, "status")), json!(["known", "entered", null]));

    assert_eq!(decide(&event, "accept", &[&zoe, &gary, &jessie]), 3);
    assert_eq!(decide(&event, "accept_returning", &[&gary, &jessie, &zoe]), 2);
    assert_eq!(event.get("/entrants/2")["player"], earlier.get("/entrants/1")["player"]);
    assert_eq!(decide(&event, "accept_as_new", &[&gary]), 0);
    assert_eq!(me(&app, &gary).ok()["entrant"], 3);
    assert_eq!(event.get("/entrants/3")["external_id"], Value::Null);
    assert_eq!(status(&event, &jessie), "waiting");
}

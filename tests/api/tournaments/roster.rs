//! Entering a roster.

use serde_json::{Value, json};

use super::{Event, column};
use crate::harness::{App, Client};

fn send(event: &Event, client: &Client, query: &str, text: &str) -> Value {
    client.post_bytes(&event.at(&format!("/roster{query}")), "text/csv", text).ok()
}

fn of(report: &Value, list: &str, field: &str) -> Value {
    column(report[list].as_array().unwrap(), field).into()
}

#[test]
fn a_preview_stores_nothing_and_a_mended_roster_enters_nobody_twice() {
    let app = App::start();
    let event = Event::open(&app, 1, json!({"date": "2026-01-17"}));
    let roster = "Name;ID;Born;Division;Deck\nKetchum, Ash;007;01/02/2015;;Kiln\nPlayer 1\n\n\
        Gary Oak;8;;Junior\nMisty;;soon\nBrock;;;;\"1 Nothing\n2 Nowhere\"";
    let preview = send(&event, &event.organiser, "?dry_run=true", roster);
    assert_eq!(of(&preview, "entrants", "status"), json!(["new", "entered", "new"]));
    assert_eq!(of(&preview, "entrants", "entrant"), json!([null, 1, null]));
    assert_eq!(of(&preview, "problems", "line"), json!([5, 6, 7]));
    assert_eq!(app.admin().all("/v1/players").len(), 1);

    let entered = send(&event, &event.organiser, "", roster);
    assert_eq!(entered["problems"], preview["problems"]);
    assert_eq!(app.admin().all("/v1/players").len(), 3);
    let ash = event.get("/entrants/2");
    let ash = ["name", "external_id", "division", "deck_name"].map(|field| &ash[field]);
    assert_eq!(ash, ["Ash Ketchum", "007", "junior", "Kiln"]);
    assert_eq!(app.anonymous().get(&event.at("/entrants/2")).ok()["name"], "Ash K.");

    // A spreadsheet has dropped the zeros meanwhile.
    let mended = roster.replace("Junior", "").replace("soon", "1999").replace("007", "7");
    let again = send(&event, &event.organiser, "", &mended);
    let statuses = json!(["entered", "entered", "new", "new", "entered"]);
    assert_eq!(of(&again, "entrants", "status"), statuses);
    assert_eq!(event.organiser.all(&event.at("/entrants")).len(), 5);
}

#[test]
fn a_name_alone_is_known_only_to_the_host_who_entered_it() {
    let app = App::start();
    let [shop, rival] = [(); 2].map(|()| {
        let issued = app.admin().post("/v1/tokens", json!({"role": "host"})).ok();
        app.with_token(issued["token"].as_str().unwrap())
    });
    let open = |host: &Client| {
        let body = json!({"name": "League", "ruleset": "pokemon-dp"});
        Event::of(&app, &host.post("/v1/tournaments", body).ok()["id"])
    };
    let [first, second, other] = [&shop, &shop, &rival].map(open);
    send(&first, &shop, "", "Zoe Oak,11,2020\nGary Elm,12\nMisty Waters");

    let roster = "Zoe Oak\nBrock Stone,12\nwaters, misty";
    for (event, client) in [(&other, &rival), (&second, &second.organiser)] {
        let report = send(event, client, "?dry_run=true", roster);
        assert_eq!(of(&report, "entrants", "status"), json!(["new", "new"]));
        assert_eq!(of(&report, "problems", "line"), json!([2]));
        assert!(!report.to_string().contains("Gary"), "{report}");
    }
    // As with `register`, a guess at a child's surname is not confirmed.
    for guess in ["Zoe Oak,11", "Zoe Olsen,11"] {
        let report = send(&other, &rival, "?dry_run=true", guess);
        assert_eq!(of(&report, "entrants", "status"), json!(["known"]));
        assert_eq!(of(&report, "entrants", "birth_year"), json!([null]));
    }

    let report = send(&second, &shop.header("Idempotency-Key", "week 2"), "", roster);
    assert_eq!(of(&report, "entrants", "status"), json!(["known", "known"]));
    assert_eq!(second.get("/entrants/1")["player"], first.get("/entrants/1")["player"]);
    let kept = format!("{:?}", app.sql("SELECT outcome FROM idempotency_keys").unwrap());
    assert!(kept.contains("known") && !kept.contains("Zoe") && !kept.contains("Brock"), "{kept}");
}

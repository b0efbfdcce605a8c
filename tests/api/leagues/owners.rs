//! Opening, changing and deleting a league.

use serde_json::json;

use super::{open_event, open_league};
use crate::harness::App;

#[test]
fn a_host_adds_only_their_own_events_and_keeps_what_the_admin_added() {
    let app = App::start();
    let (admin, public) = (app.admin(), app.anonymous());
    let issued = admin.post("/v1/tokens", json!({"role": "host", "label": "Shop"})).ok();
    let host = app.with_token(issued["token"].as_str().unwrap());
    let [own, other] = [&host, &admin].map(|by| open_event(by, "2026-02-01"));
    let both = json!({"name": "Autumn", "tournaments": [own, other]});
    host.post("/v1/leagues", &both).problem(403, "forbidden");
    let league = open_league(&host, json!({"tournaments": [own]}));
    host.patch(&league, &both).problem(403, "forbidden");
    admin.patch(&league, &both).ok();
    assert_eq!(host.patch(&league, &both).ok()["event_count"], 2);

    let admins = open_league(&admin, json!({"tournaments": [own]}));
    let may_change: Vec<_> =
        host.all("/v1/leagues?limit=1").iter().map(|it| it["may_change"] == true).collect();
    assert_eq!(may_change, [false, true]);
    host.delete(&admins).problem(403, "forbidden");

    let holding = |event: &str| public.all(&format!("/v1/leagues?tournament={event}")).len();
    assert_eq!([holding(&own), holding(&other)], [2, 1]);
    host.patch(&league, json!({"tournaments": [own]})).ok();
    assert_eq!([holding(&own), holding(&other)], [2, 0]);
    host.delete(&league).ok();
    public.get(&league).problem(404, "not_found");
    assert_eq!(holding(&own), 1);
}

#[test]
fn a_league_that_makes_no_sense_is_refused_and_nothing_changes() {
    let app = App::start();
    let admin = app.admin();
    let league = open_league(&admin, json!({"starts": "2026-02-01"}));
    let before = admin.get(&league).ok();
    let nobody = uuid::Uuid::nil().to_string();
    for change in [
        json!({"name": " "}),
        json!({"ends": "2026-01-31"}),
        json!({"starts": "0001-01-01"}),
        json!({"scoring": {"best": 0}}),
        json!({"scoring": {"win": -1}}),
        json!({"scoring": {"places": vec![1; 257]}}),
        json!({"tournaments": vec![&nobody; 201]}),
    ] {
        admin.patch(&league, change).problem(400, "invalid_request");
    }
    admin.patch(&league, json!({"tournaments": [nobody]})).problem(422, "unknown_reference");
    assert_eq!(admin.get(&league).ok(), before);
}

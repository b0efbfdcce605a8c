//! What the table counts, and what it follows.

use serde_json::{Value, json};

use super::{act, duel, id, lines, open_event, open_league};
use crate::harness::App;

fn named(names: [&str; 2]) -> [Value; 2] {
    names.map(|name| json!({"name": name}))
}

#[test]
fn the_table_follows_the_finish_an_amendment_a_merge_and_an_erasure() {
    let app = App::start();
    let (admin, public) = (app.admin(), app.anonymous());
    let [late, early] = ["2026-02-08", "2026-02-01"].map(|date| open_event(&admin, date));
    let league = open_league(&admin, json!({"tournaments": [late, early, late]}));
    assert!(lines(&public, &league).is_empty());

    let (played, loser) = duel(&admin, &early, named(["Ash", "Gary"]));
    assert_eq!(lines(&public, &league), ["1 Ash 4", "2 Gary 1"]);
    act(&admin, &early, json!([{"type": "finish"}]));
    assert_eq!(lines(&public, &league), ["1 Ash 12", "2 Gary 7"]);
    let amendment = json!({"result": {"winner": loser}, "reason": "Misread slip"});
    admin.post(&format!("{played}/amendments"), amendment).ok();
    assert_eq!(lines(&public, &league), ["1 Gary 12", "2 Ash 7"]);

    duel(&admin, &late, named(["Ash", "Misty"]));
    act(&admin, &late, json!([{"type": "finish"}]));
    assert_eq!(lines(&public, &league), ["1 Gary 12", "1 Ash 12", "3 Ash 7", "3 Misty 7"]);
    let table = public.all(&format!("{league}/standings"));
    let player = |line: usize| format!("/v1/players/{}", table[line]["player"].as_str().unwrap());
    admin.post(&format!("{}/merge", player(1)), json!({"duplicate": table[2]["player"]})).ok();
    admin.delete(&player(0)).ok();
    assert_eq!(lines(&public, &league), ["1 Ash 19", "2 Erased player 12", "3 Misty 7"]);

    admin.patch(&league, json!({"scoring": {"best": 1}})).ok();
    let ash = &public.all(&format!("{league}/standings"))[1];
    let first = json!({
        "tournament": early, "name": "Friday", "date": "2026-02-01", "status": "finished",
        "division": "masters", "place": 2, "wins": 0, "losses": 1, "draws": 0,
        "attendance_points": 1, "match_points": 0, "place_points": 6, "points": 7, "counts": false,
    });
    assert_eq!((&ash["points"], &ash["events"][0]), (&json!(12), &first));
    assert_eq!(
        public.get(&format!("{league}/standings.csv")).text,
        "\u{feff}Division,Place,Name,Points,Events,Events Counted,\
         2026-02-01 Friday,2026-02-08 Friday\r\n\
         masters,1,Erased player,12,1,1,12,\r\nmasters,1,Ash,12,2,1,7,12\r\nmasters,3,Misty,7,1,1,,7\r\n"
    );
}

#[test]
fn a_drop_keeps_its_points_and_a_disqualification_looks_like_an_absence() {
    let app = App::start();
    let (admin, public) = (app.admin(), app.anonymous());
    let event = open_event(&admin, "2026-02-01");
    let league = open_league(&admin, json!({"tournaments": [event]}));
    duel(&admin, &event, named(["Ash", "Gary"]));
    act(&admin, &event, json!([{"type": "drop", "entrant": 2}]));
    assert_eq!(lines(&public, &league), ["1 Ash 4", "2 Gary 1"]);
    act(&admin, &event, json!([{"type": "disqualify", "entrant": 1}]));
    assert_eq!(lines(&public, &league), ["1 Gary 1"]);
}

#[test]
fn tests_and_events_outside_the_dates_give_nothing_and_an_unlisted_one_is_not_named() {
    let app = App::start();
    let (admin, public) = (app.admin(), app.anonymous());
    let event = open_event(&admin, "2026-02-01");
    let (path, dates) = (format!("/v1/tournaments/{event}"), "2026-02-01");
    let league =
        open_league(&admin, json!({"tournaments": [event], "starts": dates, "ends": dates}));
    duel(&admin, &event, named(["Ash", "Gary"]));
    let state =
        || (public.get(&league).ok()["events"][0]["status"].take(), lines(&public, &league).len());
    assert_eq!(state(), (json!("open"), 2));
    admin.patch(&path, json!({"date": "2026-02-02"})).ok();
    assert_eq!(state(), (json!("outside_dates"), 0));
    admin.patch(&league, json!({"ends": null})).ok();
    assert_eq!(state(), (json!("open"), 2));

    admin.patch(&path, json!({"unlisted": true})).ok();
    assert_eq!(state(), (json!("open"), 2));
    for rest in ["", "/standings", "/standings.csv"] {
        let [hidden, shown] = [&public, &admin].map(|it| it.get(&format!("{league}{rest}")).text);
        assert!(!hidden.contains(&event) && !hidden.contains("Friday"), "{hidden}");
        assert!(shown.contains("Friday"), "{shown}");
    }
    admin.patch(&path, json!({"test": true})).ok();
    assert_eq!(state(), (json!("test"), 0));
}

#[test]
fn children_are_masked_and_told_apart_except_for_the_staff_who_were_given_their_names() {
    let app = App::start();
    let (admin, public) = (app.admin(), app.anonymous());
    let issued = admin.post("/v1/tokens", json!({"role": "host", "label": "Shop"})).ok();
    let host = app.with_token(issued["token"].as_str().unwrap());
    let child = |name| json!({"name": name, "birth_year": 2020});
    let [own, other] =
        [(&host, "2026-02-01"), (&admin, "2026-02-08")].map(|(by, on)| open_event(by, on));
    duel(&host, &own, [child("Wren Alder"), child("Moss Birch")]);
    let known = id(&admin.post("/v1/players", child("Wren Ashby")).ok());
    duel(&admin, &other, [json!({"player": known}), child("Fern Dale")]);
    let league = open_league(&host, json!({}));
    admin.patch(&league, json!({"tournaments": [own, other]})).ok();

    let seen = ["1 Wren A. #1 4", "1 Wren A. #2 4", "3 Moss B. 1", "3 Fern D. 1"];
    assert_eq!(lines(&public, &league), seen);
    assert_eq!(lines(&host, &league), ["1 Wren Alder 4", seen[1], "3 Moss Birch 1", seen[3]]);
    assert_eq!(lines(&admin, &league)[1], "1 Wren Ashby 4");
    let csv = public.get(&format!("{league}/standings.csv")).text;
    assert!(csv.contains("junior,1,Wren A. #2,4") && !csv.contains("Alder"), "{csv}");
    assert!(public.all(&format!("{league}/standings?division=masters")).is_empty());
}

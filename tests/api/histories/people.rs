use serde_json::json;

use super::{added, await_follow_ups, beat, each, meet, player};
use crate::harness::App;

#[test]
fn search_ignores_case_accents_and_word_order() {
    let app = App::start();
    for name in ["Zoë Ångström", "Søren O’Neil", "Zoe Baker", "Anne-Zoé Nash"] {
        player(&app, name);
    }
    let found =
        |query| each(&app.anonymous().all(&format!("/v1/players?limit=1&name={query}")), "/name");
    assert_eq!(found("ZOE"), json!(["Anne-Zoé Nash", "Zoë Ångström", "Zoe Baker"]));
    assert_eq!(found("angst+zo%C3%AB"), json!(["Zoë Ångström"]));
    assert_eq!(found("soren+o%27neil"), json!(["Søren O’Neil"]));
    for odd in ["%25", "%27:*+|+%5C", "!", "nobody"] {
        assert_eq!(found(odd), json!([]));
    }
    app.anonymous().get("/v1/players?name=a%00").problem(400, "invalid_request");
}

#[test]
fn the_public_can_neither_read_nor_guess_a_childs_surname() {
    let app = App::start();
    let year: i32 =
        app.sql("SELECT extract(year FROM now())::text").unwrap()[0][0].parse().unwrap();
    let child = added(&app, json!({"name": "Max Quillfeather", "birth_year": year - 18}));
    let adult = added(&app, json!({"name": "May Thistlewood", "birth_year": year - 19}));
    let table = beat(&app, &child, &adult, 1);
    await_follow_ups(&app);

    let paths = [
        table.path.clone(),
        table.at("/events"),
        "/v1/matches".into(),
        "/v1/players?name=max+q".into(),
        "/v1/leaderboards/pokemon".into(),
        format!("/v1/players/{child}"),
        format!("/v1/players/{adult}/matches"),
        format!("/v1/players/{adult}/matches.csv"),
        format!("/v1/players/{adult}/matches.ndjson"),
        format!("/v1/players/{adult}/opponents"),
    ];
    let opponent = table.seat(1);
    for path in &paths {
        for reader in [&app.anonymous(), &opponent] {
            let text = reader.get(path).text;
            assert!(text.contains("Max Q.") && !text.contains("Quill"), "{path}: {text}");
            assert!(!text.contains("birth_year"), "{path}: {text}");
        }
        assert!(app.admin().get(path).text.contains("Max Quillfeather"), "{path}");
    }
    assert!(!app.anonymous().get(&table.at("/export")).text.contains("Quill"));
    assert_eq!(table.staff("scorer").get(&table.path).ok()["seats"][0]["name"], "Max Quillfeather");

    assert!(app.anonymous().all("/v1/players?name=qu").is_empty());
    assert_eq!(app.admin().all("/v1/players?name=qu").len(), 1);
    assert_eq!(app.anonymous().all("/v1/players?name=thistle")[0]["name"], "May Thistlewood");

    let path = format!("/v1/players/{child}");
    app.admin().patch(&path, json!({"birth_year": year + 1})).problem(400, "invalid_request");
    app.admin().patch(&path, json!({"name": "Max Birch"})).ok();
    assert_eq!(app.anonymous().get(&path).ok()["name"], "Max B.");
    app.admin().patch(&path, json!({"birth_year": null})).ok();
    assert_eq!(app.anonymous().all("/v1/players?name=birch")[0]["name"], "Max Birch");
}

#[test]
fn a_merged_duplicate_leads_to_the_player_who_was_kept() {
    let app = App::start();
    let [ash, twin, gary] = ["Ash", "Ashh", "Gary"].map(|name| player(&app, name));
    beat(&app, &ash, &gary, 1);
    beat(&app, &gary, &twin, 2);
    await_follow_ups(&app);
    let merge =
        |other| app.admin().post(&format!("/v1/players/{ash}/merge"), json!({"duplicate": other}));
    merge(&gary).problem(409, "cannot_merge");
    merge(&twin).ok();
    merge(&twin).ok();
    await_follow_ups(&app);

    let public = app.anonymous();
    assert_eq!(public.get(&format!("/v1/players/{twin}")).ok()["id"], ash);
    assert_eq!(each(&public.all("/v1/players?name=ash"), "/id"), json!([ash]));
    let history = public.all(&format!("/v1/players/{gary}/matches?opponent={twin}"));
    assert_eq!(each(&history, "/outcome"), json!(["win", "loss"]));
    let leaders = public.all("/v1/leaderboards/pokemon");
    assert_eq!(each(&leaders, "/name"), json!(["Gary", "Ash"]));
    assert_eq!(each(&leaders, "/matches"), json!([2, 2]));
    assert_eq!(meet(&app, &[&twin, &gary], 3).player(0), ash);
}

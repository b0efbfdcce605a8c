//! Who an entrant is: ids, corrections, namesakes, and what one event can learn of another's people.

use std::process::Output;

use serde_json::{Value, json};

use super::{Event, column, of_match};
use crate::harness::{App, PROGRAM, command, verify};

const SAMPLE: &str = include_str!("../../../domain/tournament/src/tdf/sample.tdf");
const CHILD: i32 = 2018;

fn events<const N: usize>(app: &App) -> [Event; N] {
    [(); N].map(|()| Event::open(app, 0, json!({"date": "2026-01-10"})))
}

fn register(name: &str, id: Option<&str>, born: Option<i32>) -> Value {
    json!({"type": "register", "name": name, "external_id": id, "birth_year": born})
}

fn change(entrant: u32, mut fields: Value) -> Value {
    (fields["type"], fields["entrant"]) = (json!("change_entry"), json!(entrant));
    fields
}

fn public_names(app: &App, event: &Event) -> Vec<Value> {
    column(&app.anonymous().all(&event.at("/entrants")), "name")
}

fn profile(entrant: &Value) -> String {
    format!("/v1/players/{}", entrant["player"].as_str().unwrap())
}

#[test]
fn an_id_of_someone_of_another_name_is_refused() {
    let app = App::start();
    let [first, second] = events(&app);
    first.run(register("Gary Oak", Some("4471"), None));
    for name in ["Kit Maple", "Gary Olsen"] {
        let refused = second.send(&second.organiser, register(name, Some("4471"), Some(CHILD)));
        assert!(!refused.problem(409, "id_mismatch").to_string().contains("Oak"));
    }
    let judge =
        json!({"role": "judge", "tournament": second.id, "label": "Jenny", "external_id": "4471"});
    second.organiser.post("/v1/tokens", judge).problem(409, "id_mismatch");
    let gary = first.get("/entrants/1");
    assert_eq!(app.admin().get(&profile(&gary)).ok()["particulars"]["birth_year"], Value::Null);

    second.run(register("OAK, Gáry", Some("4471"), None));
    assert_eq!(second.get("/entrants/1")["player"], gary["player"]);
}

#[test]
fn a_tom_file_with_a_mistyped_id_enters_a_separate_person_and_says_so() {
    let app = App::start();
    let [league] = events(&app);
    league.run(register("Lance Drake", Some("1"), None));
    let import = || app.admin().post_bytes("/v1/imports/tdf", "application/xml", SAMPLE).ok();
    let answer = import();
    assert_eq!(answer["id_mismatches"], json!([1]));
    let cup = Event::of(&app, &answer["tournament"]);
    let ash = cup.get("/entrants/1");
    assert_eq!([&ash["name"], &ash["external_id"]], ["Ash Ketchum", "1"]);
    assert_ne!(ash["player"], league.get("/entrants/1")["player"]);
    assert_eq!(public_names(&app, &league), ["Lance Drake"]);

    cup.run(change(2, json!({"name": "Gary Oak"})));
    assert_eq!(cup.get("/entrants/2")["name"], "Gary Oak");
    app.admin().delete(&profile(&ash)).ok();
    assert_eq!(import()["new_entrants"], 0);
    assert_eq!(cup.get("/entrants/1")["name"], "Erased player");
}

#[test]
fn an_organiser_corrects_a_name_a_birth_year_and_an_id() {
    let app = App::start();
    let [event, later] = events(&app);
    event.run(register("Kti Oak", Some("4417"), Some(1918)));
    event.run(change(1, json!({"name": "Kit Oak", "birth_year": CHILD, "external_id": "4471"})));
    let kit = event.get("/entrants/1");
    assert_eq!(
        [&kit["name"], &kit["division"], &kit["external_id"]],
        ["Kit Oak", "junior", "4471"]
    );
    assert_eq!(public_names(&app, &event), ["Kit O."]);
    let known = app.admin().get(&profile(&kit)).ok();
    let aliases = json!([{"kind": "pokemon", "id": "4471"}]);
    assert_eq!(known["particulars"], json!({"birth_year": CHILD, "aliases": aliases}));
    assert_eq!(known["name"], "Kit Oak");
    later.run(register("Gary Elm", Some("4417"), None));

    event.run(change(1, json!({"birth_year": 1998})));
    assert_eq!(event.get("/entrants/1")["division"], "masters");
    assert_eq!(public_names(&app, &event), ["Kit Oak"]);
    let refused = |fields| event.send(&event.organiser, change(1, fields));
    refused(json!({"external_id": "4417"})).problem(409, "id_mismatch");
    refused(json!({"birth_year": 3000})).problem(400, "invalid_request");
    app.admin().patch(&profile(&kit), json!({"name": "Kit Birch"})).ok();
    assert_eq!(event.get("/entrants/1")["name"], "Kit Birch");
    app.admin().delete(&profile(&kit)).ok();
    refused(json!({"name": "Kit Oak"})).problem(409, "erased");
    assert_eq!(event.get("/entrants/1").get("external_id"), None);
}

#[test]
fn a_birth_year_is_corrected_even_when_the_division_cannot_follow() {
    let app = App::start();
    let pods = json!({"date": "2026-01-10", "pods": [["junior", "senior"], ["masters"]]});
    let event = Event::open(&app, 2, pods);
    event.run(json!({"type": "pair_round"}));
    let moving = event.send(&event.organiser, change(1, json!({"birth_year": CHILD})));
    assert!(
        moving
            .problem(422, "tournament.seating")
            .to_string()
            .contains("keep their present division")
    );
    event.run(change(1, json!({"name": "Kit Oak", "birth_year": CHILD, "division": "masters"})));
    assert_eq!(public_names(&app, &event)[0], "Kit O.");
}

#[test]
fn a_corrected_id_takes_the_events_matches_to_the_right_history() {
    let app = App::start();
    let [earlier, event] = events(&app);
    earlier
        .run(json!([register("Kit Oak", Some("1"), None), register("Kit Oak", Some("2"), None)]));
    event.run(json!([register("Kit Oak", Some("9"), None), register("Gary Elm", None, None)]));
    event.play_round(1);
    let played = |entrant: &Value| app.admin().all(&format!("{}/matches", profile(entrant))).len();
    let [one, two] = ["/entrants/1", "/entrants/2"].map(|path| earlier.get(path));

    for (id, expected) in [("1", [1, 0]), ("2", [0, 1]), ("3", [0, 0])] {
        event.run(change(1, json!({"external_id": id})));
        assert_eq!([played(&one), played(&two)], expected, "{id}");
        assert_eq!(played(&event.get("/entrants/1")), 1);
        let report = check(&app);
        assert!(report.status.success(), "{report:?}");
    }
    assert_eq!(column(&earlier.organiser.all(&earlier.at("/entrants")), "external_id"), ["1", "2"]);
    let twice = change(1, json!({"external_id": "2"}));
    earlier.send(&earlier.organiser, twice).problem(409, "already_entered");
    verify(event.organiser.get(&event.at("/export")).text, &[]).unwrap();

    // Giving the seat back to the player of its first binding is still damage.
    let [now, first] =
        [event.get("/entrants/1"), one].map(|it| it["player"].as_str().unwrap().to_owned());
    app.sql(&format!("UPDATE seats SET player = '{first}' WHERE player = '{now}'")).unwrap();
    let report = format!("{:?}", check(&app));
    assert!(report.contains("does not have entrant 1"), "{report}");
}

fn check(app: &App) -> Output {
    command(PROGRAM).arg("check").env("DATABASE_URL", &app.database_url).output().unwrap()
}

#[test]
fn children_of_one_public_name_are_told_apart_by_number() {
    let app = App::start();
    let [event] = events(&app);
    event.run(["Kit Oak", "Kit Olsen"].map(|name| register(name, None, Some(CHILD))).into());
    let table = event.play_round(1).remove(0);
    event.run(json!([register("Max Birch", None, Some(CHILD)), {"type": "finish"}]));
    assert_eq!(public_names(&app, &event), ["Kit O. #1", "Kit O. #2", "Max B."]);
    assert_eq!(event.get("/entrants/2")["name"], "Kit Olsen");

    let routes = ["/rounds/1", "/standings", "/standings.csv"].map(|route| event.at(route));
    for path in routes.into_iter().chain([of_match(&table, "")]) {
        let text = app.anonymous().get(&path).text;
        assert!(text.contains("Kit O. #1") && text.contains("Kit O. #2"), "{path}: {text}");
        assert!(!text.contains("Oak") && !text.contains("Olsen"), "{path}: {text}");
    }
    let winner = format!("Kit O. #{} wins", table["seats"][0]["entrant"]);
    assert!(app.anonymous().get(&of_match(&table, "/events")).text.contains(&winner));

    let seats = [0, 1].map(|seat| json!({"player": table["seats"][seat]["player"]}));
    let friendly =
        app.admin().post("/v1/matches", json!({"ruleset": "pokemon-dp", "seats": seats}));
    let path = format!("/v1/matches/{}", friendly.ok()["id"].as_str().unwrap());
    let seats = app.anonymous().get(&path).ok()["seats"].take();
    assert_eq!(column(seats.as_array().unwrap(), "name"), ["Kit O. #1", "Kit O. #2"]);
}

#[test]
fn an_organiser_learns_nothing_of_another_events_child() {
    let app = App::start();
    let [home, by_player, by_id] = events(&app);
    home.run(register("Kit Quillfeather", Some("x4471"), Some(CHILD)));
    let kit = app.anonymous().get(&home.at("/entrants/1")).ok();
    by_player.run(json!({"type": "register", "player": kit["player"]}));
    // A wrong surname is answered as the right one would be, so guessing tells nothing.
    by_id.run(register("Kit Quartz", Some("x4471"), None));

    for (event, secrets) in [(&by_player, &["Quill", "x4471"][..]), (&by_id, &["Quill"])] {
        event.run(json!([register("Gary Elm", None, Some(CHILD)), {"type": "pair_round"}]));
        let table = event.tables(1).remove(0);
        let given = [0, 1].map(|seat| {
            json!({"seat": seat, "category": "tardiness", "severity": "minor", "penalty": "warning"})
        });
        let post = |route, body| event.organiser.post(&of_match(&table, route), body).ok();
        post("/rulings", json!({"penalties": given, "reason": "Late."}));
        post("/disputes", json!({"from": 1, "reason": "A question."}));
        let routes = ["/entrants", "/rounds/1", "/standings.csv", "/penalties.csv", "/export"];
        let others = [of_match(&table, ""), of_match(&table, "/events"), "/v1/calls".into()];
        for path in routes.map(|route| event.at(route)).into_iter().chain(others) {
            let reply = event.organiser.get(&path);
            reply.ok();
            assert!(secrets.iter().all(|it| !reply.text.contains(it)), "{path}: {}", reply.text);
        }
    }
    assert_eq!(app.admin().get(&by_player.at("/entrants/1")).ok()["name"], "Kit Quillfeather");

    let added = json!({"name": "Max Birch", "birth_year": CHILD});
    let max = home.organiser.post("/v1/players", added).ok();
    home.run(json!({"type": "register", "player": max["id"]}));
    assert_eq!(home.get("/entrants/2")["name"], "Max Birch");
}

#[test]
fn an_organiser_can_neither_unmask_nor_rename_another_events_child() {
    let app = App::start();
    let [first, other, home, last] = events(&app);
    first.run(register("Kit Oak", Some("4471"), None));
    other.run(register("Kit Oak", Some("4471"), Some(1950)));
    let mut ageless = register("Kit Oak", Some("4471"), None);
    ageless["division"] = json!("junior");
    last.send(&last.organiser, ageless).problem(400, "invalid_request");
    home.run(register("Kit Oak", Some("4471"), Some(CHILD)));
    let kit = app.anonymous().get(&home.at("/entrants/1")).ok();
    assert_eq!([&kit["name"], &kit["division"]], ["Kit O.", "junior"]);

    for event in [&first, &other] {
        event.run(change(1, json!({"name": "Rude Word", "birth_year": 1950})));
        event.run(change(1, json!({"external_id": "4471"})));
    }
    assert_eq!(app.anonymous().get(&home.at("/entrants/1")).ok(), kit);
    assert_eq!(home.get("/entrants/1")["name"], "Kit Oak");
    assert_eq!(app.anonymous().get(&profile(&kit)).ok()["name"], "Kit O.");
}

use std::collections::HashMap;
use std::fs;

use serde_json::{Value, json};

use super::{Event, column, of_match};
use crate::harness::{App, Client, Reply, corpus, temp_folder, verify};

const SAMPLE: &str = include_str!("../../../domain/tournament/src/tdf/sample.tdf");

fn import(client: &Client, file: impl AsRef<[u8]>) -> Reply {
    client.post_bytes("/v1/imports/tdf", "application/xml", file)
}

/// The sample as it was saved before round `next` was paired.
fn before_round(next: u8) -> String {
    let start = SAMPLE.split(&format!("<round number=\"{next}\"")).next().unwrap();
    start.replace("stage=\"5\"", "stage=\"4\"") + "</rounds></pod></pods></tournament>"
}

fn added(answer: &Value) -> [u64; 4] {
    ["new_entrants", "new_rounds", "new_matches", "new_results"]
        .map(|n| answer[n].as_u64().unwrap())
}

fn real(path: &str) -> String {
    fs::read_to_string(corpus().join("tournaments").join(path)).unwrap()
}

#[test]
fn importing_again_adds_only_what_changed() {
    let app = App::start();
    let first = import(&app.admin(), before_round(1)).ok();
    assert_eq!((added(&first), &first["created"]), ([4, 0, 0, 0], &json!(true)));
    let event = Event::of(&app, &first["tournament"]);
    let again = |file: &str| import(&event.organiser, file).ok();
    event
        .send(&event.organiser, json!({"type": "pair_round"}))
        .problem(422, "tournament.paired_by_tom");

    let superseded = before_round(2)
        .replace(
            r#"outcome="2"><player1 userid="1"/><player2 userid="2""#,
            r#"outcome="0"><player1 userid="1"/><player2 userid="4""#,
        )
        .replace(
            r#"<player1 userid="3"/><player2 userid="4""#,
            r#"<player1 userid="3"/><player2 userid="2""#,
        );
    assert_eq!(added(&again(&superseded)), [0, 1, 2, 1]);
    let logged = event.tables(1).remove(0);
    event
        .play(&logged, json!({"type": "toss", "seat": 0, "call": "heads", "result": "heads"}))
        .ok();

    let repaired = again(&before_round(3).replacen("outcome=\"2\"", "outcome=\"1\"", 1));
    assert_eq!(added(&repaired), [0, 1, 3, 3]);
    assert_eq!(repaired["set_aside"].as_array().unwrap().len(), 2);
    assert_eq!(repaired["set_aside"][0]["match"], logged["match"]);
    assert!(event.organiser.all(&of_match(&logged, "/events")).len() > 2);

    let last = again(SAMPLE);
    assert_eq!((added(&last), &last["differences"]), ([0, 1, 1, 1], &json!([])));
    assert_eq!(last["changed_results"][0]["after"], json!({"outcome": "win", "winner": 1}));
    assert_eq!(column(&event.standings(""), "external_id"), ["1", "3", "2", "4"]);
    let ash = format!("/v1/players/{}/matches", event.standings("")[0]["player"].as_str().unwrap());
    assert_eq!(column(&app.anonymous().all(&ash), "outcome"), ["loss"]);

    let done = event.get("");
    assert_eq!((&done["status"], added(&again(SAMPLE))), (&json!("finished"), [0; 4]));
    assert_eq!(again(&before_round(2))["outdated"], true);
    let misplaced = again(&SAMPLE.replace(r#"id="4" place="3""#, r#"id="4" place="9""#));
    assert_eq!(
        misplaced["differences"],
        json!([{"entrant": 4, "division": "masters", "place": 3, "place_in_file": 9}])
    );
    let broken = SAMPLE.replace("outcome=\"3\"", "outcome=\"x\"");
    assert_eq!(import(&event.organiser, broken).problem(422, "unreadable_file")["line"], 31);
    import(&event.organiser, SAMPLE.replace("id=\"", "id=\"7")).problem(409, "file_conflict");
    import(&event.organiser, SAMPLE.replace("000151", "000152")).problem(403, "forbidden");
    assert_eq!(event.get(""), done);
    assert_eq!(app.sql("SELECT count(*) FROM players").unwrap(), [["4"]]);
    verify(app.anonymous().get(&event.at("/export")).text, &[]).unwrap();
}

#[test]
fn players_are_matched_across_events_and_the_video_game_is_kept_apart() {
    let (app, folder) = (App::start(), temp_folder());
    let video = SAMPLE.replace("TRADING_CARD_GAME", "VIDEO_GAME");
    for (name, text) in [("a.tdf", SAMPLE), ("b.tdf", "<tournament>"), ("c.TDF", &video)] {
        fs::write(folder.path().join(name), text).unwrap();
    }
    let output = app.cli(&["import", "tdf", folder.path().to_str().unwrap()]);
    let said = String::from_utf8(output.stderr).unwrap();
    assert!(
        !output.status.success() && said.contains("line 1") && said.contains("new: entrants 4"),
        "{said}"
    );
    assert_eq!(String::from_utf8(output.stdout).unwrap().lines().count(), 2);

    let players = app.anonymous().all("/v1/players");
    assert_eq!(column(&players, "name"), ["Ash K.", "Brock Stone", "Gary O'Oak", "Zoé Léger"]);
    let ash = format!("/v1/players/{}", players[0]["id"].as_str().unwrap());
    assert_eq!(
        column(&app.anonymous().all(&format!("{ash}/matches")), "game"),
        ["pokemon-video-game", "pokemon"]
    );
    app.admin().delete(&ash).ok();
    assert_eq!(added(&import(&app.admin(), SAMPLE).ok()), [0; 4]);
    assert_eq!(app.anonymous().all("/v1/players").len(), 3);
}

#[test]
#[ignore = "needs MATCHBOOK_CORPUS"]
fn finished_files_give_toms_places() {
    let (app, mut places) = (App::start(), 0);
    for name in [
        "challenge-11p-byes-tie",
        "cup-29p-three-divisions-top4",
        "custom-9p-drop",
        "prerelease-23p-drops-no-shows",
    ] {
        let file = real(&format!("tdf/{name}.tdf"));
        let (results, rest) = file.split_once("<standings>").unwrap();
        // With its standings cut out, the file cannot have been copied.
        let blind = import(&app.admin(), format!("{results}</tournament>")).ok();
        let standings = Event::of(&app, &blind["tournament"]).standings("");
        for standing in &standings {
            let row = format!("id={} place=\"{}\"", standing["external_id"], standing["place"]);
            assert!(rest.contains(&row), "{name}: {standing}");
        }
        places += standings.len();
        let whole = import(&app.admin(), &file).ok();
        assert_eq!((added(&whole), &whole["differences"]), ([0; 4], &json!([])));
    }
    assert_eq!(places, 72);
}

#[test]
#[ignore = "needs MATCHBOOK_CORPUS"]
fn printed_standings_are_matched_to_both_decimals() {
    let (app, mut rows) = (App::start(), 0);
    for name in ["cup-41-masters", "cup-6-juniors", "local-17p-late-entries"] {
        let answer = import(&app.admin(), real(&format!("printed/{name}.tdf"))).ok();
        let row = |s: &Value| {
            let [division, id] = ["division", "external_id"].map(|f| s[f].as_str().unwrap());
            let [first, second] = ["opponents_win_pct", "opponents_opponents_win_pct"]
                .map(|f| s[f].as_f64().unwrap());
            format!("{division}\t{}\t{id}\t{first:.2}\t{second:.2}", s["place"])
        };
        let found: Vec<_> =
            Event::of(&app, &answer["tournament"]).standings("").iter().map(row).collect();
        assert_eq!(
            found,
            real(&format!("printed/{name}.expected.tsv")).lines().skip(1).collect::<Vec<_>>()
        );
        rows += found.len();
    }
    assert_eq!(rows, 64);
}

#[test]
#[ignore = "needs MATCHBOOK_CORPUS"]
fn five_snapshots_make_one_tournament() {
    let app = App::start();
    let answers = [4, 5, 6, 7, 8].map(|round| {
        import(&app.admin(), real(&format!("tdf/in-progress/vg-cup-19p-top8-r{round}-begin.tdf")))
            .ok()
    });
    let expected = [[19, 4, 36, 27], [0, 1, 9, 9], [0, 1, 4, 9], [0, 1, 2, 4], [0, 1, 1, 2]];
    assert_eq!(answers.each_ref().map(added), expected);
    let counts = ["tournaments", "players", "matches"]
        .map(|list| app.anonymous().all(&format!("/v1/{list}")).len());
    assert_eq!(counts, [1, 19, 52]);

    let event = Event::of(&app, &answers[0]["tournament"]);
    let ranks: HashMap<_, _> = (event.standings("?round=5&division=masters").iter())
        .map(|standing| (standing["entrant"].clone(), standing["place"].clone()))
        .collect();
    let seeds = event.get("/bracket")["divisions"][0]["seeds"].take();
    let seeds: Vec<_> =
        seeds.as_array().unwrap().iter().map(|seed| ranks[&seed["entrant"]].clone()).collect();
    assert_eq!(seeds, [1, 2, 3, 4, 5, 6, 7, 8]);

    for (name, expected) in [("17p-two-pods-r1", [17, 2, 8, 4]), ("4p-registration", [4, 0, 0, 0])]
    {
        let file = real(&format!("tdf/in-progress/challenge-{name}.tdf"));
        assert_eq!(added(&import(&app.admin(), file).ok()), expected);
    }
}

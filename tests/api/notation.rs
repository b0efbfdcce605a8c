//! Plays as lines of text. The words themselves are tested in the domain.

use serde_json::json;

use crate::harness::{App, Client, Reply, Table, temp_folder};

fn type_in(client: &Client, path: &str, text: impl AsRef<[u8]>) -> Reply {
    client.post_bytes(path, "text/plain", text)
}

#[test]
fn lines_are_stored_together_and_once_or_not_at_all() {
    let app = App::start();
    let table = Table::set_up(&app);
    let (scorer, path, seq) = (table.staff("scorer"), table.at("/notation"), table.seq());
    let turn = "draw\nfire\n";
    let refused = type_in(&scorer, &path, format!("{turn}\nfire"));
    assert_eq!((refused.status, &refused.json["line"]), (422, &json!(4)), "{refused}");
    assert_eq!(refused.json["verdict"], "irregular");
    let unknown = type_in(&scorer, &path, "draw\nfire é xyzzy").problem(422, "notation.unknown");
    assert_eq!((&unknown["line"], &unknown["word"]), (&json!(2), &json!([7, 12])));
    type_in(&scorer, &format!("{path}?expected_seq=1"), turn).problem(409, "stale");
    type_in(&scorer, &path, "# nothing").problem(400, "invalid_request");
    assert!(type_in(&scorer, &format!("{path}?dry_run=true"), turn).ok()["receipt"].is_null());
    assert_eq!(table.seq(), seq);

    let keyed = scorer.header("Idempotency-Key", "turn");
    let first = type_in(&keyed, &format!("{path}?state=true"), turn).ok();
    assert_eq!(type_in(&keyed, &format!("{path}?state=true"), turn).ok(), first);
    assert_eq!(first["state"]["table"], scorer.get(&table.path).ok()["table"]);

    type_in(&table.seat(0), &path, "fire !").problem(403, "forbidden");
    type_in(&scorer, &path, "fire !").ok();
    assert_eq!(scorer.get(&table.at("/audit")).ok()["violations"].as_array().unwrap().len(), 1);
}

#[test]
fn a_match_is_written_with_only_the_viewers_secrets_and_without_what_was_undone() {
    let app = App::start();
    let table = Table::set_up(&app);
    type_in(&table.seat(0), &table.at("/notation"), "draw pyrelord\nfire").ok();
    app.admin().post(&table.at("/corrections"), json!({"type": "undo"})).ok();
    let last_line =
        |client: Client| client.get(&table.at("/notation")).text.lines().last().unwrap().to_owned();
    assert_eq!(last_line(table.seat(0)), "A: Draw, Pyrelord");
    for other in [table.seat(1), table.staff("scorer"), app.anonymous()] {
        assert_eq!(last_line(other), "A: Draw");
    }
}

#[test]
fn a_file_opens_its_match_and_a_refused_one_leaves_nothing() {
    let app = App::start();
    let table = Table::set_up(&app);
    let text = app.admin().get(&table.at("/notation")).text;
    let text =
        text.replace("# A: Ash", &format!("# Date: 2026-03-14\n# A: Ash <{}>", table.player(0)));
    let folder = temp_folder();
    let import = |name: &str, bytes: Vec<u8>| {
        let file = folder.path().join(name);
        std::fs::write(&file, bytes).unwrap();
        app.cli(&["import", "notation", file.to_str().unwrap()])
    };

    let refused = import("bad.txt", format!("{text}dance\n").into());
    let place = format!("bad.txt:{}: “dance”", text.lines().count() + 1);
    assert!(String::from_utf8_lossy(&refused.stderr).contains(&place), "{refused:?}");
    assert_eq!(
        (app.admin().all("/v1/matches").len(), app.admin().all("/v1/players").len()),
        (1, 2)
    );

    let saved = text.replace('\n', "\r\n");
    let output = import("good.txt", saved.encode_utf16().flat_map(u16::to_le_bytes).collect());
    let printed = String::from_utf8_lossy(&output.stdout);
    let copy =
        app.admin().get(&format!("/v1/matches/{}", printed.split('\t').next().unwrap())).ok();
    assert_eq!(copy["table"], app.admin().get(&table.path).ok()["table"]);
    assert_eq!(copy["seats"][0]["player"], table.player(0));
    assert_eq!(copy["opened_at"], "2026-03-14T12:00:00Z");
    let file = app.admin().get(&format!("/v1/matches/{}/case-file", copy["id"].as_str().unwrap()));
    assert!(file.text.contains("imported from a file in notation"));
}

#[test]
fn a_card_from_the_catalogue_has_the_plays_of_its_kind() {
    let app = App::start();
    let table = Table::set_up(&app);
    table.play(json!([{"type": "draw", "seat": 0}]));
    let plays = app.admin().all(&table.at("/plays?card=fire%20energy"));
    let types: Vec<_> = plays.iter().map(|play| &play["action"]["type"]).collect();
    assert_eq!(types, ["attach_energy"; 2], "one for each seat");
    let completed = app.admin().get(&table.at("/completions?line=A:%20fluffi")).ok();
    assert_eq!((&completed["start"], &completed["words"]), (&json!(3), &json!(["Fluffin"])));
}

//! What each release stored and exported must open, verify and replay the same in this build.
//!
//! `FREEZE=VERSION` adds a folder to `tests/frozen`. One that a release has shipped never changes.

use std::fs::{self, File};
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use flate2::Compression;
use flate2::read::GzDecoder;
use flate2::write::GzEncoder;
use matchbook_domain::games::RULESETS;
use serde_json::{Map, Value, json};

use crate::harness::{App, Client, PROGRAM, Process, Table, command, serve_command, temp_folder};

const FROZEN: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/frozen");
const TOKEN: &str = "the-admin-token-of-the-frozen-service";
const CORRECTED_RULES: &str = "/v1/rulesets/pokemon-dp/archetypes";

#[test]
fn every_release_restores_verifies_and_gives_the_same_answers() {
    if let Ok(version) = std::env::var("FREEZE") {
        freeze(&Path::new(FROZEN).join(version));
    }
    let releases: Vec<_> = files(Path::new(FROZEN)).filter(|path| path.is_dir()).collect();
    assert!(!releases.is_empty());
    for release in releases {
        check_database(&release);
        check_exports(&release);
    }
}

#[test]
fn a_database_of_a_newer_build_is_refused_and_left_alone() {
    let mut app = App::start();
    app.process.stop();
    let newer =
        "INSERT INTO _sqlx_migrations (version, description, success, checksum, execution_time)
                 VALUES (9999, 'later', true, '', 0)";
    app.sql(newer).unwrap();
    let mut serve = serve_command(PROGRAM, app.data_dir());
    let mut process = Process::spawn(serve.env("DATABASE_URL", &app.database_url));
    assert!(!process.wait().success());
    assert!(process.output().contains("a newer Matchbook"));
}

fn check_database(release: &Path) {
    let data = temp_folder();
    let run =
        |args: &[&str]| succeed(command(PROGRAM).args(args).arg("--data-dir").arg(data.path()));
    run(&["restore", release.join("backup.tar").to_str().unwrap()]);
    let mut serve = serve_command(PROGRAM, data.path());
    let mut server = Process::spawn(serve.env("MATCHBOOK_ADMIN_TOKEN", TOKEN));
    let admin = Client::new(&server.line_after("Listening on ")).token(TOKEN);

    let answers = GzDecoder::new(File::open(release.join("answers.json.gz")).unwrap());
    let answers: Map<String, Value> = serde_json::from_reader(io::BufReader::new(answers)).unwrap();
    assert!(!answers.is_empty());
    assert_searchable(&admin, &answers);
    for step in ["check", "rebuild"] {
        run(&[step]);
        for (path, then) in &answers {
            assert_holds(&admin.get(path).ok(), then, path);
        }
    }
    server.stop();
}

/// Each match is found by the Pokémon that the release saw in its Active Spots, and the grid holds
/// every finished match between two archetypes.
fn assert_searchable(admin: &Client, answers: &Map<String, Value>) {
    let mut searches = 0;
    for (path, then) in answers {
        let sides = then["table"]["sides"].as_array().into_iter().flatten();
        for name in sides.filter_map(|side| side["active"]["name"].as_str()) {
            let found = admin.all(&format!("/v1/matches?card={}", name.replace(' ', "+")));
            let is_found = |it: &Value| path.ends_with(it["id"].as_str().unwrap());
            assert!(found.iter().any(is_found), "{path} played {name}");
            searches += 1;
        }
    }
    assert!(searches > 0);
    let is_named = |seat: &Value| seat["archetype"].is_string();
    let mut named = admin.all("/v1/matches?status=finished");
    named.retain(
        |it| matches!(&it["seats"].as_array().unwrap()[..], [a, b] if is_named(a) && is_named(b)),
    );
    let cells =
        RULESETS.iter().flat_map(|it| admin.all(&format!("/v1/matchups?ruleset={}", it.id())));
    let outcomes =
        cells.flat_map(|it| ["wins", "losses", "draws"].map(|n| it[n].as_u64().unwrap()));
    assert!(!named.is_empty());
    assert_eq!(outcomes.sum::<u64>(), 2 * named.len() as u64);
    let open = answers.values().filter(|then| then["status"] == "open").count();
    assert_eq!(admin.all("/v1/matches?status=open").len(), open);
}

/// `verify` tells an export from a case file by what the file holds.
fn check_exports(release: &Path) {
    let (folder, exports) = (temp_folder(), files(&release.join("exports")).collect::<Vec<_>>());
    assert!(!exports.is_empty());
    for export in exports {
        let plain = folder.path().join("export.ndjson");
        io::copy(
            &mut GzDecoder::new(File::open(export).unwrap()),
            &mut File::create(&plain).unwrap(),
        )
        .unwrap();
        succeed(command(PROGRAM).arg("verify").arg(plain));
    }
}

/// Asserts that an answer is the frozen one, apart from any fields that have been added since.
fn assert_holds(now: &Value, then: &Value, at: &str) {
    match then {
        Value::Object(fields) if now.is_object() => {
            fields
                .iter()
                .for_each(|(name, then)| assert_holds(&now[name], then, &format!("{at}.{name}")));
        }
        Value::Array(items) if now.as_array().is_some_and(|now| now.len() == items.len()) => {
            (items.iter().enumerate())
                .for_each(|(n, then)| assert_holds(&now[n], then, &format!("{at}[{n}]")));
        }
        _ => assert_eq!(now, then, "{at}"),
    }
}

fn freeze(release: &Path) {
    fs::create_dir(release).expect("this version is not frozen yet");
    fs::create_dir(release.join("exports")).unwrap();
    let app = App::start_with(&["--demo"], &[]);
    add_what_the_demo_lacks(&app);
    let accepted_sign_up = add_a_hosts_event(&app);
    let (admin, mut answers) = (app.admin(), Map::new());
    let mut keep = |path: String, fields: &[&str]| {
        let mut answer = admin.get(&path).ok();
        forget_archetypes(&mut answer);
        answers.insert(path, fields.iter().map(|&name| (name, answer[name].clone())).collect());
    };
    let export = |client: &Client, path: &str, name: String| {
        let reply = client.get(&format!("{path}/export"));
        reply.ok();
        write_gzip(&release.join(format!("exports/{name}.ndjson.gz")), &reply.text);
    };
    let paths = |list: &str| {
        let items = admin.all(&format!("/v1/{list}")).into_iter();
        items
            .map(|item| (format!("/v1/{list}/{}", item["id"].as_str().unwrap()), item))
            .collect::<Vec<_>>()
    };
    for (number, (path, item)) in paths("matches").iter().enumerate() {
        keep(path.clone(), &["seq", "status", "options", "seats", "games", "result", "table"]);
        if item["tournament"].is_null() {
            let name = format!("{}-{number}", item["ruleset"].as_str().unwrap());
            export(&admin, path, format!("{name}-judge"));
            export(&app.anonymous(), path, format!("{name}-public"));
            let case_file = admin.get(&format!("{path}/case-file"));
            case_file.ok();
            write_gzip(&release.join(format!("exports/{name}-case.html.gz")), &case_file.text);
        }
    }
    for (number, (path, item)) in paths("tournaments").iter().enumerate() {
        keep(format!("{path}/standings"), &["items"]);
        keep(format!("{path}/attention"), &["reports"]);
        export(&admin, path, format!("{}-{number}-tournament", item["ruleset"].as_str().unwrap()));
    }
    for (path, _) in paths("leagues") {
        keep(format!("{path}/standings"), &["items"]);
    }
    keep(CORRECTED_RULES.into(), &["built_in", "archetypes"]);
    keep(accepted_sign_up, &["status"]);
    for (path, _) in paths("players") {
        keep(format!("{path}/matches"), &["items"]);
    }
    let is_read = |answer: &Value| answer["options"]["card_text"] == "read";
    assert!(answers.values().any(is_read), "no match reads its cards' texts");
    write_gzip(&release.join("answers.json.gz"), &json!(answers).to_string());
    let mut backup = command(PROGRAM);
    backup.arg("backup").arg(release.join("backup.tar")).arg("--data-dir").arg(app.data_dir());
    succeed(backup.env("DATABASE_URL", &app.database_url));
}

/// A later release may name decks by other rules.
fn forget_archetypes(answer: &mut Value) {
    match answer {
        Value::Object(fields) => {
            fields.remove("archetype");
            fields.values_mut().for_each(forget_archetypes);
        }
        Value::Array(items) => items.iter_mut().for_each(forget_archetypes),
        _ => {}
    }
}

/// Adds a host's event, in which one player has reported a result and one sign-up still waits.
/// Gives the path of a sign-up that was accepted.
fn add_a_hosts_event(app: &App) -> String {
    let with_token = |issued: &Value| app.with_token(issued["token"].as_str().unwrap());
    let host = json!({"role": "host", "label": "Shop"});
    let host = with_token(&app.admin().post("/v1/tokens", host).ok());
    let event =
        host.post("/v1/tournaments", json!({"name": "Friday", "ruleset": "pokemon-dp"})).ok();
    let at = |rest: &str| format!("/v1/tournaments/{}{rest}", event["id"].as_str().unwrap());
    let link = host.post(&at("/sign-up-link"), json!({})).ok()["secret"].take();
    let sign_up =
        |name| app.anonymous().post(&at("/sign-ups"), json!({"link": link, "name": name})).ok();
    let [misty, brock, _] = ["Misty", "Brock", "Erika"].map(sign_up);
    let decisions = [&misty, &brock].map(|it| json!({"sign_up": it["id"], "decision": "accept"}));
    host.post(&at("/sign-up-decisions"), json!({"decisions": decisions})).ok();
    host.post(&at("/actions"), json!({"actions": [{"type": "pair_round"}]})).ok();
    let entrant = with_token(&misty);
    let played = entrant.get(&at("/me")).ok()["round"]["table"]["match"].take();
    let report = json!({"type": "report_result", "match": played, "winner": 0});
    entrant.post(&at("/me/actions"), report).ok();
    at(&format!("/sign-ups/{}", misty["id"].as_str().unwrap()))
}

/// Adds a match of each ruleset that has no tournament, an import, corrected archetype rules, and
/// the rarer corrections.
fn add_what_the_demo_lacks(app: &App) {
    let held = app.admin().all("/v1/tournaments");
    let rulesets = RULESETS.iter().map(|ruleset| ruleset.id());
    for ruleset in rulesets.filter(|&id| held.iter().all(|event| event["ruleset"] != id)) {
        succeed(app.command(PROGRAM).args(["simulate", "--batch", "100", "--ruleset", ruleset]));
    }
    let log = include_str!("../../domain/pokemon/src/live_log/tests/sample.txt");
    app.admin().post_bytes("/v1/imports/live-log", "text/plain", log).ok();

    // These name both decks of the match below, whatever the bots have shown in theirs.
    let rule = |card| json!({"name": card, "needs": [{"any": [card]}]});
    let rules = ["Cindrel", "Drizzlet"].map(rule);
    app.admin().put(CORRECTED_RULES, json!({"archetypes": {"rules": rules}})).ok();
    let table = Table::set_up(app);
    let post = |route: &str, body: Value| app.admin().post(&table.at(route), body).ok();
    table.play(
        json!([{"type": "draw", "seat": 0, "card": "Pyrelord"}, {"type": "pass", "seat": 0}]),
    );
    post("/corrections", json!({"type": "undo", "reason": "A slip."}));
    post("/resyncs", json!({"action": {"type": "resync", "sides": [{"seat": 0, "hand": 5}]}}));
    let penalty = json!({"seat": 1, "category": "gameplay_error", "severity": "major", "penalty": "double_prize"});
    let repairs = json!([{"type": "draw", "seat": 1}]);
    let ruling = post(
        "/rulings",
        json!({"reason": "A missed draw.", "repairs": repairs, "penalties": [penalty]}),
    );
    let ruling = format!("/rulings/{}", ruling["id"]);
    post(&format!("{ruling}/appeal"), json!({"reason": "It was drawn."}));
    post(&format!("{ruling}/review"), json!({"outcome": "overturned", "reason": "So it was."}));
    table.play(json!([{"type": "concede", "seat": 1}]));
    post("/amendments", json!({"result": {"winner": 1}, "reason": "The wrong seat was entered."}));
    app.admin().delete(&format!("/v1/players/{}", table.player(1))).ok();
}

fn files(folder: &Path) -> impl Iterator<Item = PathBuf> + use<> {
    fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path())
}

fn write_gzip(path: &Path, text: &str) {
    let mut file = GzEncoder::new(File::create_new(path).unwrap(), Compression::best());
    file.write_all(text.as_bytes()).unwrap();
    file.finish().unwrap();
}

#[track_caller]
fn succeed(command: &mut std::process::Command) {
    let output = command.output().unwrap();
    assert!(output.status.success(), "{command:?}: {}", String::from_utf8_lossy(&output.stderr));
}

//! Edits of the rows beside the chains.

use matchbook_domain::{Digest, Signer};
use serde_json::{Value, json};

use super::check::{assert_names, check, outcome, tamper};
use crate::harness::{
    App, PROGRAM, Process, Table, command, eventually, serve_command, sql, temp_folder,
};

const LIST: &str = "4 Cindrel\n56 Fire Energy";
const SWAP_ENTRANTS: &str = "UPDATE entrants e SET player = o.player FROM entrants o
    WHERE e.tournament = $T AND o.tournament = $T AND o.number = 3 - e.number";
const SWAP_SEATS: &str = "UPDATE seats s SET player = o.player FROM seats o
    WHERE s.match = $M AND o.match = $M AND o.seat = 1 - s.seat";

/// A tournament of two players with deck lists. One table was set aside, and one is in play.
struct League {
    id: String,
    table: String,
}

impl League {
    fn open(app: &App) -> Self {
        let admin = app.admin();
        let opened = admin.post("/v1/tournaments", json!({"name": "Cup", "ruleset": "pokemon-dp"}));
        let id = text(&opened.ok()["id"]);
        let mut actions = ["Ash", "Gary"]
            .map(|name| json!({"type": "register", "name": name, "deck": LIST}))
            .to_vec();
        actions.extend(["pair_round", "unpair_round", "pair_round"].map(|it| json!({"type": it})));
        admin.post(&format!("/v1/tournaments/{id}/actions"), json!({"actions": actions})).ok();
        let round = admin.get(&format!("/v1/tournaments/{id}/rounds/1")).ok();
        Self { table: text(&round["pods"][0]["tables"][0]["match"]), id }
    }

    fn played(app: &App) -> Self {
        let league = Self::open(app);
        league.play(app, json!({"type": "report_result", "winner": 0}));
        league
    }

    fn play(&self, app: &App, action: Value) {
        let path = format!("/v1/matches/{}/actions", self.table);
        app.admin().post(&path, json!({"actions": [action]})).ok();
    }

    fn standings(&self, app: &App) -> Vec<Value> {
        app.admin().all(&format!("/v1/tournaments/{}/standings", self.id))
    }

    fn player(&self, app: &App, number: u8) -> String {
        let select =
            format!("SELECT player FROM entrants WHERE tournament = $T AND number = {number}");
        app.sql(&self.fill(&select)).unwrap()[0][0].clone()
    }

    fn fill(&self, statement: &str) -> String {
        statement
            .replace("$T", &format!("'{}'", self.id))
            .replace("$M", &format!("'{}'", self.table))
    }
}

fn text(value: &Value) -> String {
    value.as_str().unwrap().into()
}

fn settle(app: &App) {
    eventually("the follow-ups", || {
        app.sql("SELECT 1 FROM follow_ups").unwrap().is_empty().then_some(())
    });
}

fn rebuild(app: &App) {
    let rebuild = command(PROGRAM).env("DATABASE_URL", &app.database_url).arg("rebuild").output();
    outcome(rebuild.unwrap()).unwrap();
}

fn new_player(app: &App) -> String {
    text(&app.admin().post("/v1/players", json!({"name": "Misty"})).ok()["id"])
}

fn merge(app: &App, duplicate: &str, kept: &str) {
    app.admin().post(&format!("/v1/players/{kept}/merge"), json!({"duplicate": duplicate})).ok();
}

#[test]
fn an_edit_of_a_tournaments_rows_is_named_even_after_a_rebuild() {
    let app = App::start();
    let both = format!("{SWAP_ENTRANTS}; {SWAP_SEATS}");
    let cases = [
        (SWAP_ENTRANTS, "entrant 1 is player"),
        (SWAP_SEATS, "does not have entrant"),
        (&both, "entrant 1 is player"),
        ("DELETE FROM entrants WHERE tournament = $T AND number = 2", "the 2 who registered"),
        (
            "UPDATE notes SET text = replace(text, '56', '55') WHERE stream = $T",
            "not the registered",
        ),
        ("DELETE FROM notes WHERE stream = $T", "deck list of entrant 1 is missing"),
        ("UPDATE matches SET void = true WHERE id = $M", "is void, but its table stands"),
        ("UPDATE matches SET void = false WHERE tournament = $T", "its table was set aside"),
        ("UPDATE matches SET tournament = NULL WHERE id = $M", "row has left it"),
        ("UPDATE tournaments SET ruleset = 'pokemon-standard' WHERE id = $T", "on its ruleset"),
        ("UPDATE tournaments SET other_game = 'go' WHERE id = $T", "differ on the game"),
    ];
    let (sound, leagues) = (League::played(&app), cases.map(|_| League::played(&app)));
    settle(&app);
    assert!(!check(&app, &[]).unwrap().contains("Not covered"));
    for ((statement, _), league) in cases.iter().zip(&leagues) {
        app.sql(&league.fill(statement)).unwrap();
    }
    rebuild(&app);

    let report = check(&app, &[]).unwrap_err();
    for ((_, fault), league) in cases.iter().zip(&leagues) {
        assert_names(&report, &league.id, fault);
    }
    assert!(!report.contains(&sound.id) && report.contains("is damaged"), "{report}");
}

#[test]
fn an_edit_of_a_lone_matchs_rows_is_named_even_after_a_rebuild() {
    let app = App::start();
    let binding = "encode(digest, 'hex') = (SELECT convert_from(body, 'UTF8')::jsonb
        #>> '{record,binding}' FROM events WHERE stream = $M AND seq = 1)";
    let unbind = format!("DELETE FROM bindings WHERE {binding}");
    let rebind = format!("UPDATE bindings SET facts = facts || ' ' WHERE {binding}");
    let cases = [
        (SWAP_SEATS, "seat 0 has player"),
        ("UPDATE seats SET player = NULL WHERE match = $M AND seat = 1", "seat 1 has nobody"),
        ("UPDATE seats SET seat = 5 WHERE match = $M AND seat = 1", "other numbers"),
        ("UPDATE matches SET void = true WHERE id = $M", "no tournament set it aside"),
        ("UPDATE matches SET opened_at = now() WHERE id = $M", "has the date"),
        ("UPDATE matches SET game = 'go' WHERE id = $M", "has the game go"),
        ("UPDATE matches SET tournament = $T WHERE id = $M", "another tournament"),
        (&unbind, "missing or altered"),
        (&rebind, "missing or altered"),
    ];
    // PostgreSQL keeps neither a leap second nor nanoseconds.
    let open = || Table::open(&app, json!({"opened_at": "1998-12-31T23:59:60.123456789Z"}));
    let (league, sound, tables) = (League::open(&app), open(), cases.map(|_| open()));
    for table in &tables {
        table.play(json!([{"type": "report_result", "winner": 0}]));
    }
    settle(&app);
    check(&app, &[]).unwrap();
    for ((statement, _), table) in cases.iter().zip(&tables) {
        tamper(&app, &League { id: league.id.clone(), table: table.id.clone() }.fill(statement));
    }
    rebuild(&app);

    let report = check(&app, &[]).unwrap_err();
    for ((_, fault), table) in cases.iter().zip(&tables) {
        assert_names(&report, &table.id, fault);
    }
    assert_names(&report, &league.id, "is at none of its tables");
    assert!(!report.contains(&sound.id), "{report}");
}

#[test]
fn merging_and_erasing_leave_the_record_intact_and_still_bound() {
    let app = App::start();
    let league = League::played(&app);
    let (ash, second, third) = (league.player(&app, 1), new_player(&app), new_player(&app));
    merge(&app, &ash, &second);
    merge(&app, &second, &third);
    app.admin().delete(&format!("/v1/players/{third}")).ok();
    settle(&app);
    let key = text(&app.admin().get("/v1/keys").ok()["items"][0]["key"]);
    assert!(check(&app, &[]).unwrap().contains(&format!("Merges are signed by {key}")));
    check(&app, &["--key", &key]).unwrap();

    let export = app.admin().get(&format!("/v1/tournaments/{}/export", league.id)).text;
    assert!(export.contains("binding") && !export.contains(&ash), "{export}");
    app.sql(&league.fill(SWAP_ENTRANTS)).unwrap();
    assert_names(&check(&app, &[]).unwrap_err(), &league.id, "entrant 1 is player");
}

#[test]
fn a_forged_merge_is_no_way_to_change_who_played() {
    let app = App::start();
    let forge = || {
        let (from, to) = (League::played(&app).player(&app, 1), new_player(&app));
        settle(&app);
        app.sql(&format!(
            "UPDATE players SET merged_into = '{to}' WHERE id = '{from}';
             UPDATE entrants SET player = '{to}' WHERE player = '{from}';
             UPDATE seats SET player = '{to}' WHERE player = '{from}'"
        ))
        .unwrap();
        rebuild(&app);
        (from, to)
    };
    let (from, _) = forge();
    assert_names(&check(&app, &[]).unwrap_err(), &from, "record of merges");

    let (from, to) = forge();
    app.sql(&format!("INSERT INTO merges VALUES ('{from}', '{to}')")).unwrap();
    assert_names(&check(&app, &[]).unwrap_err(), &from, "without the service's signature");

    let ((from, to), forger) = (forge(), Signer::new(&Digest::of(b"forger").0));
    let genuine = text(&app.admin().get("/v1/keys").ok()["items"][0]["key"]);
    let (key, signature) = (forger.key(), forger.sign(&format!("matchbook-merge-1 {from} {to}")));
    app.sql(&format!("INSERT INTO merges VALUES ('{from}', '{to}', '\\x{key}', '{signature}')"))
        .unwrap();
    assert_names(&check(&app, &[]).unwrap_err(), &from, "not signed by a key of the service");
    app.sql(&format!("INSERT INTO public_keys VALUES ('\\x{key}')")).unwrap();
    let report = check(&app, &["--key", &genuine]).unwrap_err();
    assert_names(&report, &from, "not signed by a key of the service");
}

#[test]
fn an_edited_summary_never_becomes_a_tournaments_result() {
    let app = App::start();
    let league = League::played(&app);
    app.admin()
        .post(&format!("/v1/matches/{}/confirmations", league.table), json!({"seat": 0}))
        .ok();
    settle(&app);
    let standings = league.standings(&app);
    app.sql(&league.fill(
        "UPDATE summaries SET summary = jsonb_set(summary, '{result,winner}', '1'),
             seq = (SELECT seq FROM streams WHERE id = $M) WHERE match = $M;
         INSERT INTO follow_ups (follower, match, opened_at) VALUES ('tournament', $M, now())",
    ))
    .unwrap();
    settle(&app);
    assert_eq!(league.standings(&app), standings);
    rebuild(&app);
    settle(&app);
    assert_eq!(league.standings(&app), standings);
    check(&app, &[]).unwrap();
}

#[test]
fn a_recorded_result_that_the_match_does_not_give_is_named_and_not_exported() {
    let app = App::start();
    let league = League::played(&app);
    settle(&app);
    // The last event is the result. It is rewritten with care, so that the chain stays whole.
    tamper(
        &app,
        &league.fill(
            r#"UPDATE events e SET body = convert_to(
                   replace(convert_from(body, 'UTF8'), '"winner":0', '"winner":1'), 'UTF8')
               FROM streams s WHERE s.id = $T AND (e.stream, e.seq) = (s.id, s.seq);
               UPDATE events e SET hash = sha256(p.hash || e.body) FROM events p
               WHERE e.stream = $T AND p.stream = $T AND p.seq = e.seq - 1;
               UPDATE streams s SET hash = e.hash FROM events e
               WHERE (e.stream, e.seq) = (s.id, s.seq)"#,
        ),
    );
    assert_names(&check(&app, &[]).unwrap_err(), &league.table, "recorded another result");
    app.admin().get(&format!("/v1/tournaments/{}/export", league.id)).problem(500, "internal");
}

#[test]
fn a_result_that_was_kept_from_its_tournament_is_named_and_a_rebuild_brings_it() {
    let app = App::start();
    let league = League::open(&app);
    settle(&app);
    app.sql("CREATE RULE lose AS ON INSERT TO follow_ups DO INSTEAD NOTHING").unwrap();
    league.play(&app, json!({"type": "report_result", "winner": 0}));
    app.sql("DROP RULE lose ON follow_ups").unwrap();
    assert_names(&check(&app, &[]).unwrap_err(), &league.table, "lacks its latest result");
    rebuild(&app);
    settle(&app);
    check(&app, &[]).unwrap();
    assert_eq!(league.standings(&app)[0]["points"], 3);
}

#[test]
fn nothing_is_signed_on_the_word_of_an_edited_head_or_deck_list() {
    let app = App::start();
    let league = League::open(&app);
    let path = format!("/v1/tournaments/{}", league.id);
    app.sql("UPDATE notes SET text = replace(text, 'Cindrel', 'Drizzlet')").unwrap();
    let again = json!({"actions": [{"type": "unpair_round"}, {"type": "pair_round"}]});
    app.admin().post(&format!("{path}/actions"), again).problem(500, "internal");

    for edit in ["hash = sha256('')", "seq = 2"] {
        app.sql(&league.fill(&format!("UPDATE streams SET {edit} WHERE id = $T"))).unwrap();
        app.admin().get(&path).problem(500, "internal");
    }
}

#[test]
fn data_of_the_first_release_is_covered_as_far_as_its_chains_allow() {
    let data = temp_folder();
    let run = |args: &[&str]| {
        outcome(command(PROGRAM).args(args).arg("--data-dir").arg(data.path()).output().unwrap())
    };
    run(&["restore", concat!(env!("CARGO_MANIFEST_DIR"), "/frozen/0.1/backup.tar")]).unwrap();
    // The first check leaves the old schema as it was, or the second could not migrate it.
    for _ in 0..2 {
        assert!(run(&["check"]).unwrap().contains("Not covered, since release 0.1"));
    }
    let mut server = Process::spawn(&mut serve_command(PROGRAM, data.path()));
    let url = server.line_after("Database: ");

    let ids = sql(
        &url,
        "SELECT DISTINCT ON (tournament) tournament, id FROM matches
        WHERE tournament IS NOT NULL AND NOT void",
    )
    .unwrap();
    let cases = [
        (SWAP_ENTRANTS, "does not have entrant"),
        (SWAP_SEATS, "does not have entrant"),
        ("UPDATE matches SET void = true WHERE id = $M", "its table stands"),
    ];
    assert!(ids.len() >= cases.len());
    for ((statement, _), ids) in cases.iter().zip(&ids) {
        sql(&url, &League { id: ids[0].clone(), table: ids[1].clone() }.fill(statement)).unwrap();
    }
    let report = run(&["check"]).unwrap_err();
    for ((_, fault), ids) in cases.iter().zip(&ids) {
        assert_names(&report, &ids[0], fault);
    }
    server.stop();
}

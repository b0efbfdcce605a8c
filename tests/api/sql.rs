//! Checks all the store's SQL against a freshly migrated database. The build needs no database,
//! so without this a wrong column would be found only when its statement first ran.
//!
//! The SQL is read from the source, so there is no list to keep. Each string of SQL must either
//! be something that PostgreSQL can prepare, or be part of a statement that it was seen to run.
//!
//! When a new statement fails here: if PostgreSQL cannot tell a parameter's type, cast it, as in
//! `$3::text`. If it is built at run time, add a request for it to [`run_built_statements`].

use std::collections::HashSet;
use std::fs;
use std::path::Path;

use serde_json::json;
use sqlx::{AssertSqlSafe, Column, Connection, Executor, PgConnection, SqlSafeStr, Statement};

use crate::harness::{Client, PROGRAM, Process, command, serve_command, sql, temp_folder};
use crate::source::Token::{Mark, Text, Word};
use crate::source::{self, File, Token};

/// A string is SQL if it has one of these words in capitals, or begins with a verb in any case.
const KEYWORDS: [&str; 12] =
    ["AND", "AS", "BY", "FROM", "JOIN", "LIMIT", "ON", "OR", "SELECT", "SET", "TABLE", "WHERE"];
const VERBS: [&str; 5] = ["select", "insert", "update", "delete", "with"];
/// It is also SQL if it is passed straight to one of these.
const TAKE_SQL: [&str; 5] = ["query", "query_as", "query_scalar", "raw_sql", "push"];
/// The methods that read a row's column by its name.
const TAKE_COLUMN: [&str; 5] = ["try_get", "word", "digest", "unsigned", "utf8"];

const LOG_STATEMENTS: (&str, &str) = ("PGOPTIONS", "-c log_statement=all");

/// The strings that are the first argument of one of these functions.
fn passed_to<'a>(functions: &[&str], tokens: &'a [Token]) -> Vec<&'a str> {
    let calls = tokens.iter().enumerate().filter_map(|(index, token)| match token {
        Word(name) if functions.contains(&name.as_str()) => Some(&tokens[index + 1..]),
        _ => None,
    });
    let argument = |call: &'a [Token]| {
        let has_type_arguments = call.starts_with(&[Mark(':'), Mark(':'), Mark('<')]);
        let skipped = call.iter().take_while(|token| has_type_arguments && **token != Mark('('));
        match &call[skipped.count()..] {
            [Mark('('), Text(text), ..] => Some(text.as_str()),
            _ => None,
        }
    };
    calls.filter_map(argument).collect()
}

fn sql_strings(tokens: &[Token]) -> Vec<&str> {
    let passed = passed_to(&TAKE_SQL, tokens);
    let is_sql = |text: &str| {
        let words: Vec<_> = text.split_whitespace().collect();
        passed.contains(&text)
            || words.iter().any(|word| KEYWORDS.contains(word))
            || matches!(words[..], [verb, _, ..] if VERBS.contains(&&*verb.to_lowercase()))
    };
    let texts = tokens.iter().filter_map(|token| match token {
        Text(text) => Some(text.as_str()),
        _ => None,
    });
    texts.filter(|text| is_sql(text)).collect()
}

/// Prepares each statement of a script, and gives the names of the columns that they return.
async fn prepare(db: &mut PgConnection, script: &str) -> sqlx::Result<Vec<String>> {
    let lines = script.lines().filter(|line| !line.trim_start().starts_with("--"));
    let mut columns = Vec::new();
    for statement in lines.collect::<Vec<_>>().join("\n").split(';') {
        let prepared = db.prepare(AssertSqlSafe(statement).into_sql_str()).await?;
        columns.extend(prepared.columns().iter().map(|column| column.name().to_owned()));
    }
    Ok(columns)
}

fn one_line(text: &str) -> String {
    text.split_whitespace().collect::<Vec<_>>().join(" ")
}

/// Whether the log has all of the string, apart from the `{…}` that `format!` fills in.
fn has_run(string: &str, log: &str) -> bool {
    string.split(['{', '}']).step_by(2).all(|part| log.contains(&one_line(part)))
}

fn faults(url: &str, files: &[File], log: &str) -> Vec<String> {
    let runtime = tokio::runtime::Builder::new_current_thread().enable_all().build().unwrap();
    let mut db = runtime.block_on(PgConnection::connect(url)).unwrap();
    let mut faults = Vec::new();
    for File { path, tokens } in files {
        let mut returned = HashSet::new();
        for string in sql_strings(tokens) {
            match runtime.block_on(prepare(&mut db, string)) {
                Ok(columns) => returned.extend(columns),
                Err(_) if has_run(string, log) => {}
                Err(error) => faults.push(format!("{path}: {error}, in: {}", one_line(string))),
            }
        }
        // `SELECT *` can be prepared whatever the columns are called.
        for column in passed_to(&TAKE_COLUMN, tokens) {
            if !returned.contains(column) {
                faults.push(format!("{path}: no statement returns the column `{column}`"));
            }
        }
    }
    faults
}

/// Runs each statement that is put together at run time, with all its optional parts.
fn run_built_statements(url: &str, data_dir: &Path) {
    let (public, admin) = (Client::new(url), Client::new(url).token("admin"));
    let add = |path, body| admin.post(path, body).ok()["id"].as_str().unwrap().to_owned();
    let [ash, gary] = ["Ash", "Gary"].map(|name| add("/v1/players", json!({"name": name})));
    let seats = json!([{"player": ash}, {"player": gary}]);
    let game = add("/v1/matches", json!({"ruleset": "pokemon-dp", "seats": seats}));
    let league = add("/v1/tournaments", json!({"name": "League", "ruleset": "pokemon-dp"}));

    public.get(&format!("/v1/players?name=a&after={ash}")).ok();
    let filters = format!(
        "game=pokemon&ruleset=pokemon-dp&outcome=win&tournament={league}\
         &from=2020-01-01&to=2020-12-31"
    );
    for filters in [format!("{filters}&opponent={gary}"), filters] {
        public.get(&format!("/v1/players/{ash}/matches?{filters}&after={game}")).ok();
        public.get(&format!("/v1/players/{ash}/stats?{filters}")).ok();
    }

    let season = add("/v1/leagues", json!({"name": "Season", "tournaments": [league]}));
    let filters = format!(
        "game=pokemon&ruleset=pokemon-dp&league={season}&player={ash}&status=open&from=2020-01-01\
         &to=2020-12-31&archetype=a&against=b&card=c&after={game}"
    );
    for filters in [format!("{filters}&tournament={league}"), filters] {
        public.get(&format!("/v1/matches?{filters}")).ok();
    }
    let mut check = command(PROGRAM);
    check.args(["check", "--data-dir"]).arg(data_dir).envs([LOG_STATEMENTS]);
    assert!(Process::spawn(&mut check).wait().success());
}

#[test]
fn every_statement_of_the_store_fits_the_schema() {
    // A PostgreSQL of its own, so that its log holds only this test's statements.
    let folder = temp_folder();
    let mut serve = serve_command(PROGRAM, folder.path());
    let mut server =
        Process::spawn(serve.envs([LOG_STATEMENTS, ("MATCHBOOK_ADMIN_TOKEN", "admin")]));
    run_built_statements(&server.line_after("Listening on "), folder.path());
    let log = one_line(&fs::read_to_string(folder.path().join("postgres.log")).unwrap());
    assert!(!log.contains("ERROR:"), "{log}");

    let mut files = source::files();
    files.retain(|file| file.path.starts_with("store/"));
    let url = server.line_after("Database: ");
    let found = faults(&url, &files, &log);
    assert!(found.is_empty(), "{found:#?}");

    // The check must be able to fail: on a column that is written, and on one read from `*`.
    sql(&url, "ALTER TABLE looks RENAME viewer TO seen_as").unwrap();
    let found = faults(&url, &files, &log).join("\n");
    assert!(found.contains(r#"column "viewer" of relation "looks" does not exist"#), "{found}");
    assert!(found.contains("no statement returns the column `viewer`"), "{found}");
    assert!(server.stop().success());
}

#[test]
fn sql_is_found_however_it_is_written() {
    let source = r#"
        /// SELECT in a comment
        const A: &str = "delete from a";
        fn f() {
            sqlx::query_as::<_, T>(concat!("VALUES ", "(1)"));
            builder.push(" b = ");
            let optional = [(" AND c = ", c)];
            format!("SELECT {d}");
            sqlx::query(include_str!("erase.sql"));
            bail!("this is no statement");
        }"#;
    let file = File::parse("store/new.rs", source);
    let erase = include_str!("../../api/src/store/erase.sql");
    let expected = ["delete from a", "VALUES (1)", " b = ", " AND c = ", "SELECT {d}", erase];
    assert_eq!(sql_strings(&file.tokens), expected);
}

//! A request goes from `http` to `service` to `store`. One crate holds all three, so the compiler
//! cannot enforce that, and this test reads the source instead.

use crate::source::Token::{Mark, Word};
use crate::source::{self, File, Token};

/// What writes or runs SQL of its own.
const SQL: &[&str] =
    &["query", "query_as", "query_scalar", "raw_sql", "QueryBuilder", "Executor", "PgExecutor"];
const DATABASE: &[&str] = &["sqlx", "pool"];
const FRONT: &[&str] = &["http", "web", "cli", "actix_web"];

/// The names that a file may not use. A file outside the layers is shared by all of them.
fn forbidden(path: &str) -> Vec<&'static str> {
    match path.split('/').next().unwrap() {
        "lib.rs" | "main.rs" => DATABASE.to_vec(),
        "http" | "web" | "cli" => [DATABASE, &["store"]].concat(),
        "service" => [FRONT, SQL].concat(),
        "store" => [FRONT, &["service", "problem", "Problem"]].concat(),
        "problem.rs" => [FRONT, DATABASE, &["service", "link"]].concat(),
        _ => [FRONT, DATABASE, &["service", "store"]].concat(),
    }
}

/// The commands start, back up and restore the database itself, which no request does.
fn is_database_program(path: &str, after: &[Token]) -> bool {
    path.starts_with("cli/")
        && matches!(after, [Mark(':'), Mark(':'), next, ..] if next.is("postgres") || next.is("dump"))
}

/// Whether a `pub use` passes on more of the store than its types, and so offers a way around
/// the service.
fn exports_store_code(statement: &[Token]) -> bool {
    let Some(start) = statement.iter().position(|token| token.is("use")) else { return false };
    let (before, path) = statement.split_at(start + 1);
    let is_code = |(index, token): (usize, &Token)| match token {
        Word(name) => {
            name.starts_with(char::is_lowercase) && path.get(index + 1) != Some(&Mark(':'))
        }
        other => *other == Mark('*'),
    };
    before.iter().any(|token| token.is("pub"))
        && path.iter().any(|token| token.is("store"))
        && path.iter().enumerate().any(is_code)
}

fn faults(File { path, tokens }: &File) -> Vec<String> {
    let (forbidden, mut faults) = (forbidden(path), Vec::new());
    for (index, token) in tokens.iter().enumerate() {
        let Some(name) = forbidden.iter().find(|name| token.is(name)) else { continue };
        let (before, after) = (tokens[..index].last(), &tokens[index + 1..]);
        let is_method = before == Some(&Mark('.')) && after.first() == Some(&Mark('('));
        if !(*name == "store" && (is_method || is_database_program(path, after))) {
            faults.push(format!("{path} names `{name}`"));
        }
    }
    if path.starts_with("service/") && tokens.split(|it| *it == Mark(';')).any(exports_store_code) {
        faults.push(format!("{path} exports a function or module of the store"));
    }
    faults
}

#[test]
fn each_layer_uses_only_the_one_below_it() {
    let files = source::files();
    for layer in ["http/", "web/", "cli/", "service/", "store/"] {
        assert!(files.iter().any(|file| file.path.starts_with(layer)), "{layer} has moved");
    }
    let faults: Vec<_> = files.iter().flat_map(faults).collect();
    assert!(faults.is_empty(), "{faults:#?}");
}

#[test]
fn a_way_around_a_layer_is_found() {
    for (path, source, fault) in [
        ("http/a.rs", "use crate::{access, store::tokens};", "names `store`"),
        ("http/b/a.rs", "fn f() { g(&service.pool) }", "names `pool`"),
        ("web/a.rs", "fn f() { html! { (sqlx::x()) } }", "names `sqlx`"),
        ("cli/a.rs", "use crate::store::streams;", "names `store`"),
        ("service/a.rs", "use super::super::http::input;", "names `http`"),
        ("service/a.rs", "fn f() { sqlx::query(X); }", "names `query`"),
        ("service/a.rs", "pub use crate::store::tokens::{Token, find};", "exports"),
        ("service/a.rs", "pub(crate) use crate::store::tokens::*;", "exports"),
        ("store/a.rs", "fn f() -> Problem {}", "names `Problem`"),
        ("store/a.rs", "use actix_web::rt;", "names `actix_web`"),
        ("new.rs", "pub use crate::store::tokens;", "names `store`"),
    ] {
        let faults = faults(&File::parse(path, source));
        assert!(matches!(&faults[..], [only] if only.contains(fault)), "{source}: {faults:?}");
    }
}

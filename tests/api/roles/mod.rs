//! Every route against every role, and what must hold on every route.

mod closed_tables;
mod hosts;
mod issuers;
mod leaks;
mod methods;
mod repeated_keys;
mod retries;
mod table;
mod uploads;
mod world;

use std::collections::BTreeSet;

use serde_json::{Value, json};

use self::table::{ROWS, Row, UNDOCUMENTED};
use self::world::{HOLDERS, World};
use crate::harness::App;
use crate::source::Token::{Mark, Text, Word};
use crate::source::{self, File};

/// The route without its query, and with its parameters unnamed.
fn shape(route: &str) -> String {
    let segments = route.split('?').next().unwrap().split('/');
    let segments = segments.map(|segment| if segment.starts_with('{') { "{}" } else { segment });
    segments.collect::<Vec<_>>().join("/")
}

fn operations(document: &Value) -> impl Iterator<Item = (String, &Value)> {
    document["paths"].as_object().unwrap().iter().flat_map(|(path, item)| {
        let route = move |method: &str| shape(&format!("{} {path}", method.to_uppercase()));
        item.as_object().unwrap().iter().map(move |(method, details)| (route(method), details))
    })
}

#[test]
fn every_served_route_has_a_row_that_agrees_with_its_documented_security() {
    let document = App::start().anonymous().get("/openapi.json").ok();
    let served: BTreeSet<_> = operations(&document).map(|(route, _)| route).collect();
    let listed: BTreeSet<_> = ROWS.iter().map(|(_, route, _)| shape(route)).collect();
    let odd: Vec<_> = served.symmetric_difference(&listed).collect();
    assert!(odd.is_empty(), "roles/table.rs and the served routes differ in {odd:#?}");

    for (route, details) in operations(&document) {
        let mut rows = ROWS.iter().filter(|(_, listed, _)| shape(listed) == route);
        let is_public = rows.any(|(access, ..)| access.trim().starts_with('+'));
        let security = details["security"].as_array();
        assert_eq!(security.is_none_or(|ways| ways.contains(&json!({}))), is_public, "{route}");
    }
}

/// Each listed route as its method and the shape of its path.
fn listed() -> BTreeSet<(&'static str, String)> {
    let rows = ROWS.iter().map(|(_, route, _)| route.split_once(' ').unwrap());
    let routes = rows.chain(UNDOCUMENTED.iter().map(|path| ("GET", *path)));
    routes.map(|(method, path)| (method, shape(path))).collect()
}

/// The strings that could name a route and have no row: those that look like a path, and those that
/// are handed to actix as one. Actix cannot list what it serves, so the source is read instead.
fn unlisted_paths(File { tokens, .. }: &File) -> Vec<&str> {
    const NO_ROUTES: [&str; 2] = ["/v1/", "/docs/"];
    let listed = listed();
    let paths = tokens.iter().enumerate().filter_map(|(index, token)| {
        let Text(text) = token else { return None };
        let is_registered = match &tokens[..index] {
            [.., Mark('#'), Mark('('), Word(name), Mark('(')] => {
                ["get", "post", "put", "patch", "delete", "route"].contains(&name.as_str())
            }
            [.., Word(name), Mark('(')] => {
                ["route", "resource", "scope", "redirect"].contains(&name.as_str())
            }
            _ => false,
        };
        let is_path = text.starts_with('/') && !NO_ROUTES.contains(&text.as_str());
        (is_registered || is_path).then_some(text.as_str())
    });
    paths.filter(|path| listed.iter().all(|(_, known)| *known != shape(path))).collect()
}

#[test]
fn every_path_in_the_source_has_a_row_even_if_it_is_not_documented() {
    for file in source::files() {
        // The frame only links to assets.
        if file.path.starts_with("http/")
            || (file.path.starts_with("web/") && file.path != "web/frame.rs")
        {
            let unlisted = unlisted_paths(&file);
            assert!(unlisted.is_empty(), "roles/table.rs lacks {unlisted:?} of {}", file.path);
        }
    }
}

#[test]
fn a_path_without_a_row_is_found_however_it_is_registered() {
    for (source, path) in [
        (r#"#[get("/v1/secrets")] async fn f() {}"#, "/v1/secrets"),
        (r#"#[post("secrets")] async fn f() {}"#, "secrets"),
        (r#"fn f() { config.route("debug", web::get().to(g)); }"#, "debug"),
        (r#"fn f() { web::scope("/v1/"); }"#, "/v1/"),
        (r#"const PAGES: &[&str] = &["/access", "/admin"];"#, "/admin"),
    ] {
        assert_eq!(unlisted_paths(&File::parse("http/a.rs", source)), [path]);
    }
}

#[test]
fn each_role_reads_what_the_table_says() {
    try_rows(|route| route.starts_with("GET"));
}

#[test]
fn each_role_writes_what_the_table_says() {
    try_rows(|route| !route.starts_with("GET"));
}

fn try_rows(is_wanted: impl Fn(&str) -> bool) {
    let app = App::start();
    let rows = ROWS.iter().filter(|(_, route, _)| is_wanted(route));
    let mut world = World::new(&app);
    let surprises: Vec<_> = rows.flat_map(|row| try_row(&app, &mut world, row)).collect();
    assert!(surprises.is_empty(), "{}", surprises.join("\n"));
}

fn try_row(app: &App, world: &mut World, &(access, route, body): &Row) -> Vec<String> {
    let (method, path) = route.split_once(' ').unwrap();
    let marks: Vec<_> = access.split_whitespace().collect();
    assert_eq!(marks.len(), HOLDERS.len(), "{route}");
    let mut surprises = Vec::new();
    for (holder, expected) in HOLDERS.into_iter().zip(marks) {
        let (path, body) = (world.fill(path), world.fill(body));
        let reply = world.client(holder).request(method, &path, &body);
        let found = match reply.status {
            200..300 => "+",
            401 => "?",
            403 => "-",
            _ => "neither",
        };
        if found != expected {
            surprises.push(format!("{route} as {holder:?}: expected {expected}, got {reply}"));
        }
        // Each write must really succeed, so none may meet the changes of the one before.
        if found == "+" && method != "GET" {
            *world = World::new(app);
        }
    }
    if world.is_hidden() {
        *world = World::new(app);
    }
    surprises
}

//! Every route against every role.

mod table;
mod world;

use std::collections::BTreeSet;

use serde_json::{Value, json};

use self::table::{ROWS, Row};
use self::world::{HOLDERS, World};
use crate::harness::App;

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

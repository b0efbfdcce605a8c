//! Each path takes the methods that the table lists, and `HEAD` with `GET`, and no others.

use std::collections::BTreeSet;
use std::io::{Read, Write};

use super::table::{ROWS, UNDOCUMENTED};
use super::uploads::connect;
use super::world::World;
use super::{listed, shape};
use crate::harness::{App, Table};

/// One path of each shape, with its query.
fn paths() -> Vec<&'static str> {
    let mut seen = BTreeSet::new();
    let paths = ROWS.iter().map(|(_, route, _)| route.split_once(' ').unwrap().1);
    paths.chain(UNDOCUMENTED.iter().copied()).filter(|path| seen.insert(shape(path))).collect()
}

#[test]
fn a_method_without_a_row_is_refused_with_those_that_are_allowed() {
    let (app, listed) = (App::start(), listed());
    let mut world = World::new(&app);
    for path in paths() {
        let own = listed.iter().filter(|(_, known)| *known == shape(path));
        let mut allowed: BTreeSet<_> = own.map(|(method, _)| *method).collect();
        allowed.extend(allowed.contains("GET").then_some("HEAD"));
        let path = world.fill(path.split('?').next().unwrap());
        for method in ["GET", "HEAD", "POST", "PUT", "PATCH", "DELETE", "OPTIONS", "TRACE"] {
            if !allowed.contains(method) {
                let reply = app.admin().request(method, &path, "");
                assert_eq!(reply.status, 405, "{method} {path} has no row");
                let told = reply.header("Allow").map(|methods| methods.split(", ").collect());
                assert_eq!(told.as_ref(), Some(&allowed), "{method} {path}");
            }
        }
    }
}

#[test]
fn head_is_answered_as_get_is() {
    let (app, listed) = (App::start(), listed());
    let mut world = World::new(&app);
    for path in paths().into_iter().filter(|path| listed.contains(&("GET", shape(path)))) {
        let path = world.fill(path);
        for client in [app.anonymous(), app.admin()] {
            let [get, head] = ["GET", "HEAD"].map(|method| client.request(method, &path, ""));
            assert_eq!(head.status, get.status, "{path}");
            assert_eq!(head.header("Content-Type"), get.header("Content-Type"), "{path}");
        }
    }
}

#[test]
fn head_sends_the_length_and_no_body_and_leaves_no_stream_open() {
    let app = App::start();
    let table = Table::set_up(&app);
    let head = |path: &str| {
        let (mut socket, mut answer) = (connect(&app), String::new());
        write!(socket, "HEAD {path} HTTP/1.1\r\nHost: x\r\nConnection: close\r\n\r\n").unwrap();
        socket.read_to_string(&mut answer).unwrap();
        assert!(answer.starts_with("HTTP/1.1 200") && answer.ends_with("\r\n\r\n"), "{answer}");
        answer
    };
    let length = app.anonymous().get(&table.path).text.len();
    assert!(head(&table.path).contains(&format!("content-length: {length}\r\n")));
    head(&table.at("/stream"));
    app.await_metric("open_streams", 0.0);
}

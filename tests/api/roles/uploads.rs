//! What a body that never ends can cost.

use std::io::{Read, Write};
use std::net::TcpStream;

use serde_json::json;

use super::shape;
use super::table::ROWS;
use super::world::Holder::{Anonymous, BadToken, Host, OfMatch, OfTournament, Outsider, Seat};
use super::world::{HOLDERS, World};
use crate::harness::{ADMIN_TOKEN, App, Client, PATIENCE, Table, eventually};

const DECK_CHECK: &str = "/v1/decks/check?ruleset=pokemon-dp";

/// A server that waits for a body for longer than a test waits for anything.
fn patient_app() -> App {
    App::start_with(&[], &[("MATCHBOOK_UPLOAD_TIMEOUT", "3600")])
}

pub fn connect(app: &App) -> TcpStream {
    let socket = TcpStream::connect(app.url.trim_start_matches("http://")).unwrap();
    socket.set_read_timeout(Some(PATIENCE)).unwrap();
    socket
}

/// Announces a body of `length` bytes, and sends only `sent` of them.
fn stall(app: &App, route: &str, token: Option<&str>, length: usize, sent: usize) -> TcpStream {
    let token = token.map(|it| format!("Authorization: Bearer {it}\r\n")).unwrap_or_default();
    let head = format!("{route} HTTP/1.1\r\nHost: x\r\n{token}Content-Length: {length}\r\n\r\n");
    let mut socket = connect(app);
    socket.write_all((head + &" ".repeat(sent)).as_bytes()).unwrap();
    socket
}

fn status(socket: &mut TcpStream) -> u16 {
    let mut line = [0; 12];
    socket.read_exact(&mut line).expect("an answer comes without the rest of the body");
    str::from_utf8(&line[9..]).unwrap().parse().unwrap()
}

#[test]
fn whoever_may_not_use_a_route_is_refused_before_the_body_is_read() {
    let app = patient_app();
    let mut world = World::new(&app);
    for (_, route, _) in ROWS.iter().filter(|(.., body)| !body.is_empty()) {
        let rows = || ROWS.iter().filter(|(_, other, _)| shape(other) == shape(route));
        // On these two, only the body says which tournament an organiser must be of.
        let is_for_organisers = ["POST /v1/tokens", "POST /v1/imports/tdf"].contains(route);
        let route = world.fill(&route.replace("{finished}", "{match}"));
        for (column, holder) in HOLDERS.into_iter().enumerate() {
            let token = world.token(holder);
            // The rows speak for seat 0, and seat 1 may send the same about itself.
            let column = column - usize::from(matches!(holder, Seat(1)));
            let may = rows().any(|(access, ..)| access.split_whitespace().nth(column) == Some("+"));
            let is_organiser = matches!(
                holder,
                Outsider | Host(_) | OfMatch("organiser") | OfTournament("organiser")
            );
            if !(may || (is_for_organisers && is_organiser)) {
                let expected = if matches!(holder, Anonymous | BadToken) { 401 } else { 403 };
                let mut socket = stall(&app, &route, token.as_deref(), 1000, 0);
                assert_eq!(status(&mut socket), expected, "{route} as {holder:?}");
            }
        }
    }
}

#[test]
fn a_stalled_body_is_refused_and_its_connection_closed() {
    let app = App::start_with(&[], &[("MATCHBOOK_UPLOAD_TIMEOUT", "1")]);
    let with_length = stall(&app, &format!("POST {DECK_CHECK}"), None, 1000, 999);
    let chunked = |path: &str| {
        let mut socket = connect(&app);
        let head = format!("POST {path} HTTP/1.1\r\nHost: x\r\nTransfer-Encoding: chunked");
        write!(socket, "{head}\r\n\r\n1\r\n4\r\n").unwrap();
        socket
    };
    for (mut socket, expected) in
        [(with_length, 408), (chunked(DECK_CHECK), 408), (chunked("/v1/players"), 401)]
    {
        assert_eq!(status(&mut socket), expected);
        socket.read_to_end(&mut Vec::new()).expect("the server hangs up");
    }
}

#[test]
fn strangers_and_seats_use_up_only_their_own_room() {
    let app = patient_app();
    let table = Table::set_up(&app);
    let request = json!({"role": "seat", "match": table.id, "seat": 0});
    let seat = app.admin().post("/v1/tokens", request).ok()["token"].take();
    let padding = " ".repeat(20_000);
    let check = |client: &Client, padding: &str| {
        client.request("POST", DECK_CHECK, &format!("4 Cindrel{padding}")).status
    };
    let act = |client: &Client, action: &str| {
        client.request(
            "POST",
            &table.at("/actions"),
            &format!("{{\"actions\": [{action}]}}{padding}"),
        )
    };
    let (strangers, seats) =
        (format!("POST {DECK_CHECK}"), format!("POST {}", table.at("/actions")));
    let mut stalled: Vec<_> =
        (0..130).map(|_| stall(&app, &strangers, None, 64 << 10, 9000)).collect();
    stalled.extend((0..3).map(|_| stall(&app, &seats, seat.as_str(), 1 << 20, 9000)));
    let seat = app.with_token(seat.as_str().unwrap());
    eventually("strangers' room to fill", || {
        (check(&app.anonymous(), &padding) == 503).then_some(())
    });
    eventually("the seat's room to fill", || (act(&seat, "").status == 503).then_some(()));

    assert_eq!(check(&app.anonymous(), ""), 200);
    act(&table.staff("scorer"), r#"{"type": "draw", "seat": 0}"#).ok();
    drop(stalled);
    eventually("the room to be freed", || (check(&app.anonymous(), &padding) != 503).then_some(()));
}

#[test]
fn a_shutdown_does_not_wait_for_a_stalled_body() {
    let mut app = patient_app();
    let mut socket = stall(&app, "POST /v1/players", Some(ADMIN_TOKEN), 1000, 999);
    app.await_metric("open_requests", 1.0);
    assert!(app.process.stop().success());
    assert_eq!(status(&mut socket), 503);
}

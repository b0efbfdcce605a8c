//! Logs, metrics, limits and shutdown.

use std::io::{Read, Write};
use std::net::{SocketAddr, TcpStream};

use nix::sys::signal::{Signal, kill};
use nix::unistd::Pid;
use serde_json::{Value, json};

use crate::harness::{ADMIN_TOKEN, App, Table, eventually};

fn address(app: &App) -> SocketAddr {
    app.url.trim_start_matches("http://").parse().unwrap()
}

#[test]
fn logs_carry_request_ids_and_no_secrets() {
    let app = App::start_with(&["--log-format", "json"], &[("RUST_LOG", "matchbook=debug")]);
    let table = Table::set_up(&app);
    let draw = json!([{"type": "draw", "seat": 1, "card": "Pyrelord"}]);
    let refused = table.send(&app.admin().header("X-Request-Id", "from-the-proxy"), draw);
    assert_eq!(refused.header("X-Request-Id"), Some("from-the-proxy"));
    let odd = app.admin().header("X-Request-Id", "a \"b\"");
    let lost = odd.get(&format!("/v1/matches/{ADMIN_TOKEN}?name=Gary"));
    let made = lost.header("X-Request-Id").unwrap();
    assert!(made.parse::<u64>().is_ok(), "{made}");

    let log = app.process.output();
    let lines: Vec<Value> = log.lines().filter_map(|line| line.parse().ok()).collect();
    let line = |id: &str| lines.iter().find(|line| line["span"]["id"] == id).expect(&log);
    assert_eq!(line("from-the-proxy")["code"], refused.json["code"]);
    assert_eq!(line("from-the-proxy")["subject"], table.id);
    assert_eq!(line(made)["status"], 404);
    for secret in [ADMIN_TOKEN, "Pyrelord", "Gary"] {
        assert!(!log.contains(secret), "{secret} in {log}");
    }
}

#[test]
fn metrics_follow_appends_streams_and_the_cache() {
    let app = App::start();
    let table = Table::set_up(&app);
    let [appends, batches, hits] =
        ["appends_total", "batch_size_count", "cache_hits_total"].map(|name| app.metric(name));
    table.play(json!([{"type": "draw", "seat": 0}]));
    assert_eq!(app.metric("appends_total"), appends + 1.0);
    assert_eq!(app.metric("batch_size_count"), batches + 1.0);
    assert_eq!(app.metric("cache_hits_total"), hits + 1.0);
    let _stream = app.anonymous().stream(&table.at("/stream"));
    assert_eq!(app.metric("open_streams"), 1.0);
    assert!(app.metric("pool_connections") >= 1.0);
}

#[test]
fn writes_that_wait_too_long_are_shed() {
    let app = App::start_with(&["--database-timeout", "3000"], &[]);
    let table = Table::set_up(&app);
    let (scorer, draw) = (app.admin(), json!([{"type": "draw", "seat": 0}]));
    let lock = app.lock("streams");
    std::thread::scope(|scope| {
        let shed = |_| scope.spawn(|| table.send(&scorer, draw.clone()));
        for reply in (0..40).map(shed).collect::<Vec<_>>() {
            reply.join().unwrap().problem(503, "unavailable");
        }
    });
    drop(lock);
    eventually("recovery", || (scorer.get(&table.path).status == 200).then_some(()));
}

#[cfg(target_os = "linux")]
#[test]
fn a_reader_that_stalls_is_dropped_and_can_resume() {
    use socket2::{Domain, Socket, Type};

    let app = App::start_with(&["--reader-timeout", "2000"], &[]);
    let played = app.cli(&["simulate", "--ruleset", "pokemon-dp", "--batch", "100"]).stdout;
    let path = format!("/v1/matches/{}/stream", String::from_utf8(played).unwrap().trim());
    let mut stalled = Socket::new(Domain::IPV4, Type::STREAM, None).unwrap();
    stalled.set_recv_buffer_size(4096).unwrap();
    stalled.connect(&address(&app).into()).unwrap();
    let headers = format!("Host: x\r\nAuthorization: Bearer {ADMIN_TOKEN}");
    write!(stalled, "GET {path} HTTP/1.1\r\n{headers}\r\n\r\n").unwrap();
    app.await_metric("open_streams", 1.0);
    app.await_metric("open_streams", 0.0);

    let mut received = Vec::new();
    stalled.read_to_end(&mut received).unwrap_err();
    let received = String::from_utf8_lossy(&received);
    let mut whole = received.rsplit("\n\n").skip(1);
    let last = whole.find_map(|message| message.lines().find_map(|line| line.strip_prefix("id: ")));
    let last: u32 = last.unwrap().parse().unwrap();
    let mut resumed = app.admin().header("Last-Event-ID", &last.to_string()).stream(&path);
    assert_eq!(resumed.next().unwrap().json["seq"], last + 1);
}

#[test]
fn shutdown_finishes_the_requests_in_hand_and_turns_new_ones_away() {
    let mut app = App::start();
    let (body, mut slow) = (r#"{"name": "Ash"}"#, TcpStream::connect(address(&app)).unwrap());
    let headers = format!("Authorization: Bearer {ADMIN_TOKEN}\r\nContent-Length: {}", body.len());
    write!(slow, "POST /v1/players HTTP/1.1\r\nHost: x\r\n{headers}\r\n\r\n").unwrap();
    app.await_metric("open_requests", 1.0);

    kill(Pid::from_raw(app.process.id().cast_signed()), Signal::SIGTERM).unwrap();
    eventually("a refusal", || (app.anonymous().get("/readyz").status == 503).then_some(()));
    slow.write_all(body.as_bytes()).unwrap();
    let mut status = [0; 12];
    slow.read_exact(&mut status).unwrap();
    assert_eq!(&status, b"HTTP/1.1 201");
    drop(slow);
    assert!(app.process.wait().success());
    assert_eq!(app.sql("SELECT name FROM players").unwrap(), [["Ash"]]);
}

#[cfg(target_os = "linux")]
#[test]
fn serve_raises_its_limit_on_open_files() {
    use crate::harness::{Database, PROGRAM, Process, command, temp_folder};

    let (database, data_dir, mut shell) = (Database::empty(), temp_folder(), command("sh"));
    let script = r#"ulimit -S -n 256; exec "$0" serve --listen 127.0.0.1:0 --data-dir "$1""#;
    shell.args(["-c", script, PROGRAM]).arg(data_dir.path()).env("DATABASE_URL", &database.url);
    let mut server = Process::spawn(&mut shell);
    server.line_after("Listening on ");
    let limits = std::fs::read_to_string(format!("/proc/{}/limits", server.id())).unwrap();
    let limits = limits.split("Max open files").nth(1).unwrap();
    assert!(limits.split_whitespace().next().unwrap().parse::<u64>().unwrap() > 256, "{limits}");
}

//! `DATABASE_URL` through a real PgBouncer, with its default settings apart from the mode.

use std::fs;
use std::net::TcpStream;
use std::os::unix::fs::MetadataExt;
use std::os::unix::process::CommandExt;
use std::path::Path;
use std::process::Command;

use super::{Server, assert_refused, free_port, on, succeed};
use crate::harness::{PROGRAM, Process, command, eventually, serve_command, sql, temp_folder};

/// Starts it before the private PostgreSQL in `folder`. Gives a URL that lacks the database's name.
fn start_pgbouncer(folder: &Path, pool_mode: &str) -> (Process, String) {
    let (cluster, file, port) = (folder.join("postgres"), folder.join("pooler.ini"), free_port());
    let settings = format!(
        "[databases]\n* = host={} user=matchbook\n\
         [pgbouncer]\nlisten_addr = 127.0.0.1\nlisten_port = {port}\nunix_socket_dir =\n\
         auth_type = any\npool_mode = {pool_mode}\n",
        cluster.display()
    );
    fs::write(&file, settings).unwrap();
    let owner = fs::metadata(&cluster).unwrap();
    let mut pgbouncer = Command::new("pgbouncer");
    pgbouncer.arg(file).uid(owner.uid()).gid(owner.gid()).current_dir("/");
    let pgbouncer = Process::spawn(&mut pgbouncer);
    eventually("PgBouncer", || TcpStream::connect(("127.0.0.1", port)).ok());
    (pgbouncer, format!("postgres://matchbook@127.0.0.1:{port}"))
}

#[test]
#[ignore = "needs pgbouncer on PATH"]
fn pgbouncer_works_in_session_mode_and_other_modes_are_refused() {
    let folder = temp_folder();
    let (direct, node) = (Server::start(folder.path()), folder.path().join("node"));
    let backup = folder.path().join("backup.tar").display().to_string();
    for name in ["pooled", "restored"] {
        sql(&direct.database_url, &format!("CREATE DATABASE {name}")).unwrap();
    }

    let (_pgbouncer, pooler) = start_pgbouncer(folder.path(), "session");
    let (pooled, restored) = (format!("{pooler}/pooled"), format!("{pooler}/restored"));
    let mut serve = serve_command(PROGRAM, &node);
    let mut server =
        Process::spawn(serve.env("DATABASE_URL", &pooled).env("MATCHBOOK_ADMIN_TOKEN", "admin"));
    let mut simulate = command(PROGRAM);
    simulate.args(["simulate", "--ruleset", "pokemon-dp", "--batch", "100", "--token", "admin"]);
    succeed(simulate.arg("--url").arg(server.line_after("Listening on ")));
    succeed(&mut on(&node, &pooled, &["backup", &backup]));
    assert!(server.stop().success());
    succeed(&mut on(&node, &restored, &["restore", &backup]));
    let report = succeed(&mut on(&node, &restored, &["check"]));
    assert!(report.contains("Matches: 1."), "{report}");

    for pool_mode in ["transaction", "statement"] {
        let (_pgbouncer, pooler) = start_pgbouncer(folder.path(), pool_mode);
        let (url, advice) = (format!("{pooler}/pooled"), "pool_mode = session");
        assert_refused(serve.env("DATABASE_URL", &url), advice);
        assert_refused(&mut on(&node, &url, &["restore", &backup]), advice);
    }
    direct.stop();
}

//! Backups that move between this machine's PostgreSQL and another major version.

use std::path::{Path, PathBuf};

use super::{Server, on, succeed};
use crate::harness::{Database, PROGRAM, serve_command, sql, temp_folder};

const BACKUP_OF_0_1: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/frozen/0.1/backup.tar");
const MAJOR: &str = "SELECT current_setting('server_version_num')::integer / 10000";
const EVENTS: &str = "SELECT count(*), md5(string_agg(e::text, '' ORDER BY e::text COLLATE \"C\")) \
                      FROM events e";

#[test]
#[ignore = "needs MATCHBOOK_OTHER_POSTGRES"]
fn a_backup_moves_between_major_versions() {
    let other = std::env::var_os("MATCHBOOK_OTHER_POSTGRES").map(PathBuf::from);
    let other = other.expect("MATCHBOOK_OTHER_POSTGRES names a folder of PostgreSQL's programs");
    let folder = temp_folder();
    let data_dir = folder.path();
    let with_other = |database_url: &str, args: &[&str]| {
        let mut command = on(data_dir, database_url, args);
        succeed(command.env("MATCHBOOK_POSTGRES_BIN", &other).current_dir(data_dir))
    };

    with_other("", &["restore", BACKUP_OF_0_1]);
    let mut serve = serve_command(PROGRAM, data_dir);
    let there = Server::spawn(serve.env("MATCHBOOK_POSTGRES_BIN", &other));
    let (here, again) = (Database::empty(), Database::empty());
    assert_ne!(sql(&here.url, MAJOR).unwrap(), sql(&there.database_url, MAJOR).unwrap());

    // From the other server to this one.
    with_other("", &["backup", "there.tar"]);
    succeed(on(data_dir, &here.url, &["restore", "there.tar"]).current_dir(data_dir));
    // From this server to itself, through the other version's programs.
    with_other(&here.url, &["backup", "here.tar"]);
    with_other(&again.url, &["restore", "here.tar"]);
    assert_eq!(sql(&again.url, EVENTS).unwrap(), sql(&there.database_url, EVENTS).unwrap());
    with_other(&again.url, &["check"]);

    // Each server gets a `pg_dump` that can read it, whichever comes first on PATH.
    let usual = sql(&here.url, "SELECT setting FROM pg_config WHERE name = 'BINDIR'").unwrap();
    let path = std::env::join_paths([Path::new(&usual[0][0]), &other]).unwrap();
    let mut backup = on(data_dir, &there.database_url, &["backup", "by-url.tar"]);
    succeed(backup.env("PATH", path).current_dir(data_dir));
    there.stop();
}

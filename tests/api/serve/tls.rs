//! `DATABASE_URL` with TLS, against a PostgreSQL on loopback.

use std::fs;
use std::os::unix::fs::{MetadataExt, chown};
use std::os::unix::process::CommandExt;
use std::path::Path;
use std::process::Command;

use super::{Server, assert_refused, free_port, make_certificates, on, succeed};
use crate::harness::{Client, Process, eventually, sql, temp_folder};

const TLS_ONLY: &str = "matchbook@127.0.0.1";
const PLAIN_ONLY: &str = "plain@127.0.0.1";
/// The server's certificate does not have this name.
const MISNAMED: &str = "matchbook@localhost";

/// The user and host, the URL's parameters, the system's one root, and the error if there is one.
type Case = (&'static str, &'static str, &'static str, Option<&'static str>);

const UNTRUSTED: Option<&str> = Some("UnknownIssuer");
const CASES: [Case; 17] = [
    (TLS_ONLY, "sslmode=disable", "root", Some("no pg_hba.conf entry")),
    (TLS_ONLY, "sslmode=allow", "stranger", None),
    (TLS_ONLY, "", "stranger", None),
    (PLAIN_ONLY, "sslmode=prefer", "stranger", None),
    (TLS_ONLY, "sslmode=prefer&sslrootcert=stranger.crt", "root", UNTRUSTED),
    (PLAIN_ONLY, "sslmode=require", "root", Some("no pg_hba.conf entry")),
    (TLS_ONLY, "sslmode=require&sslrootcert=stranger.crt", "root", UNTRUSTED),
    (MISNAMED, "sslmode=require&sslrootcert=root.crt", "stranger", None),
    (TLS_ONLY, "sslmode=verify-ca", "root", Some("needs sslrootcert")),
    (TLS_ONLY, "sslmode=verify-full", "root", None),
    (TLS_ONLY, "sslmode=verify-full", "stranger", UNTRUSTED),
    (TLS_ONLY, "sslmode=verify-full&sslrootcert=root.crt", "stranger", None),
    (TLS_ONLY, "sslmode=verify-full&sslrootcert=stranger.crt", "root", UNTRUSTED),
    (TLS_ONLY, "sslmode=verify-full&sslrootcert=missing.crt", "root", Some("does not exist")),
    (TLS_ONLY, "sslrootcert=system", "root", None),
    (MISNAMED, "sslrootcert=system", "root", Some("not valid for name")),
    (TLS_ONLY, "sslmode=require&sslrootcert=system", "root", Some("needs sslmode=verify-full")),
];

/// Runs the cluster that `serve` made in `folder` by hand, with TLS on a free port. It leaves the
/// certificates and a `backup.tar` in the cluster's folder.
fn start_tls_postgres(folder: &Path) -> (Process, u16) {
    let (server, cluster) = (Server::start(folder), folder.join("postgres"));
    let programs = server.programs();
    sql(&server.database_url, "CREATE ROLE plain SUPERUSER LOGIN").unwrap();
    sql(&server.database_url, "CREATE DATABASE restored").unwrap();
    succeed(on(folder, "", &["backup", "backup.tar"]).current_dir(&cluster));
    server.stop();

    let owner = fs::metadata(&cluster).unwrap();
    make_certificates(&cluster);
    chown(cluster.join("server.key"), Some(owner.uid()), None).unwrap();
    let rules = "hostssl all matchbook 127.0.0.1/32 trust\nhostnossl all plain 127.0.0.1/32 trust";
    fs::write(cluster.join("pg_hba.conf"), rules).unwrap();

    let port = free_port();
    let mut postgres = Command::new(programs.join("postgres"));
    postgres.args(["-l", "-h", "127.0.0.1", "-k", "", "-p", &port.to_string(), "-D"]).arg(&cluster);
    let postgres = Process::spawn(postgres.uid(owner.uid()).gid(owner.gid()).current_dir("/"));
    let url = format!("postgres://{TLS_ONLY}:{port}/matchbook?sslmode=require");
    eventually("PostgreSQL with TLS", || sql(&url, "SELECT 1").ok());
    (postgres, port)
}

#[test]
fn every_command_reads_sslmode_and_sslrootcert_as_libpq_does() {
    let folder = temp_folder();
    let (mut postgres, port) = start_tls_postgres(folder.path());
    let (cluster, node) = (folder.path().join("postgres"), folder.path().join("node"));
    let run = |(who, query, system_root, _): Case, database: &str, args: &[&str]| {
        let mut command = on(&node, &format!("postgres://{who}:{port}/{database}?{query}"), args);
        command.current_dir(&cluster).env("HOME", folder.path());
        command.env("SSL_CERT_FILE", format!("{system_root}.crt")).env_remove("SSL_CERT_DIR");
        command.env("MATCHBOOK_DATABASE_TIMEOUT", "60000");
        command
    };
    let (serve, restore) = (["serve", "--listen", "127.0.0.1:0"], ["restore", "backup.tar"]);
    succeed(&mut run((TLS_ONLY, "sslmode=verify-full", "root", None), "restored", &restore));

    let check = |case: Case| {
        let mut commands =
            [&serve[..], &["backup", "new.tar"], &restore].map(|args| run(case, "matchbook", args));
        if let (.., Some(cause)) = case {
            return commands.iter_mut().for_each(|command| assert_refused(command, cause));
        }
        let [serve, backup, restore] = &mut commands;
        let mut server = Process::spawn(serve);
        Client::new(&server.line_after("Listening on ")).get("/readyz").ok();
        succeed(backup);
        fs::remove_file(cluster.join("new.tar")).unwrap();
        // It has to connect to find this out.
        assert_refused(restore, "not empty");
    };
    CASES.into_iter().for_each(check);

    fs::create_dir(folder.path().join(".postgresql")).unwrap();
    fs::copy(cluster.join("stranger.crt"), folder.path().join(".postgresql/root.crt")).unwrap();
    check((TLS_ONLY, "sslmode=require", "root", UNTRUSTED));

    assert!(!node.join("postgres").exists(), "no private server was made");
    postgres.stop();
}

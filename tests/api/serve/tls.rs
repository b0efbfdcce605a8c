//! `DATABASE_URL` with TLS, against a PostgreSQL on loopback that accepts nothing else.

use std::fs;
use std::net::TcpListener;
use std::os::unix::fs::{MetadataExt, chown};
use std::os::unix::process::CommandExt;
use std::path::Path;
use std::process::Command;

use super::{Server, assert_refused};
use crate::harness::{Client, PROGRAM, Process, eventually, serve_command, sql, temp_folder};

/// Writes `NAME.crt` and `NAME.key` into `folder`.
fn make_certificate(folder: &Path, name: &str, options: &str) {
    let arguments = format!(
        "req -x509 -newkey rsa:2048 -nodes -days 2 -subj /CN={name} -out {name}.crt \
         -keyout {name}.key {options}"
    );
    let output =
        Command::new("openssl").args(arguments.split_whitespace()).current_dir(folder).output();
    let output = output.expect("openssl is installed");
    assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
}

/// Runs the cluster that `serve` made in `folder` by hand, with TLS on a free port.
fn start_tls_postgres(folder: &Path) -> (Process, u16) {
    let server = Server::start(folder);
    let programs = server.programs();
    server.stop();

    let cluster = folder.join("postgres");
    let owner = fs::metadata(&cluster).unwrap();
    make_certificate(&cluster, "root", "");
    let signed_by_root = "-CA root.crt -CAkey root.key -addext subjectAltName=IP:127.0.0.1 \
                          -addext basicConstraints=CA:FALSE";
    make_certificate(&cluster, "server", signed_by_root);
    chown(cluster.join("server.key"), Some(owner.uid()), None).unwrap();
    fs::write(cluster.join("pg_hba.conf"), "hostssl all all 127.0.0.1/32 trust\n").unwrap();

    let port = TcpListener::bind("127.0.0.1:0").unwrap().local_addr().unwrap().port();
    let mut postgres = Command::new(programs.join("postgres"));
    postgres.args(["-l", "-h", "127.0.0.1", "-k", "", "-p", &port.to_string(), "-D"]).arg(&cluster);
    (Process::spawn(postgres.uid(owner.uid()).gid(owner.gid()).current_dir("/")), port)
}

#[test]
fn database_url_verifies_the_servers_certificate() {
    let folder = temp_folder();
    let (mut postgres, port) = start_tls_postgres(folder.path());
    let trusting = |root: &str| {
        let root = folder.path().join(root);
        let options = format!("sslmode=verify-full&sslrootcert={}", root.display());
        format!("postgres://matchbook@127.0.0.1:{port}/matchbook?{options}")
    };
    let url = trusting("postgres/root.crt");
    eventually("PostgreSQL with TLS", || sql(&url, "SELECT 1").ok());

    let data_dir = folder.path().join("node");
    let mut server = Process::spawn(serve_command(PROGRAM, &data_dir).env("DATABASE_URL", &url));
    Client::new(&server.line_after("Listening on ")).get("/readyz").ok();
    assert!(!data_dir.join("postgres").exists(), "no private server was made");
    server.stop();

    make_certificate(folder.path(), "stranger", "");
    let mut command = serve_command(PROGRAM, &data_dir);
    assert_refused(command.env("DATABASE_URL", trusting("stranger.crt")), "certificate");
    postgres.stop();
}

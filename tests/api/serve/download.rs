//! The download, from a loopback mirror that serves this machine's PostgreSQL.

use std::fs::{self, Permissions};
use std::io::{BufRead, BufReader, Write};
use std::net::TcpListener;
use std::os::unix::fs::PermissionsExt;
use std::path::Path;
use std::process::Command;

use flate2::Compression;
use flate2::write::GzEncoder;
use sha2::{Digest, Sha256};

use super::{Server, assert_refused};
use crate::harness::{PROGRAM, serve_command, temp_folder};

/// An archive laid out like a release, of the programs that `serve` finds here.
fn archive_of_local_postgres() -> Vec<u8> {
    let folder = temp_folder();
    let server = Server::start(folder.path());
    let mut archive = tar::Builder::new(GzEncoder::new(Vec::new(), Compression::none()));
    let programs = server.programs();
    // Debian's build finds `share` by its absolute path. Others keep it beside `bin`.
    for part in ["bin/initdb", "bin/postgres", "lib", "share"] {
        let (path, name) = (programs.join("..").join(part), format!("postgresql-local/{part}"));
        if path.is_file() {
            archive.append_path_with_name(path, name).unwrap();
        } else if path.is_dir() {
            archive.append_dir_all(name, path).unwrap();
        }
    }
    server.stop();
    archive.into_inner().unwrap().finish().unwrap()
}

/// Serves the checksum of `published` and then, under its length, the bytes `sent`.
fn mirror(published: &[u8], sent: &[u8]) -> String {
    let checksum = format!("{}  postgresql.tar.gz\n", const_hex::encode(Sha256::digest(published)));
    let answers = [
        (".tar.gz.sha256", checksum.len(), checksum.into()),
        (".tar.gz", published.len(), sent.to_vec()),
    ];
    let listener = TcpListener::bind("127.0.0.1:0").unwrap();
    let url = format!("http://{}/releases/", listener.local_addr().unwrap());
    std::thread::spawn(move || {
        for (suffix, length, body) in answers {
            let (mut socket, _) = listener.accept().unwrap();
            let lines = BufReader::new(&socket).lines().map(Result::unwrap);
            let request: Vec<_> = lines.take_while(|line| !line.is_empty()).collect();
            let path = request[0].split(' ').nth(1).unwrap();
            assert!(path.starts_with("/releases/17.") && path.ends_with(suffix), "{path}");
            let head = format!("HTTP/1.1 200 OK\r\nConnection: close\r\nContent-Length: {length}");
            socket.write_all(&[head.as_bytes(), b"\r\n\r\n", &body].concat()).unwrap();
        }
    });
    url
}

fn serve_from(mirror: &str, data_dir: &Path) -> Command {
    let mut command = serve_command(PROGRAM, data_dir);
    command.env("MATCHBOOK_POSTGRES_BIN", "download").env("MATCHBOOK_POSTGRES_MIRROR", mirror);
    command
}

#[test]
fn postgres_is_downloaded_once_and_runs() {
    let archive = archive_of_local_postgres();
    // Under root, PostgreSQL's user can reach the programs in the first and not in the second.
    for mode in [0o755, 0o700] {
        let folder = temp_folder();
        fs::set_permissions(&folder, Permissions::from_mode(mode)).unwrap();
        let mirror = mirror(&archive, &archive);

        let first = Server::spawn(&mut serve_from(&mirror, folder.path()));
        let player = first.add_player();
        assert!(folder.path().join("postgresql-17/bin/postgres").is_file());
        first.stop();

        // The mirror has gone by now.
        let second = Server::spawn(&mut serve_from(&mirror, folder.path()));
        assert_eq!(second.name_at(&player), "Ash");
        second.stop();
    }
}

#[test]
fn a_bad_download_is_refused_and_installs_nothing() {
    let cases: [(&[u8], &str); 3] =
        [(b"tampered", "the checksum of"), (b"orig", "broke off"), (b"original", "cannot unpack")];
    for (sent, cause) in cases {
        let folder = temp_folder();
        assert_refused(&mut serve_from(&mirror(b"original", sent), folder.path()), cause);
        assert!(!folder.path().join("postgresql-17").exists());
    }
}

#[test]
#[cfg(all(target_os = "linux", target_env = "gnu"))]
fn a_download_that_lacks_a_library_names_the_packages() {
    // A real program, changed to ask for a library that no system has.
    let mut program = fs::read("/bin/sh").unwrap();
    let name = program.windows(9).position(|bytes| bytes == b"libc.so.6").unwrap();
    program[name..name + 9].copy_from_slice(b"gone.so.6");
    let mut archive = tar::Builder::new(GzEncoder::new(Vec::new(), Compression::none()));
    for path in ["postgresql/bin/initdb", "postgresql/bin/postgres"] {
        let mut header = tar::Header::new_gnu();
        header.set_size(program.len() as u64);
        header.set_mode(0o755);
        archive.append_data(&mut header, path, program.as_slice()).unwrap();
    }
    let archive = archive.into_inner().unwrap().finish().unwrap();

    let (folder, mirror) = (temp_folder(), mirror(&archive, &archive));
    for cause in ["gone.so.6", "apt-get install libxml2 libssl3 tzdata"] {
        assert_refused(&mut serve_from(&mirror, folder.path()), cause);
    }
}

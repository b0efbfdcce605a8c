use std::fs::{self, Permissions};
use std::os::unix::fs::{MetadataExt, PermissionsExt, chown};
use std::os::unix::process::CommandExt;
use std::path::Path;

use nix::sys::signal::{Signal, kill};
use nix::unistd::{Pid, User, geteuid};

use super::{Server, assert_refused};
use crate::harness::{Client, PROGRAM, eventually, serve_command, sql, temp_folder};

fn mode(path: &Path) -> u32 {
    fs::metadata(path).unwrap().mode() & 0o777
}

#[test]
fn the_first_start_makes_a_private_durable_database_and_an_admin_token() {
    let folder = temp_folder();
    let data_dir = folder.path().join("new/data");
    let server = Server::start(&data_dir);

    assert_eq!(server.name_at(&server.add_player()), "Ash");
    for setting in ["fsync", "synchronous_commit", "full_page_writes", "data_checksums"] {
        assert_eq!(server.value(&format!("SHOW {setting}")), "on", "{setting}");
    }
    assert_eq!(server.value("SHOW listen_addresses"), "");
    assert_eq!(mode(&data_dir.join("postgres")), 0o700);
    assert_eq!(mode(&server.token_file), 0o600);
    assert!(!server.process.output().contains(&server.token()));

    server.stop();
    assert!(!data_dir.join("postgres/postmaster.pid").exists(), "PostgreSQL shut down cleanly");
}

#[test]
fn a_second_server_on_the_same_folder_is_refused() {
    let folder = temp_folder();
    let first = Server::start(folder.path());
    assert_refused(&mut serve_command(PROGRAM, folder.path()), "in use by another");
    assert_eq!(first.name_at(&first.add_player()), "Ash");
    first.stop();
}

#[test]
fn data_and_the_admin_token_survive_kill_9() {
    let folder = temp_folder();
    let mut first = Server::start(folder.path());
    let (player, token) = (first.add_player(), first.token());
    first.process.kill();

    let second = Server::start(folder.path());
    assert_eq!(second.token(), token);
    assert_eq!(second.name_at(&player), "Ash");
    second.stop();
}

#[test]
#[cfg(target_os = "linux")]
fn postgres_dies_with_us_and_a_reused_process_id_does_not_block_the_next_start() {
    let folder = temp_folder();
    let pid_file = folder.path().join("postgres/postmaster.pid");
    let mut first = Server::start(folder.path());
    let (stale, owner) = (fs::read_to_string(&pid_file).unwrap(), fs::metadata(&pid_file).unwrap());
    first.process.kill();
    let log = fs::File::open(folder.path().join("postgres.log")).unwrap();
    eventually("every PostgreSQL process to end", || log.try_lock().ok());
    drop(log);

    // As after a power cut: the file is back, and its id belongs to some other process.
    let mut bystander = std::process::Command::new("sleep");
    let mut bystander = bystander.arg("600").uid(owner.uid()).spawn().unwrap();
    fs::write(&pid_file, format!("{}\n{}", bystander.id(), stale.split_once('\n').unwrap().1))
        .unwrap();
    chown(&pid_file, Some(owner.uid()), None).unwrap();
    Server::start(folder.path()).stop();

    assert!(bystander.try_wait().unwrap().is_none(), "the other process was left alone");
    bystander.kill().unwrap();
    bystander.wait().unwrap();
}

#[test]
fn a_crashed_postgres_is_started_again() {
    let folder = temp_folder();
    let server = Server::start(folder.path());
    let player = server.add_player();
    let started = server.value("SELECT pg_postmaster_start_time()");

    let pid_file = fs::read_to_string(folder.path().join("postgres/postmaster.pid")).unwrap();
    let pid = Pid::from_raw(pid_file.lines().next().unwrap().parse().unwrap());
    kill(pid, Signal::SIGKILL).unwrap();

    eventually("a new PostgreSQL", || {
        let rows = sql(&server.database_url, "SELECT pg_postmaster_start_time()").ok()?;
        (rows[0][0] != started).then_some(())
    });
    let reply = eventually("the service", || {
        Some(server.admin().get(&player)).filter(|reply| reply.status < 500)
    });
    assert_eq!(reply.ok()["name"], "Ash");
    server.stop();
}

#[test]
fn a_long_odd_path_under_a_closed_parent_works() {
    let parent = temp_folder();
    fs::set_permissions(&parent, Permissions::from_mode(0o700)).unwrap();
    let server = Server::start(&parent.path().join("Pokémon, 100% & more? ".repeat(6)));
    assert_eq!(server.name_at(&server.add_player()), "Ash");
    assert_eq!(mode(parent.path()), 0o700);
    server.stop();
}

#[test]
fn an_ordinary_user_gets_a_data_directory_at_home() {
    let home = temp_folder();
    // The build folder may be closed to that user. A copy made by this process could still be
    // open for writing in another test's fork, and then would not run.
    let program = home.path().join("matchbook");
    assert!(
        std::process::Command::new("cp").arg(PROGRAM).arg(&program).status().unwrap().success()
    );
    let mut command = crate::harness::command(program);
    command.args(["serve", "--listen", "127.0.0.1:0"]);
    command.env("HOME", home.path()).env_remove("XDG_DATA_HOME").current_dir(&home);
    if geteuid().is_root() {
        let user = User::from_name("nobody").unwrap().unwrap();
        chown(&home, Some(user.uid.as_raw()), None).unwrap();
        command.uid(user.uid.as_raw()).gid(user.gid.as_raw());
    }

    let server = Server::spawn(&mut command);
    Client::new(&server.url).get("/readyz").ok();
    assert!(server.token_file.starts_with(home.path().canonicalize().unwrap()));
    assert_eq!(mode(server.token_file.parent().unwrap()), 0o700);
    server.stop();
}

#[test]
fn data_of_another_major_version_is_refused_and_kept() {
    let folder = temp_folder();
    let version_file = folder.path().join("postgres/PG_VERSION");
    fs::create_dir(folder.path().join("postgres")).unwrap();
    fs::write(&version_file, "99\n").unwrap();
    assert_refused(&mut serve_command(PROGRAM, folder.path()), "made by PostgreSQL 99");
    assert_eq!(fs::read_to_string(version_file).unwrap(), "99\n");
}

#[test]
fn a_wrong_programs_folder_is_named() {
    let folder = temp_folder();
    let mut command = serve_command(PROGRAM, folder.path());
    assert_refused(command.env("MATCHBOOK_POSTGRES_BIN", folder.path()), "there is no initdb in");
}

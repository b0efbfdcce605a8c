//! Nodes on a PostgreSQL that no other test uses, with a proxy on every connection.

use std::fs;
use std::process::Command;

use nix::sys::signal::{Signal, kill};
use nix::unistd::Pid;
use tempfile::TempDir;

use super::proxy::{Proxy, Upstream};
use crate::harness::{
    ADMIN_TOKEN, Client, PROGRAM, Process, command, eventually, serve_command, sql, temp_folder,
};

pub struct Rig {
    /// Between the nodes and PostgreSQL.
    pub database: Proxy,
    database_url: String,
    /// A `serve` that no client talks to. It starts PostgreSQL again when that is killed.
    keeper: Process,
    data_dir: TempDir,
}

pub struct Node {
    /// Between the clients and the node. Its port outlasts a restart.
    pub proxy: Proxy,
    pub process: Process,
}

impl Rig {
    pub fn start() -> Self {
        let data_dir = temp_folder();
        let mut keeper = Process::spawn(&mut serve_command(PROGRAM, data_dir.path()));
        let database_url = keeper.line_after("Database: ");
        let socket = data_dir.path().join("postgres/.s.PGSQL.5432");
        Self { database: Proxy::start(Upstream::Unix(socket)), database_url, keeper, data_dir }
    }

    /// A node with the default time limits.
    pub fn node(&self) -> Node {
        let (process, upstream) = self.serve();
        Node { proxy: Proxy::start(upstream), process }
    }

    pub fn kill_and_restart(&self, node: &mut Node) {
        node.process.kill();
        let (process, upstream) = self.serve();
        node.process = process;
        node.proxy.point_at(upstream);
    }

    fn serve(&self) -> (Process, Upstream) {
        let port = self.database.port;
        let url = format!("postgres://matchbook@127.0.0.1:{port}/matchbook?sslmode=disable");
        let mut serve = serve_command(PROGRAM, self.data_dir.path());
        serve.env("DATABASE_URL", url).env("MATCHBOOK_ADMIN_TOKEN", ADMIN_TOKEN);
        let mut process = Process::spawn(serve.env_remove("MATCHBOOK_DATABASE_TIMEOUT"));
        let upstream = Upstream::Tcp(process.line_after("Listening on http://"));
        (process, upstream)
    }

    /// `kill -9` of the server and of its processes, and a wait for its recovery.
    pub fn kill_postgres(&self) {
        let postmaster = fs::read_to_string(self.data_dir.path().join("postgres/postmaster.pid"));
        let postmaster = postmaster.unwrap().lines().next().unwrap().to_owned();
        let children = self.sql("SELECT pid FROM pg_stat_activity WHERE pid <> pg_backend_pid()");
        let pid = |text: &str| Pid::from_raw(text.parse().unwrap());
        kill(pid(&postmaster), Signal::SIGKILL).unwrap();
        for child in children {
            // It may have noticed, and gone first.
            let _ = kill(pid(&child[0]), Signal::SIGKILL);
        }
        eventually("PostgreSQL's recovery", || sql(&self.database_url, "SELECT").ok());
    }

    /// Changes a setting for every session.
    pub fn configure(&self, setting: &str, value: &str) {
        self.sql(&format!("ALTER SYSTEM SET {setting} = '{value}'"));
        self.sql("SELECT pg_reload_conf()");
        let show = format!("SHOW {setting}");
        eventually(setting, || (self.sql(&show)[0][0] == value).then_some(()));
    }

    #[track_caller]
    pub fn sql(&self, statements: &str) -> Vec<Vec<String>> {
        sql(&self.database_url, statements).unwrap()
    }

    pub fn check(&self) -> Command {
        let mut check = command(PROGRAM);
        check.args(["check", "--data-dir"]).arg(self.data_dir.path());
        check
    }
}

impl Drop for Rig {
    fn drop(&mut self) {
        if !std::thread::panicking() {
            self.keeper.stop();
        }
    }
}

impl Node {
    pub fn url(&self) -> String {
        format!("http://127.0.0.1:{}", self.proxy.port)
    }

    pub fn admin(&self) -> Client {
        Client::new(&self.url()).token(ADMIN_TOKEN)
    }
}

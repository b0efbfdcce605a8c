//! A server on a database of its own.

use std::path::Path;
use std::process::{Command, Output};
use std::sync::Arc;

use tempfile::TempDir;

use super::database::Lock;
use super::{
    Client, Database, PROGRAM, Process, command, eventually, serve_command, sql, temp_folder,
};

pub const ADMIN_TOKEN: &str = "the-admin-token-of-the-test-suite";

pub struct App {
    /// Such as `http://127.0.0.1:40123`. A restart changes it.
    pub url: String,
    pub database_url: String,
    pub process: Process,
    deployment: Arc<Deployment>,
}

/// What the nodes of one service have in common.
struct Deployment {
    program: String,
    database: Database,
    data_dir: TempDir,
    args: Vec<String>,
    env: Vec<(String, String)>,
}

impl App {
    pub fn start() -> Self {
        Self::start_with(&[], &[])
    }

    /// Starts with more arguments for `serve`, and more environment variables.
    pub fn start_with(args: &[&str], env: &[(&str, &str)]) -> Self {
        Self::node(Arc::new(Deployment {
            program: PROGRAM.into(),
            database: Database::migrated(),
            data_dir: temp_folder(),
            args: args.iter().map(|&arg| arg.into()).collect(),
            env: env.iter().map(|&(name, value)| (name.into(), value.into())).collect(),
        }))
    }

    /// Starts another build of Matchbook, such as an earlier release.
    pub fn start_program(program: &str, args: &[&str]) -> Self {
        let (program, database, data_dir) = (program.into(), Database::empty(), temp_folder());
        let args = args.iter().map(|&arg| arg.into()).collect();
        Self::node(Arc::new(Deployment { program, database, data_dir, args, env: vec![] }))
    }

    fn node(deployment: Arc<Deployment>) -> Self {
        let database_url = deployment.database.url.clone();
        let mut process = Process::spawn(
            serve_command(&deployment.program, deployment.data_dir.path())
                .args(&deployment.args)
                .env("DATABASE_URL", &database_url)
                .env("MATCHBOOK_ADMIN_TOKEN", ADMIN_TOKEN)
                .envs(deployment.env.iter().cloned()),
        );
        Self { url: process.line_after("Listening on "), database_url, process, deployment }
    }

    /// Another server on the same database, with the same signing key.
    pub fn second_node(&self) -> Self {
        Self::node(self.deployment.clone())
    }

    /// Stops the server if it is running, and starts it again. Take new clients afterwards.
    pub fn restart(&mut self) {
        self.process.stop();
        *self = self.second_node();
    }

    /// `kill -9`.
    pub fn kill(&mut self) {
        self.process.kill();
    }

    pub fn data_dir(&self) -> &Path {
        self.deployment.data_dir.path()
    }

    /// Runs SQL on the app's database, as its owner.
    pub fn sql(&self, statements: &str) -> Result<Vec<Vec<String>>, String> {
        sql(&self.database_url, statements)
    }

    /// Takes `LOCK {what}` in the app's database.
    pub fn lock(&self, what: &str) -> Lock {
        Lock::take(&self.database_url, what)
    }

    pub fn metric(&self, name: &str) -> f64 {
        let (text, prefix) = (self.anonymous().get("/metrics").text, format!("matchbook_{name} "));
        let value = text.lines().find_map(|line| line.strip_prefix(&prefix));
        value.unwrap_or_else(|| panic!("no {name} in {text}")).parse().unwrap()
    }

    #[track_caller]
    pub fn await_metric(&self, name: &str, value: f64) {
        eventually(name, || (self.metric(name) == value).then_some(()));
    }

    pub fn anonymous(&self) -> Client {
        Client::new(&self.url)
    }

    pub fn admin(&self) -> Client {
        self.with_token(ADMIN_TOKEN)
    }

    pub fn with_token(&self, token: &str) -> Client {
        self.anonymous().token(token)
    }

    /// Runs the program's command line against this server, as the admin.
    pub fn cli(&self, args: &[&str]) -> Output {
        self.command(PROGRAM).args(args).output().expect("the program starts")
    }

    /// A command with `MATCHBOOK_URL` and `MATCHBOOK_TOKEN` set.
    pub fn command(&self, program: &str) -> Command {
        let mut command = command(program);
        command.env("MATCHBOOK_URL", &self.url).env("MATCHBOOK_TOKEN", ADMIN_TOKEN);
        command
    }
}

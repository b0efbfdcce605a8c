//! The command line.

#![deny(clippy::print_stdout)]

/// Prints a line. `println!` would panic once a reader such as `head` has closed the pipe, and a
/// command must still finish its work and exit with its own status.
macro_rules! say {
    ($($line:tt)*) => {
        $crate::cli::print_line(format_args!($($line)*))
    };
}

mod backup;
mod check;
mod client;
mod database;
mod demo;
mod examples;
mod import;
mod key;
mod operation;
mod rebuild;
mod serve;
mod simulate;
mod source;
mod verify;

use std::fmt;
use std::io::{self, Write};
use std::process::ExitCode;

use anyhow::Result;
use clap::{CommandFactory, FromArgMatches, Parser, Subcommand};
use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};

/// Records tabletop matches, checks each move, and proves that the record has not changed.
#[derive(Parser)]
#[command(name = "matchbook", version)]
struct Cli {
    #[command(subcommand)]
    command: Command,
}

#[derive(Subcommand)]
enum Command {
    Serve(serve::Serve),
    /// Send card data or battle logs to a server
    #[command(subcommand)]
    Import(import::Import),
    Simulate(simulate::Simulate),
    Verify(verify::Verify),
    Check(check::Check),
    Rebuild(rebuild::Rebuild),
    Backup(backup::Backup),
    Restore(backup::Restore),
    Key(key::Key),
    RotateKey(key::RotateKey),
}

pub fn run() -> Result<ExitCode> {
    let given = examples::add(Cli::command(), "").get_matches();
    let command = Cli::from_arg_matches(&given)?.command;
    // The commands that speak HTTPS keep the system's roots, and never open the database.
    if !matches!(command, Command::Import(_) | Command::Simulate(_) | Command::Verify(_)) {
        // SAFETY: `main` has done nothing yet but read its arguments, so there is no other thread.
        #[allow(unsafe_code)]
        unsafe {
            database::trust_only_its_roots();
        }
    }
    match command {
        Command::Serve(serve) => serve.run(),
        Command::Import(import) => import.run(),
        Command::Simulate(simulate) => simulate.run(),
        Command::Verify(verify) => verify.run(),
        Command::Check(check) => check.run(),
        Command::Rebuild(rebuild) => rebuild.run(),
        Command::Backup(backup) => backup.run(),
        Command::Restore(restore) => restore.run(),
        Command::Key(key) => key.run(),
        Command::RotateKey(rotate) => rotate.run(),
    }
}

fn print_line(line: fmt::Arguments) {
    if let Err(error) = writeln!(io::stdout(), "{line}")
        && error.kind() != io::ErrorKind::BrokenPipe
    {
        eprintln!("warning: cannot print \"{line}\": {error}");
    }
}

/// Draws on standard error, and only when that is a terminal.
fn progress_bar(what: &'static str, length: u64) -> ProgressBar {
    let style = ProgressStyle::with_template("{msg} {wide_bar} {pos}/{len} {eta}");
    let style = style.unwrap_or_else(|_| ProgressStyle::default_bar());
    let bar = ProgressBar::new(length).with_style(style).with_message(what);
    bar.with_finish(ProgressFinish::AndClear)
}

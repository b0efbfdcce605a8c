//! The `matchbook` program: its command line, HTTP service and storage.

#[allow(dead_code)]
mod cli;
#[allow(dead_code)]
mod data_dir;
mod download;
#[allow(dead_code)]
mod store;

use std::process::ExitCode;

/// Runs the program with this process's arguments.
pub fn run() -> ExitCode {
    ExitCode::SUCCESS
}

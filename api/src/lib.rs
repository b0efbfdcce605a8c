//! The `matchbook` program: its command line, HTTP service and storage.

use std::process::ExitCode;

/// Runs the program with this process's arguments.
pub fn run() -> ExitCode {
    ExitCode::SUCCESS
}

//! The `matchbook` program: its command line, HTTP service and storage.

mod access;
mod cli;
mod data_dir;
mod download;
mod http;
mod meters;
mod problem;
mod service;
mod store;
mod web;

use std::process::ExitCode;

/// Deciding an action is mostly small allocations.
#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;

/// Runs the program with this process's arguments.
pub fn run() -> ExitCode {
    cli::run().unwrap_or_else(|error| {
        eprintln!("error: {error:#}");
        ExitCode::FAILURE
    })
}

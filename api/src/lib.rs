//! The `matchbook` program: its command line, HTTP service and storage.

mod access;
mod cli;
mod data_dir;
mod database_url;
mod download;
mod http;
mod meters;
mod names;
mod problem;
mod roots;
mod service;
mod store;
mod web;

use std::process::ExitCode;

/// Deciding an action is mostly small allocations.
#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;

/// Runs the program with this process's arguments. Call it before starting any thread.
pub fn run() -> ExitCode {
    // ureq has no crypto library of its own. This fails only if the caller already installed one.
    #[expect(
        deprecated,
        reason = "ring has no post-quantum key exchange, but sqlx needs it anyway"
    )]
    let _ = rustls::crypto::ring::default_provider().install_default();
    cli::run().unwrap_or_else(|error| {
        let mut causes: Vec<_> = error.chain().map(ToString::to_string).collect();
        // Some libraries quote their cause, and also give it as their source.
        causes.dedup_by(|cause, error| error.ends_with(cause.as_str()));
        eprintln!("error: {}", causes.join(": "));
        ExitCode::FAILURE
    })
}

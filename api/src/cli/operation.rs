//! How a node logs, and how long it waits.

use std::io::{self, IsTerminal};
use std::net::TcpListener;
use std::time::Duration;

use anyhow::{Context, Result};
use clap::{Args, ValueEnum, value_parser};
use nix::sys::resource::{Resource, getrlimit, setrlimit};
use tracing_subscriber::EnvFilter;

/// Enough for every connection that actix accepts on a small machine.
const OPEN_FILES: u64 = 1 << 20;
/// The system may allow fewer: on Linux, `net.core.somaxconn`.
const BACKLOG: i32 = 16_384;

#[derive(Args)]
pub struct Operation {
    /// How log lines are written to standard error; RUST_LOG chooses which
    #[arg(long, value_name = "FORMAT", env = "MATCHBOOK_LOG_FORMAT", default_value = "text")]
    log_format: LogFormat,
    /// How long to wait for the database before answering 503
    #[arg(long, value_name = "MS", env = "MATCHBOOK_DATABASE_TIMEOUT", default_value_t = 1500)]
    #[arg(value_parser = value_parser!(u64).range(100..=3_600_000))]
    database_timeout: u64,
    /// How long a client may read nothing of what it is sent before it is dropped
    #[arg(long, value_name = "MS", env = "MATCHBOOK_READER_TIMEOUT", default_value_t = 30_000)]
    #[arg(value_parser = value_parser!(u64).range(100..=3_600_000))]
    reader_timeout: u64,
}

#[derive(Clone, Copy, ValueEnum)]
enum LogFormat {
    Text,
    Json,
}

impl Operation {
    pub fn prepare_process(&self) {
        let filter = EnvFilter::try_from_default_env();
        let filter = filter.unwrap_or_else(|_| "warn,matchbook=info".into());
        let logs = tracing_subscriber::fmt().with_env_filter(filter).with_writer(io::stderr);
        match self.log_format {
            LogFormat::Text => logs.with_ansi(io::stderr().is_terminal()).init(),
            LogFormat::Json => logs.json().flatten_event(true).with_span_list(false).init(),
        }
        if let Err(error) = raise_open_file_limit() {
            tracing::warn!(%error, "cannot raise the limit on open files");
        }
    }

    pub fn listen(&self, address: &str) -> Result<TcpListener> {
        let listener = TcpListener::bind(address).with_context(|| {
            format!("cannot listen on {address}: give --listen a free HOST:PORT")
        })?;
        // The standard library asks for a queue of 128, and a hall's phones reconnect together.
        socket2::SockRef::from(&listener).listen(BACKLOG)?;
        // actix has no time-out for writing, so one is set on the listener, from which accepted
        // sockets inherit it.
        #[cfg(target_os = "linux")]
        socket2::SockRef::from(&listener)
            .set_tcp_user_timeout(Some(Duration::from_millis(self.reader_timeout)))?;
        Ok(listener)
    }

    pub fn database_timeout(&self) -> Duration {
        Duration::from_millis(self.database_timeout)
    }
}

/// Each live stream holds a socket, and the usual soft limit is 1,024.
fn raise_open_file_limit() -> nix::Result<()> {
    let (soft, hard) = getrlimit(Resource::RLIMIT_NOFILE)?;
    setrlimit(Resource::RLIMIT_NOFILE, hard.min(OPEN_FILES).max(soft), hard)
}

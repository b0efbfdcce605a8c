//! The thread that owns the server process, and starts it again when it dies.

use std::convert::Infallible;
use std::process::Child;
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, Sender};
use std::thread::{self, JoinHandle};
use std::time::Duration;

use anyhow::Result;
use nix::sys::signal::{Signal, kill};

use super::cluster::{Cluster, pid};

const BETWEEN_CHECKS: Duration = Duration::from_millis(200);
const BETWEEN_RESTARTS: Duration = Duration::from_secs(2);

pub struct Supervisor {
    /// Hanging up the channel tells the thread to stop the server.
    running: Option<(Sender<Infallible>, JoinHandle<()>)>,
}

impl Supervisor {
    /// Blocks until the server has started for the first time.
    pub fn start(cluster: Cluster) -> Result<Self> {
        let (keep_running, hang_up) = mpsc::channel();
        let (report, first_start) = mpsc::channel();
        // On Linux a server stops when the thread that spawned it ends, so this long-lived thread
        // spawns each one.
        let thread = thread::Builder::new().name("postgres".into()).spawn(move || match cluster
            .start()
        {
            Ok(server) => {
                let _ = report.send(Ok(()));
                supervise(&cluster, server, &hang_up);
            }
            Err(error) => drop(report.send(Err(error))),
        })?;
        first_start.recv()??;
        Ok(Self { running: Some((keep_running, thread)) })
    }
}

impl Drop for Supervisor {
    fn drop(&mut self) {
        if let Some((keep_running, thread)) = self.running.take() {
            drop(keep_running);
            // If the thread panicked, the panic is already printed and the server has stopped with
            // it.
            let _ = thread.join();
        }
    }
}

fn supervise(cluster: &Cluster, mut server: Child, hang_up: &Receiver<Infallible>) {
    let mut pause = BETWEEN_CHECKS;
    while hang_up.recv_timeout(pause) == Err(RecvTimeoutError::Timeout) {
        let Ok(Some(exit)) = server.try_wait() else { continue };
        tracing::warn!("PostgreSQL stopped ({exit}); starting it again");
        match cluster.start() {
            Ok(restarted) => (server, pause) = (restarted, BETWEEN_CHECKS),
            Err(error) => {
                tracing::error!("cannot start PostgreSQL: {error:#}");
                pause = BETWEEN_RESTARTS;
            }
        }
    }
    if let Err(error) = stop(&mut server) {
        tracing::error!("cannot stop PostgreSQL: {error:#}");
    }
}

/// SIGINT is PostgreSQL's fast shutdown: it ends the sessions and writes a checkpoint.
fn stop(server: &mut Child) -> Result<()> {
    if server.try_wait()?.is_none() {
        kill(pid(server), Signal::SIGINT)?;
        server.wait()?;
    }
    Ok(())
}

use std::net::{SocketAddr, TcpListener};
use std::path::PathBuf;
use std::process::ExitCode;
use std::sync::Arc;

use anyhow::{Context, Result};
use clap::Args;
use tokio::signal::unix::{SignalKind, signal};

use super::client::Client;
use super::demo;
use super::key::signer;
use super::operation::Operation;
use crate::access::new_token;
use crate::data_dir::DataDir;
use crate::http;
use crate::service::Service;
use crate::store::postgres::PrivatePostgres;

pub const ADMIN_TOKEN_FILE: &str = "admin-token";
const FETCH_CARDS: &str = "`matchbook import cards tcgdex`";

/// Run the service
///
/// With DATABASE_URL it uses that PostgreSQL, and without it a private one in the data directory.
/// MATCHBOOK_ADMIN_TOKEN sets the admin token; without it one is made and kept there too.
#[derive(Args)]
pub struct Serve {
    /// Where to serve HTTP; port 0 picks a free one
    #[arg(long, value_name = "ADDRESS", default_value = "127.0.0.1:8080")]
    listen: String,
    /// Where keys and the private PostgreSQL are kept
    ///
    /// [default: MATCHBOOK_DATA_DIR, or else ~/.local/share/matchbook, or /var/lib/matchbook for root]
    #[arg(long, value_name = "DIR")]
    data_dir: Option<PathBuf>,
    /// Fill an empty database with a small tournament for each game
    #[arg(long)]
    demo: bool,
    /// Start a new epoch, because the database at DATABASE_URL was put back from a copy
    #[arg(long)]
    new_epoch: bool,
    #[command(flatten)]
    origins: http::Origins,
    #[command(flatten)]
    operation: Operation,
    #[command(flatten)]
    limits: http::Limits,
}

impl Serve {
    pub fn run(self) -> Result<ExitCode> {
        self.operation.prepare_process();
        let listener = self.operation.listen(&self.listen)?;
        let data = DataDir::open(self.data_dir)?;
        let (admin_token, token_source) = admin_token(&data)?;
        let signer = signer(&data)?;
        // Nothing in a data directory shows whether it is a copy, so every later start may be one.
        let new_epoch =
            self.new_epoch || (setting("DATABASE_URL").is_none() && PrivatePostgres::exists(&data));
        // Started on the main thread, so that the private server runs for as long as the process.
        let (url, private) = match setting("DATABASE_URL") {
            Some(url) => (url, None),
            None => PrivatePostgres::start(&data).map(|private| (private.url(), Some(private)))?,
        };
        let system = actix_web::rt::System::new();
        // Dropping the system drops the follow-up workers, and rolling back their transactions
        // needs a current runtime.
        let runtime = system.runtime().tokio_runtime().handle().clone();
        let _entered = runtime.enter();
        let served = system.block_on(async {
            let patience = self.operation.database_timeout();
            let service = Service::start(&url, patience, signer, &admin_token, new_epoch).await?;
            let lacks_cards = service.has_only_demo_cards("pokemon").await?;
            serve(Arc::new(service), listener, self.limits, self.origins, async |address| {
                if self.demo {
                    fill_demo(address, &admin_token).await?;
                }
                say!("Listening on http://{address}\nAdmin token: {token_source}");
                if lacks_cards {
                    say!("Pokémon cards: demo only; {FETCH_CARDS} fetches the real ones");
                }
                if private.is_some() {
                    say!("Database: {url}");
                }
                Ok(())
            })
            .await
        });
        drop(system);
        served.map(|()| ExitCode::SUCCESS)
    }
}

/// Serves until Ctrl-C or SIGTERM, and then finishes the requests in hand.
async fn serve(
    service: Arc<Service>,
    listener: TcpListener,
    limits: http::Limits,
    origins: http::Origins,
    ready: impl AsyncFnOnce(SocketAddr) -> Result<()>,
) -> Result<()> {
    let mut interrupt = signal(SignalKind::interrupt())?;
    let mut terminate = signal(SignalKind::terminate())?;
    let address = listener.local_addr()?;
    service.start_follow_ups();
    let server = http::server(service, listener, limits, origins, async move {
        tokio::select! { _ = interrupt.recv() => {}, _ = terminate.recv() => {} }
    })?;
    tokio::try_join!(async { Ok(server.await?) }, ready(address)).map(drop)
}

async fn fill_demo(address: SocketAddr, admin_token: &str) -> Result<()> {
    let client = Client::new(&format!("http://{address}"), admin_token, None);
    let filled = tokio::task::spawn_blocking(move || demo::fill(&client)).await?;
    if !filled.context("cannot fill the demo")? {
        eprintln!("The database is not empty, so no demo is added.");
    }
    Ok(())
}

/// An empty variable counts as unset.
pub fn setting(name: &str) -> Option<String> {
    std::env::var(name).ok().map(|value| value.trim().to_owned()).filter(|value| !value.is_empty())
}

/// The token, and where it came from.
fn admin_token(data: &DataDir) -> Result<(String, String)> {
    if let Some(token) = setting("MATCHBOOK_ADMIN_TOKEN") {
        return Ok((token, "from MATCHBOOK_ADMIN_TOKEN".into()));
    }
    let (path, token) = data.secret(ADMIN_TOKEN_FILE, new_token)?;
    Ok((token, path.display().to_string()))
}

use std::io::IsTerminal;
use std::net::{SocketAddr, TcpListener};
use std::path::PathBuf;
use std::process::ExitCode;
use std::sync::Arc;

use anyhow::{Context, Result};
use clap::Args;
use tokio::signal::unix::{SignalKind, signal};
use tracing_subscriber::EnvFilter;

use super::key::signer;
use crate::access::new_token;
use crate::data_dir::DataDir;
use crate::service::Service;
use crate::store::postgres::PrivatePostgres;
use crate::{http, store};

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
    #[arg(long, value_name = "DIR")]
    data_dir: Option<PathBuf>,
}

impl Serve {
    pub fn run(self) -> Result<ExitCode> {
        start_logging();
        let listener = TcpListener::bind(&self.listen).with_context(|| {
            format!("cannot listen on {}: choose another address with --listen", self.listen)
        })?;
        let data = DataDir::open(self.data_dir)?;
        let (admin_token, token_source) = admin_token(&data)?;
        let signer = signer(&data)?;
        // On the main thread, which the private server's life is tied to.
        let (url, private) = match setting("DATABASE_URL") {
            Some(url) => (url, None),
            None => PrivatePostgres::start(&data).map(|private| (private.url(), Some(private)))?,
        };
        actix_web::rt::System::new().block_on(async {
            let service = Service::start(store::connect(&url).await?, signer, &admin_token).await?;
            serve(Arc::new(service), listener, |address| {
                println!("Listening on http://{address}\nAdmin token: {token_source}");
                if private.is_some() {
                    println!("Database: {url}");
                }
            })
            .await
        })?;
        Ok(ExitCode::SUCCESS)
    }
}

/// Serves until Ctrl-C or SIGTERM, and then finishes the requests in hand.
async fn serve(
    service: Arc<Service>,
    listener: TcpListener,
    announce: impl FnOnce(SocketAddr),
) -> Result<()> {
    let mut interrupt = signal(SignalKind::interrupt())?;
    let mut terminate = signal(SignalKind::terminate())?;
    let address = listener.local_addr()?;
    let server = http::server(service.clone(), listener)?;
    let handle = server.handle();
    service.start_followers();
    actix_web::rt::spawn(async move {
        tokio::select! { _ = interrupt.recv() => {}, _ = terminate.recv() => {} }
        service.watch.close();
        handle.stop(true).await;
    });
    announce(address);
    Ok(server.await?)
}

fn start_logging() {
    let filter = EnvFilter::try_from_default_env().unwrap_or_else(|_| "warn,matchbook=info".into());
    let logs = tracing_subscriber::fmt().with_env_filter(filter).with_writer(std::io::stderr);
    logs.with_ansi(std::io::stderr().is_terminal()).init();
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
    let (path, token) = data.secret("admin-token", new_token)?;
    Ok((token, path.display().to_string()))
}

//! `matchbook import`.

mod cards;
mod log;
mod log_details;
mod notation;
mod tdf;

use std::process::ExitCode;

use anyhow::Result;
use clap::{Args, Subcommand};

use super::client::{Refused, Server};

#[derive(Subcommand)]
pub enum Import {
    /// Add card data to the catalogue that new matches pin
    ///
    /// The word `tcgdex` in place of a path fetches TCGdex's current Pokémon cards.
    Cards(CardSources),
    /// Record Pokémon TCG Live battle logs as matches, and print each match's id
    Log(LogSources),
    /// Record scoresheets that are typed in notation as matches, and print each match's id
    Notation(Sources),
    /// Add or update tournaments from TOM's .tdf files, and print each tournament's id
    Tdf(Sources),
}

#[derive(Args)]
pub struct Sources {
    /// Files, folders, archives or URLs
    #[arg(value_name = "PATH", required = true)]
    paths: Vec<String>,
    #[command(flatten)]
    server: Server,
}

#[derive(Args)]
pub struct CardSources {
    #[command(flatten)]
    sources: Sources,
    /// The archive that `tcgdex` fetches
    #[arg(long, value_name = "URL", env = "MATCHBOOK_TCGDEX_URL", default_value = cards::TCGDEX_URL)]
    tcgdex_url: String,
}

#[derive(Args)]
pub struct LogSources {
    #[command(flatten)]
    sources: Sources,
    #[command(flatten)]
    details: log_details::Details,
}

impl Import {
    pub fn run(self) -> Result<ExitCode> {
        match self {
            Self::Cards(CardSources { sources, tcgdex_url }) => {
                cards::import(&sources.paths, &tcgdex_url, &sources.server.client())
            }
            Self::Log(LogSources { sources, details }) => {
                log::import(&sources.paths, &details, &sources.server.client())
            }
            Self::Notation(sources) => notation::import(&sources.paths, &sources.server.client()),
            Self::Tdf(sources) => tdf::import(&sources.paths, &sources.server.client()),
        }
    }
}

fn has_extension(path: &str, extensions: &[&str]) -> bool {
    let extension = path.rsplit_once('.').map_or("", |(_, extension)| extension);
    extensions.iter().any(|wanted| extension.eq_ignore_ascii_case(wanted))
}

fn is_the_files_fault(refused: &Refused) -> bool {
    matches!(refused.status, 409 | 413 | 422)
}

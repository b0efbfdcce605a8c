//! The signing key in the data directory.

use std::path::PathBuf;
use std::process::ExitCode;

use anyhow::{Context, Result, ensure};
use clap::Args;
use matchbook_domain::Signer;
use matchbook_domain::export::Fingerprint;

use crate::data_dir::DataDir;

pub const FILE: &str = "signing-key";

/// Show the public key, and the fingerprint that case files show
#[derive(Args)]
pub struct Key {
    /// Where keys are kept
    #[arg(long, value_name = "DIR")]
    data_dir: Option<PathBuf>,
}

impl Key {
    pub fn run(self) -> Result<ExitCode> {
        let key = signer(&folder_with_key(self.data_dir)?)?.key();
        say!("Public key: {key}\nFingerprint: {}", Fingerprint::of(key));
        Ok(ExitCode::SUCCESS)
    }
}

/// Replace the signing key
///
/// Nodes sign with the new key once they restart. The old private key is gone, but the service
/// still lists its public half, and what it signed still verifies.
#[derive(Args)]
pub struct RotateKey {
    /// Where keys are kept
    #[arg(long, value_name = "DIR")]
    data_dir: Option<PathBuf>,
}

impl RotateKey {
    pub fn run(self) -> Result<ExitCode> {
        let data = folder_with_key(self.data_dir)?;
        data.replace_secret(FILE, &new_seed())?;
        let key = signer(&data)?.key();
        say!("New public key: {key}\nFingerprint: {}", Fingerprint::of(key));
        say!("Restart every node to use it.");
        Ok(ExitCode::SUCCESS)
    }
}

/// Opens a data directory that already has a signing key. It never creates one.
pub fn folder_with_key(path: Option<PathBuf>) -> Result<DataDir> {
    let path = DataDir::locate(path)?;
    ensure!(
        path.join(FILE).exists(),
        "{} holds no signing key: choose another --data-dir",
        path.display()
    );
    DataDir::open(Some(path))
}

/// Reads the key, which is made on first use.
pub fn signer(data: &DataDir) -> Result<Signer> {
    let (path, seed) = data.secret(FILE, new_seed)?;
    let seed = const_hex::FromHex::from_hex(seed)
        .with_context(|| format!("{} must hold 64 hex digits", path.display()))?;
    Ok(Signer::new(&seed))
}

fn new_seed() -> String {
    const_hex::encode(rand::random::<[u8; 32]>())
}

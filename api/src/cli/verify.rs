use std::io::{self, Read};
use std::path::{Path, PathBuf};
use std::process::ExitCode;

use anyhow::{Context, Result, ensure};
use clap::Args;
use matchbook_domain::export::{self, Evidence, Fingerprint, Section, Verified};
use matchbook_domain::{PublicKey, Receipt, case_file};
use serde_json::{Deserializer, Value};

/// Check an export or a case file, with no server or database
///
/// Checks the chain, the signature, the opened secrets, and that a replay gives the stated result.
/// Of a case file it also checks that all it shows is what was signed. Exits with 0 only if the file
/// is intact, and otherwise names the first bad event.
#[derive(Args)]
pub struct Verify {
    /// The export or case file, or - for standard input
    file: PathBuf,
    /// Require this signer, by public key or fingerprint; repeat it to accept any of several
    #[arg(long, value_name = "PUBLIC_KEY", value_parser = trusted)]
    key: Vec<Trusted>,
    #[command(flatten)]
    receipts: Receipts,
}

#[derive(Clone)]
enum Trusted {
    Key(PublicKey),
    Fingerprint(Fingerprint),
}

#[derive(Args)]
pub struct Receipts {
    /// Require the log to hold these receipts: a file of receipts, or of answers that have one
    #[arg(long, value_name = "FILE")]
    receipt: Vec<PathBuf>,
}

impl Receipts {
    pub fn read(&self) -> Result<Vec<Receipt>> {
        let mut all = Vec::new();
        for path in &self.receipt {
            let context = || format!("cannot use the receipts in {}", path.display());
            all.extend(receipts(&read(path)?).with_context(context)?);
        }
        Ok(all)
    }
}

impl Verify {
    pub fn run(self) -> Result<ExitCode> {
        let mut evidence = Evidence { receipts: self.receipts.read()?, ..Evidence::default() };
        for trusted in self.key {
            match trusted {
                Trusted::Key(key) => evidence.keys.push(key),
                Trusted::Fingerprint(fingerprint) => evidence.fingerprints.push(fingerprint),
            }
        }
        let file = read(&self.file)?;
        let is_case_file = case_file::is_one(&file);
        let verified = if is_case_file {
            case_file::verify(&file, &evidence).map(|verified| vec![verified])
        } else {
            export::verify(&file, &evidence)
        };
        let verified =
            verified.with_context(|| format!("{} does not verify", self.file.display()))?;
        say!("Intact.");
        for verified in &verified {
            report(verified, &evidence);
            if is_case_file {
                let fingerprint = Fingerprint::of(verified.section.receipt.key);
                say!("  All that the case file shows is as that key signed it");
                if verified.section.header.withheld {
                    say!("  The result at its top is the signer's word, which no replay confirms");
                }
                say!("  The key's fingerprint is {fingerprint}");
            }
        }
        if !evidence.names_a_signer() {
            say!("Anyone can make a key. Pass the service's as --key to be sure of the signer.");
        }
        Ok(ExitCode::SUCCESS)
    }
}

fn report(Verified { section, outcome }: &Verified, evidence: &Evidence) {
    let Section { header, receipt: Receipt { stream, seq, key, .. }, .. } = section;
    say!("{:?} {stream}: {outcome}", header.kind);
    say!("  Events 1 to {seq}, as {} sees them, signed by {key}", header.viewer);
    if header.withheld {
        say!("  Later events were not public, and are left out");
    }
    for receipt in evidence.receipts.iter().filter(|receipt| receipt.stream == *stream) {
        let signer = if receipt.key == *key { "the same key" } else { &receipt.key.to_string() };
        say!("  Agrees with the receipt for event {}, signed by {signer}", receipt.seq);
    }
}

fn trusted(text: &str) -> Result<Trusted, &'static str> {
    let key = public_key(text).map(Trusted::Key);
    key.or_else(|_| text.parse().map(Trusted::Fingerprint))
        .map_err(|_| "a public key is 64 hex digits and a fingerprint is 32, as in GET /v1/keys")
}

pub fn public_key(text: &str) -> Result<PublicKey, &'static str> {
    text.trim().parse().map_err(|_| "a public key is 64 hex digits, as in GET /v1/keys")
}

fn read(path: &Path) -> Result<Vec<u8>> {
    let mut bytes = Vec::new();
    let read = match path.to_str() {
        Some("-") => io::stdin().read_to_end(&mut bytes).map(|_| bytes),
        _ => std::fs::read(path),
    };
    read.with_context(|| format!("cannot read {}", path.display()))
}

fn receipts(file: &[u8]) -> Result<Vec<Receipt>> {
    let mut receipts = Vec::new();
    for value in Deserializer::from_str(&export::decode(file)).into_iter() {
        let values = match value? {
            Value::Array(values) => values,
            value => vec![value],
        };
        for mut value in values {
            let receipt = value.get_mut("receipt").map(Value::take).unwrap_or(value);
            let receipt: Receipt = serde_json::from_value(receipt)?;
            ensure!(receipt.is_genuine(), "the one for event {} has a bad signature", receipt.seq);
            receipts.push(receipt);
        }
    }
    ensure!(!receipts.is_empty(), "it holds none");
    Ok(receipts)
}

//! The root certificates that this process trusts: the system's, or those that `SSL_CERT_FILE` and
//! `SSL_CERT_DIR` name.

use std::io::{self, Write};
use std::path::Path;

use base64::prelude::{BASE64_STANDARD, Engine};
use rustls_native_certs::load_native_certs;
use tempfile::NamedTempFile;
use ureq::tls::{Certificate, RootCerts, TlsConfig};

/// A machine that has no root certificates, such as a bare container, gets Mozilla's.
pub fn for_https() -> TlsConfig {
    let found = load_native_certs().certs;
    let roots = found.iter().map(|root| Certificate::from_der(root).to_owned());
    let roots = if found.is_empty() { RootCerts::WebPki } else { roots.into() };
    TlsConfig::builder().root_certs(roots).build()
}

/// The roots in one PEM file, since libpq before version 16 cannot find the system's by itself.
pub fn as_file() -> io::Result<NamedTempFile> {
    let mut pem = String::new();
    for root in load_native_certs().certs {
        let lines: Vec<_> = root.chunks(48).map(|line| BASE64_STANDARD.encode(line)).collect();
        let body = lines.join("\n");
        pem += &format!("-----BEGIN CERTIFICATE-----\n{body}\n-----END CERTIFICATE-----\n");
    }
    let mut file = NamedTempFile::new()?;
    file.write_all(pem.as_bytes())?;
    Ok(file)
}

/// Replaces the system's roots with those in `file`, for the rest of this process. sqlx always
/// trusts the system's roots, and these variables are the only way to change them.
///
/// # Safety
///
/// The process must have no other thread, since one could be reading the environment.
#[allow(unsafe_code)]
pub unsafe fn trust_only(file: &Path) {
    // SAFETY: the caller promises that there is no other thread.
    unsafe {
        std::env::set_var("SSL_CERT_FILE", file);
        std::env::remove_var("SSL_CERT_DIR");
    }
}

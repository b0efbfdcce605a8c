//! Reads a database URL as libpq does, so that it means the same to sqlx and to `pg_dump`.

use std::env;
use std::path::PathBuf;

use anyhow::{Result, bail, ensure};
use percent_encoding::percent_decode_str;

/// A parameter's name in libpq, followed by the other spellings that sqlx accepts.
const MODE: &[&str] = &["sslmode", "ssl-mode"];
const ROOTS: &[&str] = &["sslrootcert", "ssl-root-cert", "ssl-ca"];
const CERTIFICATE: &[&str] = &["sslcert", "ssl-cert"];
const KEY: &[&str] = &["sslkey", "ssl-key"];
const PASSWORD: &[&str] = &["password"];
const SQLX_ONLY: &[&str] = &["statement-cache-capacity"];

/// What `sslmode` and `sslrootcert` ask for.
pub struct Tls {
    /// The values of `sslmode` to try, in order.
    pub modes: Vec<&'static str>,
    /// The file of the only roots to trust. Without one, `verify-full` trusts the system's.
    pub roots: Option<PathBuf>,
}

impl Tls {
    pub fn of(url: &str) -> Result<Self> {
        let setting = |names, variable| {
            parameter(url, names).or_else(|| env::var(variable).ok()).filter(|it| !it.is_empty())
        };
        let mode = setting(MODE, "PGSSLMODE").map(|mode| mode.to_lowercase());
        let named = setting(ROOTS, "PGSSLROOTCERT");
        if mode.as_deref() == Some("disable") {
            return Ok(Self { modes: vec!["disable"], roots: None });
        }
        if named.as_deref() == Some("system") {
            let is_full = mode.is_none_or(|mode| mode == "verify-full");
            ensure!(is_full, "sslrootcert=system needs sslmode=verify-full");
            return Ok(Self { modes: vec!["verify-full"], roots: None });
        }

        let usual = || Some(env::home_dir()?.join(".postgresql/root.crt"));
        let roots = named.as_ref().map(PathBuf::from).or_else(usual).filter(|file| file.exists());
        let encrypted = if roots.is_some() { "verify-ca" } else { "require" };
        let modes = match (mode.as_deref().unwrap_or("prefer"), &roots, named) {
            ("allow", ..) => vec!["disable", encrypted],
            ("prefer", None, _) => vec!["prefer", "disable"],
            ("prefer", ..) => vec![encrypted, "disable"],
            ("require", ..) => vec![encrypted],
            ("verify-ca" | "verify-full", None, Some(file)) => {
                bail!("the root certificate file {file} does not exist")
            }
            // Anyone can get some certificate from a root that the system trusts.
            ("verify-ca", None, None) => bail!("sslmode=verify-ca needs sslrootcert=FILE"),
            ("verify-ca", ..) => vec!["verify-ca"],
            ("verify-full", ..) => vec!["verify-full"],
            (other, ..) => bail!("`{other}` is no sslmode"),
        };
        Ok(Self { modes, roots })
    }
}

/// The URL for a libpq program's command line, and the variables that go with it. It has no
/// password, since any user of the machine can read a command line. It also leaves out what
/// [`Tls`] decides.
pub fn for_libpq(url: &str) -> (String, Vec<(&'static str, String)>) {
    let (address, query) = url.split_once('?').unwrap_or((url, ""));
    let (address, password) = without_password(address);
    let variables = [
        ("PGPASSWORD", parameter(url, PASSWORD).or(password)),
        ("PGSSLCERT", parameter(url, CERTIFICATE)),
        ("PGSSLKEY", parameter(url, KEY)),
    ];
    let variables = variables.into_iter().filter_map(|(name, value)| Some((name, value?)));

    let taken_out = [MODE, ROOTS, CERTIFICATE, KEY, PASSWORD, SQLX_ONLY].concat();
    let is_kept =
        |pair: &&str| pair.split_once('=').is_some_and(|(name, _)| !taken_out.contains(&name));
    let kept: Vec<_> = query.split('&').filter(is_kept).collect();
    let url = if kept.is_empty() { address } else { format!("{address}?{}", kept.join("&")) };
    (url, variables.collect())
}

/// If a parameter is repeated, the last one counts.
fn parameter(url: &str, names: &[&str]) -> Option<String> {
    let pairs = form_urlencoded::parse(url.split_once('?')?.1.as_bytes());
    pairs.filter(|(name, _)| names.contains(&&**name)).last().map(|(_, value)| value.into_owned())
}

fn without_password(address: &str) -> (String, Option<String>) {
    let split = || {
        let (scheme, rest) = address.split_once("://")?;
        let at = rest.split('/').next()?.rfind('@')?;
        let (user, password) = rest[..at].split_once(':')?;
        let password = percent_decode_str(password).decode_utf8_lossy().into_owned();
        Some((format!("{scheme}://{user}{}", &rest[at..]), Some(password)))
    };
    split().unwrap_or_else(|| (address.to_owned(), None))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_password_is_taken_out_of_the_url() {
        let (url, variables) = for_libpq("postgres://ash:p%40ss:5%@db:5432/x?user=a@b");
        assert_eq!(url, "postgres://ash@db:5432/x?user=a@b");
        assert_eq!(variables, [("PGPASSWORD", "p@ss:5%".to_owned())]);

        let (url, variables) = for_libpq("postgres://db/x?password=p%26ss&port=1");
        assert_eq!(url, "postgres://db/x?port=1");
        assert_eq!(variables, [("PGPASSWORD", "p&ss".to_owned())]);
    }

    #[test]
    fn libpq_is_given_no_parameter_that_only_sqlx_knows() {
        let given = "postgres://db/x?ssl-mode=require&statement-cache-capacity=9&ssl-key=my.key";
        let (url, variables) = for_libpq(given);
        assert_eq!(url, "postgres://db/x");
        assert_eq!(variables, [("PGSSLKEY", "my.key".to_owned())]);
    }
}

//! Finds PostgreSQL's programs, in a version that suits the data.

use std::cmp::Reverse;
use std::env;
use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::{Context, Result, anyhow, bail, ensure};

use super::account::Account;
use super::download;
use super::shortcuts::Shortcuts;
use crate::data_dir::DataDir;

/// Names the programs' folder, or is `download` to pass over what is installed.
const SETTING: &str = "MATCHBOOK_POSTGRES_BIN";
const OLDEST_MAJOR: u32 = 14;

/// Where packages install: a folder, and how the name of each version's folder in it begins.
const USUAL_PLACES: [(&str, &str); 8] = [
    ("/usr/lib/postgresql", ""),
    ("/usr", "pgsql-"),
    ("/usr/lib", "postgresql"),
    ("/usr/local", "pgsql"),
    ("/opt/homebrew/opt", "postgresql"),
    ("/usr/local/opt", "postgresql"),
    ("/Applications/Postgres.app/Contents/Versions", ""),
    ("/Library/PostgreSQL", ""),
];

/// The folder of an `initdb` and a `postgres` that `account` can run.
///
/// `data_major` is the version that made the existing data, which no other can read.
pub fn programs(
    data: &DataDir,
    data_major: Option<u32>,
    account: Account,
    shortcuts: &mut Shortcuts,
) -> Result<PathBuf> {
    let need = Need { data_major, account };
    match env::var_os(SETTING).filter(|value| !value.is_empty()) {
        Some(value) if value == "download" => {}
        Some(value) => {
            let folder = std::path::absolute(value)?;
            need.check(&folder).with_context(|| format!("cannot use {SETTING}"))?;
            return Ok(folder);
        }
        None => {
            if let Some(folder) = installed().find(|folder| need.check(folder).is_ok()) {
                return Ok(folder);
            }
        }
    }

    let mut installation = download::folder(data);
    if !installation.exists() {
        if let Some(major) = data_major.filter(|&major| major != download::MAJOR) {
            bail!(
                "the data in {} was made by PostgreSQL {major}, which was not found: install \
                 that version, or name its programs' folder in {SETTING}",
                data.path().display()
            );
        }
        download::install(data).context(
            "found no PostgreSQL and could not download one: install it, or set DATABASE_URL",
        )?;
    }
    if !account.can_reach(&installation.join("bin/postgres")) {
        installation = shortcuts.copy(&installation)?;
    }
    let folder = installation.join("bin");
    need.check(&folder).map_err(|cause| {
        anyhow!("cannot use the downloaded PostgreSQL: {cause:#}\n{}", download::NEEDS)
    })?;
    Ok(folder)
}

/// A `pg_dump` that can read a server of this version, which an older one cannot. It is the one in
/// the server's `own` folder, or the chosen one, or else the nearest version that is installed.
pub fn pg_dump_for(server_major: u32, own: Option<&Path>) -> Result<PathBuf> {
    let suitable = |folder: PathBuf| {
        let program = folder.join("pg_dump");
        let major = major_of(Command::new(&program)).ok()?;
        (major >= server_major).then_some((major, program))
    };
    let chosen = env::var_os(SETTING).filter(|value| !value.is_empty() && value != "download");
    let mut preferred = own.map(Path::to_owned).into_iter().chain(chosen.map(PathBuf::from));
    let nearest = || installed().filter_map(suitable).min_by_key(|(major, _)| *major);
    let (_, program) = preferred.find_map(suitable).or_else(nearest).with_context(|| {
        format!(
            "the server is PostgreSQL {server_major}, and no pg_dump of that version or a later \
             one was found: install it, or name its folder in {SETTING}"
        )
    })?;
    Ok(program)
}

fn major_of(mut program: Command) -> Result<u32> {
    let name = program.get_program().display().to_string();
    let output = program.arg("--version").output().with_context(|| format!("cannot run {name}"))?;
    parse_major(&String::from_utf8_lossy(&output.stdout)).with_context(|| {
        format!("{name} does not start: {}", String::from_utf8_lossy(&output.stderr).trim())
    })
}

struct Need {
    data_major: Option<u32>,
    account: Account,
}

impl Need {
    fn check(&self, folder: &Path) -> Result<()> {
        let place = folder.display();
        for program in ["initdb", "postgres"] {
            ensure!(folder.join(program).is_file(), "there is no {program} in {place}");
        }
        // Each is run, since they need different libraries.
        let run = |program| major_of(self.account.command(folder.join(program)));
        let major = run("initdb").and_then(|_| run("postgres"));
        let major = major.context("the user of PostgreSQL cannot run its programs")?;
        match self.data_major {
            Some(made_by) => ensure!(
                major == made_by,
                "the data was made by PostgreSQL {made_by}, but {place} holds version {major}"
            ),
            None => ensure!(
                major >= OLDEST_MAJOR,
                "{place} holds PostgreSQL {major}, and {OLDEST_MAJOR} is the oldest that will do"
            ),
        }
        Ok(())
    }
}

/// Folders that may hold the programs: `PATH`, then the usual places, newest version first.
fn installed() -> impl Iterator<Item = PathBuf> {
    let path = env::var_os("PATH").unwrap_or_default();
    let on_path: Vec<_> = env::split_paths(&path).filter(|folder| folder.is_absolute()).collect();
    let mut usual = Vec::new();
    for (parent, prefix) in USUAL_PLACES {
        for entry in fs::read_dir(parent).into_iter().flatten().flatten() {
            let name = entry.file_name().to_string_lossy().into_owned();
            if name.starts_with(prefix) {
                usual.push((Reverse(first_number(&name)), entry.path().join("bin")));
            }
        }
    }
    usual.sort();
    on_path.into_iter().chain(usual.into_iter().map(|(_, folder)| folder))
}

fn parse_major(version_line: &str) -> Option<u32> {
    first_number(version_line.split_once("(PostgreSQL)")?.1)
}

fn first_number(text: &str) -> Option<u32> {
    text.split(|c: char| !c.is_ascii_digit()).find(|digits| !digits.is_empty())?.parse().ok()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_major_version_is_read_from_packaged_and_beta_builds() {
        assert_eq!(parse_major("postgres (PostgreSQL) 15.8 (Debian 15.8-0+deb12u1)\n"), Some(15));
        assert_eq!(parse_major("postgres (PostgreSQL) 18beta1"), Some(18));
        assert_eq!(parse_major("libxml2.so.2: cannot open shared object file"), None);
    }
}

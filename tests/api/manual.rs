//! Runs the manual's commands.
//!
//! A page's `bash` blocks run in order, in one shell, against an empty server. What a `#>` line
//! shows must be in the output, in that order; `…` stands for anything.

use std::path::Path;

use crate::harness::{App, PROGRAM, temp_folder};

fn run(page: &str) {
    let text = std::fs::read_to_string(Path::new(env!("CARGO_MANIFEST_DIR")).join("..").join(page));
    let text = text.unwrap();
    let blocks = text.split("```bash\n").skip(1).filter_map(|rest| rest.split("```").next());
    let script: String = blocks.collect();
    let shown: Vec<_> = script.lines().filter_map(|line| line.strip_prefix("#> ")).collect();
    assert!(!shown.is_empty(), "{page} shows no output");

    let (app, folder) = (App::start(), temp_folder());
    let script = format!("set -e\nmatchbook() {{ '{PROGRAM}' \"$@\"; }}\nexec 2>&1\n{script}");
    let mut bash = app.command("bash");
    bash.env("DATABASE_URL", &app.database_url);
    let output = bash.args(["-c", &script]).current_dir(&folder).output().unwrap();
    let printed = String::from_utf8_lossy(&output.stdout);
    assert!(output.status.success(), "{printed}");
    let mut rest = &*printed;
    for part in shown.iter().flat_map(|line| line.split('…')).map(str::trim) {
        rest = rest.split_once(part).unwrap_or_else(|| panic!("no {part:?} in:\n{rest}")).1;
    }
}

#[test]
fn the_readme_works_as_shown() {
    run("README.md");
}

#[test]
fn the_notation_page_works_as_shown() {
    run("docs/notation.md");
}

#[test]
fn the_proof_page_works_as_shown() {
    run("docs/proof.md");
}

#[test]
fn the_guide_to_histories_works_as_shown() {
    run("docs/histories.md");
}

#[test]
fn the_guide_to_judging_works_as_shown() {
    run("docs/judging.md");
}

#[test]
fn the_guide_to_leagues_works_as_shown() {
    run("docs/leagues.md");
}

#[test]
fn the_pokemon_page_works_as_shown() {
    run("docs/pokemon.md");
}

#[test]
fn the_star_wars_page_works_as_shown() {
    run("docs/star-wars.md");
}

#[test]
fn the_guide_to_tournaments_works_as_shown() {
    run("docs/tournaments.md");
}

#[test]
fn the_programmers_page_works_as_shown() {
    run("docs/programmer.md");
}

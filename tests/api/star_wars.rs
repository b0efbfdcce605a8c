//! Real Star Wars sets and published decks, through the program.

use std::collections::BTreeMap;
use std::fs;
use std::path::PathBuf;

use serde_json::Value;

use crate::harness::{App, corpus, sample, temp_folder};

/// Events that the full run must show. The quick run plays too few matches for the last three.
const RARE: [&str; 5] = ["prevented", "retreated", "stacked", "rerolled", "contest_won"];

fn run(app: &App, args: &[&str]) -> String {
    let output = app.cli(args);
    assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
    String::from_utf8(output.stdout).unwrap()
}

fn with_real_cards() -> App {
    let app = App::start();
    let printed =
        run(&app, &["import", "cards", corpus().join("star-wars/sets").to_str().unwrap()]);
    assert!(printed.starts_with("star-wars: 1381 cards read, 0 skipped"), "{printed}");
    app
}

fn published() -> Vec<String> {
    let files = fs::read_dir(corpus().join("star-wars/decks")).unwrap();
    let mut paths: Vec<PathBuf> = files.map(|entry| entry.unwrap().path()).collect();
    paths.retain(|path| path.extension().is_some_and(|it| it == "txt"));
    paths.sort();
    paths.iter().map(|path| fs::read_to_string(path).unwrap()).collect()
}

fn problems(app: &App, ruleset: &str, deck: &str) -> Vec<Value> {
    let path = format!("/v1/decks/check?ruleset={ruleset}");
    app.anonymous().post_bytes(&path, "text/plain", deck).ok()["problems"]
        .as_array()
        .unwrap()
        .clone()
}

/// Drops the lines that 2002 refuses, and adds as many neutral units, of each type in turn.
fn for_2002(app: &App, deck: &str, cards: &[Value]) -> String {
    let refused: Vec<_> =
        problems(app, "star-wars-2002", deck).iter().map(|it| it["line"].clone()).collect();
    let kept = (1..).zip(deck.lines()).filter(|(number, _)| !refused.contains(&(*number).into()));
    let mut list: String = kept.map(|(_, line)| format!("{line}\n")).collect();
    let size = |list: &str| {
        app.anonymous()
            .post_bytes("/v1/decks/check?ruleset=star-wars-2002", "text/plain", list)
            .ok()["size"]
            .as_u64()
    };
    for arena in ["space", "ground", "character"].iter().cycle() {
        if size(&list) == size(deck) {
            break;
        }
        let fits = |facts: &Value| {
            facts["kind"] == "unit" && facts["side"].is_null() && facts["arenas"][0] == *arena
        };
        let mut names = cards
            .iter()
            .filter(|card| fits(&card["facts"]))
            .filter_map(|card| card["name"].as_str());
        list += &format!("1 {}\n", names.find(|name| !list.contains(name)).unwrap());
    }
    list
}

#[test]
#[ignore = "needs MATCHBOOK_CORPUS"]
fn nine_published_decks_pass_and_the_tenth_is_told_its_unknown_card() {
    let app = with_real_cards();
    let found: Vec<_> =
        published().iter().flat_map(|deck| problems(&app, "star-wars-2005", deck)).collect();
    assert_eq!((published().len(), found.len()), (10, 1), "{found:?}");
    assert_eq!(found[0]["code"], "deck.unknown_card");
    assert!(
        found[0]["message"].as_str().unwrap().contains("Jawa Salvage Squad")
            && found[0]["line"].is_u64()
    );
}

fn simulate(ruleset: &str) {
    let matches = sample(2, 200);
    let (app, folder) = (with_real_cards(), temp_folder());
    let cards = app.anonymous().get(&format!("/v1/rulesets/{ruleset}/catalogue")).ok();
    let mut args = format!("simulate --ruleset {ruleset} --batch 50 --matches {matches}");
    for (index, deck) in published().into_iter().enumerate() {
        if problems(&app, "star-wars-2005", &deck).is_empty() {
            let path = folder.path().join(index.to_string());
            let is_early = ruleset.ends_with("2002");
            fs::write(
                &path,
                if is_early { for_2002(&app, &deck, cards.as_array().unwrap()) } else { deck },
            )
            .unwrap();
            args += &format!(" --deck {}", path.display());
        }
    }
    let (mut won, mut seen) = (0, BTreeMap::<String, usize>::new());
    for id in run(&app, &args.split(' ').collect::<Vec<_>>()).lines() {
        let path = format!("/v1/matches/{id}");
        won += usize::from(app.anonymous().get(&path).ok()["result"]["reason"] == "arenas");
        if RARE.iter().any(|kind| !seen.contains_key(*kind)) {
            for event in app.anonymous().all(&format!("{path}/events?limit=1000")) {
                *seen.entry(event["type"].as_str().unwrap().to_owned()).or_default() += 1;
            }
        }
    }
    println!("{ruleset}: {won} of {matches} won in the arenas; {seen:?}");
    assert!(won * 10 >= matches * 9, "{won} of {matches}");
    let expected = &RARE[..sample(2, RARE.len())];
    assert!(expected.iter().all(|kind| seen.contains_key(*kind)), "{seen:?}");
}

#[test]
#[ignore = "needs MATCHBOOK_CORPUS"]
fn published_decks_play_to_wins_in_the_arenas_in_2002() {
    simulate("star-wars-2002");
}

#[test]
#[ignore = "needs MATCHBOOK_CORPUS"]
fn published_decks_play_to_wins_in_the_arenas_in_2005() {
    simulate("star-wars-2005");
}

//! Measures how many of the real cards' texts the grammar reads.
//!
//! `LIST=unread` also prints each unread text after the words at which it stopped, commonest
//! first, and `LIST=read` prints each program. `SETS=sv1,sv2` keeps a list to those sets.

use std::collections::{BTreeMap, BTreeSet};
use std::env;
use std::path::Path;

use matchbook_core::{Card, Catalogue, text};
use regex::Regex;

use super::library::{Compiled, PrintedText, printed};
use crate::corpus::{catalogue, files, read, tcgdex_files};
use crate::deck_list::read_deck;
use crate::{Facts, tcg_data};

const MODERN: [&str; 4] = ["sv", "me", "zsv", "rsv"];
const DIAMOND_AND_PEARL: [&str; 2] = ["dp", "pl"];
const SWORD_AND_SHIELD: [&str; 2] = ["swsh", "pgo"];

#[derive(Default)]
struct Text<'a> {
    sets: BTreeSet<&'a str>,
    /// The same words can be on several cards. They count as read only if they are on all.
    programs: Vec<(&'a str, Compiled)>,
}

impl Text<'_> {
    fn stop(&self) -> Option<(&str, &str)> {
        self.programs.iter().find_map(|(card, it)| Some((*card, &*it.as_ref().as_ref().err()?.at)))
    }
}

#[derive(Default)]
struct Texts<'a>(BTreeMap<&'a str, Text<'a>>);

impl<'a> Texts<'a> {
    fn of(cards: impl IntoIterator<Item = &'a Card<Facts>>) -> Self {
        let mut texts = Self::default();
        for card in cards {
            printed(card).into_iter().for_each(|it| texts.add(card, it));
        }
        texts
    }

    fn add(&mut self, card: &'a Card<Facts>, printed: PrintedText<'a>) {
        let text = self.0.entry(printed.text).or_default();
        text.sets.insert(set_of(card));
        text.programs.push((card.name(), printed.program));
    }

    /// Prints and returns the percentage of such texts that is read.
    fn share(&self, label: &str, counts: impl Fn(&Text) -> bool) -> f64 {
        share(label, self.0.values().filter(|it| counts(it)).map(|it| it.stop().is_none()))
    }

    fn share_of_era(&self, label: &str, era: &[&str]) -> f64 {
        self.share(label, |it| it.sets.iter().any(|set| is_of(set, era)))
    }

    fn print_sets(&self) {
        for set in self.0.values().flat_map(|it| &it.sets).collect::<BTreeSet<_>>() {
            self.share(set, |it| it.sets.contains(set));
            self.share("  only there", |it| it.sets.iter().eq([set]));
        }
    }

    fn print_list(&self) {
        let (Ok(wanted), sets) = (env::var("LIST"), env::var("SETS").ok()) else { return };
        let is_listed = |set: &&str| sets.iter().all(|all| all.split(',').any(|it| it == *set));
        let mut stops = BTreeMap::<String, Vec<String>>::new();
        for (words, text) in self.0.iter().filter(|(_, it)| it.sets.iter().any(is_listed)) {
            let sets = Vec::from_iter(text.sets.iter().copied()).join(" ");
            match (text.stop(), &text.programs[0]) {
                (Some((card, at)), _) if wanted == "unread" => {
                    let start = at.split(' ').take(3).collect::<Vec<_>>().join(" ");
                    stops.entry(start).or_default().push(format!("{sets}\t{card}\t{at}\t{words}"));
                }
                (None, (card, program)) if wanted == "read" => {
                    println!("{sets}\t{card}\t{words}\t{program:?}")
                }
                _ => {}
            }
        }
        let mut stops = Vec::from_iter(stops.into_values());
        stops.sort_by_key(|it| std::cmp::Reverse(it.len()));
        stops.concat().iter().for_each(|line| println!("{line}"));
    }
}

fn share(label: &str, are_read: impl IntoIterator<Item = bool>) -> f64 {
    let (read, all) =
        are_read.into_iter().fold((0, 0), |(read, all), it| (read + u32::from(it), all + 1));
    let percent = 100.0 * f64::from(read) / f64::from(all.max(1));
    println!("{label}: {read} of {all} ({percent:.1}%)");
    percent
}

fn set_of(card: &Card<Facts>) -> &str {
    card.id().as_str().rsplit_once('-').map_or("", |(set, _)| set)
}

fn is_of(set: &str, era: &[&str]) -> bool {
    era.iter().any(|start| set.starts_with(start))
}

#[test]
#[ignore = "needs MATCHBOOK_CORPUS"]
fn figures_of_texts_read() {
    // The unofficial sets are measured in TCGdex's wording instead.
    let official = files("pokemon/cards/cards");
    let sets: BTreeSet<_> =
        official.iter().filter_map(|(path, _)| Path::new(path).file_stem()?.to_str()).collect();
    let texts = Texts::of(catalogue().iter().filter(|it| sets.contains(set_of(it))));
    texts.print_list();
    texts.print_sets();
    texts.share_of_era("Sword & Shield", &SWORD_AND_SHIELD);
    let modern = texts.share_of_era("Scarlet & Violet and Mega Evolution", &MODERN);
    let older = texts.share_of_era("Diamond & Pearl and Platinum", &DIAMOND_AND_PEARL);
    assert!(modern >= 90.0 && older >= 75.0);
}

#[test]
#[ignore = "needs MATCHBOOK_CORPUS"]
fn figures_of_tcgdex_texts_read() {
    let cards = Catalogue::new(tcg_data::read_cards(&tcgdex_files()).cards);
    let texts = Texts::of(cards.iter());
    texts.print_list();
    texts.print_sets();
    assert!(texts.share_of_era("Scarlet & Violet and Mega Evolution in TCGdex", &MODERN) >= 90.0);
}

/// A log seldom tells the printing, so a play counts as read only if it is on every recent one.
#[test]
#[ignore = "needs MATCHBOOK_CORPUS"]
fn figures_of_played_texts_read() {
    let pattern = |it| Regex::new(it).unwrap();
    let id = pattern(r"\([a-z0-9_-]+\) ");
    let played = pattern(r" (?:played|attached|evolved .+ to) (.+?)(?: to .+| [io]n the .+)?\.$");
    let used = pattern(r"^\S+'s (.+) used (.+?)(?: on \S+'s .+)?\.$");
    let (mut texts, mut plays) = (Texts::default(), Vec::new());
    for (_, bytes) in files("pokemon/live-logs").iter().filter(|(path, _)| path.contains("en-")) {
        let log = id.replace_all(&text::decode(bytes).unwrap(), "").replace('’', "'");
        for line in log.lines() {
            let Some(found) = used.captures(line).or_else(|| played.captures(line)) else {
                continue;
            };
            let mut are_read = Vec::new();
            let is_recent = |it: &str| is_of(it, &MODERN) || is_of(it, &SWORD_AND_SHIELD);
            for card in catalogue().printings(&found[1]).iter().filter(|it| is_recent(set_of(it))) {
                let attacks = card.facts().and_then(|it| it.attacks.as_deref()).unwrap_or_default();
                let is_meant = |it: &PrintedText| match found.get(2) {
                    Some(name) => it.name.replace('’', "'") == name.as_str(),
                    None => attacks.iter().all(|attack| attack.name != it.name),
                };
                for it in printed(card).into_iter().filter(is_meant) {
                    are_read.push(it.program.is_ok());
                    texts.add(card, it);
                }
            }
            plays.extend(are_read.into_iter().min());
        }
    }
    texts.print_list();
    let distinct = texts.share("Texts played in the English logs", |_| true);
    let weighted = share("  by plays", plays);
    assert!(distinct >= 95.0 && weighted >= 98.0);
}

#[test]
#[ignore = "needs MATCHBOOK_CORPUS"]
fn figures_of_listed_texts_read() {
    let mut lists = BTreeMap::new();
    for (path, bytes) in files("pokemon/decklists") {
        let (list, _) = read_deck(&bytes, catalogue()).unwrap();
        let name = path.rsplit('/').next().unwrap().to_owned();
        lists.insert(name, Vec::from_iter(list.cards().cloned()));
    }
    let themes: Vec<serde_json::Value> =
        serde_json::from_slice(&read("pokemon/cards/decks/en/dp2.json")).unwrap();
    for theme in themes {
        let card = |it: &serde_json::Value| catalogue().get(it["id"].as_str()?).cloned();
        let cards = theme["cards"].as_array().unwrap().iter().filter_map(card);
        lists.insert(theme["name"].as_str().unwrap().to_owned(), cards.collect());
    }
    for (name, cards) in &lists {
        Texts::of(cards).share(name, |_| true);
    }
    let texts = Texts::of(lists.values().flatten());
    texts.print_list();
    assert!(texts.share("Texts in the deck lists", |_| true) >= 95.0);
}

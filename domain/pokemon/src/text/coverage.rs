//! Measures how many of the real cards' texts the grammar reads.
//!
//! `LIST=unread` also prints each unread text after the words at which it stopped, commonest
//! first, and `LIST=read` prints each program. `SETS=sv1,sv2` keeps to those sets. Without it
//! the unofficial sets are left out, so that they stay a test of unseen wording.

use std::collections::{BTreeMap, BTreeSet};
use std::env;
use std::path::Path;

use super::library::{Compiled, printed};
use crate::corpus::{catalogue, files};

/// Each era, the beginnings of its sets' ids, and the percentage of its texts that must be read.
const ERAS: [(&str, &[&str], usize); 2] = [
    ("Scarlet & Violet and Mega Evolution", &["sv", "me", "zsv", "rsv"], 90),
    ("Diamond & Pearl and Platinum", &["dp", "pl"], 75),
];

#[derive(Default)]
struct Text {
    sets: BTreeSet<&'static str>,
    /// The same words can be on several cards. They count as read only if they are on all.
    programs: Vec<(&'static str, Compiled)>,
}

impl Text {
    fn stop(&self) -> Option<(&str, &str)> {
        self.programs.iter().find_map(|(card, it)| Some((*card, &*it.as_ref().as_ref().err()?.at)))
    }
}

fn wanted_sets() -> BTreeSet<String> {
    if let Ok(sets) = env::var("SETS") {
        return sets.split(',').map(str::to_owned).collect();
    }
    let stem = |path: &str| Some(Path::new(path).file_stem()?.to_str()?.to_owned());
    files("pokemon/cards/cards").iter().filter_map(|(path, _)| stem(path)).collect()
}

fn distinct_texts() -> BTreeMap<&'static str, Text> {
    let wanted = wanted_sets();
    let mut texts = BTreeMap::<_, Text>::new();
    for card in catalogue().iter() {
        let Some((set, _)) = card.id().as_str().rsplit_once('-') else { continue };
        for it in printed(card).into_iter().filter(|_| wanted.contains(set)) {
            let text = texts.entry(it.text).or_default();
            text.sets.insert(set);
            text.programs.push((card.name(), it.program));
        }
    }
    texts
}

/// Prints and returns how many of them are read, and how many they are.
fn report<'a>(label: &str, texts: impl Iterator<Item = &'a Text>) -> (usize, usize) {
    let (read, all) =
        texts.fold((0, 0), |(read, all), it| (read + usize::from(it.stop().is_none()), all + 1));
    println!("{label}: {read} of {all} ({:.1}%)", 100.0 * read as f64 / all.max(1) as f64);
    (read, all)
}

fn list(texts: &BTreeMap<&str, Text>, wanted: &str) {
    let mut stops = BTreeMap::<String, Vec<String>>::new();
    for (words, text) in texts {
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

#[test]
#[ignore = "needs MATCHBOOK_CORPUS"]
fn figures_of_texts_read() {
    let texts = distinct_texts();
    if let Ok(wanted) = env::var("LIST") {
        list(&texts, &wanted);
    }
    for set in texts.values().flat_map(|it| &it.sets).collect::<BTreeSet<_>>() {
        report(set, texts.values().filter(|it| it.sets.contains(set)));
        report("  only there", texts.values().filter(|it| it.sets.iter().eq([set])));
    }
    let figures = ERAS.map(|(era, starts, goal)| {
        let is_of_era = |set: &&str| starts.iter().any(|start| set.starts_with(start));
        (era, goal, report(era, texts.values().filter(|it| it.sets.iter().any(is_of_era))))
    });
    for (era, goal, (read, all)) in figures {
        assert!(read * 100 >= all * goal, "under {goal}% of the texts of {era} are read");
    }
}

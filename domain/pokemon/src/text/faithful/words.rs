//! Finds the numbers and words of a text that have no counterpart in its reading.

use std::collections::BTreeSet;
use std::sync::LazyLock;

use regex::Regex;

use super::repeats::blanked;
use super::{Read, regex};

/// The reading must use these words wherever the text does.
const TERMS: &str = "grass|fire|water|lightning|psychic|fighting|darkness|metal|fairy|dragon|\
    colorless|asleep|burned|confused|paralyzed|poisoned|special condition|basic|stage 1|stage 2|\
    special energy|energy|item|supporter|stadium|tool|trainer|ex|gx|v|vmax|vstar|sp|tera|ancient|\
    future|radiant|ace spec|rule box|weakness|resistance|retreat|prize|hand|deck|lost zone|top|\
    bottom|random|different|coin|next turn|last turn|first turn|shuffle|draw|hp|devolve";

/// Words of a text, and the words of which its reading must then have one.
const MARKERS: &[(&str, &str)] = &[
    ("if", "if|when|as long as|as a cost"),
    ("may", "may|up to|any number|can"),
    ("instead", "instead|otherwise"),
    ("each", "each|all|any|both|every"),
    ("up to", "up to|at most"),
    ("until", "until|during"),
    ("can't|cannot", "can't|only|no|prevent"),
    ("except|excluding", "except|other than|isn't|aren't|doesn't|don't"),
    ("bench(ed)?", "bench(ed)?|switch(es)?"),
    ("active", "active|defending|switch(es)?"),
    ("opponent|defending", "opponent|defending|both players|each player|either player"),
    ("heads|tails", "heads|tails"),
    ("more", "more|at least|plus|less than"),
    ("less|fewer|reduced", "less|fewer|at most|minus|prevent|more than"),
    ("discards?", "discards?"),
    ("reveals?|show", "reveals?"),
    ("heal", "heals?"),
    ("knock(ed|s)? out", "knock(ed|s)? out"),
    ("prevent", "prevent"),
    ("once", "once|more than 1"),
    ("only", "only|exactly|cost"),
    ("before", "before"),
];

/// Phrases of a text, and what they come to in a reading's words.
const PARAPHRASES: &[(&str, &str)] = &[
    ("shows? (it|them|those cards|that card|your hand) (to )?(your|the) opponent", "reveal"),
    (r"\(both yours and your opponent's\)", ""),
    (",? if any|, excluding damage,", ""),
    ("before (doing damage|this attack does damage|your attack)|if you use this ability", ""),
    ("once during your opponent's turn", "once"),
    ("effects on (the defending|your opponent's active) pokémon", "effects"),
    ("damage you did to (the defending|your opponent's active) pokémon", "damage done"),
    ("if (an attack does damage|the pokémon [^,]* attacks,)", ""),
    ("if you (have [^.]* in your hand, put|search(ed)? your deck,)", ""),
    ("if you can't|you can't (use|play) this card", ""),
    (r"\(if [^()]* in your hand, +\.\)|\(if +[^()]* your hand[^()]*, +\.\)", ""),
    ("(evolve |from )1 of (your|the defending) pokémon|attached to 1 of your pokémon", ""),
    ("each of your active|onto your active", ""),
    ("retreat cost[^.]* is 0", "retreat cost"),
    ("draw ([0-9]+) more", "draw $1"),
    ("draw ([^.]* from the bottom)", "$1"),
    ("shuffle the other cards and put them on the bottom", "bottom"),
    ("until it is ([0-9]+) ?hp away from being knocked out", "until $1 hp"),
    ("can't attack until", "can't attack"),
    ("(the|that|those|choose a) special conditions?", ""),
    ("full hp", "no damage counters"),
    ("can't (add|reduce|put|have) more than", "up to"),
    ("can't (use|apply) {9,}", ""),
    ("can't be applied more than once( at a time)?", ""),
    ("on a pokémon that would be knocked out", ""),
    ("you can't use this (ability|card)", ""),
    ("provides only", "provides"),
    ("(plays an? [^.]* card) from their hand, prevent", "$1 prevent"),
    ("the vstar power on this card|this card's attack instead of its own", ""),
    ("from its basic pokémon or its stage 1 evolution card", ""),
    ("face down (in the active spot|as your active pokémon)|setting up to play", ""),
    ("once at the end", "at the end"),
];

static CHECKS: LazyLock<Vec<(Regex, Regex)>> = LazyLock::new(|| {
    let words = |words: &str| regex(&format!(r"(?-u:\b)({words})s?(?-u:\b)"));
    let terms = TERMS.split('|').map(|term| (term, term));
    terms.chain(MARKERS.iter().copied()).map(|(text, said)| (words(text), words(said))).collect()
});

fn numbers(words: &str) -> BTreeSet<u32> {
    words.split(|it: char| !it.is_ascii_digit()).filter_map(|it| it.parse().ok()).collect()
}

/// In lower case, with Energy symbols apart.
fn plain(words: &str) -> String {
    static JOINED: LazyLock<Regex> = LazyLock::new(|| regex("([a-z])([A-Z])"));
    JOINED.replace_all(words, "$1 $2").replace('’', "'").to_lowercase()
}

/// A name can hold a number or a term, and a text may print it without its "LV.X" or brackets.
fn without_own_name(text: &str, name: &str) -> String {
    text.replace(name.trim_end_matches(" LV.X").replace(['[', ']'], "").as_str(), "it")
}

/// What the text says that its reading must say too.
fn gist(read: &Read) -> String {
    static REWORDINGS: LazyLock<Vec<(Regex, &str)>> =
        LazyLock::new(|| PARAPHRASES.iter().map(|(phrase, said)| (regex(phrase), *said)).collect());
    let text = plain(&without_own_name(&blanked(read.text), read.card.name()));
    REWORDINGS
        .iter()
        .fold(text, |text, (phrase, said)| phrase.replace_all(&text, *said).into_owned())
}

pub fn dropped_numbers(read: &Read, reading: &str) -> Vec<String> {
    let (text, reading) = (gist(read), plain(reading));
    let said = numbers(&reading);
    let is_said = |number: &u32| {
        said.contains(number)
            || *number == 1
                && reading.split(' ').any(|word| matches!(word, "a" | "an" | "one" | "none"))
            || text.contains("counter") && said.contains(&(number * 10))
            || read.damage.map(u32::from) == Some(*number)
                && ["do", "does"]
                    .iter()
                    .any(|does| text.contains(&format!("{does} {number} damage")))
                && reading.contains("do the attack's damage")
    };
    numbers(&text).into_iter().filter(|it| !is_said(it)).map(|it| it.to_string()).collect()
}

pub fn dropped_words(read: &Read, reading: &str) -> Vec<String> {
    let (text, reading) = (gist(read), plain(reading));
    let words = CHECKS.iter().filter_map(|(printed, said)| {
        printed.find(&text).filter(|_| !said.is_match(&reading)).map(|it| it.as_str().to_owned())
    });
    words.collect()
}

//! Finds which of some names the next words of a line mean.

use matchbook_core::{Seat, name_key};

use crate::line::{Kind, Line, letter};

/// Something that can be named, as the words by which it is found.
#[derive(Clone, Debug)]
pub struct Name {
    /// As it is written when nothing else has the same name.
    pub short: String,
    /// Words that tell it from its namesakes, such as whose Ability it is. They begin no name.
    pub detail: String,
    /// Those of `short`, then those of `detail`, then other words that may begin it.
    words: Vec<String>,
    /// How many of the first words may begin it.
    lead_words: usize,
    short_words: usize,
    written_words: usize,
    /// It is meant only when it is written out with its detail.
    is_shy: bool,
}

/// The names that some words fit, and the token after those words.
pub struct Found {
    pub names: Vec<usize>,
    pub end: usize,
    /// Whether a whole name was written.
    pub is_whole: bool,
}

/// One way in which the words so far fit a name.
#[derive(Clone, Copy)]
struct Fit {
    name: usize,
    /// The name's word after the last that was typed.
    next: usize,
    /// Whether the name has been typed letter for letter up to there.
    is_literal: bool,
}

fn words(text: &str) -> Vec<String> {
    let words = text.split([' ', '-', '/']).map(name_key);
    words.filter(|word| !word.is_empty()).map(String::from).collect()
}

/// Leaves out the marks that mean something in a line.
fn plain(text: &str) -> String {
    let words = text.split(|c: char| c.is_whitespace() || ",;:=\"“”{}[]".contains(c));
    words.filter(|word| !["", "-", "#"].contains(word)).collect::<Vec<_>>().join(" ")
}

impl Name {
    pub fn new(short: &str, detail: &str) -> Self {
        let (short, detail) = (plain(short), plain(detail));
        let short_words = words(&short).len();
        let words = [words(&short), words(&detail)].concat();
        Self {
            short,
            detail,
            lead_words: short_words,
            short_words,
            written_words: words.len(),
            words,
            is_shy: false,
        }
    }

    /// A prompt's label, in which a seat is written by its letter and also found by its player.
    pub fn of_label(label: &str, players: &[String]) -> Self {
        let (mut label, mut others) = (label.to_owned(), Vec::new());
        for (seat, player) in (0..).map(Seat).zip(players) {
            if label.contains(&seat.to_string()) {
                label = label.replace(&seat.to_string(), &format!("Player {}", letter(seat)));
                others.extend(words(player));
            }
        }
        let (detail, short) = label.rsplit_once(": ").unwrap_or(("", &label));
        let mut name = Self::new(short, detail);
        name.words.extend(others);
        name
    }

    pub fn by_first_word(self) -> Self {
        Self { lead_words: 1, ..self }
    }

    pub fn shy(self) -> Self {
        Self { is_shy: true, ..self }
    }

    /// The same name with more detail.
    pub fn within(&self, whole: &Self) -> Self {
        if self.is_shy { self.clone() } else { Self::new(&self.short, &whole.short) }
    }

    pub fn long(&self) -> String {
        match self.detail.as_str() {
            "" => self.short.clone(),
            detail => format!("{} ({detail})", self.short),
        }
    }

    pub fn is_shy(&self) -> bool {
        self.is_shy
    }

    pub fn has_word(&self, typed: &str) -> bool {
        (0..self.words.len()).any(|at| self.fits(typed, at).is_some())
    }

    pub fn has_detail(&self, typed: &str) -> bool {
        (self.short_words..self.written_words).any(|at| self.fits(typed, at).is_some())
    }

    /// The word after those that `typed` covers from word `at` on, and whether it ends with one.
    fn fits(&self, typed: &str, at: usize) -> Option<(usize, bool)> {
        let word = self.words.get(at)?;
        let is_number = |text: &str| !text.is_empty() && text.bytes().all(|it| it.is_ascii_digit());
        // "2" is not short for "20".
        if word.starts_with(typed) && (typed == word || !is_number(word) || typed.is_empty()) {
            return Some((at + 1, typed == word));
        }
        // Words may be run together, and "b2" is short for "Bench 2".
        let letters = typed.trim_end_matches(|c: char| c.is_ascii_digit());
        match typed.strip_prefix(word.as_str()) {
            Some(rest) => self.fits(rest, at + 1),
            None if !letters.is_empty() && letters != typed && word.starts_with(letters) => {
                (*self.words.get(at + 1)? == typed[letters.len()..]).then_some((at + 2, false))
            }
            None => None,
        }
    }

    fn is_whole(&self, fit: &Fit) -> bool {
        fit.is_literal
            && (fit.next == self.written_words || fit.next == self.short_words && !self.is_shy)
    }
}

/// A name takes the words that go on with it. While several names fit, it also takes a word that
/// narrows them down. A name that is written whole wins over those that only begin so.
pub fn find(line: &Line, at: usize, names: &[&Name]) -> Option<Found> {
    if let Kind::Quoted(text) = line.kind(at)? {
        let key = name_key(text);
        let is_meant = |name: &Name| {
            name_key(&name.long()) == key || !name.is_shy && name_key(&name.short) == key
        };
        let names: Vec<_> = (0..names.len()).filter(|&index| is_meant(names[index])).collect();
        return (!names.is_empty()).then_some(Found { names, end: at + 1, is_whole: true });
    }
    let fit = |typed: &str, name: usize, word: usize, is_literal: bool| {
        let (next, ends_word) = names[name].fits(typed, word)?;
        Some(Fit { name, next, is_literal: is_literal && ends_word })
    };
    let mut fits = Vec::new();
    let first = line.word(at)?;
    for (index, name) in names.iter().enumerate() {
        let leads = (0..name.lead_words).chain(name.written_words..name.words.len());
        // A number in the middle of a name begins nothing, or it would be taken for a die.
        let leads = leads.filter(|&word| word == 0 || first.parse::<u32>().is_err());
        fits.extend(leads.filter_map(|word| fit(first, index, word, word == 0)));
    }
    let mut end = at + 1;
    while let Some(typed) = line.word(end) {
        let mut next: Vec<_> =
            fits.iter().filter_map(|it| fit(typed, it.name, it.next, it.is_literal)).collect();
        let (open, _) = meant(&fits, names);
        if next.is_empty() && open.len() > 1 {
            for &name in &open {
                let anywhere = 0..names[name].words.len();
                next.extend(anywhere.filter_map(|word| fit(typed, name, word, false)));
            }
            // A word that fits them all narrows nothing, so it belongs to the next answer.
            if meant(&next, names).0 == open {
                next.clear();
            }
        }
        if next.iter().all(|it| names[it.name].is_shy && !it.is_literal) {
            break;
        }
        (fits, end) = (next, end + 1);
    }
    let (names, is_whole) = meant(&fits, names);
    (!names.is_empty()).then_some(Found { names, end, is_whole })
}

fn meant(fits: &[Fit], names: &[&Name]) -> (Vec<usize>, bool) {
    let is_whole = fits.iter().any(|fit| names[fit.name].is_whole(fit));
    let counts = |fit: &&Fit| match is_whole {
        true => names[fit.name].is_whole(fit),
        false => !names[fit.name].is_shy,
    };
    let mut found: Vec<_> = fits.iter().filter(counts).map(|fit| fit.name).collect();
    found.dedup();
    (found, is_whole)
}

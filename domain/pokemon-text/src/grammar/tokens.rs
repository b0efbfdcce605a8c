//! Cuts a text into sentences, and those into tokens.

use std::sync::Arc;

use smol_str::{SmolStr, StrExt};

use super::reminders;
use super::words::TYPES;

#[derive(Clone, Debug, PartialEq)]
pub struct Token {
    pub printed: SmolStr,
    /// In lower case. Round brackets are `{` and `}`, because patterns group with round ones.
    pub word: SmolStr,
    /// The word without its ending, where the grammar does not need the ending.
    pub base: SmolStr,
}

pub struct Sentence {
    pub printed: Arc<str>,
    pub tokens: Vec<Token>,
}

/// Spellings that mean the same.
const SPELLINGS: &[(&str, &str)] = &[
    ("’", "'"),
    ("“", "\""),
    ("”", "\""),
    ("<i>", ""),
    ("</i>", ""),
    ("Pokemon", "Pokémon"),
    ("his or her", "their"),
    ("he or she", "they"),
    ("He or she", "They"),
    (" it's", " it is"),
    ("cannot", "can't"),
    ("LV. X", "LV.X"),
    ("Pokémon-", "Pokémon "),
    ("non-", "non "),
    ("-HP", " HP"),
    ("0HP", "0 HP"),
    ("{ex}", "ex"),
    ("v_atk", "V"),
    ("{G}", " Grass "),
    ("{R}", " Fire "),
    ("{W}", " Water "),
    ("{L}", " Lightning "),
    ("{P}", " Psychic "),
    ("{F}", " Fighting "),
    ("{D}", " Darkness "),
    ("{M}", " Metal "),
    ("{Y}", " Fairy "),
    ("{N}", " Dragon "),
    ("{C}", " Colorless "),
];

/// Their full stops end no sentence.
const ABBREVIATIONS: [&str; 5] = ["LV", "Mr", "Jr", "etc", "Lt"];

/// These match with or without a final "s".
const REGULAR: &str = "card counter coin condition tool prize draw shuffle put place discard \
    reveal flip choose return take get cost provide recover play evolve move heal remove look \
    show count use name type effect remain level stadium poké-power player";

fn base(word: &str) -> &str {
    match word {
        "an" => "a",
        "are" => "is",
        "aren't" => "isn't",
        "were" => "was",
        "has" => "have",
        "does" => "do",
        "doesn't" => "don't",
        "searches" => "search",
        "switches" => "switch",
        "attaches" => "attach",
        "abilities" => "ability",
        "poké-bodies" => "poké-body",
        _ => (word.strip_suffix('s'))
            .filter(|stem| REGULAR.split(' ').any(|it| it == *stem))
            .unwrap_or(word),
    }
}

impl Token {
    fn new(printed: &str) -> Self {
        let word = match printed {
            "(" => "{".into(),
            ")" => "}".into(),
            _ => printed.to_lowercase_smolstr(),
        };
        Self { printed: printed.into(), base: base(&word).into(), word }
    }

    pub fn is_capitalised(&self) -> bool {
        self.printed.starts_with(char::is_uppercase)
    }

    /// No card prints a number of five digits, and a bound keeps sums from overflowing.
    pub fn number(&self) -> Option<u16> {
        let is_plain = self.word.len() <= 4 && self.word.bytes().all(|it| it.is_ascii_digit());
        self.word.parse().ok().filter(|_| is_plain)
    }
}

pub fn tokens(text: &str) -> Vec<Token> {
    let mut text = text.to_owned();
    for (from, to) in SPELLINGS {
        if text.contains(from) {
            text = text.replace(from, to);
        }
    }
    let mut spaced = String::with_capacity(text.len() * 2);
    for c in text.chars() {
        match c {
            '.' if is_abbreviated(&spaced) => spaced.push(c),
            '.' | ',' | '(' | ')' | ':' | ';' | '"' | '•' | '+' => spaced.extend([' ', c, ' ']),
            '-' if spaced.ends_with(' ') => spaced.push_str("- "),
            '[' | ']' => spaced.push(' '),
            _ => spaced.push(c),
        }
    }
    let mut tokens = Vec::new();
    for word in spaced.split_whitespace() {
        match word.strip_suffix("'s") {
            Some(owner) if !owner.is_empty() => tokens.extend([owner, "'s"].map(Token::new)),
            _ => tokens.extend(symbols(word).unwrap_or(vec![word]).into_iter().map(Token::new)),
        }
    }
    tokens
}

fn is_abbreviated(before: &str) -> bool {
    let word = before.rsplit([' ', '(']).next();
    word.is_some_and(|word| ABBREVIATIONS.contains(&word))
}

/// Energy symbols are written without spaces, as in "ColorlessColorless".
fn symbols(mut word: &str) -> Option<Vec<&str>> {
    let mut symbols = Vec::new();
    while !word.is_empty() {
        let starts =
            |name: &str| word.get(..name.len()).is_some_and(|it| it.eq_ignore_ascii_case(name));
        let (name, _) = TYPES.iter().find(|(name, _)| starts(name))?;
        let (symbol, rest) = word.split_at(name.len());
        symbols.push(symbol);
        word = rest;
    }
    Some(symbols)
}

/// The sentences that say something. One that is all in brackets loses them.
pub fn sentences(text: &str) -> Vec<Sentence> {
    let sentences = split(text).into_iter().filter_map(|printed| {
        let mut tokens = reminders::without(tokens(printed));
        let is_bracketed = tokens.first().is_some_and(|it| it.printed == "(");
        let ends = |it: &mut Token| it.word == "." || is_bracketed && it.printed == ")";
        while tokens.pop_if(ends).is_some() {}
        if is_bracketed {
            tokens.remove(0);
        }
        (!tokens.is_empty()).then(|| Sentence { printed: printed.trim().into(), tokens })
    });
    sentences.collect()
}

/// A list of options with bullets stays one sentence.
fn split(text: &str) -> Vec<&str> {
    let (mut parts, mut start, mut depth) = (Vec::new(), 0, 0_usize);
    for (at, c) in text.char_indices() {
        let ends = match c {
            '•' => break,
            '(' => {
                depth += 1;
                false
            }
            ')' => {
                depth = depth.saturating_sub(1);
                depth == 0 && text[..at].ends_with('.')
            }
            '.' => {
                depth == 0
                    && !is_abbreviated(&text[..at])
                    && !goes_on(&text[start..at], &text[at + 1..])
            }
            _ => false,
        };
        if ends {
            parts.push(&text[start..=at]);
            start = at + 1;
        }
    }
    parts.push(&text[start..]);
    parts
}

/// A choice and the sentence that acts on it are one step.
fn goes_on(sentence: &str, rest: &str) -> bool {
    let next = rest.split('.').next().unwrap_or_default().trim();
    let picks_player = ["hoose a player", "you or your opponent", "have either player"]
        .iter()
        .any(|it| sentence.contains(it));
    next.ends_with("affected by that Special Condition")
        || ["If yes,", "If no,"].iter().any(|it| next.starts_with(it))
        || picks_player && next.to_lowercase().contains("that player")
}

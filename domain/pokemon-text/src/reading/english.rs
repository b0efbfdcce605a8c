//! Articles, lists, verb forms and clauses. Nothing here knows the game.

pub fn sentence(words: &str) -> String {
    let (brackets, words) = words.split_at(words.find(|it| it != '[').unwrap_or(0));
    let mut letters = words.chars();
    let capital: String = letters.next().into_iter().flat_map(char::to_uppercase).collect();
    format!("{brackets}{capital}{}.", letters.as_str())
}

/// The noun with "a" or "an".
pub fn a(noun: &str) -> String {
    let vowel = noun.starts_with(|letter| "aeiouAEIOU".contains(letter));
    format!("{} {noun}", if vowel { "an" } else { "a" })
}

/// The ending of a regular noun.
pub fn s(plural: bool) -> &'static str {
    if plural { "s" } else { "" }
}

/// "A", "A or B", "A, B or C".
pub fn list(items: impl IntoIterator<Item = impl ToString>, conjunction: &str) -> String {
    let items: Vec<_> = items.into_iter().map(|item| item.to_string()).collect();
    match items.split_last() {
        Some((last, rest @ [_, ..])) => format!("{} {conjunction} {last}", rest.join(", ")),
        _ => items.concat(),
    }
}

/// The words after a space if they apply, or else nothing.
pub fn aside(applies: bool, words: &str) -> String {
    if applies { format!(" {words}") } else { String::new() }
}

/// Puts a phrase that starts with a bare verb, or with "was", in agreement with its subject.
pub fn agree(phrase: &str, plural: bool, holds: bool) -> String {
    let (verb, rest) = phrase.split_at(phrase.find([' ', ',', ':']).unwrap_or(phrase.len()));
    let not = if holds { "" } else { "n't" };
    match (verb, plural) {
        ("be", false) => format!("is{not}{rest}"),
        ("be", true) => format!("are{not}{rest}"),
        ("was", false) => format!("was{not}{rest}"),
        ("was", true) => format!("were{not}{rest}"),
        (_, true) if holds => phrase.to_owned(),
        (_, true) => format!("don't {phrase}"),
        _ if !holds => format!("doesn't {phrase}"),
        ("have", _) => format!("has{rest}"),
        _ if verb.ends_with(['h', 'o', 's']) => format!("{verb}es{rest}"),
        _ => format!("{verb}s{rest}"),
    }
}

/// A part of a sentence.
pub enum Clause {
    /// Who acts, and a phrase that starts with a bare verb. With nobody, it is an order to "you".
    Act(Option<&'static str>, String),
    Fact(String),
    /// It would seem to cover whatever came after it in the sentence.
    Open(String),
}

impl Clause {
    /// The clauses in order, as a part of one sentence.
    pub fn join(clauses: &[Self]) -> String {
        let mut words = String::new();
        let mut last_subject = None;
        for (index, clause) in clauses.iter().enumerate() {
            let last = index + 1 == clauses.len();
            if index > 0 {
                words += if last { ", then " } else { ", " };
            }
            let subject = if let Self::Act(subject, _) = clause { *subject } else { None };
            words += &match clause {
                Self::Act(None, act) if last_subject.is_some() => format!("you {act}"),
                Self::Act(Some(_), act) if subject == last_subject => agree(act, false, true),
                Self::Act(Some(who), act) => format!("{who} {}", agree(act, false, true)),
                Self::Open(open) if !last => format!("[{open}]"),
                Self::Act(None, plain) | Self::Fact(plain) | Self::Open(plain) => plain.clone(),
            };
            last_subject = subject;
        }
        if clauses.is_empty() { "do nothing".to_owned() } else { words }
    }

    /// The same, for a place where more words follow.
    pub fn closed(clauses: &[Self]) -> String {
        let words = Self::join(clauses);
        if matches!(clauses.last(), Some(Self::Open(_))) { format!("[{words}]") } else { words }
    }
}

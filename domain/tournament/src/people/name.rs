//! Players' names: how they are searched, and how a child's is shown.

use matchbook_core::name_key;
use unicase::UniCase;
use unicode_normalization::UnicodeNormalization;

const ADULT_AGE: i32 = 18;
const MAX_WORD: usize = 64;

/// With only a year to go by, someone is a child until the year of their 18th birthday is over.
pub fn last_adult_birth_year(this_year: i32) -> i32 {
    this_year - ADULT_AGE - 1
}

/// In the order in which [`masked`] looks for the surname.
pub(crate) fn full_name(given: &str, surname: &str) -> String {
    let is_surname_first = given.chars().chain(surname.chars()).any(is_east_asian);
    if is_surname_first { [surname, given] } else { [given, surname] }.join(" ")
}

/// The first name and one initial. A name of one word is taken for a first name or a handle.
pub fn masked(name: &str) -> String {
    let name: String = name.nfc().collect();
    let (given, last) = first_and_last(&name);
    match last.and_then(|word| word.chars().find(|c| c.is_alphanumeric())) {
        // These scripts put the surname first, and often no space after it.
        _ if name.chars().any(is_east_asian) => name.trim().chars().last().map(|c| format!("…{c}")),
        Some(initial) => Some(format!("{given} {initial}.").trim_start().to_owned()),
        None => Some(given.to_owned()),
    }
    .unwrap_or_default()
}

/// Whether a typed name can be that of a known person. For a child only the public part of the name
/// is compared, so that the answer cannot confirm a guess at the surname.
pub fn could_be(typed: &str, known: &str, is_child: bool) -> bool {
    let [typed_words, known_words] = [typed, known].map(|name| search_words(&masked(name)));
    let given = |name| search_words(first_and_last(name).0);
    let has_one_word = |name: &str| !name.chars().any(is_east_asian) && surname(name).is_none();
    if (has_one_word(typed) || has_one_word(known)) && !known.chars().any(is_east_asian) {
        return given(typed) == given(known);
    }
    let last = |name| surname(name).map(|word| search_words(word).concat());
    typed_words == known_words
        && (is_child || last(typed) == last(known) || name_key(typed) == name_key(known))
}

/// The text without letter case, in any alphabet. Accents are kept.
pub fn fold_case(text: &str) -> String {
    UniCase::new(text.nfd().collect::<String>()).to_folded_case()
}

/// The word by which someone is called when only their surname is written.
pub fn surname(name: &str) -> Option<&str> {
    match name.chars().any(is_east_asian) {
        true => name.split([' ', '\u{3000}', ',']).find(|word| !word.is_empty()),
        false => first_and_last(name).1,
    }
}

fn first_and_last(name: &str) -> (&str, Option<&str>) {
    let (given, surname) = match name.split_once(',') {
        Some((before, after)) if !before.trim().contains(' ') => (after, before),
        Some((before, after)) if !is_suffix(after) => (after, before),
        Some((before, _)) => before.trim().split_once(' ').unwrap_or((before, "")),
        None => name.trim().split_once(char::is_whitespace).unwrap_or((name, "")),
    };
    let last = surname.split_whitespace().rfind(|word| !is_suffix(word));
    (given.split_whitespace().next().unwrap_or_default(), last)
}

pub(crate) fn is_suffix(word: &str) -> bool {
    ["jr", "sr", "ii", "iii", "iv"].contains(&name_key(word).as_str())
}

fn is_east_asian(c: char) -> bool {
    matches!(c, '\u{3040}'..='\u{30ff}' | '\u{3400}'..='\u{9fff}' | '\u{ac00}'..='\u{d7af}')
}

/// The words of a name or a query, with case, accents and punctuation folded away.
pub fn search_words(name: &str) -> Vec<String> {
    let words = name.split(|c: char| c.is_whitespace() || matches!(c, '-' | '‐' | '–' | ',' | '_'));
    let fold = |word| name_key(word).chars().take(MAX_WORD).map(plain).collect::<String>();
    words.map(fold).filter(|word| !word.is_empty()).collect()
}

/// What two spellings of one name share, whatever their case, accents and order of words.
pub fn comparable(name: &str) -> String {
    let mut words = search_words(name);
    words.sort_unstable();
    if words.is_empty() { name.to_owned() } else { words.join(" ") }
}

/// Whether the text has every word of one of the names, in any order.
pub fn is_named_in(text: &str, names: &[String]) -> bool {
    let parts = |text: &str| {
        let spaced = text.nfc().map(|c| if c.is_alphanumeric() { c } else { ' ' });
        search_words(&spaced.collect::<String>())
    };
    let words = parts(text);
    names.iter().any(|name| {
        let wanted = parts(name);
        let is_unspaced = name.chars().any(is_east_asian);
        let occurs = |part: &String| words.contains(part) || (is_unspaced && text.contains(part));
        !wanted.is_empty() && wanted.iter().all(occurs)
    })
}

/// Unicode does not take these letters apart, but people type them plain.
fn plain(letter: char) -> String {
    match letter {
        'ß' => "ss",
        'æ' => "ae",
        'œ' => "oe",
        'þ' => "th",
        'ø' => "o",
        'ł' => "l",
        'đ' | 'ð' => "d",
        'ı' => "i",
        'ς' => "σ",
        other => return other.into(),
    }
    .into()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_surname_is_cut_to_its_initial_however_it_is_written() {
        for (name, shown) in [
            ("Ash Ketchum", "Ash K."),
            ("Ketchum, Ash", "Ash K."),
            ("van der Berg, Anna", "Anna B."),
            ("Anna van der Berg", "Anna B."),
            ("Gary Oak Jr.", "Gary O."),
            ("Gary Oak, Jr.", "Gary O."),
            ("Zoé E\u{301}tienne", "Zoé É."),
            ("Misty", "Misty"),
            ("山田 太郎", "…郎"),
        ] {
            assert_eq!(masked(name), shown);
        }
    }

    #[test]
    fn a_surname_is_found_wherever_it_stands() {
        for name in ["Gary Oak", "Oak, Gary", "Gary Oak Jr.", "Gary Oak, Jr."] {
            assert_eq!(surname(name), Some("Oak"), "{name}");
        }
        assert_eq!([surname("山田 太郎"), surname("Misty")], [Some("山田"), None]);
    }

    #[test]
    fn a_name_joined_from_its_parts_hides_the_surname() {
        assert_eq!(masked(&full_name("Ash", "Ketchum")), "Ash K.");
        assert_eq!(masked(&full_name("小明", "王")), "…明");
    }

    #[test]
    fn a_childs_name_is_compared_only_as_far_as_it_is_public() {
        for (typed, known, as_adult, as_child) in [
            ("OAK, Zoe", "Zoé Ann Oak", true, true),
            ("Zoé", "Zoé Oak", true, true),
            ("Zoé Oak", "Zoé", true, true),
            ("山田太郎", "山田 太郎", true, true),
            ("Zoé Olsen", "Zoé Oak", false, true),
            ("佐藤 次郎", "山田 太郎", false, true),
            ("Zoé Elm", "Zoé Oak", false, false),
            ("Max Oak", "Zoé Oak", false, false),
            ("ZoéOak", "Zoé Oak", false, false),
        ] {
            let answers = [false, true].map(|is_child| could_be(typed, known, is_child));
            assert_eq!(answers, [as_adult, as_child], "{typed}");
        }
    }

    #[test]
    fn a_mention_needs_the_whole_name() {
        let names = ["Zoé Oak".to_owned(), "4471".to_owned()];
        assert!(is_named_in("OAK, Zoe's deck was short", &names));
        assert!(is_named_in("id:4471", &names));
        assert!(!is_named_in("Gary Oak (44712)", &names));
    }

    #[test]
    fn search_ignores_case_accents_and_punctuation() {
        assert_eq!(search_words("Søren O’Groß-ŁĘCKI"), ["soren", "ogross", "lecki"]);
        assert!(search_words(" % ' ").is_empty());
    }
}

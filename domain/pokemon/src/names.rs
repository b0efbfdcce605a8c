//! What is part of a card's name, and what people only write beside it.

use std::borrow::Cow;
use std::sync::LazyLock;

use matchbook_core::name_key;
use regex::Regex;
use smol_str::SmolStr;

/// A subtitle, a level or `δ`. Brackets around a number hold a printing, and around one letter an
/// Unown's name.
static ADDITION: LazyLock<Regex> = LazyLock::new(|| {
    Regex::new(r"(?i)\s*(?:[(\[][^()\[\]0-9]{2,}[)\]]|\(?\blv\.?\s*[0-9]+\)?|δ|\bdelta species)$")
        .expect("the pattern is valid")
});

static GENDER: LazyLock<Regex> = LazyLock::new(|| {
    Regex::new(r"(?i)[\s-]+\(?(?:(f|female)|m|male)\)?$").expect("the pattern is valid")
});

/// The name without a subtitle, a level or `δ`.
pub fn without_additions(mut name: &str) -> &str {
    while let Some(addition) = ADDITION.find(name).filter(|it| it.start() > 0) {
        // "(Female)" stands for a sign.
        if GENDER.is_match(name) {
            break;
        }
        name = &name[..addition.start()];
    }
    name
}

/// Like [`without_additions`], with `♀` and `♂` for the letters that are typed for them. A real name
/// can end in such a letter, so this is for one that is not found as it is written.
pub fn plain(written: &str) -> Cow<'_, str> {
    let name = without_additions(written);
    GENDER.replace(name, |found: &regex::Captures| if found.get(1).is_some() { " ♀" } else { " ♂" })
}

/// Whether a name ends in `EX` and not in `ex`. `None` if it has neither, or its letter case does
/// not tell, as in `Mewtwo Ex` and `MEWTWO EX`.
fn is_capital_ex(name: &str) -> Option<bool> {
    let (stem, ending) = without_additions(name).rsplit_once([' ', '-', '‐', '‑', '–'])?;
    match ending {
        "ex" => Some(false),
        "EX" if stem.contains(char::is_lowercase) || name.contains("-EX") => Some(true),
        _ => None,
    }
}

/// `Mewtwo-EX` and `Mewtwo ex` are different names, though they fold to one.
pub fn tells_apart(one: &str, other: &str) -> bool {
    is_capital_ex(one).zip(is_capital_ex(other)).is_some_and(|(one, other)| one != other)
}

/// Equal for two printed names that are one name.
pub fn key(printed: &str) -> (SmolStr, bool) {
    (name_key(printed), is_capital_ex(printed) == Some(true))
}

/// Whether `written` is a way to write the name `printed`.
pub fn means(written: &str, printed: &str) -> bool {
    let key = name_key(without_additions(printed));
    let ways = [without_additions(written), &plain(written)].map(name_key);
    ways.contains(&key) && !tells_apart(written, printed)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn additions_make_no_new_name() {
        for (written, printed) in [
            ("Ann's Notes (Aunt Bea)", "Ann's Notes"),
            ("Ann's Notes [Aunt Bea]", "Ann's Notes (Uncle Cy)"),
            ("Moth LV.44", "Moth"),
            ("Moth δ (Lv. 7)", "Moth"),
            ("Moth", "Moth δ"),
            ("Moth F", "Moth ♀"),
            ("Moth (male) lv9", "Moth♂"),
            ("Glyph F", "Glyph [F]"),
            ("Moth EX", "Moth-EX"),
            ("Moth-ex δ", "Moth ex"),
            ("MOTH EX", "Moth ex"),
        ] {
            assert!(means(written, printed), "{written}");
        }
    }

    #[test]
    fn what_is_printed_as_part_of_a_name_does() {
        for (written, printed) in [
            ("Moth LV.X", "Moth"),
            ("Moth M", "Moth ♀"),
            ("Glyph [A]", "Glyph [B]"),
            ("Moth EX", "Moth ex"),
            ("MOTH-EX", "Moth ex"),
            ("Moth-ex", "Moth EX"),
        ] {
            assert!(!means(written, printed), "{written}");
        }
    }
}

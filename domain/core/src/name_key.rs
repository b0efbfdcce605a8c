use smol_str::{SmolStr, SmolStrBuilder};
use unicode_normalization::{UnicodeNormalization, char::is_combining_mark};

/// Folds a name so that case, accents, spacing and punctuation do not tell two apart.
pub fn name_key(name: &str) -> SmolStr {
    let mut key = SmolStrBuilder::new();
    for word in name.split_whitespace() {
        // "Unown ?" and "Unown !" differ by nothing else.
        if word == "?" || word == "!" {
            key.push_str(word);
        } else if word.is_ascii() {
            let letters = word.chars().filter(char::is_ascii_alphanumeric);
            letters.for_each(|letter| key.push(letter.to_ascii_lowercase()));
        } else {
            let letters = word.nfkd().filter(|&c| !is_combining_mark(c) && tells_names_apart(c));
            letters.flat_map(char::to_lowercase).for_each(|letter| key.push(letter));
        }
    }
    key.finish()
}

fn tells_names_apart(c: char) -> bool {
    c.is_alphanumeric() || matches!(c, '♀' | '♂' | '☆' | '★' | '◇')
}

#[cfg(test)]
mod tests {
    use super::name_key;

    #[test]
    fn ways_of_typing_one_name_agree() {
        assert_eq!(name_key("Rancher’s  Pokégear"), "rancherspokegear");
        assert_eq!(name_key("rancher's\u{a0}POKE\u{301}-GEAR"), "rancherspokegear");
    }

    #[test]
    fn a_symbol_that_makes_the_name_is_kept() {
        assert_ne!(name_key("Nidoran ♀"), name_key("Nidoran ♂"));
        assert_ne!(name_key("Unown ?"), name_key("Unown !"));
    }
}

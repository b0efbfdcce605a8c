//! The client's own sentences, and its names for cards, in one language.

use std::collections::HashMap;
use std::sync::LazyLock;

use matchbook_core::text;

use crate::corpus;

/// Each column of the table of sentences, with its language in the card data.
pub const LANGUAGES: [(&str, &str); 7] = [
    ("en", "en"),
    ("es", "es"),
    ("es_la", "es-mx"),
    ("de", "de"),
    ("fr", "fr"),
    ("it", "it"),
    ("ptbr", "pt"),
];

static SENTENCES: LazyLock<HashMap<String, Vec<String>>> = LazyLock::new(|| {
    let table = text::decode(&corpus::read("pokemon/live-sentences.tsv")).unwrap();
    let rows = table.lines().map(|row| {
        let (key, texts) = row.split_once('\t').unwrap();
        (
            key.trim_start_matches("blog_loc_").to_owned(),
            texts.split('\t').map(str::to_owned).collect(),
        )
    });
    rows.collect()
});

/// An index into [`LANGUAGES`].
#[derive(Clone, Copy)]
pub struct Language(pub usize);

impl Language {
    /// `values` fill the blanks in the order in which the English sentence has them.
    pub fn say(self, key: &str, values: &[&str]) -> String {
        let (english, own) = (&SENTENCES[key][0], &SENTENCES[key][self.0]);
        let mut blanks = Vec::new();
        for blank in english.split('[').skip(1).map(|it| it.split(']').next().unwrap()) {
            blanks.extend((!blanks.contains(&blank)).then_some(blank));
        }
        assert_eq!(blanks.len(), values.len(), "{key}");
        let fill = |text: String, (blank, value): (&&str, &&str)| {
            text.replace(&format!("[{blank}]"), value)
        };
        blanks.iter().zip(values).fold(own.clone(), fill)
    }

    /// The name of a card, or of one of its attacks or Abilities.
    pub fn name(self, card: &str, name: &str) -> String {
        let language = LANGUAGES[self.0].1;
        let found = [language, &language[..2]].into_iter().find_map(|language| {
            corpus::both_sources().printings(card).iter().find_map(|card| {
                let names = card.translations();
                names.of(name).find(|it| names.original(language, it).is_some())
            })
        });
        found.unwrap_or(name).to_owned()
    }
}

//! A TCGdex set, under the ids and codes that pokemon-tcg-data gives it and its cards.

use chrono::NaiveDate;
use serde::Deserialize;

use crate::deck_list::long_code;

/// The ids that do not follow from the rule in [`SetFile::id`].
const RENAMED: [(&str, &str); 9] = [
    ("lc", "base6"),
    ("hgssp", "hsp"),
    ("sm3.5", "sm35"),
    ("sm7.5", "sm75"),
    ("swsh3.5", "swsh35"),
    ("swsh4.5", "swsh45"),
    ("swsh10.5", "pgo"),
    ("sv10.5b", "zsv10pt5"),
    ("sv10.5w", "rsv10pt5"),
];

/// The series Pokémon TCG Pocket and the set My First Battle are games with other rules. Their
/// cards have the names of real ones.
const OTHER_GAMES: [&str; 2] = ["tcgp", "mfb"];

/// A series has only the `id`.
#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub(super) struct SetFile {
    id: String,
    release_date: Option<String>,
    abbreviations: Option<Abbreviations>,
    tcg_online: Option<String>,
}

#[derive(Deserialize)]
struct Abbreviations {
    official: Option<String>,
}

impl SetFile {
    pub fn is_of_another_game(&self) -> bool {
        OTHER_GAMES.contains(&self.id.as_str())
    }

    /// `sv06.5` becomes `sv6pt5`.
    pub fn id(&self) -> String {
        if let Some((_, renamed)) = RENAMED.iter().find(|(id, _)| *id == self.id) {
            return (*renamed).to_owned();
        }
        let number = self.id.trim_start_matches(|c: char| c.is_ascii_alphabetic());
        let series = self.id.strip_suffix(number).unwrap_or_default();
        format!("{series}{}", unpadded(number).replace('.', "pt"))
    }

    /// The id of the card in the file `number.ts`.
    pub fn card_id(&self, number: &str) -> String {
        let set = self.id();
        // There, a gallery of Sword & Shield is a set of its own, such as `swsh9tg`.
        let is_gallery = |part: &&str| {
            set.starts_with("swsh")
                && !set.ends_with(part)
                && number.to_lowercase().starts_with(part)
        };
        let gallery = ["tg", "gg", "sv"].into_iter().find(is_gallery).unwrap_or_default();
        format!("{set}{gallery}-{}", unpadded(number))
    }

    /// The code in deck lists.
    pub fn code(&self) -> Option<&str> {
        let official = self.abbreviations.as_ref().and_then(|it| it.official.as_deref());
        self.tcg_online.as_deref().or(official).map(long_code)
    }

    pub fn released(&self) -> Option<NaiveDate> {
        self.release_date.as_deref()?.parse().ok()
    }
}

fn unpadded(number: &str) -> &str {
    let zeros = number.len() - number.trim_start_matches('0').len();
    let keeps_a_digit = number[zeros..].starts_with(|c: char| c.is_ascii_digit());
    &number[if keeps_a_digit { zeros } else { zeros.saturating_sub(1) }..]
}

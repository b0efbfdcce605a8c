//! A card's names in other languages. The catalogue keeps them, and no match's log does.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};
use smol_str::SmolStr;
use utoipa::ToSchema;

use crate::name_key;

/// For each language, the translation of the card's name and of its attacks' and abilities' names.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize, ToSchema)]
#[serde(from = "ByLanguage", into = "ByLanguage")]
#[schema(value_type = BTreeMap<String, BTreeMap<String, String>>, example = json!({"fr": {"Cindrel": "Cendrel"}}))]
pub struct Translations(Vec<Translation>);

/// The form in JSON. Thousands of small maps would take far more memory than a list does.
type ByLanguage = BTreeMap<SmolStr, BTreeMap<SmolStr, SmolStr>>;

#[derive(Clone, Debug, PartialEq, Eq)]
struct Translation {
    language: SmolStr,
    original: SmolStr,
    translated: SmolStr,
}

impl Translations {
    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    /// What a name on the card is in each language where it differs.
    pub fn of(&self, original: &str) -> impl Iterator<Item = &str> {
        let key = name_key(original);
        self.0
            .iter()
            .filter(move |it| name_key(&it.original) == key)
            .map(|it| it.translated.as_str())
    }

    /// The name on the card that `translated` stands for in a language such as `fr`.
    pub fn original(&self, language: &str, translated: &str) -> Option<&str> {
        let key = name_key(translated);
        let mut names = self.0.iter().filter(|it| it.language == language);
        names.find(|it| name_key(&it.translated) == key).map(|it| it.original.as_str())
    }
}

impl From<ByLanguage> for Translations {
    fn from(languages: ByLanguage) -> Self {
        let of_language = |(language, names): (SmolStr, BTreeMap<_, _>)| {
            names.into_iter().map(move |(original, translated)| Translation {
                language: language.clone(),
                original,
                translated,
            })
        };
        Self(languages.into_iter().flat_map(of_language).collect())
    }
}

impl From<Translations> for ByLanguage {
    fn from(translations: Translations) -> Self {
        let mut languages = Self::new();
        for Translation { language, original, translated } in translations.0 {
            languages.entry(language).or_default().insert(original, translated);
        }
        languages
    }
}

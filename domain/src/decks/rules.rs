//! The rules that name decks, as they are written, stored and sent.

use std::collections::BTreeMap;
use std::ops::Not;

use matchbook_core::{Ruleset, name_key};
use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use super::card_key;

const MOST_ITEMS: usize = 1000;
const LONGEST_NAME: usize = 120;

/// How one ruleset's decks get their archetypes. The first rule that fits names a deck. If none
/// does, its leading theme names it, or else its leading Pokémon or unit.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize, ToSchema)]
#[serde(default, deny_unknown_fields)]
pub struct Archetypes {
    pub rules: Vec<ArchetypeRule>,
    pub themes: Vec<ArchetypeTheme>,
    /// Cards that many decks play, and that therefore never lead one. An ending is ignored here.
    pub support: Vec<String>,
    /// The last words of a name that mark a main card, such as `ex`. An archetype drops them.
    pub endings: Vec<String>,
    /// For each side of the game, the words that begin the name of a theme or a leading card.
    pub sides: BTreeMap<String, String>,
    /// How many Pokémon or units a deck must show for a theme or a leading card to name it. With
    /// none given, only `rules` name decks.
    pub least_shown: Option<u16>,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub struct ArchetypeRule {
    pub name: String,
    /// The deck must meet all of them.
    pub needs: Vec<ArchetypeNeed>,
    /// The deck must have none of these cards.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub unless: Vec<String>,
    /// It is tried last, after the theme and the leading card. This suits cards that other decks
    /// also play as support.
    #[serde(default, skip_serializing_if = "Not::not")]
    pub tentative: bool,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub struct ArchetypeNeed {
    /// Cards by name. Case, accents and punctuation are ignored.
    pub any: Vec<String>,
    /// How many copies of them the deck must have shown in all. The default is 1.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub copies: Option<u16>,
}

/// A kind of unit that a deck can be built around.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub struct ArchetypeTheme {
    pub name: String,
    /// A unit counts for the first theme that has a word of its subtype.
    pub traits: Vec<String>,
}

impl Archetypes {
    pub fn built_in(ruleset: &dyn Ruleset) -> Self {
        // A test reads every game's file.
        serde_json::from_str(ruleset.archetypes()).unwrap_or_default()
    }

    /// Says which field is wrong, and how.
    pub fn check(&self, ruleset: &dyn Ruleset) -> Result<(), String> {
        check_length("rules", self.rules.len(), 0)?;
        for (index, rule) in self.rules.iter().enumerate() {
            rule.check(&format!("rules[{index}]"))?;
        }
        check_length("themes", self.themes.len(), 0)?;
        for (index, theme) in self.themes.iter().enumerate() {
            check_name(&format!("themes[{index}].name"), &theme.name)?;
            check_names(&format!("themes[{index}].traits"), &theme.traits, 1)?;
            check_words(&format!("themes[{index}].traits"), &theme.traits)?;
        }
        check_names("support", &self.support, 0)?;
        check_names("endings", &self.endings, 0)?;
        check_words("endings", &self.endings)?;
        if self.sides.keys().any(|side| !ruleset.sides().contains(&side.as_str())) {
            return Err(match ruleset.sides() {
                [] => "`sides` must be empty, since this game has none.".to_owned(),
                sides => format!("The keys of `sides` are among: {}.", sides.join(", ")),
            });
        }
        self.sides.iter().try_for_each(|(side, name)| check_name(&format!("sides.{side}"), name))
    }
}

impl ArchetypeRule {
    fn check(&self, field: &str) -> Result<(), String> {
        check_name(&format!("{field}.name"), &self.name)?;
        check_length(&format!("{field}.needs"), self.needs.len(), 1)?;
        check_names(&format!("{field}.unless"), &self.unless, 0)?;
        let barred: Vec<_> = self.unless.iter().map(|card| card_key(card)).collect();
        for (index, need) in self.needs.iter().enumerate() {
            let field = format!("{field}.needs[{index}]");
            check_names(&format!("{field}.any"), &need.any, 1)?;
            if need.copies == Some(0) {
                return Err(format!("`{field}.copies` is at least 1."));
            }
            if let Some(card) = need.any.iter().find(|card| barred.contains(&card_key(card))) {
                return Err(format!("`{field}` asks for {card}, which `unless` rules out."));
            }
        }
        Ok(())
    }
}

fn check_length(field: &str, length: usize, least: usize) -> Result<(), String> {
    let fits = (least..=MOST_ITEMS).contains(&length);
    fits.then_some(()).ok_or_else(|| format!("`{field}` holds {least} to {MOST_ITEMS} items."))
}

fn check_names(field: &str, names: &[String], least: usize) -> Result<(), String> {
    check_length(field, names.len(), least)?;
    names.iter().enumerate().try_for_each(|(at, name)| check_name(&format!("{field}[{at}]"), name))
}

fn check_words(field: &str, words: &[String]) -> Result<(), String> {
    match words.iter().position(|word| word.contains([' ', '-'])) {
        Some(at) => Err(format!("`{field}[{at}]` is one word, with no space or hyphen.")),
        None => Ok(()),
    }
}

fn check_name(field: &str, name: &str) -> Result<(), String> {
    // Bidirectional controls would reverse the text shown around the name.
    let is_code =
        |c: char| c.is_control() || matches!(c, '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}');
    let is_too_long = name.chars().count() > LONGEST_NAME;
    if is_too_long || name_key(name).is_empty() || name.contains(is_code) || name.trim() != name {
        return Err(format!(
            "`{field}` is 1 to {LONGEST_NAME} characters with a letter or digit, no control \
             codes, and no space at either end."
        ));
    }
    Ok(())
}

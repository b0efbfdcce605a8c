//! The ways in which files write Energy types and basic Energy cards.

use matchbook_core::{Card, CardId, Catalogue, name_key};

use crate::facts::{Facts, Kind, Type};

const TYPES: [(Type, &str, char); 11] = [
    (Type::Grass, "Grass", 'G'),
    (Type::Fire, "Fire", 'R'),
    (Type::Water, "Water", 'W'),
    (Type::Lightning, "Lightning", 'L'),
    (Type::Psychic, "Psychic", 'P'),
    (Type::Fighting, "Fighting", 'F'),
    (Type::Darkness, "Darkness", 'D'),
    (Type::Metal, "Metal", 'M'),
    (Type::Fairy, "Fairy", 'Y'),
    (Type::Dragon, "Dragon", 'N'),
    (Type::Colorless, "Colorless", 'C'),
];

pub(super) fn type_named(name: &str) -> Option<Type> {
    let key = name_key(name);
    let name = if key == "dark" { "darkness" } else { &key };
    TYPES.iter().find(|(_, word, _)| word.eq_ignore_ascii_case(name)).map(|(kind, ..)| *kind)
}

pub(super) fn type_lettered(letter: char) -> Option<Type> {
    TYPES.iter().find(|(.., symbol)| *symbol == letter).map(|(kind, ..)| *kind)
}

/// Writes `Basic {P} Energy` as `Basic Psychic Energy`.
pub(super) fn spell_out(name: &str) -> String {
    if !name.contains('{') {
        return name.to_owned();
    }
    let spell = |name: String, (_, word, letter): &(Type, &str, char)| {
        name.replace(&format!("{{{letter}}}"), word)
    };
    TYPES.iter().fold(name.to_owned(), spell)
}

/// Writes `{C}{C}` or `[C][C]` in a card's text as `ColorlessColorless`, as pokemon-tcg-data does.
pub(super) fn spell_out_text(text: &str) -> String {
    if !text.contains('[') {
        return spell_out(text);
    }
    let spell = |text: String, (_, word, letter): &(Type, &str, char)| {
        text.replace(&format!("[{letter}]"), word)
    };
    TYPES.iter().fold(spell_out(text), spell)
}

/// The type of `Fire Energy` or `Basic Fire Energy`.
pub(super) fn basic_type(name: &str) -> Option<Type> {
    let key = name_key(name);
    let word = key.strip_prefix("basic").unwrap_or(&key).strip_suffix("energy")?;
    type_named(word).filter(|kind| !matches!(kind, Type::Dragon | Type::Colorless))
}

/// The basic Energy card with this name. All printings are alike, so it needs no catalogue.
pub(super) fn basic_card(name: &str, catalogue: &Catalogue<Facts>) -> Option<Card<Facts>> {
    let provided = basic_type(name)?;
    let kind = Some(Kind::BasicEnergy);
    let is_basic = |card: &&Card<Facts>| card.facts().is_some_and(|facts| facts.kind == kind);
    catalogue.printings(name).iter().find(is_basic).cloned().or_else(|| {
        let name = format!("Basic {provided:?} Energy");
        let facts = Facts { kind, provides: Some(vec![provided]), ..Facts::default() };
        Some(Card::new(CardId::new(&name), &name, Some(facts)))
    })
}

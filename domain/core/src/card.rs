use std::borrow::Cow;
use std::fmt;
use std::sync::Arc;

use foldhash::HashMap;
use serde::de::value::MapAccessDeserializer;
use serde::de::{self, IgnoredAny, MapAccess};
use serde::{Deserialize, Deserializer, Serialize, Serializer};
use serde_json::Value;
use smol_str::SmolStr;
use utoipa::ToSchema;

use super::schemas::AnyFacts;
use super::secret::Audience;
use super::{CardText, Data, Translations};
use crate::name_key;

/// A printing in the card catalogue, or the name of a card that is known by nothing else.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize, ToSchema)]
#[schema(value_type = String)]
pub struct CardId(SmolStr);

impl CardId {
    pub fn new(id: &str) -> Self {
        Self(id.into())
    }

    pub fn as_str(&self) -> &str {
        &self.0
    }
}

impl fmt::Display for CardId {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(&self.0)
    }
}

/// What is printed on a card, as far as one game's rules need it.
pub trait CardFacts: Data + PartialEq {
    /// Refuses facts that are well formed but could not be played with, as they join a catalogue.
    fn check(&self) -> Result<(), String> {
        Ok(())
    }

    /// Copies facts that this import lacks from the earlier version of the same card.
    fn inherit(&mut self, _earlier: &Self) {}

    /// The name without what people add to it that makes no new name, such as a subtitle.
    fn plain_name(written: &str) -> Cow<'_, str> {
        written.into()
    }

    /// Whether two names that fold to one key are different names all the same.
    fn tells_apart(_one: &str, _other: &str) -> bool {
        false
    }

    /// The facts that are true of all these printings of one name.
    fn shared_by(printings: &[&Self]) -> Option<Self> {
        let (first, rest) = printings.split_first()?;
        rest.iter().all(|other| other == first).then(|| (*first).clone())
    }
}

/// A card's name and, when they are known, its facts. Cheap to clone.
#[derive(Debug, PartialEq)]
pub struct Card<F>(pub(super) Arc<Printing<F>>);

#[derive(Debug, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct Printing<F> {
    id: CardId,
    name: SmolStr,
    #[serde(skip)]
    key: SmolStr,
    #[serde(skip_serializing_if = "Option::is_none")]
    facts: Option<F>,
    /// Only a catalogue writes them, through [`Card::in_full`].
    #[serde(default, skip_serializing)]
    translations: Translations,
    /// A card that a search gave may be sent back as it is.
    #[serde(default, skip_serializing, rename = "texts")]
    _texts: IgnoredAny,
}

// A card that was replayed from a log has no translations, and is the same card.
impl<F: PartialEq> PartialEq for Printing<F> {
    fn eq(&self, other: &Self) -> bool {
        self.id == other.id && self.name == other.name && self.facts == other.facts
    }
}

impl<F> Card<F> {
    pub fn new(id: CardId, name: &str, facts: Option<F>) -> Self {
        Self::translated(id, name, facts, Translations::default())
    }

    pub fn translated(
        id: CardId,
        name: &str,
        facts: Option<F>,
        translations: Translations,
    ) -> Self {
        let (name, key) = (name.into(), name_key(name));
        Self(Arc::new(Printing { id, name, key, facts, translations, _texts: IgnoredAny }))
    }

    /// A card that is known by its name alone.
    pub fn named(name: &str) -> Self {
        Self::new(CardId::new(name), name, None)
    }

    pub fn id(&self) -> &CardId {
        &self.0.id
    }

    pub fn name(&self) -> &str {
        &self.0.name
    }

    /// The folded name: equal for all printings and spellings of it.
    pub fn key(&self) -> &SmolStr {
        &self.0.key
    }

    pub fn facts(&self) -> Option<&F> {
        self.0.facts.as_ref()
    }

    /// Empty unless the card comes from a catalogue.
    pub fn translations(&self) -> &Translations {
        &self.0.translations
    }
}

impl<F: CardFacts> Card<F> {
    /// This card, with what it lacks taken from an earlier version of it.
    pub fn inheriting(&self, earlier: &Self) -> Self {
        let mut facts = self.facts().cloned();
        if let Some((facts, earlier)) = facts.as_mut().zip(earlier.facts()) {
            facts.inherit(earlier);
        }
        let named = if self.translations().is_empty() { earlier } else { self };
        Self::translated(self.id().clone(), self.name(), facts, named.translations().clone())
    }

    /// The card as a catalogue holds it.
    pub(super) fn in_full(&self) -> impl Serialize {
        #[derive(Serialize)]
        struct InFull<'a, F> {
            id: &'a CardId,
            name: &'a str,
            #[serde(skip_serializing_if = "Option::is_none")]
            facts: Option<&'a F>,
            #[serde(skip_serializing_if = "Option::is_none")]
            translations: Option<&'a Translations>,
        }

        let translations = Some(self.translations()).filter(|it| !it.is_empty());
        InFull { id: self.id(), name: self.name(), facts: self.facts(), translations }
    }
}

impl<F> Clone for Card<F> {
    fn clone(&self) -> Self {
        Self(Arc::clone(&self.0))
    }
}

impl<F: Serialize> Serialize for Card<F> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        self.0.serialize(serializer)
    }
}

impl<'de, F: Deserialize<'de>> Deserialize<'de> for Card<F> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let Printing { id, name, facts, translations, .. } = Printing::deserialize(deserializer)?;
        Ok(Self::translated(id, &name, facts, translations))
    }
}

/// A card in an action: its id, its name, or a description of it.
#[derive(Clone, Debug, PartialEq, Serialize, ToSchema)]
#[serde(untagged)]
pub enum CardRef {
    Named(String),
    Described(CardDescription),
}

/// A card with its printed facts, in the shape that its game gives them.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub struct CardDescription {
    /// The name, when left out.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub id: Option<String>,
    pub name: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schema(value_type = Option<AnyFacts>)]
    pub facts: Option<Value>,
    /// A catalogue keeps them, and an action ignores them.
    #[serde(default, skip_serializing_if = "Translations::is_empty")]
    pub translations: Translations,
    /// A search adds them. They follow from the facts, so they are ignored in a request.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub texts: Vec<CardText>,
}

impl From<&CardId> for CardRef {
    fn from(id: &CardId) -> Self {
        id.as_str().into()
    }
}

impl From<&str> for CardRef {
    fn from(name: &str) -> Self {
        Self::Named(name.to_owned())
    }
}

// An untagged enum would answer every mistake with "did not match any variant".
impl<'de> Deserialize<'de> for CardRef {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        struct Visitor;

        impl<'de> de::Visitor<'de> for Visitor {
            type Value = CardRef;

            fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
                f.write_str("a card's id or name, or an object with its name and facts")
            }

            fn visit_str<E>(self, name: &str) -> Result<CardRef, E> {
                Ok(name.into())
            }

            fn visit_map<A: MapAccess<'de>>(self, map: A) -> Result<CardRef, A::Error> {
                CardDescription::deserialize(MapAccessDeserializer::new(map))
                    .map(CardRef::Described)
            }
        }

        deserializer.deserialize_any(Visitor)
    }
}

/// The cards that one viewer has seen in a match. Each is kept with the viewers who are known to
/// have its facts too, so that those are not stored again.
#[derive(Clone, Debug, PartialEq)]
pub struct Cards<F>(Arc<HashMap<CardId, (Card<F>, Audience)>>);

impl<F: CardFacts> Cards<F> {
    pub(super) fn new() -> Self {
        Self(Arc::default())
    }

    pub fn get(&self, id: &CardId) -> Card<F> {
        self.find(id).cloned().unwrap_or_else(|| Card::named(id.as_str()))
    }

    pub fn name<'a>(&'a self, id: &'a CardId) -> &'a str {
        self.find(id).map_or(id.as_str(), Card::name)
    }

    pub fn facts(&self, id: &CardId) -> Option<&F> {
        self.find(id)?.facts()
    }

    /// These cards, and one that an action names before any event has.
    pub fn with(&self, card: &Card<F>) -> Self {
        let mut cards = self.clone();
        if self.find(card.id()).is_none_or(|known| !Arc::ptr_eq(&known.0, &card.0)) {
            cards.learn(std::slice::from_ref(card), Audience::JUDGES);
        }
        cards
    }

    pub fn find(&self, id: &CardId) -> Option<&Card<F>> {
        self.0.get(id).map(|(card, _)| card)
    }

    pub fn iter(&self) -> impl Iterator<Item = &Card<F>> {
        let mut cards: Vec<_> = self.0.values().map(|(card, _)| card).collect();
        cards.sort_by_key(|card| card.id());
        cards.into_iter()
    }

    pub(super) fn count(&self) -> usize {
        self.0.len()
    }

    pub(super) fn is_known_to(&self, card: &Card<F>, audience: Audience) -> bool {
        self.0.get(card.id()).is_some_and(|(known, by)| known == card && by.includes(audience))
    }

    pub(super) fn learn(&mut self, cards: &[Card<F>], audience: Audience) {
        for card in cards {
            let by = match self.0.get(card.id()) {
                Some((known, by)) if known == card => by.and(audience),
                _ => audience,
            };
            Arc::make_mut(&mut self.0).insert(card.id().clone(), (card.clone(), by));
        }
    }
}

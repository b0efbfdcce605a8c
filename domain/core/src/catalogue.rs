use std::any::Any;
use std::collections::{BTreeMap, HashMap};
use std::sync::OnceLock;

use serde_json::Value;
use smol_str::SmolStr;

use super::{Card, CardFacts, CardId, Digest, NamedDeck, SetTexts};
use crate::name_key;

/// An immutable set of one game's cards. A match pins one by its hash.
pub struct Catalogue<F> {
    cards: BTreeMap<CardId, Card<F>>,
    by_name: HashMap<SmolStr, Vec<Card<F>>>,
    hash: Digest,
    by_translated_name: OnceLock<HashMap<SmolStr, Vec<Card<F>>>>,
    /// Counted once, because that compiles every text.
    pub(super) texts_by_set: OnceLock<Vec<SetTexts>>,
}

impl<F: CardFacts> Catalogue<F> {
    /// Of two cards with one id, the later is kept.
    pub fn new(cards: impl IntoIterator<Item = Card<F>>) -> Self {
        let cards: BTreeMap<_, _> =
            cards.into_iter().map(|card| (card.id().clone(), card)).collect();
        let mut by_name: HashMap<_, Vec<_>> = HashMap::new();
        for card in cards.values() {
            by_name.entry(card.key().clone()).or_default().push(card.clone());
        }
        let hash = Digest::of(to_json(&cards).as_bytes());
        Self {
            cards,
            by_name,
            hash,
            by_translated_name: OnceLock::new(),
            texts_by_set: OnceLock::new(),
        }
    }

    /// Reads a stored catalogue. It keeps the hash of the stored bytes, even if this version would
    /// write the same cards differently.
    pub(super) fn from_json(json: &str) -> serde_json::Result<Self> {
        let cards: Vec<Card<F>> = serde_json::from_str(json)?;
        Ok(Self { hash: Digest::of(json.as_bytes()), ..Self::new(cards) })
    }

    pub fn get(&self, id: &str) -> Option<&Card<F>> {
        self.cards.get(&CardId::new(id))
    }

    pub fn iter(&self) -> impl Iterator<Item = &Card<F>> {
        self.cards.values()
    }

    pub fn printings(&self, name: &str) -> &[Card<F>] {
        self.by_name.get(&name_key(name)).map_or(&[], Vec::as_slice)
    }

    /// The printings that a person means by a name, as the game reads names.
    pub fn meant_by(&self, written: &str) -> Vec<Card<F>> {
        let of = |name: &str| -> Vec<_> {
            let printings = self.printings(name).iter();
            printings.filter(|card| !F::tells_apart(name, card.name())).cloned().collect()
        };
        let exact = of(written);
        if exact.is_empty() { of(&F::plain_name(written)) } else { exact }
    }

    /// The printings that have this name in another language.
    pub fn translated_printings(&self, name: &str) -> &[Card<F>] {
        let index = self.by_translated_name.get_or_init(|| {
            let mut index: HashMap<_, Vec<Card<F>>> = HashMap::new();
            for card in self.iter() {
                for translated in card.translations().of(card.name()) {
                    let cards = index.entry(name_key(translated)).or_default();
                    if cards.last().is_none_or(|last| last.id() != card.id()) {
                        cards.push(card.clone());
                    }
                }
            }
            index
        });
        index.get(&name_key(name)).map_or(&[], Vec::as_slice)
    }

    /// The cards whose name holds `text`, is meant by it or is translated as it, in order of id.
    pub(super) fn search(&self, text: &str) -> impl Iterator<Item = &Card<F>> {
        let (key, translated) = (name_key(text), self.translated_printings(text));
        let plain = name_key(&F::plain_name(text));
        self.iter().filter(move |card| {
            card.key().contains(key.as_str())
                || *card.key() == plain
                || translated.iter().any(|it| it.id() == card.id())
        })
    }

    /// The one printing with this name, or else a card with only what all of them share.
    pub fn by_name(&self, name: &str) -> Option<Card<F>> {
        any_of(self.printings(name))
    }

    /// Like [`Self::by_name`], among the printings that [`Self::meant_by`] gives.
    pub fn by_written_name(&self, written: &str) -> Option<Card<F>> {
        any_of(&self.meant_by(written))
    }

    /// Each name once, after its key, in no order.
    pub(super) fn keyed_names(&self) -> impl Iterator<Item = (&str, &str)> {
        self.by_name.iter().filter_map(|(key, cards)| Some((key.as_str(), cards.first()?.name())))
    }
}

/// A card that stands for any of these same-named printings.
fn any_of<F: CardFacts>(printings: &[Card<F>]) -> Option<Card<F>> {
    let first = printings.first()?;
    if printings.iter().all(|other| other.id() == first.id()) {
        return Some(first.clone());
    }
    let facts: Option<Vec<&F>> = printings.iter().map(Card::facts).collect();
    let shared = facts.and_then(|facts| F::shared_by(&facts));
    Some(Card::new(CardId::new(first.name()), first.name(), shared))
}

fn to_json<F: CardFacts>(cards: &BTreeMap<CardId, Card<F>>) -> String {
    super::json::text(&cards.values().map(Card::in_full).collect::<Vec<_>>())
}

/// A [`Catalogue`] of whichever game.
pub trait AnyCatalogue: Any + Send + Sync {
    fn hash(&self) -> Digest;
    fn size(&self) -> usize;

    /// Each name once, in no order.
    fn names(&self) -> Vec<&str>;
    /// The bytes to store, which [`AnyCatalogue::hash`] covers.
    fn to_json(&self) -> String;
}

impl<F: CardFacts> AnyCatalogue for Catalogue<F> {
    fn hash(&self) -> Digest {
        self.hash
    }

    fn size(&self) -> usize {
        self.cards.len()
    }

    fn names(&self) -> Vec<&str> {
        self.keyed_names().map(|(_, name)| name).collect()
    }

    fn to_json(&self) -> String {
        to_json(&self.cards)
    }
}

/// What a game's reader made of a folder of card data.
#[derive(Debug)]
pub struct CardsRead<F> {
    pub cards: Vec<Card<F>>,
    pub decks: Vec<NamedDeck>,
    /// A line for each file or row that gave no card, with the cause.
    pub skipped: Vec<String>,
}

/// [`CardsRead`] for whichever game.
#[derive(Debug)]
pub struct CardImport {
    pub cards: Vec<Value>,
    pub decks: Vec<NamedDeck>,
    pub skipped: Vec<String>,
}

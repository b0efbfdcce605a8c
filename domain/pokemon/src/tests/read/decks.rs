//! Decks of real cards, as lists.

use std::sync::{Arc, LazyLock, OnceLock};

use matchbook_core::{AnyCatalogue, Card, Catalogue};
use rand::RngExt;
use rand::seq::{IndexedRandom, SliceRandom};
use rand_chacha::ChaCha8Rng;
use serde_json::Value;

use crate::facts::{Stage, Type};
use crate::{Edition, Facts, Kind, corpus};

pub fn catalogue() -> &'static Arc<dyn AnyCatalogue> {
    static CARDS: LazyLock<Arc<dyn AnyCatalogue>> =
        LazyLock::new(|| Arc::new(Catalogue::new(corpus::catalogue().iter().cloned())));
    &CARDS
}

/// The same cards with every Pokémon a Basic one whose attacks are free, so that a short game gets
/// to use many texts.
pub fn eager_catalogue() -> &'static Arc<dyn AnyCatalogue> {
    let eager = |card: &Card<Facts>| {
        let mut facts = card.facts().unwrap().clone();
        if facts.kind == Some(Kind::Pokemon) {
            (facts.stage, facts.evolves_from, facts.evolves_from_basic) =
                (Some(Stage::Basic), None, None);
        }
        facts.attacks.iter_mut().flatten().for_each(|attack| attack.cost = Some(Vec::new()));
        Card::new(card.id().clone(), card.name(), Some(facts))
    };
    static CARDS: OnceLock<Arc<dyn AnyCatalogue>> = OnceLock::new();
    CARDS.get_or_init(|| Arc::new(Catalogue::new(corpus::catalogue().iter().map(eager))))
}

/// Each theme deck's name and list.
pub fn theme_decks() -> Vec<(String, Vec<u8>)> {
    let files = corpus::files("pokemon/cards/decks/en");
    let decks =
        files.iter().flat_map(|(_, json)| serde_json::from_slice::<Vec<Value>>(json).unwrap());
    let line = |card: &Value| {
        let text = |field: &str| card[field].as_str().unwrap();
        format!("{} {} {}\n", card["count"], text("name"), text("id"))
    };
    let named = |deck: Value| {
        let list: String = deck["cards"].as_array().unwrap().iter().map(line).collect();
        (deck["name"].as_str().unwrap().to_owned(), list.into_bytes())
    };
    decks.map(named).collect()
}

/// Evolution lines that two types of Energy pay for, with any Trainers of their period.
pub fn random(cards: &'static Catalogue<Facts>, edition: Edition, rng: &mut ChaCha8Rng) -> Vec<u8> {
    let facts = |card: &'static Card<Facts>| card.facts().unwrap();
    let is_of_period = |card: &&Card<Facts>| match edition {
        Edition::Dp => ["dp", "pl"].iter().any(|set| card.id().as_str().starts_with(set)),
        Edition::Standard => card.facts().is_some_and(|it| it.regulation_mark.is_some()),
    };
    let mut pool: Vec<_> = cards.iter().filter(is_of_period).collect();
    pool.shuffle(rng);
    let is_energy = |card: &&'static Card<Facts>| facts(card).kind == Some(Kind::BasicEnergy);
    let energy: Vec<_> = cards.iter().filter(is_energy).collect();
    let energy: Vec<_> = energy.sample(rng, 2).copied().collect();
    let is_paid = |unit: &Type| {
        *unit == Type::Colorless
            || energy.iter().any(|card| facts(card).provides.as_deref() == Some(&[*unit]))
    };
    let named = |name: &str| pool.iter().copied().find(|card| card.name() == name);
    let lower = |card: &&'static Card<Facts>| named(facts(card).evolves_from.as_deref()?);

    let mut deck: Vec<(&Card<Facts>, u8)> = Vec::new();
    for (kinds, size) in [
        (&[Kind::Pokemon][..], 20),
        (&[Kind::Item, Kind::Supporter, Kind::Stadium, Kind::Tool, Kind::Fossil], 40),
        (&[Kind::SpecialEnergy], 43),
    ] {
        for &card in pool.iter().filter(|card| kinds.contains(&facts(card).kind.unwrap())) {
            if deck.iter().map(|it| it.1).sum::<u8>() >= size {
                break;
            }
            let line: Vec<_> = std::iter::successors(Some(card), lower).take(4).collect();
            let is_new = |card: &&Card<Facts>| deck.iter().all(|it| it.0.key() != card.key());
            let has_limit = |card: &&'static Card<Facts>| facts(card).limit.is_some();
            let mut costs =
                facts(card).attacks.iter().flatten().flat_map(|it| it.cost.iter().flatten());
            let is_first_limit =
                line.len() == 1 && !deck.iter().any(|it| facts(it.0).limit.is_some());
            if line.iter().all(is_new)
                && (is_first_limit || !line.iter().any(has_limit))
                && facts(card).stage != Some(Stage::Special)
                && costs.all(is_paid)
            {
                let copies = if has_limit(&card) { 1 } else { rng.random_range(1..=2) };
                deck.extend(line.into_iter().zip([copies, 2, 3, 3]));
            }
        }
    }
    let left = 60 - deck.iter().map(|it| it.1).sum::<u8>();
    deck.extend([(energy[0], left / 2), (energy[1], left - left / 2)]);
    let line =
        |(card, count): &(&Card<Facts>, u8)| format!("{count} {} {}\n", card.name(), card.id());
    deck.iter().map(line).collect::<String>().into_bytes()
}

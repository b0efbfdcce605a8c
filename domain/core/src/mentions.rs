//! Finds the seats and cards that an action or event names.
//!
//! The trait is derived, because a list kept by hand could miss a field. A card's facts would then
//! be absent from the log, or a seat would go unchecked.

use std::collections::{BTreeMap, BTreeSet};

use super::{CardId, Seat};

/// A value that can name seats and cards. Derive it.
pub trait Mentions {
    fn mention(&self, found: &mut Mentioned);
}

/// The seats and cards that a value names, each once, in the order of its fields.
#[derive(Default)]
pub struct Mentioned {
    pub(super) seats: Vec<Seat>,
    /// The seats that the value is about.
    pub(super) subjects: Vec<Seat>,
    pub(super) cards: Vec<CardId>,
}

impl Mentioned {
    pub(super) fn by(value: &dyn Mentions) -> Self {
        let (mut found, mut seen) = (Self::default(), BTreeSet::new());
        value.mention(&mut found);
        found.cards.retain(|card| seen.insert(card.clone()));
        found
    }

    /// Adds what a field names, without making its seats subjects.
    pub fn in_passing(&mut self, field: &dyn Mentions) {
        let subjects = self.subjects.len();
        field.mention(self);
        self.subjects.truncate(subjects);
    }
}

impl Mentions for Seat {
    fn mention(&self, found: &mut Mentioned) {
        for seats in [&mut found.seats, &mut found.subjects] {
            if !seats.contains(self) {
                seats.push(*self);
            }
        }
    }
}

impl Mentions for CardId {
    fn mention(&self, found: &mut Mentioned) {
        found.cards.push(self.clone());
    }
}

impl<T: Mentions> Mentions for Box<T> {
    fn mention(&self, found: &mut Mentioned) {
        (**self).mention(found);
    }
}

impl<T: Mentions> Mentions for Option<T> {
    fn mention(&self, found: &mut Mentioned) {
        self.iter().for_each(|item| item.mention(found));
    }
}

impl<T: Mentions> Mentions for Vec<T> {
    fn mention(&self, found: &mut Mentioned) {
        self.iter().for_each(|item| item.mention(found));
    }
}

impl<T: Mentions, const N: usize> Mentions for [T; N] {
    fn mention(&self, found: &mut Mentioned) {
        self.iter().for_each(|item| item.mention(found));
    }
}

impl<K: Mentions, V: Mentions> Mentions for BTreeMap<K, V> {
    fn mention(&self, found: &mut Mentioned) {
        for (key, value) in self {
            key.mention(found);
            value.mention(found);
        }
    }
}

macro_rules! mention_nothing {
    ($($name:ty),*) => {$(
        impl Mentions for $name {
            fn mention(&self, _: &mut Mentioned) {}
        }
    )*};
}

mention_nothing!((), bool, u8, u16, u32, i8, i16, i32, String);
mention_nothing!(serde_json::Value, smol_str::SmolStr, uuid::Uuid, super::Digest);
// An action's card is only a name until `Decision::card` has looked it up.
mention_nothing!(super::CardRef);

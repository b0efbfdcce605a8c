//! What a player makes of the cards in play.

use matchbook_core::{CardId, CardRef, Prompt, Seat, Sight, name_key};
use matchbook_pokemon_text::Aspect;
use matchbook_pokemon_text::program::Step;

use super::Card;
use super::piles::Piles;
use crate::facts::{Attack, Kind, Stage, Type};
use crate::options::Edition;
use crate::table::{InPlay, Side, Table};
use crate::text::{self, Placed};
use crate::{Event, Facts, Pokemon, Zone, in_force};

/// The table as one player sees it.
#[derive(Clone, Copy)]
pub(super) struct Board<'a> {
    pub sight: &'a Sight<'a, Pokemon>,
    pub text: &'a text::Board<'a, 'a>,
    pub piles: &'a Piles,
    pub prompt: &'a Prompt,
    pub seat: Seat,
}

impl<'a> Board<'a> {
    pub fn hand(self) -> &'a [Card] {
        self.piles.of(self.seat, Zone::Hand)
    }

    pub fn placed(self, it: &'a InPlay) -> Placed<'a> {
        Placed { seat: self.seat, it }
    }

    /// Whether the text of the play that `heading` begins has such a step.
    pub fn has_step(self, heading: &Event, test: impl Fn(&Step) -> bool) -> bool {
        let scripts = text::scripts(self.text, heading).map(|(all, _)| all).unwrap_or_default();
        scripts.iter().filter_map(|it| it.play).any(|play| text::any_step(play, &test))
    }

    /// Whether no text stops the card from going on this Pokémon.
    pub fn may_put(self, card: &Card, onto: &'a InPlay) -> bool {
        self.text.bars_card(self.seat, card.id(), Some(self.placed(onto))).is_none()
    }

    pub fn table(self) -> &'a Table {
        self.sight.table
    }

    pub fn own(self) -> &'a Side {
        &self.table().sides[self.seat]
    }

    pub fn facts(self, pokemon: &InPlay) -> Option<&'a Facts> {
        self.sight.cards.facts(&pokemon.card)
    }

    pub fn is_fossil(self, pokemon: &InPlay) -> bool {
        self.facts(pokemon).is_some_and(|facts| facts.kind == Some(Kind::Fossil))
    }

    pub fn is_first_turn_of(self, edition: Edition) -> bool {
        self.table().turn == 1 && self.sight.setup.edition == edition
    }

    /// The Pokémon that this card could evolve or level up now.
    pub fn evolves(self, card: &Card) -> Option<&'a InPlay> {
        let turn = self.table().turn;
        // The prompt also offers what only an unread text might allow.
        let is_ready =
            |it: &InPlay| turn > 2 && it.since < turn || !self.text.doubts(Aspect::Evolution);
        self.offered_pokemon("evolve")
            .find(|it| self.goes_on(card, it) && is_ready(it) && self.may_put(card, it))
    }

    pub fn goes_on(self, card: &Card, pokemon: &InPlay) -> bool {
        let Some(facts) = card.facts() else { return false };
        let lower = self.sight.cards.get(&pokemon.card);
        let named = facts.evolves_from.as_deref().is_some_and(|it| name_key(it) == *lower.key());
        named
            && match facts.stage {
                Some(Stage::One | Stage::Two | Stage::Evolution) => true,
                Some(Stage::LevelUp) => {
                    self.own().is_active(&pokemon.id) && !self.is_levelled_up(pokemon)
                }
                Some(Stage::Basic | Stage::Special) | None => false,
            }
    }

    /// The strongest attack that its Energy pays for.
    fn best_attack(self, pokemon: &InPlay) -> Option<&'a Attack> {
        let energy = self.energy(pokemon);
        let paid = self.attacks(pokemon).filter(|attack| shortfall(attack, &energy) == 0);
        paid.max_by_key(|attack| power(attack))
    }

    pub fn strength(self, pokemon: &InPlay) -> u16 {
        self.best_attack(pokemon).map_or(0, power)
    }

    pub fn best_benched(self) -> Option<&'a InPlay> {
        let worth = |it: &&InPlay| (self.strength(it), !self.is_fossil(it), it.energy.len());
        self.own().bench.iter().max_by_key(worth)
    }

    /// Whether the Energy card brings one of its attacks nearer.
    pub fn needs(self, pokemon: &InPlay, card: &Card) -> bool {
        let before = self.energy(pokemon);
        let after = [&before[..], provides(card.facts())].concat();
        self.attacks(pokemon).any(|it| shortfall(it, &after) < shortfall(it, &before))
    }

    /// Attached cards that cover its retreat cost with none to spare, if it has them.
    pub fn fare(self, pokemon: &InPlay) -> Option<Vec<CardRef>> {
        let units = |card: &CardId| {
            in_force::energy_units(self.sight, self.seat, pokemon, card).unwrap_or(1)
        };
        let mut attached: Vec<_> = pokemon.energy.iter().collect();
        attached.sort_by_key(|card| units(card));
        let cost = in_force::retreat_cost(self.sight, self.seat, pokemon, None);
        let cost = i32::from(self.facts(pokemon)?.retreat?).min(cost.most).max(cost.least);
        let (mut owed, mut paid) = (usize::try_from(cost).ok()?, Vec::new());
        while owed > 0 {
            let largest = attached.pop()?;
            owed = owed.saturating_sub(units(largest));
            paid.push(largest.into());
        }
        Some(paid)
    }

    /// Whether the best Benched Pokémon would do better than the Active one.
    pub fn wants_relief(self) -> bool {
        let (Some(active), Some(relief)) = (&self.own().active, self.best_benched()) else {
            return false;
        };
        let hp = self.facts(active).and_then(|facts| facts.hp).unwrap_or(u16::MAX);
        let ailing = hp.saturating_sub(active.damage) <= 20 || !active.conditions.is_empty();
        self.strength(relief) > if ailing { 0 } else { self.strength(active).saturating_add(10) }
    }

    /// How much the player would like to hold the card.
    pub fn worth(self, card: &Card) -> u8 {
        let holds = |wanted| self.hand().iter().filter(|it| is(it, wanted)).count();
        match kind(card) {
            _ if self.own().in_play().any(|it| self.goes_on(card, it)) => 4,
            _ if is_basic(card) && self.own().bench.len() < 3 => 3,
            Some(kind @ (Kind::BasicEnergy | Kind::Supporter)) if holds(kind) < 2 => 2,
            Some(Kind::Pokemon) => 0,
            _ => 1,
        }
    }

    fn is_levelled_up(self, pokemon: &InPlay) -> bool {
        self.facts(pokemon).is_some_and(|facts| facts.stage == Some(Stage::LevelUp))
    }

    fn attacks(self, pokemon: &InPlay) -> impl Iterator<Item = &'a Attack> {
        let lower = pokemon.beneath.last().filter(|_| self.is_levelled_up(pokemon));
        let lower = lower.and_then(|card| self.sight.cards.facts(card));
        self.facts(pokemon).into_iter().chain(lower).flat_map(|it| it.attacks.iter().flatten())
    }

    fn energy(self, pokemon: &InPlay) -> Vec<Type> {
        let cards = pokemon.energy.iter().map(|card| self.sight.cards.facts(card));
        cards.flat_map(provides).copied().collect()
    }
}

/// If card text decides what an Energy provides, the bot assumes one Colorless.
fn provides(facts: Option<&Facts>) -> &[Type] {
    facts.and_then(|facts| facts.provides.as_deref()).unwrap_or(&[Type::Colorless])
}

/// How much more Energy the attack needs.
fn shortfall(attack: &Attack, energy: &[Type]) -> usize {
    let cost = attack.cost.as_deref().unwrap_or(&[Type::Colorless; 2]);
    let (mut spare, mut lacking, mut colorless) = (energy.to_vec(), 0, 0_usize);
    for wanted in cost {
        match spare.iter().position(|unit| unit == wanted) {
            _ if *wanted == Type::Colorless => colorless += 1,
            Some(index) => drop(spare.swap_remove(index)),
            None => lacking += 1,
        }
    }
    lacking + colorless.saturating_sub(spare.len())
}

/// Its damage, with a little added for having text.
pub(super) fn power(attack: &Attack) -> u16 {
    attack.damage.unwrap_or(0).saturating_add(if attack.text { 5 } else { 0 })
}

pub(super) fn kind(card: &Card) -> Option<Kind> {
    card.facts()?.kind
}

pub(super) fn is(card: &Card, wanted: Kind) -> bool {
    kind(card) == Some(wanted)
}

pub(super) fn is_basic(card: &Card) -> bool {
    card.facts().and_then(Facts::is_basic) == Some(true)
}

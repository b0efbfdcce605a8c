//! The attacks and Abilities that a Pokémon has, its own and those that text lends it.

use matchbook_core::{CardId, name_key};
use matchbook_pokemon_text::Aspect;
use matchbook_pokemon_text::program::{AttackName, Attacks, Cause, Change};

use super::standing::InEffect;
use super::{Board, Form, Placed, Source, seats};
use crate::facts::Stage;
use crate::text::library::Text;
use crate::text::scope::Lot;
use crate::text::script::{dedup, of_text};
use crate::text::span::Truth;
use crate::text::{Scope, Script};
use crate::{Facts, Zone};

/// Some attacks, and whether there are surely no others.
pub struct Repertoire<'c> {
    pub attacks: Vec<Script<'c>>,
    pub complete: bool,
}

impl<'t, 'c: 't> Board<'t, 'c> {
    /// The card beneath a LV.X or BREAK, whose attacks and Abilities it keeps.
    pub fn inherited(&self, pokemon: Placed<'t>) -> Option<&'t CardId> {
        let (lower, card) = (pokemon.it.beneath.last()?, self.cards.find(&pokemon.it.card)?);
        (card.facts()?.stage == Some(Stage::LevelUp) || card.name().ends_with(" BREAK"))
            .then_some(lower)
    }

    pub fn attacks(&self, pokemon: Placed<'t>) -> Repertoire<'c> {
        let mut found = Repertoire { attacks: Vec::new(), complete: !self.doubts(Aspect::Attacks) };
        self.add_own_attacks(pokemon, &mut found);
        for card in self.mixed_up_with(pokemon).flat_map(|it| &it.it.tools) {
            let (seat, holder, form) = (pokemon.seat, Some(pokemon), Form::Attached);
            if self.works(&Source { seat, card, name: None, holder, form, sure: true })
                != Some(false)
            {
                let complete = found.complete;
                self.add_attacks(card, &self.printings(card), &mut found);
                found.complete = complete && self.cards.facts(card).is_some();
            }
        }
        for rule in self.rules_on(pokemon, |it| matches!(it, Change::Lends(_))) {
            let Change::Lends(attacks) = rule.change else { continue };
            let mut lent = self.attacks_of(attacks, pokemon, &rule.scope);
            found.complete &= lent.complete;
            found.attacks.append(&mut lent.attacks);
        }
        found.complete &= !(pokemon.it.guessed && self.table.sides[pokemon.seat].guessed);
        dedup(&mut found.attacks);
        found
    }

    /// What an attack of this name may be. Another copy's printing can differ, so a name that this
    /// Pokémon's earlier plays rule out is still looked for on all printings.
    pub fn attacks_named(&self, pokemon: Placed<'t>, name: &str) -> Vec<Script<'c>> {
        let key = name_key(name);
        let is_named = |it: &Script| it.name.is_some_and(|name| name_key(name) == key);
        let mut found = self.attacks(pokemon);
        if !found.attacks.iter().any(is_named) && !self.setup.options.derives() {
            self.add_attacks(&pokemon.it.card, &self.printings(&pokemon.it.card), &mut found);
        }
        found.attacks.retain(is_named);
        found.attacks
    }

    /// The attacks that a text lends to `user`, or lets it borrow.
    pub fn attacks_of(&self, attacks: &Attacks, user: Placed<'t>, scope: &Scope) -> Repertoire<'c> {
        let mut found = Repertoire { attacks: Vec::new(), complete: true };
        let mut add_fitting = |cards: &[CardId], filter| {
            for card in
                cards.iter().filter(|card| self.card_fits(card, filter, scope) != Some(false))
            {
                self.add_attacks(card, &self.printings(card), &mut found);
            }
        };
        let complete = match attacks {
            Attacks::Of(which) => {
                self.select(which, scope)
                    .into_iter()
                    .for_each(|(it, _)| self.add_own_attacks(it, &mut found));
                true
            }
            Attacks::In(owner, pile, filter) => {
                let zone = Zone::from(*pile);
                let piles = seats(*owner, scope.you).filter(|_| !zone.is_hidden());
                let piles: Vec<_> =
                    piles.map(|seat| (seat, self.open_pile(seat, zone, scope))).collect();
                piles.iter().for_each(|(_, lot)| add_fitting(&lot.named, filter));
                let is_known =
                    |(seat, lot): &(_, Lot)| lot.unnamed() == 0 && !self.table.sides[*seat].guessed;
                !zone.is_hidden() && piles.iter().all(is_known)
            }
            Attacks::Moved(filter) => {
                add_fitting(&scope.moved.named, filter);
                scope.moved.unnamed() == 0
            }
            Attacks::Beneath => {
                for card in self.mixed_up_with(user).flat_map(|it| &it.it.beneath) {
                    self.add_attacks(card, &self.printings(card), &mut found);
                }
                true
            }
        };
        found.complete &= complete;
        dedup(&mut found.attacks);
        found
    }

    /// What an Ability with this name, or any, may be. `user` is absent for a card in a pile.
    pub fn abilities_named(
        &self,
        user: Option<Placed<'t>>,
        card: &CardId,
        name: Option<&str>,
    ) -> Vec<Script<'c>> {
        let key = name.map(name_key);
        let lenders = user.into_iter().flat_map(|user| {
            self.inherited(user)
                .into_iter()
                .chain(self.mixed_up_with(user).flat_map(|it| &it.it.tools))
        });
        let mut found = Vec::new();
        for card in [card].into_iter().chain(lenders) {
            let printings = self.printings(card);
            if printings.is_empty() {
                found.extend(of_text(card, None, &Text::Missing, |_| true));
            }
            for facts in printings {
                let texts = facts.texts(self.cards.name(card));
                for (ability, (own, text)) in facts.abilities.iter().flatten().zip(&texts.abilities)
                {
                    if key.as_ref().is_none_or(|key| key == own) {
                        found.extend(of_text(card, Some(&ability.name), text, |it| {
                            *it != Cause::Played
                        }));
                    }
                }
                // A Fossil or a Tool can be used by its own text, which has no name.
                let own = of_text(card, None, &texts.own, |cause| *cause == Cause::Used);
                found.extend(own.into_iter().filter(|it| key.is_none() && it.play.is_some()));
            }
        }
        found
    }

    /// Whether a rule about one attack is about this one.
    pub fn names(&self, rule: &InEffect, name: &AttackName, script: &Script) -> Truth {
        let wanted = match (name, rule.source.form) {
            (AttackName::Any, _) => return Some(true),
            (AttackName::Named(name), _) => name.as_str(),
            (AttackName::Chosen, Form::Lasting(chosen)) => chosen?,
            (AttackName::Chosen, _) => return None,
        };
        Some(name_key(wanted) == name_key(script.name?))
    }

    fn add_own_attacks(&self, pokemon: Placed<'t>, found: &mut Repertoire<'c>) {
        self.add_attacks(&pokemon.it.card, &self.printings_of(pokemon), found);
        if let Some(lower) = self.inherited(pokemon) {
            self.add_attacks(lower, &self.printings(lower), found);
        }
    }

    fn add_attacks(&self, card: &CardId, printings: &[&'c Facts], found: &mut Repertoire<'c>) {
        found.complete &= !printings.is_empty() && printings.iter().all(|it| it.attacks.is_some());
        for facts in printings {
            let texts = &facts.texts(self.cards.name(card)).attacks;
            let attacks = facts.attacks.iter().flatten().zip(texts);
            found
                .attacks
                .extend(attacks.map(|(attack, (_, text))| Script::of_attack(card, attack, text)));
        }
    }
}

//! Gathers the rules and triggers of the cards in play, and says which of them hold.

use matchbook_core::{CardId, Seat, name_key};
use matchbook_pokemon_text::Aspect;
use matchbook_pokemon_text::program::{self, Cause, Change, Play, Rule};

use super::{Board, Breach, Placed};
use crate::facts::AbilityKind;
use crate::history::{Happening, What};
use crate::text::library::{Overview, Text};
use crate::text::span::{self, Truth};
use crate::text::{Scope, script};
use crate::{Facts, PokemonRef};

/// Rules that depend on each other more deeply than this are left unknown.
const MOST_DEPTH: u8 = 3;

#[derive(Default)]
pub(super) struct Standing<'t, 'c> {
    pub rules: Vec<(Source<'t, 'c>, &'c Rule, &'t str)>,
    pub triggers: Vec<(Source<'t, 'c>, &'c Play)>,
    unread: Vec<&'c Text>,
    /// Some rule switches other texts off.
    has_locks: bool,
}

/// Where a rule or trigger comes from.
#[derive(Clone, Copy, Debug)]
pub struct Source<'t, 'c> {
    pub seat: Seat,
    pub card: &'t CardId,
    /// The Ability or attack.
    pub name: Option<&'c str>,
    /// The Pokémon that has the text, holds the card or bears the lasting effect.
    pub holder: Option<Placed<'t>>,
    pub form: Form<'t>,
    /// Every printing that the card may be has it, and the card is surely where it is recorded.
    pub sure: bool,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Form<'t> {
    Ability(Option<AbilityKind>),
    /// A Pokémon's own rule, or a Fossil's text.
    Own,
    Attached,
    Stadium,
    /// With the attack that the player named.
    Lasting(Option<&'t str>),
}

/// A rule that holds for some Pokémon or player, or may.
pub struct InEffect<'t, 'c> {
    pub source: Source<'t, 'c>,
    pub change: &'c Change,
    pub sentence: &'t str,
    pub scope: Scope,
    pub sure: bool,
}

impl InEffect<'_, '_> {
    pub fn holds(&self) -> Truth {
        self.sure.then_some(true)
    }
}

impl Source<'_, '_> {
    pub fn scope(&self) -> Scope {
        let this = self.holder.map(Placed::as_ref);
        let is_guessed = self.holder.is_some_and(|holder| holder.it.guessed);
        let this_is_guessed = is_guessed && self.form == Form::Attached;
        Scope { this, this_is_guessed, ..Scope::new(self.seat, self.card, None) }
    }
}

impl<'t, 'c: 't> Board<'t, 'c> {
    pub(super) fn standing(&self) -> &Standing<'t, 'c> {
        self.standing.get_or_init(|| {
            let mut standing = Standing::default();
            for seat in Seat::all(2) {
                self.side(seat).for_each(|pokemon| self.gather_pokemon(pokemon, &mut standing));
                if let Some((_, card)) = self.table.stadium() {
                    let (name, holder, form) = (None, None, Form::Stadium);
                    let source = Source { seat, card, name, holder, form, sure: true };
                    self.gather(source, &self.printings(card), &mut standing);
                }
            }
            self.gather_lasting(&mut standing);
            self.gather_recent(&mut standing);
            standing.has_locks = (standing.rules.iter())
                .any(|it| matches!(it.1.change, Change::NoAbilities { .. } | Change::Silences(_)));
            standing
        })
    }

    /// Whether an unread text may alter this.
    pub fn doubts(&self, aspect: Aspect) -> bool {
        self.standing().unread.iter().any(|text| text.casts_doubt_on(aspect))
    }

    /// The rules with such a change that hold for the Pokémon, or may.
    pub fn rules_on(&self, on: Placed<'t>, wanted: fn(&Change) -> bool) -> Vec<InEffect<'t, 'c>> {
        self.in_effect(wanted, Some(on.as_ref()), |rule, scope| self.is_among(&rule.on, on, scope))
    }

    /// The rules with such a change to a player that hold, or may.
    pub fn player_rules(&self, wanted: fn(&Change) -> bool) -> Vec<InEffect<'t, 'c>> {
        self.in_effect(wanted, None, |_, _| Some(true))
    }

    /// Whether one of the rules with such a change holds for the Pokémon.
    pub fn has(&self, on: Placed<'t>, wanted: fn(&Change) -> bool) -> Truth {
        span::any(self.rules_on(on, wanted).iter().map(InEffect::holds))
    }

    /// Whether the text is switched on.
    pub fn works(&self, source: &Source<'t, 'c>) -> Truth {
        let is_doubted = match source.form {
            Form::Ability(_) => self.doubts(Aspect::Abilities),
            Form::Attached => self.doubts(Aspect::Tools),
            Form::Own | Form::Stadium | Form::Lasting(_) => return Some(true),
        };
        let locks = self.locks_on(source);
        span::unless_unsure(span::not(span::any(locks.iter().map(InEffect::holds))), !is_doubted)
    }

    /// The rules that switch the text off, or may.
    pub fn locks_on(&self, source: &Source<'t, 'c>) -> Vec<InEffect<'t, 'c>> {
        let Some(holder) = source.holder.filter(|_| self.standing().has_locks) else {
            return Vec::new();
        };
        let wanted: fn(&Change) -> bool = match source.form {
            Form::Ability(_) => |change| matches!(change, Change::NoAbilities { .. }),
            Form::Attached => |change| matches!(change, Change::Silences(_)),
            Form::Own | Form::Stadium | Form::Lasting(_) => return Vec::new(),
        };
        self.in_effect(wanted, Some(holder.as_ref()), |rule, scope| {
            let is_meant = match (&rule.change, source.form) {
                (Change::NoAbilities { kind, except }, Form::Ability(own)) => {
                    let is_excepted = except.as_deref().map(name_key) == source.name.map(name_key);
                    span::all([Some(!is_excepted), is_of_kind(own, *kind)])
                }
                (Change::Silences(filter), _) => self.card_fits(source.card, filter, scope),
                _ => Some(false),
            };
            if is_meant == Some(false) {
                return is_meant;
            }
            span::all([is_meant, self.is_among(&rule.on, holder, scope)])
        })
    }

    pub fn title(&self, source: &Source) -> String {
        source.name.unwrap_or_else(|| self.cards.name(source.card)).to_owned()
    }

    pub fn breach(&self, rule: matchbook_core::Rule, fault: &str, by: &InEffect) -> Breach {
        Breach::new(rule, fault, &self.title(&by.source), by.sentence)
    }

    fn in_effect(
        &self,
        wanted: fn(&Change) -> bool,
        that: Option<PokemonRef>,
        applies: impl Fn(&'c Rule, &Scope) -> Truth,
    ) -> Vec<InEffect<'t, 'c>> {
        let mut found: Vec<InEffect> = Vec::new();
        for &(source, rule, sentence) in
            self.standing().rules.iter().filter(|it| wanted(&it.1.change))
        {
            let scope = Scope { that: that.iter().cloned().collect(), ..source.scope() };
            let holds = self.nested(|| {
                let applies = applies(rule, &scope);
                if applies == Some(false) {
                    return applies;
                }
                let when = rule.when.as_ref().map_or(Some(true), |test| self.test(test, &scope));
                span::all([applies, when, self.works(&source)])
            });
            let Some(sure) = holds.map_or(Some(false), |holds| holds.then_some(source.sure)) else {
                continue;
            };
            let is_twin = |it: &&mut InEffect| {
                rule.unstacked && it.sentence == sentence && *it.change == rule.change
            };
            match found.iter_mut().find(is_twin) {
                Some(twin) => twin.sure |= sure,
                None => {
                    found.push(InEffect { source, change: &rule.change, sentence, scope, sure })
                }
            }
        }
        found
    }

    /// Works out something that rules may depend on, unless they have gone round in a circle.
    pub(super) fn nested<T>(&self, work: impl FnOnce() -> Option<T>) -> Option<T> {
        let depth = self.depth.get();
        if depth >= MOST_DEPTH {
            return None;
        }
        self.depth.set(depth + 1);
        let result = work();
        self.depth.set(depth);
        result
    }

    fn gather_pokemon(&self, pokemon: Placed<'t>, standing: &mut Standing<'t, 'c>) {
        let (seat, holder, card) = (pokemon.seat, Some(pokemon), &pokemon.it.card);
        let source = Source { seat, card, name: None, holder, form: Form::Own, sure: true };
        let stands = |card: &&CardId| self.overview(card).is_none_or(|it| it.stands);
        if stands(&card) {
            self.gather(source, &self.printings_of(pokemon), standing);
        }
        if let Some(card) = self.inherited(pokemon) {
            self.gather(Source { card, ..source }, &self.printings(card), standing);
        }
        for card in pokemon.it.attached().filter(stands) {
            let source = Source { card, form: Form::Attached, ..source };
            self.gather(source, &self.printings(card), standing);
        }
    }

    fn overview(&self, card: &CardId) -> Option<&'c Overview> {
        let card = self.cards.find(card)?;
        Some(card.facts()?.overview(card.name()))
    }

    fn gather(&self, source: Source<'t, 'c>, printings: &[&'c Facts], into: &mut Standing<'t, 'c>) {
        if printings.is_empty() {
            return into.unread.push(&Text::Missing);
        }
        let name = self.cards.name(source.card);
        let texts = |facts: &'c Facts| {
            let texts = facts.texts(name);
            let abilities = facts.abilities.iter().flatten().zip(&texts.abilities);
            let abilities = abilities.map(|(ability, (_, text))| (Some(ability), text));
            abilities.chain([(None, &texts.own)])
        };
        for (index, facts) in printings.iter().enumerate() {
            for (ability, text) in texts(facts).filter(|(_, text)| !matches!(text, Text::Blank)) {
                let has_it = |facts: &&'c Facts| texts(facts).any(|(_, other)| other.is_same(text));
                if printings[..index].iter().any(has_it) {
                    continue;
                }
                let Some(program) = text.program() else {
                    into.unread.push(text);
                    continue;
                };
                let source = Source {
                    name: ability.map(|it| it.name.as_str()),
                    form: match ability {
                        Some(ability) if source.form == Form::Own => Form::Ability(ability.kind),
                        _ => source.form,
                    },
                    sure: printings.len() == 1 || printings.iter().all(has_it),
                    ..source
                };
                into.rules.extend(program.rules.iter().map(|it| (source, &it.says, &*it.sentence)));
                let triggers =
                    program.plays.iter().filter(|it| matches!(it.cause, Cause::Triggered(_)));
                into.triggers.extend(triggers.map(|play| (source, play)));
            }
        }
    }

    fn gather_lasting(&self, into: &mut Standing<'t, 'c>) {
        let begun = self.table.history.lasting.iter().filter(|it| it.first_turn <= self.table.turn);
        for stored in begun {
            let holder = stored.on.as_ref().map(|on| self.get(on));
            if matches!(holder, Some(None)) {
                continue;
            }
            // A later grammar may no longer read a sentence that an open match has stored.
            let Some(lasting) = script::lasting(self.cards, stored) else {
                into.unread.push(&Text::Missing);
                continue;
            };
            let named = script::texts_named(self.cards, &stored.card, stored.name.as_deref());
            let source = Source {
                seat: stored.seat,
                card: &stored.card,
                name: named.first().and_then(|(name, _)| *name),
                holder: holder.flatten(),
                form: Form::Lasting(stored.attack.as_deref()),
                sure: !stored.perhaps,
            };
            into.rules.extend(lasting.rules.iter().map(|rule| (source, rule, &*stored.sentence)));
            into.triggers.extend(lasting.triggers.iter().map(|play| (source, play)));
        }
    }

    /// An unread attack or Trainer may have left an effect that nobody declared.
    fn gather_recent(&self, into: &mut Standing<'t, 'c>) {
        let recent = self.table.history.recent.iter();
        let plays = recent.filter(|it| {
            let overview = || self.overview(it.card.as_ref()?).filter(|it| it.is_read);
            match &it.what {
                What::Attacked(name) => overview().is_none_or(|it| !it.names.contains(name)),
                What::TrainerPlayed => overview().is_none(),
                what => matches!(what, What::Borrowed(_)),
            }
        });
        into.unread.extend(plays.flat_map(|it| self.texts_of(it)).filter(|it| !it.is_read()));
    }

    /// The texts that a play of the recent past may have had.
    pub(super) fn texts_of(&self, happening: &Happening) -> Vec<&'c Text> {
        let named = |card, name| {
            script::texts_named(self.cards, card, Some(name)).into_iter().map(|it| it.1)
        };
        let found: Vec<_> = match (&happening.what, &happening.card) {
            (What::Attacked(name) | What::Used(Some(name)) | What::Borrowed(name), card) => {
                let own: Vec<_> = card.iter().flat_map(|card| named(card, name)).collect();
                // A lent or borrowed attack is printed on another card.
                let others = || self.cards.iter().flat_map(|card| named(card.id(), name)).collect();
                if own.is_empty() { others() } else { own }
            }
            (What::TrainerPlayed, Some(card)) => {
                self.printings(card).iter().map(|it| &it.texts(self.cards.name(card)).own).collect()
            }
            (What::Used(None), Some(card)) => {
                self.abilities_named(None, card, None).iter().map(|it| it.text).collect()
            }
            _ => return Vec::new(),
        };
        if found.is_empty() { vec![&Text::Missing] } else { found }
    }
}

pub(super) fn is_of_kind(own: Option<AbilityKind>, wanted: Option<program::AbilityKind>) -> Truth {
    match wanted {
        None => Some(true),
        Some(program::AbilityKind::Power) => own.map(|own| own == AbilityKind::Power),
        Some(program::AbilityKind::Body) => own.map(|own| own == AbilityKind::Body),
    }
}

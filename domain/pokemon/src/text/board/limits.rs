//! What card text forbids, and which of the game's limits it lifts.

use matchbook_core::{CardId, Seat, name_key};
use matchbook_pokemon_text::Aspect;
use matchbook_pokemon_text::program::{Cause, Change, Filter, Gate, Play};

use super::standing::InEffect;
use super::{Board, Breach, Form, Placed, Source, seats};
use crate::history::{Happening, What};
use crate::text::script::texts_named;
use crate::text::span::{self, Truth};
use crate::text::{Scope, Script};
use crate::{Condition, Modifier, Zone, rules};

/// No text lets a Pokémon hold more Tools.
const MOST_TOOLS: u8 = 4;

impl<'t, 'c: 't> Board<'t, 'c> {
    /// The limits that text lifts for the Pokémon, or may lift.
    pub fn lifted(&self, pokemon: Placed<'t>) -> Vec<Modifier> {
        let lifts = |it: &Change| {
            matches!(
                it,
                Change::Tools(_)
                    | Change::EvolvesEarly { .. }
                    | Change::AttacksTwice
                    | Change::AttacksOnFirstTurn
            )
        };
        let extra_tools =
            |tools: u8| vec![Modifier::ExtraTool; usize::from(tools.saturating_sub(1))];
        let mut lifted = Vec::new();
        for rule in self.rules_on(pokemon, lifts) {
            match *rule.change {
                Change::Tools(tools) => lifted.extend(extra_tools(tools)),
                Change::EvolvesEarly { first_turn } if first_turn || self.table.turn > 2 => {
                    lifted.push(Modifier::EarlyEvolution);
                }
                Change::AttacksTwice => lifted.push(Modifier::ExtraAttack),
                Change::AttacksOnFirstTurn => lifted.push(Modifier::FirstTurnAttack),
                _ => {}
            }
        }
        lifted.extend(extra_tools(MOST_TOOLS).into_iter().filter(|_| self.doubts(Aspect::Tools)));
        lifted.extend(self.doubts(Aspect::Evolution).then_some(Modifier::EarlyEvolution));
        if self.doubts(Aspect::Attacks) {
            lifted.extend([
                Modifier::ExtraAttack,
                Modifier::FirstTurnAttack,
                Modifier::DespiteConditions,
            ]);
        }
        lifted
    }

    /// The lock that stops the player from playing this card from the hand, onto that Pokémon.
    pub fn bars_card(&self, seat: Seat, card: &CardId, onto: Option<Placed<'t>>) -> Option<Breach> {
        let fits = |rule: &InEffect, filter: &Filter| {
            self.card_fits(card, filter, &rule.scope) == Some(true)
        };
        let on_player = self.player_rules(|it| matches!(it, Change::CannotPlay(..)));
        let on_pokemon =
            onto.map(|it| self.rules_on(it, |it| matches!(it, Change::CannotReceive(_))));
        let lock = on_player.iter().chain(on_pokemon.iter().flatten()).find(|rule| {
            rule.sure
                && match rule.change {
                    Change::CannotPlay(owner, filter) => {
                        seats(*owner, rule.scope.you).any(|it| it == seat) && fits(rule, filter)
                    }
                    Change::CannotReceive(filter) => fits(rule, filter),
                    _ => false,
                }
        });
        let fault = format!("{seat} cannot play {}.", self.cards.name(card));
        lock.map(|lock| self.breach(rules::TEXT_LOCK, &fault, lock)).or_else(|| {
            let (onto, scope) = (onto?, Scope::new(seat, card, None));
            self.own_rule(card, |change| match change {
                Change::AttachesOnlyTo(filter) => self.fits(onto, filter, &scope) == Some(false),
                _ => false,
            })
            .map(|sentence| {
                let fault = format!("It cannot go on {}.", self.name(onto));
                Breach::new(rules::TEXT_TARGET, &fault, self.cards.name(card), sentence)
            })
        })
    }

    /// The sentence of such a rule in the card's own text or Abilities, if every printing has one.
    pub fn own_rule(&self, card: &CardId, wanted: impl Fn(&Change) -> bool) -> Option<&'c str> {
        let mut each = self.printings(card).into_iter().map(|facts| {
            let texts = facts.texts(self.cards.name(card));
            let texts = texts.abilities.iter().map(|(_, text)| text).chain([&texts.own]);
            let mut rules = texts.filter_map(|text| text.program()).flat_map(|it| &it.rules);
            rules.find(|rule| wanted(&rule.says.change)).map(|rule| &*rule.sentence)
        });
        each.next().flatten().filter(|_| each.all(|it| it.is_some()))
    }

    /// Whether text lets this card evolve the Pokémon, whatever the card evolves from.
    pub fn may_evolve_into(&self, pokemon: Placed<'t>, card: &CardId) -> bool {
        let rules = self.rules_on(pokemon, |it| matches!(it, Change::EvolvesInto(_)));
        self.doubts(Aspect::Evolution)
            || rules.iter().any(|rule| {
                matches!(rule.change, Change::EvolvesInto(it) if self.card_fits(card, it, &rule.scope) != Some(false))
            })
    }

    pub fn bars_attack(&self, attacker: Placed<'t>, script: &Script<'c>) -> Option<Breach> {
        let locks = self
            .rules_on(attacker, |it| matches!(it, Change::CannotAttack(_) | Change::OnlyAttack(_)));
        let lock = locks.iter().filter(|it| it.sure).find(|rule| match rule.change {
            Change::CannotAttack(name) => self.names(rule, name, script) == Some(true),
            Change::OnlyAttack(name) => self.names(rule, name, script) == Some(false),
            _ => false,
        })?;
        let fault = format!("{} cannot use {}.", self.name(attacker), script.title(self.cards));
        Some(self.breach(rules::TEXT_LOCK, &fault, lock))
    }

    pub fn bars_retreat(&self, pokemon: Placed<'t>) -> Option<Breach> {
        let locks = self.rules_on(pokemon, |it| *it == Change::CannotRetreat);
        let fault = format!("{} cannot retreat.", self.name(pokemon));
        locks.iter().find(|it| it.sure).map(|lock| self.breach(rules::TEXT_LOCK, &fault, lock))
    }

    /// The lock that takes this Ability away.
    pub fn bars_ability(&self, user: Placed<'t>, script: &Script<'c>) -> Option<Breach> {
        let own = user.it.stages().find(|card| **card == script.card);
        let (card, form) = match own {
            Some(card) => {
                let ability = self.cards.facts(card)?.ability(script.name?)?;
                (card, Form::Ability(ability.kind))
            }
            None => (user.it.tools.iter().find(|card| **card == script.card)?, Form::Attached),
        };
        let (seat, name, holder) = (user.seat, script.name, Some(user));
        let locks = self.locks_on(&Source { seat, card, name, holder, form, sure: true });
        let fault = format!("{} cannot use {}.", self.name(user), script.title(self.cards));
        locks.iter().find(|it| it.sure).map(|lock| self.breach(rules::TEXT_LOCK, &fault, lock))
    }

    /// Whether it can get the Special Condition.
    pub fn can_get(&self, pokemon: Placed<'t>, condition: Condition) -> Truth {
        let is_exposed = self.cards.facts(&pokemon.it.card).is_some_and(|it| it.takes_conditions);
        if pokemon.it.is_fossil(self.cards) && !is_exposed {
            return Some(false);
        }
        let rules = self.rules_on(pokemon, |it| matches!(it, Change::Immune(_)));
        let is_meant = |rule: &&InEffect| matches!(rule.change, Change::Immune(all) if all.contains(&condition));
        span::not(span::any(rules.iter().filter(is_meant).map(InEffect::holds)))
    }

    /// Whether the effects of the opponent's Trainer, or of an Ability, reach the Pokémon.
    pub fn play_reaches(&self, target: Placed<'t>, trainer: Option<&CardId>) -> Truth {
        let shields = self.rules_on(target, |it| matches!(it, Change::PreventPlays(_)));
        let is_shielded = span::any(shields.iter().map(|rule| match (rule.change, trainer) {
            (Change::PreventPlays(Some(filter)), Some(card)) => {
                span::all([rule.holds(), self.card_fits(card, filter, &rule.scope)])
            }
            (Change::PreventPlays(None), None) => rule.holds(),
            _ => Some(false),
        }));
        span::unless_unsure(span::not(is_shielded), !self.doubts(Aspect::Effects))
    }

    /// The first of the play's own conditions that does not hold. Otherwise, whether all surely do.
    pub fn check_gates(&self, script: &Script<'c>, scope: &Scope) -> Result<bool, Breach> {
        let (mut known, title) = (true, || script.title(self.cards));
        for gate in script.play.iter().flat_map(|play| &play.gates) {
            let (rule, fault, holds) = match &gate.says {
                Gate::Only(test) => {
                    (rules::TEXT_CONDITION, "cannot be used now", self.test(test, scope))
                }
                Gate::OnceATurn => (
                    rules::TEXT_LIMIT,
                    "has been used in this turn",
                    self.has_a_use_left(script, scope),
                ),
                Gate::OnceATurnByName => (
                    rules::TEXT_LIMIT,
                    "has been used in this turn",
                    Some(self.uses(script, scope.you).next().is_none()),
                ),
                Gate::OnceAGameByName | Gate::VstarPower => (
                    rules::TEXT_LIMIT,
                    "cannot be used again in this game",
                    Some(!self.is_spent(script, &gate.says, scope.you)),
                ),
                Gate::FromPile(pile) => {
                    let (zone, place) = (Zone::from(*pile), "cannot be used from there");
                    let copies = self.in_pile(
                        scope.you,
                        zone,
                        &Filter::Named(self.cards.name(&script.card).into()),
                        scope,
                    );
                    // A log does not say which copy was used, and one may be in play.
                    let is_in_play = scope.this.is_some() && self.setup.options.derives();
                    (rules::TEXT_CONDITION, place, Some(!is_in_play && copies.most > 0))
                }
                Gate::EvenOnFirstTurn | Gate::EvenFromBench | Gate::Unstacked => continue,
            };
            match holds {
                Some(false) => {
                    return Err(Breach::new(
                        rule,
                        &format!("{} {fault}.", title()),
                        &title(),
                        &gate.sentence,
                    ));
                }
                holds => known &= holds.is_some(),
            }
        }
        Ok(known)
    }

    fn has_a_use_left(&self, script: &Script<'c>, scope: &Scope) -> Truth {
        let mut uses = self.uses(script, scope.you);
        let Some(this) = &scope.this else {
            // Each copy in a pile has its own use, and they cannot be told apart.
            let is_stadium = self.table.stadium().is_some_and(|(_, card)| *card == script.card);
            return uses.next().map_or(Some(true), |_| is_stadium.then_some(false));
        };
        if self.setup.options.derives() {
            return Some(!uses.any(|it| it.pokemon.as_ref() == Some(&this.id)));
        }
        // A log does not say which copy was used, so the copies of this turn are counted.
        let key = self.cards.get(&self.get(this)?.it.card).key().clone();
        let is_copy = |card: &CardId| *self.cards.get(card).key() == key;
        let has_had_it = |it: &Placed<'t>| {
            let was_on_top = it.it.since == self.table.turn || self.inherited(*it).is_some();
            is_copy(&it.it.card) || was_on_top && it.it.beneath.iter().any(is_copy)
        };
        let now = self.side(scope.you).filter(has_had_it).count();
        let gone = self.table.lingering.iter().filter(|card| is_copy(card)).count();
        Some(uses.filter(|it| it.card.as_ref().is_some_and(is_copy)).count() < now + gone)
    }

    /// This turn's uses of an Ability of that name, or of the Stadium since it was played.
    fn uses(
        &self,
        script: &Script<'c>,
        seat: Seat,
    ) -> impl Iterator<Item = &'t Happening> + use<'t> {
        let (key, card, turn) = (script.name.map(name_key), script.card.clone(), self.table.turn);
        let recent = self.table.history.recent.iter().rev().take_while(move |it| it.turn == turn);
        let played = card.clone();
        let since = recent.take_while(move |it| {
            it.what != What::TrainerPlayed || it.card.as_ref() != Some(&played)
        });
        since.filter(move |it| match &it.what {
            What::Used(name) | What::Triggered { name, .. } if it.seat == seat => match name {
                Some(_) => *name == key,
                None => it.card.as_ref() == Some(&card),
            },
            _ => false,
        })
    }

    fn is_spent(&self, script: &Script<'c>, gate: &Gate, seat: Seat) -> bool {
        let is_vstar = |play: &Play| play.gates.iter().any(|it| it.says == Gate::VstarPower);
        let key = script.name.map(name_key);
        self.table.history.used.iter().filter(|it| it.seat == seat).any(|used| {
            let texts = texts_named(self.cards, &used.card, Some(&used.name));
            let mut plays =
                texts.iter().filter_map(|(_, text)| text.program()).flat_map(|it| &it.plays);
            Some(&used.name) == key.as_ref() || *gate == Gate::VstarPower && plays.any(is_vstar)
        })
    }
}

impl Script<'_> {
    /// Whether it has this permission, or is unread and so may.
    pub fn may_have(&self, gate: &Gate) -> bool {
        !self.text.is_read() || self.play.iter().flat_map(|it| &it.gates).any(|it| it.says == *gate)
    }

    /// Whether a player makes this play by choice, in their own turn.
    pub fn is_chosen(&self) -> bool {
        self.play.is_some() && !self.is_triggered()
    }

    pub fn is_triggered(&self) -> bool {
        self.play.is_some_and(|play| matches!(play.cause, Cause::Triggered(_)))
    }
}

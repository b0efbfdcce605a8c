//! An attack's damage, and the texts that step into an attack.

use matchbook_core::{Rule, name_key};
use matchbook_pokemon_text::program::{
    Amount, AttackName, Attacks, Change, Ignored, Pokemon, Step,
};

use super::{Flow, Machine, Mode, Stop};
use crate::event::Trigger;
use crate::facts::Mark;
use crate::text::board::{Blow, Sum};
use crate::text::span::{Span, Truth};
use crate::text::{Breach, any_step, scripts};
use crate::{Event, PokemonRef, rules};

/// An attack can borrow one that borrows in turn, but not for ever.
const MOST_BORROWS: u8 = 3;

pub struct Attacking {
    pub attacker: PokemonRef,
    base: Span,
    /// The sentence that last changed the base, which a wrong amount quotes.
    changed_by: Option<String>,
    ignored: Ignored,
    weakness_on_bench: bool,
    has_struck: bool,
    /// What a text in play takes off the damage that is about to be done.
    softened: Span,
    borrows: u8,
}

impl<'c> Machine<'_, 'c> {
    pub(super) fn make_attack(&mut self) -> Flow {
        let Some(attacker) = self.scope.this.clone() else { return Err(Stop::Unread) };
        let board = self.board();
        let before =
            board.get(&attacker).map(|it| board.interruptions(it, None)).unwrap_or_default();
        // A log tells at no fixed place of what a text does that steps into the attack.
        let is_interrupted = || {
            let pair = board.get(&attacker).zip(board.active(attacker.seat.opponent()));
            !before.is_empty()
                || pair.is_some_and(|(it, other)| !board.interruptions(it, Some(other)).is_empty())
        };
        if self.mode == Mode::Stated && is_interrupted() {
            return self.give_up();
        }
        before.into_iter().try_for_each(|(trigger, holds)| self.interrupt(trigger, holds))?;
        self.use_attack(attacker, 0)
    }

    fn use_attack(&mut self, attacker: PokemonRef, borrows: u8) -> Flow {
        let Some(attack) = self.script.attack else { return Err(Stop::Unread) };
        let mut base = match (attack.damage, attack.mark) {
            (_, Some(Mark::Times)) => Span::ZERO,
            (damage, _) => damage.map_or(Span::UNKNOWN, Span::of),
        };
        let board = self.board();
        let rules = board
            .get(&attacker)
            .map(|it| board.rules_on(it, |it| matches!(it, Change::BaseDamage(..))));
        for rule in rules.iter().flatten() {
            let Change::BaseDamage(name, damage) = rule.change else { continue };
            let is_meant =
                *name == AttackName::Any || board.names(rule, name, &self.script) == Some(true);
            base = base.replaced(
                rule.holds().filter(|_| is_meant).or((!is_meant).then_some(false)),
                Span::of(*damage),
            );
        }
        self.scope.attack_cost =
            attack.cost.as_ref().map_or(Span::UNKNOWN, |cost| Span::of(cost.len()));
        self.attack = Some(Attacking {
            attacker,
            base,
            changed_by: None,
            ignored: Ignored::default(),
            weakness_on_bench: false,
            has_struck: false,
            softened: Span::ZERO,
            borrows,
        });
        self.play()?;
        self.sentence = "";
        self.strike()
    }

    pub(super) fn change_damage(&mut self, step: &Step) {
        let amount = match step {
            Step::BaseDamage(amount) | Step::MoreDamage(amount) | Step::Soften(Some(amount)) => {
                self.amount(amount)
            }
            _ => Span::of(Span::UNKNOWN.most),
        };
        let Some(attack) = &mut self.attack else { return };
        match step {
            Step::BaseDamage(_) => attack.base = amount,
            Step::MoreDamage(_) => attack.base = attack.base + amount,
            Step::Soften(_) => attack.softened = attack.softened + amount,
            Step::Ignore(more) => {
                attack.ignored.weakness |= more.weakness;
                attack.ignored.resistance |= more.resistance;
                attack.ignored.effects |= more.effects;
            }
            _ => attack.weakness_on_bench = true,
        }
        if matches!(step, Step::BaseDamage(_) | Step::MoreDamage(_)) {
            attack.changed_by = Some(self.sentence.to_owned());
        }
    }

    /// Does the attack's own damage, once.
    pub(super) fn strike(&mut self) -> Flow {
        let Some(attack) = self.attack.as_mut().filter(|it| !it.has_struck) else { return Ok(()) };
        attack.has_struck = true;
        let (base, seat, sentence) =
            (attack.base.not_negative(), attack.attacker.seat, attack.changed_by.clone());
        let Some(defender) = self.board().active(seat.opponent()).map(|it| it.as_ref()) else {
            return Ok(());
        };
        if base != Span::ZERO || sentence.is_some() {
            self.scope.damage_done = self.hit(&defender, base, &sentence.unwrap_or_default())?;
        }
        if self.scope.that.is_empty() {
            self.scope.that = vec![defender];
        }
        Ok(())
    }

    pub(super) fn damage(&mut self, which: &Pokemon, amount: &Amount) -> Flow {
        let (all, earlier) = (self.pick(which)?, self.scope.that.clone());
        for target in &all {
            self.scope.that = if *which == Pokemon::This && !earlier.is_empty() {
                earlier.clone()
            } else {
                vec![target.clone()]
            };
            let done = self.hit(target, self.amount(amount).not_negative(), self.sentence)?;
            if self.scope.damage_done == Span::ZERO && target.seat != self.scope.you {
                self.scope.damage_done = done;
            }
        }
        (self.scope.done, self.scope.that) = (Span::of(all.len()), all);
        Ok(())
    }

    /// Settles the damage to one Pokémon, and gives how much it was.
    fn hit(&mut self, target: &PokemonRef, base: Span, sentence: &str) -> Flow<Span> {
        self.could_act = true;
        let Some(mut sum) = self.work_out(target, base) else { return Ok(Span::ZERO) };
        if self.mode != Mode::Stated && sum.amount != Span::ZERO {
            self.soften(target, &mut sum)?;
        }
        let due = sum.amount;
        let stated = self.trace.open().into_iter().filter_map(|(at, event)| match event {
            Event::Damaged { seat, pokemon, amount, .. } => Some((
                at,
                event,
                i32::from(*amount),
                target.is(*seat, pokemon),
                self.is_same(target, *seat, pokemon),
            )),
            _ => None,
        });
        let mut stated: Vec<_> = stated.collect();
        stated.sort_by_key(|&(_, _, amount, is_it, is_same)| {
            (!is_same, !due.contains(amount), !is_it)
        });
        let (name, how) = (self.name(target), sum.terms.join(" "));
        let how = if sum.terms.len() > 1 { format!(" ({how})") } else { String::new() };
        match stated.first() {
            Some(&(at, event, amount, _, true)) if due.contains(amount) => {
                self.claim(at, event, due.exact().is_some());
                self.outcome.explained.push((at, damaged(target, amount, sum)));
                return Ok(Span::of(amount));
            }
            // The event may be for a later step, where this one does no damage or is derived.
            Some(&(at, event, amount, _, is_same))
                if (is_same || due.least > 0) && self.branch(2) == 0 =>
            {
                self.claim(at, event, true);
                let (rule, fault) = match is_same {
                    true => (
                        rules::ATTACK_DAMAGE,
                        format!("The damage to {name} comes to {due}{how}, not {amount}."),
                    ),
                    false => {
                        (rules::TEXT_TARGET, "The attack does not damage that Pokémon.".to_owned())
                    }
                };
                self.blame_damage(rule, Some(at), &fault, sentence)?;
                return Ok(Span::of(amount));
            }
            _ => {}
        }
        let amount = match due.exact() {
            Some(amount) => Some(amount).filter(|&it| it == 0 || self.may_derive()),
            None => self
                .answered_with_hint(due, "Damage done", sum.likely)?
                .or((due.least == 0).then_some(0)),
        };
        let Some(amount) = amount else {
            self.blame_damage(
                rules::ATTACK_DAMAGE,
                None,
                &format!("The damage to {name} comes to {due}{how}, not 0."),
                sentence,
            )?;
            return Ok(Span::ZERO);
        };
        // Damage that is prevented is recorded too, so that the record says why.
        if amount > 0 || self.may_derive() && sum.terms.len() > 1 {
            self.unsure |= due.exact().is_none();
            let is_it = |event: &Event| matches!(event, Event::Damaged { seat, pokemon, amount: stated, .. } if target.is(*seat, pokemon) && i32::from(*stated) == amount);
            self.expect_quietly(damaged(target, amount, sum), is_it);
        }
        Ok(Span::of(amount))
    }

    fn blame_damage(&mut self, rule: Rule, at: Option<usize>, fault: &str, sentence: &str) -> Flow {
        let result = self.fault(rule, at, fault);
        let breach = Breach::new(rule, fault, &self.script.title(self.cards), sentence);
        self.outcome.faults.last_mut().into_iter().for_each(|it| it.breach = breach.clone());
        result
    }

    fn work_out(&self, target: &PokemonRef, base: Span) -> Option<Sum> {
        let board = self.board();
        let target = board.get(target)?;
        let attack = self.attack.as_ref();
        let Some((attack, attacker)) = attack.and_then(|it| Some((it, board.get(&it.attacker)?)))
        else {
            // The attacker has left play, so what its Tools added is no longer known.
            return Some(Sum {
                amount: if attack.is_some() { Span::UNKNOWN } else { base },
                ..Sum::default()
            });
        };
        let mut ignored = attack.ignored;
        // Weakness and Resistance do not apply to a Pokémon's damage to itself.
        if attacker.seat == target.seat {
            (ignored.weakness, ignored.resistance) = (true, true);
        }
        let weakness_on_bench = attack.weakness_on_bench;
        Some(board.damage(&Blow {
            attacker,
            target,
            attack: &self.script,
            base,
            ignored,
            weakness_on_bench,
        }))
    }

    /// Runs the texts that act when the Pokémon would be damaged.
    fn soften(&mut self, target: &PokemonRef, sum: &mut Sum) -> Flow {
        let board = self.board();
        let Some(attack) = self.attack.as_ref().filter(|it| !it.ignored.effects) else {
            return Ok(());
        };
        let (attacker, target) = (board.get(&attack.attacker), board.get(target));
        let texts = attacker.filter(|_| target.is_some()).map(|it| board.interruptions(it, target));
        for (trigger, holds) in texts.unwrap_or_default() {
            let title =
                trigger.name.clone().unwrap_or_else(|| self.cards.name(&trigger.card).to_owned());
            self.interrupt(trigger, holds)?;
            let softened =
                self.attack.as_mut().map_or(Span::ZERO, |it| std::mem::take(&mut it.softened));
            let less = softened.capped(sum.amount);
            sum.amount = sum.amount.minus(softened).not_negative();
            sum.likely =
                sum.likely.and_then(|it| Span::of(it).minus(softened).not_negative().exact());
            sum.terms.extend((less != Span::ZERO).then(|| format!("- {less} for {title}")));
        }
        Ok(())
    }

    /// Runs another card's text in the middle of the attack.
    fn interrupt(&mut self, trigger: Trigger, holds: Truth) -> Flow {
        let board = self.board();
        let Some((scripts, mut scope)) = scripts(&board, &Event::Triggered(Box::new(trigger)))
        else {
            return Ok(());
        };
        let Some(script) = scripts.into_iter().next() else { return Ok(()) };
        scope.attacking.clone_from(&self.scope.attacking);
        let Ok(is_known) = board.check_gates(&script, &scope) else { return Ok(()) };
        let title = script.title(self.cards);
        if !self.holds(holds.filter(|_| is_known), || format!("Does {title} act?"))? {
            return Ok(());
        }
        let outer = (
            std::mem::replace(&mut self.script, script),
            std::mem::replace(&mut self.scope, scope),
            self.sentence,
        );
        self.play()?;
        (self.script, self.scope, self.sentence) = outer;
        Ok(())
    }

    pub(super) fn borrow(&mut self, attacks: &Attacks) -> Flow {
        let Some((attacker, borrows)) =
            self.attack.as_ref().map(|it| (it.attacker.clone(), it.borrows))
        else {
            return Err(Stop::Unread);
        };
        let is_stated = self.trace.offer_borrowed();
        let board = self.board();
        let Some(user) = board.get(&attacker) else { return Ok(()) };
        let mut found = board.attacks_of(attacks, user, &self.scope);
        let is_answered = self.trace.next_answer().is_some() || self.may_ask();
        found.attacks.retain(|it| {
            borrows < MOST_BORROWS
                || it.play.is_none_or(|play| !any_step(play, |it| matches!(it, Step::Borrow(_))))
        });
        let count = found.attacks.len() + usize::from(!found.complete);
        let options = || -> Vec<(String, String)> {
            let known = found.attacks.iter().filter_map(|it| it.name);
            let all = known.chain((!found.complete).then_some("another attack"));
            all.map(|name| (name.to_owned(), name.to_owned())).collect()
        };
        let is_named = |name: &str| {
            options().iter().any(|(it, _): &(String, _)| name_key(it) == name_key(name))
        };
        // With no choice to make nothing was asked, so an answer is for the borrowed attack's text.
        match self.trace.next_answer().filter(|_| is_stated || count > 1) {
            Some((at, Event::Chose { choice: Some(name), .. })) if !is_named(name) => {
                self.trace.claim(at, 1, found.complete);
                if found.complete {
                    self.fault(
                        rules::TEXT_TARGET,
                        Some(at),
                        &format!("{name} is not among those attacks."),
                    )?;
                }
                return Err(Stop::Unread);
            }
            Some((at, Event::Chose { choice: Some(_), .. })) if count == 1 => {
                self.trace.claim(at, 1, true)
            }
            _ => {}
        }
        self.unsure |= count > 1 && !is_answered;
        let chosen = self.choose("Which attack?", options, count)?;
        match found.attacks.into_iter().nth(chosen) {
            Some(script) => self.script = script,
            None if found.complete => return Ok(()),
            None => return Err(Stop::Unread),
        }
        self.scope.that.clear();
        self.use_attack(attacker, borrows + 1)
    }
}

fn damaged(target: &PokemonRef, amount: i32, sum: Sum) -> Event {
    // The sum explains no amount that a player gave in its place.
    let is_explained = sum.amount.exact().or(sum.likely).is_none_or(|it| it == amount);
    let sum = if is_explained { sum } else { Sum::default() };
    let is_plain = sum.terms.len()
        <= 1 + usize::from(sum.weakness.is_some()) + usize::from(sum.resistance.is_some());
    Event::Damaged {
        seat: target.seat,
        pokemon: target.id.clone(),
        amount: amount.try_into().unwrap_or(u16::MAX),
        weakness: sum.weakness,
        resistance: sum.resistance,
        computed: None,
        sum: (!is_plain).then(|| sum.terms.join(" ")),
    }
}

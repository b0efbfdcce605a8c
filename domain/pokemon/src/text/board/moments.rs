//! Which triggered texts are due.

use matchbook_core::{CardId, Seat};
use matchbook_pokemon_text::program::{Attacker, Cause, Gate, Moment, Play, Pokemon};

use super::{Board, Placed, Source, seats};
use crate::event::{LastingText, Trigger};
use crate::history::{Happening, What};
use crate::text::script::{OVERFULL_BENCH, first_sentence, scripts};
use crate::text::span::{self, Span, Truth};
use crate::text::{Scope, Script};
use crate::{Event, PokemonRef};

impl<'t, 'c: 't> Board<'t, 'c> {
    /// The next text that the latest play surely sets off. One that only some printings have is
    /// left for a player to enter.
    pub fn due(&self) -> Option<Trigger> {
        let history = &self.table.history;
        let fresh = history.recent.get(history.settled..).unwrap_or_default();
        let triggered = self.standing().triggers.iter().find_map(|(source, play)| {
            let Cause::Triggered(moment) = &play.cause else { return None };
            let causes =
                fresh.iter().filter(|it| self.sets_off(it, moment, &source.scope()) == Some(true));
            let subjects: Vec<_> = causes.map(subject).collect();
            subjects.iter().find_map(|on| {
                let times = subjects.iter().filter(|other| *other == on).count();
                self.unless_done(source, play, on.clone(), times)
            })
        });
        triggered.or_else(|| self.overfull_bench())
    }

    /// The Abilities that the latest play sets off if their Pokémon is a printing that has them.
    pub fn perhaps_due(&self) -> Vec<(Placed<'t>, &'c str)> {
        let fresh = self.table.history.recent.get(self.table.history.fresh..).unwrap_or_default();
        let unsure = self.standing().triggers.iter().filter(|(source, _)| !source.sure);
        let each = unsure.filter_map(|(source, play)| {
            let Cause::Triggered(moment) = &play.cause else { return None };
            let is_cause = |it| self.sets_off(it, moment, &source.scope()) == Some(true);
            source.holder.zip(source.name).filter(|_| fresh.iter().any(is_cause))
        });
        each.collect()
    }

    /// The next text that acts on this Knock Out, while the Pokémon is still in play.
    pub fn due_on_knock_out(&self, fallen: Placed<'t>) -> Option<Trigger> {
        self.standing().triggers.iter().find_map(|(source, play)| {
            let Cause::Triggered(Moment::KnockedOut(who, by)) = &play.cause else { return None };
            let scope = source.scope();
            let is_meant = span::all([
                self.is_among(who, fallen, &scope),
                self.is_felled_by(fallen, by.as_ref(), &scope),
            ]);
            self.unless_done(source, play, Some(fallen.as_ref()), 1)
                .filter(|_| is_meant == Some(true))
        })
    }

    /// The texts that step into an attack: before it is made, or with a `target`, before its damage.
    pub fn interruptions(
        &self,
        attacker: Placed<'t>,
        target: Option<Placed<'t>>,
    ) -> Vec<(Trigger, Truth)> {
        let each = self.standing().triggers.iter().filter_map(|(source, play)| {
            let scope = source.scope();
            let (on, holds) = match (&play.cause, target) {
                (Cause::Triggered(Moment::WouldAttack(who)), None) => {
                    (attacker, self.is_among(who, attacker, &scope))
                }
                (Cause::Triggered(Moment::WouldBeDamaged(who, by)), Some(target)) => {
                    let by_it = self.is_attacker(by, attacker, target.seat, &scope);
                    (target, span::all([self.is_among(who, target, &scope), by_it]))
                }
                _ => return None,
            };
            let holds = span::unless_unsure(span::all([holds, self.works(source)]), source.sure);
            (holds != Some(false)).then(|| (trigger(source, play, Some(on.as_ref())), holds))
        });
        each.collect()
    }

    /// Whether some text acts when the turn ends.
    pub fn has_checkup_text(&self) -> bool {
        let is_then = |play: &Play| {
            matches!(play.cause, Cause::Triggered(Moment::Checkup | Moment::TurnEnds(_)))
        };
        self.standing().triggers.iter().any(|(_, play)| is_then(play))
    }

    /// The triggers of this card that a sender may mean by stating its effects, the likeliest first.
    /// A log tells of them late, so a card that has just left play still counts.
    pub fn triggers_of(&self, seat: Seat, card: &CardId) -> Vec<Trigger> {
        let is_meant =
            |source: &Source| self.cards.get(source.card).key() == self.cards.get(card).key();
        let mut found: Vec<_> = (self.standing().triggers.iter())
            .filter(|(source, _)| is_meant(source))
            .flat_map(|(source, play)| {
                let subjects = self.subjects(play, &source.scope()).into_iter().map(Some);
                subjects.chain([None]).map(|on| trigger(source, play, on))
            })
            .collect();
        found.sort_by_key(|it| (it.on.is_none(), it.seat != seat));
        found
    }

    pub fn scope_of(&self, trigger: &Trigger) -> Scope {
        let mut scope = Scope::new(trigger.seat, &trigger.card, trigger.pokemon.as_ref());
        let is_it = |it: &&LastingText| {
            (it.seat, &it.card, &it.name) == (trigger.seat, &trigger.card, &trigger.name)
        };
        // A lasting effect can be on the opponent's Pokémon.
        let mut borne =
            self.table.history.lasting.iter().filter(is_it).filter_map(|it| it.on.as_ref());
        scope.this =
            borne.find(|on| Some(&on.id) == trigger.pokemon.as_ref()).cloned().or(scope.this);
        self.bind(&mut scope, trigger.on.clone());
        scope
    }

    /// Gives a triggered Ability that a sender enters by name the happening that set it off.
    pub fn bind_latest_moment(&self, scripts: &[Script<'c>], scope: &mut Scope) {
        let on =
            scripts.iter().find_map(|script| self.subjects(script.play?, scope).into_iter().next());
        self.bind(scope, on);
    }

    /// Whether this turn has had the moment for the text.
    pub fn has_had_moment(&self, play: &Play, scope: &Scope) -> Truth {
        let Cause::Triggered(moment) = &play.cause else { return Some(true) };
        match moment {
            Moment::Benched { .. } | Moment::Evolved(_) | Moment::MovedToActive(_) => {}
            // The others concern Pokémon that may have left play or been mixed up since.
            _ => return None,
        }
        let this = scope.this.as_ref().and_then(|it| self.get(it))?;
        let is_twin =
            |it: &Placed| self.cards.get(&it.it.card).key() == self.cards.get(&this.it.card).key();
        let users = self
            .side(this.seat)
            .filter(|it| it.it.id == this.it.id || is_twin(it) && !self.setup.options.derives());
        let had = span::any(users.flat_map(|user| {
            let scope = Scope { this: Some(user.as_ref()), ..scope.clone() };
            self.this_turn().map(move |it| self.sets_off(it, moment, &scope))
        }));
        had.filter(|&had| had || self.table.history.restated_in < self.table.turn)
    }

    fn this_turn(&self) -> impl DoubleEndedIterator<Item = &'t Happening> + use<'t> {
        let turn = self.table.turn;
        self.table.history.recent.iter().filter(move |it| it.turn == turn)
    }

    /// The Pokémon that may have set the text off in this turn, the latest first.
    fn subjects(&self, play: &Play, scope: &Scope) -> Vec<PokemonRef> {
        let Cause::Triggered(moment) = &play.cause else { return Vec::new() };
        let is_cause = |it: &&Happening| match (moment, &it.what) {
            (Moment::KnockedOut(who, _), What::Damaged { .. }) => {
                let hit = subject(it).and_then(|it| self.get(&it));
                hit.is_some_and(|hit| {
                    self.is_among(who, hit, scope) != Some(false)
                        && self.has_fallen(hit) != Some(false)
                })
            }
            _ => self.sets_off(it, moment, scope) != Some(false),
        };
        self.this_turn().rev().filter(is_cause).map_while(subject).collect()
    }

    fn bind(&self, scope: &mut Scope, on: Option<PokemonRef>) {
        let hit = self.this_turn().rev().find_map(|it| match &it.what {
            What::Damaged { amount, by: Some(by) } if on.is_none() || subject(it) == on => {
                Some((*amount, by))
            }
            _ => None,
        });
        scope.attacking = hit.map(|(_, by)| by.clone());
        scope.damage_done = hit.map_or(Span::ZERO, |(amount, _)| Span::of(amount));
        scope.that = on.into_iter().collect();
    }

    fn sets_off(&self, happening: &Happening, moment: &Moment, scope: &Scope) -> Truth {
        let pokemon = subject(happening).and_then(|it| self.get(&it));
        let is = |who: &Pokemon| pokemon.map_or(Some(false), |it| self.is_among(who, it, scope));
        let is_of = |owner| Some(seats(owner, scope.you).any(|seat| seat == happening.seat));
        match (moment, &happening.what) {
            (Moment::Benched { who, from_hand: needed }, What::Benched { from_hand })
                if *from_hand || !needed =>
            {
                is(who)
            }
            (Moment::Evolved(who), What::Evolved { from_hand: true, .. })
            | (Moment::MovedToActive(who), What::MovedToActive)
            | (Moment::MovedToBench(who), What::MovedToBench) => is(who),
            (Moment::Attached { card: filter, to }, What::Attached(card)) => {
                span::all([is(to), self.card_fits(card, filter, scope)])
            }
            (Moment::ThisAttached(to), What::Attached(card)) if *card == scope.card => {
                span::all([is(&Pokemon::This), is(to)])
            }
            (Moment::TrainerPlayed(owner, filter), What::TrainerPlayed) => {
                span::all([is_of(*owner), self.card_fits(happening.card.as_ref()?, filter, scope)])
            }
            (Moment::Damaged(who, from), What::Damaged { by: Some(by), .. }) => {
                let by_it =
                    self.get(by).map(|it| self.is_attacker(from, it, happening.seat, scope));
                span::all([is(who), by_it.unwrap_or(Some(false))])
            }
            (Moment::Checkup, What::TurnEnded) => Some(true),
            (Moment::TurnEnds(owner), What::TurnEnded) => is_of(*owner),
            _ => Some(false),
        }
    }

    fn is_felled_by(&self, fallen: Placed<'t>, by: Option<&Attacker>, scope: &Scope) -> Truth {
        let Some(by) = by else { return Some(true) };
        match self.table.history.hit_by(fallen.seat, &fallen.it.id, self.table.turn) {
            Some((attacker, true)) => {
                self.is_attacker(by, self.get(&attacker)?, fallen.seat, scope)
            }
            _ => Some(false),
        }
    }

    /// The trigger, unless it has acted this many times since the latest play, or cannot act.
    fn unless_done(
        &self,
        source: &Source<'t, 'c>,
        play: &Play,
        on: Option<PokemonRef>,
        times: usize,
    ) -> Option<Trigger> {
        let trigger = trigger(source, play, on);
        let is_unstacked = play.gates.iter().any(|it| it.says == Gate::Unstacked);
        let is_it = |it: &&Happening| {
            matches!(&it.what, What::Triggered { sentence, on, .. } if **sentence == trigger.sentence && *on == trigger.on)
                && it.seat == trigger.seat
                && (is_unstacked || it.pokemon == trigger.pokemon)
        };
        let history = &self.table.history;
        let done = history.recent.iter().skip(history.settled).filter(is_it).count();
        if done >= times || !source.sure || self.works(source) != Some(true) {
            return None;
        }
        let (scripts, scope) = scripts(self, &Event::Triggered(Box::new(trigger.clone())))?;
        scripts.iter().any(|script| self.check_gates(script, &scope) == Ok(true)).then_some(trigger)
    }

    fn overfull_bench(&self) -> Option<Trigger> {
        [self.table.current, self.table.current.opponent()].into_iter().find_map(|seat| {
            let bench = &self.table.sides[seat].bench;
            // A Pokémon that was just benched under a flag is left for a judge to deal with.
            let is_after_benching = self
                .table
                .history
                .recent
                .iter()
                .skip(self.table.history.fresh)
                .any(|it| it.seat == seat && matches!(it.what, What::Benched { .. }));
            let size = || self.bench_size(seat).most;
            if bench.len() < 4 || is_after_benching || Span::of(bench.len()).least <= size() {
                return None;
            }
            let (card, sentence) =
                (bench.last()?.card.clone(), first_sentence(&OVERFULL_BENCH).to_owned());
            Some(Trigger {
                seat,
                card,
                name: Some("Bench".to_owned()),
                sentence,
                pokemon: None,
                on: None,
            })
        })
    }
}

fn subject(happening: &Happening) -> Option<PokemonRef> {
    Some(PokemonRef::new(happening.seat, happening.pokemon.as_ref()?))
}

fn trigger(source: &Source, play: &Play, on: Option<PokemonRef>) -> Trigger {
    Trigger {
        seat: source.seat,
        card: source.card.clone(),
        name: source.name.map(str::to_owned),
        sentence: first_sentence(play).to_owned(),
        pokemon: source.holder.map(|holder| holder.it.id.clone()),
        on,
    }
}

//! The events of a play, and which of them the run has explained.

use matchbook_core::{Basis, CardId, Seat};
use matchbook_pokemon_text::Aspect;

use super::{Fault, Flow, Machine};
use crate::event::{DrawReason, Movement};
use crate::text::Breach;
use crate::text::span::Span;
use crate::{Event, PokemonId, Zone, rules};

pub struct Trace<'p>(Vec<Entry<'p>>);

/// An event counts in units, such as cards or counters, because one line of a log can tell of two
/// steps.
struct Entry<'p> {
    event: &'p Event,
    left: i32,
    /// Its named cards that no step has taken.
    named: Vec<&'p CardId>,
    is_explained: bool,
    /// A wrong value in it would have been a fault.
    is_checked: bool,
}

/// Any event that moves cards.
#[derive(Clone, Copy)]
pub struct Shift<'p> {
    pub seat: Seat,
    pub from: Zone,
    pub to: Zone,
    pub giver: Option<&'p PokemonId>,
    pub receiver: Option<&'p PokemonId>,
    pub evolves: bool,
}

impl<'p> Shift<'p> {
    pub fn of(event: &'p Event) -> Option<Self> {
        let plain = |seat, from: Zone, to: Zone| Self {
            seat,
            from: from.pile(),
            to: to.pile(),
            giver: None,
            receiver: None,
            evolves: false,
        };
        Some(match event {
            Event::Drew { seat, reason: DrawReason::Effect, .. } => {
                plain(*seat, Zone::Deck, Zone::Hand)
            }
            Event::Moved(Movement { seat, from, to, from_pokemon, to_pokemon, .. }) => Self {
                giver: from_pokemon.as_ref(),
                receiver: to_pokemon.as_ref(),
                ..plain(*seat, *from, *to)
            },
            Event::Benched { seat, pokemon, from: Some(from), .. } => {
                Self { receiver: Some(pokemon), ..plain(*seat, *from, Zone::Bench) }
            }
            Event::Evolved { seat, pokemon, from: Some(from), .. } => Self {
                receiver: Some(pokemon),
                evolves: true,
                ..plain(*seat, *from, Zone::Attached)
            },
            _ => return None,
        })
    }
}

impl Zone {
    /// The deck, for either of its ends.
    pub(crate) fn pile(self) -> Self {
        if matches!(self, Self::DeckTop | Self::DeckBottom) { Self::Deck } else { self }
    }
}

/// Whether the event can stand unexplained. It changes no card or number, or is the game's own.
fn is_quiet(event: &Event) -> bool {
    matches!(
        event,
        Event::Shuffled { .. }
            | Event::Revealed { .. }
            | Event::Recovered { .. }
            | Event::Guessed { .. }
            | Event::TextDeclared { .. }
            | Event::Asked { .. }
            | Event::Skipped { .. }
            | Event::Promoted { .. }
            | Event::PrizesTaken { .. }
            | Event::Flipped { condition: Some(_), .. }
            | Event::CountersPut { condition: Some(_), .. }
    )
}

impl<'p> Trace<'p> {
    pub fn new(events: &'p [Event]) -> Self {
        let entry = |event: &'p Event| {
            let (units, named) = match event {
                Event::Drew { count, .. } | Event::CountersPut { count, .. } => (*count, &[][..]),
                Event::Healed { amount, .. } => (*amount, &[][..]),
                Event::Moved(moved) => (moved.count, &moved.cards[..]),
                Event::Benched { card, .. } | Event::Evolved { card, .. } => {
                    (1, std::slice::from_ref(card))
                }
                _ => (1, &[][..]),
            };
            let (units, named) = (units.into(), named.iter().collect());
            Entry { event, left: units, named, is_explained: false, is_checked: true }
        };
        let mut trace = Self(events.iter().map(entry).collect());
        if let Some(at) = trace.borrowed() {
            trace.0[at].left = 0;
        }
        trace
    }

    /// The attack that was named with the attack itself, before any question. Earlier steps must
    /// not take it for their own answer, so it is put by until [`Self::offer_borrowed`].
    fn borrowed(&self) -> Option<usize> {
        let at = self
            .0
            .iter()
            .position(|it| !matches!(it.event, Event::Flipped { condition: Some(_), .. }))?;
        matches!(self.0[at].event, Event::Chose { choice: Some(_), .. }).then_some(at)
    }

    /// Says whether there was one.
    pub fn offer_borrowed(&mut self) -> bool {
        let at = self.borrowed().filter(|&at| !self.0[at].is_explained);
        at.inspect(|&at| self.0[at].left = 1).is_some()
    }

    pub fn len(&self) -> usize {
        self.0.len()
    }

    /// The first event that still needs explaining.
    pub fn next_open(&self) -> Option<usize> {
        self.0.iter().position(|it| it.left > 0 && !is_quiet(it.event))
    }

    pub fn is_spent(&self) -> bool {
        self.next_open().is_none()
    }

    /// A player's answer, if it is what comes next.
    pub fn next_answer(&self) -> Option<(usize, &'p Event)> {
        let at = self.next_open()?;
        matches!(self.0[at].event, Event::Chose { .. }).then_some((at, self.0[at].event))
    }

    /// The events that a step may take. Those after an answer belong to later steps.
    pub fn open(&self) -> Vec<(usize, &'p Event)> {
        let open = self.0.iter().enumerate().filter(|(_, it)| it.left > 0);
        let is_own = |event: &Event| {
            !matches!(
                event,
                Event::Flipped { condition: Some(_), .. }
                    | Event::CountersPut { condition: Some(_), .. }
            )
        };
        let before_answer = open.take_while(|(_, it)| !matches!(it.event, Event::Chose { .. }));
        before_answer.map(|(at, it)| (at, it.event)).filter(|(_, event)| is_own(event)).collect()
    }

    pub fn left(&self, at: usize) -> i32 {
        self.0[at].left
    }

    /// The cards of the event that no step has taken. `None` is one that has no name.
    pub fn cards(&self, at: usize) -> Vec<Option<&'p CardId>> {
        let Entry { named, left, .. } = &self.0[at];
        let all = named.iter().copied().map(Some).chain(std::iter::repeat(None));
        all.take((*left).try_into().unwrap_or(0)).collect()
    }

    pub fn claim(&mut self, at: usize, units: i32, is_checked: bool) {
        let entry = &mut self.0[at];
        entry.left -= units;
        entry.is_explained = true;
        entry.is_checked &= is_checked;
    }

    pub fn claim_card(&mut self, at: usize, card: Option<&CardId>, is_checked: bool) {
        let named = &mut self.0[at].named;
        let place = named.iter().position(|it| Some(*it) == card);
        named.drain(place.map_or(0..0, |place| place..place + 1));
        self.claim(at, 1, is_checked);
    }

    pub fn bases(&self, is_read: bool) -> Vec<Basis> {
        let basis = |it: &Entry| match it.is_explained {
            true if it.is_checked => Basis::Checked,
            false if !is_read => Basis::Declared,
            _ => Basis::Unchecked,
        };
        self.0.iter().map(basis).collect()
    }
}

impl Machine<'_, '_> {
    /// Takes a whole event as this step's, and applies it.
    pub(super) fn claim(&mut self, at: usize, event: &Event, is_checked: bool) {
        self.trace.claim(at, self.trace.left(at), is_checked && !self.unsure);
        self.is_guessing = false;
        self.apply(event);
    }

    /// Settles a step that gives one event. A `near` one may be a wrong try at it. Says whether the
    /// step happened.
    pub(super) fn expect(
        &mut self,
        wanted: Event,
        exact: impl Fn(&Self, &Event) -> bool,
        lack: &str,
    ) -> Flow<bool> {
        self.could_act = true;
        let mut open = self.trace.open();
        // Another Pokémon of its name will do only if no event is about the very one.
        open.sort_by_key(|(_, event)| **event != wanted);
        if let Some(&(at, event)) = open.iter().find(|(_, event)| exact(self, event)) {
            self.claim(at, event, true);
            return Ok(true);
        }
        let near = open.iter().find(|(_, event)| event.as_ref() == wanted.as_ref());
        if let Some(&(at, event)) = near.filter(|_| self.branch(2) == 0) {
            self.claim(at, event, true);
            let rule = if matches!(wanted, Event::ConditionGiven { .. }) {
                rules::TEXT_EFFECT
            } else {
                rules::TEXT_TARGET
            };
            self.fault(rule, Some(at), &format!("The text does not allow this. {lack}"))?;
        } else if self.may_derive() {
            self.derive(wanted);
        } else {
            self.fault(rules::TEXT_UNFINISHED, None, lack)?;
            return Ok(false);
        }
        Ok(true)
    }

    /// Settles a step that a log may leave out.
    pub(super) fn expect_quietly(&mut self, wanted: Event, exact: impl Fn(&Event) -> bool) {
        match self.trace.open().into_iter().find(|(_, event)| exact(event)) {
            Some((at, event)) => self.claim(at, event, true),
            None if self.may_derive() => self.derive(wanted),
            None => {}
        }
    }

    /// Blames each event that no step has explained, unless the rules or an unread text may.
    pub(super) fn account_for_the_rest(&mut self) -> Flow {
        while let Some(at) = self.trace.next_open() {
            let Entry { event, left, is_explained, .. } = self.trace.0[at];
            let board = self.board();
            let is_due = match event {
                Event::KnockedOut { seat, pokemon, .. } => {
                    board.find(*seat, pokemon).is_none_or(|it| board.has_fallen(it) != Some(false))
                }
                Event::Returned { seat, to: Zone::Discard, .. } => {
                    Span::of(self.table.sides[*seat].bench.len()).least
                        > board.bench_size(*seat).least
                }
                Event::Damaged { amount, .. } => *amount == 0,
                Event::Chose { .. } | Event::Modified { .. } | Event::Lifted { .. } => true,
                _ => false,
            };
            let is_doubted = board.doubts(Aspect::Reactions) && !is_explained;
            self.trace.claim(at, left, !is_due && !is_doubted);
            if !is_explained {
                self.apply(event);
            }
            self.is_excused |= is_doubted && !is_due;
            if is_due || is_doubted {
                continue;
            }
            let fault = match &*self.whole_text() {
                "" => format!("{} has no text that does this.", self.script.title(self.cards)),
                _ => "The text does not say this.".to_owned(),
            };
            let breach = Breach::new(
                rules::TEXT_EFFECT,
                &fault,
                &self.script.title(self.cards),
                &self.whole_text(),
            );
            self.add(Fault { breach, at: Some(at), shown_by: at + 1, weight: 3 })?;
        }
        Ok(())
    }

    fn whole_text(&self) -> String {
        let mut sentences: Vec<&str> =
            self.script.play.iter().flat_map(|it| &it.steps).map(|it| &*it.sentence).collect();
        sentences.dedup();
        sentences.join(" ").trim().to_owned()
    }
}

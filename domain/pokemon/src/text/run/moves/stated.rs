//! Judges the stated cards of a move.

use matchbook_core::{CardId, Rule, name_key};
use matchbook_pokemon_text::program::Filter;

use super::{Move, Taken};
use crate::event::Movement;
use crate::facts::Stage;
use crate::text::run::stock::Item;
use crate::text::run::trace::Shift;
use crate::text::run::{Flow, Machine, Mode};
use crate::text::span::{self, Truth};
use crate::{Event, PokemonRef, Zone, rules};

impl Machine<'_, '_> {
    /// Takes the stated cards that this move allows. One run also takes those that look like a wrong
    /// try at it, and blames them.
    pub(super) fn take_stated(&mut self, step: &mut Move) -> Flow {
        let mut wrong = None;
        for (at, event) in self.trace.open() {
            let Some(shift) = Shift::of(event) else { continue };
            for card in self.trace.cards(at) {
                match self.judge(step, shift, card) {
                    Ok((fits, is_known)) => self.take(step, (at, event), card, fits, is_known),
                    Err(Some(fault)) => wrong = wrong.or(Some((at, event, fault))),
                    Err(None) => {}
                }
            }
        }
        let is_a_try = |(.., (rule, _)): &(_, _, (Rule, _))| {
            *rule == rules::TEXT_COUNT || step.count() < step.quota().most || step.count() == 0
        };
        let Some((at, event, (rule, fault))) =
            wrong.filter(is_a_try).filter(|_| self.branch(2) == 1)
        else {
            return Ok(());
        };
        for card in self.trace.cards(at) {
            self.take(step, (at, event), card, vec![true; step.wants.len()], true);
        }
        step.is_blamed = true;
        self.fault(rule, Some(at), &fault.unwrap_or_else(|| self.wrong_count(step)))
    }

    /// Which wants a stated card counts for, and whether that is known. Otherwise, what is wrong with
    /// it, if it looks like a try at this move.
    #[expect(clippy::type_complexity, reason = "it has one caller, which takes it apart at once")]
    fn judge(
        &self,
        step: &Move,
        shift: Shift,
        card: Option<&CardId>,
    ) -> Result<(Vec<bool>, bool), Option<(Rule, Option<String>)>> {
        let stock = &step.stock;
        let is_own =
            stock.seat == shift.seat || stock.givers.iter().any(|it| it.seat == shift.seat);
        let (is_from, is_to) = (
            shift.from == stock.zone.pile(),
            shift.to == step.to.pile() && shift.evolves == step.evolves,
        );
        let wrong = |rule, fault: String| Err(Some((rule, Some(fault))));
        match (is_own, is_from, is_to) {
            (true, true, true) => {}
            (true, false, true) => {
                return wrong(
                    rules::TEXT_EFFECT,
                    format!("The cards come from {}, not {}.", stock.zone.pile(), shift.from),
                );
            }
            (true, true, false) => {
                return wrong(
                    rules::TEXT_EFFECT,
                    format!("The cards go to {}, not {}.", step.to.pile(), shift.to),
                );
            }
            (false, true, true) if shift.from == Zone::Attached => {
                return wrong(
                    rules::TEXT_TARGET,
                    "The cards cannot come from that Pokémon.".to_owned(),
                );
            }
            _ => return Err(None),
        }
        let among = |id, all: &[PokemonRef], earlier: Option<&PokemonRef>| match earlier {
            Some(earlier) => self.is_same(earlier, shift.seat, id),
            None => all.iter().any(|it| self.is_same(it, shift.seat, id)),
        };
        let first = step.taken.first();
        let giver = first.and_then(|it| it.giver.as_ref()).filter(|_| stock.from_one_giver);
        let mut givers = shift.giver.into_iter().chain(giver.map(|it| &it.id));
        let is_guessed = givers.any(|id| self.is_guessed(shift.seat, id));
        if shift.giver.is_some_and(|id| !is_guessed && !among(id, &stock.givers, giver)) {
            return wrong(
                rules::TEXT_TARGET,
                "The cards cannot come from that Pokémon.".to_owned(),
            );
        }
        let receiver = first.and_then(|it| it.receiver.as_ref()).filter(|_| step.to_one_receiver);
        let is_back = shift.giver == shift.receiver && self.mode != Mode::Stated;
        if shift.to == Zone::Attached
            && shift.receiver.is_none_or(|id| is_back || !among(id, &step.receivers, receiver))
        {
            return wrong(rules::TEXT_TARGET, "The card cannot go on that Pokémon.".to_owned());
        }
        let fits: Vec<Truth> = step
            .wants
            .iter()
            .map(|want| self.stated_fits(step, shift, card, &want.filter))
            .collect();
        if let Some(card) = card.filter(|_| span::any(fits.iter().copied()) == Some(false)) {
            return wrong(
                rules::TEXT_KIND,
                format!("{} is not {}.", self.cards.name(card), step.filter().as_card()),
            );
        }
        let key = |card: &CardId| {
            self.cards.facts(card).and_then(|it| it.provides.clone().or(it.types.clone()))
        };
        let is_twin = |it: &Taken| {
            it.card.as_ref().and_then(key).is_some_and(|types| Some(types) == card.and_then(key))
        };
        if step.different_types && step.taken.iter().any(is_twin) {
            return wrong(rules::TEXT_KIND, "Two of the cards are of one type.".to_owned());
        }
        let may_fit: Vec<_> = fits.iter().map(|it| *it != Some(false)).collect();
        if step.count() >= step.quota().most {
            return Err(Some((rules::TEXT_COUNT, None)));
        }
        if !step.has_place_for(&may_fit) {
            return wrong(rules::TEXT_KIND, "It takes too many cards of one kind.".to_owned());
        }
        // A card that nobody was shown has no name that could be wrong.
        let is_secret = card.is_none() && !step.shown && step.to.is_hidden();
        Ok((
            may_fit,
            (is_secret || fits.contains(&Some(true))) && step.wants.iter().all(|it| it.is_known),
        ))
    }

    fn stated_fits(
        &self,
        step: &Move,
        shift: Shift,
        card: Option<&CardId>,
        filter: &Filter,
    ) -> Truth {
        let Some(card) = card else { return (*filter == Filter::Any).then_some(true) };
        let board = self.board();
        if let Some(onto) =
            shift.receiver.filter(|_| step.evolves).and_then(|id| board.find(shift.seat, id))
        {
            let facts = self.cards.facts(card)?;
            let lower = self.cards.get(&onto.it.card);
            let names =
                |name: &Option<String>| name.as_deref().map(|name| name_key(name) == *lower.key());
            let is_in_line = span::any([
                names(&facts.evolves_from),
                names(&facts.evolves_from_basic).or(Some(false)),
            ]);
            let by_name = Some(true).filter(|_| matches!(filter, Filter::Named(_)));
            let fits = board.card_fits(card, filter, &self.scope.about(onto.as_ref()));
            // The filter says whether a stage may be skipped, so an unknown line is left to it.
            return span::all([
                fits,
                by_name.or(is_in_line.filter(|&is| {
                    is || facts.evolves_from_basic.is_some() || facts.stage != Some(Stage::Two)
                })),
            ]);
        }
        let holder = shift.giver.map(|id| PokemonRef::new(shift.seat, id));
        let item = Item { seat: shift.seat, zone: shift.from, holder, card: card.clone() };
        let is_there = step.stock.unseen.most > 0
            || self.mode == Mode::Stated
            || step
                .stock
                .items
                .iter()
                .any(|it| self.cards.get(&it.card).key() == self.cards.get(card).key());
        span::all([Some(is_there), self.item_fits(&item, filter)])
    }

    fn take(
        &mut self,
        step: &mut Move,
        (at, event): (usize, &Event),
        card: Option<&CardId>,
        fits: Vec<bool>,
        is_known: bool,
    ) {
        let Some(shift) = Shift::of(event) else { return };
        self.trace.claim_card(at, card, is_known && !self.unsure);
        self.is_guessing = false;
        match event {
            Event::Moved(movement) => {
                let cards = card.into_iter().cloned().collect();
                self.apply(&Event::Moved(Movement { count: 1, cards, ..movement.clone() }));
            }
            Event::Drew { seat, reason, .. } => {
                self.apply(&Event::Drew { seat: *seat, count: 1, reason: *reason })
            }
            whole => self.apply(whole),
        }
        let pokemon = |id| PokemonRef::new(shift.seat, id);
        step.taken.push(Taken {
            card: card.cloned(),
            giver: shift.giver.map(pokemon),
            receiver: shift.receiver.map(pokemon),
            fits,
        });
        step.last = Some(at);
    }
}

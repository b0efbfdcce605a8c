//! The properties that every game must have, checked on seeded matches between its bots.

use std::sync::Arc;

use matchbook_core::{
    Action, AnyCatalogue, Decided, EventView, Game, Match, Rules, Ruleset, Seat, Sight, Stored,
    Summary, Verdict, Viewer,
};
use rand::seq::{IndexedRandom, IteratorRandom};
use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;
use serde_json::{Value, json};
use uuid::Uuid;

use super::mutate::{garble, rename};
use super::scenario::sender_as;

const MAX_ACTIONS: usize = 20_000;

/// A simulated match that had every property.
pub struct Played {
    pub summary: Summary,
    /// As a judge sees them.
    pub events: Vec<EventView>,
}

/// Plays one match and checks, action by action, that:
///
/// - cards are conserved, and every viewer's table agrees on all that is public;
/// - a legal action stays legal from a sender who knows less;
/// - a choice that the prompt offers in full is accepted;
/// - no garbled or misplaced action causes a panic or loses a card, even under a flag;
/// - changing only hidden cards changes nothing for outsiders but commitments and hashes;
/// - a cold replay equals the live state.
pub fn check_simulated<G: Game>(
    rules: &'static Rules<G>,
    catalogue: &Arc<dyn AnyCatalogue>,
    decks: &[Vec<u8>],
    best_of: u8,
    seed: u64,
) -> Played {
    let mut bots = rules.simulate(catalogue.clone(), decks, best_of, seed).unwrap();
    let mut rng = ChaCha8Rng::seed_from_u64(seed);
    let mut admin = sender_as(Viewer::Judge, false, &**catalogue, &mut rng);
    let opened = rules.open(Uuid::nil(), bots.opening(), &mut admin).unwrap();
    let seats = Seat::all(bots.opening().seats).map(Viewer::Seat);
    let others = seats.chain([Viewer::Public, Viewer::Scorer]);
    let mut run = Run::<G> {
        others: others.map(|v| rules.replay(Uuid::nil(), v, &opened.stored).unwrap()).collect(),
        judge: opened.after,
        rules,
        catalogue: &**catalogue,
        rng,
        context: String::new(),
    };
    let (mut log, mut events, mut actions) = (opened.stored, opened.events, Vec::new());
    while let Some(action) =
        bots.next(&run.judge.prompt()).unwrap_or_else(|e| panic!("seed {seed}: {e:?}"))
    {
        assert!(actions.len() < MAX_ACTIONS, "seed {seed} does not end");
        run.context = format!("seed {seed}, after event {}: {action}", log.len());
        let outcome = run.send(Viewer::Judge, false, &action).unwrap();
        run.check_disguise(&action, &outcome);
        if run.rng.random_ratio(1, 4) {
            run.check_with_less_knowledge(&action);
            run.check_an_offered_choice();
            run.check_garbled(&action, &actions);
        }
        run.others = run.follow(&outcome);
        run.judge = outcome.after;
        log.extend(outcome.stored);
        events.extend(outcome.events);
        actions.push(action);
    }
    run.check_cold_replay(&log, &events);
    Played { summary: run.judge.summary(), events }
}

struct Run<'a, G: Game> {
    rules: &'static Rules<G>,
    catalogue: &'a dyn AnyCatalogue,
    judge: Box<dyn Match>,
    others: Vec<Box<dyn Match>>,
    rng: ChaCha8Rng,
    context: String,
}

fn sight<G: Game>(state: &dyn Match) -> Sight<'_, G> {
    state.sight().unwrap()
}

impl<G: Game> Run<'_, G> {
    fn send(&mut self, by: Viewer, flag: bool, action: &Value) -> Verdict<Decided> {
        let state = self.others.iter().find(|state| state.viewer() == by).unwrap_or(&self.judge);
        let mut sender = sender_as(by, flag, self.catalogue, &mut self.rng);
        state.decide(&[action.clone().into()], &mut sender)
    }

    /// The other viewers' states after the outcome, which must conserve cards for each.
    fn follow(&self, outcome: &Decided) -> Vec<Box<dyn Match>> {
        let public = |state: &dyn Match| {
            let Sight { setup, table, .. } = sight::<G>(state);
            let seats = Seat::all(setup.seats);
            let seats: Vec<_> =
                seats.map(|s| (G::hand_size(table, s), G::lead(table, s))).collect();
            (G::census(table), G::progress(table), seats, state.summary())
        };
        let expected = public(&*outcome.after);
        if outcome.events.iter().all(|event| event.kind != "deck_registered") {
            let before = self.judge.looking_ahead::<G, _>(|sight| G::census(sight.table)).unwrap();
            assert_eq!(expected.0, before, "cards are not conserved; {}", self.context);
        }
        let follow = |state: &dyn Match| {
            let after = state.follow(&outcome.stored, None).unwrap().0;
            assert_eq!(public(&*after), expected, "{} disagrees; {}", after.viewer(), self.context);
            after
        };
        self.others.iter().map(|state| follow(&**state)).collect()
    }

    fn actor(&self, action: &Value) -> Option<Seat> {
        let Ok(Action::<G>::Play(action)) = Action::parse(action) else { return None };
        self.judge.looking_ahead::<G, _>(|sight| G::actor(sight.table, &action))?
    }

    fn check_with_less_knowledge(&mut self, action: &Value) {
        for by in self.actor(action).map(Viewer::Seat).into_iter().chain([Viewer::Scorer]) {
            if let Err(refusal) = self.send(by, false, action) {
                panic!("refused from {by}: {refusal:?}; {}", self.context);
            }
        }
    }

    fn check_an_offered_choice(&mut self) {
        let prompt = self.judge.prompt();
        assert!(!prompt.choices.is_empty(), "nothing is offered; {}", self.context);
        let whole = prompt.choices.iter().filter(|c| c.inputs.iter().all(|input| input.optional));
        let Some(choice) = whole.choose(&mut self.rng) else { return };
        let action = json!(choice.action);
        if let Err(refusal) = self.send(Viewer::Judge, false, &action) {
            panic!("{action} is offered, but: {refusal:?}; {}", self.context);
        }
    }

    fn check_garbled(&mut self, action: &Value, earlier: &[Value]) {
        let misplaced = earlier.choose(&mut self.rng).unwrap_or(action).clone();
        let mut garbled = [action, &misplaced].choose(&mut self.rng).copied().unwrap().clone();
        garble(&mut garbled, &mut self.rng);
        for odd in [misplaced, garbled] {
            let Ok(outcome) = self.send(Viewer::Judge, true, &odd) else { continue };
            self.context.push_str(&format!("\nin its place: {odd}"));
            self.follow(&outcome).choose(&mut self.rng).unwrap().state();
            outcome.after.state();
        }
    }

    fn check_disguise(&mut self, action: &Value, outcome: &Decided) {
        let secrets: String =
            outcome.events.iter().flat_map(|e| &e.secret).map(|s| s.get()).collect();
        if secrets.is_empty() {
            return;
        }
        let shown: String = outcome.events.iter().map(|event| event.data.get()).collect();
        let names = |text: &str, id: &str| text.contains(&json!(id).to_string());
        let cards = sight::<G>(&*outcome.after).cards;
        let unshown = cards.iter().map(|card| card.id().as_str()).filter(|id| !names(&shown, id));
        let (hidden, others): (Vec<_>, Vec<_>) = unshown.partition(|id| names(&secrets, id));
        let (Some(from), Some(to)) = (hidden.choose(&mut self.rng), others.choose(&mut self.rng))
        else {
            return;
        };
        let mut disguised = action.clone();
        rename(&mut disguised, from, to);
        let Ok(other) = self.send(Viewer::Judge, false, &disguised) else { return };
        for state in &self.others {
            let seen = |outcome: &Decided| {
                let (after, events) = state.follow(&outcome.stored, Some(&[])).unwrap();
                let is_outsider = events.iter().all(|event| event.secret.is_none());
                let events = events.into_iter().map(|event| EventView {
                    hash: self.judge.head().hash,
                    commitment: event.commitment.map(|_| self.judge.head().hash),
                    ..event
                });
                is_outsider.then(|| json!((after.state(), events.collect::<Vec<_>>())))
            };
            assert!(seen(outcome) == seen(&other), "{} can tell; {}", state.viewer(), self.context);
        }
    }

    fn check_cold_replay(&self, log: &[Stored], events: &[EventView]) {
        for live in self.others.iter().chain([&self.judge]) {
            let cold = self.rules.replay(Uuid::nil(), live.viewer(), log).unwrap();
            assert_eq!(cold.table::<G>(), live.table::<G>(), "{}", self.context);
            assert_eq!(json!(cold.state()), json!(live.state()), "{}", self.context);
        }
        let narrated = self.rules.narrate(Uuid::nil(), Viewer::Judge, log, 1..=u32::MAX, &[]);
        assert!(json!(narrated.unwrap().1) == json!(events), "events differ; {}", self.context);
    }
}

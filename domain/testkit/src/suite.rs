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
use super::secrecy::{hidden_and_unnamed, seen_by_outsider, with_leak};

const MAX_ACTIONS: usize = 20_000;
/// How many other cards are tried in the place of a hidden one.
const DISGUISES: usize = 4;

/// A simulated match that had every property.
pub struct Played {
    pub summary: Summary,
    /// As a judge sees them.
    pub events: Vec<EventView>,
    /// How often an outsider's view was compared with the view of a match with another hidden card.
    pub secrecy_comparisons: usize,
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
    play(rules, catalogue, decks, best_of, seed, false)
}

/// Plays a match whose secrets leak, which must panic with "can tell". It shows that the secrecy
/// property is able to fail for this game.
pub fn check_planted_leak<G: Game>(rules: &'static Rules<G>) {
    play(rules, &rules.demo_catalogue(), &[], 1, 0, true);
}

fn play<G: Game>(
    rules: &'static Rules<G>,
    catalogue: &Arc<dyn AnyCatalogue>,
    decks: &[Vec<u8>],
    best_of: u8,
    seed: u64,
    is_leaking: bool,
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
        is_leaking,
        hiding_actions: 0,
        secrecy_comparisons: 0,
    };
    let (mut log, mut events, mut actions) = (opened.stored, opened.events, Vec::new());
    while let Some(action) =
        bots.next(&run.judge.prompt()).unwrap_or_else(|e| panic!("seed {seed}: {e:?}"))
    {
        assert!(actions.len() < MAX_ACTIONS, "seed {seed} does not end");
        run.context = format!("seed {seed}, after event {}: {action}", log.len());
        let outcome = run.send(Viewer::Judge, false, &action).unwrap();
        outcome.events.iter().for_each(check_type);
        run.check_secrecy(&action, &outcome);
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
    let Run { hiding_actions, secrecy_comparisons, judge, .. } = run;
    // A match that hides only a few cards may know no others that could take their place.
    assert!(hiding_actions < 3 || secrecy_comparisons > 0, "seed {seed} never tested secrecy");
    Played { summary: judge.summary(), events, secrecy_comparisons }
}

struct Run<'a, G: Game> {
    rules: &'static Rules<G>,
    catalogue: &'a dyn AnyCatalogue,
    judge: Box<dyn Match>,
    others: Vec<Box<dyn Match>>,
    rng: ChaCha8Rng,
    context: String,
    is_leaking: bool,
    hiding_actions: usize,
    secrecy_comparisons: usize,
}

/// Strum and serde each spell a variant's name, and they must agree.
fn check_type(event: &EventView) {
    let data: Value = serde_json::from_str(event.data.get()).unwrap();
    assert_eq!(data["type"], event.kind.as_str());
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

    /// Decides the action again with one hidden card exchanged, and compares what outsiders see.
    fn check_secrecy(&mut self, action: &Value, decided: &Decided) {
        if decided.events.iter().all(|event| event.secret.is_none()) {
            return;
        }
        let cards = sight::<G>(&*decided.after).cards.iter().map(|card| card.id().as_str());
        let (hidden, unnamed) = hidden_and_unnamed(decided, cards);
        let Some(from) = hidden.choose(&mut self.rng) else { return };
        self.hiding_actions += 1;
        // Many exchanges are illegal, such as an Energy for the Pokémon that was placed.
        let others: Vec<_> = unnamed.sample(&mut self.rng, DISGUISES).collect();
        let other = others.into_iter().find_map(|to| {
            let mut disguised = action.clone();
            rename(&mut disguised, from, to);
            // An action that does not name the card would only be compared with itself.
            (disguised != *action).then(|| self.send(Viewer::Judge, false, &disguised).ok())?
        });
        let Some(other) = other else { return };
        for viewer in &self.others {
            let [real, disguised] = [decided, &other].map(|it| match self.is_leaking {
                true => seen_by_outsider(&**viewer, &with_leak(viewer.head(), &it.stored)),
                false => seen_by_outsider(&**viewer, &it.stored),
            });
            assert!(real == disguised, "{} can tell; {}", viewer.viewer(), self.context);
            self.secrecy_comparisons += usize::from(real.is_some());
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

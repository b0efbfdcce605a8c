use std::sync::Arc;

use matchbook_core::{
    AnyCatalogue, EventView, Game, Match, Opening, Prompt, Refusal, RefusalKind, Role, Rules,
    Ruleset, Seat, Sender, Stored, Submission, Verdict, Viewer,
};
use rand::SeedableRng;
use rand_chacha::ChaCha8Rng;
use serde_json::{Value, json};
use uuid::Uuid;

/// A match for given/when/then tests. Actions are JSON, one or an array of them, sent by an
/// admin unless a method says otherwise.
pub struct Scenario<G: Game> {
    rules: &'static Rules<G>,
    catalogue: Arc<dyn AnyCatalogue>,
    judge: Arc<dyn Match>,
    pub log: Vec<Stored>,
}

impl<G: Game> Clone for Scenario<G> {
    fn clone(&self) -> Self {
        let (catalogue, judge) = (self.catalogue.clone(), self.judge.clone());
        Self { rules: self.rules, catalogue, judge, log: self.log.clone() }
    }
}

impl<G: Game> Scenario<G> {
    /// A single game with the demo catalogue.
    pub fn open(rules: &'static Rules<G>, seats: u8, options: Value) -> Self {
        Self::open_with(
            rules,
            &Opening { seats, best_of: 1, options, higher_seed: None, binding: None },
            rules.demo_catalogue(),
        )
    }

    pub fn open_with(
        rules: &'static Rules<G>,
        opening: &Opening,
        catalogue: Arc<dyn AnyCatalogue>,
    ) -> Self {
        let mut rng = ChaCha8Rng::seed_from_u64(0);
        let opened =
            rules.open(Uuid::nil(), opening, &mut Sender::offline(&*catalogue, &mut rng)).unwrap();
        Self { rules, catalogue, judge: opened.after.into(), log: opened.stored }
    }

    /// Records legal actions.
    #[track_caller]
    pub fn play(&mut self, actions: Value) -> Vec<EventView> {
        self.send(Viewer::Judge, false, &actions).unwrap_or_else(|e| panic!("{actions}\n{e:?}"))
    }

    /// Asserts that the actions are refused under `code`, and that a flag records them with it.
    #[track_caller]
    pub fn irregular(&self, actions: Value, code: &str) -> Self {
        let refusal = self.refusal(&actions, false);
        assert_eq!((refusal.kind, refusal.code), (RefusalKind::Irregular, code), "{refusal:?}");
        let mut flagged = self.clone();
        let events = flagged.send(Viewer::Judge, true, &actions).unwrap();
        assert!(events.iter().flat_map(|event| &event.violations).any(|found| found.code == code));
        flagged
    }

    /// Asserts that the actions are refused under `code`, even with a flag.
    #[track_caller]
    pub fn impossible(&self, actions: Value, code: &str) {
        let refusal = self.refusal(&actions, true);
        assert_eq!((refusal.kind, refusal.code), (RefusalKind::Impossible, code), "{refusal:?}");
    }

    /// Sends actions as the seat, scorer or judge that `by` names.
    pub fn send(&mut self, by: Viewer, flag: bool, actions: &Value) -> Verdict<Vec<EventView>> {
        let actions = actions.as_array().map_or(std::slice::from_ref(actions), Vec::as_slice);
        let actions: Vec<_> = actions.iter().cloned().map(Submission::from).collect();
        let mut rng = ChaCha8Rng::seed_from_u64(self.log.len() as u64);
        let mut sender = sender_as(by, flag, &*self.catalogue, &mut rng);
        let outcome = self.as_seen_by(by).decide(&actions, &mut sender)?;
        self.log.extend_from_slice(&outcome.stored);
        self.judge = match by {
            Viewer::Judge => outcome.after.into(),
            _ => self.rules.replay(Uuid::nil(), Viewer::Judge, &self.log).unwrap().into(),
        };
        Ok(outcome.events)
    }

    pub fn table(&self) -> &G::Table {
        self.judge.table::<G>().unwrap()
    }

    pub fn prompt(&self) -> Prompt {
        self.judge.prompt()
    }

    /// The match as the API would show it.
    pub fn view(&self, viewer: Viewer) -> Value {
        json!(self.as_seen_by(viewer).state())
    }

    pub fn events(&self, viewer: Viewer) -> Vec<EventView> {
        self.rules.narrate(Uuid::nil(), viewer, &self.log, 1..=u32::MAX, &[]).unwrap().1
    }

    /// The winner of the last finished game, and the reason.
    pub fn ending(&self) -> Option<(Option<Seat>, String)> {
        let game = self.judge.summary().games.pop()?;
        Some((game.winner, game.reason?.into()))
    }

    fn as_seen_by(&self, viewer: Viewer) -> Arc<dyn Match> {
        match viewer {
            Viewer::Judge => self.judge.clone(),
            _ => self.rules.replay(Uuid::nil(), viewer, &self.log).unwrap().into(),
        }
    }

    #[track_caller]
    fn refusal(&self, actions: &Value, flag: bool) -> Refusal {
        match self.clone().send(Viewer::Judge, flag, actions) {
            Ok(_) => panic!("{actions} was accepted"),
            Err(refusal) => refusal,
        }
    }
}

pub fn sender_as<'a>(
    by: Viewer,
    flag: bool,
    catalogue: &'a dyn AnyCatalogue,
    rng: &'a mut ChaCha8Rng,
) -> Sender<'a> {
    let (role, seat) = match by {
        Viewer::Seat(seat) => (Role::Seat, Some(seat)),
        Viewer::Scorer => (Role::Scorer, None),
        _ => (Role::Admin, None),
    };
    Sender { role, seat, flag, ..Sender::offline(catalogue, rng) }
}

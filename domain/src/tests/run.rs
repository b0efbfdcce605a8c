use std::sync::Arc;

use matchbook_core::{
    AnyCatalogue, Decided, Log, Match, MendError, Mending, Opening, Reader, Ruleset, Seat, Stored,
    Verdict, Viewer,
};
use matchbook_testkit::sender_as;
use rand::SeedableRng;
use rand_chacha::ChaCha8Rng;
use serde_json::{Value, json};
use uuid::Uuid;

/// A match with a live state for each viewer, kept as a node keeps them.
pub struct Run {
    ruleset: &'static dyn Ruleset,
    pub catalogue: Arc<dyn AnyCatalogue>,
    events: Vec<Stored>,
    pub live: Vec<Box<dyn Match>>,
    rng: ChaCha8Rng,
}

impl Run {
    pub fn open(ruleset: &'static dyn Ruleset, opening: &Opening) -> Self {
        let (catalogue, mut rng) = (ruleset.demo_catalogue(), ChaCha8Rng::seed_from_u64(0));
        let admin = &mut sender_as(Viewer::Judge, false, &*catalogue, &mut rng);
        let events = ruleset.open(Uuid::nil(), opening, admin).unwrap().stored;
        let viewers = [Viewer::Judge, Viewer::Scorer, Viewer::Public, Viewer::Seat(Seat(0))];
        let live = viewers.map(|viewer| ruleset.replay(Uuid::nil(), viewer, &events).unwrap());
        Self { ruleset, catalogue, events, live: live.into(), rng }
    }

    pub fn log(&self) -> Log<'_> {
        Log { ruleset: self.ruleset, stream: Uuid::nil(), events: &self.events }
    }

    pub fn seq(&self) -> u32 {
        self.events.len() as u32
    }

    pub fn play(&mut self, by: Viewer, action: &Value) -> Verdict {
        let state = self.live.iter().find(|state| state.viewer() == by).unwrap();
        let sender = &mut sender_as(by, false, &*self.catalogue, &mut self.rng);
        let outcome = state.decide(&[action.clone().into()], sender)?;
        self.append(outcome);
        Ok(())
    }

    /// Gives the last event of each action that was added.
    pub fn mend(&mut self, by: Viewer, mending: &Mending) -> Vec<u32> {
        self.try_mend(by, mending).unwrap_or_else(|error| panic!("{mending:?}: {error}"))
    }

    pub fn try_mend(&mut self, by: Viewer, mending: &Mending) -> Result<Vec<u32>, MendError> {
        let state = self.live.iter().find(|state| state.viewer() == by).unwrap();
        let log = Log { ruleset: self.ruleset, stream: Uuid::nil(), events: &self.events };
        let sender = &mut sender_as(by, false, &*self.catalogue, &mut self.rng);
        let outcome = state.mend(log, mending, None, sender)?;
        let actions = outcome.events.chunk_by(|a, b| a.action_seq == b.action_seq);
        let ends = actions.map(|events| events.last().unwrap().seq).collect();
        self.append(outcome);
        Ok(ends)
    }

    pub fn append(&mut self, Decided { stored, .. }: Decided) {
        self.events.extend_from_slice(&stored);
        let next = self.live.iter().map(|state| match state.follow(&stored, None) {
            Ok((next, _)) => next,
            Err(_) => self.log().at(state.viewer(), self.seq()).unwrap(),
        });
        self.live = next.collect();
    }

    /// What each viewer is shown, without what depends on positions in the log.
    pub fn shown(&self) -> Value {
        let shown = self.live.iter().map(|live| {
            let state = live.state();
            json!([state.table, state.prompt, state.games, state.result, live.gauges().tallies])
        });
        shown.collect()
    }

    /// The game's events that have not been undone, each with its author.
    pub fn plays(&self) -> Vec<Value> {
        let events = self.log().narrate(&Reader::new(Viewer::Judge)).unwrap().1.into_iter();
        let plays = events.filter(|event| event.record.is_none() && !event.undone);
        plays.map(|it| json!([it.data, it.secret, it.by, it.violations])).collect()
    }
}

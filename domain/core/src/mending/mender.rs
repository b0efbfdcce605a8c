//! One append that mends a match, while it is being put together.

use serde::{Deserialize, Serialize};
use serde_json::{Value, json};
use uuid::Uuid;

use super::{Enforcement, Result};
use crate::envelope::Source;
use crate::log::History;
use crate::series::{self, Score, rules};
use crate::state::State;
use crate::{
    Basis, Decided, Decision, EventView, Game, Log, MatchEvent, MatchResult, Mentioned, Mentions,
    Refusal, Sender, Stored, Verdict, Viewer, json, replay,
};

pub(super) struct Mender<'a, 's, G: Game> {
    /// The match as the sender knows it, with all of `added`.
    pub state: State<G>,
    /// The match before this append. Neither this nor `history` includes `added`.
    pub log: Log<'a>,
    pub history: &'a History,
    pub added: Vec<Stored>,
    pub note: Option<Uuid>,
    pub sender: &'a mut Sender<'s>,
}

/// What a judge does to the table. Each is an action of its own, apart from the ruling that ordered
/// it, so that a correction can decide it again without repeating the ruling.
#[derive(Serialize, Deserialize, Mentions)]
#[serde(tag = "type", rename_all = "snake_case")]
pub(super) enum Order<Effect> {
    Repair {
        ruling: u32,
        effect: Effect,
    },
    Enforce(Enforcement),
    /// Restores a Game Loss after a rewind to before the game that it fell on.
    EnforceInNextGame(Enforcement),
    Lift(Enforcement),
    Restate {
        score: Score,
        result: Option<MatchResult>,
    },
    Amend {
        result: MatchResult,
        note: Option<Uuid>,
    },
}

impl<'a, 's, G: Game> Mender<'a, 's, G> {
    pub fn new(
        state: &State<G>,
        log: Log<'a>,
        history: &'a History,
        note: Option<Uuid>,
        sender: &'a mut Sender<'s>,
    ) -> Self {
        Self { state: state.clone(), log, history, added: Vec::new(), note, sender }
    }

    /// Adds an event that leaves the table alone.
    pub fn record(&mut self, event: MatchEvent) -> Result {
        self.record_and_rewind(None, |d| d.emit_match_event(event))
    }

    /// Adds what `record` emits and, in the same action, a rewind.
    pub fn record_and_rewind(
        &mut self,
        to: Option<u32>,
        record: impl FnOnce(&mut Decision<G>),
    ) -> Result {
        let earlier = |to| self.log.events.get(..to as usize).unwrap_or(self.log.events);
        let then = to.map(|to| self.replay(self.state.viewer, earlier(to))).transpose()?;
        // This action is never decided again, so a placeholder is stored for it.
        let action = json::raw(&json!({"type": "mend"}));
        let events = self.state.deciding(&action, Source::default(), self.sender, |d| {
            record(d);
            if let Some(then) = then {
                d.rewind(then.head.seq, then.play);
            }
            Ok(())
        })?;
        self.add(events);
        Ok(())
    }

    pub fn play(&mut self, action: &Value, replaces: Option<u32>) -> Result {
        let events = self.state.act_on_json(
            action,
            Source { replaces, ..Source::default() },
            self.sender,
        )?;
        self.add(events);
        Ok(())
    }

    pub fn order(&mut self, order: &Order<G::Effect>) -> Verdict {
        let events = self.state.carry_out(order, Source::default(), self.sender)?;
        self.add(events);
        Ok(())
    }

    /// The match with all that has been added, as another viewer knows it.
    pub fn seen_by(&self, viewer: Viewer) -> Result<State<G>> {
        self.replay(viewer, &[self.log.events, &self.added].concat())
    }

    /// Whether every seat has confirmed the result.
    pub fn is_final(&self) -> bool {
        let confirmed = self.state.record.confirmed_by(self.state.play.series.official());
        confirmed.len() == usize::from(self.state.setup.seats)
    }

    /// Replays the new events as the sender, because some were decided with other viewers' secrets.
    pub fn finish(self) -> Result<Decided> {
        let Self { state, log, added: stored, .. } = self;
        let (all, new) = ([log.events, &stored].concat(), log.events.len() as u32 + 1..=u32::MAX);
        let (after, events) = log.ruleset.narrate(log.stream, state.viewer, &all, new, &[])?;
        Ok(Decided { after, stored, events })
    }

    fn replay(&self, viewer: Viewer, events: &[Stored]) -> Result<State<G>> {
        Ok(replay::replay(self.state.rules, self.log.stream, viewer, events, None, &mut |_| {})?.0)
    }

    fn add(&mut self, events: Vec<(Stored, EventView)>) {
        self.added.extend(events.into_iter().map(|(stored, _)| stored));
    }
}

impl<G: Game> State<G> {
    pub(super) fn carry_out(
        &mut self,
        order: &Order<G::Effect>,
        source: Source,
        sender: &mut Sender,
    ) -> Verdict<Vec<(Stored, EventView)>> {
        self.deciding(&json::raw(order), source, sender, |d| {
            d.setup().check_seats(&Mentioned::by(order).seats)?;
            match order {
                Order::Repair { ruling, effect } => repair(d, *ruling, effect),
                Order::Enforce(penalty) => series::enforce(d, penalty),
                Order::EnforceInNextGame(penalty) => {
                    series::begin_game(d)?;
                    series::enforce(d, penalty)
                }
                Order::Restate { score, result } => {
                    series::restate(d, score.clone(), result.clone());
                    Ok(())
                }
                Order::Lift(penalty) => series::lift(d, penalty),
                Order::Amend { result, note } => series::amend(d, result, *note),
            }
        })
    }
}

fn repair<G: Game>(d: &mut Decision<G>, ruling: u32, effect: &G::Effect) -> Verdict {
    if d.is_game_over() {
        let fault = "No game is in progress. A rewind can reopen one.";
        return Err(Refusal::impossible(rules::REPAIR, fault));
    }
    d.set_basis(Basis::Declared);
    d.emit_match_event(MatchEvent::Repaired { ruling });
    G::repair(d, effect)
}

//! A match of whichever game, as the service handles it.

use std::any::Any;
use std::collections::BTreeMap;

use serde_json::Value;
use serde_json::value::RawValue;
use uuid::Uuid;

use super::envelope::Source;
use super::state::State;
use super::{
    Action, Digest, EventView, Game, GameRecord, Head, Log, MatchState, MendError, Mending, Prompt,
    Refusal, ReplayError, Ruleset, Scoresheet, Seat, SeatSummary, Sender, Sight, Status, Stored,
    Submission, Summary, Tally, Verdict, Viewer, Violation, audit, json, mending,
};

/// One request's events are stored in one statement and sent back in one answer, so they are
/// limited.
const MAX_EVENTS_AT_ONCE: usize = 20_000;

/// A match at one position, with one viewer's knowledge.
pub trait Match: Scoresheet + Any + Send + Sync {
    fn ruleset(&self) -> &'static dyn Ruleset;
    fn viewer(&self) -> Viewer;
    fn head(&self) -> Head;
    /// The last event that changed the table. Later ones only added to the record.
    fn table_seq(&self) -> u32;
    /// The last event that took the table back.
    fn last_rewind(&self) -> Option<u32>;
    /// The hash of the card catalogue that the match's actions are judged with.
    fn catalogue(&self) -> Digest;
    fn is_released(&self) -> bool;
    fn prompt(&self) -> Prompt;
    fn state(&self) -> MatchState {
        self.state_with(self.prompt())
    }
    /// The same with a prompt that is already made.
    fn state_with(&self, prompt: Prompt) -> MatchState;
    /// The `table` of [`Self::state`] alone.
    fn table_view(&self) -> Box<RawValue>;
    fn summary(&self) -> Summary;
    fn gauges(&self) -> Gauges;
    fn copy(&self) -> Box<dyn Match>;

    /// Judges actions, all or nothing. The sender's viewer must be this match's.
    fn decide(&self, actions: &[Submission], sender: &mut Sender) -> Verdict<Decided>;

    /// Records a correction, dispute or ruling. `log` is this match up to its head, and `note`
    /// names the reason that the sender typed.
    fn mend(
        &self,
        log: Log,
        mending: &Mending,
        note: Option<Uuid>,
        sender: &mut Sender,
    ) -> Result<Decided, MendError>;

    /// Judges an earlier action again, with the deck lists that the match had got by `later`.
    fn reconsider(&self, action: &Value, later: &dyn Match, sender: &mut Sender) -> Vec<Violation>;

    /// The match after its next events, which are narrated if the seats' names are given.
    fn follow(
        &self,
        events: &[Stored],
        names: Option<&[String]>,
    ) -> Result<(Box<dyn Match>, Vec<EventView>), ReplayError>;
}

/// Public figures that every game has. Each list has one entry for each seat.
pub struct Gauges {
    pub game: u8,
    pub turn: u32,
    pub hand_sizes: Vec<u16>,
    pub leads: Vec<u8>,
    /// `None` unless a game with Prizes is in progress.
    pub prizes_left: Option<Vec<u16>>,
    /// Over all of the match's games.
    pub tallies: Vec<Tally>,
    /// Whether a deck list has been registered.
    pub has_list: Vec<bool>,
}

/// What accepted actions gave. Nothing has happened until `stored` is appended.
pub struct Decided {
    pub after: Box<dyn Match>,
    pub stored: Vec<Stored>,
    /// The same events as their sender sees them, with seats by number.
    pub events: Vec<EventView>,
}

impl Decided {
    pub(super) fn new<G: Game>(after: State<G>, events: Vec<(Stored, EventView)>) -> Self {
        let (stored, events) = events.into_iter().unzip();
        Self { after: Box::new(after), stored, events }
    }

    /// Adds more actions to the same append. A refusal leaves this outcome as it was.
    pub fn then(&mut self, actions: &[Submission], sender: &mut Sender) -> Verdict {
        let mut next = self.after.decide(actions, sender)?;
        self.after = next.after;
        self.stored.append(&mut next.stored);
        self.events.append(&mut next.events);
        Ok(())
    }
}

impl dyn Match {
    /// All that this viewer knows of the game, for code that knows which game it is.
    pub fn sight<G: Game>(&self) -> Option<Sight<'_, G>> {
        self.typed::<G>().map(|state| state.sight(&state.play.table))
    }

    /// Looks at the table that the next action will meet, which between games is a new one.
    pub fn looking_ahead<G: Game, T>(&self, look: impl FnOnce(&Sight<G>) -> T) -> Option<T> {
        self.typed::<G>().map(|state| state.looking_ahead(look))
    }

    pub fn table<G: Game>(&self) -> Option<&G::Table> {
        self.typed::<G>().map(|state| &state.play.table)
    }

    /// The cards that this viewer has met.
    pub fn cards<G: Game>(&self) -> Option<&super::Cards<G::Facts>> {
        self.typed::<G>().map(|state| &state.cards)
    }

    /// Like [`Match::decide`], for one action that is already typed. `lines` are its line in an
    /// imported file, and then those of its effects.
    pub fn decide_typed<G: Game>(
        &self,
        action: &Action<G>,
        lines: &[u32],
        sender: &mut Sender,
    ) -> Verdict<Decided> {
        sender.check_flag()?;
        action.check_size()?;
        let mut after = self.typed::<G>().ok_or_else(of_another_game)?.clone();
        let (line, effect_lines) = (lines.first().copied(), lines.get(1..).unwrap_or_default());
        let events = after.act(action, Source { line, effect_lines, replaces: None }, sender)?;
        Ok(Decided::new(after, events))
    }

    /// Changes the table as the action would, and gives no events to store. An import tries a play
    /// out in this way on a copy, which must be dropped after a refusal.
    pub fn rehearse<G: Game>(&mut self, action: &Action<G>, sender: &Sender) -> Verdict {
        let state = (self as &mut dyn Any).downcast_mut::<State<G>>();
        state.ok_or_else(of_another_game)?.rehearse(action, sender)
    }

    /// The same match with its head at `seq`, so that a test can reach a limit quickly.
    pub fn as_if_at<G: Game>(&self, seq: u32) -> Option<Box<dyn Match>> {
        let state = self.typed::<G>()?.clone();
        Some(Box::new(State { head: Head { seq, ..state.head }, ..state }))
    }

    pub(super) fn typed<G: Game>(&self) -> Option<&State<G>> {
        (self as &dyn Any).downcast_ref()
    }
}

fn of_another_game() -> Refusal {
    Refusal::malformed("The action belongs to another game.")
}

impl<G: Game> Match for State<G> {
    fn ruleset(&self) -> &'static dyn Ruleset {
        self.rules
    }

    fn viewer(&self) -> Viewer {
        self.viewer
    }

    fn head(&self) -> Head {
        self.head
    }

    fn table_seq(&self) -> u32 {
        self.table_seq
    }

    fn last_rewind(&self) -> Option<u32> {
        self.record.last_rewind
    }

    fn catalogue(&self) -> Digest {
        self.catalogue
    }

    fn is_released(&self) -> bool {
        self.released
    }

    fn prompt(&self) -> Prompt {
        State::prompt(self)
    }

    fn state_with(&self, prompt: Prompt) -> MatchState {
        let (series, table) = (&self.play.series, &self.play.table);
        let in_progress = series.playing.then(|| GameRecord::unfinished(G::progress(table)));
        let decks = self.play.decks.iter().map(|deck| {
            let mut counts = BTreeMap::new();
            for entry in &deck.as_ref()?.entries {
                let count: &mut u16 = counts.entry(entry.card.id().to_string()).or_default();
                *count = count.saturating_add(entry.count);
            }
            Some(counts)
        });
        MatchState {
            ruleset: self.rules.id(),
            options: json::raw(&self.setup.options),
            catalogue: self.catalogue,
            best_of: self.setup.best_of,
            status: if series.result.is_some() { Status::Finished } else { Status::Open },
            seq: self.head.seq,
            viewer: self.viewer.to_string(),
            released: self.released,
            games: series.finished.iter().cloned().chain(in_progress).collect(),
            result: series.official().cloned(),
            played_result: series.result.clone(),
            confirmed_by: self.record.confirmed_by(series.official()),
            take_back: self.open_take_back().cloned(),
            extension_minutes: self.record.extension_minutes,
            table: Some(self.table_view()),
            prompt,
            decks: decks.collect(),
            cards: self.cards.iter().map(|card| (card.id().to_string(), json::raw(card))).collect(),
        }
    }

    fn table_view(&self) -> Box<RawValue> {
        json::raw(&G::view(&self.sight(&self.play.table)))
    }

    fn summary(&self) -> Summary {
        let series = &self.play.series;
        let seat = |seat| match series.result {
            Some(_) => SeatSummary {
                side: G::side(&self.play.table, seat).map(Into::into),
                tally: self.play.tallies[seat],
            },
            None => SeatSummary::default(),
        };
        Summary {
            result: series.official().cloned(),
            played_result: series.result.clone(),
            games: series.finished.clone(),
            seats: Seat::all(self.setup.seats).map(seat).collect(),
        }
    }

    fn gauges(&self) -> Gauges {
        let (table, seats) = (&self.play.table, Seat::all(self.setup.seats));
        let prizes_left = |seat| G::prizes_left(table, seat).filter(|_| self.play.series.playing);
        Gauges {
            prizes_left: seats.clone().map(prizes_left).collect(),
            game: self.play.series.game(),
            turn: G::progress(table).turns,
            hand_sizes: seats.clone().map(|seat| G::hand_size(table, seat)).collect(),
            leads: seats.map(|seat| G::lead(table, seat)).collect(),
            tallies: self.play.tallies.to_vec(),
            has_list: self.play.deck_sizes.iter().map(Option::is_some).collect(),
        }
    }

    fn copy(&self) -> Box<dyn Match> {
        Box::new(self.clone())
    }

    fn mend(
        &self,
        log: Log,
        mending: &Mending,
        note: Option<Uuid>,
        sender: &mut Sender,
    ) -> Result<Decided, MendError> {
        mending::mend(self, log, mending, note, sender)
    }

    fn reconsider(&self, action: &Value, later: &dyn Match, sender: &mut Sender) -> Vec<Violation> {
        audit::reconsider(self, action, later, sender)
    }

    fn decide(&self, actions: &[Submission], sender: &mut Sender) -> Verdict<Decided> {
        let mut after = self.clone();
        let mut events = Vec::new();
        for (index, Submission { action, line }) in actions.iter().enumerate() {
            let source = Source { line: *line, ..Source::default() };
            match sender.check_flag().and_then(|()| after.act_on_json(action, source, sender)) {
                Ok(more) if events.len() + more.len() > MAX_EVENTS_AT_ONCE => {
                    let fault = format!("One request gives at most {MAX_EVENTS_AT_ONCE} events.");
                    return Err(Refusal::malformed(fault));
                }
                Ok(more) => events.extend(more),
                Err(refusal) => {
                    // The refused action left `after` half changed.
                    let before = self.decide(&actions[..index], sender)?.after;
                    let expected = Some(before.prompt().text.into_owned());
                    return Err(Refusal { action: index, expected, ..refusal });
                }
            }
        }
        Ok(Decided::new(after, events))
    }

    fn follow(
        &self,
        events: &[Stored],
        names: Option<&[String]>,
    ) -> Result<(Box<dyn Match>, Vec<EventView>), ReplayError> {
        let mut after = self.clone();
        let mut views = Vec::new();
        for stored in events {
            let view = after.step(stored, &BTreeMap::new(), names)?;
            views.extend(view.map(|view| EventView { undone: false, ..view }));
        }
        Ok((Box::new(after), views))
    }
}

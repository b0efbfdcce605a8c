//! Rebuilds a match from stored bytes, checking the chain and each opened secret on the way.

use std::collections::BTreeMap;
use std::ops::RangeInclusive;

use serde::{Serialize, de::DeserializeOwned, de::IgnoredAny};
use uuid::Uuid;

use super::envelope::{ActionOpening, Envelope, SecretOpening};
use super::limits::Added;
use super::secret::Audience;
use super::state::{Fact, Play, State};
use super::{
    Author, Card, Digest, EventView, Game, Head, MAX_SEATS, Match, MatchEvent, MatchSecret, Rules,
    Ruleset, Setup, Stored, Viewer, json, replayed_cards, series,
};

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum ReplayError {
    #[error("event {seq}: {cause}")]
    Broken { seq: u32, cause: String },
    /// The event is a rewind, which only a replay from the start can apply.
    #[error("a rewind needs the match's history")]
    NeedsHistory,
}

fn broken(seq: u32, cause: impl ToString) -> ReplayError {
    ReplayError::Broken { seq, cause: cause.to_string() }
}

type Read<G> = Envelope<<G as Game>::Event, MatchEvent, <G as Game>::Facts>;

/// The tables that later events rewind to, by position.
type Kept<G> = BTreeMap<u32, Option<Play<G>>>;

/// A replay that is given its events one by one, so that it can pause for as long as its reader.
pub trait Replay: Send + Sync {
    fn state(&self) -> &dyn Match;
    /// Applies the next event, and narrates it if given the seats' names. A rewind that was not in
    /// the log when the replay started gives [`ReplayError::NeedsHistory`].
    fn step(
        &mut self,
        stored: &Stored,
        names: Option<&[String]>,
    ) -> Result<Option<EventView>, ReplayError>;
}

pub(super) struct Replaying<G: Game> {
    state: State<G>,
    kept: Kept<G>,
    last_rewind: Option<u32>,
    undone: Vec<RangeInclusive<u32>>,
}

impl<G: Game> Replaying<G> {
    /// Stands before the first of `events`, having noted their rewinds.
    pub(super) fn start(
        rules: &'static Rules<G>,
        stream: Uuid,
        viewer: Viewer,
        events: &[Stored],
    ) -> Result<Self, ReplayError> {
        let first = events.first().ok_or_else(|| broken(1, "the log is empty"))?;
        let rewinds = rewinds(events);
        Ok(Self {
            state: opened(rules, stream, viewer, first)?,
            kept: rewinds.values().map(|&to| (to, None)).collect(),
            last_rewind: rewinds.keys().next_back().copied(),
            undone: undone(&rewinds),
        })
    }
}

impl<G: Game> Replay for Replaying<G> {
    fn state(&self) -> &dyn Match {
        &self.state
    }

    fn step(
        &mut self,
        stored: &Stored,
        names: Option<&[String]>,
    ) -> Result<Option<EventView>, ReplayError> {
        let mut view = self.state.step(stored, &self.kept, names)?;
        if self.last_rewind == Some(stored.seq) {
            self.kept.clear();
        } else if let Some(table) = self.kept.get_mut(&stored.seq) {
            *table = Some(self.state.play.clone());
        }
        if let Some(view) = &mut view {
            view.undone &= is_among(&self.undone, view.seq);
        }
        Ok(view)
    }
}

/// Replays `events`, which start at the first, and narrates those in `shown`. `visit` sees the
/// match after each.
pub(super) fn replay<G: Game>(
    rules: &'static Rules<G>,
    stream: Uuid,
    viewer: Viewer,
    events: &[Stored],
    shown: Option<(RangeInclusive<u32>, &[String])>,
    visit: &mut dyn FnMut(&dyn Match),
) -> Result<(State<G>, Vec<EventView>), ReplayError> {
    let mut replay = Replaying::start(rules, stream, viewer, events)?;
    let mut views = Vec::new();
    for stored in events {
        let names = shown.as_ref().filter(|(range, _)| range.contains(&stored.seq));
        views.extend(replay.step(stored, names.map(|(_, names)| *names))?);
        visit(&replay.state);
    }
    Ok((replay.state, views))
}

/// Each rewind's position and target. Few events are rewinds, so only likely ones are parsed.
fn rewinds(events: &[Stored]) -> BTreeMap<u32, u32> {
    let likely = events.iter().filter(|stored| stored.body.contains(r#""rewound""#));
    let rewind = |stored: &Stored| {
        let envelope: Envelope<IgnoredAny, MatchEvent, IgnoredAny> =
            serde_json::from_str(&stored.body).ok()?;
        match envelope.record? {
            MatchEvent::Rewound { to } => Some((stored.seq, to)),
            _ => None,
        }
    };
    likely.filter_map(rewind).collect()
}

/// The ranges of events that rewinds have undone, found by walking back from the head. The walk
/// skips a rewind that was itself undone, so its events count again.
fn undone(rewinds: &BTreeMap<u32, u32>) -> Vec<RangeInclusive<u32>> {
    let mut ranges = Vec::new();
    let mut position = u32::MAX;
    while let Some((&seq, &to)) = rewinds.range(..=position).next_back() {
        // A rewind to no earlier event is refused once the replay reaches it.
        if to >= seq {
            break;
        }
        ranges.push(to + 1..=seq - 1);
        position = to;
    }
    ranges
}

pub(super) fn undone_in(events: &[Stored]) -> Vec<RangeInclusive<u32>> {
    undone(&rewinds(events))
}

/// The ranges are in descending order.
pub(super) fn is_among(ranges: &[RangeInclusive<u32>], seq: u32) -> bool {
    let later = ranges.partition_point(|range| *range.start() > seq);
    ranges.get(later).is_some_and(|range| range.contains(&seq))
}

fn opened<G: Game>(
    rules: &'static Rules<G>,
    stream: Uuid,
    viewer: Viewer,
    first: &Stored,
) -> Result<State<G>, ReplayError> {
    let envelope: Read<G> = serde_json::from_str(&first.body).map_err(|cause| broken(1, cause))?;
    let Some(MatchEvent::MatchOpened {
        ruleset,
        version,
        options,
        catalogue,
        seats,
        best_of,
        series_version,
        higher_seed,
        binding: _,
    }) = envelope.record
    else {
        return Err(broken(1, "it does not open a match"));
    };
    if ruleset != rules.id() || !G::SEATS.contains(&seats) || seats > MAX_SEATS {
        return Err(broken(1, format!("it does not open a match of {}", rules.id())));
    }
    if version > rules.version {
        return Err(broken(1, format!("version {version} of {ruleset} needs a newer Matchbook")));
    }
    let series_version = series_version.unwrap_or(1);
    if series_version > series::VERSION {
        let cause = format!("version {series_version} of the series rules needs a newer Matchbook");
        return Err(broken(1, cause));
    }
    let options = serde_json::from_value(options).map_err(|cause| broken(1, cause))?;
    let setup = Setup {
        edition: rules.edition,
        version,
        series_version,
        options,
        seats,
        best_of,
        higher_seed,
    };
    Ok(State::new(rules, setup, catalogue, viewer, Head::genesis(stream)))
}

impl<G: Game> State<G> {
    /// Applies the next event, and narrates it if given the seats' names.
    pub(super) fn step(
        &mut self,
        stored: &Stored,
        kept: &Kept<G>,
        names: Option<&[String]>,
    ) -> Result<Option<EventView>, ReplayError> {
        let head = self.head.then(&stored.body);
        let seq = head.seq;
        if stored.seq != seq {
            return Err(broken(seq, format!("event {} stands in its place", stored.seq)));
        }
        if stored.hash != head.hash {
            return Err(broken(seq, "its hash does not follow from the events up to it"));
        }
        let mut envelope: Read<G> =
            serde_json::from_str(&stored.body).map_err(|cause| broken(seq, cause))?;
        if envelope.seq != seq {
            return Err(broken(seq, format!("it calls itself event {}", envelope.seq)));
        }
        let rewound = match envelope.record {
            Some(MatchEvent::Rewound { to }) if to >= seq || to == 0 => {
                return Err(broken(seq, "it rewinds to no earlier event"));
            }
            Some(MatchEvent::Rewound { to }) => {
                Some(kept.get(&to).cloned().flatten().ok_or(ReplayError::NeedsHistory)?)
            }
            _ => None,
        };
        self.head = head;
        self.origin = envelope.action.map(|origin| (seq, origin)).or(self.origin);
        let cards_before = self.cards.count();
        replayed_cards::share(&mut envelope.cards);
        self.cards.learn(&envelope.cards, Audience::EVERYONE);
        if let Some(play) = rewound {
            self.play = play;
        }
        let view = match (&envelope.play, &envelope.record) {
            (Some(event), None) => {
                let secret = self.open::<G::Secret>(&envelope, stored)?;
                let fact = Fact::Play(event, secret.as_ref().map(|secret| &secret.value));
                self.apply(&fact, event, secret.as_ref(), &envelope, stored, names)
            }
            (None, Some(event)) => {
                let secret = self.open::<MatchSecret>(&envelope, stored)?;
                let fact = Fact::Record(event, secret.as_ref().map(|secret| &secret.value));
                self.apply(&fact, event, secret.as_ref(), &envelope, stored, names)
            }
            _ => Err(broken(seq, "it holds no single event")),
        };
        self.charge(Added { events: 1, cards: self.cards.count() - cards_before });
        view
    }

    fn open<V: DeserializeOwned>(
        &mut self,
        envelope: &Read<G>,
        stored: &Stored,
    ) -> Result<Option<SecretOpening<V, G::Facts>>, ReplayError> {
        let Some(seal) =
            envelope.secret.as_ref().filter(|_| envelope.secret_is_open_to(self.viewer))
        else {
            return Ok(None);
        };
        let mut secret: SecretOpening<V, G::Facts> =
            read_opening(stored.seq, "secret", stored.secret.as_deref(), seal.commitment)?;
        replayed_cards::share(&mut secret.cards);
        self.cards.learn(&secret.cards, seal.audience());
        Ok(Some(secret))
    }

    fn apply(
        &mut self,
        fact: &Fact<G>,
        event: &impl Serialize,
        secret: Option<&SecretOpening<impl Serialize, G::Facts>>,
        envelope: &Read<G>,
        stored: &Stored,
        names: Option<&[String]>,
    ) -> Result<Option<EventView>, ReplayError> {
        let seq = stored.seq;
        let (action_seq, origin) = self.origin.ok_or_else(|| broken(seq, "it has no author"))?;
        let text = names.map(|names| self.describe(fact, names));
        self.evolve(seq, fact);
        let Some(text) = text else { return Ok(None) };

        let mut violations = envelope.violations.clone();
        if envelope.action_is_open_to(self.viewer) {
            let sent: ActionOpening<IgnoredAny> =
                read_opening(seq, "action", stored.action.as_deref(), origin.commitment)?;
            violations.extend(sent.violations);
        }
        let secret_cards: &[Card<G::Facts>] = secret.map_or(&[], |secret| &secret.cards);
        let data = json::raw(event);
        Ok(Some(EventView {
            seq,
            kind: fact.kind(),
            text,
            game: self.play.series.game(),
            turn: G::progress(&self.play.table).turns,
            action_seq,
            at: origin.at,
            by: Author::from(&origin),
            line: envelope.line.or(origin.line),
            replaces: origin.replaces,
            reason: None,
            record: fact.record(),
            subjects: fact.mentions().subjects,
            basis: envelope.basis,
            violations,
            // For now this marks every event that changed the table. `Replaying` then keeps the mark
            // only on those that were rewound.
            undone: self.table_seq == seq,
            data,
            commitment: envelope.secret.as_ref().map(|seal| seal.commitment),
            secret: secret.map(|secret| json::raw(&secret.value)),
            cards: envelope.cards.iter().chain(secret_cards).map(json::raw).collect(),
            hash: stored.hash,
            table: None,
        }))
    }
}

fn read_opening<T: DeserializeOwned>(
    seq: u32,
    what: &str,
    text: Option<&str>,
    commitment: Digest,
) -> Result<T, ReplayError> {
    let text = text.ok_or_else(|| broken(seq, format!("its {what} is missing")))?;
    if Digest::of(text.as_bytes()) != commitment {
        return Err(broken(seq, format!("its {what} does not match the commitment")));
    }
    serde_json::from_str(text).map_err(|cause| broken(seq, cause))
}

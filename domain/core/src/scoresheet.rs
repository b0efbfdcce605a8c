//! A match as the list of its plays: what is needed to write them down and to read them back.

use std::collections::BTreeMap;

use serde::de::IgnoredAny;
use serde_json::{Value, json};

use super::envelope::Envelope;
use super::log::Kind;
use super::state::State;
use super::{
    Action, AnyCatalogue, CardId, Choice, Game, Log, Match, MatchAction, MatchEvent, ReplayError,
    Rules, Seat, Viewer,
};

/// The part of [`Match`] that serves whoever enters plays. It tells no more than the viewer knows.
pub trait Scoresheet {
    fn seats(&self) -> u8;

    /// The game's plays, legal or not, and the ways to end any game by agreement.
    fn any_plays(&self) -> Vec<Choice>;

    /// The cards that the viewer has met, with their names.
    fn cards_met(&self) -> Vec<(&CardId, &str)>;

    /// The cards of a seat's deck list, if the viewer may see one.
    fn cards_listed(&self, seat: Seat) -> Option<Vec<&CardId>>;

    /// A copy that has also met the catalogue's card of this name, and that card's id.
    fn meeting(&self, name: &str, catalogue: &dyn AnyCatalogue)
    -> Option<(Box<dyn Match>, CardId)>;

    /// A copy that knows no more, on which an offline sender can try any seat's actions.
    fn for_trying(&self) -> Box<dyn Match>;

    fn has_same_table(&self, other: &dyn Match) -> bool;

    /// [`Game::as_seen`], in JSON. This match is the one after the action.
    fn as_seen(&self, action: &Value, events: &[Value]) -> Vec<Value>;
}

impl<G: Game> Scoresheet for State<G> {
    fn seats(&self) -> u8 {
        self.setup.seats
    }

    fn any_plays(&self) -> Vec<Choice> {
        if self.play.series.result.is_some() {
            return Vec::new();
        }
        let mut plays = self.looking_ahead(G::any_plays);
        let concede = |seat| Choice::new("concede", "Concede").by(seat);
        plays.extend(Seat::all(self.setup.seats).map(concede));
        plays.push(Choice::new("agree_draw", "Agree to a tie"));
        plays
    }

    fn cards_met(&self) -> Vec<(&CardId, &str)> {
        self.cards.iter().map(|card| (card.id(), card.name())).collect()
    }

    fn cards_listed(&self, seat: Seat) -> Option<Vec<&CardId>> {
        Some(self.play.decks[seat].as_ref()?.entries.iter().map(|it| it.card.id()).collect())
    }

    fn meeting(
        &self,
        name: &str,
        catalogue: &dyn AnyCatalogue,
    ) -> Option<(Box<dyn Match>, CardId)> {
        let catalogue = Rules::<G>::typed(catalogue).ok()?;
        let card = catalogue.get(name).cloned().or_else(|| catalogue.by_written_name(name))?;
        Some((Box::new(Self { cards: self.cards.with(&card), ..self.clone() }), card.id().clone()))
    }

    fn for_trying(&self) -> Box<dyn Match> {
        Box::new(Self { viewer: Viewer::Judge, ..self.clone() })
    }

    fn has_same_table(&self, other: &dyn Match) -> bool {
        other.typed::<G>().is_some_and(|other| {
            let (one, two) = (&self.play, &other.play);
            one.table == two.table
                && one.series.finished == two.series.finished
                && one.series.result == two.series.result
        })
    }

    fn as_seen(&self, action: &Value, events: &[Value]) -> Vec<Value> {
        let events: Vec<G::Event> =
            events.iter().filter_map(|event| serde_json::from_value(event.clone()).ok()).collect();
        match Action::<G>::parse(action) {
            Ok(Action::Play(play)) => {
                G::as_seen(play, &events).iter().map(|it| json!(it)).collect()
            }
            Ok(Action::Match(MatchAction::RegisterDeck { seat, .. })) => {
                let (cards, size) = (Vec::new(), self.play.deck_sizes[seat]);
                vec![json!(MatchAction::RegisterDeck { seat, deck: None, cards, size })]
            }
            Ok(Action::Match(_)) => vec![action.clone()],
            Err(_) => Vec::new(),
        }
    }
}

/// An action that is still on the table, between the viewer's tables before and after it.
pub struct Entry {
    pub before: Box<dyn Match>,
    pub after: Box<dyn Match>,
    /// As it was sent, so it may hold cards that the viewer must not see. A judge's order has none.
    pub action: Option<Value>,
    /// Whether the viewer may read `action` as it is.
    pub is_open: bool,
    /// The public part of the game's events that it gave.
    pub events: Vec<Value>,
}

impl Log<'_> {
    /// The actions that made the table, in order. Those that were struck or rewound are left out.
    pub fn entries(self, viewer: Viewer) -> Result<Vec<Entry>, ReplayError> {
        let history = self.history()?;
        let counted: Vec<_> = history.entries().iter().filter(|entry| entry.counts()).collect();
        let ends = counted.iter().flat_map(|entry| [entry.first - 1, entry.last]);
        let mut tables: BTreeMap<_, _> = ends.map(|seq| (seq, None)).collect();
        self.walk(viewer, |state| {
            if let Some(table) = tables.get_mut(&state.head().seq) {
                *table = Some(state.for_trying());
            }
        })?;
        let broken = |seq, cause: String| ReplayError::Broken { seq, cause };
        let table = |seq| match tables.get(&seq) {
            Some(Some(table)) => Ok(table.for_trying()),
            _ => Err(broken(seq, "it is missing".to_owned())),
        };
        let mut entries = Vec::new();
        for logged in counted {
            let (mut events, mut is_open) = (Vec::new(), false);
            for stored in &self.events[logged.first as usize - 1..logged.last as usize] {
                let envelope: Envelope<Value, MatchEvent, IgnoredAny> =
                    serde_json::from_str(&stored.body)
                        .map_err(|cause| broken(stored.seq, cause.to_string()))?;
                is_open |= envelope.action_is_open_to(viewer);
                events.extend(envelope.play);
            }
            let action = (logged.kind == Kind::Play).then(|| self.action(logged)).transpose()?;
            let (before, after) = (table(logged.first - 1)?, table(logged.last)?);
            entries.push(Entry { before, after, action, is_open, events });
        }
        Ok(entries)
    }
}

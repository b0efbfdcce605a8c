//! Groups actions into plays, as a person would name them. One play is an action together with
//! those that answer its questions. It rests on public facts alone, so it is the same for everyone.

use std::collections::BTreeMap;

use serde::Serialize;
use serde::de::IgnoredAny;
use serde_json::Value;
use utoipa::ToSchema;

use super::envelope::Envelope;
use super::log::{History, Kind, LoggedAction};
use super::{Choice, InputKind, Log, Match, ReplayError, Seat, Viewer};

/// A play that is on the table.
#[derive(Clone, Debug, PartialEq, Serialize, ToSchema)]
#[schema(as = Play)]
pub struct PlayView {
    /// Its first event.
    pub seq: u32,
    /// The last event of its last action.
    pub to: u32,
    /// Whose play it is. Null when it speaks for the whole table.
    pub seat: Option<Seat>,
    /// The card that it showed, or else the label of its choice in the prompt.
    pub name: String,
}

/// How an action stands to the table that it met.
enum Part {
    Answer,
    Opening { seat: Option<Seat>, label: String, card: Option<String> },
}

impl Log<'_> {
    /// The plays on the table that begin after event `after`, in order.
    pub fn plays(self, after: u32) -> Result<Vec<PlayView>, ReplayError> {
        self.plays_in(&self.history()?, after)
    }

    pub(super) fn plays_in(
        self,
        history: &History,
        after: u32,
    ) -> Result<Vec<PlayView>, ReplayError> {
        let is_play = |entry: &&LoggedAction| entry.counts() && entry.kind == Kind::Play;
        let entries: Vec<_> = history.after(after).iter().filter(is_play).collect();
        let mut sent = BTreeMap::new();
        for entry in &entries {
            sent.insert(entry.first - 1, (self.action(entry)?, self.public_events(entry)));
        }
        let (mut parts, mut names) = (Vec::new(), BTreeMap::new());
        self.walk(Viewer::Public, |state| {
            let seq = state.head().seq;
            parts.extend(sent.get(&seq).map(|(action, events)| part(state, action, events)));
            if seq as usize == self.events.len() {
                let met = state.cards_met().into_iter();
                names = met.map(|(id, name)| (id.to_string(), name.to_owned())).collect();
            }
        })?;
        let mut plays: Vec<PlayView> = Vec::new();
        for (entry, part) in entries.into_iter().zip(parts) {
            match (part, plays.last_mut()) {
                (Part::Answer, Some(play)) => play.to = entry.last,
                (Part::Answer, None) => {}
                (Part::Opening { seat, label, card }, _) => {
                    let name = card.and_then(|id| names.get(&id).cloned()).unwrap_or(label);
                    plays.push(PlayView { seq: entry.first, to: entry.last, seat, name });
                }
            }
        }
        Ok(plays)
    }

    fn public_events(self, entry: &LoggedAction) -> Vec<Value> {
        let stored = self.events.get(entry.first as usize - 1..entry.last as usize);
        let read = serde_json::from_str::<Envelope<Value, IgnoredAny, IgnoredAny>>;
        stored.into_iter().flatten().filter_map(|it| read(&it.body).ok()?.play).collect()
    }
}

fn part(before: &dyn Match, action: &Value, events: &[Value]) -> Part {
    let kind = action["type"].as_str().unwrap_or_default();
    let prompt = before.prompt();
    if prompt.continues && prompt.offers(kind).next().is_some() {
        return Part::Answer;
    }
    let choice = closest(prompt.choices, action).or_else(|| closest(before.any_plays(), action));
    let field = match choice.as_ref().map(|choice| choice.inputs.first()) {
        None => Some("card"),
        Some(Some(input)) if !input.optional && matches!(input.takes, InputKind::Card { .. }) => {
            Some(&*input.field)
        }
        Some(_) => None,
    };
    // The action itself may name a hidden card, so the card is taken from its public events.
    let card = field.and_then(|field| {
        events.iter().find_map(|event| event[field].as_str().or(event["card"].as_str()))
    });
    Part::Opening {
        seat: serde_json::from_value(action["seat"].clone()).ok(),
        card: card.map(str::to_owned),
        label: choice.map_or_else(|| in_words(kind), |choice| choice.label.into_owned()),
    }
}

/// The choice that settles the most fields as the action has them.
fn closest(choices: Vec<Choice>, action: &Value) -> Option<Choice> {
    let fits = |choice: &Choice| choice.action.iter().all(|(field, value)| action[field] == *value);
    choices.into_iter().rev().filter(fits).max_by_key(|choice| choice.action.len())
}

fn in_words(kind: &str) -> String {
    let mut letters = kind.chars().map(|letter| if letter == '_' { ' ' } else { letter });
    letters.next().map(|first| first.to_ascii_uppercase()).into_iter().chain(letters).collect()
}

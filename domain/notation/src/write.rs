//! Writes a match out. Each line is read back before it is kept, and an action that words cannot
//! say is written as JSON.

use std::cell::Cell;

use matchbook_core::{
    Decided, Entry, EventView, Log, Match, Reader, RefusalKind, ReplayError, Viewer, name_key,
};
use serde_json::{Value, json};

use crate::line::{Line, letter};
use crate::spell::{Spelling, Wording, spell};
use crate::{Context, Heading, read, trial};

const TRIALS: usize = 400;
const JUDGED: &str =
    "# A judge changed the table or the result here. The transcript has the ruling.";
const UNSEEN: &str = "# A play is left out here, since it cannot be told without its hidden cards.";

/// An action that the viewer may read, and that gives what the viewer saw.
struct Step {
    before: Box<dyn Match>,
    action: Value,
    gives: Decided,
    is_flagged: bool,
    spelling: Option<Spelling>,
}

/// The plays that stand, as this viewer knows them, under a heading that says how to open the match.
pub fn write(log: Log, viewer: Viewer, context: Context) -> Result<String, ReplayError> {
    let (opened, events) = log.narrate(&Reader::new(viewer))?;
    let is_closed = |event: &EventView| event.commitment.is_some() && event.secret.is_none();
    let mut lines = vec![Heading::of(&opened.state(), context.players).to_string()];
    let (mut play, mut turn): (Vec<Step>, _) = (Vec::new(), None);
    for entry in log.entries(viewer)? {
        let given = &events[entry.before.head().seq as usize..entry.after.head().seq as usize];
        let steps = steps(&entry, given.iter().any(is_closed), context);
        if steps.is_none() || !entry.before.prompt().continues {
            lines.extend(write_play(&std::mem::take(&mut play), context));
        }
        // A draw belongs to the turn that it opens, and any other play to the one that it ends.
        let is_draw = entry.action.as_ref().is_some_and(|action| action["type"] == "draw");
        let event = if is_draw { given.last() } else { given.first() };
        let now = event.map(|event| (event.game, event.turn)).filter(|&(game, _)| game > 0);
        if let Some((game, number)) = now.filter(|_| play.is_empty() && now != turn) {
            turn = now;
            lines.push(match number {
                0 => format!("\n# Game {game}"),
                _ => format!("\n# Turn {number}"),
            });
        }
        match (steps, &entry.action) {
            (Some(steps), _) => play.extend(steps),
            (None, None) => lines.push(JUDGED.to_owned()),
            (None, Some(_)) => lines.push(UNSEEN.to_owned()),
        }
    }
    lines.extend(write_play(&play, context));
    Ok(lines.join("\n") + "\n")
}

/// An action that is closed to the viewer is written only if it gives exactly the viewer's table,
/// which it would not if it named a hidden card.
fn steps(entry: &Entry, hides_cards: bool, context: Context) -> Option<Vec<Step>> {
    let action = entry.action.as_ref()?;
    let try_all = |actions: Vec<Value>| {
        let mut steps: Vec<Step> = Vec::new();
        for action in actions {
            let before = steps.last().map_or(&entry.before, |last| &last.gives.after).for_trying();
            steps.push(Step::new(before, action, context)?);
        }
        let after = &steps.last()?.gives.after;
        let is_seen =
            after.has_same_table(&*entry.after) && after.cards_met() == entry.after.cards_met();
        (entry.is_open || is_seen).then_some(steps)
    };
    if entry.is_open {
        return try_all(vec![action.clone()]);
    }
    let seen = entry.after.as_seen(action, &entry.events);
    let versions = [(!hides_cards).then(|| vec![action.clone()]), Some(seen)];
    let by_id = |actions: &[Value]| actions.iter().map(|it| with_ids(it, entry)).collect();
    versions
        .into_iter()
        .flatten()
        .find_map(|it| try_all(it.clone()).or_else(|| try_all(by_id(&it))))
}

/// The sender's deck list may have said which printing a name meant. The events say so too.
fn with_ids(value: &Value, entry: &Entry) -> Value {
    match value {
        Value::String(typed) => {
            let events = json!(entry.events).to_string();
            let mut met = entry.after.cards_met().into_iter();
            let card = met.find(|(id, name)| {
                name_key(name) == name_key(typed) && events.contains(&json!(id).to_string())
            });
            card.map_or_else(|| value.clone(), |(id, _)| json!(id))
        }
        Value::Array(items) => items.iter().map(|item| with_ids(item, entry)).collect(),
        Value::Object(fields) => {
            fields.iter().map(|(field, item)| (field.clone(), with_ids(item, entry))).collect()
        }
        _ => value.clone(),
    }
}

impl Step {
    fn new(before: Box<dyn Match>, action: Value, context: Context) -> Option<Self> {
        let attempt = |action: &Value, flag| {
            trial::attempt(&*before, std::slice::from_ref(action), context.catalogue, flag)
        };
        let (gives, is_flagged) = match attempt(&action, false) {
            Err(refusal) if refusal.kind == RefusalKind::Irregular => {
                (attempt(&action, true).ok()?, true)
            }
            gives => (gives.ok()?, false),
        };
        let is_same = |other: &Value| {
            *other == action
                || attempt(other, is_flagged).is_ok_and(|it| trial::is_same(&it, &gives))
        };
        let spelling = spell(&*before, &action, is_same);
        Some(Self { before, action, gives, is_flagged, spelling })
    }
}

/// One line if it can be, and otherwise a line for each action.
fn write_play(play: &[Step], context: Context) -> Vec<String> {
    if let Some(line) = in_words(play, context) {
        return vec![line];
    }
    let alone = |step: &Step| {
        let words =
            in_words(std::slice::from_ref(step), context).or_else(|| deck_list(step, context));
        words.unwrap_or_else(|| {
            format!("{}{}", step.action, if step.is_flagged { " !" } else { "" })
        })
    };
    play.iter().map(alone).collect()
}

/// The shortest of several wordings that reads back as the same events.
fn in_words(play: &[Step], context: Context) -> Option<String> {
    let (first, last) = (play.first()?, play.last()?);
    let spellings: Vec<_> =
        play.iter().map(|step| step.spelling.as_ref()).collect::<Option<_>>()?;
    let seat = spellings[0].seat().map(|seat| format!("{}: ", letter(seat))).unwrap_or_default();
    let is_open = last.gives.after.prompt().continues;
    let mut marks = if is_open { " ..." } else { "" }.to_owned();
    marks += if play.iter().any(|step| step.is_flagged) { " !" } else { "" };
    let wordings = [Wording::Bare, Wording::Labelled, Wording::Exact];
    let mut wordings = wordings.into_iter().flat_map(|it| [(true, it), (false, it)]);
    wordings.find_map(|(is_terse, wording)| {
        let said = spellings.iter().enumerate();
        let said =
            said.filter(|(index, it)| *index == 0 || !(is_terse && it.goes_without_saying()));
        let words = said.map(|(_, it)| it.words(&*last.gives.after, context, wording));
        let text = format!("{seat}{}{marks}", words.collect::<Option<Vec<_>>>()?.join("; "));
        reads_back(&text, &*first.before, play, context).then_some(text)
    })
}

fn deck_list(step: &Step, context: Context) -> Option<String> {
    let seat = serde_json::from_value(step.action["seat"].clone()).ok()?;
    let met = step.gives.after.cards_met();
    let entry = |entry: &Value| {
        let (id, name) = met.iter().find(|(id, _)| entry["card"] == id.as_str())?;
        Some(format!("{} {name} <{id}>", entry["count"]))
    };
    let entries = match step.action["cards"].as_array() {
        Some(cards) => cards.iter().map(entry).collect::<Option<Vec<_>>>()?,
        None => vec![step.action["size"].as_u64()?.to_string()],
    };
    let flag = if step.is_flagged { " !" } else { "" };
    let text = format!("{}: deck {}{flag}", letter(seat), entries.join("; "));
    reads_back(&text, &*step.before, std::slice::from_ref(step), context).then_some(text)
}

fn reads_back(text: &str, before: &dyn Match, play: &[Step], context: Context) -> bool {
    let Ok(line) = Line::new(text, context.players) else { return false };
    let Ok(actions) = read::read(before, &line, context, None, &Cell::new(TRIALS)) else {
        return false;
    };
    // Passes that were entered at once read back as single ones, which differ only in saying so.
    let is_alike = |read: Decided| {
        let kinds = play.iter().flat_map(|step| &step.gives.events).map(|event| &event.kind);
        read.events.iter().map(|event| &event.kind).eq(kinds)
            && play.last().is_some_and(|last| last.gives.after.has_same_table(&*read.after))
    };
    actions.iter().eq(play.iter().map(|step| &step.action))
        || trial::attempt(before, &actions, context.catalogue, line.is_flagged).is_ok_and(is_alike)
}

//! Reads lines into a match, and completes one that is being typed.

use std::cell::Cell;

use matchbook_core::{Decided, Match, Refusal, Role, Seat, Sender, Submission, Verdict};
use serde::Serialize;
use serde_json::{Value, json};
use utoipa::ToSchema;

use crate::Context;
use crate::fault::{Fault, MOST_CANDIDATES, Misreading, Miss, Reason};
use crate::line::{Kind, Line};
use crate::play::Play;

const MOST_LINES: usize = 5000;
const MOST_EVENTS: usize = 20_000;
/// The actions that reading a line may try, and what each further line adds to that.
const TRIALS: (usize, usize) = (400, 12);

/// Judges the plays of a text, all or nothing. The sender's viewer must be this match's.
pub fn record(
    state: &dyn Match,
    text: &str,
    players: &[String],
    sender: &mut Sender,
) -> Result<Decided, Fault> {
    let context = Context { catalogue: sender.catalogue, players };
    let own = sender.seat.filter(|_| sender.role == Role::Seat);
    let (trials, flags_all) = (&Cell::new(TRIALS.0), sender.flag);
    let mut recorded: Option<(Decided, u32, Line)> = None;
    for (number, text) in (1..).zip(text.lines()) {
        let refused = |refusal| Fault::Refused { line: number, refusal };
        let mut line = Line::new(text, players).map_err(refused)?;
        if line.tokens.is_empty() {
            continue;
        }
        line.is_flagged |= flags_all;
        trials.set(trials.get() + TRIALS.1);
        let before = recorded.as_ref().map_or(state, |(decided, ..)| &*decided.after);
        let actions = match read(&*before.for_trying(), &line, context, own, trials) {
            Ok(actions) => actions,
            Err(miss) => {
                let is_asked = miss.is_stuck_at(0) && before.prompt().continues;
                return Err(match recorded.filter(|(.., last)| is_asked && !last.is_open) {
                    Some((_, number, last)) => fault(number, &last, unfinished(&last, miss)),
                    None => fault(number, &line, miss),
                });
            }
        };
        let actions: Vec<_> = actions.into_iter().map(Submission::from).collect();
        sender.flag = line.is_flagged;
        let decided = match recorded {
            Some((mut decided, ..)) => decided.then(&actions, sender).map(|()| decided),
            None => state.decide(&actions, sender),
        };
        let decided = decided.map_err(refused)?;
        if number as usize > MOST_LINES || decided.events.len() > MOST_EVENTS {
            let limit =
                format!("One request has at most {MOST_LINES} lines and {MOST_EVENTS} events.");
            return Err(refused(Refusal::malformed(limit)));
        }
        recorded = Some((decided, number, line));
    }
    let empty =
        || Fault::Refused { line: 1, refusal: Refusal::malformed("There is no play in it.") };
    recorded.map(|(decided, ..)| decided).ok_or_else(empty)
}

/// The actions of a line, as they read at a table that is a copy for trying.
pub(crate) fn read(
    state: &dyn Match,
    line: &Line,
    context: Context,
    sender: Option<Seat>,
    trials: &Cell<usize>,
) -> Result<Vec<Value>, Miss> {
    match (line.kind(0), line.tokens.len()) {
        (Some(Kind::Json(action)), 1) => Ok(vec![action.clone()]),
        _ if is_deck_list(line) => match deck_list(line, sender) {
            Ok(action) => Ok(vec![action]),
            Err(refusal) => Err(Miss::Refused { after: 0, refusal }),
        },
        _ => Play { line, context, sender, trials, is_lax: false }.read(state),
    }
}

fn is_deck_list(line: &Line) -> bool {
    line.word(0) == Some("deck") && line.word(1).is_some_and(|count| count.parse::<u16>().is_ok())
}

/// `deck 4 Name; 3 Name`, or `deck 60` for its size alone. Entries that all end with an `<id>` are
/// taken by those ids.
fn deck_list(line: &Line, sender: Option<Seat>) -> Verdict<Value> {
    let whose = "Say whose deck it is, as in “A: deck 4 Name; 3 Name”.";
    let seat = line.seat.or(sender).ok_or_else(|| Refusal::malformed(whose))?;
    let entries: Vec<_> = line.typed(1..line.tokens.len()).split(';').map(str::trim).collect();
    if let Some(size) = entries[0].parse::<u16>().ok().filter(|_| entries.len() == 1) {
        return Ok(json!({"type": "register_deck", "seat": seat, "size": size}));
    }
    let by_id = |entry: &&str| {
        let (count, card) = entry.split_once(' ')?;
        let id = card.strip_suffix('>')?.rsplit_once('<')?.1;
        Some(json!({"count": count.parse::<u16>().ok()?, "card": id}))
    };
    Ok(match entries.iter().map(by_id).collect::<Option<Vec<_>>>() {
        Some(cards) => json!({"type": "register_deck", "seat": seat, "cards": cards}),
        None => json!({"type": "register_deck", "seat": seat, "deck": entries.join("\n")}),
    })
}

/// The next line does not answer what this one left open, so this one is at fault.
fn unfinished(line: &Line, miss: Miss) -> Miss {
    let end = line.tokens.len();
    match miss {
        Miss::Words { asks, candidates, .. } => {
            Miss::Words { reason: Reason::Incomplete, tokens: end..end, asks, candidates }
        }
        refused @ Miss::Refused { .. } => refused,
    }
}

fn fault(number: u32, line: &Line, miss: Miss) -> Fault {
    match miss {
        Miss::Refused { refusal, .. } => Fault::Refused { line: number, refusal },
        Miss::Words { reason, tokens, asks, candidates } => {
            let words = (line.typed(tokens.clone()), line.offsets(tokens));
            Fault::Misread {
                line: number,
                misreading: Misreading::new(reason, words, &asks, candidates),
            }
        }
    }
}

/// How a line that is being typed can go on.
#[derive(Debug, Serialize, ToSchema)]
pub struct Completions {
    /// What the table asks at the end of the line, or what is wrong with the line.
    pub asks: String,
    /// Where the unfinished name begins, in UTF-16 units.
    pub start: usize,
    /// What may replace the line from there on, the likeliest first.
    pub words: Vec<String>,
}

/// `sender` is the one seat that the typist may act for.
pub fn complete(
    state: &dyn Match,
    text: &str,
    context: Context,
    sender: Option<Seat>,
) -> Completions {
    let nothing =
        |asks| Completions { asks, start: text.encode_utf16().count(), words: Vec::new() };
    let line = match Line::new(text, context.players) {
        Ok(line) => line.typing(),
        Err(refusal) => return nothing(refusal.message),
    };
    match read(&*state.for_trying(), &line, context, sender, &Cell::new(TRIALS.0)) {
        Ok(_) => nothing(String::new()),
        Err(Miss::Refused { refusal, .. }) => nothing(refusal.message),
        Err(Miss::Words { reason, tokens, asks, mut candidates }) => {
            let is_at_cursor = line.cursor.is_some_and(|cursor| tokens.contains(&cursor));
            let (typed, word) = (line.typed(tokens.clone()), line.offsets(tokens));
            if is_at_cursor && (reason == Reason::Ambiguous || typed.is_empty()) {
                candidates.truncate(MOST_CANDIDATES);
                return Completions { asks, start: word.start, words: candidates };
            }
            nothing(Misreading::new(reason, (typed, word), &asks, candidates).message)
        }
    }
}

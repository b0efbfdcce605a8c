//! The difference between two tables. Both are as one viewer sees them, so it reveals no secret.

use serde::Serialize;
use serde_json::Value;
use utoipa::ToSchema;

use crate::schemas::AnyTable;
use crate::{Match, MatchResult, Seat, Summary, series};

#[derive(Debug, Serialize, ToSchema)]
pub struct TableChange {
    #[schema(value_type = AnyTable)]
    pub(super) before: Value,
    #[schema(value_type = AnyTable)]
    pub(super) after: Value,
    changes: Vec<Change>,
    /// Present when the official result or the score in games changes too.
    #[serde(skip_serializing_if = "Option::is_none")]
    result: Option<ResultChange>,
}

#[derive(Debug, Serialize, ToSchema)]
struct ResultChange {
    before: Option<MatchResult>,
    after: Option<MatchResult>,
    /// The winner of each finished game, or null for a game that nobody won.
    games_before: Vec<Option<Seat>>,
    games_after: Vec<Option<Seat>>,
    /// The change as a sentence, with seats called by number.
    text: String,
}

impl ResultChange {
    fn between(before: Summary, after: Summary) -> Option<Self> {
        let winners = |it: &Summary| it.games.iter().map(|game| game.winner).collect::<Vec<_>>();
        let (games_before, games_after) = (winners(&before), winners(&after));
        let ending = |result| series::describe_result(result, |seat| seat.to_string());
        let text = match (&before.result, &after.result) {
            (old, new) if old == new && games_before == games_after => return None,
            (old, new) if old == new => "The score in games changes.".to_owned(),
            (_, None) => "The result is taken back, and the match is open again.".to_owned(),
            (None, Some(new)) => format!("The match ends. {}", ending(new)),
            (Some(_), Some(new)) => format!("The result changes. {}", ending(new)),
        };
        Some(Self { before: before.result, after: after.result, games_before, games_after, text })
    }
}

/// One value that differs. Null stands for one that is absent.
#[derive(Debug, PartialEq, Serialize, ToSchema)]
pub(super) struct Change {
    /// Such as `sides[0].hand.count`.
    path: String,
    before: Value,
    after: Value,
}

impl TableChange {
    pub fn new(before: &dyn Match, after: &dyn Match) -> Self {
        let result = ResultChange::between(before.summary(), after.summary());
        let (before, after) = (table(before), table(after));
        Self { changes: changes(&before, &after), before, after, result }
    }
}

pub(super) fn table(state: &dyn Match) -> Value {
    serde_json::json!(state.state().table)
}

pub(super) fn changes(before: &Value, after: &Value) -> Vec<Change> {
    let mut found = Vec::new();
    compare(String::new(), before, after, &mut found);
    found
}

fn compare(path: String, before: &Value, after: &Value, found: &mut Vec<Change>) {
    match (before, after) {
        _ if before == after => {}
        (Value::Object(old), Value::Object(new)) => {
            let dot = if path.is_empty() { "" } else { "." };
            for key in old.keys().chain(new.keys().filter(|key| !old.contains_key(*key))) {
                compare(format!("{path}{dot}{key}"), &before[key], &after[key], found);
            }
        }
        // A list of cards reads better whole than place by place.
        (Value::Array(old), Value::Array(new)) if old.iter().chain(new).any(Value::is_object) => {
            for index in 0..old.len().max(new.len()) {
                compare(format!("{path}[{index}]"), &before[index], &after[index], found);
            }
        }
        _ => found.push(Change { path, before: before.clone(), after: after.clone() }),
    }
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    #[test]
    fn changes_are_named_by_their_path() {
        let before = json!({"turn": 3, "sides": [{"hand": 7, "cards": ["a"]}]});
        let after = json!({"turn": 3, "sides": [{"hand": 5, "cards": ["a", "b"]}, {"hand": 1}]});
        assert_eq!(
            json!(super::changes(&before, &after)),
            json!([
                {"path": "sides[0].hand", "before": 7, "after": 5},
                {"path": "sides[0].cards", "before": ["a"], "after": ["a", "b"]},
                {"path": "sides[1]", "before": null, "after": {"hand": 1}},
            ])
        );
    }
}

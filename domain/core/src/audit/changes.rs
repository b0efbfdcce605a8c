//! The difference between two tables. It is taken between one viewer's views, so it hides what
//! they hide.

use serde::Serialize;
use serde_json::Value;
use utoipa::ToSchema;

use crate::Match;
use crate::schemas::AnyTable;

#[derive(Debug, Serialize, ToSchema)]
pub struct TableChange {
    #[schema(value_type = AnyTable)]
    pub(super) before: Value,
    #[schema(value_type = AnyTable)]
    pub(super) after: Value,
    changes: Vec<Change>,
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
        let (before, after) = (table(before), table(after));
        Self { changes: changes(&before, &after), before, after }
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

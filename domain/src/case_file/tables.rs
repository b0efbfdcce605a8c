//! A match's tables, each kept as its difference from the one before.

use matchbook_core::{Log, ReplayError, Viewer};
use serde_json::{Map, Value, json};

/// An event, and the patch that gives the table after it. `[value]` replaces a value, and an object
/// patches the fields or items that it names.
pub type TableStep = (u32, Value);

/// The table after every `stride`th event and after the last, wherever it has changed.
pub fn tables(log: Log, viewer: Viewer, stride: usize) -> Result<Vec<TableStep>, ReplayError> {
    let (mut steps, mut table, mut drawn) = (Vec::new(), Value::Null, None);
    log.ruleset.walk(log.stream, viewer, log.events, &mut |state| {
        let seq = state.head().seq;
        let is_due = (seq as usize - 1).is_multiple_of(stride) || seq as usize == log.events.len();
        if is_due && drawn.replace(state.table_seq()) != Some(state.table_seq()) {
            let next = state.state().table.and_then(|it| serde_json::from_str(it.get()).ok());
            let next = next.unwrap_or_default();
            steps.extend(patch(&table, &next).map(|patch| (seq, patch)));
            table = next;
        }
    })?;
    Ok(steps)
}

fn patch(before: &Value, after: &Value) -> Option<Value> {
    let parts: Map<_, _> = match (before, after) {
        (Value::Object(old), Value::Object(new)) if old.keys().eq(new.keys()) => {
            let fields = old.values().zip(new);
            fields.filter_map(|(old, (name, new))| Some((name.clone(), patch(old, new)?))).collect()
        }
        (Value::Array(old), Value::Array(new)) if old.len() == new.len() => {
            let items = old.iter().zip(new).enumerate();
            items.filter_map(|(at, (old, new))| Some((at.to_string(), patch(old, new)?))).collect()
        }
        _ => return (before != after).then(|| json!([after])),
    };
    (!parts.is_empty()).then(|| parts.into())
}

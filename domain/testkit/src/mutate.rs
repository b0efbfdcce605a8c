//! Turns a legal action into a similar one.

use rand::seq::IndexedRandom;
use rand::{Rng, RngExt};
use serde_json::{Value, json};

/// Changes one value somewhere in the action, often to an extreme.
pub(super) fn garble(value: &mut Value, rng: &mut impl Rng) {
    match value {
        Value::Object(fields) => {
            let keys: Vec<_> = fields.keys().filter(|key| *key != "type").cloned().collect();
            let Some(key) = keys.choose(rng) else { return };
            if rng.random_ratio(1, 5) {
                fields.shift_remove(key);
            } else {
                garble(&mut fields[key], rng);
            }
        }
        Value::Array(items) if !items.is_empty() => {
            let index = rng.random_range(0..items.len());
            match rng.random_range(0..4) {
                0 => drop(items.remove(index)),
                1 => items.extend(vec![items[index].clone(); *[1, 70, 300].choose(rng).unwrap()]),
                _ => garble(&mut items[index], rng),
            }
        }
        Value::Number(_) => {
            let extremes =
                [0, 1, 2, 7, 61, 127, 255, 32_767, 65_535, i64::from(u32::MAX), -1, -128];
            *value = json!(extremes.choose(rng));
        }
        Value::Bool(flag) => *flag = !*flag,
        Value::String(text) => *text = (*["active", "Unheard Of", ""].choose(rng).unwrap()).into(),
        Value::Array(_) | Value::Null => {}
    }
}

/// Replaces every string that equals `from`.
pub(super) fn rename(value: &mut Value, from: &str, to: &str) {
    match value {
        Value::String(text) if text == from => *text = to.into(),
        Value::Array(items) => items.iter_mut().for_each(|item| rename(item, from, to)),
        Value::Object(fields) => fields.values_mut().for_each(|item| rename(item, from, to)),
        _ => {}
    }
}

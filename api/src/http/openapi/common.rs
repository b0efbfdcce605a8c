//! One schema for the games' schemas that look alike on the wire.

use serde_json::{Map, Value, json};

use super::schemas::{Schemas, distinct, list, members, reference, referent};

/// An object with the fields of all the parts, for generators. Validators also read its `if` and
/// `else`, so it admits no value that is not one of the parts'.
pub fn common(schemas: &Schemas, parts: &[Value]) -> Value {
    let names: Vec<_> = parts.iter().filter_map(referent).map(|it| format!("`{it}`")).collect();
    let mut merged = merge(schemas, parts);
    merged["description"] = format!("{}, as the match's game decides.", names.join(" or ")).into();
    if let [first, rest @ ..] = parts {
        (merged["if"], merged["else"]) = (first.clone(), any_of(rest));
    }
    merged
}

/// Means `anyOf`, in words of which generators make no union.
pub fn any_of(parts: &[Value]) -> Value {
    match parts {
        [] => false.into(),
        [only] => only.clone(),
        [first, rest @ ..] => json!({"if": first, "else": any_of(rest)}),
    }
}

fn merge(schemas: &Schemas, alike: &[Value]) -> Value {
    let parts: Vec<_> = alike.iter().map(|part| schemas.resolve(part)).collect();
    if parts.iter().any(|part| !members(part).is_empty()) {
        return either(schemas, alike.iter().flat_map(|part| schemas.variants(part)).collect());
    }
    let all_have = |key: &str| parts.iter().all(|part| part.get(key).is_some());
    let mut merged = json!({"type": parts.first().map(|part| &part["type"])});
    if all_have("enum") {
        merged["enum"] = json!(distinct(parts.iter().flat_map(|part| list(&part["enum"]))));
    }
    if all_have("items") {
        merged["items"] = either(schemas, parts.iter().map(|part| &part["items"]).collect());
    }
    if all_have("properties") {
        let objects = || parts.iter().filter_map(|part| part["properties"].as_object());
        let names = distinct(objects().flat_map(Map::keys));
        let is_required =
            |name: &str| parts.iter().all(|part| list(&part["required"]).contains(&name.into()));
        merged["required"] =
            names.iter().map(|name| name.as_str()).filter(|name| is_required(name)).collect();
        for name in names {
            let fields = objects().filter_map(|fields| fields.get(name)).collect();
            merged["properties"][name] = either(schemas, fields);
        }
        if parts.iter().all(|part| part["additionalProperties"] == false) {
            merged["additionalProperties"] = false.into();
        }
    }
    merged
}

/// The union over all games that has these as members, as `AnyEffect` has each game's effects.
fn family(schemas: &Schemas, parts: &[Value]) -> Option<Value> {
    if parts.len() < 2 || parts.iter().any(|part| referent(part).is_none()) {
        return None;
    }
    let has_all = |union: &Value| parts.iter().all(|part| list(&union["anyOf"]).contains(part));
    schemas.0.iter().find(|(_, union)| has_all(union)).map(|(name, _)| reference(name))
}

/// A field that takes what any of these takes.
fn either(schemas: &Schemas, fields: Vec<&Value>) -> Value {
    let mut kinds = distinct(fields.iter().flat_map(|field| alternatives(field)));
    if let Some(union) = family(schemas, &kinds) {
        return union;
    }
    kinds.sort_by_key(|kind| kind["type"] == "null");
    let apart = schemas.look_alikes(&kinds).into_iter().flat_map(|alike| match alike.len() {
        1 => alike,
        _ => alternatives(&merge(schemas, &alike)),
    });
    let mut field = match &schemas.in_order(apart.collect())[..] {
        [only] => only.clone(),
        several => json!({"oneOf": several}),
    };
    if let [Some(text)] = distinct(fields.iter().map(|field| field.get("description")))[..] {
        field["description"] = text.clone();
    }
    field
}

/// Splits a field by what it may be. A default is left out, since it holds for one game only.
fn alternatives(field: &Value) -> Vec<Value> {
    if !members(field).is_empty() {
        return members(field).iter().flat_map(alternatives).collect();
    }
    let mut bare = field.as_object().cloned().unwrap_or_default();
    bare.retain(|key, _| key != "description" && key != "default");
    let Some(kinds) = field["type"].as_array() else { return vec![bare.into()] };
    let of_kind = |kind: &Value| {
        let mut one = if kind == "null" { Map::new() } else { bare.clone() };
        one.insert("type".into(), kind.clone());
        one.into()
    };
    kinds.iter().map(of_kind).collect()
}

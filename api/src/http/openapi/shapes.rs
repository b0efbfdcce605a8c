//! Adjusts the derived schemas to match what serde accepts, in a form that client generators can
//! read.

use std::collections::BTreeSet;

use serde_json::{Map, Value, json};

use super::schemas::{Schemas, list, reference, referent, visit};
use super::unions::tell_apart;

pub fn tidy(document: &mut Value) {
    let derived = document["components"]["schemas"].clone();
    let mut sent = BTreeSet::new();
    visit(&mut document["paths"], &mut |item| {
        if let Some(body) = item.get("requestBody") {
            reach(body, &derived, &mut sent);
        }
    });
    let schemas = document["components"]["schemas"].as_object_mut().into_iter().flatten();
    for (name, schema) in schemas {
        if let Some(item) = name.strip_prefix("Page_").filter(|item| derived.get(item).is_some()) {
            schema["properties"]["items"]["items"] = reference(item);
        }
        visit(schema, &mut |schema| {
            if schema.get("allOf").is_some() {
                let description = schema.get("description").cloned();
                *schema = flat(schema, &derived);
                description.into_iter().for_each(|text| schema["description"] = text);
            }
            close(schema, sent.contains(name));
        });
        name_variants(name, schema);
    }

    let mut used = BTreeSet::new();
    reach(&document["paths"], &document["components"]["schemas"], &mut used);
    if let Some(schemas) = document["components"]["schemas"].as_object_mut() {
        schemas.retain(|name, _| used.contains(name));
        tell_apart(&mut Schemas(schemas), &sent);
    }
}

fn reach(value: &Value, schemas: &Value, found: &mut BTreeSet<String>) {
    if let Some(name) = referent(value).filter(|&name| found.insert(name.to_owned())) {
        reach(&schemas[name], schemas, found);
    }
    let fields = value.as_object().into_iter().flat_map(Map::values);
    fields.chain(list(value)).for_each(|inner| reach(inner, schemas, found));
}

/// One object with the fields of all its parts. A part of an `allOf` cannot forbid unknown fields
/// without forbidding those of the other parts.
fn flat(schema: &Value, schemas: &Value) -> Value {
    if let Some(name) = referent(schema) {
        return flat(&schemas[name], schemas);
    }
    let (all, any) = (list(&schema["allOf"]), list(&schema["oneOf"]));
    if all.is_empty() && any.is_empty() {
        return schema.clone();
    }
    let parts: Vec<_> = all.iter().chain(any).map(|part| flat(part, schemas)).collect();
    let mut properties = Map::new();
    for (name, field) in parts.iter().filter_map(|part| part["properties"].as_object()).flatten() {
        let known = properties.entry(name).or_insert_with(|| field.clone());
        // The tag of a flattened enum takes each variant's value.
        if known != field
            && let Some(Value::Array(tags)) = known.get_mut("enum")
        {
            tags.extend_from_slice(list(&field["enum"]));
        }
    }
    let is_required = |name: &&String| {
        let requires = |part: &Value| list(&part["required"]).iter().any(|other| other == *name);
        if any.is_empty() { parts.iter().any(requires) } else { parts.iter().all(requires) }
    };
    let required: Vec<_> = properties.keys().filter(is_required).collect();
    json!({"type": "object", "required": required, "properties": properties})
}

/// Forbids unknown fields in requests, and allows them in answers, which may gain fields later.
fn close(schema: &mut Value, is_sent: bool) {
    let has_fields = schema["type"] == "object" && schema["properties"].is_object();
    let Some(schema) = schema.as_object_mut().filter(|_| has_fields) else { return };
    if is_sent {
        schema.insert("additionalProperties".into(), false.into());
    } else {
        schema.shift_remove("additionalProperties");
    }
}

/// Gives each variant a title. Generators would otherwise number the variants, and renumber them
/// when one is added.
fn name_variants(name: &str, union: &mut Value) {
    let variants = union.get_mut("oneOf").and_then(Value::as_array_mut);
    for variant in variants.into_iter().flatten() {
        // Serde tags a variant by a field's value, by the whole value or by its one field's name.
        let tags = [
            &variant["properties"]["type"]["enum"][0],
            &variant["properties"]["status"]["enum"][0],
            &variant["enum"][0],
            &variant["required"][0],
        ];
        if let Some(tag) = tags.iter().find_map(|tag| tag.as_str()) {
            variant["title"] = format!("{name} {tag}").into();
        }
    }
}

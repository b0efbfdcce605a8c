//! The document's named schemas, and which of them a generated client can tell apart.

use serde_json::{Map, Value, json};

const PREFIX: &str = "#/components/schemas/";

pub fn reference(name: &str) -> Value {
    json!({"$ref": format!("{PREFIX}{name}")})
}

pub fn referent(schema: &Value) -> Option<&str> {
    schema["$ref"].as_str()?.strip_prefix(PREFIX)
}

pub fn list(value: &Value) -> &[Value] {
    value.as_array().map_or(&[], Vec::as_slice)
}

pub fn members(schema: &Value) -> &[Value] {
    list(schema.get("oneOf").unwrap_or(&schema["anyOf"]))
}

pub fn distinct<T: PartialEq>(items: impl IntoIterator<Item = T>) -> Vec<T> {
    let mut kept = Vec::new();
    for item in items {
        if !kept.contains(&item) {
            kept.push(item);
        }
    }
    kept
}

pub fn visit(value: &mut Value, change: &mut dyn FnMut(&mut Value)) {
    change(value);
    match value {
        Value::Object(fields) => fields.values_mut().for_each(|inner| visit(inner, change)),
        Value::Array(items) => items.iter_mut().for_each(|inner| visit(inner, change)),
        _ => {}
    }
}

fn required(schema: &Value) -> impl Iterator<Item = &str> {
    list(&schema["required"]).iter().filter_map(Value::as_str)
}

/// A field that the one object always has, and the other never.
pub fn mark<'a>(one: &'a Value, other: &Value) -> Option<&'a str> {
    required(one).find(|&field| other["properties"].get(field).is_none())
}

pub struct Schemas<'a>(pub &'a mut Map<String, Value>);

impl Schemas<'_> {
    /// Gives a reference to it.
    pub fn add(&mut self, name: &str, schema: Value) -> Value {
        self.0.insert(name.to_owned(), schema);
        reference(name)
    }

    pub fn resolve<'a>(&'a self, schema: &'a Value) -> &'a Value {
        let named = referent(schema).and_then(|name| self.0.get(name));
        named.map_or(schema, |named| self.resolve(named))
    }

    /// The members of a union, and of the unions within it.
    pub fn variants<'a>(&'a self, schema: &'a Value) -> Vec<&'a Value> {
        match members(self.resolve(schema)) {
            [] => vec![schema],
            members => members.iter().flat_map(|member| self.variants(member)).collect(),
        }
    }

    /// The one value that an object has in this field.
    pub fn tag<'a>(&'a self, schema: &'a Value, field: &str) -> Option<&'a str> {
        let schema = self.resolve(schema);
        let [tag] = list(&schema["properties"][field]["enum"]) else { return None };
        tag.as_str().filter(|_| required(schema).any(|name| name == field))
    }

    /// Whether a client that tries `first` moves on for every value of `later`. Generated readers
    /// check required fields and enumerations, and pass over fields that they do not know.
    pub fn turns_away(&self, first: &Value, later: &Value) -> bool {
        let shapes = |schema| self.variants(schema).into_iter().map(|it| self.resolve(it));
        shapes(first).all(|one| {
            shapes(later).all(|other| {
                let differs =
                    |field| self.differ(&one["properties"][field], &other["properties"][field]);
                one["type"] != other["type"]
                    || self.differ(one, other)
                    || mark(one, other).is_some()
                    || required(one).chain(required(other)).any(differs)
            })
        })
    }

    /// Whether both are enumerations, with no value in common.
    fn differ(&self, one: &Value, other: &Value) -> bool {
        let both = self.values(one).zip(self.values(other));
        both.is_some_and(|(one, other)| one.iter().all(|value| !other.contains(value)))
    }

    /// Every value of an enumeration, which may be nullable.
    fn values<'a>(&'a self, schema: &'a Value) -> Option<Vec<&'a Value>> {
        let mut values = Vec::new();
        for variant in self.variants(schema).into_iter().map(|variant| self.resolve(variant)) {
            if variant["type"] == "null" {
                values.push(&Value::Null);
            } else {
                values.extend(variant["enum"].as_array()?);
            }
        }
        Some(values)
    }

    /// Puts together the members that no order of trying would tell apart.
    pub fn look_alikes(&self, members: &[Value]) -> Vec<Vec<Value>> {
        let mut groups: Vec<Vec<Value>> = Vec::new();
        for member in members {
            let is_like =
                |other: &Value| !self.turns_away(member, other) && !self.turns_away(other, member);
            let alike = groups.extract_if(.., |group| group.iter().any(is_like));
            let joined = alike.flatten().chain([member.clone()]).collect();
            groups.push(joined);
        }
        groups
    }

    /// Orders members so that none takes a later one's value.
    pub fn in_order(&self, mut members: Vec<Value>) -> Vec<Value> {
        let mut ordered = Vec::new();
        while !members.is_empty() {
            let can_lead =
                |one: &Value| members.iter().all(|it| it == one || self.turns_away(one, it));
            let next = members.iter().position(can_lead).unwrap_or_default();
            ordered.push(members.remove(next));
        }
        ordered
    }
}

//! Reads the document as a client generator does. `openapi.rs` checks that it is the served one.

use serde_json::{Value, json};

fn document() -> Value {
    let file = concat!(env!("CARGO_MANIFEST_DIR"), "/../openapi/openapi.json");
    serde_json::from_slice(&std::fs::read(file).unwrap()).unwrap()
}

fn list(value: &Value) -> &[Value] {
    value.as_array().map_or(&[], Vec::as_slice)
}

fn members(schema: &Value) -> &[Value] {
    list(schema.get("oneOf").unwrap_or(&schema["anyOf"]))
}

fn resolve<'a>(document: &'a Value, schema: &'a Value) -> &'a Value {
    let named = schema["$ref"].as_str().map(|name| document.pointer(&name[1..]).unwrap());
    named.map_or(schema, |named| resolve(document, named))
}

fn shapes<'a>(document: &'a Value, schema: &'a Value) -> Vec<&'a Value> {
    let schema = resolve(document, schema);
    match members(schema) {
        [] => vec![schema],
        members => members.iter().flat_map(|member| shapes(document, member)).collect(),
    }
}

fn required(shape: &Value) -> impl Iterator<Item = &str> {
    list(&shape["required"]).iter().filter_map(Value::as_str)
}

fn tag<'a>(shape: &'a Value, field: &str) -> Option<&'a str> {
    let [tag] = list(&shape["properties"][field]["enum"]) else { return None };
    tag.as_str().filter(|_| required(shape).any(|name| name == field))
}

/// Those of an enumeration, which may be nullable.
fn values(document: &Value, schema: &Value) -> Option<Vec<Value>> {
    let of = |shape: &Value| match shape["type"].as_str() {
        Some("null") => Some(vec![Value::Null]),
        _ => shape["enum"].as_array().cloned(),
    };
    shapes(document, schema).into_iter().map(of).collect::<Option<Vec<_>>>().map(|all| all.concat())
}

/// Whether a reader of `first` fails on every value of `later`.
fn fails_on(document: &Value, first: &Value, later: &Value) -> bool {
    let differ = |one, other| {
        let both = values(document, one).zip(values(document, other));
        both.is_some_and(|(one, other)| !one.iter().any(|value| other.contains(value)))
    };
    let [kind, other_kind] = [first, later].map(|shape| shape["type"].as_str());
    kind.zip(other_kind).is_some_and(|(kind, other)| kind != other)
        || differ(first, later)
        || (required(first).chain(required(later)))
            .any(|field| differ(&first["properties"][field], &later["properties"][field]))
        || required(first).any(|field| later["properties"].get(field).is_none())
}

fn fault(document: &Value, union: &Value) -> Option<String> {
    let members = members(union);
    let shapes: Vec<_> = members.iter().map(|member| shapes(document, member)).collect();
    let tags = |field: &str| -> Option<Vec<&str>> {
        let shared =
            |all: &Vec<&'_ Value>| all.iter().all(|it| tag(it, field) == tag(all[0], field));
        shapes.iter().map(|all| tag(all[0], field).filter(|_| shared(all))).collect()
    };
    if let Some(field) = union["discriminator"]["propertyName"].as_str() {
        let Some(tags) = tags(field) else { return Some("a member has no tag".into()) };
        let mapping = union["discriminator"]["mapping"].as_object();
        let is_mapped = |(tag, member): (&&str, &Value)| {
            mapping.and_then(|all| all.get(*tag)).is_some_and(|name| *name == member["$ref"])
        };
        let is_exact = mapping.is_some_and(|all| all.len() == members.len())
            && tags.iter().zip(members).all(is_mapped);
        return (!is_exact).then(|| "its mapping is not one tag to each named member".into());
    }
    let is_tag = |field: &&str| {
        let all: Option<Vec<_>> = shapes.iter().flatten().map(|shape| tag(shape, field)).collect();
        all.is_some_and(|all| all.iter().any(|it| *it != all[0]))
    };
    if let Some(field) = required(shapes[0][0]).find(is_tag).filter(|_| members.len() > 1) {
        return Some(format!("`{field}` is not its discriminator"));
    }
    let mut pairs =
        (0..members.len()).flat_map(|later| (0..later).map(move |first| (first, later)));
    let is_taken = |&(first, later): &(usize, usize)| {
        let fails = |one| shapes[later].iter().all(|other| fails_on(document, one, other));
        !shapes[first].iter().copied().all(fails) && !rules_out(&members[later], &members[first])
    };
    pairs.find(is_taken).map(|(first, later)| format!("member {first} takes member {later}"))
}

/// Generators do not read `not`, so it will do only where they never read a value.
fn rules_out(member: &Value, other: &Value) -> bool {
    let mut excluded = std::iter::successors(member.get("not"), |it| it.get("else"));
    excluded.any(|it| it.get("if").unwrap_or(it)["$ref"] == other["$ref"])
}

fn faults(document: &Value, at: &str, value: &Value) -> Vec<String> {
    let own = (!members(value).is_empty()).then(|| fault(document, value)).flatten();
    let mut found: Vec<_> = own.into_iter().map(|fault| format!("{at}: {fault}")).collect();
    for (key, inner) in value.as_object().into_iter().flatten() {
        found.extend(faults(document, key, inner));
    }
    found.extend(list(value).iter().flat_map(|inner| faults(document, at, inner)));
    found
}

#[test]
fn every_union_can_be_told_apart() {
    let document = document();
    assert_eq!(faults(&document, "", &document), [""; 0]);
}

#[test]
fn a_union_that_cannot_be_told_apart_is_found() {
    let mut document = document();
    let union = |names: [&str; 2]| json!({"anyOf": names.map(|name| json!({"$ref": format!("#/components/schemas/{name}")}))});
    for (names, expected) in [
        (["PokemonEvent", "StarWarsEvent"], "`type` is not its discriminator"),
        (["PokemonEventPassed", "StarWarsEventPassed"], "member 0 takes member 1"),
        (["PokemonOptions", "SsAnneOptions"], "member 0 takes member 1"),
        (["PokemonEventDrew", "PokemonEventPassed"], "`type` is not its discriminator"),
    ] {
        assert_eq!(fault(&document, &union(names)).as_deref(), Some(expected), "{names:?}");
    }
    let members = document["components"]["schemas"]["AnyEvent"]["oneOf"].as_array_mut().unwrap();
    members.push(json!({"$ref": "#/components/schemas/StarWarsEventDrew"}));
    assert!(fault(&document, &document["components"]["schemas"]["AnyEvent"]).is_some());
}

fn reach<'a>(document: &'a Value, value: &'a Value, found: &mut Vec<&'a str>) {
    if let Some(name) = value["$ref"].as_str().filter(|name| !found.contains(name)) {
        assert!(value.get("not").is_none(), "an answer relies on `not` beside {name}");
        found.push(name);
        reach(document, resolve(document, value), found);
    }
    let fields = value.as_object().into_iter().flat_map(|fields| fields.values());
    fields.chain(list(value)).for_each(|inner| reach(document, inner, found));
}

#[test]
fn no_answer_has_a_union_that_only_a_validator_can_tell_apart() {
    let (document, mut found) = (&document(), Vec::new());
    for path in document["paths"].as_object().unwrap().values() {
        for operation in path.as_object().unwrap().values() {
            reach(document, &operation["responses"], &mut found);
        }
    }
    assert!(found.contains(&"#/components/schemas/AnyDraft"));
    assert!(!found.contains(&"#/components/schemas/AnyOptions"));
}

#[test]
fn every_action_has_a_draft_and_every_event_its_own_data() {
    let document = document();
    let schemas = &document["components"]["schemas"];
    let mapping = |union: &str| schemas[union]["discriminator"]["mapping"].as_object().unwrap();
    assert!(mapping("AnyDraft").keys().eq(mapping("AnyAction").keys()));
    for (typed, data) in
        [("TypedEvent", "AnyEvent"), ("TypedTournamentEventView", "TournamentEvent")]
    {
        assert_eq!(mapping(typed).len(), mapping(data).len());
        for (tag, name) in mapping(typed) {
            let pair = document.pointer(&name.as_str().unwrap()[1..]).unwrap();
            assert_eq!(pair["properties"]["data"]["$ref"], mapping(data)[tag]);
        }
    }
}

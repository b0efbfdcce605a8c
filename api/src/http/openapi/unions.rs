//! Rewrites the unions so that a generated client can tell their members apart. What they admit
//! stays the same.

use std::collections::{BTreeSet, HashMap};

use serde_json::{Map, Value, json};

use super::common::{any_of, common};
use super::schemas::{Schemas, distinct, list, mark, members, reference, referent, visit};

/// The fields by which serde tags a variant.
const TAGS: [&str; 2] = ["type", "status"];

/// `sent` names the schemas that requests use.
pub fn tell_apart(schemas: &mut Schemas, sent: &BTreeSet<String>) {
    let names: Vec<_> = schemas.0.keys().cloned().collect();
    names.iter().for_each(|name| discriminate(schemas, name));
    split_options(schemas, sent);

    let actions = variants_of(schemas, "AnyAction");
    let drafts: Vec<_> = actions.into_iter().map(|action| draft(schemas, action)).collect();
    // Merging looks at the unions as they were derived, so they are all replaced at the end.
    let (mut united, mut known) = (Vec::new(), HashMap::new());
    for name in names.iter().map(String::as_str) {
        let games = list(&schemas.0[name]["anyOf"]).to_vec();
        if games.is_empty() {
            continue;
        }
        let variants = variants_of(schemas, name);
        let union = if variants.iter().all(|variant| schemas.tag(variant, "type").is_some()) {
            by_tag(schemas, name, &variants, &mut known)
        } else {
            json!({"oneOf": separate(schemas, name, &games)})
        };
        united.push((name.to_owned(), union));
    }
    united.push(("AnyDraft".into(), by_tag(schemas, "AnyDraft", &drafts, &mut known)));
    schemas.0.extend(united);
    if let Some(choice) = schemas.0.get_mut("Choice") {
        let action = &mut choice["properties"]["action"];
        let description = action["description"].take();
        *action = reference("AnyDraft");
        action["description"] = description;
    }

    names.iter().for_each(|name| tie_type_to_data(schemas, name));
    schemas.0.sort_keys();
}

fn variants_of(schemas: &Schemas, name: &str) -> Vec<Value> {
    schemas.variants(&reference(name)).into_iter().cloned().collect()
}

fn pascal_case(tag: &str) -> String {
    let words = tag.split('_').filter_map(|word| word.split_at_checked(1));
    words.map(|(first, rest)| first.to_uppercase() + rest).collect()
}

fn tag_field(tag: &str) -> Value {
    json!({"type": "string", "enum": [tag]})
}

fn discriminated(field: &str, variants: Vec<(String, Value)>) -> Value {
    let mapping: Map<_, _> =
        variants.iter().map(|(tag, variant)| (tag.clone(), variant["$ref"].clone())).collect();
    let variants: Vec<_> = variants.into_iter().map(|(_, variant)| variant).collect();
    json!({"oneOf": variants, "discriminator": {"propertyName": field, "mapping": mapping}})
}

/// Gives each variant of a tagged enum the name that generators have made of its title.
fn discriminate(schemas: &mut Schemas, name: &str) {
    let Some(derived) = schemas.0.get(name).filter(|it| it.get("oneOf").is_some()).cloned() else {
        return;
    };
    let variants = list(&derived["oneOf"]);
    for field in TAGS {
        let tags = variants.iter().map(|variant| schemas.tag(variant, field).map(str::to_owned));
        let Some(tags) = tags.collect::<Option<Vec<_>>>().filter(|tags| !tags.is_empty()) else {
            continue;
        };
        let named = tags.into_iter().zip(variants).map(|(tag, variant)| {
            let variant = schemas.add(&format!("{name}{}", pascal_case(&tag)), variant.clone());
            (tag, variant)
        });
        let mut union = discriminated(field, named.collect());
        if let Some(text) = derived.get("description") {
            union["description"] = text.clone();
        }
        schemas.add(name, union);
        return;
    }
}

/// Every option may be left out, so options do not show their game. An answer's are read as one
/// object. A request's are built as the game's own, and count as the first game's that they fit.
fn split_options(schemas: &mut Schemas, sent: &BTreeSet<String>) {
    let games = members(schemas.resolve(&reference("AnyOptions"))).to_vec();
    let answered = common(schemas, &games);
    let answered = schemas.add("CommonOptions", open(answered));
    for (_, schema) in schemas.0.iter_mut().filter(|(name, _)| !sent.contains(*name)) {
        visit(schema, &mut |field| {
            if referent(field) == Some("AnyOptions") {
                field["$ref"] = answered["$ref"].clone();
            }
        });
    }
    let mut exclusive = games.clone();
    for (index, game) in exclusive.iter_mut().enumerate().skip(1) {
        game["not"] = any_of(&games[..index]);
    }
    schemas.add("AnyOptions", json!({"oneOf": exclusive}));
}

/// Lets an answer gain fields.
fn open(mut schema: Value) -> Value {
    if let Some(keywords) = schema.as_object_mut() {
        keywords.shift_remove("additionalProperties");
    }
    schema
}

/// An action as a prompt offers it, before its inputs are filled in. One that needs nothing but its
/// seat is its own draft, so that a client can send it as it is.
fn draft(schemas: &mut Schemas, action: Value) -> Value {
    let mut schema = open(schemas.resolve(&action).clone());
    let (settled, asked): (Vec<_>, Vec<_>) = (list(&schema["required"]).iter().cloned())
        .partition(|field| field == "type" || field == "seat");
    let Some(name) = referent(&action).filter(|_| !asked.is_empty()) else { return action };
    let draft = name.replacen("Action", "Draft", 1);
    schema["required"] = settled.into();
    schema["title"] = draft.as_str().into();
    schema["description"] = format!("`{name}`, before a choice's inputs are added.").into();
    schemas.add(&draft, schema)
}

/// A union with one member for each tag. `known` has the members that were made for other unions.
fn by_tag(
    schemas: &mut Schemas,
    union: &str,
    variants: &[Value],
    known: &mut HashMap<Vec<Value>, Value>,
) -> Value {
    let tag_of = |variant| Some((schemas.tag(variant, "type")?.to_owned(), variant));
    let variants: Vec<_> = variants.iter().filter_map(tag_of).collect();
    let mut tagged = Vec::new();
    for tag in distinct(variants.iter().map(|(tag, _)| tag.clone())) {
        let sharers = variants.iter().filter(|(other, _)| *other == tag);
        let sharers: Vec<_> = sharers.map(|&(_, variant)| variant.clone()).collect();
        if let Some(member) = known.get(&sharers) {
            tagged.push((tag, member.clone()));
            continue;
        }
        let name = format!("{union}{}", pascal_case(&tag));
        let member = match &separate(schemas, &name, &sharers)[..] {
            [only] => only.clone(),
            several => {
                let properties = json!({"type": tag_field(&tag)});
                let shared = json!({
                    "type": "object",
                    "description": "Several games have this type, each with fields of its own.",
                    "required": ["type"],
                    "properties": properties,
                    "oneOf": several,
                });
                schemas.add(&name, shared)
            }
        };
        known.insert(sharers, member.clone());
        tagged.push((tag, member));
    }
    discriminated("type", tagged)
}

/// Makes the members of a union exclude each other, in the order in which to try them.
fn separate(schemas: &mut Schemas, union: &str, games: &[Value]) -> Vec<Value> {
    let mut name = union.replacen("Any", "Common", 1);
    let mut apart = Vec::new();
    for alike in schemas.look_alikes(games) {
        if alike.len() == 1 {
            apart.extend(alike);
        } else {
            let merged = common(schemas, &alike);
            apart.push(schemas.add(&name, merged));
            name += "Other";
        }
    }
    let apart = schemas.in_order(apart);
    for (index, later) in apart.iter().enumerate() {
        apart[..index].iter().for_each(|first| exclude(schemas, first, later));
    }
    apart
}

/// An answer may have unknown fields, so it must disown the one that marks an earlier member.
fn exclude(schemas: &mut Schemas, first: &Value, later: &Value) {
    let variants = schemas.variants(first).into_iter();
    let marks: Vec<_> = variants
        .filter(|variant| !schemas.turns_away(later, variant))
        .filter_map(|variant| mark(schemas.resolve(variant), schemas.resolve(later)))
        .map(str::to_owned)
        .collect();
    let later = referent(later).and_then(|name| schemas.0.get_mut(name));
    if let Some(later) = later.filter(|later| later["additionalProperties"] != false) {
        marks.iter().for_each(|field| later["dependentSchemas"][field] = false.into());
    }
}

/// Says of an event that its `type` is that of its `data`.
fn tie_type_to_data(schemas: &mut Schemas, name: &str) {
    let fields = &schemas.0[name]["properties"];
    let mapping = schemas.resolve(&fields["data"])["discriminator"]["mapping"].as_object();
    let Some(mapping) = mapping.filter(|_| fields.get("type").is_some()).cloned() else { return };
    let pairs = mapping.into_iter().map(|(tag, data)| {
        let properties = json!({"type": tag_field(&tag), "data": {"$ref": data}});
        let pair =
            json!({"type": "object", "required": ["type", "data"], "properties": properties});
        let pair = schemas.add(&format!("{name}Of{}", pascal_case(&tag)), pair);
        (tag, pair)
    });
    let typed = discriminated("type", pairs.collect());
    let typed = schemas.add(&format!("Typed{name}"), typed);
    // Inside `allOf`, the union leaves the event one class in languages that cannot narrow it.
    // Inside `oneOf`, its discriminator is not taken for that of a base class.
    schemas.0[name]["allOf"] = json!([{"oneOf": [typed]}]);
}

use serde_json::Value;

use crate::harness::App;

const FILE: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/../openapi/openapi.json");

#[test]
fn the_committed_document_is_the_served_one() {
    let served = App::start().anonymous().get("/openapi.json").text;
    if std::env::var_os("UPDATE_OPENAPI").is_some() {
        std::fs::write(FILE, &served).unwrap();
    }
    let committed = std::fs::read_to_string(FILE).unwrap();
    assert!(committed == served, "openapi.json is stale: run this test with UPDATE_OPENAPI=1");
}

fn references<'a>(value: &'a Value, found: &mut Vec<&'a str>) {
    found.extend(value["$ref"].as_str());
    let fields = value.as_object().into_iter().flat_map(|object| object.values());
    fields.chain(value.as_array().into_iter().flatten()).for_each(|inner| references(inner, found));
}

#[test]
fn every_reference_resolves_and_every_union_has_members() {
    let document = App::start().anonymous().get("/openapi.json").ok();
    assert!(document["openapi"].as_str().unwrap().starts_with("3.1"));
    let mut found = Vec::new();
    references(&document, &mut found);
    assert!(found.contains(&"#/components/schemas/PokemonActionAttack"));
    for reference in found {
        let schema = document.pointer(&reference[1..]).unwrap_or_else(|| panic!("{reference}"));
        assert!(schema["oneOf"].as_array().is_none_or(|all| !all.is_empty()), "{reference}");
    }
}

#[test]
fn requests_forbid_unknown_fields_and_answers_may_gain_them() {
    let served = App::start().anonymous().get("/openapi.json");
    let schemas = &served.json["components"]["schemas"];
    // Only the events have an `allOf`, which adds no field to them.
    let ties = schemas.as_object().unwrap().keys().filter(|name| name.starts_with("Typed"));
    assert_eq!(served.text.matches("allOf").count(), ties.count());
    for union in ["PokemonAction", "StarWarsEffect", "SsAnneAction", "TournamentAction"] {
        for variant in schemas[union]["oneOf"].as_array().unwrap() {
            let variant = served.json.pointer(&variant["$ref"].as_str().unwrap()[1..]).unwrap();
            assert_eq!(variant["additionalProperties"], false, "{variant}");
            let tag = variant["properties"]["type"]["enum"][0].as_str().unwrap();
            assert_eq!(variant["title"], format!("{union} {tag}"));
        }
    }
    for answer in ["Match", "MatchResult", "Receipt", "Entrant"] {
        assert!(schemas[answer]["properties"].is_object(), "{answer}");
        assert!(schemas[answer].get("additionalProperties").is_none(), "{answer}");
    }
}

#[test]
fn swagger_ui_is_served_from_the_program() {
    let app = App::start();
    assert_eq!(app.anonymous().get("/docs").header("Location"), Some("/docs/"));
    assert!(app.anonymous().get("/docs/").text.contains("swagger-ui-bundle.js"));
    app.anonymous().get("/docs/swagger-ui-bundle.js").ok();
    assert!(app.anonymous().get("/docs/swagger-initializer.js").text.contains("/openapi.json"));
}

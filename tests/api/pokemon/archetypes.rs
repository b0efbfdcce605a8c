//! Correcting the rules that name decks.

use serde_json::json;

use crate::harness::App;

const RULES: &str = "/v1/rulesets/pokemon-standard/archetypes";

#[test]
fn rules_are_edited_checked_and_put_back() {
    let app = App::start();
    let built_in = app.anonymous().get(RULES).ok();
    assert_eq!(built_in["built_in"], true);

    let mut edited = built_in.clone();
    edited["archetypes"]["rules"][0] = json!({"name": "Briar", "needs": [{"any": ["Bramblet"]}]});
    app.admin().put(RULES, &edited).ok();
    edited["built_in"] = false.into();
    assert_eq!(app.anonymous().get(RULES).ok(), edited);
    assert_eq!(app.anonymous().get("/v1/rulesets/pokemon-dp/archetypes").ok()["built_in"], true);

    let rule = |rule| json!({"rules": [rule]});
    let needs = json!([{"any": ["Nib"]}]);
    for (archetypes, field) in [
        (rule(json!({"name": "...", "needs": needs})), "`rules[0].name`"),
        (rule(json!({"name": "A\u{7}", "needs": needs})), "`rules[0].name`"),
        (rule(json!({"name": "A", "needs": []})), "`rules[0].needs`"),
        (rule(json!({"name": "A", "needs": [{"any": []}]})), "`rules[0].needs[0].any`"),
        (rule(json!({"name": "A", "needs": needs, "unless": ["nib"]})), "`unless` rules out"),
        (json!({"endings": ["two words"]}), "`endings[0]`"),
        (json!({"sides": {"dark": "Dark"}}), "`sides`"),
        (json!({"suport": []}), "suport"),
    ] {
        let refused = app.admin().put(RULES, json!({"archetypes": archetypes}));
        let problem = refused.problem(400, "invalid_request");
        assert!(problem["detail"].as_str().unwrap().contains(field), "{problem}");
    }
    assert_eq!(app.anonymous().get(RULES).ok(), edited);

    app.admin().delete(RULES).ok();
    assert_eq!(app.anonymous().get(RULES).ok(), built_in);
}

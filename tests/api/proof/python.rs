//! The independent verifier, on what the service really exports.

use matchbook_domain::games::RULESETS;
use serde_json::json;

use crate::harness::{App, command, temp_folder};

const VERIFIER: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/../tools/verify_export.py");

/// Gives the complaint, if there is one.
fn complaint(export: &str, key: &str) -> Option<String> {
    let folder = temp_folder();
    let file = folder.path().join("export.ndjson");
    std::fs::write(&file, export).unwrap();
    let output = command("python3").arg(VERIFIER).arg(file).args(["--key", key]).output().unwrap();
    (!output.status.success()).then(|| String::from_utf8(output.stderr).unwrap())
}

#[test]
#[ignore = "needs Python with cryptography"]
fn the_python_verifier_accepts_real_exports_and_no_changed_one() {
    let app = App::start();
    let key = app.anonymous().get("/v1/keys").ok()["items"][0]["key"].take();
    let key = key.as_str().unwrap();
    let mut file = String::new();
    for ruleset in RULESETS.iter().map(|ruleset| ruleset.id()) {
        let args = ["simulate", "--ruleset", ruleset, "--matches", "1", "--seed", "1"];
        let id = app.cli(&[&args[..], &["--batch", "50"]].concat()).stdout;
        let path = format!("/v1/matches/{}/export", String::from_utf8(id).unwrap().trim());
        assert_eq!(complaint(&app.anonymous().get(&path).text, key), None, "{ruleset}");
        let opened = app.admin().get(&path).text;
        assert_eq!(complaint(&opened, key), None, "{ruleset}");
        if ruleset == "pokemon-dp" {
            file = opened;
            let case_file = app.admin().get(&path.replace("export", "case-file")).text;
            assert_eq!(complaint(&case_file.replace('\n', "\r\n"), key), None);
            let changed = case_file.replacen("<h1>", "<h1>Not ", 1);
            assert!(complaint(&changed, key).unwrap().contains("not what was signed"));
        }
    }
    assert_eq!(complaint(&format!("\u{feff}{}", file.replace('\n', "\r\n")), key), None);
    assert!(complaint(&file, &"0".repeat(64)).unwrap().contains("another key"));

    let lines: Vec<_> = file.lines().collect();
    let (unopened, _) = lines[2].rsplit_once(r#","secret":{"salt""#).unwrap();
    let last = lines.len() - 1;
    for (changed, fault) in [
        (file.replacen(r#""judge""#, r#""public""#, 1), "is bad"),
        (file.replacen(r#""size":60"#, r#""size":61"#, 1), "event 2: its hash"),
        (file.replacen(r#""count":4"#, r#""count":3"#, 1), "does not match"),
        (file.replacen(lines[2], &format!("{unopened}}}"), 1), "is bad"),
        (file.replacen(lines[5], "", 1), "event 5: another line"),
        (file.replacen(lines[last - 1], "", 1), "not that of these events"),
        (file.replacen(lines[last], "", 1), "head is missing"),
        (file.replacen(lines[last], &lines[last].replace("win", "draw"), 1), "is bad"),
    ] {
        let complaint = complaint(&changed, key).unwrap_or_default();
        assert!(complaint.contains(fault), "{fault}: {complaint}");
    }
}

#[test]
#[ignore = "needs Python with cryptography"]
fn the_python_verifier_holds_a_tournament_to_its_matches() {
    let app = App::start();
    let admin = app.admin();
    let opened = admin.post("/v1/tournaments", json!({"name": "League", "ruleset": "pokemon-dp"}));
    let event = format!("/v1/tournaments/{}", opened.ok()["id"].as_str().unwrap());
    let act = |path: &str, action| {
        admin.post(&format!("{path}/actions"), json!({"actions": [action]})).ok()
    };
    for name in ["Ash", "Brock", "Gary", "Misty"] {
        act(&event, json!({"type": "register", "name": name}));
    }
    for step in ["pair_round", "unpair_round", "pair_round"] {
        act(&event, json!({"type": step}));
    }
    let id = admin.get(&format!("{event}/rounds/1")).ok()["pods"][0]["tables"][0]["match"].take();
    let table = format!("/v1/matches/{}", id.as_str().unwrap());
    let export = |path: &str| admin.get(&format!("{path}/export")).text;
    let unplayed = export(&table);
    let receipt = act(&table, json!({"type": "report_result", "winner": 0}))["receipt"].take();
    let (file, played, key) = (export(&event), export(&table), receipt["key"].as_str().unwrap());

    assert_eq!(complaint(&file, key), None);
    assert!(complaint(&file.replace(&played, ""), key).unwrap().contains("not those paired"));
    assert!(complaint(&file.replace(&played, &unplayed), key).unwrap().contains("not as recorded"));
}

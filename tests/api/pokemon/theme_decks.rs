//! Two real theme decks play each other through the public API.

use std::collections::BTreeMap;
use std::fs;
use std::process::Output;

use serde_json::Value;

use crate::harness::{App, Client, corpus, sample, temp_folder};

fn text(value: &Value) -> &str {
    value.as_str().unwrap()
}

fn printed(output: Output) -> String {
    assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
    String::from_utf8(output.stdout).unwrap()
}

fn problems(client: &Client, deck: &str) -> Vec<Value> {
    let report = client.post_bytes("/v1/decks/check?ruleset=pokemon-dp", "text/plain", deck).ok();
    assert_eq!(report["size"], 60);
    report["problems"].as_array().unwrap().clone()
}

/// Each match's table, and the history of each player in them.
fn served(client: &Client, ids: &[&str]) -> (Vec<Value>, BTreeMap<String, Vec<Value>>) {
    let tables: Vec<_> =
        ids.iter().map(|id| client.get(&format!("/v1/matches/{id}")).ok()).collect();
    let mut histories = BTreeMap::new();
    for seat in tables.iter().flat_map(|table| table["seats"].as_array().unwrap()) {
        let path = format!("/v1/players/{}/matches", text(&seat["player"]));
        histories.entry(path).or_insert_with_key(|path| client.all(&format!("{path}?limit=1000")));
    }
    (tables, histories)
}

#[test]
#[ignore = "needs MATCHBOOK_CORPUS"]
fn skull_charge_and_armor_fortress_play_to_the_end_and_survive_a_restart() {
    let mut app = App::start();
    printed(app.cli(&["import", "cards", corpus().join("pokemon/cards").to_str().unwrap()]));

    let (folder, named) = (temp_folder(), app.admin().all("/v1/rulesets/pokemon-dp/decks"));
    let [skull, armor] = ["Skull Charge", "Armor Fortress"].map(|name| {
        assert_eq!(problems(&app.admin(), name), [Value::Null; 0]);
        let deck = text(&named.iter().find(|deck| deck["name"] == name).unwrap()["list"]);
        let path = folder.path().join(name);
        fs::write(&path, deck).unwrap();
        path.to_str().unwrap().to_owned()
    });
    let matches = sample(10, 200);
    let run = format!("simulate --ruleset pokemon-dp --matches {matches} --seed 1 --batch 50");
    let ids = printed(
        app.cli(&[run.split(' ').collect(), vec!["--deck", &skull, "--deck", &armor]].concat()),
    );
    let ids: Vec<_> = ids.lines().collect();
    assert_eq!(ids.len(), matches);

    let (tables, histories) = served(&app.admin(), &ids);
    assert!(tables.iter().all(|table| table["status"] == "finished"));
    assert_eq!(histories.values().map(Vec::len).sum::<usize>(), 2 * matches);
    let reasons = tables.iter().map(|table| text(&table["games"][0]["reason"]));
    let won = reasons.filter(|reason| ["prizes", "no_pokemon"].contains(reason)).count();
    println!("{won} of {matches} were won by Prizes or an empty board");
    assert!(won * 10 >= matches * 9);

    let mut unseen = vec!["mulligan", "Fossil", "evolved", "condition_given"];
    for id in &ids {
        if unseen.is_empty() {
            break;
        }
        for event in app.admin().all(&format!("/v1/matches/{id}/events?limit=1000")) {
            let fossil = ["dp2-116", "dp2-117"].iter().any(|id| event["data"]["card"] == *id);
            let seen =
                if fossil && event["type"] == "benched" { "Fossil" } else { text(&event["type"]) };
            unseen.retain(|wanted| *wanted != seen);
        }
    }
    assert_eq!(unseen, [""; 0]);

    app.restart();
    assert!(served(&app.admin(), &ids) == (tables, histories), "a restart changed what is served");
}

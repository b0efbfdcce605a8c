//! Theme decks, which are checked and registered by their names.

use serde_json::{Value, json};

use crate::harness::{App, Table, temp_folder};

const DECKS: &str = "/v1/rulesets/pokemon-dp/decks";
const LIST: &str = "4 Cindrel c-1\n56 Fire Energy\n";

fn with_theme_decks() -> App {
    let (app, folder) = (App::start(), temp_folder());
    let card =
        json!({"id": "c-1", "name": "Cindrel", "supertype": "Pokémon", "subtypes": ["Basic"]});
    let copies = |id, name, count| json!({"id": id, "name": name, "count": count});
    let cards = [copies("c-1", "Cindrel", 4), copies("c-2", "Fire Energy", 56)];
    let decks = json!([
        {"id": "d-1", "name": "Hot Coals!", "cards": cards},
        {"id": "d-2", "name": "Embers", "cards": cards[..1]},
    ]);
    for (name, json) in [("cards.json", card), ("decks.json", decks)] {
        std::fs::write(folder.path().join(name), json.to_string()).unwrap();
    }
    let output = app.cli(&["import", "cards", folder.path().to_str().unwrap()]);
    assert!(String::from_utf8_lossy(&output.stdout).contains("2 named decks read"), "{output:?}");
    app
}

#[test]
fn an_imported_theme_deck_is_listed_and_checked_by_its_name() {
    let app = with_theme_decks();
    let listed = app.anonymous().all(&format!("{DECKS}?limit=1"));
    assert_eq!(listed[1..], [json!({"name": "Hot Coals!", "list": LIST})]);
    assert!(app.anonymous().all("/v1/rulesets/ss-anne/decks").is_empty());

    let check =
        |sent| app.anonymous().post_bytes("/v1/decks/check?ruleset=pokemon-dp", "text/plain", sent);
    assert_eq!(check("hot coals\r\n").ok(), json!({"size": 60, "problems": []}));
    assert_eq!(check("Hot Coals!\n4 Cindrel").ok()["size"], 4);
    assert_eq!(check("Cold Coals").status, 422);
    let nameless = json!({"decks": [{"name": "...", "list": LIST}]});
    app.admin().post(DECKS, nameless).problem(400, "invalid_request");
}

#[test]
fn a_name_registers_the_list_that_it_has_at_the_time() {
    let app = with_theme_decks();
    let table = Table::open(&app, json!({}));
    let action = json!({"type": "register_deck", "seat": 0, "deck": "Hot Coals!"});
    let registered = app.admin().post(&table.at("/actions"), json!({"actions": [action]})).ok();
    assert_eq!(registered["events"][0]["data"]["size"], 60);

    let cup = app.admin().post("/v1/tournaments", json!({"name": "Cup", "ruleset": "pokemon-dp"}));
    let path = format!("/v1/tournaments/{}", cup.ok()["id"].as_str().unwrap());
    let register = |deck: &str| {
        let action: Value = json!({"type": "register", "name": "Ash", "deck": deck});
        app.admin().post(&format!("{path}/actions"), json!({"actions": [action]}))
    };
    register("Embers").problem(422, "pokemon.deck.size");
    register("Hot Coals!").ok();
    app.admin().post(DECKS, json!({"decks": [{"name": "Hot coals", "list": "1 Cindrel"}]})).ok();
    assert_eq!(app.anonymous().all(DECKS)[1]["list"], "1 Cindrel");
    assert_eq!(app.admin().get(&format!("{path}/entrants/1")).ok()["decks"][0]["text"], LIST);
}

#[test]
fn a_play_tells_ex_from_capital_ex_and_drops_a_level() {
    let app = App::start();
    let card =
        |id, name| json!({"id": id, "name": name, "facts": {"kind": "pokemon", "stage": "basic"}});
    let cards =
        json!({"cards": [card("m-1", "Moth ex"), card("m-2", "Moth-EX"), card("m-3", "Nib")]});
    app.admin().post("/v1/rulesets/pokemon-dp/cards", cards).ok();
    let table = Table::open(&app, json!({}));
    let counts = [("Moth EX", 4), ("Moth-ex", 3), ("Nib LV.9", 2), ("Fire Energy", 51)];
    let cards = counts.map(|(card, count)| json!({"card": card, "count": count}));
    let action = json!({"type": "register_deck", "seat": 0, "cards": cards});
    app.admin().post(&table.at("/actions"), json!({"actions": [action]})).ok();
    let deck = app.admin().get(&table.at("?viewer=judge")).ok()["decks"][0].take();
    assert_eq!([&deck["m-2"], &deck["m-1"], &deck["m-3"]], [4, 3, 2]);
}

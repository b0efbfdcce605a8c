//! Card data from TCGdex, the routes that show its texts, and legality.

use std::io::{BufRead, BufReader, Write};
use std::net::TcpListener;

use flate2::Compression;
use flate2::write::GzEncoder;
use serde_json::{Value, json};

use crate::harness::{App, PROGRAM};

const SAMPLE: &str =
    concat!(env!("CARGO_MANIFEST_DIR"), "/../domain/pokemon/src/tcg_data/tcgdex/sample");
const RULESET: &str = "/v1/rulesets/pokemon-standard";
const ADVICE: &str = "`matchbook import cards tcgdex`";

/// The address of a loopback server that sends the sample once, packed as GitHub packs it.
fn mirror() -> String {
    let mut archive = tar::Builder::new(GzEncoder::new(Vec::new(), Compression::fast()));
    archive.append_dir_all("cards-database-master/data", SAMPLE).unwrap();
    let body = archive.into_inner().unwrap().finish().unwrap();
    let listener = TcpListener::bind("127.0.0.1:0").unwrap();
    let url = format!("http://{}/HEAD.tar.gz", listener.local_addr().unwrap());
    std::thread::spawn(move || {
        let (mut socket, _) = listener.accept().unwrap();
        BufReader::new(&socket).lines().map_while(Result::ok).find(String::is_empty);
        socket.write_all(&[b"HTTP/1.1 200 OK\r\nConnection: close\r\n\r\n", &body[..]].concat())
    });
    url
}

fn with_sample() -> App {
    let app = App::start();
    assert!(app.cli(&["import", "cards", SAMPLE]).status.success());
    app
}

#[test]
fn a_new_server_names_the_command_that_fetches_real_cards() {
    let mut app = App::start();
    assert!(app.process.line_after("Pokémon cards: ").contains(ADVICE));
    let mut import = app.command(PROGRAM);
    import.args(["import", "cards", "tcgdex"]).env("MATCHBOOK_TCGDEX_URL", mirror());
    let output = import.output().unwrap();
    let said = String::from_utf8_lossy(&output.stdout);
    assert!(said.starts_with("pokemon: 1 cards read, 0 skipped"), "{output:?}");
    app.restart();
    app.process.stop();
    assert!(!app.process.output().contains(ADVICE));
}

#[test]
fn cards_show_their_texts_and_sets_count_them() {
    let app = with_sample();
    let attacks = json!([{"name": "Hum", "wording": "Hum a tune."}, {"name": "Drone", "wording": "Hum a tune."}]);
    let hummer = json!({"id": "y1-1", "name": "Hummer", "facts": {"attacks": attacks}});
    app.admin().post(&format!("{RULESET}/cards"), json!({"cards": [hummer]})).ok();

    let found = app.anonymous().all(&format!("{RULESET}/cards?name=hummer"));
    assert_eq!(
        found[0]["texts"][0],
        json!({"name": "Hum", "text": "Hum a tune.", "reading": null})
    );
    let sets = app.anonymous().all(&format!("{RULESET}/card-text?limit=1"));
    assert_eq!((&sets[1]["set"], &sets[1]["texts"]), (&json!("x1pt5"), &json!(2)));
    assert_eq!(sets[2], json!({"set": "y1", "texts": 1, "read": 0}));

    let found = app.anonymous().all(&format!("{RULESET}/cards?name=gloomoth"));
    let before = app.anonymous().get(&format!("{RULESET}/catalogue")).text;
    app.admin().post(&format!("{RULESET}/cards"), json!({"cards": found})).ok();
    assert_eq!(app.anonymous().get(&format!("{RULESET}/catalogue")).text, before);
}

const LIST: &str = "4 Cindrel\n4 Gloomoth ex FLT 7\n52 Fire Energy";

#[test]
fn the_deck_check_judges_legality_only_on_a_given_day() {
    let app = with_sample();
    let check = |query: &str| {
        let path = format!("/v1/decks/check?ruleset=pokemon-standard{query}");
        app.anonymous().post_bytes(&path, "text/plain", LIST)
    };
    assert_eq!(check("").ok()["problems"], json!([]));
    assert_eq!(check("&on=2026-04-09").ok()["problems"], json!([]));
    let problem = check("&on=2026-04-10").ok()["problems"][0].take();
    assert_eq!((&problem["code"], &problem["line"]), (&json!("pokemon.deck.not_legal"), &json!(2)));
    assert!(check("&on=soon").json["detail"].as_str().unwrap().contains("`on`"));
}

#[test]
fn a_tournament_reports_rotated_cards_and_refuses_them_if_asked_to() {
    let app = with_sample();
    let cup = json!({"name": "Cup", "ruleset": "pokemon-standard", "date": "2026-05-01"});
    let id = app.admin().post("/v1/tournaments", cup).ok()["id"].take();
    let path = format!("/v1/tournaments/{}/actions", id.as_str().unwrap());
    let act = |action: Value| app.admin().post(&path, json!({"actions": [action]}));
    let register = |allow| {
        act(json!({"type": "register", "name": "Ash", "deck": LIST, "allow_illegal_deck": allow}))
    };
    assert_eq!(register(false).ok()["deck_problems"][0]["code"], "pokemon.deck.not_legal");

    act(json!({"type": "configure", "legality": {}})).ok();
    register(false).problem(422, "pokemon.deck.not_legal");
    register(true).ok();

    act(json!({"type": "configure", "legality": {"lowest_mark": "G"}})).ok();
    assert_eq!(register(false).ok()["deck_problems"], json!([]));
    act(json!({"type": "pair_round"})).ok();
}

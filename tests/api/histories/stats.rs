use serde_json::{Value, json};

use super::{beat, each, meet, player, win};
use crate::harness::{App, Client, Table};

fn stats(client: &Client, player: &str) -> Value {
    client.all(&format!("/v1/players/{player}/stats")).remove(0)
}

#[test]
fn win_rates_count_matches_first_turns_and_flips() {
    let app = App::start();
    let played = Table::set_up(&app);
    played.play(json!([{"type": "draw", "seat": 0}, {"type": "concede", "seat": 1}]));
    let (ash, gary) = (played.player(0), played.player(1));
    beat(&app, gary, ash, 1);
    meet(&app, &[ash, gary], 2).play(json!([{"type": "report_result", "outcome": "draw"}]));
    meet(&app, &[ash, gary], 3).play(json!([{"type": "report_result", "outcome": "double_loss"}]));
    meet(&app, &[ash, gary], 4);

    let [own, other] = [ash, gary].map(|id| stats(&app.anonymous(), id));
    assert_eq!(own["overall"], json!({"wins": 1, "losses": 2, "draws": 1, "win_pct": 25.0}));
    assert_eq!(own["going_first"], json!({"wins": 1, "losses": 0, "draws": 0, "win_pct": 100.0}));
    assert_eq!(own["going_second"], json!({"wins": 0, "losses": 0, "draws": 0, "win_pct": null}));
    assert_eq!(other["going_second"]["losses"], 1);
    // Ash called the toss, so Gary flipped.
    let dice = [0; 6];
    assert_eq!(
        other["luck"],
        json!({"matches": 1, "mulligans": 0, "heads": 1, "tails": 0, "dice": dice})
    );

    let rivalry = app.anonymous().get(&format!("/v1/players/{ash}/opponents/{gary}")).ok();
    let expected = json!([{
        "game": "pokemon", "wins": 1, "losses": 1, "draws": 1, "win_pct": 33.33,
        "both_lost": 1, "last_met": played.opened["opened_at"],
    }]);
    assert_eq!(rivalry["records"], expected);
    beat(&app, ash, &player(&app, "Misty"), 5);
    let rivals = app.anonymous().all(&format!("/v1/players/{ash}/opponents?limit=1"));
    assert_eq!(each(&rivals, "/name"), json!(["Gary", "Misty"]));
    assert_eq!(rivals[0], rivalry);
}

#[test]
fn a_game_counts_as_the_official_result_has_it() {
    let app = App::start();
    let table = Table::set_up(&app);
    win(&table, 0);
    let record = || {
        let stats = stats(&app.anonymous(), table.player(0));
        assert_eq!(stats["going_first"], stats["overall"]);
        stats["overall"]["win_pct"].clone()
    };
    assert_eq!(record(), 100.0);
    let amendment = json!({"result": {"winner": 1}, "reason": "Entered reversed."});
    app.admin().post(&table.at("/amendments"), amendment).ok();
    assert_eq!(record(), 0.0);
}

#[test]
fn a_decks_name_is_public_only_after_a_public_match() {
    let app = App::start();
    let [ash, gary] = ["Ash", "Gary"].map(|name| player(&app, name));
    let open = |deck, visibility| {
        let seats = json!([{"player": ash, "deck_name": deck}, {"player": gary}]);
        Table::open(&app, json!({"seats": seats, "visibility": visibility}))
    };
    let table = open("Embers", "live");
    let deck = |client: &Client| client.get(&table.path).ok()["seats"][0]["deck_name"].clone();
    assert_eq!([deck(&table.seat(0)), deck(&table.seat(1))], [json!("Embers"), Value::Null]);
    table.seat(1).patch(&table.at("/seats/0"), json!({"deck_name": "x"})).problem(403, "forbidden");
    win(&table, 0);
    assert_eq!(deck(&app.anonymous()), "Embers");
    win(&open("embers", "live"), 1);
    win(&open("Secret Tide", "never"), 0);

    let embers = json!({"name": "Embers", "wins": 1, "losses": 1, "draws": 0, "win_pct": 50.0});
    assert_eq!(stats(&app.anonymous(), &ash)["by_deck"], json!([embers]));
    assert_eq!(stats(&app.admin(), &ash)["by_deck"][1]["name"], "Secret Tide");
    assert!(!app.anonymous().get(&format!("/v1/players/{ash}/matches.csv")).text.contains("Tide"));
}

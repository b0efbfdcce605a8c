use serde_json::json;

use super::{player, win};
use crate::harness::{App, Table};

#[test]
fn deck_names_ignore_case_in_any_alphabet() {
    let app = App::start();
    let ash = player(&app, "Ash");
    let decks = ["Évoli", "évoli", "E\u{301}VOLI", "Straße", "STRASSE", "Огонь", "огонь", "Evoli"];
    for (index, deck) in decks.into_iter().enumerate() {
        let seats = json!([{"player": ash, "deck_name": deck}, {"name": "Gary"}]);
        win(&Table::open(&app, json!({"seats": seats})), usize::from(index == 0));
    }
    let stats = app.anonymous().all(&format!("/v1/players/{ash}/stats")).remove(0);
    let deck = |name, wins, losses, win_pct: f64| json!({"name": name, "wins": wins, "losses": losses, "draws": 0, "win_pct": win_pct});
    let expected = [
        deck("E\u{301}VOLI", 2, 1, 66.67),
        deck("STRASSE", 2, 0, 100.0),
        deck("Огонь", 2, 0, 100.0),
        deck("Evoli", 1, 0, 100.0),
    ];
    assert_eq!(stats["by_deck"], json!(expected));
}

#[test]
fn days_are_those_of_the_time_zone() {
    let app = App::start();
    let ash = player(&app, "Ash");
    // The last two are the first and the last minute of a day in Chile that had no midnight.
    for at in
        ["2026-03-06T19:30:00-08:00", "2025-09-07T01:00:00-03:00", "2025-09-07T23:59:00-03:00"]
    {
        let seats = json!([{"player": ash}, {"name": "Gary"}]);
        Table::open(&app, json!({"seats": seats, "opened_at": at}));
    }
    let path = |day, zone| format!("/v1/players/{ash}/matches?from={day}&to={day}{zone}");
    let found = |day, zone| app.anonymous().all(&path(day, zone)).len();
    let (west, chile) = ("&time_zone=America/Los_Angeles", "&time_zone=America/Santiago");
    assert_eq!([found("2026-03-06", west), found("2026-03-07", west)], [1, 0]);
    assert_eq!([found("2026-03-06", ""), found("2026-03-07", "")], [0, 1]);
    assert_eq!(["2025-09-06", "2025-09-07", "2025-09-08"].map(|day| found(day, chile)), [0, 2, 0]);
    app.anonymous().get(&path("2026-03-06", "&time_zone=Mars")).problem(400, "invalid_request");
}

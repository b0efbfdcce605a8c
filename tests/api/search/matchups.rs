use serde_json::{Value, json};

use super::{begun, bench, concede, found, grid, name_decks, operate, set_up, start};
use crate::harness::{Table, eventually};

fn record(rate: &Value) -> [u64; 3] {
    ["wins", "losses", "draws"].map(|outcome| rate[outcome].as_u64().unwrap())
}

#[test]
fn the_tables_count_matches_games_and_cards() {
    let app = start();
    let next_turn = [
        json!({"type": "pass", "seat": 0}),
        json!({"type": "draw", "seat": 1}),
        json!({"type": "pass", "seat": 1}),
        json!({"type": "draw", "seat": 0}),
    ];
    let early = begun(&app, json!({}));
    early.play(json!([bench("Fluffin")]));
    early.play(json!(next_turn));
    early.play(json!([bench("Fluffin"), concede(1)]));
    let late = begun(&app, json!({}));
    late.play(json!(next_turn));
    late.play(json!([bench("Fluffin"), {"type": "agree_draw", "scope": "match"}]));
    let series = begun(&app, json!({"best_of": 3}));
    series.play(json!([concede(0), {"type": "report_result", "winner": 1, "games_won": [0, 1]}]));
    let mirror = Table::open(&app, json!({}));
    mirror.play(set_up(["Drizzlet", "Drizzlet"]));
    mirror.play(json!([concede(1)]));
    let unnamed = Table::open(&app, json!({}));
    unnamed.play(set_up(["Fluffin", "Drizzlet"]));
    unnamed.play(json!([concede(0)]));
    begun(&app, json!({}));

    let public = app.anonymous();
    let expected = ["Fire-Water 1-1-1", "Water-Fire 1-1-1", "Water-Water 1-1-0"];
    assert_eq!(grid(&public, ""), expected);
    assert_eq!(grid(&public, "from=2020-01-01&limit=1"), expected);
    assert_eq!(grid(&public, &format!("player={}", mirror.player(0))), ["Water-Water 1-0-0"]);
    let table = |name: &str| public.all(&format!("/v1/matchups{name}ruleset=pokemon-dp"));
    let cells = table("?");
    assert_eq!((&cells[0]["win_pct"], &cells[0]["small_sample"]), (&json!(33.33), &json!(true)));
    assert_eq!(cells[0]["interval"], json!({"low": 6.15, "high": 79.23}));
    assert_eq!(record(&cells[0]["going_first"])[..2], [1, 1]);
    assert_eq!(record(&cells[0]["going_second"]), [0; 3]);
    assert_eq!((&cells[2]["matches"], &cells[2]["interval"]), (&json!(1), &Value::Null));

    let field = table("/field?");
    assert_eq!((&field[0]["archetype"], record(&field[0])), (&json!("Water"), [3, 2, 1]));
    assert_eq!((&field[0]["decks"], &field[0]["share_pct"]), (&json!(6), &json!(66.67)));

    let fluffin = &table("/cards?archetype=fire&")[1];
    let usage = ["card", "decks", "played_pct", "plays", "mean_first_turn"].map(|it| &fluffin[it]);
    assert_eq!(json!(usage), json!(["Fluffin", 2, 66.67, 3, 1.5]));
    assert_eq!(fluffin["turns"], json!([{"turn": 1, "plays": 1}, {"turn": 2, "plays": 2}]));
    assert_eq!([record(&fluffin["with"]), record(&fluffin["without"])], [[1, 0, 1], [0, 1, 0]]);

    for (file, row) in [
        (".csv?", "\r\nFire,Water,3,1,1,1,33.33,6.15,79.23,true,1,1,"),
        ("/field.csv?", "\r\nWater,6,66.67,3,2,1,50,"),
        ("/cards.csv?archetype=Fire&", "\r\nFluffin,2,66.67,3,1.5,T1: 1 / T2: 2,1,0,1,50,"),
    ] {
        let csv = public.get(&format!("/v1/matchups{file}ruleset=pokemon-dp")).text;
        let widths: Vec<_> = csv.lines().map(|line| line.split(',').count()).collect();
        assert!(csv.contains(row) && widths.iter().all(|width| *width == widths[0]), "{csv}");
    }
    for path in ["/v1/matchups", "/v1/matchups/cards?ruleset=pokemon-dp"] {
        public.get(path).problem(400, "invalid_request");
    }
}

#[test]
fn the_totals_follow_amendments_corrections_and_rules_and_survive_a_crash() {
    let mut app = start();
    let other = app.second_node();
    let tables = [&app, &other, &app, &other].map(|node| begun(node, json!({})));
    let slip = tables[0].play(json!([bench("Fluffin")]))["seq"].take();
    for table in &tables {
        table.play(json!([concede(1)]));
    }
    app.kill();
    let (public, admin) = (other.anonymous(), other.admin());
    assert_eq!(grid(&public, ""), ["Fire-Water 4-0-0", "Water-Fire 0-4-0"]);

    let amendment = json!({"result": {"winner": 1}, "reason": "The wrong seat was entered."});
    admin.post(&tables[1].at("/amendments"), amendment).ok();
    let replacement = json!({"type": "replace", "seq": slip, "actions": [bench("Ashwing")]});
    assert_eq!(found(&public, "card=Fluffin"), [&*tables[0].id]);
    admin.post(&tables[0].at("/corrections"), replacement).ok();
    assert!(found(&public, "card=Fluffin").is_empty());
    name_decks(&other, &[("Ashwing", "Wings"), ("Cindrel", "Embers"), ("Drizzlet", "Water")]);
    let expected =
        ["Embers-Water 2-1-0", "Water-Embers 1-2-0", "Water-Wings 0-1-0", "Wings-Water 1-0-0"];
    assert_eq!(grid(&public, ""), expected);
    eventually("the queue", || other.sql("TABLE search_queue").unwrap().is_empty().then_some(()));
    operate(&other, "check").unwrap();

    let tampering = "UPDATE deck_totals SET wins = wins + 1; DELETE FROM played_cards;
                     UPDATE shown_decks SET outcome = 'draw'";
    other.sql(tampering).unwrap();
    let report = operate(&other, "check").unwrap_err();
    for table in ["deck_totals", "played_cards", "shown_decks"] {
        assert!(report.contains(&format!("{table} differ")), "{report}");
    }
    operate(&other, "rebuild").unwrap();
    assert_eq!(grid(&public, ""), expected);

    // The rules become an earlier release's built-in ones, and this release then starts beside it.
    let earlier = "UPDATE built_in_archetypes b SET rules = c.rules FROM archetype_rules c
                   WHERE b.ruleset = c.ruleset; DELETE FROM archetype_rules";
    other.sql(earlier).unwrap();
    operate(&other, "check").unwrap();
    let upgraded = other.second_node();
    let renamed = ["Pyrelord-Torrentusk 3-1-0", "Torrentusk-Pyrelord 1-3-0"];
    assert_eq!(grid(&upgraded.anonymous(), ""), renamed);
    operate(&other, "check").unwrap();
}

use serde_json::{Value, json};

use super::{Event, column, of_match, seat};
use crate::harness::{App, verify};

const DECK: &str = include_str!("../../../domain/pokemon/src/demo/dp-kiln.txt");

fn register(name: &str, id: &str) -> Value {
    json!({"type": "register", "name": name, "external_id": id})
}

#[test]
fn children_ids_and_deck_lists_are_kept_from_the_public() {
    let app = App::start();
    let (event, public) =
        (Event::open(&app, 1, json!({"date": "2026-01-10", "rounds": 2})), app.anonymous());
    let mut child = register("Max Maple", "4471");
    (child["birth_year"], child["deck"], child["deck_name"]) =
        (json!(2016), json!(DECK), json!("Kiln"));
    event.run(child.clone());
    event.send(&event.organiser, child).problem(409, "already_entered");
    let ageless = json!({"type": "register", "name": "Bonnie Lem", "division": "junior"});
    event.send(&event.organiser, ageless).problem(400, "invalid_request");
    let younger = json!({"type": "change_entry", "entrant": 1, "division": "junior"});
    event.send(&event.organiser, younger).problem(400, "invalid_request");
    let short = json!({"type": "register_deck", "entrant": 1, "deck": "4 Cindrel"});
    assert_eq!(event.send(&event.organiser, short).json["verdict"], "irregular");

    let table = event.play_round(1).remove(0);
    let again = json!({"type": "register_deck", "entrant": 2, "deck": DECK});
    event.send(&event.organiser, again).problem(422, "tournament.deck_fixed");
    let decks = event.organiser.get(&of_match(&table, "")).ok()["decks"].clone();
    assert!(decks[usize::from(*seat(&table, 1) == 2)].is_object());
    let top = event.standings("").remove(0);
    assert_eq!(
        [&top["division"], &top["name"], &top["external_id"]],
        ["junior", "Max Maple", "4471"]
    );
    for route in
        ["/entrants", "/entrants/2", "/rounds/1", "/standings", "/standings/1", "/standings.csv"]
    {
        let text = public.get(&event.at(route)).text;
        assert!(text.contains("Max M."), "{route}: {text}");
        for secret in ["Maple", "\"4471", ",4471", "Kiln", "Cindrel"] {
            assert!(!text.contains(secret), "{route}: {text}");
        }
    }
    assert!(!event.organiser.get(&event.at("/events")).text.contains("Max"));
    event.run(json!({"type": "release_decks"}));
    assert_eq!(public.get(&event.at("/entrants/2")).ok()["decks"][0]["text"], DECK);

    app.admin().delete(&format!("/v1/players/{}", top["player"].as_str().unwrap())).ok();
    let erased = event.get("/entrants/2");
    assert_eq!((&erased["decks"], erased.get("deck_name")), (&json!([]), None));
    event.play_round(2);
    verify(event.organiser.get(&event.at("/export")).text, &[]).unwrap();
}

#[test]
fn staff_act_by_rank_and_only_in_their_own_tournament() {
    let app = App::start();
    let (event, other) = (Event::open(&app, 4, json!({})), Event::open(&app, 0, json!({})));
    let [scorer, judge] = ["scorer", "judge"].map(|role| event.staff(json!({"role": role})));
    for client in [&scorer, &judge, &other.organiser] {
        event.send(client, json!({"type": "pair_round"})).problem(403, "forbidden");
    }
    let wider = json!({"role": "judge", "tournament": other.id});
    event.organiser.post("/v1/tokens", wider).problem(403, "forbidden");
    event.organiser.post("/v1/players", json!({"name": "Brock"})).ok();
    assert_eq!(event.organiser.all("/v1/tokens").len(), 3);

    event.run(json!({"type": "pair_round"}));
    let tables = event.tables(1);
    let report = json!({"actions": [{"type": "report_result", "winner": 0}]});
    other.organiser.post(&of_match(&tables[0], "/actions"), &report).problem(403, "forbidden");
    scorer.post(&of_match(&tables[0], "/actions"), &report).ok();
    let disqualify = json!({"type": "disqualify", "entrant": seat(&tables[1], 0)});
    event.send(&scorer, disqualify.clone()).problem(403, "forbidden");
    assert_eq!(
        event.send(&judge, disqualify).ok()["events"].as_array().unwrap().last().unwrap()["data"]["result"]
            ["winner"],
        1
    );
    assert_eq!(column(&event.standings(""), "points"), [3, 3, 0]);
}

#[test]
fn the_penalty_report_has_eight_columns_and_no_formula() {
    let app = App::start();
    let event = Event::open(&app, 0, json!({}));
    event.run(json!([register("=Ash", "11"), register("Gary", "22"), {"type": "pair_round"}]));
    let judge = event.staff(json!({"role": "judge", "label": "Jenny", "external_id": "99"}));
    let table = event.tables(1).remove(0);
    for penalty in ["caution", "warning"] {
        let given =
            json!({"seat": 1, "category": "tardiness", "severity": "minor", "penalty": penalty});
        let ruling = json!({"penalties": [given], "reason": "=1+1, late"});
        judge.post(&of_match(&table, "/rulings"), ruling).ok();
    }
    let report = judge.get(&event.at("/penalties.csv")).text;
    let competitor = table["seats"][1]["external_id"].as_str().unwrap();
    let expected = format!(
        "\u{feff}Tournament ID,Round of Issue,Judge Player ID,Competitor's Player ID,Category,\
         Severity,Penalty,Notes\r\n{},1,99,{competitor},Tardiness,Minor,Warning,\"'=1+1, late\"\r\n",
        event.id
    );
    assert_eq!(report, expected);
    event
        .staff(json!({"role": "scorer"}))
        .get(&event.at("/penalties.csv"))
        .problem(403, "forbidden");
    assert!(judge.get(&event.at("/standings.csv")).text.contains(",'=Ash,11,0,"));
    assert_eq!(column(&app.anonymous().all("/v1/players"), "name"), ["=Ash", "Gary"]);
    assert_eq!(app.admin().all("/v1/players?name=jenny").len(), 1);
}

#[test]
fn nobody_is_paired_or_placed_while_their_disqualification_stands() {
    let app = App::start();
    let event = Event::open(&app, 4, json!({}));
    event.run(json!({"type": "pair_round"}));
    let tables = event.tables(1);
    let given = json!({"seat": 0, "category": "cheating", "severity": "severe", "penalty": "disqualification"});
    let ruling = json!({"penalties": [given], "reason": "Marked cards."});
    let rule = |table| event.organiser.post(&of_match(table, "/rulings"), &ruling).ok();
    rule(&tables[0]);
    let review = format!("/rulings/{}/review", rule(&tables[1])["id"]);
    let overturned = json!({"outcome": "overturned", "reason": "They were worn."});
    event.organiser.post(&of_match(&tables[1], &review), overturned).ok();
    event.report(&tables[1], 0);

    for action in ["pair_round", "pair_again", "finish"] {
        event.send(&event.organiser, json!({"type": action})).problem(422, "tournament.entrant");
    }
    event.run(json!([{"type": "disqualify", "entrant": seat(&tables[0], 0)}, {"type": "finish"}]));
    assert_eq!(event.standings("").len(), 3);
}

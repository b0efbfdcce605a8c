//! One damaged match does not stop its tournament.

use serde_json::{Value, json};

use super::{Event, column, of_match, seat};
use crate::harness::{App, eventually};

/// Edits a match's events as the database's owner can.
fn tamper(app: &App, table: &Value, change: &str) {
    let id = table["match"].as_str().unwrap();
    let statement = format!("{change} AND stream = '{id}'");
    app.sql(&format!("SET session_replication_role = replica; {statement}")).unwrap();
}

fn await_queue(app: &App, length: usize) {
    let queued = "SELECT DISTINCT match FROM follow_ups WHERE follower = 'tournament'";
    eventually("the follow-ups", || (app.sql(queued).unwrap().len() == length).then_some(()));
}

#[test]
fn a_damaged_match_holds_up_only_its_own_result_until_it_is_restored_or_replaced() {
    let mut app = App::start();
    let event = Event::open(&app, 8, json!({"rounds": 2}));
    event.run(json!({"type": "pair_round"}));
    let tables = event.tables(1);
    let [altered, unreadable, shortened, sound] = [0, 1, 2, 3].map(|index| &tables[index]);
    let extra_time = json!({"reason": "A long ruling.", "extension_minutes": 3});
    for table in [altered, unreadable, shortened] {
        event.organiser.post(&of_match(table, "/rulings"), &extra_time).ok();
    }
    await_queue(&app, 0);
    tamper(&app, altered, "UPDATE events SET body = body || ' ' WHERE seq = 1");
    tamper(&app, unreadable, r"UPDATE events SET body = body || '\xff' WHERE seq = 1");
    tamper(&app, shortened, "DELETE FROM events WHERE seq > 1");
    // The node still has these matches in memory, so it takes their results.
    [altered, unreadable, sound].into_iter().for_each(|table| event.report(table, 0));
    app.restart();
    let event = Event::of(&app, &json!(event.id));
    await_queue(&app, 2);

    let damaged = || column(event.get("")["damaged"].as_array().unwrap(), "table");
    let points = || [altered, unreadable, shortened, sound].map(|it| event.points(seat(it, 0)));
    assert_eq!((damaged(), points()), (vec![json!(1), json!(2)], [0, 0, 0, 3].map(Value::from)));
    assert_eq!(column(&event.tables(1), "match"), column(&tables, "match"));
    event.run(json!([{"type": "start_clock"}, {"type": "call_time"}]));
    let refusal = |action, code| event.send(&event.organiser, action).problem(422, code);
    let refused = refusal(json!({"type": "pair_round"}), "tournament.results_owed");
    assert!(refused["detail"].as_str().unwrap().contains("table 1 of round 1 is damaged"));
    refusal(json!({"type": "unpair_round"}), "tournament.table_in_use");

    let replace = |table: &Value| json!({"type": "replace_match", "match": table["match"]});
    refusal(replace(sound), "tournament.table_in_use");
    event.send(&event.staff(json!({"role": "judge"})), replace(altered)).problem(403, "forbidden");
    event.run(json!([replace(unreadable), replace(shortened)]));
    refusal(replace(unreadable), "tournament.no_round");
    tamper(&app, altered, "UPDATE events SET body = btrim(body, ' ') WHERE seq = 1");
    let now = event.tables(1);
    assert_eq!(column(&now, "seats"), column(&tables, "seats"));
    now[1..3].iter().for_each(|table| event.report(table, 0));
    assert_eq!((damaged(), points()), (vec![], [3; 4].map(Value::from)));
    let set_aside = event.get("/rounds/1")["pods"][0]["set_aside"].take();
    assert_eq!(column(set_aside.as_array().unwrap(), "match"), column(&tables[1..3], "match"));
    event.play_round(2);
    event.run(json!({"type": "finish"}));
    // Nothing is signed for a damaged record, even a void one.
    event.organiser.get(&event.at("/export")).problem(500, "internal");
}

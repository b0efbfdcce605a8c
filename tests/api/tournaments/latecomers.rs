use serde_json::{Value, json};

use super::{Event, column};
use crate::harness::App;

fn late(event: &Event) {
    event.run(json!({"type": "register", "name": "Latecomer", "late": true}));
}

fn seat_latecomers() -> Value {
    json!({"type": "seat_latecomers"})
}

#[test]
fn latecomers_move_no_table_of_two() {
    let app = App::start();
    let event = Event::open(&app, 16, json!({}));
    event.run(json!({"type": "pair_round"}));
    let before = event.tables(1);
    let byes = || column(event.get("/rounds/1")["pods"][0]["byes"].as_array().unwrap(), "entrant");

    late(&event);
    event.run(seat_latecomers());
    assert_eq!((&event.tables(1), byes()), (&before, vec![json!(17)]));
    late(&event);
    late(&event);
    event.run(seat_latecomers());
    assert_eq!((event.tables(1).len(), byes()), (9, vec![json!(17)]));
    late(&event);
    event.run(seat_latecomers());
    let round = event.get("/rounds/1")["pods"][0].take();
    assert_eq!((&event.tables(1)[..8], event.tables(1).len()), (&before[..], 10));
    assert_eq!([&round["byes"], &round["missed"], &round["set_aside"]], [&json!([]); 3]);
}

#[test]
fn a_latecomer_moves_one_shared_table() {
    let app = App::start();
    for (players, sizes) in [(7, vec![4, 4]), (8, vec![4, 3, 2])] {
        let event = Event::open(&app, players, json!({"ruleset": "ss-anne"}));
        event.run(json!({"type": "pair_round"}));
        let first = event.tables(1).remove(0);
        late(&event);
        event.run(seat_latecomers());
        let after = event.tables(1);
        let seated = after.iter().map(|table| table["seats"].as_array().unwrap().len());
        assert_eq!((&after[0], seated.collect()), (&first, sizes));
    }
}

#[test]
fn a_latecomer_waits_for_the_next_round_once_this_one_has_started() {
    let app = App::start();
    let starts: [fn(&Event); 3] = [
        |event| drop(event.run(json!({"type": "start_clock"}))),
        |event| drop(event.play(&event.tables(1)[0], json!({"type": "draw_hand", "seat": 0})).ok()),
        |event| event.report(&event.tables(1)[0], 0),
    ];
    for start in starts {
        let event = Event::open(&app, 5, json!({}));
        event.run(json!({"type": "pair_round"}));
        start(&event);
        let before = event.tables(1);
        late(&event);
        event.send(&event.organiser, seat_latecomers()).problem(422, "tournament.round_started");
        assert_eq!(event.tables(1), before);
        before.iter().filter(|it| it["result"].is_null()).for_each(|it| event.report(it, 0));
        assert_eq!(event.play_round(2).len(), 3);
    }
}

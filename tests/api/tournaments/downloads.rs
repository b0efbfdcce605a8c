use serde_json::json;

use super::Event;
use crate::harness::{App, Client};

#[test]
fn entrants_and_pairings_download_with_what_the_caller_may_know() {
    let app = App::start();
    let event = Event::open(&app, 0, json!({}));
    let year: u16 = event.get("")["date"].as_str().unwrap()[..4].parse().unwrap();
    event.run(json!([
        {"type": "register", "name": "Max Birch", "birth_year": year - 9, "external_id": "77"},
        {"type": "register", "name": "=Gary"},
        {"type": "register", "name": "Misty", "earned_byes": 1},
        {"type": "pair_round"},
        {"type": "disqualify", "entrant": 2},
    ]));
    let lines = |client: &Client, file: &str| {
        let reply = client.get(&event.at(file));
        assert_eq!(reply.header("Content-Type"), Some("text/csv; charset=utf-8"), "{reply}");
        let mut lines: Vec<_> = reply.text.lines().skip(1).map(str::to_owned).collect();
        lines.sort();
        lines
    };
    let (staff, public) = (&event.organiser, &app.anonymous());

    assert_eq!(
        lines(staff, "/entrants.csv")[..2],
        ["1,Max Birch,77,junior,active,no", "2,'=Gary,,masters,disqualified,no"]
    );
    assert_eq!(
        lines(public, "/entrants.csv")[..2],
        ["1,Max B.,,junior,active,no", "2,'=Gary,,masters,withdrawn,no"]
    );
    assert_eq!(lines(staff, "/pairings.csv")[2], "1,1,Max Birch,77,junior,'=Gary,win");
    assert_eq!(
        lines(public, "/pairings.csv?round=1"),
        [
            "1,,Misty,,masters,,bye",
            "1,1,'=Gary,,masters,Max B.,loss",
            "1,1,Max B.,,junior,'=Gary,win"
        ]
    );
    assert_eq!(public.get(&event.at("/pairings.csv?round=2")).status, 422);
}

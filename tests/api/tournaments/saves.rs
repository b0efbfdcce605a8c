//! TOM saves of one round that arrive out of order.

use std::fs;

use serde_json::Value;

use super::Event;
use crate::harness::{App, corpus};

const SAMPLE: &str = include_str!("../../../domain/tournament/src/tdf/sample.tdf");

fn import(app: &App, file: &str) -> Value {
    app.admin().post_bytes("/v1/imports/tdf", "application/xml", file).ok()
}

/// The file as it was saved before round `next` was paired.
fn before_round(file: &str, next: u8) -> String {
    let start = file.split(&format!("<round number=\"{next}\"")).next().unwrap();
    let start = start.replace("stage=\"5\" version", "stage=\"4\" version");
    start + "</rounds></pod></pods></tournament>"
}

#[track_caller]
fn assert_outdated(app: &App, later: &str, earlier: &str) {
    let first = import(app, later);
    let event = Event::of(app, &first["tournament"]);
    let before = event.get("");
    assert_eq!(first["outdated"], false);
    assert_eq!(import(app, earlier)["outdated"], true);
    assert_eq!(event.get(""), before);
}

#[test]
fn a_save_that_lacks_results_is_outdated() {
    let later = before_round(SAMPLE, 3);
    let earlier = (later.replace("outcome=\"3\"", "outcome=\"0\""))
        .replace("outcome=\"2\"", "outcome=\"1\"")
        .replace("<status>1</status>", "<status>0</status>");
    assert_outdated(&App::start(), &later, &earlier);
}

#[test]
fn a_save_is_placed_by_its_latest_time() {
    let app = App::start();
    let dated = |outcome: u8, time: &str| {
        let dated = format!("outcome=\"{outcome}\"><timestamp>01/17/2026 {time}</timestamp>");
        before_round(SAMPLE, 3).replace("outcome=\"3\">", &dated)
    };
    assert_outdated(&app, &dated(1, "13:05:00"), &dated(2, "12:55:00"));
    // The result was taken out again later, so this save has fewer results and is still newer.
    assert_eq!(import(&app, &dated(0, "13:10:00"))["outdated"], false);
    let corrected = import(&app, &dated(2, "13:15:00"));
    assert_eq!(corrected["changed_results"][0]["after"]["winner"], 1);
}

#[test]
#[ignore = "needs MATCHBOOK_CORPUS"]
fn a_real_save_from_the_start_of_a_round_is_outdated_by_its_end() {
    let app = App::start();
    let begun = |round: u8| {
        let name = format!("tournaments/tdf/in-progress/vg-cup-19p-top8-r{round}-begin.tdf");
        fs::read_to_string(corpus().join(name)).unwrap()
    };
    for round in 4..8 {
        assert_eq!(import(&app, &begun(round))["outdated"], false);
        assert_outdated(&app, &before_round(&begun(round + 1), round + 1), &begun(round));
    }
}

//! What a tournament does when a result or a ruling is taken back.

use serde_json::{Value, json};

use super::{Event, column, of_match, seat};
use crate::harness::{App, eventually, verify};

impl Event {
    fn amend(&self, table: &Value, winner: u8) {
        let amendment = json!({"result": {"winner": winner}, "reason": "The slip was misread."});
        self.organiser.post(&of_match(table, "/amendments"), amendment).ok();
    }

    /// Penalises seat 0, and gives the path at which the ruling is reviewed.
    fn penalise(&self, table: &Value, penalty: &str) -> String {
        let given =
            json!({"seat": 0, "category": "cheating", "severity": "severe", "penalty": penalty});
        let ruling = json!({"penalties": [given], "reason": "Marked cards."});
        let ruled = self.organiser.post(&of_match(table, "/rulings"), ruling).ok();
        of_match(table, &format!("/rulings/{}/review", ruled["id"]))
    }

    fn overturn(&self, review: &str) {
        let overturned = json!({"outcome": "overturned", "reason": "They were worn."});
        self.organiser.post(review, overturned).ok();
    }

    fn status(&self, entrant: &Value) -> Value {
        self.get(&format!("/entrants/{entrant}"))["status"].take()
    }

    /// The round and kind of each thing that staff must settle.
    fn unsettled(&self) -> Value {
        let all = self.get("")["unsettled"].take();
        all.as_array().unwrap().iter().map(|it| json!([it["round"], it["type"]])).collect()
    }

    fn refuses(&self, action: &str, code: &str) {
        self.send(&self.organiser, json!({"type": action})).problem(422, code);
    }

    /// One Swiss round of four, both semi-finals, and the final's pairing. Gives the semi-finals.
    fn at_the_final(app: &App) -> (Self, Vec<Value>) {
        let event = Self::open(app, 4, json!({"rounds": 1, "cut": 4}));
        event.play_round(1);
        let semis = event.play_round(2);
        event.run(json!({"type": "pair_round"}));
        (event, semis)
    }
}

/// Waits until the player has so many rated matches, and a rating that passes the check.
fn await_rating(app: &App, who: &Value, matches: usize, check: impl Fn(f64) -> bool) {
    let path = format!("/v1/players/{}/ratings/pokemon", who["player"].as_str().unwrap());
    eventually("the rating to follow", || {
        let all = app.anonymous().all(&path);
        let fits = all.iter().all(|it| check(it["rating"].as_f64().unwrap()));
        (all.len() == matches && fits).then_some(())
    });
}

#[test]
fn an_overturned_disqualification_brings_the_player_back() {
    let app = App::start();
    let event = Event::open(&app, 4, json!({}));
    event.run(json!({"type": "pair_round"}));
    let table = event.tables(1).remove(0);
    let (review, player) = (event.penalise(&table, "disqualification"), seat(&table, 0));
    event.run(json!({"type": "disqualify", "entrant": player}));
    assert_eq!(event.standings("").len(), 3);
    event.overturn(&review);
    assert_eq!((event.status(player), event.standings("").len()), (json!("active"), 4));

    // This one does not rest on the ruling, so it stays.
    event.run(json!({"type": "disqualify", "entrant": player}));
    event.run(json!({"type": "start_clock"}));
    assert_eq!(event.status(player), "disqualified");
    verify(event.organiser.get(&event.at("/export")).text, &[]).unwrap();
}

#[test]
fn it_also_takes_back_the_loss_in_a_later_round_and_keeps_a_drop() {
    let app = App::start();
    let event = Event::open(&app, 4, json!({}));
    let first = event.play_round(1).remove(0);
    for seat in 0..2 {
        event.organiser.post(&of_match(&first, "/confirmations"), json!({"seat": seat})).ok();
    }
    let player = seat(&first, 0);
    event.run(json!([{"type": "pair_round"}, {"type": "drop", "entrant": player}]));
    let review = event.penalise(&first, "disqualification");
    event.run(json!({"type": "disqualify", "entrant": player}));
    assert_eq!(event.get("/rounds/2")["pods"][0]["tables_playing"], 1);
    event.overturn(&review);
    assert_eq!(event.status(player), "dropped");
    assert_eq!(event.get("/rounds/2")["pods"][0]["tables_playing"], 2);
}

#[test]
fn a_result_that_is_lost_in_swiss_or_after_the_finish_is_listed() {
    let app = App::start();
    for next in ["pair_round", "finish"] {
        let event = Event::open(&app, 2, json!({"rounds": 3}));
        event.run(json!({"type": "pair_round"}));
        let table = event.tables(1).remove(0);
        let review = event.penalise(&table, "match_loss");
        event.run(json!({"type": next}));
        await_rating(&app, &table["seats"][1], 1, |rating| rating > 1500.0);
        event.overturn(&review);
        assert_eq!(column(&event.standings(""), "points"), [0, 0]);
        await_rating(&app, &table["seats"][1], 0, |_| true);
        assert_eq!(event.unsettled(), json!([[1, "result_owed"]]));

        event.report(&table, 0);
        assert_eq!((event.unsettled(), event.points(seat(&table, 0))), (json!([]), json!(3)));
        await_rating(&app, &table["seats"][1], 1, |rating| rating < 1500.0);
    }
}

#[test]
fn a_round_of_the_cut_that_has_not_started_is_paired_again() {
    let app = App::start();
    let (event, semis) = Event::at_the_final(&app);
    let before = event.tables(3).remove(0);
    event.amend(&semis[0], 1);
    let after = event.tables(3).remove(0);
    assert_eq!([seat(&after, 0), seat(&after, 1)], [seat(&semis[0], 1), seat(&semis[1], 0)]);
    assert_eq!(event.organiser.get(&of_match(&before, "")).ok()["void"], true);
    assert_eq!(event.unsettled(), json!([]));
    verify(event.organiser.get(&event.at("/export")).text, &[]).unwrap();
}

#[test]
fn a_swiss_result_changes_who_is_in_a_cut_that_has_not_started() {
    let app = App::start();
    let event = Event::open(&app, 4, json!({"rounds": 1, "cut": 2}));
    let swiss = event.play_round(1);
    event.run(json!({"type": "pair_round"}));
    event.amend(&swiss[0], 1);
    let seated = column(event.tables(2)[0]["seats"].as_array().unwrap(), "entrant");
    assert!(seated.contains(seat(&swiss[0], 1)) && seated.contains(seat(&swiss[1], 0)));
}

#[test]
fn a_bracket_that_has_been_played_on_waits_for_staff() {
    let app = App::start();
    let (event, semis) = Event::at_the_final(&app);
    event.run(json!({"type": "start_clock"}));
    let before = event.tables(3);
    event.amend(&semis[0], 1);
    assert_eq!((&event.tables(3), event.unsettled()), (&before, json!([[3, "bracket"]])));
    event.report(&before[0], 0);
    event.refuses("finish", "tournament.bracket");
    event.refuses("pair_round", "tournament.bracket");

    event.run(json!([{"type": "keep_bracket"}, {"type": "finish"}]));
    assert_eq!(event.unsettled(), json!([]));
    assert_eq!(event.standings("")[0]["entrant"], *seat(&semis[0], 0));
}

#[test]
fn a_finished_bracket_is_drawn_again_once_the_event_is_reopened() {
    let app = App::start();
    let (event, semis) = Event::at_the_final(&app);
    event.report(&event.tables(3)[0], 0);
    event.run(json!({"type": "finish"}));
    await_rating(&app, &semis[0]["seats"][0], 3, |_| true);
    event.amend(&semis[0], 1);
    assert_eq!(event.unsettled(), json!([[3, "bracket"]]));
    event.refuses("redraw_bracket", "tournament.finished");

    event.run(json!([{"type": "reopen"}, {"type": "redraw_bracket"}]));
    await_rating(&app, &semis[0]["seats"][0], 2, |_| true);
    event.report(&event.tables(3)[0], 0);
    event.run(json!({"type": "finish"}));
    assert_eq!(event.standings("")[0]["entrant"], *seat(&semis[0], 1));
    let report = verify(event.organiser.get(&event.at("/export")).text, &[]).unwrap();
    assert_eq!(report.matches("won by seat 0 (reported). It is void").count(), 1, "{report}");
}

#[test]
fn a_final_waits_while_its_semi_final_has_lost_its_result() {
    let app = App::start();
    let event = Event::open(&app, 4, json!({"rounds": 1, "cut": 4}));
    event.play_round(1);
    event.run(json!({"type": "pair_round"}));
    let semis = event.tables(2);
    let review = event.penalise(&semis[0], "disqualification");
    event.report(&semis[1], 0);
    let player = seat(&semis[0], 0);
    event.run(json!([{"type": "disqualify", "entrant": player}, {"type": "pair_round"}]));
    event.overturn(&review);
    assert_eq!(event.unsettled(), json!([[2, "result_owed"]]));
    event.refuses("finish", "tournament.results_owed");
    event.report(&semis[0], 0);
    eventually("the final to be paired again", || {
        (seat(&event.tables(3)[0], 0) == player).then_some(())
    });
}

#[test]
fn nothing_public_says_that_someone_was_disqualified() {
    let app = App::start();
    let event = Event::open(&app, 4, json!({}));
    let player = seat(&event.play_round(1)[0], 0).clone();
    event.run(json!([{"type": "disqualify", "entrant": player}, {"type": "finish"}]));
    let own = format!("/entrants/{player}");
    for route in ["", "/entrants", &own, "/events", "/export", "/rounds/1", "/standings"] {
        let reply = app.anonymous().get(&event.at(route));
        reply.ok();
        assert!(!reply.text.contains("isqualif"), "{route}: {}", reply.text);
    }
    assert_eq!(app.anonymous().get(&event.at(&own)).ok()["status"], "withdrawn");
    assert_eq!(event.status(&player), "disqualified");
    assert!(event.organiser.get(&event.at("/events")).text.contains("disqualified"));
}

#[test]
fn no_public_sentence_tells_of_a_childs_penalty() {
    let app = App::start();
    let event = Event::open(&app, 0, json!({}));
    let child = |name| json!({"type": "register", "name": name, "birth_year": 2018});
    event.run(json!([child("Kit Oak"), child("Max Birch"), {"type": "pair_round"}]));
    let table = event.tables(1).remove(0);
    for penalty in ["double_prize", "disqualification"] {
        event.penalise(&table, penalty);
    }
    event.run(json!([{"type": "disqualify", "entrant": seat(&table, 0)}, {"type": "finish"}]));

    let transcript = of_match(&table, "/transcript");
    let [public, own] = [&app.anonymous(), &event.organiser].map(|it| it.get(&transcript).text);
    assert!(public.contains(". wins the game."), "{public}");
    for words in ["penalty against", "Match Loss", "Disqualification", "(penalty)"] {
        assert!(own.contains(words) && !public.contains(words), "{words}: {own} {public}");
    }
}

use serde_json::{Value, json};

use super::erasure::{assert_gone, assert_verifies};
use super::rebuild::succeeds;
use super::{await_follow_ups, each, player};
use crate::harness::App;

/// Imports a TOM file of one round on this day of March 2024, which Tess or Gary (1 or 2) won.
fn import(app: &App, game: &str, day: u8, winner: u8) -> String {
    let person = |id, first, last| {
        format!(
            "<player userid='{id}'><firstname>{first}</firstname><lastname>{last}</lastname>
             <birthdate>02/27/1990</birthdate></player>"
        )
    };
    let people = person(7654321, "Tess", "Quillfeather") + &person(1234567, "Gary", "Oak");
    let file = format!(
        "<tournament type='2' stage='5' version='1.80' gametype='{game}' mode='CUSTOM'>
         <data><name>League {day}</name><id>24-03-0000{day}</id><roundtime>30</roundtime>
             <startdate>03/0{day}/2024</startdate></data>
         <players>{people}</players>
         <pods><pod category='2' stage='0'>
             <subgroups><subgroup number='1'><players>
                 <player userid='7654321'/><player userid='1234567'/>
             </players></subgroup></subgroups>
             <rounds><round number='1' type='2' stage='8'><matches><match outcome='{winner}'>
                 <player1 userid='7654321'/><player2 userid='1234567'/><tablenumber>1</tablenumber>
             </match></matches></round></rounds>
         </pod></pods></tournament>"
    );
    let answer = app.admin().post_bytes("/v1/imports/tdf", "text/xml", file).ok();
    answer["tournament"].as_str().unwrap().to_owned()
}

fn tess(app: &App) -> String {
    format!("/v1/players/{}", app.admin().all("/v1/players?name=tess")[0]["id"].as_str().unwrap())
}

#[test]
fn a_history_has_places_and_keeps_the_video_game_apart() {
    let app = App::start();
    let cards = import(&app, "TRADING_CARD_GAME", 2, 1);
    let video = import(&app, "VIDEO_GAME", 1, 2);
    let tess = tess(&app);
    let list = |rest: &str| app.anonymous().all(&format!("{tess}/{rest}"));
    await_follow_ups(&app);
    let events = list("tournaments?limit=1");
    assert_eq!(each(&events, "/id"), json!([cards, video]));
    assert_eq!(each(&events, "/standing/place"), json!([1, 2]));
    assert_eq!(each(&events, "/field"), json!([2, 2]));
    let played = app.anonymous().all("/v1/matches?game=pokemon-video-game");
    assert_eq!(each(&played, "/tournament"), json!([video]));
    let path = format!("/v1/matches/{}/case-file", played[0]["id"].as_str().unwrap());
    let file = app.anonymous().get(&path).text;
    assert!(file.contains("imported from a TOM file") && file.contains("<dd>pokemon-video-game"));
    assert_eq!(each(&list(&format!("matches?tournament={video}")), "/outcome"), json!(["loss"]));
    assert_eq!(each(&list("stats"), "/overall/win_pct"), json!([100.0, 0.0]));
    assert_eq!(each(&list("ratings"), "/rating"), json!([1662.31, 1337.69]));

    app.sql("UPDATE tournaments SET finished = NOT finished").unwrap();
    succeeds(&app, "rebuild");
    assert_eq!(list("tournaments"), events);

    import(&app, "TRADING_CARD_GAME", 2, 2);
    assert_eq!(each(&list("tournaments"), "/standing/place"), json!([2, 2]));
}

#[test]
fn importing_a_tournament_does_not_bring_an_erased_player_back() {
    let app = App::start();
    let first = import(&app, "TRADING_CARD_GAME", 1, 1);
    let tess = tess(&app);
    app.admin().delete(&tess).ok();
    assert_eq!(import(&app, "TRADING_CARD_GAME", 1, 1), first);
    import(&app, "TRADING_CARD_GAME", 2, 1);
    await_follow_ups(&app);

    assert_gone(&app, &["Quillfeather", "7654321"]);
    assert_eq!(app.admin().get(&tess).ok()["particulars"]["birth_year"], Value::Null);
    let standings = app.admin().all(&format!("/v1/tournaments/{first}/standings"));
    assert_eq!(each(&standings, "/name"), json!(["Erased player", "Gary Oak"]));
    assert_verifies(&app, &format!("/v1/tournaments/{first}"));
}

#[test]
fn two_entrants_of_one_tournament_cannot_be_merged() {
    let app = App::start();
    let [ash, twin] = ["Ash", "Ash"].map(|name| player(&app, name));
    let event = json!({"name": "League", "ruleset": "pokemon-dp"});
    let event = app.admin().post("/v1/tournaments", event).ok();
    let actions = [&ash, &twin].map(|id| json!({"type": "register", "player": id}));
    let path = format!("/v1/tournaments/{}/actions", event["id"].as_str().unwrap());
    app.admin().post(&path, json!({"actions": actions})).ok();
    let merge = app.admin().post(&format!("/v1/players/{ash}/merge"), json!({"duplicate": twin}));
    merge.problem(409, "cannot_merge");
}

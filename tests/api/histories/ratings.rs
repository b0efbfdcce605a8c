use serde_json::{Value, json};

use super::{await_follow_ups, beat, each, meet, player, win};
use crate::harness::{App, Table};

const NAMES: [&str; 6] = ["Ash", "Brock", "Dawn", "Gary", "May", "Misty"];

/// Winner, loser and day.
fn season() -> impl DoubleEndedIterator<Item = (usize, usize, u32)> {
    (1..=28).map(|day| (day * day % 6, (day * day + 1 + day % 5) % 6, day as u32))
}

/// Every player's rating after each of their matches, and the leaderboard, without ids.
fn all_ratings(app: &App, players: &[String]) -> Vec<Value> {
    await_follow_ups(app);
    let histories = players.iter().map(|id| format!("/v1/players/{id}/ratings/pokemon?limit=4"));
    let paths = histories.chain(["/v1/leaderboards/pokemon?limit=4".to_owned()]);
    let fields = ["/rating", "/deviation", "/volatility", "/matches", "/place", "/name"];
    let lists = paths.map(|path| app.anonymous().all(&path));
    lists.flat_map(|items| fields.map(|field| each(&items, field))).collect()
}

#[test]
fn ratings_do_not_depend_on_the_order_in_which_results_arrive() {
    let rate = |season: Vec<(usize, usize, u32)>| {
        let app = App::start();
        let _second = app.second_node();
        let players = NAMES.map(|name| player(&app, name));
        for part in season.chunks(7) {
            for &(winner, loser, day) in part {
                beat(&app, &players[winner], &players[loser], day);
            }
            await_follow_ups(&app);
        }
        all_ratings(&app, &players)
    };
    let in_order = rate(season().collect());
    assert!(in_order[0].as_array().unwrap().len() > 4, "{in_order:?}");
    assert_eq!(rate(season().rev().collect()), in_order);
}

#[test]
fn an_amended_result_rates_as_if_it_had_been_right_from_the_start() {
    let rate = |is_mistyped: bool| {
        let app = App::start();
        let players = NAMES.map(|name| player(&app, name));
        let mut tables = Vec::new();
        for (winner, loser, day) in season().take(12) {
            tables.push(meet(&app, &[&players[winner], &players[loser]], day));
            win(tables.last().unwrap(), usize::from(is_mistyped && day == 2));
        }
        let before = all_ratings(&app, &players);
        if is_mistyped {
            let amendment = json!({"result": {"winner": 0}, "reason": "Entered reversed."});
            app.admin().post(&tables[1].at("/amendments"), amendment).ok();
            assert_ne!(all_ratings(&app, &players), before);
        }
        all_ratings(&app, &players)
    };
    assert_eq!(rate(true), rate(false));
}

#[test]
fn a_table_of_three_is_rated_in_its_own_game() {
    let app = App::start();
    let seats = json!([{"name": "Ash"}, {"name": "Brock"}, {"name": "Dawn"}]);
    let table = Table::open(&app, json!({"ruleset": "ss-anne", "seats": seats}));
    win(&table, 2);
    await_follow_ups(&app);
    let leaders = app.anonymous().all("/v1/leaderboards/ss-anne");
    assert_eq!(leaders[0]["name"], "Dawn");
    assert_eq!(each(&leaders, "/place"), json!([1, 2, 2]));
    assert!(app.anonymous().all("/v1/leaderboards/pokemon").is_empty());
    let rivals = app.anonymous().all(&format!("/v1/players/{}/opponents", table.player(0)));
    assert_eq!(each(&rivals, "/records/0/both_lost"), json!([1, 0]));
    assert_eq!(each(&rivals, "/records/0/losses"), json!([0, 1]));
}

#[test]
fn equal_ratings_share_a_place_and_a_no_show_is_not_rated() {
    let app = App::start();
    let [ash, brock, dawn, gary, may, _] = NAMES.map(|name| player(&app, name));
    beat(&app, &ash, &brock, 1);
    beat(&app, &dawn, &gary, 1);
    let no_show = json!([{"type": "report_result", "winner": 0, "reason": "no_show"}]);
    meet(&app, &[&may, &ash], 2).play(no_show);
    await_follow_ups(&app);
    let leaders = app.anonymous().all("/v1/leaderboards/pokemon?limit=1");
    assert_eq!(each(&leaders, "/place"), json!([1, 1, 3, 3]));
    assert_eq!(each(&leaders, "/rating"), json!([1662.31, 1662.31, 1337.69, 1337.69]));
    assert!(app.anonymous().all("/v1/leaderboards/pokemon?min_matches=2").is_empty());
    app.anonymous().get("/v1/leaderboards/pokeman").problem(404, "not_found");
}

#[test]
fn a_result_is_rated_after_a_crash() {
    let mut app = App::start();
    let [ash, gary] = ["Ash", "Gary"].map(|name| player(&app, name));
    let table = meet(&app, &[&ash, &gary], 1);
    app.sql("ALTER TABLE ratings RENAME TO out_of_reach").unwrap();
    win(&table, 0);
    app.kill();
    app.sql("ALTER TABLE out_of_reach RENAME TO ratings").unwrap();
    app.restart();
    await_follow_ups(&app);
    assert_eq!(app.anonymous().all(&format!("/v1/players/{ash}/ratings"))[0]["rating"], 1662.31);
}

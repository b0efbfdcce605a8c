//! A league of three real TOM files, against a calculation from their XML that uses nothing of
//! Matchbook's. Its places are TOM's own, which an import never copies.

use std::collections::BTreeMap;
use std::fs;

use serde_json::json;

use super::open_league;
use crate::harness::{App, Client, corpus};

/// The first two share four players, and the third has three divisions and a top cut.
const FILES: [&str; 3] =
    ["challenge-11p-byes-tie.tdf", "custom-9p-drop.tdf", "cup-29p-three-divisions-top4.tdf"];

struct Rules {
    attendance: u64,
    win: u64,
    draw: u64,
    places: &'static [u64],
    best: usize,
}

/// The division, place, name and points, and the points of each event.
type Line = (String, u64, String, u64, Vec<u64>);

/// What stands between each `start` and the next `end`.
fn between<'a>(text: &'a str, start: &str, end: &str) -> Vec<&'a str> {
    text.split(start).skip(1).map(|rest| rest.split_once(end).unwrap().0).collect()
}

fn attribute<'a>(element: &'a str, name: &str) -> &'a str {
    between(element, &format!("{name}=\""), "\"")[0]
}

/// What a player's Swiss rounds are worth. A round of type 1 is one of the cut.
fn match_points(file: &str, player: &str, rules: &Rules) -> u64 {
    let rounds = between(file, "<round number", "</round>");
    let swiss = rounds.into_iter().filter(|round| attribute(round, "type") != "1");
    let worth = |table: &str| {
        let seat = between(table, "userid=\"", "\"").iter().position(|id| *id == player);
        match (attribute(table, "outcome"), seat) {
            ("1" | "5", Some(0)) | ("2", Some(1)) => rules.win,
            ("3", Some(_)) => rules.draw,
            _ => 0,
        }
    };
    swiss.flat_map(|round| between(round, "<match ", "</match>")).map(worth).sum()
}

fn calculate(files: &[String], rules: &Rules) -> Vec<Line> {
    let mut earned = BTreeMap::<_, (String, Vec<u64>)>::new();
    for file in files {
        for pod in between(between(file, "<standings>", "</standings>")[0], "<pod ", "</pod>") {
            let category: usize = attribute(pod, "category").parse().unwrap();
            for standing in between(pod, "<player ", "/>") {
                let id = attribute(standing, "id");
                let place: usize = attribute(standing, "place").parse().unwrap();
                let person = file.split_once(&format!("<player userid=\"{id}\">")).unwrap().1;
                let name = ["<firstname>", "<lastname>"].map(|tag| between(person, tag, "<")[0]);
                let line =
                    earned.entry((["junior", "senior", "masters"][category], id)).or_default();
                line.0 = name.join(" ").replace("&apos;", "'").replace("&amp;", "&");
                let for_place = rules.places.get(place - 1).unwrap_or(&0);
                line.1.push(rules.attendance + match_points(file, id, rules) + for_place);
            }
        }
    }
    let total = |events: &[u64]| {
        let mut events = events.to_vec();
        events.sort_unstable();
        events.iter().rev().take(rules.best).sum::<u64>()
    };
    let lines = earned.iter().map(|(&(division, _), (name, events))| {
        let rivals = earned.iter().filter(|((other, _), _)| *other == division);
        let ahead = rivals.filter(|(_, (_, theirs))| total(theirs) > total(events)).count();
        (division.to_owned(), ahead as u64 + 1, name.clone(), total(events), events.clone())
    });
    sorted(lines.collect())
}

fn sorted(mut lines: Vec<Line>) -> Vec<Line> {
    lines.sort();
    lines
}

fn served(client: &Client, league: &str) -> Vec<Line> {
    let lines = client.all(&format!("{league}/standings?limit=20")).into_iter().map(|line| {
        let text = |field: &str| line[field].as_str().unwrap().to_owned();
        let number = |field: &str| line[field].as_u64().unwrap();
        let events = line["events"].as_array().unwrap().iter();
        let events = events.map(|event| event["points"].as_u64().unwrap()).collect();
        (text("division"), number("place"), text("name"), number("points"), events)
    });
    sorted(lines.collect())
}

#[test]
#[ignore = "needs MATCHBOOK_CORPUS"]
fn three_real_files_make_the_table_that_their_xml_gives() {
    let app = App::start();
    let admin = app.admin();
    let mut files =
        FILES.map(|name| fs::read_to_string(corpus().join("tournaments/tdf").join(name)).unwrap());
    let import = |file: &String| {
        admin.post_bytes("/v1/imports/tdf", "application/xml", file).ok()["tournament"].take()
    };
    let league = open_league(&admin, json!({"tournaments": files.each_ref().map(import)}));
    let usual =
        Rules { attendance: 1, win: 3, draw: 1, places: &[8, 6, 4, 4, 2, 2, 2, 2], best: 3 };
    let expected = calculate(&files, &usual);
    assert_eq!(served(&admin, &league), expected);
    assert_eq!(expected.len(), 45);
    assert_eq!(expected.iter().filter(|line| line.4.len() == 2).count(), 4);

    let other = Rules { attendance: 5, win: 7, draw: 2, places: &[100, 50, 25], best: 1 };
    let scoring = json!({"attendance": 5, "win": 7, "draw": 2, "places": [100, 50, 25], "best": 1});
    admin.patch(&league, json!({"scoring": scoring})).ok();
    assert_eq!(served(&admin, &league), calculate(&files, &other));

    // The comparison must be able to fail: one result of the cup is read the other way round.
    files[2] = files[2].replacen("outcome=\"1\"", "outcome=\"2\"", 1);
    assert_ne!(served(&admin, &league), calculate(&files, &other));
}

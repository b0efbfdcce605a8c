//! Holds a tournament to what its hall was told.

use std::collections::BTreeMap;

use serde_json::{Value, json};

use super::courier::{Courier, Request, acknowledged};
use super::hall::{Held, items, points, types};
use super::rig::Rig;
use crate::harness::ADMIN_TOKEN;

/// What is stored otherwise than it was acknowledged, by subject.
pub fn differences(rig: &Rig, courier: &Courier, held: &Held) -> BTreeMap<&'static str, String> {
    let mut found = BTreeMap::new();
    let mut compare = |subject, stored: Value, told: Value| {
        if stored != told {
            found.insert(subject, format!("stored {stored}, but acknowledged {told}"));
        }
    };
    let get = |path: String| courier.get(0, &path, ADMIN_TOKEN);
    let events = get(held.at("/events?limit=1000"))["items"].take();
    compare("tournament's events", types(&events).collect(), json!(held.events));
    let data = || items(&events).iter().map(|event| &event["data"]);
    let pairings = data().filter(|it| it["type"] == "round_paired");
    let paired = pairings.flat_map(|it| items(&it["pairings"]["tables"]));
    let seated = held.tables.iter().map(|table| json!([table.id, table.entrants]));
    compare(
        "pairings",
        paired.map(|it| json!([it["match"], it["seats"]])).collect(),
        seated.collect(),
    );
    compare("standings", json!(points(&get(held.at("/standings")))), json!(held.points()));

    for table in &held.tables {
        let stored = get(format!("/v1/matches/{}/events?limit=1000", table.id));
        compare("match's events", types(&stored["items"]).collect(), json!(table.events));
        let noted = data().filter(|it| it["type"] == "match_recorded" && it["match"] == *table.id);
        let noted: Vec<_> = noted.map(|it| &it["result"]).collect();
        compare("noted result", json!(noted.last().map(|it| &it["winner"])), json!(table.winner));
        compare(
            "results noted twice",
            json!(noted.windows(2).any(|it| it[0] == it[1])),
            json!(false),
        );
    }

    let tables = || held.tables.iter();
    let rows = [
        ("matches", "own", held.tables.len()),
        (
            "penalties",
            "penalties JOIN own ON own.id = match",
            tables().map(|it| it.penalties).sum(),
        ),
        ("reasons", "notes JOIN own ON own.id = stream", tables().map(|it| it.reasons).sum()),
        ("waiting reports", "reports JOIN own ON own.id = match", 0),
        (
            "seats' tokens",
            "tokens JOIN own ON own.id = match",
            tables().map(|it| it.seat_tokens).sum(),
        ),
        ("tokens", "tokens WHERE tournament = $T AND match IS NULL", held.tokens),
    ];
    let counts = rows.map(|(_, from, _)| format!("(SELECT count(*) FROM {from})")).join(", ");
    let select =
        format!("WITH own AS (SELECT id FROM matches WHERE tournament = $T) SELECT {counts}");
    let counts = rig.sql(&select.replace("$T", &format!("'{}'", held.id))).remove(0);
    for ((subject, _, told), stored) in rows.into_iter().zip(counts) {
        compare(subject, json!(stored), json!(told.to_string()));
    }
    found
}

/// Makes sure that the audit can fail: on a write that it was told of and that is not there, and on
/// writes that it was not told of, as a retry that took effect again would be.
pub fn assert_finds_planted_faults(rig: &Rig, courier: &Courier, held: &Held) {
    let subjects = |held: &Held| Vec::from_iter(differences(rig, courier, held).into_keys());
    let mut told_more = held.clone();
    told_more.events.push("clock_started".into());
    told_more.tables[0].events.push("ruled".into());
    told_more.tables[0].seat_tokens += 1;
    assert_eq!(subjects(&told_more), ["match's events", "seats' tokens", "tournament's events"]);

    let plant = |path: &str, body: Value| {
        let request = Request::post(path, ADMIN_TOKEN, format!("planted {path}"), body);
        acknowledged(courier.send(0, &request));
    };
    let table = &held.tables[0];
    let penalty =
        json!({"seat": 0, "category": "tardiness", "severity": "minor", "penalty": "warning"});
    let ruling = json!({"reason": "Again.", "penalties": [penalty]});
    plant(&format!("/v1/matches/{}/rulings", table.id), ruling);
    let amendment = json!({"reason": "Again.", "result": {"winner": 1 - table.winner}});
    plant(&format!("/v1/matches/{}/amendments", table.id), amendment);
    plant("/v1/tokens", json!({"role": "judge", "tournament": held.id}));
    let another_round =
        json!([{"type": "reopen"}, {"type": "configure", "rounds": 3}, {"type": "pair_round"}]);
    plant(&held.at("/actions"), json!({"actions": another_round}));
    let all = [
        "match's events",
        "matches",
        "noted result",
        "pairings",
        "penalties",
        "reasons",
        "standings",
        "tokens",
        "tournament's events",
    ];
    assert_eq!(subjects(held), all);
}

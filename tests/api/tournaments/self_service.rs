//! What players do for themselves.

use std::thread;

use serde_json::{Value, json};

use super::{Event, of_match, seat};
use crate::harness::{App, Client, Reply, eventually};

struct Player {
    client: Client,
    path: String,
}

impl Player {
    fn new(event: &Event, entrant: &Value) -> Self {
        let client = event.staff(json!({"role": "entrant", "entrant": entrant}));
        Self { client, path: event.at("/me") }
    }

    fn at<const N: usize>(event: &Event, table: &Value) -> [Self; N] {
        std::array::from_fn(|index| Self::new(event, seat(table, index)))
    }

    fn keyed(&self, key: &str) -> Self {
        Self { client: self.client.header("Idempotency-Key", key), path: self.path.clone() }
    }

    #[track_caller]
    fn me(&self) -> Value {
        self.client.get(&self.path).ok()
    }

    fn table(&self) -> Value {
        self.me()["round"]["table"].take()
    }

    fn act(&self, action: Value) -> Reply {
        self.client.post(&format!("{}/actions", self.path), action)
    }

    fn report(&self, table: &Value, winner: Option<u8>, games_won: Value) -> Reply {
        let id = &table["match"];
        self.act(
            json!({"type": "report_result", "match": id, "winner": winner, "games_won": games_won}),
        )
    }

    fn says(&self, table: &Value, winner: u8) -> Reply {
        self.report(table, Some(winner), Value::Null)
    }

    fn take_seat(&self) -> Reply {
        self.client.post(&format!("{}/seat-token", self.path), json!({}))
    }
}

fn paired(app: &App, players: usize, fields: Value) -> (Event, Vec<Value>) {
    let event = Event::open(app, players, fields);
    event.run(json!({"type": "pair_round"}));
    let tables = event.tables(1);
    (event, tables)
}

fn allow(event: &Event, reports: bool, score_keeping: bool, deadline: Option<&str>) {
    let to = json!({"reports": reports, "score_keeping": score_keeping, "deck_deadline": deadline});
    event.organiser.put(&event.at("/self-service"), to).ok();
}

#[test]
fn a_result_counts_when_the_players_agree_and_each_signs_it() {
    let app = App::start();
    let (event, tables) = paired(&app, 2, json!({"best_of": 3}));
    let (table, [first, second]) = (&tables[0], Player::at(&event, &tables[0]));
    first.says(table, 0).problem(400, "invalid_request");
    for (winner, games_won) in [(0, json!([1, 2])), (0, json!([2, 2])), (2, json!([2, 0]))] {
        first.report(table, Some(winner), games_won).problem(400, "invalid_request");
    }
    first.report(table, Some(0), json!([2, 0])).ok();
    let seen = second.table();
    assert_eq!((&seen["reported"], &seen["report"]), (&json!([0]), &Value::Null));
    assert_eq!(event.get("/attention")["reports"][0]["disagree"], false);

    second.report(table, Some(0), json!([2, 1])).ok();
    assert_eq!(first.table()["disagree"], true);
    assert_eq!(event.get("/attention")["reports"][0]["disagree"], true);
    assert_eq!(event.tables(1)[0]["result"], Value::Null);

    let again = first.keyed("corrected");
    again.report(table, Some(0), json!([2, 1])).ok();
    again.report(table, Some(0), json!([2, 1])).ok();
    assert_eq!(second.table()["result"]["games_won"], json!([2, 1]));
    assert_eq!(first.me()["standing"]["points"], 3);
    assert_eq!(event.get("/attention")["reports"], json!([]));
    let events = event.organiser.all(&of_match(table, "/events"));
    let signed = events.iter().filter(|it| it["type"] == "result_confirmed");
    let signers: Vec<_> = signed.map(|it| it["by"]["token"].clone()).collect();
    assert_eq!(signers, [&first, &second].map(|it| it.client.get("/v1/me").ok()["id"].take()));

    second.report(table, Some(1), json!([0, 2])).problem(409, "closed");
    let amendment = json!({"result": {"winner": 1}, "reason": "They swapped it."});
    event.organiser.post(&of_match(table, "/amendments"), amendment).ok();
    assert_eq!(first.table()["result"]["winner"], 1);
}

#[test]
fn staff_end_a_disagreement_and_old_reports_do_not_return() {
    let app = App::start();
    let (event, tables) = paired(&app, 2, json!({"rounds": 2}));
    let (table, [first, second]) = (&tables[0], Player::at(&event, &tables[0]));
    first.says(table, 0).ok();
    second.says(table, 1).ok();
    event.report(table, 1);
    second.says(table, 0).problem(409, "closed");
    assert_eq!(event.get("/attention")["reports"], json!([]));
    eventually("the result", || (first.table()["result"]["winner"] == 1).then_some(()));

    event.organiser.post(&of_match(table, "/corrections"), json!({"type": "undo"})).ok();
    second.says(table, 0).ok();
    let seen = first.table();
    assert_eq!((&seen["result"], &seen["reported"]), (&Value::Null, &json!([1])));
    first.says(table, 0).ok();

    event.run(json!({"type": "pair_round"}));
    first.says(table, 0).problem(409, "closed");
    let void = &event.tables(2)[0];
    first.says(void, 0).ok();
    event.run(json!([{"type": "unpair_round"}, {"type": "pair_round"}]));
    second.says(void, 0).problem(409, "closed");
    assert_eq!(first.table()["reported"], json!([]));
}

#[test]
fn reports_that_race_on_two_nodes_give_one_result() {
    let app = App::start();
    let (other, (event, tables)) = (app.second_node(), paired(&app, 6, json!({})));
    thread::scope(|scope| {
        for table in &tables {
            for (index, node) in [&app, &other].into_iter().enumerate() {
                let request = json!({"role": "entrant", "tournament": event.id, "entrant": seat(table, index)});
                let issued = app.admin().post("/v1/tokens", request).ok();
                let client = node.with_token(issued["token"].as_str().unwrap());
                for _ in 0..2 {
                    let player = Player { client: client.clone(), path: event.at("/me") };
                    scope.spawn(move || player.keyed("once").says(table, 1).ok());
                }
            }
        }
    });
    assert!(event.tables(1).iter().all(|table| table["result"]["winner"] == 1));
}

#[test]
fn a_table_of_four_needs_all_four_and_a_revoked_link_does_not_count() {
    let app = App::start();
    let (event, tables) = paired(&app, 4, json!({"ruleset": "ss-anne"}));
    let (table, players) = (&tables[0], Player::at::<4>(&event, &tables[0]));
    players[..3].iter().for_each(|player| drop(player.says(table, 2).ok()));
    let lost = players[0].client.get("/v1/me").ok()["id"].take();
    event.organiser.delete(&format!("/v1/tokens/{}", lost.as_str().unwrap())).ok();
    players[3].says(table, 2).ok();
    assert_eq!(players[3].table()["result"], Value::Null);
    Player::new(&event, seat(table, 0)).says(table, 2).ok();
    assert_eq!(players[3].table()["result"]["games_won"], json!([0, 0, 1, 0]));
}

#[test]
fn no_report_is_taken_for_a_bye_another_table_a_tied_cut_or_when_they_are_off() {
    let app = App::start();
    let (event, tables) = paired(&app, 5, json!({"rounds": 1, "cut": 2}));
    let resting = Player::new(&event, &event.get("/rounds/1")["pods"][0]["byes"][0]["entrant"]);
    assert_eq!(resting.me()["round"]["has_bye"], true);
    resting.says(&tables[0], 0).problem(409, "closed");
    let [first, second] = Player::at(&event, &tables[0]);
    first.says(&tables[1], 0).problem(409, "closed");

    first.says(&tables[0], 0).ok();
    allow(&event, false, false, None);
    assert_eq!(second.me()["may"]["report_result"], false);
    second.says(&tables[0], 0).problem(409, "closed");
    allow(&event, true, false, None);
    for player in [&second, &first] {
        player.report(&tables[0], None, Value::Null).ok();
    }
    assert_eq!(first.table()["result"]["outcome"], "draw");

    event.report(&tables[1], 0);
    event.run(json!({"type": "pair_round"}));
    let last = &event.tables(2)[0];
    Player::new(&event, seat(last, 0)).report(last, None, Value::Null).problem(409, "closed");
}

#[test]
fn a_penalty_is_its_players_alone_and_cannot_be_reported_away() {
    let app = App::start();
    let event = Event::open(&app, 0, json!({"best_of": 3}));
    let child = |name| json!({"type": "register", "name": name, "birth_year": 2020});
    event.run(json!([child("Max Birch"), child("May Maple"), {"type": "pair_round"}]));
    event.run(json!({"type": "start_clock"}));
    let table = &event.tables(1)[0];
    let [first, second] = Player::at(&event, table);
    let penalty =
        json!({"seat": 0, "category": "tardiness", "severity": "major", "penalty": "game_loss"});
    let ruling = json!({"reason": "Came late.", "penalties": [penalty], "extension_minutes": 7});
    event.organiser.post(&of_match(table, "/rulings"), ruling).ok();
    assert_eq!(first.me()["penalties"][0]["penalty"], "game_loss");
    assert_eq!(second.table()["extension_minutes"], 7);
    assert_eq!(second.table()["ends_at"], event.tables(1)[0]["ends_at"]);
    let seen = second.me().to_string();
    for secret in ["tardiness", "Came late", "Birch", "Maple"] {
        assert!(!seen.contains(secret), "{secret} in {seen}");
    }
    first.report(table, Some(0), json!([2, 0])).problem(409, "closed");
    first.report(table, Some(0), json!([2, 1])).ok();

    let theirs = format!("/entrants/{}", seat(table, 0));
    for rest in ["/entrants", &theirs, "/rounds/1", "/standings.csv", "/events"] {
        let [own, public] = [&second.client, &app.anonymous()].map(|it| it.get(&event.at(rest)));
        let timeless = |reply: Reply| reply.text.split("seconds_left").next().map(str::to_owned);
        assert_eq!(timeless(own), timeless(public), "{rest}");
    }
    let other = Event::open(&app, 2, json!({}));
    second.client.get(&other.at("/me")).problem(403, "forbidden");
}

#[test]
fn a_list_is_handed_in_until_the_deadline_or_the_first_pairing() {
    let app = App::start();
    let event = Event::open(&app, 2, json!({}));
    let [player, other] = [1, 2].map(|entrant| Player::new(&event, &json!(entrant)));
    let hand_in = |deck: &str| player.act(json!({"type": "register_deck", "deck": deck}));
    let refused = hand_in("5 Cindrel");
    assert_eq!(refused.status, 422, "{refused}");
    assert_ne!(refused.json["deck_problems"], json!([]));
    assert_eq!(player.me()["decks"], json!([]));
    let list = include_str!("../../../domain/pokemon/src/demo/dp-kiln.txt");
    hand_in(list).ok();
    assert_eq!(player.me()["decks"][0]["text"], list);
    let events = event.organiser.all(&event.at("/events"));
    assert_eq!(events.last().unwrap()["by"]["role"], "entrant");
    assert_eq!(other.me()["decks"], json!([]));
    assert_eq!(other.client.get(&event.at("/entrants/1")).ok()["decks"], Value::Null);

    allow(&event, true, false, Some("2001-01-01T00:00:00Z"));
    assert_eq!(player.me()["may"]["register_deck"], false);
    hand_in(list).problem(409, "closed");
    allow(&event, true, false, Some("2199-01-01T00:00:00Z"));
    hand_in(list).ok();
    event.run(json!({"type": "pair_round"}));
    other.act(json!({"type": "register_deck", "deck": list})).problem(409, "closed");
}

#[test]
fn a_player_has_one_open_call_and_drops_under_their_own_role() {
    let app = App::start();
    let (event, tables) = paired(&app, 2, json!({}));
    let [player] = Player::at(&event, &tables[0]);
    let calls = || event.get("/attention")["calls"].take();
    for _ in 0..2 {
        player.act(json!({"type": "call_judge"})).ok();
    }
    let open = calls();
    assert_eq!((open.as_array().unwrap().len(), &open[0]["table"]), (1, &json!(1)));
    assert_eq!(player.me()["called_at"], open[0]["at"]);
    let close = event.at(&format!("/calls/{}", open[0]["id"].as_str().unwrap()));
    event.organiser.delete(&close).ok();
    assert_eq!(player.me()["called_at"], Value::Null);
    player.act(json!({"type": "call_judge"})).ok();
    event.organiser.delete(&close).ok();
    assert_eq!(calls().as_array().unwrap().len(), 1);
    player.act(json!({"type": "cancel_call"})).ok();
    assert_eq!(calls(), json!([]));

    player.act(json!({"type": "drop"})).ok();
    player.act(json!({"type": "drop"})).problem(409, "closed");
    assert_eq!(player.me()["status"], "dropped");
    let events = event.organiser.all(&event.at("/events"));
    assert_eq!(events.last().unwrap()["by"]["role"], "entrant");
    player.says(&tables[0], 1).ok();
}

#[test]
fn a_seats_token_is_taken_where_allowed_and_dies_with_the_players() {
    let app = App::start();
    let (event, tables) = paired(&app, 2, json!({}));
    let [first, second] = Player::at(&event, &tables[0]);
    second.take_seat().problem(409, "closed");
    allow(&event, true, true, None);
    let [kept, lost] =
        [&first, &second].map(|it| app.with_token(it.take_seat().ok()["token"].as_str().unwrap()));
    let grant = lost.get("/v1/me").ok();
    assert_eq!(json!([grant["role"], grant["seat"]]), json!(["seat", 1]));
    assert_eq!(json!([grant["match"], grant["tournament"]]), json!([tables[0]["match"], null]));

    let id = second.client.get("/v1/me").ok()["id"].take();
    event.organiser.delete(&format!("/v1/tokens/{}", id.as_str().unwrap())).ok();
    lost.get("/v1/me").problem(401, "unauthenticated");
    kept.get("/v1/me").ok();
    allow(&event, true, false, None);
    kept.get("/v1/me").problem(401, "unauthenticated");
    first.me();
}

use matchbook_domain::Receipt;
use serde_json::{Value, json};

use crate::harness::{App, Client, Reply, Table};

fn draw() -> Value {
    json!([{"type": "draw", "seat": 0}])
}

fn energy() -> Value {
    json!({"type": "attach_energy", "seat": 0, "card": "Fire Energy"})
}

/// Sends the body from each client at the same moment.
fn race(clients: &[Client], path: &str, body: &Value) -> Vec<Reply> {
    let start = std::sync::Barrier::new(clients.len());
    std::thread::scope(|scope| {
        let send = |client: &Client| {
            start.wait();
            client.post(path, body)
        };
        let threads: Vec<_> = clients.iter().map(|c| scope.spawn(move || send(c))).collect();
        threads.into_iter().map(|thread| thread.join().unwrap()).collect()
    })
}

#[test]
fn an_append_answers_a_genuine_receipt_for_its_last_event() {
    let app = App::start();
    let answer = Table::set_up(&app).play(draw());
    let receipt: Receipt = serde_json::from_value(answer["receipt"].clone()).unwrap();
    let last = answer["events"].as_array().unwrap().last().unwrap();
    assert!(receipt.is_genuine());
    assert_eq!(json!([receipt.seq, receipt.hash]), json!([last["seq"], last["hash"]]));
}

#[test]
fn a_refused_action_takes_its_whole_request_with_it() {
    let app = App::start();
    let table = Table::set_up(&app);
    let seq = table.seq();
    let reply = table.send(&app.admin(), json!([draw()[0], energy(), energy()]));
    let problem = reply.problem(422, "pokemon.energy.once_per_turn");
    assert_eq!((&problem["action"], &problem["verdict"]), (&json!(2), &json!("irregular")));
    assert!(problem["expected"].is_string());
    assert_eq!(table.seq(), seq);
}

#[test]
fn only_staff_can_flag_and_the_audit_lists_it() {
    let app = App::start();
    let table = Table::set_up(&app);
    table.play(json!([draw()[0], energy()]));
    let flagged = json!({"actions": [energy()], "on_violation": "flag"});
    table.seat(0).post(&table.at("/actions"), &flagged).problem(403, "forbidden");
    let seq = table.staff("scorer").post(&table.at("/actions"), &flagged).ok()["seq"].clone();

    let violations = app.admin().get(&table.at("/audit")).ok()["violations"].take();
    assert_eq!(violations.as_array().unwrap().len(), 1);
    assert_eq!(violations[0]["code"], "pokemon.energy.once_per_turn");
    assert_eq!(violations[0]["seq"], seq);
}

#[test]
fn a_dry_run_stores_nothing_and_uses_no_key() {
    let app = App::start();
    let table = Table::set_up(&app);
    let (client, seq) = (app.admin().header("Idempotency-Key", "k"), table.seq());
    let tried = client.post(&table.at("/actions?dry_run=true"), json!({"actions": draw()})).ok();
    assert!(tried["receipt"].is_null());
    assert_eq!(table.seq(), seq);
    assert_eq!(table.send(&client, draw()).ok()["seq"], tried["seq"]);
}

#[test]
fn an_action_for_another_table_is_stale() {
    let app = App::start();
    let table = Table::set_up(&app);
    let seq = table.seq();
    let send = |expected| {
        app.admin()
            .post(&table.at("/actions"), json!({"actions": draw(), "expected_seq": expected}))
    };
    assert_eq!(send(seq - 1).problem(409, "stale")["seq"], seq);
    send(seq + 1).problem(409, "stale");
    table.play(json!([{"type": "release_secrets"}]));
    send(seq).ok();
}

#[test]
fn a_retry_gets_the_first_answer_and_is_stored_once() {
    let app = App::start();
    let table = Table::set_up(&app);
    let (path, body) =
        (table.at("/actions"), json!({"actions": draw(), "expected_seq": table.seq()}));
    let keyed = |client: Client| client.header("Idempotency-Key", "one");
    table.send(&keyed(app.admin()), json!([energy()])).problem(422, "pokemon.draw.first");

    let first = keyed(app.admin()).post(&path, &body).ok();
    let seq = table.play(json!([energy()]))["seq"].clone();
    assert_eq!(keyed(app.admin()).post(&path, &body).ok(), first);
    let other = app.second_node();
    assert_eq!(keyed(other.admin()).post(&path, &body).ok(), first);
    assert_eq!(table.seq(), seq);

    let pass = json!([{"type": "pass", "seat": 0}]);
    table.send(&keyed(app.admin()), pass.clone()).problem(422, "idempotency_key_reused");
    table.send(&keyed(table.staff("scorer")), pass).ok();
}

#[test]
fn retries_that_race_on_two_nodes_all_get_one_answer() {
    let first = App::start();
    let second = first.second_node();
    let clients =
        [&first, &second, &first, &second].map(|app| app.admin().header("Idempotency-Key", "k"));
    let opening = json!({"ruleset": "pokemon-dp", "seats": [{"name": "A"}, {"name": "B"}]});
    let opened: Vec<_> = race(&clients, "/v1/matches", &opening).iter().map(Reply::ok).collect();
    assert!(opened.iter().all(|answer| *answer == opened[0]));
    assert_eq!(first.sql("SELECT count(*) FROM players").unwrap(), [["2"]]);

    let table = Table::set_up(&first);
    let clients = clients.map(|client| client.header("Idempotency-Key", "draw"));
    let replies = race(&clients, &table.at("/actions"), &json!({"actions": draw()}));
    assert!(replies.iter().all(|reply| reply.ok() == replies[0].json));
    assert_eq!(replies[0].json["seq"], table.seq());
}

#[test]
fn of_two_nodes_racing_on_one_match_exactly_one_wins() {
    let first = App::start();
    let second = first.second_node();
    let table = Table::set_up(&first);
    let clients = [&first, &second, &first, &second].map(App::admin);
    for seat in (0..12).map(|turn| turn % 2) {
        let turn = json!([{"type": "draw", "seat": seat}, {"type": "pass", "seat": seat}]);
        let body = json!({"actions": turn, "expected_seq": table.seq()});
        let mut statuses: Vec<_> =
            race(&clients, &table.at("/actions"), &body).iter().map(|reply| reply.status).collect();
        statuses.sort_unstable();
        assert_eq!(statuses, [200, 409, 409, 409]);
    }
    let shown = first.admin().get(&table.path).ok();
    assert_eq!(shown["games"][0]["turns"], 12);
    assert_eq!(second.admin().all(&table.at("/events")).len() as u64, table.seq());
    assert_eq!(second.admin().get(&table.path).ok(), shown);
}

#[test]
fn each_append_of_a_group_commit_is_stored_or_refused_alone() {
    // More of each kind than a node's threads can send to the database singly.
    const EACH: usize = 20;
    let app = App::start_with(&["--database-timeout", "60000"], &[]);
    let other = app.second_node();
    let [disowned, keyed, outrun, sound] = [(); 4].map(|()| Table::set_up(&app));
    let (revoked, with_key) =
        (disowned.staff("scorer"), app.admin().header("Idempotency-Key", "k"));
    disowned.send(&revoked, draw()).ok();
    keyed.send(&with_key, draw()).ok();
    // The first node's caches learn of neither change.
    let token = revoked.get("/v1/me").ok()["id"].take();
    other.admin().delete(&format!("/v1/tokens/{}", token.as_str().unwrap())).ok();
    outrun.send(&other.admin(), draw()).ok();
    let before = [&disowned, &keyed, &outrun].map(|table| other.admin().get(&table.path).ok());

    let (admin, pass) = (app.admin(), json!([{"type": "pass", "seat": 0}]));
    let kinds = [
        (&disowned, &revoked, pass.clone()),
        (&keyed, &with_key, pass),
        (&outrun, &admin, draw()),
        (&sound, &admin, draw()),
    ];
    let lock = app.lock("streams IN EXCLUSIVE MODE");
    let statuses = std::thread::scope(|scope| {
        let sent = kinds.each_ref().map(|(table, client, actions)| {
            [(); EACH].map(|()| scope.spawn(|| table.send(client, actions.clone()).status))
        });
        app.await_metric("open_requests", (kinds.len() * EACH) as f64);
        drop(lock);
        sent.map(|threads| threads.map(|thread| thread.join().unwrap()))
    });

    let [disowned_got, keyed_got, outrun_got, mut sound_got] = statuses;
    assert_eq!([disowned_got, keyed_got, outrun_got], [[401; EACH], [422; EACH], [422; EACH]]);
    sound_got.sort_unstable();
    assert_eq!(sound_got[..2], [200, 422]);
    assert_eq!([&disowned, &keyed, &outrun].map(|table| admin.get(&table.path).ok()), before);
    assert!(app.metric("batch_size_sum") > app.metric("batch_size_count"));
}

#[test]
fn a_stale_cache_refuses_nothing() {
    let first = App::start();
    let second = first.second_node();
    let table = Table::set_up(&first);
    table.send(&second.admin(), draw()).ok();
    table.play(json!([energy()]));
}

#[test]
fn postgres_itself_refuses_to_change_events() {
    let app = App::start();
    Table::set_up(&app);
    for statement in ["UPDATE events SET body = ''", "DELETE FROM events", "TRUNCATE events"] {
        assert!(app.sql(statement).unwrap_err().contains("append-only"), "{statement}");
    }
}

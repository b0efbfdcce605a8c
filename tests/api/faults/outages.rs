//! A database that is there and yet does not answer.

use serde_json::json;

use super::proxy::Mode;
use super::rig::Rig;
use crate::harness::{Client, Reply, eventually};

/// Opens a match, and gives a request for its first action.
fn first_action(admin: &Client) -> impl Fn() -> Reply + use<> {
    let opening = json!({"ruleset": "pokemon-dp", "seats": [{"name": "Ash"}, {"name": "Gary"}]});
    let opener = admin.header("Idempotency-Key", "opening");
    let opened = once_back(|| opener.post("/v1/matches", &opening)).ok();
    let path = format!("/v1/matches/{}/actions", opened["id"].as_str().unwrap());
    let scorer = admin.header("Idempotency-Key", "first");
    move || scorer.post(&path, json!({"actions": [{"type": "draw_hand", "seat": 0}]}))
}

fn once_back(send: impl Fn() -> Reply) -> Reply {
    eventually("the service to recover", || Some(send()).filter(|reply| reply.status != 503))
}

#[track_caller]
fn assert_unavailable(reply: Reply) {
    reply.problem(503, "unavailable");
    assert_eq!(reply.header("Retry-After"), Some("1"));
    assert!(reply.header("X-Request-Id").is_some());
}

fn stored_actions(rig: &Rig) -> usize {
    rig.sql("SELECT FROM events WHERE action IS NOT NULL AND seq > 1").len()
}

#[test]
fn connections_that_hang_for_ever_are_replaced() {
    let rig = Rig::start();
    let node = rig.node();
    let (admin, act) = (node.admin(), first_action(&node.admin()));

    rig.database.set(Mode::Hang);
    std::thread::scope(|scope| {
        // More than the pool holds.
        for _ in 0..16 {
            scope.spawn(|| assert_unavailable(admin.get("/v1/matches")));
        }
        assert_unavailable(act());
    });
    assert_unavailable(admin.get("/readyz"));
    admin.get("/healthz").ok();
    let is_down = || admin.get("/metrics").text.contains("matchbook_database_up 0").then_some(());
    eventually("the gauge to fall", is_down);

    rig.database.set(Mode::Pass);
    once_back(&act).ok();
    assert_eq!(stored_actions(&rig), 1);
}

#[test]
fn a_retry_is_not_acknowledged_from_a_commit_that_the_standby_lacks() {
    let rig = Rig::start();
    let node = rig.node();
    let act = first_action(&node.admin());
    let waiting = "FROM pg_stat_activity WHERE wait_event = 'SyncRep'";
    let end_waits = || rig.sql(&format!("SELECT pg_terminate_backend(pid, 60000) {waiting}"));

    rig.configure("synchronous_standby_names", "absent");
    // Commits wait only once the checkpointer has seen the setting too.
    eventually("a write to wait", || {
        let reply = node.admin().post("/v1/players", json!({"name": "Misty"}));
        (reply.status == 503 && !end_waits().is_empty()).then_some(())
    });
    // Ending the wait, as a crash would, leaves the commit visible on the primary alone.
    eventually("a local commit", || {
        assert_unavailable(act());
        end_waits();
        (stored_actions(&rig) == 1).then_some(())
    });
    eventually("the retry to wait for the standby", || {
        assert_unavailable(act());
        rig.sql(&format!("SELECT {waiting}")).pop()
    });

    rig.configure("synchronous_standby_names", "");
    once_back(&act).ok();
    assert_eq!(stored_actions(&rig), 1);
}

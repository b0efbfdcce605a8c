//! Faults under load. Whatever was acknowledged must be stored exactly once.

mod audit;
mod courier;
mod hall;
mod load;
mod outages;
mod proxy;
mod rig;

use std::collections::HashMap;
use std::sync::atomic::{AtomicU64, Ordering::SeqCst};
use std::time::{Duration, Instant};
use std::{env, fs, thread};

use serde_json::Value;
use sha2::{Digest, Sha256};

use self::hall::{Hall, Held};
use self::load::{HALLS, Load, Played, SCORERS, Scorer};
use self::proxy::{Mode, Proxy};
use self::rig::{Node, Rig};
use crate::harness::{eventually, sample, temp_folder};

#[derive(Clone, Copy, Debug)]
enum Fault {
    KillServer,
    KillPostgres,
    CutConnections,
    CancelRequests,
    LoseReplies,
    TwoNodesOneMatch,
    RefuseWrites,
}

const FAULTS: [Fault; 7] = [
    Fault::KillServer,
    Fault::KillPostgres,
    Fault::CutConnections,
    Fault::CancelRequests,
    Fault::LoseReplies,
    Fault::TwoNodesOneMatch,
    Fault::RefuseWrites,
];

#[test]
fn every_acknowledged_action_is_stored_exactly_once() {
    let count = setting("MATCHBOOK_FAULTS", sample(2 * FAULTS.len() as u64, 1000));
    let seed = setting("MATCHBOOK_FAULT_SEED", 1);
    let (rig, started) = (Rig::start(), Instant::now());
    let mut nodes = [rig.node(), rig.node()];
    let load = &Load { urls: nodes.each_ref().map(Node::url), ..Load::default() };

    let (played, held): (Vec<_>, Vec<_>) = thread::scope(|scope| {
        let scorer = |number| {
            scope.spawn(move || Ending(load).after(|| Scorer::new(load, number).run(seed)))
        };
        let hall =
            |number| scope.spawn(move || Ending(load).after(|| Hall::new(load, number).run()));
        let scorers: Vec<_> = (0..SCORERS).map(scorer).collect();
        let halls: Vec<_> = (SCORERS..SCORERS + HALLS).map(hall).collect();
        Ending(load).after(|| {
            for (fault, dice) in schedule(seed).take(count as usize) {
                everyone_advances(load);
                thread::sleep(Duration::from_millis((dice[1] % 32).into()));
                inject(fault, usize::from(dice[2] % 2), &rig, &mut nodes, load);
            }
            everyone_advances(load);
        });
        (
            scorers.into_iter().flat_map(|scorer| scorer.join().unwrap()).collect(),
            halls.into_iter().flat_map(|hall| hall.join().unwrap()).collect(),
        )
    });
    let seconds = started.elapsed().as_secs();

    let queues = "SELECT FROM follow_ups UNION ALL SELECT FROM search_queue";
    eventually("the queues to drain", || rig.sql(queues).is_empty().then_some(()));
    assert_stored_once(&rig, &played);
    let opened = rig.sql("SELECT FROM tournaments").len();
    assert_eq!(opened, held.len(), "each tournament is opened once");
    let courier = courier::Courier::new(load);
    for event in &held {
        let differences = audit::differences(&rig, &courier, event);
        assert!(differences.is_empty(), "tournament {}: {differences:#?}", event.id);
    }
    let receipts = played.iter().flat_map(|played| &played.receipts);
    let report = check(&rig, receipts.chain(held.iter().flat_map(Held::receipts)).collect());
    audit::assert_finds_planted_faults(&rig, &courier, &held[0]);

    let sum = |counts: &[AtomicU64]| counts.iter().map(|count| count.load(SeqCst)).sum::<u64>();
    let (actions, writes) = (sum(&load.progress[..SCORERS]), sum(&load.progress[SCORERS..]));
    let Load { unanswered, unavailable, slowest_unavailable_ms: slowest, races, .. } = load;
    println!("{count} faults in {seconds} s, seed {seed}. Each stored once:");
    println!(
        "{actions} actions in {} matches, {writes} writes in {opened} tournaments",
        played.len()
    );
    println!("{races:?} races, {unanswered:?} requests unanswered, {unavailable:?} answered 503");
    println!("The slowest 503 took {slowest:?} ms\n{report}");
}

fn setting(name: &str, default: u64) -> u64 {
    env::var(name).map_or(default, |value| value.parse().expect("a number"))
}

/// Stops the whole load when dropped, so that a failure anywhere ends the test.
struct Ending<'a>(&'a Load);

impl Ending<'_> {
    fn after<T>(self, work: impl FnOnce() -> T) -> T {
        work()
    }
}

impl Drop for Ending<'_> {
    fn drop(&mut self) {
        self.0.is_over.store(true, SeqCst);
    }
}

/// Endless rounds, each with every kind of fault in a shuffled order. The bytes that come with a
/// fault choose its delay and its target.
fn schedule(seed: u64) -> impl Iterator<Item = (Fault, [u8; 32])> {
    (0_u64..).flat_map(move |round| {
        let dice = |fault| Sha256::digest(format!("{seed} {round} {fault:?}")).into();
        let mut faults: [(_, [u8; 32]); _] = FAULTS.map(|fault| (fault, dice(fault)));
        faults.sort_by_key(|(_, dice)| *dice);
        faults
    })
}

/// Keeps the fault up until it has hit some requests. `side` chooses the node or the connection.
fn inject(fault: Fault, side: usize, rig: &Rig, nodes: &mut [Node; 2], load: &Load) {
    match fault {
        Fault::KillServer => rig.kill_and_restart(&mut nodes[side]),
        Fault::KillPostgres => rig.kill_postgres(),
        Fault::CutConnections if side == 0 => rig.database.cut(),
        Fault::CutConnections => nodes.iter().for_each(|node| node.proxy.cut()),
        Fault::CancelRequests => spoil(&nodes[side].proxy, Mode::Cancel),
        Fault::LoseReplies => {
            spoil(&nodes[side].proxy, Mode::LoseReplies);
            everyone_advances(load);
            spoil(&rig.database, Mode::LoseReplies);
        }
        Fault::TwoNodesOneMatch => {
            load.is_racing.store(true, SeqCst);
            rises(&load.races, 16);
            load.is_racing.store(false, SeqCst);
        }
        Fault::RefuseWrites => {
            rig.configure("default_transaction_read_only", "on");
            rises(&load.unavailable, 8);
            rig.configure("default_transaction_read_only", "off");
        }
    }
}

fn spoil(proxy: &Proxy, mode: Mode) {
    let enough = proxy.hits() + 6;
    proxy.set(mode);
    eventually("spoilt messages", || (proxy.hits() >= enough).then_some(()));
    proxy.set(Mode::Pass);
}

#[track_caller]
fn rises(counter: &AtomicU64, by: u64) {
    let enough = counter.load(SeqCst) + by;
    eventually("the load to go on", || (counter.load(SeqCst) >= enough).then_some(()));
}

/// The service has recovered when every scorer and hall is being answered again.
fn everyone_advances(load: &Load) {
    let before = load.progress.each_ref().map(|count| count.load(SeqCst));
    let has_advanced = |(count, before): (&AtomicU64, u64)| count.load(SeqCst) >= before + 2;
    eventually("recovery", || {
        assert!(!load.is_over.load(SeqCst), "a scorer or a hall has failed");
        load.progress.iter().zip(before).all(has_advanced).then_some(())
    });
}

/// Asserts that each receipt has exactly one stored action, and that no other action is stored
/// outside the tournaments.
fn assert_stored_once(rig: &Rig, played: &[Played]) {
    let rows = rig.sql(
        "SELECT stream, max(seq), string_agg(seq::text, ' ' ORDER BY seq) FILTER (WHERE action IS NOT NULL)
         FROM events WHERE stream NOT IN (
             SELECT id FROM tournaments UNION ALL SELECT id FROM matches WHERE tournament IS NOT NULL
         ) GROUP BY stream",
    );
    let stored: HashMap<_, _> = rows.iter().map(|row| (&row[0], (&row[1], &row[2]))).collect();
    assert_eq!(stored.len(), played.len(), "each match is opened once");
    for Played { id, receipts } in played {
        let (head, actions) = stored[id];
        let acknowledged: Vec<_> = receipts.iter().map(|it| it["seq"].as_u64().unwrap()).collect();
        assert_eq!(head.parse().ok(), acknowledged.last().copied(), "the head of {id}");
        let actions = actions.split_whitespace().map(|seq| seq.parse::<u64>().unwrap());
        let answers = actions.map(|seq| acknowledged.partition_point(|&last| last < seq));
        assert!(answers.filter(|&answer| answer > 0).eq(1..receipts.len()), "the actions of {id}");
    }
}

/// Every chain verifies, holds every receipt, and replays to the stored projections.
fn check(rig: &Rig, receipts: Vec<&Value>) -> String {
    let folder = temp_folder();
    let file = folder.path().join("receipts.json");
    fs::write(&file, serde_json::to_vec(&receipts).unwrap()).unwrap();
    let output = rig.check().arg("--receipt").arg(file).output().unwrap();
    let report = String::from_utf8_lossy(&output.stdout).into_owned();
    assert!(output.status.success(), "{report}{}", String::from_utf8_lossy(&output.stderr));
    report
}

//! Appends over HTTP against a bare `INSERT` through pgbench, on one PostgreSQL, in turns.

pub mod support;

use std::collections::VecDeque;
use std::fs;
use std::io::Write;
use std::time::{Duration, Instant};

use futures_util::future::join_all;
use matchbook_domain::games::RULESETS;
use serde_json::json;

use self::support::busy::Busy;
use self::support::harness::{App, Table, command, temp_folder};
use self::support::load::{self, Connection};
use self::support::{Script, millis, number, percentile};

const ROUNDS: usize = 7;
const SECONDS: u64 = 3;
const SCRIPTS_PER_RULESET: u64 = 12;

fn main() {
    let app = App::start();
    app.sql("CREATE TABLE bare (id bigint GENERATED ALWAYS AS IDENTITY PRIMARY KEY, body bytea)")
        .unwrap();
    let seeds = 0..SCRIPTS_PER_RULESET;
    let scripts = seeds.flat_map(|seed| RULESETS.iter().map(move |&it| Script::new(it, 1, seed)));
    let scripts: Vec<_> = scripts.collect();
    let mut scripts = scripts.iter().cycle();

    println!("Flushing 8 KiB to this disk takes {:.2} ms", millis(flush_time()));
    if !std::env::args().any(|arg| arg == "64") {
        compare(&app, &mut scripts, 1);
    }
    let ratio = compare(&app, &mut scripts, 64);
    let events = number(&app, "SELECT count(*) FROM events");
    let actions = number(&app, "SELECT count(action) FROM events");
    let bytes = "SELECT pg_total_relation_size('events') + pg_total_relation_size('streams')";
    let bytes = number(&app, bytes) / events;
    println!("{events} events, {:.2} an action, {bytes:.0} bytes each on disk", events / actions);
    println!("append/insert: {ratio:.2}");
}

/// Requests a second, and milliseconds.
#[derive(Clone, Copy)]
struct Round {
    rate: f64,
    p50: f64,
    p99: f64,
}

impl Round {
    fn new(mut latencies: Vec<Duration>, seconds: f64) -> Self {
        let [p50, p99] = [0.5, 0.99].map(|share| millis(percentile(&mut latencies, share)));
        Self { rate: latencies.len() as f64 / seconds, p50, p99 }
    }

    fn report(name: &str, rounds: &[Self]) -> f64 {
        let of = |figure: fn(&Self) -> f64, share| {
            percentile(&mut rounds.iter().map(figure).collect::<Vec<_>>(), share)
        };
        let [least, rate, most] = [0.0, 0.5, 1.0].map(|share| of(|round| round.rate, share));
        let (p50, p99) = (of(|round| round.p50, 0.5), of(|round| round.p99, 0.5));
        println!(
            "  {name}: {rate:.0}/s ({least:.0} to {most:.0}), p50 {p50:.2} ms, p99 {p99:.2} ms"
        );
        rate
    }
}

fn compare<'a>(app: &App, scripts: &mut impl Iterator<Item = &'a Script>, writers: usize) -> f64 {
    let mut queues = vec![VecDeque::new(); writers];
    let (mut inserts, mut appends, mut costs) = (Vec::new(), Vec::new(), Vec::new());
    let queued = |queues: &[VecDeque<_>]| queues.iter().map(VecDeque::len).sum::<usize>();
    for _ in 0..ROUNDS {
        let insert = pgbench(app, writers);
        let enough = (2.0 * insert.rate) as usize * SECONDS as usize / writers;
        for queue in &mut queues {
            while queue.len() < enough {
                queue.extend(prepare(app, scripts.next().unwrap()));
            }
        }
        inserts.push(insert);
        let (before, waiting) = (Busy::so_far(app), queued(&queues));
        appends.push(load::block_on(append(app, &mut queues)));
        costs.push(Busy::so_far(app).micros_since(&before, waiting - queued(&queues)));
    }
    println!("{writers} at once, medians of {ROUNDS} rounds of {SECONDS} s:");
    let ratio = Round::report("append", &appends) / Round::report("insert", &inserts);
    let [server, database, client] = [0, 1, 2]
        .map(|part| percentile(&mut costs.iter().map(|it| it[part]).collect::<Vec<_>>(), 0.5));
    println!(
        "  processor, µs an append: server {server:.0}, PostgreSQL {database:.0}, client {client:.0}"
    );
    println!("  ratio: {ratio:.2}");
    ratio
}

/// Opens a match with a scorer's token of its own, and gives the requests that play it.
fn prepare(app: &App, script: &Script) -> Vec<Vec<u8>> {
    let table = Table::open(app, script.opening.clone());
    let issued = app.admin().post("/v1/tokens", json!({"role": "scorer", "match": table.id})).ok();
    let token = issued["token"].as_str().unwrap();
    script.actions.iter().map(|action| load::action(&table.path, token, action)).collect()
}

async fn append(app: &App, queues: &mut [VecDeque<Vec<u8>>]) -> Round {
    let started = Instant::now();
    let write = async |queue: &mut VecDeque<Vec<u8>>| {
        let (mut connection, mut latencies) = (Connection::open(&app.url).await, Vec::new());
        while started.elapsed().as_secs() < SECONDS
            && let Some(request) = queue.pop_front()
        {
            latencies.push(connection.time(&request).await);
        }
        latencies
    };
    let latencies = join_all(queues.iter_mut().map(write)).await.concat();
    Round::new(latencies, started.elapsed().as_secs_f64())
}

fn pgbench(app: &App, clients: usize) -> Round {
    let folder = temp_folder();
    let insert = format!("INSERT INTO bare (body) VALUES ('{}');", "x".repeat(250));
    fs::write(folder.path().join("insert.sql"), insert).unwrap();
    let output = command("pgbench")
        .args(["--no-vacuum", "--protocol=prepared", "--file=insert.sql", "--log"])
        .args([format!("--client={clients}"), format!("--time={SECONDS}")])
        .arg(&app.database_url)
        .current_dir(&folder)
        .output()
        .expect("pgbench is on the PATH");
    assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));

    let files = fs::read_dir(&folder).unwrap().map(|entry| entry.unwrap().path());
    let logs = files.filter(|path| !path.ends_with("insert.sql"));
    let log: String = logs.map(|path| fs::read_to_string(path).unwrap()).collect();
    let micros = log.lines().map(|line| line.split(' ').nth(2).unwrap().parse().unwrap());
    let round = Round::new(micros.map(Duration::from_micros).collect(), SECONDS as f64);
    // pgbench's own figure leaves out the time that connecting took.
    let report = String::from_utf8_lossy(&output.stdout);
    let rate = report.split("tps = ").nth(1).and_then(|rest| rest.split(' ').next());
    Round { rate: rate.unwrap().parse().unwrap(), ..round }
}

fn flush_time() -> Duration {
    let folder = temp_folder();
    let mut file = fs::File::create(folder.path().join("flushed")).unwrap();
    let flush = |_| {
        file.write_all(&[1; 8192]).unwrap();
        let started = Instant::now();
        file.sync_data().unwrap();
        started.elapsed()
    };
    percentile(&mut (0..200).map(flush).collect::<Vec<_>>(), 0.5)
}

//! Appends over HTTP against a bare `INSERT` through pgbench, on one PostgreSQL, in turns.

pub mod support;

use std::collections::VecDeque;
use std::fs;
use std::io::Write;
use std::iter::Cycle;
use std::rc::Rc;
use std::slice::Iter;
use std::time::{Duration, Instant};

use futures_util::future::join_all;
use matchbook_domain::games::RULESETS;

use self::support::busy::Busy;
use self::support::harness::{App, Table, command, temp_folder};
use self::support::load::{self, Connection};
use self::support::{RealDecks, Script, await_follow_ups, is_wanted, millis, number, percentile};

const ROUNDS: usize = 5;
const SECONDS: u64 = 2;
const SCRIPTS_PER_RULESET: u64 = 12;

/// One way of appending. Each has a server and a database of its own, so that none inherits
/// another's larger indexes.
struct Contestant {
    name: &'static str,
    app: App,
    scripts: Rc<[Script]>,
    query: &'static str,
}

/// The arguments `1` and `64` choose the number of writers.
fn main() {
    let bare = App::start();
    bare.sql("CREATE TABLE bare (id bigint GENERATED ALWAYS AS IDENTITY PRIMARY KEY, body bytea)")
        .unwrap();
    let field = contestants();
    println!("Flushing 8 KiB to this disk takes {:.2} ms", millis(flush_time()));
    for writers in [1, 64].into_iter().filter(|writers| is_wanted(&writers.to_string())) {
        compare(&bare, &field, writers);
    }
    let app = &field[0].app;
    let events = number(app, "SELECT count(*) FROM events");
    let actions = number(app, "SELECT count(action) FROM events");
    let bytes = "SELECT pg_total_relation_size('events') + pg_total_relation_size('streams')";
    let bytes = number(app, bytes) / events;
    println!("{events} events, {:.2} an action, {bytes:.0} bytes each on disk", events / actions);
    let key = "SELECT pg_total_relation_size('idempotency_keys') / count(*) FROM idempotency_keys";
    println!("An idempotency key takes {} bytes", number(app, key));
}

fn contestants() -> Vec<Contestant> {
    const NO_PROMPT: &str = "?prompt=false";
    let seeds = || 0..SCRIPTS_PER_RULESET;
    let games = || seeds().flat_map(|seed| RULESETS.iter().map(move |&it| (it, seed)));
    let scripts: Rc<[_]> = games().map(|(it, seed)| Script::declared(it, seed)).collect();
    let entry = |name, app, scripts, query| Contestant { name, app, scripts, query };
    let mut field = vec![
        entry("append", App::start(), scripts.clone(), ""),
        entry("without the prompt", App::start(), scripts, NO_PROMPT),
    ];
    if let Some(app) = support::earlier_release(&[]) {
        let program = std::env::var("MATCHBOOK_EARLIER").unwrap();
        let record = |(ruleset, seed)| Script::recorded(&app, &program, ruleset, seed);
        let scripts: Rc<[_]> = games().map(record).collect();
        field.push(entry("the earlier release", app, scripts.clone(), ""));
        field.push(entry("its matches in this build", App::start(), scripts, ""));
    }
    for (name, card_text, query) in [
        ("real decks, declared", "declared", ""),
        ("real decks, read", "read", ""),
        ("real decks, declared, without the prompt", "declared", NO_PROMPT),
        ("real decks, read, without the prompt", "read", NO_PROMPT),
    ] {
        let app = App::start();
        let Some(decks) = RealDecks::import(&app) else { break };
        let scripts = seeds().map(|seed| decks.script(card_text, seed)).collect();
        field.push(entry(name, app, scripts, query));
    }
    field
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

/// A contestant's requests to come, and what its rounds have measured.
struct Run<'a> {
    contestant: &'a Contestant,
    scripts: Cycle<Iter<'a, Script>>,
    queues: Vec<VecDeque<Vec<u8>>>,
    rounds: Vec<Round>,
    costs: Vec<[f64; 3]>,
}

impl Run<'_> {
    /// Each writer has at least `enough` requests ready.
    fn round(&mut self, enough: usize) {
        let Contestant { app, query, .. } = self.contestant;
        for queue in &mut self.queues {
            while queue.len() < enough {
                queue.extend(prepare(app, self.scripts.next().unwrap(), query));
            }
        }
        let queued = |queues: &[VecDeque<_>]| queues.iter().map(VecDeque::len).sum::<usize>();
        await_follow_ups(app);
        let (before, waiting) = (Busy::so_far(app), queued(&self.queues));
        self.rounds.push(load::block_on(append(app, &mut self.queues)));
        assert!(self.queues.iter().any(|queue| !queue.is_empty()), "the requests ran out");
        await_follow_ups(app);
        self.costs.push(Busy::so_far(app).micros_since(&before, waiting - queued(&self.queues)));
    }
}

fn compare<'a>(bare: &App, field: &'a [Contestant], writers: usize) {
    let run = |contestant: &'a Contestant| Run {
        contestant,
        scripts: contestant.scripts.iter().cycle(),
        queues: vec![VecDeque::new(); writers],
        rounds: Vec::new(),
        costs: Vec::new(),
    };
    let (mut runs, mut inserts): (Vec<_>, _) = (field.iter().map(run).collect(), Vec::new());
    for _ in 0..ROUNDS {
        inserts.push(pgbench(bare, writers));
        let fastest = inserts.iter().map(|round| round.rate as usize).max().unwrap();
        runs.iter_mut().for_each(|run| run.round(fastest * SECONDS as usize * 3 / 4 / writers));
    }
    println!("{writers} at once, medians of {ROUNDS} rounds of {SECONDS} s:");
    let insert = Round::report("insert", &inserts);
    for Run { contestant, rounds, costs, .. } in runs {
        let ratio = Round::report(contestant.name, &rounds) / insert;
        let [server, database, client] = [0, 1, 2]
            .map(|part| percentile(&mut costs.iter().map(|it| it[part]).collect::<Vec<_>>(), 0.5));
        println!(
            "    ratio {ratio:.2}; µs each: server {server:.0}, PostgreSQL {database:.0}, client {client:.0}"
        );
    }
}

/// Opens a match with a scorer's token of its own, and gives the requests that play it.
fn prepare(app: &App, script: &Script, query: &str) -> Vec<Vec<u8>> {
    let table = Table::open(app, script.opening.clone());
    let (token, address) = (support::scorer_token(app, &table), table.at("/actions") + query);
    script.actions.iter().map(|action| load::action_at(&address, &token, action)).collect()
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

//! What 1,000 spectators and some busy readers cost a scorekeeper, and whether their streams last
//! through an undo and a ruling.

pub mod support;

use std::cell::{Cell, RefCell};
use std::sync::mpsc;
use std::thread;
use std::time::{Duration, Instant};

use futures_util::future::{join, join_all};
use serde_json::json;
use sha2::{Digest, Sha256};

use self::support::harness::{App, Table};
use self::support::load::{self, Connection};
use self::support::{flip, match_of, millis, percentile};

const STREAMS: usize = 1000;
const READERS: usize = 4;
const EVENTS: usize = 2000;
const ROUNDS: usize = 5;
const APPENDS: usize = 300;
/// Between two appends. It is far quicker than any scorekeeper, and lets every stream keep up.
const PAUSE: Duration = Duration::from_millis(10);
/// How long the streams get to deliver what they still owe.
const GRACE: Duration = Duration::from_secs(10);
/// The tests' servers wait far longer for the database than a real one does.
const USUAL_TIMEOUT: &[&str] = &["--database-timeout", "1500"];

fn main() {
    support::allow_many_sockets();
    let mut field = vec![("This build", App::start_with(USUAL_TIMEOUT, &[]))];
    field.extend(support::earlier_release(USUAL_TIMEOUT).map(|app| ("The earlier release", app)));
    let mut runs: Vec<_> = field.iter().map(|_| (Vec::new(), Vec::new(), Vec::new())).collect();
    for _ in 0..ROUNDS {
        for ((_, app), (alone, watched, whole)) in field.iter().zip(&mut runs) {
            let table = match_of(app, EVENTS);
            alone.extend(keep_score(app, &table));
            let (latencies, streams) = with_a_crowd(app, &table);
            watched.extend(latencies);
            whole.push(streams);
        }
    }
    for ((name, _), (alone, watched, whole)) in field.iter().zip(runs) {
        let [alone, watched] =
            [alone, watched].map(|mut all| [0.5, 0.99].map(|it| millis(percentile(&mut all, it))));
        println!("{name}, p50 and p99: {alone:.2?} ms alone, {watched:.2?} ms with the crowd");
        println!("  ratio of p99: {:.2}", watched[1] / alone[1]);
        println!("  of {STREAMS} streams, open and whole after an undo and a ruling: {whole:?}");
    }
}

fn keep_score(app: &App, table: &Table) -> Vec<Duration> {
    let token = support::scorer_token(app, table);
    load::block_on(async {
        let (mut connection, mut latencies) = (Connection::open(&app.url).await, Vec::new());
        // The first loads the match as a scorer knows it.
        for _ in 0..=APPENDS {
            latencies.push(connection.time(&load::action(&table.path, &token, &flip())).await);
            thread::sleep(PAUSE);
        }
        latencies.split_off(1)
    })
}

/// The scorekeeper's times, and how many streams gave every event once and in order.
fn with_a_crowd(app: &App, table: &Table) -> (Vec<Duration>, usize) {
    let ((ready, is_ready), (finish, last)) = (mpsc::channel(), mpsc::channel());
    let (url, path, first) = (app.url.clone(), table.path.clone(), table.seq());
    let crowd = thread::spawn(move || load::block_on(crowd(&url, &path, first, ready, last)));
    is_ready.recv().unwrap();
    let latencies = keep_score(app, table);
    // Release 0.1 can be too busy for these.
    for (route, body) in [
        ("/corrections", json!({"type": "undo"})),
        ("/rulings", json!({"reason": "A slip.", "rewind_to": first})),
    ] {
        let send = || Some(app.admin().post(&table.at(route), &body)).filter(|it| it.status != 503);
        support::harness::eventually(route, send).ok();
    }
    let hashes = support::harness::eventually("the events", || {
        let page = app.anonymous().get(&table.at(&format!("/events?after={first}&limit=1000")));
        let events = page.json["items"].as_array()?.iter();
        Some(events.map(|event| event["hash"].as_str().unwrap().to_owned()).collect::<String>())
    });
    finish.send(Sha256::digest(hashes).into()).unwrap();
    (latencies, crowd.join().unwrap())
}

/// `last` gives the digest of the hashes of all the events that a stream must have sent.
async fn crowd(
    url: &str,
    path: &str,
    first: u64,
    ready: mpsc::Sender<()>,
    last: mpsc::Receiver<[u8; 32]>,
) -> usize {
    let mut streams = Vec::new();
    for _ in 0..STREAMS {
        let mut stream = Connection::open(url).await;
        stream.send(&load::get(&format!("{path}/stream?after={first}"))).await;
        stream.hear(":\n\n").await;
        streams.push(stream);
    }
    ready.send(()).unwrap();
    // The text is only kept while the clock runs, since this client shares the server's cores.
    let heard: Vec<_> = streams.iter().map(|_| RefCell::new(Some(Vec::new()))).collect();
    let listening = join_all(streams.into_iter().zip(&heard).map(async |(stream, heard)| {
        stream.listen(|piece| heard.borrow_mut().as_mut().unwrap().extend_from_slice(piece)).await;
        heard.take();
    }));
    let is_over = Cell::new(false);
    let reading = join_all((0..READERS).map(|_| read(url, path, first, &is_over)));
    let counting = async {
        let expected = loop {
            match last.try_recv() {
                Ok(expected) => break expected,
                Err(_) => tokio::time::sleep(PAUSE).await,
            }
        };
        is_over.set(true);
        let is_whole = |heard: &&RefCell<Option<Vec<u8>>>| {
            heard.borrow().as_deref().is_some_and(|text| digest_of_hashes(text) == expected)
        };
        let started = Instant::now();
        loop {
            tokio::time::sleep(Duration::from_secs(1)).await;
            let whole = heard.iter().filter(is_whole).count();
            if whole == STREAMS || started.elapsed() > GRACE {
                break whole;
            }
        }
    };
    tokio::select! {
        whole = counting => whole,
        _ = join(listening, reading) => 0,
    }
}

fn digest_of_hashes(stream: &[u8]) -> [u8; 32] {
    let text = String::from_utf8_lossy(stream);
    let hashes = text.split(r#""hash":""#).skip(1).filter_map(|rest| rest.get(..64));
    Sha256::digest(hashes.collect::<String>()).into()
}

/// Asks without a token and without a pause for what a replay page does.
async fn read(url: &str, path: &str, first: u64, is_over: &Cell<bool>) {
    let routes = [String::new(), format!("/events?after={}", first - 100), format!("?at={first}")];
    let requests = routes.map(|route| load::get(&format!("{path}{route}")));
    let mut connection = Connection::open(url).await;
    for request in requests.iter().cycle().take_while(|_| !is_over.get()) {
        connection.ask(request).await;
    }
}

//! Times compiling every card text, and importing the real battle logs. It needs `MATCHBOOK_CORPUS`.

use std::hint::black_box;
use std::time::{Duration, Instant};

use matchbook_core::{Catalogue, Game, Viewer};
use matchbook_pokemon::live_log::LiveLog;
use matchbook_pokemon::{Pokemon, text};
use matchbook_testkit::{corpus, sender_as};
use rand::SeedableRng;
use rand_chacha::ChaCha8Rng;
use uuid::Uuid;

const ROUNDS: usize = 7;

fn timed(work: impl FnOnce()) -> Duration {
    let start = Instant::now();
    work();
    start.elapsed()
}

fn main() {
    let cards = Catalogue::new(Pokemon::read_cards(&corpus::files("pokemon/cards")).unwrap().cards);
    let mut texts = 0;
    let compiling = timed(|| texts = cards.iter().map(|card| text::printed(card).len()).sum());
    println!("Compiling {texts} texts: {compiling:.0?}");

    let mut logs = corpus::files("pokemon/live-logs");
    logs.retain(|(path, _)| path.ends_with(".txt"));
    let import = |bytes: &[u8]| {
        let mut rng = ChaCha8Rng::seed_from_u64(0);
        let mut sender = sender_as(Viewer::Judge, true, &cards, &mut rng);
        black_box(LiveLog::parse(bytes).unwrap().import(Uuid::nil(), None, &mut sender).unwrap());
    };
    let best = |bytes: &[u8]| (0..ROUNDS).map(|_| timed(|| import(bytes))).min().unwrap();
    let all: Duration = logs.iter().map(|(_, bytes)| best(bytes)).sum();
    println!("Importing {} logs, each the best of {ROUNDS} times: {all:.0?}", logs.len());
}

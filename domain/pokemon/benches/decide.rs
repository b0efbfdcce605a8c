//! Times `decide` over the bots' games, with card text declared and with it read.
//!
//! The bots declare no effects, so the figure for `declared` is the least that it can be. With
//! `MATCHBOOK_CORPUS` set, two real Standard decks play too.

use std::time::{Duration, Instant};

use matchbook_core::{Bot, Catalogue, DeckList, Game, Opening, Rules, Ruleset, Sender};
use matchbook_pokemon::{DP, Edition, Facts, Pokemon, STANDARD};
use matchbook_testkit::corpus;
use rand::SeedableRng;
use rand_chacha::ChaCha8Rng;
use serde_json::{Value, json};
use uuid::Uuid;

const GAMES: u64 = 40;

fn main() {
    let demo = Catalogue::new(Pokemon::demo_cards());
    for (rules, edition) in [(&DP, Edition::Dp), (&STANDARD, Edition::Standard)] {
        let lists = Vec::from_iter(Pokemon::demo_decks(edition).into_iter().map(Vec::from));
        compare(&format!("{}, demo decks", rules.id()), rules, &demo, &lists);
    }
    if std::env::var_os("MATCHBOOK_CORPUS").is_some() {
        let cards = Pokemon::read_cards(&corpus::files("pokemon/cards")).unwrap().cards;
        let list = |name| corpus::read(&format!("pokemon/decklists/{name}.txt"));
        let lists = ["ptcgl-energy-pseudo-set", "ptcgl-german-labels"].map(list);
        compare("pokemon-standard, real decks", &STANDARD, &Catalogue::new(cards), &lists);
    }
}

fn compare(
    name: &str,
    rules: &'static Rules<Pokemon>,
    cards: &Catalogue<Facts>,
    lists: &[Vec<u8>],
) {
    let decks = Vec::from_iter(lists.iter().map(|list| Pokemon::read_deck(list, cards).unwrap().0));
    let mut times = [Vec::new(), Vec::new()];
    // The two take turns, so that a busy machine slows both alike.
    for seed in 0..GAMES {
        for (card_text, times) in ["declared", "read"].into_iter().zip(&mut times) {
            times.extend(play(rules, card_text, cards, &decks, seed));
        }
    }
    let actions = times.each_ref().map(Vec::len);
    let [declared, read] = times.map(|all| all.iter().sum::<Duration>().div_f64(all.len() as f64));
    println!(
        "{name}: an action takes {declared:.1?} declared and {read:.1?} read, {:.2} times as long \
         ({} and {} actions)",
        read.div_duration_f64(declared),
        actions[0],
        actions[1],
    );
}

/// How long each action of one game took to decide, at the quickest of three tries.
fn play(
    rules: &'static Rules<Pokemon>,
    card_text: &str,
    cards: &Catalogue<Facts>,
    decks: &[DeckList<Facts>],
    seed: u64,
) -> Vec<Duration> {
    let (mut rng, mut entropy) = (ChaCha8Rng::seed_from_u64(seed), ChaCha8Rng::seed_from_u64(0));
    let mut sender = Sender::offline(cards, &mut entropy);
    let options = json!({"card_text": card_text});
    let opening = Opening { seats: 2, best_of: 1, options, higher_seed: None, binding: None };
    let mut game = rules.open(Uuid::nil(), &opening, &mut sender).unwrap().after;
    for (seat, deck) in decks.iter().enumerate() {
        let lines = deck.entries.iter().map(|it| json!({"card": it.card.id(), "count": it.count}));
        let action =
            json!({"type": "register_deck", "seat": seat, "cards": Value::from_iter(lines)});
        game = game.decide(&[action.into()], &mut sender).unwrap().after;
    }
    let new_bot = game.looking_ahead(|sight| <Pokemon as Game>::Bot::new(sight, decks, &mut rng));
    let (mut bot, mut times) = (new_bot.unwrap(), Vec::new());
    while game.summary().games.iter().all(|it| it.reason.is_none()) {
        let action = game.looking_ahead(|sight| bot.next(sight, &game.prompt(), &mut rng));
        let actions = [json!(action.unwrap()).into()];
        let tries = [(); 3].map(|()| {
            let start = Instant::now();
            let decided = game.decide(&actions, &mut sender).unwrap();
            (start.elapsed(), decided)
        });
        let (time, decided) = tries.into_iter().min_by_key(|it| it.0).unwrap();
        times.push(time);
        game = decided.after;
        bot.observe(&game.sight().unwrap(), &decided.events, &mut rng);
    }
    times
}

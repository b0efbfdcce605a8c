//! Filters and matchups against a count of the real logs' text. Only the seats' handles and
//! archetypes are taken from the service.

use std::collections::{BTreeMap, BTreeSet, HashMap};
use std::fs;

use matchbook_domain::name_key;
use serde_json::{Value, json};

use super::printed::{self, Game, Play};
use super::text;
use crate::harness::{Client, corpus};

const RULESET: &str = "ruleset=pokemon-standard";

struct Logged {
    id: String,
    seats: [Value; 2],
    game: Game,
}

/// One seat of a log.
#[derive(Clone, Copy)]
struct Deck<'a>(&'a Logged, usize);

impl<'a> Deck<'a> {
    fn archetype(self) -> Option<&'a str> {
        self.0.seats[self.1]["archetype"].as_str()
    }

    fn plays(self) -> impl Iterator<Item = &'a Play> {
        self.0.game.plays.iter().filter(move |play| play.seat == self.1)
    }

    fn has_played(self, card: &str) -> bool {
        let key = name_key(card);
        self.plays().any(|play| name_key(&play.card) == key)
    }
}

/// `imported` is what `import log` printed: a match's id and its file on each line.
pub fn assert_counts_equal_the_text(public: &Client, imported: &str) {
    let (english, matches) = (card_names(), public.all("/v1/matches"));
    let read = |line: &str| {
        let (id, file) = line.split_once('\t').unwrap();
        let shown = matches.iter().find(|it| it["id"] == id).unwrap();
        let seats = [0, 1].map(|seat| shown["seats"][seat].clone());
        let log = fs::read_to_string(corpus().join("pokemon/live-logs").join(file)).unwrap();
        let handles = seats.each_ref().map(|seat| seat["name"].as_str().unwrap_or("nobody"));
        let game = printed::read(&log, handles, Some(&english).filter(|_| !file.starts_with("en")));
        assert!(game.winner.is_some(), "{file}");
        Logged { id: id.to_owned(), seats, game }
    };
    let logs: Vec<_> = imported.lines().map(read).collect();
    assert_eq!(logs.len(), 74);
    let decks: Vec<_> = logs.iter().flat_map(|log| [Deck(log, 0), Deck(log, 1)]).collect();
    assert_filters(public, &decks);
    assert_matchups(public, &decks);
}

fn card_names() -> HashMap<String, String> {
    let folders =
        ["cards/en", "unofficial/cards/en"].map(|it| corpus().join("pokemon/cards").join(it));
    let files = folders.iter().flat_map(|folder| fs::read_dir(folder).unwrap());
    let cards = files.flat_map(|file| {
        serde_json::from_slice::<Vec<Value>>(&fs::read(file.unwrap().path()).unwrap()).unwrap()
    });
    cards.map(|card| (text(&card["id"]), text(&card["name"]))).collect()
}

fn escaped(name: &str) -> String {
    name.bytes().map(|byte| format!("%{byte:02X}")).collect()
}

#[track_caller]
fn assert_found<'a>(public: &Client, filters: &str, decks: impl Iterator<Item = &'a Deck<'a>>) {
    let items = public.all(&format!("/v1/matches?{filters}"));
    let mut found: Vec<_> = items.iter().map(|item| text(&item["id"])).collect();
    found.sort();
    let expected: BTreeSet<_> = decks.map(|deck| deck.0.id.clone()).collect();
    assert_eq!(found, Vec::from_iter(expected), "{filters}");
}

fn assert_filters<'a>(public: &Client, decks: &'a [Deck<'a>]) {
    let mut cards = BTreeMap::<_, (&str, Vec<_>)>::new();
    for deck in decks {
        for play in deck.plays() {
            cards.entry(name_key(&play.card)).or_insert((&play.card, Vec::new())).1.push(deck);
        }
    }
    assert!(cards.len() > 400);
    for (card, players) in cards.into_values() {
        assert_found(public, &format!("card={}", escaped(card)), players.into_iter());
    }
    let players: BTreeSet<_> =
        decks.iter().filter_map(|it| it.0.seats[it.1]["player"].as_str()).collect();
    for player in players {
        let own = decks.iter().filter(|deck| deck.0.seats[deck.1]["player"] == player);
        let with_card =
            own.filter(|deck| [0, 1].iter().any(|&it| Deck(deck.0, it).has_played("Iono")));
        let filters = format!("player={player}&card=Iono&status=finished&game=pokemon&{RULESET}");
        assert_found(public, &filters, with_card);
    }
}

/// Wins, losses and draws.
fn record<'a>(decks: impl Iterator<Item = &'a Deck<'a>>) -> Value {
    let (wins, losses): (Vec<&Deck>, Vec<_>) = decks.partition(|it| it.0.game.winner == Some(it.1));
    json!([wins.len(), losses.len(), 0])
}

fn answered(rate: &Value) -> Value {
    json!([rate["wins"], rate["losses"], rate["draws"]])
}

fn assert_matchups<'a>(public: &Client, decks: &'a [Deck<'a>]) {
    let (mut field, mut cells) = (BTreeMap::<_, Vec<_>>::new(), BTreeMap::<_, Vec<_>>::new());
    for &deck in decks {
        let Some(own) = deck.archetype() else { continue };
        field.entry(own).or_default().push(deck);
        if let Some(other) = Deck(deck.0, 1 - deck.1).archetype() {
            cells.entry([own, other].map(str::to_owned)).or_default().push(deck);
        }
    }

    let grid = public.all(&format!("/v1/matchups?{RULESET}"));
    assert!(grid.len() == cells.len() && grid.len() > 50);
    for cell in grid {
        let names = [text(&cell["archetype"]), text(&cell["opponent"])];
        let own = &cells[&names];
        let going =
            |first| record(own.iter().filter(|it| (it.0.game.first == Some(it.1)) == first));
        assert_eq!(
            [&cell, &cell["going_first"], &cell["going_second"]].map(answered),
            [record(own.iter()), going(true), going(false)],
            "{names:?}"
        );
        let [archetype, against] = names.map(|name| escaped(&name));
        assert_found(public, &format!("archetype={archetype}&against={against}"), own.iter());
    }

    let shares = public.all(&format!("/v1/matchups/field?{RULESET}"));
    assert_eq!(shares.len(), field.len());
    for share in shares {
        let name = text(&share["archetype"]);
        let (own, filter) = (&field[name.as_str()], format!("archetype={}", escaped(&name)));
        assert_eq!(answered(&share), record(own.iter()), "{name}");
        assert_found(public, &filter, own.iter());
        assert_cards(&public.all(&format!("/v1/matchups/cards?{RULESET}&{filter}")), own);
    }
}

fn assert_cards<'a>(table: &[Value], decks: &'a [Deck<'a>]) {
    let mut cards = BTreeMap::<_, Vec<&Play>>::new();
    for play in decks.iter().flat_map(|deck| deck.plays()) {
        cards.entry(name_key(&play.card)).or_default().push(play);
    }
    assert_eq!(table.len(), cards.len(), "{:?}", decks[0].archetype());
    for row in table {
        let card = text(&row["card"]);
        let having = |has| record(decks.iter().filter(|deck| deck.has_played(&card) == has));
        let rates = [&row["with"], &row["without"]].map(answered);
        assert_eq!(rates, [having(true), having(false)], "{card}");
        let plays = &cards[&name_key(&card)];
        if plays.iter().all(|play| !play.is_attachment) {
            let mut turns = BTreeMap::<_, u64>::new();
            plays.iter().for_each(|play| *turns.entry(play.turn).or_default() += 1);
            let turns = turns.iter().map(|(turn, plays)| json!({"turn": turn, "plays": plays}));
            assert_eq!(row["turns"], Value::Array(turns.collect()), "{card}");
        }
    }
}

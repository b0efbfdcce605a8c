//! Holds `card_text.json` and the wording against the card data, for the cards that no log has.

use matchbook_core::name_key;
use regex::Regex;
use serde_json::Value;

use crate::Modifier;
use crate::corpus;
use crate::live_log::card_text::{Clause, clauses};
use crate::live_log::statement::Statement;
use crate::live_log::wording::LANGUAGES;

/// The text of a Trainer, an attack or an Ability.
struct Printed {
    card: String,
    name: String,
    text: String,
}

/// All that is printed in the sets that Pokémon TCG Live has.
fn printed() -> Vec<Printed> {
    let is_live = Regex::new(r"/cards/en/(.?sv|me|swsh|pgo)[^/]*$").unwrap();
    let sets = corpus::files("pokemon/cards").into_iter().filter(|it| is_live.is_match(&it.0));
    let cards = sets.flat_map(|(_, bytes)| serde_json::from_slice::<Vec<Value>>(&bytes).unwrap());
    let string = |value: &Value| value.as_str().unwrap_or_default().replace("[Ability] ", "");
    let mut all = Vec::new();
    for card in cards {
        let list = |field: &str| card[field].as_array().into_iter().flatten();
        let own = list("attacks").chain(list("abilities")).map(|it| (&it["name"], &it["text"]));
        let rules = list("rules").map(|text| (&card["name"], text));
        all.extend(own.chain(rules).map(|(name, text)| Printed {
            card: string(&card["name"]),
            name: string(name),
            text: string(text),
        }));
    }
    all
}

type Wanted = fn(&Clause) -> bool;

fn lifts(clause: &Clause, wanted: Modifier) -> bool {
    matches!(*clause, Clause::Lifts(it) | Clause::LiftsForOthers(it) if it == wanted)
}

fn moves(clause: &Clause) -> bool {
    matches!(clause, Clause::TakesFrom(_) | Clause::TakesFromOpponent(_))
}

/// Wordings of card text that a log leaves out, each with the clause that it calls for.
#[rustfmt::skip]
const WORDINGS: &[(&str, Wanted)] = &[
    (r"[Dd]iscard (a|that) Stadium|Stadium in play, discard it", moves),
    (r"(^|\. |, |you may )[Aa]ttach [^.]*from your hand to|may (discard|put) [^.]*from their hand", moves),
    (r"(^|\. )(You may d|D)iscard [^.]*from your hand[^.]*(\. [^.]*)?[Tt]his attack does", moves),
    (r"[Mm]ove [^.]*Energy[^.]* from |(Put|Shuffle) [^.]*Energy (attached to|from) (this|your) [^.]*Pokémon", moves),
    (r"(Pokémon|it) and all (attached cards|cards attached) into|discard Benched Pokémon", moves),
    (r"[Dd]iscard the top [^.]*of your opponent's deck|[Dd]evolve [^.]*opponent's", moves),
    (r"([Dd]iscard|[Cc]hoose) [^.]*random cards? from your opponent's hand[^,]*(\.$|deck)", moves),
    (r"(^|\. ?)Your opponent (shuffles|counts|chooses|discards)[^.]* their hand", moves),
    (r"If you go first, you (can|may) (use|play) this card", |it| lifts(it, Modifier::FirstTurnTrainer)),
    (r"If you go first, [^.]* can use [^.]*attack", |it| lifts(it, Modifier::FirstTurnAttack)),
    (r"can evolve [^.]*the turn (you|they) play", |it| lifts(it, Modifier::EarlyEvolution)),
    (r"use an attack it has twice", |it| lifts(it, Modifier::ExtraAttack)),
    (r"[Tt]ake another turn", |it| lifts(it, Modifier::ExtraTurn)),
    (r"may have up to \d Pokémon Tool", |it| lifts(it, Modifier::ExtraTool)),
    (r"up to 8 [^.]*Bench", |it| lifts(it, Modifier::BenchSize(8))),
    (r"attack even if it's Asleep", |it| lifts(it, Modifier::DespiteConditions)),
    (r"[Aa]ttacks? [^.]*costs? (\w+ ){1,2}less|ignore all [^.]*Energy in", |it| lifts(it, Modifier::AttackCost(-5))),
    (r"takes? \d more Prize", |it| matches!(it, Clause::MorePrizes(_) | Clause::TakesPrizes(_))),
    (r"takes \d fewer Prize|can't take any Prize", |it| *it == Clause::FewerPrizes),
    (r"(^|\. |, )[Tt]ake (a|\d) Prize", |it| matches!(it, Clause::TakesPrizes(_))),
    (r"in your hand when you are setting up", |it| *it == Clause::Starts),
    (r"can be used even if this Pokémon is on the Bench", |it| *it == Clause::FromBench),
];

#[test]
#[ignore = "needs MATCHBOOK_CORPUS"]
fn all_text_that_a_log_leaves_out_has_its_clause() {
    let (all, mut missing) = (printed(), Vec::new());
    for (wording, wanted) in WORDINGS {
        let pattern = Regex::new(wording).unwrap();
        let worded: Vec<_> = all.iter().filter(|it| pattern.is_match(&it.text)).collect();
        assert!(!worded.is_empty(), "no card says {wording}");
        let has = |name: &String| clauses(&name_key(name)).iter().any(wanted);
        let lacking = worded.into_iter().filter(|it| !has(&it.name) && !has(&it.card));
        missing.extend(lacking.map(|it| format!("{}, {}: {}", it.card, it.name, it.text)));
    }
    assert!(missing.is_empty(), "{}", missing.join("\n"));
}

#[test]
#[ignore = "needs MATCHBOOK_CORPUS"]
fn every_printed_name_is_read_whole() {
    let mut names: Vec<_> = printed().into_iter().map(|it| (it.card, it.name)).collect();
    names.sort();
    names.dedup();
    names.retain(|(_, name)| !name.is_empty());
    // Handles that are also the owners in the names of cards.
    let handles = ["N".to_owned(), "Hop".to_owned()];
    for (card, attack) in names {
        let line = format!("N's {card} used {attack} on Hop's {card} for 10 damage.");
        let Some(Statement::Hit { pokemon, name, other, .. }) = LANGUAGES[0].read(&line, &handles)
        else {
            panic!("{line}");
        };
        assert_eq!([&pokemon.text, &name, &other.text], [&card, &attack, &card]);
    }
}

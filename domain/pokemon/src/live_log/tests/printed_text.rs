//! Holds the wording against the card data, for the cards that no log has.

use regex::Regex;
use serde_json::Value;

use crate::corpus;
use crate::live_log::statement::Statement;
use crate::live_log::wording::LANGUAGES;

/// A Trainer, an attack or an Ability.
struct Printed {
    card: String,
    name: String,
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
        let own = list("attacks").chain(list("abilities")).map(|it| &it["name"]);
        let rules = list("rules").map(|_| &card["name"]);
        all.extend(
            own.chain(rules)
                .map(|name| Printed { card: string(&card["name"]), name: string(name) }),
        );
    }
    all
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

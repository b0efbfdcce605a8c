//! The rules of deck building, which are the same in both editions.

use std::collections::BTreeMap;

use matchbook_core::{DeckEntry, DeckList, DeckProblem};

use super::facts::{Facts, Kind, Limit};
use super::{names, rules};

pub(crate) const SIZE: u32 = 60;
pub(crate) const COPIES: u32 = 4;

/// The rules that a list breaks whatever its unknown cards are.
pub(super) fn check_deck(deck: &DeckList<Facts>) -> Vec<DeckProblem> {
    let mut problems = Vec::new();
    if deck.size() != SIZE {
        let message = format!("The deck has {} cards, not {SIZE}.", deck.size());
        problems.push(DeckProblem::new(rules::DECK_SIZE, message, None));
    }
    let not_basic = |entry: &DeckEntry<Facts>| {
        entry.count == 0 || entry.card.facts().and_then(Facts::is_basic) == Some(false)
    };
    if deck.entries.iter().all(not_basic) {
        problems.push(DeckProblem::new(rules::DECK_BASIC, "The deck has no Basic Pokémon.", None));
    }

    let mut by_name = BTreeMap::<_, Vec<_>>::new();
    for entry in deck.entries.iter().filter(|entry| !may_be_unlimited(entry)) {
        by_name.entry(names::key(counted_name(entry))).or_default().push(entry);
    }
    for entries in by_name.values() {
        let single = entries.iter().all(|entry| limit(entry) == Some(Limit::OneOfName));
        let (rule, most) =
            if single { (rules::DECK_LIMIT, 1) } else { (rules::DECK_COPIES, COPIES) };
        if let Some((count, entry)) = excess(entries, most) {
            let name = counted_name(entry);
            let note = match entry.card.facts().and_then(|facts| facts.kind) {
                Some(Kind::SpecialEnergy) => format!(" {} is a Special Energy.", entry.card.id()),
                _ => String::new(),
            };
            let message = format!("The deck has {count} {name}, and may have {most}.{note}");
            problems.push(DeckProblem::new(rule, message, entry.line));
        }
    }

    for (class, name) in [
        (Limit::AceSpec, "ACE SPEC cards"),
        (Limit::Radiant, "Radiant Pokémon"),
        (Limit::Star, "Pokémon ☆"),
    ] {
        let entries: Vec<_> = deck.entries.iter().filter(|it| limit(it) == Some(class)).collect();
        if let Some((count, entry)) = excess(&entries, 1) {
            let message = format!("The deck has {count} {name}, and may have 1.");
            problems.push(DeckProblem::new(rules::DECK_LIMIT, message, entry.line));
        }
    }
    problems.sort_by_key(|problem| problem.line);
    problems
}

fn limit(entry: &DeckEntry<Facts>) -> Option<Limit> {
    entry.card.facts()?.limit
}

/// A card of unknown kind may be basic Energy under a name that we cannot read.
fn may_be_unlimited(entry: &DeckEntry<Facts>) -> bool {
    let kind = entry.card.facts().and_then(|facts| facts.kind);
    kind.is_none_or(|kind| kind == Kind::BasicEnergy) || limit(entry) == Some(Limit::Unlimited)
}

fn counted_name(entry: &DeckEntry<Facts>) -> &str {
    entry.card.facts().and_then(|facts| facts.counts_as.as_deref()).unwrap_or(entry.card.name())
}

/// The entries' total and the entry that takes it past `most`, if one does.
fn excess<'a>(entries: &[&'a DeckEntry<Facts>], most: u32) -> Option<(u32, &'a DeckEntry<Facts>)> {
    let (mut total, mut culprit) = (0u32, None);
    for &entry in entries {
        total = total.saturating_add(entry.count.into());
        culprit = culprit.or((total > most).then_some(entry));
    }
    Some((total, culprit?))
}

#[cfg(test)]
mod tests {
    use matchbook_core::Catalogue;
    use serde_json::{Value, from_value, json};

    use super::super::demo;
    use super::*;
    use crate::corpus;
    use crate::deck_list::read_deck;

    fn problems(list: &str, catalogue: &Catalogue<Facts>) -> Vec<DeckProblem> {
        check_deck(&read_deck(list.as_bytes(), catalogue).unwrap().0)
    }

    #[test]
    fn each_rule_is_reported_at_the_line_that_breaks_it() {
        let item = |name, limit| {
            from_value(json!({"id": name, "name": name, "facts": {"kind": "item", "limit": limit}}))
        };
        let basic = |name| {
            let facts = json!({"kind": "pokemon", "stage": "basic"});
            from_value(json!({"id": format!("x-{name}"), "name": name, "facts": facts}))
        };
        let limited = [
            item("Ace", "ace_spec"),
            item("Prism", "one_of_name"),
            item("Any", "unlimited"),
            basic("Moth-EX"),
            basic("Moth ex"),
        ];
        let catalogue =
            Catalogue::new(demo::cards().into_iter().chain(limited.map(Result::unwrap)));
        for (list, expected) in [
            ("4 Cindrel\n56 Any", None),
            ("4 Moth-EX\n4 Moth ex\n52 Any", None),
            ("4 Moth EX\n4 Moth-ex\n52 Any", None),
            ("4 Moth-EX\n1 Moth EX\n55 Any", Some((rules::DECK_COPIES, Some(2)))),
            ("3 Cindrel LV.12\n2 Cindrel δ\n55 Any", Some((rules::DECK_COPIES, Some(2)))),
            ("9 Never Heard Of\n51 Fire Energy", None),
            ("4 Cindrel\n57 Fire Energy", Some((rules::DECK_SIZE, None))),
            ("4 Fern Fossil\n56 Fire Energy", Some((rules::DECK_BASIC, None))),
            (
                "1 Cindrel\n3 Pyrelord\n2 Pyrelord LV.X\n54 Fire Energy",
                Some((rules::DECK_COPIES, Some(3))),
            ),
            ("1 Cindrel\n2 Ace\n57 Fire Energy", Some((rules::DECK_LIMIT, Some(2)))),
            ("1 Cindrel\n2 Prism\n57 Fire Energy", Some((rules::DECK_LIMIT, Some(2)))),
        ] {
            let found: Vec<_> =
                problems(list, &catalogue).iter().map(|it| (it.code, it.line)).collect();
            assert_eq!(found, expected.map(|(rule, line)| (rule.code, line)).as_slice(), "{list}");
        }
    }

    #[test]
    #[ignore = "needs MATCHBOOK_CORPUS"]
    fn a_list_that_names_eight_special_metal_energy_has_too_many() {
        let decks: Value =
            serde_json::from_slice(&corpus::read("pokemon/cards/decks/en/dp2.json")).unwrap();
        let line = |card: &Value| format!("{} {}\n", card["count"], card["id"].as_str().unwrap());
        let list: String = decks[0]["cards"].as_array().unwrap().iter().map(line).collect();
        let found = problems(&list, corpus::catalogue());
        assert_eq!(
            found.iter().map(|problem| &problem.message).collect::<Vec<_>>(),
            ["The deck has 8 Metal Energy, and may have 4. dp2-120 is a Special Energy."]
        );
        assert_eq!(problems(&list.replace("dp2-120", "dp1-130"), corpus::catalogue()), []);
    }
}

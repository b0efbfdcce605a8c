//! The rules of deck building. A problem is reported only if it holds whatever the unknown cards
//! are.

use matchbook_core::{DeckEntry, DeckList, DeckProblem, name_key};

use super::facts::{Allegiance, Facts, Format, Kind};
use super::table::DECK_SIZE;
use super::{Arena, Edition, Options, rules};

pub(super) const COPIES: u32 = 4;
const UNITS: u32 = 12;

pub(super) fn check_deck(
    edition: Edition,
    options: &Options,
    deck: &DeckList<Facts>,
) -> Vec<DeckProblem> {
    let mut problems = Vec::new();
    if deck.size() < DECK_SIZE.into() {
        let fault = format!("The deck has {} cards, and needs at least {DECK_SIZE}.", deck.size());
        problems.push(DeckProblem::new(rules::DECK_SIZE, fault, None));
    }
    problems.extend(mixed_sides(deck));
    problems.extend(unit_counts(deck));
    for (index, entry) in deck.entries.iter().enumerate() {
        if deck.entries[..index].iter().all(|earlier| earlier.card.key() != entry.card.key()) {
            problems.extend(one_card(edition, options, entry, deck.copies_of(&entry.card)));
        }
    }
    problems
}

fn one_card(
    edition: Edition,
    options: &Options,
    entry: &DeckEntry<Facts>,
    copies: u32,
) -> Option<DeckProblem> {
    let (name, facts) = (entry.card.name(), entry.card.facts());
    let is_listed = |names: &[String], formats: Option<&Vec<Format>>| {
        names.iter().any(|listed| name_key(listed) == *entry.card.key())
            || formats.zip(options.ban_list).is_some_and(|(formats, list)| formats.contains(&list))
    };
    let is_missing = |kind: &Kind| match kind {
        Kind::Location | Kind::Equipment => edition == Edition::Early,
        _ => *kind == Kind::Other,
    };
    let (rule, fault) = if let Some(kind) = facts.map(|facts| facts.kind).filter(is_missing) {
        (rules::CARD_TYPE, format!("{name} is a {kind}, which these rules lack."))
    } else if is_listed(&options.banned, facts.map(|facts| &facts.banned_in)) {
        (rules::DECK_BANNED, format!("{name} is banned."))
    } else if copies > 1 && is_listed(&options.restricted, facts.map(|facts| &facts.restricted_in))
    {
        (
            rules::DECK_BANNED,
            format!("{name} is restricted to one copy, and the deck has {copies}."),
        )
    } else if copies > COPIES {
        (
            rules::DECK_COPIES,
            format!("The deck has {copies} copies of {name}; the limit is {COPIES}."),
        )
    } else {
        return None;
    };
    Some(DeckProblem::new(rule, fault, entry.line))
}

fn mixed_sides(deck: &DeckList<Facts>) -> Option<DeckProblem> {
    let of = |side| {
        deck.entries
            .iter()
            .filter(move |it| it.card.facts().is_some_and(|facts| facts.side == Some(side)))
    };
    let side =
        [Allegiance::Dark, Allegiance::Light].into_iter().min_by_key(|&side| of(side).count())?;
    let stray = of(side).next()?;
    let fault = format!(
        "{} is a {side} card, in a deck that has cards of the other side.",
        stray.card.name()
    );
    Some(DeckProblem::new(rules::DECK_SIDES, fault, stray.line))
}

/// An unknown card, or a unit of several arenas, counts as whichever type needs it.
fn unit_counts(deck: &DeckList<Facts>) -> Option<DeckProblem> {
    let count = |wanted: &dyn Fn(&[Arena]) -> bool| -> u32 {
        let is_wanted = |entry: &&DeckEntry<Facts>| match entry.card.facts() {
            Some(facts) => facts.kind == Kind::Unit && wanted(&facts.arenas),
            None => wanted(&Arena::ALL),
        };
        deck.entries.iter().filter(is_wanted).map(|entry| u32::from(entry.count)).sum()
    };
    let sure = Arena::ALL.map(|arena| count(&|arenas| arenas == [arena]));
    // Every type can reach the floor exactly if each set of types has enough cards between them.
    let can_reach = |floor: u32| {
        (1..8).all(|set: usize| {
            let types = || (0..3).filter(move |index| set >> index & 1 == 1);
            let free = count(&|arenas| {
                arenas.len() != 1 && types().any(|i| arenas.contains(&Arena::ALL[i]))
            });
            types().map(|index| floor.saturating_sub(sure[index])).sum::<u32>() <= free
        })
    };
    let [space, ground, character] = sure;
    let (rule, needs) = if !can_reach(UNITS) {
        (rules::DECK_UNITS, "it needs at least 12 of each")
    } else if !can_reach(space.max(ground).max(character).div_ceil(2)) {
        (rules::DECK_BALANCE, "no type may be more than twice another")
    } else {
        return None;
    };
    let fault = format!(
        "The deck has {space} Space, {ground} Ground and {character} Character units; {needs}."
    );
    Some(DeckProblem::new(rule, fault, None))
}

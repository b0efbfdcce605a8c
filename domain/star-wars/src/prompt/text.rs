//! The choices that read text gives: abilities to use, and what a resolution must be told.

use matchbook_core::{Card, CardId, Choice, InputKind, Seat, Sight};

use super::hand::Hand;
use super::{label, number, own, yes_or_no};
use crate::effect::Prohibition;
use crate::facts::Facts;
use crate::interpret::{Answer, Held, Run, Scene, offered};
use crate::pending::Citation;
use crate::stats::Stats;
use crate::text::program::{Ability, Limit, Resource};
use crate::text::{Aspect, Text, listed};
use crate::{Effect, InPlay, StarWars, UnitId, WindowKind, Zone};

/// What the name of an ability that is not read begins with.
pub const UNREAD: &str = "ability";

/// How an answer is written in `choices`.
pub fn word(s: Stats, answer: &Answer) -> String {
    match *answer {
        Answer::Unit(unit) => unit.id.to_string(),
        Answer::Arena(arena) => arena.to_string().to_lowercase(),
        Answer::Player(seat) => if seat == s.table.dark { "dark" } else { "light" }.to_owned(),
        Answer::Took(yes, _) | Answer::Holds(yes, _) => if yes { "yes" } else { "no" }.to_owned(),
        Answer::Option(number, _) => number.to_string(),
    }
}

fn said(s: Stats, answer: &Answer) -> String {
    match *answer {
        Answer::Unit(unit) => label(s, unit),
        Answer::Arena(arena) => format!("the {arena} arena"),
        Answer::Player(seat) => format!("the {}", s.table.allegiance(seat)),
        Answer::Took(true, offer) => listed(offer, " and "),
        Answer::Took(false, _) => "No".to_owned(),
        Answer::Holds(true, []) => "it applies".to_owned(),
        Answer::Holds(true, conditions) => listed(conditions, " and "),
        Answer::Holds(false, _) => "the condition fails".to_owned(),
        Answer::Option(_, option) => option.to_string(),
    }
}

/// A choice for each way in which a play or trigger can go. It is `None` for unread text.
pub(super) fn resolutions(
    sight: &Sight<StarWars>,
    s: Stats,
    what: &str,
    seat: Seat,
    unit: Option<&UnitId>,
    citation: Option<&Citation>,
) -> Option<Vec<Choice>> {
    let choice = |run: &Run| {
        let told = listed(run.answers.iter().map(|it| said(s, it)), ", ");
        let label = format!("{what}: {}", if told.is_empty() { "Resolve" } else { &told });
        let mut choice = Choice::new("resolve", label).by(seat);
        choice.declines = matches!(run.answers[..], [Answer::Took(false, _)]);
        if !run.answers.is_empty() {
            choice = choice
                .with("choices", run.answers.iter().map(|it| word(s, it)).collect::<Vec<_>>());
        }
        let (drawn, moved) = run.cards();
        if drawn > 0 {
            let cards = InputKind::Cards { min: 0, max: drawn, suggestions: Vec::new() };
            choice = choice.accepts("drawn", "Cards drawn", cards);
        }
        if moved > 0 {
            let is_from_hand = |it: &Effect| matches!(*it, Effect::Move { seat: by, from: Zone::Hand, .. } if by == seat);
            let suggestions = match run.wanted {
                Some(wanted) => listed_cards(sight, seat, |facts| wanted.admits(facts)),
                None if run.effects().any(is_from_hand) => {
                    Hand::of(sight, seat).perhaps(|_, _| true).unwrap_or_default()
                }
                None => Vec::new(),
            };
            choice = choice.needs(
                "cards",
                "Cards shown",
                InputKind::Cards { min: moved, max: moved, suggestions },
            );
        }
        choice
    };
    let runs = offered(s.runs(seat, unit, citation?)?);
    let stated = Choice::new("resolve", format!("{what}: Something else")).by(seat);
    let stated = stated.needs("effects", "Effects", InputKind::Effects {});
    Some(
        runs.iter()
            .map(choice)
            .chain(runs.iter().any(Run::is_in_doubt).then_some(stated))
            .collect(),
    )
}

fn listed_cards(sight: &Sight<StarWars>, seat: Seat, fits: impl Fn(&Facts) -> bool) -> Vec<CardId> {
    let cards = sight.decks[seat].iter().flat_map(|deck| &deck.entries).map(|it| &it.card);
    cards.filter(|it| it.facts().is_none_or(&fits)).map(|it| it.id().clone()).collect()
}

/// Whether a Battle card's words allow it now, and whether its cost is an X. Unread text allows it.
pub(super) fn timing(s: Stats, seat: Seat, card: &Card<Facts>) -> (bool, bool) {
    let facts = card.facts().filter(|_| s.reads());
    let texts = facts.map_or(&[][..], |facts| crate::text::of(card.name(), facts));
    let read = texts.iter().find_map(|text| match text.abilities() {
        [Ability::Activated(ability)] => Some(ability),
        _ => None,
    });
    let Some(ability) = read else { return (true, false) };
    let has_more = texts.iter().any(|text| text.program.is_err());
    let is_timely = has_more || s.is_timely(seat, None, ability) || s.is_in_doubt(Aspect::Effects);
    (is_timely, ability.price(Resource::Force).is_none())
}

/// The player's read abilities that can be used now, and to some purpose.
pub(super) fn abilities(s: Stats, seat: Seat) -> Vec<Choice> {
    own(s, seat).filter(|_| s.reads()).flat_map(|holder| of_unit(s, holder, false)).collect()
}

/// With `instead_of_attacking`, only those that take the place of the unit's attack.
pub(super) fn of_unit(s: Stats, holder: &InPlay, instead_of_attacking: bool) -> Vec<Choice> {
    let choice = |held: &Held| {
        let (seat, name, ability) = (holder.controller, held.name(), held.activated()?);
        let (table, side) = (s.table, &s.table.sides[holder.controller]);
        let occasion = table.window().filter(|it| it.kind != WindowKind::General);
        let mut used = occasion.map_or(&table.used, |it| &it.used).iter();
        let points = side.build_points.unwrap_or(u8::MAX.into());
        let means = [(Resource::Force, side.force), (Resource::BuildPoints, points)];
        let is_usable = (!instead_of_attacking || ability.limits.contains(&Limit::WouldAttack))
            && s.works(holder, ability)
            && s.is_timely(seat, Some(holder), ability)
            && !(ability.taps() && holder.tapped)
            && means.iter().all(|&(of, has)| u16::from(ability.price(of).unwrap_or(1)) <= has)
            && !used.any(|(by, what)| *by == holder.id && *what == name)
            && !s.cant(holder, Prohibition::UseAbilities);
        let has_a_point = || {
            let runs = Scene::new(s, seat, Some(holder)).runs(held);
            runs.is_none_or(|runs| runs.iter().any(|run| !run.is_idle))
        };
        if !(is_usable && has_a_point()) {
            return None;
        }
        let choice = Choice::new("use_ability", format!("{}: {}", label(s, holder), held.ability));
        let choice = choice.by(seat).with("unit", &holder.id).with("name", name);
        let x = |has: u16| number(1, has.min(u8::MAX.into()));
        Some(match means.into_iter().find(|&(of, _)| ability.price(of).is_none()) {
            Some((Resource::Force, has)) => choice.needs("force", "X", x(has)),
            Some((Resource::BuildPoints, has)) => choice.needs("build_points", "X", x(has)),
            None => choice,
        })
    };
    s.abilities(holder).iter().filter_map(choice).collect()
}

/// A choice for each of a card's activated abilities that is not read. It asks for what the printed
/// cost mentions.
pub(super) fn unread(s: Stats, holder: &InPlay, points: u16) -> Vec<Choice> {
    let name = s.cards.name(&holder.card);
    let texts = s.facts(holder).map_or(&[][..], |facts| crate::text::of(name, facts));
    let choice = |(place, text): (u8, &Text)| {
        let is_offered = !(text.is_only_keywords() || s.reads() && text.program.is_ok());
        let printed = text.printed.to_lowercase().replace('→', "->");
        let (cost, _) = printed.split_once("->").filter(|_| is_offered)?;
        let label = format!("{}: Ability {place}", label(s, holder));
        let choice = Choice::new("use_ability", label).by(holder.controller);
        let choice = choice.with("unit", &holder.id).with("name", format!("{UNREAD} {place}"));
        let ask = |choice: Choice, word, field, label, takes| match cost.contains(word) {
            true => choice.needs(field, label, takes),
            false => choice.accepts(field, label, takes),
        };
        let force = number(0, s.table.sides[holder.controller].force);
        let choice = ask(choice, "force", "force", "Force", force);
        let choice = ask(choice, "build", "build_points", "Build points", number(0, points));
        let choice = ask(choice, "tap", "tap", "It taps", yes_or_no());
        Some(choice.accepts("repeatable", "Its text allows more uses", yes_or_no()))
    };
    (1..=u8::MAX).zip(texts).filter_map(choice).collect()
}

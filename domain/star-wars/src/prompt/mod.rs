//! What the table is waiting for, and the actions that answer it.

mod battle;
mod steps;
mod text;

use matchbook_core::{CardId, Choice, InputKind, Pick, Prompt, Seat, Sight};

pub(super) use self::text::word;
use super::facts::Kind;
use super::pending::Awaiting;
use super::stats::Stats;
use super::{Arena, InPlay, StarWars, Step, Zone};

pub(super) fn prompt(sight: &Sight<StarWars>) -> Prompt {
    let s = Stats::new(sight.table, sight.cards);
    let mut choices = match s.table.awaiting() {
        Awaiting::Step => steps::choices(s),
        awaiting => battle::choices(s, &awaiting),
    };
    if s.table.turn > 0 {
        Seat::all(2).for_each(|seat| choices.extend(at_any_time(s, seat)));
    }
    Prompt::new(text(sight), choices)
}

pub(super) fn text(sight: &Sight<StarWars>) -> String {
    let table = sight.table;
    let the = |seat| format!("The {}", table.allegiance(seat));
    match table.awaiting() {
        Awaiting::Window(kind, holder) => {
            format!("{} plays or passes in the {kind} window.", the(holder))
        }
        Awaiting::Resolution(play) => {
            format!("{} resolves {}.", the(play.seat), sight.cards.name(&play.card))
        }
        Awaiting::Overkill(attack) => {
            format!("{} may move {} excess hits.", the(attack.seat), attack.excess)
        }
        Awaiting::Damage(damage) => {
            format!("{} rolls {} dice of damage.", the(damage.seat), damage.amount)
        }
        Awaiting::Trigger(seat) => format!("{} resolves a trigger.", the(seat)),
        Awaiting::Contest(contest) if contest.unraised >= 2 => {
            "The bids are in. Who lost the contest?".to_owned()
        }
        Awaiting::Contest(contest) => format!("{} bids Force in the contest.", the(contest.holder)),
        Awaiting::Attack(attack) => format!("{} rolls for the attack.", the(attack.seat)),
        Awaiting::Step => match (table.step, table.arena) {
            (Step::Hands, _) => "Each player draws seven cards.".to_owned(),
            (Step::Draw, _) => "Each player draws a card.".to_owned(),
            (Step::BuildRoll, _) => "The Light Side rolls for build points.".to_owned(),
            (Step::EndOfTurn, _) => "The turn is ending.".to_owned(),
            (_, Some(arena)) => {
                format!("The fastest untapped unit in the {arena} arena attacks or holds.")
            }
            (step, None) => format!("It is the {}'s {step}.", table.allegiance(table.current)),
        },
    }
}

fn at_any_time(s: Stats, seat: Seat) -> Vec<Choice> {
    let side = s.table.allegiance(seat);
    let is_unsure = |it: &&InPlay| it.kind == Kind::Unit && it.damage > 0 && s.health(it).is_none();
    let discards = own(s, seat).filter(is_unsure).map(|it| {
        Choice::new("discard_unit", format!("Discard {}", label(s, it)))
            .by(seat)
            .with("unit", &it.id)
    });
    let trigger = Choice::new("trigger", format!("{side} trigger")).by(seat).needs(
        "source",
        "Card",
        InputKind::Name {},
    );
    let text = Choice::new("static_ability", format!("{side} static text")).by(seat).needs(
        "source",
        "Card",
        InputKind::Name {},
    );
    let effects = InputKind::Effects {};
    discards
        .chain([
            trigger.accepts("effects", "Effects", effects.clone()),
            text.needs("effects", "Effects", effects),
        ])
        .collect()
}

fn own(s: Stats<'_>, seat: Seat) -> impl Iterator<Item = &InPlay> {
    s.table.in_play.iter().filter(move |it| it.controller == seat)
}

/// The name, with the id's number where the name would not tell it from another.
fn label(s: Stats, it: &InPlay) -> String {
    let name = s.cards.name(&it.card);
    let has_twin = s.table.in_play.iter().any(|other| other.card == it.card && other.id != it.id);
    match it.id.0.rsplit_once('-').filter(|_| has_twin) {
        Some((_, number)) => format!("{name} #{number}"),
        None => name.to_owned(),
    }
}

fn picks<'a>(s: Stats, cards: impl IntoIterator<Item = &'a InPlay>) -> Vec<Pick> {
    cards.into_iter().map(|it| Pick::new(&it.id, label(s, it))).collect()
}

fn one_of<'a>(s: Stats, cards: impl IntoIterator<Item = &'a InPlay>) -> InputKind {
    InputKind::OneOf { options: picks(s, cards) }
}

fn in_hand(s: Stats, seat: Seat) -> Vec<CardId> {
    let mut known: Vec<_> = s.table.sides[seat].pile(Zone::Hand).known().cloned().collect();
    known.sort();
    known.dedup();
    known
}

fn from_hand(s: Stats, seat: Seat) -> InputKind {
    InputKind::Card { suggestions: in_hand(s, seat) }
}

fn any_card() -> InputKind {
    InputKind::Card { suggestions: Vec::new() }
}

fn arenas() -> InputKind {
    InputKind::OneOf { options: Arena::ALL.map(|arena| Pick::new(arena, arena.to_string())).into() }
}

fn number(min: i32, max: impl Into<i32>) -> InputKind {
    InputKind::Number { min, max: max.into() }
}

fn yes_or_no() -> InputKind {
    InputKind::OneOf { options: vec![Pick::new(false, "No"), Pick::new(true, "Yes")] }
}

fn faces() -> Vec<u8> {
    (1..=6).collect()
}

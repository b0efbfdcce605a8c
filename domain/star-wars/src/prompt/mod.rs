//! What the table is waiting for, and the actions that answer it.

mod any;
mod battle;
mod building;
mod hand;
mod steps;
mod text;

use matchbook_core::{CardId, Choice, InputKind, Pick, Prompt, Seat, Sight};

pub(super) use self::any::any_plays;
pub(super) use self::text::{UNREAD, word};
use super::facts::Kind;
use super::pending::{Awaiting, Open};
use super::stats::Stats;
use super::{Arena, InPlay, Joining, StarWars, Step, Table, Zone};

pub(super) fn prompt(sight: &Sight<StarWars>) -> Prompt {
    let s = Stats::new(sight.table, sight.cards);
    let mut choices = match s.table.awaiting() {
        Awaiting::Step => steps::choices(sight, s),
        awaiting => battle::choices(sight, s, &awaiting),
    };
    if s.table.turn > 0 {
        Seat::all(2).for_each(|seat| choices.extend(at_any_time(s, seat)));
    }
    Prompt { continues: continues(s.table), ..Prompt::new(text(sight), choices) }
}

/// Every window belongs to the play before it, so that no pass is a play of its own.
fn continues(table: &Table) -> bool {
    match table.awaiting() {
        Awaiting::Step | Awaiting::Contest(_) => false,
        Awaiting::Trigger(_) => table.attack.is_some(),
        _ => true,
    }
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
    let is_unsure = |it: &&InPlay| it.kind == Kind::Unit && it.damage > 0 && s.health(it).is_none();
    let discards = own(s, seat).filter(is_unsure).map(|it| {
        let choice = Choice::new("discard_unit", format!("{}: Discard", label(s, it)));
        choice.by(seat).with("unit", &it.id)
    });
    let is_unread = |card: &CardId| !s.is_read_whole(card);
    // The text of a Battle card or Mission lasts for its turn at most.
    let may_last = |card: &CardId| {
        s.cards.facts(card).is_none_or(|it| !it.kind.is_played()) || s.table.played.contains(card)
    };
    let mut declared =
        triggers(s, seat, |it| is_unread(&it.card), |card| is_unread(card) && may_last(card));
    // A trigger that is given with its effects is resolved at once, which these moments forbid.
    if s.table
        .open
        .last()
        .is_some_and(|it| !matches!(it, Open::Window(it) if !it.kind.is_restricted()))
    {
        declared.retain(|choice| choice.kind() != "trigger");
    }
    declared.iter_mut().flat_map(|it| &mut it.inputs).for_each(|input| input.optional = false);
    discards.chain(declared).collect()
}

/// Declares a trigger or static text, of a card in play or of one that was discarded.
fn triggers(
    s: Stats,
    seat: Seat,
    in_play: impl Fn(&InPlay) -> bool,
    discarded: impl Fn(&CardId) -> bool,
) -> Vec<Choice> {
    let is_own = |it: &&InPlay| it.controller == seat || it.kind == Kind::Location;
    let mut options = picks(s, s.table.in_play.iter().filter(is_own).filter(|it| in_play(it)));
    let pile = s.table.sides[seat].pile(Zone::Discard).known();
    // The name of a card that is also in play would be taken for that one.
    let is_gone = |card: &&CardId| s.table.in_play.iter().all(|it| it.card != **card);
    let mut gone: Vec<_> = pile.filter(is_gone).filter(|card| discarded(card)).collect();
    gone.sort();
    gone.dedup();
    options.extend(gone.into_iter().map(|card| Pick::new(card, s.cards.name(card).to_owned())));
    if options.is_empty() {
        return Vec::new();
    }
    let choice = |kind, what| {
        let choice = Choice::new(kind, format!("{}: {what}", s.table.allegiance(seat))).by(seat);
        choice.needs("source", "Card", InputKind::OneOf { options: options.clone() })
    };
    vec![
        choice("trigger", "Trigger").accepts("effects", "Effects", InputKind::Effects {}),
        choice("static_ability", "Static text").needs("effects", "Effects", InputKind::Effects {}),
    ]
}

fn own(s: Stats<'_>, seat: Seat) -> impl Iterator<Item = &InPlay> {
    s.table.in_play.iter().filter(move |it| it.controller == seat)
}

/// The name, with the id's number where the name would not tell it from another.
fn label(s: Stats, it: &InPlay) -> String {
    let name = s.cards.name(&it.card);
    let is_twin = |other: &InPlay| s.cards.name(&other.card) == name && other.id != it.id;
    let has_twin = s.table.in_play.iter().any(is_twin);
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

fn joinings(all: &[Joining]) -> InputKind {
    InputKind::OneOf { options: all.iter().map(|how| Pick::new(how, how.to_string())).collect() }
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

//! The choices of a build step.

use matchbook_core::{Card, Choice, InputKind, Pick, Seat, Sight};

use super::hand::Hand;
use super::{arenas, battle, joinings, label, number, one_of, own, text, yes_or_no};
use crate::facts::{Facts, Kind, identity};
use crate::stats::Stats;
use crate::text::Aspect;
use crate::{Edition, InPlay, Joining, StarWars};

const JOININGS: [Joining; 4] = [Joining::Top, Joining::Beneath, Joining::Replace, Joining::Discard];

pub(super) fn choices(sight: &Sight<StarWars>, s: Stats, seat: Seat) -> Vec<Choice> {
    let points = s.table.sides[seat].build_points.unwrap_or(u8::MAX.into());
    let mut choices = from_hand(s, seat, &Hand::of(sight, seat), points);
    let built = Hand::face_down(sight, seat).one(|_, facts| facts.kind != Kind::Battle);
    choices.extend(built.and_then(|card| finish(s, seat, card, points)));
    choices.extend(counters(s, seat, points));
    let end = Choice::new("end_build", "End the build step").by(seat);
    choices.insert(if points == 0 { 0 } else { choices.len() }, end);
    choices.extend(own(s, seat).flat_map(|it| moves(s, it)));
    choices.extend(text::abilities(s, seat));
    choices.extend(battle::unread_abilities(s, seat));
    choices
}

/// Each card is suggested by one choice, which asks for what that card needs.
fn from_hand(s: Stats, seat: Seat, hand: &Hand, points: u16) -> Vec<Choice> {
    let may_be_less = s.is_in_doubt(Aspect::Costs);
    let is_twin = |card: &Card<Facts>, facts: &Facts| {
        facts.kind == Kind::Unit && s.table.unique(seat, identity(card.name())).is_some()
    };
    let is_new = |card: &Card<Facts>, facts: &Facts| {
        let is_paid = facts.cost.is_none_or(|cost| u16::from(cost) <= points);
        facts.kind != Kind::Battle
            && !is_twin(card, facts)
            && (is_paid || may_be_less || s.might_discount(card))
    };
    let deploy = |label, card| Choice::new("deploy", label).by(seat).needs("card", "Card", card);
    let joining = joinings(&JOININGS);
    let choices = [
        (hand.one(|card, facts| is_new(card, facts) && !needs_an_arena(facts)))
            .map(|card| deploy("Deploy", card)),
        (hand.surely(|card, facts| is_new(card, facts) && needs_an_arena(facts)))
            .map(|card| deploy("Field in an arena", card).needs("arena", "Arena", arenas())),
        (hand.surely(is_twin).filter(|_| points > 0))
            .map(|card| deploy("Stack or replace", card).needs("unique", "It goes", joining)),
    ];
    choices.into_iter().flatten().map(|choice| with_details(s, choice, points)).collect()
}

pub(super) fn needs_an_arena(facts: &Facts) -> bool {
    matches!(facts.kind, Kind::Unit | Kind::Location) && facts.arenas.len() != 1
}

/// Adds the optional fields of a deployment that the choice does not ask for already.
pub(super) fn with_details(s: Stats, mut choice: Choice, points: u16) -> Choice {
    let is_early = s.table.edition == Edition::Early;
    let kinds = [Kind::Unit, Kind::Mission, Kind::Location, Kind::Equipment];
    let kinds = kinds.iter().take(if is_early { 2 } else { 4 });
    let options = kinds.map(|kind| Pick::new(kind, kind.to_string())).collect();
    let details = [
        ("counters", "Counters added", number(0, points)),
        ("arena", "Arena, if the card does not settle it", arenas()),
        ("kind", "Type, if the card is unknown", InputKind::OneOf { options }),
        ("unique", "A second unique goes", joinings(&JOININGS)),
        ("enhance", "A Mission, with its Enhance", yes_or_no()),
        match is_early {
            true => ("effects", "A Mission's effects", InputKind::Effects {}),
            false => ("stay", "It stays in the build zone", yes_or_no()),
        },
    ];
    for (field, label, takes) in details {
        if choice.inputs.iter().all(|input| input.field != field) {
            choice = choice.accepts(field, label, takes);
        }
    }
    choice
}

fn slots(s: Stats, seat: Seat) -> Option<InputKind> {
    let slots = s.table.sides[seat].face_down.iter();
    let options: Vec<_> = slots.map(|it| Pick::new(it.slot, format!("Slot {}", it.slot))).collect();
    (!options.is_empty()).then_some(InputKind::OneOf { options })
}

pub(super) fn finish(s: Stats, seat: Seat, card: InputKind, points: u16) -> Option<Choice> {
    let choice = (Choice::new("deploy", "Finish").by(seat))
        .needs("slot", "Face-down card", slots(s, seat)?)
        .needs("card", "Card", card)
        .needs("counters", "Counters added", number(0, points));
    Some(with_details(s, choice, points))
}

/// The ways to spend points on a card that stays face down.
pub(super) fn counters(s: Stats, seat: Seat, points: u16) -> Vec<Choice> {
    if points == 0 {
        return Vec::new();
    }
    let counters =
        |choice: Choice| choice.by(seat).needs("counters", "Counters", number(1, points));
    let add = slots(s, seat).map(|slots| {
        counters(Choice::new("add_counters", "Add counters").needs("slot", "Face-down card", slots))
    });
    let build = counters(Choice::new("build", "Face down: Build"));
    add.into_iter().chain([build.accepts("card", "Card", super::any_card())]).collect()
}

/// What can be done with a card in play in its controller's build step.
fn moves(s: Stats, it: &InPlay) -> Vec<Choice> {
    let (seat, mut choices) = (it.controller, Vec::new());
    let choice = |kind, verb| {
        Choice::new(kind, format!("{}: {verb}", label(s, it))).by(seat).with("unit", &it.id)
    };
    if it.is_unit() && it.in_build_zone {
        choices.push(choice("return", "Return"));
    }
    if !it.beneath.is_empty() {
        let lower = InputKind::Card { suggestions: it.beneath.clone() };
        choices.push(choice("reorder", "Reorder").needs("top", "New top card", lower));
    }
    let is_equipment = it.kind == Kind::Equipment;
    let may_pilot = it.kind == Kind::Unit && !s.table.piloted.contains(&it.id);
    let fits = |host: &&InPlay| {
        host.is_unit()
            && host.id != it.id
            && (is_equipment && s.fits(it, host) || may_pilot && s.pilot_fault(it, host).is_none())
    };
    let hosts: Vec<_> = own(s, seat).filter(fits).collect();
    if !hosts.is_empty() {
        choices.push(choice("attach", if is_equipment { "Equip" } else { "Pilot" }).needs(
            "onto",
            "Unit",
            one_of(s, hosts),
        ));
    }
    if (is_equipment || may_pilot)
        && it.on.as_ref().and_then(|id| s.table.get(id)).is_some_and(InPlay::is_unit)
    {
        choices.push(choice("attach", "Take off"));
    }
    choices
}

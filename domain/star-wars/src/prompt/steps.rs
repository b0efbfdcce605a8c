//! The choices of each step, when nothing is open.

use matchbook_core::{Choice, InputKind, Pick, Seat};

use super::{
    any_card, arenas, battle, faces, from_hand, in_hand, label, number, one_of, own, picks,
    yes_or_no,
};
use crate::effect::Prohibition;
use crate::facts::Kind;
use crate::stats::{Stats, count};
use crate::{Edition, InPlay, Joining, Step};

pub(super) fn choices(s: Stats) -> Vec<Choice> {
    let (table, seat) = (s.table, s.table.current);
    let owing = table.seats().into_iter().filter(|&seat| table.sides[seat].draw_owed);
    let cards = |min, suggestions| InputKind::Cards { min, max: 7, suggestions };
    match table.step {
        Step::Hands => {
            let hand = |seat| {
                let choice = Choice::new(
                    "draw_hand",
                    format!("{} draws seven cards", table.allegiance(seat)),
                );
                choice.by(seat).accepts("cards", "Cards", cards(0, Vec::new()))
            };
            let swap = Choice::new("choose_sides", "Swap the sides").with("dark", table.light());
            owing.map(hand).chain([swap]).collect()
        }
        Step::Exchange => vec![
            Choice::new("exchange", "Keep the hand").by(seat),
            Choice::new("exchange", "Exchange cards").by(seat).needs(
                "cards",
                "Discarded",
                cards(1, in_hand(s, seat)),
            ),
        ],
        Step::SetUp => {
            let other = Some(seat.opponent())
                .filter(|&it| !table.is_setup_exact() && !table.sides[it].setup.done);
            [seat].into_iter().chain(other).flat_map(|seat| set_up(s, seat)).collect()
        }
        Step::Draw | Step::Build if owing.clone().next().is_some() => {
            let draw =
                |seat| Choice::new("draw", format!("{} draws", table.allegiance(seat))).by(seat);
            owing.map(|seat| draw(seat).accepts("card", "Card", any_card())).collect()
        }
        Step::Draw | Step::BuildRoll => {
            let roll = Choice::new("build_roll", "Roll for build points").by(table.light());
            vec![roll.needs("face", "Die", InputKind::Die { faces: faces() })]
        }
        Step::Build => build(s, seat),
        Step::Retreat => {
            let may_go = |it: &&InPlay| {
                it.kind == Kind::Unit
                    && !it.in_build_zone
                    && table.is_ready_to_retreat(it)
                    && !s.cant(it, Prohibition::Retreat)
            };
            let options = picks(s, own(s, seat).filter(may_go));
            let units = (!options.is_empty()).then(|| InputKind::ManyOf {
                min: 1,
                max: count(options.len()),
                options,
            });
            let retreat = units.map(|units| {
                Choice::new("retreat", "Retreat units").by(seat).needs("units", "Units", units)
            });
            [Choice::new("retreat", "No retreat").by(seat)].into_iter().chain(retreat).collect()
        }
        Step::Battle => {
            s.next_to_act().into_iter().flat_map(|unit| battle::turn_of(s, unit)).collect()
        }
        Step::EndOfTurn => {
            table.seats().map(|seat| Choice::new("end_turn", "End the turn").by(seat)).into()
        }
    }
}

fn joinings(all: &[Joining]) -> InputKind {
    InputKind::OneOf { options: all.iter().map(|how| Pick::new(how, how.to_string())).collect() }
}

fn set_up(s: Stats, seat: Seat) -> Vec<Choice> {
    let (side, limit) = (s.table.allegiance(seat), s.table.sides[seat].setup.limit);
    let mut choices = vec![
        (Choice::new("place", format!("{side} sets up a unit")).by(seat))
            .needs("card", "Unit", from_hand(s, seat))
            .accepts("arena", "Arena, if the card is unknown", arenas())
            .accepts("cost", "Cost, if the card is unknown", number(0, limit))
            .accepts(
                "unique",
                "A second version goes",
                joinings(&[Joining::Top, Joining::Beneath]),
            ),
        (Choice::new("place_unfinished", format!("{side} ends with an unfinished unit")).by(seat))
            .needs("card", "Unit", from_hand(s, seat))
            .accepts("counters", "Counters, if a cost was unknown", number(1, limit)),
        Choice::new("end_set_up", format!("{side} stops")).by(seat),
    ];
    if s.bar_to_stopping(seat).is_some() {
        choices.truncate(1);
    }
    choices
}

fn build(s: Stats, seat: Seat) -> Vec<Choice> {
    let side = &s.table.sides[seat];
    let points = side.build_points.unwrap_or(u8::MAX.into());
    let deploy = |label: String, card| {
        let kinds = [Kind::Unit, Kind::Mission, Kind::Location, Kind::Equipment];
        let kinds = &kinds[..if s.table.edition == Edition::Early { 2 } else { 4 }];
        let options = kinds.iter().map(|kind| Pick::new(kind, kind.to_string())).collect();
        let choice = (Choice::new("deploy", label).by(seat).needs("card", "Card", card))
            .accepts("counters", "Counters added", number(0, points))
            .accepts("arena", "Arena, if the card is unknown", arenas())
            .accepts("kind", "Type, if the card is unknown", InputKind::OneOf { options })
            .accepts(
                "unique",
                "A second unique goes",
                joinings(&[Joining::Top, Joining::Beneath, Joining::Replace, Joining::Discard]),
            )
            .accepts("enhance", "A Mission, with its Enhance", yes_or_no());
        match s.table.edition {
            Edition::Early => {
                choice.accepts("effects", "A Mission's effects", InputKind::Effects {})
            }
            Edition::Last => choice.accepts("stay", "It stays in the build zone", yes_or_no()),
        }
    };
    let mut choices = vec![deploy("Deploy from the hand".to_owned(), from_hand(s, seat))];
    if points > 0 {
        let build = Choice::new("build", "Build face down").by(seat).needs(
            "counters",
            "Counters",
            number(1, points),
        );
        choices.push(build.accepts("card", "Card", from_hand(s, seat)));
    }
    for it in &side.face_down {
        let card = InputKind::Card { suggestions: it.card.iter().cloned().collect() };
        choices.push(
            deploy(format!("Finish slot {} ({} counters)", it.slot, it.counters), card)
                .with("slot", it.slot),
        );
        if points > 0 {
            let add = Choice::new("add_counters", format!("Build on slot {}", it.slot))
                .by(seat)
                .with("slot", it.slot);
            choices.push(add.needs("counters", "Counters", number(1, points)));
        }
    }
    choices.extend(own(s, seat).flat_map(|it| moves(s, it)));
    choices.extend(super::text::abilities(s, seat));
    choices.extend(battle::ability(s, seat));
    let end = Choice::new("end_build", "End the build step").by(seat);
    choices.insert(if points == 0 { 0 } else { 2 }, end);
    choices
}

/// What can be done with a card in play in its controller's build step.
fn moves(s: Stats, it: &InPlay) -> Vec<Choice> {
    let (seat, mut choices) = (it.controller, Vec::new());
    let choice = |kind, verb| {
        Choice::new(kind, format!("{verb} {}", label(s, it))).by(seat).with("unit", &it.id)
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
        choices.push(choice("attach", if is_equipment { "Equip" } else { "Pilot with" }).needs(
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

//! The choices of each step, when nothing is open.

use matchbook_core::{Card, Choice, InputKind, Seat, Sight};

use super::hand::Hand;
use super::{any_card, arenas, battle, building, faces, joinings, number, own, picks};
use crate::effect::Prohibition;
use crate::facts::{Facts, Kind, identity};
use crate::stats::{Stats, count};
use crate::{Edition, InPlay, Joining, StarWars, Step};

pub(super) fn choices(sight: &Sight<StarWars>, s: Stats) -> Vec<Choice> {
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
        Step::Exchange => {
            let is_spare = |_: &Card<Facts>, facts: &Facts| match table.edition {
                Edition::Early => facts.kind.is_played(),
                Edition::Last => !matches!(facts.kind, Kind::Unit | Kind::Other),
            };
            let exchange = Hand::of(sight, seat).perhaps(is_spare).map(|spare| {
                (Choice::new("exchange", "Exchange cards").by(seat))
                    .needs("cards", "Discarded", cards(1, spare))
                    .accepts("drawn", "Cards drawn", cards(0, Vec::new()))
            });
            [Choice::new("exchange", "Keep the hand").by(seat)]
                .into_iter()
                .chain(exchange)
                .collect()
        }
        Step::SetUp => {
            let other = Some(seat.opponent())
                .filter(|&it| !table.is_setup_exact() && !table.sides[it].setup.done);
            [seat].into_iter().chain(other).flat_map(|seat| set_up(sight, s, seat)).collect()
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
        Step::Build => building::choices(sight, s, seat),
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
                Choice::new("retreat", "Retreat").by(seat).needs("units", "Units", units)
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

fn set_up(sight: &Sight<StarWars>, s: Stats, seat: Seat) -> Vec<Choice> {
    let (hand, setup) = (Hand::of(sight, seat), s.table.sides[seat].setup);
    let left = u16::from(setup.limit).saturating_sub(setup.total);
    let is_twin = |card: &Card<Facts>| s.table.unique(seat, identity(card.name())).is_some();
    let is_paid = |card: &Card<Facts>, facts: &Facts| {
        is_twin(card) || facts.cost.is_none_or(|cost| u16::from(cost) <= left)
    };
    let is_whole = |card: &Card<Facts>, it: &Facts| it.kind == Kind::Unit && is_paid(card, it);
    let is_asked = |card: &Card<Facts>, it: &Facts| building::needs_an_arena(it) && !is_twin(card);
    let mut choices = Vec::from_iter(
        hand.one(|card, it| is_whole(card, it) && !is_asked(card, it)).map(|it| place(s, seat, it)),
    );
    choices.extend(hand.surely(|card, it| is_whole(card, it) && is_asked(card, it)).map(|card| {
        let choice = Choice::new("place", "Field in an arena").by(seat).needs("card", "Unit", card);
        choice.needs("arena", "Arena", arenas()).accepts("drawn", "Card drawn", any_card())
    }));
    if s.bar_to_stopping(seat).is_some() {
        return choices;
    }
    let dear = hand.one(|card, it| it.kind == Kind::Unit && (!is_paid(card, it) || !setup.exact));
    choices.extend(dear.map(|card| {
        (Choice::new("place_unfinished", "Leave unfinished").by(seat).needs("card", "Unit", card))
            .accepts("counters", "Counters, if a cost was unknown", number(1, setup.limit))
            .accepts("drawn", "Card drawn", any_card())
    }));
    choices.push(Choice::new("end_set_up", "Stop").by(seat));
    choices
}

pub(super) fn place(s: Stats, seat: Seat, card: InputKind) -> Choice {
    (Choice::new("place", "Set up").by(seat).needs("card", "Unit", card))
        .accepts("arena", "Arena, if the card is unknown", arenas())
        .accepts("cost", "Cost, if the card is unknown", number(0, s.table.sides[seat].setup.limit))
        .accepts("unique", "A second version goes", joinings(&[Joining::Top, Joining::Beneath]))
        .accepts("drawn", "Card drawn", any_card())
}

//! Both sides field the same unique.

use matchbook_core::{Seat, Verdict};

use super::{Decision, cards, impossible, order, side, stats, unchecked_unless, who};
use crate::pending::{Awaiting, Contest};
use crate::{Event, UnitId, rules};

pub(super) fn bid(d: &mut Decision, seat: Seat, force: u16, unit: Option<&UnitId>) -> Verdict {
    let mut contest = due(d)?;
    if let (Some(unit), None) = (unit, &d.table().contest) {
        let unit = cards::find(d, Some(seat), unit)?;
        match d.table().contests().into_iter().find(|it| it.units.contains(&unit.id)) {
            Some(chosen) => contest = chosen,
            None => {
                return impossible(
                    rules::CONTEST,
                    format!("{} is not contested.", cards::name(d, &unit)),
                );
            }
        }
    }
    if contest.holder != seat || contest.unraised >= 2 {
        order::too_early(d, rules::CONTEST)?;
    }
    let (last, has) = (contest.bids[seat.index()], side(d, seat).force);
    if force < last {
        d.irregular(rules::CONTEST, format!("The {} has already bid {last}.", who(d, seat)))?;
    }
    if force > has {
        d.irregular(rules::FORCE, format!("The {} has only {has} Force to bid.", who(d, seat)))?;
    }
    d.emit(Event::Bid { seat, force, units: contest.units });
    if let Some(contest) = d.table().contest.clone().filter(|contest| contest.unraised >= 2)
        && let Some(winner) = winner(d, &contest)
    {
        settle(d, &contest, winner);
    }
    Ok(())
}

pub(super) fn lose(d: &mut Decision, seat: Seat) -> Verdict {
    let contest = due(d)?;
    if contest.unraised < 2 {
        order::too_early(d, rules::CONTEST)?;
    }
    unchecked_unless(d, false);
    settle(d, &contest, seat.opponent());
    Ok(())
}

fn due(d: &Decision) -> Verdict<Contest> {
    match d.table().awaiting() {
        Awaiting::Contest(contest) => Ok(contest),
        _ => impossible(rules::CONTEST, "No contest is due."),
    }
}

fn winner(d: &Decision, contest: &Contest) -> Option<Seat> {
    let score = |seat: Seat| {
        let unit = d.table().get(&contest.units[seat.index()])?;
        Some(stats(d).cost(unit)? + i32::from(contest.bids[seat.index()]))
    };
    let [dark, light] = d.table().seats();
    Some(if score(dark)? >= score(light)? { dark } else { light })
}

fn settle(d: &mut Decision, contest: &Contest, seat: Seat) {
    d.emit(Event::ContestWon { seat, unit: contest.units[seat.index()].clone() });
    let bid = contest.bids[seat.index()];
    if bid > 0 {
        d.emit(Event::ForceChanged { seat, amount: -i32::from(bid) });
    }
    d.emit(Event::UnitMoved { unit: contest.units[seat.opponent().index()].clone(), arena: None });
}

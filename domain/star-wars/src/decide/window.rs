//! Play-or-pass windows.

use matchbook_core::{Basis, Seat, Verdict};

use super::{Decision, damage, dice, flow, impossible, order, who, with_basis};
use crate::pending::{Awaiting, Damage};
use crate::{Event, WindowKind, rules};

pub(super) fn open(d: &mut Decision, window: WindowKind) {
    let holder = d.table().dark;
    d.emit(Event::WindowOpened { window, holder, damage: Vec::new(), queued: false });
}

/// Opens the prevention window that comes before any damage.
pub(super) fn threaten(d: &mut Decision, damage: Vec<Damage>, queued: bool) {
    let (window, holder) = (WindowKind::Prevention, d.table().dark);
    d.emit(Event::WindowOpened { window, holder, damage, queued });
}

/// Checks that the open window is the player's to act in.
pub(super) fn check_holder(d: &mut Decision, seat: Seat) -> Verdict {
    match d.table().awaiting() {
        Awaiting::Window(_, holder) if holder == seat => Ok(()),
        Awaiting::Window(kind, holder) => {
            let has_passed = d.table().window().is_some_and(|it| it.passed == Some(seat));
            let passed = if has_passed {
                format!("The {} has passed. ", who(d, seat))
            } else {
                String::new()
            };
            let fault = format!("{passed}The {} holds the {kind} window.", who(d, holder));
            d.irregular(rules::WINDOW_ORDER, fault)
        }
        Awaiting::Attack(_) => d.irregular(
            rules::WINDOW_CLOSED,
            "Both sides have passed. The attack window has closed.",
        ),
        other => order::too_early(d, order::holding_up(&other).unwrap_or(rules::WINDOW_CLOSED)),
    }
}

pub(super) fn pass(d: &mut Decision, seat: Seat) -> Verdict {
    check_open(d)?;
    check_holder(d, seat)?;
    record_pass(d, seat, false);
    Ok(())
}

pub(super) fn both_pass(d: &mut Decision) -> Verdict {
    check_open(d)?;
    check_holder(d, d.table().window().map_or(d.table().dark, |window| window.holder))?;
    pass_out(d);
    Ok(())
}

pub(super) fn pass_on(d: &mut Decision) -> Verdict {
    both_pass(d)?;
    flow::advance(d);
    pass_while(d, |_| true);
    Ok(())
}

/// Both sides pass in one window after another, as long as they are of a `wanted` kind.
pub(super) fn pass_while(d: &mut Decision, wanted: impl Fn(WindowKind) -> bool) {
    while matches!(d.table().awaiting(), Awaiting::Window(kind, _) if wanted(kind)) {
        pass_out(d);
        flow::advance(d);
    }
}

/// Enters the passes that the window on top still lacks.
pub(super) fn pass_out(d: &mut Decision) {
    while let Some(holder) = d.table().window().map(|window| window.holder) {
        if record_pass(d, holder, true) {
            return;
        }
    }
}

/// Whether the pass closed the window.
fn record_pass(d: &mut Decision, seat: Seat, bulk: bool) -> bool {
    let Some(window) = d.table().window() else { return true };
    let (window, closes) = (window.kind, window.passed == Some(seat.opponent()));
    with_basis(d, Basis::Checked, |d| d.emit(Event::Passed { seat, window, bulk }));
    if closes {
        close(d);
    }
    closes
}

pub(super) fn close(d: &mut Decision) {
    let Some(window) = d.table().window().cloned() else { return };
    with_basis(d, Basis::Checked, |d| {
        damage::protect(d, &window.damage);
        let left = d.table().window().map(|it| it.damage.clone()).unwrap_or_default();
        d.emit(Event::WindowClosed { window: window.kind });
        if window.kind == WindowKind::Reroll {
            dice::settle(d);
        }
        left.into_iter().for_each(|damage| damage::place(d, damage));
    });
}

fn check_open(d: &Decision) -> Verdict {
    match d.table().window() {
        Some(_) => Ok(()),
        None => impossible(rules::WINDOW_CLOSED, "No window is open to pass in."),
    }
}

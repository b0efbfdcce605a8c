//! Judges actions. Each is followed by whatever needs no further input.

mod battle;
mod cards;
mod effects;
mod encounter;
mod resync;
mod turn;

use matchbook_core::{Basis, CardId, Refusal, Rule, Seat, Verdict, match_rules};

use super::action::Action;
use super::battle::{Stage, Window};
use super::components::is_name;
use super::effect::Effect;
use super::event::{Event, Omission};
use super::table::{Deck, Step};
use super::{SsAnne, rules};

type Decision<'a> = matchbook_core::Decision<'a, SsAnne>;

pub(super) fn decide(d: &mut Decision, action: &Action) -> Verdict {
    action.seat().map_or(Ok(()), |seat| still_playing(d, seat))?;
    catch_up(d, action)?;
    if d.is_game_over() {
        let fault = "The skipped passes end the game: enter them, and nothing after.";
        return Err(Refusal::impossible(rules::PASS, fault));
    }
    match *action {
        Action::DrawMinis { seat, ref cards } => cards::draw_minis(d, seat, cards),
        Action::Roll { seat, red, white } => turn::roll(d, seat, red, white),
        Action::Move { seat, spaces, onto } => turn::move_pawn(d, seat, spaces, onto),
        Action::Challenge { seat, opponent } => turn::challenge(d, seat, opponent),
        Action::Pass { seat } => turn::pass(d, seat),
        Action::DrawSsAnne(ref draw) => encounter::draw(d, draw),
        Action::Teleport { seat, opponent } => encounter::teleport(d, seat, opponent),
        Action::NameRoller { seat, roller } => encounter::name_roller(d, seat, roller),
        Action::HandGary { seat, roller, ref team } => encounter::hand_gary(d, seat, roller, team),
        Action::SendOut { seat, ref pokemon } => battle::send_out(d, seat, pokemon),
        Action::Throw { seat, ref balls, side } => battle::throw(d, seat, balls, side),
        Action::DrawTrainers(ref trainers) => cards::draw_trainers(d, trainers),
        Action::Discard(ref trainers) => cards::discard(d, trainers),
        Action::PlayTrainer(ref play) => cards::play(d, play),
        Action::Resync(ref resync) => resync::resync(d, resync),
    }?;
    follow_on(d);
    Ok(())
}

pub(super) fn repair(d: &mut Decision, effect: &Effect) -> Verdict {
    effects::apply(d, effect, None)?;
    follow_on(d);
    Ok(())
}

pub(super) fn withdraw(d: &mut Decision, seat: Seat) {
    if d.table().battle.as_ref().is_some_and(|battle| battle.side_of(seat).is_some()) {
        d.emit(Event::BattleEnded { winner: None });
    }
    d.emit(Event::Withdrew { seat });
    follow_on(d);
}

/// When an action is flagged, skips the draws, discards and passes that were owed before it.
fn catch_up(d: &mut Decision, action: &Action) -> Verdict {
    while !d.is_game_over() {
        let table = d.table();
        let is_due = |seat, deck| table.takes(seat, deck) > 0;
        let may_skip_passes = match *action {
            Action::Resync(_) | Action::Discard(_) => break,
            Action::DrawMinis { seat, .. } if is_due(seat, Deck::Minis) => break,
            Action::DrawTrainers(ref draw) if is_due(draw.seat, Deck::Trainers) => break,
            Action::Pass { .. } | Action::PlayTrainer(_) => false,
            // These actions do not show that the round has moved on. If early, they are reported
            // themselves.
            Action::NameRoller { .. } | Action::DrawMinis { .. } => false,
            Action::SendOut { .. } | Action::DrawTrainers(_) => {
                !matches!(table.stage(), Some(Stage::Card(_, Window::BeforeThrows)))
            }
            _ => true,
        };
        let is_draw = matches!(action, Action::DrawMinis { .. } | Action::DrawTrainers(_));
        let (rule, fault, what) = if let Some(due) = table.due.first() {
            if is_draw {
                break;
            }
            let fault = format!("{} has yet to draw {}.", due.seat, due.deck.cards(due.count));
            (rules::DRAW, fault, Omission::Draws)
        } else if let Some(seat) = table.discarder() {
            (rules::HAND_LIMIT, format!("{seat} has yet to discard down to 8."), Omission::Discards)
        } else if let (Some(Stage::Card(seat, _)), true) = (table.stage(), may_skip_passes) {
            (rules::PASS, format!("{seat} has yet to play a card or pass."), Omission::Passes)
        } else {
            break;
        };
        d.irregular(rule, fault)?;
        d.emit(Event::Skipped { what });
        follow_on(d);
    }
    Ok(())
}

/// Emits the consequences of the table as it stands.
fn follow_on(d: &mut Decision) {
    while !d.is_game_over() {
        let table = d.table();
        if let Some(&due) = table.due.iter().find(|due| table.takes(due.seat, due.deck) == 0) {
            d.emit(Event::DrawLapsed { seat: due.seat, deck: due.deck });
            continue;
        }
        if !table.due.is_empty() || table.discarder().is_some() {
            return;
        }
        match table.stage() {
            Some(Stage::Compare) => battle::compare(d),
            Some(Stage::Lost(side)) => battle::end(d, side),
            _ => return,
        }
    }
}

/// Makes it this seat's turn, at this step. Under a flag, whatever stood in the way is skipped.
fn reach_step(d: &mut Decision, seat: Seat, step: Step, rule: Rule, fault: &str) -> Verdict {
    let table = d.table();
    if (table.current, table.step) == (seat, step) {
        return Ok(());
    }
    d.irregular(rule, format!("{seat} {fault}."))?;
    if d.table().current != seat || d.table().step == Step::SetUp {
        turn::begin(d, seat)
    } else if d.table().step == Step::Battle {
        turn::finish(d)
    } else {
        Ok(())
    }
}

fn still_playing(d: &Decision, seat: Seat) -> Verdict {
    if d.table().players[seat].withdrawn {
        return Err(Refusal::impossible(match_rules::CONCEDED, format!("{seat} has conceded.")));
    }
    Ok(())
}

/// The basis of an event that a component set would have checked.
fn basis(is_known: bool) -> Basis {
    if is_known { Basis::Checked } else { Basis::Unchecked }
}

fn earn(d: &mut Decision, seat: Seat, deck: Deck, count: u8, source: Option<&CardId>) {
    if count > 0 {
        d.emit(Event::DrawEarned { seat, deck, count, source: source.cloned() });
    }
}

fn name(typed: &str) -> Verdict<CardId> {
    let typed = typed.trim();
    if !is_name(typed) {
        let fault = "A card's name is one line of 1 to 120 characters.";
        return Err(Refusal::impossible(match_rules::CARD, fault));
    }
    Ok(CardId::new(typed))
}

/// The Pokémon of this name in the seat's team.
fn member(d: &Decision, seat: Seat, typed: &str, rule: Rule) -> Verdict<CardId> {
    let typed = name(typed)?;
    let found = d.table().players[seat].member(typed.as_str()).cloned();
    found.ok_or_else(|| Refusal::impossible(rule, format!("{seat} has no {typed}.")))
}

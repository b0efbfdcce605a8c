//! Judges actions, a file for each phase of play.

mod answer;
mod attack;
mod cards;
mod checkup;
mod effects;
mod knock_out;
mod moves;
mod play;
mod read_attack;
mod resync;
mod retreat;
mod set_up;
mod target;
#[cfg(test)]
mod tests;
mod text;
mod toss;
mod turn;

use matchbook_core::{Basis, Refusal, Seat, Verdict};

pub(crate) use self::target::new_id;
use super::{Action, Effect, Event, Pokemon, Side, Step, rules};

type Decision<'a> = matchbook_core::Decision<'a, Pokemon>;

const MAX_NAME: usize = 120;

pub(super) fn decide(d: &mut Decision, action: &Action) -> Verdict {
    check_phase(d, action)?;
    let goes_on_with_text =
        matches!(action, Action::Answer(_) | Action::Effects { .. } | Action::Resync(_));
    if d.table().is_waiting() && !goes_on_with_text {
        text::close(d)?;
        if d.is_game_over() || d.table().step == Step::SetUp {
            return Ok(());
        }
    }
    match *action {
        Action::Shuffle { seat } => set_up::shuffle(d, seat),
        Action::Cut { seat, piles, shuffled } => set_up::cut(d, seat, piles, shuffled),
        Action::Recut { seat, piles } => set_up::recut(d, seat, piles),
        Action::DrawHand { seat, cut, ref cards } => set_up::draw_hand(d, seat, cut, cards),
        Action::Mulligan { seat, ref cards } => set_up::mulligan(d, seat, cards),
        Action::Place { seat, ref active, ref bench, benched } => {
            set_up::place(d, seat, active.as_ref(), bench, benched)
        }
        Action::BonusDraw { seat, count, ref cards } => set_up::bonus_draw(d, seat, count, cards),
        Action::Toss { seat, call, result, first } => toss::toss(d, seat, call, result, first),
        Action::ChooseFirst { seat, first } => toss::choose_first(d, seat, first),
        Action::Reveal { seat, ref active, ref bench } => {
            set_up::reveal(d, seat, active.as_ref(), bench)
        }
        Action::BeginTurn { seat } => turn::begin(d, seat),
        Action::Draw { seat, ref card } => turn::draw(d, seat, card.as_slice()),
        Action::Bench { seat, ref card, ref effects } => play::bench(d, seat, card, effects),
        Action::AttachEnergy { seat, ref card, ref pokemon, ref effects } => {
            play::attach_energy(d, seat, card, pokemon, effects)
        }
        Action::AttachTool { seat, ref card, ref pokemon, ref effects } => {
            play::attach_tool(d, seat, card, pokemon, effects)
        }
        Action::Evolve { seat, ref card, ref pokemon, ref effects } => {
            play::evolve(d, seat, card, pokemon, effects)
        }
        Action::PlayTrainer { seat, ref card, kind, ref effects } => {
            play::trainer(d, seat, card, kind, effects)
        }
        Action::UseStadium { seat, ref effects } => play::use_stadium(d, seat, effects),
        Action::UseAbility { seat, ref name, ref pokemon, ref card, ref effects } => {
            play::use_ability(d, seat, name.as_deref(), pokemon, card.as_ref(), effects)
        }
        Action::Use { seat, ref name, ref pokemon, ref effects } => {
            attack::attack_or_ability(d, seat, name, pokemon, effects)
        }
        Action::Retreat { seat, ref to, ref discard, cost, inferred } => {
            retreat::retreat(d, seat, to, discard.as_deref(), cost, inferred)
        }
        Action::Attack(ref strike) => attack::attack(d, strike),
        Action::Pass { seat } => turn::pass(d, seat),
        Action::Checkup { ref effects, .. } => checkup::checkup(d, effects),
        Action::CheckupFlip { seat, result } => checkup::flip(d, seat, result),
        Action::KnockOut { seat, ref pokemon, prizes } => {
            let pokemon = target::find(d, seat, pokemon)?;
            knock_out::stated(d, seat, &pokemon, prizes)
        }
        Action::TakePrizes { seat, count, ref cards } => {
            knock_out::take_prizes(d, seat, count, cards)
        }
        Action::Promote { seat, ref pokemon } => knock_out::promote(d, seat, pokemon),
        Action::Effects { seat, ref source, ref effects, inferred } => {
            effects::declare(d, seat, source.as_ref(), effects, inferred)
        }
        Action::Answer(ref answer) => answer::answer(d, answer),
        Action::DeclareEnd {} => return knock_out::declare_end(d),
        Action::Resync(ref resync) => resync::resync(d, resync),
    }?;
    settle(d);
    Ok(())
}

pub(super) fn repair(d: &mut Decision, effect: &Effect) -> Verdict {
    let usual = d.set_basis(Basis::Declared);
    effects::apply_one(d, None, effect)?;
    d.set_basis(usual);
    settle(d);
    Ok(())
}

pub(super) fn prize_penalty(d: &mut Decision, offenders: &[Seat], count: i8) {
    for seat in offenders.iter().map(|offender| offender.opponent()) {
        // A tiebreak starts with no Prizes waived, so there may be none to give back.
        if side(d, seat).waived.saturating_add(count.into()) >= 0 {
            d.emit(Event::PrizesWaived { seat, count });
        }
    }
    settle(d);
}

/// Derives all that follows from the table as it now is.
fn settle(d: &mut Decision) {
    if d.is_game_over() || d.table().step == Step::SetUp {
        return;
    }
    let basis = d.set_basis(Basis::Checked);
    if !d.table().is_waiting() {
        checkup::discard_expired(d);
        text::fire_triggers(d);
    }
    // Knock Outs come last between turns, after the flips.
    if d.table().step != Step::Checkup && !d.table().is_waiting() {
        let before = d.emitted();
        checkup::end_paralysis(d);
        knock_out::derive(d);
        if d.emitted() > before {
            text::fire_triggers(d);
        }
        if !d.table().is_waiting() {
            knock_out::derive_win(d);
        }
    }
    d.set_basis(basis);
}

fn check_phase(d: &Decision, action: &Action) -> Verdict {
    let fault = match action {
        Action::Resync(_) => return Ok(()),
        Action::Shuffle { .. }
        | Action::Cut { .. }
        | Action::Recut { .. }
        | Action::DrawHand { .. }
        | Action::Mulligan { .. }
        | Action::Place { .. }
        | Action::BonusDraw { .. }
        | Action::Toss { .. }
        | Action::ChooseFirst { .. }
        | Action::Reveal { .. } => match d.table().step {
            Step::SetUp => return Ok(()),
            _ => "This belongs to the set-up, and the first turn has begun.",
        },
        _ if d.table().is_set_up() => return Ok(()),
        _ => "Play starts once both players have turned their Pokémon up.",
    };
    Err(Refusal::impossible(rules::SETUP_ORDER, fault))
}

fn side<'d>(d: &'d Decision, seat: Seat) -> &'d Side {
    &d.table().sides[seat]
}

fn derives(d: &Decision) -> bool {
    d.setup().options.derives()
}

/// The basis of an event whose checks did or did not have all the facts that they need.
fn checked_if(known: bool) -> Basis {
    if known { Basis::Checked } else { Basis::Unchecked }
}

/// Gives the following events this basis, unless their basis is already a weaker one.
fn weaken(d: &mut Decision, basis: Basis) {
    let usual = d.set_basis(basis);
    d.set_basis(usual.max(basis));
}

/// An inferred mark switches checks off, so a player may not put one on their own play.
fn infer(d: &mut Decision) -> Verdict {
    if d.sending_seat().is_some() {
        return Err(Refusal::forbidden("Only staff can mark something as inferred."));
    }
    weaken(d, Basis::Inferred);
    Ok(())
}

/// The name of an attack or Ability.
fn checked_name(name: &str) -> Verdict<&str> {
    let name = name.trim();
    if name.is_empty() || name.chars().count() > MAX_NAME || name.contains(char::is_control) {
        let fault = format!("`name` is one line of 1 to {MAX_NAME} characters.");
        return Err(Refusal::malformed(fault));
    }
    Ok(name)
}

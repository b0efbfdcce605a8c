//! Card text in a match that reads it: checks what was stated, and enters what follows.

use std::borrow::Cow;
use std::cmp::Reverse;

use matchbook_core::{Basis, Card, CardId, Seat, Verdict};
use matchbook_pokemon_text::program::{Change, Gate};

use super::{Decision, checkup, derives, effects, settle, side, target};
use crate::event::{Duty, Movement, Trigger};
use crate::text::{self, Board, Breach, Derived, Mode, Placed, Question, Waiting};
use crate::{Effect, Event, Facts, InPlay, PokemonId, PokemonRef, Step, Target, Zone, rules};

/// Real cards never set each other off so often after one action.
const MOST_TRIGGERS: usize = 40;

/// `None` in a match whose card text is declared.
pub(super) fn board<'d>(d: &'d Decision) -> Option<Board<'d, 'd>> {
    Board::of(&d.sight())
}

/// Asks the board about a card that no event may have named yet.
pub(super) fn about<T>(
    d: &Decision,
    card: &Card<Facts>,
    ask: impl for<'a> FnOnce(&Board<'a, 'a>) -> T,
) -> Option<T> {
    let cards = d.table().reads_text.then(|| d.cards().with(card))?;
    Some(ask(&Board::new(d.table(), &cards, d.setup())))
}

pub(super) fn report(d: &mut Decision, breach: Option<Breach>) -> Verdict {
    breach.map_or(Ok(()), |Breach { rule, message }| d.irregular(rule, message))
}

/// Checks that no text stops the card from being played from the hand, onto that Pokémon.
pub(super) fn check_unlocked(
    d: &mut Decision,
    seat: Seat,
    card: &Card<Facts>,
    onto: Option<&InPlay>,
) -> Verdict {
    if d.is_rehearsal() {
        return Ok(());
    }
    let lock = about(d, card, |board| {
        board.bars_card(seat, card.id(), onto.and_then(|it| board.find(seat, &it.id)))
    });
    report(d, lock.flatten())
}

/// Checks the text's own conditions for the play that `heading` begins, and says whether the record
/// settles them.
pub(super) fn check_allowed(
    d: &mut Decision,
    card: &Card<Facts>,
    heading: &Event,
) -> Verdict<bool> {
    if d.is_rehearsal() {
        return Ok(true);
    }
    match about(d, card, |board| text::check_allowed(board, heading)) {
        None => Ok(true),
        Some(Ok(known)) => Ok(known),
        Some(Err(breach)) => report(d, Some(breach)).map(|()| true),
    }
}

/// Whether text lets the card evolve this Pokémon, whatever the card evolves from.
pub(super) fn may_evolve(d: &Decision, seat: Seat, onto: &InPlay, card: &Card<Facts>) -> bool {
    about(d, card, |board| {
        board.find(seat, &onto.id).is_some_and(|it| board.may_evolve_into(it, card.id()))
    }) == Some(true)
}

/// Whether the play's own text gives it this permission, or may.
pub(super) fn permits(d: &Decision, card: &Card<Facts>, heading: &Event, gate: &Gate) -> bool {
    about(d, card, |board| text::permits(board, heading, gate)) == Some(true)
}

/// The stated effects without the modifiers of a card whose text is read. What those say is computed
/// from the text, and would otherwise count twice or lift a limit that the card does not.
pub(super) fn stated<'e>(
    d: &Decision,
    card: &Card<Facts>,
    effects: &'e [Effect],
) -> Cow<'e, [Effect]> {
    let is_modifier = |effect: &Effect| matches!(effect, Effect::Modify { .. });
    if !effects.iter().any(is_modifier)
        || about(d, card, |board| board.is_read(card.id())) != Some(true)
    {
        return Cow::Borrowed(effects);
    }
    effects.iter().filter(|effect| !is_modifier(effect)).cloned().collect()
}

/// Where the play in hand stood before the events that are about to be entered.
#[derive(Clone, Copy)]
pub(super) struct Mark {
    events: usize,
    emitted: usize,
}

impl Mark {
    pub fn now(d: &Decision) -> Self {
        let events = d.table().resolving.as_ref().map_or(0, |play| play.events.len());
        Self { events, emitted: d.emitted() }
    }
}

/// Enters the stated effects of the play that has just begun, and runs its text.
pub(super) fn resolve(d: &mut Decision, source: &CardId, stated: &[Effect]) -> Verdict {
    let mark = Mark::now(d);
    effects::apply(d, Some(source), stated)?;
    run(d, mark)
}

/// The same for a card that was benched, attached or evolved into. Its text acts by itself, so with
/// no effects stated it is left to [`fire_triggers`].
pub(super) fn resolve_arrival(
    d: &mut Decision,
    seat: Seat,
    card: &CardId,
    stated: &[Effect],
) -> Verdict {
    match trigger_meant(d, seat, card, stated) {
        Some(trigger) => {
            d.emit(Event::Triggered(Box::new(trigger)));
            resolve(d, card, stated)
        }
        None => resolve_without_a_play(d, card, stated),
    }
}

/// Of several copies of the card, or several causes, the one that the effects name is meant.
fn trigger_meant(d: &Decision, seat: Seat, card: &CardId, stated: &[Effect]) -> Option<Trigger> {
    let triggers = board(d).filter(|_| !stated.is_empty())?.triggers_of(seat, card);
    let targets = || stated.iter().flat_map(Effect::targets).map(Target::text);
    let is_named = |id: &PokemonId| targets().any(|it| it == id.as_str());
    // A log cannot tell two Pokémon of one name apart.
    let has_a_named_twin = |on: &PokemonRef| {
        let side = side(d, on.seat);
        let Some(card) = side.pokemon(&on.id).map(|it| d.cards().get(&it.card)) else {
            return false;
        };
        side.in_play().any(|it| is_named(&it.id) && target::is_named(d, &it.card, &card))
    };
    let fit = |it: &Trigger| {
        let cause = it.on.as_ref().map(|on| (is_named(&on.id), has_a_named_twin(on)));
        let holder = it.pokemon.as_ref().filter(|id| is_named(id));
        // Cards that move from the Pokémon which set it off go to the holder of another copy.
        let is_another = holder.zip(it.on.as_ref()).is_some_and(|(id, on)| *id != on.id);
        Reverse((cause.is_some(), holder.is_some(), cause, is_another))
    };
    triggers.into_iter().min_by_key(fit)
}

/// Effects of a card that has nothing to play or use just now.
pub(super) fn resolve_without_a_play(
    d: &mut Decision,
    card: &CardId,
    stated: &[Effect],
) -> Verdict {
    if !stated.is_empty() && derives(d) && board(d).is_some_and(|board| board.is_read(card)) {
        let fault = format!("{} has no text that does this now.", d.cards().name(card));
        d.irregular(rules::TEXT_EFFECT, fault)?;
    }
    effects::apply(d, Some(card), stated)
}

/// A stated damage with the sum that the attack's text gives for it, if the two agree.
pub(super) fn with_its_sum(d: &Decision, stated: Event) -> Event {
    let Some(play) = d.table().resolving.as_deref().filter(|_| !d.is_rehearsal()) else {
        return stated;
    };
    let (mut play, at) = (play.clone(), play.events.len());
    play.events.push(stated.clone());
    let mode = if derives(d) { Mode::Open } else { Mode::Stated };
    let explained = text::run(&play, d.cards(), d.setup(), mode).explained;
    match (explained.into_iter().find(|(place, _)| *place == at), stated) {
        (
            Some((_, Event::Damaged { weakness, resistance, sum, .. })),
            Event::Damaged { seat, pokemon, amount, computed, .. },
        ) => Event::Damaged { seat, pokemon, amount, weakness, resistance, computed, sum },
        (_, stated) => stated,
    }
}

pub(super) fn run(d: &mut Decision, mark: Mark) -> Verdict {
    let mode = if derives(d) { Mode::Open } else { Mode::Stated };
    advance(d, mark, mode, true)
}

/// Runs the play in hand over the events that it has so far, and enters the outcome.
fn advance(d: &mut Decision, mark: Mark, mode: Mode, judges: bool) -> Verdict {
    let Some(play) = d.table().resolving.as_deref().filter(|_| !d.is_rehearsal()) else {
        return Ok(());
    };
    let outcome = text::run(play, d.cards(), d.setup(), mode);
    let index = |at: usize| Some(mark.emitted + at.checked_sub(mark.events)?);
    for (at, &basis) in outcome.bases.iter().enumerate() {
        index(at).into_iter().for_each(|index| d.vouch_for(index, basis));
    }
    let is_new = |shown_by| judges && (shown_by > mark.events || mark.events == 0);
    let faults: Vec<_> = outcome.faults.into_iter().filter(|it| is_new(it.shown_by)).collect();
    if mode == Mode::Closing {
        let seat = d.table().current;
        let declined =
            Event::Chose { seat: asked(d).unwrap_or(seat), choice: None, pokemon: Vec::new() };
        d.emit(if faults.is_empty() {
            declined
        } else {
            Event::Skipped { seat, step: Duty::Text }
        });
    }
    for fault in faults {
        // What is missing is blamed on the play's heading, if that came with this action.
        let heading =
            mark.emitted.checked_sub(1).filter(|_| mark.events == 0 && mode != Mode::Closing);
        let at = fault.at.and_then(index).or(heading).unwrap_or(d.emitted().saturating_sub(1));
        d.irregular_at(at, fault.breach.rule, fault.breach.message)?;
    }
    let usual = d.set_basis(Basis::Checked);
    for derived in outcome.derived {
        match derived {
            Derived::Event(event, basis) => d.emit_as(basis, event),
            Derived::EndOfTurn if matches!(d.table().step, Step::Main | Step::Attacked) => {
                checkup::end_turn(d)
            }
            Derived::EndOfTurn => {}
        }
    }
    let only_answer = outcome.question.and_then(|question| ask(d, &question));
    let mark = Mark::now(d);
    let is_answered = only_answer.map(|answer| d.emit(answer)).is_some();
    d.set_basis(usual);
    if is_answered { advance(d, mark, mode, judges) } else { Ok(()) }
}

/// Asks the question, and gives its answer if there can be only one.
fn ask(d: &mut Decision, question: &Question) -> Option<Event> {
    let seat = question.seat;
    d.emit(Event::Asked { seat });
    let play = d.table().resolving.as_deref()?;
    Waiting { play, cards: d.cards(), setup: d.setup(), seat }.only_answer(&question.ask)
}

fn asked(d: &Decision) -> Option<Seat> {
    match d.table().resolving.as_ref()?.events.last()? {
        Event::Asked { seat } => Some(*seat),
        _ => None,
    }
}

/// Play goes on, so every open question is declined. One that had to be answered is a violation.
pub(super) fn close(d: &mut Decision) -> Verdict {
    for _ in 0..MOST_TRIGGERS {
        if !d.table().is_waiting() {
            break;
        }
        advance(d, Mark::now(d), Mode::Closing, true)?;
        settle(d);
    }
    Ok(())
}

/// Runs the texts that the latest play has set off, until one of them asks a question.
pub(super) fn fire_triggers(d: &mut Decision) {
    if !derives(d) {
        return;
    }
    for _ in 0..MOST_TRIGGERS {
        let Some(board) = board(d).filter(|_| !d.table().is_waiting()) else { return };
        let cured = Seat::all(2).find_map(|seat| {
            let active = board.active(seat)?;
            let condition =
                active.it.conditions.iter().find(|&&it| board.can_get(active, it) == Some(false));
            Some(Event::Recovered { seat, condition: Some(*condition?) })
        });
        match (cured, board.due()) {
            (Some(recovered), _) => d.emit(recovered),
            (None, Some(trigger)) => fire(d, trigger),
            (None, None) => return,
        }
    }
}

/// Runs one text that acts on this Knock Out, and says whether there was one.
pub(super) fn fire_on_knock_out(d: &mut Decision, seat: Seat, id: &PokemonId) -> bool {
    let trigger = board(d).and_then(|board| board.due_on_knock_out(board.find(seat, id)?));
    trigger.map(|trigger| fire(d, trigger)).is_some()
}

fn fire(d: &mut Decision, trigger: Trigger) {
    d.emit(Event::Triggered(Box::new(trigger)));
    // Nobody has stated anything yet, so there is nothing to refuse.
    advance(d, Mark::now(d), Mode::Open, false).ok();
}

/// The move that takes a Knocked Out Pokémon's cards on from the discard pile, if text says so.
pub(super) fn diversion(d: &Decision, seat: Seat, id: &PokemonId) -> Option<Event> {
    let (board, it) = (board(d)?, side(d, seat).pokemon(id)?);
    let rules = board.rules_on(Placed { seat, it }, |it| matches!(it, Change::KnockedOutTo(_)));
    let &Change::KnockedOutTo(pile) = rules.iter().find(|rule| rule.sure)?.change else {
        return None;
    };
    let cards: Vec<_> = it.stages().cloned().collect();
    Some(Event::Moved(Movement {
        seat,
        from: Zone::Discard,
        to: pile.into(),
        count: crate::table::count(cards.len()),
        cards,
        from_pokemon: None,
        to_pokemon: None,
        attach_as: None,
    }))
}

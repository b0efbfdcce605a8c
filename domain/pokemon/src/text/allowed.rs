//! Whether a card's own text lets it be played or used now.

use matchbook_pokemon_text::program::Gate;

use super::{Board, Breach, Mode, Script, run, scripts};
use crate::{Event, evolve, rules};

/// Judges the play that `heading` would begin. It is barred only if every printing is, and
/// otherwise this says whether the record shows for certain that it is allowed.
pub fn check_allowed<'a>(board: &Board<'a, 'a>, heading: &Event) -> Result<bool, Breach> {
    let Some((scripts, mut scope)) = scripts(board, heading) else { return Ok(false) };
    // The Trainer is still in the hand.
    scope.is_played_by = None;
    let user = scope.this.as_ref().and_then(|it| board.get(it));
    let check = |script: &Script<'a>| {
        let lock = match (heading, user) {
            (Event::Attacked { .. }, Some(user)) => board.bars_attack(user, script),
            (Event::AbilityUsed { .. }, Some(user)) => board.bars_ability(user, script),
            _ => None,
        };
        lock.map_or(Ok(()), Err)?;
        let is_its_moment =
            script.play.map_or(Some(true), |play| board.has_had_moment(play, &scope));
        if is_its_moment == Some(false) {
            let title = script.title(board.cards);
            let sentence = script.play.map_or("", super::script::first_sentence);
            return Err(Breach::new(
                rules::TEXT_CONDITION,
                &format!("{title} cannot be used now."),
                &title,
                sentence,
            ));
        }
        Ok(board.check_gates(script, &scope)? && script.text.is_read())
    };
    let mut verdicts: Vec<_> = scripts.iter().map(check).collect();
    if verdicts.iter().all(Result::is_err) {
        return verdicts.pop().unwrap_or(Ok(false));
    }
    Ok(verdicts.iter().all(|it| *it == Ok(true)))
}

/// Whether the play could be made with no violation, as far as that shows before any choice.
pub fn is_playable<'a>(board: &Board<'a, 'a>, heading: &Event) -> bool {
    if check_allowed(board, heading).is_err() {
        return false;
    }
    let mut table = board.table.clone();
    evolve::evolve(&mut table, heading, None, board.cards);
    let outcome = table.resolving.map(|play| run(&play, board.cards, board.setup, Mode::Open));
    outcome.is_none_or(|outcome| outcome.faults.is_empty())
}

/// Whether the play's own text gives it this permission, or may.
pub fn permits<'a>(board: &Board<'a, 'a>, heading: &Event, gate: &Gate) -> bool {
    scripts(board, heading).is_some_and(|(all, _)| all.iter().any(|it| it.may_have(gate)))
}

/// Whether the text is surely one that a player uses by choice, and not one that acts by itself.
pub fn is_chosen<'a>(board: &Board<'a, 'a>, heading: &Event) -> bool {
    scripts(board, heading)
        .is_some_and(|(all, _)| !all.is_empty() && all.iter().all(Script::is_chosen))
}

/// Whether every text that the play may have is read.
pub fn is_read<'a>(board: &Board<'a, 'a>, heading: &Event) -> bool {
    scripts(board, heading)
        .is_some_and(|(all, _)| !all.is_empty() && all.iter().all(|it| it.text.is_read()))
}

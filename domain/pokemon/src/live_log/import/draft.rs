//! A play and the lines of its effects go in as one action, so that its text can judge them together.

use matchbook_core::{Decided, Match, Verdict};

use super::Importer;
use crate::live_log::statement::Statement as S;
use crate::text::{self, Board};
use crate::{Action, Effect, InPlay, Pokemon, Strike, rules};

/// A play whose effects are still being read.
pub(super) struct Draft {
    action: Action,
    /// Its own line, then those of its effects.
    lines: Vec<u32>,
    /// Other ways to read some of its effects, each with that effect's index.
    doubts: Vec<(usize, Effect)>,
    /// The match as the effects so far leave it.
    pub after: Box<dyn Match>,
}

impl Importer<'_, '_> {
    /// Begins a play that the next lines may give effects.
    pub(super) fn open(&mut self, action: Action) {
        self.close();
        let mut after = self.outcome.after.copy();
        match after.rehearse(&action.clone().into(), self.sender) {
            Ok(()) => {
                let lines = vec![self.line];
                self.draft = Some(Draft { action, lines, doubts: Vec::new(), after });
                if !self.block.routes.is_read {
                    self.break_off();
                }
            }
            Err(refusal) => self.gap(refusal.message, Default::default()),
        }
    }

    /// Adds an effect to the play, which without one is that of a text that acts by itself.
    pub(super) fn add_effect(&mut self, effect: Effect) {
        let (seat, source) = (self.table().current, self.block.source.clone());
        let alone =
            |effects| Action::Effects { seat, source: source.clone(), effects, inferred: false };
        if self.draft.is_none() {
            self.open(alone(Vec::new()));
        }
        let Some(draft) = &mut self.draft else { return };
        match draft.after.rehearse(&alone(vec![effect.clone()]).into(), self.sender) {
            Ok(()) => {
                draft.lines.push(self.line);
                effects_of(&mut draft.action).into_iter().for_each(|all| all.push(effect.clone()));
            }
            Err(refusal) => self.gap(refusal.message, Default::default()),
        }
    }

    /// Notes that the line of the last effect may have meant this instead.
    pub(super) fn or_effect(&mut self, other: Effect) {
        if let Some(draft) = self.draft.as_mut().filter(|it| it.lines.len() > 1) {
            draft.doubts.push((draft.lines.len() - 2, other));
        }
    }

    /// Enters the play in the first reading that is legal, or else as the log has it.
    pub(super) fn close(&mut self) {
        let Some(draft) = self.draft.take() else { return };
        let mut verdict = self.judge_play(&draft.action, &draft.lines);
        if !is_legal(&verdict) {
            let others = self.other_readings(&draft, verdict.as_ref().is_ok_and(only_lacks));
            let legal = others.iter().map(|it| self.judge_play(it, &draft.lines)).find(is_legal);
            verdict = legal.unwrap_or(verdict);
        }
        let line = std::mem::replace(&mut self.line, draft.lines[0]);
        self.settle(verdict);
        self.line = line;
    }

    /// Enters the play as far as it has got, with no claim that this is all of it.
    pub(super) fn break_off(&mut self) {
        if let Some(draft) = self.draft.as_mut().filter(|it| would_be_judged(it)) {
            draft.action = broken_off(&draft.action);
        }
        self.close();
    }

    fn judge_play(&mut self, action: &Action, lines: &[u32]) -> Verdict<Decided> {
        self.outcome.after.decide_typed(&action.clone().into(), lines, self.sender)
    }

    fn other_readings(&self, draft: &Draft, only_lacks: bool) -> Vec<Action> {
        let with = |doubts: &[(usize, Effect)]| {
            let mut action = draft.action.clone();
            if let Some(effects) = effects_of(&mut action) {
                doubts.iter().for_each(|(at, other)| effects[*at] = other.clone());
            }
            action
        };
        let all = (draft.doubts.len() > 1).then(|| with(&draft.doubts));
        // A player can concede in the middle of a play, and a log can be copied there.
        let is_last = self.rest.first().is_none_or(|it| matches!(it.said, S::End { .. }));
        let cut_short = (is_last && only_lacks).then(|| broken_off(&draft.action));
        let users = self.with_other_users(&draft.action);
        draft.doubts.chunks(1).map(with).chain(all).chain(users).chain(cut_short).collect()
    }

    /// The log does not say which of several Pokémon of one name used an Ability.
    fn with_other_users(&self, action: &Action) -> Vec<Action> {
        let Action::UseAbility { seat, pokemon, .. } = action else { return Vec::new() };
        let Some(user) = self.in_play(*seat, pokemon) else { return Vec::new() };
        let twins = self.side(*seat).in_play().filter(|it| it.id != user.id);
        let twins = twins.filter(|it| self.key(&it.card) == self.key(&user.card));
        let by = |twin: &InPlay| {
            let mut action = action.clone();
            if let Action::UseAbility { pokemon, .. } = &mut action {
                *pokemon = (&twin.id).into();
            }
            action
        };
        twins.map(by).collect()
    }
}

pub(super) fn is_legal(verdict: &Verdict<Decided>) -> bool {
    verdict.as_ref().is_ok_and(|it| it.events.iter().all(|event| event.violations.is_empty()))
}

/// Whether more lines could have made the play legal.
fn only_lacks(trial: &Decided) -> bool {
    let codes = [rules::TEXT_UNFINISHED, rules::TEXT_COST, rules::TEXT_COUNT].map(|it| it.code);
    let mut violations = trial.events.iter().flat_map(|it| &it.violations);
    // Damage that is missing is blamed on the attack, and a wrong amount on the damage.
    let lacks_damage =
        trial.events.iter().any(|it| it.kind == "attacked" && !it.violations.is_empty());
    violations.all(|it| {
        codes.contains(&&*it.code) || lacks_damage && it.code == rules::ATTACK_DAMAGE.code
    })
}

/// Whether a read text would find fault with what the play lacks.
fn would_be_judged(draft: &Draft) -> bool {
    let Some(sight) = draft.after.sight::<Pokemon>() else { return false };
    let play = sight.table.resolving.as_ref();
    draft.lines.len() > 1
        || play.is_some_and(|play| {
            text::is_read(&Board::new(&play.start, sight.cards, sight.setup), &play.heading)
        })
}

fn broken_off(action: &Action) -> Action {
    let mut action = action.clone();
    effects_of(&mut action).into_iter().for_each(|all| all.push(Effect::BreakOff {}));
    action
}

fn effects_of(action: &mut Action) -> Option<&mut Vec<Effect>> {
    match action {
        Action::PlayTrainer { effects, .. }
        | Action::UseStadium { effects, .. }
        | Action::UseAbility { effects, .. }
        | Action::Use { effects, .. }
        | Action::Attack(Strike { effects, .. })
        | Action::Effects { effects, .. } => Some(effects),
        _ => None,
    }
}

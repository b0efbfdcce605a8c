//! A scorer's correction: a rewind, the new actions, then the later ones decided again.

use std::collections::{BTreeMap, HashMap};

use serde_json::Value;

use super::mender::Mender;
use super::{Correction, CorrectionKind, MendError, Result, refuse};
use crate::envelope::{Origin, Source};
use crate::json::parse;
use crate::log::{Fate, History, Kind, LoggedAction};
use crate::series::rules;
use crate::state::State;
use crate::{Game, MatchEvent, Refusal, Role, Sender, Stored, Verdict, Viewer};

impl<G: Game> Mender<'_, '_, G> {
    pub(super) fn correct(&mut self, correction: &Correction) -> Result {
        let Correction { kind, seq, to, actions } = correction;
        if (*kind == CorrectionKind::Undo) != actions.is_empty() {
            let fault = "`replace` and `insert` take `actions`, and `undo` takes none.";
            return Err(Refusal::malformed(fault).into());
        }
        if to.is_some_and(|to| *kind == CorrectionKind::Insert || seq.is_none_or(|seq| to < seq)) {
            let fault = "`to` goes with `undo` or `replace`, and with a `seq` that is no later.";
            return Err(Refusal::malformed(fault).into());
        }
        if self.is_final() && self.sender.role < Role::Judge {
            return refuse(
                rules::CORRECTION,
                "The players have confirmed the result. Ask a judge.",
            );
        }
        let history = self.history;
        let (first, last) = (target(history, *kind, *seq)?, target(history, *kind, to.or(*seq))?);
        let (target, to) = (first.first, (last.first > first.first).then_some(last.last));
        let event = MatchEvent::Corrected { correction: *kind, target, to, note: self.note };
        self.record_and_rewind(Some(target - 1), |d| d.emit_match_event(event))?;

        let replaces = (*kind == CorrectionKind::Replace).then_some(target);
        for (index, action) in actions.iter().enumerate() {
            let expected = Some(self.state.prompt().text.into_owned());
            self.play(action, replaces).map_err(|error| match error {
                MendError::Refused(refusal) => {
                    Refusal { action: index, expected, ..refusal }.into()
                }
                error => error,
            })?;
        }
        // A judge's order among the dropped plays stays, since only another judge can change it.
        let is_dropped = |entry: &LoggedAction| {
            *kind != CorrectionKind::Insert && entry.kind == Kind::Play && entry.first <= last.first
        };
        let later = history.after(target - 1).iter();
        self.decide_again(later.filter(|entry| entry.counts() && !is_dropped(entry)))?;
        self.state = self.seen_by(self.state.viewer)?;
        self.lift_overturned()
    }

    /// Each action is judged on its own sender's knowledge, and keeps its author and its time.
    fn decide_again<'e>(&mut self, entries: impl Iterator<Item = &'e LoggedAction>) -> Result {
        let mut states: HashMap<Viewer, State<G>> = HashMap::new();
        for entry in entries {
            let viewer = entry.origin.viewer();
            let mut state = match states.remove(&viewer) {
                Some(state) => state,
                None => self.seen_by(viewer)?,
            };
            let unseen = self.added.partition_point(|stored| stored.seq <= state.head.seq);
            for stored in &self.added[unseen..] {
                state.step(stored, &BTreeMap::new(), None)?;
            }
            let action = self.log.action(entry)?;
            let events = enter_again(&mut state, entry, &action, self.sender)
                .map_err(|refusal| self.contradiction(entry, refusal))?;
            self.added.extend(events);
            states.insert(viewer, state);
        }
        Ok(())
    }

    /// Explains why a later action became impossible. Its own refusal may name cards that only its
    /// sender knows, so anyone else gets the rule's text.
    fn contradiction(&self, entry: &LoggedAction, refusal: Refusal) -> MendError {
        let may_know = [Viewer::Judge, entry.origin.viewer()].contains(&self.state.viewer);
        let rule = G::RULES.iter().chain(rules::ALL).find(|rule| rule.code == refusal.code);
        let why = match rule {
            _ if may_know => &refusal.message,
            Some(rule) => rule.text,
            None => "",
        };
        let seq = entry.first;
        let fault = format!(
            "The action at event {seq} could then not have happened ({}). {why}",
            refusal.code
        );
        let refusal = Refusal::impossible(rules::CORRECTION, fault.trim_end());
        MendError::Contradicted { seq, refusal }
    }
}

fn target(history: &History, kind: CorrectionKind, seq: Option<u32>) -> Result<&LoggedAction> {
    let found = match seq {
        Some(seq) => history.of(seq),
        None => history.entries().iter().rfind(|entry| entry.counts()),
    };
    let Some(entry) = found else {
        let fault = seq.map(|seq| format!("There is no event {seq}."));
        return refuse(rules::CORRECTION, fault.unwrap_or("Nothing has been played.".into()));
    };
    let fault = match (entry.kind, entry.fate) {
        (Kind::Record | Kind::Rewind, _) => "is not a play",
        (_, Fate::Struck) => "has been corrected. Name the event that replaces it",
        (_, Fate::Rewound) => "has been taken back",
        (Kind::Repair | Kind::Amendment, _) if kind != CorrectionKind::Insert => {
            "is a judge's decision, which only another can change"
        }
        _ => return Ok(entry),
    };
    refuse(rules::CORRECTION, format!("Event {} {fault}.", seq.unwrap_or(entry.first)))
}

fn enter_again<G: Game>(
    state: &mut State<G>,
    entry: &LoggedAction,
    action: &Value,
    corrector: &mut Sender,
) -> Verdict<Vec<Stored>> {
    let Origin { at, role, seat, token, line, .. } = entry.origin;
    let (catalogue, entropy) = (corrector.catalogue, &mut *corrector.entropy);
    let sender = &mut Sender { role, seat, token, at, flag: true, catalogue, entropy };
    let source = Source { line, effect_lines: &[], replaces: Some(entry.first) };
    let events = match entry.kind {
        Kind::Play => state.act_on_json(action, source, sender),
        _ => state.carry_out(&parse(action).map_err(Refusal::malformed)?, source, sender),
    };
    Ok(events?.into_iter().map(|(stored, _)| stored).collect())
}

//! Entering and leaving.

use matchbook_core::{Digest, Refusal, Verdict};

use super::TournamentEdit;
use crate::rules::{self, ensure};
use crate::{
    Deck, Division, Entrant, EntrantId, Entry, Event, Format, MAX_ENTRANTS, Participation, Stage,
};

const MAX_EARNED_BYES: u8 = 3;
/// With a cut after it, a larger round robin would pass the limit on rounds.
pub(super) const MAX_ROUND_ROBIN: usize = 56;

impl TournamentEdit {
    /// A latecomer takes a loss for each round that has been paired.
    pub fn enter(&mut self, entry: Entry) -> Verdict<EntrantId> {
        self.enter_bound(entry, None)
    }

    /// As [`Self::enter`], with a commitment to who the entrant is.
    pub fn enter_bound(&mut self, entry: Entry, binding: Option<Digest>) -> Verdict<EntrantId> {
        self.run_here()?;
        ensure(self.entrants.len() < MAX_ENTRANTS, rules::ENTRANT, || {
            format!("A tournament takes at most {MAX_ENTRANTS} entrants.")
        })?;
        self.check_entry(entry)?;
        self.may_join(entry.division)?;
        let entrant = EntrantId::at(self.entrants.len());
        self.emit(Event::Registered { entrant, entry, binding });
        self.miss_rounds(entrant, entry.division);
        Ok(entrant)
    }

    /// Corrects an entry. Once play has begun, a new division must be in the same pod.
    pub fn change_entry(&mut self, id: EntrantId, change: impl FnOnce(&mut Entry)) -> Verdict {
        self.run_here()?;
        let before = self.known(id)?.entry;
        let mut entry = before;
        change(&mut entry);
        self.check_entry(entry)?;
        let pod = self.pod_of(before.division);
        let may_move = pod == self.pod_of(entry.division) && !pod.is_some_and(|p| self.is_cut(p));
        ensure(may_move || entry.division == before.division, rules::SEATING, || {
            "Once play has begun, an entrant changes division only within their pod, before the cut."
                .into()
        })?;
        self.emit(Event::EntryChanged { entrant: id, entry });
        Ok(())
    }

    /// Notes that the entrant is another player. Without this, `matchbook check` takes a change of
    /// their row for damage.
    pub fn reassign(&mut self, id: EntrantId, binding: Digest) -> Verdict {
        self.run_here()?;
        self.known(id)?;
        self.emit(Event::EntryReassigned { entrant: id, binding });
        Ok(())
    }

    pub fn register_deck(&mut self, id: EntrantId, deck: Deck) -> Verdict {
        self.still_running()?;
        let replaces = self.known(id)?.decks.iter().any(|earlier| earlier.seat == deck.seat);
        let is_fixed = replaces && self.tables().any(|(_, table)| table.seats.contains(&id));
        ensure(!is_fixed, rules::DECK_FIXED, || format!("{id} has been paired with their list."))?;
        self.emit(Event::DeckRegistered { entrant: id, deck });
        Ok(())
    }

    /// Drops an entrant. Their table in the current round stays, and still needs a result.
    pub fn drop_entrant(&mut self, id: EntrantId) -> Verdict {
        self.run_here()?;
        ensure(self.known(id)?.is_active(), rules::ENTRANT, || format!("{id} has already left."))?;
        let to = match self.last_round_of(id) {
            Some(after_round) => Participation::Dropped { after_round },
            None => Participation::Withdrawn,
        };
        self.set_status(id, to);
        Ok(())
    }

    pub fn disqualify(&mut self, id: EntrantId) -> Verdict {
        self.not_imported()?;
        self.known(id)?;
        let to = Participation::Disqualified { after_round: self.last_round_of(id).unwrap_or(0) };
        self.set_status(id, to);
        Ok(())
    }

    /// Gives a disqualified entrant the status that they had before, even after the finish.
    pub fn lift_disqualification(&mut self, id: EntrantId) {
        let Some(&(_, before)) = self.disqualified.get(&id) else { return };
        self.set_status(id, before);
        if let Some(division) = self.division(id).filter(|_| before == Participation::Active) {
            self.miss_rounds(id, division);
        }
    }

    /// Refuses unless everyone with a Disqualification penalty has been taken out of the standings.
    pub fn all_disqualified(&self, penalised: &[EntrantId]) -> Verdict {
        self.run_here()?;
        penalised.iter().try_for_each(|&id| {
            ensure(self.known(id)?.participation.is_disqualified(), rules::ENTRANT, || {
                format!(
                    "{id} has a Disqualification penalty. `disqualify` them, or have its ruling \
                     overturned."
                )
            })
        })
    }

    /// Brings an entrant back, with a loss for each round that was paired without them.
    pub fn reinstate(&mut self, id: EntrantId) -> Verdict {
        self.run_here()?;
        let entrant = self.known(id)?;
        let division = entrant.entry.division;
        ensure(!entrant.is_active(), rules::ENTRANT, || format!("{id} has not left."))?;
        if self.last_round_of(id).is_none() {
            self.may_join(division)?;
        }
        self.set_status(id, Participation::Active);
        self.miss_rounds(id, division);
        Ok(())
    }

    pub fn known(&self, id: EntrantId) -> Verdict<&Entrant> {
        let unknown =
            || Refusal::impossible(rules::ENTRANT, format!("There is no entrant {}.", id.0));
        self.entrant(id).ok_or_else(unknown)
    }

    /// The pod in which a division plays. `None` until the first round is paired.
    pub(super) fn pod_of(&self, division: Division) -> Option<u8> {
        let mut pods = (0..=u8::MAX).zip(&self.formed).filter(|_| !self.rounds.is_empty());
        pods.find(|(_, divisions)| divisions.contains(&division)).map(|(pod, _)| pod)
    }

    fn is_cut(&self, pod: u8) -> bool {
        self.rounds_of(pod).any(|round| round.pairings.stage == Stage::Cut)
    }

    fn last_round_of(&self, id: EntrantId) -> Option<u8> {
        let last = self.rounds.iter().rfind(|round| round.pairings.everyone().any(|e| e == id));
        last.map(|round| round.number)
    }

    fn check_entry(&self, entry: Entry) -> Verdict {
        let most = if self.settings.format == Format::Swiss { MAX_EARNED_BYES } else { 0 };
        if entry.earned_byes > most {
            return Err(Refusal::malformed(format!("`earned_byes` is at most {most} here.")));
        }
        Ok(())
    }

    fn may_join(&self, division: Division) -> Verdict {
        let Some(pod) = self.pod_of(division) else { return Ok(()) };
        ensure(!self.is_cut(pod), rules::ENTRANT, || "The cut has been made.".into())?;
        let is_scheduled = self.settings.format == Format::RoundRobin && self.swiss_rounds(pod) > 0;
        ensure(!is_scheduled, rules::ENTRANT, || {
            "A round robin takes nobody once it is paired. Unpair its first round.".into()
        })
    }

    fn miss_rounds(&mut self, entrant: EntrantId, division: Division) {
        let Some(pod) = self.pod_of(division) else { return };
        let swiss = self.rounds_of(pod).filter(|round| round.pairings.stage == Stage::Swiss);
        let missed = swiss.filter(|round| round.pairings.everyone().all(|id| id != entrant));
        let rounds: Vec<_> = missed.map(|round| round.number).collect();
        if !rounds.is_empty() {
            self.emit(Event::RoundsMissed { entrant, pod, rounds });
        }
    }
}

//! Who is paired with whom, for how many rounds, and to what cut.

use matchbook_core::Seat;
use serde::Serialize;
use utoipa::ToSchema;
use uuid::Uuid;

use super::{Division, Entrant, EntrantId, Format, Plan, Stage, Tournament};

/// A division with fewer players is paired with the next.
const SMALLEST_POD: usize = 6;

/// Divisions that are paired together.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, ToSchema)]
pub struct Pod {
    pub pod: u8,
    pub divisions: Vec<Division>,
    /// The rounds that it is to play before any cut.
    pub rounds: u8,
    /// The last round paired, or 0.
    pub round: u8,
}

impl Tournament {
    pub fn members(&self, division: Division) -> impl Iterator<Item = &Entrant> {
        self.entrants.iter().filter(move |e| e.entry.division == division && !e.is_withdrawn())
    }

    pub fn divisions_of(&self, pod: u8) -> &[Division] {
        self.formed.get(usize::from(pod)).map_or(&[], |divisions| divisions)
    }

    /// How many players began round 1. Later entries and drops do not change the rounds or the cut.
    pub fn attendance(&self, division: Division) -> usize {
        let counts =
            |entrant: &&Entrant| entrant.entry.division == division && !entrant.is_withdrawn();
        let first = self.rounds.iter().take_while(|round| round.number == 1);
        let missed = first.flat_map(|round| &round.pairings.missed);
        let missed = missed.filter_map(|&id| self.entrant(id)).filter(counts).count();
        self.members(division).count().saturating_sub(missed)
    }

    /// What attendance suggests for a division, whatever the settings ask.
    pub fn suggested(&self, division: Division) -> Plan {
        self.settings.structure.suggest(self.attendance(division))
    }

    /// Those who made a division's cut, best first. Empty until it is made.
    pub fn seeds(&self, division: Division) -> Vec<EntrantId> {
        let qualified = self.rounds.iter().flat_map(|round| &round.pairings.qualified).copied();
        qualified.filter(|&id| self.division(id) == Some(division)).collect()
    }

    /// The seat of the higher seed, if the match is in a cut.
    pub fn higher_seed(&self, id: Uuid) -> Option<Seat> {
        let cut = self.rounds.iter().filter(|round| round.pairings.stage == Stage::Cut);
        let table = cut.flat_map(|round| &round.pairings.tables).find(|it| it.r#match == id)?;
        table.higher_seed(&self.seeds(self.division(*table.seats.first()?)?))
    }

    pub fn division(&self, id: EntrantId) -> Option<Division> {
        self.entrant(id).map(|entrant| entrant.entry.division)
    }

    /// The size that a division's cut is to have.
    pub fn cut(&self, division: Division) -> u16 {
        let is_swiss = self.settings.format == Format::Swiss;
        self.settings.cut.unwrap_or_else(|| if is_swiss { self.suggested(division).cut } else { 0 })
    }

    /// The pods. Before the first round, these are the ones that pairing would form.
    pub fn pods(&self) -> Vec<Pod> {
        let groups = match &self.settings.pods {
            _ if !self.rounds.is_empty() => self.formed.clone(),
            Some(chosen) => chosen.clone(),
            None => self.pods_by_attendance(),
        };
        (0..=u8::MAX).zip(groups).map(|(pod, divisions)| self.pod(pod, divisions)).collect()
    }

    fn pod(&self, pod: u8, divisions: Vec<Division>) -> Pod {
        let players: usize = divisions.iter().map(|&division| self.members(division).count()).sum();
        let suggested = divisions.iter().map(|&division| self.suggested(division).rounds).max();
        let planned = match self.settings.format {
            Format::RoundRobin => {
                u8::try_from(players.next_multiple_of(2).saturating_sub(1)).unwrap_or(u8::MAX)
            }
            _ => self.settings.rounds.or(suggested).unwrap_or(0),
        };
        let round = self.rounds_of(pod).next_back().map_or(0, |round| round.number);
        let swiss = self.swiss_rounds(pod);
        let rounds = if self.is_finished || round > swiss { swiss } else { planned.max(swiss) };
        Pod { pod, divisions, rounds, round }
    }

    /// How many rounds a pod has been paired for, before any cut.
    pub(super) fn swiss_rounds(&self, pod: u8) -> u8 {
        let last = self.rounds_of(pod).rfind(|round| round.pairings.stage == Stage::Swiss);
        last.map_or(0, |round| round.number)
    }

    fn pods_by_attendance(&self) -> Vec<Vec<Division>> {
        let mut pods: Vec<Vec<_>> = Vec::new();
        let (mut forming, mut players) = (Vec::new(), 0);
        for division in Division::ALL {
            forming.push(division);
            players += self.attendance(division);
            if players >= SMALLEST_POD {
                pods.push(std::mem::take(&mut forming));
                players = 0;
            }
        }
        match pods.last_mut() {
            Some(last) => last.append(&mut forming),
            None => pods.push(forming),
        }
        pods
    }
}

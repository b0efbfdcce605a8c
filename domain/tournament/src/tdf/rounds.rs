use std::collections::HashSet;

use matchbook_core::{MatchResult, ReadError, ResultKind, Seat};

use super::divisions;
use super::players::Roster;
use super::xml::Element;
use crate::{Division, MAX_ROUNDS, Stage};

const MAX_PODS: usize = 16;
const ELIMINATION: u8 = 1;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Pod {
    pub divisions: Vec<Division>,
    /// In order.
    pub rounds: Vec<Round>,
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Round {
    pub number: u8,
    pub stage: Stage,
    pub tables: Vec<Table>,
    pub byes: Vec<usize>,
    pub earned_byes: Vec<usize>,
    pub missed: Vec<usize>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Table {
    pub number: u32,
    pub players: [usize; 2],
    pub outcome: Option<TableOutcome>,
}

/// A result. The file has no game scores.
#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Serialize, utoipa::ToSchema)]
#[schema(as = TableOutcome)]
pub struct TableOutcome {
    pub outcome: ResultKind,
    pub winner: Option<Seat>,
}

impl From<&MatchResult> for TableOutcome {
    fn from(result: &MatchResult) -> Self {
        Self { outcome: result.outcome, winner: result.winner }
    }
}

struct Reader<'a> {
    roster: &'a mut Roster,
    /// Each round's number with each player in it, over all pods.
    placed: HashSet<(u8, usize)>,
}

pub(super) fn read(root: &Element, roster: &mut Roster) -> Result<Vec<Pod>, ReadError> {
    let pods = root.all("pods/pod");
    if let Some(pod) = pods.get(MAX_PODS) {
        return Err(pod.fault(&format!("is past the limit of {MAX_PODS} pods")));
    }
    let mut reader = Reader { roster, placed: HashSet::new() };
    pods.into_iter().map(|pod| reader.pod(pod)).collect()
}

impl Reader<'_> {
    fn pod(&mut self, pod: &Element) -> Result<Pod, ReadError> {
        let divisions = divisions(pod)?;
        for member in pod.all("subgroups/subgroup/players/player") {
            self.roster.join(self.roster.find(member)?, divisions);
        }
        let mut rounds: Vec<Round> = Vec::new();
        for element in pod.all("rounds/round") {
            let number = element.required_number("@number")?;
            if !(1..=MAX_ROUNDS).contains(&number) {
                return Err(element.unreadable("@number", &format!("from 1 to {MAX_ROUNDS}")));
            }
            if rounds.iter().any(|round| round.number == number) {
                return Err(element.fault(&format!("repeats the number {number}")));
            }
            let is_cut = element.required_number::<u8>("@type")? == ELIMINATION;
            let stage = if is_cut { Stage::Cut } else { Stage::Swiss };
            let mut round = Round { number, stage, ..Round::default() };
            let matches = element.all("matches/match");
            matches.iter().try_for_each(|element| self.add_match(element, &mut round))?;
            rounds.extend((!matches.is_empty()).then_some(round));
        }
        rounds.sort_by_key(|round| round.number);
        Ok(Pod { divisions: divisions.to_vec(), rounds })
    }

    fn add_match(&mut self, element: &Element, round: &mut Round) -> Result<(), ReadError> {
        let code = element.required_number::<u8>("@outcome")?;
        let ended =
            |outcome, winner: Option<u8>| Some(TableOutcome { outcome, winner: winner.map(Seat) });
        let outcome = match code {
            0 | 4 | 5 | 8 => None,
            1 | 2 => ended(ResultKind::Win, Some(code - 1)),
            3 => ended(ResultKind::Draw, None),
            6 | 10 => ended(ResultKind::DoubleLoss, None),
            // Deleted.
            9 => return Ok(()),
            _ => return Err(element.unreadable("@outcome", "a known outcome")),
        };
        let mut players = Vec::new();
        for seat in ["player", "player1", "player2"].iter().flat_map(|name| element.all(name)) {
            let player = self.roster.find(seat)?;
            if !self.placed.insert((round.number, player)) {
                return Err(seat.fault(&format!("is paired twice in round {}", round.number)));
            }
            players.push(player);
        }
        match (code, &players[..]) {
            (4, &[player]) => round.earned_byes.push(player),
            (5, &[player]) => round.byes.push(player),
            (8, &[player]) => round.missed.push(player),
            (4 | 5 | 8, _) => return Err(element.fault("needs one player for this outcome")),
            (_, &[first, second]) => {
                let number = element.number("tablenumber")?.unwrap_or(0);
                round.tables.push(Table { number, players: [first, second], outcome });
            }
            _ => return Err(element.fault("needs two players for this outcome")),
        }
        Ok(())
    }
}

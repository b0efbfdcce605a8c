//! Who plays whom. Each method takes players and gives tables, and knows nothing of events.

pub mod cut;
pub mod round_robin;
pub mod shared_tables;
pub mod swiss;

use super::{EntrantId, Scores, Stage, Tournament};

/// Tables, best first, each in seat order.
#[derive(Debug, Default, PartialEq, Eq)]
pub struct Draw {
    pub tables: Vec<Vec<EntrantId>>,
    pub byes: Vec<EntrantId>,
}

/// What pairing needs to know of an entrant.
#[derive(Clone, Debug)]
pub struct Player {
    pub id: EntrantId,
    pub points: u32,
    /// Their opponents so far. One whom they met twice is listed twice.
    pub met: Vec<EntrantId>,
    /// How many byes they have had, earned ones included.
    pub byes: u8,
    /// In a game with sides, the rounds in seat 0 minus those in seat 1. Otherwise 0.
    pub lean: i8,
    /// 1 for seat 0 in their last match, -1 for seat 1; 0 with no sides or no match.
    pub last_side: i8,
}

impl Player {
    /// Every entrant's record before `round`.
    pub fn all(tournament: &Tournament, round: u8) -> Vec<Self> {
        let scores = Scores::new(tournament, Some(round.saturating_sub(1)));
        let fresh = |id| Self {
            id,
            points: scores.points(id),
            met: vec![],
            byes: 0,
            lean: 0,
            last_side: 0,
        };
        let mut all: Vec<_> = tournament.entrants.iter().map(|entrant| fresh(entrant.id)).collect();
        let sides: [i8; 2] = if tournament.settings.sides.is_empty() { [0, 0] } else { [1, -1] };
        let earlier = tournament.rounds.iter().filter(|earlier| earlier.number < round);
        for pairings in earlier.map(|r| &r.pairings).filter(|p| p.stage == Stage::Swiss) {
            for table in &pairings.tables {
                for (seat, &id) in table.seats.iter().enumerate() {
                    let player = &mut all[id.index()];
                    player.met.extend(table.seats.iter().filter(|&&other| other != id));
                    player.last_side = sides[seat.min(1)];
                    player.lean += player.last_side;
                }
            }
            for id in pairings.byes.iter().chain(&pairings.earned_byes) {
                all[id.index()].byes += 1;
            }
        }
        all
    }

    pub fn meetings(&self, other: &Self) -> usize {
        self.met.iter().filter(|&&id| id == other.id).count()
    }

    /// Seat 0 goes to whoever has had it less often, or else to whoever did not have it last.
    fn table_with(&self, other: &Self) -> Vec<EntrantId> {
        let is_due = (self.lean, self.last_side) <= (other.lean, other.last_side);
        if is_due { vec![self.id, other.id] } else { vec![other.id, self.id] }
    }
}

impl Draw {
    /// Someone with no opponent gets a bye.
    fn add(&mut self, seats: Vec<EntrantId>) {
        match seats[..] {
            [] => {}
            [alone] => self.byes.push(alone),
            _ => self.tables.push(seats),
        }
    }
}

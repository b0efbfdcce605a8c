use std::fmt;
use std::ops::{Deref, Index, IndexMut};

use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

pub const MAX_SEATS: u8 = 6;

/// A place at the table, counted from 0.
#[derive(
    Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize, ToSchema,
)]
pub struct Seat(pub u8);

impl Seat {
    pub fn all(seats: u8) -> impl Iterator<Item = Seat> + Clone {
        (0..seats).map(Seat)
    }

    /// The other seat of a two-seat game.
    pub fn opponent(self) -> Seat {
        Seat(u8::from(self.0 == 0))
    }

    pub fn index(self) -> usize {
        usize::from(self.0)
    }
}

impl fmt::Display for Seat {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "Seat {}", self.0)
    }
}

/// One value for each seat.
///
/// Seats in actions are checked before a game sees them. A forged log could still name another,
/// and `evolve` may not fail, so an index past the end means the last seat.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct PerSeat<T>(Vec<T>);

impl<T> PerSeat<T> {
    pub fn new(seats: u8, make: impl FnMut(Seat) -> T) -> Self {
        Self(Seat::all(seats.max(1)).map(make).collect())
    }

    pub fn each(&self) -> impl Iterator<Item = (Seat, &T)> {
        (0..).map(Seat).zip(&self.0)
    }

    pub fn iter_mut(&mut self) -> impl Iterator<Item = &mut T> {
        self.0.iter_mut()
    }
}

impl<T> Deref for PerSeat<T> {
    type Target = [T];

    fn deref(&self) -> &[T] {
        &self.0
    }
}

impl<T> Index<Seat> for PerSeat<T> {
    type Output = T;

    fn index(&self, seat: Seat) -> &T {
        &self.0[seat.index().min(self.0.len() - 1)]
    }
}

impl<T> IndexMut<Seat> for PerSeat<T> {
    fn index_mut(&mut self, seat: Seat) -> &mut T {
        let last = self.0.len() - 1;
        &mut self.0[seat.index().min(last)]
    }
}

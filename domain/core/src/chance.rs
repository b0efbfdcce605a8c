use std::fmt;

use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use crate::Mentions;

/// The side that a flipped coin shows.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, ToSchema, Mentions)]
#[serde(rename_all = "snake_case")]
pub enum Coin {
    Heads,
    Tails,
}

impl fmt::Display for Coin {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(if *self == Coin::Heads { "heads" } else { "tails" })
    }
}

/// One seat's luck: its mulligans, and the coins and ordinary dice that it threw.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, ToSchema)]
pub struct Tally {
    pub mulligans: u32,
    pub heads: u32,
    pub tails: u32,
    /// How often each face from 1 to 6 came up.
    pub dice: [u32; 6],
}

impl Tally {
    pub fn flip(&mut self, coin: Coin) {
        match coin {
            Coin::Heads => self.heads += 1,
            Coin::Tails => self.tails += 1,
        }
    }

    pub fn roll(&mut self, face: u8) {
        if let Some(count) = self.dice.get_mut(usize::from(face).wrapping_sub(1)) {
            *count += 1;
        }
    }
}

//! Keeps the board possible where a guess between Pokémon of one name turns out wrong.

use matchbook_core::Seat;

use super::Importer;
use crate::{Action, Effect, InPlay, Pokemon, Target, hp};

impl Importer<'_, '_> {
    /// A Pokémon that is still in play cannot have the damage for a Knock Out, so if the import
    /// guessed, some of that damage was on another.
    pub(super) fn share_out_damage(&mut self) {
        for seat in Seat::all(2) {
            for _ in 0..self.side(seat).bench.len() {
                let Some(effect) = self.relief(seat) else { break };
                self.send(Action::Effects {
                    seat,
                    source: None,
                    effects: vec![effect],
                    inferred: true,
                });
            }
        }
    }

    fn relief(&self, seat: Seat) -> Option<Effect> {
        let sight = self.so_far().sight::<Pokemon>()?;
        let guessed = || self.side(seat).in_play().filter(|it| it.guessed);
        // In counters, the room that it has left without falling. Too much damage is less than none.
        let room = |it: &InPlay| {
            Some(
                (i32::from(hp::range(&sight, seat, it)?.most) - i32::from(it.damage))
                    .div_euclid(10)
                    - 1,
            )
        };
        let (full, excess) =
            guessed().find_map(|it| Some((it, -room(it).filter(|&room| room < 0)?)))?;
        let line = |it: &InPlay| self.keys(it.stages().take(1));
        let others = guessed().filter(|it| line(it) == line(full));
        let other = others.filter_map(|it| Some((it, room(it)?))).max_by_key(|(_, room)| *room);
        let pokemon = Target::from(&full.id);
        Some(match other.filter(|(_, room)| *room > 0) {
            Some((other, room)) => {
                let (count, to_pokemon) = (excess.min(room).try_into().ok()?, (&other.id).into());
                Effect::MoveCounters { seat, pokemon, count, to_seat: None, to_pokemon }
            }
            // The other one has left play.
            None => Effect::Heal { seat, pokemon, amount: (excess * 10).try_into().ok()? },
        })
    }
}

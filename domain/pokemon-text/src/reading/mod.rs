//! Says a program back in plain words, from its nodes alone.
//!
//! An "if", a "may" or a "for each" covers the rest of its sentence. Where it covers less, square
//! brackets show how much.

mod amounts;
mod cards;
mod conditions;
mod english;
mod filters;
mod plays;
mod rules;
mod steps;
#[cfg(test)]
mod tests;
mod voice;

use std::fmt;

use self::english::sentence;
use self::voice::Voice;
use crate::program::{Filter, Program, Step, Test};

impl fmt::Display for Program {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let Self { plays, rules } = self;
        let voice = Voice::default();
        // Rules come first, where no trigger can seem to cover them.
        let rules = rules.iter().map(|rule| voice.rule(&rule.says));
        let plays = plays.iter().flat_map(|play| voice.play(play));
        let sentences: Vec<_> = rules.chain(plays).map(|words| sentence(&words)).collect();
        if sentences.is_empty() {
            return f.write_str("It has no effect.");
        }
        f.write_str(&sentences.join(" "))
    }
}

/// A clause that can follow "if", such as "you have 3 or more cards in your hand".
impl fmt::Display for Test {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(&Voice::default().test(self, true))
    }
}

impl Filter {
    /// One card that fits, such as "a Basic Pokémon with 70 HP or less".
    pub fn as_card(&self) -> String {
        Voice::default().a_card(self)
    }
}

/// The steps as words that can follow "You may", with no capital and no full stop.
pub fn say_steps(steps: &[Step]) -> String {
    Voice::default().infinitive(steps)
}

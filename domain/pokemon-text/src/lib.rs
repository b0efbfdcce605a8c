//! Compiles the printed text of a Pokémon card into a program.
//!
//! The grammar here knows no table, and the interpreter in `matchbook-pokemon` knows no English.
//! A [`Program`] is all that passes between them.
//!
//! This crate is a part of the `matchbook` program. Its items are public for that program alone,
//! and are no API.

#![doc(hidden)]

mod grammar;
pub mod program;
mod reading;
mod terms;
mod unread;

pub use grammar::compile;
pub use program::Program;
pub use reading::say_steps;
pub use terms::{Condition, Tag, Type};
pub use unread::{Aspect, Unread};

/// A text, with what must be known of its card to read it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Printed<'a> {
    pub text: &'a str,
    /// Older cards use their own name where today's say "this Pokémon" or "this card".
    pub card: &'a str,
    pub kind: TextKind,
}

/// What a text is printed on.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum TextKind {
    /// `damage` is the printed number, or 0.
    Attack {
        damage: u16,
    },
    /// An Ability, Poké-Power or Poké-Body, or a rule on a Pokémon card such as the Tera rule.
    Ability,
    /// An Item, a Supporter or a Fossil.
    Trainer,
    Stadium,
    /// A Tool or an Energy. Its "this Pokémon" is the one that it is attached to.
    Attached,
}

//! Turns printed text into a program.
//!
//! A text is cut into sentences of tokens. Each phrase (a noun, a selector, an amount, a condition,
//! a place) has one parser, which every verb shares. The sentences are then put together into
//! plays and rules. Nothing is skipped but the reminders that `reminders` lists.

mod amendments;
mod amounts;
mod assembly;
mod attack_order;
mod card_verbs;
mod cards;
mod choices;
mod clauses;
mod conditions;
mod damage;
mod framework;
#[cfg(test)]
mod fuzz;
mod holdings;
mod input;
mod lasting;
mod logic;
mod moments;
mod nouns;
mod pattern;
mod pokemon_verbs;
mod protection;
mod qualities;
mod reminders;
mod scope;
mod selectors;
mod sentences;
mod sequence;
mod statements;
mod table_rules;
#[cfg(test)]
mod tests;
mod tokens;
mod words;

/// What every file of the grammar uses.
mod prelude {
    pub(super) use winnow::Parser;
    pub(super) use winnow::combinator::{alt, delimited, preceded, separated, terminated};

    pub(super) use super::input::{Input, Parsed, ensure, refuse, required};
    pub(super) use super::logic::*;
    pub(super) use super::scope::{CardsMeant, Meant};
    pub(super) use super::words::*;
    pub(super) use crate::program::*;
    pub(super) use crate::{Condition, Tag, TextKind, Type};

    pub(super) type Steps = Vec<Step>;
}

use self::assembly::Assembly;
use self::input::{Input, Text};
use self::scope::Scope;
use crate::{Printed, Program, TextKind, Unread};

/// The longest real text has about half as many bytes.
const LONGEST: usize = 1500;

/// Reads the text whole, or not at all.
pub fn compile(printed: Printed) -> Result<Program, Unread> {
    let stands = !matches!(printed.kind, TextKind::Attack { .. });
    read(printed).map_err(|at| Unread::new(printed.text, at, stands))
}

fn read(printed: Printed) -> Result<Program, String> {
    if printed.text.len() > LONGEST || printed.card.len() > LONGEST {
        return Err(printed.text.chars().take(40).collect());
    }
    let text = Text::new(printed);
    let mut scope = Scope::new(printed.kind);
    let mut assembly = Assembly::new(printed.kind);
    for sentence in tokens::sentences(printed.text) {
        let mut input = Input::new(&sentence, &text, scope.next_sentence());
        let said = sentences::sentence(&mut input).map_err(|_| text.stop(&sentence.tokens))?;
        scope = input.scope;
        let added = assembly.add(said, &sentence.printed, scope.links);
        added.map_err(|_| sentence.printed.to_string())?;
    }
    assembly.finish().map_err(|_| printed.text.to_owned())
}

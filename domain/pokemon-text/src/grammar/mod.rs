//! Turns printed text into a program.

use crate::{Printed, Program, TextKind, Unread};

/// Reads the text whole, or not at all.
pub fn compile(printed: Printed) -> Result<Program, Unread> {
    let stands = !matches!(printed.kind, TextKind::Attack { .. });
    Err(Unread::new(printed.text, printed.text.to_owned(), stands))
}

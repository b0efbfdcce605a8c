//! Checks the names and labels that people type.

use crate::problem::{INVALID_REQUEST, Result};

const MAX_NAME: usize = 120;

/// A name or label as one line, with stray spaces gone.
pub fn clean(field: &str, typed: &str) -> Result<String> {
    clean_as(&format!("`{field}`"), typed)
}

/// As [`clean`], with a refusal that begins with `subject` and names no field.
pub fn clean_as(subject: &str, typed: &str) -> Result<String> {
    let name = typed.split_whitespace().collect::<Vec<_>>().join(" ");
    // Bidirectional controls would reverse the text shown around the name.
    let is_bidi = |c| matches!(c, '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}');
    let is_blank = |c| matches!(c, ' ' | '\u{200b}'..='\u{200f}' | '\u{2060}' | '\u{feff}');
    let has_codes = name.contains(|c: char| c.is_control() || is_bidi(c));
    if name.chars().all(is_blank) || name.chars().count() > MAX_NAME || has_codes {
        let rule =
            format!("{subject} is 1 to {MAX_NAME} visible characters, with no control codes.");
        return Err(INVALID_REQUEST.because(rule));
    }
    Ok(name)
}

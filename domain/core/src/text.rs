//! Bytes to clean text, for every reader.

use std::borrow::Cow;

use encoding_rs::{Encoding, UTF_8, UTF_16BE, UTF_16LE, WINDOWS_1252};
use unicode_normalization::{UnicodeNormalization, is_nfc};

use super::ReadError;

/// Reads UTF-8, UTF-16 or Windows-1252. The result has `\n` line ends, composed accents, straight
/// apostrophes and plain spaces, and each line keeps its number.
pub fn decode(bytes: &[u8]) -> Result<String, ReadError> {
    let (encoding, mark) = Encoding::for_bom(bytes).unwrap_or_else(|| (guess(bytes), 0));
    let (text, damaged) = encoding.decode_without_bom_handling(&bytes[mark..]);
    let text = clean(text);
    let line_of = |c| numbered(&text).find(|(_, line)| line.contains(c)).map(|(number, _)| number);
    if text.contains('\0') {
        let cause = "this is not text: it holds a NUL character".to_owned();
        return Err(ReadError { line: line_of('\0'), cause });
    }
    if damaged {
        let cause = format!("the text is {} but has a damaged character", encoding.name());
        return Err(ReadError { line: line_of(char::REPLACEMENT_CHARACTER), cause });
    }
    Ok(text)
}

/// The lines that are not blank, trimmed, each with its number from 1.
pub fn numbered(text: &str) -> impl Iterator<Item = (u32, &str)> {
    (1..=u32::MAX).zip(text.lines().map(str::trim)).filter(|(_, line)| !line.is_empty())
}

/// The encoding of a file without a byte-order mark. General detectors get these files wrong:
/// chardetng never guesses UTF-16, and charset-norm takes a short Windows-1252 line for it.
fn guess(bytes: &[u8]) -> &'static Encoding {
    // In UTF-16, Latin text has a zero in every second byte.
    let zeros = |from| bytes.iter().skip(from).step_by(2).filter(|&&byte| byte == 0).count();
    let most = bytes.len() / 4;
    if zeros(1) > most {
        return UTF_16LE;
    }
    if zeros(0) > most {
        return UTF_16BE;
    }
    // Accents in Windows-1252 are almost never valid UTF-8. So a file in which most are valid is
    // UTF-8, even if a few are damaged.
    let (mut sound, mut broken) = (0, 0);
    for chunk in bytes.utf8_chunks() {
        sound += chunk.valid().bytes().filter(|&byte| byte >= 0xC0).count();
        broken += usize::from(!chunk.invalid().is_empty());
    }
    if broken > sound { WINDOWS_1252 } else { UTF_8 }
}

fn clean(text: Cow<str>) -> String {
    let mut clean = String::with_capacity(text.len());
    let mut returns = 0;
    for c in text.chars() {
        if c == '\r' {
            returns += 1;
            continue;
        }
        // A file converted twice ends its lines with CR CR LF.
        let lone_returns = std::mem::take(&mut returns);
        if c != '\n' && lone_returns > 0 {
            clean.extend(std::iter::repeat_n('\n', lone_returns));
        }
        match c {
            '\u{a0}' | '\u{2000}'..='\u{200a}' | '\u{202f}' => clean.push(' '),
            '‘' | '’' | 'ʼ' => clean.push('\''),
            '\u{ad}' | '\u{200b}' | '\u{200e}' | '\u{200f}' | '\u{2060}' | '\u{feff}' => {}
            _ => clean.push(c),
        }
    }
    clean.extend(std::iter::repeat_n('\n', returns));
    if is_nfc(&clean) { clean } else { clean.nfc().collect() }
}

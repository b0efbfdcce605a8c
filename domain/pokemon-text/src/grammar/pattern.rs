//! Matches fixed wording, so that the small differences between printings need no code.
//!
//! Words are in lower case with spaces between them. `a|b` is either, `(...)` groups and `[...]`
//! may be left out. `#` is any number, `_` is a run of capitalised words, and `{` and `}` are
//! printed brackets. A word in its base form also matches its other forms: `do` matches "does".
//! The first option that matches is taken, so the longer one goes first.

use super::tokens::Token;

/// How many tokens the pattern matches. `reached` rises to the most that any option got through.
pub fn matched(pattern: &str, tokens: &[Token], reached: &mut usize) -> Option<usize> {
    Matcher { pattern: pattern.as_bytes(), at: 0, tokens, reached }.options(0)
}

struct Matcher<'a> {
    pattern: &'a [u8],
    at: usize,
    tokens: &'a [Token],
    reached: &'a mut usize,
}

impl Matcher<'_> {
    /// Leaves `at` past the end of the group.
    fn options(&mut self, from: usize) -> Option<usize> {
        let mut matched = None;
        loop {
            matched = matched.or_else(|| self.sequence(from));
            if !self.next_option() {
                return matched;
            }
        }
    }

    fn sequence(&mut self, mut next: usize) -> Option<usize> {
        while self.at < self.pattern.len() {
            match self.pattern[self.at] {
                b'|' | b')' | b']' => break,
                b' ' => self.at += 1,
                open @ (b'(' | b'[') => {
                    self.at += 1;
                    next = self.options(next).or((open == b'[').then_some(next))?;
                }
                _ => next = self.word(next)?,
            }
        }
        Some(next)
    }

    fn word(&mut self, next: usize) -> Option<usize> {
        let start = self.at;
        while self.at < self.pattern.len()
            && !matches!(self.pattern[self.at], b' ' | b'|' | b')' | b']')
        {
            self.at += 1;
        }
        let token = self.tokens.get(next)?;
        let length = match &self.pattern[start..self.at] {
            b"#" => usize::from(token.number().is_some()),
            b"_" => self.tokens[next..].iter().take_while(|it| it.is_capitalised()).count(),
            word => usize::from(token.word.as_bytes() == word || token.base.as_bytes() == word),
        };
        *self.reached = (next + length).max(*self.reached);
        (length > 0).then_some(next + length)
    }

    /// Skips the rest of this option, and says whether another follows.
    fn next_option(&mut self) -> bool {
        let mut depth = 0;
        while self.at < self.pattern.len() {
            self.at += 1;
            match self.pattern[self.at - 1] {
                b'(' | b'[' => depth += 1,
                b')' | b']' if depth == 0 => return false,
                b')' | b']' => depth -= 1,
                b'|' if depth == 0 => return true,
                _ => {}
            }
        }
        false
    }
}

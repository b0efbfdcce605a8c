//! The stream that the parsers read. A string is a parser of it, as `pattern` describes.

use std::cell::{Cell, RefCell};
use std::iter::Enumerate;
use std::slice::Iter;
use std::sync::Arc;

use winnow::Parser;
use winnow::combinator::opt;
use winnow::error::{EmptyError, Needed};
use winnow::stream::{Compare, CompareResult, Offset, Stream, StreamIsPartial};

use super::pattern::matched;
use super::scope::Scope;
use super::tokens::{Sentence, Token, tokens};
use crate::program::Amount;
use crate::{Printed, TextKind};

pub type Parsed<T> = Result<T, EmptyError>;

/// The patterns that one text may try. No real text needs half as many.
const TRIES: u32 = 20_000;
const DEEPEST: u8 = 12;

/// What all sentences of a text share.
#[derive(Debug)]
pub struct Text {
    pub kind: TextKind,
    /// The card's name, without "LV.X".
    pub card: Vec<Token>,
    sentence: RefCell<Arc<str>>,
    /// What the text has counted. The scope holds indexes into it.
    counts: RefCell<Vec<Amount>>,
    tries: Cell<u32>,
    fewest_left: Cell<usize>,
}

impl Text {
    pub fn new(printed: Printed) -> Self {
        let mut card = tokens(printed.card);
        card.pop_if(|it| it.word == "lv.x");
        let (sentence, counts, fewest_left) = Default::default();
        Self { kind: printed.kind, card, sentence, counts, tries: Cell::new(TRIES), fewest_left }
    }

    /// The sentence that is being read, as printed.
    pub fn sentence(&self) -> Arc<str> {
        self.sentence.borrow().clone()
    }

    /// The words of the sentence from which no parser could go on.
    pub fn stop(&self, sentence: &[Token]) -> String {
        let left = self.fewest_left.get().max(1);
        let words = &sentence[sentence.len().saturating_sub(left)..];
        words.iter().map(|it| &*it.printed).collect::<Vec<_>>().join(" ").replace(" 's", "'s")
    }
}

/// It is its own checkpoint, so that backtracking also forgets what "it" had come to mean.
#[derive(Clone, Copy, Debug)]
pub struct Input<'a> {
    pub tokens: &'a [Token],
    pub text: &'a Text,
    pub scope: Scope,
    depth: u8,
}

pub fn refuse<T>() -> Parsed<T> {
    Err(EmptyError)
}

pub fn ensure(holds: bool) -> Parsed<()> {
    if holds { Ok(()) } else { refuse() }
}

pub fn required<T>(value: Option<T>) -> Parsed<T> {
    value.ok_or(EmptyError)
}

impl<'a> Input<'a> {
    pub fn new(sentence: &'a Sentence, text: &'a Text, scope: Scope) -> Self {
        let tokens = &sentence.tokens[..];
        text.sentence.replace(sentence.printed.clone());
        text.fewest_left.set(tokens.len());
        Self { tokens, text, scope, depth: 0 }
    }

    fn length_of(&self, pattern: &str) -> Option<usize> {
        let Text { tries, fewest_left, .. } = self.text;
        tries.set(tries.get().checked_sub(1)?);
        let mut reached = 0;
        let length = matched(pattern, self.tokens, &mut reached);
        fewest_left.set(fewest_left.get().min(self.tokens.len() - reached));
        length
    }

    /// Whether these words come next.
    pub fn sees(&self, pattern: &str) -> bool {
        self.length_of(pattern).is_some()
    }

    /// Takes these words if they come next.
    pub fn takes(&mut self, pattern: &str) -> bool {
        self.length_of(pattern).map(|length| self.next_slice(length)).is_some()
    }

    pub fn say(&mut self, pattern: &str) -> Parsed<()> {
        ensure(self.takes(pattern))
    }

    /// The meaning of the first of these wordings that comes next.
    pub fn pick<T: Clone>(&mut self, meanings: &[(&str, T)]) -> Parsed<T> {
        required(meanings.iter().find(|(words, _)| self.takes(words)).map(|(_, it)| it.clone()))
    }

    pub fn read<T>(&mut self, mut parser: impl Parser<Self, T, EmptyError>) -> Parsed<T> {
        parser.parse_next(self)
    }

    pub fn maybe<T>(&mut self, parser: impl Parser<Self, T, EmptyError>) -> Option<T> {
        opt(parser).parse_next(self).ok().flatten()
    }

    /// Like `alt`, for any number of plain functions. All recursion passes through here.
    pub fn first<T>(&mut self, parsers: &[fn(&mut Input) -> Parsed<T>]) -> Parsed<T> {
        ensure(self.depth < DEEPEST)?;
        self.depth += 1;
        let parsed = parsers.iter().find_map(|&parser| self.maybe(parser));
        self.depth -= 1;
        required(parsed)
    }

    /// Succeeds only at the end of the sentence. A text that ran out of tries may have missed an
    /// optional word, so it never ends.
    pub fn end(&self) -> Parsed<()> {
        ensure(self.tokens.is_empty() && self.text.tries.get() > 0)
    }

    /// Keeps an amount that a later word may refer to, and gives its index.
    pub fn keep(&self, counted: &Amount) -> usize {
        let mut counts = self.text.counts.borrow_mut();
        counts.push(counted.clone());
        counts.len() - 1
    }

    pub fn kept(&self, index: Option<usize>) -> Option<Amount> {
        self.text.counts.borrow().get(index?).cloned()
    }

    pub fn is_attack(&self) -> bool {
        matches!(self.text.kind, TextKind::Attack { .. })
    }

    pub fn is_stadium(&self) -> bool {
        self.text.kind == TextKind::Stadium
    }
}

impl Compare<&str> for Input<'_> {
    fn compare(&self, pattern: &str) -> CompareResult {
        self.length_of(pattern).map_or(CompareResult::Error, CompareResult::Ok)
    }
}

impl Offset for Input<'_> {
    fn offset_from(&self, start: &Self) -> usize {
        start.tokens.len() - self.tokens.len()
    }
}

impl StreamIsPartial for Input<'_> {
    type PartialState = ();

    fn complete(&mut self) {}

    fn restore_partial(&mut self, (): ()) {}

    fn is_partial_supported() -> bool {
        false
    }
}

impl<'a> Stream for Input<'a> {
    type Token = &'a Token;
    type Slice = &'a [Token];
    type IterOffsets = Enumerate<Iter<'a, Token>>;
    type Checkpoint = Self;

    fn iter_offsets(&self) -> Self::IterOffsets {
        self.tokens.iter().enumerate()
    }

    fn eof_offset(&self) -> usize {
        self.tokens.len()
    }

    fn next_token(&mut self) -> Option<&'a Token> {
        self.tokens.split_off_first()
    }

    fn peek_token(&self) -> Option<&'a Token> {
        self.tokens.first()
    }

    fn offset_for<P: Fn(&'a Token) -> bool>(&self, predicate: P) -> Option<usize> {
        self.tokens.iter().position(predicate)
    }

    fn offset_at(&self, tokens: usize) -> Result<usize, Needed> {
        self.tokens.offset_at(tokens)
    }

    fn next_slice(&mut self, offset: usize) -> &'a [Token] {
        self.tokens.next_slice(offset)
    }

    fn peek_slice(&self, offset: usize) -> &'a [Token] {
        self.tokens.peek_slice(offset)
    }

    fn checkpoint(&self) -> Self {
        *self
    }

    fn reset(&mut self, checkpoint: &Self) {
        *self = *checkpoint;
    }

    fn trace(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        write!(f, "{:?}", self.tokens)
    }
}

//! Reads the source of `api` as tokens, for the tests that check it. Comments are left out.

use std::fs;
use std::path::Path;

use proc_macro2::{Delimiter, TokenStream, TokenTree};

const ROOT: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/../api/src");

#[derive(Debug, PartialEq)]
pub enum Token {
    Word(String),
    /// A string literal's value, with `include_str!` and `concat!` worked out.
    Text(String),
    /// Punctuation, or a bracket of any shape as `(` or `)`.
    Mark(char),
}

impl Token {
    pub fn is(&self, word: &str) -> bool {
        matches!(self, Self::Word(own) if own == word)
    }
}

pub struct File {
    /// Within `api/src`.
    pub path: String,
    pub tokens: Vec<Token>,
}

impl File {
    pub fn parse(path: &str, source: &str) -> Self {
        let file = Path::new(ROOT).join(path);
        Self { path: path.into(), tokens: flatten(source.parse().unwrap(), file.parent().unwrap()) }
    }
}

/// Every Rust file under `api/src`.
pub fn files() -> Vec<File> {
    let (mut files, mut folders) = (Vec::new(), vec![Path::new(ROOT).to_owned()]);
    while let Some(folder) = folders.pop() {
        for path in fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path()) {
            if path.is_dir() {
                folders.push(path);
            } else if path.extension().is_some_and(|extension| extension == "rs") {
                let name = path.strip_prefix(ROOT).unwrap().to_str().unwrap();
                files.push(File::parse(name, &fs::read_to_string(&path).unwrap()));
            }
        }
    }
    files
}

fn flatten(stream: TokenStream, folder: &Path) -> Vec<Token> {
    let mut tokens = Vec::new();
    for tree in stream {
        match tree {
            TokenTree::Ident(word) => tokens.push(Token::Word(word.to_string())),
            TokenTree::Punct(mark) => tokens.push(Token::Mark(mark.as_char())),
            TokenTree::Literal(literal) => tokens.extend(text(&literal.to_string())),
            TokenTree::Group(group) => {
                let inner = flatten(group.stream(), folder);
                let is_comment = group.delimiter() == Delimiter::Bracket
                    && inner.first().is_some_and(|first| first.is("doc"));
                if let Some(text) = expand(&tokens, &inner, folder) {
                    tokens.truncate(tokens.len() - 2);
                    tokens.push(Token::Text(text));
                } else if !is_comment {
                    tokens.push(Token::Mark('('));
                    tokens.extend(inner);
                    tokens.push(Token::Mark(')'));
                }
            }
        }
    }
    tokens
}

/// The value of a call of `include_str!` or `concat!`, if `before` ends with that macro's name.
fn expand(before: &[Token], arguments: &[Token], folder: &Path) -> Option<String> {
    let [.., Token::Word(name), Token::Mark('!')] = before else { return None };
    let parts = arguments.iter().map(|argument| match argument {
        Token::Text(text) => Some(text.as_str()),
        Token::Mark(',') => Some(""),
        _ => None,
    });
    let joined = parts.collect::<Option<String>>()?;
    match name.as_str() {
        "concat" => Some(joined),
        "include_str" => Some(fs::read_to_string(folder.join(joined)).unwrap()),
        _ => None,
    }
}

/// Undoes only the escapes that SQL needs. With any other left in, a statement fails its test.
fn text(literal: &str) -> Option<Token> {
    let (prefix, rest) = literal.split_once('"')?;
    let (inner, _) = rest.rsplit_once('"')?;
    Some(Token::Text(match prefix {
        "" => inner.replace("\\\n", "").replace("\\n", "\n").replace("\\\"", "\""),
        _ => inner.to_owned(),
    }))
}

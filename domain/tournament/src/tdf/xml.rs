//! XML as a tree whose elements know their lines. A document type is refused, so no entity is
//! expanded but the predefined ones and character references.
//!
//! The tree is built from quick-xml's events. Its serde support gives no line for a bad value, and
//! roxmltree refuses harmless faults such as a blank line before `<?xml`.

use std::error::Error;
use std::str::FromStr;

use matchbook_core::ReadError;
use quick_xml::escape::unescape;
use quick_xml::events::{BytesStart, Event};

/// TOM's files are nine deep. The limit keeps dropping a tree from overflowing the stack.
const MAX_DEPTH: usize = 32;
const MAX_ATTRIBUTES: usize = 32;
const MAX_ELEMENTS: usize = 1_000_000;

#[derive(Debug, Default)]
pub struct Element {
    pub name: String,
    pub line: u32,
    attributes: Vec<(String, String)>,
    text: String,
    children: Vec<Element>,
}

pub fn parse(text: &str) -> Result<Element, ReadError> {
    let mut reader = quick_xml::Reader::from_str(text);
    reader.config_mut().expand_empty_elements = true;
    // The elements that are not closed yet. The first is a stand-in that holds the root.
    let mut open = vec![Element::default()];
    let (mut line, mut counted, mut elements) = (1_u32, 0, 0);
    loop {
        let position = usize::try_from(reader.buffer_position()).unwrap_or(text.len());
        let passed = text.as_bytes().get(counted..position).unwrap_or_default();
        line = passed.iter().fold(line, |line, &byte| line.saturating_add((byte == b'\n').into()));
        counted = position;
        let at = |cause: String| ReadError::at(line, cause);
        let content = match reader.read_event().map_err(|cause| at(explain(&cause)))? {
            Event::Start(_) if open.len() > MAX_DEPTH || elements == MAX_ELEMENTS => {
                let most = format!("{MAX_ELEMENTS} elements, nested {MAX_DEPTH} deep");
                return Err(at(format!("a TOM file has at most {most}")));
            }
            Event::Start(tag) => {
                open.push(Element::new(&tag, line).map_err(at)?);
                elements += 1;
                continue;
            }
            Event::End(_) => {
                let closed = open.pop();
                open.last_mut().into_iter().zip(closed).for_each(|(up, e)| up.children.push(e));
                continue;
            }
            Event::Text(text) => text.to_string(),
            Event::CData(text) => text.to_string(),
            Event::GeneralRef(name) => resolve(&format!("&{};", &*name)).map_err(at)?,
            Event::DocType(_) => return Err(at("a document type is not allowed".into())),
            Event::Eof => break,
            _ => continue,
        };
        open.last_mut().into_iter().for_each(|element| element.text += &content);
    }
    let mut last = open.pop().unwrap_or_default();
    if !open.is_empty() {
        let cause = format!("it ends before the <{}> of line {} is closed", last.name, last.line);
        return Err(ReadError::at(line, cause));
    }
    if let Some(second) = last.children.get(1) {
        return Err(second.fault("stands after the end of the document"));
    }
    last.children.pop().ok_or_else(|| ReadError::at(1, "this is not XML"))
}

fn resolve(escaped: &str) -> Result<String, String> {
    unescape(escaped).map(Into::into).map_err(|cause| explain(&cause))
}

/// The error's message with those of its sources, which is where quick-xml puts the details.
fn explain(error: &(dyn Error + 'static)) -> String {
    let chain = std::iter::successors(Some(error), |&error| error.source());
    chain.map(|error| error.to_string()).collect::<Vec<_>>().join(": ").chars().take(200).collect()
}

impl Element {
    fn new(tag: &BytesStart, line: u32) -> Result<Self, String> {
        let attributes = tag.attributes().take(MAX_ATTRIBUTES).map(|attribute| {
            let attribute = attribute.map_err(|cause| explain(&cause))?;
            Ok((attribute.key.0.to_owned(), resolve(&attribute.value)?))
        });
        let attributes = attributes.collect::<Result<_, String>>()?;
        Ok(Self { name: tag.name().0.to_owned(), line, attributes, ..Self::default() })
    }

    /// The elements at a path such as `pods/pod`.
    pub fn all(&self, path: &str) -> Vec<&Self> {
        path.split('/').fold(vec![self], |found, name| {
            found.iter().flat_map(|up| &up.children).filter(|child| child.name == name).collect()
        })
    }

    pub fn child(&self, name: &str) -> Option<&Self> {
        self.children.iter().find(|child| child.name == name)
    }

    /// An attribute, as `@name`, or a child's text. An empty one counts as missing.
    pub fn field(&self, name: &str) -> Option<&str> {
        let value = match name.strip_prefix('@') {
            Some(name) => self.attributes.iter().find(|(key, _)| key == name).map(|(_, v)| v),
            None => self.child(name).map(|child| &child.text),
        };
        value.map(|value| value.trim()).filter(|value| !value.is_empty())
    }

    pub fn required(&self, name: &str) -> Result<&str, ReadError> {
        self.field(name).ok_or_else(|| self.missing(name))
    }

    pub fn number<T: FromStr>(&self, name: &str) -> Result<Option<T>, ReadError> {
        let parsed = self.field(name).map(str::parse).transpose();
        parsed.map_err(|_| self.unreadable(name, "a whole number in range"))
    }

    pub fn required_number<T: FromStr>(&self, name: &str) -> Result<T, ReadError> {
        self.number(name)?.ok_or_else(|| self.missing(name))
    }

    pub fn fault(&self, what: &str) -> ReadError {
        ReadError::at(self.line, format!("<{}> {what}", self.name))
    }

    pub fn unreadable(&self, name: &str, expected: &str) -> ReadError {
        let value: String = self.field(name).unwrap_or_default().chars().take(40).collect();
        let cause =
            format!("{} is {value:?}, which is not {expected}", name.trim_start_matches('@'));
        ReadError::at(self.child(name).unwrap_or(self).line, cause)
    }

    fn missing(&self, name: &str) -> ReadError {
        self.fault(&format!("has no {}", name.trim_start_matches('@')))
    }
}

//! Reads a roster: one name a line, or the cells of a spreadsheet.
//!
//! No line is dropped in silence. One that holds anything is an entrant, a header, a problem or
//! the subject of a note.

mod cells;
mod header;
mod rows;
#[cfg(test)]
mod tests;
mod unheaded;

use chrono::{Datelike, NaiveDate};
use matchbook_core::{ReadError, text};
use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

pub use self::cells::is_same_id;
use self::header::Header;
use self::rows::Row;
use self::unheaded::Layout;
use crate::{Division, people};

pub const MAX_LINES: usize = 2000;

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Roster {
    pub people: Vec<Listed>,
    /// The lines that give nobody.
    pub problems: Vec<Remark>,
    /// What was skipped or assumed.
    pub notes: Vec<Remark>,
    /// The name of each of `people`, as names are compared.
    compared: Vec<String>,
}

/// Someone on a roster.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Listed {
    pub line: u32,
    pub name: String,
    pub external_id: Option<String>,
    pub birth_year: Option<i16>,
    pub division: Option<Division>,
    pub deck_name: Option<String>,
    pub deck_list: Option<String>,
}

/// Something said about one line of a roster.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, ToSchema)]
#[schema(as = RosterRemark)]
pub struct Remark {
    /// From 1.
    pub line: u32,
    pub message: String,
}

/// One row's cells by what they hold. A missing one is empty.
#[derive(Default)]
struct Fields<'a> {
    name: String,
    id: &'a str,
    birth: &'a str,
    division: &'a str,
    deck: &'a str,
    deck_list: &'a str,
}

impl Roster {
    /// `today` bounds the birth years, and gives a year of two digits its century.
    pub fn read(bytes: &[u8], today: NaiveDate) -> Result<Self, ReadError> {
        let (rows, year) = (rows::split(&text::decode(bytes)?)?, today.year());
        let mut roster = Self::default();
        let start = header::find(&rows)?;
        let (title, rows) = rows.split_at(start.unwrap_or_else(|| unheaded::title_length(&rows)));
        title.iter().for_each(|row| roster.skip(row, "a title"));

        let (mut header, layout) = (None, Layout::of(rows, year));
        for row in rows {
            let is_header = |next: &Header| {
                start.is_some() && header.as_ref().is_none_or(|earlier| next.may_follow(earlier))
            };
            if let Some(next) = Header::read(row).filter(is_header) {
                roster.note(row.line, next.unread(row));
                header = Some(next);
            } else if row.is_comment() {
                roster.skip(row, "a comment or a total");
            } else {
                let fields = match &header {
                    Some(header) => header.fields(row),
                    None => layout.fields(row).map(|(fields, assumed)| {
                        roster.note(row.line, assumed);
                        fields
                    }),
                };
                let listed = fields.and_then(|fields| fields.read(row.line, year));
                if let Err(message) = listed.and_then(|listed| roster.add(listed)) {
                    roster.problems.push(Remark { line: row.line, message });
                }
            }
        }
        if roster.people.is_empty() && roster.problems.is_empty() {
            return Err(ReadError::new("the roster names nobody"));
        }
        Ok(roster)
    }

    fn skip(&mut self, row: &Row, what: &str) {
        let text = cells::quoted(&row.filled().collect::<Vec<_>>().join(", "));
        let message = format!("{text} is taken for {what}, and skipped.");
        self.notes.push(Remark { line: row.line, message });
    }

    /// The same thing is noted only once, at the first line that it applies to.
    fn note(&mut self, line: u32, message: Option<String>) {
        let is_new = |message: &String| self.notes.iter().all(|note| note.message != *message);
        let message = message.filter(is_new);
        self.notes.extend(message.map(|message| Remark { line, message }));
    }

    /// Only player ids tell two people of one name apart.
    fn add(&mut self, new: Listed) -> Result<(), String> {
        let name = people::comparable(&new.name);
        for (listed, compared) in self.people.iter().zip(&self.compared) {
            let Listed { line, name: earlier, external_id, .. } = listed;
            match external_id.as_ref().zip(new.external_id.as_ref()) {
                Some((id, other)) if is_same_id(id, other) => {
                    return Err(format!("Line {line} has the same player ID, for {earlier}."));
                }
                None if *compared == name => {
                    return Err(format!(
                        "{earlier} is on line {line} too. If they are two people, give each their \
                         player ID, or enter this one by hand."
                    ));
                }
                _ => {}
            }
        }
        self.people.push(new);
        self.compared.push(name);
        Ok(())
    }
}

impl Fields<'_> {
    fn read(self, line: u32, this_year: i32) -> Result<Listed, String> {
        // A deck's name fits on a line, and its list does not.
        let decks = [self.deck, self.deck_list].into_iter().filter_map(cells::given);
        let (lists, names): (Vec<_>, Vec<_>) = decks.partition(|deck| deck.contains('\n'));
        let birth_year = |cell| cells::birth_year(cell, this_year);
        Ok(Listed {
            line,
            name: cells::name(&self.name)?,
            external_id: cells::given(self.id).map(cells::id).transpose()?,
            birth_year: cells::given(self.birth).map(birth_year).transpose()?,
            division: cells::given(self.division).map(cells::division).transpose()?,
            deck_name: names.first().map(|name| cells::one_line(name)),
            deck_list: lists.first().map(|&list| list.to_owned()),
        })
    }
}

//! Works out what the cells of a roster without a header hold.

use std::collections::BTreeSet;

use super::rows::Row;
use super::{Fields, cells};
use crate::people::{full_name, is_suffix, search_words};

const TITLE_WORDS: &str = "roster league tournament entrants players participants attendees \
    registration registrations signups standings challenge championship championships prerelease \
    export exported report generated list";

/// How many of the first rows are a title. Each has one cell, which does not read as a name.
pub(super) fn title_length(rows: &[Row]) -> usize {
    let is_title = |row: &&Row| {
        let text = row.filled().next().unwrap_or_default();
        let is_title_word = |word: &String| TITLE_WORDS.split(' ').any(|known| known == word);
        let words = search_words(text);
        text.ends_with(':') || words.iter().any(is_title_word)
    };
    let lone = rows.iter().take_while(|row| row.filled().count() == 1);
    let worded = lone.clone().take_while(is_title).count();
    // A table under a blank line shows that what is above it is no part of it.
    let (above, table) = rows.split_at(lone.count());
    let is_apart = above.last().zip(table.first()).is_some_and(|(a, b)| b.line - a.line > 1);
    let has_details = |row: &Row| row.filled().any(is_numeric);
    let is_table = table.len() > above.len() && table.iter().all(has_details);
    if is_apart && is_table { above.len() } else { worded }
}

/// A number, a date or an id, and not a name.
fn is_numeric(cell: &str) -> bool {
    let digits = cell.chars().filter(char::is_ascii_digit).count();
    let is_date = digits > 2 && cells::has_month(cell) && !cell.contains('\n');
    digits > 0 && (is_date || digits >= cell.chars().filter(|c| c.is_alphabetic()).count())
}

fn is_text(cell: &str) -> bool {
    cells::given(cell).is_some()
        && !is_numeric(cell)
        && !(cell.contains('@') && cell.contains('.') && !cell.contains(' '))
}

pub(super) struct Layout {
    this_year: i32,
    /// The first column only counts the rows.
    is_numbered: bool,
    /// The columns in which a number such as 2012 is an id, as most of the others are.
    ids: BTreeSet<usize>,
    /// Names are in two cells, where other rosters have a name and a deck.
    has_split_names: bool,
}

impl Layout {
    pub fn of(rows: &[Row], this_year: i32) -> Self {
        let counts = |(n, row): (usize, &Row)| row.cell(0).trim_end_matches('.').parse() == Ok(n);
        let is_numbered = (1..).zip(rows.iter().filter(|row| !row.is_comment())).all(counts);
        let mut layout =
            Self { this_year, is_numbered, ids: BTreeSet::new(), has_split_names: false };

        let (mut id_votes, mut split_votes) = (Vec::<i32>::new(), 0);
        let vote = |is_for| if is_for { 1 } else { -1 };
        for row in rows {
            id_votes.resize(id_votes.len().max(row.cells.len()), 0);
            for (votes, cell) in id_votes.iter_mut().zip(&row.cells) {
                *votes += if is_numeric(cell) { vote(!layout.is_birth(cell)) } else { 0 };
            }
            let texts: Vec<_> = row.filled().filter(|cell| is_text(cell)).collect();
            if let [first, second, ..] = texts[..]
                && !is_suffix(second)
                && !cells::is_division(second)
            {
                // The "van der" of a surname is not counted.
                let words = first.split(' ').filter(|word| word.starts_with(char::is_uppercase));
                let is_lowercase = !first.contains(char::is_uppercase) && first.contains(' ');
                split_votes += vote(words.count() <= 1 && !is_lowercase && !first.contains(','));
            }
        }
        layout.ids = (0..).zip(id_votes).filter(|&(_, votes)| votes > 0).map(|it| it.0).collect();
        layout.has_split_names = split_votes >= 0;
        layout
    }

    /// Eight digits or five could be a date too, but without a header they are an id.
    fn is_birth(&self, cell: &str) -> bool {
        match cells::whole_number(cell) {
            Some(digits) => digits.len() == 4 && cells::birth_year(cell, self.this_year).is_ok(),
            None => cells::has_month(cell) || cells::digit_groups(cell).len() >= 3,
        }
    }

    /// The row's fields, with what had to be assumed.
    pub fn fields<'a>(&self, row: &'a Row) -> Result<(Fields<'a>, Option<String>), String> {
        const ADVICE: &str = "Add a header that names the columns";
        let (mut fields, mut texts) = (Fields::default(), Vec::new());
        for (at, cell) in row.cells.iter().enumerate().skip(self.is_numbered.into()) {
            let field = if is_numeric(cell) {
                let is_id = self.ids.contains(&at) && cells::whole_number(cell).is_some();
                let is_taken = is_id && !fields.id.is_empty();
                if self.is_birth(cell) && (!is_id || is_taken) {
                    &mut fields.birth
                } else {
                    &mut fields.id
                }
            } else if !texts.is_empty() && cells::is_division(cell) {
                &mut fields.division
            } else {
                texts.extend(Some(cell.as_str()).filter(|cell| is_text(cell)));
                continue;
            };
            if !field.is_empty() {
                let [one, other] = [*field, cell].map(cells::quoted);
                return Err(format!("It is not clear what {one} and {other} are. {ADVICE}."));
            }
            *field = cell.as_str();
        }

        let suffix = texts.iter().skip(1).position(|text| is_suffix(text));
        let suffix = suffix.map(|at| texts.remove(at + 1)).unwrap_or_default();
        let (name, rest, assumed) = match texts[..] {
            [last, first, ref rest @ ..] if self.has_split_names && row.is_prose => {
                (full_name(first, last), rest, Some("a surname and then a first name"))
            }
            [first, last, ref rest @ ..] if self.has_split_names => {
                (full_name(first, last), rest, Some("a first name and then a surname"))
            }
            [name, ref rest @ ..] => {
                (name.to_owned(), rest, rest.first().map(|_| "a name and then a deck"))
            }
            [] => (String::new(), &[][..], None),
        };
        match *rest {
            [] => {}
            [deck] => fields.deck = deck,
            [_, extra, ..] => {
                return Err(format!("It is not clear what {} is. {ADVICE}.", cells::quoted(extra)));
            }
        }
        fields.name = format!("{name} {suffix}");
        let note =
            |order| format!("Lines like this are read as {order}. {ADVICE} if that is wrong.");
        Ok((fields, assumed.map(note)))
    }
}

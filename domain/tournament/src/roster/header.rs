//! Finds a roster's header, and what each column holds.

use std::collections::BTreeMap;

use matchbook_core::ReadError;

use super::rows::Row;
use super::{Fields, cells};
use crate::people::{comparable, full_name, search_words};

/// How many rows of title may stand above a header of several columns, and above one of a single
/// column, which could also be someone's name.
const LONGEST_TITLE: usize = 20;
const LONGEST_TITLE_OF_A_LIST: usize = 3;

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Column {
    Name,
    First,
    Last,
    Id,
    Birth,
    Division,
    Deck,
    DeckList,
}

/// Each column's headings, without spaces or accents. Where a file has two, the earlier one here
/// is read.
#[rustfmt::skip]
const HEADINGS: [(Column, &str); 8] = [
    (Column::Name, "fullname playername playersname playerfullname entrantname participantname \
        firstandlastname firstlastname lastfirst lastnamefirstname name names player players \
        entrant entrants participant participants competitor attendee trainer trainername \
        nom joueur spieler teilnehmer jugador giocatore jogador nombre nome"),
    (Column::First, "firstname firstnames givenname givennames forename first given fname \
        playerfirstname prenom vorname"),
    (Column::Last, "lastname surname familyname last family lname playerlastname nomdefamille \
        nachname apellido apellidos cognome sobrenome"),
    (Column::Id, "playerid popid playpokemonid pokemonplayerid playpokemonplayerid pokemonid \
        externalid playeridnumber trainerid userid memberid spielerid idnumber playernumber \
        playerno pid id"),
    (Column::Birth, "birthyear yearofbirth birthdate dateofbirth dob yob born yearborn birthday \
        birth birthyearordate geburtsjahr geburtsdatum jahrgang datedenaissance anneedenaissance \
        fechadenacimiento anodenacimiento datadinascita datadenascimento year"),
    (Column::Division, "agedivision division agegroup div"),
    (Column::Deck, "deckname deck archetype deckarchetype mazo mazzo"),
    (Column::DeckList, "decklist list"),
];

/// The column, and how far down its list the heading is. A form asks "What is your name? (required)".
fn column(heading: &str) -> Option<(Column, usize)> {
    let mut words = search_words(heading.split(['(', '[']).next()?);
    words.retain(|word| !["what", "whats", "is", "your"].contains(&word.as_str()));
    let key = words.concat();
    HEADINGS.iter().find_map(|&(column, headings)| {
        Some((column, headings.split(' ').position(|known| known == key)?))
    })
}

/// The first of the headers with the most columns: its place among the rows, and how many it has.
pub(super) fn best(rows: &[Row]) -> Option<(usize, usize)> {
    let sizes = rows.iter().take(LONGEST_TITLE + 1).enumerate();
    let sizes = sizes.filter_map(|(at, row)| Some((at, Header::read(row)?.columns.len())));
    let likely = sizes.filter(|&(at, columns)| columns > 1 || at <= LONGEST_TITLE_OF_A_LIST);
    likely.rev().max_by_key(|&(_, columns)| columns)
}

/// How many rows stand above the header, if there is one.
pub(super) fn find(rows: &[Row]) -> Result<Option<usize>, ReadError> {
    // Under a header with no column of names, the decks would be taken for people.
    let is_header = |row: &&Row| {
        let known: Vec<_> = row.filled().filter_map(column).collect();
        known.len() > 1 || known.iter().any(|&(column, _)| column == Column::Id)
    };
    match (best(rows), rows.iter().take(LONGEST_TITLE + 1).find(is_header)) {
        (None, Some(row)) => {
            let cause = "no column is headed Name, or First name and Last name".to_owned();
            Err(ReadError { line: Some(row.line), cause })
        }
        (found, _) => Ok(found.map(|(at, _)| at)),
    }
}

pub(super) struct Header {
    columns: BTreeMap<Column, usize>,
    width: usize,
}

impl Header {
    pub fn read(row: &Row) -> Option<Self> {
        let known = row.cells.iter().enumerate();
        let mut known: Vec<_> = known.filter_map(|(at, cell)| Some((column(cell)?, at))).collect();
        known.sort_unstable();
        let columns: BTreeMap<_, _> = known.iter().rev().map(|&((it, _), at)| (it, at)).collect();
        let has_names = columns.keys().any(|&column| column <= Column::Last);
        // "Players, 16" is a line of a title, and "Ash, Player, 2012" is an entrant.
        let has_numbers = row.filled().any(|cell| cell.starts_with(|c: char| c.is_ascii_digit()));
        let is_header = has_names && (columns.len() > 1 || !has_numbers);
        is_header.then_some(Self { columns, width: row.cells.len() })
    }

    /// Within a table, one heading alone is a name, such as Gary Player's.
    pub fn may_follow(&self, earlier: &Self) -> bool {
        self.columns.len() >= earlier.columns.len().min(2)
    }

    /// A note of the header's columns that are not read.
    pub fn unread(&self, row: &Row) -> Option<String> {
        let unread = (0..self.width).filter(|at| self.columns.values().all(|read| read != at));
        let unread = unread.filter_map(|at| cells::given(row.cell(at))).map(cells::quoted);
        let unread: Vec<_> = unread.collect();
        (!unread.is_empty()).then(|| format!("These columns are not read: {}.", unread.join(", ")))
    }

    pub fn fields<'a>(&self, row: &'a Row) -> Result<Fields<'a>, String> {
        if self.width == 1 && row.is_prose {
            return Ok(Fields { name: row.cells.join(", "), ..Fields::default() });
        }
        if row.cells.len() > self.width {
            return Err("This line has more cells than the header. Name every column, and put a \
                cell that holds a comma in quotation marks."
                .into());
        }
        let cell = |column| self.columns.get(&column).map_or("", |&at| row.cell(at));
        Ok(Fields {
            name: name(cell(Column::Name), cell(Column::First), cell(Column::Last)),
            id: cell(Column::Id),
            birth: cell(Column::Birth),
            division: cell(Column::Division),
            deck: cell(Column::Deck),
            deck_list: cell(Column::DeckList),
        })
    }
}

/// Beside a first name or a surname alone, "Name" can head the other part or the whole.
fn name(name: &str, first: &str, last: &str) -> String {
    let holds = |part: &str| {
        let words = search_words(name);
        comparable(name) != comparable(part)
            && search_words(part).iter().all(|it| words.contains(it))
    };
    match (first, last) {
        ("", part) | (part, "") if part.is_empty() || holds(part) => name.to_owned(),
        ("", last) => full_name(name, last),
        (first, "") => full_name(first, name),
        (first, last) => full_name(first, &last.replace(',', " ")),
    }
}

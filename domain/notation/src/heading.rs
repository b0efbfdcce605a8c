//! The remarks at the top of a file, which say how to open its match.

use std::fmt;

use chrono::NaiveDate;
use matchbook_core::{MAX_SEATS, MatchState, ReadError, Seat, name_key, text};
use serde_json::Value;
use uuid::Uuid;

use crate::line::letter;

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Heading {
    pub ruleset: String,
    pub players: Vec<Seated>,
    pub date: Option<NaiveDate>,
    pub best_of: Option<u8>,
    /// Null if the file gives none.
    pub options: Value,
}

/// `NAME` is a new player, and `NAME <ID>` one who is known.
#[derive(Clone, Debug, PartialEq)]
pub struct Seated {
    pub name: String,
    pub id: Option<Uuid>,
}

impl Seated {
    fn read(written: &str) -> Self {
        let known = written.strip_suffix('>').and_then(|it| it.rsplit_once('<'));
        match known.and_then(|(name, id)| Some((name, id.trim().parse().ok()?))) {
            Some((name, id)) => Self { name: name.trim().to_owned(), id: Some(id) },
            None => Self { name: written.to_owned(), id: None },
        }
    }
}

impl Heading {
    pub(crate) fn of(opened: &MatchState, players: &[String]) -> Self {
        Self {
            ruleset: opened.ruleset.to_owned(),
            players: players.iter().map(|name| Seated { name: name.clone(), id: None }).collect(),
            date: None,
            best_of: Some(opened.best_of),
            options: serde_json::from_str(opened.options.get()).unwrap_or_default(),
        }
    }

    /// Reads the remarks before the first play. Those that set nothing are ignored.
    pub fn read(text: &str) -> Result<Self, ReadError> {
        let (mut heading, mut players) = (Self::default(), Vec::new());
        let remarks =
            text::numbered(text).map_while(|(at, line)| Some((at, line.strip_prefix('#')?)));
        for (line, (name, value)) in remarks.filter_map(|(at, it)| Some((at, it.split_once(':')?)))
        {
            let (name, value) = (name_key(name), value.trim());
            let fault = |cause: &str| ReadError { line: Some(line), cause: cause.to_owned() };
            match name.as_str() {
                "ruleset" => heading.ruleset = value.to_lowercase(),
                "bestof" => {
                    heading.best_of =
                        Some(value.parse().map_err(|_| fault("“Best of” is a number"))?);
                }
                "date" => {
                    heading.date =
                        Some(value.parse().map_err(|_| fault("“Date” reads like 2026-03-14"))?);
                }
                "options" => {
                    let options = serde_json::from_str(value);
                    heading.options = options.map_err(|_| fault("“Options” is a JSON object"))?;
                }
                _ => {
                    let is_named =
                        |seat: &Seat| name.eq_ignore_ascii_case(&letter(*seat).to_string());
                    players.extend(Seat::all(MAX_SEATS).find(is_named).map(|seat| (seat, value)));
                }
            }
        }
        players.sort();
        let is_seated = players.iter().map(|(seat, _)| seat.index()).eq(0..players.len());
        if heading.ruleset.is_empty() || players.is_empty() || !is_seated {
            let needed =
                "it must begin with “# Ruleset: ID”, and “# A: NAME” and so on for each seat";
            return Err(ReadError::new(needed));
        }
        heading.players = players.into_iter().map(|(_, name)| Seated::read(name)).collect();
        Ok(heading)
    }
}

impl fmt::Display for Heading {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        writeln!(f, "# Ruleset: {}", self.ruleset)?;
        for (seat, Seated { name, .. }) in (0..).map(Seat).zip(&self.players) {
            writeln!(f, "# {}: {name}", letter(seat))?;
        }
        self.best_of.map_or(Ok(()), |games| writeln!(f, "# Best of: {games}"))?;
        write!(f, "# Options: {}", self.options)
    }
}
